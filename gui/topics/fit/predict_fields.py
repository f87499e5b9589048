"""The values at which to predict: a field for each column, or a list for a category."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QWidget

from core.digits import magnitude, round_to_step
from core.fitting.prediction import Prediction
from core.fitting.settings import Setting
from core.shortening import shortened
from core.text.coefficient_lines import level_text
from core.topics.predict_point import with_value
from core.translation import tr
from gui.common.flow import FlowLayout
from gui.common.number_field import NumberField
from gui.common.widgets import add_action, label, menu_button, no_mnemonic, row
from gui.topics.level_menu import LevelMenu
from gui.workspace import Workspace

_MOST_FIELDS = 8
Entry = QComboBox | QLineEdit


class PredictFields(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._entries: dict[str, Entry] = {}
        self._parts: list[QWidget] = []
        self._built_for: object = None
        self._settings: dict[str, Setting] = {}
        self._layout = FlowLayout(label(tr("Predict at"), "muted", "control"), spacing=10)
        self.setLayout(self._layout)
        self.level = menu_button("", LevelMenu(workspace, self))
        self.level.setToolTip(tr("The confidence level of the two intervals"))
        self.level.setAccessibleDescription(self.level.toolTip())

    def field(self, column: str) -> Entry:
        return self._entries[column]

    def show_prediction(self, prediction: Prediction) -> None:
        self._settings = {setting.formula.name: setting for setting in prediction.at}
        levels = {
            found.category.ungrouped.name: tuple(zip(found.names, found.numbers.tolist(), strict=True))
            for found in prediction.regression.levels
        }
        names = [name for at, (name, s) in enumerate(self._settings.items()) if at < _MOST_FIELDS or s.is_given]
        wanted = [(name, levels.get(name), self._settings[name].kind.meaning.time) for name in names]
        if (wanted, len(self._settings)) != self._built_for:
            self._built_for = wanted, len(self._settings)
            self._build({name: self._entry(name, levels.get(name)) for name in names})
        for name, entry in self._entries.items():
            _show(entry, self._settings[name])
        self.level.setText(level_text(prediction.confidence))

    def _build(self, entries: dict[str, Entry]) -> None:
        for part in self._parts:
            self._layout.removeWidget(part)
            part.hide()
            part.deleteLater()
        self._entries = entries
        self._parts = [
            row(label(shortened(name, 20), size="control"), entry, spacing=4) for name, entry in entries.items()
        ]
        if others := [name for name in self._settings if name not in entries]:
            menu = QMenu()
            menu.setStyleSheet("menu-scrollable: 1")
            for name in others:
                add_action(menu, no_mnemonic(name), partial(self._take_up, name))
            self._parts.append(menu_button(tr("{count} more, at their means").format(count=len(others)), menu))
            menu.setParent(self._parts[-1], menu.windowFlags())
        self._layout.removeWidget(self.level)
        for part in (*self._parts, self.level):
            self._layout.addWidget(part)

    def _entry(self, name: str, levels: tuple[tuple[str, float], ...] | None) -> Entry:
        spoken, setting = tr("{name} to predict at").format(name=name), self._settings[name]
        if levels:
            box = QComboBox()
            box.setAccessibleName(spoken)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            for level, number in levels:
                box.addItem(shortened(level, 24), number)
            box.activated.connect(lambda: self._set(name, box.currentData()))
            return box
        if setting.kind.meaning.time or setting.kind.words is not None:
            text = QLineEdit()
            text.setAccessibleName(spoken)
            text.setProperty("surface", "field")
            text.editingFinished.connect(partial(self._read_text, name, text))
            return text
        field = NumberField(spoken, digits=4)
        field.entered.connect(partial(self._set, name))
        field.refused.connect(partial(self._workspace.tell, is_error=True))
        self._workspace.settling.connect(field.commit)
        return field

    def _read_text(self, name: str, field: QLineEdit) -> None:
        setting, typed = self._settings.get(name), field.text().strip()
        if setting is None or not field.isModified():
            return
        field.setText(setting.text)
        if (number := setting.kind.number_of(typed)) is None:
            text = tr("“{typed}” is no value of {name}. Write it like {example}.")
            self._workspace.tell(
                text.format(typed=shortened(typed, 40), name=name, example=setting.text), is_error=True
            )
        else:
            self._set(name, number)

    def _take_up(self, name: str) -> None:
        self._set(name, self._settings[name].value)

    def _set(self, name: str, number: float) -> None:
        workspace = self._workspace
        if workspace.view.predict_at is not None and name in workspace.state.data:
            workspace.set_view(
                predict_at=with_value(workspace.view.predict_at, workspace.analysis.regression, name, number)
            )


def _show(entry: Entry, setting: Setting) -> None:
    if isinstance(entry, QComboBox):
        entry.setCurrentIndex(entry.findData(setting.value))
    elif isinstance(entry, NumberField):
        width = setting.extent.high - setting.extent.low
        entry.step = 10.0 ** magnitude(width / 10) if 0 < width < float("inf") and not setting.extent.is_dummy else 1.0
        entry.show_value(setting.value if setting.is_given else round_to_step(setting.value, width / 1000))
    elif not entry.isModified():
        entry.setText(setting.text)

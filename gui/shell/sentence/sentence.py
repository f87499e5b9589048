"""Explain y by x + each other term, in the rows where a filter holds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from core.data.formula import Formula
from core.digits import count_text
from core.model.model import Model
from core.shortening import shortened
from core.text.formula_sentences import chip_name
from core.translation import tr
from gui.common import theme
from gui.common.flow import FlowLayout
from gui.common.widgets import button, fill_when_shown, label, no_mnemonic, row
from gui.shell.sentence.chips import NARROW, WIDE, Chip, DropDown, attach_menu, show_name
from gui.workspace import Workspace

if TYPE_CHECKING:
    from gui.shell.sentence.commands import Commands

_MOST_CHIPS, _MOST_CHIPS_PRESENTING = 10, 6  # with more, the later terms share one
_FEW_CHIPS = 4  # these have room for long names
_GAP = 6


class ModelSentence(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self.y_chip, self.x_chip = self._menu_chip("y_column"), self._menu_chip("x_column")
        attach_menu(self.y_chip, lambda menu: self._commands(self.y_chip).fill_for_y(menu))
        attach_menu(self.x_chip, lambda menu: self._commands(self.x_chip).fill_for_x(menu))
        self.add = button(tr("+ Add"), self.add_term, tr("Add a control, a power or a product (Ctrl+T)"))
        self.add.setObjectName("add_term")
        self.all_rows = DropDown(tr("all rows"))
        self.all_rows.setToolTip(tr("Use only some of the rows (Ctrl+L)"))
        self.all_rows.clicked.connect(self.choose_filter)
        self.all_rows.setObjectName("filter")
        self.chips: list[QWidget] = []
        self.filter: Chip | None = None
        self._rows = row(label(tr("in"), "muted", "control"), self.all_rows, spacing=8)
        self._rows.setContentsMargins(4, 0, 0, 0)
        explain = row(label(tr("Explain"), "muted", "control"), self.y_chip, spacing=8)
        by = row(label(tr("by"), "muted", "control"), self.x_chip, spacing=8)
        self._flow = FlowLayout(explain, by, self.add, self._rows, spacing=_GAP)
        self.setLayout(self._flow)

    @staticmethod
    def _menu_chip(name: str) -> QPushButton:
        chip = button("")
        chip.setObjectName(name)
        chip.setProperty("menu", True)
        return chip

    def _commands(self, anchor: QWidget) -> "Commands":
        from gui.shell.sentence.commands import Commands

        return Commands(self._workspace, self, anchor)

    def add_term(self) -> None:
        self._commands(self.add).add_term()

    def choose_filter(self) -> None:
        self._commands(self._rows).choose_filter()

    def width_on_one_line(self) -> int:
        return self._flow.width_on_one_line()

    def refresh(self) -> None:
        workspace = self._workspace
        model = workspace.state.model
        shown = model, workspace.analysis.sample.n_filtered, theme.current(), workspace.presenting
        if shown == self._shown:
            return
        self._shown = shown
        show_name(self.y_chip, model.y.name, WIDE)
        show_name(self.x_chip, chip_name(model.x, workspace.state.data), WIDE)
        self.y_chip.setAccessibleName(tr("y, what is explained: {name}").format(name=model.y.name))
        self.x_chip.setAccessibleName(tr("x, what explains it: {name}").format(name=model.x.name))
        self._flow.setEnabled(False)  # or each chip that is shown would lay the whole window out
        self._replace_chips(model)
        self._flow.setEnabled(True)
        self._flow.activate()

    def _replace_chips(self, model: Model) -> None:
        focused = QApplication.focusWidget()
        for old in (*self.chips, *filter(None, [self.filter])):
            if focused and old.isAncestorOf(focused):
                self.add.setFocus()
            old.hide()
            old.deleteLater()
        self.chips = [*self._power_chips(model), *self._term_chips(model), *self._switch_chips(model)]
        self._flow.removeWidget(self.add)
        self._flow.removeWidget(self._rows)
        for widget in (*self.chips, self.add, self._rows):
            self._flow.addWidget(widget)
            widget.show()
        self.filter = self._filter_chip(model, model.where) if model.where else None
        self.all_rows.setVisible(self.filter is None)
        if self.filter and (layout := self._rows.layout()):
            layout.addWidget(self.filter)
            self.filter.show()
        stops: list[QWidget] = [self.x_chip, *self.chips, self.add, self.all_rows, *filter(None, [self.filter])]
        buttons = [each for stop in stops for each in ([stop.body, stop.cross] if isinstance(stop, Chip) else [stop])]
        for first, second in pairwise(buttons):
            self.setTabOrder(first, second)

    def _choosing(self, model: Model) -> Callable[[], object]:
        return partial(self._workspace.choose_model, model)

    def _power_chips(self, model: Model) -> list[Chip]:
        if model.degree == 1:
            return []
        powers = model.terms[1 : model.degree]
        if len(powers) > 1:
            name = tr("+ powers up to {degree}").format(degree=model.degree)
        else:
            name = f"+ {powers[0].name}" if powers else tr("no slope")
        chip = Chip(name, self._choosing(replace(model, degree=1)))
        attach_menu(chip.body, lambda menu: self._commands(chip).fill_for_powers(menu))
        return [chip]

    def _term_chips(self, model: Model) -> list[QWidget]:
        most = _MOST_CHIPS_PRESENTING if self._workspace.presenting else _MOST_CHIPS
        shown = model.controls if len(model.controls) <= most else model.controls[: most - 3]
        chips: list[QWidget] = [self._term_chip(model, place) for place in range(1, len(shown) + 1)]
        if others := model.controls[len(shown) :]:
            chips.append(more := self._menu_chip("more_terms"))
            more.setText(tr("+ {count} more").format(count=len(others)))
            attach_menu(more, partial(self._list_terms, more, others))
        return chips

    def _term_chip(self, model: Model, place: int) -> Chip:
        term, others = model.xs[place], (*model.xs[:place], *model.xs[place + 1 :])
        room = WIDE if len(model.controls) <= _FEW_CHIPS else NARROW
        chip = Chip(f"+ {chip_name(term, self._workspace.state.data)}", self._choosing(replace(model, xs=others)), room)
        attach_menu(chip.body, lambda menu: self._commands(chip).fill_for_term(term, menu))
        return chip

    def _list_terms(self, anchor: QWidget, terms: tuple[Formula, ...], menu: QMenu) -> None:
        for term in terms:
            submenu = QMenu(no_mnemonic(shortened(term.name, 48)), menu)
            fill_when_shown(submenu, partial(self._commands(anchor).fill_for_term, term))
            menu.addMenu(submenu)

    def _switch_chips(self, model: Model) -> list[Chip]:
        """The parts of the model that show only where they aren't as usual."""
        chips = []
        if not model.intercept:
            chips.append(Chip(tr("no intercept"), self._choosing(replace(model, intercept=True))))
        if model.robust:
            chips.append(Chip(tr("robust errors"), self._choosing(replace(model, robust=False))))
        for chip in chips:
            chip.body.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return chips

    def _filter_chip(self, model: Model, where: Formula) -> Chip:
        left_out = tr(" · {count} left out").format(count=count_text(self._workspace.analysis.sample.n_filtered))
        name = tr("rows where {condition}").format(condition=where.name)
        chip = Chip(name, self._choosing(replace(model, where=None)), WIDE + 60, left_out)
        chip.body.clicked.connect(self.choose_filter)
        chip.cross.setAccessibleName(tr("Use all rows"))
        chip.cross.setToolTip(tr("Use all rows"))
        return chip

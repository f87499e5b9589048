"""Shows how a file will be read, and lets the user overrule each choice."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from core.data.dataset import Dataset
from core.errors import InputError
from core.importing.imported import Preview
from core.importing.options import AmbiguousFile, ReadOptions
from core.importing.reading import preview_file
from core.model.choosing import choose_model
from core.shortening import shortened
from core.translation import tr
from gui.common.banner import announce
from gui.common.jobs import PATIENCE, LatestJob
from gui.common.widgets import button, label, no_mnemonic, row
from gui.files.preview_table import PreviewTable

_LONGEST_TEXT = 600


def _titles() -> dict[str, str]:
    return {
        "sheet": tr("S&heet"),
        "header_row": tr("Column &names"),
        "separator": tr("&Separator"),
        "decimal": tr("&Decimal mark"),
        "encoding": tr("&Encoding"),
    }


def _choices(option: str, preview: Preview) -> dict[Any, str]:
    match option:
        case "sheet":
            return {name: name for name in preview.sheets}
        case "header_row":
            rows = range(1, len(preview.raw) + 1)
            return {0: tr("None"), **{number: tr("Row {row}").format(row=number) for number in rows}}
        case "separator":
            return {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), " ": tr("Spaces"), "|": tr("Bar |")}
        case "decimal":
            return {".": tr("Point: 1,234.5"), ",": tr("Comma: 1.234,5")}
    scripts = {
        "windows-1252": tr("Western"), "windows-1250": tr("Central European"), "windows-1251": tr("Cyrillic"),
        "windows-1253": tr("Greek"), "windows-1254": tr("Turkish"), "windows-1255": tr("Hebrew"),
        "windows-1256": tr("Arabic"), "windows-1257": tr("Baltic"), "cp1258": tr("Vietnamese"), "cp874": tr("Thai"),
        "cp932": tr("Japanese"), "cp949": tr("Korean"), "gb18030": tr("Simplified Chinese"),
        "big5": tr("Traditional Chinese"), "mac-roman": tr("Old Mac"), "cp850": tr("DOS"),
    }  # fmt: skip
    return {"utf-8": "UTF-8", "utf-16": "UTF-16", **{name: f"{script} ({name})" for name, script in scripts.items()}}


class PreviewDialog(QDialog):
    """Once accepted, `options` holds what the user chose."""

    def __init__(
        self, window: QWidget, path: Path, options: ReadOptions, question: AmbiguousFile | None = None
    ) -> None:
        """`question` comes from reading the whole file, whose start may not raise it."""
        super().__init__(window)
        self.options, self._path, self._question = options, path, question
        self._reading = LatestJob(self, self._show)
        self.setWindowTitle(tr("Preview of {name}").format(name=path.name))
        self.boxes = {option: QComboBox(maxVisibleItems=20) for option in _titles()}
        self.turn = QCheckBox(tr("The series run along the &rows"))
        self.turn.setChecked(options.turned)
        self.turn.toggled.connect(partial(self._choose, "turned"))
        self.message = label(wrap=True)
        self.written, self.read = PreviewTable(tr("In the file")), PreviewTable(tr("As it will be read"))
        self._answers = QHBoxLayout()
        self._answered: AmbiguousFile | None = None
        self._fields: dict[str, QWidget] = {}
        self._open = button(tr("Open"), self.accept)
        self._open.setProperty("surface", "primary")
        self._lay_out()
        self._open.setDefault(True)
        self.resize(min(940, window.screen().availableSize().width() - 40), 540)
        self._refresh()

    def _lay_out(self) -> None:
        fields = QHBoxLayout()
        for option, title in _titles().items():
            box, caption = self.boxes[option], label(title, "muted", "small")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(6)
            box.setMaximumWidth(260)
            box.activated.connect(partial(self._picked, option))
            caption.setBuddy(box)
            column = QVBoxLayout(field := QWidget())
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(3)
            column.addWidget(caption)
            column.addWidget(box)
            fields.addWidget(field, 4 if option == "decimal" else 3)
            self._fields[option] = field
        fields.addStretch()
        tables = QGridLayout()
        for place, table in enumerate((self.written, self.read)):
            tables.addWidget(label(table.accessibleName(), size="strong"), 0, place)
            tables.addWidget(table, 1, place)
        tables.addWidget(self.turn, 0, 1, Qt.AlignmentFlag.AlignRight)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 12)
        layout.setSpacing(10)
        layout.addLayout(fields)
        layout.addLayout(tables, 1)
        layout.addWidget(self.message)
        layout.addLayout(last := QHBoxLayout())
        last.addLayout(self._answers)
        cancel = button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(False)
        last.addWidget(row(None, cancel, self._open), 1)

    def _picked(self, option: str, index: int) -> None:
        self._choose(option, self.boxes[option].itemData(index))

    def _choose(self, option: str, value: Any) -> None:
        self.options = replace(self.options, **{option: value})
        if option == "sheet":  # what was chosen for one sheet says nothing of another
            self.options, self._question = replace(self.options, header_row=None, decimal=None), None
        self._refresh()

    def _refresh(self) -> None:
        path, options = self._path, self.options
        self._reading.start(lambda _: preview_file(path, options), PATIENCE)
        if self._reading.is_busy:
            self._open.setEnabled(False)
            self._say(tr("Reading…"), "muted")

    def _show(self, preview: Preview) -> None:
        problem = preview.problem
        if self._question and getattr(self.options, self._question.option) is None:
            problem = problem or self._question
        if preview.imported and not problem:
            try:
                choose_model(preview.imported.data)
            except InputError as error:
                problem = error
        for option in self.boxes:
            asked = isinstance(problem, AmbiguousFile) and problem.option == option
            self._fill_box(option, preview, asked)
        self._show_answers(problem if isinstance(problem, AmbiguousFile) else None, preview)
        undecided = isinstance(problem, AmbiguousFile)
        self.written.show_as_written(preview)
        self.read.show_as_read(preview.imported.data if preview.imported and not undecided else Dataset.of([]))
        self.turn.setVisible("turned" in preview.kind.options)
        notes = preview.imported.notes if preview.imported else ()
        preamble = tr("“{file}” cannot be read. {cause}").format(file=self._path.name, cause="")  # the title names it
        self._say(str(problem or " ".join(notes)).removeprefix(preamble), "error" if problem and not undecided else "")
        # A second column of numbers may start below the previewed rows, so only the whole read can refuse that.
        self._open.setEnabled(not preview.problem and not undecided)

    def _fill_box(self, option: str, preview: Preview, asked: bool) -> None:
        box, choices = self.boxes[option], _choices(option, preview)
        chosen, found = getattr(self.options, option), getattr(preview.options, option)
        automatic = tr("Automatic")
        if asked:
            automatic = tr("Choose…")
        elif chosen is None and found is not None:
            automatic = tr("{choice} (found)").format(choice=choices.get(found, found))
        if chosen is not None:
            choices.setdefault(chosen, str(chosen))
        box.clear()
        for value, text in {None: automatic, **choices}.items():
            box.addItem(text, value)
        box.setCurrentIndex([None, *choices].index(chosen))
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, 500))
        self._fields[option].setVisible(option in preview.kind.options or chosen is not None or asked)

    def _show_answers(self, question: AmbiguousFile | None, preview: Preview) -> None:
        """The buttons stay once one is chosen, so that the readings can be compared."""
        if question and (not self._answered or self._answered.option != question.option):
            while (item := self._answers.takeAt(0)) and (old := item.widget()):
                old.hide()
                old.deleteLater()
            self._answered = question
            for value in _values(question):
                text = no_mnemonic(_choices(question.option, preview).get(value, str(value)))
                answer = button(text, partial(self._choose, question.option, value))
                answer.setCheckable(True)
                answer.setAutoDefault(False)
                self._answers.addWidget(answer)
        if self._answered:
            chosen = getattr(self.options, self._answered.option)
            for place, value in enumerate(_values(self._answered)):
                if (item := self._answers.itemAt(place)) and (shown := item.widget()):
                    shown.setProperty("checked", value == chosen)

    def _say(self, text: str, tone: str) -> None:
        text = shortened(text, _LONGEST_TEXT)
        if text != self.message.text():
            self.message.setText(text)
            self.message.setProperty("tone", tone)
            self.style().polish(self.message)
            announce(self, text)


def _values(question: AmbiguousFile) -> list[Any]:
    """Its choices are words for the command line, such as "comma"."""
    given: list[Any] = [int(word) if question.option == "header_row" else word for word in question.choices]
    return [getattr(ReadOptions(**{question.option: word}), question.option) for word in given]

"""The File and Examples menus."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu

from core.about import NAME
from core.document import Document
from core.errors import InputError
from core.examples import Example, examples
from core.files.reading import read_file
from core.model import choose_model
from core.state import blank_state, fresh_state
from core.translation import tr
from gui.widgets import action_button, add_action
from gui.workspace import Workspace


class Files(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.menu = QMenu(tr("&File"), window)
        add_action(self.menu, tr("&New"), self.new, QKeySequence.StandardKey.New)
        opening = add_action(self.menu, tr("&Open…"), self.choose_file, QKeySequence.StandardKey.Open)
        self.buttons = [action_button(tr("Open"), opening)]
        self.examples_menu = QMenu(tr("E&xamples"), window)
        for example in examples().values():
            text = f"{example.title}\t{example.context} · {example.source}"
            add_action(self.examples_menu, text, partial(self.open_example, example))
        workspace.opened.connect(self._show_title)
        self._show_title()

    def new(self) -> None:
        self._open(Document(blank_state(), title=tr("Untitled")))

    def open_example(self, example: Example) -> None:
        self._open(example.open())

    def choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window)[0]:
            self.open_path(Path(name))

    def open_path(self, path: Path, y: str | None = None, xs: Sequence[str] = ()) -> None:
        try:
            imported = read_file(path)
            state = fresh_state(imported.data, choose_model(imported.data, y, xs))
            self._open(Document(state, title=path.name, notes=imported.notes))
        except InputError as error:
            self._workspace.tell(str(error), is_error=True)

    def _open(self, document: Document) -> None:
        self._workspace.open(document)
        if document.notes:
            self._workspace.tell(" ".join(document.notes))

    def _show_title(self) -> None:
        self._window.setWindowTitle(f"{self._workspace.document.title} – {NAME}")

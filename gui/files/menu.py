"""The File and Examples menus, and what the window does when it is closed or a file is dropped on it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDropEvent, QGuiApplication, QKeySequence, QSessionManager
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu

from core.editing.document import Document
from core.editing.state import blank_state
from core.examples import Example, examples
from core.model.choosing import ModelOptions
from core.translation import tr
from gui.common.jobs import stop_all_jobs
from gui.common.widgets import action_button, add_action, no_mnemonic
from gui.files import recent
from gui.files.copies import Copy, claim_abandoned
from gui.files.opening import Lessons, Opening, Request
from gui.files.recovery import Recovery
from gui.files.saving import Saving
from gui.workspace import Workspace

_Key = QKeySequence.StandardKey
_ENDINGS = "rsq toml csv tsv txt dat prn xlsx xlsm xls ods dta sav zsav sas7bdat xpt RData rda rds gdt"


class Files(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, lessons: Lessons) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._abandoned: list[Copy] = []
        self.saving = Saving(window, workspace)
        self.opening = Opening(window, workspace, self.saving, lessons)
        lessons.save_document = self.saving.save_to
        lessons.document_path = lambda: self.saving.path
        self._given_up: Document | None = None  # work that the user chose not to save when signing out
        self._build_menus()
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.commitDataRequest.connect(self.sign_out, Qt.ConnectionType.DirectConnection)
        window.destroyed.connect(partial(_wind_up, self.saving.recovery, self._abandoned))

    def _build_menus(self) -> None:
        self.menu = menu = QMenu(tr("&File"), self._window)
        add_action(menu, tr("&New"), self.new, _Key.New)
        opening = add_action(menu, tr("&Open…"), self.choose_file, _Key.Open)
        menu.addMenu(recent.RecentMenu(self._window, self.open_path))
        add_action(menu, tr("Open with &preview…"), self.choose_file_to_preview, "Ctrl+Shift+O")
        again = add_action(menu, tr("Read this &file another way…"), self.preview_imported)
        menu.aboutToShow.connect(lambda: again.setEnabled(self.opening.imported is not None))
        menu.addSeparator()
        saving = add_action(menu, tr("&Save"), self.saving.save, _Key.Save)
        add_action(menu, tr("Save &as…"), self.saving.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self.buttons = [action_button(tr("Open"), opening), action_button(tr("Save"), saving)]
        self.examples_menu = QMenu(tr("E&xamples"), self._window)
        for example in examples().values():
            text = no_mnemonic(f"{example.title}  –  {example.context} ({example.source})")
            add_action(self.examples_menu, text, partial(self.open_example, example))

    def new(self) -> None:
        self.opening.open_document(Document(blank_state(), title=tr("Untitled")))

    def open_example(self, example: Example) -> None:
        self.opening.open_document(example.open(), keeps_answers=True)

    def open_path(self, path: Path, model: ModelOptions | None = None) -> None:
        self.opening.open_file(Request(path.absolute(), model=model or ModelOptions()))

    def choose_file(self) -> None:
        if path := self._ask_for_file():
            self.open_path(path)

    def choose_file_to_preview(self) -> None:
        if path := self._ask_for_file():
            self.opening.preview(Request(path))

    def preview_imported(self) -> None:
        if self.opening.imported:
            self.opening.preview(self.opening.imported)

    def offer_recovery(self) -> None:
        if self._abandoned or not (found := claim_abandoned()):
            return
        from gui.files.recovery_offer import RecoveryOffer

        self._abandoned.extend(found)
        RecoveryOffer(self._window, self._abandoned, self.opening.recover)

    def sign_out(self, session: QSessionManager) -> None:
        """The system is about to end the program, on Windows without closing the window."""
        self.saving.secure()  # the user may overrule the question, or never see it
        if not self.saving.is_unsaved or not session.allowsInteraction():
            return
        if self.saving.may_leave():
            self._given_up = self._workspace.document
            self.saving.recovery.delete()
            session.release()
        else:
            session.cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QCloseEvent):
            event.setAccepted(self._close())
            return not event.isAccepted()
        if isinstance(event, QDropEvent):  # so are the events of a drag that enters or moves
            return self._take_drop(event)
        return False

    def _close(self) -> bool:
        self.opening.cancel()
        self._workspace.settle()
        if self._workspace.document is not self._given_up and not self.saving.may_leave():
            return False
        self.saving.begin(self._workspace.document)  # so that nothing writes another recovery copy
        self.saving.recovery.delete()
        _release(self._abandoned)
        return True

    def _take_drop(self, event: QDropEvent) -> bool:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the file
        event.accept()
        if event.type() == QEvent.Type.Drop and len(paths) > 1:
            self._workspace.tell(tr("Drop one file at a time."), is_error=True)
        elif event.type() == QEvent.Type.Drop:  # later, since the file manager waits for this event to end
            QTimer.singleShot(0, self, partial(self.open_path, paths[0]))
        return True

    def _ask_for_file(self) -> Path | None:
        patterns = " ".join(f"*.{ending}" for ending in _ENDINGS.split())
        kinds = tr("Data, documents and lessons ({patterns});;All files (*)").format(patterns=patterns)
        name = QFileDialog.getOpenFileName(self._window, tr("Open"), str(recent.last_folder()), kinds)[0]
        return Path(name) if name else None


def _release(abandoned: list[Copy]) -> None:
    for copy in abandoned:
        copy.release()


def _wind_up(recovery: Recovery, abandoned: list[Copy], *_: object) -> None:
    """Runs as the window is destroyed, when its own methods can no longer be called."""
    stop_all_jobs()
    recovery.abandon()
    _release(abandoned)

"""Which file the work belongs to, whether it is saved, and saving it."""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from core.about import NAME
from core.editing.document import Document, same_work
from core.errors import InputError
from core.translation import tr
from gui.common.jobs import Cancelled, run_with_progress
from gui.common.questions import ask_to_keep_both, ask_to_save
from gui.common.save_dialog import ask_where_to_save, protect_sources, usual_folder
from gui.files import recent
from gui.files.recovery import Recovery
from gui.workspace import Workspace

SUFFIX = ".rsq"


class Stamp(NamedTuple):
    """Changes when its file does."""

    modified: int
    size: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_size)


def _own_data(document: Document) -> Document:
    """The work without any lesson, answer or name."""
    return replace(document.set_aside or document, lesson=None)


def _is_handed_in(document: Document) -> bool:
    if document.lesson is None:
        return False
    from core.lessons.identity import is_handed_in

    return is_handed_in(document.lesson)


class Saving(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.recovery = Recovery(self, workspace)
        self.source: Path | None = None  # where the work came from, if Save must not go there unasked
        self.path: Path | None = None  # the document that Save writes
        self.is_unsaved = False
        self._stamp: Stamp | None = None
        self._saved: Document | None = workspace.document
        self._compared = workspace.document  # the work that `is_unsaved` was last found for
        self._is_handed_in = False
        self._since_hand_in: Document | None = None  # unsaved changes to the student's own data
        self._hand_out: Path | None = None
        self._failed_last = False
        workspace.changed.connect(self._refresh)
        self._show_title()

    @property
    def name(self) -> str:
        file = self.path or self.source
        return file.name if file else self._workspace.document.title or tr("Untitled")

    def begin(
        self, saved: Document | None, source: Path | None = None, path: Path | None = None, stamp: Stamp | None = None
    ) -> None:
        """Changes count from `saved` on. With None, the work is unsaved whatever is done to it."""
        self._saved, self.source, self.path, self._stamp = saved, source, path, stamp
        self._compare_with_saved()
        self._refresh()

    def begin_opened(self, document: Document, path: Path, stamp: Stamp | None) -> None:
        """A teacher's hand-out often lies on a shared drive, so nobody's answers are saved over it."""
        from core.lessons.identity import is_hand_out

        if is_hand_out(document.lesson):
            self.begin(document, source=path)
            self._hand_out = path
            self._protect_sources()
        else:
            self.begin(document, path=path, stamp=stamp)
        recent.remember_document(path, document)

    def may_leave(self, keeps_answers: bool = False) -> bool:
        """Asks about unsaved work, and saves it if so answered."""
        self._workspace.settle()
        self._notice_lost_file()
        at_stake, saved = self._workspace.document, self._saved
        if keeps_answers and not at_stake.set_aside:
            at_stake, saved = _own_data(at_stake), saved and _own_data(saved)
        if not self.is_unsaved or same_work(at_stake, saved):
            return True
        wants_saving = ask_to_save(self._window, self.name, at_stake, is_lost=self.path is not None and saved is None)
        if wants_saving is None:  # Cancel
            return False
        return self.save() if wants_saving else True

    def secure(self) -> None:
        """Puts all unsaved work in the recovery copy now, for when nobody can be asked."""
        self._workspace.settle()
        self._notice_lost_file()
        self.recovery.bring_up_to_date()

    def _notice_lost_file(self) -> None:
        """A document that was deleted, moved or overwritten with something else no longer holds the work."""
        if self.path and stamp_of(self.path) != self._stamp:
            from core.storage.rsq import is_document

            if not is_document(self.path):
                self.begin(None, self.source, self.path, self._stamp)

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        if stamp_of(self.path) in (self._stamp, None):
            return self.save_to(self.path)
        text = tr("“{name}” was changed by another window or program since you opened or saved it.")
        keeps_both = ask_to_keep_both(self._window, text.format(name=self.path.name))
        if keeps_both is None:
            return False
        return self.save_as() if keeps_both else self.save_to(self.path)

    def save_as(self) -> bool:
        self._workspace.settle()
        try:
            path = ask_where_to_save(self._window, tr("Save as"), self._suggestion(), tr("R² Lab documents"))
        except InputError as error:
            self._tell_failure(str(error))
            return False
        return path is not None and self.save_to(path)

    def _suggestion(self) -> Path:
        if self.path is None and self.source and self.source == self._hand_out:
            return usual_folder() / (tr("{name} - my answers").format(name=self.source.stem) + SUFFIX)
        if file := self.path or self.source:
            return file.with_suffix(SUFFIX)
        stem = re.sub(r'[\\/:*?"<>|\0-\x1f]', " ", self.name.partition(" (")[0])[:80].strip()
        return recent.last_folder() / (stem + SUFFIX)

    def _tell_failure(self, text: str) -> None:
        self._failed_last = True
        self._workspace.tell(text, (tr("Save as…"), self.save_as), is_error=True)

    def save_to(self, path: Path) -> bool:
        """Makes `path` the file that Save writes. A failure is told."""
        self._workspace.settle()
        document = self._workspace.document
        try:
            self._write_with_progress(path, document)
        except (InputError, Cancelled) as error:
            self._tell_failure(str(error) or tr("Saving was cancelled. Nothing on the disk was changed."))
            return False
        if path != self.path or self._failed_last:
            self._workspace.tell(tr("Saved as “{name}” in {folder}.").format(name=path.name, folder=path.parent))
        self._failed_last = False
        self.recovery.delete()
        self.begin(document, self.source, path, stamp_of(path))
        recent.remember_document(path, document)
        return True

    def _write_with_progress(self, path: Path, document: Document) -> None:
        from core.storage.rsq import is_document, write_document

        if os.access(path, os.R_OK) and path.is_file() and path.stat().st_size and not is_document(path):
            text = tr("“{name}” holds something other than an R² Lab document, so it was left as it is.")
            raise InputError(text.format(name=path.name))
        text = tr("Saving “{name}”…").format(name=path.name)
        run_with_progress(self._window, text, partial(write_document, path, document))

    def _refresh(self) -> None:
        document, compared = self._workspace.document, self._compared
        if any(getattr(document, part) is not getattr(compared, part) for part in ("state", "lesson", "set_aside")):
            self._compare_with_saved()
        if self._is_handed_in:  # the file's name would give the student's away
            self.recovery.keep(self._since_hand_in, None)
        else:
            self.recovery.keep(document if self.is_unsaved else None, self.path or self.source)

    def _compare_with_saved(self) -> None:
        self._compared = self._workspace.document
        self.is_unsaved = not same_work(self._compared, self._saved)
        self._is_handed_in = _is_handed_in(self._compared)
        if self._is_handed_in:
            own, saved = _own_data(self._compared), self._saved and _own_data(self._saved)
            self._since_hand_in = None if same_work(own, saved) else own
        self._show_title()
        self._protect_sources()

    def _protect_sources(self) -> None:
        """Keeps exports off the data's own file. A document that was opened again knows it by its title alone."""
        titles = [document.title for document in (self._compared, self._compared.set_aside) if document]
        known_name = self.source and self.source.name
        files = [self.source, *(Path(title) for title in titles if title and title != known_name)]
        sources = [file for file in files if file and (file.suffix.lower() != SUFFIX or file == self._hand_out)]
        protect_sources(self._window, sources)

    def _show_title(self) -> None:
        self._window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – {NAME}")
        self._window.setWindowModified(self.is_unsaved)

"""Reads a file off the GUI thread and puts it in the workspace. Until then, the open work is untouched."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from core.data.changes import with_origin
from core.data.dataset import Dataset
from core.editing.document import Document
from core.editing.edits import ChooseModel, SetFlags
from core.editing.state import fresh_state
from core.errors import InputError
from core.importing.options import AUTOMATIC, AmbiguousFile, ReadOptions
from core.model.choosing import ModelOptions, choose_model
from core.model.model import Model
from core.progress import Progress
from core.translation import tr
from gui.common.banner import Offer
from gui.common.jobs import PATIENCE, Job, ProgressDialog, Work, start_with_progress
from gui.files import recent
from gui.files.copies import Copy
from gui.files.meaning_notices import MeaningNotices
from gui.files.saving import Saving, Stamp, stamp_of
from gui.workspace import Workspace

if TYPE_CHECKING:
    from core.importing.imported import Imported

T = TypeVar("T")
_SMALL_BYTES = 200_000
_PATIENCE_AT_START = 2.0  # seconds: a small file is slow only while its library is being loaded


@dataclass(frozen=True)
class Request:
    path: Path
    model: ModelOptions = field(default_factory=ModelOptions)
    options: ReadOptions = AUTOMATIC


@dataclass(frozen=True)
class _Import:
    document: Document
    refusals: list[str]  # of the model that was asked for
    with_merged_reversed: "Work[Imported] | None"


class Lessons(Protocol):
    save_document: Callable[[Path], bool]
    document_path: Callable[[], Path | None]

    def open_path(self, path: Path) -> bool: ...

    def leave(self) -> None: ...


class Opening(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, saving: Saving, lessons: Lessons) -> None:
        super().__init__(window)
        self._lessons = lessons
        self._window, self._workspace, self._saving = window, workspace, saving
        self.imported: Request | None = None  # how the open data were read
        self.notices = MeaningNotices(workspace, window)
        self._reading: ProgressDialog | None = None

    def open_document(self, document: Document, keeps_answers: bool = False) -> bool:
        """Work that has no file, such as an example. False if the user would rather keep what is open."""
        if not self._replace_work(document, keeps_answers):
            return False
        self._saving.begin(document)
        if document.notes and not self._workspace.presenting:  # the menu has named the source
            self._workspace.tell(" ".join(document.notes))
        return True

    def open_file(self, request: Request) -> None:
        from core.storage.rsq import is_document, read_document

        path = request.path
        if is_document(path):
            self._read(path, partial(read_document, path), partial(self._finish_document, request, stamp_of(path)))
        elif _is_lesson(path):
            self.cancel()
            if self._lessons.open_path(path):
                recent.remember(path)
        else:
            self._read(path, partial(_import, request), partial(self._finish_import, request))

    def recover(self, copy: Copy, origin: Path | None, then: Callable[[], object]) -> None:
        from core.storage.rsq import read_document

        def finish(job: Job[Document]) -> None:
            if self._replace_work(job.result()):
                self._saving.recovery.adopt(copy)
                self._saving.begin(None, origin)
                then()

        self._read(copy.path, partial(read_document, copy.path), finish)

    def preview(self, request: Request, question: AmbiguousFile | None = None) -> None:
        from core.storage.rsq import is_document
        from gui.files.preview import PreviewDialog

        if is_document(request.path) or _is_lesson(request.path):
            self.open_file(request)
            return
        dialog = PreviewDialog(self._window, request.path, request.options, question)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.open_file(replace(request, options=dialog.options)))
        if self._window.isVisible():
            dialog.open()
        else:
            QTimer.singleShot(0, dialog, dialog.open)

    def cancel(self) -> None:
        if self._reading:
            self._reading.reject()

    def _read(self, path: Path, work: Work[T], finish: Callable[[Job[T]], None]) -> None:
        def ended(job: Job[T]) -> None:
            self._reading = None
            try:
                if not job.cancelled:
                    finish(job)
            except InputError as error:
                self._workspace.tell(str(error), is_error=True)

        self.cancel()
        stamp = stamp_of(path)
        is_small = stamp is None or stamp.size < _SMALL_BYTES
        patience = _PATIENCE_AT_START if is_small and self._may_stand_still() else PATIENCE
        text = tr("Reading “{name}”…").format(name=path.name)
        if dialog := start_with_progress(self._window, text, work, ended, patience):
            self._reading = dialog

    def _may_stand_still(self) -> bool:
        """Before the window is first shown, waiting keeps the starting example from flashing up."""
        return not self._window.isVisible()

    def _finish_document(self, request: Request, stamp: Stamp | None, job: Job[Document]) -> None:
        document = job.result()
        if not self._replace_work(document):
            return
        if stamp_of(request.path) != stamp:  # the question about unsaved work has just saved to this very file
            self._saving.begin(document)
            self.open_file(request)
            return
        self._saving.begin_opened(document, request.path, stamp)
        self.notices.close_notes()
        if request.model:
            model = request.model.model_for(document.state.data, document.state.model)
            self._workspace.apply(ChooseModel(model), tr("change the model"))

    def _finish_import(self, request: Request, job: Job[_Import]) -> None:
        offer: Offer = (tr("Preview…"), partial(self.preview, request))
        try:
            read = job.result()
        except AmbiguousFile as question:
            self.preview(request, question)
            return
        except InputError as error:
            if not (stamp := stamp_of(request.path)):
                recent.forget(request.path)
            offers = [offer] if stamp and stamp.size and request.path.is_file() else []
            self._workspace.tell(str(error), *offers, is_error=True)
            return
        document = read.document
        if not self._replace_work(document, keeps_answers=True):
            return
        self.imported = request
        self._saving.begin(document, source=request.path)
        recent.remember(request.path)
        notes = [*read.refusals, *document.notes]
        ways_back: list[Offer] = []
        if document.state.data.excluded.any():
            ways_back.append((tr("Include those rows"), self._include_rows))
        if read.with_merged_reversed:
            title = tr("First row only")
            if request.options.merged_once:
                title = tr("Every row")
                notes.append(tr("A cell that is merged over several rows was read in the first of them only."))
            ways_back.append((title, partial(self._reverse_merged, request, read.with_merged_reversed)))
        if notes:
            self._workspace.tell("\n".join(notes), *ways_back, offer)

    def _reverse_merged(self, request: Request, read: "Work[Imported]") -> None:
        request = replace(request, options=replace(request.options, merged_once=not request.options.merged_once))
        self._read(
            request.path, lambda progress: _with_model(request, read(progress)), partial(self._finish_import, request)
        )

    def _include_rows(self) -> None:
        rows = np.flatnonzero(self._workspace.state.data.excluded)
        self._workspace.apply(SetFlags("excluded", rows, False), tr("include rows"))

    def _replace_work(self, document: Document, keeps_answers: bool = False) -> bool:
        """Answers to lessons are the student's, not the data's, so they stay when only other data come."""
        self.cancel()
        if keeps_answers:
            self._lessons.leave()
        if not self._saving.may_leave(keeps_answers):
            return False
        self._workspace.open(replace(document, lesson=self._workspace.document.lesson) if keeps_answers else document)
        self._saving.recovery.delete()
        self.imported = None
        return True


def _is_lesson(path: Path) -> bool:
    return path.name.lower().endswith((".toml", ".toml.txt"))  # Notepad adds its own ending


def _import(request: Request, progress: Progress) -> _Import:
    from core.importing.reading import read_file

    return _with_model(request, read_file(request.path, request.options, progress))


def _with_model(request: Request, imported: "Imported") -> _Import:
    try:
        model, refusals = _nearest_model(imported.data, request.model)
    except InputError as error:
        cause = " ".join([str(error), *imported.notes])
        text = tr("“{file}” was not opened. {cause}").format(file=request.path.name, cause=cause)
        raise InputError(text) from None
    document = Document(fresh_state(with_origin(imported.data), model), title=request.path.name, notes=imported.notes)
    return _Import(document, refusals, imported.with_merged_reversed)


def _nearest_model(data: Dataset, asked: ModelOptions) -> tuple[Model, list[str]]:
    """As much of the asked model as the data allow, and why not the rest."""
    try:
        return asked.model_for(data), []
    except InputError as error:
        refusal = str(error)
    model, y, xs = choose_model(data), asked.y, asked.xs
    parts = [ModelOptions(y), ModelOptions(xs=xs), ModelOptions(y, xs[:1]), ModelOptions(y, xs[:1], asked.where)]
    if asked.where:
        parts.append(ModelOptions(y, xs))
    for part in parts:  # each keeps more of what was asked, and the last that works is taken
        with suppress(InputError):
            model = part.model_for(data) if part else model
    instead = tr("Showing “{y}” against “{x}” instead.").format(y=model.y.name, x=model.x.name)
    return model, [refusal, instead]

"""Keeps this window's recovery copy up to date, off the GUI thread."""

import threading
import time
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from core.editing.document import Document
from core.errors import InputError
from core.progress import Progress
from core.translation import tr
from gui.common.jobs import Cancelled, Job
from gui.files.copies import Copy, recovery_folder
from gui.workspace import Workspace

_EVERY_MS, _LONGEST_WAIT_MS = 1000, 30_000
_FAILURES_BEFORE_WARNING = 2
_PAUSE_IN_A_DRAG = 0.008  # seconds between pieces, in which the drag has the GIL to itself


class Recovery:
    """Not a QObject, so that it can still end its thread while the window is being destroyed."""

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        self._workspace = workspace
        self._wanted: Document | None = None
        self._written: Document | None = None
        self._origin = ""
        self._copy: Copy | None = None
        self._job: Job[None] | None = None
        self._dragging = threading.Event()  # all that the thread shares with this object
        self.failures = 0  # in a row
        self._warned = False
        self._timer = QTimer(parent, interval=_EVERY_MS)
        self._timer.timeout.connect(self._catch_up)

    def keep(self, unsaved: Document | None, origin: Path | None) -> None:
        """`unsaved` is what the copy should hold, or None for no copy. `origin` is the file that it came from."""
        if self._workspace.in_gesture:
            self._dragging.set()
        else:
            self._dragging.clear()
        self._wanted, self._origin = unsaved, str(origin or "")
        if unsaved is not self._written and not self._timer.isActive():
            self._timer.start()

    def adopt(self, copy: Copy) -> None:
        """A recovered copy becomes this window's, so that at no moment is there none."""
        self.delete()
        self._copy = copy

    def delete(self) -> None:
        self._stop_writing()
        if self._copy:
            self._copy.delete()
        self._copy = self._wanted = self._written = None

    def abandon(self) -> None:
        """The window went without the user being asked, so its copy stays to be offered."""
        self._stop_writing()
        if self._copy:
            self._copy.release()

    def bring_up_to_date(self) -> None:
        """At once, since the program may be ended at any moment."""
        if self._job:
            self._stop_writing()
            self._written = None
        self._catch_up()
        if self._job:
            self._job.wait()

    def _stop_writing(self) -> None:
        if self._job:
            self._job.stop()
        self._job = None

    def _catch_up(self) -> None:
        if self._job and not self._job.wait(0):
            return
        job, self._job = self._job, None
        try:
            if job:
                job.result()
                self._count_failures(0)
            if self._wanted is None:
                self.delete()
            elif self._wanted is not self._written:
                self._written = self._wanted
                self._start_writing(self._wanted)
        except (InputError, OSError, Cancelled):
            self._written = None  # so that it is tried again
            self._count_failures(self.failures + 1)
        if self.failures >= _FAILURES_BEFORE_WARNING and not self._warned:
            self._warn()
        elif not self._job and self._wanted is self._written:
            self._timer.stop()

    def _count_failures(self, failures: int) -> None:
        self.failures = failures
        self._timer.setInterval(min(_EVERY_MS * max(failures, 1), _LONGEST_WAIT_MS))

    def _start_writing(self, document: Document) -> None:
        from core.storage.rsq import write_document

        if self._copy and not self._copy.path.parent.is_dir():  # someone cleared the folder
            self._copy.release()
            self._copy = None
        self._copy = self._copy or Copy.create()
        path, origin, dragging = self._copy.path, self._origin, self._dragging

        def write(progress: Progress) -> None:
            def give_way(share: float) -> None:
                progress(share)
                if dragging.is_set():
                    time.sleep(_PAUSE_IN_A_DRAG)

            write_document(path, document, give_way, origin)

        self._job = Job(write)

    def _warn(self) -> None:
        if not self._workspace.in_gesture:  # the banner would move the plot under the pointer
            self._warned = True
            text = tr("No recovery copy can be written in “{folder}”, so save your work often.")
            self._workspace.tell(text.format(folder=recovery_folder()))

"""The one way to work on another thread. The work holds no Qt object; the window asks how it is doing.

`run_with_progress` and `start_with_progress` are for work that the user asked for and may cancel. `LatestJob` is for
work that nobody waits for, and that a newer request makes useless.
"""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QVBoxLayout, QWidget

from core.about import NAME
from core.progress import Progress
from core.translation import tr
from gui.common.widgets import button, label, row

T = TypeVar("T")
Work = Callable[[Progress], T]
THREAD_NAME = "job"
PATIENCE = 0.04  # seconds for which the window stands still before it shows progress
_POLL_MS = 20
_TIME_TO_APPEAR = 0.04  # seconds
_TIME_UNSEEN = 0.3  # seconds for which work in the background shows nothing, so that progress doesn't flash up
_TURN = 0.00005  # seconds that the window waits for a job at each call into Python, and a paint makes hundreds


class Cancelled(Exception):
    pass


class Job(Generic[T]):
    """Starts at once. `work` gets a function to tell its progress to, which raises once the job is cancelled."""

    def __init__(self, work: Work[T]) -> None:
        self.share = 0.0
        self.cancelled = False
        self._paused_until = 0.0
        self._value: T
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), name=THREAD_NAME, daemon=True)
        _started.add(self)
        sys.setswitchinterval(_TURN)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def pause(self, seconds: float) -> None:
        """Python runs one thread at a time, so the window paints several times faster while the job rests."""
        self._paused_until = time.monotonic() + seconds

    def cancel(self) -> None:
        self.cancelled = True

    def stop(self) -> None:
        self.cancel()
        self.wait()

    def result(self) -> T:
        """Waits, then returns or raises what the work did."""
        self.wait()
        if self._error:
            raise self._error
        return self._value

    def _run(self, work: Work[T]) -> None:
        try:
            self._value = work(self._advance)
        except BaseException as error:  # raised again by `result`
            self._error = error

    def _advance(self, share: float) -> None:
        self.share = share
        if (rest := self._paused_until - time.monotonic()) > 0:
            time.sleep(rest)
        if self.cancelled:
            raise Cancelled


_started: WeakSet[Job[Any]] = WeakSet()  # a running job is held by its thread


def stop_all_jobs() -> None:
    """Before the program ends, so that each job takes its half-written files away."""
    jobs = list(_started)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.wait()


def run_with_progress(window: QWidget, text: str, work: Work[T], patience: float = PATIENCE) -> T:
    """Returns or raises what the work did, while the window goes on painting. Raises Cancelled after Cancel."""
    job = Job(work)
    if not job.wait(patience):
        ProgressDialog(window, text, job).exec()
    return job.result()


def start_with_progress(
    window: QWidget, text: str, work: Work[T], finish: Callable[[Job[T]], object], patience: float = PATIENCE
) -> "ProgressDialog | None":
    """Calls `finish` once the job has ended or is cancelled. Returns the dialog, if the job is still running."""
    job = Job(work)
    if job.wait(patience):
        finish(job)
        return None
    dialog = ProgressDialog(window, text, job)
    dialog.finished.connect(lambda: finish(job))
    return dialog


class LatestJob(QObject, Generic[T]):
    """Runs one job at a time, and hands `finish` the result of the last work that was asked for."""

    def __init__(self, parent: QObject, finish: Callable[[T], object]) -> None:
        super().__init__(parent)
        self._finish = finish
        self._job: Job[T] | None = None
        self._next: Work[T] | None = None
        self._awaits_paint = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._look)

    @property
    def is_busy(self) -> bool:
        """Whether a result is still to come."""
        return self._next is not None or (self._job is not None and not self._job.cancelled)

    def start(self, work: Work[T], patience: float = 0) -> None:
        """Work that ends within `patience` seconds is finished before this returns.

        With none, it begins a moment later, so that it doesn't slow the painting of what has just changed.
        """
        self.cancel()
        self._next, self._awaits_paint = work, not patience
        self._timer.start()
        if patience:
            self._look(patience)

    def cancel(self) -> None:
        self._next = None
        if self._job:
            self._job.cancel()

    def _look(self, patience: float = 0) -> None:
        if self._awaits_paint:  # after a long edit the first tick is overdue, and comes before the paint
            self._awaits_paint = False
            return
        if self._next and (self._job is None or self._job.wait(0)):
            self._job, self._next = Job(self._next), None
            if not patience:
                return
        if self._next or (self._job and not self._job.wait(patience)):
            return
        job, self._job = self._job, None
        self._timer.stop()
        if job and not job.cancelled:
            self._finish(job.result())


class ProgressDialog(QDialog):
    """Accepted when the job ends; rejecting it cancels the job. Without `exec`, it appears only if the job goes on."""

    def __init__(self, window: QWidget, text: str, job: Job[Any]) -> None:
        job.pause(_TIME_TO_APPEAR)
        super().__init__(window)
        self._job, self._due = job, time.monotonic() + _TIME_UNSEEN
        self.setWindowTitle(NAME)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(400)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(text)
        self._bar.setFixedHeight(10)
        cancel = button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(False)  # an Enter meant for the table must not cancel
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 12)
        layout.setSpacing(12)
        for widget in (label(text, wrap=True), self._bar, row(None, cancel)):
            layout.addWidget(widget)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Closing the window would end the work without a word, so it shows the work instead."""
        if event.type() != QEvent.Type.Close or not self._timer.isActive() or self._job.wait(0):
            return False
        event.ignore()
        self.show()
        return True

    def done(self, result: int) -> None:
        self._timer.stop()
        if result == QDialog.DialogCode.Rejected:
            self._job.cancel()
        super().done(result)
        self.deleteLater()

    def _look(self) -> None:
        if self._job.wait(0):
            self.accept()
            return
        self._bar.setValue(round(100 * self._job.share))
        if self.isHidden() and time.monotonic() >= self._due:
            self._job.pause(_TIME_TO_APPEAR)
            self.show()

"""Work on another thread. It holds no Qt object, and the GUI thread asks how it is doing."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from core.files.imported import Progress

T = TypeVar("T")


class Cancelled(Exception):
    pass


class Job(Generic[T]):
    """Starts at once. `work` gets a function to tell its progress to, which raises once the job is cancelled."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share = 0.0
        self.cancelled = False
        self._value: T
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), name="files", daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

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

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._value = work(self._advance)
        except BaseException as error:  # raised again by `result`
            self._error = error

    def _advance(self, share: float) -> None:
        self.share = share
        if self.cancelled:
            raise Cancelled


class Jobs:
    """A window's jobs, none of which outlives it."""

    def __init__(self) -> None:
        self._started: WeakSet[Job[Any]] = WeakSet()  # a running job is held by its thread

    def start(self, work: Callable[[Progress], T]) -> Job[T]:
        self._started.add(job := Job(work))
        return job

    def stop(self) -> None:
        for job in list(self._started):
            job.stop()

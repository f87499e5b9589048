"""Keeps text that nobody can read sixty times a second from slowing a drag."""

import time
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

_PAUSE_MS, _LONGEST_PAUSE_MS = 50, 250
_PAUSE_FOR_WORK = 15  # times as long as the work took


class Gestures(Protocol):
    @property
    def in_gesture(self) -> bool: ...


class Paced(QObject):
    """In mid-drag, `refresh` runs at most twenty times a second, or less often where it is slow.

    It always runs once more after the last move.
    """

    def __init__(self, parent: QObject, workspace: Gestures, refresh: Callable[[], object]) -> None:
        super().__init__(parent)
        self._workspace, self._refresh = workspace, refresh
        self._is_due = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._catch_up)

    def request(self) -> None:
        self._is_due = self._workspace.in_gesture and self._pause.isActive()
        if not self._is_due:
            start = time.perf_counter()
            self._refresh()
            if self._workspace.in_gesture:
                earned = round(_PAUSE_FOR_WORK * 1000 * (time.perf_counter() - start))
                self._pause.start(min(max(earned, _PAUSE_MS), _LONGEST_PAUSE_MS))

    def _catch_up(self) -> None:
        if self._is_due:
            self.request()

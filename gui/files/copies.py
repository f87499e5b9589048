"""Where recovery copies lie. Each has a folder, and a lock beside it that its owner holds for as long as it runs."""

import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from core.storage.temporary import patiently
from gui.common.settings import own_folder

DAYS_KEPT = 14  # a weekly class can miss one week


def recovery_folder() -> Path:
    return own_folder() / "recovery"


def owners_lock(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only once its process is gone, however old it is
    return lock


class Copy:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "work.rsq"
        self.written = 0.0  # when, in seconds since 1970; known once it is claimed as abandoned
        self._lock = owners_lock(folder)

    @staticmethod
    def create() -> "Copy":
        """Raises OSError where the settings folder can't be written."""
        recovery_folder().mkdir(0o700, parents=True, exist_ok=True)
        copy = Copy(recovery_folder() / os.urandom(8).hex())
        if not copy.claim():
            raise PermissionError(recovery_folder())
        copy.path.parent.mkdir(0o700)
        return copy

    @property
    def age(self) -> float:
        """In seconds."""
        return time.time() - self.written

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def take_from_other_computer(self) -> bool:
        """Where a home folder is shared, nothing tells whether the owner still runs. It may never come back."""
        _, computer, _ = self._lock.getLockInfo()
        return computer != QSysInfo.machineHostName() and self._lock.removeStaleLockFile() and self.claim()

    def release(self) -> None:
        """Leaves it to be offered by the next start."""
        self._lock.unlock()

    def delete(self) -> None:
        with suppress(OSError):
            for file in self.path.parent.iterdir():  # a kill in mid-write leaves a second one
                patiently(file.unlink)
            self.path.parent.rmdir()
        self.release()


def claim_abandoned() -> list[Copy]:
    """The copies whose owners are gone, newest first. Expired ones are deleted.

    Claiming keeps other windows from offering them.
    """
    try:
        names = {entry.name.partition(".")[0] for entry in recovery_folder().iterdir()}
    except OSError:
        return []
    found = []
    for copy in (Copy(recovery_folder() / name) for name in names if name):
        is_claimed = copy.claim()
        try:
            copy.written = copy.path.stat().st_mtime
        except FileNotFoundError:
            if is_claimed:
                copy.delete()
            continue
        except OSError:
            copy.release()
            continue
        is_expired = copy.age > DAYS_KEPT * 86_400
        if is_expired and (is_claimed or copy.take_from_other_computer()):
            copy.delete()
        elif is_claimed:
            found.append(copy)
    return sorted(found, key=lambda copy: copy.written, reverse=True)

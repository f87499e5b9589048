"""Offers the work that a crash left. It has a strip of its own, so that no other message displaces it.

Lab accounts are shared, so a copy that holds a student's name is recovered or discarded only by someone who types
that name or its ID, and the offer says nothing of what it holds.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMainWindow, QSizePolicy, QToolBar

from core.errors import InputError
from core.lessons.identity import Student, student_of
from core.storage.rsq import read_origin, read_stored_lesson
from core.translation import tr
from gui.common.banner import announce
from gui.common.widgets import ElidedLabel, button, surface
from gui.files.copies import Copy

Recover = Callable[[Copy, Path | None, Callable[[], object]], object]  # the copy, its file, and what to call after


class RecoveryOffer(QToolBar):
    def __init__(self, window: QMainWindow, waiting: list[Copy], recover: Recover) -> None:
        """Takes each copy out of `waiting` once it is recovered, discarded or left for its owner."""
        super().__init__(window, movable=False)
        self._waiting, self._recover = waiting, recover
        self.toggleViewAction().setVisible(False)
        self.setStyleSheet("QToolBar { border: none; padding: 4px 6px; }")
        self.text = ElidedLabel()
        self.identity = QLineEdit(placeholderText=tr("Your name or student ID"))
        self.identity.setAccessibleName(self.identity.placeholderText())
        self.identity.setFixedWidth(self.fontMetrics().horizontalAdvance(self.identity.placeholderText()) + 40)
        self.identity.returnPressed.connect(self._accept)
        self._accept_button = button(tr("Recover"), self._accept)
        self._accept_button.setProperty("surface", "primary")
        self._not_mine = button(tr("Not mine"), self._leave_for_owners)
        layout = QHBoxLayout(card := surface("card"))
        layout.setContentsMargins(12, 5, 6, 5)
        layout.addWidget(self.text, 1)
        for widget in (self.identity, self._accept_button, button(tr("Discard"), self._discard), self._not_mine):
            layout.addWidget(widget)
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.addWidget(card)
        window.addToolBar(Qt.ToolBarArea.TopToolBarArea, self)
        self._show_first()

    def _accept(self) -> None:
        if copy := self._own_copy():
            origin = _title_and_origin(copy)[1]
            self._recover(copy, Path(origin) if origin else None, partial(self._take_out, copy))

    def _discard(self) -> None:
        if copy := self._own_copy():
            copy.delete()
            self._take_out(copy)

    def _leave_for_owners(self) -> None:
        for copy in [copy for copy in self._waiting if _owner(copy).is_known]:
            copy.release()
            self._take_out(copy)

    def _own_copy(self) -> Copy | None:
        """The offered copy or, where that holds a name, the newest with the name that was typed."""
        first, typed = self._waiting[0], self.identity.text()
        if not _owner(first).is_known:
            return first
        if own := next((copy for copy in self._waiting if _owner(copy).is_called(typed)), None):
            return own
        self._show_first()
        if typed.strip():
            self._say(tr("No copy holds that name or ID. Type it as you gave it in the lesson."))
        self.identity.setFocus()
        self.identity.selectAll()
        return None

    def _take_out(self, taken: Copy) -> None:
        self._waiting[:] = [copy for copy in self._waiting if copy is not taken]
        self.identity.clear()
        self._show_first()

    def _show_first(self) -> None:
        self.setVisible(bool(self._waiting))
        if not self._waiting:
            return
        copy = self._waiting[0]
        when = QLocale.c().toString(QDateTime.fromSecsSinceEpoch(int(copy.written)), "yyyy-MM-dd HH:mm")
        is_named = _owner(copy).is_known
        self.identity.setVisible(is_named)
        self._not_mine.setVisible(is_named)
        self.setFocusProxy(self.identity if is_named else self._accept_button)
        if is_named:
            self._say(tr("There is a copy of a student’s unsaved work from {when}. Is it yours?").format(when=when))
            return
        title, origin = _title_and_origin(copy)
        text = tr("R² Lab stopped before the work on “{name}” was saved. There is a copy from {when}.")
        text = text.format(name=Path(origin).name or title[:200] or tr("Untitled"), when=when)
        if len(self._waiting) > 1:
            text += " " + tr("Older copies to follow: {count}.").format(count=len(self._waiting) - 1)
        self._say(text)

    def _say(self, text: str) -> None:
        self.text.setText(text)
        announce(self, text)


def _owner(copy: Copy) -> Student:
    with suppress(InputError):  # Recover will say what is wrong
        return student_of(read_stored_lesson(copy.path))
    return Student()


def _title_and_origin(copy: Copy) -> tuple[str, str]:
    with suppress(InputError):
        return read_origin(copy.path)
    return "", ""

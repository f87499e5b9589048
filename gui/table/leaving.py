"""Ends typing before any other command begins, so that the text lands in the cell that it was typed in."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

_PRESS, _SHORTCUT = QEvent.Type.MouseButtonPress, QEvent.Type.Shortcut


class OnLeaving(QObject):
    """Shortcuts, menus and our buttons leave the focus where it is, so the editor wouldn't notice them.

    It watches the whole app, but only as long as the editor exists.
    """

    def __init__(self, editor: QWidget, commit: Callable[[], object]) -> None:
        super().__init__(editor)
        self._editor, self._commit = editor, commit
        if app := QCoreApplication.instance():
            app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _SHORTCUT or (kind == _PRESS and watched.isWidgetType() and not self._is_own(watched)):
            self._commit()
        return False

    def _is_own(self, watched: QObject | None) -> bool:
        """The editor or its context menu."""
        while watched and watched is not self._editor:
            watched = watched.parent()
        return watched is not None

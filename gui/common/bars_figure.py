"""What the two figures of bars share: that against the mean, and that against another model."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from gui.common import theme


class BarsFigure(QWidget):
    def __init__(self, for_export: bool) -> None:
        super().__init__()
        self._for_export = for_export
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(13, 7, 13, 3)
        self.column.setSpacing(0)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not for_export)  # spares painting all behind it

    def heightForWidth(self, width: int) -> int:
        """The least height, not the preferred one, so that a scroll area scrolls only as a last resort."""
        return self.column.totalMinimumHeightForWidth(width)

    def catch_up_layout(self, in_gesture: bool) -> None:
        """Each new text would lay the whole figure out again. In mid-drag, that happens only here."""
        inner = [layout for layout in self.findChildren(QLayout) if layout is not self.column]
        for layout in (*reversed(inner), self.column):
            if not layout.isEnabled():
                layout.setEnabled(True)
                layout.invalidate()  # it has missed what changed meanwhile
                layout.activate()
            layout.setEnabled(not in_gesture)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._for_export:
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), QColor(theme.current().colours.card))

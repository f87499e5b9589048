"""The sums, each under its column."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.translation import tr
from gui.common import theme
from gui.table.grid import Grid
from gui.table.style import LEFT, PADDING, RIGHT, colour_of
from gui.table.table_column import DISTANCES


class Footer(QWidget):
    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid
        self.setAccessibleName(tr("Sum of squares"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        grid.horizontalScrollBar().valueChanged.connect(self._repaint)
        grid.horizontalScrollBar().rangeChanged.connect(self._repaint)
        grid.horizontalHeader().sectionResized.connect(self._repaint)
        grid.outcomes_changed.connect(self._repaint)
        grid.widths_changed.connect(self._show_if_needed)

    def _repaint(self) -> None:
        self.update()

    def _show_if_needed(self) -> None:
        self.setVisible(bool(self._grid.table.layout.outcomes))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, theme.current().px(46))

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, look = self._grid, theme.current()
        contents, offset = grid.table.contents, grid.viewport().x()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.colours.card))
            painter.fillRect(0, 0, self.width(), 1, QColor(look.colours.border))
            painter.setFont(look.font(theme.SMALL, bold=True))
            free, title = self.width(), tr("Sum of squares")
            for strip in grid.strips():
                column = grid.table.columns[strip.column]
                if not (value := contents.sum_text(column)):
                    continue
                advance, right = painter.fontMetrics().horizontalAdvance(value), strip.left + strip.width - PADDING
                grid.widths.need(column, strip.width, advance)
                if column.outcome in DISTANCES:
                    name = grid.workspace.notation[DISTANCES[column.outcome]]
                else:
                    name, title = "Σ", tr("Sum")
                if strip.shows(right - advance, right):  # half a number would be a wrong one
                    painter.setPen(QColor(colour_of(column, contents)))
                    painter.drawText(0, 2, offset + right, self.height() - 2, RIGHT, f"{name}\n{value}")
                    free = min(free, offset + strip.seen_from)
            if painter.fontMetrics().horizontalAdvance(title) + PADDING < free:
                painter.setPen(QColor(look.colours.text))
                painter.drawText(self.rect().adjusted(PADDING, 2, 0, 0), LEFT, title)

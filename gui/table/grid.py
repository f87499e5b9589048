"""The table as a widget: its headers and sizes, its cursor, and which parts of it are painted anew."""

import numpy as np
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame

from core.translation import tr
from gui.common import theme
from gui.common.pacing import Paced
from gui.table.group_marks import GroupMarks
from gui.table.headers import ColumnHeader, RowHeader
from gui.table.model import TableModel
from gui.table.painting import Painting
from gui.table.pinning import PinningTable, Strip
from gui.table.sorting import Sorting
from gui.table.style import LEFT, PADDING, paint_pin_edge
from gui.table.table_column import KEPT_IN_VIEW, TableColumn
from gui.table.widths import Widths
from gui.workspace import Workspace

_ROW_HEIGHT, _MARK_ROOM = 28, 12


class Grid(PinningTable):
    widths_changed = Signal()  # for other columns or another size of type, never for other digits
    outcomes_changed = Signal()  # as they are shown, which in mid-drag is less often than they are computed

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.table = TableModel(workspace)
        self.sorting: Sorting | None = None
        self.group_marks = GroupMarks()
        self._paced_outcomes = Paced(self, workspace, self._repaint_outcomes)
        self.column_header = ColumnHeader(self)
        self.setHorizontalHeader(self.column_header)
        self.setVerticalHeader(RowHeader(self))
        self.setModel(self.table)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that shares the selection asks for the flags of every cell in a selected column.
            header.setSelectionModel(QItemSelectionModel(self.table, header))
            header.setMinimumSectionSize(16)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.widths = Widths(self)
        self.column_header.sectionResized.connect(self.repaint_columns)

    def selected_blocks(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def wanted_width(self) -> int:
        """To show the model's columns, and all that the fit gives."""
        columns = sum(map(self.columnWidth, range(self.table.layout.outcomes.stop)))
        return self.verticalHeader().maximumWidth() + columns + self.verticalScrollBar().sizeHint().width()

    def mark_room(self, column: TableColumn) -> int:
        return theme.current().px(_MARK_ROOM) if column.name in self.group_marks.columns[:1] else 0

    def fit_columns(self) -> None:
        look, layout = theme.current(), self.table.layout
        self.verticalHeader().setDefaultSectionSize(look.px(_ROW_HEIGHT))
        self.horizontalHeader().setFixedHeight(look.px(_ROW_HEIGHT + 3))
        self.pin([at for at in layout.outcomes if layout.columns[at].outcome in KEPT_IN_VIEW], layout.n_leading)
        self.fit_row_numbers()
        self.widths.fit()
        self.updateGeometries()
        self.widths_changed.emit()

    def fit_row_numbers(self) -> None:
        digits = max(len(str(len(self.table.contents.data))), 2)
        metrics = QFontMetrics(theme.current().font(theme.SMALL))
        self.verticalHeader().setFixedWidth(metrics.horizontalAdvance("0" * digits) + 2 * PADDING)

    def selectionCommand(
        self, index: QModelIndex | QPersistentModelIndex, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """Ctrl+Shift+End selects to the end, as in a spreadsheet. Qt would only move the cursor."""
        to_an_end = QKeySequence.StandardKey.SelectEndOfDocument, QKeySequence.StandardKey.SelectStartOfDocument
        if isinstance(event, QKeyEvent) and any(map(event.matches, to_an_end)):
            return QItemSelectionModel.SelectionFlag.SelectCurrent
        return super().selectionCommand(index, event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """Qt's own version lists every selected cell when a screen reader is on."""
        self.viewport().update()

    def repaint_all(self) -> None:
        for part in (self, self.verticalHeader(), self.column_header):
            part.viewport().update()
        self.outcomes_changed.emit()

    def repaint_moving(self, row: int) -> None:
        """A drag changes its own row, and what the fit gives for the others."""
        line = self.table.line_of(row)
        self.viewport().update(0, self.rowViewportPosition(line), self.viewport().width(), self.rowHeight(line))
        self._paced_outcomes.request()

    def _repaint_outcomes(self) -> None:
        for strip in self.strips():
            if strip.column in self.table.layout.outcomes:
                self.viewport().update(strip.seen_part(0, self.viewport().height()))
        self.outcomes_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, area, count = theme.current(), self.viewport().rect(), len(self.table.contents.data)
        height, dirty, strips = self.verticalHeader().defaultSectionSize(), event.rect(), self.strips()
        first = max(self.rowAt(0), 0)
        top = self.rowViewportPosition(first) - first * height  # of the first line, however far it is scrolled away
        lines = np.arange((dirty.top() - top) // height, min((dirty.bottom() - top) // height + 1, count))
        end = top + count * height
        with QPainter(self.viewport()) as painter:
            painter.fillRect(dirty, QColor(look.colours.card))
            if len(lines):
                painting = Painting(self, painter, self.table.rows_on(lines), top + int(lines[0]) * height)
                painting.paint_rows()
                painting.paint_cells(strips, event.region())
            for strip in strips:
                paint_pin_edge(painter, strip, min(end, area.height()))
            if self.hasFocus():
                self._paint_cursor(painter, strips)
            is_typing = self.hasFocus() or self.state() == QAbstractItemView.State.EditingState
            if end < area.height() and not (is_typing and self.currentIndex().row() == count):
                painter.setFont(look.font(theme.SMALL))
                painter.setPen(QColor(look.colours.muted))
                hint = QRect(PADDING, end, area.width(), height)
                painter.drawText(hint, LEFT, tr("Type or paste to add rows"))

    def _paint_cursor(self, painter: QPainter, strips: list[Strip]) -> None:
        """The block that Copy would take, and the cell that typing would change."""
        colour, area, current = theme.current().colours.explained, self.viewport().rect(), self.currentIndex()
        height = self.verticalHeader().defaultSectionSize()
        for block in self.selected_blocks():
            top = self.rowViewportPosition(block.top())
            for strip in strips:
                if block.left() <= strip.column <= block.right():
                    box = strip.seen_part(top, block.height() * height) & area
                    painter.fillRect(box, theme.translucent(colour, 0.08))
        painter.setPen(QColor(colour))
        for strip in strips:
            if strip.column == current.column():
                box = strip.seen_part(self.rowViewportPosition(current.row()), height)
                painter.drawRects([box.adjusted(0, 0, -1, -1), box.adjusted(1, 1, -2, -2)])

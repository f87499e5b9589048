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
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractItemView, QFrame

from core.data.dataset import Rows
from core.translation import tr
from gui.common import theme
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

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.table = TableModel(workspace)
        self.sorting: Sorting | None = None
        self.group_marks = GroupMarks()
        self._last_outcomes: tuple[object, dict[int, list[str]]] | None = None
        self._others_in_drag: list[tuple[object, ...]] | None = None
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
        self._others_in_drag = self._last_outcomes = None
        for part in (self, self.verticalHeader(), self.column_header):
            part.viewport().update()

    def repaint_moving(self, row: int) -> None:
        """A drag changes its own row, and what the fit gives for the others. Among many rows, that seldom shows."""
        area, line = self.viewport().rect(), self.table.line_of(row)
        dirty = QRegion(area & QRect(0, self.rowViewportPosition(line), area.width(), self.rowHeight(line)))
        rows, outcomes = self._rows_in_view(), self._outcomes_in_view()
        others = [cells for cells in zip(rows.tolist(), *outcomes.values(), strict=True) if cells[0] != row]
        if others != self._others_in_drag:
            self._others_in_drag = others
            for strip in self.strips():
                if strip.column in outcomes:
                    dirty += strip.seen_part(0, area.height())
        self.viewport().update(dirty)

    def _rows_in_view(self) -> Rows:
        first, count = max(self.rowAt(0), 0), self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return self.table.rows_on(np.arange(first, min(first + count, len(self.table.contents.data))))

    def _outcomes_in_view(self) -> dict[int, list[str]]:
        """The texts of what the fit gives, by their columns' places. A frame of a drag asks twice."""
        table, rows = self.table, self._rows_in_view()
        columns = {s.column: table.columns[s.column] for s in self.strips() if s.column in table.layout.outcomes}
        key = table.contents, columns, rows.tolist()
        if self._last_outcomes is None or self._last_outcomes[0] != key:
            texts = table.contents.texts(list(columns.values()), rows)
            self._last_outcomes = key, dict(zip(columns, texts, strict=True))
        return self._last_outcomes[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        look, area, count = theme.current(), self.viewport().rect(), len(self.table.contents.data)
        height, first = self.verticalHeader().defaultSectionSize(), max(self.rowAt(0), 0)
        rows, top, strips = self._rows_in_view(), self.rowViewportPosition(first), self.strips()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(look.colours.card))
            painting = Painting(self, painter, rows, top)
            painting.paint_rows()
            painting.paint_cells(strips, event.region(), self._outcomes_in_view())
            for strip in strips:
                paint_pin_edge(painter, strip, top + len(rows) * height)
            if self.hasFocus():
                self._paint_cursor(painter, strips)
            is_typing = self.hasFocus() or self.state() == QAbstractItemView.State.EditingState
            if first + len(rows) == count and not (is_typing and self.currentIndex().row() == count):
                painter.setFont(look.font(theme.SMALL))
                painter.setPen(QColor(look.colours.muted))
                hint = QRect(PADDING, top + len(rows) * height, area.width(), height)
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

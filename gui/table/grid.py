"""How the table looks. It paints all visible cells in one pass, since a drag changes most of them every frame."""

from functools import cache

import numpy as np
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractItemView, QFrame

from core.data.changes import changes_of
from core.data.dataset import Rows
from core.text.row_sentences import why_left_out
from core.translation import tr
from gui.common import theme
from gui.table.group_marks import GroupMarks
from gui.table.headers import ColumnHeader, RowHeader
from gui.table.model import TableModel, are_among
from gui.table.pinning import PinningTable, Strip
from gui.table.sorting import Sorting
from gui.table.style import LEFT, PADDING, RIGHT, colour_of, paint_change_mark, paint_pin_edge
from gui.table.table_column import KEPT_IN_VIEW, TableColumn
from gui.table.widths import Widths
from gui.workspace import Workspace

_ROW_HEIGHT, _MARK_ROOM, _REASON_TYPE = 28, 12, 10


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
            page = _Page(self, painter, rows, top)
            page.paint_rows()
            page.paint_cells(strips, event.region(), self._outcomes_in_view())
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


@cache
def _cell_font(look: theme.Theme, bold: bool, struck: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont(look.font(theme.SMALL, bold))
    font.setStrikeOut(struck)
    return font, QFontMetrics(font)


class _Page:
    """One painting of the rows that are in view."""

    def __init__(self, grid: Grid, painter: QPainter, rows: Rows, top: int) -> None:
        self._grid, self._painter, self._rows, self._top = grid, painter, rows, top
        self._look, self._contents = theme.current(), grid.table.contents
        self._height = grid.verticalHeader().defaultSectionSize()
        self._selected = are_among(rows, grid.workspace.selection)
        self._faint = theme.translucent(self._look.colours.muted, 0.6)

    def paint_rows(self) -> None:
        colours, width = self._look.colours, self._grid.viewport().width()
        rule = QColor(colours.track)
        for line, is_selected in enumerate(self._selected):
            top = self._top + line * self._height
            if is_selected:
                self._painter.fillRect(0, top, width, self._height, QColor(colours.selected))
            self._painter.fillRect(0, top + self._height - 1, width, 1, rule)

    def paint_cells(self, strips: list[Strip], dirty: QRegion, outcomes: dict[int, list[str]]) -> None:
        table, styles = self._grid.table, self._row_styles()
        for strip in strips:
            box = dirty.intersected(strip.seen_part(self._top, len(self._rows) * self._height)).boundingRect()
            if box.isEmpty():
                continue
            lines = range((box.top() - self._top) // self._height, (box.bottom() - self._top) // self._height + 1)
            column, rows = table.columns[strip.column], self._rows[lines.start : lines.stop]
            if column.outcome:
                cells = outcomes[strip.column][lines.start : lines.stop]
            else:
                cells = self._contents.texts([column], rows)[0]
            self._paint_texts(strip, column, dict(zip(lines, cells, strict=True)), styles)
            if column.name is not None:
                self._paint_marks(strip, column, lines, rows)
            elif strip.column == table.layout.outcomes.stop - 1 and column.outcome:
                self._paint_reasons(strip, lines, rows)

    def _row_styles(self) -> list[tuple[bool, bool, QColor | None]]:
        """Whether each is bold, whether it is struck through, and its colour unless that is the column's."""
        sample, colours, rows = self._contents.analysis.sample, self._look.colours, self._rows
        is_only = len(self._grid.workspace.selection) == 1
        flags = (
            self._contents.data.excluded[rows].tolist(),
            sample.passes[rows].tolist(),
            sample.held_out[rows].tolist(),
        )
        styles: list[tuple[bool, bool, QColor | None]] = []
        for is_selected, is_excluded, passes, is_held_out in zip(self._selected, *flags, strict=True):
            colour = None
            if not passes:
                colour = self._faint
            elif is_excluded or is_held_out:
                colour = QColor(colours.muted if is_excluded else colours.accent)
            styles.append((is_only and is_selected, is_excluded, colour))
        return styles

    def _paint_texts(
        self, strip: Strip, column: TableColumn, cells: dict[int, str], styles: list[tuple[bool, bool, QColor | None]]
    ) -> None:
        painter, contents, mark_room = self._painter, self._contents, self._grid.mark_room(column)
        holds_words, own_colour = contents.holds_words(column), QColor(colour_of(column, contents))
        stored = None if column.name is None else contents.data[column.name]
        is_whole, style, widest = strip.seen_to - strip.seen_from == strip.width, None, 0
        for line, text in cells.items():
            wanted = styles[line]
            if stored and stored.meaning.missing_codes and not stored.present[self._rows[line]]:
                wanted = (*wanted[:2], self._faint)
            if wanted != style:
                style = wanted
                font, metrics = _cell_font(self._look, *style[:2])
                painter.setFont(font)
                painter.setPen(style[2] or own_colour)
                baseline = self._top + (self._height + metrics.capHeight()) // 2
            if holds_words:
                left = max(strip.left + mark_room, strip.seen_from) + PADDING
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, strip.seen_to - left - 2)
                if text == "…":
                    continue
            else:
                advance = metrics.horizontalAdvance(text)
                widest, left = max(widest, advance), strip.left + strip.width - PADDING - advance
                if not is_whole and not strip.shows(left, left + advance):
                    text = "…" if text else ""  # half a number would be a wrong one
                    left += advance - metrics.horizontalAdvance(text)
                    if not strip.shows(left, strip.left + strip.width - PADDING):
                        continue
            painter.drawText(QPointF(left, baseline + line * self._height), text)
        self._grid.widths.need(column, strip.width, widest + mark_room)

    def _paint_marks(self, strip: Strip, column: TableColumn, lines: range, rows: Rows) -> None:
        """Of the rows' groups, and of the cells that differ from the source."""
        if (room := self._grid.mark_room(column)) and strip.shows(strip.left + PADDING, strip.left + PADDING + room):
            for line, row in zip(lines, rows.tolist(), strict=True):
                centre = QPointF(strip.left + PADDING + room / 4, self._top + (line + 0.5) * self._height)
                self._grid.group_marks.paint(self._painter, centre, row)
        changed = changes_of(self._contents.data).cells.get(column.name or "")
        if changed is not None:
            for line, is_changed in zip(lines, are_among(rows, changed), strict=True):
                if is_changed:
                    paint_change_mark(self._painter, strip.seen_to, self._top + line * self._height)

    def _paint_reasons(self, strip: Strip, lines: range, rows: Rows) -> None:
        """A row that is left out says why, in the place of its residual."""
        painter, analysis = self._painter, self._contents.analysis
        for place in np.flatnonzero(~analysis.sample.used[rows]).tolist():
            if absence := why_left_out(analysis, rows[place]):
                painter.setFont(self._look.font(_REASON_TYPE))
                painter.setPen(QColor(self._look.colours.muted))
                box = strip.seen_part(self._top + lines[place] * self._height, self._height).adjusted(0, 0, -3, 0)
                word = painter.fontMetrics().elidedText(absence.word, Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(box, RIGHT, word)

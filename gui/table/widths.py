"""How wide the columns are. They grow only where a number no longer fits between the margins, and never shrink."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QFontMetrics

from gui.common import theme
from gui.table.style import PADDING, SORT_ARROW
from gui.table.table_column import TableColumn

if TYPE_CHECKING:
    from gui.table.grid import Grid

_WIDEST_TEXT, _NARROWEST, _UNMEASURED = 92, 44, 72
_ROWS_TO_MEASURE, _COLUMNS_TO_MEASURE = 40, 24  # later columns are measured when they come into view


class Widths(QObject):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid
        self._known: dict[TableColumn, int] = {}
        self._wanted: dict[TableColumn, int] = {}
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._widen)
        grid.horizontalHeader().sectionResized.connect(self._remember)

    def forget(self) -> None:
        self._known.clear()
        self._wanted.clear()

    def forget_outcomes(self) -> None:
        """For another y, whose numbers are of another size."""
        self._known = {column: width for column, width in self._known.items() if column.outcome is None}

    def fit(self) -> None:
        """After the columns have changed. Each keeps the width that it had in its old place."""
        grid, known = self._grid, dict(self._known)
        grid.horizontalHeader().setDefaultSectionSize(theme.current().px(_UNMEASURED))
        for place, column in enumerate(grid.table.columns):
            if place < _COLUMNS_TO_MEASURE or column.outcome or column in known:
                self._known[column] = max(known.get(column, 0), self._measured(column))
                grid.setColumnWidth(place, self._known[column])

    def need(self, column: TableColumn, width: int, text_width: int) -> None:
        """While painting: a number is never cut short."""
        is_short = text_width + PADDING > width
        if is_short or column not in self._known:
            self._wanted[column] = max(self._wanted.get(column, 0), text_width + 2 * PADDING)
            self._later.start()

    def _widen(self) -> None:
        wanted, self._wanted = self._wanted, {}
        for strip in self._grid.strips():
            if (column := self._grid.table.columns[strip.column]) in wanted:
                self._known[column] = max(self._known.get(column) or self._measured(column), wanted[column])
                self._grid.setColumnWidth(strip.column, self._known[column])

    def _remember(self, place: int, _: int, width: int) -> None:
        if place < len(self._grid.table.columns) and (column := self._grid.table.columns[place]) in self._known:
            self._known[column] = width

    def _measured(self, column: TableColumn) -> int:
        grid, look = self._grid, theme.current()
        contents, metrics = grid.table.contents, QFontMetrics(look.font(theme.SMALL, bold=True))
        count = len(contents.data)
        cells = contents.texts([column], np.linspace(0, count - 1, min(count, _ROWS_TO_MEASURE), dtype=np.intp))[0]
        widest = metrics.horizontalAdvance(max([*cells, contents.sum_text(column)], key=len))
        if contents.holds_words(column):
            widest = min(widest, look.px(_WIDEST_TEXT))
        title = min(metrics.horizontalAdvance(contents.title(column)), look.px(_WIDEST_TEXT))
        if contents.holds_words(column):  # it starts over the words, and its width was rounded down
            title += grid.mark_room(column) + 1
        if grid.sorting and grid.sorting.column == column:
            title += look.px(SORT_ARROW)
        return max(title + 2 * PADDING, widest + grid.mark_room(column) + 2 * PADDING - 3, look.px(_NARROWEST))

"""Keeps the table up with the workspace. The cursor and the selection stay with their rows and columns throughout."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange

from core.data.dataset import Dataset, Rows
from core.editing.slope_view import SlopeSection
from core.editing.staging import WindowPart
from core.progress import no_progress
from core.topics.by_hand import by_hand
from core.translation import tr
from gui.common import theme
from gui.common.jobs import Cancelled, LatestJob, run_with_progress
from gui.table.grid import Grid
from gui.table.model import contents_of
from gui.table.sorting import Sorting
from gui.table.table_column import BY_HAND, OF_THE_FIT, ColumnLayout, RowOutcome, TableColumn, arrange
from gui.workspace import Workspace

_Select = QItemSelectionModel.SelectionFlag
_MOST_BLOCKS = 500  # Qt's selection takes time that grows with the square of its blocks
_ROWS_SORTED_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class CellBlock:
    lines: Rows
    columns: Sequence[int]


@dataclass(frozen=True)
class _Bookmark:
    row: int
    place: int
    column: TableColumn | None
    selected: tuple[TableColumn, ...] | None  # None for whole rows


class FollowingTable(Grid):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.is_selected_elsewhere = False  # in the plot, or by Undo: then the cursor says more than the selection
        self.has_whole_columns = False  # which select no point in the plot
        self._scattered: Rows | None = None  # the selected lines, where they are too scattered for Qt
        self._shown_selection: Rows | None = None
        self._arranged_for: tuple[object, ...] = ()
        self._fitted_for: tuple[object, ...] = ()
        self._is_following = False
        self._resorting: LatestJob[Sorting] = LatestJob(self, self._take_sorting)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.column_header.spanned.connect(self.select_columns)
        workspace.opened.connect(self._start_over)
        workspace.changed.connect(self._refresh)
        self._refresh()

    @contextmanager
    def _following(self) -> Iterator[None]:
        """What is selected meanwhile isn't the user's doing."""
        was_following, self._is_following = self._is_following, True
        try:
            yield
        finally:
            self._is_following = was_following

    def _start_over(self) -> None:
        self._resorting.cancel()
        self.sorting, self._fitted_for, self._scattered, self.has_whole_columns = None, (), None, False
        with self._following():
            self.reset()
            self._catch_up()
            self.scrollToTop()
            self.horizontalScrollBar().setValue(0)
            if not len(self.workspace.state.data):  # typing is what comes next
                self._place_cursor(0, 0)
                self.setFocus()

    def _refresh(self) -> None:
        workspace = self.workspace
        with self._following():
            if workspace.in_gesture:
                self.table.contents = contents_of(workspace)
            else:
                self._catch_up()
            if workspace.selection is not self._shown_selection:
                self._follow_selection()
        if held := workspace.analysis.held:
            self.repaint_moving(held.row)
        else:
            self.repaint_all()

    def _catch_up(self) -> None:
        table, contents = self.table, contents_of(self.workspace)
        earlier, earlier_columns = table.contents, table.columns
        renaming, bookmark = _renaming(earlier.data, contents.data), self._bookmark()
        self.group_marks.follow(contents.analysis.regression)
        layout = self._layout()
        if self.sorting and renaming:
            self.sorting = self.sorting.renamed(*renaming)
        if table.show(contents, layout, self._order(layout)):
            self._return_to(bookmark, renaming)
        elif not self.currentIndex().isValid() and bookmark.row >= 0:  # its row is gone
            self._place_cursor(table.rowCount() - 1, bookmark.place)
        if table.columns != earlier_columns and contents.analysis.model != earlier.analysis.model and not renaming:
            self.horizontalScrollBar().setValue(0)
        if self._fitted_for[:1] != (theme.current(),):
            self.widths.forget()
        elif (contents.analysis.model.y, contents.squares) != (earlier.analysis.model.y, earlier.squares):
            self.widths.forget_outcomes()
        sorted_by = self.sorting and self.sorting.column
        fitted_for = (
            theme.current(),
            layout,
            contents.analysis.model.y,
            contents.squares,
            self.group_marks.columns,
            sorted_by,
        )
        if fitted_for != self._fitted_for:
            self._fitted_for = fitted_for
            self.fit_columns()
        self.fit_row_numbers()

    def _layout(self) -> ColumnLayout:
        state, outcomes, groups = self.workspace.state, self._outcomes(), self.group_marks.columns
        arranged_for = state.data.names, state.data.numeric_names, state.data.formulas, state.model, outcomes, groups
        if arranged_for == self._arranged_for:
            return self.table.layout
        self._arranged_for = arranged_for
        return arrange(state, outcomes, groups)

    def _outcomes(self) -> tuple[RowOutcome, ...]:
        workspace = self.workspace
        if not workspace.staging.shows(WindowPart.FITTED_COLUMNS):
            return ()
        is_by_hand = workspace.view.shows_section(SlopeSection.BY_HAND) and by_hand(workspace.analysis)
        return BY_HAND if is_by_hand else OF_THE_FIT

    # Sorting

    def sort_by(self, column: TableColumn | None, descending: bool = False) -> None:
        """None is the data's own order."""
        self.workspace.settle()
        self._resorting.cancel()
        sorting = None
        if column:
            work = partial(Sorting.of, self.table.contents, column, descending)
            try:
                sorting = run_with_progress(self.window(), tr("Sorting…"), work)
            except Cancelled:
                return
        self._take_sorting(sorting)
        self.scrollToTop()

    def _take_sorting(self, sorting: Sorting | None) -> None:
        self.sorting = sorting
        self._refresh()

    def _order(self, layout: ColumnLayout) -> Rows | None:
        """A large table is sorted anew on another thread, and stands in the data's order until then."""
        contents = contents_of(self.workspace)
        if self.sorting and not (self.sorting.column in layout.columns and contents.is_shown(self.sorting.column)):
            self.sorting = None
            self._resorting.cancel()
        if self.sorting and self.sorting.must_be_renewed(contents) and not self._resorting.is_busy:
            work = partial(Sorting.of, contents, self.sorting.column, self.sorting.descending)
            if len(contents.data) <= _ROWS_SORTED_AT_ONCE:
                self.sorting = work(no_progress)
            else:
                self._resorting.start(work)
        if self.state() == self.State.EditingState and len(contents.data) == len(self.table.contents.data):
            return self.table.order  # another would close the editor, and lose what is being typed
        return self.sorting.order if self.sorting and len(self.sorting.order) == len(contents.data) else None

    def show_waiting_order(self) -> None:
        """Once typing has ended."""
        if self.sorting and self.sorting.order is not self.table.order:
            self._refresh()

    # The cursor and the selection

    def _bookmark(self) -> _Bookmark:
        columns, current, selected = self.table.columns, self.currentIndex(), self.selected_columns()
        return _Bookmark(
            self.table.row_on(current.row()),
            current.column(),
            columns[current.column()] if current.isValid() else None,
            tuple(columns[place] for place in selected) if 0 < len(selected) < len(columns) else None,
        )

    def _return_to(self, bookmark: _Bookmark, renaming: tuple[str, str] | None) -> None:
        table = self.table
        places = {column: place for place, column in enumerate(table.columns)}

        def place_of(column: TableColumn) -> int | None:
            return places.get(column.renamed(*renaming) if renaming else column)

        if bookmark.column:
            place = place_of(bookmark.column)
            self.setAutoScroll(False)
            self._place_cursor(
                table.line_of(bookmark.row), min(bookmark.place, len(places) - 1) if place is None else place
            )
            self.setAutoScroll(True)
        if self.workspace.selection is self._shown_selection:
            columns: Sequence[int] = range(len(places))
            if bookmark.selected:
                kept = sorted(place for place in map(place_of, bookmark.selected) if place is not None)
                columns = kept or [self.currentIndex().column()]
            every_line = np.arange(len(table.contents.data) + 1)
            self._select(every_line if self.has_whole_columns else table.lines_of(self.workspace.selection), columns)

    def _place_cursor(self, line: int, place: int) -> None:
        self.selectionModel().setCurrentIndex(self.table.index(line, max(place, 0)), _Select.NoUpdate)

    def _select(self, lines: Rows, columns: Sequence[int], adds: bool = False) -> None:
        blocks, down, across = QItemSelection(), _runs(lines), _runs(np.asarray(columns))
        self._scattered = lines if len(down) * len(across) > _MOST_BLOCKS else None
        if self._scattered is None:
            for top, bottom in down.tolist():
                for left, right in across.tolist():
                    blocks.append(QItemSelectionRange(self.table.index(top, left), self.table.index(bottom, right)))
        self.selectionModel().select(blocks, _Select.Select if adds else _Select.ClearAndSelect)

    def select_columns(self, first: int, last: int, adds: bool = False) -> None:
        self.workspace.settle()
        with self._following():
            columns = range(min(first, last), max(first, last) + 1)
            self._select(np.arange(self.table.rowCount()), columns, adds and self.has_whole_columns)
            self.has_whole_columns, self.is_selected_elsewhere = True, False
            self._place_cursor(max(self.rowAt(0), 0), first)
        self.setFocus()

    def selected_cells(self) -> list[CellBlock]:
        """Without the blank last line."""
        if self._scattered is not None:
            return [CellBlock(self._scattered, range(len(self.table.columns)))]
        count = len(self.table.contents.data)
        return [
            CellBlock(np.arange(block.top(), min(block.bottom() + 1, count)), range(block.left(), block.right() + 1))
            for block in self.selected_blocks()
        ]

    def selected_columns(self) -> list[int]:
        if self._scattered is not None:
            return list(range(len(self.table.columns)))
        blocks = self.selected_blocks()
        return sorted({column for block in blocks for column in range(block.left(), block.right() + 1)})

    def selected_lines(self) -> Rows:
        return self._union([block.lines for block in self.selected_cells()])

    def selected_rows(self) -> Rows:
        return self._union([self.table.rows_on(block.lines) for block in self.selected_cells()])

    def _union(self, parts: list[Rows]) -> Rows:
        flags = np.zeros(len(self.table.contents.data), dtype=bool)
        for part in parts:
            flags[part] = True
        return np.flatnonzero(flags)

    def _share_selection(self) -> None:
        if not self._is_following:
            self._scattered, self.has_whole_columns, self.is_selected_elsewhere = None, False, False
            self._shown_selection = self.selected_rows()
            self.workspace.select(self._shown_selection)
            self._shown_selection = self.workspace.selection

    def _follow_selection(self) -> None:
        rows = self._shown_selection = self.workspace.selection
        self._scattered = None
        if not np.array_equal(rows, self.selected_rows()):
            lines = self.table.lines_of(rows)
            self._select(lines, range(len(self.table.columns)))
            self.has_whole_columns, self.is_selected_elsewhere = False, True
            if len(lines):
                self._place_cursor(int(lines[0]), self.currentIndex().column())


def _renaming(before: Dataset, after: Dataset) -> tuple[str, str] | None:
    """The old and the new name, where just one column has another."""
    if len(before.names) != len(after.names) or before.names == after.names:
        return None
    differing = [(old, new) for old, new in zip(before.names, after.names, strict=True) if old != new]
    return differing[0] if len(differing) == 1 else None


def _runs(ascending: Rows) -> Rows:
    """The first and the last of each stretch without a gap."""
    gaps = np.flatnonzero(np.diff(ascending) != 1)
    return np.column_stack([np.r_[ascending[:1], ascending[gaps + 1]], np.r_[ascending[gaps], ascending[-1:]]])

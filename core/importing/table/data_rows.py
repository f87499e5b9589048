"""Collects the rows below the header into columns, and checks that each cell is in its place."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby, zip_longest

import numpy as np

from core.errors import InputError
from core.importing.cells import (
    COMMENT_MARK,
    JOINT,
    CellKind,
    ColumnPiece,
    Forecast,
    Row,
    RowBatch,
    Unplaced,
    filled,
    is_blank,
    is_comment,
    kind_of,
    text_of,
)
from core.importing.conversion.raw_column import RawColumn
from core.importing.table.layout import Layout
from core.limits import check_table
from core.progress import Progress
from core.shortening import excerpt
from core.translation import tr

_MOST_REMARKS = 200
_SHORT_RUN = 1000


def misplaced_cells(row: Row, number: int, separator: str) -> InputError:
    return InputError(
        tr(
            "Row {row} (“{text}”) has {count} cells, unlike the table, so it is not clear which belongs where. "
            "Put quotation marks around a value that holds the separator, write NA for a missing one, "
            "or choose another separator or header row."
        ).format(row=number, text=excerpt(separator.join(map(str, row))), count=len(row))
    )


class DataRows:
    """Remembers which row of the file each row came from, for the messages."""

    def __init__(self, layout: Layout, separator: str | None) -> None:
        self.columns: list[list[ColumnPiece]] = []
        self.length = 0
        self.remarks: list[Row] = []  # the first of the comments and footnotes
        self._last_rows: list[Row] = []
        self._layout, self._separator = layout, separator
        self._next_row = layout.start + 1
        self._starts: list[int] = []
        self._row_numbers: list[Sequence[int]] = []
        self._short_rows: list[int] = []
        self._repeated_headers: list[int] = []
        self._footer: tuple[int, str] | None = None
        self._second_table: int | None = None

    def read(self, first: list[Row], batches: Iterable[RowBatch], decimal: str | None, progress: Progress) -> None:
        waiting = deque([RowBatch(first, 0.0)])  # the last two may hold notes, so they are taken row by row
        forecast = None
        for batch in batches:
            waiting.append(batch)
            if len(waiting) > 2:
                batch = waiting.popleft()
                progress(batch.done)
                self._add_batch(batch, forecast)
                if self._second_table:
                    return
                forecast = forecast or self._forecast(decimal)
        rows = [row for batch in waiting for row in batch.rows()]
        end = self._layout.end_of_data(rows)
        notes = (at for at in range(end, len(rows)) if not is_blank(rows[at]))
        self._footer = next(((self._next_row + at, first_line([rows[at]])) for at in notes), None)
        self.remarks += rows[end:][:_MOST_REMARKS]
        self._add_rows(rows[:end])

    def take_columns(self) -> Iterator[list[ColumnPiece]]:
        """Each column's pieces, which are not kept here. Short runs of numbers are joined, as each piece costs time."""
        while self.columns:
            pieces: list[ColumnPiece] = []
            for is_short, run in groupby(self.columns.pop(0), _is_short_run_of_numbers):
                if is_short:
                    pieces.append(ColumnPiece(None, np.concatenate([piece.stored for piece in run])))
                else:
                    pieces += run
            yield pieces

    def row_of(self, place: int) -> int:
        batch = bisect_right(self._starts, place) - 1
        return self._row_numbers[batch][place - self._starts[batch]]

    def closing_words(self) -> list[str]:
        """For each of the last rows, a word that stands in a numeric column, as "Total" does under years."""
        numeric = sorted(self._layout.numeric)
        words = (
            [row[at] for at in numeric if at < len(row) and kind_of(row[at]) is CellKind.WORD]
            for row in self._last_rows
        )
        return [text_of(found[0]) if found else "" for found in words]

    def notes(self) -> Iterable[str]:
        if self._repeated_headers:
            yield tr("The header comes again in row {row}. Its repeats were skipped.").format(
                row=self._repeated_headers[0]
            )
        if comments := [row for row in self.remarks if is_comment(row)]:
            yield tr("Comments were skipped, such as “{text}”.").format(text=first_line(comments).lstrip(COMMENT_MARK))
        if self._short_rows:
            yield tr(
                "Rows with fewer cells than the header: {count:,}, the first being row {row}. "
                "Their last cells count as missing."
            ).format(count=len(self._short_rows), row=self._short_rows[0])
        if self._second_table:
            yield tr("Another table starts in row {row}. Only the first was read.").format(row=self._second_table)
        elif self._footer:
            yield tr("The text below the table, from row {row} (“{text}”), was skipped.").format(
                row=self._footer[0], text=self._footer[1]
            )

    def _forecast(self, decimal: str | None) -> Forecast | None:
        columns = [RawColumn("", pieces) for pieces in self.columns]
        marks = (
            {decimal} if decimal else {mark for column in columns if column.is_numeric for mark in column.mark_counts}
        )
        if not marks and self._separator == ",":
            marks = {"."}
        mark = marks.pop() if len(marks) == 1 else None
        plain = tuple(column.is_plain(mark or ".") for column in columns)
        missing = frozenset(marker for column in compress(columns, plain) for marker in column.missing_markers)
        return Forecast(plain, mark, missing) if columns else None

    def _may_repeat_header(self, pieces: list[ColumnPiece]) -> bool:
        texts = [
            (name, piece.text) for name, piece in zip(self._layout.names, pieces, strict=False) if name and piece.text
        ]
        return bool(texts) and all(f"{JOINT}{name}{JOINT}" in f"{JOINT}{text}{JOINT}" for name, text in texts)

    def _add_batch(self, batch: RowBatch, forecast: Forecast | None) -> None:
        full = batch.full_columns(forecast) if forecast else None
        count, pieces = full or (0, [])
        if full and not self._may_repeat_header(pieces):
            self._add(range(self._next_row, self._next_row + count), pieces)
            self._next_row += count
        else:
            self._add_rows(batch.rows())

    def _add_rows(self, rows: list[Row]) -> None:
        layout = self._layout
        blank = [is_blank(row) for row in rows]
        is_double_spaced = len(rows) > 8 and 3 * sum(blank) > len(rows)
        first_name = next(filter(None, layout.names), None)
        place = layout.names.index(first_name) if first_name else 0
        kept, numbers = list[Row](), list[int]()
        for at, row in enumerate(rows):
            number = self._next_row + at
            if blank[at]:
                if is_comment(row) and len(self.remarks) < _MOST_REMARKS:
                    self.remarks.append(row)
                continue
            has_first_name = place < len(row) and text_of(row[place]) == first_name  # quick, since every row is asked
            repeats_header = has_first_name and filled(row) == filled(list(layout.names))
            after_gap = bool(kept) and not is_double_spaced and any(blank[max(0, at - 2) : at])
            has_own_title = repeats_header and kept and any(blank[max(0, at - 4) : at]) and _is_lone_word(kept[-1])
            if repeats_header and not has_own_title:
                self._repeated_headers.append(number)
                continue
            if has_own_title or (after_gap and layout.is_heading(row)):
                self._second_table = number
                end = layout.end_of_data(kept)
                del kept[end:], numbers[end:]
                self._short_rows = [short for short in self._short_rows if numbers and short <= numbers[-1]]
                break
            if self._separator and (len(row) != layout.width or isinstance(row, Unplaced)):
                self._check_width(row, number)
            kept.append(row)
            numbers.append(number)
        self._next_row += len(rows)
        if kept:
            self._last_rows = kept[-10:]
            self._add(numbers, [ColumnPiece.of(cells) for cells in zip_longest(*kept, fillvalue="")])

    def _check_width(self, row: Row, number: int) -> None:
        """A cell too many or too few may have moved the others into the wrong columns."""
        names, numeric = self._layout.names, self._layout.numeric
        width = self._layout.width
        extra = [kind_of(cell) for cell in row[width:] if text_of(cell)]
        ends_in_place = width - 1 in numeric and not self._layout.count(row[:width], CellKind.WORD)
        is_remark_beside = ends_in_place and CellKind.NUMBER not in extra
        if isinstance(row, Unplaced) or (extra and not is_remark_beside):
            raise misplaced_cells(row, number, self._separator or "")
        if len(row) < width and (not names or any(names[len(row) :])):
            self._short_rows.append(number)

    def _add(self, row_numbers: Sequence[int], pieces: list[ColumnPiece]) -> None:
        check_table(self.length + len(row_numbers), max(len(pieces), len(self.columns)))
        while len(self.columns) < len(pieces):
            self.columns.append([_blank(len(earlier)) for earlier in self._row_numbers])
        for column, piece in zip_longest(self.columns, pieces):
            column.append(piece or _blank(len(row_numbers)))
        self._starts.append(self.length)
        unbroken = row_numbers[-1] - row_numbers[0] + 1 == len(row_numbers)
        self._row_numbers.append(range(row_numbers[0], row_numbers[-1] + 1) if unbroken else row_numbers)
        self.length += len(row_numbers)


def _is_short_run_of_numbers(piece: ColumnPiece) -> bool:
    return piece.text is None and not piece.percentages and piece.stored is not None and len(piece.stored) < _SHORT_RUN


def _is_lone_word(row: Row) -> bool:
    return [kind_of(text) for text in filled(row)] == [CellKind.WORD]


def _blank(length: int) -> ColumnPiece:
    return ColumnPiece(JOINT * (length - 1))


def first_line(rows: list[Row]) -> str:
    return excerpt(" ".join(next(filter(None, map(filled, rows)), [])))

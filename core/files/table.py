"""Makes a dataset of a grid of raw cells, whatever format they came from."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from core.dataset import Column, Dataset, Flags
from core.errors import InputError
from core.files.cells import JOINT, Batch, Expected, Grid, Kind, Part, Row, Unplaced, filled, is_blank, kind_of, text_of
from core.files.columns import RawColumn, convert_columns
from core.files.imported import Imported, Progress
from core.files.layout import Layout, find_layout
from core.files.limits import check_table
from core.files.numbers import shortened
from core.files.options import ReadOptions
from core.files.totals import find_summaries
from core.translation import tr

_SHARE_OF_SPLITTING = 0.7


class NoNumbers(InputError):
    """The grid holds no table, so another sheet may."""


def read_table(grid: Grid, options: ReadOptions, progress: Progress) -> Imported:
    head = next(grid.batches, Batch([])).rows()
    check_table(0, max(map(len, head), default=0))
    layout = find_layout(head, options.header_row, grid.separator)
    body = _Body(layout, grid.separator)
    body.read(head[layout.start :], grid.batches, options.decimal, progress)
    if not body.length:
        raise NoNumbers(tr("It has no rows of data.") if any(map(filled, head)) else tr("It is empty."))
    notes = [*_notes_on_top(head, layout), *body.notes()]
    raw = []
    flagged = any("\\time" in name.lower() for name in layout.names[:1])
    for at, (parts, name, unit) in enumerate(zip_longest(body.columns, layout.names, layout.units, fillvalue="")):
        progress(_SHARE_OF_SPLITTING + 0.15 * at / len(body.columns))
        column = RawColumn(name, parts, unit, flagged) if parts else None
        if column and (name or not column.is_empty):
            raw.append(column)
    body.columns.clear()
    unnamed_first = layout.header is not None and not raw[0].name
    for column, name in zip(raw, distinct_names(column.name for column in raw), strict=True):
        column.name = name
    columns, decimal = convert_columns(raw, options.decimal, grid.separator, body.row_of, notes)
    if not any(column.is_numeric and column.present.any() for column in columns):
        raise NoNumbers(tr("It has no column of numbers. Its first row is “{row}”.").format(row=_quoted(head)))
    progress(0.95)
    if unnamed_first and _numbers_the_rows(columns):
        columns[0] = RawColumn(columns[0].name, [Part(None, columns[0].values)]).as_text()
    excluded = _exclude_summaries(columns, body, notes)
    header_row = 0 if layout.header is None else layout.header + 1
    settled = replace(options, header_row=header_row, decimal=decimal)
    return Imported(Dataset.of(columns, excluded), tuple(notes), settled)


def distinct_names(names: Iterable[str]) -> list[str]:
    wanted = [name or f"column {place}" for place, name in enumerate(names, 1)]
    taken, copies, result = set(wanted), dict[str, int](), []
    for name in wanted:
        unique = name
        while name in copies and unique in taken:
            copies[name] += 1
            unique = f"{name} ({copies[name]})"
        copies.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return result


def misplaced_cells(row: Row, number: int, separator: str) -> InputError:
    return InputError(
        tr(
            "Row {row} (“{text}”) has {count} cells, unlike the table, so it is not clear which belongs where. "
            "Put quotation marks around a value that holds the separator, write NA for a missing one, "
            "or choose another separator or header row."
        ).format(row=number, text=shortened(separator.join(map(str, row))), count=len(row))
    )


class _Body:
    """Collects the rows below the header, column by column, and remembers where each came from."""

    def __init__(self, layout: Layout, separator: str | None) -> None:
        self.columns: list[list[Part]] = []
        self.length = 0
        self._last_rows: list[Row] = []
        self._layout, self._separator = layout, separator
        self._next_row = layout.start + 1
        self._starts: list[int] = []
        self._row_numbers: list[Sequence[int]] = []
        self._short: list[int] = []
        self._repeated: list[int] = []
        self._footer: tuple[int, str] | None = None
        self._second_table: int | None = None

    def read(self, first: list[Row], batches: Iterable[Batch], decimal: str | None, progress: Progress) -> None:
        waiting = deque([Batch(first, 0.0)])  # the last two may hold notes, so they are taken row by row
        expected = None
        for batch in batches:
            waiting.append(batch)
            if len(waiting) > 2:
                batch = waiting.popleft()
                progress(_SHARE_OF_SPLITTING * batch.done)
                if regular := expected and batch.regular(expected):
                    self._add(range(self._next_row, self._next_row + regular[0]), regular[1])
                    self._next_row += regular[0]
                else:
                    self._add_rows(batch.rows())
                if self._second_table:
                    return
                expected = expected or self._expect(decimal)
        rows = [row for batch in waiting for row in batch.rows()]
        end = self._layout.end_of_data(rows)
        notes = (at for at in range(end, len(rows)) if not is_blank(rows[at]))
        self._footer = next(((self._next_row + at, _quoted([rows[at]])) for at in notes), None)
        self._add_rows(rows[:end])

    def row_of(self, place: int) -> int:
        batch = bisect_right(self._starts, place) - 1
        return self._row_numbers[batch][place - self._starts[batch]]

    def closing_words(self) -> list[str]:
        """For each of the last rows, a word that stands in a numeric column, as "Total" does under years."""
        numeric = sorted(self._layout.numeric)
        words = (
            [row[at] for at in numeric if at < len(row) and kind_of(row[at]) is Kind.WORD] for row in self._last_rows
        )
        return [text_of(found[0]) if found else "" for found in words]

    def notes(self) -> Iterable[str]:
        if self._repeated:
            yield tr("The header comes again in row {row}. Its repeats were skipped.").format(row=self._repeated[0])
        if self._short:
            yield tr(
                "Rows with fewer cells than the header: {count:,}, the first being row {row}. "
                "Their last cells count as missing."
            ).format(count=len(self._short), row=self._short[0])
        if self._second_table:
            yield tr("Another table starts in row {row}. Only the first was read.").format(row=self._second_table)
        elif self._footer:
            yield tr("The text below the table, from row {row} (“{text}”), was skipped.").format(
                row=self._footer[0], text=self._footer[1]
            )

    def _expect(self, decimal: str | None) -> Expected | None:
        columns = [RawColumn("", parts) for parts in self.columns]
        marks = {decimal} if decimal else {m for column in columns if column.is_numeric for m in column.proves}
        point = marks == {"."} or (not marks and self._separator == ",")
        return Expected(tuple(column.is_plain for column in columns), point) if columns else None

    def _add_rows(self, rows: list[Row]) -> None:
        layout, named = self._layout, self._layout.width
        blank = [is_blank(row) for row in rows]
        spaced = 3 * sum(blank) > len(rows) > 8
        header = next(filter(None, layout.names), None)
        first_name = layout.names.index(header) if header else 0
        kept, numbers = [], []
        for at, row in enumerate(rows):
            number = self._next_row + at
            if blank[at]:
                continue
            if row[first_name : first_name + 1] == [header] and filled(row) == filled(list(layout.names)):
                self._repeated.append(number)
                continue
            if kept and not spaced and any(blank[max(0, at - 2) : at]) and layout.is_heading(row):
                self._second_table = number
                del kept[layout.end_of_data(kept) :], numbers[len(kept) :]
                break
            if self._separator and (len(row) != named or isinstance(row, Unplaced)):
                self._check_width(row, number)
            kept.append(row)
            numbers.append(number)
        self._next_row += len(rows)
        if kept:
            self._last_rows = kept[-10:]
            self._add(numbers, [Part.of(cells) for cells in zip_longest(*kept, fillvalue="")])

    def _check_width(self, row: Row, number: int) -> None:
        """A cell too many or too few may have moved the others into the wrong columns."""
        names, numeric = self._layout.names, self._layout.numeric
        width = self._layout.width
        extra = [kind_of(cell) for cell in row[width:] if text_of(cell)]
        remark = Kind.NUMBER not in extra and width - 1 in numeric and not self._layout.count(row[:width], Kind.WORD)
        if isinstance(row, Unplaced) or (extra and not remark):
            raise misplaced_cells(row, number, self._separator or "")
        if len(row) < width and (not names or any(names[len(row) :])):
            self._short.append(number)

    def _add(self, row_numbers: Sequence[int], parts: list[Part]) -> None:
        check_table(self.length + len(row_numbers), max(len(parts), len(self.columns)))
        while len(self.columns) < len(parts):
            self.columns.append([_blank(len(earlier)) for earlier in self._row_numbers])
        for column, part in zip_longest(self.columns, parts):
            column.append(part or _blank(len(row_numbers)))
        self._starts.append(self.length)
        unbroken = row_numbers[-1] - row_numbers[0] + 1 == len(row_numbers)
        self._row_numbers.append(range(row_numbers[0], row_numbers[-1] + 1) if unbroken else row_numbers)
        self.length += len(row_numbers)


def _blank(length: int) -> Part:
    return Part(JOINT * (length - 1))


def _quoted(rows: list[Row]) -> str:
    return shortened(" ".join(next(filter(None, map(filled, rows)), [])))


def _notes_on_top(head: list[Row], layout: Layout) -> Iterable[str]:
    if layout.header is None:
        yield tr("No header was found, so the data start in row {row}.").format(row=layout.start + 1)
    elif any(map(filled, head[: layout.header])):
        yield tr("Row {row} was taken as the header, and the text above it was skipped.").format(row=layout.header + 1)
    if layout.units:
        yield tr("Row {row} (“{text}”) was taken as the columns’ units or descriptions.").format(
            row=layout.start, text=_quoted([list(layout.units)])
        )


def _numbers_the_rows(columns: list[Column]) -> bool:
    """R and pandas write the rows' numbers under an empty name. They are labels, and no regressor."""
    first = columns[0].values
    if not columns[0].is_numeric or sum(column.is_numeric for column in columns) < 3:
        return False
    return bool(first[0] in (0, 1) and (np.diff(first) >= 1).all() and (first == np.floor(first)).all())


def _exclude_summaries(columns: list[Column], body: _Body, notes: list[str]) -> Flags:
    closing = range(max(1, body.length - 10), body.length)
    gaps = {at for at in closing if body.row_of(at) > body.row_of(at - 1) + 1}
    summaries = find_summaries(columns, body.closing_words(), gaps if len(gaps) < 3 else set())
    flags = np.zeros(body.length, dtype=bool)
    flags[list(summaries.excluded)] = True
    rows = [
        tr("row {row} (“{label}”)").format(row=body.row_of(at), label=shortened(label))
        if label
        else tr("row {row}").format(row=body.row_of(at))
        for at, label in list(summaries.excluded.items())[:5]
    ]
    if rows:
        one = tr("The file’s {rows} looks like a total or other summary, so it is excluded from the fit.")
        many = tr("{count:,} rows of the file look like totals or other summaries, so they are excluded: {rows}.")
        count = len(summaries.excluded)
        listed = ", ".join(rows) + (", …" if count > len(rows) else "")
        notes.append((one if count == 1 else many).format(count=count, rows=listed))
    if summaries.suspected is not None:
        notes.append(
            tr("Row {row} equals the sum of the rows above it. It was kept; exclude it if it is a total.").format(
                row=body.row_of(summaries.suspected)
            )
        )
    return flags

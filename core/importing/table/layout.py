"""Tells a table's header and data from the titles above it and the notes below it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from core.errors import InputError
from core.importing.cells import CellKind, Row, filled, is_blank, kind_of, text_of
from core.importing.table.header import describing_rows, find_header
from core.importing.table.row_kinds import (
    count_kind,
    is_dated_like,
    is_prose,
    is_remark,
    is_title,
    labels_columns,
    only_words,
)
from core.translation import tr

_SAMPLE_ROWS, _SAMPLE_CELLS = 1000, 10_000
_COLUMNS_FOR_HEADER = 200


@dataclass(frozen=True)
class Layout:
    """Rows are counted from 0."""

    header: int | None
    start: int  # the first row of data
    width: int
    names: list[str]
    units: list[str]
    numeric: frozenset[int]  # the columns that mostly hold numbers

    @property
    def header_row(self) -> int:
        """As ReadOptions counts it."""
        return 0 if self.header is None else self.header + 1

    def count(self, row: Row, kind: CellKind) -> int:
        return count_kind(row, kind, self.numeric)

    def is_heading(self, row: Row) -> bool:
        """Whether the row could be the header of this table, or of another."""
        words = self.count(row, CellKind.WORD)
        return words >= max(2, len(self.numeric) / 2) and not self.count(row, CellKind.NUMBER)

    def end_of_data(self, rows: list[Row]) -> int:
        """Where the notes begin, given the last rows of a file."""
        end = len(rows)
        while end and not self._is_data(rows[end - 1]):
            end -= 1
        start = end
        while start and self._is_annotation(rows[start - 1]):
            start -= 1
        if start > 1 and end - start > 1 and is_blank(rows[start - 1]):
            return self.end_of_data(rows[:start])
        while end < len(rows) and self._lacks_values(rows[end]):
            end += 1
        return end if self.numeric else len(rows)

    def _is_data(self, row: Row) -> bool:
        numbers, words = self.count(row, CellKind.NUMBER), self.count(row, CellKind.WORD)
        if not numbers:
            return False
        if numbers == len(self.numeric) and ":" not in filled(row)[0]:
            return True
        prose = kind_of(row[0]) is CellKind.WORD and 0 in self.numeric and " " in text_of(row[0])
        return not is_remark(row) and (numbers > words or not prose)

    def _is_annotation(self, row: Row) -> bool:
        """Whether it is like "slope, 1.9" or "1, Provisional", which are notes if a blank row sets them apart."""
        return self.count(row, CellKind.WORD) > 0 and self.count(row, CellKind.NUMBER) < 2

    def _lacks_values(self, row: Row) -> bool:
        """Whether a row without numbers is still one of the table's."""
        texts = filled(row)
        if is_blank(row) or is_remark(row) or self.count(row, CellKind.WORD) or len(row) < self.width:
            return False
        return len(texts) > 1 or (len(texts[0].split()) < 4 and not re.search(r"^[*(\[]|:", texts[0]))


def find_layout(rows: list[Row], header_row: int | None, separator: str | None) -> Layout:
    """`rows` are the first of the file, and `header_row` is as in ReadOptions."""
    if header_row and (header_row > len(rows) or is_blank(rows[header_row - 1])):
        raise InputError(
            tr("Row {row} cannot be the header: it is empty, or not among the first rows.").format(row=header_row)
        )
    sample = _sample(rows, header_row or 0)
    numeric = numeric_columns(list(sample.values()))
    if header_row is None:
        header = _find_header_at_left(sample, numeric, by_blanks=separator == " ")
    else:
        header = header_row - 1 if header_row else None
    below = [at for at in sample if header is None or at > header]
    if header is None:
        has_several_columns = any(len(filled(row)) > 1 for row in sample.values())
        start = next((at for at in below if not is_title(rows[at], numeric, has_several_columns)), 0)
        widths = Counter(len(rows[at]) for at in below if at >= start)
        return Layout(None, start, max(widths, key=widths.__getitem__, default=0), [], [], numeric)
    start = max([header, *describing_rows(sample, header, numeric)]) + 1
    numeric = numeric_columns([rows[at] for at in below if at >= start])
    names, units = _names(rows, header), []
    if header + 1 in below[:-1] and _is_row_of_units(rows[header + 1], [rows[at] for at in below[1:6]], numeric):
        units, start = [text_of(cell) for cell in rows[header + 1]], max(start, header + 2)
    if separator and _lacks_first_name(names, [rows[at] for at in below if at >= start], numeric, separator):
        names = ["", *names]
    return Layout(header, start, len(names), names, units, numeric)


def numeric_columns(rows: list[Row]) -> frozenset[int]:
    numbers, words = Counter[int](), Counter[int]()
    for kinds in ([kind_of(cell) for cell in row] for row in rows):
        if CellKind.NUMBER in kinds:
            numbers.update(at for at, kind in enumerate(kinds) if kind is CellKind.NUMBER)
            words.update(at for at, kind in enumerate(kinds) if kind is CellKind.WORD)
    return frozenset(at for at in numbers if numbers[at] >= words[at])


def _sample(rows: list[Row], start: int) -> dict[int, Row]:
    """The first rows that aren't blank, by their places."""
    sample: dict[int, Row] = {}
    cells = 0
    for at in range(start, len(rows)):
        if len(sample) >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and len(sample) > 25):
            break
        if not is_blank(rows[at]):
            sample[at] = rows[at]
            cells += len(rows[at])
    return sample


def _find_header_at_left(sample: dict[int, Row], numeric: frozenset[int], by_blanks: bool) -> int | None:
    """The first columns of a very wide table show its header as well as all do."""
    if len(numeric) > _COLUMNS_FOR_HEADER:
        numeric = frozenset(sorted(numeric)[:_COLUMNS_FOR_HEADER])
        width = max(numeric) + 1
        sample = {at: row[:width] for at, row in sample.items()}
    return find_header(sample, numeric, by_blanks)


def _is_row_of_units(row: Row, below: list[Row], numeric: frozenset[int]) -> bool:
    return (only_words(row, numeric) and not is_dated_like(row, below)) or labels_columns(row, below, numeric)


def _names(rows: list[Row], header: int) -> list[str]:
    """A header of two rows may name some columns in the upper one only."""
    names = [" ".join(text_of(cell).split()) for cell in rows[header]]
    if header and len(filled(rows[header - 1])) > 1 and not is_prose(rows[header - 1]):
        for at, cell in enumerate(rows[header - 1][: len(names)]):
            names[at] = names[at] or " ".join(text_of(cell).split())
    return names


def _lacks_first_name(names: list[str], data_rows: list[Row], numeric: frozenset[int], separator: str) -> bool:
    """R's write.table puts no name, and no separator, above the names of the rows."""
    if all(len(row) <= len(names) for row in data_rows):
        return False
    data_rows = [row for row in data_rows if count_kind(row, CellKind.NUMBER, numeric)]
    if (
        not data_rows
        or any(len(row) != len(names) + 1 for row in data_rows)
        or not any(text_of(row[-1]) for row in data_rows)
    ):
        return False
    first = [text_of(row[0]).removesuffix(".") for row in data_rows]
    if len(set(first)) < len(first):
        return False
    # Under "x,y", the rows "1,2,5" and "2,3,5" may as well hold decimal commas.
    plain_digits = not any("." in text_of(cell) for row in data_rows for cell in row)
    return not (plain_digits and separator == ",") and (0 not in numeric or all(map(str.isdecimal, first)))

"""A block of cells from the clipboard, to be put in the table at the cursor. Every cell keeps its place."""

from __future__ import annotations

import csv
import re
from dataclasses import dataclass
from itertools import zip_longest

from core.data.dataset import Column
from core.importing.cells import JOINT, CellKind, ColumnPiece, Row, Unplaced, kind_of
from core.importing.conversion.decimal_marks import convert_columns
from core.importing.conversion.raw_column import RawColumn
from core.importing.meaning.guessing import Context
from core.importing.meaning.interpreting import interpret_text
from core.importing.options import AUTOMATIC, ReadOptions
from core.importing.table.assembly import distinct_names
from core.importing.table.data_rows import misplaced_cells
from core.importing.table.header_rules import is_header
from core.importing.table.layout import numeric_columns
from core.importing.text.aligned import AlignedText
from core.importing.text.quoting import split_rows
from core.importing.text.separator import find_separator
from core.limits import check_table
from core.progress import Progress, no_progress

_CHARACTERS_AT_ONCE, _ROWS_FOR_HEADER = 100_000, 200


@dataclass(frozen=True)
class Block:
    columns: tuple[Column, ...]
    has_header: bool
    cells: tuple[tuple[str, ...], ...]  # each column's text as written, without the header
    notes: tuple[str, ...]


def read_block(text: str, options: ReadOptions = AUTOMATIC, progress: Progress = no_progress) -> Block:
    """`options.header_row` is 0 for no header, or 1 for one."""
    text = re.sub(r"\r\n?", "\n", text).replace(JOINT, "").removeprefix("\ufeff")
    check_table(text.count("\n"), 1)
    separator = options.separator or find_separator(text, pasted=True)
    rows, columns = _columns(text, separator, progress)
    has_header = _has_header(rows) if options.header_row is None else options.header_row > 0 and len(columns[0]) > 1
    names = distinct_names(" ".join(cells[0].split()) if has_header else "" for cells in columns)
    header_rows = 1 if has_header else 0
    cells = tuple(tuple(column[header_rows:]) for column in columns)
    raw = [RawColumn(name, [ColumnPiece.of(column)]) for name, column in zip(names, cells, strict=True)]
    notes: list[str] = []
    converted, _ = convert_columns(raw, options.decimal, separator, lambda at: header_rows + at + 1, notes)
    converted = interpret_text(converted, Context(), notes)
    return Block(tuple(converted), has_header, cells, tuple(notes))


def _columns(text: str, separator: str, progress: Progress) -> tuple[list[Row], list[list[str]]]:
    """The first rows, and every column. In pieces, since a million rows at once would hold up the window's thread."""
    is_one_piece = separator == " " or '"' in text
    first_rows: list[Row] = []
    columns: list[list[str]] = []
    start = count = 0
    while start < len(text) or not columns:
        progress(start / max(len(text), 1))
        line_end = text.find("\n", start + _CHARACTERS_AT_ONCE)
        end = len(text) if is_one_piece or line_end < 0 else line_end + 1
        rows = _split(text[start:end], separator)
        width = max(len(columns), 1, *map(len, rows))
        check_table(count + len(rows), width)
        columns += [[""] * count for _ in range(width - len(columns))]
        for column, cells in zip_longest(columns, zip_longest(*rows, fillvalue="")):
            column.extend(map(str, cells or [""] * len(rows)))
        first_rows += rows[: _ROWS_FOR_HEADER - len(first_rows)]
        start, count = end, count + len(rows)
    return first_rows, columns


def _split(text: str, separator: str) -> list[Row]:
    if separator == " ":
        rows = AlignedText(text).split(text)
        for number, row in enumerate(rows, 1):
            if isinstance(row, Unplaced):
                raise misplaced_cells(row, number, separator)
        return rows
    try:
        return split_rows(text, separator)
    except csv.Error:  # a quotation mark that is only a character
        return [list(line.split(separator)) for line in text.removesuffix("\n").split("\n")]


def _has_header(rows: list[Row]) -> bool:
    """Stricter than in a file, since here a wrong header would move every cell up a row."""
    below = rows[1:]
    numeric = numeric_columns(below)
    numbers = [cell for cell in rows[0] if kind_of(cell) is CellKind.NUMBER]
    has_other_than_years = any(not re.fullmatch(r"\s*\d{4}\s*", str(cell)) for cell in numbers)
    if has_other_than_years or len(numbers) == len(rows[0]):
        return False
    return bool(numeric) and is_header(rows[0], below, numeric)

"""A block of cells from the clipboard."""

from __future__ import annotations

import csv
import io
from dataclasses import dataclass
from itertools import zip_longest

from core.dataset import Column
from core.errors import InputError
from core.files.numbers import is_number, parse_typed
from core.files.options import ReadOptions


@dataclass(frozen=True)
class Block:
    columns: tuple[Column, ...]
    has_header: bool
    cells: tuple[tuple[str, ...], ...]  # each column's text as written, without the header
    notes: tuple[str, ...]


def read_block(text: str, options: ReadOptions = ReadOptions()) -> Block:  # noqa: B008
    rows = list(csv.reader(io.StringIO(text), delimiter=options.separator or "\t"))
    has_header = len(rows) > 1 and not any(map(is_number, rows[0])) and any(map(is_number, rows[1]))
    cells = tuple(zip_longest(*rows[has_header:], fillvalue=""))
    columns = []
    for index, column in enumerate(cells):
        name = rows[0][index] if has_header else f"column {index + 1}"
        try:
            columns.append(Column.of_numbers(name, [parse_typed(cell) for cell in column]))
        except InputError:
            columns.append(Column.of_text(name, column))
    return Block(tuple(columns), has_header, cells, ())

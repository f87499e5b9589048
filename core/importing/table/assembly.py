"""Makes a dataset of raw cells, whatever format they came from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, count, repeat

import numpy as np

from core.data.dataset import Column, Dataset
from core.errors import InputError
from core.importing.cells import ColumnPiece, RawTable, Row, RowBatch, filled
from core.importing.conversion.decimal_marks import convert_columns
from core.importing.conversion.raw_column import RawColumn
from core.importing.imported import Imported
from core.importing.meaning.guessing import Context
from core.importing.meaning.interpreting import interpret
from core.importing.numbers import is_number
from core.importing.options import ReadOptions
from core.importing.table.data_rows import DataRows, first_line
from core.importing.table.exclusions import exclude_aggregates, exclude_summaries
from core.importing.table.layout import Layout, find_layout
from core.limits import check_table
from core.progress import Progress
from core.translation import tr

_DONE_WHEN_SPLIT, _DONE_WHEN_CONVERTED = 0.6, 0.95  # shares of the whole read


class NoNumbers(InputError):
    """The sheet holds no table, so another sheet may."""


def read_table(source: RawTable, options: ReadOptions, progress: Progress) -> Imported:
    head = next(source.batches, RowBatch([])).rows()
    check_table(0, max(map(len, head), default=0))
    layout = find_layout(head, options.header_row, source.separator)
    data_rows = DataRows(layout, source.separator)
    data_rows.read(
        head[layout.start :], source.batches, options.decimal, lambda done: progress(_DONE_WHEN_SPLIT * done)
    )
    if not data_rows.length:
        raise NoNumbers(tr("It has no rows of data.") if any(map(filled, head)) else tr("It is empty."))
    notes = [*source.notes, *_notes_on_top(head, layout, options.header_row is None), *data_rows.notes()]
    cells = list(data_rows.take_columns())
    pieces_done, all_pieces = count(1), 2 * sum(map(len, cells))  # each is surveyed, then converted

    def on_piece() -> None:
        share = min(1, next(pieces_done) / all_pieces)
        progress(_DONE_WHEN_SPLIT + (_DONE_WHEN_CONVERTED - _DONE_WHEN_SPLIT) * share)

    raw = _raw_columns(cells, layout, on_piece)
    cells.clear()  # so that converting a column frees its text
    is_first_unnamed = layout.header is not None and not any(column.name for column in raw[:1])
    for column, name in zip(raw, distinct_names(column.name for column in raw), strict=True):
        column.name = name
    writes_na = any(column.is_numeric and "NA" in column.missing_markers for column in raw)
    columns, decimal = convert_columns(raw, options.decimal, source.separator, data_rows.row_of, notes)
    progress(_DONE_WHEN_CONVERTED)
    if is_first_unnamed and _numbers_the_rows(columns):
        columns[0] = RawColumn(columns[0].name, [ColumnPiece(None, columns[0].values)]).as_text()
    excluded = exclude_summaries(columns, data_rows, exclude_aggregates(columns, notes), notes)
    above = [row for at, row in enumerate(head[: layout.start]) if at != layout.header]
    remarks = "\n".join(" ".join(filled(row)) for row in [*above, *data_rows.remarks])
    observed = ~excluded if excluded.any() else slice(None)
    context = Context(remarks, writes_na, observed, on_column=lambda: progress(_DONE_WHEN_CONVERTED))
    columns = interpret(columns, context, notes)
    if not any(column.is_numeric and column.present.any() for column in columns):
        raise NoNumbers(tr("It has no column of numbers. Its first row is “{row}”.").format(row=first_line(head)))
    settled = replace(options, header_row=layout.header_row, decimal=decimal)
    return Imported(Dataset.of(columns, excluded), tuple(notes), settled)


def _raw_columns(cells: list[list[ColumnPiece]], layout: Layout, on_piece: Callable[[], None]) -> list[RawColumn]:
    """Those with a name or a value."""
    is_eurostat = any("\\time" in name.lower() for name in layout.names[:1])
    names, units = chain(layout.names, repeat("")), chain(layout.units, repeat(""))
    columns = [
        RawColumn(name, pieces, unit, is_eurostat, on_piece)
        for pieces, name, unit in zip(cells, names, units, strict=False)
    ]
    return [column for column in columns if column.name or not column.is_empty]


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


def _notes_on_top(head: list[Row], layout: Layout, guessed: bool) -> Iterable[str]:
    if layout.header is None:
        yield tr("No header was found, so the data start in row {row}.").format(row=layout.start + 1)
        return
    if any(map(filled, head[: layout.header])):
        yield tr("Row {row} was taken as the header, and the text above it was skipped.").format(row=layout.header + 1)
    elif guessed and all(map(is_number, filled(head[layout.header]))):
        yield tr("Row {row} holds only numbers, but they look like names, so it was taken as the header.").format(
            row=layout.header + 1
        )
    if len(layout.names) > len(head[layout.header]):
        yield tr("The header is one name short, so the first column was taken as the names of the rows.")
    if layout.start > layout.header + 2:
        yield tr("Rows {first} to {last} describe the columns, so the data start in row {row}.").format(
            first=layout.header + 2, last=layout.start, row=layout.start + 1
        )
    elif layout.start > layout.header + 1:
        yield tr("Row {row} (“{text}”) was taken as the columns’ units or descriptions.").format(
            row=layout.start, text=first_line(head[layout.header + 1 :])
        )


def _numbers_the_rows(columns: list[Column]) -> bool:
    """R and pandas write the rows' numbers under an empty name. They are labels, and no regressor."""
    first = columns[0].values
    if not columns[0].is_numeric or sum(column.is_numeric for column in columns) < 3:
        return False
    return bool(first[0] in (0, 1) and (np.diff(first) >= 1).all() and (first == np.floor(first)).all())

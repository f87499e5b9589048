"""Chooses each column's decimal mark: from its own cells, then the other columns, then custom."""

from __future__ import annotations

from core.dataset import Column
from core.files.columns import RawColumn, RowOf
from core.translation import tr


def convert_columns(
    raw: list[RawColumn], decimal: str | None, separator: str | None, row_of: RowOf, notes: list[str]
) -> tuple[list[Column], str | None]:
    """The columns, and their decimal mark if they share one. Empties `raw`, to free its text on the way."""
    numeric = [column for column in raw if column.is_numeric]
    proved = {_proved_mark(column, row_of) for column in numeric if column.proves and not decimal}
    if any(column.dropped_flags for column in numeric):
        notes.append(tr("Eurostat’s flags, such as p for provisional, were dropped and their numbers kept."))
    del numeric
    columns, used = [], set()
    while raw:
        column = raw.pop(0)
        if not column.is_numeric:
            columns.append(column.as_text())
            continue
        mark = decimal
        if not mark and column.proves:
            mark = _proved_mark(column, row_of)
        elif not mark and column.doubtful:
            mark = _likely_mark(column, separator, proved, row_of, notes)

"""Chooses each column's decimal mark: from its own cells, then the other columns, then custom."""

from __future__ import annotations

from core.data.dataset import Column
from core.importing.cells import CellKind, kind_of
from core.importing.conversion.raw_column import RawColumn, RowOf, quote
from core.importing.numbers import parse_number, unit_of
from core.importing.options import AmbiguousFile
from core.shortening import first_few_quoted
from core.translation import tr

_CUSTOMARY = {",": ".", ";": ","}  # the decimal mark that goes with a separator


def convert_columns(
    raw: list[RawColumn], decimal: str | None, separator: str | None, row_of: RowOf, notes: list[str]
) -> tuple[list[Column], str | None]:
    """The columns, and their decimal mark if they share one. Empties `raw`, to free its text on the way."""
    proved = {_proved_mark(each, row_of) for each in raw if each.is_numeric and each.mark_counts and not decimal}
    if any(column.is_numeric and column.dropped_flags for column in raw):
        notes.append(tr("Eurostat’s flags, such as p for provisional, were dropped and their numbers kept."))
    if shown := [column.name for column in raw if column.is_numeric and column.percentages]:
        note = tr("Percentages were read as the sheet shows them, so 45% is 45 and not 0.45: {columns}.")
        notes.append(note.format(columns=first_few_quoted(shown, 5)))
    columns, used = [], set()
    while raw:
        column = raw.pop(0)
        if not column.is_numeric:
            columns.append(column.as_text())
            continue
        mark = decimal
        if not mark and column.mark_counts:
            mark = _proved_mark(column, row_of)
        elif not mark and column.doubtful:
            mark = _likely_mark(column, separator, proved, notes)
            if not mark:
                raise _two_readings(column, row_of)
        if mark:
            used.add(mark)
        columns.append(column.as_numbers(mark or ".", row_of, notes))
    return columns, decimal or (None if len(used) > 1 else next(iter(used), "."))


def _proved_mark(column: RawColumn, row_of: RowOf) -> str:
    """A few cells with the other mark are slips, and get quoted as such. More than that is a question."""

    def first_unreadable_with(mark: str) -> str:
        at, cell = next(column.find(lambda text: kind_of(text) is CellKind.NUMBER and parse_number(text, mark) is None))
        return quote(cell, row_of(at))

    (mark, count), *other = column.mark_counts.most_common()
    if other and count < 10 * other[0][1]:
        message = tr("“{name}” has both decimal marks: {point} and {comma}. Say which one is meant.").format(
            name=column.name, point=first_unreadable_with(","), comma=first_unreadable_with(".")
        )
        raise AmbiguousFile(message, "decimal", (".", ","))
    return mark


def _likely_mark(column: RawColumn, separator: str | None, proved: set[str], notes: list[str]) -> str | None:
    """For a column whose every mark is like that of 1,234 or 1.234. `proved` are the other columns' marks."""
    written = {mark for mark in ".," for pattern in column.doubtful if mark in pattern}
    money = any(unit_of(pattern) not in ("", "%") for pattern in column.doubtful)  # seldom has three decimals
    like_thousands = money or column.mixes_short_and_grouped
    if len(proved) == 1:  # the others decide, unless that turns the customary decimal mark into a thousands mark
        contradicted = proved != written and _CUSTOMARY.get(separator or "") in written and not money
        return None if contradicted else next(iter(proved))
    if written == {"."}:
        unopposed = not proved and not like_thousands and separator not in ("\t", ";")
        return "." if separator == "," or unopposed else None
    if proved or written != {","}:
        return None
    if separator == ",":
        note = tr("Commas inside numbers were read as thousands marks, as is usual in a CSV file.")
    elif separator == ";" and not like_thousands:
        note = tr("Commas inside numbers were read as decimal marks, as is usual between semicolons.")
    else:
        return None
    if note not in notes:
        notes.append(note)
    return _CUSTOMARY[separator]


def _two_readings(column: RawColumn, row_of: RowOf) -> AmbiguousFile:
    at, cell = next(column.find(column.doubtful.__contains__))
    small, large = sorted((parse_number(cell, mark) or 0.0 for mark in ".,"), key=abs)
    message = tr(
        "In “{name}”, {cell} could mean {small:g} or {large:g}, and the other cells do not show which. "
        "Say whether the decimal mark is a point or a comma."
    ).format(name=column.name, cell=quote(cell, row_of(at)), small=small, large=large)
    return AmbiguousFile(message, "decimal", (".", ","))

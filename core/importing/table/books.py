"""Files that hold several tables, and the choice among them."""

from __future__ import annotations

from itertools import islice
from typing import Protocol

from core.errors import InputError
from core.importing.cells import RawTable
from core.importing.options import AUTOMATIC, AmbiguousFile
from core.importing.table.assembly import NoNumbers, read_table
from core.importing.table.declared import read_declared
from core.importing.variables import DeclaredTable
from core.shortening import first_few_quoted
from core.translation import tr


class Book(Protocol):
    sheets: tuple[str, ...]

    def table(self, name: str) -> RawTable | DeclaredTable: ...


def has_two_numeric_columns(book: Book, name: str) -> bool:
    try:
        source = book.table(name)
        if isinstance(source, RawTable):
            data = read_table(RawTable(islice(source.batches, 1)), AUTOMATIC, lambda _: None).data
        else:
            data = read_declared(source, AUTOMATIC).data
    except NoNumbers:
        return False
    except AmbiguousFile:
        return True
    return sum(column.is_numeric and column.present.sum() > 1 for column in data.columns) >= 2


def find_sheet(wanted: str, sheets: tuple[str, ...]) -> str:
    if wanted in sheets:
        return wanted
    alike = [name for name in sheets if name.strip().casefold() == wanted.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    raise InputError(
        tr("It has no sheet “{sheet}”. It has {sheets}.").format(sheet=wanted, sheets=listed_sheets(sheets))
    )


def listed_sheets(sheets: tuple[str, ...]) -> str:
    return first_few_quoted(sheets, 12)

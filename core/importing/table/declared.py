"""Makes a dataset of a statistics program's table."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from core.data.dataset import Dataset
from core.data.meaning import Meaning
from core.errors import InputError
from core.importing.conversion.decimal_marks import convert_columns
from core.importing.conversion.raw_column import RawColumn
from core.importing.imported import FileKind, Imported
from core.importing.meaning.guessing import Context
from core.importing.meaning.interpreting import interpret
from core.importing.options import ReadOptions
from core.importing.table.assembly import NoNumbers, distinct_names
from core.importing.table.exclusions import exclude_aggregates
from core.importing.variables import DeclaredColumn, DeclaredTable
from core.limits import check_table
from core.translation import tr


def read_declared(table: DeclaredTable, options: ReadOptions) -> Imported:
    variables, notes = table.columns, list[str]()
    names = distinct_names(variable.name for variable in variables)
    raw = [RawColumn(name, variable.pieces, variable.label) for name, variable in zip(names, variables, strict=True)]
    columns, _ = convert_columns(raw, options.decimal, None, lambda place: place + 1, notes)
    lengths = {len(column.values) for column in columns}
    if len(lengths) > 1:
        raise InputError(tr("Its columns differ in length, so it is damaged."))
    if not any(lengths):
        raise NoNumbers(tr("It has no rows of data."))
    check_table(lengths.pop(), len(columns))
    columns = [replace(column, meaning=_meaning(variable)) for column, variable in zip(columns, variables, strict=True)]
    excluded = exclude_aggregates(columns, notes)
    scales = frozenset(name for name, variable in zip(names, variables, strict=True) if variable.is_category is False)
    columns = interpret(columns, Context(table.description, scales=scales), notes)
    settled = replace(options, header_row=None, separator=None)
    return Imported(Dataset.of(columns, excluded), tuple(notes), settled, kind=FileKind.STATISTICAL)


def _meaning(variable: DeclaredColumn) -> Meaning:
    """Two codes with one label would look like one group, so each gets its code too."""
    uses = Counter(variable.value_labels.values())
    labels = {
        float(code): f"{text} ({code:g})" if uses[text] > 1 else text for code, text in variable.value_labels.items()
    }
    return Meaning(bool(variable.is_category), tuple(sorted(labels.items())), time=variable.time)

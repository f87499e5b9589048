"""What an exported table carries besides the data, and how reading it takes that off again."""

import re
from dataclasses import replace

import numpy as np

from core.data.dataset import Column, Dataset
from core.data.meaning import Meaning
from core.data.times import write_times
from core.importing.cells import JOINT
from core.importing.imported import Imported
from core.importing.meaning.changes import ColumnKind, as_kind
from core.importing.meaning.guessing import Context
from core.importing.meaning.interpreting import interpret
from core.importing.numbers import is_missing
from core.translation import tr

EXCLUDED, HELD_OUT = "excluded_from_fit", "held_out_of_fit"
FILTERED, CHANGED = "left_out_by_filter", "differs_from_source"
AS_CATEGORY, AS_NUMBER = "_as_category", "_as_number"  # endings: the names of a column's codes, and a date's number
_FORMULA_START = r"\s*[-=+@]"
_STARTS_A_FORMULA = re.compile(_FORMULA_START)
GUARD = re.compile(f"^'(?={_FORMULA_START})")


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    return "'" + text if _STARTS_A_FORMULA.match(text) else text


def guarded_level(text: str) -> str:
    """As `spreadsheet_text`, and a level such as NA gets the apostrophe too, so that it isn't read as missing."""
    return "'" + text if text and is_missing(text) else spreadsheet_text(text)


def without_guard(text: str) -> str:
    is_guarded = GUARD.match(text) or (text.startswith("'") and len(text) > 1 and is_missing(text[1:]))
    return text[1:] if is_guarded else text


def would_be_reinterpreted(column: Column) -> bool:
    """Whether plain numbers, such as a 999 that was kept as data, need an AS_NUMBER column to be read as they are."""
    is_plain = column.is_numeric and not column.meaning.time and not column.is_category
    return is_plain and interpret([Column(column.name, column.numbers)], Context(), [])[0].meaning.is_guess


def without_marks(imported: Imported) -> Imported:
    """Excludes the rows that an export marked, restores its categories and dates, and drops its apostrophes."""
    data, notes = imported.data, [*imported.notes]
    columns = {column.name: column for column in (_unguarded(column, data) for column in data.columns)}
    excluded = data.excluded
    if (changed := _take_mark(columns, CHANGED)) and (count := np.count_nonzero(changed.values == 1)):
        note = tr("When this table was exported, {count:,} of its rows differed from their source.")
        notes.append(note.format(count=count))
    for name in (FILTERED, EXCLUDED):
        if (mark := _take_mark(columns, name)) and (count := np.count_nonzero(mark.values == 1)):
            note = tr("Rows with a 1 under “{name}” are excluded from the fit: {count:,} of them.")
            notes.append(note.format(name=mark.name, count=count))
            excluded = excluded | (mark.values == 1)
    for ending, restored in ((AS_NUMBER, _with_exact_numbers), (AS_CATEGORY, _as_category)):
        for companion in [column for column in columns.values() if column.name.endswith(ending)]:
            owner = columns.get(companion.name.removesuffix(ending))
            if owner and owner.is_numeric and (column := restored(owner, companion)):
                columns[column.name] = column
                del columns[companion.name]
    return replace(imported, data=Dataset.of(columns.values(), excluded), notes=tuple(notes))


def _take_mark(columns: dict[str, Column], name: str) -> Column | None:
    """Removes the column of 0 and 1 with this name. An export adds underscores where the name is taken."""
    marks = [column for column in columns.values() if column.name.rstrip("_") == name and column.is_numeric]
    if marks and np.isin(marks[-1].values[marks[-1].present], (0, 1)).all():
        return columns.pop(marks[-1].name)
    return None


def _with_exact_numbers(column: Column, numbers: Column) -> Column | None:
    """None where the two columns disagree, as after an edit in a spreadsheet."""
    if not numbers.is_numeric:
        return None
    form = column.meaning.time
    if form and not column.meaning.digits:  # an export writes no date as digits
        agree = write_times(column.values, form) == write_times(numbers.values, form)
        return replace(column, values=numbers.values) if agree else None
    values, exact = (as_kind(each, ColumnKind.NUMBER).values for each in (column, numbers))
    return Column(column.name, values, column.label) if np.array_equal(values, exact, equal_nan=True) else None


def _as_category(codes: Column, names: Column) -> Column | None:
    """None unless each code has one name."""
    pairs = np.unique(np.column_stack([codes.values, names.numbers])[codes.present & names.present], axis=0)
    if len(np.unique(pairs[:, 0])) < len(pairs):
        return None
    named = ((code, names.read(slice(0)).name_of(name)) for code, name in pairs.tolist())
    labels = tuple((code, name) for code, name in named if name != codes.meaning.name_of(code))
    return replace(codes, meaning=Meaning(is_category=True, labels=labels, time=codes.meaning.time))


def _unguarded(column: Column, data: Dataset) -> Column:
    if (name := without_guard(column.name)) not in data.names:
        column = replace(column, name=name)
    if column.is_numeric:
        return column
    cells = column.values.tolist()
    if f"{JOINT}'" not in JOINT + JOINT.join(cells):  # one search is far faster than a look at each cell
        return column
    return replace(column, values=np.array([without_guard(cell) for cell in cells], dtype=object))

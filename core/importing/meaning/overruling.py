"""Overrules the reader's decisions about meaning, for a whole table at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.data.computed import recomputed
from core.data.dataset import Column, Dataset
from core.errors import InputError
from core.importing.meaning.changes import ColumnKind, as_dates_written, as_kind, with_day_first, with_missing_codes
from core.importing.meaning.decisions import code_text
from core.importing.meaning.digit_dates import DIGIT_DATES
from core.importing.numbers import parse_number
from core.translation import tr

NO_CODES = "none"


@dataclass(frozen=True)
class Overruling:
    """As the command line gives it."""

    missing: Sequence[str] = ()  # each is CODE or "none", with "NAME=" before it for one column
    kinds: Sequence[str] = ()  # each is NAME=KIND, or NAME=PATTERN for dates such as DDMMYY
    day_first: bool | None = None
    all_rows: bool = False

    def applied_to(self, data: Dataset) -> Dataset:
        codes = [_for_column(data, given) for given in self.missing]
        columns = {column.name: column for column in data.columns}
        for name, column in columns.items():
            if given := [code for only, code in codes if only in (None, name) and not column.formula]:
                columns[name] = _with_given_codes(column, given)
        for name, change in (_change_of_kind(data, given) for given in self.kinds):
            columns[name] = change(columns[name])
        for name, column in columns.items():
            if self.day_first is not None and column.meaning.day_first is not None:
                columns[name] = with_day_first(column, self.day_first)
        excluded = np.zeros(len(data), dtype=bool) if self.all_rows else data.excluded
        changed = [name for name, column in columns.items() if column is not data[name]]
        return recomputed(replace(data, columns=tuple(columns.values()), excluded=excluded), changed)


def _for_column(data: Dataset, given: str) -> tuple[str | None, str]:
    wanted, equals, code = given.rpartition("=")
    name = data.find(wanted) if equals else None
    if equals and name is None:
        raise InputError(tr("There is no column “{name}”.").format(name=wanted))
    return name, code.strip()


def _change_of_kind(data: Dataset, given: str) -> tuple[str, Callable[[Column], Column]]:
    name, kind = _for_column(data, given)
    if name is not None and kind in list(ColumnKind):
        return name, partial(as_kind, kind=ColumnKind(kind))
    patterns = {pattern.lower(): pattern for pattern in DIGIT_DATES}
    if name is not None and kind.lower() in patterns:
        return name, partial(as_dates_written, pattern=patterns[kind.lower()])
    message = tr("“{given}” sets no kind. Write NAME=number, NAME=category or NAME=date.")
    raise InputError(message.format(given=given))


def _with_given_codes(column: Column, given: list[str]) -> Column:
    """They add to those that were found, unless "none" is among them."""
    meaning, starts_afresh = column.meaning, NO_CODES in map(str.lower, given)
    words = [code for code in given if code.lower() != NO_CODES]
    if column.is_numeric:
        numbers = [parse_number(word, ".") if "," not in word else parse_number(word, ",") for word in words]
        codes: list[float | str] = [number for number in numbers if number is not None]
    else:
        codes = [*words]
    changed = with_missing_codes(column, [*codes, *([] if starts_afresh else meaning.missing_codes)])
    is_answered = starts_afresh or not set(map(code_text, codes)).isdisjoint(map(code_text, meaning.doubtful_codes))
    if is_answered:
        return changed
    return replace(changed, meaning=replace(meaning, missing_codes=changed.meaning.missing_codes))

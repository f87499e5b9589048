"""What a user can say that a column means. Each change gives a new column, with no file read again."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Any

import numpy as np

from core.data.dataset import Column, Floats
from core.data.meaning import Doubt, Meaning
from core.data.time_reading import read_times
from core.data.times import DAYS_IN_YEAR, PERIODS_IN_YEAR, TimeForm, calendar_of, days_from_calendar, years_from_days
from core.errors import InputError
from core.importing.cells import ColumnPiece
from core.importing.conversion.decimal_marks import convert_columns
from core.importing.conversion.raw_column import RawColumn
from core.importing.meaning.digit_dates import DIGIT_DATES, WITH_DAY_AND_MONTH_SWAPPED
from core.importing.meaning.number_times import as_digit_dates, likely_patterns
from core.importing.numbers import is_number
from core.translation import tr


class ColumnKind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"


def kind_of_column(column: Column) -> ColumnKind:
    if column.is_category:
        return ColumnKind.CATEGORY
    return ColumnKind.DATE if column.meaning.is_date else ColumnKind.NUMBER


def as_kind(column: Column, kind: ColumnKind) -> Column:
    """Raises InputError if no cell can be of that kind."""
    if column.meaning.question is Doubt.DATE_OR_NUMBER:
        column = _changed(column, question=None)
    if kind is ColumnKind.CATEGORY:
        return _changed(column, is_category=column.is_numeric)
    return _as_numbers(column) if kind is ColumnKind.NUMBER else _as_dates(column)


def as_dates_written(column: Column, pattern: str) -> Column:
    """`pattern` is a key of DIGIT_DATES. Raises InputError if no cell fits it."""
    dates = as_digit_dates(_as_numbers(column), [pattern])
    if not dates.present.any():
        raise InputError(tr("“{name}” holds no dates written as {pattern}.").format(name=column.name, pattern=pattern))
    return dates


def with_missing_codes(column: Column, codes: Iterable[float | str]) -> Column:
    """These codes and no others. A word is cleared from a column of text, which has no codes."""
    codes = list(codes)
    question = None if column.meaning.question is Doubt.MISSING_OR_DATA else column.meaning.question
    if column.is_numeric:
        numbers = sorted({_as_stored(code, column.values) for code in codes if not isinstance(code, str)})
        return _changed(column, missing_codes=tuple(numbers), doubtful_codes=(), question=question)
    words = {code if isinstance(code, str) else f"{code:.15g}" for code in codes}
    values = np.where(np.isin(column.values, list(words)), "", column.values) if words else column.values
    return _changed(column, values, doubtful_codes=(), question=question)


def with_day_first(column: Column, day_first: bool) -> Column:
    """For dates that were read from cells like 1/2/2020. One that can't be swapped was typed later, and stays."""
    values, meaning, digits = column.values, column.meaning, column.meaning.digits
    if meaning.time and meaning.day_first not in (None, day_first):
        digits = digits and WITH_DAY_AND_MONTH_SWAPPED.get(digits)
        known = np.nan_to_num(values, nan=2000.0)
        year, month, day = calendar_of(known, meaning.time)
        swapped, before = days_from_calendar(year, day, month), days_from_calendar(year, month, day)
        shifted = years_from_days(swapped)
        if meaning.time is TimeForm.MOMENT:  # the time of day stays
            shifted = values + (swapped - before) / DAYS_IN_YEAR
        values = np.where(np.isnan(swapped) | np.isnan(values), values, shifted)
    return _changed(column, values, day_first=day_first, digits=digits, question=None)


def _changed(column: Column, values: Any = None, **meaning: Any) -> Column:
    values = column.values if values is None else values
    return replace(column, values=values, meaning=replace(column.meaning, is_guess=False, **meaning))


def _as_stored(code: float, values: Floats) -> float:
    """Stata keeps -99.99 as the nearest float of 32 bits."""
    if abs(code) > 1e30 or (short := float(np.float32(code))) == code or (values == code).any():
        return code
    return short if (values == short).any() else code


def _as_numbers(column: Column) -> Column:
    meaning = column.meaning
    if not column.is_numeric:
        cells = column.values.tolist()
        numbers = set(filter(is_number, set(cells)))
        if not numbers:
            raise InputError(tr("“{name}” holds no numbers, only text.").format(name=column.name))
        raw = RawColumn(column.name, [ColumnPiece.of([cell if cell in numbers else "" for cell in cells])])
        (converted,), _ = convert_columns([raw], decimal=None, separator=None, row_of=lambda at: at + 1, notes=[])
        return replace(column, values=converted.values, meaning=Meaning())
    if not meaning.is_date:
        return _changed(column, is_category=False)
    values = DIGIT_DATES[meaning.digits].numbers(column.values) if meaning.digits in DIGIT_DATES else column.values
    return replace(column, values=values, meaning=Meaning())


def _as_dates(column: Column) -> Column:
    if column.meaning.is_date:
        return _changed(column, is_category=False)
    if column.is_numeric:
        values, present = column.numbers, column.numbers[column.present]
        if patterns := likely_patterns(present, column.name):
            return as_digit_dates(column, patterns)
        if ((present > 1000) & (present < 3000)).all():  # years, as a date shown as a number is
            return replace(column, values=values, meaning=Meaning(time=_coarsest_form(present)))
    elif (times := read_times(column.values.tolist())) and times.form.is_date:
        day_first = np.isfinite(times.day_first).sum() >= np.isfinite(times.month_first).sum()
        meaning = Meaning(time=times.form)
        if times.allows_both_orders:
            meaning = replace(meaning, day_first=True, question=Doubt.DAY_OR_MONTH_FIRST)
        return replace(column, values=times.day_first if day_first else times.month_first, meaning=meaning)
    message = tr("“{name}” holds no dates. They are written like 2024-03-15, 2024-03, 2024-Q1 or 202403.")
    raise InputError(message.format(name=column.name))


def _coarsest_form(years: Floats) -> TimeForm:
    for form in (TimeForm.QUARTER, TimeForm.MONTH):
        periods = years * PERIODS_IN_YEAR[form]
        if len(years) and np.allclose(periods, np.round(periods), rtol=0, atol=1e-6):
            return form
    return TimeForm.DAY

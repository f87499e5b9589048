"""Finds the columns of numbers that hold dates, and the pattern of their digits."""

from __future__ import annotations

import math
import re
from dataclasses import replace

import numpy as np

from core.data.dataset import Column, Flags, Floats
from core.data.meaning import Doubt, Meaning
from core.data.times import PERIODS_IN_YEAR, TimeForm, calendar_of
from core.importing.meaning import column_names
from core.importing.meaning.digit_dates import (
    DIGIT_DATES,
    SHORT_DAYS,
    SHORT_MONTHS,
    SPREADSHEET_DAYS,
    WEEKS,
    WITH_DAY_AND_MONTH_SWAPPED,
    may_be_digit_dates,
)
from core.importing.meaning.guessing import guessed
from core.importing.numbers import is_missing

_THREE_PAIRS = re.compile(r"\d\d([-/.])\d\d\1\d\d")
_CELLS_TRIED, _NUMBERS_TRIED = 30, 8
_LEAST_SHARE_OF_DATES = 0.8  # under the name "date", the others are slips or codes such as 99999999
_LEAST_SHORT_DATE = 10_101  # 1 January 2001 as YYMMDD; 101 to 131 are not the days of January 2000
_ROWS_BEYOND_CHANCE = 6


def as_dates_if_they_are(column: Column, observed: Flags | slice) -> Column | None:
    """The column as dates, or with the question whether it holds any. None for plain numbers."""
    start = [value for value in column.values[:_NUMBERS_TRIED].tolist() if math.isfinite(value)]
    if column.meaning.labels or not may_be_digit_dates(start):
        return None
    numbers = column.values[observed]
    numbers = numbers[np.isfinite(numbers)]
    if not (patterns := likely_patterns(numbers, column.name)):
        return None
    numbers = _distinct(numbers)
    if (verdict := _are_dates(patterns[0], numbers, column.name)) is False:
        return None
    loses_cells = np.isnan(DIGIT_DATES[patterns[0]].years(numbers)).any()
    if verdict is None or loses_cells:
        return guessed(column, question=Doubt.DATE_OR_NUMBER)
    return guessed(as_digit_dates(column, patterns))


def with_year_in_doubt(column: Column) -> Column | None:
    """Text such as 24-01-15 is taken to end in its year. Where the rows speak against that, it is asked about."""
    if column.is_numeric or not any(map(_THREE_PAIRS.fullmatch, column.values[:_CELLS_TRIED])):
        return None
    cells = [cell for cell in dict.fromkeys(column.values.tolist()) if not is_missing(cell)]
    digits = {cell: float(re.sub(r"\D", "", cell)) for cell in cells if _THREE_PAIRS.fullmatch(cell)}
    if len(digits) < len(cells):
        return None
    readings = _short_readings(np.array([*digits.values()]))
    year_first = readings.pop("YYMMDD", None)
    if year_first is None or len(year_first) < len(cells) or any(map(_is_in_order, readings.values())):
        return None
    is_closer = len(cells) >= _ROWS_BEYOND_CHANCE and all(5 * np.ptp(year_first) < np.ptp(r) for r in readings.values())
    rows_needed = 4 if "-" in cells[0] else _ROWS_BEYOND_CHANCE  # hyphens are the usual mark after a year
    is_series = len(cells) >= rows_needed and _is_in_order(year_first)
    if readings and not is_closer and not is_series:
        return None
    numbers = np.array([digits.get(cell, np.nan) for cell in column.values.tolist()])
    return guessed(as_digit_dates(replace(column, values=numbers), ["YYMMDD", *readings]))


def as_digit_dates(column: Column, patterns: list[str]) -> Column:
    """With several patterns to choose from, the column carries the question which it is."""
    if needs_pattern(patterns):
        return replace(column, meaning=replace(column.meaning, question=Doubt.DATE_OR_NUMBER))
    digits = DIGIT_DATES[patterns[0]]
    meaning = Meaning(time=digits.form, digits=patterns[0])
    if len(patterns) > 1:
        meaning = replace(meaning, day_first=True, question=Doubt.DAY_OR_MONTH_FIRST)
    return replace(column, values=digits.years(column.numbers), meaning=meaning)


def needs_pattern(patterns: list[str]) -> bool:
    """Whether they differ by more than the order of day and month."""
    return patterns[1:] not in ([], [WITH_DAY_AND_MONTH_SWAPPED.get(patterns[0])])


def patterns_to_offer(numbers: Floats, name: str) -> list[str]:
    """Where the user is asked anyway, a year of two digits may stand wherever it fits."""
    patterns = likely_patterns(numbers, name)
    if patterns and patterns[0] in SHORT_DAYS:
        return list(_short_readings(numbers)) or patterns
    return patterns


def likely_patterns(numbers: Floats, name: str) -> list[str]:
    """The keys in DIGIT_DATES by which these numbers could be dates, less those that the numbers speak against."""
    readings = _readings(numbers, 1.0)
    if WEEKS in readings and column_names.names_week(name):
        return [WEEKS]
    if WEEKS in readings and not _is_evenly_spaced(readings[WEEKS]):
        del readings[WEEKS]  # 201813 before 201901 is a year's average, as some offices write it
    if not readings and column_names.names_date(name):
        readings = _readings(numbers, _LEAST_SHARE_OF_DATES)
        readings.pop(WEEKS, None)
    if SHORT_MONTHS in readings and not _are_periods(SHORT_MONTHS, readings[SHORT_MONTHS], name):
        del readings[SHORT_MONTHS]  # 2001 to 2012 are years, unless 2101 follows
    if named := [pattern for pattern in readings if column_names.says(pattern.lower(), name)]:
        return named
    short = _short_readings(numbers) if any(pattern in SHORT_DAYS for pattern in readings) else {}
    first, readings = next(iter(readings), None), readings | short
    if first is None or first in short or (short and _is_accident(first, readings[first], short)):
        patterns = _by_order_of_rows(short)
    else:
        patterns = [pattern for pattern in readings if pattern in (first, WITH_DAY_AND_MONTH_SWAPPED.get(first))]
    if len(patterns) == 2 and np.array_equal(readings[patterns[0]], readings[patterns[1]]):  # as 1 January is
        return patterns[:1]
    return patterns


def _readings(numbers: Floats, least_share: float) -> dict[str, Floats]:
    """For each pattern that makes dates of so many of the numbers, those dates."""
    start = numbers[:_CELLS_TRIED].tolist() if least_share == 1 else []
    patterns = [pattern for pattern, digits in DIGIT_DATES.items() if all(map(digits.may_fit, start))]
    if not patterns or not len(numbers):
        return {}
    numbers, readings = _distinct(numbers), {}
    for pattern in patterns:
        years = DIGIT_DATES[pattern].years(numbers)
        years = years[np.isfinite(years)]
        is_too_short = pattern in SHORT_DAYS and numbers.max() < _LEAST_SHORT_DATE
        if len(years) >= least_share * len(numbers) and not is_too_short:
            readings[pattern] = years
    return readings


def _distinct(numbers: Floats) -> Floats:
    """Each where it first comes, since a panel goes through its dates once for each unit."""
    return numbers[np.sort(np.unique(numbers, return_index=True)[1])]


def _short_readings(numbers: Floats) -> dict[str, Floats]:
    """One slip, such as 29 February 2023, must not hand the column to the reading with the year at the other end."""
    count = len(_distinct(numbers))
    least_share = min(_LEAST_SHARE_OF_DATES, (count - 1.5) / count) if count > 2 else 1.0
    readings = {pattern: years for pattern, years in _readings(numbers, least_share).items() if pattern in SHORT_DAYS}
    most = max((len(years) for pattern, years in readings.items() if pattern != "YYMMDD"), default=0)
    return {pattern: years for pattern, years in readings.items() if pattern == "YYMMDD" or len(years) == most}


def _is_accident(pattern: str, years: Floats, short: dict[str, Floats]) -> bool:
    """Whether dates with years of two digits explain better why the numbers fit this pattern."""
    if pattern == SPREADSHEET_DAYS:  # a count of days would not skip from 40131 to 40201, and again to 40301
        return any(_count_months(dates) > 2 for dates in short.values())
    # 190101, 190201, 190301 are no Januaries of 1901 to 1903.
    return bool(years.min() < 1913 and len(np.unique(np.round(years % 1, 3))) == 1)


def _by_order_of_rows(readings: dict[str, Floats]) -> list[str]:
    """240115 is 15 January 2024 or 24 January 2015. Rows mostly follow the calendar, which shows where the year is."""
    spans = {pattern: np.ptp(years) for pattern, years in readings.items()}
    ordered = [
        pattern
        for pattern, years in readings.items()
        if len(years) > 3  # fewer are in order by chance
        and _is_in_order(years)
        and (spans[pattern] < 2 * min(spans.values()) or _is_evenly_spaced(years))
    ]
    if ordered == ["YYMMDD"]:
        return ordered
    if ordered and "YYMMDD" not in ordered:
        return [pattern for pattern in readings if pattern != "YYMMDD"]
    return list(readings)


def _is_in_order(years: Floats) -> bool:
    steps = np.diff(years)
    return bool((steps > 0).all() or (steps < 0).all())


def _is_evenly_spaced(years: Floats) -> bool:
    """A long weekend may lie between two trading days."""
    steps = np.diff(np.unique(years))
    return len(steps) > 1 and bool(steps.max() < 5.5 * steps.min())


def _count_months(years: Floats) -> int:
    year, month, _ = calendar_of(np.unique(years), TimeForm.DAY)
    return len(np.unique(12 * year + month))


def _are_dates(pattern: str, numbers: Floats, name: str) -> bool | None:
    """For distinct numbers that fit the pattern. None if nothing shows whether they are dates or only look so."""
    if column_names.names_date(name):
        return True
    form, years = DIGIT_DATES[pattern].form, DIGIT_DATES[pattern].years(numbers)
    years = years[np.isfinite(years)]
    is_called_time = column_names.names_time(name) and not column_names.names_other_than_time(name)
    if pattern == WEEKS:  # half of all numbers near 200,000 fit it
        if not column_names.names_week(name) or column_names.names_other_than_time(name):
            return False
        return True if _is_evenly_spaced(years) else None
    is_round = not (numbers % 100).any()  # a salary of 42000 is not 20 April 2000
    if pattern == SPREADSHEET_DAYS or (pattern in SHORT_DAYS and is_round):
        return False
    if is_called_time and pattern not in SHORT_DAYS:  # too many numbers of five or six digits fit those
        return True
    if pattern == SHORT_MONTHS:  # rooms may be numbered 1111, 1112, 1201 too
        return None
    if form in PERIODS_IN_YEAR:
        return _are_periods(pattern, years, name)
    if len(years) < 3 or column_names.names_other_than_time(name):
        return False
    if pattern not in SHORT_DAYS:
        return True if _count_months(years) > 2 else None
    # A few numbers of six digits can be such dates by chance.
    is_series = len(years) > 3 and _is_evenly_spaced(years) and _is_in_order(years)
    if is_series and is_called_time and len(years) >= _ROWS_BEYOND_CHANCE and _count_months(years) > 1:
        return True
    is_beyond_chance = len(years) >= _ROWS_BEYOND_CHANCE or is_series
    return None if is_beyond_chance and _count_months(years) > 1 else False


def _are_periods(pattern: str, years: Floats, name: str) -> bool | None:
    """Months and quarters give themselves away by their even steps, most of all from December to January."""
    if len(years) < 3:
        return False
    months = np.sort(np.round(12 * years))
    steps = np.diff(months)
    is_shortest = steps == steps.min()
    is_even = 2 * np.count_nonzero(is_shortest) > len(steps) and steps.min() < 12
    passes_new_year = np.any(is_shortest & (np.diff(months // 12) > 0))
    if is_even and (passes_new_year or pattern == "MM.YYYY"):
        return True
    if column_names.names_other_than_time(name):
        return False
    is_spread = len(months) >= 8 and len(np.unique(months % 12)) > 3
    return None if is_even or is_spread else False

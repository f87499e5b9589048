"""Reads cells of text as dates or durations, a whole column at a time."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.time_spellings import Spelling, spelling_of
from core.data.times import (
    PERIODS_IN_YEAR,
    SECONDS_IN_DAY,
    TimeForm,
    days_from_calendar,
    days_from_week,
    moments_of,
    snapped,
    years_from_days,
    years_from_periods,
)

FIRST_SHORT_YEAR = 1930  # a year of two digits lies in the hundred from here on, as in Excel
DIGITS_ALIKE = str.maketrans("0123456789", "1" * 10)
_CELLS_AT_ONCE = 20_000  # so that no call keeps the window's thread waiting
_LONGEST = 60
_Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Times:
    """Values are NaN where a cell is no time of this form. The two readings differ only for dates like 1/2/2020."""

    form: TimeForm
    day_first: NDArray[np.float64]
    month_first: NDArray[np.float64]
    marks: frozenset[str]  # between the parts of such dates

    @property
    def allows_both_orders(self) -> bool:
        same_cells = np.array_equal(np.isnan(self.day_first), np.isnan(self.month_first))
        return same_cells and not np.array_equal(self.day_first, self.month_first, equal_nan=True)


def read_time(text: str, form: TimeForm) -> float | None:
    """One cell for a column of this form. None if it is no such time, or could be either of two dates."""
    times = read_times([" ".join(text.replace("\0", "").split())])
    if not times or times.form.is_date != form.is_date or (times.allows_both_orders and times.marks != {"."}):
        return None
    value = float(times.month_first[0] if np.isnan(times.day_first[0]) else times.day_first[0])
    if np.isnan(value):
        return None
    if not form.is_date:
        was_shortened = times.form is TimeForm.SHORT_DURATION and text.count(":") == 2
        return value * 60 if was_shortened and form is TimeForm.LONG_DURATION else value
    # A month and its first day differ by a few hours as numbers, and must compare as equal.
    day = moments_of(np.array([value]), times.form)[0]
    if form in PERIODS_IN_YEAR and day == moments_of(np.array([value]), form)[0]:
        return snapped(value, form)
    if times.form in PERIODS_IN_YEAR:
        return float(years_from_days(day.astype(np.float64), "1970-01-01"))
    return value


def read_times(cells: Sequence[str]) -> Times | None:
    """In the form that most of the cells have. None if none has any."""
    distinct = list(dict.fromkeys(cells))
    if 2 * len(distinct) > len(cells) or not (times := _read_each(distinct)):
        return _read_each(cells)
    places = np.fromiter(map({cell: at for at, cell in enumerate(distinct)}.__getitem__, cells), np.intp, len(cells))
    return replace(times, day_first=times.day_first[places], month_first=times.month_first[places])


def _read_each(cells: Sequence[str]) -> Times | None:
    forms = np.full(len(cells), "", dtype=object)
    readings = np.full((2, len(cells)), np.nan)
    counts, marks, has_clock = Counter[TimeForm](), set[str](), False
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        for spelling, places, parts in _spelled(cells[start : start + _CELLS_AT_ONCE]):
            readings[:, start + places] = _values(spelling, parts)
            forms[start + places] = spelling.form
            counts[spelling.form] += len(places)
            has_clock = has_clock or (spelling.form is TimeForm.DAY and bool(np.any(_clock_seconds(spelling, parts))))
            marks |= {spelling.words["mark"]} if "first" in parts else set()
    if not counts:
        return None
    form = counts.most_common(1)[0][0]
    if not form.is_date:
        return _durations(
            np.where([isinstance(f, TimeForm) and not f.is_date for f in forms], readings[0], np.nan), counts
        )
    if len(counts) > 1:
        readings[:, forms != form] = np.nan
    form = TimeForm.MOMENT if has_clock and form is TimeForm.DAY else form
    return Times(form, readings[0], readings[1], frozenset(marks))


def _durations(minutes: NDArray[np.float64], counts: Counter[TimeForm]) -> Times:
    form = TimeForm.LONG_DURATION if counts[TimeForm.LONG_DURATION] else TimeForm.SHORT_DURATION
    if not counts[TimeForm.SHORT_DURATION] and not np.nansum(minutes % 1):
        form, minutes = TimeForm.SHORT_DURATION, minutes / 60  # a spreadsheet turns a typed 21:30 into 21:30:00
    return Times(form, minutes, minutes, frozenset())


def _spelled(cells: Sequence[str]) -> list[tuple[Spelling, NDArray[np.intp], dict[str, _Integers]]]:
    """For each pattern that is a time: its cells' places, and the numbers in their parts."""
    patterns = "\0".join(cells).translate(DIGITS_ALIKE).split("\0")
    places: dict[str, Any] = {patterns[0]: range(len(cells))}
    if patterns.count(patterns[0]) < len(cells):
        places = defaultdict(list)
        for at, pattern in enumerate(patterns):
            places[pattern].append(at)
    found = []
    for pattern, rows in places.items():
        if len(pattern) <= _LONGEST and (spelling := spelling_of(pattern)):
            letters = np.frombuffer("".join([cells[at] for at in rows]).encode("utf-32-le"), "<u4")
            digits = letters.reshape(len(rows), -1).astype(np.int64) - ord("0")
            parts = {name: digits[:, a:b] @ 10 ** np.arange(b - a)[::-1] for name, (a, b) in spelling.digits.items()}
            found.append((spelling, np.array(rows), parts))
    return found


def _values(spelling: Spelling, parts: dict[str, _Integers]) -> Any:
    """One row of values, or one for day first and one for month first."""
    if not spelling.form.is_date:
        seconds = _clock_seconds(spelling, parts) * (-1 if "minus" in spelling.words else 1)
        is_valid = (parts.get("second", 0) < 60) & ((parts["minute"] < 60) | ("hour" not in parts))
        return np.where(is_valid, seconds / 60, np.nan)
    year = parts["year"]
    if len(spelling.words["year"]) == 2:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    month = np.full(len(year), spelling.month) if spelling.month else parts.get("month")
    if spelling.form in PERIODS_IN_YEAR:
        period = 6 * parts["half_year"] - 5 if "half_year" in parts else parts.get("quarter", month)
        if roman := spelling.words.get("roman"):
            period = np.full(len(year), ("i", "ii", "iii", "iv").index(roman) + 1)
        count = PERIODS_IN_YEAR[spelling.form]
        assert period is not None
        is_valid = (period >= 1) & (period <= count) & (year >= 1000) & (year < 2300)  # unlike a part's number
        return np.where(is_valid, years_from_periods(count * year + period - 1, count), np.nan)
    if "week" in parts:
        days = days_from_week(year, parts["week"])
    elif month is None:
        first, second = parts["first"], parts["next"]
        days = np.array([days_from_calendar(year, second, first), days_from_calendar(year, first, second)])
    else:
        days = days_from_calendar(year, month, parts["day"])
    return years_from_days(days + _day_share(spelling, parts))


def _day_share(spelling: Spelling, parts: dict[str, _Integers]) -> Any:
    """A time zone is taken off, unless every time is midnight: then the cells are plain days."""
    seconds = _clock_seconds(spelling, parts)
    if not np.any(seconds):
        return 0.0
    zone = 3600 * parts.get("zone_hour", 0) + 60 * parts.get("zone_minute", 0)
    shifted = seconds + (zone if spelling.words.get("zone_sign") == "-" else -zone)
    return np.where((seconds <= SECONDS_IN_DAY) & (parts["minute"] < 60), shifted / SECONDS_IN_DAY, np.nan)


def _clock_seconds(spelling: Spelling, parts: dict[str, _Integers]) -> Any:
    hour = parts.get("hour", 0)
    if half := spelling.words.get("half"):
        hour = hour % 12 + (12 if half == "pm" else 0)
    fraction = parts.get("fraction", 0) / 10 ** len(spelling.words.get("fraction", ""))
    return 3600 * hour + 60 * parts.get("minute", 0) + parts.get("second", 0) + fraction

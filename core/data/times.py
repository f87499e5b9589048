"""Dates and durations as numbers, and how each is written.

A date is kept in years, as 2020.25, so that a slope against it is per year. A year has 365.25 days, counted
from 1 January 2000. That keeps time linear, and from 1901 to 2099 each day lies within its own year.
"""

from __future__ import annotations

import math
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

DAYS_IN_YEAR = 365.25
SECONDS_IN_DAY = 86_400
ORIGIN_YEAR = 2000
_ORIGIN = np.datetime64(f"{ORIGIN_YEAR}-01-01", "D")
_ORIGIN_MONTH = _ORIGIN.astype("datetime64[M]")
FIRST_YEAR, END_YEAR = 1, 10_000


class TimeForm(StrEnum):
    DAY = "day"  # 2020-03-15
    MOMENT = "moment"  # 2020-03-15 08:30:00
    MONTH = "month"  # 2020-03, a twelfth of a year each
    QUARTER = "quarter"  # 2020-Q1
    SHORT_DURATION = "short duration"  # 21:30 is 21.5, whether those are hours or minutes
    LONG_DURATION = "long duration"  # 1:05:30 is 65.5 minutes

    @property
    def is_date(self) -> bool:
        return self not in (TimeForm.SHORT_DURATION, TimeForm.LONG_DURATION)


PERIODS_IN_YEAR = {TimeForm.MONTH: 12, TimeForm.QUARTER: 4}


def years_from_days(days: Any, origin: str = str(_ORIGIN)) -> Any:
    """For days counted from the date `origin`."""
    shift = (np.datetime64(origin, "D") - _ORIGIN).astype(np.float64)
    return ORIGIN_YEAR + (days + shift) / DAYS_IN_YEAR


def years_from_periods(periods: Any, periods_in_year: int) -> Any:
    """For months or quarters counted from the start of the year 0."""
    return periods / periods_in_year


def days_from_calendar(year: NDArray[Any], month: NDArray[Any], day: NDArray[Any]) -> NDArray[np.float64]:
    """Days since the origin, and NaN where there is no such date."""
    months = _ORIGIN_MONTH + (12 * (year - ORIGIN_YEAR) + month - 1).astype("timedelta64[M]")
    dates = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    exists = (month >= 1) & (month <= 12) & (year >= FIRST_YEAR) & (dates.astype("datetime64[M]") == months)
    return np.where(exists, (dates - _ORIGIN).astype(np.float64), np.nan)


def days_from_week(year: NDArray[Any], week: NDArray[Any]) -> NDArray[np.float64]:
    """For its Monday. The first week of a year is the one with 4 January, and the origin is a Saturday."""
    fourth = days_from_calendar(year, np.ones_like(year), np.full_like(year, 4))
    return np.where((week >= 1) & (week <= 53), fourth - (fourth + 5) % 7 + 7 * (week - 1), np.nan)


def week_of(years: NDArray[np.float64]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The year and the week's number. A week belongs to the year of its Thursday."""
    days = np.round((years - ORIGIN_YEAR) * DAYS_IN_YEAR)
    year, _, _ = calendar_of(years_from_days(days - (days + 5) % 7 + 3), TimeForm.DAY)
    return year, (days - days_from_week(year, np.ones_like(year))) // 7 + 1


def moments_of(years: NDArray[np.float64], form: TimeForm) -> NDArray[np.datetime64]:
    """The nearest day or moment, or the first day of the nearest month or quarter. NaT where there is none."""
    is_date = (years > FIRST_YEAR - 0.5) & (years < END_YEAR + 0.5)
    since = np.where(is_date, years - ORIGIN_YEAR, 0.0)
    if form in PERIODS_IN_YEAR:
        months = np.round(since * PERIODS_IN_YEAR[form]) * (12 // PERIODS_IN_YEAR[form])
        moments = (_ORIGIN_MONTH + months.astype("timedelta64[M]")).astype("datetime64[D]")
    elif form is TimeForm.DAY:
        moments = _ORIGIN + np.round(since * DAYS_IN_YEAR).astype("timedelta64[D]")
    else:
        moments = _ORIGIN + np.round(since * DAYS_IN_YEAR * SECONDS_IN_DAY * 1000).astype("timedelta64[ms]")
    return np.where(is_date, moments, np.array("NaT", moments.dtype))


def calendar_of(years: NDArray[np.float64], form: TimeForm) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The year, month and day of dates that aren't missing."""
    dates = moments_of(years, form).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    year, month = np.divmod((months - _ORIGIN_MONTH).astype(np.int64), 12)
    return ORIGIN_YEAR + year, month + 1, (dates - months).astype(np.int64) + 1


def snapped(value: float, form: TimeForm) -> float:
    """The nearest whole day, month or quarter, or else the nearest second."""
    if form in PERIODS_IN_YEAR:
        return float(years_from_periods(np.round(value * PERIODS_IN_YEAR[form]), PERIODS_IN_YEAR[form]))
    if not form.is_date:
        return float(np.round(value * 60) / 60)
    steps = 1 if form is TimeForm.DAY else SECONDS_IN_DAY
    return float(years_from_days(np.round((value - ORIGIN_YEAR) * DAYS_IN_YEAR * steps) / steps))


def write_times(values: NDArray[np.float64], form: TimeForm) -> list[str]:
    """In spellings that are read in only one way. A missing value is "", and one past the calendar a number."""
    if not form.is_date:
        return [_duration_text(value, form) for value in values.tolist()]
    texts: list[str] = np.datetime_as_string(moments := moments_of(values, form)).tolist()
    if form is TimeForm.MONTH:
        texts = [text[:-3] for text in texts]
    elif form is TimeForm.QUARTER:
        texts = [f"{text[:-6]}-Q{(int(text[-5:-3] or 0) + 2) // 3}" for text in texts]
    elif form is TimeForm.MOMENT:
        texts = [text.replace("T", " ").removesuffix(".000") for text in texts]
    for at in np.flatnonzero(np.isnat(moments)).tolist():
        texts[at] = f"{values[at]:g}" if math.isfinite(values[at]) else ""
    return texts


def write_time(value: float, form: TimeForm) -> str:
    return write_times(np.array([value], dtype=np.float64), form)[0]


def _duration_text(value: float, form: TimeForm) -> str:
    if not abs(value) < 1e12:
        return f"{value:g}" if math.isfinite(value) else ""
    minutes, thousandths = divmod(round(abs(value) * 60_000), 60_000)
    start = f"{minutes // 60}:{minutes % 60:02}" if form is TimeForm.LONG_DURATION else str(minutes)
    fraction = f".{thousandths % 1000:03}".rstrip("0").rstrip(".")
    return f"{'-' if value < 0 else ''}{start}:{thousandths // 1000:02}{fraction}"

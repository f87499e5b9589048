"""The ways to write a date as a number, such as 201801, 01.2018 and 15012018."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.data.dataset import Floats
from core.data.time_reading import FIRST_SHORT_YEAR
from core.data.times import (
    DAYS_IN_YEAR,
    PERIODS_IN_YEAR,
    SECONDS_IN_DAY,
    TimeForm,
    calendar_of,
    days_from_calendar,
    days_from_week,
    moments_of,
    week_of,
    years_from_days,
    years_from_periods,
)

_FIRST_YEAR, _LAST_YEAR = 1700, 2100
_FIRST_SPREADSHEET_DAY, _LAST_SPREADSHEET_DAY = 27_000, 60_000  # 1973 to 2064; Stata and SAS count fewer days
_SPREADSHEET_ORIGIN = "1899-12-30"
_FLOAT_ERROR = 0.02  # in the last digit; Stata keeps 2018.01 in 32 bits
_LOOKS = {"YYYY": r"(1[7-9]|2[01])\d\d", "MM": r"(0[1-9]|1[0-2])", "DD": r"[0-3]\d"}
SPREADSHEET_DAYS, WEEKS, SHORT_MONTHS = "days", "YYYYWW", "YYMM"
SHORT_DAYS = ("YYMMDD", "DDMMYY", "MMDDYY")


@dataclass(frozen=True)
class DigitDate:
    """`pattern` has a letter for each digit, as "MM.YYYY" has. The time of day is in small letters."""

    pattern: str

    @property
    def form(self) -> TimeForm:
        if "h" in self.pattern:
            return TimeForm.MOMENT
        if "D" in self.pattern or "W" in self.pattern:
            return TimeForm.DAY
        return TimeForm.MONTH if "M" in self.pattern else TimeForm.QUARTER

    def may_fit(self, number: float) -> bool:
        return self._look.fullmatch(f"{number * self._scale:0{len(self._letters)}.0f}") is not None

    def years(self, numbers: Floats) -> Floats:
        """NaN where a number is no such date."""
        letters = self._letters
        scaled = np.where(np.abs(numbers) < 1e14, numbers, 0.0) * self._scale
        whole = np.round(scaled).astype(np.int64)
        parts = {letter: whole // self._place(letter) % 10 ** letters.count(letter) for letter in set(letters)}
        year = parts["Y"]
        if self._has_short_year:
            year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
        is_valid = (np.abs(scaled - whole) < _FLOAT_ERROR) & (whole > 0) & (whole < 10 ** len(letters))
        is_valid &= (year >= _FIRST_YEAR) & (year <= _LAST_YEAR)
        if not is_valid.any():
            return np.full(len(numbers), np.nan)
        if "W" in parts:
            return np.where(is_valid, years_from_days(days_from_week(year, parts["W"])), np.nan)
        if "D" in parts:
            hour, minute, second = (parts.get(letter, 0) for letter in "hms")
            is_valid &= (hour <= 24) & (minute < 60) & (second < 60)
            seconds = 3600 * hour + 60 * minute + second
            days = days_from_calendar(year, parts["M"], parts["D"]) + seconds / SECONDS_IN_DAY
            return np.where(is_valid, years_from_days(days), np.nan)
        period, count = parts["M" if "M" in parts else "Q"], PERIODS_IN_YEAR[self.form]
        is_valid &= (period >= 1) & (period <= count)
        return np.where(is_valid, years_from_periods(count * year + period - 1, count), np.nan)

    def numbers(self, years: Floats) -> Floats:
        known = np.nan_to_num(years, nan=2000.0)
        year, month, day = calendar_of(known, self.form)
        parts = {"Y": year % 100 if self._has_short_year else year, "Q": (month + 2) // 3, "M": month, "D": day}
        if "W" in self.pattern:
            parts["Y"], parts["W"] = week_of(known)
        if self.form is TimeForm.MOMENT:
            seconds = moments_of(known, self.form).astype("datetime64[s]").astype(np.int64) % SECONDS_IN_DAY
            parts |= {"h": seconds // 3600, "m": seconds // 60 % 60, "s": seconds % 60}
        whole = sum(part * self._place(letter) for letter, part in parts.items() if letter in self.pattern)
        return np.where(np.isnan(years), np.nan, whole / self._scale)

    @property
    def _has_short_year(self) -> bool:
        return "YYYY" not in self.pattern

    @cached_property
    def _letters(self) -> str:
        return self.pattern.replace(".", "")

    @cached_property
    def _look(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"YYYY|MM|DD|.", lambda part: _LOOKS.get(part[0], r"\d"), self._letters))

    @cached_property
    def _scale(self) -> int:
        """What turns such a number into a whole one."""
        return int(10 ** len(self.pattern.partition(".")[2]))

    def _place(self, letter: str) -> int:
        """What the last digit with this letter is worth in that whole number."""
        return int(10 ** len(self._letters.rpartition(letter)[2]))


class SpreadsheetDays:
    """A spreadsheet counts days, and a CSV file gets the count where the cell had no date format."""

    form = TimeForm.DAY

    def may_fit(self, number: float) -> bool:
        return _FIRST_SPREADSHEET_DAY < number < _LAST_SPREADSHEET_DAY

    def years(self, numbers: Floats) -> Floats:
        is_valid = (numbers > _FIRST_SPREADSHEET_DAY) & (numbers < _LAST_SPREADSHEET_DAY) & (numbers % 1 == 0)
        return np.where(is_valid, years_from_days(numbers, _SPREADSHEET_ORIGIN), np.nan)

    def numbers(self, years: Floats) -> Floats:
        days: Floats = np.round((years - years_from_days(0, _SPREADSHEET_ORIGIN)) * DAYS_IN_YEAR)
        return days


# Of those that fit the same numbers, the more usual comes first.
DIGIT_DATES: dict[str, DigitDate | SpreadsheetDays] = {
    **{pattern: DigitDate(pattern) for pattern in ("YYYYMMDD", "YYYYMM", "YYYYQ", "MM.YYYY", "YYYY.Q", "YYYY.MM")},
    SPREADSHEET_DAYS: SpreadsheetDays(),
    **{pattern: DigitDate(pattern) for pattern in ("MMYYYY", "DDMMYYYY", "MMDDYYYY", *SHORT_DAYS, SHORT_MONTHS)},
    **{pattern: DigitDate(pattern) for pattern in ("YYYYMMDDhh", "YYYYMMDDhhmm", "YYYYMMDDhhmmss", WEEKS)},
}
_TWINS = (("DDMMYYYY", "MMDDYYYY"), ("DDMMYY", "MMDDYY"))
WITH_DAY_AND_MONTH_SWAPPED = {one: other for twins in _TWINS for one, other in (twins, twins[::-1])}


def may_be_digit_dates(numbers: list[float]) -> bool:
    """Whether most of a few numbers look like dates of one pattern. This spares most columns the full test."""
    like_dates = [number for number in numbers if _has_size_of_date(number)]
    if 2 * len(like_dates) < len(numbers):
        return False
    return any(2 * sum(map(digits.may_fit, like_dates)) >= len(numbers) for digits in DIGIT_DATES.values())


def _has_size_of_date(number: float) -> bool:
    if number % 1 == 0:
        return number > 1000
    year = 10_000 * (number % 1) if 1 < number < 13 else number
    return _FIRST_YEAR <= year <= _LAST_YEAR + 1

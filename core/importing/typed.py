"""What is typed or pasted into a column of numbers, which may hold dates, durations or labelled codes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from core.data.dataset import Floats
from core.data.meaning import Meaning
from core.data.time_reading import read_times
from core.data.times import END_YEAR, PERIODS_IN_YEAR, TimeForm, calendar_of, snapped, write_time, years_from_periods
from core.errors import InputError
from core.importing.meaning.digit_dates import DIGIT_DATES
from core.importing.numbers import is_missing, is_number, parse_typed
from core.shortening import excerpt, first_few_quoted
from core.translation import tr

_EXAMPLE_DATE = 2024.2
_EARLIEST_TYPED_YEAR = 1000


def parse_cell(text: str, meaning: Meaning) -> float:
    """NaN if it is blank or a missing marker. Raises InputError, which says what to type."""
    text = text.strip()
    if (number := meaning.number_of(text)) is not None:
        return _start_of_period(number, meaning)
    if meaning.is_date and not is_missing(text):
        return _date_from_number(text, meaning)
    if meaning.labels and not is_missing(text) and not is_number(text):
        labels = first_few_quoted([label for _, label in meaning.labels], 6)
        message = tr("“{text}” is neither a number nor one of this column’s labels: {labels}.")
        raise InputError(message.format(text=excerpt(text), labels=labels))
    return parse_typed(text)


def parse_cells(cells: Sequence[str], meaning: Meaning) -> Floats:
    """Pasted cells. Among them, one 13/2/2024 shows the order of day and month for all."""
    values = np.full(len(cells), np.nan)
    times = read_times([cell.strip() for cell in cells]) if meaning.is_date and cells else None
    if times and times.form is meaning.time and not times.allows_both_orders:
        values = max(times.day_first, times.month_first, key=lambda reading: np.isfinite(reading).sum())
    others = np.flatnonzero(np.isnan(values)).tolist()
    known = {cell: parse_cell(cell, meaning) for cell in dict.fromkeys(cells[at] for at in others)}
    values[others] = [known[cells[at]] for at in others]
    return values


def _start_of_period(number: float, meaning: Meaning) -> float:
    """A day that is typed among months or quarters stands for the one that holds it."""
    if meaning.time is None or meaning.time not in PERIODS_IN_YEAR or number == snapped(number, meaning.time):
        return number
    year, month, _ = calendar_of(np.array([number]), TimeForm.DAY)
    count = PERIODS_IN_YEAR[meaning.time]
    return float(years_from_periods(count * year[0] + (month[0] - 1) * count // 12, count))


def _date_from_number(text: str, meaning: Meaning) -> float:
    """The file's own digits, such as 201801, or a year."""
    assert meaning.time
    number = parse_typed(text) if is_number(text) else math.nan
    if meaning.digits in DIGIT_DATES:
        years = float(DIGIT_DATES[meaning.digits].years(np.array([number]))[0])
        if not math.isnan(years):
            return years
    if number.is_integer() and _EARLIEST_TYPED_YEAR <= number < END_YEAR:
        return meaning.number_of(f"{number:.0f}-01") or number
    times = read_times([text.replace("\0", "")])
    message = tr("“{text}” is not a date. Type one such as {example}.")
    if times and times.allows_both_orders:
        message = tr("“{text}” could be two different dates. Type the year first, as in {example}.")
    raise InputError(message.format(text=excerpt(text), example=write_time(_EXAMPLE_DATE, meaning.time)))

"""Finds the columns of text that hold dates or durations."""

from __future__ import annotations

import re

import numpy as np

from core.data.dataset import Column, Floats
from core.data.meaning import Doubt
from core.data.time_reading import Times, read_times
from core.data.times import PERIODS_IN_YEAR, TimeForm
from core.importing.meaning import column_names
from core.importing.meaning.guessing import Context, guessed
from core.importing.numbers import is_missing
from core.shortening import excerpt, first_few_quoted
from core.translation import tr

_CELLS_TRIED = 30
_YEAR_OR_QUARTER = re.compile(r"(1[6-9]|20)\d\d([- ]?Q[1-4])?")
_MONTH_AND_DAY = re.compile(r"([^\W\d]+)\.?[-/ ]([0-2]\d|3[01])")
_DAY_AND_MONTH = re.compile(r"([0-2]\d|3[01])-([^\W\d]+)")


def with_times(columns: list[Column], context: Context, notes: list[str]) -> list[Column]:
    """One column with a 13th of the month shows the order of day and month for all."""
    found = [_times_in(column, context) for column in columns]
    shown_orders = {order for times in found if times and (order := _shown_order(times)) is not None}
    return [
        _as_times(column, times, shown_orders, context, notes) if times else column
        for column, times in zip(columns, found, strict=True)
    ]


def _as_times(column: Column, times: Times, shown_orders: set[bool], context: Context, notes: list[str]) -> Column:
    """The column stays text if too many of its cells are no times."""
    day_first, question = _order_of(times, shown_orders)
    values = times.month_first if day_first is False else times.day_first
    observed = context.observed
    others = [cell for cell in column.values[observed][np.isnan(values[observed])] if not is_missing(cell)]
    # Statistics offices put a series' years, quarters and months in one column.
    longer = [cell for cell in others if times.form in PERIODS_IN_YEAR and _YEAR_OR_QUARTER.fullmatch(cell)]
    unread = [cell for cell in others if not (longer and _YEAR_OR_QUARTER.fullmatch(cell))]
    if len(unread) > max(1, len(values) // 10) or np.isfinite(values).sum() < max(1, 2 * len(others)):
        return column
    for cells, note in (
        (longer, tr("In “{name}”, periods that are longer than the others count as missing: {count:,} ({cells}).")),
        (unread, tr("In “{name}”, cells that are no dates or times count as missing: {count:,} ({cells}).")),
    ):
        if cells:
            quoted = first_few_quoted([*map(excerpt, cells[:4])], 3)
            notes.append(note.format(name=column.name, count=len(cells), cells=quoted))
    day_first = day_first if times.allows_both_orders else None
    return guessed(column, values, time=times.form, day_first=day_first, question=question)


def _order_of(times: Times, shown_orders: set[bool]) -> tuple[bool | None, Doubt | None]:
    """Whether the day comes first, and the question if that is only for the time being."""
    if not times.allows_both_orders:
        return _shown_order(times), None
    if times.marks == {"."}:  # nobody writes the month first between points
        return True, None
    if len(shown_orders) == 1:
        return True in shown_orders, None
    return _is_more_even(times.day_first, times.month_first), Doubt.DAY_OR_MONTH_FIRST


def _times_in(column: Column, context: Context) -> Times | None:
    if column.is_numeric:
        return None
    filled = column.values if column.values[0] else column.values[column.present]
    if not read_times([*filled[:_CELLS_TRIED], *filled[-_CELLS_TRIED:]]):
        return None
    context.on_column()
    cells = column.values.tolist()
    times = read_times(cells)
    if not times or times.form is not TimeForm.MONTH:
        return times
    distinct = [cell for cell in dict.fromkeys(cells[:5000]) if cell]
    if distinct and all(re.fullmatch(r"\d{4}[-/][1-4]", cell) for cell in distinct):  # quarters, or a school's terms
        is_quarter = column_names.names_quarter(column.name)
        return read_times([f"{cell[:-1]}Q{cell[-1:]}" for cell in cells]) if is_quarter else None
    return None if distinct and (_are_seasons(distinct) or _are_days_without_a_year(distinct)) else times


def _are_seasons(distinct: list[str]) -> bool:
    """Such as 2009-10 and 2010-11."""
    spans = [re.fullmatch(r"(\d{4})[-/_](\d\d)", cell) for cell in distinct]
    return all(span and (int(span[1]) + 1) % 100 == int(span[2]) for span in spans)


def _are_days_without_a_year(distinct: list[str]) -> bool:
    """Jan 18 is a month before Feb 18, and a day before Jan 19."""
    months, numbers = [], []
    for cell in distinct:
        if match := _MONTH_AND_DAY.fullmatch(cell):
            month, number = match.groups()
        elif match := _DAY_AND_MONTH.fullmatch(cell):
            number, month = match.groups()
        else:
            return False
        months.append(month)
        numbers.append(number)
    stays_in_a_month = any(len(set(months[at : at + 3])) == 1 for at in range(len(months) - 2))
    is_spreadsheet_month = re.fullmatch(r"\D+-\d\d", distinct[0])
    return stays_in_a_month or (len(set(numbers)) == len(numbers) and not is_spreadsheet_month)


def _shown_order(times: Times) -> bool | None:
    """Whether the day comes first, if more cells are dates in one order than in the other."""
    day_first, month_first = np.isfinite(times.day_first).sum(), np.isfinite(times.month_first).sum()
    return None if day_first == month_first else bool(day_first > month_first)


def _is_more_even(values: Floats, others: Floats) -> bool:
    """Which reading to show while the question is open."""

    def unevenness(years: Floats) -> float:
        steps = np.diff(np.unique(years[np.isfinite(years)]))
        return round(float(steps.max() / steps.min())) if len(steps) else 1

    return unevenness(values) <= unevenness(others)

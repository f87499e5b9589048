"""Turns positions on the plot into values that read well in the table."""

from dataclasses import dataclass

import numpy as np

from core.data.cells import Cells
from core.data.dataset import Dataset, Floats, Rows
from core.data.formula import Formula
from core.data.formula.solving import solvable_columns, solve
from core.data.times import DAYS_IN_YEAR, PERIODS_IN_YEAR, TimeForm, snapped
from core.digits import magnitude, round_to_step
from core.editing.edits import Edit, SetCells
from core.editing.state import Line, State
from core.model.terms import Term

Aim = tuple[float, float]  # a position on an axis, and the size of one pixel there
_STEPS_IN_YEAR = {**PERIODS_IN_YEAR, TimeForm.DAY: DAYS_IN_YEAR}


@dataclass(frozen=True)
class Lever:
    """The stored column that changes when a point moves along the axis of this formula."""

    formula: Formula
    column: str

    def value_at(self, aim: Aim, cells: Cells) -> float | None:
        """For one row, rounded to what a pixel can tell apart. None where no value leads there.

        It steps over a code for a missing value, such as 99, where the point would vanish under the pointer.
        """
        (position, pixel), codes = aim, cells.data[self.column].meaning.missing_codes
        nearby = (self._rounded_at(position + pixels * pixel, pixel, cells) for pixels in range(3))
        return next((value for value in nearby if value not in codes), None)

    def _rounded_at(self, position: float, pixel: float, cells: Cells) -> float | None:
        value, beside = solve(self.formula, self.column, np.array([position, position + pixel]), cells).tolist()
        if np.isnan(value):
            return None
        if time := cells.data[self.column].meaning.time:
            return snapped(value, time)
        if self.formula.column == self.column:
            return round_to_step(value, pixel)
        return round_to_step(value, float(np.fmin(abs(beside - value), abs(value) / 10)))


def levers(state: State) -> tuple[Lever | None, Lever | None]:
    """For x and for y. None where a point can't move that way: along categories, or a condition such as cigs > 0."""
    data, y = state.data, state.model.y
    x = Term.of(state.model.x, data).inputs[0]
    for_y = next((name for name in solvable_columns(y, data) if name not in data.sources(x)), None)
    for_x = next(iter(solvable_columns(x, data)), None)
    return None if for_x is None else Lever(x, for_x), None if for_y is None else Lever(y, for_y)


def moved_cells(state: State, row: int, x: Aim | None, y: Aim | None) -> dict[str, float]:
    """The row's new values. Along an axis with no aim, or with no lever, it keeps its value to the last digit."""
    return _solved(state, state.data, row, x, y)


def new_cells(state: State, x: Aim, y: Aim) -> dict[str, float] | None:
    """For a point added there. None where the two positions don't give the row all that the model needs."""
    values = _solved(state, state.data.blank_rows(1), 0, x, y)
    needed = set(state.model.sources(state.data))
    return values if needed <= values.keys() and np.isfinite(list(values.values())).all() else None


def _solved(state: State, data: Dataset, row: int, *aims: Aim | None) -> dict[str, float]:
    values: dict[str, float] = {}
    for lever, aim in zip(levers(state), aims, strict=True):
        if lever:
            given = {Formula.of_column(name): np.array([value]) for name, value in values.items()}
            value = lever.value_at(aim, Cells(data, slice(row, row + 1), given)) if aim else None
            values[lever.column] = float(data[lever.column].values[row]) if value is None else value
    return values


def key_step(pixel: float) -> float:
    """A round distance of one to ten pixels."""
    return 10.0 ** (magnitude(pixel) + 1)


def nudge(data: Dataset, rows: Rows, lever: Lever, step: float) -> Edit:
    """Moves the rows by `step` along the lever's axis."""
    old = data[lever.column].values[rows]
    with np.errstate(over="ignore", invalid="ignore"):
        if lever.formula.column == lever.column:
            # Keep 0.1 + 0.2 from showing as 0.30000000000000004, without touching digits that the user gave.
            finest = np.maximum(np.abs(old), abs(step)) * 1e-14
            new = np.where(finest < 1e-2, _rounded(old + step, finest), old + step)
        else:
            cells = Cells(data, rows)
            new = solve(lever.formula, lever.column, cells.values(lever.formula).numbers + step, cells)
            new = _rounded(new, np.minimum(np.abs(new - old), np.abs(new)) / 10)
    if (time := data[lever.column].meaning.time) and time in _STEPS_IN_YEAR:
        new = _whole_dates(old, new, time)
    return SetCells(lever.column, rows, np.where(np.isfinite(new), new, old) + 0.0)


def _whole_dates(old: Floats, new: Floats, time: TimeForm) -> Floats:
    """Each moves by a day or a period at least."""
    moved = old + np.sign(new - old) * np.maximum(np.abs(new - old), 1 / _STEPS_IN_YEAR[time])
    dates, places = np.unique(moved, return_inverse=True)
    return np.array([snapped(date, time) for date in dates.tolist()])[places]


def _rounded(values: Floats, finest: Floats) -> Floats:
    scale = 10.0 ** -np.floor(np.log10(finest, out=np.zeros(len(values)), where=finest > 0))
    tidy = np.round(values * scale) / scale
    return np.where(np.isfinite(tidy) & (finest > 0), tidy, values)


def line_through(pivot: tuple[float, float], handle: tuple[float, float], pixel_y: float) -> Line:
    """The line through two points, with no more digits than a pixel's height calls for."""
    (pivot_x, pivot_y), (x, y) = pivot, handle
    slope = round_to_step((y - pivot_y) / (x - pivot_x), pixel_y / abs(x - pivot_x))
    return Line(round_to_step(pivot_y - slope * pivot_x, pixel_y / 2), slope)

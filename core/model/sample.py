"""Which rows a regression uses, why it leaves the others out, and the values that it sees."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.data.cells import Cells
from core.data.dataset import ALL, Dataset, Flags, Floats, RowChoice
from core.data.formula import Formula
from core.model.model import Model
from core.model.terms import Design

_CELLS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Observations:
    """y, the horizontal axis and each input of a design, for some rows. NaN where there is no value."""

    y: Floats
    x: Floats
    inputs: Mapping[Formula, Floats]

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: RowChoice) -> "Observations":
        taken = {id(values): values[rows] for values in (self.y, *self.inputs.values())}  # x is one of the inputs
        return Observations(taken[id(self.y)], taken[id(self.x)], {f: taken[id(v)] for f, v in self.inputs.items()})

    @cached_property
    def has_regressors(self) -> Flags:
        inputs, lacking = list(self.inputs.values()), np.zeros(len(self), dtype=bool)
        at_once = _CELLS_AT_ONCE // (len(self) + 1) + 1
        for start in range(0, len(inputs), at_once):
            lacking |= np.isnan(inputs[start : start + at_once]).any(axis=0)
        return ~lacking

    @property
    def has_all(self) -> Flags:
        return self.has_regressors & ~np.isnan(self.y)


def observe(cells: Cells, design: Design) -> Observations:
    inputs = cells.numbers(design.inputs)
    return Observations(cells.values(design.model.y).numbers, inputs[design.horizontal], inputs)


def passes_filter(cells: Cells, model: Model) -> Flags:
    return holds(model.where, cells) if model.where else np.ones(len(cells), dtype=bool)


def holds(condition: Formula, cells: Cells) -> Flags:
    """False also where the condition has no value."""
    return np.abs(cells.values(condition).numbers) > 0


@dataclass(frozen=True, eq=False)
class Sample:
    passes: Flags  # the filter
    complete: Flags  # it passes, and every formula has a value, so the row can be drawn
    used: Flags
    held_out: Flags
    n_filtered: int
    n_missing: int
    n_undefined: int  # its cells are filled, but a formula has no value, as log(0) has none
    n_excluded: int
    n_held_out: int

    @property
    def n_left_out(self) -> int:
        return self.n_filtered + self.n_missing + self.n_undefined + self.n_excluded

    @cached_property
    def rows(self) -> RowChoice:
        """The used rows, as a slice where that spares a copy."""
        return ALL if self.used.all() else self.used

    def has_rows_of(self, other: "Sample") -> bool:
        return self.used is other.used or np.array_equal(self.used, other.used)


def choose_sample(data: Dataset, model: Model, hold_out: bool = False, observed: Observations | None = None) -> Sample:
    """`observed` spares computing the formulas again, for a caller that has them for every row."""
    cells = Cells(data)
    if observed is None:
        observed = observe(cells, Design.of(model, data))
    passes = passes_filter(cells, model)
    complete = passes & observed.has_all
    usable = complete & ~data.excluded
    held_out = usable & data.held_out if hold_out else np.zeros(len(data), dtype=bool)
    incomplete = np.flatnonzero(passes & ~complete)
    filled = np.ones(len(incomplete), dtype=bool)
    for name in {source for formula in (model.y, *model.xs) for source in data.sources(formula)}:
        filled &= ~np.isnan(data[name].numbers[incomplete])
    n_passing, n_complete, n_usable, n_held_out, n_undefined = (
        int(np.count_nonzero(flags)) for flags in (passes, complete, usable, held_out, filled)
    )
    return Sample(
        passes=passes,
        complete=complete,
        used=usable & ~held_out,
        held_out=held_out,
        n_filtered=len(data) - n_passing,
        n_missing=len(incomplete) - n_undefined,
        n_undefined=n_undefined,
        n_excluded=n_complete - n_usable,
        n_held_out=n_held_out,
    )

"""Keeps a regression up to date while one row is dragged, at a cost that doesn't depend on the other rows."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from core.data.cells import Cells
from core.data.formula import Formula
from core.errors import InputError
from core.fitting.basis import Basis
from core.fitting.downdating import without_row
from core.fitting.factor import Factor
from core.fitting.regression import LIVE_ROWS, Held, Regression
from core.fitting.rounding import observe_rounding
from core.model.sample import Observations, Sample, choose_sample, observe, passes_filter

_FAR_OUTSIDE_BASIS = 1e5


def _factor_without(start: Regression, row: int) -> Factor:
    factor = start.fit.factor
    if start.n > LIVE_ROWS and (
        quick := without_row(factor, factor.basis.matrix(start.observe_few(np.array([row])))[0])
    ):
        return quick
    others = start.sample.used.copy()
    others[row] = False
    observed = start.observe(others)
    rounding = observe_rounding(start.data, start.design, others)
    return Factor.of(Basis.of(start.design, observed, factor.basis.levels, rounding), observed)


class Hold:
    """Takes the row out of the factor once. Each move then appends it anew, so nothing drifts."""

    def __init__(self, start: Regression, row: int) -> None:
        self.start, self.row = start, row
        self._take_out_of(start)
        self._samples = {(bool(start.sample.passes[row]), bool(start.sample.complete[row])): start.sample}

    def _take_out_of(self, whole: Regression) -> None:
        self.others = whole.fit.factor
        self._own_levels: dict[Formula, float] = {}  # that no other row has
        if whole.sample.used[self.row]:
            self.others = _factor_without(whole, self.row)
            inputs = whole.observe_few(np.array([self.row])).inputs
            for levels in chain.from_iterable(self.others.basis.levels):
                if (level := float(inputs[levels.category][0])) in levels.of_one_row:
                    self._own_levels[levels.category] = level

    def moved_to(self, values: Mapping[str, float]) -> Regression:
        """With these values in the row's stored columns. The row may leave the sample on its way, or join it."""
        start, basis = self.start, self.others.basis
        given = {Formula.of_column(name): np.array([float(value)]) for name, value in values.items()}
        cells = Cells(start.still_data, slice(self.row, self.row + 1), given)
        held = Held(self.row, values, observe(cells, start.design))
        sample = self._sample_for(held, bool(passes_filter(cells, start.model)[0]))
        is_used = bool(sample.used[self.row])
        keeps_levels = self._keeps_levels(held.observed, is_used)
        if keeps_levels and not is_used:
            return replace(start, held=held, sample=sample, _factor=self.others)
        with np.errstate(over="ignore", invalid="ignore"):
            matrix = basis.matrix(held.observed)
        if keeps_levels and np.abs(matrix[0, basis.higher_powers]).max(initial=0) <= _FAR_OUTSIDE_BASIS:
            factor = replace(self.others.with_rows(matrix), fewer_rows=self.others)
            return replace(start, held=held, sample=sample, _factor=factor)
        # High powers of a far point, and a level that comes or goes, need a basis that knows of it.
        try:
            anew = Regression.of(replace(start, held=held).data, start.model, start.holds_out)
        except InputError:  # one level too many; the release is refused, and says so
            return start
        if not keeps_levels:
            self._take_out_of(anew)
        return replace(anew, still_data=start.still_data, held=held, sample=sample)

    def _keeps_levels(self, row: Observations, is_used: bool) -> bool:
        """Whether the fitted rows still have just the levels that the basis has."""
        if not is_used:
            return not self._own_levels
        has_own = all(row.inputs[category][0] == level for category, level in self._own_levels.items())
        return has_own and bool(self.others.basis.knows(row)[0])

    def _sample_for(self, held: Held, passes: bool) -> Sample:
        standing = passes, passes and bool(held.observed.has_all[0])
        if standing not in self._samples:
            start = self.start
            self._samples[standing] = choose_sample(replace(start, held=held).data, start.model, start.holds_out)
        return self._samples[standing]

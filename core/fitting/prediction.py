"""ŷ at chosen values of the columns, with its two intervals and the slope there."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from core.data.cells import Cells
from core.data.dataset import Floats
from core.data.formula import Formula
from core.fitting.distributions import CONFIDENCE
from core.fitting.inference import Estimate
from core.fitting.least_squares import Fit
from core.fitting.rates import Rates
from core.fitting.settings import Setting, settings_for
from core.model.sample import Observations, observe

if TYPE_CHECKING:
    from core.fitting.regression import Regression

_IMAGINARY_STEP = 2.0**-100
_ESTIMABLE_WITHIN = 1e-8


class NoPrediction(Enum):
    TOO_FEW_ROWS = auto()
    NO_VALUE = auto()  # a term has none there, as log(0), or ŷ is beyond a double
    UNKNOWN_LEVEL = auto()  # no fitted row has it
    DROPPED_TERM = auto()  # ŷ there depends on a coefficient that these rows can't tell


@dataclass(frozen=True, eq=False)
class Prediction:
    """Each result is worked out when it is first asked for. None is undefined, and `why` says why."""

    regression: Regression
    at: tuple[Setting, ...]
    confidence: float = CONFIDENCE  # of the intervals

    @property
    def outside(self) -> tuple[Setting, ...]:
        """The columns that are set beyond what the fitted rows hold."""
        return tuple(setting for setting in self.at if setting.is_outside)

    @property
    def errors_wait(self) -> bool:
        return self.regression.errors_wait

    @cached_property
    def _cells(self) -> Cells:
        given = {setting.formula: np.array([setting.value]) for setting in self.at}
        return Cells(self.regression.still_data, np.zeros(1, dtype=np.intp), given)

    @cached_property
    def _observed(self) -> Observations:
        return observe(self._cells, self.regression.design)

    @cached_property
    def _row(self) -> Floats:
        return _row_of(self.regression.fit, self._observed)

    @property
    def x(self) -> float | None:
        """Where it stands on the horizontal axis."""
        return float(self._observed.x[0]) if self.regression.n and np.isfinite(self._observed.x[0]) else None

    @cached_property
    def why(self) -> NoPrediction | None:
        fit = self.regression.fit
        if not fit.has_line:
            return NoPrediction.TOO_FEW_ROWS
        if not self._observed.has_regressors[0] or not np.isfinite(fit.predict(self._observed)[0]):
            is_new = self._observed.has_regressors[0] and not fit.basis.knows(self._observed)[0]
            return NoPrediction.UNKNOWN_LEVEL if is_new else NoPrediction.NO_VALUE
        return None if _is_estimable(fit, self._row) else NoPrediction.DROPPED_TERM

    @cached_property
    def mean(self) -> Estimate:
        """ŷ as an estimate of the mean of y there."""
        fit = self.regression.fit
        if self.why:
            return Estimate.of("ŷ", None, None, fit.degrees_of_freedom)
        return self._estimate("ŷ", float(fit.basis.y.restore(self._row @ fit.weights)), self._row)

    @property
    def estimate(self) -> float | None:
        return self.mean.estimate

    @property
    def interval(self) -> tuple[float, float] | None:
        """For the mean."""
        return self.mean.interval

    @property
    def row_interval(self) -> tuple[float, float] | None:
        """For one new row. It assumes one error variance, also with robust errors."""
        error, sigma = self.mean.std_error, self.regression.fit.sigma
        return None if error is None or not sigma else replace(self.mean, std_error=math.hypot(error, sigma)).interval

    @cached_property
    def slope(self) -> Estimate:
        """The derivative along the first x. For a category with two levels, the gap between them."""
        fit, design = self.regression.fit, self.regression.design
        row = None
        if self.why in (None, NoPrediction.DROPPED_TERM):
            row = self._derivative() if design.x.number else self._gap_between_levels()
        if row is None or not np.isfinite(row).all() or not _is_estimable(fit, row):
            return Estimate.of(design.horizontal.name, None, None, fit.degrees_of_freedom)
        return self._estimate(design.horizontal.name, float(row @ fit.weights) * fit.basis.y.unit, row)

    def _estimate(self, name: str, value: float, row: Floats) -> Estimate:
        error = None if self.errors_wait else self.regression.inference.error_of(row)
        found = Estimate.of(name, value, error, self.regression.fit.degrees_of_freedom)
        return replace(found, confidence=self.confidence)

    def _derivative(self) -> Floats:
        """The matrix is a polynomial in its inputs, so a tiny imaginary step gives its derivative to the last digit."""
        basis, observed = self.regression.fit.basis, self._observed
        step = _IMAGINARY_STEP * (basis.x.scale.unit if basis.x else 1)
        rates = Rates(basis.design.horizontal, self._cells)
        inputs: dict[Formula, Any] = dict(observed.inputs)
        for formula in inputs.keys() - basis.design.categories:
            inputs[formula] = inputs[formula] + complex(0, step * rates.of(formula))
        matrix = np.zeros((1, basis.width), dtype=complex)
        with np.errstate(all="ignore"):
            basis.fill(matrix, replace(observed, inputs=inputs))
            return np.asarray(matrix[0].imag / step)

    def _gap_between_levels(self) -> Floats | None:
        regression = self.regression
        x = regression.design.horizontal.ungrouped
        levels = next((levels for levels in regression.levels if levels.category.ungrouped == x), None)
        if levels is None or len(levels.numbers) != 2:
            return None
        given = {setting.formula: np.full(2, setting.value) for setting in self.at}
        given[x] = levels.numbers[::-1] if levels.base else levels.numbers
        both = observe(Cells(regression.still_data, np.zeros(2, dtype=np.intp), given), regression.design)
        return _row_of(regression.fit, both.take(slice(1, 2))) - _row_of(regression.fit, both.take(slice(1)))


def predict(regression: Regression, at: Mapping[Formula, float] | None = None) -> Prediction:
    """`at` sets columns, or x itself, in `Values`' coding. In mid-drag the cost doesn't depend on the other rows."""
    return Prediction(regression, settings_for(regression, (at or {}) if regression.n else {}))


def _row_of(fit: Fit, observed: Observations) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(fit.basis.matrix(observed)[0, :-1])


def _is_estimable(fit: Fit, row: Floats) -> bool:
    """Whether row @ weights would be the same, whichever of the redundant columns had been dropped."""
    if not fit.dropped:
        return True
    basis, r = fit.basis, fit.factor.r[:, :-1]
    dropped = basis.directions(fit.kept, fit.has_intercept)[:-1, list(fit.dropped)]
    unseen = dropped - fit.root @ ((r @ fit.root).T @ (r @ dropped))  # weights that change no fitted row
    allowed = _ESTIMABLE_WITHIN * math.hypot(*row) * np.linalg.norm(unseen, axis=0)
    return bool((np.abs(row @ unseen) <= allowed).all())

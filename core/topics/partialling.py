"""What "controlling for" does: the three regressions of the Frisch–Waugh–Lovell theorem, all on the same rows."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from core.data.dataset import Floats
from core.editing.analysis import Analysis
from core.fitting.basis import Basis
from core.fitting.factor import Factor
from core.fitting.least_squares import Fit, least_squares, unscaled
from core.fitting.parts import Scale
from core.fitting.regression import Regression
from core.fitting.sums import one_only_if_perfect, sums_of
from core.model.sample import Observations

_X = 1  # the first x's column of [1, X]
_parts: WeakKeyDictionary[Regression, tuple[Floats, Floats]] = WeakKeyDictionary()


def _scale_of_x(basis: Basis) -> Scale:
    return basis.polynomials[0].scale


class Stop(IntEnum):
    """On the way along which the controls are taken out. Any number between two of them is a place on it too."""

    AS_THEY_ARE = 0
    OUT_OF_X = 1
    OUT_OF_Y = 2
    WHAT_IS_LEFT = 3


def stop_ahead(taken_out: float) -> Stop:
    """The one that it stands at or is coming to."""
    return Stop(math.ceil(taken_out))


def shares_taken_out(taken_out: float) -> tuple[float, float]:
    """Of what the controls predict of x, and of y."""
    return min(taken_out, 1.0), min(max(taken_out - Stop.OUT_OF_X, 0.0), 1.0)


@dataclass(frozen=True, eq=False)
class Partialling:
    """All follows from the factor, so it costs the same at any size. None is undefined."""

    analysis: Analysis

    @property
    def _factor(self) -> Factor:
        return self.analysis.fit.factor

    @property
    def _controls(self) -> list[int]:
        return [0, *range(_X + 1, self._factor.basis.width)]

    @cached_property
    def x_on_controls(self) -> Fit:
        factor, basis = self._factor, self._factor.basis
        x_as_y = replace(basis, y=_scale_of_x(basis))
        r = factor.r[:, [*range(basis.width), _X]]  # still a triangle
        return least_squares(Factor(x_as_y, r, factor.n), self._controls)

    @cached_property
    def y_on_controls(self) -> Fit:
        return least_squares(self._factor, self._controls)

    @cached_property
    def without_controls(self) -> Fit:
        return least_squares(self._factor, [0, _X])

    @cached_property
    def _x_last(self) -> Fit:
        """The full model, in an order that drops x where the controls leave nothing of it."""
        return least_squares(self._factor, [*self._controls, _X])

    @property
    def has_x_left(self) -> bool:
        return _X in self._x_last.kept

    @property
    def x_r_squared(self) -> float | None:
        """Of x on the controls."""
        r_squared = sums_of(self.x_on_controls).r_squared
        return r_squared if r_squared is None or self.has_x_left else 1.0

    @property
    def x_share_left(self) -> float | None:
        """1 − `x_r_squared`, with its digits kept when it is small."""
        total = float(self._factor.variations[_X])
        if not total:
            return None
        return 1.0 if self.x_r_squared == 0 else self.x_on_controls.residual / total * self.has_x_left

    @cached_property
    def slope(self) -> float | None:
        """Of y's residual on x's residual."""
        if not self.has_x_left:
            return None
        if not self._x_last.effects[-1]:
            return 0.0
        r, basis = self._factor.r, self._factor.basis
        x = r[:, _X] - r[:, :-1] @ self.x_on_controls.weights
        y = r[:, -1] - r[:, :-1] @ self.y_on_controls.weights
        return unscaled(float(x @ y / (x @ x)), basis.y.exponent - _scale_of_x(basis).exponent)

    @property
    def slope_without_controls(self) -> float | None:
        slope = self.without_controls.slope
        return slope.estimate if slope else None

    @property
    def partial_r_squared(self) -> float | None:
        """Of the last step: the share that x explains of what the controls left of y."""
        if not self.y_on_controls.residual:
            return None
        explained = float(self._x_last.effects[-1]) ** 2 if self.has_x_left else 0.0
        residual = self._x_last.residual
        return one_only_if_perfect(explained / (explained + residual), residual)

    def predicted_parts(self, observed: Observations) -> tuple[Floats, Floats]:
        """What the controls predict of x and of y, less the means, so that taking it out leaves the centre in place."""
        regression = self.analysis.regression
        with np.errstate(over="ignore", invalid="ignore"):
            of_x, of_y = self.x_on_controls.predict(observed), self.y_on_controls.predict(observed)
            return of_x - (regression.mean_x or 0.0), of_y - regression.mean_y

    def parts_of_every_row(self) -> tuple[Floats, Floats]:
        """The `predicted_parts` of the whole table; see `Regression.is_live`."""
        regression = self.analysis.regression
        if regression not in _parts:
            _parts[regression] = self.predicted_parts(regression.observe())
        return _parts[regression]

    def last_line(self, x: Floats) -> Floats:
        """With both parts taken out, the fit runs through the means."""
        regression = self.analysis.regression
        with np.errstate(over="ignore", invalid="ignore"):
            return regression.mean_y + (self.slope or 0.0) * (x - (regression.mean_x or 0.0))


@dataclass(frozen=True)
class ErrorParts:
    """The slope's classical standard error as σ̂ / √(total × share left). None is undefined."""

    sigma: float | None
    x_total: float | None  # Σ(x − x̄)²
    x_r_squared: float | None  # of x on the controls
    std_error: float | None


def has_one_slope(analysis: Analysis) -> bool:
    """Whether x enters as one linear term, beside an intercept."""
    return analysis.model.degree == 1 and analysis.model.intercept and analysis.regression.design.x_is_number


def partial_out(analysis: Analysis) -> Partialling | None:
    """None unless the model `has_one_slope`. With no control, the steps just take out the means."""
    return Partialling(analysis) if has_one_slope(analysis) else None


def error_parts(analysis: Analysis) -> ErrorParts | None:
    """None unless the model `has_one_slope`."""
    steps = partial_out(analysis)
    if steps is None:
        return None
    fit, basis = analysis.fit, analysis.fit.factor.basis
    total = float(analysis.fit.factor.variations[_X])
    # A control that the fit dropped is no part of the model whose error this is.
    x_on_kept = least_squares(steps.x_on_controls.factor, [column for column in fit.kept if column != _X] or [0])
    error = None
    if fit.scaled_sigma is not None and _X in fit.kept and x_on_kept.residual:
        error = unscaled(
            fit.scaled_sigma / math.sqrt(x_on_kept.residual), basis.y.exponent - _scale_of_x(basis).exponent
        )
    x_total = unscaled(total, 2 * _scale_of_x(basis).exponent) if analysis.n else None
    return ErrorParts(fit.sigma, x_total, sums_of(x_on_kept).r_squared, error)

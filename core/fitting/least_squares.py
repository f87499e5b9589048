"""Least squares for any number of regressors, and the other predictors that it is compared with."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.dataset import Floats
from core.data.formula import Formula
from core.fitting import triangles
from core.fitting.basis import Basis
from core.fitting.factor import EPSILON, Factor, matrix_blocks
from core.fitting.rank import Independent, independent_columns
from core.model.sample import Observations


@dataclass(frozen=True, eq=False)
class Rule:
    """Any linear rule for ŷ, with the rows on which it is judged."""

    factor: Factor
    weights: Floats  # on the columns of [1, X], giving the scaled and centred y

    @property
    def basis(self) -> Basis:
        return self.factor.basis

    @property
    def n(self) -> int:
        return self.factor.n

    def predict(self, observations: Observations) -> Floats:
        blocks = [block[:, :-1] @ self.weights for block in matrix_blocks(self.basis, observations)]
        predicted = self.basis.y.restore(np.concatenate(blocks) if blocks else np.empty(0))
        predicted[~self.basis.knows(observations)] = np.nan
        return predicted

    def along_x(self, x: Floats) -> Floats:
        """Rows of [1, X] for these values of the first x, with the controls at their means."""
        rows = np.tile(self.factor.means[:-1], (len(x), 1))
        rows[:, 0] = 1
        if self.basis.x:
            self.basis.x.fill_with(rows, x)
        return rows

    def curve(self, x: Floats) -> Floats:
        return self.basis.y.restore(self.along_x(x) @ self.weights)


@dataclass(frozen=True)
class Coefficient:
    name: str
    term: Formula | None  # None for the intercept
    column: int  # of [1, X]
    is_slope: bool  # the first x's linear term
    estimate: float | None
    std_error: float | None


@dataclass(frozen=True, eq=False)
class Fit(Rule):
    """The least-squares rule."""

    kept: tuple[int, ...]  # columns of [1, X]
    dropped: tuple[int, ...]
    _independent: Independent
    effects: Floats  # y along each kept column, once the earlier ones are taken out
    residual: float  # the residual sum, in scaled units
    in_place_of_intercept: range = range(0)  # dummies that add up to 1, and so take up what the centring took away

    @cached_property
    def root(self) -> Floats:
        """root @ root.T is (XᵀX)⁻¹ on the columns of [1, X]."""
        return self._independent.on_all_columns(triangles.invert(self._independent.r[:-1, :-1]), self.basis.width)

    @property
    def has_intercept(self) -> bool:
        return 0 in self.kept or 0 in self.dropped

    @property
    def has_line(self) -> bool:
        """Whether there are rows enough for an estimate."""
        rows_needed = 2 if self.has_intercept else 1
        return self.n >= rows_needed

    @property
    def degrees_of_freedom(self) -> int:
        return self.factor.n - len(self.kept)

    @property
    def scaled_sigma(self) -> float | None:
        return math.sqrt(self.residual / self.degrees_of_freedom) if self.degrees_of_freedom > 0 else None

    @property
    def sigma(self) -> float | None:
        """The standard error of the regression."""
        return None if self.scaled_sigma is None else self.scaled_sigma * self.basis.y.unit

    @cached_property
    def to_terms(self) -> Floats:
        """Takes the weights to the scaled coefficients of `Basis.headings`."""
        change = self.basis.to_terms
        if self.in_place_of_intercept:
            change = change.copy()
            change[self.in_place_of_intercept] += change[0]
        return change

    @cached_property
    def coefficients(self) -> tuple[Coefficient, ...]:
        """The intercept first, with classical standard errors."""
        return self.coefficients_with(None if self.scaled_sigma is None else self.root * self.scaled_sigma)

    @cached_property
    def estimates(self) -> dict[int, float | None]:
        """Of each kept column's coefficient. None without rows enough, and beyond what a double holds."""
        basis, takers = self.basis, [0, *self.in_place_of_intercept]
        with np.errstate(over="ignore", invalid="ignore"):
            scaled, sizes = self.weights.copy(), np.abs(self.weights)
            scaled[self._mixed] = self.to_terms[self._mixed] @ self.weights
            sizes[self._mixed] = np.abs(self.to_terms[self._mixed]) @ sizes
            scaled[takers] += basis.y.centre
            sizes[takers] += abs(basis.y.centre)
            scaled[np.abs(scaled) < 4 * EPSILON * sizes] = 0  # only rounding is left
        if not self.factor.total and abs(scaled[0]) <= basis.roundings[-1]:
            scaled[0] = 0
        return self._in_own_units(scaled)

    @cached_property
    def _mixed(self) -> list[int]:
        """The coefficients that aren't just their own weights. In a wide model they are few."""
        return sorted({*self.basis.mixed_coefficients, *self.in_place_of_intercept})

    def _in_own_units(self, scaled: Floats) -> dict[int, float | None]:
        if not self.has_line:
            return dict.fromkeys(self.kept)
        values, headings, of_y = scaled.tolist(), self.basis.headings, self.basis.y.exponent
        return {column: unscaled(values[column], of_y - headings[column].exponent) for column in self.kept}

    def coefficients_with(self, covariance_root: Floats | None) -> tuple[Coefficient, ...]:
        """With the errors that follow from covariance_root @ covariance_root.T, the weights' covariance."""
        errors: dict[int, float | None] = {}
        if covariance_root is not None:
            with np.errstate(over="ignore", invalid="ignore"):
                lengths = np.sqrt(np.einsum("ij,ij->i", covariance_root, covariance_root))
                mixed = self.to_terms[self._mixed] @ covariance_root
                lengths[self._mixed] = np.hypot.reduce(mixed, axis=1, initial=0)  # their squares may overflow
            errors = self._in_own_units(lengths)
        headings, slope, estimates = self.basis.headings, self.basis.slope_column, self.estimates
        return tuple(
            Coefficient(headings[at].name, headings[at].term, at, at == slope, estimates.get(at), errors.get(at))
            for at in sorted(self.kept + self.dropped)
        )

    @property
    def slope(self) -> Coefficient | None:
        """The coefficient of the first x's linear term, where the model has one."""
        return next((c for c in self.coefficients if c.is_slope), None)


def unscaled(value: float, exponent: int) -> float | None:
    """value × 2^exponent, or None where a double can't hold that."""
    if value == 0:
        return 0.0
    in_range = sys.float_info.min_exp <= math.frexp(value)[1] + exponent <= sys.float_info.max_exp
    return math.ldexp(value, exponent) if in_range and math.isfinite(value) else None


def least_squares(factor: Factor, columns: Sequence[int] | None = None) -> Fit:
    """Fit y on the model's columns of [1, X], or on some of them. Of redundant columns the last is dropped."""
    basis = factor.basis
    wanted = list(range(0 if basis.intercept else 1, basis.width) if columns is None else columns)
    dummies = basis.every_level
    if dummies and 0 not in wanted and set(dummies) <= set(wanted):
        centred = _solved(factor, wanted, may_centre=True)
        if not centred.dropped:  # else the plain columns tell which of them is the last to repeat the others
            return _with_constant_in(dummies, centred)
    return _solved(factor, wanted, may_centre=0 in wanted)


def _with_constant_in(dummies: range, centred: Fit) -> Fit:
    """Without an intercept, `effects` are those of y itself."""
    r = centred.factor.r
    of_ones = r[:, 0] @ (r[:, :-1] @ centred.root)
    return replace(centred, effects=centred.effects + centred.basis.y.centre * of_ones, in_place_of_intercept=dummies)


def _solved(factor: Factor, wanted: list[int], may_centre: bool) -> Fit:
    """Centring keeps the digits of values far from 0, but only a fit that holds a constant is the same for it."""
    independent = independent_columns(factor, wanted, may_centre)
    kept, r = independent.kept, independent.r
    effects = r[:-1, -1].copy()
    residual = float(r[-1, -1] ** 2)
    if residual <= factor.noise or len(kept) >= factor.n:
        residual = 0.0
    slopes = effects[1:] if 0 in kept else effects
    slopes[np.square(slopes) <= factor.noise] = 0

    weights = independent.on_all_columns(triangles.solve(r[:-1, :-1], effects), factor.basis.width)
    if not may_centre:
        weights[0] -= factor.basis.y.centre
    dropped = tuple(sorted(set(wanted) - set(kept)))
    return Fit(factor, weights, tuple(kept), dropped, independent, effects, residual)


def predict_mean(factor: Factor) -> Rule:
    weights = np.zeros(factor.basis.width)
    weights[0] = factor.means[-1]
    return Rule(factor, weights)


def predict_line(factor: Factor, intercept: float, slope: float) -> Rule:
    """For the factor of a straight line."""
    x, y = factor.basis.polynomials[0].scale, factor.basis.y
    height = (intercept + slope * (x.centre * x.unit)) / y.unit - y.centre
    return Rule(factor, np.array([height, slope * x.unit / y.unit]))

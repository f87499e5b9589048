"""How sure the coefficients are: standard errors, classical or robust, and the tests and intervals built on them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.dataset import Floats
from core.fitting.distributions import CONFIDENCE, critical_t, f_tail, two_sided_p
from core.fitting.factor import EPSILON, matrix_blocks
from core.fitting.least_squares import Coefficient, Fit, unscaled
from core.fitting.triangles import triangular
from core.model.sample import Observations

_NEGLIGIBLE = 1e-9  # a robust error under this share of the classical one is rounding
_TOLERATED_ROUNDING = 1e-11  # as a share of the least variance


@dataclass(frozen=True)
class Estimate(Coefficient):
    """One line of the coefficient table. None is undefined."""

    degrees_of_freedom: int
    confidence: float = CONFIDENCE  # of the interval

    @staticmethod
    def of(name: str, estimate: float | None, std_error: float | None, degrees_of_freedom: int) -> "Estimate":
        """Of something that is no single coefficient, such as a prediction."""
        if estimate is None or not math.isfinite(estimate):
            estimate = std_error = None
        return Estimate(name, None, -1, False, estimate, std_error, degrees_of_freedom)

    @property
    def t(self) -> float | None:
        return self.estimate / self.std_error if self.estimate is not None and self.std_error else None

    @cached_property
    def p(self) -> float | None:
        return None if self.t is None else two_sided_p(self.t, self.degrees_of_freedom)

    @cached_property
    def rough_p(self) -> float | None:
        """For writing out: quick, and 0 where p is tiny."""
        return None if self.t is None else f_tail(self.t * self.t, 1, self.degrees_of_freedom, rough=True)

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.estimate is None or not self.std_error:
            return None
        reach = critical_t(self.degrees_of_freedom, self.confidence) * self.std_error
        fits = math.isfinite(abs(self.estimate) + reach)
        return (self.estimate - reach, self.estimate + reach) if fits else None


@dataclass(frozen=True)
class FTest:
    statistic: float
    tested: int
    degrees_of_freedom: int

    @cached_property
    def p(self) -> float:
        return f_tail(self.statistic, self.tested, self.degrees_of_freedom)

    @cached_property
    def rough_p(self) -> float:
        return f_tail(self.statistic, self.tested, self.degrees_of_freedom, rough=True)


@dataclass(frozen=True, eq=False)
class Inference:
    fit: Fit
    robust: bool
    spread: Floats | None  # spread.T @ spread is the covariance of `fit.effects`; None without a row to spare
    confidence: float = CONFIDENCE

    @cached_property
    def _covariance_root(self) -> Floats | None:
        return None if self.spread is None else self.fit.root @ self.spread.T

    @cached_property
    def estimates(self) -> tuple[Estimate, ...]:
        """The intercept first."""
        fit = self.fit
        coefficients = fit.coefficients
        if self.robust:
            coefficients = tuple(map(_without_rounding, fit.coefficients_with(self._covariance_root), coefficients))
        spare = fit.degrees_of_freedom
        return tuple(Estimate(**vars(c), degrees_of_freedom=spare, confidence=self.confidence) for c in coefficients)

    def with_confidence(self, confidence: float) -> "Inference":
        return self if confidence == self.confidence else replace(self, confidence=confidence)

    @property
    def slope(self) -> Estimate | None:
        """Of the first x's linear term, where the model has one."""
        return next((estimate for estimate in self.estimates if estimate.is_slope), None)

    @cached_property
    def f_test(self) -> FTest | None:
        """Of all slopes together."""
        fit = self.fit
        return self.joint_test(np.eye(len(fit.kept))[:, 1:], fit.effects) if fit.has_intercept else None

    def joint_test(self, tested: Floats, effects: Floats) -> FTest | None:
        """That `effects`, measured as the fit's own are, is 0 along these orthonormal columns.

        Wald's form: with classical errors, the usual F.
        """
        fit, sigma, count = self.fit, self.fit.scaled_sigma, tested.shape[1]
        if count < 1 or not sigma or self.spread is None:
            return None
        effects = effects @ tested
        if not self.robust:
            return FTest(float(np.square(effects / sigma).sum()) / count, count, fit.degrees_of_freedom)
        _, sizes, directions = np.linalg.svd(self.spread @ tested, full_matrices=False)
        if sizes.min() <= _NEGLIGIBLE * sigma:
            return None
        return FTest(float(np.square(directions @ effects / sizes).sum()) / count, count, fit.degrees_of_freedom)

    def error_of(self, row: Floats) -> float | None:
        """The standard error of row @ fit.weights, in y's own units."""
        fit = self.fit
        if self._covariance_root is None or fit.scaled_sigma is None:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            error = math.hypot(*(row @ self._covariance_root))
            if self.robust and error <= _NEGLIGIBLE * fit.scaled_sigma * math.hypot(*(row @ fit.root)):
                return 0.0
        return unscaled(error, fit.basis.y.exponent)


def classical_inference(fit: Fit) -> Inference:
    return Inference(fit, False, None if fit.scaled_sigma is None else fit.scaled_sigma * np.eye(len(fit.kept)))


def robust_inference(fit: Fit, fitted_rows: Observations) -> Inference:
    """HC1: White's covariance in orthonormal columns, where it is just the factor of the rows times their residuals."""
    if not fit.scaled_sigma or not fit.kept:
        return replace(classical_inference(fit), robust=True)
    spread = _spread_from_products(fit, fitted_rows)
    if spread is None:
        spread = np.zeros((len(fit.kept), len(fit.kept)))
        for scores in _scores(fit, fitted_rows):
            spread = triangular(np.vstack([spread, scores @ fit.root]))
    return Inference(fit, True, spread * math.sqrt(fit.n / fit.degrees_of_freedom))


def _scores(fit: Fit, fitted_rows: Observations) -> Iterator[Floats]:
    """Each row of [1, X] times its residual."""
    for block in matrix_blocks(fit.basis, fitted_rows):
        scores = block[:, :-1]
        scores *= (block[:, -1] - scores @ fit.weights)[:, None]
        yield scores


def _spread_from_products(fit: Fit, fitted_rows: Observations) -> Floats | None:
    """Several times faster than factoring the rows, but it squares their rounding. None where that would show."""
    products = np.zeros((fit.basis.width, fit.basis.width))
    for scores in _scores(fit, fitted_rows):
        products += scores.T @ scores
    variances, directions = np.linalg.eigh(fit.root.T @ products @ fit.root)
    rounding = EPSILON * float((products.diagonal() @ np.square(fit.root)).sum())
    if not rounding < _TOLERATED_ROUNDING * variances[0]:
        return None
    return np.asarray(np.sqrt(variances)[:, None] * directions.T)


def _without_rounding(robust: Coefficient, classical: Coefficient) -> Coefficient:
    is_rounding = robust.std_error and robust.std_error <= _NEGLIGIBLE * (classical.std_error or 0)
    return replace(robust, std_error=0.0) if is_rounding else robust

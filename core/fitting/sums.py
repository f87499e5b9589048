"""The three sums and R², or why one is undefined."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from core.fitting.factor import EPSILON, Factor
from core.fitting.least_squares import Fit, Rule, unscaled

_BELOW_ONE = math.nextafter(1, 0)


class Undefined(Enum):
    NO_ROWS = auto()
    ONE_ROW = auto()
    CONSTANT_Y = auto()
    OUT_OF_RANGE = auto()  # the sums, not always R², are beyond a double


@dataclass(frozen=True)
class Sums:
    """total = explained + residual + cross. None is undefined, and `why` says why."""

    total: float | None = None
    explained: float | None = None
    residual: float | None = None
    cross: float | None = None
    r_squared: float | None = None  # 1 − residual / total; exactly 1 or 0 only for a perfect fit or none
    explained_share: float | None = None  # explained / total: the other formula
    why: Undefined | None = None

    def __getitem__(self, distance: str) -> float | None:
        value: float | None = getattr(self, distance)
        return value


def sums_of(rule: Rule, rows: Factor | None = None) -> Sums:
    """The sums on the rule's own rows, or on other rows against the mean of its own."""
    own = rule.factor
    judged = rows or own
    if not own.n or not judged.n:
        return Sums(why=Undefined.NO_ROWS)
    if rows is None and isinstance(rule, Fit) and 0 in rule.kept:
        explained = float(np.square(rule.effects[1:]).sum())
        return _finish(own, explained + rule.residual, explained, rule.residual, 0.0)

    with np.errstate(over="ignore", invalid="ignore"):
        y, benchmark = judged.r[:, -1], judged.r[:, 0] * own.means[-1]
        is_perfect = rows is None and isinstance(rule, Fit) and not rule.residual  # large weights would leave rounding
        predicted = y if is_perfect else judged.r[:, :-1] @ rule.weights
        squares = [float(np.square(gap).sum()) for gap in (y - benchmark, predicted - benchmark, y - predicted)]
        cross = 2 * float((predicted - benchmark) @ (y - predicted))
    total, explained, residual = (0.0 if square <= own.noise else square for square in squares)
    if not (explained and residual) or abs(cross) <= 64 * EPSILON * max(squares):
        cross = 0.0
    return _finish(judged, total, explained, residual, cross)


def _finish(factor: Factor, total: float, explained: float, residual: float, cross: float) -> Sums:
    sums = [unscaled(value, 2 * factor.basis.y.exponent) for value in (total, explained, residual, cross)]
    why = None
    if None in sums:
        sums, why = [None] * 4, Undefined.OUT_OF_RANGE
    if not total:
        why = why or (Undefined.ONE_ROW if factor.n == 1 else Undefined.CONSTANT_Y)
    share = r_squared = None
    if total and math.isfinite((explained + residual) / total):
        share = explained / total
        r_squared = 1 - residual / total if cross else share  # the share keeps its digits near 0
        if cross and abs(r_squared) <= 64 * EPSILON:
            r_squared = 0.0
        r_squared = one_only_if_perfect(r_squared, residual)
        share = share if cross else r_squared
    return Sums(sums[0], sums[1], sums[2], sums[3], r_squared, share, why)


def one_only_if_perfect(r_squared: float, residual: float) -> float:
    """Rounding must neither make a fit perfect nor spoil a perfect one."""
    return min(r_squared, _BELOW_ONE) if residual else 1.0


def adjusted_r_squared(fit: Fit) -> float | None:
    """R² less a charge for each coefficient after the first."""
    r_squared = sums_of(fit).r_squared
    if r_squared is None or fit.degrees_of_freedom <= 0:
        return None
    return r_squared - (1 - r_squared) * (len(fit.kept) - 1) / fit.degrees_of_freedom


def uncentred_r_squared(fit: Fit) -> float | None:
    """1 − residual / Σy², which R and Stata print for a fit without an intercept."""
    explained = float(np.square(fit.effects).sum())
    if not explained + fit.residual:
        return None
    return one_only_if_perfect(explained / (explained + fit.residual), fit.residual)

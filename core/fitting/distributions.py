"""Tail probabilities of t, F and χ², and the critical values of t and F."""

import math
from functools import cache, lru_cache
from statistics import NormalDist
from typing import Any

CONFIDENCE = 0.95
_LOG_OF_LEAST = -700  # e⁻⁷⁰⁰ is about 10⁻³⁰⁴, near the least that a double holds
_LOG_OF_LEAST_WRITTEN = -50  # far below "< 0.001", where an exact tail would take longer than a frame


@cache
def _mpmath() -> Any:
    """A context of our own, with digits to spare for an argument that is nearly 1."""
    import mpmath

    context = mpmath.MPContext()
    context.dps = 25
    return context


def _log_density(f: float, tested: int, degrees_of_freedom: int) -> float:
    """Of log F. Far out, it is also about the log of the tail."""
    a, b, odds = degrees_of_freedom / 2, tested / 2, f * tested / degrees_of_freedom
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return -a * math.log1p(odds) - b * math.log1p(1 / odds) - log_beta


def f_tail(f: float, tested: int, degrees_of_freedom: int, rough: bool = False) -> float:
    """The chance of an F above this one; 0 where that is too small for a double, or if `rough` to be written out."""
    a, b, odds = degrees_of_freedom / 2, tested / 2, f * tested / degrees_of_freedom
    if not odds:
        return 1.0
    if f > 1 and _log_density(f, tested, degrees_of_freedom) < (_LOG_OF_LEAST_WRITTEN if rough else _LOG_OF_LEAST):
        return 0.0  # mpmath would work for minutes to find as much
    mp = _mpmath()
    return float(mp.betainc(a, b, 0, 1 / (1 + mp.mpf(odds)), regularized=True))


def two_sided_p(t: float, degrees_of_freedom: int) -> float:
    return f_tail(t * t, 1, degrees_of_freedom)


def chi_squared_tail(statistic: float, tested: int) -> float:
    return float(_mpmath().gammainc(tested / 2, statistic / 2, regularized=True))


@lru_cache(maxsize=64)
def critical_f(tested: int, degrees_of_freedom: int, confidence: float = CONFIDENCE) -> float:
    """By Newton's method on the logs of F and of its tail. That curve is concave, so any start will do."""
    cube_spread = 2 / (9 * tested)  # the start is Wilson and Hilferty's value for endless rows
    f, step = (1 - cube_spread + NormalDist().inv_cdf(confidence) * math.sqrt(cube_spread)) ** 3, math.inf
    while abs(step) > 1e-7:  # the error that is left is about the square of the last step
        tail = f_tail(f, tested, degrees_of_freedom)
        step = math.log(tail / (1 - confidence)) * tail / math.exp(_log_density(f, tested, degrees_of_freedom))
        f *= math.exp(step)
    return float(f)


def critical_t(degrees_of_freedom: int, confidence: float = CONFIDENCE) -> float:
    """Two-sided."""
    return math.sqrt(critical_f(1, degrees_of_freedom, confidence))

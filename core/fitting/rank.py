"""Finds the columns that only repeat earlier ones.

A column is redundant where the earlier ones leave no more of it than rounding could: that of the arithmetic, and that
of the values, as `rounding` finds it. The earlier columns' rounding counts too, as far as
they take part in reproducing it.
"""

import math
from collections.abc import Sequence

import numpy as np

from core.data.dataset import Flags, Floats
from core.fitting.factor import EPSILON, Factor, triangular


def independent_columns(factor: Factor, wanted: Sequence[int], with_constant: bool) -> tuple[list[int], Floats, Floats]:
    """The columns to keep, `Basis.directions` for them, and the triangular factor of them and y."""
    basis, kept = factor.basis, list(wanted)
    roundings = _roundings(factor)
    while True:
        directions = basis.directions(kept, with_constant)
        r = _factor_of(factor.r, directions, [*kept, basis.width])
        redundant = _redundant(r[:-1, :-1], roundings @ np.abs(directions[:, kept]))
        if not redundant:
            return kept, directions, r
        kept = [column for place, column in enumerate(kept) if place not in redundant]


def _factor_of(r: Floats, directions: Floats, columns: list[int]) -> Floats:
    """Most fits take every column as it stands, and then there is nothing to do."""
    if not np.array_equal(directions, np.eye(len(r))):
        return triangular(r @ directions[:, columns])
    return r if columns == list(range(len(r))) else triangular(r[:, columns])


def _roundings(factor: Factor) -> Floats:
    """For each column of [1, X, y], the length of the error that it may carry."""
    root_n = math.sqrt(factor.n)
    of_arithmetic = EPSILON * (1024 + 4 * root_n) * np.linalg.norm(factor.r, axis=0)
    roundings: Floats = of_arithmetic + root_n * factor.basis.roundings
    return roundings


def _redundant(r: Floats, roundings: Floats) -> set[int]:
    """The first redundant column's place, and those of the later ones that the columns before it reproduce too."""
    first = _first(np.abs(r.diagonal()) <= roundings)
    with np.errstate(all="ignore"):
        inverse = np.linalg.inv(r[:first, :first])  # its column j is the recipe for column j, over what that leaves
        first = _first(~(roundings[:first] @ np.abs(inverse) < 1))
        if first == len(r):
            return set()
        recipes = inverse[:first, :first] @ r[:first, first:]
        allowed = roundings[first:] + roundings[:first] @ np.abs(recipes)
    reproduced = np.linalg.norm(r[first:, first:], axis=0) <= allowed
    return {first, *(first + np.flatnonzero(reproduced)).tolist()}


def _first(flags: Flags) -> int:
    """The place of the first true one, or their number where there is none."""
    return int(flags.argmax()) if flags.any() else len(flags)

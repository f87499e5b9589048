"""Finds the columns that only repeat earlier ones.

A column is redundant where the earlier ones leave no more of it than rounding could: that of the arithmetic, and that
of the values, as `rounding` finds it. The earlier columns' rounding counts too, as far as
they take part in reproducing it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.dataset import Flags, Floats
from core.fitting import triangles
from core.fitting.factor import EPSILON, Factor


@dataclass(frozen=True, eq=False)
class Independent:
    kept: list[int]  # columns of [1, X]
    directions: Floats | None  # `Basis.directions` of them and y; None where each is fitted as it stands
    r: Floats  # the triangular factor of them and y

    def on_all_columns(self, weights: Floats, width: int) -> Floats:
        """Weights on what was fitted, as weights on the columns of [1, X]."""
        if self.directions is not None:
            return self.directions[:-1, :-1] @ weights
        spread = np.zeros((width, *weights.shape[1:]))
        spread[self.kept] = weights
        return spread


def independent_columns(factor: Factor, wanted: Sequence[int], with_constant: bool) -> Independent:
    basis, kept = factor.basis, list(wanted)
    of_all = _roundings(factor)
    while True:
        columns, directions, r, roundings = [*kept, basis.width], None, factor.r, of_all[kept]
        if not with_constant or basis.lacking_a_part(kept):
            directions = basis.directions(kept, with_constant)[:, columns]
            r, roundings = triangles.of_columns(_times(r, directions, columns), columns), of_all @ np.abs(directions)
        elif kept != list(range(basis.width)):
            r = triangles.of_columns(r[:, columns], columns)
        is_sure = directions is None and _were_independent(factor.fewer_rows, of_all)
        if is_sure or not (redundant := _redundant(r[:-1, :-1], roundings[: len(kept)])):
            return Independent(kept, directions, r)
        kept = [column for place, column in enumerate(kept) if place not in redundant]


def _were_independent(fewer_rows: Factor | None, roundings: Floats) -> bool:
    """Whether some of the rows already show that no column is redundant, in any order. It spares a drag the search."""
    with np.errstate(all="ignore"):
        return fewer_rows is not None and bool(roundings[:-1] @ fewer_rows.inflations < 1)


def _times(r: Floats, directions: Floats, columns: list[int]) -> Floats:
    """r @ directions, which are those of the identity's columns but for a few lines."""
    differing = directions != 0
    differing[columns, range(len(columns))] = directions[columns, range(len(columns))] != 1
    is_mixed = differing.any(axis=1)
    product: Floats = r[:, columns] * ~is_mixed[columns]
    product += r[:, is_mixed] @ directions[is_mixed]
    return product


def _roundings(factor: Factor) -> Floats:
    """For each column of [1, X, y], the length of the error that it may carry."""
    root_n = math.sqrt(factor.n)
    of_arithmetic = EPSILON * (1024 + 4 * root_n) * factor.lengths
    roundings: Floats = of_arithmetic + root_n * factor.basis.roundings
    return roundings


def _redundant(r: Floats, roundings: Floats) -> set[int]:
    """The first redundant column's place, and those of the later ones that the columns before it reproduce too."""
    first = _first(np.abs(r.diagonal()) <= roundings)
    with np.errstate(all="ignore"):
        inverse = triangles.invert(r[:first, :first])  # its column j is the recipe for column j, over what that leaves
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

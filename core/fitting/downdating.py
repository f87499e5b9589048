"""Takes one row out of a factor without reading the others, where that costs no digits."""

import math

import numpy as np

from core.data.dataset import Floats
from core.fitting.factor import EPSILON, Factor
from core.fitting.triangles import triangular

_MOST_LEVERAGE = 0.5  # in [1, X, y]; the others then keep at least half of every sum of squares


def without_row(factor: Factor, row: Floats) -> Factor | None:
    """`row` is the one of [1, X, y] that went into the factor. None where it weighs too much to be subtracted."""
    r = factor.r
    solvable = r + np.diag(r.diagonal() == 0)  # a constant's column is all zeros
    with np.errstate(all="ignore"):
        try:
            share = np.linalg.solve(solvable.T, row)
        except np.linalg.LinAlgError:
            return None
        leverage = float(share @ share)
        is_exact = np.abs(share @ r - row) <= 64 * EPSILON * factor.lengths
    if not (leverage < _MOST_LEVERAGE and is_exact.all()):
        return None
    # With a = share, RᵀR − row rowᵀ = Rᵀ(I − a aᵀ)R, and I − a aᵀ is the square of I − a aᵀ / (1 + √(1 − aᵀa)).
    reduced = r - np.outer(share / (1 + math.sqrt(1 - leverage)), row)
    return Factor(factor.basis, triangular(reduced), factor.n - 1)

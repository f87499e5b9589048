"""The triangular factor of [1, X, y]: all that a fit needs to know of its rows, in a size that ignores their number."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.data.dataset import Floats
from core.fitting.basis import Basis
from core.fitting.triangles import invert, with_rows
from core.model.sample import Observations
from core.progress import Progress

EPSILON = float(np.finfo(np.float64).eps)
_ROWS_PER_BLOCK = 4096  # enough to hide what Python spends on each column; 16 MB for the widest model
_WORK_FOR_A_SHORTCUT = 100_000_000  # rows × columns²
_LEAST_INDEPENDENCE = 1e-3  # of the columns' cosines, as their least eigenvalue; twelve digits are then left
_LEAST_NOISE, _MOST_NOISE = 1e-26, 1e-18  # as shares of the total sum


@dataclass(frozen=True, eq=False)
class Factor:
    """R with RᵀR = MᵀM for the rows' matrix M. So ‖M w‖ = ‖R w‖: any line's sums follow from R."""

    basis: Basis
    r: Floats
    n: int
    fewer_rows: "Factor | None" = None  # in a drag, that of the rows which stand still

    @staticmethod
    def of(basis: Basis, observations: Observations, progress: Progress | None = None) -> "Factor":
        size = basis.width + 1
        is_large = len(observations) * size**2 > _WORK_FOR_A_SHORTCUT
        if is_large and (r := _from_products(basis, observations)) is not None:
            return Factor(basis, r, len(observations))
        factor = Factor(basis, np.zeros((size, size)), 0)
        for block in matrix_blocks(basis, observations):
            factor = factor.with_rows(block)
            if progress:
                progress(factor.n / len(observations))
        return factor

    def with_rows(self, matrix: Floats) -> "Factor":
        return Factor(self.basis, with_rows(self.r, matrix), self.n + len(matrix))

    @cached_property
    def means(self) -> Floats:
        """Of each column, in scaled units."""
        means: Floats = self.r[0] / (self.r[0, 0] or 1)
        return means

    @cached_property
    def lengths(self) -> Floats:
        """Of each column, in scaled units."""
        return np.asarray(np.sqrt(np.einsum("ij,ij->j", self.r, self.r)))

    @cached_property
    def inflations(self) -> Floats:
        """For each column of [1, X], 1 over what all the others leave of it. More rows can only lower that."""
        square = self.r[:-1, :-1]
        if not square.diagonal().all():
            return np.full(len(square), np.inf)
        with np.errstate(all="ignore"):
            return np.asarray(np.linalg.norm(invert(square), axis=1))

    @cached_property
    def variations(self) -> Floats:
        """Each column's sum of squares about its mean, in scaled units; exactly 0 where only rounding varies."""
        about_mean: Floats = np.einsum("ij,ij->j", self.r[1:], self.r[1:])
        about_mean[about_mean <= _LEAST_NOISE * np.square(self.r[0]) + self.n * np.square(self.basis.roundings)] = 0
        return about_mean

    @property
    def total(self) -> float:
        return float(self.variations[-1])

    @property
    def mean_y(self) -> float:
        return float(self.basis.y.restore(self.means[-1]))

    @property
    def spread_y(self) -> float:
        """The typical distance of y from its mean, in y's own units."""
        return math.sqrt(self.total / max(self.n, 1)) * self.basis.y.unit

    @cached_property
    def noise(self) -> float:
        """A scaled sum of squares up to this is rounding, and counts as 0.

        Decimals such as 1000.1 are stored with an error that grows with their distance from zero.
        """
        if not self.total:
            return self.n * (8 * EPSILON * abs(self.basis.y.centre) + 2 * float(self.basis.roundings[-1])) ** 2
        varying = self.variations > 0
        roundings = np.maximum(EPSILON * np.abs(self.basis.centres), self.basis.roundings / 2)
        stored = self.n * np.square(roundings[varying]) / self.variations[varying]
        return self.total * min(max(float(stored.max()), _LEAST_NOISE), _MOST_NOISE)


def _from_products(basis: Basis, observations: Observations) -> Floats | None:
    """Several times faster than QR, but it squares the rounding. None unless the columns are far from collinear."""
    products = np.zeros((basis.width + 1, basis.width + 1))
    for block in matrix_blocks(basis, observations):
        products += block.T @ block
    lengths = np.sqrt(products.diagonal())
    if not lengths.all() or np.linalg.eigvalsh(products / np.outer(lengths, lengths))[0] < _LEAST_INDEPENDENCE:
        return None
    return np.asarray(np.linalg.cholesky(products).T)


def matrix_blocks(basis: Basis, observations: Observations) -> Iterator[Floats]:
    """[1, X, y] a few rows at a time, so that memory doesn't grow with the rows."""
    is_one_block = len(observations) <= _ROWS_PER_BLOCK
    for start in range(0, len(observations), _ROWS_PER_BLOCK):
        yield basis.matrix(observations if is_one_block else observations.take(slice(start, start + _ROWS_PER_BLOCK)))

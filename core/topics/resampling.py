"""Samples made from the table's own rows: drawn again with replacement, or with y shuffled.

Both work in orthonormal columns, where a sample's normal equations are well conditioned, and on many samples at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.data.dataset import Flags, Floats
from core.fitting.distributions import critical_t
from core.fitting.least_squares import Coefficient, Fit, least_squares
from core.fitting.regression import Regression
from core.model.sample import Observations
from core.topics.in_question import terms_with_x
from core.topics.samples import SampleBatch, Samples

MOST_CELLS = 30_000_000  # rows × coefficients, all of which are held in memory
_CELLS_PER_BATCH = 2**16  # small enough to stay in the processor's cache
_MOST_PRODUCTS = 4_000_000
_RIDGE = 1e-11  # lets a sample that lacks a level be solved with the rest
_SINGULAR = 1e-7  # as a share of what a column weighs in the table's own rows


@dataclass(frozen=True, eq=False)
class OwnRows:
    """Needs a coefficient with a standard error above 0."""

    regression: Regression
    coefficient: Coefficient
    seed: int

    @property
    def own_slope(self) -> float:
        return self.coefficient.estimate or 0.0

    @property
    def typical_error(self) -> float:
        return self.coefficient.std_error or 0.0

    @property
    def middle_x(self) -> float:
        return self.regression.mean_x or 0.0

    @cached_property
    def observed(self) -> Observations:
        return self.regression.observe(self.regression.sample.rows)

    @property
    def _fit(self) -> Fit:
        return self.regression.fit

    @property
    def _batch_size(self) -> int:
        return max(_CELLS_PER_BATCH // max(self._fit.n, len(self._fit.kept) ** 2), 1)

    @cached_property
    def _direction(self) -> Floats:
        """A step along it, in orthonormal columns and units of σ̂, moves the coefficient by one classical error."""
        along: Floats = self._fit.to_terms[self.coefficient.column] @ self._fit.root
        along /= np.abs(along).max()
        return along / np.linalg.norm(along)

    def _columns_and_residuals(self, about: Fit) -> Floats:
        """The model's orthonormal columns, and last the residuals about a fit, in units of σ̂."""
        fit = self._fit
        change = np.zeros((fit.basis.width + 1, len(fit.kept) + 1))
        change[:-1, :-1] = fit.root
        change[:, -1] = np.r_[-about.weights, 1] / (fit.scaled_sigma or 1)
        return fit.basis.matrix(self.observed) @ change

    def _random(self, batch: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, batch])


@dataclass(frozen=True, eq=False)
class Resampler(OwnRows):
    """The table stands in for the population, so its slope is the truth."""

    @property
    def truth(self) -> float:
        return self.own_slope

    def rows(self, sample: int) -> NDArray[np.intp]:
        """Those that one sample drew, as places among the fitted rows."""
        rows: NDArray[np.intp] = self._draw(sample // self._batch_size)[sample % self._batch_size]
        return rows

    def points(self, sample: int) -> tuple[Floats, Floats]:
        rows = self.rows(sample)
        return self.observed.x[rows], self.observed.y[rows]

    def batch(self, number: int) -> SampleBatch:
        fit, size = self._fit, len(self._fit.kept)
        drawn = self._draw(number)
        drawn += fit.n * np.arange(len(drawn))[:, None]
        counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)
        sums = self._sums_of_products(counts)
        normal, pulls = sums[:, :-1, :-1] + _RIDGE * np.eye(size), sums[:, :-1, -1]
        solved = np.linalg.solve(normal, np.stack(np.broadcast_arrays(pulls, self._direction), axis=2))
        steps, levers = solved[..., 0], solved[..., 1]
        inflation = levers @ self._direction
        has_slope = inflation < 1 / _SINGULAR

        spare = fit.n - np.count_nonzero(np.linalg.cholesky(normal).diagonal(0, 1, 2) ** 2 > _SINGULAR, axis=1)
        residual = sums[:, -1, -1] - np.vecdot(steps, pulls)
        has_interval = has_slope & (residual > _SINGULAR)
        variance = residual * inflation / spare
        if self.regression.model.robust:
            columns, residuals = self._matrix[:, :-1].T, self._matrix[:, -1]
            scores = (residuals - steps @ columns) * (levers @ columns)
            variance = np.vecdot(counts, np.square(scores, out=scores)) * fit.n / spare
        critical = np.array([critical_t(degrees) for degrees in spare.tolist()])
        at_means = fit.factor.means[:-1]
        heights = fit.basis.y.restore(at_means @ fit.weights + (fit.scaled_sigma or 0) * steps @ (at_means @ fit.root))
        return SampleBatch(
            np.where(has_slope, self.own_slope + self.typical_error * (steps @ self._direction), np.nan),
            heights,
            critical * self.typical_error * np.sqrt(np.where(has_interval, variance, np.nan)),
            np.full(len(drawn), np.nan),
        )

    def _draw(self, batch: int) -> NDArray[np.intp]:
        return self._random(batch).integers(self._fit.n, size=(self._batch_size, self._fit.n), dtype=np.intp)

    @cached_property
    def _matrix(self) -> Floats:
        return self._columns_and_residuals(self._fit)

    @cached_property
    def _products(self) -> Floats:
        return (self._matrix[:, :, None] * self._matrix[:, None, :]).reshape(len(self._matrix), -1)

    def _sums_of_products(self, counts: Floats) -> Floats:
        """MᵀM of each sample. Where each row's products fit in memory, that is one multiplication for all."""
        matrix, width = self._matrix, self._matrix.shape[1]
        if matrix.size * width <= _MOST_PRODUCTS:
            return (counts @ self._products).reshape(-1, width, width)
        weighted = (matrix[times > 0] * np.sqrt(times[times > 0, None]) for times in counts)
        return np.array([rows.T @ rows for rows in weighted])


@dataclass(frozen=True, eq=False)
class Shuffler(OwnRows):
    """Shuffles the residuals of the model without x, which with no control is to shuffle y. Needs an intercept.

    R² is the share that x explains of what the controls leave.
    """

    truth = 0.0

    @cached_property
    def _without_x(self) -> Fit:
        fit = self._fit
        of_x = fit.basis.columns_of(terms_with_x(self.regression.model))
        return least_squares(fit.factor, [column for column in fit.kept if column not in of_x])

    @property
    def has_controls(self) -> bool:
        return len(self._without_x.kept) > 1

    @property
    def has_one_coefficient(self) -> bool:
        """Otherwise no single coefficient tells how well x fits."""
        return len(self._fit.kept) - len(self._without_x.kept) == 1

    @cached_property
    def own_r_squared(self) -> float:
        if not self.has_controls:
            return self.regression.sums.r_squared or 0.0
        return max(1 - self._fit.residual / self._without_x.residual, 0.0)

    def as_extreme(self, samples: Samples) -> Flags:
        """Whether each shuffle fits at least as well as the rows do. A tie counts, whatever the rounding."""
        return samples.each.r_squareds >= self.own_r_squared * (1 - 1e-10) - 1e-15

    def p(self, samples: Samples) -> float:
        return (1 + int(np.count_nonzero(self.as_extreme(samples)))) / (1 + len(samples))

    def points(self, sample: int) -> tuple[Floats, Floats]:
        shuffled = self._shuffle(sample // self._batch_size)[sample % self._batch_size]
        return self.observed.x, self._without_x.predict(self.observed) + shuffled * (self._fit.sigma or 0)

    def batch(self, number: int) -> SampleBatch:
        residuals = self._matrix[:, -1]
        effects = self._shuffle(number) @ self._matrix[:, :-1]
        by_controls = effects @ self._controls
        gain = np.square(effects - by_controls @ self._controls.T).sum(axis=1)
        total = residuals @ residuals
        left = total - np.square(by_controls).sum(axis=1)
        r_squareds = np.minimum(gain / np.maximum(left, 1e-12 * total), 1)
        heights, no_intervals = (np.full(len(effects), value) for value in (self.regression.mean_y, np.nan))
        return SampleBatch(self.typical_error * (effects @ self._direction), heights, no_intervals, r_squareds)

    def _shuffle(self, batch: int) -> Floats:
        copies = np.tile(self._matrix[:, -1], (self._batch_size, 1))
        return self._random(batch).permuted(copies, axis=1, out=copies)

    @cached_property
    def _matrix(self) -> Floats:
        return self._columns_and_residuals(self._without_x)

    @cached_property
    def _controls(self) -> Floats:
        """The orthonormal columns of the model without x, in terms of the full model's."""
        columns = self._fit.factor.r[:, :-1]
        return (columns @ self._fit.root).T @ (columns @ self._without_x.root)

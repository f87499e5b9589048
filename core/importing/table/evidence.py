"""Whether the numbers of one row are the sums or the means of other rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.data.dataset import Floats

_ROUNDING = 1e-12  # relative to a value: what adding and storing may have cost it


@dataclass(frozen=True)
class Tally:
    """Of the numbers in some rows of one column."""

    count: int
    total: float
    lowest: float
    highest: float

    @staticmethod
    def of(values: Floats) -> Tally:
        missing = np.isnan(values)
        present = values[~missing] if missing.any() else values
        with np.errstate(over="ignore", invalid="ignore"):
            total = float(present.sum())
        return Tally(len(present), total, float(present.min(initial=np.inf)), float(present.max(initial=-np.inf)))

    def __add__(self, other: Tally) -> Tally:
        lowest, highest = min(self.lowest, other.lowest), max(self.highest, other.highest)
        return Tally(self.count + other.count, self.total + other.total, lowest, highest)


class Evidence:
    """Counts the columns in which a row holds the sum or the mean of other rows, to the digits that it shows."""

    def __init__(self, numbers: list[Floats], row: int, others: list[Tally], other_rows: int) -> None:
        self.rows = other_rows
        self.filled = 0  # the columns that can tell; each count below is of those
        self.sums = self.means = 0  # to the digits shown
        self.exact_sums = self.long_means = 0  # too close to be chance
        self.below = self.above = 0  # below every other row; at least their sum
        for column, tally in zip(numbers, others, strict=True):
            value = float(column[row])
            if tally.count >= 2 and value != 0 and not np.isnan(value) and not _is_constant(column, value):
                self._weigh(value, tally)

    def _weigh(self, value: float, others: Tally) -> None:
        total, lowest, highest = others.total, others.lowest, others.highest
        digits, step = _digits_shown(value)
        noise = _ROUNDING * max(abs(value), -lowest, highest)
        self.filled += 1
        # Published parts are each rounded, so their sum can miss the published total by a little.
        self.sums += abs(total - value) <= min(step * others.count**0.5, 0.005 * abs(value)) + noise
        self.exact_sums += abs(total - value) <= noise
        is_mean = abs(total / others.count - value) <= min(step / 2, 0.02 * abs(value)) + noise
        self.means += is_mean
        self.below += 0 < value < lowest
        self.above += value >= total > 0 and lowest >= 0
        # Among 1000.1, 1000.2 and 1000.3, any value is long and lies near the mean.
        self.long_means += is_mean and digits >= 4 and step < 1 and 100 * step < highest - lowest

    @property
    def fits_most(self) -> bool:
        return 2 * (self.sums + self.means) >= self.filled > 0

    @property
    def is_below_all(self) -> bool:
        """No sum or mean is below every row, so this "Total" is the oil company."""
        return self.below == self.filled >= 2

    @property
    def exceeds_sums(self) -> bool:
        """The numbers are at least the sums, as those of "World" are beside some of its countries."""
        return self.above == self.filled >= 2 and self.rows >= 3

    @property
    def sums_all(self) -> bool:
        return self.exact_sums == self.filled >= 2

    @property
    def averages_all(self) -> bool:
        return self.means == self.filled >= 2

    def is_beyond_chance(self, has_name: bool) -> bool:
        """Whether the numbers alone give the row away. 1, 2, 3 ends in its own sum, and by chance."""
        if self.sums == self.filled >= 2:
            rows_needed = 4 if self.sums_all and not has_name else 6
            return self.rows >= rows_needed
        return self.averages_all and self.long_means > 0 and self.rows >= 4 and not has_name


def _is_constant(column: Floats, value: float) -> bool:
    """Every row of such a column holds its mean."""
    return bool((column[:50] == value).all())


def _digits_shown(value: float) -> tuple[int, float]:
    """How many digits a value has, and what its last place is worth, which is at most 1."""
    mantissa, _, exponent = np.format_float_scientific(value, precision=11, trim="-").partition("e")
    digits = len(mantissa.lstrip("-").replace(".", ""))
    return digits, min(1.0, 10.0 ** (int(exponent) + 1 - digits))

"""A look at one column: where its values lie, and how they go with y."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from core.data.dataset import Column, Floats, Rows
from core.data.ordering import word_counts
from core.data.values import sorted_words
from core.digits import magnitude
from core.progress import Progress

_MOST_BARS = 24
_LEAST_FOR_A_SHAPE, _LEAST_BARS = 30, 5
_CURVE_STEPS = 150
_MOST_LEVELS_IN_ORDER = 1_000  # more stay in the order in which they occur


@dataclass(frozen=True)
class Summary:
    """None is undefined. A category has its levels, and no mean."""

    name: str
    n: int
    missing: int
    mean: float | None = None
    sd: float | None = None  # divided by n − 1
    min: float | None = None
    median: float | None = None
    max: float | None = None
    levels: dict[str, int] | None = None

    def commonest(self, most: int) -> list[tuple[str, int]]:
        """All of the levels in their own order, where there are no more than that."""
        levels = self.levels or {}
        if len(levels) <= most:
            return list(levels.items())
        return heapq.nlargest(most, levels.items(), key=lambda level: level[1])


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats  # a bar holds its left edge
    counts: Rows
    has_bar_per_value: bool = False  # which is then its left edge


def summarise(column: Column, progress: Progress) -> Summary:
    if column.is_category:
        levels = _levels(column, progress)
        n = sum(levels.values())
        return Summary(column.name, n, len(column.values) - n, levels=levels)
    values = column.numbers[column.present]
    n, missing = len(values), len(column.values) - len(values)
    if not n:
        return Summary(column.name, 0, missing)
    low, high = float(values.min()), float(values.max())
    deviations, mean, unit = _centred(values)
    sd = math.sqrt(float(deviations @ deviations) / (n - 1)) * unit if n > 1 else math.nan
    below, above = np.partition(values, [(n - 1) // 2, n // 2])[[(n - 1) // 2, n // 2]].tolist()
    median = below if below == above else below / 2 + above / 2
    return Summary(column.name, n, missing, mean, sd if math.isfinite(sd) else None, low, median, high)


def correlation(one: Floats, other: Floats) -> float | None:
    """In the rows that have both. None where either doesn't vary there."""
    both = np.isfinite(one) & np.isfinite(other)
    if not both.any():
        return None
    first, second = _centred(one[both])[0], _centred(other[both])[0]
    spread = math.sqrt(float(first @ first)) * math.sqrt(float(second @ second))
    return min(max(round(float(first @ second) / spread, 14), -1.0), 1.0) + 0.0 if spread else None


def histogram(column: Column) -> Histogram | None:
    """With round edges. Where the values are a few whole numbers, each has a bar of its own."""
    values = column.numbers[column.present]
    if not len(values):
        return None
    low, high = float(values.min()), float(values.max())
    if low == high:
        return Histogram(np.array([low, high]), np.array([len(values)]))
    least = (high / 2 - low / 2) / min(max(math.isqrt(len(values)) + 2, 5), _MOST_BARS) * 2
    if not 1e-300 < least < 1e300:
        return None
    width = next(step for factor in (1, 2, 5, 10) if (step := factor * 10.0 ** magnitude(least)) >= least)
    has_bar_per_value = bool(high - low < _MOST_BARS and (values == np.round(values)).all())
    if has_bar_per_value:
        width = 1.0
    start = math.floor(low / width + 1e-9) * width
    bars = np.maximum((values - start) / width + 1e-9, 0).astype(np.intp)  # 0.3 is on its edge, but for rounding
    counts = np.bincount(bars)
    return Histogram(start + width * np.arange(len(counts) + 1), counts, has_bar_per_value)


def normal_curve(histogram: Histogram, summary: Summary) -> Floats | None:
    """The counts that a normal column with this mean and spread would have, at even steps across the histogram.

    None where there are too few values or bars for a shape to show.
    """
    edges = histogram.edges
    if summary.mean is None or not summary.sd or summary.n < _LEAST_FOR_A_SHAPE or len(edges) <= _LEAST_BARS:
        return None
    places = np.linspace(edges[0], edges[-1], _CURVE_STEPS) - (0.5 if histogram.has_bar_per_value else 0)
    peak = summary.n * (edges[1] - edges[0]) / summary.sd / math.sqrt(2 * math.pi)
    return np.asarray(peak * np.exp(-np.square((places - summary.mean) / summary.sd) / 2))


def _centred(values: Floats) -> tuple[Floats, float, float]:
    """The distances from the mean, the mean, and the distances' unit, in which no square overflows."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return np.zeros(len(values)), low, 1.0
    unit = math.ldexp(1.0, math.frexp(max(-low, high))[1] - 1)
    deviations = values / unit
    mean = float(deviations.mean())
    deviations -= mean
    rest = float(deviations.mean())  # what rounding left of the mean
    return deviations - rest, (mean + rest) * unit, unit


def _levels(column: Column, progress: Progress) -> dict[str, int]:
    if not column.is_numeric:
        words = word_counts(column.values, progress)
        return {word: words[word] for word in sorted_words(words)} if len(words) <= _MOST_LEVELS_IN_ORDER else words
    numbers, counts = np.unique(column.numbers[column.present], return_counts=True)
    levels: dict[str, int] = {}
    for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
        name = column.meaning.name_of(number)  # two codes may share a label
        levels[name] = levels.get(name, 0) + count
    return levels

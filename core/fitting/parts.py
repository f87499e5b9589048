"""The columns that stand for one term, or for the powers of one number, in the matrix of a fit.

Each variable is centred on one of its own values and scaled by a power of two. Neither step rounds, so a
constant becomes exact zeros and a shift or a change of unit leaves the fit alone. Powers of x are replaced by
Newton's products (x − x₁)(x − x₂)… on data values in Leja order. They span the same polynomials, and stay
well conditioned however the data cluster.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product as combinations

import numpy as np

from core.data.dataset import Flags, Floats
from core.data.formula import Formula
from core.model.levels import Levels
from core.model.sample import Observations
from core.model.terms import Term

_VALUES_FOR_MEDIAN = 2001
_FAR_FROM_ZERO = 100  # in scaled units
_ALL_ROUNDING = 1e50  # in scaled units; more would say no more, and its square might overflow


@dataclass(frozen=True)
class Scale:
    exponent: int = 0
    centre: float = 0.0  # in scaled units
    rounding: float = 0.0  # that a typical value carries, in scaled units

    @staticmethod
    def of(values: Floats) -> "Scale":
        if not len(values):
            return Scale()
        some = values[:: len(values) // _VALUES_FOR_MEDIAN + 1]
        median = float(np.partition(some, len(some) // 2)[len(some) // 2])
        half_range = float(values.max()) / 2 - float(values.min()) / 2
        exponent = min(max(math.frexp(half_range or median)[1], -1000), 1000)
        return Scale(exponent, math.ldexp(median, -exponent))

    def with_rounding(self, of_some_rows: Floats) -> "Scale":
        return replace(self, rounding=self.typical(of_some_rows))

    def typical(self, roundings: Floats) -> float:
        """Their root mean square, in scaled units."""
        return min(math.hypot(*roundings.tolist()) / math.sqrt(len(roundings) or 1) / self.unit, _ALL_ROUNDING)

    @property
    def unit(self) -> float:
        return 2.0**self.exponent

    def apply(self, values: Floats) -> Floats:
        return values * (1 / self.unit) - self.centre

    def restore(self, scaled: Floats) -> Floats:
        return (scaled + self.centre) * self.unit


@dataclass(frozen=True)
class Polynomial:
    """The columns that stand for x, x², … of one number."""

    number: Formula
    columns: tuple[int, ...]  # where each power stands in the matrix
    scale: Scale
    nodes: tuple[float, ...]  # column j + 1 is column j × (x − nodes[j]) × gains[j]
    gains: tuple[float, ...]
    lift: float  # added to the first column before multiplying, so that a model without a constant gains none
    roundings: tuple[float, ...]  # of each column, as `Scale.rounding`

    @staticmethod
    def of(number: Formula, columns: tuple[int, ...], values: Floats, scale: Scale, has_constant: bool) -> "Polynomial":
        lift = 0.0 if has_constant else scale.centre
        nodes, gains, roundings = [], [], [scale.rounding]
        if len(columns) > 1:
            x = scale.apply(values) if len(values) else np.zeros(1)
            product = x + lift
            peak = np.abs(product).argmax()
            for _ in columns[1:]:
                nodes.append(float(x[peak]))
                product *= x - nodes[-1]
                peak = np.abs(product).argmax()
                gains.append(2.0 ** -max(math.frexp(product[peak])[1], -1000))
                product *= gains[-1]
                # A power tells apart values that the lower ones don't, and only rounding may lie between them.
                gap = min(abs(float(x[peak]) - node) for node in nodes)
                roundings.append(min(scale.rounding / gap, _ALL_ROUNDING) if gap else 0.0)
        return Polynomial(number, columns, scale, tuple(nodes), tuple(gains), lift, tuple(roundings))

    def fill(self, matrix: Floats, observations: Observations) -> None:
        self.fill_with(matrix, observations.inputs[self.number])

    def fill_with(self, matrix: Floats, values: Floats) -> None:
        matrix[:, self.columns[0]] = x = self.scale.apply(values)
        product = x + self.lift if self.nodes else x
        for column, node, gain in zip(self.columns[1:], self.nodes, self.gains, strict=True):
            matrix[:, column] = product = product * (x - node) * gain

    @cached_property
    def as_powers(self) -> Floats:
        """Column j holds the coefficients of 1, x, x², … (x in scaled units) that make up our column j."""
        powers = np.zeros((len(self.columns) + 1, len(self.columns)))
        powers[:2, 0] = -self.scale.centre, 1
        product = np.array([self.lift - self.scale.centre, 1])
        for column, (node, gain) in enumerate(zip(self.nodes, self.gains, strict=True), start=1):
            product = np.convolve(product, [-(node + self.scale.centre), 1]) * gain
            powers[: len(product), column] = product
        return powers

    def plain_power(self, power: int) -> Floats:
        """The weights on our columns that give this one power, up to a constant and a factor."""
        powers = self.as_powers[1 : power + 1, :power]
        weights = np.zeros(len(self.columns))
        weights[:power] = np.linalg.solve(powers / powers.diagonal(), np.eye(power)[-1]) / powers.diagonal()
        return weights


@dataclass(frozen=True, eq=False)
class Numbers:
    """Many numbers that have no higher power, filled in at one go: a drag can't afford a call for each."""

    numbers: list[Formula]
    columns: list[int]
    per_unit: Floats  # a line for each, as in `centres`
    centres: Floats

    @staticmethod
    def of(parts: list[Polynomial]) -> "Numbers":
        per_unit, centres = np.array([(1 / part.scale.unit, part.scale.centre) for part in parts]).T[:, :, None]
        return Numbers([part.number for part in parts], [part.columns[0] for part in parts], per_unit, centres)

    def fill(self, matrix: Floats, observations: Observations) -> None:
        values = np.array([observations.inputs[number] for number in self.numbers], dtype=matrix.dtype)
        values *= self.per_unit
        values -= self.centres
        matrix.T[self.columns] = values


@dataclass(frozen=True, eq=False)
class Dummies:
    """A column for each level but the base, or each combination of such levels: 1 or the term's number, else 0."""

    term: Term
    first_column: int
    levels: tuple[Levels, ...]
    scale: Scale  # of the number
    plain: tuple[int, ...] = ()  # the columns of the same dummies without the number, where that is centred
    roundings: tuple[float, ...] | float = 0.0  # of each column, as `Scale.rounding`

    @staticmethod
    def of(
        term: Term, first_column: int, levels: tuple[Levels, ...], observations: Observations, earlier: list["Dummies"]
    ) -> "Dummies":
        """A number far from zero is centred where the dummies alone are in the model too, and can make up for it."""
        bare = Dummies(term, first_column, levels, Scale())
        if term.number is None:
            return bare
        values = observations.inputs[term.number]
        plain = next(filter(None, map(bare._columns_in, earlier)), ())
        if plain and abs((scale := Scale.of(values)).centre) > _FAR_FROM_ZERO:
            return replace(bare, scale=scale, plain=plain)
        exponent = math.frexp(np.abs(values).max(initial=0))[1]
        return replace(bare, scale=Scale(min(max(exponent, -1000), 1000)))

    def _columns_in(self, other: "Dummies") -> tuple[int, ...]:
        """Where the other term has each of our dummies without a number. Empty for any other term."""
        if other.term.number is not None or other.term.categories != self.term.categories:
            return ()
        columns = dict(zip(other._combinations, other.columns, strict=True))
        return tuple(columns[combination] for combination in self._combinations)

    def with_roundings(self, rounding: Observations) -> "Dummies":
        if self.term.number is None:
            return self
        matrix = np.empty((len(rounding), self.columns.stop), order="F")
        self._fill_with(matrix, rounding.inputs[self.term.number], rounding)
        return replace(self, roundings=tuple(self.scale.typical(matrix[:, column]) for column in self.columns))

    @cached_property
    def _combinations(self) -> list[tuple[int, ...]]:
        return list(combinations(*(levels.with_dummies for levels in self.levels)))

    @cached_property
    def _wanted(self) -> list[Floats]:
        """For each category, the level that each column asks for."""
        return [levels.numbers[[c[at] for c in self._combinations]] for at, levels in enumerate(self.levels)]

    @cached_property
    def columns(self) -> range:
        return range(self.first_column, self.first_column + len(self._combinations))

    @property
    def has_every_level(self) -> bool:
        return self.term.is_one_category and self.levels[0].base is None

    @property
    def names(self) -> list[str]:
        return [
            self.term.column_name([levels.names[place] for levels, place in zip(self.levels, places, strict=True)])
            for places in self._combinations
        ]

    def fill(self, matrix: Floats, observations: Observations) -> None:
        number = self.term.number
        self._fill_with(matrix, self.scale.apply(observations.inputs[number]) if number else 1, observations)

    def _fill_with(self, matrix: Floats, numbers: Floats | float, observations: Observations) -> None:
        block = matrix[:, self.columns.start : self.columns.stop].T
        block[:] = numbers
        for levels, wanted in zip(self.levels, self._wanted, strict=True):
            block *= wanted[:, None] == observations.inputs[levels.category]

    def knows(self, observations: Observations) -> Flags:
        known = np.ones(len(observations), dtype=bool)
        for levels in self.levels:
            known &= levels.has(observations.inputs[levels.category])
        return known

"""The matrix in which least squares is computed, and the way back to the user's coefficients."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.data.dataset import Flags, Floats
from core.data.formula import Formula
from core.fitting.parts import Dummies, Numbers, Polynomial, Scale
from core.model.levels import Levels
from core.model.sample import Observations
from core.model.terms import Design
from core.translation import tr

_MOST_NUMBERS_ONE_BY_ONE = 4


@dataclass(frozen=True)
class Heading:
    """What the coefficient of one column of [1, X] belongs to."""

    name: str
    term: Formula | None  # None for the intercept
    exponent: int  # of the power of two by which the column is scaled


@dataclass(frozen=True, eq=False)
class Basis:
    """Turns observations into the matrix [1, X, y]. The ones are there with or without an intercept."""

    design: Design
    y: Scale
    polynomials: tuple[Polynomial, ...]
    dummies: tuple[Dummies, ...]
    levels: tuple[tuple[Levels, ...], ...]  # for each term
    spans: tuple[range, ...]  # each term's columns

    @staticmethod
    def of(
        design: Design, observations: Observations, levels: tuple[tuple[Levels, ...], ...], rounding: Observations
    ) -> "Basis":
        """`rounding` comes from `observe_rounding`."""
        dummies: list[Dummies] = []
        spans: list[range] = []
        powers: list[tuple[Formula, dict[int, int]]] = []  # a number, and the column of each of its powers
        for term, of_term in zip(design.terms, levels, strict=True):
            first = spans[-1].stop if spans else 1
            if term.categories:
                dummies.append(Dummies.of(term, first, of_term, observations, dummies).with_roundings(rounding))
                spans.append(dummies[-1].columns)
                continue
            spans.append(range(first, first + 1))
            joins = next((at for number, at in powers if number == term.number and term.power not in at), None)
            if joins is None:
                powers.append((term.inputs[0], {term.power: first}))
            else:
                joins[term.power] = first
        has_constant = design.model.intercept or any(part.has_every_level for part in dummies)
        polynomials = []
        for number, at in powers:
            values, columns = observations.inputs[number], tuple(at[power] for power in sorted(at))
            scale = Scale.of(values).with_rounding(rounding.inputs[number])
            polynomials.append(Polynomial.of(number, columns, values, scale, has_constant))
        y = Scale.of(observations.y).with_rounding(rounding.y)
        return Basis(design, y, tuple(polynomials), tuple(dummies), levels, tuple(spans))

    @property
    def intercept(self) -> bool:
        return self.design.model.intercept

    @property
    def width(self) -> int:
        """The number of columns of [1, X]."""
        return self.spans[-1].stop if self.spans else 1

    @cached_property
    def every_level(self) -> range:
        """The columns of the category that takes the intercept's place, if one does."""
        return next((part.columns for part in self.dummies if part.has_every_level), range(0))

    @cached_property
    def x(self) -> Polynomial | None:
        """The first x and its powers, where it is a number and a term."""
        return next((part for part in self.polynomials if part.number == self.design.model.x), None)

    @cached_property
    def slope_column(self) -> int | None:
        """Of the first x's linear term, or of its dummy where it has just one."""
        if self.x:
            return self.x.columns[0]
        return self.spans[0][0] if self.design.model.degree and len(self.spans[0]) == 1 else None

    def columns_of(self, terms: Collection[Formula]) -> list[int]:
        pairs = zip(self.design.terms, self.spans, strict=True)
        return [column for term, span in pairs if term.formula in terms for column in span]

    @cached_property
    def higher_powers(self) -> list[int]:
        return [column for part in self.polynomials for column in part.columns[1:]]

    def matrix(self, observations: Observations) -> Floats:
        matrix = np.empty((len(observations), self.width + 1), order="F")
        matrix[:, 0] = 1
        self.fill(matrix, observations)
        matrix[:, -1] = self.y.apply(observations.y)
        return matrix

    def fill(self, matrix: Floats, observations: Observations) -> None:
        """The columns of X."""
        for part in self._parts:
            part.fill(matrix, observations)

    @cached_property
    def _parts(self) -> tuple[Polynomial | Dummies | Numbers, ...]:
        straight = [part for part in self.polynomials if len(part.columns) == 1]
        if len(straight) <= _MOST_NUMBERS_ONE_BY_ONE:
            return self.polynomials + self.dummies
        return Numbers.of(straight), *(part for part in self.polynomials if len(part.columns) > 1), *self.dummies

    def knows(self, observations: Observations) -> Flags:
        """False for a row that lacks a regressor, or has a level that no fitted row has."""
        known = observations.has_regressors
        for part in self.dummies:
            known = known & part.knows(observations)
        return known

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        """One for each column of [1, X]."""
        terms = {column: term for term, span in zip(self.design.terms, self.spans, strict=True) for column in span}
        found = {0: Heading(tr("intercept"), None, 0)}
        for part in self.polynomials:
            for power, column in enumerate(part.columns, start=1):
                found[column] = Heading(terms[column].formula.name, terms[column].formula, power * part.scale.exponent)
        for dummies in self.dummies:
            for column, name in zip(dummies.columns, dummies.names, strict=True):
                found[column] = Heading(name, dummies.term.formula, dummies.scale.exponent)
        return tuple(found[column] for column in range(self.width))

    @cached_property
    def to_terms(self) -> Floats:
        """Takes weights on the columns of [1, X] to the scaled coefficients of `headings`."""
        change = np.eye(self.width)
        for part in self.polynomials:
            change[np.ix_([0, *part.columns], part.columns)] = part.as_powers
        for column, (plain, centre) in self._centred_products.items():
            change[plain, column] = -centre
        return change

    @cached_property
    def mixed_coefficients(self) -> list[int]:
        """The lines in which `to_terms` differs from the identity."""
        return list(np.flatnonzero((self.to_terms != np.eye(self.width)).any(axis=1)).tolist())

    @cached_property
    def centres(self) -> Floats:
        """What was subtracted from each column of [1, X, y]."""
        centres = np.zeros(self.width + 1)
        for part in self.polynomials:
            centres[part.columns[0]] = part.scale.centre
        for column, (_, centre) in self._centred_products.items():
            centres[column] = centre
        centres[-1] = self.y.centre
        return centres

    @cached_property
    def _centred_products(self) -> dict[int, tuple[int, float]]:
        """For the column of each, that of its dummy alone and the centre."""
        return {
            column: (plain, part.scale.centre)
            for part in self.dummies
            if part.plain
            for column, plain in zip(part.columns, part.plain, strict=True)
        }

    @cached_property
    def roundings(self) -> Floats:
        """For each column of [1, X, y], the typical rounding that the data bring to one row of it."""
        roundings = np.zeros(self.width + 1)
        for part in self.polynomials:
            roundings[list(part.columns)] = part.roundings
        for dummies in self.dummies:
            roundings[dummies.columns] = dummies.roundings
        roundings[-1] = self.y.rounding
        return roundings

    @cached_property
    def _held_within(self) -> dict[int, Sequence[int]]:
        """For a higher power and a centred product, the columns that ours holds a part of."""
        powers = {c: part.columns[:at] for part in self.polynomials for at, c in enumerate(part.columns) if at}
        return {**powers, **{column: [plain] for column, (plain, _) in self._centred_products.items()}}

    def lacking_a_part(self, columns: Sequence[int]) -> set[int]:
        """Those of them that hold a part of a column which isn't among them, or comes only later."""
        place = {column: at for at, column in enumerate(columns)}
        return {
            column
            for column, parts in self._held_within.items()
            if column in place and any(place.get(part, len(columns)) > place[column] for part in parts)
        }

    def directions(self, columns: Sequence[int], with_constant: bool) -> Floats:
        """Column j holds the weights on [1, X, y] that make up what is fitted for column j, in a fit of these columns.

        Our column for a power holds lower powers too, that for a product may hold its dummy, and each holds a constant.
        None of these may slip into a fit that lacks them, or has them only later.
        """
        directions = np.eye(self.width + 1)
        alone = self.lacking_a_part(columns)
        for part in self.polynomials if alone else ():
            for power, column in enumerate(part.columns, start=1):
                if column in alone:
                    directions[list(part.columns), column] = part.plain_power(power)
        for column in alone.intersection(self._centred_products):
            plain, centre = self._centred_products[column]
            directions[plain, column] = centre
        if not with_constant:
            directions[0, 1:-1] = -self.to_terms[0, 1:] @ directions[1:-1, 1:-1]
            directions[0, -1] = self.y.centre
        return directions

"""A category's levels in the fitted rows, and the base that the others are compared with."""

from dataclasses import dataclass, replace

import numpy as np

from core.data.cells import kind_of
from core.data.dataset import Dataset, Flags, Floats, Rows
from core.data.formula import Formula
from core.data.values import Values
from core.errors import InputError
from core.model.sample import Observations
from core.model.terms import Design
from core.shortening import excerpt
from core.translation import tr

MAX_LEVELS = 100


@dataclass(frozen=True, eq=False)
class Levels:
    category: Formula
    numbers: Floats  # ascending, as `Values` codes them
    names: tuple[str, ...]
    base: int | None  # its place among them; None where every level has a dummy
    of_one_row: frozenset[float]  # the numbers of the levels that a single row has

    @property
    def base_name(self) -> str | None:
        return None if self.base is None else self.names[self.base]

    def has(self, numbers: Floats) -> Flags:
        if not len(self.numbers):
            return np.zeros(len(numbers), dtype=bool)
        return np.asarray(self.numbers.take(self.numbers.searchsorted(numbers), mode="clip") == numbers)

    @property
    def with_dummies(self) -> list[int]:
        return [place for place in range(len(self.names)) if place != self.base]


def levels_of(design: Design, data: Dataset, observed: Observations) -> tuple[tuple[Levels, ...], ...]:
    """For each term, those of each of its categories. A base that is chosen once holds in every term."""
    kinds = {category: kind_of(category, data) for category in design.categories}
    chosen = {c.ungrouped: kind.base for c, kind in reversed(kinds.items()) if kind.base is not None}
    found = {}
    for category, kind in kinds.items():
        numbers, counts = _counted(observed.inputs[category], is_text=kind.words is not None)
        if len(numbers) > MAX_LEVELS:
            raise too_many_levels(category, f"{len(numbers):,}")
        wanted = kind.base if names_a_base(category, kind) else chosen.get(category.ungrouped)
        base = numbers.tolist().index(wanted) if wanted in numbers.tolist() else 0 if len(numbers) else None
        names = tuple(map(kind.name_of, numbers.tolist()))
        found[category] = Levels(category, numbers, names, base, frozenset(numbers[counts == 1].tolist()))
    by_term = [tuple(found[category] for category in term.categories) for term in design.terms]
    if not design.model.intercept:  # the first category takes the intercept's place and keeps every level, as in R
        for place, term in enumerate(design.terms):
            if term.is_one_category:
                by_term[place] = (replace(by_term[place][0], base=None),)
                break
    return tuple(by_term)


def names_a_base(category: Formula, kind: Values) -> bool:
    """Where no row has the one that it names, its first level is the base."""
    return kind.base is not None or (category.operation == "category" and len(category.arguments) == 2)


def distinct(numbers: Floats, is_text: bool = False) -> Floats:
    return _counted(numbers, is_text)[0]


def _counted(numbers: Floats, is_text: bool) -> tuple[Floats, Rows]:
    if is_text:  # counting is far quicker than sorting
        counts = np.bincount(numbers.astype(np.intp))
        return np.flatnonzero(counts).astype(np.float64), counts[counts > 0]
    levels, counts = np.unique(numbers, return_counts=True)
    return levels + 0.0, counts


def too_many_levels(category: Formula, count: str) -> InputError:
    message = tr("“{name}” has {count} different values. A category can have at most {most}.")
    return InputError(message.format(name=excerpt(category.ungrouped.name), count=count, most=MAX_LEVELS))

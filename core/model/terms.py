"""What each term of a model is made of, given the kinds of the data's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.data.cells import kind_of
from core.data.dataset import Dataset
from core.data.formula import Formula
from core.model.model import Model

_ONE = Formula.of_number(1)


@dataclass(frozen=True)
class Term:
    """number^power, times a dummy for each level of each category."""

    formula: Formula
    number: Formula | None  # None where there are only categories
    categories: tuple[Formula, ...] = ()
    power: int = 1  # above 1 only where the model also has every lower power

    @staticmethod
    def of(formula: Formula, data: Dataset) -> "Term":
        factors = formula.factors()
        categories = tuple(dict.fromkeys(factor for factor in factors if kind_of(factor, data).is_category))
        if not categories:
            return Term(formula, formula)
        number = _without(formula, categories)
        return Term(formula, None if number == _ONE else number, categories)

    @property
    def inputs(self) -> tuple[Formula, ...]:
        return (self.number, *self.categories) if self.number else self.categories

    @property
    def is_one_category(self) -> bool:
        return self.number is None and len(self.categories) == 1

    def column_name(self, levels: Sequence[str]) -> str:
        """As in "educ × region=west", given one level of each category."""
        grouped = (category.ungrouped for category in self.categories)
        stems = (f"({formula.name})" if formula.is_loose else formula.name for formula in grouped)
        names = (f"{stem}={level}" for stem, level in zip(stems, levels, strict=True))
        return self.formula.substituted(dict(zip(self.categories, map(Formula.of_column, names), strict=True))).name


def _without(product: Formula, factors: Sequence[Formula]) -> Formula:
    if product in factors:
        return _ONE
    if product.operation == "*":
        left, right = (_without(side, factors) for side in product.arguments)
        return right if left == _ONE else left if right == _ONE else Formula("*", left, right)
    if product.operation in ("/", "negative"):
        return Formula(product.operation, _without(product.arguments[0], factors), *product.arguments[1:])
    return product


@dataclass(frozen=True)
class Design:
    """A model's terms, and all that must be computed for a row to know its place in the fit."""

    model: Model
    x: Term  # also where the degree is 0
    terms: tuple[Term, ...]

    @staticmethod
    def of(model: Model, data: Dataset) -> "Design":
        x = Term.of(model.x, data)
        powers = [replace(x, formula=model.x.to_power(power), power=power) for power in range(1, model.degree + 1)]
        return Design(model, x, _with_powers_joined([*powers, *(Term.of(c, data) for c in model.controls)]))

    @property
    def horizontal(self) -> Formula:
        """What the horizontal axis shows: x, its number where it is a product, or else its first category."""
        return self.x.inputs[0]

    @property
    def x_is_number(self) -> bool:
        return not self.x.categories

    @cached_property
    def inputs(self) -> tuple[Formula, ...]:
        return tuple(dict.fromkeys(part for term in (self.x, *self.terms) for part in term.inputs))

    @cached_property
    def categories(self) -> tuple[Formula, ...]:
        return tuple(dict.fromkeys(category for term in self.terms for category in term.categories))


def _with_powers_joined(terms: list[Term]) -> tuple[Term, ...]:
    """Marks x^2 as a power of x where the model has x too, and so on. The fit keeps more digits for knowing it."""
    highest = {term.number: term.power for term in terms if not term.categories and term.power > 1}
    joined = set(highest)
    for place in sorted(range(len(terms)), key=lambda place: terms[place].formula.as_power[1]):
        term = terms[place]
        if term.categories or term.power > 1:
            continue
        base, power = term.formula.as_power
        is_first = place == 0  # the first x must keep a column of its own, which the tabs read as x
        if power > 1 and highest.get(base) == power - 1 and term.formula not in joined and not is_first:
            terms[place], highest[base] = Term(term.formula, base, power=power), power
        else:
            highest.setdefault(term.formula, 1)
    return tuple(terms)


def missing_parts(model: Model) -> dict[Formula, list[Formula]]:
    """For each product of columns, the factors that aren't terms of their own."""
    products = [term for term in model.terms if term.arguments]
    present = {term.ungrouped for term in model.terms} if products else set()
    found = {}
    for term in products:
        factors = list(dict.fromkeys(factor.ungrouped for factor in term.factors() if factor.columns))
        if len(factors) > 1 and (absent := [factor for factor in factors if factor not in present]):
            found[term] = absent
    return found

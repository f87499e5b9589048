"""Another model in the mean's place: the same three sums give partial R² and the F test."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.cells import Cells, kind_of
from core.data.dataset import Dataset, Floats
from core.data.formula import Formula
from core.editing.kept import Against, Kept
from core.editing.state import State
from core.errors import InputError
from core.fitting.distributions import chi_squared_tail
from core.fitting.factor import EPSILON
from core.fitting.inference import FTest
from core.fitting.least_squares import Fit, unscaled
from core.fitting.regression import Regression
from core.fitting.sums import Sums, one_only_if_perfect
from core.model.levels import names_a_base
from core.model.model import Model
from core.model.sample import passes_filter
from core.model.terms import Term
from core.translation import tr


@dataclass(frozen=True)
class Rival:
    """One of the two models, with what it can be called by."""

    model: Model
    number: int | None = None  # among the kept ones
    is_current: bool = False

    @property
    def is_mean(self) -> bool:
        return not self.model.terms


@dataclass(frozen=True)
class Pairing:
    """The current model and its benchmark, before either is fitted."""

    current: Rival
    benchmark: Rival

    @staticmethod
    def of(model: Model, kept: Kept) -> "Pairing":
        benchmark, number = _benchmark(model, kept)
        return Pairing(Rival(model, kept.number_of(model), is_current=True), Rival(benchmark, number))

    @property
    def has_one_y(self) -> bool:
        return self.current.model.y == self.benchmark.model.y

    def models(self, data: Dataset) -> tuple[Model, Model]:
        """The current one and the benchmark, written so that neither takes a base level from the other."""
        current, benchmark = self.current.model, self.benchmark.model
        if self.benchmark.number is None:  # a part of the current model keeps that one's bases
            return current, benchmark
        ours, theirs = _bases(current), _bases(benchmark)
        differing = {c for c in ours.keys() | theirs.keys() if ours.get(c) != theirs.get(c)}
        return _with_bases(current, ours, differing, data), _with_bases(benchmark, theirs, differing, data)

    def union(self, data: Dataset) -> Model:
        """With the terms and the filters of both, so that one reading of the rows fits each on the same ones."""
        current, benchmark = self.models(data)
        where = current.where or benchmark.where
        if current.where and benchmark.where and current.where != benchmark.where:
            where = Formula("and", current.where, benchmark.where)
        intercept = _has_constant(current, data) or _has_constant(benchmark, data)
        return replace(current.with_terms(*benchmark.terms), intercept=intercept, where=where)


def _benchmark(model: Model, kept: Kept) -> tuple[Model, int | None]:
    choice = kept.benchmark
    if choice.against is Against.KEPT and kept.models[choice.number - 1] != model:
        return kept.models[choice.number - 1], choice.number
    if choice.against is Against.WITHOUT and not set(choice.without).isdisjoint(model.terms):
        smaller = model.without(choice.without)
        if smaller.terms or smaller.intercept:
            return smaller, None
    elif choice.against is not Against.MEAN:
        alike = [other for other in kept.models if other.y == model.y and other != model]
        # Under another filter, such as the men beside the women, a model may share no row with this one.
        alike = [other for other in alike if not (other.where and model.where) or other.where == model.where]
        inside = [other for other in alike if set(other.terms) < set(model.terms)]
        if alike:
            chosen = (inside or alike)[-1]
            return chosen, kept.number_of(chosen)
    return replace(model.without(model.terms), intercept=True), None


def _terms(model: Model, data: Dataset) -> list[Term]:
    try:
        return [Term.of(term, data) for term in model.terms]
    except InputError:  # fitting it will give the reason
        return []


def _bases(model: Model) -> dict[Formula, Formula]:
    """For each category that is given a base level, the first formula that does so."""
    factors = (factor for term in reversed(model.terms) for factor in reversed(term.factors()))
    return {f.ungrouped: f for f in factors if f.operation == "category" and len(f.arguments) == 2}


def _with_bases(model: Model, bases: dict[Formula, Formula], wanted: set[Formula], data: Dataset) -> Model:
    """Spells out the wanted categories' bases in products, which alone can fit differently for them."""
    spelled: dict[Formula, Formula] = {}
    for term in _terms(model, data) if wanted else ():
        for category in term.categories if len(term.inputs) > 1 else ():
            bare = category.ungrouped
            if bare in wanted and not names_a_base(category, kind_of(category, data)):
                first_level = Formula("category", bare, Formula.of_text(""))  # a base that no row has
                so_far = spelled.get(term.formula, term.formula)
                spelled[term.formula] = so_far.substituted({category: bases.get(bare, first_level)})
    return replace(model, xs=tuple(spelled.get(x, x) for x in model.xs)) if spelled else model


def _has_constant(model: Model, data: Dataset) -> bool:
    """A category stands in for a missing intercept, with a dummy for every level."""
    return model.intercept or any(term.is_one_category for term in _terms(model, data))


def rows_alone(model: Model, data: Dataset) -> int:
    """How many rows the model could use, if it weren't compared with another."""
    cells = Cells(data)
    usable = passes_filter(cells, model) & ~data.excluded
    for formula in (model.y, *(part for term in model.terms for part in Term.of(term, data).inputs)):
        usable &= ~np.isnan(cells.values(formula).numbers)
    return int(np.count_nonzero(usable))


@dataclass(frozen=True)
class OmittedVariable:
    """short = long + coefficient × slope_on_x."""

    control: str
    short: float
    long: float
    coefficient: float
    slope_on_x: float  # of the control, with the smaller model's other terms held fixed


@dataclass(frozen=True)
class LagrangeTest:
    """n × partial R², which is χ² in large samples if the added terms have no effect."""

    statistic: float
    tested: int

    @property
    def p(self) -> float:
        return chi_squared_tail(self.statistic, self.tested)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Both fits on the same rows. `first` is the benchmark, unless the current model is the one that lies inside."""

    first: Rival
    second: Rival
    before: Regression  # of `first`
    after: Regression  # of `second`
    is_nested: bool

    @staticmethod
    def of(pairing: Pairing, union: Regression) -> "Comparison":
        """`union` is the fit of `pairing.union`. No row is read, so this is cheap in mid-drag."""
        current, benchmark = (_part_of(union, model) for model in pairing.models(union.still_data))
        rank = len(union.fit.kept)
        if len(current.fit.kept) < rank == len(benchmark.fit.kept):
            return Comparison(pairing.current, pairing.benchmark, current, benchmark, is_nested=True)
        return Comparison(pairing.benchmark, pairing.current, benchmark, current, len(current.fit.kept) == rank)

    @property
    def n(self) -> int:
        return self.after.n

    @property
    def added(self) -> int | None:
        """The number of coefficients."""
        return len(self.after.fit.kept) - len(self.before.fit.kept) if self.is_nested else None

    @cached_property
    def added_terms(self) -> list[Formula]:
        known = {term.ungrouped for term in self.first.model.terms}
        return [term for term in dict.fromkeys(self.second.model.terms) if term.ungrouped not in known]

    @cached_property
    def _gap(self) -> Floats:
        """ŷ₂ − ŷ₁, in the factor's space."""
        return np.asarray(self.after.fit.factor.r[:, :-1] @ (self.after.fit.weights - self.before.fit.weights))

    @cached_property
    def sums(self) -> Sums:
        """With the first model's residual as the total, the gain as explained, and partial R² as R²."""
        first, second = self.before.fit, self.after.fit
        factor = second.factor
        if self.after.sums.residual is None or self.before.sums.residual is None:
            return Sums(why=self.after.sums.why or self.before.sums.why)
        gain = float(np.square(self._gap).sum())
        if gain <= factor.noise or self.added == 0 or (self.is_nested and not first.residual):
            gain = 0.0
        cross = 0.0 if self.is_nested else first.residual - gain - second.residual
        if abs(cross) <= 64 * EPSILON * max(first.residual, second.residual):
            cross = 0.0
        share = None
        if self.is_nested and first.residual:
            share = one_only_if_perfect(gain / (gain + second.residual), second.residual)
        explained, crossed = (unscaled(value, 2 * factor.basis.y.exponent) for value in (gain, cross))
        return Sums(self.before.sums.residual, explained, self.after.sums.residual, crossed, share, share)

    @property
    def gain(self) -> float | None:
        return self.sums.explained

    @property
    def partial_r_squared(self) -> float | None:
        return self.sums.r_squared

    @property
    def chance_share(self) -> float | None:
        """What terms with no effect remove of the first model's residual, on average."""
        spare = self.before.fit.degrees_of_freedom
        return self.added / spare if self.added and spare > 0 else None

    @cached_property
    def f_test(self) -> FTest | None:
        """Of the added coefficients, with the current model's kind of errors. Robust ones need every row."""
        first, second = self.before.fit, self.after.fit
        if not self.added or not second.scaled_sigma:
            return None
        axes = _orthonormal(second)
        added = np.linalg.qr(axes.T @ _orthonormal(first), mode="complete")[0][:, len(first.kept) :]
        # Not the fit's own effects, which are those of a centred y: the intercept may be among what is added.
        test = self.after.inference.joint_test(added, self._gap @ axes)
        return replace(test, statistic=0.0) if test and self.gain == 0 else test

    @property
    def lm_test(self) -> LagrangeTest | None:
        """It assumes one error variance, so there is none with robust errors."""
        if self.after.model.robust or not self.f_test or self.partial_r_squared is None:
            return None
        return LagrangeTest(self.n * self.partial_r_squared, self.f_test.tested)

    @cached_property
    def omitted_variable(self) -> OmittedVariable | None:
        """Where the second model adds one control to the slope of x."""
        short, long = self.before.fit, self.after.fit
        extra = set(long.kept) - set(short.kept)
        if self.added != 1 or len(extra) != 1 or not short.slope or not long.slope:
            return None
        control, basis = next(c for c in long.coefficients if c.column in extra), long.basis
        if control.term is None or control.column in basis.higher_powers or self.first.model.x != self.second.model.x:
            return None
        column = np.linalg.solve(basis.to_terms, np.eye(basis.width)[control.column])
        column[0] *= not short.has_intercept  # a constant moves no slope, and a large one would cost digits
        weights = short.root @ (_orthonormal(short).T @ (long.factor.r[:, :-1] @ column))
        exponent = basis.headings[control.column].exponent - basis.headings[short.slope.column].exponent
        scaled = float(basis.to_terms[short.slope.column] @ weights)
        on_x = unscaled(0.0 if abs(scaled) < 64 * EPSILON else scaled, exponent)
        if short.slope.estimate is None or long.slope.estimate is None or control.estimate is None or on_x is None:
            return None
        return OmittedVariable(control.name, short.slope.estimate, long.slope.estimate, control.estimate, on_x)


def _orthonormal(fit: Fit) -> Floats:
    """The columns along which `fit.effects` are measured, in the factor's space."""
    return fit.factor.r[:, :-1] @ fit.root


def _part_of(union: Regression, model: Model) -> Regression:
    surplus = set(union.model.terms) - set(model.terms)
    intercept = _has_constant(model, union.still_data)
    return union if not surplus and intercept == union.model.intercept else union.without(surplus, intercept)


def compare(state: State, previous: Regression | None = None) -> Comparison:
    """The current model with its benchmark. `previous` spares reading the rows, if they are its."""
    pairing = Pairing.of(state.model, state.kept)
    if not pairing.has_one_y:
        raise InputError(other_y(pairing))
    return Comparison.of(pairing, Regression.of(state.data, pairing.union(state.data), previous=previous))


def other_y(pairing: Pairing) -> str:
    text = tr(
        "({number}) explains {theirs}, and this model explains {ours}. "
        "Their errors measure different things, so neither their R² nor their sums can be compared."
    )
    benchmark = pairing.benchmark
    return text.format(number=benchmark.number, theirs=benchmark.model.y.name, ours=pairing.current.model.y.name)

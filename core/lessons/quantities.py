"""A lesson's formulas, such as goal.b0 + 20 * goal.slope: the core's language, over numbers in place of columns."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.data.formula import Formula
from core.data.formula.evaluation import evaluate
from core.data.formula.grammar import parse
from core.data.values import Values
from core.digits import cell_text, significant, undefined
from core.errors import InputError
from core.lessons.names import not_among
from core.lessons.scene import NUMBER_NAMES, Scene, is_number_name
from core.translation import tr

NOW, START, GOAL = "", "start", "goal"  # the moments of a step that can be quoted
ANSWER = "answer"  # answer.NAME is the answer to the earlier question of that name
Lookup = Callable[[str], float | None]


@dataclass(frozen=True)
class Quotable:
    """What a formula can name where it stands."""

    moments: tuple[str, ...]
    answers: Collection[str] = ()

    def check(self, text: str) -> None:
        formula = formula_of(text)
        for name in formula.columns:
            self._check_name(name)
        if evaluate(formula, _Numbers(lambda _: 1.0)).words is not None:
            raise InputError(tr("“{formula}” is a text, where a number is needed.").format(formula=formula.name))

    def _check_name(self, reference: str) -> None:
        moment, name = split_reference(reference)
        if (moment in self.moments and is_number_name(name)) or (moment == ANSWER and name in self.answers):
            return
        if moment == ANSWER:
            raise InputError(tr("No earlier question that asks for a number has the name “{name}”.").format(name=name))
        if moment == GOAL and GOAL not in self.moments:
            raise InputError(tr("“goal.” can be quoted only in what is shown after the step's goal is met."))
        if moment == NOW and name in self.answers:
            raise InputError(tr("Write “answer.{name}” for the answer to the earlier question.").format(name=name))
        if moment == NOW and is_number_name(name):
            text = tr("Write “start.{name}” or “goal.{name}”, so that a verdict never changes afterwards.")
            raise InputError(text.format(name=name))
        raise not_among(reference, (f"{each}.{name}".lstrip(".") for each in self.moments for name in NUMBER_NAMES))


@dataclass(frozen=True)
class Moments:
    """Where the names in a step's formulas get their values."""

    now: Scene
    start: Scene
    goal: Scene
    answer: Lookup = lambda _: None

    def scene(self, moment: str) -> Scene:
        return {NOW: self.now, START: self.start, GOAL: self.goal}[moment]

    def value(self, formula: str | Formula) -> float | None:
        """None is undefined."""
        tree = formula_of(formula) if isinstance(formula, str) else formula
        return worked_out(tree, self._named)

    def text(self, formula: str | Formula) -> str:
        """A statistic on its own has the digits that the window gives it."""
        tree = formula_of(formula) if isinstance(formula, str) else formula
        moment, name = split_reference(tree.column or "")
        if name and moment != ANSWER:
            return self.scene(moment).text(name)
        if (value := self.value(tree)) is None:
            return undefined()
        return min(cell_text(value), significant(value, 4), key=len) if tree.columns else cell_text(value)

    def _named(self, reference: str) -> float | None:
        moment, name = split_reference(reference)
        return self.answer(name) if moment == ANSWER else self.scene(moment)[name]


@lru_cache(maxsize=4096)
def formula_of(text: str) -> Formula:
    return parse(text.strip())


def worked_out(formula: Formula, lookup: Lookup) -> float | None:
    """None is undefined."""
    value = float(evaluate(formula, _Numbers(lookup)).numbers[0])
    return value if math.isfinite(value) else None


def names_in(text: str) -> tuple[str, ...]:
    return formula_of(text).columns


def split_reference(reference: str) -> tuple[str, str]:
    """start.slope becomes its moment and its statistic."""
    moment, _, name = reference.rpartition(".")
    return moment, name


@dataclass(frozen=True)
class _Numbers:
    """A table of one row, as a formula sees it."""

    lookup: Lookup

    def __len__(self) -> int:
        return 1

    def known(self, formula: Formula) -> Values | None:
        if formula.column is None:
            return None
        value = self.lookup(formula.column)
        return Values(np.array([math.nan if value is None else value]))

"""What a student types about the coefficients: a test, several equations together, or an amount to work out."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from core.data.cells import values_of
from core.data.dataset import Column, Dataset
from core.data.formula import Formula
from core.data.formula.errors import MAX_LENGTH
from core.data.formula.syntax import COMPARISONS
from core.errors import InputError
from core.fitting.distributions import critical_f, critical_t
from core.fitting.inference import Estimate, FTest, Inference
from core.fitting.linear_test import Combination, NotLinear, all_are_zero, read_in_coefficients, symbols
from core.shortening import excerpt
from core.translation import tr

# Whichever of the two is typed, the null hypothesis is the one that allows equality.
_ALTERNATIVES = {"=": "!=", "!=": "!=", "<": "<", ">=": "<", ">": ">", "<=": ">"}
_NULLS = {"!=": "=", "<": ">=", ">": "<="}
_COMPARISON = re.compile(r"!=|[<>=≤≥≠]+")
_BETWEEN_EQUATIONS = re.compile(r"(?:(?:[,;&]|\band\b)\s*)+", re.I)


@dataclass(frozen=True)
class Hypothesis:
    name: str  # as it was asked
    null: Formula
    alternative: Formula
    gap: Estimate  # the left side less the right

    @property
    def is_one_sided(self) -> bool:
        return self.alternative.operation != "!="

    @property
    def p(self) -> float | None:
        t, two_sided = self.gap.t, self.gap.p
        if t is None or two_sided is None or not self.is_one_sided:
            return two_sided
        favours_alternative = (t > 0) == (self.alternative.operation == ">")
        return two_sided / 2 if favours_alternative else 1 - two_sided / 2

    @property
    def critical_t(self) -> float | None:
        """A t beyond it rejects. It has the sign of a one-sided alternative."""
        if self.gap.t is None:
            return None
        confidence = 2 * self.gap.confidence - 1 if self.is_one_sided else self.gap.confidence
        size = critical_t(self.gap.degrees_of_freedom, confidence)
        return -size if self.alternative.operation == "<" else size


@dataclass(frozen=True)
class JointHypothesis:
    """That all of the equations hold."""

    equations: tuple[Formula, ...]
    test: FTest | None
    confidence: float

    @property
    def name(self) -> str:
        return ", ".join(equation.name for equation in self.equations)

    @property
    def critical_f(self) -> float | None:
        return critical_f(self.test.tested, self.test.degrees_of_freedom, self.confidence) if self.test else None


def answer_to(question: str, inference: Inference) -> Hypothesis | JointHypothesis | Estimate:
    """An amount that isn't linear has no error. Raises InputError where there is no answer."""
    if len(question) > MAX_LENGTH:
        raise InputError(tr("The equation is longer than {most:,} characters.").format(most=MAX_LENGTH))
    if len(_COMPARISON.findall(question)) > 1:
        return _joint_hypothesis(question, inference)
    formula = read_in_coefficients(inference, question)
    if formula.operation in COMPARISONS:
        sign, sides = _ALTERNATIVES[formula.operation], formula.arguments
        gap = _gap(formula, inference).estimate(inference)
        return Hypothesis(formula.name, Formula(_NULLS[sign], *sides), Formula(sign, *sides), gap)
    if any(part.operation in COMPARISONS or part.text.startswith('"') for part in formula.parts()):
        text = tr("“{question}” is neither one test, such as b1 > 0, nor an amount, such as 10*b1.")
        raise InputError(text.format(question=excerpt(formula.name)))
    if not formula.columns:
        return _value_of(formula, inference)
    try:
        return Combination.of(inference, formula, formula).estimate(inference)
    except NotLinear:
        return _value_of(formula, inference)


def hypothesis_in(question: str, inference: Inference) -> Hypothesis | JointHypothesis:
    """Raises InputError for an amount, too."""
    answer = answer_to(question, inference) if _COMPARISON.search(question) else None
    if answer is None or isinstance(answer, Estimate):
        text = tr("“{equation}” is not an equation. Write one such as b1 = 1 or b1 + b2 = 0.")
        raise InputError(text.format(equation=excerpt(question)))
    return answer


def _gap(comparison: Formula, inference: Inference) -> Combination:
    left, right = comparison.arguments
    return Combination.of(inference, left if right == Formula.of_number(0) else Formula("-", left, right), comparison)


def _joint_hypothesis(question: str, inference: Inference) -> JointHypothesis:
    """Of a list such as b1 = 1, b2 = b3 = 0."""
    equations = []
    for chain in _BETWEEN_EQUATIONS.split(question.strip(" ,;")):
        signs = set(_COMPARISON.findall(chain))
        found = [read_in_coefficients(inference, "=".join(sides)) for sides in pairwise(_COMPARISON.split(chain))]
        if not found or not signs <= {"=", "=="} or any(each.operation != "=" for each in found):
            text = tr("Only equations can be tested together, as in b1 = 1, b2 = 0. “{part}” is not one.")
            raise InputError(text.format(part=excerpt(chain.strip())))
        equations += found
    test = all_are_zero(inference, [_gap(equation, inference) for equation in equations])
    return JointHypothesis(tuple(equations), test, inference.confidence)


def _value_of(amount: Formula, inference: Inference) -> Estimate:
    known = zip(symbols(inference), inference.estimates, strict=True)
    row = Dataset.of([Column.of_numbers(name, [math.nan if e.estimate is None else e.estimate]) for name, e in known])
    return Estimate.of(amount.name, float(values_of(row, amount)[0]), None, 0)

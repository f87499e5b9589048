"""Amounts that are linear in the coefficients, such as b1 + b2: the error of one, and the F test of several."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.data.cells import values_of
from core.data.dataset import Column, Dataset, Floats
from core.data.formula import Formula
from core.data.formula.grammar import parse
from core.errors import InputError
from core.fitting.factor import EPSILON
from core.fitting.inference import Estimate, FTest, Inference
from core.shortening import excerpt, first_few
from core.translation import tr

_SYMBOL = re.compile(r"(?:b|β|beta)_?([0-9]{1,9})", re.I)
_SYMBOLS_TO_LIST = 12
_LEAST_ANGLE = 1e-11  # between two equations, as the rows see them; under it rounding would show in F


class NotLinear(InputError):
    pass


def symbols(inference: Inference) -> list[str]:
    """For each line of the coefficient table. b0 is only ever the intercept."""
    first = 0 if inference.fit.has_intercept else 1
    return [f"b{first + place}" for place in range(len(inference.estimates))]


@dataclass(frozen=True, eq=False)
class Combination:
    """An amount such as b1 + 2 × b2 − 1."""

    name: str
    multiples: Floats  # of each line of the coefficient table
    row: Floats  # the same, of the fit's weights
    value: float

    @staticmethod
    def of(inference: Inference, amount: Formula, typed: Formula) -> "Combination":
        """Errors quote what was typed, which the amount comes from."""
        known = dict(zip(symbols(inference), inference.estimates, strict=True))
        with np.errstate(all="ignore"):
            *multiples, constant = _linear(amount, list(known), typed).tolist()
        if not all(map(math.isfinite, (*multiples, constant))):
            text = tr("A part of “{equation}” has no value, as 1/0 has none.")
            raise InputError(text.format(equation=_quoted(typed)))
        if not any(multiples):
            raise InputError(tr("“{equation}” says nothing about a coefficient.").format(equation=_quoted(typed)))

        fit, addends = inference.fit, [constant]
        row = np.zeros(fit.basis.width)
        for (symbol, coefficient), multiple in zip(known.items(), multiples, strict=True):
            if not multiple:
                continue
            if coefficient.estimate is None:
                text = tr("{symbol}, the coefficient of {name}, is undefined in these rows, so it can't be tested.")
                raise InputError(text.format(symbol=symbol, name=excerpt(coefficient.name)))
            addends.append(multiple * coefficient.estimate)
            with np.errstate(all="ignore"):
                unit = np.ldexp(multiple, -fit.basis.headings[coefficient.column].exponent)
                row += unit * fit.to_terms[coefficient.column]
        value = sum(addends)
        is_rounding = math.isfinite(value) and abs(value) <= 8 * EPSILON * max(map(abs, addends))
        return Combination(amount.name, np.array(multiples), row, 0.0 if is_rounding else value)

    def estimate(self, inference: Inference) -> Estimate:
        found = Estimate.of(self.name, self.value, inference.error_of(self.row), inference.fit.degrees_of_freedom)
        return replace(found, confidence=inference.confidence)


def all_are_zero(inference: Inference, combinations: Sequence[Combination]) -> FTest | None:
    """The F test of that. None where the rows give none. Raises InputError unless each says something new."""
    multiples = np.array([each.multiples / np.abs(each.multiples).max() for each in combinations])
    if np.linalg.matrix_rank(multiples) < len(combinations):
        raise InputError(tr("One of these equations follows from the others, or contradicts them. Take it out."))
    with np.errstate(all="ignore"):
        rows = np.array([each.row for each in combinations]) @ inference.fit.root
        sizes = np.abs(rows).max(axis=1)
        values = np.ldexp([each.value for each in combinations], -inference.fit.basis.y.exponent) / sizes
        if not np.isfinite([*sizes, *values]).all():
            return None
        tested, triangle = np.linalg.qr(rows.T / sizes)
        if np.abs(triangle.diagonal()).min() < _LEAST_ANGLE:
            return None
        test = inference.joint_test(tested, tested @ np.linalg.solve(triangle.T, values))
    return test if test and math.isfinite(test.statistic) else None


def _quoted(formula: Formula) -> str:
    return excerpt(formula.name)


def read_in_coefficients(inference: Inference, equation: str) -> Formula:
    """A formula whose columns are the table's b0, b1 and so on."""
    known = dict(zip(symbols(inference), inference.estimates, strict=True))

    def symbol_of(name: str, _: int) -> str:
        found = _SYMBOL.fullmatch(unicodedata.normalize("NFKC", name))
        if found and (symbol := f"b{int(found[1])}") in known:
            return symbol
        listed = first_few([f"{symbol} ({excerpt(e.name)})" for symbol, e in known.items()], _SYMBOLS_TO_LIST)
        text = tr("There is no coefficient “{name}”. The coefficients are: {known}.")
        raise InputError(text.format(name=excerpt(name), known=listed))

    return parse(equation.strip(), symbol_of)


def _linear(part: Formula, known: list[str], whole: Formula) -> Floats:
    """The multiple of each coefficient, and last the constant."""
    form = np.zeros(len(known) + 1)
    if part.column:
        form[known.index(part.column)] = 1
        return form
    if not part.columns:
        is_text = any(inner.text.startswith('"') for inner in part.parts())
        form[-1] = np.nan if is_text else values_of(Dataset.of([Column.of_numbers("", [0])]), part)[0]
        return form
    sides = [_linear(argument, known, whole) for argument in part.arguments]
    is_constant = [not argument.columns for argument in part.arguments]
    if part.operation == "negative":
        form = -sides[0]
    elif part.operation in ("+", "-"):
        form = sides[0] + sides[1] if part.operation == "+" else sides[0] - sides[1]
    elif part.operation == "*" and any(is_constant):
        form = sides[0][-1] * sides[1] if is_constant[0] else sides[0] * sides[1][-1]
    elif part.operation == "/" and is_constant[1]:
        form = sides[0] / sides[1][-1]
    else:
        text = tr("“{equation}” isn't linear, because of “{part}”. Add coefficients, or multiply them by numbers.")
        raise NotLinear(text.format(equation=_quoted(whole), part=_quoted(part)))
    return form

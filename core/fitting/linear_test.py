"""The t test of one linear equation in the coefficients, such as b1 + b2 = 0."""

import math
import re
import unicodedata
from dataclasses import replace

import numpy as np

from core.data.cells import values_of
from core.data.dataset import Column, Dataset, Floats
from core.data.formula import Formula
from core.data.formula.errors import MAX_LENGTH
from core.data.formula.grammar import parse
from core.errors import InputError
from core.fitting.factor import EPSILON
from core.fitting.inference import Estimate, Inference
from core.shortening import excerpt, first_few
from core.translation import tr

_SYMBOL = re.compile(r"(?:b|β|beta)_?([0-9]{1,9})", re.I)
_SYMBOLS_TO_LIST = 12


class NotLinear(InputError):
    pass


def symbols(inference: Inference) -> list[str]:
    """For each line of the coefficient table. b0 is only ever the intercept."""
    first = 0 if inference.fit.has_intercept else 1
    return [f"b{first + place}" for place in range(len(inference.estimates))]


def equation_test(inference: Inference, equation: str) -> Estimate:
    """Of the left side less the right, named after the equation. Raises InputError where that can't be tested."""
    formula = read_in_coefficients(inference, equation) if equation.strip() else None
    if formula is None or formula.operation != "=":
        text = tr("“{equation}” is not an equation. Write one such as b1 = 1 or b1 + b2 = 0.")
        raise InputError(text.format(equation=excerpt(equation)))
    return linear_estimate(inference, Formula("-", *formula.arguments), formula)


def linear_estimate(inference: Inference, amount: Formula, formula: Formula) -> Estimate:
    """Of an amount such as b1 + 2 × b2. It is named after the formula that it comes from, as the errors are."""
    known = dict(zip(symbols(inference), inference.estimates, strict=True))
    with np.errstate(all="ignore"):
        *multiples, constant = _linear(amount, list(known), formula).tolist()
    if not all(map(math.isfinite, (*multiples, constant))):
        raise InputError(tr("A part of “{equation}” has no value, as 1/0 has none.").format(equation=_quoted(formula)))
    if not any(multiples):
        raise InputError(tr("“{equation}” says nothing about a coefficient.").format(equation=_quoted(formula)))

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
    gap = sum(addends)
    is_rounding = math.isfinite(gap) and abs(gap) <= 8 * EPSILON * max(map(abs, addends))
    found = Estimate.of(formula.name, 0.0 if is_rounding else gap, inference.error_of(row), fit.degrees_of_freedom)
    return replace(found, confidence=inference.confidence)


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

    if len(equation) > MAX_LENGTH:
        raise InputError(tr("The equation is longer than {most:,} characters.").format(most=MAX_LENGTH))
    if len(re.findall("=+", equation)) > 1:
        text = tr("“{equation}” is more than one equation. To test terms together, compare with a model without them.")
        raise InputError(text.format(equation=excerpt(equation)))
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

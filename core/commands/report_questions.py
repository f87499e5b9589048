"""What `report` can be asked beyond the fit: --without, --test and --at."""

import argparse
import math
from dataclasses import dataclass

import numpy as np

from core.data.cells import kind_of
from core.data.dataset import Dataset
from core.data.formula import Formula
from core.data.formula.reading import no_such_column, read_formula
from core.editing.kept import Against, Benchmark, Kept
from core.editing.state import State
from core.errors import InputError
from core.fitting.prediction import Prediction
from core.fitting.questions import Hypothesis, JointHypothesis
from core.fitting.regression import Regression
from core.importing.typed import parse_cell
from core.model.levels import distinct
from core.shortening import excerpt, first_few_quoted
from core.topics.comparison import Comparison, compare
from core.translation import tr

_NAMES_TO_LIST = 30


def add_question_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("questions to the model; each may be repeated")
    for option, metavar, text in (
        ("--without", "FORMULA", "compare with the model without this term"),
        ("--test", "EQUATION", "test 'b1 + b2 = 0', or one-sided 'b1 < 1', or jointly 'b1 = 1, b2 = 0'"),
        ("--at", "NAME=VALUE", "predict y where this column has this value"),
    ):
        group.add_argument(option, metavar=metavar, action="append", default=[], help=text)


@dataclass(frozen=True)
class Answers:
    comparison: Comparison | None = None
    tests: tuple[Hypothesis | JointHypothesis, ...] = ()
    prediction: Prediction | None = None

    @staticmethod
    def to(options: argparse.Namespace, regression: Regression) -> "Answers":
        return Answers(
            _comparison(options.without, regression) if options.without else None,
            tuple(map(regression.test, options.test)),
            regression.predict(_settings(options.at, regression)) if options.at else None,
        )


def _comparison(texts: list[str], regression: Regression) -> Comparison:
    model, data = regression.model, regression.data
    terms = []
    for text in texts:
        wanted = _plainly(read_formula(text, data))
        if not (found := [term for term in model.terms if _plainly(term) == wanted]):
            message = tr("“{name}” is not a term of the model. Its terms are: {terms}.")
            listed = first_few_quoted([term.text for term in model.terms], _NAMES_TO_LIST) or tr("none")
            raise InputError(message.format(name=excerpt(text), terms=listed))
        terms += found
    if not model.intercept and not model.without(terms).terms:
        raise InputError(tr("Without these terms and without an intercept, nothing is left to fit."))
    kept = Kept(benchmark=Benchmark(Against.WITHOUT, without=tuple(terms)))
    return compare(State(data, model, kept=kept), regression)


def _plainly(term: Formula) -> tuple[str, ...]:
    """The same for a*b and b*a, and for a category with any base."""
    if term.operation != "*":
        return (term.ungrouped.text,)
    return tuple(sorted(factor for side in term.arguments for factor in _plainly(side)))


def _settings(texts: list[str], regression: Regression) -> dict[Formula, float]:
    data, at = regression.data, {}
    for text in texts:
        column, value = _name_and_value(text, data)
        if column in at:
            raise InputError(tr("--at sets “{name}” twice.").format(name=excerpt(column.name)))
        if column.name not in _columns_behind(regression.model.xs, data):
            message = tr("--at sets “{name}”, which no term of the model uses.")
            raise InputError(message.format(name=excerpt(column.name)))
        is_category = any(levels.category.ungrouped == column for levels in regression.levels)
        is_category = is_category or kind_of(column, data).is_category
        at[column] = _level(column, value, regression) if is_category else _number(column, value, data)
    return at


def _columns_behind(formulas: tuple[Formula, ...], data: Dataset) -> set[str]:
    names = {name for formula in formulas for name in formula.columns}
    for name, formula in reversed(data.formulas.items()):
        if name in names:
            names.update(formula.columns)
    return names


def _name_and_value(text: str, data: Dataset) -> tuple[Formula, str]:
    """A name may hold = itself, and so may a level."""
    splits = [(text[:at], text[at + 1 :].strip()) for at, sign in enumerate(text) if sign == "="]
    if not splits:
        raise InputError(tr("--at needs NAME=VALUE, not “{text}”.").format(text=excerpt(text)))
    for name, value in splits:
        if found := data.find(name) or data.find(name.strip().strip("`")):
            return Formula.of_column(found), value
    raise InputError(no_such_column(splits[0][0].strip(), data))


def _number(column: Formula, text: str, data: Dataset) -> float:
    try:
        number = parse_cell(text, data[column.name].meaning)
    except InputError as error:
        raise InputError(f"--at {excerpt(column.name)}: {error}") from error
    if not math.isfinite(number):
        raise InputError(tr("--at {name} needs a value.").format(name=excerpt(column.name)))
    return number


def _level(column: Formula, text: str, regression: Regression) -> float:
    values = regression.cells(np.flatnonzero(regression.sample.used)).values(column)
    numbers = distinct(values.numbers[~np.isnan(values.numbers)]).tolist()
    names = [values.name_of(number) for number in numbers]
    if text in names:
        return float(numbers[names.index(text)])
    plain = text.strip("\"'").casefold()
    alike = [number for number, name in zip(numbers, names, strict=True) if name.casefold() == plain]
    if len(alike) == 1:
        return float(alike[0])
    if values.words is None and (number := _number(column, plain, regression.data)) in numbers:
        return number
    message = tr("In the fitted rows, “{name}” has no level “{level}”. Its levels are: {levels}.")
    levels = first_few_quoted([excerpt(name) for name in names[: _NAMES_TO_LIST + 1]], _NAMES_TO_LIST) or tr("none")
    raise InputError(message.format(name=excerpt(column.name), level=excerpt(text), levels=levels))

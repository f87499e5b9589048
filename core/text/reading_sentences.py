"""A model read aloud: what its slope means, what it predicts, and what a test of an equation finds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from core.data.cells import kind_of
from core.data.formula import Formula
from core.digits import significant
from core.fitting.inference import Estimate
from core.fitting.prediction import NoPrediction, Prediction, predict
from core.fitting.rates import defined
from core.fitting.regression import Regression
from core.fitting.settings import Setting, extent_of
from core.shortening import excerpt, first_few
from core.text.coefficient_lines import level_text
from core.translation import tr

_LOG_BASES = {"log": math.e, "log10": 10.0}
_NAMES_TO_LIST = 3
_MOST_NOISE_IN_LOGS = 5  # beyond it the mean is mostly a guess about the tail
_DIGITS = 3


def _logged(formula: Formula, regression: Regression) -> tuple[Formula, float] | None:
    """What it is the logarithm of, and to which base."""
    formula = defined(formula, regression.still_data)
    return (formula.arguments[0], _LOG_BASES[formula.operation]) if formula.operation in _LOG_BASES else None


def settings_text(settings: Sequence[Setting], most: int = 100) -> str:
    return first_few([f"{excerpt(s.formula.name)} = {excerpt(s.text)}" for s in settings[:most]], most, len(settings))


def slope_meaning(regression: Regression, prediction: Prediction | None = None) -> str:
    """In the columns' own units; empty where there is no slope. One that varies is taken at `prediction`."""
    model, design, data = regression.model, regression.design, regression.still_data
    if not model.degree or not regression.fit.has_line:
        return ""
    sources = set(data.sources(design.horizontal))
    bound = [term for term in model.terms[1:] if not sources.isdisjoint(data.sources(term))]
    named = {name for term in bound for name in term.columns}
    others = [term for term in model.terms[1:] if not named.issuperset(term.columns)]
    levels = regression.levels[0] if design.x.number is None else None
    is_plain = design.x.inputs == (model.x,)
    point, dummy = "", None
    if is_plain and (not bound or (levels and len(levels.names) > 2)):
        slope = _coefficient_of_x(regression)
        point = tr("where the columns that it is multiplied by are 0 or at their base level") if bound else ""
    elif is_plain or design.x.number:
        dummy = None if prediction else _dummy_times_x(regression, bound)
        prediction = prediction or predict(regression, {dummy: 0} if dummy else None)
        slope, point = prediction.slope, _point(prediction, [*bound, *([] if is_plain else [model.x])])
    else:
        return ""
    if slope and prediction:
        slope = replace(slope, confidence=prediction.confidence)
    if slope is None or slope.estimate is None or (levels and levels.base is None):
        return ""

    step, size = _step_in_x(regression)
    is_rate = bool(point) and not levels and not extent_of(regression, design.horizontal).is_dummy
    outcome = _Outcome(regression, size)
    parts = {"step": step, "change": outcome.change(slope.estimate, is_rate), "interval": outcome.interval(slope)}
    sentence = tr("{step} goes with {change}{interval}.").format(**parts)
    if context := ", ".join(filter(None, (point, _held_fixed(others, regression)))):
        sentence = f"{context}, {sentence}"
    sentence = sentence[0].upper() + sentence[1:]
    if dummy and (other := predict(regression, {dummy: 1}).slope.estimate) is not None:
        sentence += " " + tr("At {name} = 1 it is {gap}.").format(name=excerpt(dummy.name), gap=outcome.gap(other))
    elif others and not point and not levels:
        alone = regression.without(others).fit.slope
        if alone and alone.estimate is not None:
            names = excerpt(others[0].ungrouped.name) if len(others) == 1 else tr("the controls")
            sentence += " " + tr("Without {names} it is {gap}.").format(names=names, gap=outcome.gap(alone.estimate))
    return sentence


def _dummy_times_x(regression: Regression, bound: Sequence[Formula]) -> Formula | None:
    """The column of 0 and 1 that alone makes the slope differ. No row stands at its mean, so both slopes are told."""
    factors = {factor for term in bound for factor in term.factors()} - {regression.model.x}
    factor = factors.pop() if len(factors) == 1 else None
    if factor is None or not factor.column or kind_of(factor, regression.still_data).is_category:
        return None
    return factor if extent_of(regression, factor).is_dummy else None


def _coefficient_of_x(regression: Regression) -> Estimate | None:
    """Of a category, that of its first dummy."""
    waits = regression.errors_wait
    estimates = (regression.classical if waits else regression.inference).estimates
    found = next((estimate for estimate in estimates if estimate.term == regression.model.x), None)
    return Estimate.of(found.name, found.estimate, None, 0) if found and waits else found


def _point(prediction: Prediction, terms: Sequence[Formula]) -> str:
    """The settings on which the slope depends."""
    regression = prediction.regression
    data, x = regression.still_data, regression.design.horizontal
    sources = {source for term in terms for source in data.sources(term)}
    if all(x in term.factors() and list(term.parts()).count(x) == 1 for term in terms):
        sources -= set(data.sources(x))  # x only multiplies others, so its own value doesn't matter
    settings = [setting for setting in prediction.at if not sources.isdisjoint(data.sources(setting.formula))]
    return tr("at {settings}").format(settings=settings_text(settings, _NAMES_TO_LIST)) if settings else ""


def _held_fixed(others: Sequence[Formula], regression: Regression) -> str:
    names = list(dict.fromkeys(excerpt(name) for term in others for name in term.columns))
    if len(others) == 1 and others[0] in regression.design.categories:
        return tr("within one {name}").format(name=excerpt(others[0].ungrouped.name))
    if len(names) > _NAMES_TO_LIST:
        return tr("with the other columns held fixed")
    if len(names) > 1:
        return tr("with {first} and {last} held fixed").format(first=", ".join(names[:-1]), last=names[-1])
    return tr("with {name} held fixed").format(name=names[0]) if names else ""


def _step_in_x(regression: Regression) -> tuple[str, float]:
    """In words, and in units of x."""
    x, data = regression.design.horizontal, regression.still_data
    name = excerpt(x.ungrouped.name)
    if regression.design.x.number is None:
        levels = regression.levels[0]
        level, base = excerpt(levels.names[levels.with_dummies[0]]), excerpt(levels.base_name or "")
        return tr("having {x} = {level} rather than {base}").format(x=name, level=level, base=base), 1
    if logged := _logged(x, regression):
        return tr("being 1% higher in {x}").format(x=excerpt(logged[0].name)), 0.01 / math.log(logged[1])
    if kind_of(x, data).meaning.is_date:
        return tr("being one year later in {x}").format(x=name), 1
    if extent_of(regression, x).is_dummy:
        if x.operation in ("=", "!=", "<", "<=", ">", ">=", "and", "or", "not"):
            return tr("having {condition}, rather than not,").format(condition=name), 1
        return tr("having {x} = 1 rather than 0").format(x=name), 1
    return tr("being 1 higher in {x}").format(x=name), 1


class _Outcome:
    """Writes what a step in x goes with, in y's own terms."""

    def __init__(self, regression: Regression, step: float) -> None:
        y = regression.model.y
        self._name, self._unit = excerpt(y.name), ""
        self._convert: Callable[[float], float] = lambda slope: slope * step
        self._is_date = kind_of(y, regression.still_data).meaning.is_date
        if logged := _logged(y, regression):
            size = step * math.log(logged[1])
            self._name, self._unit = excerpt(logged[0].name), "%"
            # Between two logarithms the slope is the elasticity as it stands.
            self._convert = (lambda slope: 100 * slope * size) if step != 1 else (lambda slope: _percent(slope * size))
        elif extent_of(regression, y).is_dummy:
            name = tr("the chance of {y}") if y.arguments else tr("the chance that {y} is 1")
            self._name, self._unit = name.format(y=excerpt(y.name)), tr(" percentage points")
            self._convert = lambda slope: 100 * slope * step

    def _size(self, slope: float) -> str:
        size = abs(self._convert(slope))
        if not math.isfinite(size):
            return tr("immeasurably")
        return significant(size, _DIGITS) + (tr(" years") if self._is_date else self._unit)

    def gap(self, slope: float) -> str:
        if not slope:
            return tr("no different")
        if self._is_date:
            return (tr("{size} later") if slope > 0 else tr("{size} earlier")).format(size=self._size(slope))
        return (tr("{size} higher") if slope > 0 else tr("{size} lower")).format(size=self._size(slope))

    def change(self, slope: float, is_rate: bool) -> str:
        text = tr("being about {gap} in {y}") if is_rate and slope else tr("being {gap} in {y}")
        return text.format(gap=self.gap(slope), y=self._name)

    def interval(self, slope: Estimate) -> str:
        if slope.interval is None:
            return ""
        low, high = slope.interval
        ends = [self.gap(low), self.gap(high)]
        if low > 0 or high < 0:
            ends = [self._size(end).removesuffix(self._unit.strip("%")) for end in sorted((low, high), key=abs)]
        return " " + tr("({level}: {low} to {high})").format(
            level=level_text(slope.confidence), low=ends[0], high=ends[1]
        )


def _percent(log_gap: float) -> float:
    return 100 * math.expm1(log_gap) if log_gap < 700 else math.inf


def prediction_remarks(prediction: Prediction) -> list[str]:
    """Why a part is undefined, what lies outside the data, and how to read it."""
    regression = prediction.regression
    if prediction.why:
        return [_why_no_prediction(prediction.why)]
    outside = tr("{name} = {value} lies outside the fitted rows, which run from {low} to {high}.")
    found = [
        outside.format(
            name=excerpt(s.formula.name), value=s.text, low=s.written(s.extent.low), high=s.written(s.extent.high)
        )
        for s in prediction.outside[:_NAMES_TO_LIST]
    ]
    if found:
        found.append(tr("The data can't tell whether the model holds there."))
    if (logged := _logged(regression.model.y, regression)) and abs(prediction.estimate or 0) < 300:
        found.append(_out_of_logs(prediction, *logged))
    if not regression.fit.scaled_sigma:
        found.append(tr("With no residual to judge by, the prediction has no interval."))
    elif prediction.errors_wait:
        found.append(tr("The robust intervals follow in a moment."))
    elif regression.model.robust:
        found.append(tr("The interval for one row assumes the same noise in every row, which robust errors don't."))
    return found


def _out_of_logs(prediction: Prediction, y: Formula, base: float) -> str:
    """The mean's factor, exp(σ̂²/2), needs normal errors of one variance, which robust errors don't assume."""
    regression, typical = prediction.regression, base ** (prediction.estimate or 0)
    noise = (regression.fit.sigma or 0) * math.log(base)
    if regression.model.robust or not 0 < noise < _MOST_NOISE_IN_LOGS:
        text = tr("This ŷ stands for a typical {y} of {value}; the mean of {y} is higher.")
        return text.format(y=excerpt(y.name), value=significant(typical))
    text = tr("This ŷ stands for a typical {y} of {value}; with normal errors the mean is {mean}.")
    return text.format(
        y=excerpt(y.name), value=significant(typical), mean=significant(typical * math.exp(noise**2 / 2))
    )


def _why_no_prediction(why: NoPrediction) -> str:
    return {
        NoPrediction.TOO_FEW_ROWS: tr("There are too few rows for a prediction."),
        NoPrediction.NO_VALUE: tr("There is no prediction here: a term has no value, as log(0) has none."),
        NoPrediction.UNKNOWN_LEVEL: tr("There is no prediction here: no fitted row has this level."),
        NoPrediction.DROPPED_TERM: tr("There is no prediction here: it depends on a term that has no estimate."),
    }[why]

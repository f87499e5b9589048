"""The sentences that go with a result. They are plain text, and the same in the window and the report."""

from itertools import pairwise

from core.digits import count_text, fixed, magnitude, percent, r_squared_text, significant
from core.editing.analysis import Analysis
from core.editing.state import Predictor, Topic
from core.fitting.sums import Undefined, sums_of, uncentred_r_squared
from core.model.model import Model
from core.model.terms import missing_parts
from core.shortening import first_few
from core.text.equations import ShownSums, mean_text
from core.text.notation import Notation
from core.translation import tr

_DROPPED_TO_NAME = 6


def rows_text(count: int) -> str:
    return tr("1 row") if count == 1 else tr("{count} rows").format(count=count_text(count))


def describe_model(model: Model, room: int | None = None) -> str:
    """As in "log(wage) on educ, tenure, without an intercept". Controls beyond `room` letters are counted."""
    terms = [term.name for term in model.terms[: model.degree]]
    if len(terms) > 3:
        terms = [f"{terms[0]} … {terms[-1]}"]
    for place, control in enumerate(model.controls):
        if room is not None and sum(map(len, (*terms, control.name))) > room:
            terms.append(tr("and {count} more").format(count=len(model.controls) - place))
            break
        terms.append(control.name)
    text = tr("{y} on {terms}").format(y=model.y.name, terms=", ".join(terms) or tr("a constant"))
    if not model.intercept:
        text = tr("{model}, without an intercept").format(model=text)
    return tr("{model}, where {condition}").format(model=text, condition=model.where.name) if model.where else text


def caption(analysis: Analysis) -> str:
    """Which regression, and which rows, the bars show."""
    rows = rows_text(analysis.n)
    if analysis.topic is Topic.OVERFITTING:
        rows = tr("{rows} fitted, {held} held out").format(rows=rows, held=count_text(analysis.sample.n_held_out))
    what = describe_model(analysis.model, room=40)
    if analysis.predictor is Predictor.MEAN:
        what = tr("the mean of {y}").format(y=analysis.model.y.name)
    elif analysis.predictor is Predictor.OWN_LINE:
        what = tr("my line for {model}").format(model=what)
    return f"{what} · {rows}"


def usage(analysis: Analysis) -> str:
    """As in "10 rows used, 2 left out (1 missing a value, 1 excluded)"."""
    sample = analysis.sample
    text = tr("{rows} used, {count} left out").format(rows=rows_text(analysis.n), count=count_text(sample.n_left_out))
    if sample.n_left_out:
        text += f" ({_reasons_left_out(analysis)})"
    if sample.n_held_out:
        text += tr(", {count} held out").format(count=count_text(sample.n_held_out))
    return text


def _reasons_left_out(analysis: Analysis) -> str:
    sample, model = analysis.sample, analysis.model
    operations = {part.operation for formula in (model.y, *model.xs) for part in formula.parts()}
    is_log = bool(operations & {"log", "log10"}) and not operations & {"/", "^", "sqrt", "exp"}
    undefined = tr("{count} with the log of a value ≤ 0") if is_log else tr("{count} where a formula has no value")
    reasons = (
        (sample.n_filtered, tr("{count} by the filter")),
        (sample.n_missing, tr("{count} missing a value")),
        (sample.n_undefined, undefined),
        (sample.n_excluded, tr("{count} excluded")),
    )
    return ", ".join(text.format(count=count_text(count)) for count, text in reasons if count)


def meaning(analysis: Analysis, names: Notation) -> str:
    """What R² says of these columns, or why it is undefined."""
    sums, model = analysis.sums, analysis.model
    r_squared = sums.r_squared
    if sums.why is Undefined.NO_ROWS:
        text = tr("No row has all the values needed, so there is no line and R² is undefined.")
        if 0 < analysis.sample.n_filtered == len(analysis.state.data):
            text = tr("No row passes the filter, so there is no line and R² is undefined.")
    elif sums.why is Undefined.ONE_ROW:
        text = tr("One row can't vary about its mean, so R² is undefined. A line needs two rows.")
    elif not analysis.regression.y_varies:
        text = tr("{y} is the same in every row. With nothing to explain ({total} = 0), R² is undefined.")
    elif r_squared is None:
        text = tr("{subject} is too far from the points for R² to be computed.")
    elif analysis.predictor is Predictor.MEAN or not model.terms:
        text = tr("Predicting the mean {y}, {mean}, for every row is the benchmark, so its R² is 0.")
    elif r_squared == 1:
        text = tr("{subject} predicts every {y} exactly: it removes all of the mean's squared error.")
    elif r_squared == 0:
        text = tr("{subject} predicts no better than the mean {y}, {mean}.")
    elif r_squared < 0:
        text = tr(
            "{subject} makes {share} more squared error than predicting the mean {y}, {mean}. "
            "You would fall back to the mean."
        )
    else:
        text = tr(
            "{subject} removes {share} of the squared error that you would make "
            "by predicting the mean {y}, {mean}, for every row."
        )
    share = percent(abs(r_squared or 0))
    return text.format(
        subject=_subject(analysis), y=model.y.name, mean=mean_text(analysis), total=names.total, share=share
    )


def _subject(analysis: Analysis) -> str:
    if analysis.predictor is Predictor.OWN_LINE:
        return tr("Your line")
    if analysis.model.other_terms or not analysis.regression.design.x_is_number:
        return tr("The model")
    return tr("The curve") if len(analysis.model.terms) > 1 else tr("The line")


def remarks(analysis: Analysis, names: Notation) -> list[str]:
    """What else the reader should know of this result."""
    found = []
    if analysis.sums.why is Undefined.OUT_OF_RANGE:
        text = tr("The sums of squares are beyond the numbers a computer holds. Give {y} in other units.")
        found.append(text.format(y=analysis.model.y.name))
    if analysis.predictor is Predictor.OWN_LINE:
        found += _own_line_remarks(analysis, names)
    elif analysis.predictor is Predictor.LEAST_SQUARES and analysis.has_prediction:
        found += _dropped_remarks(analysis) + _fit_remarks(analysis, names) + _base_levels(analysis)
        found += _product_remarks(analysis.model)
    if analysis.model.y.operation in ("log", "log10"):
        text = tr("The R² of {logged} can't be compared with that of {plain}: they explain different things.")
        found.append(text.format(logged=analysis.model.y.name, plain=analysis.model.y.arguments[0].name))
    return found


def notes(analysis: Analysis, names: Notation) -> list[str]:
    """Every sentence that the window shows for this result."""
    left_out = [usage(analysis) + "."] if analysis.sample.n_left_out else []
    return [meaning(analysis, names), *remarks(analysis, names), *left_out]


def _own_line_remarks(analysis: Analysis, names: Notation) -> list[str]:
    excess, best = analysis.excess_residual, sums_of(analysis.fit).residual
    if excess is None or analysis.n < 2:
        return []
    if excess == 0:
        return [tr("No line has a smaller {residual}: this is least squares.").format(residual=names.residual)]
    decimals = ShownSums.of(analysis.sums).decimals
    visible = decimals is not None and -magnitude(excess) <= decimals
    text = tr("Its {residual} is {excess} above that of least squares, {best}.")
    shown = fixed(excess, decimals) if visible else significant(excess, 2)
    return [text.format(residual=names.residual, excess=shown, best=fixed(best, decimals))]


def _is_x_constant(analysis: Analysis) -> bool:
    regression = analysis.regression
    if regression.design.x.number is None:
        return not regression.fit.basis.spans[0]
    return regression.spread_x == 0


def _product_remarks(model: Model) -> list[str]:
    text = tr(
        "The model has {product} without {parts}, so the product also stands in for that. Usually each part is a term."
    )
    return [
        text.format(product=product.name, parts=" and ".join(part.name for part in parts))
        for product, parts in missing_parts(model).items()
    ]


def _dropped_remarks(analysis: Analysis) -> list[str]:
    fit, model = analysis.fit, analysis.model
    dropped = [fit.basis.headings[column] for column in fit.dropped]
    found = []
    if model.degree and model.intercept and _is_x_constant(analysis):
        text = tr("{x} is the same in every row, so its slope is undefined.")
        if not model.controls:
            text = tr("{x} is the same in every row, so its slope is undefined and the prediction is the mean.")
        found.append(text.format(x=model.x.name))
        dropped = [heading for heading in dropped if heading.term not in model.terms[: model.degree]]
    if dropped:
        terms = first_few([heading.name for heading in dropped], _DROPPED_TO_NAME)
        text = tr("Dropped as redundant, with no estimate: {terms}. In these rows the other terms say the same.")
        found.append(text.format(terms=terms))
    if None in fit.estimates.values():
        found.append(tr("A coefficient is beyond the numbers a computer holds. Give the columns other units."))
    return found


def _fit_remarks(analysis: Analysis, names: Notation) -> list[str]:
    fit, sums = analysis.fit, analysis.sums
    found = []
    if fit.degrees_of_freedom == 0:
        text = tr("With as many coefficients as rows any fit is perfect, and standard errors are undefined.")
        if analysis.model.is_straight_line and analysis.n == 2:
            text = tr("A line passes through any two points, so standard errors are undefined.")
        found.append(text)
    elif fit.residual == 0 and sums.r_squared is not None:
        found.append(tr("With no residual there is no t or p."))
    elif sums.r_squared == 0 and analysis.model.intercept and len(fit.kept) > 1:
        found.append(
            tr("{y} may still depend on {x} in a way that this fit can't follow.").format(
                y=analysis.model.y.name, x=analysis.model.x.name
            )
        )
    if not analysis.model.intercept:
        text = tr(
            "Without an intercept the sums need a cross term. "
            "R and Stata print the uncentred R², 1 − {residual} / Σy² = {value}."
        )
        found.append(text.format(residual=names.residual, value=r_squared_text(uncentred_r_squared(fit))))
    return found


def _base_levels(analysis: Analysis) -> list[str]:
    found = []
    for levels in analysis.regression.levels:
        name = levels.category.ungrouped.name
        if len(levels.names) == 1 and levels.base is not None:
            found.append(
                tr("{name} is “{base}” in every fitted row, so it adds nothing.").format(
                    name=name, base=levels.base_name
                )
            )
        elif levels.base is not None:
            found.append(tr("The base level of {name} is “{base}”.").format(name=name, base=levels.base_name))
        # Text is in alphabetical order, so look-alikes are neighbours.
        if alike := next((pair for pair in pairwise(levels.names) if pair[0].casefold() == pair[1].casefold()), None):
            found.append(tr("“{one}” and “{other}” count as different levels.").format(one=alike[0], other=alike[1]))
    return found

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from core.data.computed import computed_column
from core.data.formula.grammar import parse
from core.data.meaning import Meaning
from core.data.times import TimeForm
from core.errors import InputError
from core.fitting.holding import Hold
from core.fitting.prediction import NoPrediction, predict
from core.fitting.questions import hypothesis_in
from core.fitting.regression import Regression
from core.text.question_sentences import answer_sentence
from core.text.reading_sentences import prediction_remarks, slope_meaning
from support.models import data_of, random_frame, regression_of
from support.samples import dataset

MODELS = [
    (["x"], "x"),
    (["x", "x^2", "x^3", "z"], "x + I(x**2) + I(x**3) + z"),
    (["x", "g", "x*g", "d"], "x + g + x:g + d"),
    (["x", "log(x)*z", "sqrt(x)/z", "z"], "x + I(np.log(x)*z) + I(np.sqrt(x)/z) + z"),
    (["x", "if(x > 4, x - 4, 0)", "2^x", "abs(x - 7)"], "x + np.maximum(x - 4, 0) + I(2**x) + np.abs(x - 7)"),
]


def oracle(formula, frame, robust):
    return smf.ols(f"y ~ {formula}", frame).fit(cov_type="HC1" if robust else "nonrobust", use_t=True)


def at(**values):
    return {parse(name): value for name, value in values.items()}


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("xs", "formula"), MODELS)
def test_predictions_and_slopes_agree_with_statsmodels(xs, formula, intercept, robust):
    from patsy import dmatrix

    frame = random_frame(len(formula))
    theirs = oracle(formula + ("" if intercept else " - 1"), frame, robust)
    ours = predict(regression_of(data_of(frame), "y", *xs, robust=robust, intercept=intercept), at(x=5.5, g=2))
    points = pd.DataFrame({"x": [5.5, 5.5 - 1e-5, 5.5 + 1e-5], "z": frame.z.mean(), "d": frame.d.mean(), "g": "west"})
    expected = theirs.get_prediction(points).summary_frame().iloc[0]
    assert ours.estimate == pytest.approx(expected["mean"])
    assert ours.interval == pytest.approx((expected.mean_ci_lower, expected.mean_ci_upper))
    assert ours.row_interval == pytest.approx((expected.obs_ci_lower, expected.obs_ci_upper))
    design = theirs.model.data
    rows = np.asarray(dmatrix(getattr(design, "model_spec", None) or design.design_info, points))
    slope = theirs.t_test((rows[2] - rows[1]) / 2e-5)
    assert (ours.slope.estimate, ours.slope.std_error) == pytest.approx((slope.effect[0], slope.sd[0, 0]), rel=1e-5)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_equations_agree_with_statsmodels(seed, robust):
    frame = random_frame(seed)
    inference = regression_of(data_of(frame), "y", "x", "x^2", "z", robust=robust).inference
    ours = hypothesis_in("b0/4 + 2*(B1 - b₂) = 1 - b3*3 + sqrt(4)", inference).gap
    theirs = oracle("x + I(x**2) + z", frame, robust).t_test(([0.25, 2, -2, 3], 3))
    expected = theirs.effect[0] - 3, theirs.sd[0, 0], theirs.tvalue[0, 0], float(theirs.pvalue)
    assert (ours.estimate, ours.std_error, ours.t, ours.p) == pytest.approx(expected)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("scale", [1, 1e-60, 1e60])
@pytest.mark.parametrize(
    "question", ["b0 = 1, b1 = b2, b2 = 2*b3", "b0 == 1 and b1 = b2 = 2*b3", "b1 = 2*b3; b0 = 1, and b2 - b1 = 0"]
)
def test_several_equations_together_agree_with_statsmodels(question, scale, robust):
    frame = random_frame(2)
    inference = regression_of(data_of(frame), f"y*{scale}", "x", "x^2", "z", robust=robust).inference
    ours = hypothesis_in(question.replace("= 1", f"= {scale}"), inference).test
    equations = [[1, 0, 0, 0], [0, 1, -1, 0], [0, 0, 1, -2]], [1, 0, 0]
    theirs = oracle("x + I(x**2) + z", frame, robust).f_test(equations)
    assert (ours.statistic, ours.tested, ours.p) == pytest.approx((theirs.fvalue, 3, float(theirs.pvalue)))


def test_a_perfect_fit_gives_several_equations_no_f():
    inference = regression_of(data_of(random_frame(1)), "2*x + z", "x", "z").inference
    assert "There is no F" in answer_sentence(hypothesis_in("b1 = b2 = 0", inference))


@pytest.mark.parametrize(
    ("equation", "message"),
    [
        ("b1*b2 = 0", "isn't linear, because of “b1 × b2”"),
        ("1/b1 = 2", "isn't linear"),
        ("b7 = 0", "no coefficient “b7”.*b0 .intercept., b1 .x."),
        ("x = 0", "no coefficient “x”"),
        ("b1", "not an equation"),
        ("", "not an equation"),
        ("b1 > 0, b2 = 0", "Only equations.*“b1 > 0” is not one"),
        ("0 < b1 < 1", "Only equations"),
        ("b1 = 0 or b2 = 0", "can't stand here|Only equations|isn't linear"),
        ("b1 = 0,5, b2 = 0", "“5” is not one"),
        ("b1 = b2 = 0, b1 + b2 = 0", "follows from the others"),
        ("b1 = 0, b1 = 1", "contradicts them"),
        ("b1 = b1", "says nothing"),
        ("b1/0 = 1", "has no value"),
        ('b1 = "a"', "has no value"),
        ("b3 = 0", "b3, the coefficient of 2 × x, is undefined"),
    ],
)
def test_an_equation_that_cannot_be_tested_says_why(equation, message):
    with pytest.raises(InputError, match=message):
        hypothesis_in(equation, regression_of(data_of(random_frame(1)), "y", "x", "z", "2*x").inference)


def test_without_an_intercept_the_first_coefficient_is_still_b1():
    inference = regression_of(data_of(random_frame(1)), "y", "x", intercept=False).inference
    assert hypothesis_in("b1 = 0", inference).gap.t == pytest.approx(inference.slope.t)
    assert "reject b1 = 0" in answer_sentence(hypothesis_in("b1=0", inference))


def with_computed(data, name, formula):
    return replace(data, columns=(*data.columns, computed_column(name, parse(formula), data)))


def test_a_computed_square_follows_its_source_and_a_lone_computed_column_stands_at_its_own_mean():
    frame = random_frame(2)
    data = with_computed(with_computed(data_of(frame), "xsq", "x^2"), "lz", "log(z)")
    computed = predict(regression_of(data, "y", "x", "xsq", "lz"), at(x=3))
    written = predict(regression_of(data, "y", "x", "x^2", "log(z)"), at(x=3, z=np.exp(np.log(frame.z).mean())))
    assert [setting.formula.name for setting in computed.at] == ["x", "lz"]
    assert (computed.estimate, computed.slope.estimate) == pytest.approx((written.estimate, written.slope.estimate))


def test_a_logged_x_can_be_set_itself_and_the_slope_is_along_it():
    regression = regression_of(data_of(random_frame(2)), "y", "log(x)", "x")
    prediction = predict(regression, {parse("log(x)"): np.log(4)})
    b0, b1, b2 = (e.estimate for e in regression.inference.estimates)
    assert (prediction.estimate, prediction.slope.estimate) == pytest.approx(
        (b0 + b1 * np.log(4) + 4 * b2, b1 + 4 * b2)
    )


def test_in_mid_drag_it_is_the_prediction_after_the_release():
    start = regression_of(data_of(random_frame(3)), "y", "x", "z", "x*z")
    held = Hold(start, 5).moved_to({"z": 500.0, "y": 3.0})
    during, after = (predict(r, at(x=20)) for r in (held, Regression.of(held.data, start.model)))
    assert during.row_interval == pytest.approx(after.row_interval)
    assert "x = 20 lies outside the fitted rows" in prediction_remarks(during)[0]


@pytest.mark.parametrize(
    ("columns", "xs", "values", "why"),
    [
        ({"x": [], "y": []}, ["x"], {"x": 1}, NoPrediction.TOO_FEW_ROWS),
        ({"x": [1, 2, 4], "y": [1, 3, 2]}, ["log(x)"], {"x": 0}, NoPrediction.NO_VALUE),
        ({"x": [1, 2, 2], "y": [1, 3, 2]}, ["category(x)"], {"x": 3}, NoPrediction.UNKNOWN_LEVEL),
        ({"x": [2, 2, 2], "y": [1, 3, 2]}, ["x"], {"x": 3}, NoPrediction.DROPPED_TERM),
    ],
)
def test_an_undefined_prediction_says_why(columns, xs, values, why):
    prediction = predict(regression_of(dataset(**columns), "y", *xs), at(**values))
    assert (prediction.why, prediction.estimate, prediction.row_interval) == (why, None, None)
    assert prediction.slope.estimate is None
    assert prediction_remarks(prediction)


@pytest.mark.parametrize(("shift", "scale"), [(1e12, 1), (0, 1e-100), (0, 1e100)])
def test_units_and_shifts_leave_the_slope_of_a_curve_alone(shift, scale):
    x, y = np.arange(9.0), [1, 3, 2, 6, 5, 9, 14, 13, 20]
    plain = predict(regression_of(dataset(x=x, y=y), "y", "x", degree=2), at(x=0))
    other = predict(regression_of(dataset(x=x * scale + shift, y=y), "y", "x", degree=2), at(x=shift))
    assert (other.slope.t, other.slope.estimate * scale) == pytest.approx((plain.slope.t, plain.slope.estimate))


@pytest.mark.parametrize(
    ("y", "xs", "start", "size"),
    [
        ("y", ["x"], "Being 1 higher in x goes with being {} higher in y (95%: ", lambda b: b[1]),
        ("log(y)", ["x"], "Being 1 higher in x goes with being {}% higher in y", lambda b: 100 * np.expm1(b[1])),
        ("y", ["log(x)"], "Being 1% higher in x goes with being {} higher in y", lambda b: b[1] / 100),
        ("log(y)", ["log(x)"], "Being 1% higher in x goes with being {}% higher in y", lambda b: b[1]),
        ("-y", ["d", "g"], "Within one g, having d = 1 rather than 0 goes with being {} lower", lambda b: -b[1]),
        ("-y", ["category(g, 'west')"], "Having g = east rather than west goes with being {} ", lambda b: abs(b[1])),
        (
            "y",
            ["x", "x^2"],
            "At x = 5, being 1 higher in x goes with being about {} higher",
            lambda b: b[1] + 10 * b[2],
        ),
        (
            "y",
            ["x", "d", "x*d"],
            "At d = 1, being 1 higher in x goes with being about {} higher",
            lambda b: b[1] + b[3],
        ),
        ("y > 30", ["x"], "Being 1 higher in x goes with being {} percentage points higher", lambda b: 100 * b[1]),
    ],
)
def test_the_slope_in_words(y, xs, start, size):
    regression = regression_of(data_of(random_frame(4)), y, *xs)
    number = size([estimate.estimate for estimate in regression.inference.estimates])
    prediction = predict(regression, {f: v for f, v in at(x=5, d=1).items() if f.column in regression.model.columns})
    assert slope_meaning(regression, prediction).startswith(start.format(f"{number:#.3g}"))


def test_a_date_moves_by_a_year():
    data = dataset(day=[2020, 2021, 2022.5], y=[1, 3, 6])
    data = data.with_column(replace(data["day"], meaning=Meaning(time=TimeForm.MONTH)))
    assert slope_meaning(regression_of(data, "y", "day")) == (
        "Being one year later in day goes with being 2 higher in y."
    )

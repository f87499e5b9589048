"""Rounding is never fitted as if it were data, and data are never taken for rounding."""

import numpy as np
import pytest

from core.data.computed import computed_column
from core.data.dataset import Dataset
from core.data.formula.grammar import parse
from core.fitting.holding import Hold
from core.fitting.regression import Regression
from core.fitting.sums import Undefined
from core.model.choosing import ModelOptions
from support.samples import dataset


def single(values):
    return values.astype(np.float32).astype(np.float64)


def table(rows=30):
    a, b, c, noise = np.random.default_rng(1).uniform(1, 9, (4, rows)).round(2)
    total, steps = a + b + c, np.arange(rows) % 30.0
    shares = {"p": single(a / total), "q": single(b / total), "r": single(c / total), "log_a": single(np.log(a))}
    groups = {"g": list("abc" * (rows // 3)), "steps": steps, "far": steps + 1e14, "years": steps + 1990}
    data = dataset(a=a, b=b, c=c, y=a + b + noise, total=total, **shares, **groups)
    return Dataset.of([*data.columns, computed_column("nothing", parse("a + c + b - total"), data)])


def fitted(y, *xs, rows=30, **options):
    data = table(rows)
    return Regression.of(data, ModelOptions(y, xs, **options).model_for(data))


def estimates(regression):
    return [coefficient.estimate for coefficient in regression.fit.coefficients]


CONSTANTS = {"a*0.1/a": 0.1, "a/total + b/total + c/total": 1, "a + 0.1 - a": 0.1, "nothing": 0, "p + q + r": 1}


@pytest.mark.parametrize("rows", [30, 3000])
@pytest.mark.parametrize("y", CONSTANTS)
def test_a_y_that_is_constant_but_for_rounding_has_no_r_squared(y, rows):
    regression = fitted(y, "steps", rows=rows)
    for each in (regression, Hold(regression, 4).moved_to({"steps": 7.5})):
        sums = each.sums
        assert (sums.total, sums.explained, sums.residual, sums.why) == (0, 0, 0, Undefined.CONSTANT_Y)
        assert estimates(each) == pytest.approx([CONSTANTS[y], 0], rel=1e-6, abs=0)


@pytest.mark.parametrize("rows", [30, 3000])
@pytest.mark.parametrize(
    "xs", [*(("b", constant) for constant in CONSTANTS), ("p", "q", "r"), ("log(a)", "log_a"), ("g*log(a)", "g*log_a")]
)
def test_a_term_that_adds_only_rounding_is_dropped(xs, rows):
    full, short = fitted("y", *xs, rows=rows), fitted("y", *xs[:-1], rows=rows)
    assert [estimate for estimate in estimates(full) if estimate is not None] == pytest.approx(estimates(short))


@pytest.mark.parametrize("x", ["p", "p + 10000", "a/1e9 + 1", "a*1e-100", "a*1e100 - 1e101", "sqrt(a)^2"])
def test_a_small_but_real_variation_is_fitted(x):
    expected = fitted("y", "p" if "p" in x else "a").sums.r_squared
    assert fitted("y", x).sums.r_squared == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("x", "intercept"), [("far", True), ("years", True), ("years", False)])
def test_a_shift_of_x_leaves_the_slopes_of_groups_alone(x, intercept):
    near, far = (fitted("y", name, "g", f"{name}*g", intercept=intercept, robust=True) for name in ("steps", x))
    assert far.sums.r_squared == pytest.approx(near.sums.r_squared, rel=1e-10)
    for ours, theirs in zip(far.inference.estimates[-2:], near.inference.estimates[-2:], strict=True):
        assert (ours.estimate, ours.std_error) == pytest.approx((theirs.estimate, theirs.std_error), rel=1e-8)


def test_a_centred_product_gives_the_coefficients_of_the_plain_one_also_without_its_dummies():
    full = fitted("y", "years", "g", "years*g")
    assert estimates(full.without([parse("g")])) == pytest.approx(estimates(fitted("y", "years", "years*g")))
    later = estimates(fitted("y", "years", "years*g", "g"))
    assert estimates(full) == pytest.approx([later[place] for place in (0, 1, 4, 5, 2, 3)])


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("x", "exactly"), [("a*0.1/a", "0*a + 0.1"), ("a*0.1/a + (b > 5)*0.1", "0.1 + (b > 5)*0.1")])
def test_powers_of_x_dont_tell_apart_values_that_only_rounding_does(x, exactly, intercept):
    ours, exact = (fitted("y", each, "c", degree=3, intercept=intercept) for each in (x, exactly))
    assert ours.fit.dropped == exact.fit.dropped
    assert ours.sums.residual == pytest.approx(exact.sums.residual)


@pytest.mark.parametrize(
    ("far", "near"),
    [
        (("y", "far", "g"), ("y", "steps", "g")),
        (("y", "far", "far^2", "g"), ("y", "steps", "steps^2", "g")),
        (("y", "g", "far", "g*far"), ("y", "g", "steps", "g*steps")),
        (("far", "a", "g"), ("steps", "a", "g")),
    ],
)
def test_groups_without_an_intercept_keep_the_digits_of_far_values(far, near):
    """Their dummies add up to a constant, so the fit is that of the model with an intercept, which ignores a shift."""
    found, expected = fitted(*far, intercept=False), fitted(*near)
    assert not found.fit.dropped
    assert found.sums.r_squared == pytest.approx(expected.sums.r_squared, rel=1e-9)
    assert found.sums.residual == pytest.approx(expected.sums.residual, rel=1e-9)

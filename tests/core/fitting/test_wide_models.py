"""A wide model's factor is worked on in bands and halves, which narrow ones never reach."""

import numpy as np
import pytest
import statsmodels.api as sm

from core.fitting.holding import Hold
from support.models import regression_of
from support.samples import dataset

COUNT = 90


def wide_columns():
    values = np.random.default_rng(3).normal(50, 10, (COUNT + 1, 300)).round(3)
    return {f"c{place}": column for place, column in enumerate(values[1:])} | {"y": values[0] + values[1] - values[70]}


def agrees(regression, columns, names, intercept=True):
    regressors = np.column_stack([np.ones(300)] * intercept + [columns[name] for name in names])
    expected = sm.OLS(columns["y"], regressors).fit()
    kept = [c for c in regression.fit.coefficients if c.estimate is not None]
    assert [c.name for c in kept] == ["intercept"] * intercept + names
    assert [c.estimate for c in kept] == pytest.approx(expected.params, rel=1e-9)
    assert [c.std_error for c in kept] == pytest.approx(expected.bse, rel=1e-9)
    assert regression.sums.residual == pytest.approx(expected.ssr, rel=1e-10)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("redundant", [[], ["c3 - 2*c40"]])
def test_a_drag_gives_the_fit_of_the_moved_data(intercept, redundant):
    columns = wide_columns()
    names = list(columns)[:COUNT]
    start = regression_of(dataset(**columns), "y", *names[:50], *redundant, *names[50:], intercept=intercept)
    moved = Hold(start, 7).moved_to({"c0": 140.0, "y": -30.0})
    columns = {name: values.copy() for name, values in columns.items()}
    columns["c0"][7], columns["y"][7] = 140, -30
    agrees(moved, columns, names, intercept)


@pytest.mark.parametrize("gone", [slice(5, 6), slice(10, 50)])
def test_a_model_with_fewer_terms_follows_from_the_factor(gone):
    columns = wide_columns()
    names = list(columns)[:COUNT]
    whole = regression_of(dataset(**columns), "y", *names)
    del names[gone]
    agrees(whole.without(whole.model.terms[gone]), columns, names)

"""Each edge case has its value and its sentence, the same in JSON and in text."""

import json
import math
import re

import numpy as np
import pytest

from core.commands.report_output import report_fields, report_text
from core.editing.analysis import analyse
from core.editing.edits import SetFlags
from core.text.notation import DEFAULT_NOTATION
from support.samples import state_of

NAN = math.nan


def report(columns, y=None, xs=(), **model_fields):
    analysis = analyse(state_of(columns, y, xs, **model_fields))
    fields = json.loads(json.dumps(report_fields(analysis, DEFAULT_NOTATION), allow_nan=False))
    text = report_text(analysis, DEFAULT_NOTATION)
    assert not re.search(r"\bnan\b|\binf\b|[−-]0(\.0+)?(?![.\d])", text + json.dumps(fields), re.IGNORECASE)
    assert all(note in text for note in fields["notes"])
    return fields | {"said": " ".join(fields["notes"])}


def sums(fields):
    return [fields["ss_total"], fields["ss_explained"], fields["ss_residual"]]


def column(fields, key):
    return [coefficient[key] for coefficient in fields["coefficients"]]


@pytest.mark.parametrize(("count", "reason"), [(0, "No row"), (1, "One row")])
def test_too_few_rows_give_no_line(count, reason):
    fields = report({"x": [3.0] * count, "y": [4.0] * count})
    assert fields["r_squared"] is None
    assert column(fields, "estimate") == [None, None]
    assert reason in fields["said"]


def test_two_rows_fit_perfectly_with_no_standard_errors():
    fields = report({"x": [0.1, 0.7], "y": [0.3, 1.9]})
    assert (fields["r_squared"], fields["ss_residual"], fields["adjusted_r_squared"]) == (1, 0, None)
    assert column(fields, "std_error") == [None, None]
    assert "standard errors are undefined" in fields["said"]


@pytest.mark.parametrize("value", [0.1, 0, -7, 1e100, 1 / 3])
@pytest.mark.parametrize("x", [[1, 2, 4], [5, 5, 5]])
def test_constant_y_has_zero_sums_and_no_r_squared(x, value):
    fields = report({"x": x, "y": [value] * 3})
    assert sums(fields) == [0, 0, 0]
    assert fields["r_squared"] is None
    assert "y is the same in every row" in fields["said"]


def test_constant_x_predicts_the_mean():
    fields = report({"x": [0.1] * 3, "y": [1, 2, 6]})
    assert column(fields, "estimate") == [pytest.approx(3), None]
    assert (fields["ss_explained"], fields["r_squared"]) == (0, 0)
    assert "slope is undefined" in fields["said"]


@pytest.mark.parametrize("shift", [0, 1000, 1e6])
def test_a_perfect_line_in_decimals_has_no_residual(shift):
    fields = report(
        {"x": [round(shift + i / 10, 1) for i in range(9)], "y": [round(shift + 0.3 * i, 1) for i in range(9)]}
    )
    assert (fields["ss_residual"], fields["r_squared"]) == (0, 1)
    assert "no t or p" in fields["said"]


@pytest.mark.parametrize("shift", [0, 2000])
def test_a_perfect_u_in_decimals_explains_nothing(shift):
    steps = range(-3, 4)
    fields = report({"x": [round(shift + i / 10, 1) for i in steps], "y": [round(i * i / 100, 2) for i in steps]})
    assert (fields["ss_explained"], fields["r_squared"], column(fields, "estimate")[1]) == (0, 0, 0)


def test_a_tiny_true_residual_is_not_taken_for_rounding():
    x = np.arange(1.0, 21)
    y = x + np.tile([0.025, -0.025], 10)
    expected = np.corrcoef(x, y)[0, 1] ** 2
    assert report({"x": x + 1e14, "y": y})["r_squared"] == pytest.approx(expected, abs=1e-14)
    assert 0 < report({"x": x, "y": x + (x == 3) * 1e-9})["ss_residual"] < 1e-17


@pytest.mark.parametrize("unit", [1e200, 1e-200, 4e307])
def test_sums_beyond_a_double_get_a_message(unit):
    fields = report({"x": [1, 2, 3, 4], "y": [unit * value for value in (-4, 2, -1, 4)]})
    assert sums(fields) == [None] * 3
    assert fields["r_squared"] == pytest.approx(0.6)
    assert "beyond the numbers" in fields["said"]


def test_incomplete_rows_and_logs_of_zero_are_left_out_and_counted():
    fields = report({"x": [1, 2, NAN, 4, 5, 6, 7], "y": [1, 3, 2, math.inf, 0, -1, 9]}, "log(y)")
    assert (fields["n"], fields["n_left_out"]) == (3, 4)
    assert "2 missing a value, 2 with the log of a value ≤ 0" in fields["said"]
    assert "can't be compared" in fields["said"]


def test_a_redundant_term_is_named_and_dropped():
    x, z = [0.1, 0.2, 0.4, 0.7, 0.9], [1.3, 0.2, 0.8, 0.1, 0.6]
    columns = {"x": x, "z": z, "both": np.round(np.add(x, z), 1), "y": [1, 4, 2, 8, 5]}
    fields = report(columns, "y", ["x", "z", "both"])
    assert column(fields, "estimate")[:3] == pytest.approx(column(report(columns, "y", ["x", "z"]), "estimate"))
    assert column(fields, "estimate")[3] is None
    assert "redundant, with no estimate: both" in fields["said"]


def test_more_powers_than_distinct_x():
    fields = report({"x": [1.1, 1.1, 2.3, 2.3, 3.7, 3.7], "y": [1, 3, 7, 9, 2, 4]}, degree=4)
    assert fields["ss_residual"] == pytest.approx(6)
    assert column(fields, "estimate")[3:] == [None, None]
    assert "x³, x⁴" in fields["said"]


def test_a_text_control_becomes_dummies_with_its_base_named():
    columns = {"x": [1, 2, 3, 1, 2, 3, 9], "g": [*"bbbaaa", ""], "y": [11, 12, 13, 1, 2, 3, 0]}
    fields = report(columns, "y", ["x", "g"])
    assert column(fields, "name") == ["intercept", "x", "g=b"]
    assert column(fields, "estimate") == pytest.approx([0, 1, 10])
    assert "base level of g is “a”" in fields["said"]


def test_dropping_the_intercept_can_do_worse_than_the_mean():
    fields = report({"x": [1, 2, 3], "y": [10, 9, 8]}, intercept=False)
    assert fields["r_squared"] == pytest.approx(1 - (245 - 52**2 / 14) / 2)
    assert fields["r_squared_uncentered"] == pytest.approx(52**2 / 14 / 245)
    assert "fall back to the mean" in fields["said"]


def test_a_level_that_no_fitted_row_has_gets_no_prediction():
    state = state_of({"x": [1, 2, 3, 4, 5], "g": [*"aabbc"], "y": [1, 3, 2, 5, 4]}, "y", ["x", "g"])
    analysis = analyse(SetFlags("excluded", np.array([4]), True).apply(state)[0])
    for predicted in (analysis.regression.fitted(np.arange(5)), analysis.points(np.arange(5)).predicted):
        assert np.isnan(predicted).tolist() == [False] * 4 + [True]


def test_levels_that_differ_only_in_capitals_are_pointed_out():
    columns = {"x": [1, 2, 3, 4, 6], "g": ["South", "north", "south", "north", "South"], "y": [1, 3, 2, 5, 4]}
    assert "“South” and “south” count as different" in report(columns, "y", ["x", "g"])["said"]


def test_a_level_for_each_row_is_not_called_a_line_through_two_points():
    said = report({"g": list("abcd"), "y": [1.0, 4, 2, 8], "z": [1.0, 2, 3, 5]}, "y", ["g"])["said"]
    assert "as many coefficients as rows" in said
    assert "two points" not in said

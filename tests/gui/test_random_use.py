"""Long seeded runs of random actions on every tab. After each, the numbers must equal those of an exact fresh fit.

RSQUARED_LAB_RANDOM_STEPS makes the runs longer, and RSQUARED_LAB_RANDOM_SEEDS, such as 10 or 10-20, chooses them.
"""

import os
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from core.editing.kept import Against
from core.editing.state import Distance, Predictor, Topic
from core.storage.rsq import read_document
from gui.topics.compare.results import Results
from support.exact_model import Table, TooCloseToCall, is_more_than_rounding, least_squares
from support.random_user import RandomUser
from support.samples import exact_sums
from support.table import load_as_file

STEPS = int(os.environ.get("RSQUARED_LAB_RANDOM_STEPS", "70"))
SEEDS = range(*map(int, os.environ.get("RSQUARED_LAB_RANDOM_SEEDS", "3").split("-")))


def near(expected, size):
    return pytest.approx(expected, rel=1e-6, abs=1e-9 * size + 1e-300)


def fitted_y(table, model, rows):
    """As one value where it varies only by rounding."""
    y = [Fraction(table.value(model.y, row)) for row in rows]
    share = (max(y) - min(y)) ** 2 / (max(value**2 for value in y) or 1)
    return y if is_more_than_rounding(share) else [y[0]] * len(y)


def check_sums(lab, table):
    state, topic = lab.workspace.analysis.state, lab.workspace.view.topic
    model, rows = state.model, table.rows(state.model)
    x_is_number = not table.categories(model.x)
    if topic is Topic.OVERFITTING:
        degree = state.trial_degree if x_is_number else min(state.trial_degree, 1)
        others = [term for term in model.controls if term.as_power[0] != model.x]
        model = replace(model, xs=(model.x, *others), degree=degree, intercept=True)
        rows = [row for row in table.rows(model) if not state.data.held_out[row]]
    assert lab.workspace.analysis.n == len(rows)
    if not rows:
        assert lab.workspace.analysis.sums.r_squared is None
        return
    y = fitted_y(table, model, rows)
    if topic is Topic.FIT and state.predictor is Predictor.MEAN:
        predicted = [sum(y) / len(y)] * len(y)
    elif topic is Topic.FIT and state.predictor is Predictor.OWN_LINE and model.is_straight_line and x_is_number:
        predicted = [Fraction(lab.workspace.analysis.line.at(table.value(model.x, row))) for row in rows]
    else:
        predicted = least_squares(table.regressors(model, rows), y).predicted
    expected, sums = exact_sums(y, predicted), lab.workspace.analysis.sums
    size = max(*expected, 1e-18 * float(y[0]) ** 2)
    assert [sums[distance] for distance in Distance] == near(expected, size)
    assert (sums.r_squared is None) == (expected[0] == 0)
    if topic is not Topic.COMPARE and not lab.workspace.view.shows_other_data and not lab.workspace.numbers_hidden:
        shown = [lab.number(f"ss_{distance}") for distance in Distance]
        assert shown == pytest.approx(expected, abs=6e-4 * size)
        assert (lab.text("r_squared") == "undefined") == (expected[0] == 0)


def check_comparison(lab, table):
    comparison, state = Results.of(lab.workspace).outcome().comparison, lab.workspace.state
    if comparison is None:
        return
    models = comparison.first.model, comparison.second.model
    assert state.model in models
    rows = table.rows(*(replace(model, xs=model.terms) for model in models), state.model)
    assert comparison.n == len(rows)
    if not rows:
        return
    y = fitted_y(table, state.model, rows)
    is_part = state.kept.benchmark.against is Against.WITHOUT and not any(
        rival.number and not rival.is_current for rival in (comparison.first, comparison.second)
    )
    columns = [table.regressors(model, rows, state.model if is_part else None) for model in models]
    first, second = (least_squares(each, y) for each in columns)
    rank = least_squares(columns[0] + columns[1], y).rank
    gain = sum((after - before) ** 2 for before, after in zip(first.predicted, second.predicted, strict=True))
    expected = [float(value) for value in (first.residual, gain, second.residual)]
    size = max(*expected, 1e-9 * float(sum(value**2 for value in y)))
    assert [comparison.sums[distance] for distance in Distance] == near(expected, size)
    assert comparison.is_nested == (second.rank == rank) == (max(first.rank, second.rank) == rank)
    assert comparison.added == (rank - first.rank if comparison.is_nested else None)
    if comparison.added and expected[2] > 1e-9 * size and not state.model.robust:
        f = (gain / comparison.added) / (second.residual / (len(rows) - rank))
        assert comparison.f_test.statistic == near(float(f), 1)
        assert comparison.partial_r_squared == near(float(gain / first.residual), 1)


def check_errors(lab, table):
    """The standard error of each fitted value. It is the same however the terms are written, and covers them all."""
    regression = lab.workspace.analysis.regression
    model, rows = regression.model, table.rows(regression.model)
    if not regression.fit.residual or not model.terms:
        return
    columns, y = table.regressors(model, rows), fitted_y(table, model, rows)
    fit, fitted = least_squares(columns, y), regression.fit.basis.matrix(regression.observe_few(np.array(rows)))
    assert regression.fit.degrees_of_freedom == len(rows) - fit.rank
    squares = np.array([float((value - predicted) ** 2) for value, predicted in zip(y, fit.predicted, strict=True)])
    variances = (squares * len(rows) if model.robust else squares.sum()) / (len(rows) - fit.rank)
    for place in (0, len(rows) - 1):
        hat = np.array(least_squares(columns, [int(other == place) for other in range(len(rows))]).predicted, float)
        found = regression.inference.error_of(fitted[place, :-1])
        assert found**2 == near((hat**2 * variances).sum(), squares.sum())


def check_prediction(lab, table):
    """A new row that lay at its own prediction would leave the fit as it is, and that gives the prediction."""
    prediction, data = lab.scatter.prediction, lab.workspace.state.data
    if (
        prediction is None
        or prediction.estimate is None
        or any(s.formula.column not in data.stored for s in prediction.at)
    ):
        return
    model, rows = prediction.regression.model, table.rows(prediction.regression.model)
    y, new = fitted_y(table, model, rows), len(data)
    chosen = {s.formula.column: s.kind.name_of(s.value) if s.kind.words else s.value for s in prediction.at}
    for name, cells in table.cells.items():
        cells.append(chosen.get(name, cells[rows[0]]))
    if any(table.number(term, new) is None for term in model.xs):  # the mean may be a code for a missing value
        return
    columns = table.regressors(model, [*rows, new])
    leverage = least_squares(columns, [0] * len(rows) + [1]).predicted[-1]
    if is_more_than_rounding(1 - leverage):
        expected = least_squares(columns, [*y, 0]).predicted[-1] / (1 - leverage)
        assert prediction.estimate == near(float(expected), float(max(map(abs, y))))


def check(lab):
    """False where exact fractions can't say what is right."""
    table = Table(lab.workspace.state.data, lab.workspace.analysis.held)
    try:
        check_sums(lab, table)
        if lab.workspace.view.topic is Topic.COMPARE:
            check_comparison(lab, table)
        elif lab.workspace.view.topic is not Topic.OVERFITTING:
            check_errors(lab, table)
        if lab.workspace.view.topic is Topic.FIT:
            check_prediction(lab, table)
    except TooCloseToCall:
        return False
    return True


def snapshot(state):
    columns = [(c.name, c.meaning, c.formula, [repr(cell) for cell in c.values.tolist()]) for c in state.data.columns]
    settings = {name: value for name, value in vars(state).items() if name != "data"}
    return columns, state.data.excluded.tolist(), state.data.held_out.tolist(), settings


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support")
@pytest.mark.parametrize("seed", SEEDS)
def test_random_use_always_shows_a_fresh_fit_and_loses_nothing(lab, launch, seed, tmp_path):
    x, z, noise = np.random.default_rng(seed).uniform(1, 9, (3, 18))
    load_as_file(lab, {"g": list("abc" * 6), "x": x.round(1), "y": x + z + noise, "z": z.round(2), "k": noise // 3})
    workspace, checked = lab.workspace, 0
    start, user = snapshot(workspace.state), RandomUser(lab, seed, tmp_path, lambda: check(lab))
    for step in range(STEPS):
        action = user.act()
        print(step, action, workspace.view.topic, workspace.state.model)  # shown where the test fails
        checked += check(lab)
        if action == "save":
            saved = read_document(tmp_path / "work.rsq")
            assert (snapshot(saved.state), saved.view) == (snapshot(workspace.state), workspace.view)
    print("checked", checked)
    assert checked > STEPS / 4

    user.save()
    end, steps = snapshot(workspace.state), workspace.undo_stack.index()
    workspace.undo_stack.setIndex(0)
    assert snapshot(workspace.state) == start != end
    workspace.undo_stack.setIndex(steps)
    assert snapshot(workspace.state) == end

    reopened = launch()
    reopened.window.files.open_path(tmp_path / "work.rsq")
    assert snapshot(reopened.workspace.state) == end
    check(reopened)

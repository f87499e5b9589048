"""What is drawn, against fits made with numpy alone."""

import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor

from core.editing.staging import Staging, WindowPart
from core.topics.coefficient_marks import mark_of
from gui.common import theme
from gui.plot.marks import group_colour


def weights(y, *columns):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), *columns]), y)[0]


def drawn(lines):
    """The slope and the intercept of each line."""
    return np.array([np.polyfit(x, y, 1) for x, y in zip(lines.across, lines.up, strict=True)])


def labels(lab):
    lab.scatter.grab()
    return [label.text for label in lab.scatter.shown_labels]


def dummies(columns):
    return [np.array(columns["g"]) == level for level in "bc"]


def test_each_group_has_its_own_labelled_line_and_the_old_line_stays_as_a_ghost(lab, survey):
    c = survey(90)
    lab.load(c, "y", ["x", "g"])
    a, slope, *gaps = weights(c["y"], c["x"], *dummies(c))
    assert lab.scatter.xs.tolist() == c["x"].tolist()
    assert drawn(lab.scatter.lines()) == pytest.approx(np.array([[slope, a + gap] for gap in (0, *gaps)]))
    assert drawn(lab.scatter.ghost())[0] == pytest.approx(np.polyfit(c["x"], c["y"], 1))
    assert {"a", "b", "c", "without g"} <= set(labels(lab))


def test_a_point_has_its_group_s_colour_also_under_a_filter(lab):
    lab.load({"x": [1, 2, 3, 4, 5, 6], "y": [1, 9, 4, 7, 2, 8], "g": list("abcabc")}, "y", ["x", "g"])
    for _ in range(2):
        image = lab.scatter.viewport().grab().toImage()
        for row in (1, 2):
            assert image.pixelColor(lab.pixel_of(row)) == QColor(group_colour(row, theme.current().colours))
        lab.set_filter('g != "a"')


@pytest.mark.parametrize("control", ["g", "d"])
def test_slopes_that_may_differ_are_each_group_s_own_fit(lab, survey, control):
    c = survey(90)
    lab.load(c, "y", ["x", control])
    lab.press_button("Let slopes differ")
    inside = [np.array(c[control]) == level for level in np.unique(c[control])]
    assert drawn(lab.scatter.lines()) == pytest.approx(np.array([np.polyfit(c["x"][i], c["y"][i], 1) for i in inside]))
    lab.press_button("Let slopes differ")
    assert [x.name for x in lab.workspace.state.model.xs] == ["x", control]


@pytest.mark.parametrize(("x", "names"), [("g", "abc"), ("d", ["0", "1"]), ("z > 50", ["z > 50: no", "z > 50: yes"])])
def test_groups_as_the_first_x_stand_side_by_side_with_their_means(lab, survey, x, names):
    c = survey(30)
    lab.load(c, "y", [x])
    slots = np.unique(c.get(x, c["z"] > 50), return_inverse=True)[1]
    assert np.rint(lab.scatter.xs).tolist() == slots.tolist()
    assert lab.scatter.lines().up[:, 0] == pytest.approx([c["y"][slots == slot].mean() for slot in range(len(names))])
    axis = lab.scatter.x_axis
    assert axis.tickStrings(axis.ticks(lab.scatter.frame.x_span, 500)[1], 1, 1) == list(names)
    top = int(c["y"].argmax())
    across, up = lab.scatter.place_of(top)
    lab.drag_row(top, across + 0.3, up - 2)
    assert lab.values("y")[top] == pytest.approx(up - 2, abs=0.1)
    assert [lab.values(name) for name in "dzg"] == [list(c[name]) for name in "dzg"]


def test_each_of_few_rows_has_a_piece_of_line_through_its_own_prediction(lab, survey):
    c = survey(15)
    lab.load(c, "y", ["x", "z", "w"])
    a, slope, of_z, of_w = weights(c["y"], c["x"], c["z"], c["w"])
    added, lines = of_z * c["z"] + of_w * c["w"], lab.scatter.lines()
    assert drawn(lines) == pytest.approx(np.column_stack([np.full(15, slope), a + added]))
    assert lines.across.mean(axis=1) == pytest.approx(c["x"])
    shades = lab.scatter.scenery.shading.of_row[added.argsort()]
    assert shades.tolist() == sorted(shades) and shades[0] < shades[-1]


def test_many_rows_get_lines_at_a_low_a_middle_and_a_high_value(lab, survey):
    c = survey(501)
    lab.load(c, "y", ["x", "z", "x*z"])
    a, of_x, of_z, of_both = weights(c["y"], c["x"], c["z"], c["x"] * c["z"])
    z = np.quantile(c["z"], [0.1, 0.5, 0.9])
    assert drawn(lab.scatter.lines()) == pytest.approx(np.column_stack([of_x + of_both * z, a + of_z * z]))
    assert "Distances drawn for 150 of 501 rows" in " ".join(lab.scatter.shown_heading.notes)


def test_the_groups_lines_hold_a_numeric_control_at_its_mean_in_mid_drag(lab, survey):
    c = survey(90)
    lab.load(c, "y", ["x", "d", "d*x", "z"])
    lab.press(lab.pixel_of(int(c["y"].argmax())))
    lab.move(lab.pixel(c["x"].mean(), c["y"].min()))
    x, y = (np.array([lab.workspace.analysis.cell(row, name) for row in range(90)]) for name in "xy")
    assert (x != c["x"]).sum() == (y != c["y"]).sum() == 1
    a, slope, gap, more, of_z = weights(y, x, c["d"], c["d"] * x, c["z"])
    a += of_z * c["z"].mean()
    assert drawn(lab.scatter.lines()) == pytest.approx(np.array([[slope, a], [slope + more, a + gap]]))
    assert drawn(lab.scatter.ghost())[0] == pytest.approx(np.polyfit(x, y, 1))
    lab.release(lab.pixel(c["x"].mean(), c["y"].min()))


def test_many_levels_get_thin_lines_of_which_few_are_named(lab, survey):
    c = survey(200)
    lab.load(c, "y", ["x", "firm"])
    slope, *heights = np.linalg.lstsq(np.column_stack([c["x"], np.eye(20)[np.arange(200) % 20]]), c["y"])[0]
    assert drawn(lab.scatter.lines()) == pytest.approx(np.column_stack([np.full(20, slope), heights]))
    assert len([text for text in labels(lab) if text in c["firm"]]) == 2


@pytest.mark.parametrize("model", [{"xs": ["x"], "degree": 2}, {"xs": ["x", "x^2"]}, {"xs": ["x", "x*x"]}])
def test_a_square_is_a_curve_with_its_turning_point(lab, survey, model):
    c = survey(90)
    lab.load(c, "y", **model)
    parabola, lines = np.polyfit(c["x"], c["y"], 2), lab.scatter.lines()
    assert lines.up == pytest.approx(np.polyval(parabola, lines.across))
    assert f"turns at x = {-parabola[1] / parabola[0] / 2:.3g}" in labels(lab)


def test_a_control_that_follows_x_bends_the_line(lab, survey):
    c = survey(90)
    lab.load(c, "y", ["log(x)", "x"])
    a, of_log, of_x = weights(c["y"], np.log(c["x"]), c["x"])
    lines = lab.scatter.lines()
    assert lines.up == pytest.approx(a + of_log * lines.across + of_x * np.exp(lines.across))


def test_y_against_its_prediction_remains_a_choice(lab, survey):
    c = survey(15)
    lab.load(c, "y", ["x", "z"])
    lab.tick_shown("y against ŷ")
    a, of_x, of_z = weights(c["y"], c["x"], c["z"])
    assert lab.scatter.xs == pytest.approx(a + of_x * c["x"] + of_z * c["z"])
    lab.tick_shown("y against ŷ")
    assert lab.scatter.xs.tolist() == c["x"].tolist()


def marks(lab):
    chart, regression = lab.scatter, lab.workspace.analysis.regression
    return [mark_of(each, chart.scenery, regression, chart.frame.x_span) for each in regression.fit.coefficients]


def test_a_slope_is_marked_as_a_step_and_a_dummy_as_the_gap_between_two_lines(lab, survey):
    c = survey(90)
    lab.load(c, "y", ["x", "g"])
    a, slope, _, gap = weights(c["y"], c["x"], *dummies(c))
    intercept, step, _, of_c = marks(lab)
    assert intercept.top == pytest.approx((0, a))
    x = step.start[0]
    assert [*step.start, *step.foot, *step.top] == pytest.approx(
        [x, a + slope * x, x + 1, a + slope * x, x + 1, a + slope * (x + 1)]
    )
    x = of_c.top[0]
    assert [of_c.foot[1], of_c.top[1]] == pytest.approx([a + slope * x, a + slope * x + gap])
    lab.scatter.point_at(lab.workspace.analysis.fit.coefficients[3])
    assert f"g=c: +{gap:.2f}" in labels(lab)


def test_pointing_at_a_term_of_the_equation_marks_it(lab):
    chart = lab.scatter
    lab.move(chart.mapFromScene(chart.box.mapToScene(QPointF(150, 8 - chart.heading_height))))
    assert {"schooling: +1.32", "schooling +1"} <= set(labels(lab))
    lab.move(lab.pixel(10, 28))
    assert "schooling +1" not in labels(lab)


def test_a_changed_point_is_ringed_until_the_change_is_undone(lab):
    def has_ring():
        image, accent = lab.scatter.viewport().grab().toImage(), QColor(theme.current().colours.accent)
        near = (image.pixelColor(lab.pixel_of(0) + QPoint(x, y)) for x in range(-9, 10) for y in range(-9, 10))
        return any(abs(colour.hue() - accent.hue()) < 8 and colour.saturation() > 100 for colour in near)

    lab.choose_menu("Examples", "Penguins")
    lab.type_in_cell(0, "mass", "6000")
    assert has_ring() and "Ringed points were changed" in " ".join(lab.scatter.shown_heading.notes)
    lab.undo()
    assert not has_ring()


def test_beside_a_product_a_dummy_is_the_gap_at_zero(lab, survey):
    c = survey(90)
    lab.load(c, "y", ["x", "d", "d*x"])
    a, slope, gap, more = weights(c["y"], c["x"], c["d"], c["d"] * c["x"])
    _, _, dummy, product = marks(lab)
    assert [*dummy.foot, *dummy.top] == pytest.approx([0, a, 0, a + gap])
    assert [product.foot[1] - product.start[1], product.top[1] - product.foot[1]] == pytest.approx([slope, more])
    lab.scatter.point_at(lab.workspace.analysis.fit.coefficients[2])
    assert any("where x = 0, outside this view" in text for text in labels(lab))


@pytest.mark.parametrize(
    ("count", "xs"), [(12, ["x"]), (40, ["x", "z"]), (400, ["x", "g"]), (400, ["g", "d"]), (5000, ["x", "d"])]
)
def test_labels_cover_no_point_and_no_other_label(lab, survey, count, xs):
    c = survey(count)
    lab.load(c, "y", xs)
    lab.press_button("Predict")
    chart = lab.scatter
    for row in (0, 5, c["x"].argmax(), c["x"].argmin(), c["y"].argmax()):
        lab.workspace.select([row])
        assert len(labels(lab)) >= 4
        frame, boxes = chart.frame, [chart.tag_box, *(label.box for label in chart.shown_labels)]
        assert all(map(QRectF(0, 0, frame.width, frame.height).contains, boxes))
        assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
        x, y = frame.across(chart.xs), frame.down(chart.ys)
        for box in (box.adjusted(-2, -2, 2, 2) for box in boxes):
            assert not ((x > box.left()) & (x < box.right()) & (y > box.top()) & (y < box.bottom())).any()


def test_a_long_equation_wraps_between_its_terms(lab, survey):
    lab.load(survey(90), "y", ["x", "z", "w", "d", "g", "x*z", "x*w", "x*d"])
    lines = lab.scatter.shown_heading.lines
    assert len(lines) > 1 and all(line[0] in "+−" for line in lines[1:])
    assert " ".join(lines) == lab.scatter.heading()


def test_a_step_of_a_lesson_can_leave_every_answer_out(lab, survey):
    lab.load(survey(12), "y", ["x"], degree=2)
    lab.workspace.select([3])
    lab.press_button("Predict")
    parts = {WindowPart.EQUATION, WindowPart.SENTENCES, WindowPart.ESTIMATES, WindowPart.FITTED_COLUMNS}
    lab.workspace.stage(Staging(frozenset(parts)))
    assert [text for text in labels(lab) if any(map(str.isdigit, text)) and "ȳ" not in text] == []
    assert (lab.scatter.shown_heading.lines, lab.scatter.tag, lab.window.topics.page.note.text) == ((), [], "")


def test_the_axes_hold_both_ends_of_each_residual_of_few_rows(lab):
    x, y = np.arange(1.0, 7), np.array([1, 8, 9, 10, 10, 10.0])
    lab.load({"x": x, "y": y}, "y", ["x"])
    assert lab.scatter.frame.y_span[1] >= np.polyval(np.polyfit(x, y, 1), 6) > 11

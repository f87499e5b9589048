import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from core.data.dataset import Column, Dataset
from core.data.meaning import Meaning
from core.data.times import TimeForm
from core.editing.document import Document
from core.editing.edits import ReplaceColumn
from core.editing.state import fresh_state
from core.model.choosing import choose_model
from support.driver import CTRL, Key
from support.samples import exact_line_sums


def sums(lab):
    return [lab.number(f"ss_{name}") for name in ("total", "explained", "residual")]


def spans(lab):
    return lab.scatter.getViewBox().viewRange()


def lightness_at(lab, x, y):
    return QColor(lab.scatter.viewport().grab().toImage().pixel(lab.pixel(x, y))).lightness()


def test_the_first_screen_already_teaches(lab):
    assert (sums(lab), lab.text("r_squared")) == ([329.0, 193.5, 135.5], "0.588")
    assert lab.workspace.selected_row == lab.table.currentIndex().row() == 9
    assert "removes 59% of the squared error" in lab.visible_text()
    assert "made up" in lab.visible_text()


def test_every_move_updates_table_and_sums_while_axes_and_scale_hold_still(lab):
    axes, scale = spans(lab), lab.window.sums.figure.scale.full
    lab.press(lab.pixel(16, 29))
    for x, y in ((15, 25), (10, 20), (9, 12)):
        lab.move(lab.pixel(x, y))
        columns = [[lab.cell(row, name) for row in range(12)] for name in ("schooling", "wage")]
        assert (columns[0][9], columns[1][9]) == pytest.approx((x, y), abs=0.1)
        assert sums(lab) == pytest.approx(exact_line_sums(*columns), abs=0.051)
        assert (spans(lab), lab.window.sums.figure.scale.full) == (axes, scale)
    lab.release(lab.pixel(9, 12))
    assert lab.values("wage")[9] == round(lab.values("wage")[9], 2) == columns[1][9]
    assert lab.window.sums.figure.r_squared_bar.before == pytest.approx(0.588, abs=0.001)
    lab.undo()
    assert (lab.values("wage")[9], lab.workspace.undo_stack.canUndo()) == (29, False)
    lab.redo()
    assert lab.values("wage") == columns[1]


def test_the_scale_grows_when_a_drag_outgrows_it_and_the_point_comes_into_view(lab):
    lab.press(lab.pixel(16, 29))
    lab.move(lab.pixel(16, 45))
    assert lab.window.sums.figure.scale.full == pytest.approx(lab.workspace.analysis.sums.total)
    lab.release(lab.pixel(16, 45))
    assert spans(lab)[1][1] > 45


def test_escape_cancels_a_drag(lab):
    lab.press(lab.pixel(16, 29))
    lab.move(lab.pixel(12, 12))
    lab.key(Key.Key_Escape)
    lab.move(lab.pixel(11, 11))
    lab.release(lab.pixel(11, 11))
    assert (lab.cell(9, "wage"), lab.text("r_squared"), lab.workspace.undo_stack.canUndo()) == (29, "0.588", False)


def test_undo_in_mid_drag_ends_the_drag(lab):
    lab.type_in_cell(0, "wage", "12")
    lab.press(lab.pixel(16, 29))
    lab.move(lab.pixel(12, 12))
    lab.undo()
    lab.move(lab.pixel(11, 11))
    lab.release(lab.pixel(11, 11))
    assert lab.text("r_squared") == "0.588"


def test_a_click_selects_without_moving_and_a_vertical_drag_keeps_x(lab):
    lab.load({"x": [1.23456789, 2, 3], "y": [1.11111111, 5, 2]})
    start = lab.pixel_of(0)
    lab.click(start + QPoint(3, 2))
    assert (lab.table.currentIndex().row(), lab.values("y")[0]) == (0, 1.11111111)
    lab.drag(start, start - QPoint(0, 60))
    assert lab.values("x")[0] == 1.23456789
    assert lab.values("y")[0] > 1.3


def test_double_click_adds_and_delete_removes(lab):
    lab.double_click(lab.pixel(9, 27))
    assert (lab.values("schooling")[12], lab.values("wage")[12]) == pytest.approx((9, 27), abs=0.06)
    lab.click(lab.pixel(8, 11), modifiers=CTRL)
    assert lab.table.selected_rows().tolist() == [0, 12]
    lab.key(Key.Key_Delete)
    assert lab.values("schooling") == [9, 10, 11, 12, 12, 13, 14, 15, 16, 17, 18]


def test_points_are_chosen_and_moved_by_keyboard_alone(lab):
    for key in (Key.Key_Up, Key.Key_Up, Key.Key_Up, Key.Key_Left, Key.Key_PageDown, Key.Key_Down):
        lab.key(key)
    assert (lab.values("schooling")[9], lab.values("wage")[9:11]) == (15.9, [29.3, 19.9])
    visited = []
    for _ in range(12):
        lab.key(Key.Key_PageUp)
        visited.append(lab.workspace.selected_row)
    assert visited == [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 11, 10]


def test_zoom_pan_and_the_way_back(lab):
    whole = spans(lab)
    lab.key(Key.Key_Plus)
    assert np.ptp(spans(lab)[0]) < np.ptp(whole[0])
    zoomed = spans(lab)
    lab.drag(lab.pixel(11, 27), lab.pixel(12, 27))
    assert spans(lab)[0][0] < zoomed[0][0]
    lab.choose_menu("View", "Show all")
    assert spans(lab) == whole


def test_a_point_typed_far_away_comes_into_view_and_undo_closes_in_again(lab):
    whole = spans(lab)
    lab.type_in_cell(0, "schooling", "5000")
    assert spans(lab)[0][1] > 5000
    lab.undo()
    assert spans(lab) == whole


def test_an_excluded_point_is_hollow(lab):
    lab.load({"x": [1, 2, 3, 4], "y": [1, 9, 2, 3]})
    assert lightness_at(lab, 2, 9) < 80
    lab.click_cell(1, "y")
    lab.key(Key.Key_E, CTRL)
    lab.click_cell(0, "y")
    assert lightness_at(lab, 2, 9) > 200


def test_a_log_axis_stores_the_unlogged_value(lab):
    lab.load({"x": [1, 2, 3], "y": [10, 100, 1000]}, "log(y)")
    lab.drag_row(1, 2, math.log(300))
    assert lab.values("y")[1] == pytest.approx(300, rel=0.02)


def test_with_controls_a_drag_moves_x_and_y(lab):
    lab.load({"x": [1, 2, 3, 4, 5], "z": [2, 1, 5, 3, 3], "y": [1, 4, 2, 8, 6]}, "y", ["x", "z"])
    lab.drag(lab.pixel_of(1), lab.pixel(4.5, 7))
    assert (lab.values("x")[1], lab.values("y")[1]) == pytest.approx((4.5, 7), abs=0.05)
    assert lab.values("z") == [2, 1, 5, 3, 3]


def test_among_many_rows_a_lone_outlier_shows_and_can_be_dragged(lab):
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    x[77], y[77] = 9, 9
    lab.load({"x": x, "y": y})
    assert lightness_at(lab, 9, 9) < 80
    lab.press(lab.pixel(9, 9))
    lab.move(lab.pixel(8, -3))
    x[77], y[77] = lab.cell(77, "x"), lab.cell(77, "y")
    assert y[77] == pytest.approx(-3, abs=0.1)
    assert lab.workspace.analysis.sums.r_squared == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, rel=1e-9)
    lab.release(lab.pixel(8, -3))


@pytest.mark.parametrize("unit", [1e-100, 1e100, 1e200])
def test_extreme_units_can_be_drawn_and_dragged(lab, unit):
    lab.load({"x": np.array([1, 2, 3, 4]) + 1e14, "y": np.array([1, 3, 2, 4]) * unit})
    assert lab.text("r_squared") == "0.640"
    frame = lab.scatter.frame
    start = lab.scatter.mapFromScene(lab.scatter.box.mapToScene(frame.to_pixel(*lab.scatter.place_of(2))))
    lab.drag(start, start - QPoint(0, 50))
    assert 2.2 * unit < lab.values("y")[2] < 3 * unit


@pytest.mark.parametrize(("key", "top"), [(Key.Key_Minus, 9.0), (Key.Key_Plus, 9.0), (Key.Key_Minus, 1e300)])
def test_zoom_stops_where_nothing_more_could_be_seen(lab, key, top):
    lab.load({"x": range(10), "y": [1, 4, 2, 8, 5, 7, 1, 3, 6, top]}, degree=7)
    lab.open_tab("Slope")
    chart = lab.window.topics.row_charts()[0]
    chart.setFocus()
    whole = np.ptp(chart.frame.x_span)
    for _ in range(110):
        lab.key(key)
    assert np.ptp(chart.frame.x_span) / whole == pytest.approx(100 if key == Key.Key_Minus else 1e-9, rel=0.01)


def test_a_fault_in_drawing_is_reported_and_the_window_lives(lab, qtbot, monkeypatch):
    monkeypatch.setattr(type(lab.scatter), "draw_behind", lambda *_: 1 / 0)
    with qtbot.captureExceptions() as caught:
        lab.key(Key.Key_Up)
    monkeypatch.undo()
    assert {kind for kind, _, _ in caught} == {ZeroDivisionError}
    lab.undo()
    assert lab.text("r_squared") == "0.588"


def test_a_subset_of_squares_has_the_largest(lab):
    x, y = np.random.default_rng(0).normal(size=(2, 500))
    y[[17, 401]] = 30, -25
    lab.load({"x": x, "y": y})
    rows = lab.scatter.some_used_rows(60).tolist()
    assert len(set(rows)) == 60
    assert {17, 401} <= set(rows)


def test_dates_are_written_on_the_axis_and_move_by_whole_periods(lab):
    dates = Column("date", 2019 + np.arange(12) / 4, meaning=Meaning(time=TimeForm.QUARTER))
    data = Dataset.of([dates, Column.of_numbers("y", np.arange(12) % 5)])
    lab.workspace.open(Document(fresh_state(data, choose_model(data, "y", ["date"]))))
    lab.settle()
    axis = lab.scatter.x_axis
    assert "2020-Q3" in axis.tickStrings(axis.ticks(lab.scatter.frame.x_span, 600)[1], 1, 1)
    lab.drag_row(2, 2020.3, 4)
    assert lab.values("date")[2] == 2020.25
    lab.key(Key.Key_Right)
    assert lab.values("date")[2] == 2020.5


def test_a_drag_steps_over_a_code_for_a_missing_value(lab):
    lab.load({"x": [1, 2, 3, 4], "y": [100, 400, 300, 900]})
    start, end = lab.pixel_of(1), lab.pixel(2, 600)
    lab.drag(start, end)
    code = lab.values("y")[1]
    lab.undo()
    column = lab.workspace.state.data["y"]
    lab.workspace.apply(ReplaceColumn(replace(column, meaning=Meaning(missing_codes=(code,)))), "codes")
    lab.drag(start, end)
    assert lab.workspace.analysis.n == 4
    assert 0 < lab.values("y")[1] - code < 8

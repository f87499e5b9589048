import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPicture

from gui.common import motion
from gui.topics.controls import slider
from support.driver import Key

COLUMNS = {"x": [1, 2, 4, 5, 7, 9, 10], "y": [2, 5, 3, 8, 6, 12, 9], "z": [1, 3, 2, 6, 4, 7, 9]}


def figures(lab):
    return {figure.caption: figure.value for figure in lab.window.topics.page.tiles.figures}


def chart(lab):
    [shown] = lab.window.topics.charts()
    return shown


def test_made_up_data_bring_a_confounder_and_are_one_undo_step(lab):
    wages = lab.values("wage")
    lab.open_tab("Controls")
    lab.press_button("Make data with a confounder")
    x, y, z = (np.array(lab.values(name)) for name in "xyz")
    controlled = np.linalg.lstsq(np.column_stack([x, z, np.ones(len(x))]), y)[0][0]
    assert figures(lab)["slope with controls"] == figures(lab)["slope of what is left"] == f"{controlled:.3f}"
    assert figures(lab)["slope, no controls"] == f"{np.polyfit(x, y, 1)[0]:.3f}"
    lab.undo()
    assert lab.values("wage") == wages
    assert "What does “controlling for” do?" in lab.visible_text()


def test_a_control_is_picked_on_the_tab(lab):
    lab.load(COLUMNS)
    lab.open_tab("Controls")
    menu = lab.button("Control for").menu()
    menu.aboutToShow.emit()
    [action] = menu.actions()
    action.trigger()
    assert (chart(lab).xs.tolist(), lab.workspace.state.model.controls[0].name) == (COLUMNS["x"], "z")


def test_a_curve_is_offered_a_straight_line(lab):
    lab.load(COLUMNS, "y", ["x", "z"], degree=2)
    lab.open_tab("Controls")
    assert not lab.window.topics.charts()
    lab.press_button("Use a straight line with an intercept")
    assert chart(lab).xs.tolist() == COLUMNS["x"]


def test_a_category_as_x_is_told_that_it_has_no_slope(lab):
    lab.load(COLUMNS | {"g": list("abcabca")}, "y", ["g", "z"])
    lab.open_tab("Controls")
    assert "g is made of groups" in lab.visible_text()


def confounded(count):
    random = np.random.default_rng(count)
    z, w, g = random.normal(size=count), random.normal(size=count), random.choice(list("abc"), count)
    x = 5 - z + (g == "b") + random.normal(size=count)
    return {
        "x": x,
        "y": 20 + 2 * x + 4 * z + w - 3 * (g == "c") + random.normal(size=count),
        "z": z,
        "w": w,
        "g": list(g),
    }


def opened(lab, columns=COLUMNS, controls=("z",)):
    lab.load(columns, "y", ["x", *controls])
    lab.open_tab("Controls")
    return lab.window.topics.page


@pytest.mark.parametrize("count", [15, 300])
@pytest.mark.parametrize("controls", ["z", "g", "zw", "zgw"])
def test_the_slider_runs_from_the_data_to_the_two_residuals(lab, count, controls):
    columns = confounded(count)
    x, y, g = columns["x"], columns["y"], np.array(columns["g"])
    parts = [part for name in controls for part in ([g == "b", g == "c"] if name == "g" else [columns[name]])]
    others = np.column_stack([np.ones(count), *parts])
    x_left, y_left = (v - others @ np.linalg.lstsq(others, v)[0] + v.mean() for v in (x, y))
    whole = np.column_stack([x, others])
    weights = np.linalg.lstsq(whole, y)[0]
    shown = opened(lab, columns, controls).chart
    frame = shown.frame
    places = {"As they are": (x, y), "1. Out of x": (x_left, y), "2. Out of y": (x_left, y_left)}
    for stop, place in (places | {"3. What is left": (x_left, y_left)}).items():
        lab.press_button(stop)
        assert np.array([shown.xs, shown.ys]) == pytest.approx(np.array(place))
        lines, heights = shown.lines(), shown.heights(np.arange(count))
        assert (np.diff(lines.up) / np.diff(lines.across)).ravel() == pytest.approx(weights[0])
        assert heights.y - heights.predicted == pytest.approx(y - whole @ weights)
        assert heights.y == pytest.approx(place[1])
        assert (shown.frame.x_span, shown.frame.y_span) == (frame.x_span, frame.y_span)
        assert not shown.frame.outside(shown.xs, shown.ys).any()
    one_line = np.polyfit(x_left, y_left, 1)
    assert lines.up == pytest.approx(np.polyval(one_line, lines.across))
    assert np.polyfit(*shown.last_line(), 1) == pytest.approx(one_line)


def test_the_slider_stops_anywhere_by_keyboard_and_keeps_the_selection(lab):
    page = opened(lab)
    lab.click(lab.pixel_of(3, page.chart), page.chart)
    page.slider.track.setFocus()
    lab.key(Key.Key_PageUp)
    out_of_x = page.chart.xs
    for _ in range(10):
        lab.key(Key.Key_Left)
    assert page.chart.xs == pytest.approx((out_of_x + COLUMNS["x"]) / 2)
    assert (lab.workspace.view.taken_out, lab.workspace.selected_row, lab.workspace.undo_stack.count()) == (0.5, 3, 0)
    assert any(label.text.startswith("residual") for label in page.chart.shown_labels)


def test_play_visits_every_stop(lab, qtbot, monkeypatch):
    monkeypatch.setattr(slider, "_PLAYED_GLIDE", 10)
    monkeypatch.setattr(slider, "_REST", 10)
    page, visited = opened(lab), []
    lab.workspace.changed.connect(lambda: visited.append(lab.workspace.view.taken_out))
    lab.press_button("Play")
    qtbot.waitUntil(lambda: page.slider.play.text() == "Play")
    assert visited == [1, 2, 3]


def test_pause_stops_in_mid_move(lab, qtbot):
    motion.turn(True)
    page = opened(lab)
    lab.press_button("Play")
    qtbot.waitUntil(lambda: page.chart.taken_out > 0.02)
    lab.press_button("Pause")
    assert 0 < lab.workspace.view.taken_out == page.chart.taken_out < 1


@pytest.mark.parametrize("stop", ["As they are", "1. Out of x", "3. What is left"])
def test_a_drag_moves_x_and_y_by_the_pointer_s_way(lab, stop):
    opened(lab)
    lab.press_button(stop)
    across, up = chart(lab).place_of(3)
    lab.drag_row(3, across + 0.5, up - 1, chart(lab))
    assert (lab.values("x")[3], lab.values("y")[3]) == pytest.approx((5.5, 7), abs=0.06)
    assert lab.values("z") == COLUMNS["z"]
    assert figures(lab)["slope with controls"] == figures(lab)["slope of what is left"]


def test_an_exported_figure_has_the_three_slopes(lab):
    page = opened(lab)
    picture = QPicture()
    with QPainter(picture) as painter:
        page.chart.paint_vector(painter, QRectF(0, 0, 600, 400))
    said = "\n".join(label.text for label in page.chart.shown_labels)
    assert f"slope, no controls: {np.polyfit(COLUMNS['x'], COLUMNS['y'], 1)[0]:.4f}" in said
    assert f"slope of what is left: {figures(lab)['slope with controls']}" in said

"""A lecture on controls, at a projector of 1024 × 768."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from core.examples import examples
from gui.plot.sketch import Sketch


@pytest.fixture
def lecture(lab):
    lab.workspace.open(examples()["penguins"].open())
    lab.choose_y("bill depth")
    lab.choose_x("bill length")
    lab.add_term("species")
    lab.press_button("Present")
    lab.window.showNormal()
    lab.window.resize(1024, 768)
    lab.settle()
    return lab


def top_of(lab, widget):
    lab.settle()
    return widget.mapTo(lab.window, QPoint()).y()


def test_the_fit_tab_s_buttons_stay_on_one_line(lecture):
    assert top_of(lecture, lecture.button("Predict")) == top_of(lecture, lecture.button("Least squares"))


def test_the_slider_stays_where_it_is_at_every_stop(lecture):
    lecture.load({"y": [2, 5, 3, 8, 6], "x": [1, 2, 4, 5, 7], "z " * 30 + "z": [1, 3, 2, 6, 4]}, "y", ["x"])
    lecture.add_term("z z")
    lecture.open_tab("Controls")
    slider, tops = lecture.window.topics.page.slider, set()
    for stop in slider.stops.values():
        lecture.press_button(stop.text())
        tops.add(top_of(lecture, slider))
    assert len(tops) == 1


@pytest.mark.parametrize(("let_go", "stands"), [(104, 1), (293, 3), (150, 1.5)])
def test_the_slider_settles_on_a_stop_when_it_is_let_go_near_one(lecture, let_go, stands):
    lecture.open_tab("Controls")
    track = lecture.window.topics.page.slider.track
    track.setSliderDown(True)
    track.setSliderPosition(let_go)
    track.setSliderDown(False)
    assert lecture.workspace.view.taken_out == stands


def test_each_group_s_name_stands_nearer_to_its_own_line_than_to_another_s(lecture):
    chart = lecture.scatter
    chart.grab()
    lines, species = chart.lines(), ["Adelie", "Chinstrap", "Gentoo"]
    x = chart.frame.across(np.linspace(lines.across[:, 0], lines.across[:, -1], 200))
    y = chart.frame.down(np.linspace(lines.up[:, 0], lines.up[:, -1], 200))
    middles = {label.text: label.box.center() for label in chart.shown_labels}
    nearest = [np.hypot(x - middles[name].x(), y - middles[name].y()).min(axis=0).argmin() for name in species]
    assert nearest == [0, 1, 2]


def test_two_dummies_get_a_key_in_the_order_of_their_lines(lab, monkeypatch):
    random = np.random.default_rng(1)
    x, a, b = random.random(200), random.integers(2, size=200), random.integers(2, size=200)
    lab.load({"y": x - 2 * a + b + random.normal(size=200) / 4, "x": x, "a": a, "b": b}, "y", ["x", "a", "b"])
    boxes = {}
    monkeypatch.setattr(Sketch, "text", lambda _, text, box, *rest, **named: boxes.update({text: box}))
    lab.scatter.grab()
    key = [boxes[name] for name in ("a = 0, b = 1", "a = 0, b = 0", "a = 1, b = 1", "a = 1, b = 0")]
    assert len({box.left() for box in key}) == 1
    assert [box.top() for box in key] == sorted(box.top() for box in key)


def test_a_prediction_leaves_the_slope_to_its_tag_but_still_warns(lecture, qtbot):
    note = lecture.window.topics.page.note
    qtbot.waitUntil(lambda: "Within one species" in note.text)
    lecture.press_button("Predict")
    qtbot.waitUntil(lambda: note.text.startswith("Drag the mark"))
    lecture.workspace.set_view(predict_at=(("bill length", 90.0),))
    qtbot.waitUntil(lambda: "outside" in note.text)

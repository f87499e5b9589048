"""Drags and single actions in the real window."""

import gc
import os
import statistics
from functools import partial
from pathlib import Path

import numpy as np
from baseline import plain_window
from measuring import controls, frames, frames_in_motion, milliseconds, random_columns, rest, show
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from core.data.formula.grammar import parse
from support.driver import CTRL, PLAIN, Key

FRAME = 16.7  # milliseconds, at sixty a second


def plain_frame():
    window = plain_window(10_000)
    window.show()
    QTest.qWait(100)
    median, _ = frames(window.plot.viewport(), QPoint(400, 300), 40)
    window.close()
    return median


def middle_point(lab):
    """The open tab's first chart, and a pixel on it with a point that is in the fit."""
    chart = lab.window.topics.row_charts()[0]
    rows = np.flatnonzero(lab.workspace.analysis.sample.used)[:1000]
    row = int(rows[np.abs(chart.xs[rows] - chart.xs[rows].mean()).argmin()])
    return chart, lab.pixel_of(row, chart)


def keep_three_models(lab):
    lab.open_tab("Compare")
    for term in ("a", "b"):
        lab.press_button("Keep this model")
        lab.add_term(term)
    lab.press_button("Keep this model")
    rest()


def openings(lab, _folder):
    """A tab is imported and built when it is first opened, so this part comes first."""
    lab.load(random_columns(10_000, 3), "y", ["x", "a"])
    for tab in ("Overfitting", "Controls", "Compare", "Slope"):
        show(f"first opening of {tab}, 10,000 rows", milliseconds(partial(lab.open_tab, tab)), "ms", most=50)


def drags(lab, _folder):
    def one_turn(what):
        baseline = plain_frame()
        lab.window.activateWindow()
        rest()
        (chart, start), steps = middle_point(lab), lab.workspace.undo_stack.index()
        median, slow = frames(chart.viewport(), start)
        assert lab.workspace.undo_stack.index() == steps + 1, f"nothing was dragged: {what}"
        return median / baseline, baseline, median, slow

    def measure(what, most=None):
        """The baseline and the drag take turns, since a computer's speed drifts. The middle ratio counts."""
        _, baseline, median, slow = sorted(one_turn(what) for _ in range(3))[1]
        show(f"frame, {what}", median, "ms", *((baseline, most) if most else (None, FRAME)))
        show("    its 99th percentile", slow, "ms", most=FRAME)

    for rows in (20, 1000, 10_000, 100_000, 1_000_000):
        lab.load(random_columns(rows))
        measure(f"{rows:,} rows", 0.5)
    for rows in (20, 100_000):
        lab.load(random_columns(rows) | {"name": [f"p{row}" for row in range(rows)]}, "y", ["x"])
        measure(f"{rows:,} rows, with a text column", 0.5)
    for rows in (20, 1000, 1_000_000):
        columns = random_columns(rows, 4) | {"g": np.arange(rows) % 2.0}
        lab.load(columns, "y", ["x", "g", "g*x", "a"], where=parse("b > 30"))
        measure(f"{rows:,} rows, groups, a product, a control, a filter", 0.6)
    for rows in (20, 10_000, 1_000_000):
        lab.load(random_columns(rows, 4), "y", ["x"])
        keep_three_models(lab)
        measure(f"{rows:,} rows, Compare with three models kept", 0.6)
    for rows in (60, 1000):
        for buttons in (["Squares", "Total", "Explained"], ["My line"], ["Residual plot"]):
            lab.load(random_columns(rows))
            for button in buttons:
                (lab.press_button if button == "My line" else lab.tick_shown)(button)
            measure(f"{rows:,} rows, {buttons[0]}", 0.8)
        lab.load(random_columns(rows))
        lab.window.appearance.toggle_presenting()
        measure(f"{rows:,} rows, projector mode", 0.8)
        lab.window.appearance.toggle_presenting()
        for tab, xs in (("Overfitting", ["x"]), ("Controls", ["x", "a"]), ("Slope", ["x"])):
            lab.load(random_columns(rows, 3), "y", xs)
            lab.open_tab(tab)
            if tab == "Controls":
                lab.press_button("3. What is left")
            measure(f"{rows:,} rows, {tab}", 0.8)
    for count in (200, 498):
        for tab in ("Fit", "Overfitting", "Controls", "Compare", "Slope"):
            lab.load(random_columns(1000) | (many := controls(1000, count)), "y", ["x", *many], robust=tab == "Slope")
            lab.open_tab(tab)
            measure(f"1,000 rows, {count} controls, {tab}")
    lab.load(random_columns(1000) | many, "y", ["x", *many], intercept=False)
    measure("1,000 rows, 498 controls, no intercept")
    lab.load(random_columns(2000) | {"g": [f"r{row % 100}" for row in range(2000)]}, "y", ["x", "g", "g*x"])
    measure("2,000 rows, a line for each of 100 groups")
    ids = {f"id{place}": [f"p{row}" for row in np.random.default_rng().permutation(100)] for place in range(5)}
    lab.load(random_columns(100) | ids, "y", ["x", *ids])
    measure("100 rows, five IDs as controls")


def animations(lab, _folder):
    def measure(what, action, moving=lambda: lab.window.topics.row_charts()[0].motion):
        rest()
        median, slow = frames_in_motion(action, moving)
        show(f"frame, 2,000 rows, {what}", median, "ms", most=FRAME)
        show("    its 99th percentile", slow, "ms", most=FRAME)

    lab.load(random_columns(2000, 3) | {"g": np.arange(2000) % 2.0}, "y", ["x"])
    measure("adding groups", partial(lab.add_term, "g"))
    measure("adding a control", partial(lab.add_term, "a"))
    measure("another y", partial(lab.choose_y, "log(y)"))
    measure("the mean as predictor", partial(lab.press_button, "The mean"))
    lab.load(random_columns(2000, 3), "y", ["x", "a"])
    lab.open_tab("Overfitting")
    measure("one more degree", partial(QTest.keyClick, lab.window.topics.page.findChild(QSlider), Key.Key_Right))
    lab.open_tab("Slope")
    line = lab.window.topics.page.estimates.number_line
    measure("the slope's interval", partial(lab.take_out, "+ a"), lambda: line.motion)
    lab.undo()
    lab.open_tab("Controls")
    slider = lab.window.topics.page.slider.track
    times = [milliseconds(partial(slider.setValue, value)) for value in range(5, 300, 5)]
    show("frame of the Controls slider, 2,000 rows", statistics.median(times), "ms", most=FRAME)


def turn_wheel(chart):
    at = QPointF(chart.rect().center())
    wheel = QWheelEvent(
        at,
        chart.mapToGlobal(at),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    before = chart.frame
    QApplication.sendEvent(chart.viewport(), wheel)
    assert chart.frame != before


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def edits(lab, _folder):
    lab.load(random_columns(1000))
    lab.workspace.select([5])
    lab.scatter.setFocus()

    def nudge(count, undone):
        before = resident_megabytes()
        for step in range(count):
            lab.back_from_popup()
            lab.key((Key.Key_Up, Key.Key_Down)[step % 2])
            if undone:
                lab.undo()
        return resident_megabytes() - before

    nudge(300, undone=True)
    show("growth over 2,000 edits, each undone", nudge(2000, undone=True), "MB", most=1)
    show("growth over 2,000 edits, with their undo steps", nudge(2000, undone=False), "MB")
    lab.load(random_columns(1_000_000))
    lab.scatter.setFocus()
    lab.key(Key.Key_A, CTRL)
    show("growth over 100 moves of all of a million rows", nudge(100, undone=False), "MB")

"""The longest that the window stands still. Each tour yields its steps, as a name and what the user does."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
from file_speed import open_in_window
from measuring import controls, longest_freeze, random_columns, rest, show
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider
from window_speed import keep_three_models, middle_point, turn_wheel

from core.storage.rsq import write_document
from gui.common.number_field import NumberField
from gui.table.column_commands import edit_formula
from support.answers import Answers
from support.driver import CTRL, Driver, Key
from support.random_user import RandomUser
from support.table import click_header, headers, load_as_file

TABS = ("Overfitting", "Controls", "Compare", "Slope", "Fit")
RANDOM_ACTIONS = 200


class PatientDriver(Driver):
    """Waits after each click and key, as a person does, so that two freezes don't count as one."""

    def settle(self):
        rest(turns=2)


def follow(lab, tour, size, most):
    rest()
    for name, action in tour:
        rest()
        show(f"{size}: {name}", longest_freeze(action), "ms", most=most)
        lab.back_from_popup()  # with no window manager, nothing else hands the keys back after a dialog


def editing_key(lab, *key):
    """A key that went astray would seem quick."""

    def press():
        before = lab.workspace.state
        lab.key(*key)
        assert lab.workspace.state is not before, f"{key} changed nothing"

    return press


def survey(rows):
    """Numbers, a text column of 50 regions, and one in which each row has a name of its own."""
    rng = np.random.default_rng()
    texts = {"region": [f"r{n}" for n in rng.integers(50, size=rows)], "id": [f"p{n}" for n in rng.permutation(rows)]}
    return random_columns(rows, 4) | texts


def editing(lab):
    chart, start = middle_point(lab)
    yield "press and first move", lambda: (lab.press(start), lab.move(start + QPoint(0, 30)))
    yield "release", partial(lab.release, start + QPoint(0, 30))
    lab.click_cell(2, "y")
    lab.type("42")
    yield "typing in a cell", editing_key(lab, Key.Key_Return)
    yield "undo", editing_key(lab, Key.Key_Z, CTRL)
    yield "deleting a row", editing_key(lab, Key.Key_D, CTRL)
    yield "zoom", partial(turn_wheel, chart)
    chart.setFocus()
    yield "select all", partial(lab.key, Key.Key_A, CTRL)
    yield "an arrow key that moves all", editing_key(lab, Key.Key_Up)
    yield "Restore", partial(lab.press_button, "Restore")
    lab.workspace.select([])


def table_work(lab):
    for header in ("y", "y − ŷ", "id"):
        yield f"the card of {header}", partial(click_header, lab, header)
        yield f"sorting by {header}", partial(lab.press_button, "Sort up")
    lab.click_cell(2, "y")
    yield "deleting a row while sorted", editing_key(lab, Key.Key_D, CTRL)
    yield "Restore while sorted", partial(lab.press_button, "Restore")
    edit_formula(lab.table, None)
    yield "typing a formula", partial(QApplication.focusWidget().insert, "log(a) * b")
    yield "adding its column", editing_key(lab, Key.Key_Return)
    lab.table.setFocus()
    lab.table.select_columns(1, 2)
    yield "copying two columns", partial(lab.key, Key.Key_C, CTRL)
    yield "pasting them", editing_key(lab, Key.Key_V, CTRL)


def choosing(lab, group):
    sentence = lab.window.toolbar.sentence
    for name, chip in (("y", sentence.y_chip), ("x", sentence.x_chip)):
        yield f"the menu of {name}", partial(chip.menu().popup, QPoint(300, 100))
        chip.menu().close()
    yield "changing x", partial(lab.choose_x, "a")
    yield "+ Add", partial(lab.press_button, "+ Add")
    yield "searching in it", partial(lab.pick, group[0], enter=False)
    yield "adding groups", partial(lab.pick, group)
    yield "their menu", partial(lab.chip(f"+ {group}").menu().popup, QPoint(300, 100))
    QApplication.activePopupWidget().close()
    lab.press_button("+ Add")
    yield "refusing an ID as a control", partial(lab.pick, "id")
    if popup := QApplication.activePopupWidget():
        popup.close()
    yield "the filter's popup", sentence.choose_filter
    yield "the values of a text column in it", partial(lab.pick, group, enter=False)
    yield "the values of an ID in it", partial(lab.pick, "id", enter=False)
    yield "a condition on the ID", partial(lab.pick, 'id = "p5"', enter=False)
    lab.pick("b > 40", enter=False)
    yield "setting a filter", editing_key(lab, Key.Key_Return)


def tabs(lab):
    for tab in TABS:
        yield f"opening {tab}", partial(lab.open_tab, tab)
        if tab == "Overfitting":
            yield "one more degree", partial(QTest.keyClick, lab.window.topics.page.findChild(QSlider), Key.Key_Right)
        if tab == "Controls":
            yield "its last step", partial(lab.press_button, "3. What is left")


def sampling(lab):
    lab.open_tab("Slope")
    yield "opening Samples", partial(lab.press_button, "Samples")
    yield "1,000 samples of a population", partial(lab.press_button, "+1000")
    lab.press_button("Reset")
    for source in ("Resample rows", "Shuffle y"):
        yield source, partial(lab.press_button, source)
        yield "100 more", partial(lab.press_button, "+100")
        lab.press_button("Reset")
    lab.press_button("Estimates")
    lab.open_tab("Fit")


def comparing(lab, folder):
    keep_three_models(lab)
    farthest = int(np.argmax(lab.workspace.state.data["x"].values))
    chart = lab.window.topics.row_charts()[0]
    start = lab.pixel_of(farthest, chart)
    end = start + QPoint(0, 30)
    yield "a press on a far row, three models kept", lambda: (lab.press(start, chart), lab.move(end, chart))
    yield "its release", partial(lab.release, end, chart)
    write_document(folder / "kept.rsq", lab.workspace.document)
    yield "opening a document with them", partial(open_in_window, lab, folder / "kept.rsq")


def exporting(lab, folder):
    answer, exporter = Answers(), lab.window.exports.exporter
    saves = {"png": exporter.save_png, "svg": exporter.save_svg, "pdf": exporter.save_pdf, "csv": exporter.save_csv}
    for suffix, save in (*saves.items(), ("one-page.pdf", exporter.save_summary)):
        answer(folder / f"{len(lab.workspace.state.data)}.{suffix}")
        yield f"exporting {suffix}", save
    answer.timer.stop()
    yield "copying the figure", exporter.copy_figure
    yield "copy as R", partial(exporter.copy_script, "R")


def long_tables(lab, folder):
    for rows, most in ((200, 100), (10_000, 100), (100_000, 100), (1_000_000, 250)):
        columns, size = survey(rows), f"{rows:,} rows"
        tours = (editing(lab), table_work(lab), choosing(lab, "region"), comparing(lab, folder), exporting(lab, folder))
        for tour in tours:
            load_as_file(lab, columns, "y", ["x"])
            follow(lab, tour, size, most)
        for tour in (tabs(lab), sampling(lab)):
            load_as_file(lab, columns, "y", ["x", "a", "b"])
            follow(lab, tour, size, most)


def pasting_across(lab, count):
    lab.click_cell(1, headers(lab)[0])
    QApplication.clipboard().setText("\t".join(map(str, range(count))))
    yield "pasting one row across them", editing_key(lab, Key.Key_V, CTRL)
    yield "undoing that", editing_key(lab, Key.Key_Z, CTRL)


def wide_tables(lab, _folder):
    for count in (1_600, 16_000):
        lab.load(random_columns(12))
        follow(lab, pasting_across(lab, count), f"{count:,} columns", 100)
    for count in (500, 5_000):
        load_as_file(lab, survey(1000) | controls(1000, count), "y", ["x"])
        follow(lab, editing(lab), f"{count:,} columns", 100)
        follow(lab, choosing(lab, "region"), f"{count:,} columns", 100)


def robust_edit(lab):
    model = replace(lab.workspace.state.model, robust=True)
    yield "choosing robust errors", partial(lab.workspace.choose_model, model)
    lab.click_cell(2, "y")
    lab.type("42")
    yield "typing in a cell with them", editing_key(lab, Key.Key_Return)


def large_samples(lab):
    lab.open_tab("Slope")
    view = lab.workspace.view.slope
    view = replace(view, population=replace(view.population, n=10_000), samples=10_000)
    lab.press_button("Samples")
    yield "drawing them", partial(lab.workspace.set_view, slope=replace(view, section=lab.workspace.view.slope.section))
    slope = next(field for field in lab.window.topics.page.findChildren(NumberField) if field.isVisible())
    yield "an arrow key in their slope", partial(QTest.keyClick, slope, Key.Key_Up)


def large_models(lab, _folder):
    for rows in (1000, 100_000):
        columns = controls(rows, 200)
        lab.load(random_columns(rows) | columns, "y", ["x", *columns])
        for tour in (tabs(lab), robust_edit(lab)):
            follow(lab, tour, f"200 controls, {rows:,} rows", 100)
    lab.load(random_columns(20))
    follow(lab, large_samples(lab), "10,000 samples of 10,000", 100)


def random_use(lab, folder):
    """Whatever the window offers, in an order that is new each time, so that no figure here was tuned for."""
    for rows, most in ((500, 100), (100_000, 100), (1_000_000, 250)):
        rng, longest = np.random.default_rng(), defaultdict(float)
        x, z, noise = rng.uniform(1, 9, (3, rows))
        groups = rng.choice(list("abc"), rows).tolist()
        load_as_file(lab, {"g": groups, "x": x.round(1), "y": x + z + noise, "z": z.round(2), "k": noise // 3})
        patient = PatientDriver(lab.window)
        user = RandomUser(patient, int(rng.integers(10**6)), folder, check=lambda: None)
        for _ in range(RANDOM_ACTIONS):
            names = []
            freeze = longest_freeze(lambda: names.append(user.act()))  # noqa: B023
            longest[names[0]] = max(longest[names[0]], freeze)
        for name in sorted(longest, key=longest.get)[-3:]:
            show(f"{rows:,} rows, among the slowest of {RANDOM_ACTIONS}: {name}", longest[name], "ms", most=most)

import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from core.digits import as_shown
from gui.table import sorting
from gui.table.distribution import HistogramPicture, LevelBars
from support.driver import CTRL, LEFT, SHIFT, Key
from support.table import card, card_numbers, click_header, column_cells, cursor, row_numbers, sort

DATA = {
    "x": [3, 1, 2, 5, 4, 6],
    "y": [2, 1, 5, 4, 9, 7],
    "z": [30, np.nan, 10, 30, 20, 1000],
    "kind": ["b", "A", "", "a", "b", "C"],
}


@pytest.fixture
def lab(lab):
    lab.load(DATA)
    return lab


def test_the_card_agrees_with_pandas_in_the_rows_in_use(lab):
    lab.set_filter("x < 6")
    click_header(lab, "z")
    rows = pd.DataFrame(DATA).query("x < 6")
    z = rows.z
    expected = [z.count(), z.isna().sum(), z.mean(), z.std(), z.min(), z.median(), z.max(), z.corr(rows.y)]
    expected.append(z.corr(rows.x))
    assert [float(as_shown(text)) for text in card_numbers(lab).values()] == pytest.approx(expected, abs=0.006)
    bars = card(lab).findChild(HistogramPicture).histogram
    assert bars.counts.tolist() == np.histogram(z.dropna(), bars.edges)[0].tolist()


def test_the_card_can_cover_the_rows_that_the_fit_leaves_out(lab):
    lab.set_filter("x < 6")
    click_header(lab, "z")
    lab.press_button(f"All {len(DATA['z'])} rows")
    rows, shown = pd.DataFrame(DATA), card_numbers(lab)
    assert float(as_shown(shown["mean"])) == pytest.approx(rows.z.mean(), abs=0.006)
    assert float(as_shown(shown["correlation with x"])) == pytest.approx(rows.z.corr(rows.x), abs=0.001)
    assert lab.workspace.state.model.where is not None


def test_a_category_has_counts_and_the_residuals_have_a_mean_of_zero(lab):
    click_header(lab, "kind")
    assert dict(card(lab).findChild(LevelBars).levels) == {"A": 1, "a": 1, "b": 2, "C": 1}
    assert card_numbers(lab) == {"n": "5", "missing": "1"}
    click_header(lab, "y − ŷ")
    residuals = DATA["y"] - np.polyval(np.polyfit(DATA["x"], DATA["y"], 1), DATA["x"])
    assert card_numbers(lab)["mean"] == "0"
    assert float(card_numbers(lab)["standard deviation"]) == pytest.approx(residuals.std(ddof=1), abs=1e-3)


def test_the_card_of_an_empty_table_says_undefined(lab):
    lab.load({"x": [], "y": []})
    click_header(lab, "x")
    assert set(card_numbers(lab).values()) == {"0", "undefined"}


def test_the_correlation_is_hidden_while_the_class_guesses(lab):
    lab.workspace.hide_numbers(True)
    click_header(lab, "x")
    assert card_numbers(lab)["correlation with y"] == "?"


@pytest.mark.parametrize(
    ("offer", "y", "xs"), [("Use as y", "z", ["x"]), ("Use as x", "y", ["z"]), ("Add to the model", "y", ["x", "z"])]
)
def test_the_card_changes_the_model(lab, offer, y, xs):
    click_header(lab, "z")
    lab.press_button(offer)
    model = lab.workspace.state.model
    assert (model.y.text, [x.text for x in model.xs], card(lab)) == (y, xs, None)


def test_only_rows_where_adds_to_a_filter_on_another_column(lab):
    lab.set_filter("x > 3")
    click_header(lab, "kind")
    menu = lab.button("Only rows where…").menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == 'kind = "b"').trigger()
    assert np.flatnonzero(lab.workspace.analysis.sample.used).tolist() == [4]


def test_the_card_opens_and_closes_by_keyboard_and_leaves_the_selected_point(lab):
    lab.click_cell(2, "z")
    lab.key(Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert card(lab).isAncestorOf(QApplication.focusWidget())
    lab.key(Key.Key_Escape)
    assert card(lab) is None
    assert lab.table.hasFocus()
    click_header(lab, "z")
    assert lab.workspace.selected_row == 2
    lab.click(lab.pixel_of(0))
    assert card(lab) is None


def test_a_double_click_on_a_header_renames(lab):
    click_header(lab, "x")
    place = QPoint(lab.table.visualRect(lab.index(0, "x")).center().x(), 10)
    QTest.mouseDClick(lab.table.horizontalHeader().viewport(), LEFT, pos=place)
    assert card(lab) is None
    assert lab.table.findChild(QLineEdit).text() == "x"


def test_a_large_column_is_counted_on_another_thread(lab, qtbot):
    lab.load({"x": np.arange(30_000.0), "y": np.arange(30_000.0) % 7})
    click_header(lab, "x")
    qtbot.waitUntil(lambda: card_numbers(lab).get("median") == "14999.5")


@pytest.mark.parametrize(
    ("header", "way", "numbers"),
    [
        ("z", "Sort up", [3, 5, 1, 4, 6, 2]),
        ("z", "Sort down", [6, 1, 4, 5, 3, 2]),
        ("kind", "Sort up", [2, 4, 1, 5, 6, 3]),
        ("y − ŷ", "Sort down", [5, 3, 6, 2, 4, 1]),
    ],
)
def test_sorting_changes_only_the_view_and_puts_missing_values_last(lab, header, way, numbers):
    before = lab.workspace.document
    sort(lab, header, way)
    assert row_numbers(lab) == numbers
    assert column_cells(lab, "x") == [DATA["x"][number - 1] for number in numbers]
    assert lab.workspace.document is before
    sort(lab, "x", "Unsort")
    assert row_numbers(lab) == [1, 2, 3, 4, 5, 6]


def test_in_a_sorted_table_the_selection_edits_and_undo_mean_the_rows_shown(lab):
    sort(lab, "x")
    lab.click(lab.pixel_of(0))
    assert lab.table.currentIndex().row() == 2
    lab.type_in_cell(0, "x", "99")
    assert (lab.values("x")[1], cursor(lab)) == (99, (3, "x"))
    lab.key(Key.Key_E, CTRL)
    assert np.flatnonzero(lab.workspace.state.data.excluded).tolist() == [2]
    lab.click_cell(0, "y")
    lab.click_cell(1, "y", SHIFT)
    lab.key(Key.Key_D, CTRL)
    assert (lab.values("x"), column_cells(lab, "x")) == ([3, 5, 4, 6], [3, 4, 5, 6])
    sort(lab, "y", "Sort down")
    for _ in range(3):
        lab.undo()
    assert (lab.values("x"), column_cells(lab, "y")) == (DATA["x"], sorted(DATA["y"], reverse=True))


def test_in_a_sorted_table_copy_paste_and_clear_go_by_what_is_shown(lab):
    sort(lab, "x")
    click_header(lab, "y")
    lab.key(Key.Key_C, CTRL)
    assert QApplication.clipboard().text().split() == ["y", "1", "5", "2", "9", "4", "7"]
    click_header(lab, "z")
    lab.key(Key.Key_V, CTRL)
    assert lab.values("z") == DATA["y"]
    lab.click_cell(4, "x")
    lab.paste("50\n60\n70\n")
    assert lab.values("x") == [3, 1, 2, 50, 4, 60, 70]
    lab.click_cell(0, "y")
    lab.key(Key.Key_Delete)
    assert np.flatnonzero(np.isnan(lab.values("y"))).tolist() == [1, 6]


def test_a_selection_that_sorting_scatters_is_still_whole(lab, qtbot):
    x = np.random.default_rng(0).permutation(30_000).astype(float)
    lab.load({"x": x, "y": x % 7})
    lab.workspace.select(np.arange(10_000))
    lab.table.sort_by(lab.table.table.columns[0])
    lab.table.setFocus()
    lab.key(Key.Key_Delete)
    assert lab.values("x") == x[10_000:].tolist()
    qtbot.waitUntil(lambda: lab.cell(0, "x") == x[10_000:].min())


def test_typing_outlasts_a_sort_that_ends_in_the_background(lab, qtbot, monkeypatch):
    x = np.random.default_rng(0).permutation(30_000).astype(float)
    lab.load({"x": x, "y": x % 7})
    lab.table.sort_by(lab.table.table.columns[0])
    may_end, sort = threading.Event(), sorting.sorted_rows
    monkeypatch.setattr(sorting, "sorted_rows", lambda *given: may_end.wait(30) and sort(*given))
    lab.click_cell(0, "y")
    lab.key(Key.Key_D, CTRL)
    lab.click_cell(2, "y")
    clicked = lab.cell(2, "x")
    lab.type("12")
    may_end.set()
    qtbot.waitUntil(lambda: not lab.table._resorting.is_busy)
    lab.type("3\n")
    assert lab.values("y")[lab.values("x").index(clicked)] == 123
    assert [lab.cell(line, "x") for line in range(3)] == [1, 2, 3]

import threading

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy import stats

from core.editing.staging import Staging, WindowPart
from core.fitting import regression
from core.fitting.regression import LIVE_ROWS
from core.text.notation import NOTATIONS
from gui.topics.slope.rectangles import rectangles
from support.driver import CTRL, LEFT, Key


@pytest.fixture
def page(lab):
    lab.open_tab("Slope")
    return lab.window.topics.page


def slope_line(page):
    return [page.estimates.table.model().index(1, column).data() for column in range(6)]


def values(tiles):
    return [figure.value for figure in tiles.figures]


def type_in(lab, field, text):
    field.setFocus()
    lab.key(Key.Key_A, CTRL)
    lab.type(text)


def test_the_table_follows_a_drag_without_moving_the_plot(lab, page):
    assert slope_line(page) == ["schooling", "1.321", "0.3495", "3.78", "0.004", "0.5420 to 2.100"]
    area, end = page.scatter.geometry(), lab.pixel(9, 28, page.scatter)
    lab.press(lab.pixel_of(9, page.scatter), page.scatter)
    lab.move(end, page.scatter)
    during = slope_line(page)
    assert page.scatter.geometry() == area
    lab.release(end, page.scatter)
    fit = stats.linregress(lab.values("schooling"), lab.values("wage"))
    assert list(map(float, (during[1], during[2], during[4]))) == pytest.approx(
        [fit.slope, fit.stderr, fit.pvalue], abs=1e-3
    )
    assert "includes 0" in page.estimates.sentence.text()


def test_robust_errors_and_the_band_are_switches(lab, page):
    x, y = np.array(lab.values("schooling")), np.array(lab.values("wage"))
    residuals, along = y - np.polyval(np.polyfit(x, y, 1), x), x - x.mean()
    lab.press_button("Robust errors")
    assert slope_line(page)[2] == f"{np.sqrt(((along * residuals) ** 2).sum() * 12 / 10) / (along**2).sum():.4f}"
    inside = lab.pixel(9.5, 14, page.scatter)
    with_band = page.scatter.grab().toImage().pixelColor(inside)
    lab.press_button("95% band")
    assert page.scatter.grab().toImage().pixelColor(inside) != with_band


def test_robust_errors_of_many_rows_wait_for_the_release(lab, page):
    x, y = np.random.default_rng(0).normal(size=(2, LIVE_ROWS + 1))
    lab.load({"x": x, "y": y})
    lab.open_tab("Slope")
    lab.press_button("Robust errors")
    start = lab.pixel_of(0, page.scatter)
    lab.press(start, page.scatter)
    lab.move(start + QPoint(40, 40), page.scatter)
    assert page.estimates.sentence.text().startswith("Waiting")
    lab.release(start + QPoint(40, 40), page.scatter)
    assert "95% interval" in page.estimates.sentence.text()


def test_the_standard_error_is_built_from_its_parts_in_the_chosen_names(lab, page):
    lab.press_button("Std. error")
    assert values(page.formula) == ["3.681 / √(110.9 × (1 − 0)) = 0.3495"]
    lab.workspace.set_notation(NOTATIONS["gujarati"])
    assert "TSSₓ" in page.formula.accessibleName()
    lab.load({"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 5, 9]}, degree=2)
    lab.open_tab("Slope")
    lab.press_button("Std. error")
    assert not page.formula.isVisible()
    assert "only for a straight line" in page.sentence.text()


def test_the_selected_point_s_leverage_and_the_fit_without_it(lab, page):
    lab.press_button("Point")
    assert values(page.tiles) == ["0.169", "1.32 → 1.07", "0.588 → 0.626"]
    assert "Without row 10 (dashed): ŷ = 2.904 + 1.072 × schooling" in page.sentence.text()
    lab.key(Key.Key_E, CTRL)
    assert lab.number("r_squared") == 0.626
    assert "left out" in page.sentence.text()


RANDOM = np.random.default_rng(2)
TABLE = pd.DataFrame({name: RANDOM.normal(size=60) for name in ("x", "a", "b", "c", "d")} | {"g": list("pqr" * 20)})
TABLE["y"] = TABLE.x + (TABLE.g == "q") + RANDOM.normal(size=60)


def load(lab, *xs):
    lab.load({name: list(TABLE[name]) for name in TABLE}, "y", xs)
    lab.open_tab("Slope")


def point_at(table, row):
    place = table.visualRect(table.model().index(row, 1)).center()
    QTest.mouseMove(table.viewport(), place + QPoint(2, 0))
    QTest.mouseMove(table.viewport(), place)
    return place


def interval(formula, name, rows=TABLE):
    return pytest.approx(tuple(smf.ols(formula, rows).fit().conf_int().loc[name]))


def test_the_number_line_holds_0_the_interval_and_the_one_before(lab, page):
    load(lab, "x")
    line = page.estimates.number_line
    assert (line.interval, line.before) == (interval("y ~ x", "x"), None)
    lab.add_term("g")
    assert (line.interval, line.before) == (interval("y ~ x + g", "x"), interval("y ~ x", "x"))
    lab.set_filter("a > 0")
    assert line.interval == interval("y ~ x + g", "x", TABLE[TABLE.a > 0])
    assert line.before == interval("y ~ x + g", "x")
    left, right = line.frame.x_span
    assert all(left < value < right for value in (0, *line.interval, *line.before))
    lab.choose_y("b")
    assert line.before is None


def test_pointing_at_a_coefficient_marks_it_and_puts_it_on_the_number_line(lab, page):
    load(lab, "x", "g")
    unmarked = page.scatter.grab().toImage()
    point_at(page.estimates.table, 2)
    assert page.estimates.number_line.interval == interval("y ~ x + g", "g[T.q]")
    assert page.estimates.number_line.accessibleDescription().startswith("g=q, against p")
    assert page.scatter.grab().toImage() != unmarked


@pytest.mark.parametrize(
    ("xs", "title"),
    [
        (["x", "a"], "slope of x:"),
        (["x", "x^2"], "slope of x, where x = 0:"),
        (["x", "a", "g", "x*a", "x*g"], "slope of x, where a = 0, g = p:"),
        (["g", "x"], "g=q, against p:"),
    ],
)
def test_the_number_line_says_where_its_coefficient_holds(lab, page, xs, title):
    load(lab, *xs)
    assert page.estimates.number_line.accessibleDescription().startswith(title)


@pytest.mark.parametrize("more", [(), ("x*a", "x*b", "x*c", "x*d")])
def test_at_a_small_projector_the_plot_keeps_half_the_height_and_the_table_scrolls(lab, page, more):
    load(lab, "x", "a", "b", "c", "d", "g", *more)
    lab.key(Key.Key_F5)
    lab.window.showNormal()
    lab.window.resize(1024, 768)
    lab.settle()
    assert page.scatter.height() >= page.height() / 2
    table = page.estimates.table
    table.setFocus()
    lab.key(Key.Key_End, CTRL)
    assert table.viewport().rect().contains(table.visualRect(table.model().index(7 + len(more), 5)))


def test_all_eight_coefficients_show_on_a_small_screen(lab, page):
    load(lab, "x", "a", "b", "c", "d", "g")
    lab.window.resize(1024, 768)
    lab.settle()
    table = page.estimates.table
    assert table.viewport().rect().contains(table.visualRect(table.model().index(7, 5)))


def test_a_table_too_long_to_show_leaves_the_plot_the_larger_part(lab, page):
    lab.load({"x": list(TABLE.x), "y": list(TABLE.y), "g": [f"g{row % 30}" for row in range(60)]}, "y", ["x", "g"])
    lab.open_tab("Slope")
    assert page.scatter.height() >= page.estimates.table.height() > 100


@pytest.mark.parametrize(("first", "second"), [("x", "x^2"), ("x^2", "x"), ("x", "x*a")])
def test_the_parts_of_the_error_are_those_of_the_first_term_however_the_others_are_made(lab, page, first, second):
    load(lab, first, second)
    lab.press_button("Std. error")
    term, other = (TABLE.eval(text.replace("^", "**")) for text in (first, second))
    expected = ((term - term.mean()) ** 2).sum(), stats.linregress(term, other).rvalue ** 2
    assert list(map(float, values(page.tiles)[1:])) == pytest.approx(expected, rel=1e-3, abs=1e-4)


def test_a_typed_equation_is_tested_and_follows_the_model(lab, page):
    load(lab, "x", "a")
    estimates = page.estimates
    assert estimates.table.lines.symbols == ["b0", "b1", "b2"]
    type_in(lab, estimates.equation, "b1 + b2 = 1")
    for kind in ("nonrobust", "HC1"):
        test = smf.ols("y ~ x + a", TABLE).fit(cov_type=kind, use_t=True).t_test("x + a = 1")
        assert f"t = {test.tvalue.item():.2f}, p = {test.pvalue:.3f}".replace("-", "−") in estimates.test_result.text()
        lab.press_button("Robust errors")
    type_in(lab, estimates.equation, "b7 = 1")
    assert "press Enter" in estimates.test_result.text()
    lab.key(Key.Key_Return)
    assert "There is no coefficient “b7”" in estimates.test_result.text()


def test_the_coefficients_are_copied_and_not_the_data(lab, page):
    table = page.estimates.table
    QTest.mouseClick(table.viewport(), LEFT, pos=point_at(table, 1))
    lab.key(Key.Key_C, CTRL)
    assert "schooling\t1.321" in QApplication.clipboard().text()
    assert "<table" in QApplication.clipboard().mimeData().html()
    lab.button("Copy").menu().actions()[-1].trigger()
    assert r"\begin{tabular}" in QApplication.clipboard().text()


def test_slow_robust_errors_come_later_and_the_estimates_at_once(lab, page, qtbot, monkeypatch):
    may_finish, find_errors = threading.Event(), regression.robust_inference
    monkeypatch.setattr(regression, "robust_inference", lambda *given: may_finish.wait(10) and find_errors(*given))
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(300_000, 2)), columns=["x", "y"])
    lab.load({name: rows[name].to_numpy() for name in rows})
    lab.open_tab("Slope")
    estimate = slope_line(page)[1]
    page.estimates.robust.click()
    assert slope_line(page)[1:3] == [estimate, "…"]
    may_finish.set()
    qtbot.waitUntil(lambda: slope_line(page)[2] != "…", timeout=30_000)
    assert float(slope_line(page)[2]) == pytest.approx(smf.ols("y ~ x", rows).fit().HC1_se["x"], rel=1e-3)


def test_by_hand_the_rectangles_add_up_to_the_slope_s_numerator(lab, page):
    lab.load({"x": [1, 2, 3, 4, 5], "y": [2, 6, 4, 3, 10]})
    lab.open_tab("Slope")
    lab.press_button("By hand")
    assert values(page.workings) == ["13 / 10 = 1.3", "5 − 1.3 × 3 = 1.1", "13 / √(10 × 40) = 0.65"]
    lab.press(lab.pixel_of(1, page.scatter), page.scatter)
    lab.move(end := lab.pixel(1.5, 9, page.scatter), page.scatter)
    frame, during = page.scatter.frame, values(page.workings)
    (_, _, width, height), signs = rectangles(frame, page.scatter.extras.hand, np.arange(5))
    lab.release(end, page.scatter)
    x, y = np.array(lab.values("x")), np.array(lab.values("y"))
    assert signs * width * frame.pixel_x * height * frame.pixel_y == pytest.approx((x - x.mean()) * (y - y.mean()))
    fit = stats.linregress(x, y)
    results = [float(text.split()[-1].replace("−", "-")) for text in during]
    assert results == pytest.approx([fit.slope, fit.intercept, fit.rvalue], rel=1e-3)


def test_by_hand_the_selected_point_s_sides_are_multiplied(lab, page):
    lab.press_button("By hand")
    page.scatter.grab()
    assert "3.08 × 11.5 ≈ 35.5" in [label.text for label in page.scatter.shown_labels]


def test_by_hand_offers_a_straight_line_in_place_of_another_model(lab, page):
    load(lab, "x", "a")
    lab.press_button("By hand")
    assert not page.workings.isVisible()
    lab.press_button("Fit a straight line")
    assert page.workings.isVisible()


def test_a_lesson_can_leave_the_estimates_out_and_ask_for_the_slope(lab, page):
    lab.workspace.stage(Staging(frozenset({WindowPart.ESTIMATES, WindowPart.SENTENCES})))
    estimates = page.estimates
    assert not any(
        w.isVisible() for w in (estimates.table, estimates.number_line, estimates.figures, estimates.sentence)
    )
    lab.press_button("By hand")
    assert values(page.workings)[0] == "146.5 / 110.9 = ?"
    assert "1.32" not in " ".join(values(page.workings))


def test_groups_without_an_intercept_and_without_rows_have_no_coefficient_to_show(lab):
    lab.load({"g": list("abab"), "y": [1, 2, 3, 5], "z": [1, 2, 3, 4]}, "y", ["g"], intercept=False)
    lab.open_tab("Slope")
    lab.set_filter("z > 9")
    assert lab.window.topics.page.estimates.table.model().rowCount() == 0
    assert lab.window.topics.page.estimates.number_line.interval is None

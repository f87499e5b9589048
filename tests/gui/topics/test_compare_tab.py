import numpy as np
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.digits import as_shown
from core.editing.columns import delete_column
from core.editing.staging import Staging, WindowPart
from core.editing.state import Distance, Topic
from core.errors import InputError
from core.storage.rsq import read_document, write_document
from support.driver import CTRL, LEFT, Key
from support.models import random_frame


def load(lab, frame, *xs, **fields):
    lab.load({name: frame[name].tolist() for name in frame}, "y", xs, **fields)


def keep_two(lab, rows=60, **fields):
    """Keeps y on x, then y on x and z, and stays on Compare."""
    frame = random_frame(1, rows)
    load(lab, frame, "x", **fields)
    lab.press_button("Keep this model, to compare")
    lab.open_tab("Compare")
    lab.add_term("z")
    lab.press_button("Keep this model")
    return frame


def figure(lab):
    return lab.window.sums.comparison.widget()


def bars(lab):
    return [float(as_shown(figure(lab).sums[distance].value.text())) for distance in Distance]


def table(lab):
    return lab.window.data_or_models.models.view


def line(lab, name):
    grid = table(lab).model()
    return [grid.index(grid.names.index(name), column).data() for column in range(grid.columnCount())]


def choose_benchmark(lab, *entries):
    menu = lab.window.topics.page.menu
    menu.popup(lab.window.mapToGlobal(QPoint(400, 200)))
    for entry in entries:
        action = next(action for action in menu.actions() if action.text().startswith(entry))
        QTest.mouseMove(menu, menu.actionGeometry(action).center())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    menu.close()
    lab.back_from_popup()


def test_the_models_tab_appears_with_the_first_kept_model_and_goes_with_undo(lab):
    tabs = lab.window.data_or_models.tabs
    assert not tabs.isVisible()
    lab.press_button("Keep this model, to compare")
    assert (tabs.isVisible(), table(lab).isVisible(), lab.button("Kept as (1)").isEnabled()) == (True, True, False)
    lab.undo()
    assert (tabs.isVisible(), lab.table.isVisible()) == (False, True)


def test_a_joint_test_needs_nothing_kept(lab):
    frame = random_frame(2)
    load(lab, frame, "x", "z", "g")
    lab.open_tab("Compare")
    assert "How much better than the mean?" in lab.visible_text()
    choose_benchmark(lab, "z", "g")
    full, small = smf.ols("y ~ x + z + g", frame).fit(), smf.ols("y ~ x", frame).fit()
    assert bars(lab) == pytest.approx([small.ssr, small.ssr - full.ssr, full.ssr], abs=0.006)
    assert figure(lab).f.result.text().endswith(f"{full.compare_f_test(small)[0]:.2f}")
    assert lab.button("without z, g")


def test_the_table_the_bars_and_the_formula_follow_a_drag(lab, qtbot):
    frame = keep_two(lab)
    plot = lab.window.topics.page.plot
    start = lab.pixel_of(4, plot)
    lab.press(start, plot)
    lab.move(start + QPoint(10, -10), plot)
    lab.move(start + QPoint(25, -40), plot)
    for name in "xy":
        frame.loc[4, name] = lab.workspace.analysis.held.values[name]
    short, long = smf.ols("y ~ x", frame).fit(), smf.ols("y ~ x + z", frame).fit()
    assert bars(lab)[::2] == pytest.approx([short.ssr, long.ssr], abs=0.006)
    qtbot.waitUntil(lambda: line(lab, "x") == [f"{fit.params.x:.3f} ({fit.bse.x:.3f})" for fit in (short, long)])
    qtbot.waitUntil(lambda: lab.window.topics.page.formula_numbers.text().startswith(f"{short.params.x:.3g}"))
    lab.release(start + QPoint(25, -40), plot)
    assert line(lab, "R²") == [f"{fit.rsquared:.3f}" for fit in (short, long)]


def test_a_click_makes_a_kept_model_the_current_one(lab):
    keep_two(lab)
    view = table(lab)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(0, 0)).center())
    lab.settle()
    assert not lab.workspace.state.model.controls
    assert "How much better is (2) than (1)?" in lab.visible_text()
    lab.key(Key.Key_Delete)
    assert [len(model.xs) for model in lab.workspace.state.kept.models] == [2]
    assert len(lab.workspace.state.data) == 60


def test_models_that_are_not_nested_or_have_another_y_get_words_and_no_f(lab):
    keep_two(lab)
    lab.take_out("+ z")
    lab.add_term("d")
    choose_benchmark(lab, "(2)")
    assert "Neither model contains the other" in lab.visible_text()
    assert (figure(lab).f.isVisible(), figure(lab).cross.isVisible()) == (False, True)
    lab.choose_y("log(y)")
    assert "(2) explains y, and this model explains log(y)" in lab.visible_text()
    assert not figure(lab).r_squared.isVisible()


def test_the_tab_says_what_the_same_rows_cost(lab):
    frame = random_frame(2)
    frame.loc[:6, "z"] = np.nan
    load(lab, frame, "x", "z")
    lab.open_tab("Compare")
    choose_benchmark(lab, "z")
    assert "the same 53 rows. That leaves out 7 of the 60 that the benchmark" in lab.visible_text()


def test_ctrl_c_in_the_table_copies_it_as_a_table(lab):
    keep_two(lab)
    table(lab).setFocus()
    lab.key(Key.Key_C, CTRL)
    copied = QApplication.clipboard().mimeData()
    assert "<table" in copied.html()
    assert copied.text().startswith("y: y\t[1]\t[2]\n")
    QApplication.clipboard().clear()


def test_kept_models_are_saved_and_follow_a_deleted_column(lab, tmp_path):
    keep_two(lab)
    choose_benchmark(lab, "z")
    write_document(tmp_path / "a.rsq", lab.workspace.document)
    assert read_document(tmp_path / "a.rsq").state.kept == lab.workspace.state.kept
    deletion = delete_column(lab.workspace.state, "z")
    lab.workspace.apply(deletion.edit, "delete")
    assert "lost their terms with “z”: (2)" in deletion.remark
    assert line(lab, "x")[0] == line(lab, "x")[1]
    lab.choose_x("d")
    with pytest.raises(InputError, match=r"the kept model \(1\)"):
        delete_column(lab.workspace.state, "x")


def test_a_large_table_is_fitted_on_another_thread(lab, qtbot, monkeypatch):
    monkeypatch.setattr("core.topics.other_fits._MOST_WORK_AT_ONCE", 0)
    frame = keep_two(lab, rows=3000, robust=True)
    lab.workspace.select([0])
    lab.key(Key.Key_D, CTRL)
    short = smf.ols("y ~ x", frame[1:]).fit(cov_type="HC1")
    qtbot.waitUntil(lambda: line(lab, "rows") == ["2999", "2999"])
    assert line(lab, "x")[0] == f"{short.params.x:.3f} ({short.bse.x:.3f})"


def test_a_lesson_can_leave_out_the_tabs_and_the_numbers(lab):
    keep_two(lab)
    lab.workspace.stage(Staging(frozenset({WindowPart.TABS, WindowPart.ESTIMATES})))
    lab.key(Key.Key_1, CTRL)
    assert (lab.workspace.view.topic, lab.window.topics.tabs.isVisible()) == (Topic.COMPARE, False)
    assert line(lab, "x") == line(lab, "R²") == ["?", "?"]
    assert (figure(lab).sums[Distance.EXPLAINED].value.text(), figure(lab).f.isVisible()) == ("?", False)
    lab.workspace.stage(Staging())
    lab.key(Key.Key_1, CTRL)
    assert lab.workspace.view.topic is Topic.FIT


def test_the_equation_of_groups_without_an_intercept_is_that_of_the_fit_tab(lab):
    lab.load({"x": [1, 2, 3, 4, 5, 6], "y": [2, 7, 3, 9, 6, 10], "g": list("ababab")}, "y", ["x", "g"], intercept=False)
    equation = lab.scatter.heading()
    lab.open_tab("Compare")
    assert lab.window.topics.row_charts()[0].heading() == equation
    assert "g=a" in equation

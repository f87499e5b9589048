"""The panel on small screens, and for the keyboard and screen readers."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from core.editing.state import Topic
from core.lessons.controls import IN_THE_TOOLBAR, ON_A_TAB, TABS
from gui.lessons import panel
from gui.lessons.parts import ChoiceButton
from support.driver import Key
from support.lessons import EXAMPLE

from ..shell.test_access import clipped, controls, spoken
from .test_built_in import SOLUTIONS, solve


@pytest.mark.parametrize(
    ("size", "number"), [((1092, 550), number) for number in SOLUTIONS] + [((1024, 700), 8), ((1366, 700), 3)]
)
def test_nothing_is_clipped(student, size, number):
    def look(step, moment):
        student.settle()
        assert student.window.size().toTuple() == size
        assert clipped(student.window) == []
        assert student.window.topics.width() >= (480 if size[0] > 1300 else 400)

    student.window.resize(*size)
    solve(student, number, look)


def test_a_narrow_window_shows_the_table_on_request(student, tmp_path):
    (path := tmp_path / "far.toml").write_text(EXAMPLE, encoding="utf-8")
    student.window.files.open_path(path)
    student.window.resize(1024, 700)
    student.settle()
    student.push("Show table")
    assert (student.window.width(), student.table.isVisible(), student.window.sums.isVisible()) == (1024, True, False)
    student.push("Leave")
    assert (student.table.isVisible(), student.window.sums.isVisible()) == (True, True)


def test_the_projector_keeps_a_lessons_numbers_hidden(student):
    student.begin(2)
    student.key(Key.Key_F5)
    assert (student.panel.isVisible(), student.text("r_squared")) == (True, "?")
    assert clipped(student.panel) == []
    student.key(Key.Key_F7)
    assert student.text("ss_total") == "?"


def test_guessing_never_turns_to_a_tab_from_which_there_is_no_way_back(student):
    student.begin(8)
    student.pick_choice("lower R² and a similar")
    student.key(Key.Key_F7)
    assert (student.workspace.view.topic, student.workspace.numbers_hidden) == (Topic.SLOPE, False)


def test_f6_and_tab_reach_the_panel_and_each_control_has_a_name(student):
    student.begin(1)
    assert student.panel.isAncestorOf(QApplication.focusWidget())
    student.key(Key.Key_Tab)
    assert spoken(QApplication.focusWidget()).startswith("They")
    assert all(map(spoken, controls(student.panel)))
    student.key(Key.Key_Return)
    assert student.scatter.hasFocus()
    for _ in range(2):
        student.key(Key.Key_F6)
    assert student.panel.isAncestorOf(QApplication.focusWidget())


def test_a_met_goal_is_announced_once(student, monkeypatch):
    said = []
    monkeypatch.setattr(panel, "announce", lambda _, text: said.append(text))  # no screen reader listens here
    student.begin(1)
    student.pick_choice("all change")
    student.bring(2, 20)
    student.bring(2, 22)
    assert sum("Goal met" in text for text in said) == 1
    assert "What do the twelve add up to" in said[-1]


def test_lesson_1_opens_on_the_plot_alone_and_leaving_brings_the_rest_back(student):
    others = (student.table, student.window.sums, student.window.topics.tabs)
    student.push("New to R²? Start lesson 1")
    assert "Step 1 of 4" in student.reads()
    assert not any(widget.isVisible() for widget in others)
    student.push("Leave")
    assert all(widget.isVisible() for widget in others)


def test_the_invitation_comes_only_once(launch):
    def is_invited():
        return any("New to R²" in b.text() and b.isVisible() for b in launch().window.findChildren(QAbstractButton))

    assert [is_invited(), is_invited()] == [True, False]


@pytest.mark.parametrize("size", [(1092, 550), (1366, 700)])
def test_choices_stay_under_the_pointer_and_a_wrong_one_looks_wrong(student, size):
    def places():
        student.settle()
        return {
            c.accessibleName(): c.mapTo(student.window, QPoint()) for c in student.panel.page.findChildren(ChoiceButton)
        }

    student.window.resize(*size)
    student.begin(1)
    student.pick_choice("all change")
    student.bring(2, 18)
    before = places()
    for wrong in ("More than 0", "Less than 0"):
        student.pick_choice(wrong)
        assert places() == before
        assert not student.panel.page.newest.visibleRegion().isEmpty()
    assert student.reads().count("✗") == 3


def test_the_ring_is_around_the_control_that_the_text_names(student):
    student.begin(1)
    student.push("Skip")
    assert not student.panel.pointer.isVisible()
    student.pick_choice("overall")
    for size in ((1366, 700), (1100, 600)):
        student.window.resize(*size)
        student.settle()
        student.settle()
        button = student.button("Least squares")
        assert student.panel.pointer.geometry().center() == button.mapTo(student.window, button.rect().center())
    student.push("Least squares")
    assert not student.panel.pointer.isVisible()
    assert QApplication.focusWidget() is student.panel.page.entry


def test_each_control_that_the_check_knows_is_in_the_window(student):
    def found(words):
        student.panel.pointer.point_at(words)
        student.settle()
        return student.panel.pointer.isVisible()

    student.begin(1)
    student.push("Leave")
    missing = {*IN_THE_TOOLBAR, *TABS, *(words for each in ON_A_TAB.values() for words in each)}
    missing -= set(filter(found, missing))
    student.choose_menu("Examples", "Pen")
    student.add_term("species")
    for topic, title in zip(Topic, TABS, strict=True):
        student.open_tab(title)
        missing -= set(filter(found, ON_A_TAB[topic]))
    student.push("Samples")
    assert missing - set(filter(found, missing)) == set()


def test_a_tab_stays_put_until_the_prediction(student, tmp_path):
    (path := tmp_path / "far.toml").write_text(EXAMPLE, encoding="utf-8")
    student.window.files.open_path(path)
    student.open_tab("Slope")
    assert (student.window.topics.tabs.currentIndex(), "Predict first" in student.reads()) == (0, True)


def test_before_is_the_start_of_the_step(student):
    student.begin(6)
    student.pick_choice("It rises")
    at_the_start = student.text("r_squared")
    student.add_term("die1", "die2")
    assert f"{student.workspace.before.sums.r_squared:.3f}" == at_the_start


def test_nothing_is_clipped_after_a_drag_that_rests_before_it_ends(student, qtbot, monkeypatch):
    """The last texts then come while the layout is held."""
    move = student.move
    monkeypatch.setattr(student, "move", lambda *given: (move(*given), qtbot.wait(300)))
    student.window.resize(1092, 550)
    found = []
    solve(student, 2, lambda *_: (student.settle(), found.extend(clipped(student.window))))
    assert found == []

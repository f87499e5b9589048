"""Nothing of a student's is lost: not their data, their undo steps or their answers."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QPlainTextEdit

from core.about import RESOURCES
from core.editing.document import OtherData
from core.editing.edits import set_row
from core.editing.state import Topic, fresh_state
from core.errors import InputError
from core.storage.rsq import read_document, write_document
from gui.files.copies import recovery_folder
from support.driver import CTRL, Key
from support.lessons import EXAMPLE
from support.samples import dataset
from support.student import Student, pdf_text


@pytest.fixture
def lesson(tmp_path):
    (path := tmp_path / "far.toml").write_text(EXAMPLE, encoding="utf-8")
    return path


def first_goal(student):
    student.begin(1)
    student.pick_choice("stay the same")
    student.bring(2, 20)


def test_lessons_cost_the_start_nothing():
    code = "from gui.startup.app import *; a = application(); MainWindow(); import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=RESOURCES.parent, text=True).split()
    assert [name for name in loaded if "lessons." in name or name == "core.lessons"] == ["gui.lessons.menu"]


def test_own_data_come_back_unsaved_with_their_undo_steps(student):
    student.type_in_cell(0, "wage", "41")
    student.type_in_cell(1, "wage", "42")
    student.undo()
    first_goal(student)
    student.begin(2)
    student.push("Leave")
    assert not student.panel.isVisible()
    assert student.window.isWindowModified()
    assert student.values("wage")[:2] == [41, 15]
    student.redo()
    assert student.values("wage")[:2] == [41, 42]
    student.undo()
    student.undo()
    assert student.values("wage")[:2] == [11, 15]
    student.begin(1)
    assert student.is_met()


def test_a_look_at_a_lesson_leaves_no_trace(student):
    student.begin(2)
    assert student.text("r_squared") == "?"
    student.push("Skip")
    student.push("Leave")
    assert (student.text("r_squared"), student.window.isWindowModified()) == ("0.588", False)


@pytest.mark.parametrize("leave_first", [False, True])
@pytest.mark.parametrize("command", [("File", "New"), ("File", "Quit")])
def test_answers_are_not_dropped_unasked(student, answer, command, leave_first):
    first_goal(student)
    if leave_first:
        student.push("Leave")
    answer("Cancel")
    student.choose_menu(*command)
    assert "answers" in answer.asked[0]
    student.begin(1)
    assert student.is_met()


def test_new_work_starts_without_the_lesson(student, answer):
    student.begin(2)
    answer("Don’t save")
    student.choose_menu("File", "New")
    assert (student.panel.isVisible(), student.workspace.numbers_hidden) == (False, False)
    assert student.workspace.document.lesson is None


def test_back_undo_reset_and_restart(student, answer):
    first_goal(student)
    moved = student.values("wage")
    student.push("Skip")
    assert student.values("wage")[2] == 10
    assert not student.workspace.undo_stack.canUndo()
    student.push("Back")
    assert student.values("wage") == moved
    student.undo()
    assert (student.values("wage")[2], student.is_met()) == (10, True)
    student.redo()
    student.push("Reset step")
    assert (student.values("wage")[2], student.is_met()) == (10, True)
    student.undo()
    answer("Cancel", "Restart")
    student.choose_menu("Lessons", "Restart")
    assert student.values("wage") == moved
    student.choose_menu("Lessons", "Restart")
    assert student.values("wage")[2] == 10
    assert "●" not in student.reads()


def test_a_goal_is_followed_in_a_drag_and_met_only_on_release(student, lesson):
    student.window.files.open_path(lesson)
    student.pick_choice("One")
    student.press(student.pixel_of(4))
    student.move(student.pixel(12, 6))
    assert f"✓\nR² is below 0.2\n{student.text('r_squared')}" in student.reads()
    student.key(Key.Key_Escape)
    student.release(student.pixel(12, 6))
    assert not student.is_met()
    student.bring(4, 6)
    assert student.is_met()


def test_a_goal_is_not_met_by_a_shortcut_or_by_an_undefined_statistic(student, lesson):
    lesson.write_text(EXAMPLE.replace(', "rows_changed = 1"]', ']\nfree = ["data"]'), encoding="utf-8")
    student.window.files.open_path(lesson)
    student.pick_choice("One")
    student.push("The mean")
    assert "“Least squares” is chosen" in student.reads()
    student.undo()
    student.scatter.setFocus()
    student.key(Key.Key_A, CTRL)
    student.key(Key.Key_Delete)
    assert "undefined" in student.reads()
    assert not student.is_met()


def test_wrong_answers_get_their_own_replies_and_then_help(student):
    student.begin(2)
    student.pick_choice("Twice")
    student.tick_shown("Squares")
    student.write("fifty\n")
    assert "Type a number" in student.reads()
    student.key(Key.Key_A, CTRL)
    student.type("14\n")
    assert "Square each one first" in student.reads()
    student.push("Hint")
    student.write("51\n")
    assert "The first point gives" in student.reads()
    assert "The distances are" in student.reads()
    assert student.text("ss_total") == "?"
    student.push("Show the answer")
    assert "The answer is: 50" in student.reads()
    assert "four times the area" in student.reads()
    assert student.number("ss_total") == 50
    student.window.sums.names.setCurrentIndex(2)
    assert "TSS = 9" in student.reads()


def test_a_teachers_mistake_is_told_and_the_file_can_be_tried_again(student, lesson):
    lesson.write_text(EXAMPLE.replace("hints", "hint"), encoding="utf-8")
    student.window.files.open_path(lesson)
    assert "Step 1, field “do.hint”" in student.window.banner.text.text()
    assert student.panel is None
    markup = "<img src='a.png'> ![b](b.png) {slope}"
    lesson.write_text(EXAMPLE.replace("Staff explain", markup), encoding="utf-8")
    student.push("Try again")
    assert "<img src='a.png'> ![b](b.png) 1.43" in student.reads()
    student.pick_choice("One")
    student.type_in_cell(4, "sales", "6")
    assert "![b](b.png) 0.0" in student.reads()


def test_a_saved_lesson_opens_whole_without_its_file_and_is_handed_in(launch, answer, lesson, tmp_path, own_settings):
    student = Student(launch().window)
    student.type_in_cell(0, "wage", "41")
    student.window.files.open_path(lesson)
    student.pick_choice("Most")
    student.type_in_cell(4, "sales", "6")
    student.write("5.2\n")
    student.write("5.0")
    student.type_in_cell(4, "sales", "99")
    answer(tmp_path / "lab.rsq")
    student.choose_menu("File", "Save")
    lesson.unlink()

    later = Student(launch().window)
    later.begin(3)
    later.push("Leave")
    later.window.files.open_path(tmp_path / "lab.rsq")
    later.settle()
    assert not later.window.isWindowModified()
    assert (later.values("sales")[4], later.panel.page.findChild(QPlainTextEdit).toPlainText()) == (99, "5.0")
    later.write("\n")
    later.push("Leave")
    assert later.values("wage")[0] == 41
    answer(tmp_path / "out")
    later.hand_in("Zoë <b>Müller")
    assert later.values("wage")[0] == 41
    assert not any(b"ller" in file.read_bytes() for file in own_settings.rglob("*.ini"))
    assert answer.asked[-1].endswith("Zoë-b-Müller.rsq")
    slope, intercept = np.polyfit([1, 2, 3, 4, 12], [5, 7, 4, 6, 6], 1)
    text = pdf_text(tmp_path / "out.pdf")
    for part in ("Zoë <b>Müller", "Most of them (wrong)", "5.2 (wrong); then 5.0 (right)", f"{intercept:.3f}"):
        assert part in text
    assert f"{slope:.3f}" in text


def test_a_figure_of_every_tab_is_handed_in(student, answer, lesson, tmp_path):
    steps = "".join(f'[[step]]\ntitle = "{topic}"\ntab = "{topic}"\ncontrols = ["staff^2"]\n' for topic in Topic)
    lesson.write_text(EXAMPLE.partition("[[step]]")[0] + steps, encoding="utf-8")
    student.window.files.open_path(lesson)
    student.workspace.apply(set_row(0, {"sales": 9.0}), "edit")
    answer(tmp_path / "out.rsq")
    student.hand_in("A")
    text = pdf_text(tmp_path / "out.pdf")
    assert text.count("How much better than") == len(Topic)


def test_a_chart_with_an_empty_curve_is_handed_in(student, answer, lesson, tmp_path):
    lesson.write_text(EXAMPLE.replace('y = "sales"', 'tab = "overfitting"\nheld_out = []'), encoding="utf-8")
    student.window.files.open_path(lesson)
    student.pick_choice("One")
    student.type_in_cell(4, "sales", "6")
    answer(tmp_path / "out.rsq")
    student.hand_in("A")
    assert "adjusted" in pdf_text(tmp_path / "out.pdf")


def test_answers_and_own_data_survive_a_crash(launch, qtbot):
    student = Student(launch().window)
    student.type_in_cell(0, "wage", "41")
    first_goal(student)

    def is_copied():
        copies = list(recovery_folder().glob("*/work.rsq"))
        return bool(copies) and read_document(copies[0]).lesson == student.workspace.document.lesson

    qtbot.waitUntil(is_copied)
    student.window.files.saving.recovery.abandon()
    later = Student(launch().window)
    later.window.files.offer_recovery()
    later.settle()
    later.push("Recover")
    assert later.is_met()
    later.push("Leave")
    assert (later.values("wage")[0], later.window.isWindowModified()) == (41, True)


def test_unreadable_answers_are_kept_and_do_not_lock_the_data_in(student, answer, tmp_path):
    own = student.workspace.document
    write_document(tmp_path / "new.rsq", replace(own, lesson={"version": 9}, set_aside=replace(own, title="Mine")))
    student.window.files.open_path(tmp_path / "new.rsq")
    assert "newer" in student.window.banner.text.text()
    student.push("Back to my data")
    answer("Cancel")
    student.begin(1)
    assert (student.workspace.document.title, student.workspace.document.lesson) == ("Mine", {"version": 9})
    answer("Delete")
    student.begin(1)
    assert "Step 1 of 4" in student.reads()


def test_deleting_the_answers_brings_the_data_back(student, answer):
    first_goal(student)
    answer("Delete")
    student.choose_menu("Lessons", "Delete")
    assert (student.workspace.document.lesson, student.window.isWindowModified()) == (None, False)


def test_a_table_too_large_for_a_step_is_not_dropped(student):
    student.begin(1)
    student.pick_choice("all change")
    student.workspace.apply(OtherData(fresh_state(dataset(x=np.arange(60_000), y=np.arange(60_000))), "long"), "paste")
    student.push("Skip")
    assert "at most 100,000 cells" in student.window.banner.text.text()
    assert len(student.values("x")) == 60_000


def test_answers_stay_when_an_example_is_opened_and_only_changed_data_are_asked_about(student, answer):
    first_goal(student)
    student.choose_menu("Examples", "Anscombe 2")
    assert (student.text("r_squared"), student.window.isWindowModified(), answer.asked) == ("0.666", True, [])
    student.type_in_cell(0, "y", "1")
    answer("Don’t save")
    student.choose_menu("Examples", "Anscombe 4")
    assert "answers" not in answer.asked[0]
    student.begin(1)
    assert student.is_met()


def test_a_number_read_from_the_screen_is_not_marked_wrong_after_the_data_have_moved(student, tmp_path):
    (tmp_path / "far.toml").write_text(EXAMPLE, encoding="utf-8")
    student.window.files.open_path(tmp_path / "far.toml")
    course = student.window.lessons.runner
    course.answer(0)
    student.type_in_cell(4, "sales", "5.5")
    at_the_goal = student.text("ss_residual")
    student.type_in_cell(0, "sales", "12")
    with pytest.raises(InputError, match="have changed"):
        course.answer(student.text("ss_residual"))
    student.undo()
    student.type_in_cell(4, "staff", "2.5")
    student.type_in_cell(4, "sales", "7")
    assert student.text("ss_residual") != at_the_goal
    course.answer(student.text("ss_residual"))
    assert "Right." in student.visible_text()


def test_a_stray_term_is_named_as_what_keeps_the_goal_from_being_met(student):
    student.begin(11)
    student.push("Skip")
    student.pick_choice("They all shift")
    assert "more terms than" not in student.reads()
    student.press_button("Let slopes differ")
    student.chip_menu("+ species", "Base level", "Gentoo")
    assert "more terms than the task asks for" in student.reads() and not student.is_met()
    student.press_button("Let slopes differ")
    assert student.is_met()


def test_an_untold_part_of_a_goal_shows_only_when_nothing_else_is_left(student):
    student.begin(4)
    for _ in range(3):
        student.push("Skip")
    student.pick_choice("One")
    assert "Not there yet" not in student.reads()
    student.bring(0, 6)
    student.bring(int(student.chart.xs.argmax()), 7)
    assert "Not there yet" in student.reads() and "Too many rows" in student.reads()

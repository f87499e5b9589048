"""Each built-in lesson, solved through the window."""

import pytest
from PySide6.QtTest import QTest

from core.lessons.marking import mark_run
from support.driver import LEFT, Key
from support.student import Student


def select_a_high_scorer(student):
    if not student.by_keyboard:
        student.select(int(student.chart.ys.argmax()))
        return
    student.tab_to(student.chart)
    for _ in range(30):
        if not student.is_met():
            student.key(Key.Key_PageDown)


def select_a_far_son(student):
    data = student.workspace.state.data
    is_far = (data["father"].values >= 73) & (data["child"].values >= 76)
    student.select(int(is_far.argmax()))


def select_then(button, row):
    def act(student):
        student.push(button)
        student.select(row)

    return act


def bend_the_flat_line(student):
    student.push("Least squares")
    student.add_term("output^2")


def log_both(student):
    student.chip_menu("food", "Take the log")
    student.chip_menu("income", "Take the log")


def predict_for_74(student):
    student.push("Least squares")
    student.push("Predict")
    student.predict_at("father", 74)


SENTENCE = "Because of the noise.\n"
# For each step: the right prediction, what to do, and the right answer. A typed one ends in Enter.
SOLUTIONS = {
    1: [
        ("all change", lambda s: s.bring(2, 18), "Exactly 0"),
        ("overall", lambda s: s.push("Least squares"), "59%\n"),
        ("7,4\n", lambda s: s.select(9), None),
        ("Yes", lambda s: s.bring(9, 18), SENTENCE),
    ],
    2: [
        ("Four times", lambda s: s.tick_shown("Squares"), "50\n"),
        ("Less", lambda s: s.tick_shown("Residual"), "10\n"),
        ("40\n", lambda s: s.tick_shown("Explained"), "40/50\n"),
        ("Yes", lambda s: s.bring(4, 3), None),
        ("letters alone", lambda s: s.push("The mean"), "0.7\n"),
    ],
    3: [
        ("no lower", lambda s: s.set_line(29, -1.5), None),
        ("No:", lambda s: s.push("Least squares"), None),
        ("no limit", lambda s: s.set_line(29, 1.2), "The mean"),
        ("They grow", lambda s: s.toggle_intercept(), "guessing 0"),
    ],
    4: [
        ("Very little", lambda s: s.chip_menu("y1", "y2"), None),
        ("Almost none", lambda s: s.chip_menu("x", "Add its square"), None),
        ("almost 1", lambda s: s.exclude(2), None),
        ("One", lambda s: s.bring(7, 7), None),
        ("Exactly 0", bend_the_flat_line, SENTENCE),
    ],
    5: [
        ("similar slope and a lower", lambda s: s.exclude(0, 1, 2, 9, 10, 11), None),
        ("can't tell", lambda s: s.chip_menu("wage", "Take the log"), "in log wages"),
        ("stays the same", lambda s: s.chip_menu("rescues", "ices"), None),
        ("Hardly", lambda s: s.add_term("temp"), SENTENCE),
    ],
    6: [
        ("It rises", lambda s: s.add_term("die3", "die1", "die2"), None),
        ("7\n", lambda s: s.chip_menu("hours", "Powers up to", "7"), None),
        ("worse than the mean", lambda s: s.turn_to("Overfitting"), "three times"),
        ("held-out", lambda s: s.slide(1), SENTENCE),
    ],
    7: [
        ("turn positive", lambda s: s.add_term("pretest"), None),
        ("unusual", select_then("1. Out of x", 11), None),
        ("Exactly", lambda s: s.push("3. What is left"), "1.52\n"),
        ("barely moves", lambda s: s.add_term("sleep"), None),
        ("shoots up", lambda s: s.add_term("bill"), SENTENCE),
    ],
    8: [
        ("lower R² and a similar", lambda s: s.chip_menu("calm", "noisy"), None),
        ("interval only", lambda s: s.chip_menu("pilot", "survey"), "0.067\n"),
        ("Almost as much", select_a_high_scorer, SENTENCE),
        ("few rows", lambda s: s.bring(1, 63), SENTENCE),
    ],
    9: [
        ("Nothing", lambda s: s.select(4), "2\n"),
        ("1\n", lambda s: s.push("Predict"), "10\n"),
        ("Above average", predict_for_74, "71.4\n"),
        ("one in five", select_a_far_son, "for the mean"),
    ],
    10: [
        ("grows, and R² stays", lambda s: s.chip_menu("gdp", "gdp_thousands"), None),
        ("From 1,000", lambda s: s.chip_menu("gdp", "Take the log"), "0.072\n"),
        ("A share", lambda s: s.chip_menu("gdp", "Take the log"), "9.1%\n"),
        ("Nothing", log_both, "% more on food"),
    ],
    11: [
        ("Anything", lambda s: s.add_term("species"), None),
        ("stay where", lambda s: s.chip_menu("+ species", "Base level", "Gentoo"), "3.17\n"),
        ("Adelie, the base", lambda s: s.push("Let slopes differ"), "54.6\n"),
        ("of 0 mm", lambda s: s.take_out("+ flipper"), "325\n"),
    ],
    12: [
        ("a sixth", lambda s: s.add_term("die1", "die2", "die3"), None),
        ("well above", lambda s: s.add_term("spring", "autumn"), "33\n"),
        ("tiny", lambda s: s.take_out("+ spring"), SENTENCE),
        ("mother's", lambda s: s.add_term("mother"), None),
    ],
}

NOT_YET_IN_VIEW = {(6, 3), (9, 3)}  # a control that these tasks need comes only with the prediction


def give(student, answer):
    student.write(answer) if answer.endswith("\n") else student.pick_choice(answer)


def solve(student, number, look=lambda step, moment: None):
    student.begin(number)
    for step, (prediction, act, answer) in enumerate(SOLUTIONS[number], 1):
        if step > 1:
            student.push("Next")
        assert f"Step {step} of {len(SOLUTIONS[number])}" in student.reads()
        look(step, "start")
        give(student, prediction)
        assert not student.is_met()
        look(step, "do")
        assert student.panel.pointer.isVisible() == bool(student.window.lessons.runner.sheet.part.point_at)
        act(student)
        assert student.is_met(), student.reads()
        if answer:
            assert "WHY" not in student.reads().splitlines()
            look(step, "ask")
            give(student, answer)
        text = student.reads()
        assert "WHY" in text.splitlines()
        assert "Your prediction was right." in text
        assert not any(fault in text for fault in ("Not quite", "was off", "{", "undefined")), text
        look(step, "end")


@pytest.mark.parametrize("number", SOLUTIONS)
def test_the_lesson_can_be_solved_by_keyboard(lab, number):
    """test_panel.py solves each by mouse."""
    solve(Student(lab.window, by_keyboard=True), number)


@pytest.mark.parametrize("number", SOLUTIONS)
def test_no_task_can_be_done_before_its_prediction(student, number):
    student.begin(number)
    for step, (prediction, act, _) in enumerate(SOLUTIONS[number], 1):
        if step > 1:
            student.push("Skip" if "Skip" in student.panel.next.text() else "Next")
        start = student.workspace.state, student.workspace.view
        if (number, step) not in NOT_YET_IN_VIEW:
            act(student)
            student.back_to_the_window()
        assert (student.workspace.state, student.workspace.view) == start
        was_refused = "Predict first" in student.reads()
        assert was_refused or student.workspace.selected_row is not None or (number, step) in NOT_YET_IN_VIEW
        give(student, prediction)
        if was_refused:
            assert "Predict first" not in student.reads()
            act(student)
            assert student.is_met()


def slip(student):
    """The first wrong choice that is still open, or a number that is never right."""
    page, question = student.panel.page, student.window.lessons.runner.sheet.part
    wrong = [choice for place, choice in page.choices.items() if not question.options[place].is_right]
    if not page.choices:
        student.write("-12345\n")
    elif wrong:
        QTest.mouseClick(wrong[0], LEFT)
        student.settle()


def muddle_through(student, number, look=lambda step, moment: None):
    student.begin(number)
    for step, (_, act, answer) in enumerate(SOLUTIONS[number], 1):
        if step > 1:
            student.push("Next")
        slip(student)
        assert "Not quite" not in student.reads()
        act(student)
        if answer == SENTENCE:
            give(student, answer)
        elif answer:
            slip(student)
            assert "Not quite" in student.reads()
            look(step, "wrong")
            slip(student)
            if student.window.lessons.runner.sheet.may_give_up:
                student.push("Show the answer")
            else:
                give(student, answer)
        text = student.reads()
        assert "Your prediction was off.\nYou said" in text
        assert "The answer is:" in text.partition("WHY")[2]
        assert not any(fault in text for fault in ("{", "undefined")), text
        look(step, "end")


@pytest.mark.parametrize("number", SOLUTIONS)
def test_a_student_who_gets_everything_wrong_is_helped_to_the_end(student, number):
    muddle_through(student, number)
    marks = mark_run(student.window.lessons.runner.course.run)
    assert marks.total == len(SOLUTIONS[number])  # only for the tasks

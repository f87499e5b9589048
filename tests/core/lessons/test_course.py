"""A student's way through a lesson, and how it is stored."""

import json
from pathlib import Path

import numpy as np
import pytest

from core.errors import InputError
from core.lessons.course import Course
from core.lessons.format.progress import read_course, stored_course
from core.lessons.format.reading import read_lesson
from core.lessons.identity import Student, is_hand_out, student_of
from core.lessons.lesson import Phase
from core.lessons.marking import mark_run
from core.lessons.sheet import Outcome, steps_done
from support.lessons import begun, choice, lesson_of

FIRST_VERSION = Path(__file__).with_name("progress-1.json").read_text(encoding="utf-8")


def stored_and_read(course):
    return read_course(json.loads(json.dumps(stored_course(course), allow_nan=False)))


def test_progress_of_version_1_opens_whole_and_is_stored_as_version_2():
    course = read_course(json.loads(FIRST_VERSION))
    assert stored_course(course)["version"] == 2
    for each in (course, stored_and_read(course)):
        sheet = each.sheet
        assert (each.student, steps_done(each.run), sheet.phase) == (Student("", "Zoë"), 1, Phase.EXPLAIN)
        assert (sheet.record.prediction, sheet.record.answers, sheet.record.hints) == (1, ("9", "5"), (0, 1, 0))
        expected = np.corrcoef([1, 2, 3, 4, 12], [5, 7, 4, 6, 6])[0, 1] ** 2
        assert sheet.scene("goal")["r_squared"] == pytest.approx(expected)
        assert [sheet.is_right(Phase.ASK, given) for given in sheet.record.answers] == [False, True]
        assert [mark.outcome for mark in mark_run(each.run).marks] == [Outcome.WRONG, Outcome.RIGHT, Outcome.WRONG]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 3', "newer"),
        ('"prediction": 1', '"prediction": 2', "prediction"),
        ('"answers": [9.0', '"answers": ["nine"', "a number"),
        ('"current": 0', '"current": 1', "current"),
        ('"gave_up": false', '"gave_up": 3', "gave_up"),
        ('"selected": 4', '"selected": 5', "selected"),
        ('"rows": 5', '"rows": 6', "cells"),
        ('"r_squared < 0.2"', '"r < 0.2"', "Step 1"),
    ],
)
def test_damaged_progress_is_refused_with_its_field(old, new, said):
    assert old in FIRST_VERSION
    with pytest.raises(InputError, match=said):
        read_course(json.loads(FIRST_VERSION.replace(old, new)))


def test_a_lesson_of_format_1_keeps_its_order_and_leaves_the_data_free():
    lesson = read_lesson(Path(__file__).with_name("format-1.toml"))
    assert Course().turned_to(lesson).sheet.choice_order(Phase.PREDICT, "") == [0, 1, 2]
    assert ["data" in step.do.free for step in lesson.steps] == [True, False, False, False]


def pets(*texts, title="Pets", **more):
    choices = [{"text": text, "right": text.startswith("A dog")} for text in texts]
    return lesson_of({"title": title, "ask": {"text": "Which barks?", "choices": choices}}, **more)


def test_a_mended_lesson_keeps_the_answers():
    course = begun(pets("A cta", "A dog"))
    course = course.answered(choice(course, "A cta")).answered(choice(course, "A dog"))
    mended = stored_and_read(course.turned_to(pets("A dog", "A fish", "A cat", title="Animals")))
    assert len(mended.runs) == 1
    assert [mended.sheet.answer_text(Phase.ASK, given) for given in mended.sheet.record.answers] == ["A cat", "A dog"]


@pytest.mark.parametrize("other", [pets("A dog", "Whales"), pets("A cat", "A dog", columns={"x": [1], "y": [2]})])
def test_answers_that_fit_a_changed_lesson_no_more_stay_beside_it(other):
    course = begun(pets("A cat", "A dog")).answered(0).turned_to(other)
    assert [run.records[0].answers for run in course.runs] == [(0,), ()]


def test_shown_answers_and_restarts_are_recorded():
    course = begun(lesson_of({"ask": {"text": "How many?", "answer": "start.n"}}))
    assert not course.answered("1").with_answer_shown().sheet.record.gave_up
    course = course.answered("1").answered("2").with_answer_shown().restarted().answered("6")
    run = stored_and_read(course.tidied()).run
    assert (run.restarts, run.answers_shown, run.records[0].answers) == (1, 1, ("6",))


def test_another_id_starts_again_on_other_data():
    lesson = lesson_of({"ask": {"text": "Mean?", "answer": "start.mean_y"}}, data={"noise": {"y": 3}}, assignment=True)
    course = begun(lesson, "ab 12").answered("5")
    same, other = (course.signed(Student(typed, "Ann")) for typed in ("AB12", "ab13"))
    assert (same.run.records[0].answers, other.run.records[0].answers, other.run.restarts) == (("5",), (), 1)
    assert same.sheet.step.start.scene["mean_y"] != other.sheet.step.start.scene["mean_y"]
    assert (student_of(stored_course(same)).is_called(" ann"), is_hand_out(stored_course(same))) == (True, False)


def test_a_file_is_named_after_the_student_on_any_system():
    assert Student("2024/17", "Zoë O'Neil: <b>").file_stem == "2024-17_Zoë-O-Neil-b"


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ({"answer": 0.8}, ["0.8", "80%", "80 %", "40/50", ".8", "0,8", "8e-1", "0.80"], ["80", "0.8%", "0.79", "1"]),
        ({"answer": 193.46, "tolerance": 0}, ["193.5", "193", "193,46"], ["194", "190", "193.4", "200"]),
        ({"answer": 0.0672, "tolerance": 0}, ["0.067", "0.07", "6.7%", "7%"], ["0.1", "0", "0.06"]),
        ({"answer": 0.7612, "digits": 3}, ["0.761", "76.1%", "0.76"], ["0.8", "80%"]),
        ({"answer": 0.7649, "digits": 3, "tolerance": 0}, ["0.765"], ["0.76"]),
        ({"answer": 33.18}, ["(1088/2)/(262/16)", "−4 + 2 × 18.6", "sqrt(1100)"], ["1088/2/262/16", "3²"]),
        ({"answer": 526}, ["526", "526.0"], ["525", "527"]),
        ({"answer": 0.6, "unit": "%"}, ["0.6", "0.6%"], ["60%", "0.006"]),
        ({"answer": 80, "tolerance": 0}, ["80", "80%"], ["8"]),
        ({"answer": -2.5, "tolerance": "10%"}, ["−2.3", "-5/2"], ["2.5", "-2.2"]),
        ({"answer": 1.02, "mistakes": [{"answer": 1, "reply": "No."}]}, ["1.02"], ["1"]),
    ],
)
def test_a_number_is_right_however_it_is_written(fields, right, wrong):
    sheet = begun(lesson_of({"ask": {"text": "?", **fields}})).sheet
    assert [typed for typed in right + wrong if sheet.is_right(Phase.ASK, typed)] == right


def test_the_unit_may_be_typed_too_and_arithmetic_is_shown_with_its_result():
    course = begun(lesson_of({"ask": {"text": "?", "answer": 7, "unit": "years"}}))
    assert course.answered("7 years").sheet.is_done
    slip = stored_and_read(course.answered("2+2*3 years")).sheet
    assert (slip.is_done, slip.answer_text(Phase.ASK, slip.record.answers[0])) == (False, "2+2*3 = 8")


@pytest.mark.parametrize(
    "typed", ["", "fifty", "1/0", "1/0+1", "1<2", "e", "slope", "9^9^9", "(" * 400, "1e999", "nan", "1,234", "9" * 400]
)
def test_what_is_no_number_is_refused_and_costs_no_try(typed):
    with pytest.raises(InputError):
        begun(lesson_of({"ask": {"text": "?", "answer": 1}})).answered(typed)

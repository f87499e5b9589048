"""The check of a lesson, and the screen as a step."""

import tomllib
from dataclasses import replace

import numpy as np
import pytest
import tomli_w

from core.commands.check import run_check
from core.data.computed import computed_column
from core.data.dataset import Column, Dataset
from core.data.formula.reading import read_formula
from core.editing.document import Document, same_work
from core.editing.staging import WindowPart
from core.editing.state import Distance, Line, Topic, View, fresh_state
from core.examples import examples
from core.lessons.checking import check_lesson
from core.lessons.format.reading import built_in_lessons, read_lesson
from core.lessons.format.writing import step_toml
from core.lessons.notice import mid_lesson_notice
from core.model.choosing import ModelOptions
from support.lessons import EXAMPLE, SAMPLE_ASSIGNMENT, X, Y, begun, lesson_of


@pytest.fixture
def check(tmp_path):
    def check_step(step, **data):
        table = {"columns": {"x": X, "y": Y, "z": [0, 0, 0, 0, 0, 1]}, **data}
        content = {"format": 2, "id": "a", "title": "A", "data": {"d": table}, "step": [{"title": "S", **step}]}
        (tmp_path / "a.toml").write_text(tomli_w.dumps(content), encoding="utf-8")
        return check_lesson(tmp_path / "a.toml")

    return check_step


@pytest.mark.parametrize("path", [SAMPLE_ASSIGNMENT, *(each.path for each in built_in_lessons())], ids=lambda p: p.stem)
def test_what_ships_passes_its_check(path):
    assert check_lesson(path).mistakes == ()


def test_the_command_lists_all_mistakes_at_once(tmp_path, capsys):
    slips = {
        '"sales"': '"sale"',
        "hints": "hint",
        "{start.r_squared}.": "{start.r2}.",
        "= 0.1": '= "a"',
        "_changed": "",
    }
    text = EXAMPLE
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    (path := tmp_path / "a.toml").write_text(text, encoding="utf-8")
    assert run_check([str(path)]) == 2
    said = capsys.readouterr().err
    assert "5 mistakes" in said
    assert all(f"field “{field}”" in said for field in ("y", "text", "do.hint", "do.goal[2]", "ask.tolerance"))
    path.write_text(EXAMPLE, encoding="utf-8")
    assert (run_check([str(path)]), run_check([str(tmp_path / "none.toml")])) == (0, 2)
    assert "try it" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("goal", "setup", "can_be_met"),
    [
        (["r_squared > 1", "rows_changed = 1"], {}, False),
        (["r_squared < -0.1", "rows_changed = 1"], {}, False),
        (["slope > 2", "slope < 1", "rows_changed > 0"], {}, False),
        (["r_squared < 0.2"], {}, False),
        (["y = log(y)", "r_squared > 0.99"], {}, False),
        (["point_residual > 50"], {}, False),
        (["ss_residual < 5"], {"predictor": "own_line"}, False),
        (["ss_residual < 15"], {"predictor": "own_line"}, True),
        (["r_squared < -0.1"], {"predictor": "own_line"}, True),
        (["r_squared < 0.2", "rows_changed = 1"], {}, True),
        (["r_squared = 1", "degree > 1"], {}, True),
        (["point_residual > 1"], {}, True),
    ],
)
def test_a_goal_that_cannot_be_met_is_found(check, goal, setup, can_be_met):
    mistakes = check({**setup, "do": {"text": "Do.", "goal": goal}}).mistakes
    assert ["can't be met" in mistake for mistake in mistakes] == ([] if can_be_met else [True])


def test_a_goal_that_cannot_be_met_is_listed_together_with_the_slips(check):
    do = {"text": "{r2}", "goal": ["r_squared > 2", "rows_changed = 1"]}
    mistakes = check({"do": do, "ask": {"text": "?", "answer": "goal.slop"}}).mistakes
    assert [mistake.split("“")[1].split("”")[0] for mistake in mistakes] == ["do.text", "ask.answer", "do.goal"]


def test_many_students_data_are_tried(check):
    (mistake,) = check(
        {"do": {"text": "Do.", "goal": "x = z"}, "ask": {"text": "?", "answer": "goal.slope"}}, rows_each=4
    ).mistakes
    assert "“goal.slope” is undefined" in mistake
    assert 45 < int(mistake.split("so for ")[1].split()[0]) < 90  # a third of 200 lack the last row


def test_an_undefined_placeholder_and_a_mistake_that_is_right_are_found(check):
    ask = {"text": "{start.b2}?", "answer": "start.slope", "mistakes": [{"answer": "start.b1", "reply": "No."}]}
    first, second = check({"ask": ask}).mistakes
    assert "gives the right answer" in first
    assert "“{start.b2}” is undefined" in second


def pasted(tmp_path, document, row):
    (path := tmp_path / "a.toml").write_text(
        'format = 2\ntitle = "A"\n' + step_toml(document, row)[0], encoding="utf-8"
    )
    return read_lesson(path).steps[0].start


@pytest.mark.parametrize(
    ("words", "step", "mistakes", "remark"),
    [
        ("least squares", {}, [], ""),
        ("Least sqares", {}, [], "Did you mean “Least squares”?"),
        ("Reshuffle", {}, ["is on the tab “overfitting”"], ""),
        ("Slope", {"hide": ["tabs"]}, ["out of view"], ""),
        ("+ z", {"controls": ["z"]}, [], ""),
    ],
)
def test_what_a_step_points_at_is_checked(check, words, step, mistakes, remark):
    report = check({**step, "ask": {"text": "?", "answer": 1, "point_at": words}})
    assert all(wanted in found for wanted, found in zip(mistakes, report.mistakes, strict=True))
    assert (len(report.remarks), remark in report.remarks[0]) == (2 if remark else 1, True)


def test_an_r_squared_that_another_step_shows_is_remarked_on(tmp_path):
    def remarks(**first):
        ask = {"text": "R²?", "answer": "start.r_squared", "hide": ["r_squared"]}
        steps = [{"title": "One", **first}, {"title": "Two", "ask": ask}]
        top = {"format": 2, "id": "a", "title": "A", "assignment": True, "data": {"d": {"columns": {"x": X, "y": Y}}}}
        (tmp_path / "a.toml").write_text(tomli_w.dumps({**top, "step": steps}), encoding="utf-8")
        return " ".join(check_lesson(tmp_path / "a.toml").remarks)

    assert "Step 2, field “ask”: It hides R², but step 1 shows it" in remarks()
    assert "hides R²" not in remarks(hide=["sums"]) + remarks(degree=2)


def test_a_question_that_hides_r_squared_hides_the_tabs_unless_its_task_needs_them():
    def shows_tabs(**step):
        ask = {"text": "R²?", "answer": "start.r_squared", "hide": ["r_squared"]}
        return begun(lesson_of({"ask": ask, **step}, assignment=True)).sheet.staging.shows(WindowPart.TABS)

    assert not shows_tabs()
    assert shows_tabs(tab="slope", do={"text": "Turn.", "goal": ["slope_tab.section = by_hand"]})


def test_a_goal_on_a_hidden_tab_is_a_mistake(check):
    (mistake,) = check({"hide": ["tabs"], "do": {"text": "Go.", "goal": ["tab = slope"]}}).mistakes
    assert "while “tabs” are hidden" in mistake


def test_a_copied_screen_opens_as_it_was(tmp_path):
    data = Dataset.of(
        [
            Column.of_numbers("a b", [1, 2.5, np.nan, 4, 5, 7, 1e-20]),
            Column.of_numbers('y"', [3, 1, 4, 1, 5, 9, 2]),
            Column.of_text("g", ["x\ny", "é", "", "é", "'", "é", "'"]),
        ],
        excluded=np.arange(7) == 1,
    )
    data = replace(data, columns=(*data.columns, computed_column("c", read_formula("`a b`^2", data), data)))
    model = ModelOptions('log(y")', ["a b", "g", "c"], "c < 99", intercept=False, robust=True).model_for(data)
    state = replace(fresh_state(data, model), line=Line(1, 0.5), trial_degree=3)
    view = View(topic=Topic.SLOPE, distances=frozenset(Distance), squares=True, band=False)
    start = pasted(tmp_path, Document(state, view, "my data.csv"), 4)
    assert same_work(Document(start.state), Document(state))
    assert (start.view, start.row) == (view, 4)


def test_a_copied_example_is_named_and_not_listed(tmp_path):
    document = examples()["penguins"].open()
    assert tomllib.loads(step_toml(document, None)[0])["data"] == {"penguins": {"example": "penguins"}}
    assert same_work(Document(pasted(tmp_path, document, None).state), Document(document.state))


def test_only_a_document_saved_in_a_lesson_gets_the_notice():
    document = examples()["wages"].open()
    assert mid_lesson_notice(document) == ""
    assert "lesson “Sums”" in mid_lesson_notice(replace(document, title="Sums", set_aside=document))


def test_the_check_says_which_term_a_coefficient_belongs_to(check):
    columns = {"x": X, "y": Y, "g": list("abcabc"), "z": [0, 1, 0, 0, 5, 1]}
    step = {"y": "y", "x": "x", "controls": ["g", "z"], "ask": {"text": "Of z?", "answer": "start.b3"}}
    report = check(step, columns=columns)
    assert not report.mistakes and "“start.b3” belongs to the term “g=c”." in report.text


def test_a_coefficient_that_is_another_term_for_some_students_is_a_mistake(check):
    x, y, z = np.random.default_rng(1).random((3, 30)).tolist()
    columns = {"x": x, "y": y, "z": z, "g": ["a", "b"] * 14 + ["c", "c"]}
    step = {"y": "y", "x": "x", "controls": ["g", "z"], "ask": {"text": "?", "answer": "start.b3"}}
    mistakes = "\n".join(check(step, columns=columns, rows_each=15).mistakes)
    assert "the term “z”" in mistakes and "the term “g=c”" in mistakes
    assert not check({**step, "controls": ["z", "g"]}, columns=columns, rows_each=15).mistakes

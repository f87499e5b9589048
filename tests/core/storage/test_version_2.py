"""What version 2.0.0 saved opens whole. The files here were written by it, and must never be written anew."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from core.data.changes import changes_of, with_origin
from core.data.computed import computed_column
from core.data.dataset import Column, Dataset
from core.data.formula.grammar import parse
from core.data.meaning import Doubt, Meaning
from core.data.times import TimeForm
from core.editing.document import Document
from core.editing.edits import Batch, DeleteRows, append_column, append_row, set_row
from core.editing.kept import Against, Benchmark, Kept
from core.editing.slope_view import Population, SampleSource, SlopeSection, SlopeView
from core.editing.state import State, Topic, View
from core.lessons.format.reading import read_lesson
from core.marking.hand_ins import mark_class
from core.model.model import Model
from core.storage.rsq import read_document

TESTS = Path(__file__).parents[1]


def saved_document():
    """It has each field that version 2 added."""
    region = Meaning(is_category=True, labels=((1, "north"), (2, "south")), missing_codes=(9,), is_guess=True)
    month = Meaning(time=TimeForm.MONTH, digits="YYYYMM", day_first=True)
    doubt = Meaning(question=Doubt.MISSING_OR_DATA, doubtful_codes=(99,))
    columns = [
        Column.of_numbers("wage", [3, 5, 4, 8, 7, 12]),
        Column("hours a week", np.array([10.0, 20, 15, 99, 30, 40]), meaning=doubt),
        Column("region", np.array([1.0, 2, 1, 2, 9, 1]), meaning=region),
        Column("month", 2020 + np.arange(6) / 12, meaning=month),
        Column.of_text("sex", list("fmfmfm")),
    ]
    data = with_origin(Dataset.of(columns, excluded=np.arange(6) == 5))
    short = Model(parse("log(wage)"), (parse("`hours a week`"),))
    long = replace(
        short.with_terms(parse('category(sex, "m")'), parse("sex*pay")), where=parse("wage > 1"), robust=True
    )
    state = append_column(data, computed_column("pay", parse("month/100"), data)).apply(State(data, short))[0]
    state = Batch(set_row(1, {"wage": 6, "sex": "f"}), DeleteRows(np.array([2]))).apply(state)[0]
    state = append_row(state.data, {"wage": 9}).apply(state)[0]
    kept = Kept((short, long), Benchmark(Against.WITHOUT, 1, (parse("sex*pay"),)), stars=True)
    slope = SlopeView(SlopeSection.SAMPLES, SampleSource.SHUFFLE, 100, Population(2, 1, 50, 3, 7), "b1 = 0", 0.99)
    view = View(
        Topic.COMPARE, against_fitted=True, predict_at=(("sex", "m"), ("pay", 20.5)), taken_out=1.5, slope=slope
    )
    return Document(replace(state, model=long, kept=kept), view, "Lab 2")


def every_digit(cells):
    return repr(None if cells is None else cells.tolist())


def contents(document):
    state, data = document.state, document.state.data
    columns = [(c.name, c.meaning, c.formula, *map(every_digit, (c.values, c.as_read))) for c in data.columns]
    origin = data.origin.rows.tolist(), data.origin.excluded.tolist()
    return columns, origin, data.excluded.tolist(), state.model, state.kept, document.view, document.title


def test_a_document():
    document = read_document(TESTS / "storage" / "version-2.rsq")
    assert contents(document) == contents(saved_document())
    changes = changes_of(document.state.data)
    assert (changes.n_values, changes.n_added_rows, changes.n_deleted_rows) == (2, 1, 1)


def test_an_assignment_and_its_hand_in():
    """The student's own data are drawn as they were then, so the same answers earn the same points."""
    assignment = read_lesson(TESTS / "lessons" / "format-2.toml")
    (hand_in,) = mark_class(TESTS / "marking" / "version-2.rsq", assignment).hand_ins
    assert (hand_in.student.id, hand_in.student.name, hand_in.total, hand_in.notes) == ("00101", "Ann Lee", 8, ())

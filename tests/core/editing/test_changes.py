import random
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest

from core.data.changes import changes_of, with_origin
from core.data.formula.reading import read_formula
from core.editing.column_changes import ChangeColumn
from core.editing.columns import add_computed_column
from core.editing.document import Document
from core.editing.edits import (
    ChooseModel,
    DeleteRows,
    RenameColumn,
    SetFlags,
    add_column,
    insert_blank_rows,
    set_row,
)
from core.editing.restoring import RestoreData
from core.editing.state import fresh_state
from core.errors import InputError
from core.importing.meaning.changes import ColumnKind, as_kind
from core.storage.rsq import read_document, write_document
from core.text.change_sentences import changes_text
from support.samples import dataset

FILE = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, np.nan, 5, 4, 7], "name": list("abcdef")}


def opened(**columns):
    return fresh_state(with_origin(dataset(**(columns or FILE))))


def after(state, *edits):
    for edit in edits:
        state = edit.apply(state)[0]
    return state


def said(state):
    return changes_text(state.data, state.model)


def cells(data):
    return [[str(cell) for cell in column.values.tolist()] for column in data.columns]


def reopened(state, path):
    write_document(path, Document(state))
    return read_document(path).state


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_are_those_of_a_plain_list_of_rows_through_edits_undo_and_saving(seed, tmp_path):
    chance, state = random.Random(seed), opened()
    file = list(zip(*cells(state.data), strict=True))
    places, undone = list(range(len(file))), []
    for step in range(30):
        row, before = chance.randrange(len(places)), list(places)
        kind = chance.choice(["number", "number", "text", "add", "delete", "rename", "undo", "save"])
        edit = None
        if kind == "number":
            edit = set_row(row, {state.data.names[chance.randrange(2)]: chance.choice([1, 2, 4, np.nan])})
        elif kind == "text":
            edit = set_row(row, {state.data.names[2]: chance.choice(["a", "b", ""])})
        elif kind == "add":
            edit = insert_blank_rows(state.data, row, 1)
            places.insert(row, None)
        elif kind == "delete" and len(places) > 1:
            edit = DeleteRows(np.array([row]))
            del places[row]
        elif kind == "rename":
            edit = RenameColumn(chance.choice(state.data.names), f"name {step}")
        elif kind == "undo" and undone:
            inverse, places = undone.pop()
            state = after(state, inverse)
        elif kind == "save":
            state, undone = reopened(state, tmp_path / "lab.rsq"), []
        if edit:
            state, inverse = edit.apply(state)
            undone.append((inverse, before))

        rows, changes = zip(*cells(state.data), strict=True), changes_of(state.data)
        kept = [(now, file[place]) for now, place in zip(rows, places, strict=True) if place is not None]
        assert changes.n_values == sum(a != b for now, read in kept for a, b in zip(now, read, strict=True))
        assert (changes.n_added_rows, changes.n_deleted_rows) == (places.count(None), len(file) - len(kept))

    restored, inverse = RestoreData().apply(state)
    assert (cells(restored.data), said(restored)) == (cells(opened().data), "")
    assert (cells(after(restored, inverse).data), said(after(restored, inverse))) == (cells(state.data), said(state))


def test_data_without_a_source_never_differ_from_one(tmp_path):
    state = after(fresh_state(dataset(**FILE)), set_row(0, {"x": 9}), DeleteRows(np.array([1])))
    assert said(state) == said(reopened(state, tmp_path / "lab.rsq")) == ""


def test_names_exclusions_and_computed_columns_are_no_changes():
    state = opened()
    double = add_computed_column(state, "double", read_formula("2*x", state.data))
    state = after(state, double, RenameColumn("x", "w"), SetFlags("excluded", np.array([0]), True))
    assert said(state) == ""
    state = after(state, set_row(1, {"w": 9}))
    assert (said(state), changes_of(state.data).rows_in(["w"]).tolist()) == ("1 value changed", [1])
    assert after(state, RestoreData()).data["double"].values[1] == 4


def test_an_added_column_counts_once_the_model_uses_it():
    state = opened()
    state = after(state, add_column(state.data, "z"), set_row(0, {"z": 1}))
    assert said(state) == ""
    assert said(after(state, ChooseModel(state.model.with_terms(read_formula("z", state.data))))) == "1 column added"


def test_a_deleted_total_comes_back_excluded(tmp_path):
    data = with_origin(replace(dataset(**FILE), excluded=np.arange(6) == 5))
    state = reopened(after(fresh_state(data), DeleteRows(np.array([4, 5]))), tmp_path / "lab.rsq")
    assert said(state) == "2 rows deleted"
    assert after(state, RestoreData()).data.excluded.tolist() == [False] * 5 + [True]


def test_another_kind_changes_no_value_and_keeps_the_changes_there_were():
    state = after(opened(x=[1, 2, 3], y=[1, 3, 2], code=["1", "2", "3"]), set_row(0, {"code": "7"}))
    state = after(state, ChangeColumn("code", lambda column: as_kind(column, ColumnKind.NUMBER)))
    assert said(state) == "1 value changed"
    assert after(state, RestoreData()).data["code"].values.tolist() == [1, 2, 3]


def test_a_document_whose_source_does_not_fit_its_rows_is_refused(tmp_path):
    write_document(tmp_path / "good.rsq", Document(opened()))
    with ZipFile(tmp_path / "good.rsq") as good, ZipFile(tmp_path / "bad.rsq", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, b"\1" * 6 if name == "source/deleted.u8" else good.read(name))
    with pytest.raises(InputError, match=r"source/deleted\.u8"):
        read_document(tmp_path / "bad.rsq")

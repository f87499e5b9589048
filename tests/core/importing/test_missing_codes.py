"""Codes for a missing value, and the look-alikes that are data."""

import numpy as np
import pytest

from core.importing.meaning.decisions import question_about
from core.importing.meaning.overruling import Overruling
from core.importing.reading import read_text
from support.read_columns import column, table


@pytest.mark.parametrize(
    ("name", "cells", "codes"),
    [
        ("age", "20 25 999 38 44 52", [999]),
        ("age", "20 25 999 38 88 99 70", [999]),
        ("age", "19 29 39 45 999", [999]),
        ("educ", "8 12 98 16 99 10", [98, 99]),
        ("educ", "8 12 -98 16 -99 10", [-99, -98]),
        ("educ", "8 12 -9 16 99 10", [-9, 99]),
        ("income", "12000 54000 -1 30000 -9 8000", [-9, -1]),
        ("income", "12000 54000 9999998 30000 9999999 8000", [9999998, 9999999]),
        ("q7", "1 2 3 4 5 -9 2 3 4", [-9]),
        ("q7", "1 2 3 4 5 77 88 99 2 3 4", [77, 88, 99]),
        ("q7", "1 2 3 4 5 -9 -9 2 3 4 1 2", [-9]),
        ("return", "1.2 -3.5 -99.99 12.1 -20.4", [-99.99]),
        ("temp", "-12.5 3 -9999 14 -9", [-9999]),
        ("x", "0.5 -999 -1 2", [-999]),
        ("x", "150 -99 3200 -99 800", [-99]),
        ("bmi", "22.1 30.4 999.9 19.5 999.9", [999.9]),
        ("x", "150 -2147483648 3200 800", [-2147483648]),
        ("x", "1.5 -3.4028235e38 9.96921e36 8", [-3.4028235e38, 9.96921e36]),
        ("x", "-32768 -20000 15000 32000", []),
        ("score", "41 55 62 88 99 99", []),
        ("score", "12 20 31 25 99", []),
        ("age", "20 45 71 88 99", []),
        ("temp", "-9 2 5 11 14 18", []),
        ("temperature", "-9 -9 0 1 2 1 0 2", []),
        ("x", "-9 -4 0 3 7", []),
        ("x", "-9 2 5 11 14", []),
        ("x", "-1 0 1 2 -1 0", []),
        ("x", "-80 -99 -1 -60", []),
        ("x", "1 2 3 4 5 99", []),
        ("x", "1 4 9 1 4 9 1 4 9", []),
        ("x", "199 299 499 999 99 999", []),
        ("x", "120 450 780 999 640", []),
        ("price", "120 250 80 999 140", []),
        ("profit", "150 -99 320 80 40", []),
        ("wage", "12.5 -3 20 0 8", []),
        ("x", "1 5 3 88 2", []),
        ("children", "0 1 2 3 2 1 0 9", []),
        ("age_c", "-3 -2 -1 0 1 2", []),
        ("year", "1996 1997 1998 1999", []),
        ("year", "95 96 97 98 99", []),
        ("percent", "95 96 97 98 99 99", []),
        ("educ", "8 12 -100 16 -99 10 -98", [-100, -99, -98]),
        ("x", "-100 100 200 300 -100", []),
        ("mintemp", "-9 2 3 4 2 3 4 5 3", []),
        ("température", "-9 5 6 7 5 6 7", []),
        ("price", "1.5 9.99 2.25 9.99 3", []),
        ("x", "1.5 9.99 7.25 9.99 3", []),
        ("price", "21000 999 54000 999 38000", []),
        ("income", "21000 999 54000 2400 38000", []),
        ("saleprice", "120 150 999 999 140", []),
        ("hhincome", "12 54 -9 30 80", [-9]),
        ("gpa", "2.6 99 3.2 3.9", [99]),
        ("maleeduc0", "-6 -2 0 2 4 -2", []),
        ("yrseduc", "8 12 16 99 10", [99]),
        ("return", "5 -100 12 -100 8", []),
        ("experience", "-2 -1 0 1 5 20 -1", []),
        ("q7", "-2 -1 1 2 1 2 1 2 -1", []),
    ],
)
def test_codes_that_a_column_cannot_hold_are_missing(name, cells, codes):
    read = column(name, cells)
    assert (list(read.meaning.missing_codes), read.meaning.question) == (codes, None)
    assert read.present.tolist() == [float(cell) not in codes for cell in cells.split()]
    assert read.values.tolist() == [*map(float, cells.split())]


@pytest.mark.parametrize(
    ("name", "cells", "code"),
    [
        ("x", "3 10 45 120 999", 999),
        ("educ", "8 12 88 16 88 10", 88),
        ("q", "12000 -1 54000 -1 0", -1),
        ("weight", "120 180 250 160 999", 999),
        ("age", "18 19 20 22 21 99", 99),
        ("age", "25 40 99 61 99 33 99 58", 99),
        ("q7", "1 2 3 4 5 9 9 2 3 1 4", 9),
        ("x", "150 -99 3200 800", -99),
        ("q7", "1 2 3 4 5 -1 2 3 1 4", -1),
        ("sex", "1 2 1 2 2 1 1 2 1 2 9", 9),
        ("score", "41 55 62 88 -9 70 93 47 66", -9),
        ("gpa", "2.6 9.99 3.2 3.9 2.1", 9.99),
        ("income", "21000 999 54000 999 38000", 999),
        ("cover", "2 5 11 17 8 99 99", 99),
        ("hours", "2 5 11 17 8 99 99", 99),
        ("x", "1.5 3.2 0.4 99 2.2 99", 99),
        ("x", "2 5 10 2 5 10 2 5 99 99", 99),
        ("x", "1.5 3.2 0.4 88 2.2 88", 88),
        ("co", "2.6 -200 1.2 -200 3.1", -200),
    ],
)
def test_a_doubtful_code_is_asked_about_and_settled_either_way(name, cells, code):
    data = table(name, cells)
    assert [answer.option for answer in question_about(data[name]).alternatives] == [
        f"--missing {name}={code}",
        f"--missing {name}=none",
    ]
    for given, present in (str(code), False), ("none", True), (f"{name}={code}", False), (f"{name}=none", True):
        settled = Overruling(missing=[given]).applied_to(data)[name]
        assert (question_about(settled), set(settled.present[settled.values == code])) == (None, {present})
    assert question_about(Overruling(missing=["12345"]).applied_to(data)[name])


@pytest.mark.parametrize(
    ("top", "codes"),
    [
        ("Missing data are indicated by -99.99 or 99.\n\n", (99,)),
        ("# 99 = missing\n", (99,)),
        ("# missing value: 99\n", (99,)),
        ("In other, 99 means missing.\n\n", ()),
        ("Missing: 99 cases.\n\n", ()),
        ("No missing values among the 99 schools.\n\n", ()),
    ],
)
def test_a_code_that_the_file_states_is_missing(top, codes):
    assert column("score", "41 55 62 88 99", top).meaning.missing_codes == codes


def test_seven_and_nine_above_a_scale_are_asked_about():
    assert column("DMDEDUC2", "1 2 3 4 5 7 9 9 2 3 1 4").meaning.doubtful_codes == (7, 9)


@pytest.mark.parametrize(
    ("top", "cells", "doubtful"),
    [
        ("Missing values are coded as 0\n\n", "80 0 95 70", (0,)),
        ("# 0 = missing\n", "80 0 95 70", (0,)),
        ("# 0 = missing\n", "1 0 1 0", ()),
        ("Missing values: 0\n\n", "80 0 95 70", ()),
    ],
)
def test_a_stated_code_that_could_be_data_is_asked_about(top, cells, doubtful):
    meaning = column("pressure", cells, top).meaning
    assert (meaning.doubtful_codes, meaning.missing_codes) == (doubtful, ())


@pytest.mark.parametrize("top_code", ["89 or older", "89+"])
def test_a_top_code_in_text_stays_and_a_reason_for_no_answer_is_missing(top_code):
    imported = read_text(f"age,sex,y\n23,.n:  No answer,1\n{top_code},F,2\n.i:  Inapplicable,M,4\n45,F,3\n")
    assert np.array_equal(imported.data["age"].values, [23, 89, np.nan, 45], equal_nan=True)
    assert imported.data["sex"].words == ["F", "M"]
    assert imported.notes == (f"In “age”, “{top_code}” was read as 89.",)


def test_a_code_is_stated_in_a_header_or_a_footnote():
    assert column("score (99 = missing)", "41 55 88 99").meaning.missing_codes == (99,)
    assert read_text("score,y\n41,1\n88,5\n99,2\n\nNote: 99 denotes missing.").data["score"].meaning.missing_codes == (
        99,
    )


def test_a_code_in_one_column_does_not_settle_a_99_that_another_could_hold():
    data = read_text("educ,maths,tv\n8,41,1.5\n12,99,3\n99,55,99\n16,99,2\n10,62,99\n").data
    assert [each.meaning.missing_codes for each in data.columns] == [(99,), (), (99,)]
    assert data["maths"].meaning.doubtful_codes == (99,)

"""Totals, statistics and labels among the rows are kept from the fit, and rows that only resemble them are not."""

import numpy as np
import pytest

from core.importing.reading import read_text

X, Y = [1.5, 2, 4], [10, 30, 25]
NAMED = "name,x,y\nA,1,12\nB,2,17\nC,4,11\nD,6,25\n"
BARE = "x,y\n1,12\n2,17\n4,11\n6,25\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (NAMED + "Total,13,65", [4]),
        (NAMED + "TOTAL:,,66", [4]),
        (NAMED + "Insgesamt,13,65\nMittelwert,3.25,16.25\nMax,6,25\n\nQuelle: Destatis", [4, 5, 6]),
        (NAMED + "All regions,13,65", [4]),
        (NAMED + ",13,65", [4]),
        (NAMED + ",3.3,16.3", [4]),
        (NAMED + "Subtotal,13,65\nE,1,1\nF,2,5\nSubtotal,3,6\nTotal,16,71", [4, 7, 8]),
        (NAMED.replace("A,", "Total,13,65\nA,"), [0]),
        (NAMED + "OECD - Total,14,69", [4]),
        (NAMED.replace("A,", "World,100,500\nA,"), [0]),
        (NAMED.replace("A,", "Germany,16,71\nE,1,1\nF,2,5\nA,"), [0]),
        (NAMED + "OECD average,3.5,18", []),
        (BARE + "13,65", [4]),
        (BARE + "3.25,16.25", [4]),
        (BARE + "Total,65", [4]),
        (BARE + "\n,65", [4]),
        (NAMED + "Total Recall,7,30", []),
        (NAMED + "Jurassic World,150,1670", []),
        (NAMED + "Max,7,30", []),
        (NAMED + "Total,0.5,3", []),
        (NAMED + "Total,5,13\nE,1,1", []),
        (BARE + "13,65\n3.25,16.25", [4, 5]),
        ("x,y\n1,3\n1,3\n2,6\n4,12\n8,24", []),
        (NAMED + "E,13,30", []),
        (NAMED + "E,13,65", []),
        (BARE + "13,30", []),
        ("x,y\n" + "".join(f"1000000000.{x},1000000000.{y}\n" for x, y in ["01", "13", "22", "35", "44"]), []),
        ("x,y\n1000.1,500.3\n1000.3,500.1\n1000.1,500.1\n1000.3,500.3\n1000.2,500.2", []),
        ("x,y\n1,2\n2,4\n3,6", []),
        ("x,y\n1,10\n3,30\n1,30\n3,10\n2,20", []),
        ("age,x,y\nTotal,1,2\nTotal,2,4\nTotal,3,6\nTotal,5,1", []),
    ],
)
def test_summary_rows_come_in_excluded(text, rows):
    assert np.flatnonzero(read_text(text).data.excluded).tolist() == rows
    assert ("excluded" in " ".join(read_text(text).notes)) == bool(rows)


STUDENTS = "Ann,1.5,10\nBob,2,30\nCy,4,25\n"


@pytest.mark.parametrize(
    "text",
    [
        "name,x,y\n(1),(2),(3)\n" + STUDENTS,
        "name,x,y\n1,2,3\n" + STUDENTS,
        "name,x,y\n,2020,2020\n" + STUDENTS,
        "name,x,y\n    Points Possible,5,40\n" + STUDENTS,
        "name,x,y\n" + STUDENTS + "Class average,2.5,21.7\nHighest,4,30\nLowest,1.5,10\n",
        "name,x,y\n" + STUDENTS + "Total,7.5,65\nSTDEV.S,1.3,10.4\nStd. Error,0.8,6\n",
    ],
)
def test_rows_of_numbers_that_are_no_observations_are_left_out(text):
    data = read_text(text).data
    assert [data[name].values[~data.excluded].tolist() for name in "xy"] == [X, Y]


@pytest.mark.parametrize(
    "first", ["1,2,3\n2,4,1\n3,1,7", "Al,1,2\nBo,4,1\nCy,1,7", ",2001,2003\nBo,1999,2010\nCy,1980,1990"]
)
def test_a_first_row_that_only_looks_like_labels_is_data(first):
    assert len(read_text("id,x,y\n" + first).data) == 3


@pytest.mark.parametrize(
    "rows",
    [
        "Very low,10,9\nLow,20,17\nAverage,33,25\nHigh,70,41",
        "DE,1,3\nFR,2,5\nIT,4,4\n\nSE,9,17",
        "Q3,1,3\nQ4,2,5\nQ2,4,4\n\nQ1,9,17",
        ",1850,2000\nB,1200,1500\nC,900,1100\nD,1500,1700",
    ],
)
def test_rows_that_only_resemble_statistics_or_labels_are_fitted(rows):
    assert read_text("name,x,y\n" + rows).data.excluded.tolist() == [False] * 4


def test_a_row_that_may_be_a_summary_is_told():
    assert "Row 6 may be a total or average" in " ".join(read_text(NAMED + "OECD average,3.5,18").notes)

"""Cells that name groups, places or aggregates, and how a table shows them."""

import numpy as np
import pytest

from core.errors import InputError
from core.importing.export_marks import guarded_level, would_be_reinterpreted
from core.importing.meaning.changes import ColumnKind, as_kind
from core.importing.meaning.decisions import decisions_about, question_about
from core.importing.meaning.overruling import Overruling
from core.importing.options import ReadOptions
from core.importing.reading import read_text
from core.importing.typed import parse_cell, parse_cells
from support.read_columns import DAYS, column, table


@pytest.mark.parametrize("cells", ["TRUE FALSE NA TRUE", "True False - True", "WAHR FALSCH . WAHR"])
def test_true_and_false_are_one_and_zero(cells):
    read = column("treated", cells)
    assert np.array_equal(read.values, [1, 0, np.nan, 1], equal_nan=True)
    assert not read.is_category


@pytest.mark.parametrize(
    ("cells", "is_category"),
    [
        ("K K K K 1 2", True),
        ("PK PK K K 1 1 2 2 3 3", True),
        ("0 0 1 1 2 2 3+ 3+", True),
        ("<5 <5 6 6 7 7 8 8", False),
        ("refused unknown refused 1 2", False),
        ("K K 1 1 2 2 3 3", True),
        ("missing missing missing 1.5 2", False),
        ("refused refused refused 1 2", False),
        ("k.A. k.A. 1 1 2 2 3 3", False),
        ("oops 1 1 2 2 3 3", False),
    ],
)
def test_one_word_among_numbers_is_a_level_unless_it_means_missing(cells, is_category):
    assert column("grade", cells).is_category == is_category


def test_a_category_of_mostly_one_word_can_be_read_as_numbers():
    (decision,) = decisions_about(read := column("grade", "K K K 1 2"))
    assert np.array_equal(decision.alternatives[0].change(read).values, [np.nan] * 3 + [1, 2], equal_nan=True)
    with pytest.raises(InputError, match="no numbers"):
        as_kind(column("name", "Ann Bo"), ColumnKind.NUMBER)


@pytest.mark.parametrize(
    ("name", "cells", "reading"),
    [
        ("g", "NA EMEA APAC", "place"),
        ("g", "NA DE FR", "place"),
        ("region", "NA Europe Asia", "asked"),
        ("region", "NA North South", "missing"),
        ("g", "NA YES NO", "missing"),
        ("sex", "NA M F", "missing"),
        ("state", "NA TX NY", "missing"),
    ],
)
def test_na_may_be_a_place(name, cells, reading):
    read = column(name, cells)
    assert ("asked" if read.meaning.question else "place" if read.present[0] else "missing") == reading


def test_na_is_asked_about_where_the_numbers_have_it_too():
    data = read_text("region,x,y\nNA,1,2\nEMEA,NA,3\nAPAC,2,5\n").data
    assert question_about(data["region"]).alternatives[0].option == "--missing region=NA"
    assert Overruling(missing=["NA"]).applied_to(data)["region"].values.tolist() == ["", "EMEA", "APAC"]


@pytest.mark.parametrize(
    ("cells", "excluded"),
    [
        ("ABW ARB AUT WLD XKX ZAF", [1, 3]),
        ("AFG OWID_WRL OWID_KOS OWID_EU27 ALB", [1, 3]),
        (["A,AT", "A,EA19", "A,EL", "A,EU27_2020", "A,UK"], [1, 3]),
        (["AT:Austria", "EU28:European Union", "BE:Belgium", "CY:Cyprus"], [1]),
        (["Chad", "Africa (WHO)", "South Africa", "High-income countries", "Peru", "Micronesia (country)"], [1, 3]),
        (["Belgium", "Euro area - 19 countries (2015-2022)", "Spain", "Malta"], [1]),
        ("AT11 EU27_2020 AT12 AT13", [1]),
        ("EAS ECS LCN MEA NAC SAS", []),
        ("BOS LAC LAL PHI CHI", []),
        ("AF EU AS NA SA", []),
        ("Europe Asia Africa Oceania", []),
    ],
)
def test_aggregates_are_excluded_only_among_countries(cells, excluded):
    data = table("place", cells)
    assert np.flatnonzero(data.excluded).tolist() == excluded
    assert not Overruling(all_rows=True).applied_to(data).excluded.any()


@pytest.mark.parametrize(
    "text",
    [
        "Series,2019,2020,2021\nsales,1.5,2,4\nads,10,30,25\n",
        "A title\n\nCountry,Series,Code,2019,2020,2021,\nChad,sales,S,1.5,2,4,\nChad,ads,A,10,30,25,\n\nSource: me\n",
        "year,2019,2020,2021\nsales,1.5,2,4\nads,10,30,25\n",
    ],
)
def test_a_table_can_be_turned(text):
    data = read_text(text, ReadOptions(turned=True)).data
    expected = {"year": [2019, 2020, 2021], "sales": [1.5, 2, 4], "ads": [10, 30, 25]}
    assert {column.name: column.values.tolist() for column in data.columns} == expected


def test_a_table_without_a_header_can_be_turned():
    data = read_text("x,1.5,2,4\ny,10,30,25\n", ReadOptions(turned=True)).data
    assert (data["x"].values.tolist(), data["y"].values.tolist()) == ([1.5, 2, 4], [10, 30, 25])


def test_cells_are_typed_as_their_column_shows_them():
    days, months, truths = column("d", DAYS), column("month", "201911 201912"), column("t", "TRUE FALSE")
    assert parse_cell(" 2020-02-29 ", days.meaning) == parse_cell("29.2.2020", days.meaning) == days.values[1]
    assert {parse_cell(text, months.meaning) for text in ("201912", "2019-12", "2019-12-01", "2019-12-20")} == {
        months.values[1]
    }
    assert [parse_cell(text, truths.meaning) for text in ("true", "0")] == [1, 0]
    assert parse_cells(["2/29/2020", "", "3/1/2020"], days.meaning)[2] == parse_cell("2020-03-01", days.meaning)
    for text, meaning, cause in ("1/2/2020", days, "two different"), ("7", days, "not a date"), ("yes", truths, "TRUE"):
        with pytest.raises(InputError, match=cause):
            parse_cell(text, meaning.meaning)


def test_an_exported_table_says_that_its_numbers_and_levels_are_data():
    rows = zip([20, 25, 999], [201801, 201802, 201803], map(guarded_level, ["NA", "big", "N/A"]), strict=True)
    lines = [f"{age},{month},{level},{age},{month}" for age, month, level in rows]
    data = read_text("\n".join(["age,month,size,age_as_number,month_as_number", *lines])).data
    assert [column.values[column.present].tolist() for column in data.columns] == [
        [20, 25, 999],
        [201801, 201802, 201803],
        ["NA", "big", "N/A"],
    ]
    assert [*map(would_be_reinterpreted, data.columns)] == [True, True, False]


def test_the_world_banks_aggregates_are_known_by_their_short_codes():
    data = table("iso2c", "1W ZH DE XC FR NA 8S XK BR")
    assert data["iso2c"].values[~data.excluded].tolist() == ["DE", "FR", "NA", "XK", "BR"]
    assert data["iso2c"].meaning.question is None
    assert not table("class", "1A 1B 2A 2B S1 S2").excluded.any()


def test_the_united_states_is_an_aggregate_only_among_its_states():
    states = table("state", ["United States", "Midwest Region", ".Ohio", ".Iowa", ".Georgia", ".West Virginia"])
    assert states.excluded.tolist() == [True, True, False, False, False, False]
    assert not table("country", ["United States", "Georgia", "France", "Peru"]).excluded.any()

"""Tables as people save them, each against the values that it must give."""

import re

import pytest

from core.errors import InputError
from core.importing.options import AmbiguousFile, ReadOptions
from core.importing.reading import read_text

X, Y = [1.5, 2, 4], [10, 30, 25]
BODY = "1.5,10\n2,30\n4,25\n"


def table(text, **options):
    data = read_text(text, ReadOptions(**options)).data
    return {c.name: [None if cell != cell else cell for cell in c.values.tolist()] for c in data.columns}


def notes(text):
    return " ".join(read_text(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY,
        "x;y\r1,5;10\r2;30\r4;25",
        "x\ty\r\r\n1,5\t10\r\r\n2\t30\r\r\n4\t25\r\r\n",
        '"x", "y"\n"1,5", "10"\n"2", "30"\n"4", "25"\n',
        "x , y\n1.5 , 10\n2 , 30\n4 , 25\n",
        "sep=~\nx~y\n1.5~10\n2~30\n4~25\n",
        "| x | y |\n|---|--:|\n| 1.5 | 10 |\n| 2 | 30 |\n| 4 | 25 |\n",
        "My data\n  x    y\n--- ----\n1,5   10\n  2   30\n  4   25\n\nSource: a survey of 2020\n",
        "# x y\n1.5 10\n2 30\n4 25\n",
        "#x,y\n" + BODY,
        '# a "title\n# 1,2,3\nx,y\n1.5,10\n# checked, 5\n2,30\n#3,4\n4,25\n# end\n',
        '"A title  "\n" From "A Book, Vol. 2",  "\n" 2001.  "\nx, y\n' + BODY,
        '"An open title\n\n"x","y"\n' + BODY,
        "x\t\ty\n1.5\t10\n2\t\t30\n4\t\t\t25\n",
        "Table 1\nSales, by region\n\nx,y\n" + BODY + "\nSource: ONS, 2020, page 5\n* provisional\n",
        "Year:,2020\nSample,3\n\nx,y\n" + BODY,
        "Source,ONS\nx,y\n" + BODY,
        "2020\nx,y\n" + BODY,
        "# made on 5 May, 2020\n# by me\nx,y\n" + BODY,
        ",,,\n,x,,y\n,1.5,,10\n,,,\n,2,,30\n,4,,25\n,,,\n",
        "x,y\n1.5,10,\n2,30,\n4,25,\n",
        "x,y\ncm,kg\n" + BODY,
        "Title\n\nx,y\n(years),(€)\n" + BODY,
        "x,y\n1.5,10\n2,30\nx,y\n4,25\n",
        "x,y\n" + BODY + "\nTable 2\na,b\n7,8\n9,10\n",
        "x;y\n1,50 €;10%\n2,00 €;30%\n4,00 €;25%\n",
        "x,y\n1.5 kg,10\n2 kg,30\n4 kg,25\n",
        "x,y\n" + BODY + "\x1a",
        '"x,""y"""\n"1.5,10"\n"2,30"\n"4,25"\n',
        "x,y\n" + BODY + "\nAnnual figures\nx,y\n7,8\n9,10\n",
        "x,y  \n" + BODY + "\nAnnual figures:\nJanuary to December\n\nx,y  \n7,8\n9,10\n",
        "x,y\n" + BODY + "\nslope,1.9\nR2,0.45\n",
        "x,y\n" + BODY + "\nFootnotes\n1,Provisional\n2,Break in series\n",
        "x\ty\n1.500E+00\t１０．０\n2.000E+00\t30\n4.000E+00\t25\n",
    ],
)
def test_a_variant_gives_the_clean_table(text):
    assert table(text) == {"x": X, "y": Y}
    assert table(text, **vars(read_text(text).options)) == {"x": X, "y": Y}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["column 1", "column 2"]),
        ("1,5;10\n2;30\n4;25\n", ["column 1", "column 2"]),
        ("1,5 10\n2 30\n4 25\n", ["column 1", "column 2"]),
        ("# Readings.\n#  level\n 1.5 10\n 2 30\n 4 25\n", ["column 1", "column 2"]),
        ("# Made up\n1.5 10\n2 30\n4 25\n", ["column 1", "column 2"]),
        ("# of polls,y\n" + BODY, ["# of polls", "y"]),
        ("#,y\n" + BODY, ["#", "y"]),
        ("A title\n" + BODY, ["column 1", "column 2"]),
        (",y\n" + BODY, ["column 1", "y"]),
        ("x,x\n" + BODY, ["x", "x (2)"]),
        ("2019,2020\n" + BODY, ["2019", "2020"]),
        ("dose,2020\n" + BODY, ["dose", "2020"]),
        ("Source,# of polls\n" + BODY, ["Source", "# of polls"]),
        ('"a\nb","c, d"\n' + BODY, ["a b", "c, d"]),
        ("Income, net;Price, EUR\n1,5;10\n2;30\n4;25\n", ["Income, net", "Price, EUR"]),
        ("net income   unit price\n       1.5           10\n2   30\n4   25\n", ["net income", "unit price"]),
    ],
)
def test_columns_are_named(text, names):
    assert table(text) == dict(zip(names, [X, Y], strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "name,a,b\nAnn,1990,2000\nBo,500,700\nCy,30,40\n",
        "1990,2000\n1991,2100\n1992,2300\n",
        "0,1\n1,3\n2,4\n",
        "0,1\n0.5,1.65\n1.5,4.48\n",
        "a, b\n1990, 2000\n500, 700\n30, 40\n",
        "x,y\n1,\x01\n2,3\n4,5\n",
        "x,y\n#N/A,1\n2,3\n4,5\n",
        "colour,x,y\n#ff0000,1,2\n#00ff00,2,7\nblue,3,4\n",
        'x,y,note\n1,2,"see\n# 5"\n2,7,a\n3,4,b\n',
        "month,y\n2020-01,pending\n2020-02,3\n2020-03,5\n",
        "x,y\nabc,1\n2,3\n4,5\n",
        "x,y\nNA,NA\n2,3\n4,5\n",
        "year,x,y\nBefore,1,2\n1990,2,3\n1991,4,5\n",
        "name,x,y\nAnn,,\nBo,2,3\nCy,,\n",
        "name,x,y\nAnn,1,2\nBo,no,no\nCy,3,4\n",
        "name,x,y\n#1 Ann,1,2\nNote,2,7\nAlien: Covenant,3,4\n",
    ],
)
def test_no_row_of_data_is_lost(text):
    assert len(read_text(text).data) == 3


@pytest.mark.parametrize(
    "text",
    [
        '"x" "y"\n"1" 1.5 10\n"2" 2 30\n"3" 4 25\n',
        '"","x","y"\n"1",1.5,10\n"2",2,30\n"3",4,25\n',
        "x\ty\nMazda RX4\t1.5\t10\nFiat 128\t2\t30\nValiant\t4\t25\n",
        "     x   y\n0  1.5  10\n1  2.0  30\n2  4.0  25\n",
        "city x y\nNew York 1.5 10\nParis 2 30\nRio de Janeiro 4 25\n",
        "city,Group,\n,x,y\nA,1.5,10\nB,2,30\nC,4,25\n",
        "date,x,y\n1 Jan 2020,1.5,10\n2 Jan 2020,2,30\n3 Jan 2020,4,25\n",
        "date;x;y\n01.02.2020;1,5;10\n01.03.2020;2;30\n01.04.2020;4;25\n",
        'part,x,y\n5" pipe,1.5,10\na;b,2,30\nc|d,4,25\n',
        "date,x,y\n20200131,1.5,10\n20200229,2,30\n20200331,4,25\n",
        "x,y\n1,1.5,10\n2,2,30\n3,4,25\n",
        "x,y\n1.5,10\n2,30,check this\n4,25\n",
    ],
)
def test_labels_stay_apart_from_the_numbers(text):
    assert [c.name for c in read_text(text).data.columns if c.is_numeric and not c.meaning.is_date] == ["x", "y"]
    assert (table(text)["x"], table(text)["y"]) == (X, Y)


@pytest.mark.parametrize(
    "top",
    [
        "Libellé,x,y\nidBank,001759970,001688527\nMise à jour,15/01/2024 08:45,15/01/2024 08:45\nPériode,,",
        "Series,x,y\nUnit:,Percent,Percent\nMultiplier:,1,1\nTime Period,RIF01,RIF03",
        "Title,x,y\nCDID,D7G7,MGSX\nUnit,%,%\nRelease,22-07-2026,22-07-2026\nNext,19 May 2026,19 May 2026\nNotes,,",
        ",x,y\n,Zins,Kurs\nunit,% p.a.,EUR\nDecimals,2,2\nlast update,2020-01-01 10:00,2020-01-01 10:00",
        "date,x,y\nTransform:,5,2",
        "StartDate,x,y\nStart Date,Your age?,Your pay?\n{ImportId:start},{ImportId:QID1},{ImportId:QID2}",
    ],
)
@pytest.mark.parametrize("period", ["200{}", "2020-0{}", "{}/1/1959", "2020 Q{}", "2020-01-0{} 10:00:00"])
def test_rows_that_describe_dated_series_are_no_data(top, period):
    text = top + "".join(f"\n{period.format(at)},{row}" for at, row in enumerate(BODY.split(), 1))
    for read in table(text), table(text, header_row=1):
        assert (read["x"], read["y"]) == (X, Y)
    assert "descri" in notes(text)


def test_a_group_title_does_not_name_dated_series():
    assert list(table(",Real,Real\nyear,x,y\nActual,,\n1990,5,1\n1991,7,2\n")) == ["year", "x", "y"]


def test_aligned_columns_one_blank_apart_are_not_joined_as_thousands():
    read = table("""\
                mpg cyl  disp
Mazda RX4      21.0   6 160.0
Datsun 710     22.8   4 108.0
Hornet 4 Drive 21.4   6 258.0
Valiant        18.1   6 225.0
""")
    assert read["column 1"] == ["Mazda RX4", "Datsun 710", "Hornet 4 Drive", "Valiant"]
    assert (read["cyl"], read["disp"]) == ([6, 4, 6, 6], [160, 108, 258, 225])


def test_a_gap_in_aligned_text_is_found_by_its_place():
    assert table("  a   b   c\n  1       3\n 10  20  30\n     21  31\n 12  22  32\n") == {
        "a": [1, 10, None, 12],
        "b": [None, 20, 21, 22],
        "c": [3, 30, 31, 32],
    }


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (";", ["0,9", "1.200", "3"], [0.9, 1200, 3]),
        (";", ["1,234", "2,345", "3,000"], [1.234, 2.345, 3]),
        ("\t", ["0,900", "1,200", "3"], [0.9, 1.2, 3]),
        ("\t", ["0.900", "1.200", "3"], [0.9, 1.2, 3]),
        ("\t", ["1,234", "1,234,567", "3"], [1234, 1234567, 3]),
        (";", ["1 234,5", "1\xa0000", "−3"], [1234.5, 1000, -3]),
        (";", ["1'234.5", "12.-", "-"], [1234.5, 12, None]),
        (",", ['"12,34,567"', '"₹1,000"', '"(1,200)"'], [1234567, 1000, -1200]),
        (",", ["1.234", "2.345", "300"], [1.234, 2.345, 300]),
        (",", [".", "..", "5"], [None, None, 5]),
        (",", [".a", "#N/A", "1E+3"], [None, None, 1000]),
        ("   ", ["1 234,5", "12 000,25", "7"], [1234.5, 12000.25, 7]),
    ],
)
def test_a_column_has_one_number_format(separator, cells, values):
    rows = zip(["x", "7", "9", "8"], ["y", *cells], strict=True)
    assert table("\n".join(map(separator.join, rows)))["y"] == values


def test_another_column_shows_the_decimal_mark():
    assert table("x\ty\n1,5\t1.234\n2\t2.345\n")["y"] == [1234, 2345]
    assert table("x;y\n1.5;$1,234\n2;$2,345\n")["y"] == [1234, 2345]


@pytest.mark.parametrize(
    "text",
    [
        "x\ty\n1\t1,234\n2\t2,345",
        "x;y\n1;1.234\n2;2.345",
        "x;y\n1;1,234\n2;498",
        "x;y\n1;1,234\n2;$2,345",
        "x;y\n1;1.5\n2;2,5",
    ],
)
def test_an_ambiguous_file_names_its_cell_and_option(text):
    with pytest.raises(AmbiguousFile, match=r"“1[.,]\d+” in row 2") as question:
        read_text(text)
    assert question.value.option == "decimal"
    assert len({table(text, decimal=mark)["y"][0] for mark in question.value.choices}) == 2


def test_a_list_of_answers_does_not_turn_points_into_thousands_marks():
    with pytest.raises(AmbiguousFile, match="“y”"):
        read_text('answers,y\n"1,2",1.234\n3,2.345\n')


def test_cells_that_are_no_numbers_are_counted_and_quoted():
    text = "x,y\n1,5\n\n2,1O\n3,1e999\n4,6\n5,#DIV/0!\n6,<5\n7,7\n"
    assert table(text)["y"] == [5, None, None, 6, None, None, 7]
    assert re.search("4 cells .* “1O” in row 4, “1e999” in row 5, “#DIV/0!” in row 7, …", notes(text))


def test_doubtful_readings_are_told():
    assert "taken as the header" in notes("2019,2020\n" + BODY)
    assert "one name short" in notes("x y\nA 1 2\nB 3 5\n")
    assert "percent" in notes("x,y\n1,45%\n2,0.5\n")
    assert "$, €" in notes("x,y\n1,$4\n2,€5\n")
    assert "row 3" in notes("x,y,z\n1,2,3\n4,5\n7,8,8\n")


def test_eurostat_flags_are_dropped_in_its_files_only():
    body = "\t2019 \t2020 \nAT\t10 p\t: c\nBE\t20 \t5 e\nCY\t40 \t7 \n"
    assert table("geo\\time" + body)["2019"] == [10, 20, 40]
    assert table("geo" + body)["2019"] == [None, 20, 40]


def test_na_is_missing_text_except_among_country_codes():
    read = table("code,kind,x\nNA,NA,1\nDE,big,2\n")
    assert (read["code"], read["kind"]) == (["NA", "DE"], ["", "big"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,x,y\nChad,1,2\nKorea, Rep.,3,4\nPeru,5,6\n", "Row 3"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "Row 2"),
        ("name,x\nA,2,5\nB,3,5\n", "Row 2"),
        ("x,y\n1,2,5\n2,3,5\n3,7,25\n", "Row 2"),
        ("x,y,city\n1,2,Rome\n1,234,5,Paris\n3,4,Oslo\n", "Row 3"),
        ("a b c\n1 22 3\n4444 5\n777 8 9\n1 2 3\n", "Row 3"),
        ('name,x,y\nA,1,2\n"B,3,4\nC,5,6\n"D",7,8\n', "line 3"),
        ('x,y\n"1","2"\n"3","4', "line 3"),
        ("x,y\n", "no rows"),
        (" \n\n", "empty"),
        ("a,b\nc,d\n", "no column of numbers"),
    ],
)
def test_a_broken_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_options_overrule_the_file():
    assert table("1,2\n3,4\n", header_row=1) == {"1": [3], "2": [4]}
    assert table("x,y\n1,2\n3,4\n", header_row=0)["column 1"] == [None, 1, 3]
    assert table("1,2\n3,4\n", separator="semicolon") == {"column 1": [1.2, 3.4]}


@pytest.mark.parametrize(
    "options", [{"header_row": -1}, {"header_row": 9}, {"separator": "ab"}, {"decimal": ";"}, {"encoding": "hex"}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(InputError):
        table(BODY, **options)


def test_aligned_text_may_be_padded_with_the_blanks_of_a_web_page():
    data = read_text("x    y\n1    20\n2    35\n4    41\n".replace(" ", "\xa0")).data
    assert (data["x"].values.tolist(), data["y"].values.tolist()) == ([1, 2, 4], [20, 35, 41])

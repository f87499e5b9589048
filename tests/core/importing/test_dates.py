"""Dates and durations in their many spellings, and the look-alikes that are numbers."""

import datetime

import numpy as np
import pytest

from core.data.meaning import Doubt
from core.importing.meaning.decisions import decisions_about, question_about
from core.importing.meaning.overruling import Overruling
from core.importing.reading import read_text
from support.read_columns import DAYS, column, shown, table

MONTHS = ["2019-11", "2019-12", "2020-01"]
QUARTERS = ["2019-Q3", "2019-Q4", "2020-Q1"]
DAY_SPELLINGS = (
    "%Y-%m-%d|%Y/%m/%d|%d/%m/%Y|%m/%d/%Y|%m/%d/%y|%d.%m.%Y|%d.%m.%y|%d%b%Y|%d-%b-%y|%B %d, %Y|%a, %d %b %Y|%Y%m%d"
)
MONTH_SPELLINGS = "%Y-%m|%YM%m|%Ym%m|%m/%Y|%m.%Y|%Y.%m|%Y%m|%b-%y|%B %Y|%Y %b|%Y:%m|%Y-M%m|%Y年%m月|%b %y|%y-%b|%Y_%m"
QUARTER_SPELLINGS = "{y}-Q{q}|{y}q{q}|{y} Q{q}|Q{q} {y}|{q}Q{y}|{y}:{q}|{y}-T{q}|{y}.{q}|{y}{q}|{q}. Quartal {y}"


@pytest.mark.parametrize("spelling", [*DAY_SPELLINGS.split("|"), "%Y-%m-%d 00:00:00-05:00"])
def test_days_are_linear_in_years(spelling):
    days = [datetime.date.fromisoformat(day) for day in DAYS]
    read = column("when", [day.strftime(spelling) for day in days])
    assert (shown(read), read.meaning.question) == (DAYS, None)
    assert np.diff(read.values) * 365.25 == pytest.approx([60, 14], abs=1e-8)
    assert read.values[0] < 2020 < read.values[1]


@pytest.mark.parametrize("spelling", MONTH_SPELLINGS.split("|"))
def test_a_month_is_a_twelfth_of_a_year(spelling):
    read = column("when", [datetime.date.fromisoformat(f"{month}-01").strftime(spelling) for month in MONTHS])
    assert (shown(read), read.values.tolist()) == (
        MONTHS,
        pytest.approx([2020 - 2 / 12, 2020 - 1 / 12, 2020], abs=1e-11),
    )


@pytest.mark.parametrize("spelling", QUARTER_SPELLINGS.split("|"))
def test_quarters(spelling):
    read = column("when", [spelling.format(y=quarter[:4], q=quarter[-1]) for quarter in QUARTERS])
    assert (shown(read), read.values.tolist()) == (QUARTERS, [2019.5, 2019.75, 2020])


@pytest.mark.parametrize(
    ("cells", "written"),
    [
        (["1. März 2020", "3 juil. 2020", "5 de enero de 2021"], ["2020-03-01", "2020-07-03", "2021-01-05"]),
        (["2020-W01", "2020-W53"], ["2019-12-30", "2020-12-28"]),
        (["1/13/2020 1:30 PM", "1/14/2020 12:05 AM"], ["2020-01-13 13:30:00", "2020-01-14 00:05:00"]),
        (["2020-03-29T01:30:00+01:00", "2020-03-29T03:30:00+02:00"], ["2020-03-29 00:30:00", "2020-03-29 01:30:00"]),
        (
            ["2024/02/02 1:30:00 PM GMT+1", "2024/02/03 9:00:00 AM GMT-5"],
            ["2024-02-02 12:30:00", "2024-02-03 14:00:00"],
        ),
        (["24.01.15", "03.07.19", "11.02.16"], ["2015-01-24", "2019-07-03", "2016-02-11"]),
        (["2020 III", "2020 IV", "2021 I"], ["2020-Q3", "2020-Q4", "2021-Q1"]),
        (["2020Q01", "2020Q02"], ["2020-Q1", "2020-Q2"]),
        (["2020-9", "2020-10"], ["2020-09", "2020-10"]),
        (["01.02.2020", "01.03.2020"], ["2020-02-01", "2020-03-01"]),
        (["01/01/2020", "01/01/2021"], ["2020-01-01", "2021-01-01"]),
    ],
)
def test_other_spellings_need_no_question(cells, written):
    read = column("when", cells)
    assert (shown(read), read.meaning.question) == (written, None)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("rate", "1.2018 1.1995 1.2034 1.2101"),
        ("eurusd", "1.2018 1.1995 1.2034 1.2001"),
        ("id", "201801 201802 201803 201804"),
        ("x", "201811 201812 201813 201901"),
        ("price", "195003 201805 199912"),
        ("date", "2001.04 2001.12 2001.21"),
        ("zip", "20001 20002 20003 20004"),
        ("season", "2008-09 2009-10 2010-11"),
        ("term", "2020-1 2020-2 2021-1"),
        ("salary", "45306 45342 45364"),
        ("day", ["Jan 19", "Jan 26", "Feb 02", "Feb 09", "Feb 16", "Mar 02"]),
        ("day", "10-Jan 14-Feb 20-Mar"),
        ("version", "1.2.10 1.3.11 2.1.12"),
        ("result", "2:1 0:3 1:1"),
        ("name", "May June April"),
        ("date", "2001 2002 2003 2004"),
        ("date", "1901 1911 2001 2011"),
        ("pay", "42000 31500 52500 61000 22000 41500 72000"),
        ("time", "12500 21000 31500"),
        ("day", "101 102 103 104"),
        ("seat", "240101 240102 240103 240104 240105 240106"),
        ("id", "100101 100102 100201 100202 100301 100302"),
        ("population", "120315 250811 91203"),
        ("part", "4711-01 4711-02 4712-01"),
    ],
)
def test_what_only_looks_like_a_date_is_left_alone(name, cells):
    meaning = column(name, cells).meaning
    assert (meaning.time, meaning.question) == (None, None)


def test_a_year_and_a_digit_are_a_quarter_under_that_name():
    assert shown(column("quarter", "2019-3 2019-4 2020-1")) == QUARTERS


def test_a_series_by_year_quarter_and_month_is_read_by_month():
    months = [datetime.date(2019, month, 1).strftime("%Y %b").upper() for month in range(1, 13)]
    read = column("Title", ["2019", "2019 Q1", "2019 Q2", "2019 Q3", "2019 Q4", *months])
    assert shown(read) == [""] * 5 + [f"2019-{month:02}" for month in range(1, 13)]


def test_a_time_of_day_counts_in_hours():
    assert column("time", ["9:30 AM", "12:15 PM", "1:45 pm"]).values.tolist() == [9.5, 12.25, 13.75]


def test_day_or_month_first_is_asked_unless_another_column_shows_it():
    data = table("day", "01/02/2024 03/02/2024 05/04/2024")
    question = question_about(data["day"])
    assert [answer.title for answer in question.alternatives] == ["Day first: 2024-02-01", "Month first: 2024-01-02"]
    for day_first, first in (True, "2024-02-01"), (False, "2024-01-02"):
        settled = Overruling(day_first=day_first).applied_to(data)["day"]
        assert (shown(settled)[0], question_about(settled)) == (first, None)
    told = read_text("a,b,y\n01/02/2024,01/13/2024,1\n03/02/2024,01/14/2024,2\n").data["a"]
    assert (shown(told), told.meaning.question) == (["2024-01-02", "2024-03-02"], None)


def test_digits_that_may_be_months_are_asked_about():
    data = table("t", "201801 201802 201803")
    assert data["t"].meaning.question is Doubt.DATE_OR_NUMBER
    assert shown(Overruling(kinds=["t=date"]).applied_to(data)["t"]) == ["2018-01", "2018-02", "2018-03"]
    assert question_about(Overruling(kinds=["T=number"]).applied_to(data)["t"]) is None


@pytest.mark.parametrize(
    "cells", ["201811 201812 201901", "11.2018 12.2018 1.2019", "20200131 20200229 20200331", "45306 45342"]
)
def test_dates_of_digits_go_back_to_the_same_numbers(cells):
    (decision,) = decisions_about(read := column("date", cells))
    assert decision.alternatives[0].change(read).values.tolist() == [*map(float, cells.split())]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [("21:30 22:45 9:03", [21.5, 22.75, 9.05]), ("59:30 1:02:15", [59.5, 62.25]), ("21:30:00 8:15:00", [21.5, 8.25])],
)
def test_durations_are_numbers(cells, numbers):
    assert column("time", cells).values.tolist() == pytest.approx(numbers)


def test_a_total_below_dates_is_excluded_and_a_slip_is_quoted():
    imported = read_text("date,x,y\n" + "".join(f"2020-01-{d},{d},1{d}\n" for d in (13, 14, 32, 16)) + "Total,75,475")
    assert shown(imported.data["date"]) == ["2020-01-13", "2020-01-14", "", "2020-01-16", ""]
    assert imported.data.excluded.tolist() == [False] * 4 + [True]
    assert "1 (“2020-01-32”)" in imported.notes[-1]


def test_a_typed_date_is_read_only_where_it_is_one_date():
    days, months = column("d", DAYS), column("m", MONTHS)
    assert [days.meaning.number_of(text) for text in ("29 Feb 2020", "1/2/2020", "2020-02-30")] == [
        days.values[1],
        None,
        None,
    ]
    assert months.meaning.number_of("2019-12-01") == months.meaning.number_of("Dec 2019") == months.values[1]
    assert days.meaning.name_of(days.meaning.number_of("2020-Q2")) == "2020-04-01"


def every(step, count, first="2023-11-20"):
    return [datetime.date.fromisoformat(first) + datetime.timedelta(step * at) for at in range(count)]


FIRSTS_OF_MONTHS = [datetime.date(2018 + at // 12, 1 + at % 12, 1) for at in range(20)]


@pytest.mark.parametrize("spelling", ["%y%m%d", "%d%m%y", "%m%d%y", "%d%m%Y", "%m%d%Y"])
@pytest.mark.parametrize(
    "days", [every(1, 60), every(7, 12), every(7, 12)[::-1], every(7, 12) * 2, every(30, 30, "1998-05-17")]
)
def test_days_of_six_or_eight_digits_are_dates_and_go_back_to_the_same_numbers(spelling, days):
    cells = [day.strftime(spelling) for day in days]
    read = column("date", cells)
    assert (shown(read), read.meaning.question) == ([*map(str, days)], None)
    (decision,) = decisions_about(read)
    assert decision.alternatives[0].change(read).values.tolist() == [*map(float, cells)]


@pytest.mark.parametrize("days", [FIRSTS_OF_MONTHS, every(9, 30, "2004-01-05")])
def test_short_dates_are_not_taken_for_old_months_or_a_count_of_days(days):
    assert shown(column("date", [day.strftime("%y%m%d") for day in days])) == [*map(str, days)]


@pytest.mark.parametrize("cells", ["112019 122019 012020", "1911 1912 2001"])
def test_other_months_of_digits(cells):
    assert shown(column("month", cells)) == MONTHS


@pytest.mark.parametrize(("spelling", "day_first"), [("%d%m%Y", True), ("%m%d%Y", False)])
def test_digits_whose_day_and_month_could_be_swapped_are_asked_about(spelling, day_first):
    cells = [day.strftime(spelling) for day in FIRSTS_OF_MONTHS]
    data = table("date", cells)
    assert data["date"].meaning.question is Doubt.DAY_OR_MONTH_FIRST
    settled = Overruling(day_first=day_first).applied_to(data)
    assert shown(settled["date"]) == [*map(str, FIRSTS_OF_MONTHS)]
    assert Overruling(kinds=["date=number"]).applied_to(settled)["date"].values.tolist() == [*map(float, cells)]


def test_digits_whose_year_could_be_at_either_end_are_asked_about():
    data = table("date", "240115 220320 230518")
    assert [(answer.title, answer.option) for answer in question_about(data["date"]).alternatives] == [
        ("YYMMDD: 2024-01-15", "--kind date=YYMMDD"),
        ("DDMMYY: 2015-01-24", "--kind date=DDMMYY"),
        ("Numbers", "--kind date=number"),
    ]
    assert question_about(Overruling(kinds=["date=date"]).applied_to(data)["date"])
    settled = Overruling(kinds=["date=ddmmyy"]).applied_to(data)["date"]
    assert (shown(settled), question_about(settled)) == (["2015-01-24", "2020-03-22", "2018-05-23"], None)
    assert shown(column("yymmdd", "240115 220320 230518"))[0] == "2024-01-15"


def test_short_dates_under_another_name_are_asked_about():
    data = table("visit", [day.strftime("%y%m%d") for day in every(7, 12)])
    assert data["visit"].meaning.question is Doubt.DATE_OR_NUMBER
    assert shown(Overruling(kinds=["visit=date"]).applied_to(data)["visit"]) == [*map(str, every(7, 12))]


@pytest.mark.parametrize("slip", ["20240231", "99999999", "0"])
def test_one_impossible_date_does_not_turn_the_others_into_numbers(slip):
    data = table("date", [slip, *(day.strftime("%Y%m%d") for day in every(7, 12))])
    assert data["date"].meaning.question is Doubt.DATE_OR_NUMBER
    assert shown(Overruling(kinds=["date=date"]).applied_to(data)["date"]) == ["", *map(str, every(7, 12))]


@pytest.mark.parametrize(
    ("name", "cells", "written"),
    [
        (
            "time",
            "2023123123 2024010100 2024020101",
            ["2023-12-31 23:00:00", "2024-01-01 00:00:00", "2024-02-01 01:00:00"],
        ),
        ("date", "202312312359 202401010001", ["2023-12-31 23:59:00", "2024-01-01 00:01:00"]),
        ("timestamp", "20231231235959 20240101000007", ["2023-12-31 23:59:59", "2024-01-01 00:00:07"]),
        ("week", "202001 202002 202003", ["2019-12-30", "2020-01-06", "2020-01-13"]),
        ("date", "202052 202053 202101", ["2020-12-21", "2020-12-28", "2021-01-04"]),
    ],
)
def test_moments_and_weeks_of_digits(name, cells, written):
    (decision,) = decisions_about(read := column(name, cells))
    assert shown(read) == written
    assert decision.alternatives[0].change(read).values.tolist() == [*map(float, cells.split())]


@pytest.mark.parametrize("spelling", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d"])
@pytest.mark.parametrize("days", [every(7, 12), every(7, 12)[::2] + every(7, 12)[1::2]])
def test_text_that_seems_to_start_with_a_short_year_is_asked_about(spelling, days):
    read = column("when", [day.strftime(spelling) for day in days])
    year_first, day_first, _ = question_about(read).alternatives
    assert shown(year_first.change(read)) == [*map(str, days)]
    assert shown(day_first.change(read))[0] == "2020-11-23"


def test_years_that_are_called_dates_stay_years():
    data = Overruling(kinds=["t=date"]).applied_to(table("t", "2001 2002 2003"))
    assert data["t"].values.tolist() == [2001, 2002, 2003]


def test_a_thirteenth_month_does_not_turn_months_into_weeks():
    data = table("date", "201810 201811 201812 201813 201901 201902")
    assert data["date"].meaning.question is Doubt.DATE_OR_NUMBER
    assert shown(Overruling(kinds=["date=date"]).applied_to(data)["date"])[2:5] == ["2018-12", "", "2019-01"]


def test_a_short_year_that_can_only_come_first():
    assert shown(column("when", "98-12-30 99-01-06")) == ["1998-12-30", "1999-01-06"]


SLIPPED = "15/01/23 28/01/23 14/02/23 29/02/23 13/03/23 27/03/23 10/04/23 24/04/23"


@pytest.mark.parametrize("mark", ["/", "."])
def test_one_impossible_day_does_not_move_the_year_to_the_front(mark):
    assert shown(column("date", SLIPPED.replace("/", mark)))[2:5] == ["2023-02-14", "", "2023-03-13"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (SLIPPED.replace("/", ""), ["2023-02-14", "", "2023-03-13"]),
        ("230115 230128 230214 230229 230313 230327 230410 230424", ["2023-02-14", "", "2023-03-13"]),
    ],
)
def test_one_impossible_day_among_digits_is_asked_about(cells, expected):
    read = column("date", cells)
    assert expected in [shown(answer.change(read))[2:5] for answer in question_about(read).alternatives[:-1]]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("steps per day", "10250 11980 10730 12460 11315 12890 10540 12075"),
        ("time", "10523 11840 12207 10968"),
        ("Month Sales", "101250 120480 110975 92340"),
        ("sales per week", "197736 203951 205143 208211"),
        ("postcode", "10115 10117 10119 10178 10243 10245 10405"),
    ],
)
def test_amounts_and_codes_stay_numbers_whatever_word_of_time_their_name_holds(name, cells):
    read = column(name, cells)
    assert (read.values.tolist(), read.meaning.question) == ([*map(float, cells.split())], None)

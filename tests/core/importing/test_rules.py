"""Each named rule, on a case that it is for and on a look-alike that it must leave alone."""

import numpy as np
import pytest

from core.importing.table import header_rules, totals
from core.importing.table.evidence import Evidence, Tally
from core.importing.text import separator

ROWS = [[1, 12], [2, 17], [4, 11], [6, 25], [3, 10], [4, 15]]  # the sums are 20 and 90


def suspect(label, numbers, **place):
    columns = list(np.array([*ROWS, numbers], float).T)
    return totals.Suspect(
        [label] if label else [], Evidence(columns, 6, [Tally.of(c[:6]) for c in columns], 6), **place
    )


SUMMARY_CASES = {
    totals.is_named_summary: (suspect("Total", [21, 99]), suspect("Total", [0.5, 3])),
    totals.is_statistic_below_summary: (suspect("Max", [6, 25], after_summary=True), suspect("Max", [6, 25])),
    totals.is_set_apart_and_fits: (suspect("", [20, 7], after_gap=True), suspect("", [19, 7], after_gap=True)),
    totals.is_last_and_beyond_chance: (
        suspect("", [20, 90], is_last=True),
        suspect("", [20, 90], is_last=True, after_own_sum=True),
    ),
    totals.is_first_and_beyond_chance: (suspect("Spain", [20, 90], is_first=True), suspect("Spain", [20, 90])),
    totals.mentions_summary_and_fits: (suspect("All regions", [20, 90]), suspect("All Saints", [7, 30])),
    totals.is_full_marks: (suspect("Points Possible", [10, 30]), suspect("Max", [10, 30])),
    totals.is_whole_above_its_parts: (suspect("World", [50, 300]), suspect("Jurassic World", [50, 300])),
}


@pytest.mark.parametrize("rule", totals.CLOSING_RULES + totals.EDGE_RULES)
def test_a_rule_for_summaries(rule):
    assert [rule(row) for row in SUMMARY_CASES[rule]] == [True, False]


HEADER_CASES = {
    header_rules.is_mostly_words: ("a,b,7 1,2,3", "a,5,7 1,2,3"),
    header_rules.is_even_run_of_years: ("2001,2002,2003 1990,1950,7", "2001,2002,2005 1990,1950,7"),
    header_rules.is_years_above_other_numbers: ("2001,2002,2005 1,2,3", "2001,2002,2005 1990,1950,1960"),
    header_rules.is_name_and_rising_counts: ("dose,1,2,5 1,2,3,4", "dose,5,2,1 1,2,3,4"),
    header_rules.counts_from_zero: ("0,1,2 0.5,1.5,2.5", "0,1,2 3,4,5"),
}


@pytest.mark.parametrize("rule", header_rules.RULES)
def test_a_rule_for_headers(rule):
    def candidate(text):
        row, *below = (line.split(",") for line in text.split())
        return header_rules.Candidate(row, below, frozenset(range(len(row))))

    assert [rule(candidate(text)) for text in HEADER_CASES[rule]] == [True, False]


SEPARATOR_CASES = {
    separator.splits_pasted_phrases: (" ", ["Route 66", "Route 9"], ["5 66", "7 9"]),
    separator.is_tab_that_only_aligns: ("\t", ["1\t\t2", "300\t4"], ["1\t\t2", "3\t4\t5"]),
    separator.is_blank_inside_cells: (" ", ["1 000;2", "3 000;4"], ["1 2", "3 4", "5 6;7"]),
    separator.splits_single_numbers: (",", ["x", "1,5", "2,5"], ["x,y", "1,5", "2,5"]),
}


@pytest.mark.parametrize("rule", [*separator.OBJECTIONS, separator.splits_single_numbers])
def test_a_rule_for_separators(rule):
    mark, *texts = SEPARATOR_CASES[rule]
    assert [rule(mark, separator.TextSample(lines, is_pasted=True)) for lines in texts] == [True, False]

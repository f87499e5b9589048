"""Finds rows that sum or average the others. Left in, one of them would push R² toward 1."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.data.dataset import Column, Floats
from core.importing.table.evidence import Evidence, Tally

Texts = NDArray[np.object_]

_TOTAL = (
    r"(?:(?:grand|sub|overall|zwischen|gesamt|sous)[- ]?)?(?:totals?|totale|totaal|totalt|sums?|summe|somme|suma)|"
    r"total (?:général|general|geral)|(?:ins)?gesamt|gesamtergebnis|zusammen|razem|celkem|итого|всего|合计|合計|σ|∑"
)
_MEAN = r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde"
_SUMMARY = rf"(?i)\W*(?:{_TOTAL}|{_MEAN})\W*(?:\(.*\)\W*)?"
_MENTIONS_TOTAL = rf"(?i)\b(?:{_TOTAL})\b"
_MENTIONS = rf"(?i)\b(?:{_TOTAL}|{_MEAN}|all|overall|world|ensemble|media)\b"
_ENDS_AS_SUMMARY = rf"(?i)\b(?:{_TOTAL}|{_MEAN}|^world)\W*$"
_STATISTIC = (
    r"(?i)(?:median|min(?:imum)?|max(?:imum)?|n|count|range|var(?:iance)?|s\.?d|std?\.? ?(?:dev|deviation)?|"
    r"standard deviation|standardabweichung|écart[- ]type|(?:stdev|var)\.?[sp]|s\.e|(?:std?\.?|standard) ?err(?:or)?|"
    r"(?:high|low)(?:est|(?:est)? score)|mode|iqr|correl(?:ation)?|skew(?:ness)?|kurtosis|x̄|[xy]-?bar)\W*"
)
_FULL_MARKS = (
    r"(?i)(?:(?:points|marks) (?:possible|available)|(?:max(?:imum|\.)?|possible|full) (?:points|marks|score)|"
    r"out of|max(?:imale|\.)? punkt(?:e|zahl))\W*"
)
_CLOSING_ROWS = 8
_COLUMNS_WEIGHED = 100
_MAX_ROWS_WITH_SUBTOTALS = 100_000


@dataclass(frozen=True)
class Summaries:
    excluded: dict[int, str]  # row, and its label if any
    suspected: list[int]  # a first or last row with some sign of a summary, but too little


@dataclass(frozen=True)
class Suspect:
    """A row at the top or near the end of a table, with all that the rules ask about it."""

    labels: list[str]
    evidence: Evidence
    is_first: bool = False
    is_last: bool = False
    lacks_name: bool = False  # where the rows above have one
    after_gap: bool = False
    after_summary: bool = False
    after_own_sum: bool = False  # the row above is data, and yet sums those above it, as in 1, 1, 2, 4, 8

    def is_called(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, label) for label in self.labels)

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, label) for label in self.labels)


def is_named_summary(row: Suspect) -> bool:
    return row.is_called(_SUMMARY) and not row.evidence.is_below_all


def is_statistic_below_summary(row: Suspect) -> bool:
    """Max is a person, unless he follows a total or a blank row."""
    return row.is_called(_STATISTIC) and (row.after_summary or row.after_gap)


def is_set_apart_and_fits(row: Suspect) -> bool:
    return (row.lacks_name or row.after_gap or row.mentions(_MENTIONS)) and row.evidence.fits_most


def is_last_and_beyond_chance(row: Suspect) -> bool:
    return row.is_last and not row.after_own_sum and row.evidence.is_beyond_chance(has_name=bool(row.labels))


def is_first_and_beyond_chance(row: Suspect) -> bool:
    return row.is_first and row.evidence.is_beyond_chance(has_name=True)


def mentions_summary_and_fits(row: Suspect) -> bool:
    return row.mentions(_MENTIONS) and row.evidence.fits_most


def is_whole_above_its_parts(row: Suspect) -> bool:
    return row.mentions(_ENDS_AS_SUMMARY) and row.evidence.exceeds_sums


def is_full_marks(row: Suspect) -> bool:
    """A gradebook lists the points that can be reached as if they were a student's."""
    return row.is_called(_FULL_MARKS)


# A closing row is weighed against the rows above it, and the first or last row against all the others.
CLOSING_RULES = (is_named_summary, is_statistic_below_summary, is_set_apart_and_fits, is_last_and_beyond_chance)
EDGE_RULES = (is_first_and_beyond_chance, mentions_summary_and_fits, is_whole_above_its_parts, is_full_marks)


def find_summaries(columns: list[Column], closing_words: list[str], after_gap: set[int]) -> Summaries:
    """`closing_words` label the last rows from their numeric columns; `after_gap` follow a blank row."""
    search = _Search(columns, closing_words, after_gap)
    search.judge_closing_rows()
    search.judge_edge_rows()
    return Summaries(dict(sorted(search.excluded.items())), sorted(search.suspected - set(search.excluded)))


class _Search:
    def __init__(self, columns: list[Column], closing_words: list[str], after_gap: set[int]) -> None:
        self._numbers = [column.values for column in columns if column.is_numeric][:_COLUMNS_WEIGHED]
        self._texts = [column.values for column in columns if not column.is_numeric][:_COLUMNS_WEIGHED]
        self._naming = [columns[0], *[column for column in columns if not column.is_numeric][:1]]
        self._length, self._after_gap = len(columns[0].values), after_gap
        self._words = dict(enumerate(closing_words, self._length - len(closing_words)))
        self.excluded = _subtotals(self._texts, self._numbers) if self._length <= _MAX_ROWS_WITH_SUBTOTALS else {}
        self.suspected: set[int] = set()
        # Every suspect is weighed against the rows in the middle, so those are added up only once.
        self._closing = range(max(2, self._length - _CLOSING_ROWS), self._length)
        self._edge_rows = [0, *self._closing]
        subtotals = [at - 1 for at in self.excluded if 0 < at < self._closing.start]
        middles = (column[1 : self._closing.start] for column in self._numbers)
        self._middle = [Tally.of(np.delete(middle, subtotals) if subtotals else middle) for middle in middles]

    def judge_closing_rows(self) -> None:
        pending: dict[int, str] = {}  # summaries, unless data follow them
        after_own_sum = False
        for at in self._closing:
            if at in self.excluded:
                continue
            row = self._closing_row(at, {*self.excluded, *pending}, after_own_sum)
            if is_named_summary(row) and row.evidence.fits_most:
                self.excluded[at] = row.labels[0]
            elif any(rule(row) for rule in CLOSING_RULES):
                pending[at] = next(iter(row.labels), "")
            elif at == self._length - 2 and row.evidence.sums_all and self._weigh(at + 1, at, ()).averages_all:
                pending |= {at: "", at + 1: ""}  # a row of sums and a row of means, neither with a name
                break
            else:
                pending, after_own_sum = {}, row.evidence.sums_all
                if row.is_last and at > 2 and after_own_sum:
                    self.suspected.add(at)
        self.excluded |= pending

    def judge_edge_rows(self) -> None:
        for at in (0, self._length - 1) if self._length > 2 else ():
            if at in self.excluded or not (labels := self._labels(at)):
                continue
            row = Suspect(labels, self._weigh(at, self._length, [at, *self.excluded]), is_first=at == 0)
            if any(rule(row) for rule in EDGE_RULES):
                self.excluded[at] = labels[0]
            elif row.mentions(_ENDS_AS_SUMMARY) and not row.evidence.is_below_all:
                self.suspected.add(at)

    def _closing_row(self, at: int, summaries: set[int], after_own_sum: bool) -> Suspect:
        labels = self._labels(at) + ([self._words[at]] if self._words.get(at) else [])
        names_end = any(column.present[max(0, at - 5) : at].all() and not column.present[at] for column in self._naming)
        return Suspect(
            labels,
            self._weigh(at, at, summaries),
            is_last=at == self._length - 1,
            lacks_name=names_end and not labels,
            after_gap=at in self._after_gap,
            after_summary=at - 1 in summaries,
            after_own_sum=after_own_sum,
        )

    def _weigh(self, row: int, first_rows: int, without: Iterable[int]) -> Evidence:
        """The row against so many first rows of the table."""
        left_out = set(without)
        edges = [at for at in self._edge_rows if at < first_rows and at not in left_out]
        others = [middle + Tally.of(column[edges]) for middle, column in zip(self._middle, self._numbers, strict=True)]
        return Evidence(self._numbers, row, others, first_rows - sum(at < first_rows for at in left_out))

    def _labels(self, row: int) -> list[str]:
        """What is said of this row and of no other nearby: "Total" can be a category, as of age or sex."""
        nearby = slice(max(0, row - 5000), row + 5000)
        return [text[row] for text in self._texts if text[row] and np.count_nonzero(text[nearby] == text[row]) == 1]


def _subtotals(texts: list[Texts], numbers: list[Floats]) -> dict[int, str]:
    """Rows named as totals that sum the rows since the last such row, or since the top."""
    named: dict[int, str] = {}
    for text in texts:
        cells = text.tolist()
        labels = set(filter(re.compile(_MENTIONS_TOTAL).search, set(cells)))
        rows = [row for row, cell in enumerate(cells) if cell in labels] if labels else []
        if 3 * len(rows) <= len(cells):
            named |= {row: cells[row] for row in rows}
    found, start = {}, 0
    for row in sorted(named):
        group = [column[start : row + 1] for column in numbers]
        evidence = Evidence(group, row - start, [Tally.of(column[:-1]) for column in group], row - start)
        if evidence.fits_most and (evidence.sums == evidence.filled or re.fullmatch(_SUMMARY, named[row])):
            found[row] = named[row]
        start = row + 1
    return found

"""The signs by which one row shows that it names the numeric columns below it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.importing.cells import CellKind, Row, kind_of, text_of
from core.importing.table.row_kinds import YEAR, count_kind, is_dated_like


@dataclass(frozen=True)
class Candidate:
    """A row that may be the header. Only its cells in the `numeric` columns tell."""

    row: Row
    below: list[Row]
    numeric: frozenset[int]

    @cached_property
    def words(self) -> int:
        return count_kind(self.row, CellKind.WORD, self.numeric)

    @cached_property
    def numbers(self) -> dict[int, str]:
        """Its cells that are numbers, by their places."""
        places = [at for at in sorted(self.numeric) if at < len(self.row)]
        return {at: text_of(self.row[at]) for at in places if kind_of(self.row[at]) is CellKind.NUMBER}

    @cached_property
    def counts(self) -> list[int]:
        """Its numbers, if they are all short and whole, as those that name columns are."""
        texts = self.numbers.values()
        return [*map(int, texts)] if self.below and all(text.isdecimal() and len(text) < 5 for text in texts) else []

    @cached_property
    def steps(self) -> list[int]:
        return [right - left for left, right in pairwise(self.counts)]

    @cached_property
    def numbers_below(self) -> list[str]:
        cells = (text_of(row[at]) for row in self.below for at in self.numbers if at < len(row))
        return [cell for cell in cells if kind_of(cell) is CellKind.NUMBER]

    @cached_property
    def holds_years(self) -> bool:
        return bool(self.counts) and all(map(YEAR.fullmatch, self.numbers.values()))

    @property
    def has_name(self) -> bool:
        return any(kind_of(cell) is not CellKind.NUMBER for cell in self.row)

    @property
    def has_close_years(self) -> bool:
        widest_step = 50 if self.has_name else 10
        return self.holds_years and any(self.steps) and all(abs(step) <= widest_step for step in self.steps)

    @property
    def years_below(self) -> int:
        return sum(YEAR.fullmatch(cell) is not None for cell in self.numbers_below)


def is_mostly_words(candidate: Candidate) -> bool:
    return candidate.words >= max(1, 2 * len(candidate.numbers)) and not candidate.holds_years


def is_even_run_of_years(candidate: Candidate) -> bool:
    """2000, 2005, 2010 name columns even where most of the data look like years."""
    steps = candidate.steps
    is_even = len(steps) > 1 and len(set(steps)) == 1 and (candidate.has_name or abs(steps[0]) == 1)
    return is_even and candidate.has_close_years and candidate.years_below < len(candidate.numbers_below)


def is_years_above_other_numbers(candidate: Candidate) -> bool:
    is_lone_year = candidate.holds_years and not candidate.steps and candidate.has_name
    stands_among_names = is_lone_year and (candidate.words > 0 or len(candidate.numeric) == 1)
    may_name_columns = candidate.has_close_years or stands_among_names
    return may_name_columns and 2 * candidate.years_below < len(candidate.numbers_below)


def is_name_and_rising_counts(candidate: Candidate) -> bool:
    """As in "dose, 1, 2, 3"."""
    rising = len(candidate.steps) > 1 and min(candidate.steps) > 0 and not candidate.holds_years
    return rising and candidate.words == 1 and min(candidate.numeric) not in candidate.numbers


def counts_from_zero(candidate: Candidate) -> bool:
    """pandas calls columns without names 0, 1, 2."""
    if candidate.words or candidate.counts[:1] != [0] or set(candidate.steps) != {1}:
        return False
    fractions_below = not any(cell.lstrip("-").isdecimal() for cell in candidate.numbers_below)
    return not text_of(candidate.row[0]) or (len(candidate.steps) > 1 and fractions_below)


RULES = (
    is_mostly_words,
    is_even_run_of_years,
    is_years_above_other_numbers,
    is_name_and_rising_counts,
    counts_from_zero,
)


def is_header(row: Row, below: list[Row], numeric: frozenset[int]) -> bool:
    candidate = Candidate(row, below, numeric)
    return any(rule(candidate) for rule in RULES) and not is_dated_like(row, below)

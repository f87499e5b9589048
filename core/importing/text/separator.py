"""Finds what separates the columns of a text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.importing.cells import CellKind, kind_of
from core.importing.text.quoting import csv_rows

ONE_COLUMN = "\x1f"  # a separator that no text holds
_DIGIT = re.compile(r"\d")
_ALSO_IN_NUMBERS = " ,"
_HANDICAP = 0.8  # for those two, which also split 1,5 and 1 000 into what look like numbers


@dataclass(frozen=True)
class TextSample:
    """The first lines that aren't blank."""

    lines: list[str]
    is_pasted: bool = False

    @cached_property
    def splits(self) -> dict[str, list[list[str]]]:
        """The rows that each separator would give."""
        marks = [mark for mark in "\t;|," if any(mark in line for line in self.lines)]
        splits = {mark: list(csv_rows(self.lines, mark)) for mark in marks}
        return splits | {" ": [_words(line) for line in self.lines]}

    @cached_property
    def scores(self) -> dict[str, int]:
        """The digits that each separator leaves inside numbers. "1,5;2,5" has four with ";" and two with ","."""
        return {mark: _digits_in_numbers(row for row in rows if len(row) > 1) for mark, rows in self.splits.items()}


def splits_pasted_phrases(mark: str, sample: TextSample) -> bool:
    """In a paste, "Route 66" and "May 5, 2020" are one cell each."""
    return sample.is_pasted and mark not in ";|" and not _is_table(sample.splits[mark])


def is_tab_that_only_aligns(mark: str, sample: TextSample) -> bool:
    """Tabs that were typed to line the columns up vary in number, while the cells don't."""
    lines = [line.rstrip() for line in sample.lines if "\t" in line.strip()]
    cell_counts = Counter(len(line.split()) for line in lines)
    return mark == "\t" and len(cell_counts) == 1 and len({line.count("\t") for line in lines}) > 1


def is_blank_inside_cells(mark: str, sample: TextSample) -> bool:
    """Where tabs or semicolons split most rows, the blanks belong to the cells."""
    if mark != " ":
        return False
    stronger = ";" if is_tab_that_only_aligns("\t", sample) else ";\t"
    return any(sample.scores.get(other) and _most_split(sample.splits[other]) for other in stronger)


OBJECTIONS = (splits_pasted_phrases, is_tab_that_only_aligns, is_blank_inside_cells)


def find_separator(text: str, pasted: bool = False) -> str:
    """Of the separators that no rule objects to, the one that leaves most digits inside numbers."""
    if pasted and "\t" in text:
        return "\t"
    sample = TextSample([line for line in text[:30_000].split("\n")[:300] if line.strip()] or [""], pasted)
    marks = [mark for mark in sample.splits if not any(objects(mark, sample) for objects in OBJECTIONS)]
    best = max(
        marks, key=lambda mark: sample.scores[mark] * (_HANDICAP if mark in _ALSO_IN_NUMBERS else 1), default=None
    )
    if best is None or not sample.scores[best]:
        return _separator_of_words(sample)
    return ONE_COLUMN if splits_single_numbers(best, sample) else best


def splits_single_numbers(mark: str, sample: TextSample) -> bool:
    """Where each line is also one number, as 1,5 is, only a header can tell. A paste needs no second column."""
    if mark not in _ALSO_IN_NUMBERS or _digits_in_numbers([line] for line in sample.lines) < sample.scores[mark]:
        return False
    headers = [line.strip() for line in sample.lines if kind_of(line) is CellKind.WORD]
    if sample.is_pasted:
        return mark == " " or not any(mark in header for header in headers)
    return bool(headers) and not any(mark in header or " " in header for header in headers)


def _separator_of_words(sample: TextSample) -> str:
    """No separator sets a number apart, so it is the first that splits most lines, if any does."""
    if any(kind_of(line) is CellKind.NUMBER for line in sample.lines):
        return ONE_COLUMN
    marks = (mark for mark in sample.splits if mark != " " and not splits_pasted_phrases(mark, sample))
    return next((mark for mark in marks if _most_split(sample.splits[mark], with_digits_only=False)), ONE_COLUMN)


def _words(line: str) -> list[str]:
    """The line split at blanks, or whole if that would leave a separator stuck to a number."""
    words = re.findall(r'"[^"]*"|[^ \t]+', line)
    stuck = any(re.search(r'\d"?[,;]|[,;]"?-?\d', word) and kind_of(word) is CellKind.WORD for word in words)
    return [line] if stuck else [word.strip('"') for word in words]


def _digits_in_numbers(rows: Iterable[list[str]]) -> int:
    return sum(len(_DIGIT.findall(cell)) for row in rows for cell in row if kind_of(cell) is CellKind.NUMBER)


def _most_split(rows: list[list[str]], with_digits_only: bool = True) -> bool:
    rows = [row for row in rows if not with_digits_only or _DIGIT.search("".join(row))]
    return 2 * sum(len(row) > 1 for row in rows) > len(rows)


def _is_table(rows: list[list[str]]) -> bool:
    """Whether rows hold two numbers, or one below a header that splits in the same way."""
    counts = [sum(kind_of(cell) is CellKind.NUMBER for cell in row) for row in rows]
    headed = len(rows) > 1 and counts[0] == 0 and len({len(row) for row in rows}) == 1
    return 2 * sum(count >= (1 if headed else 2) for count in counts) >= len(rows)

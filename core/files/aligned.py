"""Splits text whose columns are set apart by blanks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from core.files.cells import Kind, Row, Unplaced, kind_of


class Field(NamedTuple):
    text: str
    start: int
    end: int


def _find(pattern: str, line: str) -> list[Field]:
    return [Field(match[0].strip('"'), *match.span()) for match in re.finditer(pattern, line)]


def _at_blanks(line: str) -> list[Field]:
    return _find(r'"[^"]*"|[^ ]+', line)


def _at_wide_gaps(line: str) -> list[Field]:
    return _find(r"[^ ]+(?: [^ ]+)*", line)


def _around_phrases(line: str) -> list[Field]:
    """As at blanks, but words that are one blank apart stay together, as in "New York"."""
    fields: list[Field] = []
    for field in _at_blanks(line):
        last = fields[-1] if fields else None
        if last and field.start == last.end + 1 and kind_of(last.text) is kind_of(field.text) is Kind.WORD:
            fields[-1] = Field(f"{last.text} {field.text}", last.start, field.end)
        else:
            fields.append(field)
    return fields


_METHODS = (_at_blanks, _at_wide_gaps, _around_phrases)


class AlignedText:
    """Learns from the first lines how many columns there are and, if they line up, where."""

    def __init__(self, head: str) -> None:
        lines = head.split("\n")[:400]
        # NIST's reference files describe themselves, tables included, before a header that starts with "Data:".
        starts = [at for at, pair in enumerate(pairwise(lines)) if _starts_data(*pair)]
        self._prose_lines = starts[-1] if starts else 0
        lines = [_plain(line) for line in lines[self._prose_lines :] if line.strip()]
        counts = [_count_numbers(line) for line in lines]
        usual = _most_common([count for count in counts if count])
        full = [at for at, count in enumerate(counts) if count == usual] or [0]
        body = [line for line in lines[full[0] : full[-1] + 1] if _count_numbers(line)]
        above = lines[full[0] - 1] if full[0] else ""

        def merit(method: Callable[[str], list[Field]]) -> tuple[int, bool]:
            rows = [fields for fields in map(method, body) if not any(map(_holds_two_numbers, fields))]
            width = _most_common([len(fields) for fields in rows])
            agree = sum(len(fields) == width for fields in rows) if width > 1 else 0
            return agree, width in (len(_at_blanks(above)), len(_at_wide_gaps(above)))

        self._method = max(_METHODS, key=merit)
        rows = [self._method(line) for line in body]
        named = len(_at_blanks(above))
        widths = [len(fields) for fields in rows]
        self._width = named if named in widths and named > _most_common(widths) else _most_common(widths)
        columns = zip(*(fields for fields in rows if len(fields) == self._width), strict=True)
        spans = [(min(f.start for f in column), max(f.end for f in column)) for column in columns]
        self._spans = spans if all(left[1] < right[0] for left, right in pairwise(spans)) else []

    def split(self, text: str, first_line: int = 1) -> list[Row]:
        return [
            [line.strip()] if number <= self._prose_lines else self._split_line(_plain(line))
            for number, line in enumerate(text.removesuffix("\n").split("\n"), first_line)
        ]

    def _split_line(self, line: str) -> Row:
        for method in (self._method, *_METHODS):
            fields = method(line)
            if len(fields) == self._width and not any(map(_holds_two_numbers, fields)):
                return [field.text for field in fields]
        fields, numbers = _at_blanks(line), _count_numbers(line)
        if not numbers and len(fields) == self._width - 1:  # a header, with no name over the rows' names
            return [field.text for field in fields]
        if placed := self._place(fields):
            return placed
        if not numbers:
            return [line.strip()]
        if len(cells := line.split(" ")) == self._width:
            return list(cells)
        return Unplaced(field.text for field in fields)

    def _place(self, fields: list[Field]) -> Row | None:
        """Puts each field in the column that it stands under. None if two numbers would share one."""
        if not self._spans:
            return None
        cells: list[list[str]] = [[] for _ in self._spans]
        for field in fields:
            overlaps = [min(field.end, end) - max(field.start, start) for start, end in self._spans]
            cells[overlaps.index(max(overlaps))].append(field.text)
        if any(len(cell) > 1 and all(kind_of(text) is Kind.NUMBER for text in cell) for cell in cells):
            return None
        while cells and not cells[-1]:
            cells.pop()
        return [" ".join(cell) for cell in cells]


def _plain(line: str) -> str:
    """With blanks for tabs, for the bars of a drawn table and for what introduces a header."""
    line = line.expandtabs().replace("|", " ")
    return re.sub(r"^(Data:|#)(?= +[^\W\d])", lambda match: " " * len(match[0]), line)


def _starts_data(line: str, next_line: str) -> bool:
    return line.startswith("Data:") and len(line.split()) - 1 == _count_numbers(next_line) > 0


def _count_numbers(line: str) -> int:
    """Missing markers count too, beside at least one number."""
    kinds = [kind_of(field.text) for field in _at_blanks(line)]
    return kinds.count(Kind.NUMBER) + kinds.count(Kind.MISSING) if Kind.NUMBER in kinds else 0


def _holds_two_numbers(field: Field) -> bool:
    return " " in field.text and kind_of(field.text) is Kind.WORD and _count_numbers(field.text) > 1


def _most_common(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)

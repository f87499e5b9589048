"""Splits text whose columns are set apart by blanks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from core.importing.cells import COMMENT_MARK, CellKind, Row, Unplaced, kind_of


class Token(NamedTuple):
    text: str
    start: int
    end: int


Splitter = Callable[[str], list[Token]]


class AlignedText:
    """Learns from the first lines how many columns there are and, if they line up, where."""

    def __init__(self, head: str) -> None:
        lines = head.split("\n")[:400]
        # NIST's reference files describe themselves, with tables, above a header that starts with "Data:".
        starts = [at for at, pair in enumerate(pairwise(lines)) if _starts_data(*pair)]
        self._prose_lines = starts[-1] if starts else 0
        header, data_lines = _header_and_data(lines[self._prose_lines :])
        header_words, header_phrases = len(_at_blanks(header)), len(_at_wide_gaps(header))

        def merit(splitter: Splitter) -> tuple[int, bool]:
            """How many lines it splits into the usual number of cells, and whether the header has as many."""
            rows = [tokens for tokens in map(splitter, data_lines) if not any(map(_holds_two_numbers, tokens))]
            width = _most_common([len(tokens) for tokens in rows])
            # "6 160.0" is one number only if the header says that it is one column.
            if width < 2 or (width != header_phrases and any(map(_joins_digits, rows))):
                return 0, False
            return sum(len(tokens) == width for tokens in rows), width in (header_words, header_phrases)

        splitters: list[Splitter] = [
            _at_blanks,
            _around_phrases,
            partial(_at_gutters, _gutters(data_lines)),
            _at_wide_gaps,
        ]
        self._splitter = max(splitters, key=merit)
        rows = [self._splitter(line) for line in data_lines]
        widths = [len(tokens) for tokens in rows]
        self._width = max(_most_common(widths), header_words if header_words in widths else 0)
        columns = zip(*(tokens for tokens in rows if len(tokens) == self._width), strict=True)
        spans = [(min(token.start for token in column), max(token.end for token in column)) for column in columns]
        self._spans = spans if all(left[1] < right[0] for left, right in pairwise(spans)) else []

    def split(self, text: str, first_line: int = 1) -> list[Row]:
        return [
            [line.strip()]
            if number <= self._prose_lines or line[:1] == COMMENT_MARK
            else self._split_line(_with_blanks(line))
            for number, line in enumerate(text.removesuffix("\n").split("\n"), first_line)
        ]

    def _split_line(self, line: str) -> Row:
        """In the first way that gives every column a cell, or else by where its words stand."""
        has_numbers = _count_numbers(line) > 0
        for splitter in (self._splitter if has_numbers else _at_blanks, _at_blanks, _around_phrases, _at_wide_gaps):
            tokens = splitter(line)
            doubtful = any(map(_holds_two_numbers, tokens)) or (splitter != self._splitter and _joins_digits(tokens))
            if len(tokens) == self._width and not doubtful:
                return [token.text for token in tokens]
        tokens = _at_blanks(line)
        if not has_numbers and len(tokens) == self._width - 1:  # no name stands over the rows' names
            return [token.text for token in tokens]
        if placed := self._place(tokens):
            return placed
        if not has_numbers:
            return [line.strip()]
        if len(cells := line.split(" ")) == self._width:
            return list(cells)
        return Unplaced(token.text for token in tokens)

    def _place(self, tokens: list[Token]) -> Row | None:
        """Puts each token in the column that it stands under. None if two numbers would share one."""
        if not self._spans:
            return None
        cells: list[list[str]] = [[] for _ in self._spans]
        for token in tokens:
            overlaps = [min(token.end, end) - max(token.start, start) for start, end in self._spans]
            cells[overlaps.index(max(overlaps))].append(token.text)
        if any(len(cell) > 1 and all(kind_of(text) is CellKind.NUMBER for text in cell) for cell in cells):
            return None
        while cells and not cells[-1]:
            cells.pop()
        return [" ".join(cell) for cell in cells]


def _find(pattern: str, line: str) -> list[Token]:
    return [Token(match[0].strip('"'), *match.span()) for match in re.finditer(pattern, line)]


def _at_blanks(line: str) -> list[Token]:
    return _find(r'"[^"]*"|[^ ]+', line)


def _at_wide_gaps(line: str) -> list[Token]:
    return _find(r"[^ ]+(?: [^ ]+)*", line)


def _joined(line: str, belong_together: Callable[[Token, Token], bool]) -> list[Token]:
    tokens: list[Token] = []
    for token in _at_blanks(line):
        if tokens and token.start == tokens[-1].end + 1 and belong_together(tokens[-1], token):
            last = tokens.pop()
            token = Token(f"{last.text} {token.text}", last.start, token.end)
        tokens.append(token)
    return tokens


def _around_phrases(line: str) -> list[Token]:
    """Words that are one blank apart stay together, as in "New York"."""
    return _joined(line, lambda left, right: kind_of(left.text) is kind_of(right.text) is CellKind.WORD)


def _at_gutters(gutters: set[int], line: str) -> list[Token]:
    """A single blank after a word splits only where all lines have one, so "Fiat 128" stays together."""
    return _joined(line, lambda left, _: left.end not in gutters and kind_of(left.text) is CellKind.WORD)


def _gutters(lines: list[str]) -> set[int]:
    """The positions at which every line has a blank."""
    return {at for at, column in enumerate(zip_longest(*lines, fillvalue=" ")) if set(column) == {" "}}


def _header_and_data(lines: list[str]) -> tuple[str, list[str]]:
    """The line above the data, and the data: from the first to the last line with the usual count of numbers."""
    lines = [line for line in map(_with_blanks, lines) if any(map(str.isalnum, line))]
    counts = [_count_numbers(line) for line in lines]
    usual = _most_common([count for count in counts if count])
    full = [at for at, count in enumerate(counts) if count == usual]
    if not usual:
        return "", []
    first = full[0]
    while first and 2 * counts[first - 1] > usual:
        first -= 1
    data_lines = [lines[at] for at in range(first, full[-1] + 1) if counts[at]]
    return lines[first - 1] if first else "", data_lines


def _with_blanks(line: str) -> str:
    """With blanks for tabs, for the bars of a drawn table and for what introduces a header."""
    line = line.expandtabs().replace("|", " ")
    if "\xa0" in line:  # a web page pads with these, but a single one between digits groups thousands
        line = re.sub(r"(?<!\d)\xa0|\xa0(?!\d)", " ", line)
    return re.sub(r"^Data:(?= +[^\W\d])", lambda match: " " * len(match[0]), line)


def _starts_data(line: str, next_line: str) -> bool:
    return line.startswith("Data:") and len(line.split()) - 1 == _count_numbers(next_line) > 0


def _count_numbers(line: str) -> int:
    """Missing markers count too, beside at least one number."""
    kinds = [kind_of(token.text) for token in _at_blanks(line)]
    return kinds.count(CellKind.NUMBER) + kinds.count(CellKind.MISSING) if CellKind.NUMBER in kinds else 0


def _holds_two_numbers(token: Token) -> bool:
    return " " in token.text and kind_of(token.text) is CellKind.WORD and _count_numbers(token.text) > 1


def _joins_digits(tokens: list[Token]) -> bool:
    return any(re.search(r"\d \d", token.text) and kind_of(token.text) is CellKind.NUMBER for token in tokens)


def _most_common(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)

"""Decides for each whole column whether it holds numbers, and converts it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from core.data.dataset import Column
from core.importing.cells import CellKind, ColumnPiece, kind_of
from core.importing.conversion.digit_patterns import convert_piece, patterns_of
from core.importing.numbers import is_missing, means_missing, parse_number, unit_of
from core.shortening import excerpt, first_few
from core.translation import tr

UNIT_WORDS = (
    "[kcm]?m[²³23]?|[km]?g|lbs?|oz|ft|in|mi|ha|m?l|°[CF]?|m?s|sec|min|h|hrs?|yrs?|km/h|mph|mpg|kWh?|hp|"
    "years?|months?|weeks?|days?|hours?|minutes?|seconds?|inches|miles|met(?:er|re)s|pounds|tonne?s|tons|"
    "dollars|euros?|usd|eur|gbp|chf|percent|pct|points|persons|people|units?|index|count|number|"
    "thousands?|millions?|billions?|mio\\.?|mrd\\.?|jahre|prozent|anzahl|ans"
)
_WITH_UNIT = rf"(.*1)(\s?(?:{UNIT_WORDS}))\s*"
_EUROSTAT_FLAGS = re.compile(r"(?<=\d) [bcdefimnprsuz]{1,3} *(?=\0|\Z)")
_MISSING_TEXT = frozenset({"N/A", "n/a", "#N/A", "<NA>", "NaN", "NULL", ".", ".."})
_QUOTED_CELLS = 3
_MOST_LEVELS = 15
MOST_WORDS_AMONG_LEVELS = 3
_OR_MORE = r"(?:\s?\+| (?i:(?:years )?(?:or|and) (?:more|older|over|above|higher)))"
_TOP_CODE_ENDING = re.compile(rf"(?<=\d){_OR_MORE}\s*(?=\0|\Z)")
_REASON_FOR_MISSING = re.compile(r"\.[a-z]:\s")  # as in the General Social Survey's ".i: Inapplicable"

RowOf = Callable[[int], int]  # from a place in the column to the row that the user sees


@dataclass
class RawColumn:
    """Its cells are judged by their patterns, in which every digit is a 1, as digit_patterns.py explains."""

    name: str
    pieces: list[ColumnPiece]
    label: str = ""
    may_have_flags: bool = False  # whether Eurostat's letters may follow a number
    on_piece: Callable[[], None] = lambda: None  # reports progress as each piece is surveyed, and converted
    is_numeric: bool = field(init=False)
    mark_counts: Counter[str] = field(init=False)  # for each decimal mark, the cells that only it can read
    doubtful: set[str] = field(init=False)  # patterns that both marks read, as different numbers

    def __post_init__(self) -> None:
        self.dropped_flags = self._drop(_EUROSTAT_FLAGS) if self.may_have_flags else 0
        self._survey()
        self._top_code = self._find_top_code()
        if self._top_code:
            self._drop(_TOP_CODE_ENDING)
            self._survey()
        self._drop_shared_unit()

    @property
    def is_empty(self) -> bool:
        return not self._number_count and not any(pattern.strip() for pattern in self._patterns)

    @property
    def percentages(self) -> int:
        """How many of its numbers a workbook stores as shares and shows as percentages."""
        return sum(piece.percentages for piece in self.pieces)

    @property
    def missing_markers(self) -> set[str]:
        return set(filter(is_missing, self._patterns))

    def is_plain(self, decimal: str) -> bool:
        """Whether each cell is missing, or bare digits with at most this decimal mark."""
        plain = rf" *[-+]?[01{decimal}]*1[01{decimal}]*([eE][-+]?1+)? *"
        return bool(self._number_count) and all(
            re.fullmatch(plain, pattern) or is_missing(pattern) for pattern in self._patterns
        )

    @property
    def mixes_short_and_grouped(self) -> bool:
        """Whether 498 stands beside 2,666, as it does where the mark groups thousands."""
        return any(re.fullmatch(r"\D*111?\D*", pattern) for pattern in self._patterns)

    def find(self, wanted: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
        """The place and text of each cell whose pattern is wanted."""
        start = 0
        for piece, counts in zip(self.pieces, self._piece_patterns, strict=True):
            if patterns := set(filter(wanted, counts)):
                pairs = zip(piece.cells(), patterns_of(piece.text or ""), strict=True)
                yield from ((at, cell) for at, (cell, pattern) in enumerate(pairs, start) if pattern in patterns)
            start += len(piece.stored) if piece.stored is not None else counts.total()

    def as_text(self) -> Column:
        """NA stays, since it may be a place."""
        missing = dict.fromkeys(_MISSING_TEXT, "")
        missing |= {pattern.strip(): "" for pattern in self._patterns if _REASON_FOR_MISSING.match(pattern)}
        texts = []
        for piece in self.pieces:
            self.on_piece()
            cells = list(map(str.strip, piece.cells()))
            shared = dict(zip(cells, cells, strict=True)) | missing  # equal cells share one string
            texts.append(np.fromiter(map(shared.__getitem__, cells), object, len(cells)))
        return Column.of_text(self.name, np.concatenate(texts), self.label)

    def as_numbers(self, decimal: str, row_of: RowOf, notes: list[str]) -> Column:
        converted, unread, quoted, start = [], 0, list[str](), 0
        for piece, counts in zip(self.pieces, self._piece_patterns, strict=True):
            self.on_piece()
            values, failed = convert_piece(piece, counts, decimal)
            unread += len(failed)
            if failed and len(quoted) < _QUOTED_CELLS:
                cells = piece.cells()
                quoted += [quote(cells[at], row_of(start + at)) for at in failed[:_QUOTED_CELLS]]
            converted.append(values)
            start += len(values)
        if unread:
            one = tr("In “{name}”, {cells} is not a number, so it counts as missing.")
            many = tr("In “{name}”, {count:,} cells are not numbers, so they count as missing: {cells}.")
            cells_text = first_few(quoted, _QUOTED_CELLS, unread)
            notes.append((one if unread == 1 else many).format(name=self.name, count=unread, cells=cells_text))
        notes += self._remarks()
        return Column.of_numbers(self.name, np.concatenate(converted), self.label)

    def _drop_shared_unit(self) -> None:
        """A column of "5 kg" and "7 kg" holds numbers, and the unit becomes its label."""
        units = set(map(_unit_after_number, self._words))
        if len(units) != 1 or self._number_count or units <= {"", "s"}:  # "1990s" is a decade
            return
        unit, with_unit = units.pop(), list(self.pieces)
        self._drop(re.compile(rf"(?<=\d){re.escape(unit)}\s*(?=\0|\Z)"))
        self._survey()
        if self.is_numeric:
            self.label = unit.strip()
        else:
            self.pieces = with_unit

    def _find_top_code(self) -> str:
        """The cell "89 or older", if it is the only one of its kind among the numbers."""
        patterns = {word for word in self._words if re.fullmatch(rf" *1+{_OR_MORE} *", word)}
        if not self.is_numeric or not patterns:
            return ""
        cells = {cell.strip() for _, cell in self.find(patterns.__contains__)}
        return cells.pop() if len(cells) == 1 else ""

    def _remarks(self) -> Iterator[str]:
        if self._top_code:
            note = tr("In “{name}”, “{cell}” was read as {number}.")
            yield note.format(name=self.name, cell=self._top_code, number=_TOP_CODE_ENDING.sub("", self._top_code))
        units = {unit_of(pattern) for pattern in self._patterns if kind_of(pattern) is CellKind.NUMBER}
        if self.percentages:
            units.add("%")
        if self._stored_count > self.percentages:
            units.add("")
        if {"%", ""} <= units:
            yield tr("In “{name}”, only some numbers have a percent sign. Each was read as written: 45% is 45.").format(
                name=self.name
            )
        if len(units - {""}) > 1:
            yield tr("“{name}” mixes {units}. The numbers were read as written, and not converted.").format(
                name=self.name, units=", ".join(sorted(units - {""}))
            )

    def _drop(self, suffix: re.Pattern[str]) -> int:
        total = 0
        for at, piece in enumerate(self.pieces):
            if piece.text:
                text, count = suffix.subn("", piece.text)
                self.pieces[at], total = replace(piece, text=text), total + count
        return total

    def _survey(self) -> None:
        """Counts the patterns, and decides from them whether the column holds numbers."""
        self._piece_patterns: list[Counter[str]] = []
        self._patterns, self._words, self.mark_counts, self.doubtful = Counter[str](), Counter[str](), Counter(), set()
        stored = (piece.stored for piece in self.pieces if piece.stored is not None)
        self._stored_count = sum(int(np.count_nonzero(np.isfinite(numbers))) for numbers in stored)
        self._number_count = self._stored_count
        for piece in self.pieces:
            self.on_piece()
            self._piece_patterns.append(Counter(() if piece.text is None else patterns_of(piece.text)))
            self._patterns.update(self._piece_patterns[-1])
            for pattern, count in self._piece_patterns[-1].items():
                self._tally(pattern, count)
            if len(self._words) > 500 and self._words.total() > 10 * self._number_count:
                break  # names, each with a pattern of its own
        self.is_numeric = self._holds_numbers()

    def _holds_numbers(self) -> bool:
        """A few words among numbers are the file's own marks for a missing value, or levels such as grade K or 3+."""
        has_numbers_mostly = self._number_count >= self._words.total()
        if len(self._words) > _MOST_LEVELS:
            return has_numbers_mostly
        levels = {word: count for word, count in self._words.items() if "1" in word or not means_missing(word)}
        if not levels:
            return self._number_count > 1 or has_numbers_mostly
        are_levels = (
            len(levels) <= MOST_WORDS_AMONG_LEVELS
            and all("1" not in word or _TOP_CODE_ENDING.search(word) for word in levels)
            and min(levels.values()) > 1
            and 20 * sum(levels.values()) > self._number_count
        )
        return self._number_count >= max(1, sum(levels.values())) and not (are_levels and self._has_few_levels())

    def _has_few_levels(self) -> bool:
        """Whether the numbers are a few small whole ones that come again and again."""
        numbers = [cell for cell in self.pieces[0].cells()[:500] if kind_of(cell) is CellKind.NUMBER]
        levels = set(map(str.strip, numbers))
        is_few = len(levels) <= min(_MOST_LEVELS, len(numbers) / 2)
        return is_few and all(level.isdecimal() and int(level) <= _MOST_LEVELS for level in levels)

    def _tally(self, pattern: str, count: int) -> None:
        kind = kind_of(pattern)
        if kind is CellKind.WORD:
            self._words[pattern] += count
        elif kind is CellKind.NUMBER:
            self._number_count += count
            with_point, with_comma = parse_number(pattern, "."), parse_number(pattern, ",")
            if with_point is None or with_comma is None:
                self.mark_counts["," if with_point is None else "."] += count
            elif with_point != with_comma:
                self.doubtful.add(pattern)


def _unit_after_number(pattern: str) -> str:
    match = "1" in pattern and re.fullmatch(_WITH_UNIT, pattern)
    return match[2] if match else ""


def quote(cell: str, row: int) -> str:
    return tr("“{cell}” in row {row}").format(cell=excerpt(cell), row=row)

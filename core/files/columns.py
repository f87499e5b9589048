"""Decides for each whole column whether it holds numbers, and converts it.

Cells are judged by their shape: the text with every digit written as 1. A million cells have a few dozen
shapes, so the rules of numbers.py run a few dozen times and float() does the rest.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from core.dataset import Column, Floats
from core.files.cells import JOINT, Kind, Part, kind_of
from core.files.numbers import is_missing, parse_number, shortened, unit_of
from core.translation import tr

UNIT_WORDS = (
    "[kcm]?m[²³23]?|[km]?g|lbs?|oz|ft|in|mi|ha|m?l|°[CF]?|m?s|sec|min|h|hrs?|yrs?|km/h|mph|mpg|kWh?|hp|"
    "years?|months?|weeks?|days?|hours?|minutes?|seconds?|inches|miles|met(?:er|re)s|pounds|tonne?s|tons|"
    "dollars|euros?|usd|eur|gbp|chf|percent|pct|points|persons|people|units?|index|count|number|"
    "thousands?|millions?|billions?|mio\\.?|mrd\\.?|jahre|prozent|anzahl|ans"
)
_SHAPE = str.maketrans("0123456789\x01", "11111111110")
_LEADING_ZERO = re.compile(r"(?<![\d.,])0(?=\d{0,2}[.,]\d{3}(?!\d))")
_LIKE_THOUSANDS = re.compile(r"[.,]111(?!1)")
_WITH_UNIT = re.compile(rf"(.*1)(\s?(?:{UNIT_WORDS}))\s*")
_EUROSTAT_FLAGS = re.compile(r"(?<=\d) [bcdefimnprsuz]{1,3} *(?=\0|\Z)")
_MISSING_TEXT = frozenset({"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "NULL", ".", ".."})
_DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha|day)", re.IGNORECASE)
_QUOTED_CELLS = 3

RowOf = Callable[[int], int]  # from a place in the column to the row that the user sees


@dataclass
class RawColumn:
    name: str
    parts: list[Part]
    label: str = ""
    flagged: bool = False  # whether Eurostat's letters may follow a number
    pulse: Callable[[], None] = lambda: None  # called for each part as it is surveyed, and as it is converted
    is_numeric: bool = field(init=False)
    proves: Counter[str] = field(init=False)  # for each decimal mark, the cells that only it can read
    doubtful: set[str] = field(init=False)  # shapes that both marks read, as different numbers

    def __post_init__(self) -> None:
        self.dropped_flags = self._drop(_EUROSTAT_FLAGS) if self.flagged else 0
        self._survey()
        units = {match[2] if (match := _WITH_UNIT.fullmatch(word)) else "" for word in self._words}
        if len(units) == 1 and (unit := units.pop()) and not self._numbers and unit != "s":  # not "1990s"
            before, self.parts = self.parts, list(self.parts)
            self._drop(re.compile(rf"(?<=\d){re.escape(unit)}\s*(?=\0|\Z)"))
            self._survey()
            self.parts, self.label = (self.parts, unit.strip()) if self.is_numeric else (before, self.label)

    @property
    def is_empty(self) -> bool:
        return not self._numbers and not any(shape.strip() for shape in self._shapes)

    @property
    def is_plain(self) -> bool:
        """Whether float() reads every cell."""
        return bool(self._numbers) and all(
            re.fullmatch(r" *[-+]?[01.]*1[01.]*([eE][-+]?1+)? *", s) for s in self._shapes
        )

    @property
    def mixes_short_and_grouped(self) -> bool:
        """Whether 498 stands beside 2,666, as it does where the mark groups thousands."""
        return any(re.fullmatch(r"\D*111?\D*", shape) for shape in self._shapes)

    def find(self, wanted: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
        """The place and text of each cell whose shape is wanted."""
        start = 0
        for part, counts in zip(self.parts, self._counts, strict=True):
            if shapes := set(filter(wanted, counts)):
                pairs = zip(part.cells(), _shapes_of(part.text or ""), strict=True)
                yield from ((at, cell) for at, (cell, shape) in enumerate(pairs, start) if shape in shapes)
            start += len(part.stored) if part.stored is not None else counts.total()

    def as_text(self) -> Column:
        # Among two-letter codes, NA is Namibia.
        codes = "NA" in self._shapes and all(len(word) == 2 and word.isupper() for word in self._words)
        missing = dict.fromkeys(() if codes else _MISSING_TEXT, "")
        pieces = []
        for part in self.parts:
            self.pulse()
            cells = list(map(str.strip, part.cells()))
            shared = dict(zip(cells, cells, strict=True)) | missing  # equal cells share one string
            pieces.append(np.fromiter(map(shared.__getitem__, cells), object, len(cells)))
        return Column.of_text(self.name, np.concatenate(pieces), self.label)

    def as_numbers(self, decimal: str, row_of: RowOf, notes: list[str]) -> Column:
        pieces, unread, quoted, start = [], 0, list[str](), 0
        for part, counts in zip(self.parts, self._counts, strict=True):
            self.pulse()
            values, failed = _convert(part, counts, decimal)
            unread += len(failed)
            if failed and len(quoted) < _QUOTED_CELLS:
                cells = part.cells()
                quoted += [quote(cells[at], row_of(start + at)) for at in failed[:_QUOTED_CELLS]]
            pieces.append(values)
            start += len(values)
        if unread:
            one = tr("In “{name}”, {cells} is not a number, so it counts as missing.")
            many = tr("In “{name}”, {count:,} cells are not numbers, so they count as missing: {cells}.")
            cells_text = ", ".join(quoted[:_QUOTED_CELLS]) + (", …" if unread > _QUOTED_CELLS else "")
            notes.append((one if unread == 1 else many).format(name=self.name, count=unread, cells=cells_text))
        notes += self._remarks()
        return Column.of_numbers(self.name, np.concatenate(pieces), self.label)

    def _remarks(self) -> Iterator[str]:
        units = {unit_of(shape) for shape in self._shapes if kind_of(shape) is Kind.NUMBER}
        if "%" in units and ("" in units or any(part.stored is not None for part in self.parts)):
            yield tr("In “{name}”, only some numbers have a percent sign. Each was read as written: 45% is 45.").format(
                name=self.name
            )
        if len(units - {""}) > 1:
            yield tr("“{name}” mixes {units}. The numbers were read as written, and not converted.").format(
                name=self.name, units=", ".join(sorted(units - {""}))
            )

    def _drop(self, suffix: re.Pattern[str]) -> int:
        total = 0
        for at, part in enumerate(self.parts):
            if part.text:
                text, count = suffix.subn("", part.text)
                self.parts[at], total = Part(text, part.stored), total + count
        return total

    def _survey(self) -> None:
        self._counts: list[Counter[str]] = []
        self._shapes, self._words, self.proves, self.doubtful = Counter[str](), Counter[str](), Counter(), set()
        self._numbers = sum(int(np.isfinite(p.stored).sum()) for p in self.parts if p.stored is not None)
        for part in self.parts:
            self.pulse()
            self._counts.append(Counter(() if part.text is None else _shapes_of(part.text)))
            self._shapes.update(self._counts[-1])
            for shape, count in self._counts[-1].items():
                self._tally(shape, count)
            if len(self._words) > 500 and self._words.total() > 10 * self._numbers:
                break  # names, each with a shape of its own
        own_marker = len(self._words) == 1 and self._numbers > 1 and "1" not in next(iter(self._words))
        is_date = _DATE_NAME.search(self.name) and self._is_compact_date()
        self.is_numeric = (self._numbers >= self._words.total() or own_marker) and not is_date

    def _is_compact_date(self) -> bool:
        return all(re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d", cell) for cell in self.parts[0].cells()[:100])

    def _tally(self, shape: str, count: int) -> None:
        kind = kind_of(shape)
        if kind is Kind.WORD:
            self._words[shape] += count
        elif kind is Kind.NUMBER:
            self._numbers += count
            with_point, with_comma = parse_number(shape, "."), parse_number(shape, ",")
            if with_point is None or with_comma is None:
                self.proves["," if with_point is None else "."] += count
            elif with_point != with_comma:
                self.doubtful.add(shape)


def quote(cell: str, row: int) -> str:
    return tr("“{cell}” in row {row}").format(cell=shortened(cell), row=row)


def _shapes_of(text: str) -> list[str]:
    """The zero of 0,123 is kept, since it shows that the comma groups no thousands."""
    text = text.replace("\x01", "\x02")  # frees the character that marks such a zero
    shaped = text.translate(_SHAPE)
    if _LIKE_THOUSANDS.search(shaped):
        shaped = _LEADING_ZERO.sub("\x01", text).translate(_SHAPE)
    return shaped.split(JOINT)


def _convert(part: Part, shapes: Counter[str], decimal: str) -> tuple[Floats, list[int]]:
    """The numbers, and the places of the cells that are neither numbers nor missing."""
    if part.text is None:
        assert part.stored is not None
        return part.stored, []
    readings = {shape: parse_number(shape, decimal) for shape in shapes}
    decoration = set("".join(s for s in shapes if readings[s] is not None)) - set("01eE+-−" + decimal)

    def stripped(text: str) -> str:
        for character in decoration:
            text = text.replace(character, "")
        return text.replace(decimal, ".").replace("−", "-")

    odd = set(shapes)  # the shapes that need the full rules
    for shape, reading in readings.items():
        with suppress(ValueError):
            if float(stripped(shape)) == reading:
                odd.remove(shape)
    cells = plain = stripped(part.text).split(JOINT)
    if all(is_missing(shape) for shape in odd):
        known = {stripped(shape): np.nan for shape in odd}
    else:
        cells = part.text.split(JOINT)
        pairs = zip(cells, _shapes_of(part.text), strict=True)
        known = {cell: _read(cell, decimal) for cell, shape in pairs if shape in odd}
    values = np.fromiter(map(float, map(known.get, cells, plain) if known else plain), np.float64, len(plain))
    failed = np.isinf(values)
    values[failed] = np.nan
    if part.stored is not None:
        values = np.where(np.isnan(part.stored), values, part.stored)
    return values, np.flatnonzero(failed).tolist()


def _read(cell: str, decimal: str) -> float:
    """NaN if the cell is missing, and infinity if it is no number."""
    number = parse_number(cell, decimal)
    return number if number is not None else np.nan if is_missing(cell) else np.inf

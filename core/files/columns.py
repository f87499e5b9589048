"""Decides for each whole column whether it holds numbers and with which decimal mark, and converts it.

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
from core.files.options import AmbiguousFile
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
_QUOTED_CELLS = 3

RowOf = Callable[[int], int]  # from a place in the column to the row that the user sees


@dataclass
class RawColumn:
    name: str
    parts: list[Part]
    label: str = ""
    flagged: bool = False  # whether Eurostat's letters may follow a number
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
        cells = [cell.strip() for part in self.parts for cell in part.cells()]
        shared = dict(zip(cells, cells, strict=True))  # equal cells share one string
        country_codes = all(len(cell) == 2 and cell.isupper() for cell in shared if cell)  # NA is Namibia
        shared.update(dict.fromkeys(() if country_codes else _MISSING_TEXT, ""))
        return Column.of_text(self.name, np.fromiter(map(shared.__getitem__, cells), object), self.label)

    def as_numbers(self, decimal: str, row_of: RowOf, notes: list[str]) -> Column:
        pieces, unread, quoted, start = [], 0, list[str](), 0
        for part, counts in zip(self.parts, self._counts, strict=True):
            values, failed = _convert(part, counts, decimal)
            unread += len(failed)
            if failed and len(quoted) < _QUOTED_CELLS:
                cells = part.cells()
                quoted += [_quote(cells[at], row_of(start + at)) for at in failed[:_QUOTED_CELLS]]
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
            self._counts.append(Counter(() if part.text is None else _shapes_of(part.text)))
            self._shapes.update(self._counts[-1])
            for shape, count in self._counts[-1].items():
                self._tally(shape, count)
            if len(self._words) > 500 and self._words.total() > 10 * self._numbers:
                break  # names, each with a shape of its own
        self.is_numeric = self._numbers >= self._words.total()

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


def convert_columns(
    raw: list[RawColumn], decimal: str | None, separator: str | None, row_of: RowOf, notes: list[str]
) -> tuple[list[Column], str | None]:
    """The columns, and their decimal mark if they share one. Empties `raw`, to free its text on the way."""
    numeric = [column for column in raw if column.is_numeric]
    proved = {_proved_mark(column, row_of) for column in numeric if column.proves and not decimal}
    if any(column.dropped_flags for column in numeric):
        notes.append(tr("Eurostat’s flags, such as p for provisional, were dropped and their numbers kept."))
    del numeric
    columns, used = [], set()
    while raw:
        column = raw.pop(0)
        if not column.is_numeric:
            columns.append(column.as_text())
            continue
        mark = decimal
        if not mark and column.proves:
            mark = _proved_mark(column, row_of)
        elif not mark and column.doubtful:
            mark = next(iter(proved)) if len(proved) == 1 else _usual_mark(column, separator, proved, row_of, notes)
        used |= {mark} if mark else set()
        columns.append(column.as_numbers(mark or ".", row_of, notes))
    return columns, decimal or (None if len(used) > 1 else next(iter(used | proved), "."))


def _proved_mark(column: RawColumn, row_of: RowOf) -> str:
    """A few cells with the other mark are slips, and get quoted as such. More than that is a question."""
    (mark, count), *other = column.proves.most_common()
    if other and count < 10 * other[0][1]:
        point, comma = (
            next(column.find(lambda shape, m=m: kind_of(shape) is Kind.NUMBER and parse_number(shape, m) is None))  # type: ignore[misc]
            for m in ",."
        )
        raise AmbiguousFile(
            tr("“{name}” has both decimal marks: {point} and {comma}. Say which one is meant.").format(
                name=column.name, point=_quote(point[1], row_of(point[0])), comma=_quote(comma[1], row_of(comma[0]))
            ),
            "decimal",
            (".", ","),
        )
    return mark


def _usual_mark(column: RawColumn, separator: str | None, proved: set[str], row_of: RowOf, notes: list[str]) -> str:
    """Where every number is like 1,234 or 1.234, only the custom of the kind of file can decide."""
    at, cell = next(column.find(column.doubtful.__contains__))
    written = {mark for mark in ".," for shape in column.doubtful if mark in shape}
    decimals_only = not proved and not column.mixes_short_and_grouped
    if written == {"."} and (separator == "," or (decimals_only and separator not in ("\t", ";"))):
        return "."
    if written == {","} and separator == "," and not proved:
        mark, note = ".", tr("Commas inside numbers were read as thousands marks, as is usual in a CSV file.")
    elif written == {","} and separator == ";" and decimals_only:
        mark, note = ",", tr("Commas inside numbers were read as decimal marks, as is usual between semicolons.")
    else:
        small, large = sorted((parse_number(cell, mark) or 0.0 for mark in ".,"), key=abs)
        raise AmbiguousFile(
            tr(
                "In “{name}”, {cell} could mean {small} or {large}, and no other cell shows which. "
                "Say whether the decimal mark is a point or a comma."
            ).format(name=column.name, cell=_quote(cell, row_of(at)), small=f"{small:g}", large=f"{large:g}"),
            "decimal",
            (".", ","),
        )
    notes += [] if note in notes else [note]
    return mark


def _quote(cell: str, row: int) -> str:
    return tr("“{cell}” in row {row}").format(cell=shortened(cell), row=row)


def _shapes_of(text: str) -> list[str]:
    """The zero of 0,123 is kept, since it shows that the comma groups no thousands."""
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

"""Reads HTML tables and Excel's XML spreadsheets, which websites often hand out as ".xls"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from core.errors import InputError
from core.importing.cells import RawTable, Row
from core.importing.formats.sheets import SheetFacts, sheet_table
from core.importing.numbers import parse_number
from core.importing.percentages import Percent, is_percent_format
from core.limits import check_sheet, check_table
from core.progress import Progress
from core.translation import tr

_ROW_TAGS, _CELL_TAGS = ("tr", "row"), ("td", "th", "cell")  # the last of each is Excel's
_ENDS_CELL = ("table", *_ROW_TAGS, *_CELL_TAGS)  # HTML need not close its cells
_HIDDEN_TAGS = ("script", "style", "comment")


class MarkupTables(HTMLParser):
    """Each table is a sheet."""

    def __init__(self, pieces: Iterator[tuple[str, float]], progress: Progress, whole: bool) -> None:
        super().__init__()
        self._tables: dict[str, list[Row]] = {}
        self._open: list[list[Row]] = []  # tables nest
        self._name: str | None = None
        self._text: list[str] | None = None  # of the open cell
        self._span = 1
        self._is_number = self._hidden = False
        self._style = ""  # the one being defined, or the open cell's
        self._percent_styles: set[str] = set()
        self._covered: dict[int, int] = {}  # for a column, the last row that a cell above reaches
        self._merged: dict[int, list[tuple[int, int, int]]] = {}  # for the id of a table, as in SheetFacts
        for piece, done in pieces:
            progress(0.5 * done)
            self.feed(piece)
            if not whole and done < 1:
                self._open.clear()
                break
        if self._open:
            raise InputError(tr("It ends in the middle of a table, so it was probably cut short."))
        if not self._tables:
            raise InputError(tr("It is a web page or XML with no table in it."))
        self.sheets = tuple(self._tables)

    def table(self, name: str) -> RawTable:
        rows = self._tables[name]
        facts = SheetFacts(merged=self._merged.get(id(rows), []))
        width = max(map(len, rows), default=0)
        full_rows = ([*row, *[""] * (width - len(row))] if facts.merged else row for row in rows)
        return sheet_table(full_rows, facts, range(len(rows)), range(width))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.removeprefix("ss:")
        given = {name.removeprefix("ss:"): value or "" for name, value in attrs}
        if tag in _ENDS_CELL:
            self._end_cell()
        if tag == "worksheet":
            self._name = given.get("name")
        elif tag == "style":
            self._style = given.get("id", "")
        elif tag == "table":
            self._open.append([])
            self._tables[self._name or f"Table {len(self._tables) + 1}"] = self._open[-1]
            self._name, self._covered = None, {}
        elif tag in _ROW_TAGS and self._open:
            self._start_row(self._open[-1], given)
        elif tag in _CELL_TAGS and self._open and self._open[-1]:
            self._start_cell(self._open[-1], given)
        elif tag == "data":
            self._is_number = self._is_number or given.get("type") == "Number"
        elif tag == "sup":  # so that 12 with a footnote 3 is not 123
            self.handle_data("^")
        elif tag in ("br", "p", "div"):  # nor are two numbers on two lines one
            self.handle_data(" ; " if self._ends_in_digit() else " ")
        self._hidden = self._hidden or tag in _HIDDEN_TAGS

    def _start_row(self, rows: list[Row], given: dict[str, str]) -> None:
        """Excel's XML leaves out empty rows and cells, and gives the next one its index."""
        index = _whole_number(given, "index", 0)
        check_sheet(index, 10)
        rows.extend([] for _ in range(max(1, index - len(rows))))

    def _start_cell(self, rows: list[Row], given: dict[str, str]) -> None:
        row, index = rows[-1], _whole_number(given, "index", 0)
        self._span = max(1, _whole_number(given, "colspan", 1 + _whole_number(given, "mergeacross", 0)))
        check_table(len(rows), max(len(row), index) + self._span)
        while len(row) < index - 1 or self._covered.get(len(row), 0) >= len(rows):
            row.append("")
        check_sheet(len(rows), len(row) + self._span)
        last_row = len(rows) + _whole_number(given, "rowspan", 1 + _whole_number(given, "mergedown", 0)) - 1
        if last_row > len(rows):
            self._merged.setdefault(id(rows), []).append((len(rows) - 1, last_row - 1, len(row)))
        self._covered.update(dict.fromkeys(range(len(row), len(row) + self._span), last_row))
        self._text, self._is_number, self._style = [], False, given.get("styleid", "")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag in _ENDS_CELL:
            self._end_cell()
        if tag == "table" and self._open:
            self._open.pop()
        self._hidden = self._hidden and tag not in _HIDDEN_TAGS

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self._hidden:
            self._text.append(data)
        elif self._hidden:  # the parser hands over a style's inside as text
            codes = re.findall(r'Format="([^"]*)"', data)
            if any(is_percent_format(unescape(code).replace("Percent", "%")) for code in codes):
                self._percent_styles.add(self._style)

    def _ends_in_digit(self) -> bool:
        return "".join(self._text or ()).rstrip()[-1:].isdecimal()

    def _end_cell(self) -> None:
        if self._text is not None:
            text = " ".join("".join(self._text).split()).removesuffix(" ;")
            text = re.sub(r"\^\[\w+\]", "", text)  # a footnote such as Wikipedia's [3]
            number = parse_number(text, ".") if self._is_number else None
            if number is not None and self._style in self._percent_styles:
                number = Percent.of_stored(number)
            self._open[-1][-1] += [text if number is None else number, *[""] * (self._span - 1)]
            self._text = None


def _whole_number(attributes: dict[str, str], name: str, default: int) -> int:
    text = attributes.get(name, "")
    return int(text[:9]) if text.isdecimal() else default

"""What python-calamine does not tell of an xlsx sheet: percentages, filters and formulas with no result."""

from __future__ import annotations

import posixpath
from string import digits
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from core.importing.formats.sheets import SheetFacts
from core.importing.percentages import is_percent_format
from core.limits import MAX_SHEET_CELLS, check_sheet
from core.progress import Progress

_PIECE_BYTES = 1 << 20
_MAY_BE_PERCENT = (b"%", b'Id="9"', b'Id="10"', b"Id='")  # formats 9 and 10 are Excel's own 0% and 0.00%
_FORMULA_OR_FILTER = (b"<f", b":f>", b":f ", b"hidden=", b"filterColumn")


class XlsxFacts:
    def __init__(self, package: ZipFile, progress: Progress) -> None:
        self._package, self._progress = package, progress
        self._members = {name.replace("\\", "/").lower(): name for name in package.namelist()}
        book = ElementTree.fromstring(self._read("xl/workbook.xml"))
        links = ElementTree.fromstring(self._read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        self._paths = {
            sheet.get("name"): posixpath.normpath(targets[value]).lstrip("/").lower()
            for sheet in book.iterfind(".//{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id") and value in targets
        }
        self._awaits_calculation = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))
        self._percent_styles = (
            _percent_styles(self._read("xl/styles.xml")) if "xl/styles.xml" in self._members else set()
        )

    def of_sheet(self, name: str) -> SheetFacts:
        """Also refuses a sheet that is too large, since python-calamine would fill its whole extent."""
        member, walk = self._members[self._paths[name]], _Walk(self._percent_styles)
        with self._package.open(member) as sheet:
            walk.parser.Parse(sheet.read(4096))
        is_small = 1 < walk.declared_cells <= MAX_SHEET_CELLS
        if is_small and not self._percent_styles and not self._holds_any(member, _FORMULA_OR_FILTER):
            return SheetFacts()  # walking every cell would double the time of the read
        walk = _Walk(self._percent_styles)
        with self._package.open(member) as sheet:
            while piece := sheet.read(_PIECE_BYTES):
                self._progress(0.0)
                walk.parser.Parse(piece)
                check_sheet(walk.rows, walk.columns)
        if self._awaits_calculation and not walk.has_result:  # some writers save 0 in place of each result
            for row, column in walk.zero_results:
                walk.facts.unsaved_formulas[row].append(column)
        walk.facts.has_filter |= walk.has_filter_range and walk.facts.hidden_rows > 0
        return walk.facts

    def _read(self, name: str) -> bytes:
        return self._package.read(self._members[name])

    def _holds_any(self, member: str, marks: tuple[bytes, ...]) -> bool:
        with self._package.open(member) as sheet:
            piece = b""
            while more := sheet.read(_PIECE_BYTES):
                self._progress(0.0)
                piece = piece[-20:] + more
                if any(mark in piece for mark in marks):
                    return True
        return False


def _percent_styles(styles: bytes) -> set[str]:
    """Their places in the list of cell styles, as a cell's attribute gives them."""
    if not any(mark in styles for mark in _MAY_BE_PERCENT):
        return set()  # most workbooks need not wait for openpyxl's import
    from openpyxl.styles.numbers import BUILTIN_FORMATS, NumberFormat

    # Only the number formats are handed to openpyxl, which would refuse a workbook for one unusual font.
    tree = ElementTree.fromstring(styles)
    own = map(NumberFormat.from_tree, tree.iterfind("{*}numFmts/{*}numFmt"))
    codes = BUILTIN_FORMATS | {number_format.numFmtId: number_format.formatCode for number_format in own}
    used = (codes.get(int(style.get("numFmtId", 0)), "") for style in tree.iterfind("{*}cellXfs/{*}xf"))
    return {str(place) for place, code in enumerate(used) if is_percent_format(code)}


class _Walk:
    """Goes once through a sheet's XML."""

    def __init__(self, percent_styles: set[str]) -> None:
        self.facts = SheetFacts()
        self.rows = self.columns = self.declared_cells = 0
        self.has_result = self.has_filter_range = False
        self.zero_results: list[tuple[int, int]] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self._percent_styles = percent_styles
        self._row = self._column = -1
        self._cell: dict[str, str] = {}
        self._result: list[str] = []

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell = attributes
                self._column = _column_of(attributes["r"]) if "r" in attributes else self._column + 1
            case "v" | "is":
                self.rows, self.columns = max(self.rows, self._row + 1), max(self.columns, self._column + 1)
                if self._cell.get("s", "0") in self._percent_styles:
                    self.facts.percentages[self._row].append(self._column)
                if self.parser.EndElementHandler:  # set only inside a formula's cell, since it slows the parser
                    self.parser.CharacterDataHandler = self._result.append
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
                self.facts.hidden_rows += attributes.get("hidden") in ("1", "true")
            case "f":
                self.parser.EndElementHandler = self._end_in_formula_cell
            case "dimension":
                corner = attributes.get("ref", "").rpartition(":")[2]
                last_row = corner.removeprefix(corner.rstrip(digits))
                self.declared_cells = (_column_of(corner) + 1) * int(last_row or 0)
            case "autoFilter" | "tablePart":
                self.has_filter_range = True
            case "filterColumn":
                self.facts.has_filter |= attributes.get("hiddenButton") != "1" and attributes.get("showButton") != "0"

    def _end_in_formula_cell(self, tag: str) -> None:
        if tag.rpartition(":")[2] != "c":
            return
        result = "".join(self._result).strip()
        if result == "0":
            self.zero_results.append((self._row, self._column))
        elif result or self._cell.get("t") == "str":
            self.has_result = True
        else:
            self.facts.unsaved_formulas[self._row].append(self._column)
        self._result.clear()
        self.parser.EndElementHandler = self.parser.CharacterDataHandler = None


def _column_of(reference: str) -> int:
    """0 for "A7", and 26 for "AA7"."""
    column = 0
    for letter in reference.rstrip(digits).upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1

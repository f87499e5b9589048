"""Reads the sheets of xlsx, xls and ods workbooks."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any, BinaryIO
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from core.dataset import Cell
from core.errors import InputError
from core.files.cells import JOINT, Batch, Grid, Row
from core.files.imported import Progress
from core.files.limits import MAX_WORKBOOK_BYTES, check_bytes, check_sheet
from core.translation import tr

_CELLS_IN_BATCH = 30_000
_PIECE_BYTES = 1 << 20
_FILLED_COLUMN = re.compile(rb""" r=["']([A-Z]+)\d+["'][^>/]*>""")
_FILLED_ROW = re.compile(rb""" r=["'][A-Z]+(\d+)["'][^>/]*>""")


class Workbook:
    def __init__(self, file: BinaryIO, progress: Progress, start_only: bool) -> None:
        self.notes: tuple[str, ...] = ()
        with _damage_told():
            if file.read(2) == b"PK":
                if _shows_percentages(file):
                    self.notes = (tr("A cell formatted as a percentage is read as Excel stores it: 45% is 0.45."),)
                file = _checked_package(file, progress, start_only)
            file.seek(0)
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)
        self._loaded: CalamineSheet | None = None

    def grid(self, name: str) -> Grid:
        return Grid(self._batches(name))

    def _batches(self, name: str) -> Iterator[Batch]:
        if self._loaded is None or self._loaded.name != name:
            with _damage_told():
                self._loaded = self._book.get_sheet_by_name(name, load_merged_cells=False)
        sheet = self._loaded
        if sheet.end is None:
            return
        rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        read = 0
        count = max(200, _CELLS_IN_BATCH // sheet.width)
        while batch := list(islice(rows, count + (0 if read else sheet.end[0] - sheet.height + 1))):
            read += len(batch)
            yield Batch([_plain_cells(row) for row in batch], read / (sheet.end[0] + 1))


def _plain_cells(values: list[Any]) -> Row:
    return [value if type(value) is float else _plain(value) for value in values]


def _plain(value: object) -> Cell:
    if isinstance(value, str):
        return value.replace(JOINT, "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return float(value)
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


@contextmanager
def _damage_told() -> Iterator[None]:
    locked = tr("It is protected by a password. Save a copy without one.")
    damaged = tr("It is damaged, cut short, or not a workbook. Fetch it again, or save it anew.")
    try:
        yield
    except PasswordError:
        raise InputError(locked) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, NotImplementedError, ValueError):
        raise InputError(damaged) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # how Rust code fails; the class cannot be imported
            raise InputError(damaged) from None
        raise


def _checked_package(file: BinaryIO, progress: Progress, start_only: bool) -> BinaryIO:
    """Measures the sheets first: the library fills a sheet's whole extent, and aborts if memory runs out."""
    with zipfile.ZipFile(file) as package:
        names = package.namelist()
        if any(member.flag_bits & 1 for member in package.infolist()):
            raise PasswordError
        if "xl/workbook.bin" in names:
            raise InputError(tr("It is a binary Excel workbook (xlsb). Save it as xlsx or CSV."))
        if "content.xml" not in names and not any(name.lower().startswith("xl/") for name in names):
            raise InputError(tr("It is a zip archive, and no workbook. Unpack it, and open the table inside."))
        check_bytes(sum(member.file_size for member in package.infolist()), MAX_WORKBOOK_BYTES)
        if "content.xml" in names:
            if b"encryption-data" in (package.read(m) if (m := "META-INF/manifest.xml") in names else b""):
                raise PasswordError
            with package.open("content.xml") as content:
                _OdsExtent().check(content, progress)
            return file
        if start_only:
            file = _first_rows(package)
    with zipfile.ZipFile(file) as package:
        for name in filter(_is_sheet, names):
            with package.open(name) as sheet:
                _check_xlsx_extent(sheet, progress)
    return file


def _shows_percentages(file: BinaryIO) -> bool:
    with zipfile.ZipFile(file) as package:
        styled = [name for name in ("xl/styles.xml", "content.xml") if name in package.namelist()]
        start = package.open(styled[0]).read(_PIECE_BYTES) if styled else b""
    in_use = start.partition(b"<cellXfs")[2].partition(b"</cellXfs>")[0]
    formats = [b"9", b"10", *re.findall(rb'numFmtId="(\d+)" formatCode="[^"&\\]*%', start)]
    return b'value-type="percentage"' in start or any(b'numFmtId="%s"' % code in in_use for code in formats)


def _is_sheet(name: str) -> bool:
    return re.fullmatch(r"xl/(worksheets/)?[^/]*sheet[^/]*\.xml|xl/worksheets/[^/]+", name, re.IGNORECASE) is not None


def _first_rows(package: zipfile.ZipFile) -> BinaryIO:
    """A copy of an xlsx workbook with its long sheets cut short."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as short:
        for name in package.namelist():
            with package.open(name) as member:
                content = member.read(_PIECE_BYTES if _is_sheet(name) else -1)
                if _is_sheet(name) and b"</sheetData>" not in content and b"</row>" in content:
                    content = content.rpartition(b"</row>")[0] + b"</row></sheetData></worksheet>"
                else:
                    content += member.read()
            short.writestr(name, content)
    return copy


def _check_xlsx_extent(sheet: IO[bytes], progress: Progress) -> None:
    rows = columns = 0
    piece = b""
    while more := sheet.read(_PIECE_BYTES):
        progress(0.0)
        piece = piece[-200:] + more
        for letters in set(_FILLED_COLUMN.findall(piece)):
            columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
        last_rows = _FILLED_ROW.findall(piece[-5000:]) or _FILLED_ROW.findall(piece)  # rows come in order
        rows = max([rows, *map(int, last_rows)])
        check_sheet(rows, columns)


class _OdsExtent:
    """ODS writes a run of equal rows or cells once, with a count. All its sheets are loaded at once."""

    def __init__(self) -> None:
        self._row = self._column = self._rows = self._columns = self._earlier_cells = 0

    def check(self, content: IO[bytes], progress: Progress) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        while piece := content.read(_PIECE_BYTES // 4):
            progress(0.0)
            parser.Parse(piece)
            self._check()

    def _check(self) -> None:
        check_sheet(self._rows, self._columns, self._earlier_cells)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag.endswith("table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "office:value" in attributes:
                self._rows, self._columns = self._row, max(self._columns, self._column)
        elif tag == "table:table-row":
            self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            self._check()
            self._earlier_cells += self._rows * self._columns
            self._row = self._rows = self._columns = 0

"""Opens a data file of any kind, which its content decides, never its name."""

from __future__ import annotations

import io
import re
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError
from core.importing.cells import ColumnPiece, RawTable, Row, RowBatch, text_of
from core.importing.export_marks import without_marks
from core.importing.formats.recognising import START_BYTES, Format, not_read_by_name, recognise
from core.importing.formats.unpacking import unpacked
from core.importing.imported import FileKind, Imported, Preview
from core.importing.options import AUTOMATIC, ReadOptions
from core.importing.table.assembly import read_table
from core.importing.table.books import Book, find_sheet, has_two_numeric_columns, listed_sheets
from core.importing.table.declared import read_declared
from core.importing.table.layout import find_layout
from core.importing.table.merged_cells import with_merged_cells_repeated
from core.importing.table.turning import turned
from core.importing.text.decoding import decoded_pieces, find_encoding, pieces_of
from core.importing.text.separator import ONE_COLUMN
from core.importing.text.splitting import split_text
from core.importing.variables import DeclaredTable
from core.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, MAX_UNPACKED_BYTES, MAX_WORKBOOK_BYTES, check_bytes
from core.progress import Progress
from core.translation import tr

PREVIEW_ROWS = 100
_MARKUP_START = r"\s*<(?:\?xml|!doctype|!--|html|head|body|meta|style|div|table[\s>]|workbook)"


def read_file(path: Path, options: ReadOptions = AUTOMATIC, progress: Progress | None = None) -> Imported:
    """`progress` is told the share done, from 0 to 1. Whatever it raises ends the read and is passed on."""
    with _stop_passed_on(), _failure_named(path):
        return _Reader(options, progress).read_path(path)


def read_text(text: str, options: ReadOptions = AUTOMATIC) -> Imported:
    """A whole table from the clipboard."""
    pieces = ((piece, 1.0) for piece in pieces_of(io.StringIO(text, newline=None)))
    try:
        return _Reader(options).read_pieces(pieces, len(text))
    except InputError as error:
        error.args = (tr("The pasted text cannot be read. {cause}").format(cause=error),)
        raise


def preview_file(path: Path, options: ReadOptions = AUTOMATIC) -> Preview:
    """Reads only the start of a long file, so its end can still hold a surprise. Raises no InputError."""
    reader = _Reader(options, start_only=True)
    imported, problem = None, None
    try:
        with _failure_named(path):
            whole = reader.read_path(path)
        imported = replace(whole, data=whole.data.take(slice(PREVIEW_ROWS)))
    except InputError as error:
        problem = error
    rows = reader.first_rows[: PREVIEW_ROWS + (reader.options.header_row or 0)]
    width = max(map(len, rows), default=0)
    raw = tuple((*map(text_of, row), *[""] * (width - len(row))) for row in rows)
    return Preview(reader.kind, reader.sheets, reader.options, raw, imported, problem)


class _Stopped(Exception):
    """Carries the caller's own exception past the handlers that would take it for a fault of the file."""


@contextmanager
def _stop_passed_on() -> Iterator[None]:
    try:
        yield
    except _Stopped as stopped:
        raise stopped.args[0] from None


class _Reader:
    """Keeps what it has learned so far, which a preview shows even if the read fails."""

    def __init__(self, options: ReadOptions, progress: Progress | None = None, start_only: bool = False) -> None:
        self.kind = FileKind.TEXT
        self.options = options  # as far as they are settled; `_asked` are the caller's own
        self.sheets: tuple[str, ...] = ()
        self.first_rows: list[Row] = []
        self._asked, self._listener, self._start_only = options, progress, start_only
        self._done = 0.0

    def read_path(self, path: Path) -> Imported:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(tr("It is a folder.") if path.is_dir() else tr("It is not an ordinary file."))
        if not status.st_size:
            raise InputError(tr("It is empty."))
        check_bytes(status.st_size, MAX_FILE_BYTES)
        self._progress(0.0)
        with path.open("rb") as file:
            try:
                imported = self._read_content(path, file, status.st_size)
            except InputError as error:
                raise (not_read_by_name(path) or error) from None
        self._progress(1.0)
        return imported

    def read_pieces(self, pieces: Iterator[tuple[str, float]], size: int) -> Imported:
        first = next(pieces, ("", 1.0))
        pieces = chain([first], pieces)
        if re.match(_MARKUP_START, first[0], re.IGNORECASE):
            from core.importing.formats.markup import MarkupTables

            self.kind = FileKind.MARKUP
            check_bytes(size, MAX_MARKUP_BYTES)
            return self._read_book(MarkupTables(pieces, self._progress, whole=not self._start_only))
        source = split_text(pieces, self._asked.separator, self._asked.header_row)
        self.options = replace(
            self.options, sheet=None, separator=None if source.separator == ONE_COLUMN else source.separator
        )
        return self._read_raw(source)

    def _read_content(self, path: Path, file: BinaryIO, size: int) -> Imported:
        """A format's library is imported when the first such file comes."""
        found = recognise(file.read(START_BYTES))
        file.seek(0)
        if found is Format.TEXT:
            return self._read_text_file(file, size)
        if found in (Format.XLSX_OR_ODS, Format.XLS):
            self.kind, self.options = FileKind.WORKBOOK, replace(self.options, separator=None, encoding=None)
            check_bytes(size, MAX_WORKBOOK_BYTES)
            return self._read_book(_open_workbook(found, file, self._progress))
        self.kind = FileKind.STATISTICAL
        if found is Format.COMPRESSED:
            return self._read_unpacked(*unpacked(file, self._progress))
        if found in (Format.R, Format.GRETL):
            check_bytes(size, MAX_UNPACKED_BYTES)
            return self._read_unpacked(found, file.read())
        from core.importing.formats.stata_spss_sas import read_with_readstat

        max_rows = PREVIEW_ROWS if self._start_only else None
        return self._read_declared(read_with_readstat(path, found, self._asked.encoding, self._progress, max_rows))

    def _read_unpacked(self, found: Format, content: bytes) -> Imported:
        if found is Format.GRETL:
            from core.importing.formats.gretl import read_gdt

            return self._read_declared(read_gdt(content, self._progress))
        from core.importing.formats.r_data import RFile

        self.kind = FileKind.R
        return self._read_book(RFile(content, self._asked.encoding))

    def _read_text_file(self, file: BinaryIO, size: int) -> Imported:
        encoding = self._asked.encoding or find_encoding(file, self._progress)
        self.options = replace(self.options, encoding=encoding)
        with closing(decoded_pieces(file, size, encoding)) as pieces:
            imported = self.read_pieces(pieces, size)
        if self._asked.encoding or encoding.startswith("utf") or encoding == "cp1252":
            return imported
        note = tr("The text was read as {encoding}. If letters look wrong, choose another encoding, such as {usual}.")
        return replace(imported, notes=(*imported.notes, note.format(encoding=encoding, usual="windows-1252")))

    def _read_book(self, book: Book) -> Imported:
        self.sheets = book.sheets
        if self._asked.sheet is not None:
            return self._read_sheet(book, find_sheet(self._asked.sheet, book.sheets))
        if not book.sheets:
            raise InputError(tr("It has no worksheet."))
        if len(book.sheets) == 1:
            return self._read_sheet(book, book.sheets[0])
        name = next((name for name in book.sheets if has_two_numeric_columns(book, name)), None)
        imported = self._read_sheet(book, name or book.sheets[0])
        note = tr("Sheet “{sheet}” was read, the first with two columns of numbers. The sheets are {sheets}.")
        if name is None:
            note = tr("Sheet “{sheet}” was read. None of {sheets} has two columns of numbers.")
        note = note.format(sheet=self.options.sheet, sheets=listed_sheets(book.sheets))
        return replace(imported, notes=(note, *imported.notes))

    def _read_sheet(self, book: Book, name: str) -> Imported:
        self.options = replace(self.options, sheet=name)
        try:
            source = book.table(name)
            if isinstance(source, DeclaredTable):
                return self._read_declared(source)
            if not source.merged:
                return self._read_raw(source)
            imported = self._read_raw(source if self._asked.merged_once else with_merged_cells_repeated(source))
            return replace(imported, with_merged_reversed=partial(self._read_merged_reversed, book, name))
        except InputError as error:
            if len(book.sheets) > 1:
                error.args = (tr("Sheet “{sheet}”: {cause}").format(sheet=name, cause=error),)
            raise

    def _read_merged_reversed(self, book: Book, name: str, progress: Progress | None) -> Imported:
        reader = _Reader(replace(self._asked, sheet=name, merged_once=not self._asked.merged_once), progress)
        reader.kind = self.kind
        with _stop_passed_on():
            return reader._read_book(book)

    def _read_declared(self, source: DeclaredTable) -> Imported:
        imported = read_declared(source, replace(self.options, sheet=self.options.sheet if self.sheets else None))
        shown = imported.data.take(slice(PREVIEW_ROWS)).columns
        cells = [ColumnPiece(None, each.values).cells() if each.is_numeric else each.values for each in shown]
        self.first_rows = [list(imported.data.names), *map(list, zip(*cells, strict=True))]
        self.options = imported.options
        return replace(imported, sheets=self.sheets, kind=self.kind)

    def _read_raw(self, source: RawTable) -> Imported:
        self.first_rows = next(source.batches, RowBatch([])).rows()
        if self._start_only or self._asked.turned:
            with suppress(InputError):  # the preview marks the header even if the table then cannot be read
                layout = find_layout(self.first_rows, self._asked.header_row, source.separator)
                self.options = replace(self.options, header_row=layout.header_row)
        needs_all_rows = self._asked.turned or not self._start_only
        source = replace(source, batches=chain([RowBatch(self.first_rows)], source.batches if needs_all_rows else ()))
        if self._asked.turned:
            source = turned(source, self._asked.header_row)
            imported = read_table(source, replace(self.options, header_row=1), self._progress)
            self.options = replace(imported.options, header_row=self.options.header_row)
        else:
            imported = read_table(source, replace(self.options, header_row=self._asked.header_row), self._progress)
            self.options = imported.options
        return without_marks(replace(imported, options=self.options, sheets=self.sheets, kind=self.kind))

    def _progress(self, done: float) -> None:
        self._done = max(self._done, done)
        if self._listener:
            try:
                self._listener(self._done)
            except Exception as reason:
                raise _Stopped(reason) from None


def _open_workbook(found: Format, file: BinaryIO, progress: Progress) -> Book:
    if found is Format.XLS:
        from core.importing.formats.xls import XlsWorkbook

        return XlsWorkbook(file.read())
    from core.importing.formats.xlsx_ods import ZippedWorkbook

    return ZippedWorkbook(file, progress)


@contextmanager
def _failure_named(path: Path) -> Iterator[None]:
    """Turns any failure to read into an InputError that names the file."""

    def message(cause: object) -> str:
        return tr("“{file}” cannot be read. {cause}").format(file=path.name or path, cause=cause)

    try:
        yield
    except InputError as error:
        error.args = (message(error),)
        raise
    except FileNotFoundError:
        raise InputError(
            message(tr("There is no such file in “{folder}”.").format(folder=path.absolute().parent))
        ) from None
    except PermissionError:
        raise InputError(message(tr("You have no permission to read it, or another program has locked it."))) from None
    except OSError as error:
        raise InputError(message(f"{error.strerror or error}.")) from None
    except MemoryError:
        raise InputError(message(tr("It is too large for this computer’s memory."))) from None

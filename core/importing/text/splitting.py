"""Turns runs of lines into batches of rows."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from core.errors import InputError
from core.importing.cells import COMMENT_MARK, ColumnPiece, Forecast, RawTable, Row, RowBatch
from core.importing.text.aligned import AlignedText
from core.importing.text.comments import Comments
from core.importing.text.fast_split import split_full_rows
from core.importing.text.quoting import (
    csv_rows,
    ends_inside_quotes,
    is_wrapped,
    line_of_bad_quote,
    split_rows,
    unwrapped,
    without_stray_title_quotes,
)
from core.importing.text.separator import find_separator
from core.limits import MAX_LINE_LENGTH
from core.translation import tr

_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_LEAST_LINES = 100


def split_text(pieces: Iterator[tuple[str, float]], separator: str | None, header_row: int | None) -> RawTable:
    """`pieces` are runs of whole lines, each with the share of the file that it completes."""
    head, done = next(pieces, ("", 1.0))
    if hint := _SEPARATOR_LINE.match(head):
        separator, head = separator or hint[1], head[hint.end() :]
    if is_wrapped(head):
        head, pieces = unwrapped(head), ((unwrapped(piece), share) for piece, share in pieces)
    comments = Comments(head)
    separator = separator or find_separator(comments.blanked(head).replace("\xa0\xa0", "  "))
    head = comments.with_header(head, partial(_count_cells, separator=separator), header_row)
    aligned = AlignedText(comments.blanked(head)) if separator == " " else None
    head = comments.marked(head)
    if not aligned:
        head = without_stray_title_quotes(head, separator)
    rest = ((comments.marked(piece), share) for piece, share in pieces)
    return RawTable(_batches(chain([(head, done)], rest), separator, aligned), separator)


def _count_cells(line: str, separator: str) -> int:
    return len(line.split() if separator == " " else next(csv_rows([line[:100_000]], separator)))


class TextBatch(RowBatch):
    def __init__(self, text: str, done: float, first_line: int, separator: str, aligned: AlignedText | None) -> None:
        self.done = done
        self._text, self._first_line = text, first_line
        self._separator, self._aligned = separator, aligned

    def rows(self) -> list[Row]:
        if self._aligned:
            return self._aligned.split(self._text, self._first_line)
        try:
            return split_rows(self._text, self._separator)
        except csv.Error:
            raise InputError(
                tr(
                    "A quotation mark in line {line} is not closed. "
                    "Close or remove it; if the file was cut short, fetch it again."
                ).format(line=self._first_line + (line_of_bad_quote(self._text, self._separator) or 0))
            ) from None

    def full_columns(self, forecast: Forecast) -> tuple[int, list[ColumnPiece]] | None:
        if COMMENT_MARK in self._text:
            return None
        if self._aligned is None and '"' in self._text and self._separator + ' "' in self._text:
            return None  # numpy would take a quotation mark after a blank for part of the cell
        return split_full_rows(self._text.removesuffix("\n"), self._separator, forecast)

    def line_count(self) -> int:
        """`str.count` would take a thirtieth of a long text's read."""
        return int(np.count_nonzero(np.frombuffer(self._text.encode(errors="replace"), np.uint8) == ord("\n")))


def _batches(pieces: Iterator[tuple[str, float]], separator: str, aligned: AlignedText | None) -> Iterator[RowBatch]:
    """Each batch costs something for each column, so the pieces of a very wide table are joined."""
    line, text, least_length = 1, "", 0
    for piece, done in pieces:
        text += piece
        is_ready = aligned or (len(text) >= least_length and not ends_inside_quotes(text, separator))
        if is_ready or len(text) > MAX_LINE_LENGTH:
            yield (batch := TextBatch(text, done, line, separator, aligned))
            count = batch.line_count()
            least_length = min(_LEAST_LINES * len(text) // (count + 1), MAX_LINE_LENGTH // 2)
            line, text = line + count, ""
    if text:
        yield TextBatch(text, 1.0, line, separator, aligned)

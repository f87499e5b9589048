"""Splits lines at a separator, where quotation marks may protect it, or may have been used wrongly."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import cast

from core.importing.cells import CellKind, Row, kind_of
from core.importing.text.comments import as_comment

_LINES_LOOKED_AT = 500
_WRAPPED = re.compile(r'^"((?:[^"\n]|"")*)"$', re.MULTILINE)
_LAST_ROW = "\x1e"  # added to a text, it comes back as a row of its own unless a quotation mark was left open


def csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split_rows(text: str, separator: str) -> list[Row]:
    """Raises csv.Error if a quotation mark is left open."""
    if '"' not in text:
        return cast(list[Row], [line.split(separator) for line in text.removesuffix("\n").split("\n")])
    text = text.removesuffix("\n") + "\n" + _LAST_ROW
    rows = list(csv_rows(io.StringIO(text), separator))
    if len(rows) <= text.count("\n"):  # some cell spans lines, which a stray quotation mark would also cause
        rows = list(csv_rows(io.StringIO(text), separator, strict=True))
    return cast(list[Row], rows[:-1])


def ends_inside_quotes(text: str, separator: str) -> bool:
    before, quote, _ = text.rpartition('"')
    if not quote or before[-1:] not in separator + '\n "':  # the last mark can only be closing a cell
        return False
    if before.endswith(separator + '"') and text.count('"') % 2 == 0:  # or an empty one
        return False
    try:
        return list(csv_rows(io.StringIO(text + _LAST_ROW), separator))[-1] != [_LAST_ROW]
    except csv.Error:
        return False


def line_of_bad_quote(text: str, separator: str) -> int | None:
    """Counted from 0: the first line of the first row that cannot be split."""
    line = 0
    try:
        for row in csv_rows(io.StringIO(text), separator, strict=True):
            line += 1 + "".join(row).count("\n")
    except csv.Error:
        return line
    return None


def is_wrapped(head: str) -> bool:
    """Whether each line is one quoted cell, as when a spreadsheet opened a CSV unsplit and saved it again."""
    lines = [line for line in head.split("\n")[:50] if line]
    return len(lines) > 1 and all(_WRAPPED.fullmatch(line) and re.search("[,;\t]", line) for line in lines)


def unwrapped(text: str) -> str:
    return _WRAPPED.sub(lambda match: match[1].replace('""', '"'), text)


def without_stray_title_quotes(head: str, separator: str) -> str:
    """Above the header, a quotation mark that breaks the rules of CSV makes its line a comment."""
    if '"' not in head:
        return head
    lines = head.split("\n")
    starts = (at for at in range(min(len(lines), _LINES_LOOKED_AT)) if _starts_data(lines[at : at + 2], separator))
    header = max(next(starts, 0) - 1, 0)
    while (at := line_of_bad_quote("\n".join(lines[: header + 2]), separator)) is not None and at < header:
        lines[at] = as_comment(lines[at])
    return "\n".join(lines)


def _starts_data(lines: list[str], separator: str) -> bool:
    rows = [next(csv_rows([line[:10_000]], separator), []) for line in lines]
    has_numbers = all(any(kind_of(cell) is CellKind.NUMBER for cell in row) for row in rows)
    return has_numbers and len(rows[0]) == len(rows[-1]) > 1

"""The short cut through a long text: a library splits and converts a run of lines that holds no surprise."""

from __future__ import annotations

import struct
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.importing.cells import JOINT, ColumnPiece, Forecast

_SKIPPED = "U1"  # the type of a field whose content is not wanted


def split_full_rows(text: str, separator: str, forecast: Forecast) -> tuple[int, list[ColumnPiece]] | None:
    """The number of rows and their columns. None if a row is blank, or has too few or too many cells."""
    width = len(forecast.plain)
    if (table := _bare_numbers(text, separator, forecast)) is not None:
        return len(table), [ColumnPiece(None, column) for column in table.T]
    if not text.partition("\n")[0].strip() or f"\n{separator * (width - 1)}\n" in f"\n{text}\n":
        return None
    numbers: dict[int, NDArray[Any]] = {}
    with suppress(ValueError):
        numbers = _plain_numbers(text, separator, forecast)
    pieces = {at: ColumnPiece(None, column.copy()) for at, column in numbers.items()}
    if len(pieces) < width:
        try:
            cells = _fields(text, separator, [_SKIPPED if at in pieces else "O" for at in range(width)])
        except ValueError:
            return None
        pieces |= {at: ColumnPiece(JOINT.join(cells[at].tolist())) for at in range(width) if at not in pieces}
    return text.count("\n") + 1, [pieces[at] for at in range(width)]


def _bare_numbers(text: str, separator: str, forecast: Forecast) -> NDArray[Any] | None:
    """Rows of nothing but full cells of bare numbers are nearly JSON, which msgspec reads far faster than numpy."""
    decimal, width = forecast.decimal, len(forecast.plain)
    if not all(forecast.plain) or forecast.missing or decimal == separator or not text.isascii():
        return None
    import msgspec

    content = text.encode()
    between_numbers = content.translate(None, f"0123456789+-eE{decimal or ''}".encode()) + b"\n"
    rows = len(between_numbers) // width
    if between_numbers != f"{separator * (width - 1)}\n".encode() * rows:
        return None
    for mark, in_json in ((decimal or ".", "."), (separator, ","), ("\n", ",")):
        content = content if mark == in_json else content.replace(mark.encode(), in_json.encode())
    try:
        numbers = msgspec.json.decode(b"[%b]" % content, type=list[float])
    except msgspec.DecodeError:  # a spelling such as .5 or +1
        return None
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers)).reshape(rows, width) if numbers else None


def _plain_numbers(text: str, separator: str, forecast: Forecast) -> dict[int, NDArray[Any]]:
    """The plain columns, from a copy of the text in which the numbers are spelled as numpy wants them."""
    if not any(forecast.plain) or (forecast.decimal is None and "." in text) or forecast.decimal == separator:
        return {}
    if forecast.decimal == ",":
        text = text.replace(".", "_").replace(",", ".")
    types = ["f8" if is_plain else _SKIPPED for is_plain in forecast.plain]
    if forecast.missing and separator != " ":
        # An empty field is added at both ends of each line, so that every cell lies between two separators.
        text = separator + text.replace("\n", f"{separator}\n{separator}") + separator
        for marker in forecast.missing:
            cell = separator + (marker.replace(".", "_") if forecast.decimal == "," else marker) + separator
            for _ in range(2):  # neighbours share a separator, so one pass takes every other
                text = text.replace(cell, f"{separator}nan{separator}")
        columns = _fields(text, separator, [_SKIPPED, *types, _SKIPPED])[1:-1]
    else:
        columns = _fields(text, separator, types)
    return {at: column for at, column in enumerate(columns) if forecast.plain[at] and not np.isinf(column).any()}


def _fields(text: str, separator: str, types: list[str]) -> list[NDArray[Any]]:
    lines, fields = text.split("\n"), np.dtype([("", kind) for kind in types])
    delimiter = None if separator == " " else separator
    table = np.loadtxt(lines, fields, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
    if len(table) != len(lines):
        raise ValueError("A line is blank, or a cell spans lines.")
    return [table[name] for name in fields.names or ()]

"""Reads gretl's .gdt files, which are XML."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np

from core.data.times import PERIODS_IN_YEAR, years_from_periods
from core.importing.formats.recognising import not_read
from core.importing.formats.unpacking import damaged
from core.importing.variables import DeclaredColumn, DeclaredTable, number_piece, text_piece
from core.limits import check_table
from core.progress import Progress

_ROWS_AT_ONCE = 5000


def read_gdt(content: bytes, progress: Progress) -> DeclaredTable:
    try:
        return _read(content, progress)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise damaged() from None


def _read(content: bytes, progress: Progress) -> DeclaredTable:
    stream, lines, row_names = io.BytesIO(content), list[str](), list[str]()
    for _, element in ElementTree.iterparse(stream):
        if element.tag == "obs":
            lines.append(element.text or "")
            row_names.append(element.get("label", ""))
            element.clear()
            if not len(lines) % _ROWS_AT_ONCE:
                check_table(len(lines), 1)
                progress(0.5 * stream.tell() / len(content))
    root = element  # the last to end
    if root.get("binary", "false") != "false":
        raise not_read("binary gretl (gdtb)")
    series = [variable for variable in root.iterfind("variables/variable") if variable.get("role") != "scalar"]
    check_table(len(lines), len(series))
    if not lines:
        return DeclaredTable([])
    values = np.vstack(
        [_numbers(lines[at : at + _ROWS_AT_ONCE], len(series)) for at in range(0, len(lines), _ROWS_AT_ONCE)]
    )
    observations = root.find("observations")
    if observations is not None and (code := observations.get("missval", "NA")) != "NA":
        values[values == float(code)] = np.nan
    levels = {table.get("owner"): _strings(table.text or "") for table in root.iterfind("string-tables/valstrings")}
    variables = [
        DeclaredColumn(
            name := about.get("name", ""),
            [number_piece(column)],
            about.get("label", ""),
            levels.get(name, {}),
            is_category=True if name in levels or about.get("coded") == "true" else None,
        )
        for about, column in zip(series, values.T, strict=True)
    ]
    return DeclaredTable([*_observation_names(root, row_names), *variables], root.findtext("description", ""))


def _numbers(lines: list[str], width: int) -> Any:
    cells = " ".join(lines).replace("NA", "nan").split()
    return np.array(cells, dtype=np.float64).reshape(len(lines), width)


def _strings(text: str) -> dict[float, str]:
    strings = re.findall(r'"((?:\\"|[^"])*)"', text)
    return {float(code): string.replace('\\"', '"') for code, string in enumerate(strings, 1)}


def _observation_names(root: ElementTree.Element, row_names: list[str]) -> Iterator[DeclaredColumn]:
    """gretl calls them obs. A time series gives only its first date and its frequency."""
    start, frequency = root.get("startobs", ""), root.get("frequency", "")
    steps = np.arange(len(row_names))
    forms = {str(count): form for form, count in PERIODS_IN_YEAR.items()}
    if any(row_names):
        yield DeclaredColumn("obs", [text_piece(row_names)])
    elif root.get("type") != "time-series":
        return
    elif frequency in forms and (period := re.fullmatch(r"(\d{4})[:.](\d\d?)", start)):
        first = int(period[1]) * int(frequency) + int(period[2]) - 1
        yield DeclaredColumn(
            "obs", [number_piece(years_from_periods(first + steps, int(frequency)))], time=forms[frequency]
        )
    elif frequency in ("1", "10") and re.fullmatch(r"\d{4}", start):
        yield DeclaredColumn("obs", [number_piece(int(start) + int(frequency) * steps)])
    elif frequency in ("5", "6", "7", "52") and re.fullmatch(r"\d{4}[-/]\d\d[-/]\d\d", start):
        day = np.datetime64(start.replace("/", "-"))
        if frequency == "52":
            days = day + np.timedelta64(7, "D") * steps
        else:  # so many days of each week, from Monday on
            days = np.busday_offset(day, steps, "forward", weekmask=("1" * int(frequency)).ljust(7, "0"))
        yield DeclaredColumn("obs", [text_piece(days.tolist())])

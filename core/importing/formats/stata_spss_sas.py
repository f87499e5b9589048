"""Reads the files of Stata, SPSS and SAS, with pyreadstat."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from core.data.dataset import Floats
from core.data.times import SECONDS_IN_DAY, TimeForm, years_from_days, years_from_periods
from core.errors import InputError
from core.importing.cells import ColumnPiece
from core.importing.formats.recognising import Format
from core.importing.formats.unpacking import damaged
from core.importing.variables import DeclaredColumn, DeclaredTable, number_piece, text_piece
from core.limits import MAX_FILE_BYTES, check_bytes, check_table
from core.progress import Progress
from core.translation import tr

_TRANSPORT_RECORD_BYTES = 80
_CELLS_IN_BATCH = 200_000
_MAX_BATCHES = 20  # a compressed file is unpacked from its start for each
_READERS = {
    Format.STATA: pyreadstat.read_dta,
    Format.SPSS: pyreadstat.read_sav,
    Format.SAS: pyreadstat.read_sas7bdat,
    Format.SAS_TRANSPORT: pyreadstat.read_xport,
}
_Conversion = Callable[[Floats], Floats]


def _days_since(origin: str, units_in_day: int = 1) -> _Conversion:
    return lambda values: years_from_days(values / units_in_day, origin)


def _periods_since_1960(in_year: int) -> _Conversion:
    return lambda values: years_from_periods(values + 1960 * in_year, in_year)


def _stata_weeks(weeks: Floats) -> Floats:
    """Stata starts each year's 52 weeks on 1 January."""
    year, week = np.divmod(np.clip(np.nan_to_num(weeks), -1e6, 1e6), 52)
    new_year = (np.datetime64("1960") + year.astype("timedelta64[Y]")).astype("datetime64[D]")
    return np.where(np.isnan(weeks), np.nan, years_from_days(new_year.astype(np.float64) + 7 * week, "1970-01-01"))


_SPSS_SECONDS = _days_since("1582-10-14", SECONDS_IN_DAY)
_SAS_TIMES: dict[str, tuple[TimeForm, _Conversion]] = {
    r"DATETIME|DATEAMPM|[EB]8601D[TNXZ]|IS8601D[TZ]|NLDATM|DTDATE|MDYAMPM": (
        TimeForm.MOMENT,
        _days_since("1960-01-01", SECONDS_IN_DAY),
    ),
    r"DATE|DDMMYY|MMDDYY|YYMM|MMYY|MONYY|YYMON|YYQ|JULIAN|(WORD|WEEK|NL)DAT|([EB]|IS)8601DA": (
        TimeForm.DAY,
        _days_since("1960-01-01"),
    ),
    r"TIME|HHMM|MMSS|TOD|[EB]8601TM": (TimeForm.LONG_DURATION, lambda seconds: seconds / 60),
}
# By how a column's display format starts. pyreadstat's own conversion refuses a file for one impossible date.
_TIMES: dict[Format, dict[str, tuple[TimeForm, _Conversion]]] = {
    Format.STATA: {
        r"%-?t?d": (TimeForm.DAY, _days_since("1960-01-01")),
        r"%-?t[cC]": (TimeForm.MOMENT, _days_since("1960-01-01", 1000 * SECONDS_IN_DAY)),
        r"%-?tw": (TimeForm.DAY, _stata_weeks),
        r"%-?tm": (TimeForm.MONTH, _periods_since_1960(12)),
        r"%-?tq": (TimeForm.QUARTER, _periods_since_1960(4)),
        r"%-?th": (TimeForm.MONTH, _periods_since_1960(2)),
    },
    Format.SPSS: {
        r"DATETIME|YMDHMS": (TimeForm.MOMENT, _SPSS_SECONDS),
        r"[AEJS]?DATE|WKYR": (TimeForm.DAY, _SPSS_SECONDS),
        r"MOYR": (TimeForm.MONTH, lambda seconds: np.floor(12 * _SPSS_SECONDS(seconds) + 0.1) / 12),
        r"QYR": (TimeForm.QUARTER, lambda seconds: np.floor(4 * _SPSS_SECONDS(seconds) + 0.1) / 4),
        r"[DM]?TIME": (TimeForm.LONG_DURATION, lambda seconds: seconds / 60),
    },
    Format.SAS: _SAS_TIMES,
    Format.SAS_TRANSPORT: _SAS_TIMES,
}


def read_with_readstat(
    path: Path, file_format: Format, encoding: str | None, progress: Progress, max_rows: int | None = None
) -> DeclaredTable:
    def read(**which: int) -> Any:
        try:
            return _READERS[file_format](
                str(path), output_format="dict", encoding=encoding, disable_datetime_conversion=True, **which
            )
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
            raise InputError(
                tr("It is damaged, cut short, or in another encoding ({cause}).").format(cause=error)
            ) from None

    if file_format is Format.SAS_TRANSPORT and path.stat().st_size % _TRANSPORT_RECORD_BYTES:
        raise damaged()  # such a file doesn't say how many rows it has
    _, about = read(metadataonly=True)
    names, declared = about.column_names, about.number_rows or 0  # SPSS need not declare its rows
    check_table(declared, len(names))
    row_bytes = sum(about.variable_storage_width.values())
    check_bytes(declared * row_bytes, MAX_FILE_BYTES)
    pieces: dict[str, list[ColumnPiece]] = {name: [] for name in names}
    length = 0
    while names:
        progress(0.9 * length / max(declared, length + 1))
        expected = declared or 4 * length
        batch = max(_CELLS_IN_BATCH // len(names), expected // _MAX_BATCHES)
        values, _ = read(row_offset=length, row_limit=max_rows or batch)
        if not len(values[names[0]]):
            break
        length += len(values[names[0]])
        check_table(length, len(names))
        check_bytes(length * row_bytes, MAX_FILE_BYTES)
        for name in names:
            is_text = about.readstat_variable_types[name] == "string"
            pieces[name].append(text_piece(values.pop(name)) if is_text else number_piece(values.pop(name)))
        if max_rows or length == declared:
            break
    variables = [_variable(name, pieces.pop(name), about, file_format) for name in names if length]
    return DeclaredTable(variables, "\n".join([about.file_label or "", *about.notes]))


def _variable(name: str, pieces: list[ColumnPiece], about: Any, file_format: Format) -> DeclaredColumn:
    label = about.column_names_to_labels.get(name) or ""
    labels = about.variable_value_labels.get(name, {})
    if pieces[0].stored is None:
        if labels:  # SPSS labels text too
            pieces = [text_piece([labels.get(cell) or cell for cell in piece.cells()]) for piece in pieces]
        return DeclaredColumn(name, pieces, label)
    for display, (form, convert) in _TIMES[file_format].items():
        if re.match(display, about.original_variable_types.get(name) or ""):
            times = [number_piece(convert(piece.stored)) for piece in pieces if piece.stored is not None]
            return DeclaredColumn(name, times, label, time=form)
    labels = {float(code): text for code, text in labels.items() if not isinstance(code, str)}
    is_scale = about.variable_measure.get(name) in ("scale", "ordinal")
    return DeclaredColumn(name, pieces, label, labels, is_category=False if is_scale else None)

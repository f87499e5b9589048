"""Reads R's .RData, .rda and .rds files. rdata parses them, and each table in one is like a sheet.

rdata's own conversion is not used: it drops the labels of columns, and fails on a whole saved workspace for
one object that it doesn't know.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from rdata.parser import DEFAULT_ALTREP_MAP, CharFlags, RObject, RObjectType, parse_data

from core.data.times import PERIODS_IN_YEAR, SECONDS_IN_DAY, TimeForm, years_from_days, years_from_periods
from core.errors import InputError
from core.importing.formats.unpacking import damaged
from core.importing.variables import DeclaredColumn, DeclaredTable, number_piece, text_piece
from core.limits import check_table
from core.translation import tr

_VECTORS = (RObjectType.REAL, RObjectType.INT, RObjectType.LGL, RObjectType.STR)
_UNITS_IN_DAY = {"Date": (1, TimeForm.DAY), "POSIXct": (SECONDS_IN_DAY, TimeForm.MOMENT)}
_PERIODS = {"yearmon": TimeForm.MONTH, "yearqtr": TimeForm.QUARTER}


class RFile:
    def __init__(self, content: bytes, encoding: str | None) -> None:
        is_workspace = content.startswith(b"RD")
        with _damage_told():
            parsed = parse_data(
                content, altrep_constructor_dict=_SEQUENCES, extension=".rda" if is_workspace else ".rds"
            )
            root = _Node(parsed.object, encoding or parsed.extra.encoding or "utf-8")
            objects = root.pairs() if is_workspace else {"data": root}
            self._tables = dict(_tables_among(objects))
            self._vectors = _vectors_of_one_length(objects)
        self.sheets = (*self._tables, *([tr("single vectors")] if self._vectors else []))
        if not self.sheets:
            raise InputError(tr("It holds no data frame, matrix or time series."))

    def table(self, name: str) -> DeclaredTable:
        node = self._tables.get(name)
        with _damage_told():
            if node is None:
                return DeclaredTable([_variable(key, vector) for key, vector in self._vectors.items()])
            return DeclaredTable(list(_frame_variables(node) if node.is_frame else _matrix_variables(name, node)))


@contextmanager
def _damage_told() -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except (NotImplementedError, RecursionError):
        raise InputError(tr("It holds an R object that cannot be read. Save only the table, with saveRDS.")) from None
    except Exception:  # a damaged file fails with errors of every kind
        raise damaged() from None


class _Node:
    """An R object, with its attributes by name."""

    def __init__(self, parsed: RObject, encoding: str) -> None:
        self._parsed, self._encoding = parsed.referenced_object or parsed, encoding
        self.type = self._parsed.info.type
        described = self._parsed.attributes if self.type in (*_VECTORS, RObjectType.VEC) else None
        self.attributes = _Node(described, encoding).pairs() if described else {}
        self.classes = self.texts_of("class")

    @property
    def is_frame(self) -> bool:
        return "data.frame" in self.classes

    def __len__(self) -> int:
        return len(self._parsed.value)

    def pairs(self) -> dict[str, _Node]:
        pairs, link = {}, self._parsed
        while link.info.type is RObjectType.LIST and link.tag:
            symbol = link.tag.referenced_object or link.tag
            pairs[self._text(symbol.value)] = _Node(link.value[0], self._encoding)
            link = link.value[1]
        return pairs

    def items(self) -> list[_Node]:
        return [_Node(item, self._encoding) for item in self._parsed.value] if self.type is RObjectType.VEC else []

    def numbers(self) -> Any:
        return np.ma.filled(self._parsed.value.astype(np.float64), np.nan)

    def texts(self) -> list[str]:
        return [self._text(item) for item in self._parsed.value] if self.type is RObjectType.STR else []

    def texts_of(self, attribute: str) -> list[str]:
        return self.attributes[attribute].texts() if attribute in self.attributes else []

    def _text(self, letters: RObject) -> str:
        flags = letters.info.gp
        encoding = "utf-8" if flags & CharFlags.UTF8 else "cp1252" if flags & CharFlags.LATIN1 else self._encoding
        return str((letters.value or b"").decode(encoding, "replace"))


def _within_limit(name: bytes) -> Any:
    """R saves 1:n as three numbers, however large n is."""

    def expand(state: RObject) -> Any:
        check_table(int(state.value[0]), 1)
        return DEFAULT_ALTREP_MAP[name](state)

    return expand


_SEQUENCES = {**DEFAULT_ALTREP_MAP, **{name: _within_limit(name) for name in (b"compact_intseq", b"compact_realseq")}}


def _tables_among(objects: dict[str, _Node]) -> Iterator[tuple[str, _Node]]:
    for name, node in objects.items():
        is_matrix = node.type in _VECTORS and len(node.attributes.get("dim", ())) == 2
        if node.is_frame or is_matrix or "ts" in node.classes:
            yield name, node
        elif node.type is RObjectType.VEC and not node.classes:  # a plain list, and not a fitted model with its data
            items = node.items()
            names = node.texts_of("names") or [""] * len(items)
            yield from _tables_among(
                {f"{name}${key or at}": item for at, (key, item) in enumerate(zip(names, items, strict=True), 1)}
            )


def _vectors_of_one_length(objects: dict[str, _Node]) -> dict[str, _Node]:
    """Some courses save x and y side by side or in a list, and not in a data frame."""
    if len(objects) == 1 and not (only := next(iter(objects.values()))).classes:
        objects = dict(zip(only.texts_of("names"), only.items(), strict=False))
    vectors = {name: node for name, node in objects.items() if node.type in _VECTORS and "dim" not in node.attributes}
    lengths = Counter(len(node) for node in vectors.values() if len(node) > 1)
    length, count = lengths.most_common(1)[0] if lengths else (0, 0)
    return {name: node for name, node in vectors.items() if len(node) == length} if count > 1 else {}


def _frame_variables(frame: _Node, prefix: str = "") -> Iterator[DeclaredColumn]:
    """A column can be a data frame or a matrix itself. Its own columns then get its name as a `prefix`."""
    if not prefix:
        yield from _row_names(frame.texts_of("row.names"))
    columns = frame.items()
    labels = frame.texts_of("var.labels") or frame.texts_of("variable.labels")
    labels = labels if len(labels) == len(columns) else [""] * len(columns)
    for name, column, label in zip(frame.texts_of("names"), columns, labels, strict=False):
        if column.is_frame:
            yield from _frame_variables(column, f"{prefix}{name}.")
        elif column.type in _VECTORS and _has_several_columns(column):
            yield from _matrix_columns(name, column, f"{prefix}{name}.")
        elif column.type in _VECTORS:
            yield _variable(prefix + name, column, label)


def _has_several_columns(vector: _Node) -> bool:
    return "dim" in vector.attributes and vector.attributes["dim"].numbers()[0] < len(vector)


def _row_names(names: list[str]) -> Iterator[DeclaredColumn]:
    if not all(map(str.isdecimal, names)):
        yield DeclaredColumn("", [text_piece(names)])


def _matrix_variables(name: str, matrix: _Node) -> Iterator[DeclaredColumn]:
    """Also of a time series, whose attribute "tsp" gives its dates."""
    if "tsp" in matrix.attributes:
        start, end, frequency = matrix.attributes["tsp"].numbers()
        periods = round(start * frequency) + np.arange(round((end - start) * frequency) + 1)
        forms = {count: form for form, count in PERIODS_IN_YEAR.items() if start > 1000}
        yield DeclaredColumn("time", [number_piece(years_from_periods(periods, frequency))], time=forms.get(frequency))
    if "dim" not in matrix.attributes:
        yield _variable(name, matrix)
        return
    if "dimnames" in matrix.attributes:
        yield from _row_names(matrix.attributes["dimnames"].items()[0].texts())
    yield from _matrix_columns(name, matrix)


def _matrix_columns(name: str, matrix: _Node, prefix: str = "") -> Iterator[DeclaredColumn]:
    rows = int(matrix.attributes["dim"].numbers()[0])
    count = len(matrix) // max(rows, 1)
    check_table(rows, count)
    names = matrix.attributes["dimnames"].items()[1].texts() if "dimnames" in matrix.attributes else []
    is_text = matrix.type is RObjectType.STR
    cells = matrix.texts() if is_text else matrix.numbers()
    for at in range(count):
        column = cells[at * rows : (at + 1) * rows]
        piece = text_piece(column) if is_text else number_piece(column)
        yield DeclaredColumn(prefix + names[at] if at < len(names) else f"{name}.{at + 1}", [piece])


def _variable(name: str, vector: _Node, label: str = "") -> DeclaredColumn:
    label = next(iter(vector.texts_of("label")), label)
    if vector.type is RObjectType.STR:
        return DeclaredColumn(name, [text_piece(vector.texts())], label)
    values, classes = vector.numbers(), vector.classes
    if "integer64" in classes:  # whole numbers in the bits of doubles; the lowest is NA
        whole = values.view(np.int64)
        values = np.where(whole == np.iinfo(np.int64).min, np.nan, whole)
    for kind, (units, form) in _UNITS_IN_DAY.items():
        if kind in classes:
            return DeclaredColumn(name, [number_piece(years_from_days(values / units, "1970-01-01"))], label, time=form)
    if "hms" in classes:
        return DeclaredColumn(name, [number_piece(values / 60)], label, time=TimeForm.LONG_DURATION)
    if "factor" in classes:
        return _factor(name, label, values, [level or "NA" for level in vector.texts_of("levels")])
    if vector.type is RObjectType.LGL:
        return DeclaredColumn(name, [number_piece(values)], label, {0.0: "FALSE", 1.0: "TRUE"}, is_category=False)
    labels, codes = {}, vector.attributes.get("labels")  # as haven keeps those of Stata and SPSS
    if codes is not None and codes.type in (RObjectType.REAL, RObjectType.INT):
        pairs = zip(codes.numbers().tolist(), codes.texts_of("names"), strict=False)
        labels = {code: text for code, text in pairs if not np.isnan(code)}
    period = next((_PERIODS[kind] for kind in classes if kind in _PERIODS), None)
    return DeclaredColumn(name, [number_piece(_without_declared_missing(values, vector))], label, labels, time=period)


def _factor(name: str, label: str, codes: Any, levels: list[str]) -> DeclaredColumn:
    """Levels that are numbers become the codes, so that the filter cyl = 4 doesn't pick the fourth level."""
    numbers = [float(level) for level in levels if re.fullmatch(r"-?\d+(\.\d+)?", level)]
    if len(set(numbers)) < len(levels):
        return DeclaredColumn(name, [number_piece(codes)], label, dict(enumerate(levels, 1)), is_category=True)
    values = np.array([np.nan, *numbers])[np.nan_to_num(codes).astype(np.intp)]
    return DeclaredColumn(
        name, [number_piece(values)], label, dict(zip(numbers, levels, strict=True)), is_category=True
    )


def _without_declared_missing(values: Any, vector: _Node) -> Any:
    if "na_values" in vector.attributes:
        values[np.isin(values, vector.attributes["na_values"].numbers())] = np.nan
    if "na_range" in vector.attributes:
        low, high = vector.attributes["na_range"].numbers()
        values[(values >= low) & (values <= high)] = np.nan
    return values

"""Raw cells on their way from any format to a dataset.

A table travels in batches of rows, so that memory stays near the size of the result, progress can be
told, and no single call keeps other threads waiting.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import numpy as np

from core.data.dataset import Cell, Floats
from core.data.time_reading import DIGITS_ALIKE
from core.importing.numbers import is_missing, is_number
from core.importing.percentages import Percent

Row = list[Cell]
JOINT = "\0"  # no cell holds it
# What stands in a number's place: an error value, infinity, or a number with a flag.
_STAND_IN = re.compile(r"#[A-ZÄÖÜ¡¿/1_]+[!?]|#{3,}|Err:\d+|[-+]?(?i:inf)|-?\d[\d.,]*( [bcdefpruz]{1,3}|\*+)")
COMMENT_MARK = "\u2063"  # starts the row of a comment, and is invisible in the preview
_RULED_LINE = re.compile(r"[-=_+:|─═*\s]*")


class CellKind(Enum):
    EMPTY = 0
    MISSING = 1  # a marker such as NA, or a stand-in such as #DIV/0!
    NUMBER = 2
    WORD = 3


def kind_of(cell: Cell) -> CellKind:
    """Text is judged with every digit written as 1, so that the answer for one number serves for many."""
    return _kind_of_pattern(cell.translate(DIGITS_ALIKE)) if isinstance(cell, str) else CellKind.NUMBER


@lru_cache(maxsize=4096)
def _kind_of_pattern(cell: str) -> CellKind:
    cell = cell.strip()
    if not cell:
        return CellKind.EMPTY
    if is_number(cell):
        return CellKind.NUMBER
    return CellKind.MISSING if is_missing(cell) or _STAND_IN.fullmatch(cell) else CellKind.WORD


def text_of(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else repr(cell).removesuffix(".0")


def filled(row: Row) -> list[str]:
    """The text of the cells that aren't empty."""
    return [text for text in map(text_of, row) if text]


def is_comment(row: Row) -> bool:
    return bool(row) and isinstance(row[0], str) and row[0].startswith(COMMENT_MARK)


def is_blank(row: Row) -> bool:
    """Empty, a comment, or a line ruled across the table."""
    if is_comment(row):
        return True
    for cell in row:
        if not isinstance(cell, str) or not _RULED_LINE.fullmatch(cell):
            return False
    texts = filled(row)
    return not texts or any(len(text) > 2 for text in texts)  # "-" and "--" are missing values


class Unplaced(Row):
    """A line of space-aligned text that lacks cells, with nothing to show which."""


@dataclass(frozen=True, eq=False)
class ColumnPiece:
    """A stretch of one column."""

    text: str | None  # the cells that are text, joined by JOINT
    stored: Floats | None = None  # the cells that are numbers already, NaN elsewhere
    percentages: int = 0  # how many of those a workbook shows with a percent sign

    @staticmethod
    def of(cells: Sequence[Cell]) -> ColumnPiece:
        try:
            return ColumnPiece(JOINT.join(cells))  # type: ignore[arg-type]
        except TypeError:
            types = list(map(type, cells))
        percentages = types.count(Percent)
        if str not in types:
            return ColumnPiece(None, np.array(cells, dtype=np.float64), percentages)
        return ColumnPiece(
            JOINT.join([cell if isinstance(cell, str) else "" for cell in cells]),
            np.array([np.nan if isinstance(cell, str) else cell for cell in cells]),
            percentages,
        )

    def cells(self) -> list[str]:
        """Every cell as text."""
        if self.stored is None:
            return (self.text or "").split(JOINT)
        texts = [""] * len(self.stored) if self.text is None else self.text.split(JOINT)
        return [
            text if math.isnan(number) else text_of(number)
            for text, number in zip(texts, self.stored.tolist(), strict=True)
        ]


@dataclass(frozen=True)
class Forecast:
    """What the first rows of a long text suggest of the rest, so that a library can convert it in one go."""

    plain: tuple[bool, ...]  # for each column, whether it holds only bare numbers and missing values
    decimal: str | None  # None if the first rows do not show it
    missing: frozenset[str]  # how the plain columns write a missing value


class RowBatch:
    """Consecutive rows. `done` is the share of the file that they complete."""

    def __init__(self, rows: list[Row], done: float = 1.0) -> None:
        self._rows = rows
        self.done = done

    def rows(self) -> list[Row]:
        return self._rows

    def full_columns(self, forecast: Forecast) -> tuple[int, list[ColumnPiece]] | None:
        """The number of rows and their columns, if a short cut finds every row full and none blank."""
        return None


@dataclass(frozen=True)
class RawTable:
    """One sheet or text file. Its first batch is long enough to hold titles, a header and some data."""

    batches: Iterator[RowBatch]
    separator: str | None = None  # None where cells have places of their own, as in a workbook
    notes: tuple[str, ...] = ()
    merged: tuple[tuple[int, int, int], ...] = ()  # for cells that span rows: the first row, the last, and the place

"""Converts a stretch of a column to numbers.

Cells are judged by their pattern: the text with every digit written as 1. A million cells have a few dozen
patterns, so the rules of numbers.py run a few dozen times and float() does the rest.
"""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress

import numpy as np

from core.data.dataset import Floats
from core.importing.cells import JOINT, ColumnPiece
from core.importing.numbers import is_missing, parse_number

_PATTERN = str.maketrans("0123456789\x01", "11111111110")
_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)(?=\d{0,2}[.,]\d{3}(?!\d))")  # starts with the 0, which is found fast
_LIKE_THOUSANDS = re.compile(r"[.,]111(?!1)")


def patterns_of(text: str) -> list[str]:
    """The zero of 0,123 is kept, since it shows that the comma groups no thousands."""
    text = text.replace("\x01", "\x02")  # frees the character that marks such a zero
    masked = text.translate(_PATTERN)
    if _LIKE_THOUSANDS.search(masked):
        masked = _LEADING_ZERO.sub("\x01", text).translate(_PATTERN)
    return masked.split(JOINT)


def convert_piece(piece: ColumnPiece, patterns: Counter[str], decimal: str) -> tuple[Floats, list[int]]:
    """The numbers, and the places of the cells that are neither numbers nor missing."""
    if piece.text is None:
        assert piece.stored is not None
        return piece.stored, []
    readings = {pattern: parse_number(pattern, decimal) for pattern in patterns}
    in_numbers = set("".join(pattern for pattern in patterns if readings[pattern] is not None))
    decoration = in_numbers - set("01eE+-−" + decimal)

    def stripped(text: str) -> str:
        """Without currency signs and thousands marks, as float() wants it."""
        for character in decoration:
            text = text.replace(character, "")
        return text.replace(decimal, ".").replace("−", "-")

    unusual = set(patterns)  # the patterns that need the full rules
    for pattern, reading in readings.items():
        with suppress(ValueError):
            if float(stripped(pattern)) == reading:
                unusual.remove(pattern)
    cells = plain = stripped(piece.text).split(JOINT)
    if all(is_missing(pattern) for pattern in unusual):
        by_rules = {stripped(pattern): np.nan for pattern in unusual}
    else:
        cells = piece.text.split(JOINT)
        pairs = zip(cells, patterns_of(piece.text), strict=True)
        by_rules = {cell: _read(cell, decimal) for cell, pattern in pairs if pattern in unusual}
    readable = map(by_rules.get, cells, plain) if by_rules else plain  # for each cell, its number or its plain text
    values = np.fromiter(map(float, readable), np.float64, len(plain))
    failed = np.isinf(values)
    values[failed] = np.nan
    if piece.stored is not None:
        values = np.where(np.isnan(piece.stored), values, piece.stored)
    return values, np.flatnonzero(failed).tolist()


def _read(cell: str, decimal: str) -> float:
    """NaN if the cell is missing, and infinity if it is no number."""
    number = parse_number(cell, decimal)
    return number if number is not None else np.nan if is_missing(cell) else np.inf

"""What the words of a column may mean: NA as a place, TRUE and FALSE, and levels beside numbers."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from core.data.dataset import Column
from core.data.meaning import Doubt
from core.importing.conversion.raw_column import MOST_WORDS_AMONG_LEVELS
from core.importing.meaning import column_names
from core.importing.meaning.aggregates import are_place_codes
from core.importing.meaning.guessing import Context, guessed
from core.importing.numbers import is_missing, is_number

_TRUTHS = {"true": "false", "wahr": "falsch", "vrai": "faux", "verdadero": "falso", "vero": "falso", "waar": "onwaar"}
_REGION_NAMES = re.compile(r"(?i)europe|asia|africa|oceania|asia.pacific|latin america")


def with_na_settled(column: Column, context: Context) -> Column:
    """NA is missing, unless its neighbours show that it is Namibia or North America."""
    if column.is_numeric or not (is_na := column.values == "NA").any():
        return column
    others = set(column.values.tolist()) - {"NA", ""}
    is_place = are_place_codes(others)
    codes = all(word.isupper() and 1 < len(word) <= 5 for word in others)
    may_be_place = any(map(_REGION_NAMES.fullmatch, others)) or (codes and column_names.names_place(column.name))
    has_other_name = any(re.fullmatch(r"(?i)n(orth|\.)? ?am(erica)?|americas?|namibia", word) for word in others)
    if not others or has_other_name or not (is_place or may_be_place):
        return replace(column, values=np.where(is_na, "", column.values))
    if is_place and not context.writes_na:
        return guessed(column)
    return guessed(column, question=Doubt.MISSING_OR_DATA, doubtful_codes=("NA",))


def as_truths(column: Column) -> Column | None:
    first = next((cell for cell in column.values[:1000] if not is_missing(cell)), "").casefold()
    if first not in _TRUTHS and first not in _TRUTHS.values():
        return None
    cells = column.values.tolist()
    words = {cell: cell.casefold() for cell in set(cells) if not is_missing(cell)}
    for true, false in _TRUTHS.items():
        if set(words.values()) <= {true, false}:
            numbers = {cell: float(word == true) for cell, word in words.items()}
            values = np.array([numbers.get(cell, np.nan) for cell in cells])
            return guessed(column, values, labels=((0.0, false.upper()), (1.0, true.upper())))
    return None


def marked_if_mixed(column: Column) -> Column:
    """Grades K, 1 and 2 were left as text, which is a decision to tell of."""
    cells = set(column.values[:2000].tolist()) - {""}
    if len(cells) >= 200:
        return column
    words = sum(not is_number(cell) for cell in cells)
    return guessed(column) if 0 < words <= MOST_WORDS_AMONG_LEVELS and words < len(cells) else column

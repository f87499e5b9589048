"""What a single row looks like: a title, a remark, words or numbers."""

from __future__ import annotations

import re
from itertools import pairwise

from core.data.time_reading import DIGITS_ALIKE
from core.data.time_spellings import spelling_of
from core.importing.cells import CellKind, Row, filled, kind_of, text_of

YEAR = re.compile(r"(1[89]|20)\d\d|2100")
_REMARK = re.compile(
    r"(sources?|notes?|quellen?|anmerkung(en)?|fuentes?|fonte|notas?|bron|last updated?)\s*(:|$)|©|#\s|//",
    re.IGNORECASE,
)


def is_title(row: Row, numeric: frozenset[int], has_several_columns: bool) -> bool:
    is_alone = has_several_columns and len(filled(row)) == 1 and bool(text_of(row[0]))
    return is_remark(row) or is_sentence(row, numeric) or (is_alone and not count_kind(row, CellKind.NUMBER, numeric))


def is_sentence(row: Row, numeric: frozenset[int]) -> bool:
    """Prose that does not even reach across the table."""
    return len(row) <= max(numeric, default=0) and is_prose(row) and (len(row) < 3 or text_of(row[0])[:1] == "#")


def is_remark(row: Row) -> bool:
    """A column may be named "Source" or "# of polls"; a remark has a colon, or few cells."""
    texts = filled(row)
    return bool(texts and _REMARK.match(texts[0])) and (":" in texts[0] or len(texts) < 3)


def is_prose(row: Row) -> bool:
    """Whether the row is a sentence that was split at its commas, or a "key: value" pair."""
    spaced = any(isinstance(cell, str) and cell[:1] == " " and cell.strip() for cell in row[1:])
    return spaced or is_remark(row) or text_of(row[0]).endswith(":") or text_of(row[0]).startswith("#")


def only_words(row: Row, numeric: frozenset[int]) -> bool:
    return bool(count_kind(row, CellKind.WORD, numeric)) and not count_kind(row, CellKind.NUMBER, numeric)


def labels_columns(row: Row, below: list[Row], numeric: frozenset[int]) -> bool:
    """Whether the numbers in a row under the header only count the columns, or give their years."""
    texts = filled(row)
    counted = [str(place) for place in range(1, len(texts) + 1)]
    if len(texts) > 1 and texts == [f"({number})" for number in counted]:
        return True
    if len(texts) < 2 or not below or any(kind_of(other[0]) is not CellKind.WORD for other in below):
        return False
    if text_of(row[0]):  # where the rows below have their names
        return len(texts) > 2 and texts == counted
    cells_below = [text for other in below for text in filled(other)]
    if not all(map(YEAR.fullmatch, texts)) or any(map(YEAR.fullmatch, cells_below)):
        return False
    return all(int(later) - int(earlier) in (0, 1) for earlier, later in pairwise(texts))  # 1850 and 2000 are data


def is_dated_like(row: Row, below: list[Row]) -> bool:
    """Whether it starts with a date, as the next row does. It is then data, whatever stands beside the date."""
    starts = [text_of(cells[0]).translate(DIGITS_ALIKE) for cells in (row, *below[:1])]
    return len(starts) == 2 and all(map(spelling_of, starts))


def filled_places(row: Row, numeric: frozenset[int]) -> set[int]:
    return {at for at in numeric if at < len(row) and text_of(row[at])}


def count_kind(row: Row, kind: CellKind, columns: frozenset[int]) -> int:
    return sum(kind_of(cell) is kind for at, cell in enumerate(row) if at in columns)

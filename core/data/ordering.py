"""The order of rows by one column. Text is worked on in pieces, so that a thread doing this lets the window run."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.dataset import Column, Floats, Rows
from core.data.values import WORDS_AT_ONCE, in_order
from core.progress import Progress


def sorted_rows(column: Column, descending: bool, progress: Progress) -> Rows:
    """Equal cells keep their order, and missing ones come last either way."""
    keys = column.numbers if column.is_numeric else _alphabetical_places(column.values, progress)
    return np.argsort(-keys if descending else keys, kind="stable")


def word_counts(cells: NDArray[Any], progress: Progress) -> Counter[str]:
    """The empty text is a missing value, and no word."""
    counts: Counter[str] = Counter()
    for start in range(0, len(cells), WORDS_AT_ONCE):
        progress(start / len(cells))
        counts.update(cells[start : start + WORDS_AT_ONCE].tolist())
    del counts[""]
    return counts


def _alphabetical_places(cells: NDArray[Any], progress: Progress) -> Floats:
    words = list(word_counts(cells, lambda share: progress(share / 4)))
    places = {"": np.nan}
    for place, word in enumerate(in_order(words, lambda share: progress((1 + share) / 4))):
        places[word] = place
        if place % WORDS_AT_ONCE == 0:
            progress((1 + place / len(words)) / 2)
    return np.fromiter((places[cell] for cell in cells), np.float64, len(cells))

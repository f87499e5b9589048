"""What a column or a formula gives for some rows: always numbers, with a way to name them where they are groups."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.data.meaning import PLAIN, Meaning
from core.progress import Progress, no_progress

WORDS_AT_ONCE = 2_000


def _alphabetical(word: str) -> tuple[str, str]:
    return word.casefold(), word


def sorted_words(words: Iterable[str]) -> list[str]:
    """Distinct and in alphabetical order. The empty text is a missing value, and no word."""
    return list(in_order(list(dict.fromkeys(word for word in words if word))))


def in_order(words: Sequence[str], progress: Progress = no_progress) -> Iterator[str]:
    """Alphabetically. They are sorted in pieces, since no other thread can run during one sort."""
    runs = []
    for start in range(0, len(words), WORDS_AT_ONCE):
        progress(start / len(words))
        runs.append(sorted(sorted(words[start : start + WORDS_AT_ONCE]), key=str.casefold))
    return heapq.merge(*runs, key=_alphabetical)


@dataclass(frozen=True, eq=False)
class Values:
    numbers: NDArray[np.float64]  # NaN where missing; for text, each row's place among `words`
    words: Sequence[str] | None = None
    meaning: Meaning = PLAIN
    base: float | None = None  # the level that the user chose to compare the others with

    @property
    def is_category(self) -> bool:
        return self.words is not None or self.meaning.is_category

    def name_of(self, number: float) -> str:
        return self.meaning.name_of(number) if self.words is None else self.words[int(number)]

    def number_of(self, name: str) -> float | None:
        """None where no level has this name."""
        if self.words is None:
            return self.meaning.number_of(name)
        place = bisect_left(self.words, _alphabetical(name), key=_alphabetical)
        return float(place) if place < len(self.words) and self.words[place] == name else None

    def placed_among(self, words: Sequence[str]) -> NDArray[np.float64]:
        """Text as places in a list that holds all of its words."""
        place = {word: index for index, word in enumerate(words)}
        return self.mapped([place[word] for word in self.words or ()])

    def mapped(self, for_each_word: Sequence[float]) -> NDArray[np.float64]:
        places = np.where(np.isnan(self.numbers), -1, self.numbers).astype(np.intp)
        return np.array([*for_each_word, np.nan])[places]

    def cells(self) -> NDArray[np.float64] | NDArray[np.object_]:
        """As a column stores them."""
        if self.words is None:
            return self.numbers
        places = np.where(np.isnan(self.numbers), -1, self.numbers).astype(np.intp)
        return np.array([*self.words, ""], dtype=object)[places]

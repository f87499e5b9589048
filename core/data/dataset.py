"""Named columns, their missing values, and the flags that each row carries.

Arrays are never changed in place. An edit copies the column that it touches, so a dataset can be handed
to another thread, and `is` tells whether a column has changed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.formula import Formula
from core.data.formula.errors import MAX_DEPTH
from core.data.meaning import PLAIN, Meaning
from core.data.origin import Origin
from core.data.values import Values, sorted_words
from core.errors import InputError
from core.translation import tr

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]
RowChoice = Rows | Flags | slice
Cell = float | str
ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers (float64, NaN where missing) or text (an object array of str, "" where missing)."""

    name: str
    values: NDArray[Any]
    label: str = ""
    meaning: Meaning = PLAIN
    formula: Formula | None = None  # of a computed column
    as_read: NDArray[Any] | None = None  # the cells in the data's file, in that file's rows; see `Dataset.origin`

    @staticmethod
    def of_numbers(name: str, values: Iterable[float] | Floats, label: str = "") -> Column:
        return Column(name, np.asarray(values, dtype=np.float64), label)

    @staticmethod
    def of_text(name: str, values: Sequence[str] | NDArray[Any], label: str = "") -> Column:
        return Column(name, np.asarray(values, dtype=object), label)

    @property
    def is_numeric(self) -> bool:
        return bool(self.values.dtype == np.float64)

    @property
    def missing(self) -> Cell:
        return np.nan if self.is_numeric else ""

    @property
    def is_category(self) -> bool:
        return self.meaning.is_category or not self.is_numeric

    @cached_property
    def present(self) -> Flags:
        flags: Flags = np.isfinite(self.numbers) if self.is_numeric else self.values != ""
        return flags

    @cached_property
    def words(self) -> list[str] | None:
        """A text column's distinct values, in alphabetical order."""
        return None if self.is_numeric else sorted_words(self.values)

    @cached_property
    def numbers(self) -> Floats:
        """As formulas see the cells: NaN for all that is missing, and text as its place among `words`."""
        if self.words is not None:
            place = {word: float(index) for index, word in enumerate(self.words)}
            place[""] = np.nan
            return np.fromiter((place[cell] for cell in self.values), np.float64, len(self.values))
        unusable = np.isinf(self.values)
        if self.meaning.missing_codes:
            unusable |= np.isin(self.values, self.meaning.missing_codes)
        return np.where(unusable, np.nan, self.values) if unusable.any() else self.values

    def read(self, rows: RowChoice = ALL) -> Values:
        return Values(self.numbers[rows], self.words, self.meaning)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Columns of one length, with distinct names."""

    columns: tuple[Column, ...]
    excluded: Flags
    held_out: Flags  # counts only on the Overfitting tab
    origin: Origin | None = None  # None where the data were typed or made up

    @staticmethod
    def of(columns: Iterable[Column], excluded: Flags | None = None) -> Dataset:
        columns = tuple(columns)
        none = np.zeros(len(columns[0].values) if columns else 0, dtype=bool)
        return Dataset(columns, none if excluded is None else excluded, none)

    def __len__(self) -> int:
        return len(self.excluded)

    def __getitem__(self, name: str) -> Column:
        return self.columns[self._positions[name]]

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def stored(self) -> dict[str, Column]:
        """By name, the columns that aren't computed."""
        return {column.name: column for column in self.columns if not column.formula}

    @cached_property
    def numeric_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.is_numeric)

    def position(self, name: str) -> int:
        return self._positions[name]

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """Of the computed columns, each after those that it uses. Raises InputError for a circle."""
        formulas = {column.name: column.formula for column in self.columns if column.formula}
        try:
            order = list(TopologicalSorter({name: f.columns for name, f in formulas.items()}).static_order())
        except CycleError as error:
            circle = " → ".join(f"“{name}”" for name in reversed(error.args[1]))
            raise InputError(tr("A column can't be computed from itself: {circle}.").format(circle=circle)) from None
        depths: dict[str, int] = {}
        for name in filter(formulas.__contains__, order):
            below = max((depths.get(used, 0) for used in formulas[name].columns), default=0)
            depths[name] = formulas[name].depth + below
            if depths[name] > MAX_DEPTH:
                text = tr("“{name}”, with the computed columns that it uses, is nested more than {most} deep.")
                raise InputError(text.format(name=name, most=MAX_DEPTH))
        return {name: formulas[name] for name in depths}

    def sources(self, formula: Formula) -> tuple[str, ...]:
        """The stored columns that it depends on, also through computed ones."""
        return self._sources_of(formula, self._sources)

    @cached_property
    def _sources(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, formula in self.formulas.items():
            found[name] = self._sources_of(formula, found)
        return found

    @staticmethod
    def _sources_of(formula: Formula, of_computed: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(source for name in formula.columns for source in of_computed.get(name, (name,))))

    def with_column(self, column: Column) -> Dataset:
        """In place of the one with its name."""
        place = self.position(column.name)
        return replace(self, columns=(*self.columns[:place], column, *self.columns[place + 1 :]))

    def take(self, rows: RowChoice) -> Dataset:
        columns = tuple(replace(c, values=c.values[rows]) for c in self.columns)
        return Dataset(columns, self.excluded[rows], self.held_out[rows], self.origin and self.origin.take(rows))

    def blank_rows(self, count: int) -> Dataset:
        """Rows with these columns and every cell missing."""
        return Dataset.of(replace(c, values=np.full(count, c.missing, dtype=c.values.dtype)) for c in self.columns)

    def row_label(self, row: int) -> str:
        """What the first column of text or dates says of this row."""
        naming = next((c for c in self.columns if not c.is_numeric or c.meaning.is_date), None)
        if naming is None:
            return ""
        return naming.meaning.name_of(naming.values[row]) if naming.is_numeric else str(naming.values[row])

    def find(self, name: str) -> str | None:
        """The column that a typed name means: trimmed, in any letter case where that is unambiguous."""
        name = name.strip()
        if name in self:
            return name
        matches = [known for known in self.names if known.casefold() == name.casefold()]
        if len(matches) > 1:
            raise InputError(
                tr("“{name}” could mean {choices}. Write it with the same capitals.").format(
                    name=name, choices=" or ".join(f"“{match}”" for match in matches)
                )
            )
        return matches[0] if matches else None

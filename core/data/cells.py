"""Some rows of a dataset as formulas read them, with other values put in where a drag or a prediction wants that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.data.dataset import ALL, Column, Dataset, Floats, RowChoice
from core.data.formula import Formula
from core.data.formula.evaluation import evaluate
from core.data.values import Values


class _WordsWhenNeeded(Sequence[str]):
    """Sorting a million names takes seconds, and telling a column's kind doesn't need them."""

    def __init__(self, column: Column) -> None:
        self._column = column

    def __len__(self) -> int:
        return len(self._column.words or ())

    def __getitem__(self, place: Any) -> Any:
        return (self._column.words or [])[place]


class Cells:
    """`given` replaces a column, or any other part of a formula, by one number for each row, in `Values`' coding.

    Computed columns follow what is given. The cost doesn't depend on the rows that aren't chosen.
    """

    def __init__(self, data: Dataset, rows: RowChoice = ALL, given: Mapping[Formula, Floats] | None = None) -> None:
        self.data, self._given = data, given or {}
        self._rows = np.flatnonzero(rows) if not isinstance(rows, slice) and rows.dtype == bool else rows
        self._count = len(data.excluded[self._rows])
        self._read: dict[Formula, Values] = {}

    def __len__(self) -> int:
        return self._count

    def values(self, formula: Formula) -> Values:
        return evaluate(formula, self)

    def numbers(self, formulas: Sequence[Formula]) -> dict[Formula, Floats]:
        """As `values` gives them, and sooner for a stored column: a drag asks for each term several times a frame."""
        stored, rows = self.data.stored, self._rows
        given = {formula.text: numbers for formula, numbers in self._given.items()}  # a text is quicker to look up
        found = {}
        for formula in formulas:
            if formula.text in given:
                found[formula] = given[formula.text]
            elif formula.column in stored:
                found[formula] = stored[formula.column].numbers[rows]
            else:
                found[formula] = self.values(formula).numbers
        return found

    def known(self, formula: Formula) -> Values | None:
        if formula in self._read:
            return self._read[formula]
        if formula in self._given:
            values = replace(kind_of(formula, self.data), numbers=self._given[formula])
        elif formula.column is None or formula.column not in self.data:
            return None
        else:
            column = self.data[formula.column]
            if column.formula and (self._given or column.is_category):  # the formula knows every level, and the base
                values = evaluate(column.formula, self)
            elif self._count == 0 and not column.is_numeric:
                values = Values(np.empty(0), _WordsWhenNeeded(column), column.meaning)
            else:
                values = column.read(self._rows)
        self._read[formula] = values
        return values


def kind_of(formula: Formula, data: Dataset) -> Values:
    """Its values for no rows, which tell whether it is a category and how its levels are called."""
    return Cells(data, slice(0, 0)).values(formula)


def values_of(data: Dataset, formula: Formula, rows: RowChoice = ALL) -> Floats:
    return Cells(data, rows).values(formula).numbers

"""What a guess about a column starts from, and how it is marked as a guess."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from core.data.dataset import Column, Flags


@dataclass(frozen=True)
class Context:
    """What a file says besides its columns."""

    remarks: str = ""  # titles, comments and footnotes
    writes_na: bool = False  # whether it writes NA for a missing number
    observed: Flags | slice = field(default_factory=lambda: slice(None))  # the rows that aren't totals
    scales: frozenset[str] = frozenset()  # the columns that it declares to be no categories
    on_column: Callable[[], None] = lambda: None  # reports progress, and so lets the user cancel


def guessed(column: Column, values: Any = None, **meaning: Any) -> Column:
    """With these fields of its meaning changed. The window tells the user of each guess."""
    values = column.values if values is None else values
    return replace(column, values=values, meaning=replace(column.meaning, is_guess=True, **meaning))

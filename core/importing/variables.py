"""The tables of statistics programs, whose columns declare their names, types and labels."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.data.dataset import Floats
from core.data.times import TimeForm
from core.importing.cells import JOINT, ColumnPiece


@dataclass(frozen=True)
class DeclaredColumn:
    name: str
    pieces: list[ColumnPiece]
    label: str = ""
    value_labels: dict[float, str] = field(default_factory=dict)
    is_category: bool | None = None  # None where the file doesn't say
    time: TimeForm | None = None  # the values are then as core.data.times keeps them


@dataclass(frozen=True)
class DeclaredTable:
    columns: list[DeclaredColumn]
    description: str = ""


def number_piece(values: Any) -> ColumnPiece:
    numbers: Floats = np.array(values, dtype=np.float64)
    numbers[~np.isfinite(numbers)] = np.nan
    return ColumnPiece(None, numbers)


def text_piece(values: list[Any]) -> ColumnPiece:
    return ColumnPiece.of(["" if value is None else str(value).replace(JOINT, "") for value in values])

"""Arithmetic on upper triangular matrices. numpy takes each as a full one, which is too slow for a wide model."""

import numpy as np

from core.data.dataset import Floats

_SMALL = 32  # columns that are left to numpy


def triangular(matrix: Floats) -> Floats:
    """The R of its QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def with_rows(r: Floats, rows: Floats) -> Floats:
    """The R of r with these rows under it. A few rows are worked into it a band at a time, which skips its zeros."""
    size = len(r)
    band = _SMALL if len(rows) < _SMALL else size
    grown = np.zeros((size, size))
    for start in range(0, size, band):
        height = min(band, size - start)
        stacked = np.empty((height + len(rows), size - start), order="F")
        stacked[:height], stacked[height:] = r[start : start + height, start:], rows
        reduced = triangular(stacked)
        grown[start : start + height, start:], rows = reduced[:height], reduced[height:, height:]
    return grown


def of_columns(chosen: Floats, places: list[int]) -> Floats:
    """The R of some columns that stood at these places in a triangle. Only the rows that spoil one are worked in."""
    if len(places) <= _SMALL:
        return triangular(chosen)
    square = chosen[places]
    spoiling = np.tril(square, -1).any(axis=1)
    rows = np.vstack([square[spoiling], np.delete(chosen, places, axis=0)])
    square[spoiling] = 0
    return with_rows(square, rows)


def solve(r: Floats, right: Floats) -> Floats:
    """Back substitution, by halves."""
    if len(r) <= _SMALL:
        return np.asarray(np.linalg.solve(r, right))
    half = len(r) // 2
    lower = solve(r[half:, half:], right[half:])
    return np.concatenate([solve(r[:half, :half], right[:half] - r[:half, half:] @ lower), lower])


def invert(r: Floats) -> Floats:
    if len(r) <= _SMALL:
        return np.asarray(np.linalg.inv(r))
    half, inverse = len(r) // 2, np.zeros(r.shape)
    inverse[:half, :half] = first = invert(r[:half, :half])
    inverse[half:, half:] = last = invert(r[half:, half:])
    inverse[:half, half:] = -first @ (r[:half, half:] @ last)
    return inverse

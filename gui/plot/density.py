"""Many points as one image, darker where they crowd."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from core.data.dataset import Floats, Rows
from gui.plot.frame import Frame, chunks

_Picture = NDArray[np.float32]  # half the memory, and twice the speed
_NEIGHBOURHOOD = 12  # pixels
_MOST_LONE_POINTS = 1500


def density_image(
    frame: Frame, x: Floats, y: Floats, colours: Sequence[str], styles: Rows | None
) -> tuple[QImage, Rows]:
    """The image, and the points with no neighbour, which deserve a full-sized dot.

    `styles` has each point's place among the colours. Where points of several colours meet, these mix.
    """
    width, height = int(frame.width) + 1, int(frame.height) + 1
    cells = _cells(frame, x, y, width, height)
    counts = _per_pixel(cells, None, width, height)
    near = _spread(counts)
    filled = near > 0
    crowding = near[filled]
    alpha = (np.log(crowding) * (165 / np.log(max(crowding.max(initial=0), 8))) + 80).astype(np.uint32)
    values = alpha << 24
    for shift in (16, 8, 0):
        tones = np.array([QColor(colour).rgb() >> shift & 0xFF for colour in colours], dtype=np.float64)
        tone = (
            tones[0] if styles is None else _spread(_per_pixel(cells, tones[styles], width, height))[filled] / crowding
        )
        values |= np.uint32(np.rint(tone)) << np.uint32(shift)
    pixels = np.zeros((height, width), dtype=np.uint32)
    pixels[filled] = values
    image = QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32).copy()

    starts = [np.arange(0, size, _NEIGHBOURHOOD) for size in counts.shape]
    coarse = np.add.reduceat(np.add.reduceat(counts, starts[0], axis=0), starts[1], axis=1)
    has_one = (coarse == 1).repeat(_NEIGHBOURHOOD, axis=0).repeat(_NEIGHBOURHOOD, axis=1)
    is_lone = (counts == 1) & has_one[: height + 2, : width + 2]
    return image, np.flatnonzero(is_lone.ravel()[cells])[:_MOST_LONE_POINTS]


def _cells(frame: Frame, x: Floats, y: Floats, width: int, height: int) -> Rows:
    """Each point's pixel, in a picture with a border of one pixel."""
    cells = np.empty(len(x), dtype=np.intp)
    for part in chunks(len(x)):
        # fmax and fmin send NaN and everything off screen to the border.
        column = np.fmin(np.fmax(frame.across(x[part]) + 1, 0), width + 1).astype(np.intp)
        line = np.fmin(np.fmax(frame.down(y[part]) + 1, 0), height + 1).astype(np.intp)
        cells[part] = line * (width + 2) + column
    return cells


def _per_pixel(cells: Rows, weights: Floats | None, width: int, height: int) -> _Picture:
    sums = np.bincount(cells, weights, (height + 2) * (width + 2)).astype(np.float32)
    sums = sums.reshape(height + 2, width + 2)
    sums[[0, -1]] = sums[:, [0, -1]] = 0
    return sums


def _spread(sums: _Picture) -> _Picture:
    """Each point covers 3 × 3 pixels."""
    across = sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:]
    return np.asarray(across[:-2] + across[1:-1] + across[2:])

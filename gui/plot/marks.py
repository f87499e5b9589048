"""The colour and the shape by which a row shows its group and its controls."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from core.data.dataset import ALL, RowChoice, Rows
from core.topics.scenery import SHADES, Scenery
from gui.common import theme
from gui.plot.markers import Marker, Shape, draw_marker

# None is the blue, the orange or the grey of the three distances.
_ON_LIGHT = ("#00876c", "#b8327f", "#7f6f00", "#5b4bc4", "#7a4a3a", "#007f96")
_ON_DARK = ("#3fd0ac", "#ff86c4", "#d6c44a", "#a89cff", "#d2a594", "#5fd8ea")
_SHAPES = (Shape.DOT, Shape.TRIANGLE, Shape.SQUARE, Shape.WEDGE, Shape.PLUS, Shape.CROSS)


def _is_dark(colours: theme.Colours) -> bool:
    return QColor(colours.card).lightness() < 128


def group_colour(group: int, colours: theme.Colours) -> str:
    return (_ON_DARK if _is_dark(colours) else _ON_LIGHT)[group]


def group_marker(group: int, size: float, colours: theme.Colours) -> Marker:
    return Marker(group_colour(group, colours), size, _SHAPES[group])


def shaded(colour: str, shade: int, colours: theme.Colours, depth: float = 0.55) -> str:
    """From faint to strong. On a dark ground the colour itself is the strongest: a lighter one looks pale."""
    share = shade / (SHADES - 1)
    strength = 1.15 * (share - 1) if _is_dark(colours) else 2 * share - 1
    start, end = QColor(colour), QColor(colours.text if strength > 0 else colours.card)
    mixed = np.array(start.getRgbF()) + abs(strength) * depth * (np.array(end.getRgbF()) - np.array(start.getRgbF()))
    return QColor.fromRgbF(*mixed.tolist()).name()


def styles_of(scenery: Scenery, rows: RowChoice = ALL) -> Rows | None:
    """Each row's place among `markers_of`. None where all rows look alike."""
    groups = scenery.groups.of_row[rows] if scenery.groups and scenery.groups.are_marked else None
    if scenery.shades is None:
        return groups
    shades = scenery.shades[rows]
    return shades if groups is None else np.where(groups < 0, -1, groups * SHADES + shades)


def markers_of(scenery: Scenery, size: float) -> tuple[Marker, ...]:
    """The last is the plain one, for a row that is in no group."""
    groups = len(scenery.groups) if scenery.groups and scenery.groups.are_marked else 0
    return _markers(groups, scenery.shades is not None, size, theme.current().colours)


@lru_cache(maxsize=16)
def _markers(groups: int, is_shaded: bool, size: float, colours: theme.Colours) -> tuple[Marker, ...]:
    markers = []
    for group in range(groups or is_shaded):
        colour, depth = group_colour(group, colours), 0.35 if groups else 0.58
        tones = [shaded(colour, shade, colours, depth) for shade in range(SHADES)] if is_shaded else [colour]
        markers += [Marker(tone, size, _SHAPES[group]) for tone in tones]
    return (*markers, Marker(colours.text, size))


def paint_row_mark(painter: QPainter, centre: QPointF, scenery: Scenery, row: int) -> None:
    """The mark of the row's group, for a table. A row that is in none gets none."""
    groups, look = scenery.groups, theme.current()
    if groups and groups.are_marked and row < len(groups.of_row) and (group := int(groups.of_row[row])) >= 0:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, centre, group_marker(group, 6, look.colours), look)
        painter.restore()

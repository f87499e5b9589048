"""Draws the lines of a fit, and says which is which."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QSizeF

from core.data.dataset import Floats
from core.text.plot_words import track_name
from core.topics.scenery import SHADES
from core.topics.tracks import TrackKind, Tracks
from gui.common import theme
from gui.plot.labels import NamedLine
from gui.plot.markers import Marker, Shape
from gui.plot.marks import group_colour, group_marker, shaded
from gui.plot.sketch import Colour, Sketch

_MOST_NAMED_SLOTS = 12
_ROOM_FOR_A_NAME = 28  # pixels of height; in a lower plot the names would bury the lines


@dataclass(frozen=True, eq=False)
class Lines:
    """As they are drawn: each array has a line for each track."""

    tracks: Tracks
    across: Floats
    up: Floats


def colour_of(sketch: Sketch, tracks: Tracks, place: int) -> str:
    scenery, colours, owner = tracks.scenery, sketch.colours, int(tracks.owners[place])
    if tracks.kind is TrackKind.SHADE:
        return shaded(colours.explained, owner * (SHADES - 1) // 2, colours, 0.42)
    if tracks.kind in (TrackKind.GROUP, TrackKind.PIECE) and scenery.groups and scenery.groups.are_marked:
        return group_colour(_group_of(tracks, place), colours)
    return colours.explained


def draw_lines(sketch: Sketch, lines: Lines, selected: int | None, in_a_crowd: bool = False) -> None:
    """Among many thin lines, that of the selected row stands out. In a crowd, a rim sets a line off from the points."""
    tracks = lines.tracks
    tones = np.array([colour_of(sketch, tracks, place) for place in range(len(tracks.owners))])
    width = 1.6 if tracks.kind is TrackKind.PIECE else 3 if tracks.scenery.slots else 2.2
    if in_a_crowd and not _are_many(tracks) and lines.up.shape[1] == 2:
        sketch.curve(lines.across, lines.up, theme.translucent(sketch.colours.card, 0.7), width + 2.5)
    for tone in dict.fromkeys(tones.tolist()):
        colour, thickness = (
            (theme.translucent(tone, 0.55), 1 / sketch.theme.stroke(1)) if _are_many(tracks) else (tone, width)
        )
        sketch.curve(lines.across[tones == tone], lines.up[tones == tone], colour, thickness)
    for place in _selected_places(tracks, selected):
        sketch.curve(lines.across[place], lines.up[place], tones[place], 2.6)


def label_lines(sketch: Sketch, lines: Lines, selected: int | None) -> None:
    """Each by its line, or all in a key. Of many groups: only the highest, the lowest and the selected row's."""
    tracks = lines.tracks
    places = list(range(len(tracks.owners)))
    groups = tracks.scenery.groups
    if tracks.kind is TrackKind.PIECE:
        is_marked = groups is not None and groups.are_marked
        places = list({_group_of(tracks, place): place for place in places}.values()) if is_marked else []
    elif _are_many(tracks):
        order = np.argsort(lines.up.mean(axis=1)).tolist()
        places = list(dict.fromkeys([*_selected_places(tracks, selected), order[0], order[-1]]))
    elif tracks.scenery.slots:
        places = list({owner: place for place, owner in enumerate(tracks.owners.tolist())}.values())
    if sketch.frame.height < len(places) * sketch.theme.px(_ROOM_FOR_A_NAME):
        return
    if _needs_key(sketch, lines):
        order_in_key = partial(_group_of, tracks) if tracks.kind is TrackKind.PIECE else (-lines.up[:, -1]).item
        _draw_key(sketch, lines, sorted(places, key=order_in_key))
        return
    for place in places:
        _name_line(sketch, track_name(tracks, place), lines, place, _colour_of_name(sketch, tracks, place), bold=True)


def _needs_key(sketch: Sketch, lines: Lines) -> bool:
    """Pieces have no one line, several categories make too long a name, and blue lines may run too close."""
    tracks, groups = lines.tracks, lines.tracks.scenery.groups
    if tracks.kind is TrackKind.WHOLE:
        return False
    if tracks.kind is TrackKind.SHADE:
        gaps = np.diff(np.sort(sketch.frame.down(lines.up[:, -1])))
        return bool((gaps < sketch.theme.px(_ROOM_FOR_A_NAME)).any())
    return groups is not None and groups.are_marked and (tracks.kind is TrackKind.PIECE or len(groups.factors) > 1)


def _group_of(tracks: Tracks, place: int) -> int:
    owner, groups = int(tracks.owners[place]), tracks.scenery.groups
    return int(groups.of_row[owner]) if groups and tracks.kind is TrackKind.PIECE else owner


def _draw_key(sketch: Sketch, lines: Lines, places: list[int]) -> None:
    """In the emptiest corner, a line for each of these places."""
    tracks, indent = lines.tracks, sketch.theme.px(20)
    names = [track_name(tracks, place) for place in places]
    boxes = [sketch.text_box(name, bold=True) for name in names]
    if not boxes:
        return
    height = boxes[0].height()
    room = sketch.obstacles.take_corner(QSizeF(indent + max(box.width() for box in boxes), len(boxes) * height))
    for line, (place, name, box) in enumerate(zip(places, names, boxes, strict=True)):
        box.moveTo(room.left() + indent, room.top() + line * height)
        sample = QLineF(room.left(), box.center().y(), box.left(), box.center().y())
        sketch.pen(colour_of(sketch, tracks, place), 2.2)
        sketch.painter.drawLine(sample)
        if tracks.kind is not TrackKind.SHADE:
            sketch.marker(sample.center(), group_marker(_group_of(tracks, place), 8, sketch.colours))
        sketch.text(name, box, _colour_of_name(sketch, tracks, place), bold=True)


def _colour_of_name(sketch: Sketch, tracks: Tracks, place: int) -> str:
    return sketch.colours.explained if tracks.kind is TrackKind.SHADE else colour_of(sketch, tracks, place)


def _name_line(sketch: Sketch, name: str, lines: Lines, place: int, colour: str, bold: bool) -> None:
    x, y = _in_view(sketch, lines.across[place], lines.up[place])
    if name and len(x):
        line = NamedLine(sketch.frame.across(x), sketch.frame.down(y), _is_free_above(lines.up, place))
        sketch.name_line(name, line, colour, bold)


def _is_free_above(heights: Floats, place: int) -> bool:
    """A name keeps away from the other lines, or else from the way that its own came."""
    middles = heights.mean(axis=1)
    if len(middles) > 1 and place in (middles.argmin(), middles.argmax()):
        return bool(place == middles.argmax())
    return bool(heights[place, -1] > heights[place, -2])


def label_heights(sketch: Sketch, lines: Lines, texts: list[str]) -> None:
    """For levels side by side: each bar's number."""
    for place, text in enumerate(texts if len(texts) <= _MOST_NAMED_SLOTS else ()):
        _name_line(sketch, text, lines, place, colour_of(sketch, lines.tracks, place), bold=True)


def draw_plain(sketch: Sketch, lines: Lines, colour: Colour, dashed: bool, name: str) -> None:
    """A second fit, in one colour."""
    sketch.curve(lines.across, lines.up, colour, 1.4 if len(lines.up) > 6 else 2, dashed)
    if len(lines.up):
        tone = colour if isinstance(colour, str) else sketch.colours.muted
        _name_line(sketch, name, lines, len(lines.up) - 1, tone, bold=False)


def draw_turns(sketch: Sketch, x: Floats, y: Floats, texts: list[str], has_curve: bool) -> None:
    """Where each parabola turns. Pieces have no one curve, so there only the x is marked."""
    frame, said = sketch.frame, set()
    for at, height, text in zip(x.tolist(), y.tolist(), texts, strict=True):
        pixel = frame.to_pixel(at, height)
        if not 0 <= pixel.x() <= frame.width:
            continue
        if has_curve:
            sketch.marker(pixel, Marker(sketch.colours.explained, 8, Shape.HOLLOW))
        if text not in said:
            said.add(text)
            sketch.pen(theme.translucent(sketch.colours.explained, 0.7), 1, dashed=True)
            top = min(max(pixel.y() + 5, 0), frame.height) if has_curve else 0
            sketch.painter.drawLine(QLineF(pixel.x(), top, pixel.x(), frame.height))
            sketch.label(text, QPointF(pixel.x(), frame.height - 12), sketch.colours.explained)


def _in_view(sketch: Sketch, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The last stretch of a line that lies in the plot."""
    is_seen = ~sketch.frame.outside(x, y) & np.isfinite(y)
    if is_seen.all():
        return x, y
    if len(x) == 2:
        x, y = (np.linspace(ends[0], ends[1], 48) for ends in (x, y))
        is_seen = ~sketch.frame.outside(x, y) & np.isfinite(y)
    seen = np.flatnonzero(is_seen)
    last = np.split(seen, np.flatnonzero(np.diff(seen) > 1) + 1)[-1]
    return x[last], y[last]


def _are_many(tracks: Tracks) -> bool:
    groups = tracks.scenery.groups
    return tracks.kind is TrackKind.GROUP and groups is not None and not groups.are_marked


def _selected_places(tracks: Tracks, row: int | None) -> list[int]:
    groups = tracks.scenery.groups
    if row is None or not (_are_many(tracks) or tracks.kind is TrackKind.PIECE):
        return []
    owner = groups.of_row[row] if groups and tracks.kind is TrackKind.GROUP else row
    return list(np.flatnonzero(tracks.owners == owner).tolist())

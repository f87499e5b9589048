"""The rows as points: fitted, held out or excluded, in their groups, and ringed where selected or changed."""

import numpy as np

from core.data.changes import changes_of
from core.data.dataset import Flags, Floats, Rows
from core.editing.analysis import Analysis
from core.topics.scenery import scenery_of
from gui.common import theme
from gui.plot.markers import Marker, Shape, dot_size
from gui.plot.marks import markers_of, styles_of
from gui.plot.sketch import MOST_DOTS, Sketch

_SELECTED_SIZE = 14


def point_size(analysis: Analysis) -> float:
    """In a crowd, points grow less for a projector, or they would be one blot."""
    sample = analysis.sample
    size = dot_size(len(sample.used) - sample.n_missing - sample.n_undefined - sample.n_filtered)
    return size if size == dot_size(0) else size / theme.current().scale


def changed_rows(analysis: Analysis) -> Rows:
    """Those that differ from the data's source in a column that the model uses."""
    data = analysis.state.data
    changes = changes_of(data)
    return changes.rows_in(analysis.model.sources(data)) if changes else np.empty(0, dtype=np.intp)


def draw_rows(sketch: Sketch, analysis: Analysis, x: Floats, y: Floats, selection: Rows, held: int | None) -> None:
    """All but the held row."""
    size, colours, scenery = point_size(analysis), sketch.colours, scenery_of(analysis.regression)
    changed = changed_rows(analysis)
    changed = changed[changed != held]
    if 1 < len(selection) <= MOST_DOTS:
        sketch.points(x[selection], y[selection], Marker(colours.explained, size + 6, Shape.HOLLOW))
    for rows, marker in ((analysis.sample.used, None), *_set_aside(sketch, analysis)):
        if held is not None and rows[held]:
            rows = rows.copy()
            rows[held] = False
        if not rows.any():
            continue
        shown = slice(None) if rows.all() else rows
        if marker:
            sketch.points(x[shown], y[shown], marker)
        else:
            sketch.mixed_points(x[shown], y[shown], markers_of(scenery, size), styles_of(scenery, shown))
    if 0 < len(changed) <= MOST_DOTS:  # more rings would be one blot
        sketch.points(x[changed], y[changed], Marker(colours.accent, size + 6, Shape.RING))
    if len(selection) > MOST_DOTS:
        sketch.points(x[selection], y[selection], Marker(colours.explained, 5))


def draw_selected_row(sketch: Sketch, analysis: Analysis, row: int, place: tuple[float, float]) -> None:
    scenery, pixel, size = scenery_of(analysis.regression), sketch.frame.to_pixel(*place), _SELECTED_SIZE
    marker = next((marker for rows, marker in _set_aside(sketch, analysis) if rows[row]), None)
    if marker is None:
        styles = styles_of(scenery, slice(row, row + 1))
        marker = markers_of(scenery, point_size(analysis))[-1 if styles is None else styles[0]]
    changed = changed_rows(analysis)
    place_among_changed = changed.searchsorted(row)
    if place_among_changed < len(changed) and changed[place_among_changed] == row:
        sketch.marker(pixel, Marker(sketch.colours.accent, size + 7, Shape.RING))
    if marker.size < dot_size(0):  # among many, a larger dot alone wouldn't stand out
        sketch.marker(pixel, Marker(sketch.colours.text, size + 2, Shape.HOLLOW))
        size = 8
    sketch.marker(pixel, Marker(marker.colour, size, marker.shape))


def _set_aside(sketch: Sketch, analysis: Analysis) -> list[tuple[Flags, Marker]]:
    size = point_size(analysis)
    return [
        (analysis.sample.held_out, Marker(sketch.colours.accent, size, Shape.DIAMOND)),
        (analysis.state.data.excluded, Marker(sketch.colours.muted, size, Shape.HOLLOW)),
    ]

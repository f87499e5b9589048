"""Drawing in data coordinates. A chart redraws itself whole through this, on screen and in an export alike."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from core.bidi import isolated
from core.data.dataset import Floats, Rows
from gui.common import theme
from gui.plot.density import density_image
from gui.plot.frame import Frame
from gui.plot.labels import NamedLine, Obstacles
from gui.plot.markers import Marker, draw_marker

MOST_DOTS = 2_000  # more points than this are drawn as a density image
Colour = str | QColor
Layers = dict[str, tuple[tuple[Any, ...], QPixmap]]
_CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT, RIGHT, ABOVE, BELOW = (-1, 0), (1, 0), (0, -1), (0, 1)  # the side of its anchor on which a label stands
_WIDTH_OF_A_MAIN_LINE = 1.5  # labels keep off these
_WAY_BEFORE_A_NEW_SEARCH = 24  # pixels
_ANTIALIASING = QPainter.RenderHint.Antialiasing


@dataclass(frozen=True)
class Label:
    text: str
    box: QRectF
    colour: Colour
    bold: bool
    anchor: QPointF | None  # where a line leads, if the label has to go far from there
    wanted_at: QPointF  # its top left corner, had nothing been in the way
    line: NamedLine | None = None  # along which it may slide


class Sketch:
    """Widths and sizes are for a desk's screen; the theme enlarges them for a projector."""

    def __init__(self, painter: QPainter, frame: Frame, layers: Layers | None = None) -> None:
        """Without `layers` nothing goes through a bitmap but a density image, so an export is true vector."""
        self.painter, self.frame, self._layers = painter, frame, layers
        self.theme = theme.current()
        self.colours = self.theme.colours
        self.is_export = layers is None
        self.obstacles = Obstacles(frame)
        self.taken = self.obstacles.boxes  # add to it what no label may cover
        self.labels: list[Label] = []
        painter.setRenderHint(_ANTIALIASING)

    def cached(self, name: str, key: object, draw: Callable[["Sketch"], None]) -> None:
        """Draw through a bitmap that is kept until the key, the axes or the theme change."""
        if self._layers is None:
            draw(self)
            return
        ratio = self.painter.device().devicePixelRatioF()
        whole_key = (key, self.frame, self.theme, ratio)
        if name not in self._layers or self._layers[name][0] != whole_key:
            pixmap = _blank_pixmap(self.frame.width, self.frame.height, ratio)
            with QPainter(pixmap) as painter:
                draw(Sketch(painter, self.frame, {}))
            self._layers[name] = whole_key, pixmap
        self.painter.drawPixmap(0, 0, self._layers[name][1])

    @contextmanager
    def faded(self, strength: float) -> Iterator[None]:
        opacity = self.painter.opacity()
        self.painter.setOpacity(opacity * strength)
        yield
        self.painter.setOpacity(opacity)

    def pen(self, colour: Colour, width: float = 1, dashed: bool = False) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self.painter.setPen(QPen(QColor(colour), self.theme.stroke(width), style, Qt.PenCapStyle.FlatCap))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def points(self, x: Floats, y: Floats, marker: Marker) -> None:
        """Points with a NaN are skipped."""
        self.mixed_points(x, y, [marker], None)

    def mixed_points(self, x: Floats, y: Floats, markers: Sequence[Marker], styles: Rows | None) -> None:
        """`styles` has each point's place among the markers. With None, all get the first."""
        if len(x) > MOST_DOTS:
            dots = np.flatnonzero(np.isfinite(x) & np.isfinite(y) & ~self.frame.outside(x, y))
            if len(dots) > MOST_DOTS:
                image, dots = density_image(self.frame, x, y, [marker.colour for marker in markers], styles)
                self.painter.drawImage(0, 0, image)
            x, y, styles = x[dots], y[dots], None if styles is None else styles[dots]
        across, down = self.frame.across(x), self.frame.down(y)
        seen = (across > -20) & (across < self.frame.width + 20) & (down > -20) & (down < self.frame.height + 20)
        styles = np.zeros(len(x), dtype=np.intp) if styles is None else styles % len(markers)
        self._markers(across[seen], down[seen], tuple(markers), styles[seen])

    def marker(self, pixel: QPointF, marker: Marker) -> None:
        draw_marker(self.painter, pixel, marker, self.theme)

    def _markers(self, across: Floats, down: Floats, markers: tuple[Marker, ...], styles: Rows) -> None:
        if self.is_export or len(across) <= 60:
            for x, y, style in zip(across.tolist(), down.tolist(), styles.tolist(), strict=True):
                self.marker(QPointF(x, y), markers[style])
            return
        ratio = self.painter.device().devicePixelRatioF()
        sprites = _sprites(markers, self.theme, ratio)
        side = sprites.height()
        fields = styles * np.float64(side), 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        fragments = _primitives(QPainter.PixmapFragment, across, down, *fields)
        self.painter.setRenderHint(_ANTIALIASING, False)
        self.painter.drawPixmapFragments(*fragments.drawargs(), sprites)  # type: ignore[call-arg,unused-ignore]
        self.painter.setRenderHint(_ANTIALIASING)

    def curve(self, x: Floats, y: Floats, colour: Colour, width: float = 2.2, dashed: bool = False) -> None:
        """Two-dimensional arrays have a line for each of several curves. A curve breaks off at a NaN."""
        across, down = np.atleast_2d(self.frame.across(x), self.frame.down(y))
        known = ~np.isnan(across + down)
        if width >= _WIDTH_OF_A_MAIN_LINE and QColor(colour).name() != self.colours.card:
            self.obstacles.curves.append((across, down))
        self.pen(colour, width, dashed)
        is_bent = across.shape[1] > 2
        if self.is_export or (dashed and is_bent):  # the dashes must run on from piece to piece
            for line in range(len(known)):
                places = np.flatnonzero(known[line])
                for run in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else ():
                    self.painter.drawPolyline(arrayToQPolygonF(across[line, run], down[line, run]))
        else:  # a wide antialiased polyline is many times slower than its pieces
            if is_bent and QColor(colour).alpha() == 255:
                pen = self.painter.pen()
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)
                self.painter.setPen(pen)
            both = known[:, :-1] & known[:, 1:]
            self._lines(across[:, :-1][both], down[:, :-1][both], across[:, 1:][both], down[:, 1:][both])

    def level(self, y: float, colour: Colour, width: float = 1.4, dashed: bool = True) -> None:
        """A horizontal line across the plot."""
        down = self.frame.to_pixel(0, y).y()
        self.obstacles.curves.append((np.array([[0, self.frame.width]]), np.array([[down, down]])))
        self.pen(colour, width, dashed)
        self.painter.drawLine(QLineF(0, down, self.frame.width, down))

    def segments(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats, colour: Colour, width: float = 1) -> None:
        frame = self.frame
        self.pen(colour, width)
        self._lines(frame.across(x0), frame.down(y0), frame.across(x1), frame.down(y1))

    def _lines(self, *ends: Floats) -> None:
        if len(ends[0]):
            self.painter.drawLines(*_primitives(QLineF, *ends).drawargs())

    def boxes(self, left: Floats, top: Floats, width: Floats, height: Floats, fill: Colour) -> None:
        """Upright rectangles, in pixels. On screen they snap to whole pixels, which is many times faster."""
        if not len(left):
            return
        rectangles = _primitives(QRectF, left, top, width, height)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill))
        self.painter.setRenderHint(_ANTIALIASING, self.is_export)
        self.painter.drawRects(*rectangles.drawargs())
        self.painter.setRenderHint(_ANTIALIASING)

    def band(self, x: Floats, low: Floats, high: Floats, fill: Colour) -> None:
        if not len(x):
            return
        across, down = self.frame.across(np.r_[x, x[::-1]]), self.frame.down(np.r_[low, high[::-1]])
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill))
        self.painter.drawPolygon(arrayToQPolygonF(across, down))

    def text_box(self, text: str, size: int = theme.SMALL, bold: bool = False) -> QRectF:
        """The room that a label needs, at the origin, and never wider than the plot."""
        width, height = _text_size(text, self.theme, size, bold)
        return QRectF(0, 0, min(width + 6, self.frame.width - 8), height + 2)

    def fits(self, text: str, size: int = theme.SMALL, bold: bool = False) -> bool:
        return self.text_box(text, size, bold).width() < self.frame.width - 8

    def text(self, text: str, box: QRectF, colour: Colour, size: int = theme.SMALL, bold: bool = False) -> None:
        """On a patch of the background, so that it can be read over lines and points."""
        font = self.theme.font(size, bold)
        if box.width() >= self.frame.width - 8:
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() - 5)
        self.painter.fillRect(box, theme.translucent(self.colours.card, 0.76 * QColor(colour).alphaF()))
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, _CENTRED, isolated(text))
        self.taken.append(box)

    def label(
        self,
        text: str,
        anchor: QPointF,
        colour: Colour,
        bold: bool = False,
        side: tuple[int, int] = RIGHT,
        leads: bool = True,
    ) -> None:
        """Beside the pixel, or as near as is clear. Labels are placed when all else is drawn, the earliest first."""
        if not np.isfinite(anchor.x() + anchor.y()):
            return
        wanted = self.text_box(text, bold=bold)
        wanted.moveCenter(anchor + QPointF(side[0] * (wanted.width() / 2 + 2), side[1] * (wanted.height() / 2 + 2)))
        faded = QColor(colour)
        faded.setAlphaF(faded.alphaF() * self.painter.opacity())
        self.labels.append(Label(text, wanted, faded, bold, anchor if leads else None, wanted.topLeft()))

    def name_line(self, text: str, line: NamedLine, colour: Colour, bold: bool = False) -> None:
        """At its right end, or further along it where that isn't clear."""
        self.label(text, QPointF(), colour, bold, leads=False)
        self.labels[-1] = replace(self.labels[-1], line=line)

    def lead(self, anchor: QPointF, box: QRectF, colour: Colour) -> None:
        """From a box that stands far from what it names. It is dotted, so that nobody takes it for a distance."""
        x, y = min(max(anchor.x(), box.left()), box.right()), min(max(anchor.y(), box.top()), box.bottom())
        if (QPointF(x, y) - anchor).manhattanLength() > self.theme.px(16):
            self.painter.setPen(QPen(QColor(colour), self.theme.stroke(1), Qt.PenStyle.DotLine))
            self.painter.drawLine(anchor, QPointF(x, y))

    def _placed_by_line(self, label: Label, line: NamedLine, earlier: Label | None) -> Label:
        """In a move it goes along with its line, while that way is clear."""
        box = None
        if earlier and earlier.line and (drop := line.drop_since(earlier.line, earlier.box)) is not None:
            box = QRectF(earlier.box.topLeft() + QPointF(0, drop), label.box.size())
        if box is None or not self.obstacles.keep_place(box):
            box = self.obstacles.take_place_beside(line, label.box.size())
        return replace(label, box=box, anchor=line.nearest_to(box))

    def _placed(self, label: Label, earlier: Label | None) -> Label:
        if label.line:
            return self._placed_by_line(label, label.line, earlier)
        wanted, place = label.box, None
        if earlier and (wanted.topLeft() - earlier.wanted_at).manhattanLength() < _WAY_BEFORE_A_NEW_SEARCH:
            has_stepped_aside = earlier.box.topLeft() != earlier.wanted_at
            place = QRectF(earlier.box.topLeft(), wanted.size()) if has_stepped_aside else None
        if earlier and place and self.obstacles.keep_place(place):
            return replace(label, box=place, wanted_at=earlier.wanted_at)
        return replace(label, box=self.obstacles.take_place(wanted))

    def paint_labels(self, earlier: Sequence[Label] = ()) -> None:
        """Given those of the last frame of a move, one that has stepped aside stays there, and doesn't flit about."""
        before = earlier if len(earlier) == len(self.labels) else [None] * len(self.labels)
        self.labels = [self._placed(*pair) for pair in zip(self.labels, before, strict=True)]
        for label in self.labels:
            if label.anchor is not None:
                self.lead(label.anchor, label.box, label.colour)
        for label in self.labels:
            self.text(label.text, label.box, label.colour, bold=label.bold)

    def title(self, text: str, colour: Colour, size: int = theme.HEADING, bold: bool = True) -> QRectF:
        """In the top left corner, in smaller type where it wouldn't fit."""
        if not self.fits(text, size, bold):
            size = theme.SMALL
        box = self.text_box(text, size, bold).translated(6, 2)
        self.text(text, box, colour, size, bold)
        return box

    def footnote(self, text: str) -> None:
        """In the bottom right corner, where that is clear."""
        self.label(text, QPointF(self.frame.width, self.frame.height - 12), self.colours.muted, side=LEFT, leads=False)


@lru_cache(maxsize=256)
def _text_size(text: str, look: theme.Theme, size: int, bold: bool) -> tuple[float, float]:
    metrics, lines = QFontMetricsF(look.font(size, bold)), text.split("\n")
    return max(map(metrics.horizontalAdvance, lines)), len(lines) * metrics.height()


def _primitives(kind: type, *fields: Floats | float) -> Any:
    """Many Qt lines, rectangles or fragments in one block of memory, filled with no Python loop."""
    array = PrimitiveArray(kind, len(fields))
    array.resize(np.size(fields[0]))
    memory = array.ndarray()
    for index, field in enumerate(fields):
        memory[:, index] = field
    return array


def _blank_pixmap(width: float, height: float, ratio: float) -> QPixmap:
    pixmap = QPixmap(int(width * ratio) + 1, int(height * ratio) + 1)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=32)
def _sprites(markers: tuple[Marker, ...], look: theme.Theme, ratio: float) -> QPixmap:
    """Side by side, each in a square."""
    side = int((look.stroke(max(marker.size for marker in markers)) * 1.5 + 4) * ratio) + 1
    pixmap = QPixmap(side * len(markers), side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(_ANTIALIASING)
        painter.scale(ratio, ratio)
        for place, marker in enumerate(markers):
            draw_marker(painter, QPointF(place + 0.5, 0.5) * side / ratio, marker, look)
    return pixmap

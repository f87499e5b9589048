"""Finds each label a place that is clear of the points and of the labels before it."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.data.dataset import Flags, Floats, Rows
from gui.plot.frame import Frame, chunks

_CELL = 3  # pixels
_COST_OF_A_LINE, _COST_OF_A_POINT, _COST_OF_A_BOX = 24**2, 1e7, 1e12  # that of a move is its square, in pixels
_ALONG_A_LINE, _ALONG_A_PIECE, _MOST_LONG_LINES = np.linspace(0, 1, 48), np.linspace(0, 1, 4), 8

_STOPS = np.linspace(1, 0, 16)  # where a line's name may stand, as shares of the way along it
_GAP, _NEAR = 2, 9  # pixels between a name and its line, and within which another line could be taken for its own
# A line's name pays 1 for each pixel from the line's right end, and these for what else is wrong with its place.
_FOR_THE_WORSE_SIDE, _FOR_A_NEAR_LINE, _FOR_HIDING_ITS_LINE, _FOR_HIDING_ANOTHER_LINE = 20, 200, 600, 1400
_FOR_EACH_PIXEL_AWAY = 40
_AWAY = np.array([0, 0.5, 1, 2, 3])[:, None]  # how far from its line a name may stand, in its own heights


class Crowd:
    """Where a plot has points. Any box is searched in four steps, however many they are."""

    def __init__(self, frame: Frame, x: Floats, y: Floats, radius: float) -> None:
        self.frame, self.radius = frame, radius
        lines, columns = int(frame.height // _CELL) + 1, int(frame.width // _CELL) + 1
        filled = np.zeros((lines + 2, columns + 2), dtype=bool)
        for part in chunks(len(x)):  # fmax and fmin send NaN and all that is off screen to the border
            column = np.fmin(np.fmax(frame.across(x[part]) / _CELL + 1, 0), columns + 1).astype(np.intp)
            line = np.fmin(np.fmax(frame.down(y[part]) / _CELL + 1, 0), lines + 1).astype(np.intp)
            filled[line, column] = True
        filled[[0, -1]] = filled[:, [0, -1]] = False
        self._before = filled.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)  # above and to the left

    def is_under(self, box: QRectF) -> bool:
        lines, columns = self._before.shape
        left, right, top, bottom = (
            min(max(int(edge // _CELL), 0), count - 1)
            for start, end, count in ((box.left(), box.right(), columns), (box.top(), box.bottom(), lines))
            for edge in (start - self.radius, end + self.radius + _CELL)
        )
        before = self._before.item
        return bool(before(bottom, right) - before(bottom, left) - before(top, right) + before(top, left))

    def under(self, lefts: Floats, tops: Floats, box: QRectF) -> Floats:
        """How many filled cells a box of this size would touch at each place. The two arrays are broadcast."""
        lines, columns = self._before.shape
        left, right = self._cells(lefts, box.width(), columns)
        top, bottom = self._cells(tops, box.height(), lines)
        before = self._before
        return np.asarray(before[bottom, right] - before[bottom, left] - before[top, right] + before[top, left], float)

    def _cells(self, starts: Floats, size: float, count: int) -> Rows:
        edges = np.array([(starts - self.radius) // _CELL, (starts + size + self.radius) // _CELL + 1])
        return np.asarray(np.minimum(np.maximum(edges, 0), count - 1), dtype=np.intp)


@dataclass(frozen=True, eq=False)
class NamedLine:
    """The part of a line that is in view, in pixels from left to right."""

    across: Floats
    down: Floats
    prefers_above: bool

    def best_place(self, size: QSizeF, frame: Frame) -> QRectF:
        """In line with its right end where there is room, and else beside that end."""
        width, height, end = size.width(), size.height(), float(self.across[-1])
        if end + _GAP + width < frame.width:
            return QRectF(end + _GAP, self.down[-1] - height / 2, width, height)
        left = frame.width - width - 1
        heights = np.interp((left, left + width / 2, left + width), self.across, self.down)
        return QRectF(
            left, heights.min() - _GAP - height if self.prefers_above else heights.max() + _GAP, width, height
        )

    def places(self, size: QSizeF, frame: Frame) -> tuple[Floats, Floats, Floats]:
        """The lefts, the tops and the costs: beyond each end, and all along it above, below and on it."""
        width, height, start, end = size.width(), size.height(), self.across[0], self.across[-1]
        lefts = (start + (end - start) * _STOPS - width / 2).clip(2, max(frame.width - width - 1, 2))
        heights = np.interp(lefts + np.array([[0], [width / 2], [width]]), self.across, self.down)
        way = lefts[0] - lefts + _FOR_THE_WORSE_SIDE
        away = _AWAY * height
        above, below = heights.min(axis=0) - _GAP - height - away, heights.max(axis=0) + _GAP + away
        sides = (above, below) if self.prefers_above else (below, above)
        cost = way + _FOR_EACH_PIXEL_AWAY * away
        beyond = self.down[[-1, 0]] - height / 2
        return (
            np.concatenate([(end + _GAP, start - _GAP - width), np.tile(lefts, 2 * len(_AWAY) + 1)]),
            np.concatenate([beyond, *sides, heights[1] - height / 2], axis=None),
            np.concatenate([(0, end - start), cost, cost + _FOR_THE_WORSE_SIDE, way + _FOR_HIDING_ITS_LINE], axis=None),
        )

    def drop_since(self, earlier: "NamedLine", box: QRectF) -> float | None:
        """How far it has moved down at the box. None if an end has moved much sideways."""
        if np.abs(self.across[[0, -1]] - earlier.across[[0, -1]]).max() > _NEAR:
            return None
        at = box.center().x()
        return float(np.interp(at, self.across, self.down) - np.interp(at, earlier.across, earlier.down))

    def nearest_to(self, box: QRectF) -> QPointF:
        """Where a leading line from the box meets it."""
        across = np.linspace(box.left(), box.right(), 5).clip(self.across[0], self.across[-1])
        down = np.interp(across, self.across, self.down)
        nearest = np.abs(down - box.center().y()).argmin()
        return QPointF(across[nearest], down[nearest])

    def holds(self, across: Floats, down: Floats) -> Flags:
        return np.asarray(np.abs(np.interp(across, self.across, self.down, np.inf, np.inf) - down) < 1.5)


@dataclass
class Obstacles:
    """What a label keeps off. It never hides a point or a box while there is room, but takes a line over a long way."""

    frame: Frame
    crowd: Crowd | None = None
    boxes: list[QRectF] = field(default_factory=list)
    curves: list[tuple[Floats, Floats]] = field(default_factory=list)  # in pixels, across and down
    _along_curves: tuple[int, Floats] | None = None

    def _on_curves(self) -> Floats:
        """Pixels along all of them: a line for across, and one for down."""
        if self._along_curves is None or self._along_curves[0] != len(self.curves):
            parts = [np.empty((2, 0))]
            for ends in map(np.array, self.curves):
                if ends.shape[2] == 2:
                    shares = _ALONG_A_LINE if ends.shape[1] <= _MOST_LONG_LINES else _ALONG_A_PIECE
                    ends = ends[:, :, :1] + (ends[:, :, 1:] - ends[:, :, :1]) * shares
                parts.append(ends.reshape(2, -1))
            self._along_curves = len(self.curves), np.concatenate(parts, axis=1)
        return self._along_curves[1]

    def keep_place(self, box: QRectF) -> bool:
        """Takes this very room, if it hides no point and no box."""
        is_inside = box.top() >= 0 and box.right() < self.frame.width and box.bottom() < self.frame.height
        if is_inside and not self._hides_something(box):
            self.boxes.append(box)
            return True
        return False

    def take_place(self, wanted: QRectF) -> QRectF:
        """As near to where it is wanted as may be. In a plot with no clear room, it hides as little as it can."""
        frame = self.frame
        last_left, last_top = max(frame.width - wanted.width() - 1, 2), max(frame.height - wanted.height() - 1, 0)
        left, top = min(max(wanted.left(), 2), last_left), min(max(wanted.top(), 0), last_top)
        box = QRectF(left, top, wanted.width(), wanted.height())
        if not self._is_clear(box):
            for reach, step in ((45, _CELL), (max(frame.width, frame.height), 3 * _CELL)):
                lefts, tops = _around(left, last_left, reach, step), _around(top, last_top, reach, step)
                cost = np.square(tops - top)[:, None] + np.square(lefts - left) + self._cost(lefts, tops, box)
                line, column = divmod(int(cost.argmin()), len(lefts))
                box.moveTo(lefts[column], tops[line])
                if cost[line, column] < _COST_OF_A_POINT:
                    break
        self.boxes.append(box)
        return box

    def take_corner(self, size: QSizeF) -> QRectF:
        """The one of the four where it hides the least."""
        box = QRectF(0, 0, size.width(), size.height())
        lefts = np.array([4, max(self.frame.width - box.width() - 4, 4)])
        tops = np.array([2, max(self.frame.height - box.height() - 2, 2)])
        line, column = divmod(int(self._cost(lefts, tops, box).argmin()), 2)
        return self.take_place(box.translated(lefts[column], tops[line]))

    def take_place_beside(self, line: NamedLine, size: QSizeF) -> QRectF:
        """A name slides along its line, and leaves it only where that has no clear place."""
        box = line.best_place(size, self.frame)
        if not self._suits(box, line):
            lefts, tops, cost = line.places(size, self.frame)
            cost += self._cost_beside(line, lefts, tops, box)
            best = cost.argmin()
            if cost[best] >= _COST_OF_A_BOX:
                return self.take_place(box)
            box.moveTo(lefts[best], tops[best])
        self.boxes.append(box)
        return box

    def _suits(self, box: QRectF, line: NamedLine) -> bool:
        if box.top() < 0 or box.bottom() > self.frame.height or self._hides_something(box):
            return False
        x, y = self._on_curves()
        near = (x > box.left()) & (x < box.right()) & (y > box.top() - _NEAR) & (y < box.bottom() + _NEAR)
        return bool(line.holds(x[near], y[near]).all())

    def _cost_beside(self, line: NamedLine, lefts: Floats, tops: Floats, box: QRectF) -> Floats:
        rights, bottoms = lefts + box.width(), tops + box.height()
        is_barred = (lefts < 0) | (tops < 0) | (rights > self.frame.width) | (bottoms > self.frame.height)
        for other in self.boxes:
            is_barred |= (
                (lefts < other.right()) & (rights > other.left()) & (tops < other.bottom()) & (bottoms > other.top())
            )
        if self.crowd:
            is_barred |= self.crowd.under(lefts, tops, box) > 0
        cost, free = np.full(len(lefts), _COST_OF_A_BOX), ~is_barred
        clearance = self._clearance(line, lefts[free], tops[free], box)
        cost[free] = _FOR_HIDING_ANOTHER_LINE * (clearance < 0) + _FOR_A_NEAR_LINE * (clearance < _NEAR)
        return cost

    def _clearance(self, line: NamedLine, lefts: Floats, tops: Floats, box: QRectF) -> Floats:
        """The pixels from each place up or down to the nearest other line; negative where it covers one."""
        x, y = self._on_curves()
        others = ~(line.holds(x, y) | np.isnan(y))
        in_reach = np.abs(x[others] - lefts[:, None] - box.width() / 2) < box.width() / 2
        away = np.abs(y[others] - tops[:, None] - box.height() / 2)
        return np.asarray(away.min(axis=1, where=in_reach, initial=np.inf) - box.height() / 2)

    def _hides_something(self, box: QRectF) -> bool:
        return any(map(box.intersects, self.boxes)) or bool(self.crowd and self.crowd.is_under(box))

    def _is_clear(self, box: QRectF) -> bool:
        if self._hides_something(box):
            return False
        x, y = self._on_curves()
        return not ((x > box.left()) & (x < box.right()) & (y > box.top()) & (y < box.bottom())).any()

    def _cost(self, lefts: Floats, tops: Floats, box: QRectF) -> Floats:
        cost = np.zeros((len(tops), len(lefts)))
        if self.crowd:
            cost += _COST_OF_A_POINT * self.crowd.under(lefts, tops[:, None], box)
        for other in self.boxes:
            down = slice(*tops.searchsorted([other.top() - box.height(), other.bottom()]))
            cost[down, slice(*lefts.searchsorted([other.left() - box.width(), other.right()]))] += _COST_OF_A_BOX
        x, y = self._on_curves()
        near = (x > lefts[0]) & (x < lefts[-1] + box.width()) & (y > tops[0]) & (y < tops[-1] + box.height())
        if near.any():
            cost += _COST_OF_A_LINE * (_spans(tops, box.height(), y[near]) @ _spans(lefts, box.width(), x[near]).T > 0)
        return cost


def _around(start: float, last: float, reach: float, step: int) -> Floats:
    return start + step * np.arange(-(min(start, reach) // step), min(last - start, reach) // step + 1)


def _spans(starts: Floats, size: float, pixels: Floats) -> Floats:
    """1 where a side of this size, from each start, takes in each pixel."""
    return np.asarray(np.abs(pixels - (starts[:, None] + size / 2)) < size / 2, dtype=np.float64)

"""An axis with round numbers, dates, or the names of levels."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

import pyqtgraph as pg  # isort: skip (after PySide6, or it prefers PyQt)

from core.data.times import TimeForm
from core.digits import fixed, magnitude, significant
from gui.common import theme
from gui.plot.frame import Span

_LEAST_ROOM_FOR_A_NAME = 56  # pixels


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=0)
        self.least_spacing = 0.0  # 1 for an axis of whole numbers
        self._names: tuple[str, ...] = ()
        self._time: TimeForm | None = None
        self._words: dict[float, str] = {}  # for the ticks that were last chosen
        self.enableAutoSIPrefix(False)
        self.setStyle(
            maxTextLevel=0,
            tickTextOffset=6,
            tickAlpha=0,
            hideOverlappingLabels=False,
            textFillLimits=[(0, 9)],
        )

    def write_as(self, names: tuple[str, ...] = (), time: TimeForm | None = None) -> None:
        """The names stand at 0, 1, 2, … With neither these nor a form of date, the axis has numbers."""
        if (names, time) != (self._names, self._time):
            self._names, self._time, self._words = names, time, {}
            self.picture = None
            self.update()

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        if not (self._names or self._time) or not high > low or size <= 0:
            return list(super().tickValues(low, high, size))
        metrics = QFontMetricsF(theme.current().font(theme.SMALL))
        if self._time:
            from gui.plot.date_axis import date_ticks

            letter = metrics.horizontalAdvance("0") if self.orientation == "bottom" else metrics.height() / 4
            self._words = dict(date_ticks(low, high, size / letter, self._time))
        else:
            room = size / (high - low)
            needed = min(
                max(map(metrics.horizontalAdvance, self._names)) + 8, theme.current().px(_LEAST_ROOM_FOR_A_NAME)
            )
            step = math.ceil(needed / room)  # among many levels, only every so many are named
            self._words = {
                place: metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, step * room - 6)
                for place, name in enumerate(self._names)
                if place % step == 0 and low <= place <= high
            }
        return [(1.0, list(self._words))]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        """One level of round steps, as dense as their labels allow."""
        if box := self.linkedView():  # the axis itself is a pixel or two longer, and must agree with the grid
            size = box.width() if self.orientation == "bottom" else box.height()
        if not high > low or size <= 0:
            return []
        room = 48.0
        if self.orientation == "bottom":
            room = max(60, 9 * len(self.tickStrings([low, high], 1, (high - low) / 5)[0]) + 16)
        px = theme.current().px
        widest_share = 0.4 if self.orientation == "bottom" else min(max(px(16) / size, 0.19), 0.4)
        wanted = (high - low) * min(px(room) / size, widest_share)  # a short axis needs a scale too
        unit = 10.0 ** magnitude(wanted)
        step = next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= wanted)
        return [(max(step, self.least_spacing), 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._names or self._time:
            return [self._words.get(value, "") for value in values]
        largest = max(map(abs, values), default=0)
        if spacing >= 1e-5 and largest < 1e9:
            return [fixed(value, max(-magnitude(spacing), 0)) for value in values]
        digits = min(max(magnitude(largest) - magnitude(spacing) + 1, 1), 16)
        return [significant(value if abs(value) > spacing / 2 else 0, digits) for value in values]

    def ticks(self, span: Span, size: float) -> tuple[float, list[float]]:
        levels = self.tickValues(*span, size)
        return levels[0] if levels else (1.0, [])

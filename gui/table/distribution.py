"""The picture on a column's card: a histogram, or a bar for each level of a category."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.bidi import isolated
from core.data.dataset import Floats
from core.digits import count_text
from core.shortening import excerpt
from core.topics.summary import Histogram
from core.translation import tr
from gui.common import theme
from gui.table.style import LEFT, RIGHT

_LINE = 20
_LEAST_CURVE = 2  # pixels high


class HistogramPicture(QWidget):
    def __init__(
        self, histogram: Histogram, normal: Floats | None, colour: str, written: Callable[[float], str]
    ) -> None:
        super().__init__()
        self.histogram, self.normal, self._colour = histogram, normal, colour
        last = histogram.edges[-2 if histogram.has_bar_per_value else -1]
        self._ends = written(float(histogram.edges[0])), written(float(last))
        self.setAccessibleName(tr("Histogram from {low} to {high}").format(low=self._ends[0], high=self._ends[1]))
        self.setFixedHeight(theme.current().px(96))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, counts = theme.current(), self.histogram.counts.tolist()
        line, tallest = look.px(_LINE - 4), max(counts)
        highest = tallest if self.normal is None else max(tallest, min(self.normal.max(), 2 * tallest))
        floor, width = self.height() - line, self.width() / len(counts)
        with QPainter(self) as painter:
            for place, count in enumerate(counts):
                height = max((floor - line) * count / highest, 1.5) if count else 0  # a lone value can be seen
                painter.fillRect(QRectF(place * width, floor - height, width - 1, height), QColor(self._colour))
            painter.fillRect(0, floor, self.width(), 1, QColor(look.colours.border))
            if self.normal is not None:
                self._draw_curve(painter, (floor - line) * self.normal / highest, floor)
            painter.setFont(look.font(theme.SMALL))
            painter.setPen(QColor(look.colours.muted))
            advance = painter.fontMetrics().horizontalAdvance
            under = QRectF(0, floor + 1, self.width(), line)
            if self.histogram.has_bar_per_value:  # each end stands under the middle of its bar
                inset = max(width - advance(self._ends[1]), 0) / 2
                under.adjust(inset, 0, -inset, 0)
            painter.drawText(under, LEFT, self._ends[0])
            painter.drawText(under, RIGHT, self._ends[1])
            legend = tr("dashed: normal")
            if self.normal is not None and advance(legend) + 2 * max(map(advance, self._ends)) + 16 <= under.width():
                painter.drawText(under, Qt.AlignmentFlag.AlignCenter, legend)
            has_room_for_all = advance(count_text(tallest)) + 6 <= width
            for place in range(len(counts)) if has_room_for_all else [counts.index(tallest)]:
                text, top = count_text(counts[place]), (floor - line) * (1 - counts[place] / highest) * has_room_for_all
                left = min(max((place + 0.5) * width - advance(text) / 2, 0), self.width() - advance(text))
                painter.drawText(QRectF(left, top, advance(text) + 1, line), LEFT, text)

    def _draw_curve(self, painter: QPainter, heights: Floats, floor: int) -> None:
        """Over a pale line, so that it shows on the bars too. Its flat tails would hide lone values."""
        colours, step = theme.current().colours, self.width() / (len(heights) - 1)
        points = [QPointF(place * step, floor - up) for place, up in enumerate(heights.tolist()) if up >= _LEAST_CURVE]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for pen in (QPen(QColor(colours.card), 2), QPen(QColor(colours.text), 1.2, Qt.PenStyle.DashLine)):
            painter.setPen(pen)
            painter.drawPolyline(points)


class LevelBars(QWidget):
    def __init__(self, levels: list[tuple[str, int]], colour: str) -> None:
        super().__init__()
        self.levels, self._colour = [(excerpt(name), count) for name, count in levels], colour
        self.setAccessibleName(", ".join(f"{name}: {count}" for name, count in self.levels))
        self.setFixedHeight(theme.current().px(_LINE) * len(levels))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, most = theme.current(), max(count for _, count in self.levels)
        line = look.px(_LINE)
        with QPainter(self) as painter:
            painter.setFont(look.font(theme.SMALL))
            painter.setPen(QColor(look.colours.text))
            metrics = painter.fontMetrics()
            names = min(max(metrics.horizontalAdvance(name) for name, _ in self.levels) + 2, self.width() // 2)
            room = self.width() - names - metrics.horizontalAdvance(count_text(most)) - 16
            for place, (name, count) in enumerate(self.levels):
                box = QRectF(0, place * line, self.width(), line)
                painter.drawText(box, LEFT, isolated(metrics.elidedText(name, Qt.TextElideMode.ElideRight, names)))
                bar = QRectF(names + 8, box.top() + line / 5, max(room * count / most, 1.5), line * 0.6)
                painter.fillRect(bar, QColor(self._colour))
                painter.drawText(box, RIGHT, count_text(count))

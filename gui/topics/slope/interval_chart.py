"""One coefficient's interval on a number line, with 0 and the interval that it had before."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtWidgets import QSizePolicy

from core.digits import significant
from core.fitting.inference import Estimate
from core.text.coefficient_lines import interval_text, level_text
from core.translation import tr
from gui.common import theme
from gui.common.motion import Motion, between
from gui.plot.frame import Span, padded
from gui.plot.markers import Marker
from gui.plot.sketch import Sketch
from gui.topics.slope.number_line import NumberLine

_HEIGHT_OF_TYPE, _HEIGHT_OF_INTERVALS = 44, 32  # only the first grows with the theme
_SHRUNK = 0.2  # what fills less of the axis than this gets a closer view


class IntervalChart(NumberLine):
    def __init__(self) -> None:
        super().__init__(tr("The confidence interval on a number line"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.interval: Span | None = None
        self.before: Span | None = None
        self._title = self._numbers = ""
        self._moved_from: Span | None = None
        self.motion = Motion(self, self.redraw)
        self.show_span((-1, 1))
        self._fit_height()

    def _fit_height(self) -> None:
        self.setFixedHeight(theme.current().px(_HEIGHT_OF_TYPE) + _HEIGHT_OF_INTERVALS)

    def show_estimate(self, title: str, estimate: Estimate | None, before: Span | None, in_gesture: bool) -> None:
        """Without an interval, there is only the title."""
        interval, is_same_term = estimate.interval if estimate else None, title == self._title
        if interval != self.interval:
            self._moved_from = self.interval if is_same_term else None
            if self._moved_from and not in_gesture:
                self.motion.start()
            else:
                self.motion.finish()
        self.interval, self.before, self._title, self._numbers = interval, before, title, ""
        if estimate and interval:
            self._numbers = tr("{estimate}, {level} interval {interval}").format(
                estimate=significant(estimate.estimate, 3),
                level=level_text(estimate.confidence),
                interval=interval_text(estimate, 3),
            )
            self._keep_in_view([0, *interval, *(before or ())], is_same_term, in_gesture)
        if not in_gesture:
            self._fit_height()
            self.setAccessibleDescription(f"{title}: {self._numbers}")
        self.redraw()

    def _keep_in_view(self, values: list[float], is_same_term: bool, in_gesture: bool) -> None:
        low, high, (left, right) = min(values), max(values), self.frame.x_span
        is_inside = left < low and high < right
        has_shrunk = not in_gesture and high - low < _SHRUNK * (right - left)
        if not is_same_term or not is_inside or has_shrunk:
            self.show_span(padded((low, high), 0.25, 0.25))

    def draw(self, sketch: Sketch) -> None:
        frame, colours = sketch.frame, sketch.colours
        text = f"{self._title}: {self._numbers}"
        if not self._numbers or not sketch.fits(text, bold=True):  # the table has the numbers too
            text = self._title
        heading = sketch.text_box(text, bold=True)
        sketch.text(text, heading, colours.explained, bold=True)
        if self.interval is None:
            return
        room = frame.height - heading.bottom()
        self.draw_mark(sketch, 0, heading.bottom() + 1, colours.text, 1.6)
        if self.before:
            down = heading.bottom() + 0.76 * room
            left, right = self._draw_interval(sketch, self.before, down, colours.muted, 1.6)
            box = sketch.text_box(tr("before"))
            zero = frame.to_pixel(0, 0).x()
            starts = right + 4, left - box.width() - 4
            free = (at for at in starts if 0 <= at <= frame.width - box.width() and not at <= zero <= at + box.width())
            box.moveTo(next(free, min(starts[0], frame.width - box.width())), down - 1 - box.height() / 2)
            sketch.text(tr("before"), box, colours.muted)
        start = self._moved_from or self.interval
        low, high = (between(old, new, self.motion.progress) for old, new in zip(start, self.interval, strict=True))
        down = heading.bottom() + (0.3 if self.before else 0.45) * room
        self._draw_interval(sketch, (low, high), down, colours.explained, 4)

    @staticmethod
    def _draw_interval(sketch: Sketch, interval: Span, down: float, colour: str, width: float) -> Span:
        """Returns its ends in pixels."""
        left, right = (sketch.frame.to_pixel(end, 0).x() for end in interval)
        cap = 2 + width
        sketch.pen(colour, width)
        sketch.painter.drawLine(QLineF(left, down, right, down))
        sketch.pen(colour, 1.6)
        sketch.painter.drawLines([QLineF(end, down - cap, end, down + cap) for end in (left, right)])
        sketch.marker(QPointF((left + right) / 2, down), Marker(colour, 3 + 1.6 * width))
        return left, right

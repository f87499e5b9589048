"""The bars. Each is a widget of its own, with a name and a value for screen readers."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from core.digits import r_squared_text
from core.translation import tr
from gui.common import theme
from gui.common.motion import Motion, between
from gui.common.widgets import ElidedLabel, label

_TALLEST, _SHORTEST = 28, 8
_RADIUS = 3
_ZERO_WITH_NEGATIVES = 0.4  # where R² = 0 stands, as a share of the width
_USUAL_FILL, _LEAST_FILL = 0.82, 0.03  # of the bars' width, by the longest of them
Strip = tuple[float, float, str]  # from, to, and a colour's name


class BarScale:
    """The sum that would fill a bar. It holds still, so that a bar is shorter exactly when its sum is smaller."""

    def __init__(self) -> None:
        self.full = 0.0
        self._subject: object = None

    def refit(self) -> None:
        self.full = 0.0

    def hold(self, longest: float, subject: object, in_gesture: bool) -> float:
        """It grows where it must. It starts anew for another `subject`, or where the bars would all but vanish."""
        if subject != self._subject:
            self._subject, self.full = subject, 0.0
        if in_gesture:
            self.full = max(self.full, longest)
        elif longest and not _LEAST_FILL * self.full <= longest <= self.full:
            self.full = longest / _USUAL_FILL
        return self.full or 1.0


class Bar(QLabel):
    """Filled from `start` to `end`, as shares of its width. A label, so that it is read out."""

    def __init__(self, tone: str) -> None:
        super().__init__()
        self.tone = tone
        self.start = self.end = 0.0
        self.mark: float | None = None
        self.target: float | None = None  # something to aim at, with `target_name`
        self.target_name = ""
        self.strips: Sequence[Strip] = ()  # thin, along the top
        self._motion, self._left_from = Motion(self), (0.0, 0.0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(100, theme.current().px(_TALLEST) + self._room_below())

    def minimumSizeHint(self) -> QSize:
        return QSize(100, theme.current().px(_SHORTEST) + self._room_below())

    def _room_below(self) -> int:
        return theme.current().px(19) if self.target_name else 0

    def show_span(self, start: float, end: float, mark: float | None, moves: bool = False) -> None:
        if (start, end) != (self.start, self.end):
            self._left_from = self.drawn_span()
            if moves:
                self._motion.start()
            else:
                self._motion.finish()
        self.start, self.end, self.mark = start, end, mark
        self.update()

    def show_target(self, target: float | None, name: str = "") -> None:
        self.target = target
        if name != self.target_name:
            self.target_name = name
            self.updateGeometry()

    def drawn_span(self) -> tuple[float, float]:
        (start, end), progress = self._left_from, self._motion.progress
        return between(start, self.start, progress), between(end, self.end, progress)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, self.height() - self._room_below())

    def draw(self, painter: QPainter, height: float) -> None:
        colours, width = theme.current().colours, self.width()
        self.draw_track(painter, height, self.tone)
        for start, end, tone in self.strips:
            painter.fillRect(
                QRectF(start * width, 0, (end - start) * width, height / 4), QColor(getattr(colours, tone))
            )
        if self.mark is not None:
            across = min(round(self.mark * width), width - 1) + 0.5
            painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(across, 0, across, height))
        if self.target is not None:
            self.draw_tick(painter, height, self.target)
            self.write_below(painter, height, [(self.target, self.target_name)])

    def draw_track(self, painter: QPainter, height: float, tone: str) -> None:
        colours, width = theme.current().colours, self.width()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.track))
        painter.drawRoundedRect(QRectF(0, 0, width, height), _RADIUS, _RADIUS)
        left, right = sorted(min(share, 1.1) * width for share in self.drawn_span())
        if left != right:
            painter.setBrush(QColor(getattr(colours, tone)))
            painter.drawRoundedRect(QRectF(left, 0, max(right - left, 1), height), _RADIUS, _RADIUS)

    def draw_tick(self, painter: QPainter, height: float, share: float) -> None:
        look, across = theme.current(), min(max(share * self.width(), 1), self.width() - 1)
        painter.fillRect(QRectF(across - 1, 0, look.stroke(2), height + 4), QColor(look.colours.text))

    def write_below(self, painter: QPainter, height: float, texts: Sequence[tuple[float, str]]) -> None:
        """A text is left out where an earlier one has its place."""
        look, width = theme.current(), self.width()
        painter.setFont(look.font(theme.SMALL))
        painter.setPen(QColor(look.colours.muted))
        metrics, taken = QFontMetricsF(painter.font()), list[QRectF]()
        for share, text in texts:
            box = QRectF(0, height + 3, metrics.horizontalAdvance(text) + 1, self._room_below() - 3)
            box.moveLeft(min(max(share * width - box.width() / 2, 0), width - box.width()))
            if not any(box.adjusted(-box.height(), 0, box.height(), 0).intersects(other) for other in taken):
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                taken.append(box)


class RSquaredBar(Bar):
    """From 0 to 1. For a predictor that can do worse than the mean, it also runs on to the left, with no end."""

    def __init__(self, tone: str = "explained") -> None:
        super().__init__(tone)
        self.zero = 0.0
        self._value: float | None = None
        self.before: float | None = None

    def _room_below(self) -> int:
        return theme.current().px(19)

    def show_value(self, value: float | None, before: float | None, can_be_negative: bool, moves: bool = False) -> None:
        self.zero = _ZERO_WITH_NEGATIVES if can_be_negative else 0.0
        before = None if before is not None and before < 0 and not can_be_negative else before
        self._value, self.before = value, before
        self.show_span(self.zero, self._share(value or 0), None if before is None else self._share(before), moves)

    def _share(self, value: float) -> float:
        """Below 0 it starts at the same pace, and slows down so that no value reaches the edge."""
        if value >= 0 or not self.zero:
            return self.zero + max(value, 0) * (1 - self.zero)
        return self.zero / math.sqrt(1 - 2 * value * (1 - self.zero) / self.zero)

    def draw(self, painter: QPainter, height: float) -> None:
        look, width = theme.current(), self.width()
        texts = [(self.zero, "0"), (1.0, "1")]
        painter.save()
        if self.zero:  # the track is an arrow
            corners = [(0, height / 2), (height / 2, 0), (width, 0), (width, height), (height / 2, height)]
            arrow = QPainterPath()
            arrow.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
            painter.setClipPath(arrow)
            texts.append((0.0, tr("← worse")))
        self.draw_track(painter, height, self.tone if self.drawn_span()[1] >= self.drawn_span()[0] else "error")
        painter.restore()
        if self.zero:
            painter.fillRect(QRectF(self.zero * width - 0.5, 0, 1, height + 3), QColor(look.colours.muted))
        if self.mark is not None:
            self.draw_tick(painter, height, self.mark)
            texts.insert(0, (self.mark, tr("before: {value}").format(value=r_squared_text(self.before))))
        self.write_below(painter, height, texts)


class Measure(QWidget):
    """A name, a plain word, a number, and a bar under them."""

    def __init__(self, bar: Bar, size: str = "heading") -> None:
        super().__init__()
        self.name, self.word, self.bar = label(tone=bar.tone, size="heading"), ElidedLabel("muted", "small"), bar
        self.value = label(tone=bar.tone, size=size)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(3)
        layout.setHorizontalSpacing(8)
        for column, widget in enumerate((self.name, self.word, self.value)):
            layout.addWidget(widget, 0, column)
        layout.setColumnStretch(2, 1)
        layout.addWidget(bar, 1, 0, 1, 3)

    def describe(self, name: str, words: str, value: str) -> None:
        self.name.setText(name)
        self.word.setText(words)
        self.value.setText(value)

    def describe_aloud(self) -> None:
        self.bar.setAccessibleName(f"{self.name.text()}, {self.word.text()}: {self.value.text()}")


class Gap(QWidget):
    """Gives way on a short screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(2)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.current().px(14))

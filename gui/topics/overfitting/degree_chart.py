"""R², adjusted R² and held-out R² against the degree."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPolygonF

from core.data.dataset import Floats
from core.digits import r_squared_text
from core.model.model import MAX_DEGREE
from core.topics.overfitting import Scores
from core.translation import tr
from gui.common import theme
from gui.plot.chart import Chart
from gui.plot.markers import Marker, Shape
from gui.plot.sketch import Sketch

_FLOOR = -1.0  # a score below this is shown as an arrow, or it would flatten the others
_LEGEND_ROOM = 0.35


class DegreeChart(Chart):
    degree_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("R² against the degree"))
        self.x_axis.least_spacing = 1
        self.y_axis.setTicks([[(-1, "−1"), (0, "0"), (1, "1")]])  # these marks, however low the chart
        self.set_titles(tr("degree"), "R²")
        self.scores: Scores | None = None
        self._degree = 0
        self._values = np.empty((3, 0))
        self.show_spans((-0.4, MAX_DEGREE + 0.4), (-0.15, 1.12))

    def show_scores(self, scores: Scores | None, degree: int, keep_axes: bool) -> None:
        """None leaves the chart empty, since old scores would be wrong."""
        if (scores, degree) != (self.scores, self._degree) or not keep_axes:
            self.redraw()
        self.scores, self._degree = scores, degree
        if scores is None:
            self._values = np.empty((3, 0))
            self.setAccessibleDescription("")
            return
        by_degree = [(s.r_squared, s.adjusted_r_squared, s.held_out_r_squared) for s in scores.by_degree]
        self._values = np.array(by_degree, dtype=float).T
        if not keep_axes:
            lowest = max(float(np.fmin.reduce(self._values, axis=None, initial=0)), _FLOOR)
            self.show_spans((-0.4, len(by_degree) - 0.6), (lowest - 0.15, 1 + _LEGEND_ROOM * (1.15 - lowest)))
            text = tr("Degree {degree}: R² {0}, adjusted {1}, held out {2}.")
            lines = (text.format(*map(r_squared_text, three), degree=each) for each, three in enumerate(by_degree))
            self.setAccessibleDescription(" ".join(lines))

    def draw(self, sketch: Sketch) -> None:
        colours, frame = sketch.colours, sketch.frame
        left, right = frame.across(self._degree + np.array([-0.3, 0.3]))
        fill = theme.translucent(colours.explained, 0.12)
        sketch.boxes(np.array([left]), np.zeros(1), np.array([right - left]), np.array([frame.height]), fill)
        sketch.level(0, colours.total, 1)
        fitted, adjusted, held_out = self._values
        series = (
            (adjusted, Marker(colours.muted, 6, Shape.HOLLOW), tr("adjusted")),
            (fitted, Marker(colours.explained, 7), tr("fitted")),
            (held_out, Marker(colours.accent, 7, Shape.DIAMOND), tr("held out")),
        )
        for values, marker, _ in series:
            self._draw_series(sketch, values, marker)
        corner = QPointF(sketch.theme.px(12), 0)
        for values, marker, name in (series[1], series[0], series[2]):
            if np.isfinite(values).any():
                box = sketch.text_box(name)
                box.moveTopLeft(corner + QPointF(sketch.theme.stroke(5), 0))
                sketch.text(name, box, marker.colour)
                sketch.marker(QPointF(corner.x(), box.center().y()), marker)
                corner.setX(box.right() + sketch.theme.px(12))

    def _draw_series(self, sketch: Sketch, values: Floats, marker: Marker) -> None:
        frame = sketch.frame
        degrees, bottom = np.arange(len(values), dtype=float), frame.y_span[0]
        below = values < bottom
        sketch.curve(degrees, np.maximum(values, bottom), marker.colour, 1.2 if marker.shape is Shape.HOLLOW else 2)
        sketch.points(degrees[~below], values[~below], marker)
        sketch.painter.setPen(Qt.PenStyle.NoPen)
        sketch.painter.setBrush(QColor(marker.colour))
        size = sketch.theme.stroke(5)
        for across in frame.across(degrees[below]).tolist():
            corners = ((-size, -2 * size), (size, -2 * size), (0, 0))
            sketch.painter.drawPolygon(QPolygonF([QPointF(across + x, frame.height + y) for x, y in corners]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.degree_clicked.emit(round(self.frame.to_data(self.area_pixel(event.position()))[0]))

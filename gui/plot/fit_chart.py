"""The picture of a fit: points, the benchmark, the prediction and the distances between them."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF
from PySide6.QtGui import QMouseEvent, QResizeEvent

from core.data.dataset import Floats, Rows
from core.digits import fixed
from core.editing.analysis import Analysis, Points
from core.editing.staging import WindowPart
from core.editing.state import Distance, Predictor
from core.fitting.least_squares import Coefficient
from core.shortening import shortened
from core.text.equations import equation, mean_text, point_decimals
from core.text.notation import word
from core.text.plot_words import coefficient_in, reading_notes, subset_note
from core.topics.some_rows import some_used_rows
from core.topics.tracks import TrackKind, kind_of_tracks
from core.translation import tr
from gui.common import theme
from gui.common.pacing import Paced
from gui.plot import distances
from gui.plot.distances import Heights
from gui.plot.labels import NamedLine
from gui.plot.line_chart import LineChart
from gui.plot.row_points import changed_rows
from gui.plot.sketch import ABOVE, BELOW, MOST_DOTS, Sketch
from gui.workspace import Workspace

_MOST_TERMS_IN_EVERY_FRAME = 20  # a longer equation takes milliseconds to write
_LEAST_HEIGHT_FOR_LABELS, _LEAST_HEIGHT_FOR_NOTES = 110, 210


class FitChart(LineChart):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Scatter plot"))
        self._note = self._term_under_pointer = ""
        self._last_points: tuple[Analysis, Rows, Points] | None = None
        self._pointed_at: str | None = None  # a coefficient's name
        self._paced_heading = Paced(self, workspace, self._show_late_heading)

    # What a tab may change

    def heading(self) -> str:
        """The equation as the user wrote the model. A comparison may fit the same lines with an intercept."""
        return equation(self.workspace.analysis) if self.workspace.staging.shows(WindowPart.EQUATION) else ""

    def notes(self) -> list[str]:
        """On how to read the picture."""
        analysis, scenery = self.analysis, self.scenery
        notes = reading_notes(scenery, self._kind_of_lines())
        if self.shown_distances() and analysis.has_prediction and len(rows := self._rows_with_distances()) < analysis.n:
            notes.append(subset_note(len(rows), analysis.n))
        if len(changed_rows(analysis)):
            notes.append(tr("Ringed points were changed"))
        return notes

    def shown_distances(self) -> frozenset[Distance]:
        """Those drawn for all points."""
        return self.workspace.view.distances

    def shows_squares(self) -> bool:
        return self.workspace.view.squares

    def shows_selected_distances(self) -> bool:
        return True

    def selected_distances(self) -> frozenset[Distance]:
        if not self.shows_selected_distances():
            return frozenset()
        # A lesson that shows only the mean has yet to say what “explained” and “residual” are.
        is_too_soon = self.analysis.predictor is Predictor.MEAN and not self.shows_fitted_numbers
        return frozenset({Distance.TOTAL} if is_too_soon else Distance)

    def lowered(self, rows: Rows) -> Floats | float:
        """How far below their own y these rows are drawn."""
        return 0.0

    def benchmark_at(self, rows: Rows) -> Floats:
        """The heights from which the total and the explained distance are measured."""
        return np.full(len(rows), self.analysis.regression.mean_y)

    def distance_name(self, distance: Distance) -> str:
        return word(distance)

    def draw_benchmark(self, sketch: Sketch) -> None:
        frame, mean = sketch.frame, np.array(self.analysis.regression.mean_y)
        shown = self.blend(np.array(self.earlier.regression.mean_y), mean) if self.earlier else mean
        sketch.level(float(shown), sketch.colours.total)
        down = frame.to_pixel(0, float(mean)).y()
        if 0 <= down <= frame.height:
            text = tr("mean  ȳ = {mean}").format(mean=mean_text(self.analysis))
            line = NamedLine(np.array([0, frame.width]), np.array([down, down]), prefers_above=False)
            sketch.name_line(text, line, sketch.colours.total)

    def draw_behind(self, sketch: Sketch) -> None:
        """For what a tab adds under the points, such as a band."""

    def point_at(self, coefficient: Coefficient | None) -> None:
        """Marks what this coefficient of the shown fit means."""
        self._pointed_at = coefficient.name if coefficient else None
        self.redraw()

    # The picture

    def refresh(self) -> None:
        super().refresh()
        if len(self.analysis.fit.weights) > _MOST_TERMS_IN_EVERY_FRAME:
            self._paced_heading.request()
        else:
            self.show_heading()

    def _show_late_heading(self) -> None:
        self.show_heading()
        self.redraw()

    def show_heading(self) -> None:
        in_gesture = self.workspace.in_gesture
        if not in_gesture:
            has_room = self.height() >= theme.current().px(_LEAST_HEIGHT_FOR_NOTES)
            self._note = " · ".join(self.notes()) if has_room else ""
        self.set_heading(self.heading(), self._note, keep_height=in_gesture)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if vars(self).get("placed") and self.isVisible():  # pyqtgraph calls this from its constructor
            self.show_heading()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pixel = self.area_pixel(event.position())
        self._point_at_term(self.shown_heading.term_at(pixel.x(), pixel.y() + self.heading_height))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at_term("")

    def _point_at_term(self, term: str) -> None:
        if term != self._term_under_pointer:
            self._term_under_pointer = term
            is_own_fit = self.analysis.model == self.workspace.analysis.model
            is_shown = term and is_own_fit and self._kind_of_lines() is not None
            self.point_at(coefficient_in(term, self.analysis.fit) if is_shown else None)

    def _kind_of_lines(self) -> TrackKind | None:
        is_fitted = self.analysis.predictor is Predictor.LEAST_SQUARES and not self.is_against_fitted
        return kind_of_tracks(self.scenery, self.analysis.n) if is_fitted else None

    def draw(self, sketch: Sketch) -> None:
        analysis = self.analysis
        self.keep_labels_clear(sketch)
        if self.departure and not self.departure.has_same_axes:  # the lines wait for the points to arrive
            sketch.painter.setOpacity(self.motion.progress**4)
        bars = self._selected_bars(sketch)
        # Few points lie on top of everything. More would bury the lines, and a cloud would bury the distances too.
        is_cloud, crowded = len(self.xs) > MOST_DOTS, analysis.n > distances.MOST_SQUARES
        if is_cloud:
            self.draw_other_points(sketch)
        self.draw_behind(sketch)
        if analysis.has_prediction and self.shown_distances() and not self.is_waiting:
            heights = self.heights(self._rows_with_distances())
            distances.draw_all(sketch, heights, self.shown_distances(), self.shows_squares())
        if crowded and not is_cloud:
            self.draw_other_points(sketch)
        if analysis.n:
            self.draw_benchmark(sketch)
        if analysis.has_prediction:
            self.draw_ghost(sketch)
            self.draw_prediction(sketch)
        elif not sketch.is_export:
            sketch.label(tr("Double-click to add a point"), QPointF(4, 12), sketch.colours.muted, leads=False)
        distances.draw_bars(sketch, bars)
        if crowded or is_cloud:
            self.draw_selected_point(sketch)
        else:
            self.draw_points(sketch)
        self._draw_coefficient(sketch)
        self.draw_waiting(sketch)

    def heights(self, rows: Rows) -> Heights:
        """As they stand in this frame of a move."""
        points, across, benchmark = self._points(rows), self.across(rows), self.benchmark_at(rows)
        lowered = self.lowered(rows)
        y, predicted = points.y - lowered, points.predicted - lowered
        if self.departure:
            across, y = self.blend(self.departure.xs[rows], across), self.blend(self.departure.ys[rows], y)
        if earlier := self.earlier:
            predicted = self.blend(earlier.points(rows).predicted - lowered, predicted)
        return Heights(across, y, predicted, benchmark)

    def _points(self, rows: Rows) -> Points:
        """The selected row's are asked for twice in each frame."""
        analysis, known = self.analysis, self._last_points
        if known is None or known[0] is not analysis or known[1] is not rows:
            known = self._last_points = analysis, rows, analysis.points(rows)
        return known[2]

    def _rows_with_distances(self) -> Rows:
        return self.some_used_rows(distances.MOST_SQUARES if self.shows_squares() else distances.MOST_LINES)

    def some_used_rows(self, most: int) -> Rows:
        return some_used_rows(self.analysis, most)

    def _selected_bars(self, sketch: Sketch) -> dict[Distance, QLineF]:
        """It asks for its labels here, so that they get the first choice of room."""
        row, analysis, frame = self.workspace.selected_row, self.analysis, sketch.frame
        if row is None or not analysis.has_prediction or not np.isfinite(place := self.place_of(row)).all():
            return {}
        rows = np.array([row])
        bars = distances.bars_of(sketch, self.heights(rows), shown) if (shown := self.selected_distances()) else {}
        pixel = frame.to_pixel(*place)
        if frame.height < sketch.theme.px(_LEAST_HEIGHT_FOR_LABELS) or not 0 <= pixel.x() <= frame.width:
            return bars
        if bars:
            distances.label_bars(sketch, bars, self._distance_texts(rows))
        if name := analysis.state.data.row_label(row):
            is_above = Distance.RESIDUAL not in bars or bars[Distance.RESIDUAL].dy() <= 0
            away = QPointF(0, sketch.theme.stroke(-9 if is_above else 9))
            sketch.label(shortened(name, 30), pixel + away, sketch.colours.text, side=ABOVE if is_above else BELOW)
        return bars

    def _distance_texts(self, row: Rows) -> dict[Distance, str]:
        if not self.shows_fitted_numbers:
            return {distance: self.distance_name(distance) for distance in Distance}
        analysis = self.analysis
        point, decimals = self._points(row), point_decimals(analysis)
        above_mean = self.benchmark_at(row).item() - analysis.regression.mean_y
        sizes = {d: point.distance(d).item() - above_mean * (d is not Distance.RESIDUAL) for d in Distance}
        return {d: f"{self.distance_name(d)} {fixed(size, decimals)}" for d, size in sizes.items()}

    def _draw_coefficient(self, sketch: Sketch) -> None:
        analysis = self.analysis
        if self._pointed_at is None or not analysis.has_prediction:
            return
        from core.topics.coefficient_marks import mark_of
        from gui.plot.coefficient_mark import draw_mark

        for coefficient in analysis.fit.coefficients:
            if coefficient.name == self._pointed_at:
                mark = mark_of(coefficient, self.scenery, analysis.regression, sketch.frame.x_span)
                draw_mark(sketch, coefficient, mark, analysis.regression)

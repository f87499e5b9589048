"""The Fit tab's scatter, with the "Predict" marker to drag along its horizontal axis."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from core.editing.staging import WindowPart
from core.editing.state import Predictor
from core.fitting.prediction import Prediction
from core.text.equations import point_decimals
from core.text.predict_words import tag_lines, x_text
from core.topics.predict_point import first_point, moved_to, place_across, prediction_at
from gui.plot.scatter import Scatter
from gui.plot.sketch import Sketch
from gui.topics.fit import predict_marker
from gui.workspace import Workspace

_PIXELS_PER_STEP = 3  # so that the marker stops at round values
_PIXELS_TO_THE_START = 40


class PredictingScatter(Scatter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.marker_handle, self.tag_box = QRectF(), QRectF()  # as they were last drawn
        self.tag: list[str] = []
        self._grabbed_at: float | None = None  # pixels right of the marker
        self._known: tuple[object, Prediction] | None = None
        self._shown_for: object = None, workspace.view.slope.confidence

    @property
    def can_predict(self) -> bool:
        analysis = self.analysis
        return analysis.predictor is Predictor.LEAST_SQUARES and analysis.has_prediction and not self.is_against_fitted

    @property
    def prediction(self) -> Prediction | None:
        """The one on show."""
        at, regression = self.workspace.view.predict_at, self.analysis.regression
        if at is None or not self.can_predict:
            return None
        confidence = self.workspace.view.slope.confidence
        if self._known is None or self._known[0] != (regression, at, confidence):
            self._known = (regression, at, confidence), replace(prediction_at(regression, at), confidence=confidence)
        return self._known[1]

    @property
    def is_marker_held(self) -> bool:
        return self._grabbed_at is not None

    def show_marker(self, shown: bool) -> None:
        step = _PIXELS_TO_THE_START * self.frame.pixel_x
        self.workspace.set_view(predict_at=first_point(self.scenery, self.analysis.regression, step) if shown else None)

    def landmarks(self) -> tuple[list[float], list[float]]:
        x, y = super().landmarks()
        prediction = self.prediction
        across = place_across(self.scenery, prediction) if prediction else None
        if prediction and across is not None and prediction.estimate is not None:
            return [*x, across], [*y, prediction.estimate, *(prediction.row_interval or ())]
        return x, y

    def refresh(self) -> None:
        super().refresh()
        asked = self.workspace.view.predict_at, self.workspace.view.slope.confidence
        if asked != self._shown_for and not self.is_marker_held:
            self._shown_for = asked
            self.make_room()

    def draw(self, sketch: Sketch) -> None:
        prediction, scenery = self.prediction, self.scenery
        across = place_across(scenery, prediction) if prediction else None
        if prediction is None or across is None or not sketch.frame.x_span[0] <= across <= sketch.frame.x_span[1]:
            self.marker_handle, self.tag = QRectF(), []
            super().draw(sketch)
            return
        text, decimals = x_text(scenery, prediction), point_decimals(self.analysis)
        shows_numbers = self.workspace.staging.shows(WindowPart.ESTIMATES)
        self.tag = tag_lines(scenery, prediction, decimals) if shows_numbers else []
        self.marker_handle = predict_marker.handle_box(sketch, across, text)
        super().draw(sketch)
        predict_marker.draw_marker(sketch, across, prediction, self.marker_handle, text)
        if self.tag:
            self.tag_box = predict_marker.draw_tag(sketch, self.marker_handle, prediction, self.tag)

    def _is_on_handle(self, pixel: QPointF) -> bool:
        return not self.marker_handle.isEmpty() and self.marker_handle.adjusted(-4, -4, 4, 8).contains(pixel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self.area_pixel(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self._is_on_handle(pixel) and not self.workspace.in_gesture:
            self.motion.finish()
            self._grabbed_at = pixel.x() - self.marker_handle.center().x()
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_on_handle(self.area_pixel(event.position())):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, frame, prediction = self.area_pixel(event.position()), self.frame, self.prediction
        if self._grabbed_at is None or prediction is None:
            super().mouseMoveEvent(event)
            if self._is_on_handle(pixel):
                self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
            return
        inside = min(max(pixel.x() - self._grabbed_at, _PIXELS_PER_STEP), frame.width - _PIXELS_PER_STEP)
        aim = frame.to_data(QPointF(inside, 0))[0], _PIXELS_PER_STEP * frame.pixel_x
        self.workspace.set_view(predict_at=moved_to(self.workspace.view.predict_at, self.scenery, prediction, aim))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_marker_held:
            self._grabbed_at = None
            self.refresh()
        else:
            super().mouseReleaseEvent(event)

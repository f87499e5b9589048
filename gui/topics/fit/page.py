"""The Fit tab: the scatter, the slope in words, what predicts, and what to show."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout

from core.editing.edits import Change
from core.editing.staging import WindowPart
from core.editing.state import Predictor
from core.text.reading_sentences import prediction_remarks, slope_meaning
from core.topics.differing_slopes import may_differ, products_in, with_slopes
from core.translation import tr
from gui.common.flow import FlowLayout
from gui.common.widgets import Choice, label, menu_button, toggle
from gui.plot.residual_chart import ResidualChart
from gui.topics.fit.line_fields import LineFields
from gui.topics.fit.note import Note
from gui.topics.fit.predicting_scatter import PredictingScatter
from gui.topics.fit.show_menu import ShowMenu, summary
from gui.topics.layouts import Page, link_tab_order
from gui.workspace import Workspace

if TYPE_CHECKING:
    from gui.topics.fit.predict_fields import PredictFields

_READING_PACE = 100  # milliseconds between two sentences in mid-drag; nobody reads them faster


class FitPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.entry = self.scatter = PredictingScatter(workspace)
        self.scatter.setObjectName("scatter")
        self.residuals: ResidualChart | None = None
        self.predict_fields: PredictFields | None = None
        self.line_fields = LineFields(workspace)
        self.note = Note(self.line_fields)
        self._pace = QTimer(self, interval=_READING_PACE)
        self._pace.timeout.connect(self._say)
        self.predictors = Choice(
            {
                Predictor.LEAST_SQUARES: tr("Least squares"),
                Predictor.OWN_LINE: tr("My line"),
                Predictor.MEAN: tr("The mean"),
            }
        )
        self.predictors.chosen.connect(self._choose_predictor)
        self.show_menu = ShowMenu(workspace, self)
        self.show_button = menu_button("", self.show_menu)
        self.show_button.setAccessibleDescription(tr("What to show on the plot"))
        self.differ = toggle("", self._let_slopes_differ, tip=tr("Add the product of x and the control to the model"))
        self.predict = toggle(tr("Predict"), self.scatter.show_marker, tip=tr("Predict y at values that you choose"))

        self._show_word = label(tr("Show"), "muted", "control")
        self._controls = FlowLayout(
            self.predictors,
            self._show_word,
            self.show_button,
            self.differ,
            self.predict,
            last_to_the_right=True,
            spacing=6,
        )
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(8, 2, 8, 6)
        self._layout.setSpacing(5)
        self._layout.addWidget(self.scatter, 5)
        self._layout.addWidget(self.note)
        self._layout.addLayout(self._controls)
        workspace.follow(self, self._refresh)

    def _choose_predictor(self, predictor: Predictor) -> None:
        if predictor is not self._workspace.analysis.predictor:
            self._workspace.apply(Change(predictor=predictor), tr("change the predictor"))

    def _let_slopes_differ(self, differ: bool) -> None:
        self._workspace.choose_model(with_slopes(self._workspace.state.model, self.scatter.scenery, differ))
        self._refresh()  # also where the model was refused

    def _refresh(self) -> None:
        workspace = self._workspace
        if self.note.has_been_painted and not workspace.in_gesture:
            self._say()
        elif not self._pace.isActive():  # the first paint doesn't wait for the interval's library either
            self._pace.start()
        if workspace.in_gesture:
            return
        analysis, scenery = workspace.analysis, self.scatter.scenery
        self.predictors.buttons[Predictor.OWN_LINE].setVisible(analysis.offers_own_line)
        self.predictors.show_value(analysis.predictor)
        self.show_menu.refresh()
        self.differ.setText(tr("Let gaps differ") if scenery.slots else tr("Let slopes differ"))
        self.differ.setVisible(may_differ(scenery) and analysis.predictor is Predictor.LEAST_SQUARES)
        self.differ.setChecked(bool(products_in(scenery)))
        self.predict.setVisible(self.scatter.can_predict)
        self.predict.setChecked(workspace.view.predict_at is not None)
        self._name_show_button()
        has_own_line = analysis.predictor is Predictor.OWN_LINE
        self.line_fields.setVisible(has_own_line)
        self.note.setVisible(has_own_line or workspace.staging.shows(WindowPart.SENTENCES))
        self._show_residual_plot()
        self._show_predict_fields()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_show_button()

    def _name_show_button(self) -> None:
        """It says what is shown, unless that would wrap the row and take height from the plot."""
        chosen = summary(self._workspace.view)
        room = self.contentsRect().marginsRemoved(self._layout.contentsMargins()).width()
        self.show_button.setText(chosen)
        self._show_word.show()
        if self._controls.width_on_one_line() > room:
            self.show_button.setText(self._show_word.text())
            self._show_word.hide()

    def _say(self) -> None:
        self._pace.stop()
        self.note.say(self._sentence(), keep_height=self._workspace.in_gesture or self.scatter.is_marker_held)

    def _sentence(self) -> str:
        analysis, staging, prediction = self._workspace.analysis, self._workspace.staging, self.scatter.prediction
        if not staging.shows(WindowPart.SENTENCES) or analysis.predictor is Predictor.OWN_LINE:
            return ""
        if not analysis.has_prediction:
            return tr("A line needs at least two points.")
        if analysis.predictor is Predictor.MEAN or not analysis.model.terms:
            text = tr("The mean makes no use of {x}: it predicts the same {y} for every row.")
            return text.format(x=analysis.model.x.name, y=analysis.model.y.name)
        remarks = prediction_remarks(prediction) if prediction and staging.shows(WindowPart.ESTIMATES) else []
        if prediction and self._workspace.presenting:  # the tag has the slope, and the plot needs the height
            return " ".join(remarks) or tr("Drag the mark along the axis, or type a value.")
        slope = slope_meaning(analysis.regression, prediction) or tr("These rows and terms give x no one slope.")
        return " ".join(
            remarks if prediction and (prediction.outside or prediction.why) and remarks else [slope, *remarks]
        )

    def _show_residual_plot(self) -> None:
        shown = self._workspace.view.residual_plot
        if shown and self.residuals is None:
            self.residuals = ResidualChart(self._workspace)
            self._layout.insertWidget(1, self.residuals, 2)
            self.residuals.hide()
            self.scatter.box.sigXRangeChanged.connect(self._line_up)
        if self.residuals and self.residuals.isHidden() == shown:
            self.residuals.setVisible(shown)
            self._line_up()

    def _line_up(self) -> None:
        """Each residual stands under its point."""
        if self.residuals and self.residuals.isVisible():
            self.residuals.show_spans(self.scatter.frame.x_span, self.residuals.frame.y_span)

    def _show_predict_fields(self) -> None:
        prediction = self.scatter.prediction
        if prediction and self.predict_fields is None:
            from gui.topics.fit.predict_fields import PredictFields

            self.predict_fields = PredictFields(self._workspace)
            self._layout.insertWidget(self._layout.indexOf(self.note), self.predict_fields)
        if self.predict_fields:
            self.predict_fields.setVisible(prediction is not None)
        if self.predict_fields and prediction:
            self.predict_fields.show_prediction(prediction)
            link_tab_order(self.predict, self.predict_fields)

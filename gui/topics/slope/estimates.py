"""The Slope tab's first section: the interval on a number line, the coefficients, and the test of an equation."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QWidget

from core.data.formula.errors import MAX_LENGTH
from core.editing.analysis import Analysis
from core.editing.staging import WindowPart
from core.errors import InputError
from core.fitting.inference import Estimate, Inference
from core.text import slope_sentences as words
from core.topics.in_question import coefficient_in_question
from core.translation import tr
from gui.common import theme
from gui.common.table_clipboard import TableCopier
from gui.common.widgets import menu_button, row, toggle, tooltip
from gui.topics.coefficient_table import CoefficientTable
from gui.topics.layouts import stack
from gui.topics.level_menu import LevelMenu
from gui.topics.readouts import FigureLine, Sentence, small_font
from gui.topics.slope.earlier import Earlier
from gui.topics.slope.interval_chart import IntervalChart
from gui.workspace import Workspace

if TYPE_CHECKING:
    from core.exporting.model_table import PrintedTable

_SPACING = 4
_AMPLE_PLOT_HEIGHT, _FAIR_PLOT_HEIGHT = 270, 200
_LEAST_PLOT_SHARE, _LEAST_SHARE_PRESENTING = 0.38, 0.55  # of the height; at a desk the table matters more
_LEAST_ROWS = 4


def _how_to_ask() -> str:
    return tr("Type a test in the table's b0, b1, …, such as b1 > 0 or b1 = b2 = 0, or an amount, such as 10*b1.")


class Estimates(QWidget):
    changed = Signal()  # what the workspace doesn't know of, such as the coefficient that is pointed at

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._earlier = workspace, Earlier()
        self._remarks = self._verdict = ""
        self._is_crowded = False
        self.number_line, self.table = IntervalChart(), CoefficientTable()
        self.figures, self.sentence = FigureLine(workspace), Sentence(workspace)
        self.test_result = Sentence(workspace, WindowPart.ESTIMATES)
        self.equation = QLineEdit(maxLength=MAX_LENGTH + 1, placeholderText=tr("Ask: b1 = 1, b1 > 0, 10*b1"))
        self.equation.setProperty("surface", "field")
        self.equation.setAccessibleName(tr("A test of the coefficients, or an amount to work out"))
        self.equation.setToolTip(tooltip(_how_to_ask()))
        self.robust = toggle(
            tr("Robust errors"),
            lambda robust: workspace.choose_model(
                replace(workspace.state.model, robust=robust), tr("change the kind of errors")
            ),
            tip=tr("Standard errors that allow the noise to differ from row to row (HC1)"),
        )
        self.band = toggle(
            tr("95% band"),
            lambda band: workspace.set_view(band=band),
            "explained",
            tr("The 95% interval for the mean of y at each x"),
        )
        self.copier = TableCopier(self.table, self._printed_table, workspace.tell)
        self._copy = menu_button(tr("Copy"), self.copier.menu)
        self.levels = LevelMenu(workspace, self)
        self._table_menu = QMenu(self)
        self._table_menu.addActions(self.copier.menu.actions())
        self._table_menu.addMenu(self.levels)
        self._controls = row(self.equation, self.robust, self.band, self._copy)
        self._top = QHBoxLayout()
        self._top.addWidget(self.number_line, 1)
        parts = self._top, self.table, self.figures, self._controls, self.test_result, self.sentence
        self._stack = stack(self, *parts, inner=True)
        self._stack.setSpacing(_SPACING)
        self.equation.textEdited.connect(self._keep_equation)
        self.equation.editingFinished.connect(self._finish_typing)
        self.table.pointed.connect(self.changed)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer_table_menu)
        self.table.level_asked.connect(self.levels.popup)
        workspace.opened.connect(self._forget_earlier)

    @property
    def pointed_at(self) -> Estimate | None:
        row = self.table.pointed_row
        return None if row is None or not self.table.isVisible() else self.table.lines.estimates[row]

    def arrange_within(self, width: int, height: int) -> None:
        """The plot gets what is left of the height, once the table shows all its rows.

        Where that is little, the verdict goes, since the number line tells the same. Next the figures move beside
        that line, and the table's lines close up. Last, the table scrolls, so that the plot stays the largest part.
        """
        look, count = theme.current(), self.table.lines.rowCount()
        least = round(height * (_LEAST_SHARE_PRESENTING if self._workspace.presenting else _LEAST_PLOT_SHARE))
        fair = max(look.px(_FAIR_PLOT_HEIGHT), least)
        stacked = self._height_of([self.number_line, self.figures, self._controls], width)
        for_plot = height - stacked - self.table.usual_height()
        self.table.set_lines_close(for_plot < fair)
        self._is_crowded = for_plot < max(look.px(_AMPLE_PLOT_HEIGHT), fair)
        self._say()
        height -= self._height_of([self.test_result, self.sentence], width)
        if for_plot < fair and width >= 2 * self._figures_width() + 20:
            self._put_figures(beside=True)
            line = max(self._height_of([part], self._figures_width()) for part in (self.number_line, self.figures))
            height -= line + self._height_of([self._controls], width)
        else:
            self._put_figures(beside=False)
            height -= stacked
        fitting = max(self.table.rows_within(min(height - least, height // 2)), _LEAST_ROWS)
        self.table.setFixedHeight(self.table.height_for(min(count, fitting)))

    @staticmethod
    def _figures_width() -> int:
        return 19 * small_font().pixelSize()

    def _put_figures(self, beside: bool) -> None:
        self.figures.setMaximumWidth(self._figures_width() if beside else self.maximumWidth())
        if beside and self._top.indexOf(self.figures) < 0:
            self._stack.removeWidget(self.figures)
            self._top.addWidget(self.figures, 1)
        elif not beside and self._stack.indexOf(self.figures) < 0:
            self._top.removeWidget(self.figures)
            self._stack.insertWidget(self._stack.indexOf(self.table) + 1, self.figures)

    def _height_of(self, parts: list[QWidget], width: int) -> int:
        height = 0
        for part in parts:
            if part.isVisibleTo(self):
                wanted = part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()
                height += min(wanted, part.maximumHeight()) + _SPACING
        return height

    def refresh(self) -> None:
        workspace, analysis = self._workspace, self._workspace.analysis
        waits = analysis.regression.errors_wait
        usual = analysis.regression.classical if waits else analysis.regression.inference
        inference = usual.with_confidence(workspace.view.slope.confidence)
        self.table.show_inference(inference, waits, keep_layout=workspace.in_gesture)
        self.figures.show_figures(words.regression_figures(analysis, workspace.notation))
        first = next(iter(inference.estimates), None)  # groups without an intercept have none until they have rows
        asked = self.pointed_at or coefficient_in_question(analysis.regression) or first
        title = words.coefficient_title(analysis, asked) if asked else ""
        if asked is None:
            self.number_line.show_estimate(title, None, None, workspace.in_gesture)
            self._remarks = self._verdict = ""
            self.test_result.say("")
        elif waits:
            self.number_line.show_estimate(title, None, None, workspace.in_gesture)
            self._remarks, self._verdict = "", words.errors_waiting(analysis)
            self.test_result.say(self._verdict if self.test_result.text() else "")
        else:
            shown = next(estimate for estimate in inference.estimates if estimate.column == asked.column)
            before = self._earlier.interval(workspace, usual, shown)
            self.number_line.show_estimate(title, shown, before, workspace.in_gesture)
            self._remarks = words.estimates_remarks(analysis, inference)
            self._verdict = words.interval_verdict(analysis, shown)
            self.test_result.say(self._test(inference))
        self._say()
        if not workspace.in_gesture:
            self._show_controls(analysis)

    def _show_controls(self, analysis: Analysis) -> None:
        view = self._workspace.view
        self.robust.setChecked(analysis.model.robust)
        self.band.setChecked(view.band)
        if self.equation.text() != view.slope.equation:
            self.equation.setText(view.slope.equation)
        for widget in (self.number_line, self.table, self.equation, self._copy):
            widget.setVisible(self._workspace.staging.shows(WindowPart.ESTIMATES))

    def _say(self) -> None:
        """One thing at a time, since the plot needs the room."""
        verdict = "" if self._is_crowded else self._verdict
        self.sentence.say("" if self.test_result.text() else self._remarks or verdict)

    def _test(self, inference: Inference) -> str:
        """An equation that is still being typed gets a hint rather than a complaint."""
        equation = self._workspace.view.slope.equation
        if not equation.strip() or not self._workspace.staging.shows(WindowPart.ESTIMATES):
            return ""
        from core.fitting.questions import answer_to
        from core.text.question_sentences import answer_sentence

        try:
            return answer_sentence(answer_to(equation, inference))
        except InputError as error:
            return _how_to_ask() + " " + tr("Then press Enter.") if self.equation.isModified() else str(error)

    def _keep_equation(self, equation: str) -> None:
        self._workspace.set_view(slope=replace(self._workspace.view.slope, equation=equation))

    def _finish_typing(self) -> None:
        self.equation.setModified(False)
        self.changed.emit()

    def _forget_earlier(self) -> None:
        self._earlier.forget()

    def _printed_table(self) -> "PrintedTable | None":
        from core.exporting.model_table import coefficients_table
        from core.exporting.remarks import data_remarks

        regression, confidence = self._workspace.analysis.regression, self._workspace.view.slope.confidence
        if regression.errors_wait:
            return None
        return coefficients_table(
            regression.inference.with_confidence(confidence), data_remarks(self._workspace.document)
        )

    def _offer_table_menu(self, at: QPoint) -> None:
        self._table_menu.popup(self.table.viewport().mapToGlobal(at))

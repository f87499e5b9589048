"""The Controls tab: what "controlling for" does, as a picture that slides."""

from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.data.formula import Formula
from core.editing.analysis import Analysis
from core.editing.edits import ChooseModel
from core.editing.slope_view import Population
from core.model.model import Model
from core.text.controls_sentences import fit_figures, slope_figures, stop_sentence
from core.topics.partialling import Partialling, Stop, partial_out, stop_ahead
from core.topics.simulation import Pattern
from core.translation import tr
from gui.common.flow import FlowLayout
from gui.common.pacing import Paced
from gui.common.widgets import add_action, button, label, menu_button, no_mnemonic
from gui.topics.controls.slider import TakeOutSlider
from gui.topics.controls.sliding_chart import SlidingChart
from gui.topics.layouts import Page, show_only, stack
from gui.topics.new_data import put_in_table
from gui.topics.readouts import FigureLine, Sentence, Tiles
from gui.workspace import Workspace

_MOST_TERMS_IN_EVERY_FRAME = 50  # the numbers take four more fits


def _steps_of(analysis: Analysis) -> Partialling | None:
    return partial_out(analysis) if analysis.model.controls else None


class _Invitation(Page):
    """Says what the steps need of the model, and offers it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = label(tone="muted", wrap=True)
        self.columns = QMenu(self)
        self.columns.setStyleSheet("menu-scrollable: 1")
        self.columns.aboutToShow.connect(self._list_columns)
        self.pick = menu_button(tr("Control for"), self.columns)
        self.straighten = button(tr("Use a straight line with an intercept"), self._straighten)
        self.make = button(
            tr("Make data with a confounder"),
            partial(put_in_table, workspace, Population(), Pattern.CONFOUNDER),
            tr("Replaces the table's data. Undo brings them back."),
        )
        heading = label(tr("What does “controlling for” do?"), size="heading", wrap=True)
        layout = stack(self, heading, self.text, FlowLayout(self.pick, self.straighten, self.make, spacing=6))
        layout.setContentsMargins(20, 0, 20, 0)
        layout.setSpacing(12)
        layout.insertStretch(0, 2)
        layout.addStretch(3)

    def refresh(self) -> None:
        model = self._workspace.state.model
        can_pick = bool(self._other_columns())
        is_number = self._workspace.analysis.regression.design.x_is_number
        if not is_number:
            text = tr("The steps follow one slope, so the first x must be a number. {x} is made of groups.")
        elif model.controls:
            text = tr("The steps follow one slope, of {x}. They need a model with an intercept and no powers of {x}.")
        elif can_pick:
            text = tr("A third column may move both {x} and {y}. Pick one, and see it taken out of each in turn.")
        else:
            text = tr(
                "A third column may move both {x} and {y}. This table has none yet: "
                "add one in the Edit menu, or try made-up data. Undo brings yours back."
            )
        self.text.setText(text.format(x=model.x.name, y=model.y.name))
        self.pick.setVisible(can_pick and is_number and not model.controls)
        self.straighten.setVisible(is_number and bool(model.controls))
        self.make.setVisible(not (is_number and model.controls))
        self.entry = next(offer for offer in (self.straighten, self.pick, self.make) if not offer.isHidden())

    def _other_columns(self) -> list[str]:
        state = self._workspace.state
        return [name for name in state.data.names if name not in (*state.model.y.columns, *state.model.x.columns)]

    def _list_columns(self) -> None:
        self.columns.clear()
        for name in self._other_columns():
            add_action(self.columns, no_mnemonic(name), partial(self._control_for, name))

    def _control_for(self, name: str) -> None:
        model = self._workspace.state.model
        self._use(replace(model, xs=(*model.xs, Formula.of_column(name))))

    def _straighten(self) -> None:
        self._use(replace(self._workspace.state.model, degree=1, intercept=True))

    def _use(self, model: Model) -> None:
        self._workspace.apply(ChooseModel(model), tr("change the model"))


class _StopSentence(Sentence):
    """As high as the longest of the four, so that the slider above it stays under the pointer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.of_stop: dict[Stop, str] = {}

    def heightForWidth(self, width: int) -> int:
        room, metrics = QRect(0, 0, width, 0).marginsRemoved(self.contentsMargins()), self.fontMetrics()
        heights = [
            metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height() for text in self.of_stop.values()
        ]
        return (
            super().heightForWidth(width)
            if self._workspace.in_gesture
            else max([super().heightForWidth(width), *heights])
        )


class ControlsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._steps_of = lru_cache(maxsize=2)(_steps_of)  # shared with the chart, which also moves from the last one
        self._paced_numbers = Paced(self, workspace, self._show_numbers)
        workspace.follow(self, self._refresh)  # first, so that a chart that is leaving isn't refreshed
        self.invitation = _Invitation(workspace)
        self.chart = SlidingChart(workspace, self._steps_of)
        self.slider = TakeOutSlider(workspace)
        self.slider.moved.connect(self._slide)
        self.tiles, self.figures, self.sentence = Tiles(workspace), FigureLine(workspace), _StopSentence(workspace)
        self._body = QWidget()
        stack(
            self._body, self.chart, self.slider, self.sentence, self.tiles, self.figures, growing=self.chart, inner=True
        )
        stack(self, self.invitation, self._body)
        self._body.hide()

    def _slide(self) -> None:
        self.chart.slide_to(self.slider.position)
        self.sentence.say(self.sentence.of_stop.get(stop_ahead(self.slider.position), ""))

    def _show_numbers(self) -> None:
        if steps := self._steps_of(self._workspace.analysis):
            self.tiles.show_figures(slope_figures(steps))
            has_room = not self._workspace.presenting
            self.figures.show_figures(fit_figures(steps) if has_room else [])
            self.sentence.of_stop = {stop: stop_sentence(steps, stop) for stop in Stop}
            self._slide()

    def _refresh(self) -> None:
        steps = self._steps_of(self._workspace.analysis)
        if len(self._workspace.analysis.fit.kept) > _MOST_TERMS_IN_EVERY_FRAME:
            self._paced_numbers.request()
        else:
            self._show_numbers()
        if self._workspace.in_gesture:
            return
        focused = QApplication.focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        if steps:
            self.slider.follow_view()
        else:
            self.invitation.refresh()
        show_only(self._body if steps else self.invitation, [self._body, self.invitation])
        self.entry = self.chart if steps else self.invitation.entry
        if had_focus and focused and not focused.isVisible():
            self.entry.setFocus(Qt.FocusReason.OtherFocusReason)

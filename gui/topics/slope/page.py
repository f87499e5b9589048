"""The Slope tab: how sure the slope is, how it comes about, what one point does to it, and how it varies."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from core.editing.analysis import Analysis
from core.editing.slope_view import SlopeSection
from core.editing.staging import WindowPart
from core.fitting.regression import Regression
from core.text import slope_sentences as words
from core.topics.by_hand import by_hand
from core.topics.influence import without_row
from core.topics.partialling import error_parts
from core.translation import tr
from gui.common.pacing import Paced
from gui.common.widgets import Choice, button, row
from gui.topics.awaited import Awaited
from gui.topics.layouts import LEAST_PAGE_WIDTH, Page, link_tab_order, show_only, stack
from gui.topics.readouts import Sentence, Tiles
from gui.topics.slope.estimates import Estimates
from gui.topics.slope.scatter import Extras, SlopeScatter
from gui.workspace import Workspace

_MOST_CELLS_AT_ONCE = 300_000  # rows × coefficients
_MOST_LINES_IN_EVERY_FRAME = 4  # of the table of coefficients; each p takes a while
_LEAST_PAGE_HEIGHT = 300
_LEAST_WIDTH_BY_HAND = 375  # there the table's columns matter as much


class _Workings(Tiles):
    """They stay where a lesson leaves the estimates out, with their results hidden."""

    part = WindowPart.FITTED_COLUMNS


class SlopePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._without: Awaited[Regression] = Awaited(self, self._refresh_if_shown)
        self.choice = Choice(
            {
                SlopeSection.ESTIMATES: tr("Estimates"),
                SlopeSection.BY_HAND: tr("By hand"),
                SlopeSection.STD_ERROR: tr("Std. error"),
                SlopeSection.POINT: tr("Point"),
                SlopeSection.SAMPLES: tr("Samples"),
            }
        )
        self.choice.setStyleSheet("QPushButton { padding-left: 7px; padding-right: 7px; }")  # five on one line
        self.scatter, self.estimates = SlopeScatter(workspace), Estimates(workspace)
        self.workings = _Workings(workspace, per_line=2, least_width=250)
        self.formula, self.tiles, self.sentence = Tiles(workspace), Tiles(workspace), Sentence(workspace)
        self.straighten = button(tr("Fit a straight line"), self._straighten, tr("Undo brings this model back"))
        self._straighten_row = row(self.straighten, None)
        self.sampling: Page | None = None
        self._own_data = QWidget()
        parts = self.estimates, self.workings, self.formula, self.tiles, self.sentence, self._straighten_row
        stack(self._own_data, self.scatter, *parts, growing=self.scatter, inner=True)
        for part in parts[1:]:  # until their section opens, which spares styling and placing them
            part.hide()
        self._choice_row = row(self.choice, None)
        self._layout = stack(self, self._choice_row, self._own_data, growing=self._own_data)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LEAST_PAGE_HEIGHT)  # or a long table would keep the window from shrinking
        self.entry = self.scatter
        self.choice.chosen.connect(self._choose)
        self.estimates.changed.connect(self._refresh)
        self._paced_estimates = Paced(self, workspace, self.estimates.refresh)
        workspace.follow(self, self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _choose(self, section: SlopeSection) -> None:
        self._workspace.set_view(slope=replace(self._workspace.view.slope, section=SlopeSection(section)))

    def _straighten(self) -> None:
        model = self._workspace.state.model
        self._workspace.choose_model(replace(model, xs=(model.x,), degree=1, intercept=True))

    def _refresh(self) -> None:
        workspace, section = self._workspace, self._workspace.view.slope.section
        if not workspace.in_gesture:
            self._arrange(section)
        if section is SlopeSection.SAMPLES:
            return
        show = {
            SlopeSection.ESTIMATES: self._show_estimates,
            SlopeSection.BY_HAND: self._show_by_hand,
            SlopeSection.STD_ERROR: self._show_error_parts,
            SlopeSection.POINT: self._show_point,
        }[section]
        self.scatter.show_extras(show(workspace.analysis))
        if not workspace.in_gesture:
            self._share_height()

    def _arrange(self, section: SlopeSection) -> None:
        focused = QApplication.focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        self.choice.show_value(section)
        self._choice_row.setVisible(self._workspace.staging.shows(WindowPart.TABS))
        self.setMinimumWidth(_LEAST_WIDTH_BY_HAND if section is SlopeSection.BY_HAND else LEAST_PAGE_WIDTH)
        if section is not SlopeSection.STD_ERROR:
            self.formula.show_figures([])
        if section not in (SlopeSection.STD_ERROR, SlopeSection.POINT):
            self.tiles.show_figures([])
        if section is not SlopeSection.BY_HAND:
            self.workings.show_figures([])
            self._straighten_row.hide()
        if section is SlopeSection.ESTIMATES:
            self.sentence.say("")
        self.estimates.setVisible(section is SlopeSection.ESTIMATES)
        if section is SlopeSection.SAMPLES:
            sampling = self.sampling or self._add_sampling()
            show_only(sampling, [self._own_data])
            self.entry = sampling.entry
        else:
            show_only(self._own_data, [self.sampling] if self.sampling else [])
            self.entry = self.scatter
        if had_focus and focused and not focused.isVisible():
            self.entry.setFocus()

    def _add_sampling(self) -> Page:
        from gui.topics.slope.sampling import Sampling

        self.sampling = Sampling(self._workspace)
        self._layout.addWidget(self.sampling, 1)
        link_tab_order(self.choice.buttons[SlopeSection.SAMPLES], self.sampling)
        return self.sampling

    def _share_height(self) -> None:
        if self.estimates.isVisibleTo(self):
            inside = self.rect().marginsRemoved(self._layout.contentsMargins())
            taken = self.choice.sizeHint().height() * self.choice.isVisibleTo(self) + 2 * self._layout.spacing()
            self.estimates.arrange_within(inside.width(), inside.height() - taken)

    def _show_estimates(self, analysis: Analysis) -> Extras:
        if len(analysis.fit.kept) > _MOST_LINES_IN_EVERY_FRAME:
            self._paced_estimates.request()
        else:
            self.estimates.refresh()
        has_band = self._workspace.view.band and not analysis.regression.errors_wait
        return Extras(band=analysis.regression.inference if has_band else None, pointed=self.estimates.pointed_at)

    def _show_by_hand(self, analysis: Analysis) -> Extras:
        from core.text.by_hand_sentences import by_hand_figures, by_hand_sentence

        hand, with_results = by_hand(analysis), self._workspace.staging.shows(WindowPart.ESTIMATES)
        self.workings.show_figures(by_hand_figures(hand, with_results) if hand else [])
        self.sentence.say(by_hand_sentence(analysis, hand, with_results and not self._workspace.numbers_hidden))
        self._straighten_row.setVisible(analysis.regression.design.x_is_number and not analysis.model.is_straight_line)
        return Extras(hand=hand)

    def _show_error_parts(self, analysis: Analysis) -> Extras:
        parts, names = error_parts(analysis), self._workspace.notation
        self.formula.show_figures([words.error_formula(parts, names)] if parts else [])
        self.tiles.show_figures(words.part_figures(parts, names) if parts else [])
        self.sentence.say(words.parts_sentence(analysis, parts))
        return Extras(band=analysis.regression.classical if self._workspace.view.band else None)

    def _show_point(self, analysis: Analysis) -> Extras:
        row, without = self._workspace.selected_row, None
        is_fitted = row is not None and analysis.sample.used[row]
        if row is not None and is_fitted:  # the fit without a row stays the same while that row is dragged
            key, work = (analysis.state.data, analysis.model, row), partial(without_row, analysis, row)
            without = self._without.get(key, work, is_quick=analysis.n * len(analysis.fit.kept) <= _MOST_CELLS_AT_ONCE)
        fit = without.fit if without else None
        self.tiles.show_figures(words.point_figures(analysis, row, fit))
        waits = is_fitted and without is None
        self.sentence.say(tr("Fitting the other rows…") if waits else words.point_sentence(analysis, row, fit))
        return Extras(without=without)

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self._refresh()

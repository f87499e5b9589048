"""How much better than the benchmark: its error, the gain and the residual on one scale, then R² and F."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from core.digits import r_squared_text
from core.editing.staging import WindowPart
from core.editing.state import Distance
from core.fitting.sums import Sums
from core.text import comparison_sentences as sentences
from core.topics.comparison import Comparison
from core.translation import tr
from gui.common.bars import Bar, BarScale, Gap, Measure, RSquaredBar
from gui.common.bars_figure import BarsFigure
from gui.common.pacing import Paced
from gui.common.widgets import label, surface
from gui.topics.compare.results import Results
from gui.workspace import Workspace

_HIDDEN = "?"


class _Fraction(QWidget):
    """F = (gain / added) over (residual / spare) = the result."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.result = label(size="strong"), label(size="strong")
        self.above, self.below = (label(tone=tone, size="small", wrap=True) for tone in ("explained", "residual"))
        self._rule = QFrame(frameShape=QFrame.Shape.HLine)
        self._rule.setFixedHeight(1)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.addWidget(self.name, 0, 0, 3, 1)
        for line, part in enumerate((self.above, self._rule, self.below)):
            grid.addWidget(part, line, 1)
        grid.addWidget(self.result, 0, 2, 3, 1)
        grid.setColumnStretch(1, 1)
        for part in (self.above, self.below):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_working(self, working: sentences.FWorking) -> None:
        self.name.setText(f"{working.name} =" if working.above else working.name)
        self.above.setText(working.above)
        self.below.setText(working.below)
        self.result.setText(working.result)
        if self._rule.isHidden() == bool(working.above):
            self._rule.setVisible(bool(working.above))


class ComparisonFigure(BarsFigure):
    def __init__(self, workspace: Workspace, for_export: bool = False) -> None:
        """An export waits for its numbers, and hides what the window hides."""
        super().__init__(for_export)
        self._workspace, self._results = workspace, Results.of(workspace)
        self._scale = BarScale()
        self.heading, self.caption = label(size="heading", wrap=True), label(tone="muted", size="small", wrap=True)
        self.sums = {distance: Measure(Bar(distance)) for distance in Distance}
        self.cross = Measure(Bar("accent"))
        self.identity = label(wrap=True)
        self.identity.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._r_squared_bar = RSquaredBar()
        self.r_squared = Measure(self._r_squared_bar, "large")
        self.f = _Fraction()
        self.verdict, self.rows = label(wrap=True), label(tone="muted", size="small", wrap=True)
        self.beside_f = label(tone="muted", size="small", wrap=True)
        self._words = Paced(self, workspace, self._show_small_print)
        self._lay_out()
        workspace.opened.connect(self._scale.refit)
        workspace.refitting.connect(self._scale.refit)
        workspace.follow(self, self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        self._rule, self._note = surface("rule"), surface("note")
        note = QVBoxLayout(self._note)
        note.setContentsMargins(11, 7, 11, 7)
        note.addWidget(self.verdict)
        layout = self.column
        layout.addWidget(self.heading)
        layout.addWidget(self.caption)
        parts = (*self.sums.values(), self.cross, self.identity, self._rule, self.r_squared, self.f, self._note)
        self._gaps = {part: Gap() for part in (*parts, self.beside_f, self.rows)}
        for part, gap in self._gaps.items():
            layout.addWidget(gap)
            layout.addWidget(part)
        layout.addStretch()

    def _shows(self, part: WindowPart) -> bool:
        return self._workspace.staging.shows(part)

    @property
    def _is_locked(self) -> bool:
        return self._workspace.numbers_hidden

    @property
    def _hides_numbers(self) -> bool:
        return self._is_locked or not self._shows(WindowPart.ESTIMATES)

    def _refresh(self) -> None:
        outcome = self._results.outcome(wait=self._for_export)
        if not self._workspace.in_gesture:
            self.catch_up_layout(in_gesture=False)
        if comparison := outcome.comparison:
            self._show_comparison(comparison)
        elif outcome.obstacle:
            self.heading.setText(tr("These two can't be compared"))
            self.caption.clear()
            self.verdict.setText(outcome.obstacle)
            self._show_only({self._note})
        else:  # the last numbers stay, so that nothing jumps
            self.caption.setText(tr("Fitting both models anew…"))
            if not self.heading.text():
                self._show_only(set())

    def _show_comparison(self, comparison: Comparison) -> None:
        shown, hidden = sentences.shown_sums(comparison), self._hides_numbers
        titles = sentences.sum_names(comparison, self._workspace.notation)
        self.heading.setText(sentences.heading(comparison))
        self.caption.setText(sentences.caption(comparison))
        for distance, measure in self.sums.items():
            measure.describe(*titles[distance], _HIDDEN if hidden else shown[distance])
        self.cross.describe(tr("cross"), tr("2Σ gap × residual"), _HIDDEN if hidden else shown.cross)
        self._draw_bars(comparison, Sums() if self._is_locked else comparison.sums)

        before, after = (None if hidden else fit.sums.r_squared for fit in (comparison.before, comparison.after))
        words = "" if hidden else tr("from {before} to").format(before=r_squared_text(before))
        self.r_squared.describe("R²", words, _HIDDEN if hidden else r_squared_text(after))
        can_be_negative = not (comparison.before.model.intercept and comparison.after.model.intercept)
        self._r_squared_bar.show_value(
            after, None if comparison.first.is_mean else before, can_be_negative, self._moves
        )
        self._words.request()
        if not self._workspace.in_gesture:
            alone = self._results.rows_alone(comparison.first.model), self._results.rows_alone(comparison.second.model)
            self.rows.setText(sentences.rows_remark(comparison, alone))
            self._choose_parts(comparison, has_f=not hidden and bool(comparison.after.errors_wait or comparison.f_test))

    def _show_small_print(self) -> None:
        comparison = None if self._hides_numbers else self._results.outcome().comparison
        shown = comparison and sentences.shown_sums(comparison)
        self.identity.setText(shown.identity(not comparison.is_nested) if comparison and shown else "")
        working = comparison and shown and sentences.f_working(comparison, shown)
        self.f.show_working(working or sentences.FWorking("F", "", "", "…"))
        confidence = self._workspace.view.slope.confidence
        self.beside_f.setText("\n".join(sentences.beside_f(comparison, confidence) if comparison else ()))
        verdict = sentences.verdict(comparison) if comparison else ""
        self.verdict.setText(re.sub(r"\(p (.) ", "(p\N{NBSP}\\1\N{NBSP}", verdict))
        self.catch_up_layout(self._workspace.in_gesture)

    @property
    def _moves(self) -> bool:
        return not self._workspace.in_gesture and not self._for_export

    def _draw_bars(self, comparison: Comparison, sums: Sums) -> None:
        values = [sums[distance] or 0.0 for distance in Distance]
        first = comparison.first  # another kind of benchmark is another question, and gets the whole width
        subject = comparison.after.model.y, self._workspace.document.title, first.is_mean, first.number
        full = self._scale.hold(max(values[0], sum(values[1:])), subject, self._workspace.in_gesture)
        total, gain, residual = (value / full for value in values)
        start = gain if comparison.is_nested else 0.0
        spans = (0.0, total), (0.0, gain), (start, start + residual), (gain + residual, total)
        for measure, span in zip((*self.sums.values(), self.cross), spans, strict=True):
            measure.bar.show_span(*span, mark=total or None, moves=self._moves)
        self.cross.bar.strips = (0.0, gain, "explained"), (gain, min(gain + residual, 1.0), "residual")

    def _choose_parts(self, comparison: Comparison, has_f: bool) -> None:
        has_split = self._shows(WindowPart.SPLIT)
        has_r_squared = has_split and self._shows(WindowPart.R_SQUARED)
        wanted: dict[QWidget, bool] = {
            **dict.fromkeys((*self.sums.values(), self.identity), has_split),
            self.sums[Distance.TOTAL]: True,
            self.cross: has_split and not comparison.is_nested,
            self._rule: has_r_squared,
            self.r_squared: has_r_squared,
            self.f: has_split and has_f and bool(comparison.added),
            self._note: has_r_squared and self._shows(WindowPart.SENTENCES) and not self._hides_numbers,
            self.beside_f: has_split and has_f and not self._workspace.presenting and self._shows(WindowPart.TABS),
            self.rows: bool(self.rows.text()),
        }
        self._show_only({part for part, is_wanted in wanted.items() if is_wanted})
        for measure in (*self.sums.values(), self.cross, self.r_squared):
            measure.describe_aloud()

    def _show_only(self, parts: set[QWidget]) -> None:
        for part, gap in self._gaps.items():
            part.setVisible(part in parts)
            gap.setVisible(part in parts)

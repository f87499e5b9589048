"""How much better than the mean: the sums on one scale, R², its two formulas, and what it all means."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout, QWidget

from core.digits import r_squared_text
from core.editing.analysis import Analysis
from core.editing.staging import WindowPart
from core.editing.state import Distance, Predictor, Topic
from core.fitting.sums import Sums
from core.text import fit_sentences
from core.text.equations import ShownSums
from core.text.notation import CROSS_TERM, summed, word
from core.translation import tr
from gui.common.bars import Bar, BarScale, Gap, Measure, RSquaredBar
from gui.common.bars_figure import BarsFigure
from gui.common.pacing import Paced
from gui.common.widgets import label, surface
from gui.workspace import Workspace

_HIDDEN, _WAITING = "?", "…"


class SumsFigure(BarsFigure):
    def __init__(self, workspace: Workspace, for_export: bool = False) -> None:
        """An export has no motion and no earlier value, and ignores Present mode."""
        super().__init__(for_export)
        self._workspace = workspace
        self.scale = BarScale()
        self.sums = {distance: Measure(Bar(distance)) for distance in Distance}
        for distance, measure in self.sums.items():
            measure.value.setObjectName(f"ss_{distance}")
        self.cross = Measure(Bar("accent"))
        self.r_squared_bar, self.held_out_bar = RSquaredBar(), RSquaredBar("accent")
        self.r_squared, self.held_out = Measure(self.r_squared_bar, "large"), Measure(self.held_out_bar, "large")
        self.r_squared.value.setObjectName("r_squared")
        self.caption = label(tone="muted", size="small", wrap=True)
        self.identity = label(wrap=True)
        self.identity.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.formulas = [(label(size="small", wrap=True), label(size="strong")) for _ in range(2)]
        self.meaning = label(wrap=True)
        self.remarks = label(tone="muted", size="small", wrap=True)
        self._lay_out()
        workspace.opened.connect(self.scale.refit)
        workspace.refitting.connect(self.scale.refit)
        self._paced_text = Paced(self, workspace, self._catch_up_text)
        workspace.changed.connect(self._follow)
        self._follow()

    def _lay_out(self) -> None:
        self._formula_box = QWidget()
        grid = QGridLayout(self._formula_box)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for line, labels in enumerate(self.formulas):
            labels[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            for column, widget in enumerate(labels):
                grid.addWidget(widget, line, column)
        self._note = surface("note")
        note_layout = QVBoxLayout(self._note)
        note_layout.setContentsMargins(11, 7, 11, 7)
        note_layout.setSpacing(4)
        note_layout.addWidget(self.meaning)
        note_layout.addWidget(self.remarks)

        layout = self.column
        self._heading = label(tr("How much better than the mean?"), size="heading", wrap=True)
        self._rule = surface("rule")
        layout.addWidget(self._heading)
        layout.addWidget(self.caption)
        self._gaps: dict[QWidget, QWidget] = {}
        parts = (*self.sums.values(), self.cross, self.identity, self._rule, self.r_squared, self.held_out)
        for part in (*parts, self._formula_box, self._note):
            self._gaps[part] = Gap()
            layout.addWidget(self._gaps[part])
            layout.addWidget(part)
        layout.addStretch()

    @property
    def _is_hidden(self) -> bool:
        return self._workspace.numbers_hidden

    @property
    def _is_presenting(self) -> bool:
        return self._workspace.presenting and not self._for_export

    @property
    def _moves(self) -> bool:
        return not self._workspace.in_gesture and not self._for_export

    def _shows(self, part: WindowPart) -> bool:
        return self._workspace.staging.shows(part)

    def _follow(self) -> None:
        workspace = self._workspace
        if self.isVisible() or not workspace.in_gesture:
            self._show_sums(workspace.analysis)
            self._show_r_squared(workspace.analysis)
            self._paced_text.request()

    def _catch_up_text(self) -> None:
        """The bars and their numbers follow every frame of a drag. The small print and the layout follow here."""
        analysis = self._workspace.analysis
        self.caption.setText(fit_sentences.caption(analysis))
        shown, names = ShownSums.of(analysis.sums), self._workspace.notation
        self.identity.setText(names.identity if self._is_hidden else shown.identity(analysis.may_not_add_up))
        if _has_held_out(analysis):
            self._show_sentences(analysis, self._show_held_out(analysis))
        else:
            self._show_formulas(shown)
            self._show_sentences(analysis, "")
        if not self._workspace.in_gesture:
            self._choose_parts(analysis)
        self.catch_up_layout(self._workspace.in_gesture)

    def _show_sums(self, analysis: Analysis) -> None:
        names, shown, hidden = self._workspace.notation, ShownSums.of(analysis.sums), self._is_hidden
        for distance, measure in self.sums.items():
            words = f"{word(distance)}  {summed(distance)}"
            measure.describe(names[distance], words, _HIDDEN if hidden else shown[distance])
        self.cross.describe(tr("cross"), CROSS_TERM, _HIDDEN if hidden else shown.cross)
        self._draw_bars(analysis, Sums() if hidden else analysis.sums)

    def _draw_bars(self, analysis: Analysis, sums: Sums) -> None:
        """Where the sums add up, the residual goes on from the explained one and ends where the total does.

        Elsewhere it starts at zero, and the cross term's track shows how the three still reach the total.
        """
        workspace, values = self._workspace, [sums[distance] or 0.0 for distance in Distance]
        full = self.scale.hold(max(values), (analysis.model.y, workspace.document.title), workspace.in_gesture)
        total, explained, residual = (value / full for value in values)
        both, start = explained + residual, 0.0 if analysis.may_not_add_up else explained
        spans = ((0.0, total), (0.0, explained), (start, start + residual), (both, total if sums.cross else both))
        for measure, span in zip((*self.sums.values(), self.cross), spans, strict=True):
            measure.bar.show_span(*span, mark=total or None, moves=self._moves)
        self.cross.bar.strips = ((0.0, explained, "explained"), (explained, min(both, 1.0), "residual"))
        is_own = analysis.predictor is Predictor.OWN_LINE
        best = analysis.regression.sums.residual if is_own and sums.total else None
        target_name = tr("least squares") if is_own else ""
        self.sums[Distance.RESIDUAL].bar.show_target(None if best is None else best / full, target_name)

    def _show_r_squared(self, analysis: Analysis) -> None:
        has_held_out = _has_held_out(analysis)
        workspace, hidden, value = self._workspace, self._is_hidden, analysis.sums.r_squared
        text = _HIDDEN if hidden else r_squared_text(value)
        words = tr("against the mean") if analysis.may_not_add_up else tr("share explained")
        if has_held_out:
            words = tr("fitted rows")
        elif len(text) > len("0.588") or self._is_presenting:  # the number needs the room
            words = tr("vs. the mean") if analysis.may_not_add_up else word(Distance.EXPLAINED)
        self.r_squared.describe("R²", words, text)
        before = None if hidden or self._for_export else workspace.r_squared_before
        can_be_negative = analysis.may_not_add_up or has_held_out  # the two bars share their zero
        self.r_squared_bar.show_value(None if hidden else value, before, can_be_negative, self._moves)

    def _show_formulas(self, shown: ShownSums) -> None:
        hidden = self._is_hidden
        for labels, formula in zip(self.formulas, shown.formulas(self._workspace.notation), strict=True):
            numbers = formula.numbers.replace(" ", "\N{NO-BREAK SPACE}")  # a long line breaks at its =
            labels[0].setText(formula.symbols if hidden else f"{formula.symbols} {numbers}")
            labels[1].setText("" if hidden else formula.result)

    def _show_held_out(self, analysis: Analysis) -> str:
        """As large as the fitted rows' R². Returns the verdict on both."""
        from core.text.overfitting_sentences import both_scores_verdict
        from core.topics.overfitting import held_out_sums

        is_known = analysis.is_live and not self._is_hidden
        sums = held_out_sums(analysis.regression) if is_known else Sums()
        unknown = _HIDDEN if self._is_hidden else _WAITING
        self.held_out.describe("R²", tr("held-out rows"), r_squared_text(sums.r_squared) if is_known else unknown)
        self.held_out_bar.show_value(sums.r_squared, None, True, self._moves)
        working = ShownSums.of(sums).formulas(self._workspace.notation)[1].numbers
        texts = tr("Held out, against the fitted rows' mean:"), "", working.removeprefix("= "), ""
        for target, text in zip((*self.formulas[0], *self.formulas[1]), texts, strict=True):
            target.setText(text)
        return both_scores_verdict(analysis)

    def _show_sentences(self, analysis: Analysis, verdict: str) -> None:
        names = self._workspace.notation
        if self._workspace.staging.locks_numbers and self._is_hidden:
            verdict = tr("The numbers are hidden until you have answered.")
        elif self._is_hidden:
            verdict = tr("Look at the points. What do you think R² is?")
        self.meaning.setText(verdict or fit_sentences.meaning(analysis, names))
        _show_text(self.remarks, "" if self._is_hidden else " ".join(fit_sentences.remarks(analysis, names)))

    def _choose_parts(self, analysis: Analysis) -> None:
        has_split = self._shows(WindowPart.SPLIT)
        has_r_squared = has_split and self._shows(WindowPart.R_SQUARED)
        wanted = {
            **dict.fromkeys((self.sums[Distance.EXPLAINED], self.sums[Distance.RESIDUAL], self.identity), has_split),
            self.cross: has_split and analysis.may_not_add_up,
            **dict.fromkeys((self._rule, self.r_squared, self._formula_box), has_r_squared),
            self.held_out: has_r_squared and _has_held_out(analysis),
            self._note: has_r_squared and self._shows(WindowPart.SENTENCES),
        }
        for part, is_shown in wanted.items():
            part.setVisible(is_shown)
            self._gaps[part].setVisible(is_shown)
        self._heading.setVisible(not self._is_presenting)  # the formulas need its room
        for measure in (*self.sums.values(), self.cross, self.r_squared, self.held_out):
            measure.describe_aloud()


def _has_held_out(analysis: Analysis) -> bool:
    return analysis.topic is Topic.OVERFITTING and analysis.sample.n_held_out > 0


def _show_text(target: QLabel, text: str) -> None:
    if text != target.text() or target.isHidden() == bool(text):
        target.setText(text)
        target.setVisible(bool(text))

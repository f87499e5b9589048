"""The Compare tab: both fits in one plot, and the choice of the benchmark."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from core.editing.staging import WindowPart
from core.text import comparison_sentences
from core.translation import tr
from gui.common.pacing import Paced
from gui.common.widgets import label, menu_button, no_mnemonic, row, surface
from gui.topics.compare.benchmark_menu import BenchmarkMenu
from gui.topics.compare.keeping import keep_button
from gui.topics.compare.plot import ComparisonPlot
from gui.topics.compare.results import Results
from gui.topics.layouts import Page, stack
from gui.workspace import Workspace

_AROUND_CONTROLS = 34  # the page's margins, and the gaps in the row


class ComparePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._results = workspace, Results.of(workspace)
        self.entry = self.plot = ComparisonPlot(workspace)
        self.menu = BenchmarkMenu(workspace, self)
        self.against = menu_button("", self.menu)
        self.against.setAccessibleDescription(tr("The benchmark"))
        self.against.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.against.setMinimumWidth(90)

        self._formula = surface("note")
        self.formula_words, self.formula_numbers = label(tone="muted", size="small", wrap=True), label(wrap=True)
        lines = QVBoxLayout(self._formula)
        lines.setContentsMargins(11, 5, 11, 5)
        lines.setSpacing(1)
        lines.addWidget(self.formula_words)
        lines.addWidget(self.formula_numbers)

        keep = keep_button(workspace, tr("Keep this model"))
        self._controls = row(label(tr("Against"), "muted", "control"), self.against, None, keep)
        stack(self, self.plot, self._formula, self._controls, growing=self.plot)
        workspace.follow(self, Paced(self, workspace, self._refresh).request)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_benchmark(self.against.accessibleName())

    def _name_benchmark(self, title: str) -> None:
        """A button would cut off both ends of a title that is too long."""
        button, metrics = self.against, self.against.fontMetrics()
        button.setAccessibleName(title)
        button.setText(no_mnemonic(title))
        needed = sum(part.sizeHint().width() for part in self._controls.children() if isinstance(part, QWidget))
        excess = needed + _AROUND_CONTROLS - self.width()
        if excess > 0:
            room = metrics.horizontalAdvance(title) - excess
            button.setText(no_mnemonic(metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)))

    def _refresh(self) -> None:
        workspace, outcome = self._workspace, self._results.outcome()
        if not outcome.comparison and not outcome.obstacle:
            self._name_benchmark(comparison_sentences.benchmark_title(outcome.pairing))
            return  # the formula stays while the fits are renewed, so that the plot keeps its size
        parts = WindowPart.ESTIMATES, WindowPart.SENTENCES
        shows_formula = not workspace.numbers_hidden and all(map(workspace.staging.shows, parts))
        lines = comparison_sentences.omitted_variable_lines(outcome.comparison) if outcome.comparison else None
        words, numbers = lines if lines and shows_formula else ("", "")
        self.formula_words.setText(words)
        self.formula_numbers.setText(numbers)
        if not workspace.in_gesture:
            self._formula.setVisible(bool(words))
            self._name_benchmark(comparison_sentences.benchmark_title(outcome.pairing))

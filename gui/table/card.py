"""A look at one column, in the rows that are in use, with what can be done with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from core.data.cells import kind_of, values_of
from core.data.dataset import Dataset
from core.data.formula import Formula
from core.data.meaning import Meaning
from core.digits import cell_text, count_text, fixed, with_extra
from core.editing.staging import WindowPart
from core.model.changes import conditions_on, with_first_x
from core.model.model import Model
from core.progress import Progress, no_progress
from core.shortening import shortened
from core.text.summary_lines import summary_texts, summary_titles
from core.topics.summary import Histogram, Summary, correlation, histogram, normal_curve, summarise
from core.translation import tr
from gui.common import theme
from gui.common.jobs import PATIENCE, LatestJob
from gui.common.widgets import Choice, ElidedLabel, add_action, button, label, menu_button, no_mnemonic, row, surface
from gui.table.column_commands import KEPT_OUTCOMES, keep_outcome
from gui.table.contents import Contents, formula_of
from gui.table.distribution import HistogramPicture, LevelBars
from gui.table.floating import Floating
from gui.table.leaving import OnLeaving
from gui.table.style import colour_of
from gui.table.table_column import DISTANCES, TableColumn
from gui.table.view import DataTable

_MOST_LEVELS = 8
_ROWS_IN_SAMPLE = 10_000
_ROWS_AT_ONCE = 5_000  # so few need no other thread


@dataclass(frozen=True)
class _Findings:
    summary: Summary
    meaning: Meaning
    histogram: Histogram | None
    correlations: dict[Formula, float | None]  # with y, and with x


def _look_at(contents: Contents, column: TableColumn, all_rows: bool, progress: Progress) -> _Findings:
    data, model = contents.data, contents.analysis.model
    rows = np.arange(len(data)) if all_rows else np.flatnonzero(contents.analysis.sample.used)
    cells = contents.many_values([column], rows, progress)[0]
    summary = summarise(cells, progress)
    if cells.is_category:
        return _Findings(summary, cells.meaning, None, {})
    partners = (model.y, model.x) if contents.analysis.regression.design.x_is_number else (model.y,)
    correlations = {
        partner: correlation(cells.numbers, values_of(data, partner, rows))
        for partner in partners
        if partner != formula_of(column)
    }
    return _Findings(summary, cells.meaning, histogram(cells), correlations)


class ColumnCard(Floating):
    def __init__(self, view: DataTable, place: int, type_filter: Callable[[], object]) -> None:
        super().__init__(view, place, 316)
        self.setObjectName("column_card")
        self._workspace, self._contents, self._column = view.workspace, view.table.contents, view.table.columns[place]
        self._type_filter = type_filter
        heading = ElidedLabel(size="heading")
        heading.setText(self._contents.title(self._column))
        self.setAccessibleName(heading.text())
        self.body.addWidget(heading)
        if explanation := self._contents.explanation(self._column):
            self.body.addWidget(label(shortened(explanation, 160), "muted", "small", wrap=True))
        self.body.addWidget(self._rows_choice())
        self._findings: QWidget = label(tr("Counting…"), "muted", "small")
        self.body.addWidget(self._findings)
        self.body.addWidget(surface("rule"))
        rows_of_buttons = [*self._model_buttons(), self._sort_buttons()]
        for buttons in rows_of_buttons:
            self.body.addWidget(row(*buttons))
        self.setFocusProxy(next(each for buttons in rows_of_buttons for each in buttons if each.isEnabled()))
        OnLeaving(self, self.dismiss)
        view.workspace.settling.connect(self.dismiss)  # any other command
        self._job: LatestJob[_Findings] = LatestJob(self, self._show_findings)
        self._look(all_rows=False)

    def _rows_choice(self) -> QWidget:
        """Only the rows in use have residuals, so the fit's own columns have no choice."""
        used, count = self._contents.analysis.n, len(self._contents.data)
        if used == count or formula_of(self._column) is None:
            return label(tr("In the rows in use: {count}").format(count=count_text(used)), "muted", "small")
        choice = Choice(
            {
                False: tr("{count} in use").format(count=count_text(used)),
                True: tr("All {count} rows").format(count=count_text(count)),
            }
        )
        choice.show_value(False)
        choice.chosen.connect(self._look)
        return choice

    def _look(self, all_rows: bool) -> None:
        work = partial(_look_at, self._contents, self._column, all_rows)
        if len(self._contents.data) <= _ROWS_AT_ONCE:
            self._show_findings(work(no_progress))
        else:
            self._job.start(work, PATIENCE)
        self.appear()

    @cached_property
    def _sample(self) -> Dataset:
        """Tells kinds and common values, without sorting the million names of an ID column."""
        data = self._contents.data
        return data.take(slice(None, None, len(data) // _ROWS_IN_SAMPLE + 1))

    def dismiss(self) -> None:
        self._job.cancel()
        super().dismiss()

    def _show_findings(self, findings: _Findings) -> None:
        summary, contents, colours = findings.summary, self._contents, theme.current().colours
        colour = colour_of(self._column, contents) if self._column.outcome in DISTANCES else colours.muted
        parts: list[QWidget] = []
        if findings.histogram:
            written = findings.meaning.name_of if findings.meaning.time else cell_text
            curve = None if findings.meaning.time else normal_curve(findings.histogram, summary)
            parts.append(HistogramPicture(findings.histogram, curve, colour, written))
        if summary.levels:
            parts.append(LevelBars(summary.commonest(_MOST_LEVELS), colour))
            if len(summary.levels) > _MOST_LEVELS:
                text = tr("The commonest of {count} values").format(count=count_text(len(summary.levels)))
                parts.append(label(text, "muted", "small"))
        old, self._findings = self._findings, QWidget()
        layout = QVBoxLayout(self._findings)
        layout.setContentsMargins(0, 0, 0, 0)
        for part in (*parts, self._numbers(findings)):
            layout.addWidget(part)
        self.body.replaceWidget(old, self._findings)
        old.hide()
        old.deleteLater()
        self._findings.show()
        self.appear()

    def _numbers(self, findings: _Findings) -> QWidget:
        texts = summary_texts(findings.summary, findings.meaning, not self._contents.is_typed(self._column))
        lines = list(zip(summary_titles(), texts, strict=False))
        workspace = self._workspace
        is_secret = workspace.numbers_hidden or not workspace.staging.shows(WindowPart.R_SQUARED)  # r gives R² away
        for partner, found in findings.correlations.items():
            text = "?" if is_secret else fixed(found, with_extra(3))
            lines.append((tr("correlation with {name}").format(name=shortened(partner.name, 14)), text))
        numbers = QWidget()
        grid = QGridLayout(numbers)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for line, (title, text) in enumerate(lines):
            value = label(text)
            value.setAccessibleDescription(title)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            grid.addWidget(label(title, "muted"), line, 0)
            grid.addWidget(value, line, 1, Qt.AlignmentFlag.AlignRight)
        return numbers

    def _model_buttons(self) -> list[list[QPushButton]]:
        """Each is there only where it applies."""
        formula, outcome = formula_of(self._column), self._column.outcome
        if formula is None:
            keep = partial(keep_outcome, self._view, outcome)
            return [[button(tr("Keep as a column"), keep)]] if outcome in KEPT_OUTCOMES else []
        data, model = self._sample, self._workspace.state.model
        is_y, is_number = formula == model.y, kind_of(formula, data).words is None
        offers = (
            (tr("Use as y"), is_number and not is_y, partial(model.with_y, formula)),
            (tr("Use as x"), formula != model.x.ungrouped, partial(with_first_x, model, formula, data)),
            (
                tr("Add to the model"),
                not is_y and all(term.ungrouped != formula for term in model.terms),
                partial(model.with_terms, formula),
            ),
        )
        buttons = [button(text, partial(self._choose, changed)) for text, applies, changed in offers if applies]
        filters = QMenu(self)
        filters.aboutToShow.connect(partial(self._fill_filters, filters, formula))
        buttons.append(menu_button(tr("Only rows where…"), filters))
        return [buttons[:2], buttons[2:]] if len(buttons) > 2 else [buttons]

    def _fill_filters(self, menu: QMenu, formula: Formula) -> None:
        """A filter that is there already stays, unless it is on this very column."""
        model = self._workspace.state.model
        kept = model.where if model.where and model.where.columns != formula.columns else None
        menu.clear()
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for condition in conditions_on(formula, self._sample):
            changed = partial(replace, model, where=Formula("and", kept, condition) if kept else condition)
            add_action(menu, no_mnemonic(shortened(condition.name, 60)), partial(self._choose, changed))
        menu.addSeparator()
        add_action(menu, tr("Another condition…"), partial(self._leave_for, self._type_filter))

    def _choose(self, changed: Callable[[], Model]) -> None:
        self.dismiss()
        self._workspace.choose_model(changed())

    def _sort_buttons(self) -> list[QPushButton]:
        def sort(text: str, column: TableColumn | None, descending: bool = False) -> QPushButton:
            return button(text, partial(self._leave_for, partial(self._view.sort_by, column, descending)))

        buttons = [sort(tr("Sort up"), self._column), sort(tr("Sort down"), self._column, descending=True)]
        return [*buttons, sort(tr("Unsort"), None)] if self._view.sorting else buttons

    def _leave_for(self, command: Callable[[], object]) -> None:
        self.dismiss()
        command()

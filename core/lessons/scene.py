"""What the window shows at one moment of a step, and the numbers that a lesson can name in it.

They are all of the app's statistics, each coefficient, and those that depend on the screen.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.data.dataset import Dataset
from core.digits import significant, undefined
from core.editing.analysis import Analysis
from core.editing.state import Predictor, View
from core.errors import InputError
from core.fitting.inference import Estimate
from core.fitting.prediction import Prediction
from core.lessons.screen_numbers import SCREEN_NUMBERS
from core.text.coefficient_lines import p_text, statistic_text
from core.text.notation import Notation
from core.text.statistics import STATISTICS
from core.topics.comparison import Comparison, compare
from core.topics.predict_point import prediction_at
from core.translation import tr

_COEFFICIENT = re.compile(r"b(0|[1-9][0-9]{0,2})(?:_(std_error|t|p|low|high))?")


@dataclass(frozen=True, eq=False)
class Scene:
    analysis: Analysis
    view: View
    row: int | None  # the selected one
    original: Dataset  # the step's data at its start
    _known: dict[str, float | None] = field(default_factory=dict)

    def __getitem__(self, name: str) -> float | None:
        """None is undefined."""
        if name not in self._known:
            value = _compute(self, name)
            self._known[name] = float(value) if value is not None and math.isfinite(value) else None
        return self._known[name]

    def is_waiting(self, name: str) -> bool:
        """Whether it needs every row, and there are too many to follow a drag."""
        if self.analysis.is_live:
            return False
        if name in STATISTICS:
            return STATISTICS[name].needs_rows(self.analysis)
        if name in SCREEN_NUMBERS:
            return SCREEN_NUMBERS[name].needs_rows
        return self.analysis.model.robust and bool(_COEFFICIENT.fullmatch(name))

    def text(self, name: str) -> str:
        """With the digits that the window gives it."""
        value = self[name]
        if value is None:
            return undefined()
        if name in SCREEN_NUMBERS:
            return SCREEN_NUMBERS[name].write(value, self)
        if name in STATISTICS:
            return STATISTICS[name].text(self.analysis)
        if name.endswith(("_p", "_t")):
            return p_text(value) if name.endswith("_p") else statistic_text(value)
        return significant(value, 3)

    def term_of(self, name: str) -> str:
        """The line of the table that a name such as b2_t reads. Empty for any other name."""
        found, analysis = _COEFFICIENT.fullmatch(name), self.analysis
        if not found or analysis.predictor is not Predictor.LEAST_SQUARES:
            return ""
        estimate = _line_of(analysis, analysis.regression.classical.estimates, int(found[1]))
        return estimate.name if estimate else ""

    @cached_property
    def prediction(self) -> Prediction | None:
        """None while “Predict” is off."""
        at = self.view.predict_at
        return None if at is None else prediction_at(self.analysis.regression, at)

    @cached_property
    def comparison(self) -> Comparison | None:
        """With the benchmark of the Compare tab, whichever tab is open."""
        try:
            return compare(replace(self.analysis.state, data=self.analysis.data), self.analysis.regression)
        except InputError:  # the benchmark explains another y
            return None

    @property
    def description(self) -> str:
        """The model in words."""
        model = self.analysis.model
        terms = ", ".join(term.name for term in model.terms) or tr("nothing")
        parts = [tr("{y} by {terms}").format(y=model.y.name, terms=terms)]
        parts += [tr("where {filter}").format(filter=model.where.name)] if model.where else []
        parts += [tr("no intercept")] if not model.intercept else []
        parts += [tr("robust errors")] if model.robust else []
        return "; ".join([*parts, tr("{count} rows").format(count=self.analysis.n)])


def is_number_name(name: str) -> bool:
    return name in NUMBER_NAMES or bool(_COEFFICIENT.fullmatch(name))


def title_of(name: str, names: Notation) -> str:
    if name in STATISTICS:
        return STATISTICS[name].title(names)
    if name in SCREEN_NUMBERS:
        return SCREEN_NUMBERS[name].title()
    return tr("intercept") if name in ("intercept", "b0") else tr("value of {name}").format(name=name)


def _compute(scene: Scene, name: str) -> float | None:
    if name in SCREEN_NUMBERS:
        return SCREEN_NUMBERS[name].compute(scene)
    if name in STATISTICS:
        return STATISTICS[name].value(scene.analysis)
    found = _COEFFICIENT.fullmatch("b0" if name == "intercept" else name)
    assert found
    return _coefficient(scene.analysis, int(found[1]), found[2])


def _coefficient(analysis: Analysis, number: int, part: str | None) -> float | None:
    """b0 is the intercept, and b1 the first line under it in the table."""
    if analysis.predictor is not Predictor.LEAST_SQUARES:
        is_own = analysis.predictor is Predictor.OWN_LINE
        line = (analysis.line.intercept, analysis.line.slope) if is_own else (analysis.regression.mean_y, 0.0)
        return line[number] if number < len(line) and analysis.n and not part else None
    estimates = (analysis.regression.inference if part else analysis.regression.classical).estimates
    estimate = _line_of(analysis, estimates, number)
    return _part_of(estimate, part) if estimate else None


def _line_of(analysis: Analysis, estimates: Sequence[Estimate], number: int) -> Estimate | None:
    place = number if analysis.model.intercept else number - 1
    return estimates[place] if 0 <= place < len(estimates) else None


def _part_of(estimate: Estimate, part: str | None) -> float | None:
    if part in ("low", "high"):
        return estimate.interval[part == "high"] if estimate.interval else None
    value: float | None = getattr(estimate, part or "estimate")
    return value


NUMBER_NAMES = tuple(dict.fromkeys((*STATISTICS, *SCREEN_NUMBERS, "intercept", "b0", "b1", "b1_std_error")))

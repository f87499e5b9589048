"""The fit of a model to data. It knows no tab."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from core.data.cells import Cells
from core.data.computed import recomputed
from core.data.dataset import ALL, Dataset, Floats, RowChoice, Rows
from core.data.formula import Formula
from core.fitting.basis import Basis
from core.fitting.factor import Factor
from core.fitting.inference import Inference, classical_inference, robust_inference
from core.fitting.least_squares import Fit, least_squares
from core.fitting.prediction import Prediction, predict
from core.fitting.rounding import observe_rounding
from core.fitting.sums import Sums, sums_of
from core.model.checks import check_model
from core.model.levels import Levels, levels_of
from core.model.model import Model
from core.model.sample import Observations, Sample, choose_sample, observe
from core.model.terms import Design
from core.progress import Progress

if TYPE_CHECKING:
    from core.fitting.questions import Hypothesis, JointHypothesis

LIVE_ROWS = 2_000  # what needs every row follows a drag up to this size, and waits for the release above it
_LIVE_CELLS = 120_000  # rows × coefficients, likewise


@dataclass(frozen=True, eq=False)
class Held:
    """The row under the pointer, with the values that it has in mid-drag."""

    row: int
    values: Mapping[str, float]  # of stored columns
    observed: Observations


@dataclass
class _RobustErrors:
    """No cached property, whose lock in Python 3.11 would make the window wait for another thread."""

    inference: Inference | None = None
    is_put_off: bool = False


@dataclass(frozen=True, eq=False)
class Regression:
    still_data: Dataset  # as they were before the drag, while a row is held
    model: Model
    holds_out: bool  # whether the data's held-out rows are kept from the fit
    sample: Sample
    _factor: Factor
    held: Held | None = None
    _columns: tuple[int, ...] | None = None  # of the factor, where the model has fewer terms than that
    _robust: _RobustErrors = field(default_factory=_RobustErrors, init=False)

    @staticmethod
    def of(
        data: Dataset,
        model: Model,
        hold_out: bool = False,
        previous: "Regression | None" = None,
        progress: Progress | None = None,
    ) -> "Regression":
        """Raises InputError where the model can't be fitted. `previous` spares reading the rows, if they are its."""
        if previous and previous._has_rows_for(data, model, hold_out):
            return previous if previous.model == model else replace(previous, model=model)
        design = check_model(model, data)
        observed = observe(Cells(data), design)
        sample = choose_sample(data, model, hold_out, observed)
        observed = observed.take(sample.rows)
        basis = Basis.of(
            design, observed, levels_of(design, data, observed), observe_rounding(data, design, sample.used)
        )
        return Regression(data, model, hold_out, sample, Factor.of(basis, observed, progress))

    def _has_rows_for(self, data: Dataset, model: Model, hold_out: bool) -> bool:
        is_whole = self.held is None and self._columns is None
        is_same_fit = replace(model, robust=self.model.robust) == self.model
        return is_whole and is_same_fit and data is self.still_data and hold_out == self.holds_out

    @property
    def design(self) -> Design:
        """Of the model that the rows were chosen for."""
        return self._factor.basis.design

    @property
    def n(self) -> int:
        return self._factor.n

    @property
    def is_live(self) -> bool:
        """Whether `data`, and anything else that needs every row, is cheap enough to ask for now."""
        rows = len(self.still_data)
        return self.held is None or (rows <= LIVE_ROWS and rows * self._factor.basis.width <= _LIVE_CELLS)

    @cached_property
    def data(self) -> Dataset:
        """With the held row where it is now."""
        data = self.still_data
        if self.held is None:
            return data
        for name, value in self.held.values.items():
            values = data[name].values.copy()
            values[self.held.row] = value
            data = data.with_column(replace(data[name], values=values))
        return recomputed(data, self.held.values)

    # The results

    @cached_property
    def fit(self) -> Fit:
        return least_squares(self._factor, self._columns)

    @cached_property
    def sums(self) -> Sums:
        return sums_of(self.fit)

    @cached_property
    def classical(self) -> Inference:
        return classical_inference(self.fit)

    @property
    def inference(self) -> Inference:
        """With the model's kind of errors. Robust ones need every row; see `errors_wait`."""
        if not self.model.robust:
            return self.classical
        return self._robust.inference or self._find_robust_errors()

    @property
    def errors_wait(self) -> bool:
        """Whether `inference` would hold the window up: in the drag of a large table, or while a job works on it."""
        return self.model.robust and not self._robust.inference and (self._robust.is_put_off or not self.is_live)

    def put_off_errors(self) -> Callable[[], Inference]:
        """Returns the work that ends `errors_wait`, for another thread."""
        self._robust.is_put_off = True
        return self._find_robust_errors

    def _find_robust_errors(self) -> Inference:
        self._robust.inference = robust_inference(self.fit, self.observe(self.sample.rows))
        return self._robust.inference

    @property
    def mean_y(self) -> float:
        return self._factor.mean_y

    @property
    def spread_y(self) -> float:
        """The typical distance of y from its mean."""
        return self._factor.spread_y

    @property
    def y_varies(self) -> bool:
        return bool(self._factor.total)

    @property
    def mean_x(self) -> float | None:
        """None unless the first x is a number and a term, as for `spread_x`."""
        x = self._factor.basis.x
        return float(x.scale.restore(self._factor.means[x.columns[0]])) if x and self.n else None

    @property
    def spread_x(self) -> float | None:
        x = self._factor.basis.x
        return float(np.sqrt(self._factor.variations[x.columns[0]] / self.n)) * x.scale.unit if x and self.n else None

    @cached_property
    def levels(self) -> tuple[Levels, ...]:
        """Of each category in the model, as its first term has them."""
        found: dict[Formula, Levels] = {}
        terms = set(self.model.terms)
        for term, of_term in zip(self.design.terms, self._factor.basis.levels, strict=True):
            for levels in of_term if term.formula in terms else ():
                found.setdefault(levels.category.ungrouped, levels)
        return tuple(found.values())

    def without(self, terms: Collection[Formula], intercept: bool | None = None) -> "Regression":
        """The model without these terms, on the same rows. It reads none of them."""
        model = self.model.without(terms)
        model = model if intercept is None else replace(model, intercept=intercept)
        constant = [0] if model.intercept else []
        return replace(self, model=model, _columns=(*constant, *self._factor.basis.columns_of(set(model.terms))))

    def test(self, question: str) -> "Hypothesis | JointHypothesis":
        """Of one linear comparison in b0, b1, …, or of several equations. Raises InputError for anything else."""
        from core.fitting.questions import hypothesis_in

        return hypothesis_in(question, self.inference)

    def predict(self, at: Mapping[Formula, float] | None = None) -> Prediction:
        """The columns that `at` doesn't set stand at their means, or at their base levels."""
        return predict(self, at)

    # The rows

    def cells(self, rows: Rows, given: Mapping[Formula, Floats] | None = None) -> Cells:
        """These rows, the held one where it is now. The cost doesn't depend on the other rows."""
        moved = {}
        if self.held and (is_held := rows == self.held.row).any():
            for name, value in self.held.values.items():
                moved[Formula.of_column(name)] = np.where(is_held, value, self.still_data[name].numbers[rows])
        return Cells(self.still_data, rows, {**moved, **(given or {})})

    def observe_few(self, rows: Rows, given: Mapping[Formula, Floats] | None = None) -> Observations:
        if self.held and not given and len(rows) == 1 and rows[0] == self.held.row:
            return self.held.observed
        return observe(self.cells(rows, given), self.design)

    def observe(self, rows: RowChoice = ALL) -> Observations:
        """Many rows; see `is_live`."""
        return observe(Cells(self.data, rows), self.design)

    def fitted(self, rows: RowChoice = ALL) -> Floats:
        """ŷ for many rows, in bounded memory. NaN where a row can't be predicted."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.fit.predict(self.observe(rows))

    def fitted_if(self, rows: Rows, given: Mapping[Formula, Floats]) -> Floats:
        """ŷ of these rows, had they the given values for some columns or formulas. Rows may repeat."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.fit.predict(self.observe_few(rows, given))

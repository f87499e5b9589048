"""The equation, the identity and the two formulas for R², with the numbers filled in."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from core.bidi import isolated
from core.digits import (
    as_shown,
    distance_decimals,
    fixed,
    magnitude,
    r_squared_text,
    shared_decimals,
    significant,
    undefined,
)
from core.editing.analysis import Analysis
from core.editing.state import Distance, Line, Predictor
from core.fitting.basis import Heading
from core.fitting.least_squares import Fit
from core.fitting.sums import Sums
from core.text.notation import Notation
from core.translation import tr

_MOST_DIGITS = 16


@dataclass(frozen=True)
class Working:
    symbols: str
    numbers: str  # empty where the sums are undefined
    result: str  # with its = or ≈


@dataclass(frozen=True)
class ShownSums:
    """The sums as text, all with the same decimals."""

    sums: Sums
    decimals: int | None

    @staticmethod
    def of(sums: Sums, extra_decimals: int = 0) -> "ShownSums":
        return ShownSums(sums, shared_decimals([sums.total, sums.explained, sums.residual, sums.cross], extra_decimals))

    def __getitem__(self, distance: Distance) -> str:
        return fixed(self.sums[distance], self.decimals)

    @property
    def cross(self) -> str:
        return fixed(self.sums.cross, self.decimals)

    @property
    def square_decimals(self) -> int | None:
        """For one row's square: enough that adding up a column gives its sum as shown."""
        decimals = shared_decimals([self.sums.total], more=2, drops_zeros=False)
        return None if self.decimals is None or decimals is None else max(decimals, self.decimals + 2)

    def identity(self, with_cross: bool) -> str:
        if self.sums.total is None:
            return ""
        total, *parts = (self[distance] for distance in Distance)
        parts += [self.cross] if with_cross else []
        sign = "=" if as_shown(total) == sum(map(as_shown, parts)) else "≈"
        return f"{total} {sign} " + " + ".join(parts).replace("+ −", "− ")

    def formulas(self, names: Notation) -> tuple[Working, Working]:
        sums = self.sums
        total, explained, residual = (self[distance] for distance in Distance)
        by_explained, by_residual = (
            f"{names.explained} / {names.total}",
            f"1 − {names.residual} / {names.total}",
        )
        if not sums.total:
            return (
                Working(by_explained, "", _result(sums.explained_share, None)),
                Working(by_residual, "", _result(sums.r_squared, None)),
            )
        share, left = as_shown(explained) / as_shown(total), as_shown(residual) / as_shown(total)
        return (
            Working(by_explained, f"= {explained} / {total}", _result(sums.explained_share, share)),
            Working(by_residual, f"= 1 − {residual} / {total}", _result(sums.r_squared, 1 - left)),
        )


def _result(value: float | None, from_shown: Decimal | None) -> str:
    """Writes ≈ where a calculator fed the shown sums would give other digits."""
    text = r_squared_text(value)
    if value is None or text.startswith(">"):
        return text
    agrees = from_shown is None or r_squared_text(float(from_shown)) == text
    return f"{'=' if agrees else '≈'} {text}"


def point_decimals(analysis: Analysis) -> int | None:
    """For ŷ, ȳ and a single row's distances."""
    return distance_decimals(analysis.regression.spread_y or abs(analysis.regression.mean_y))


def mean_text(analysis: Analysis) -> str:
    return fixed(analysis.regression.mean_y, point_decimals(analysis)) if analysis.n else undefined()


def equation(analysis: Analysis, most_terms: int | None = None) -> str:
    """The shown predictor, as ŷ = 0.441 + 1.321 × schooling; empty where there is none."""
    if not analysis.has_prediction:
        return ""
    if analysis.predictor is Predictor.MEAN:
        return f"ŷ = ȳ = {mean_text(analysis)}"
    if analysis.predictor is Predictor.OWN_LINE:
        return line_equation(analysis.line, analysis.model.x.name)
    return fit_equation(analysis.fit, most_terms)


def line_equation(line: Line, x: str) -> str:
    terms = [f"{line.intercept:z.10g}", f"{line.slope:z.10g}"]
    return _joined([terms[0].replace("-", "−"), f"{terms[1].replace('-', '−')} × {x}"])


def fit_equation(fit: Fit, most_terms: int | None = None) -> str:
    if None in fit.estimates.values():
        return tr("ŷ has no equation that can be written")
    digits, headings = _digits_to_predict_with(fit), fit.basis.headings
    terms = [significant(fit.estimates[column], digits, 3) + _times(headings[column]) for column in sorted(fit.kept)]
    if most_terms is not None and len(terms) > most_terms:
        terms[most_terms:] = ["…"]
    return _joined(terms or ["0"])


def _times(heading: Heading) -> str:
    if heading.term is None:
        return ""
    return f" × ({heading.name})" if heading.term.is_loose else f" × {heading.name}"


def _digits_to_predict_with(fit: Fit) -> int:
    """With powers, or with x far from 0 as years are, large terms nearly cancel, and rounding them would show."""
    basis, factor = fit.basis, fit.factor
    with np.errstate(over="ignore", invalid="ignore"):
        reach = np.abs(basis.centres[:-1]) + 2  # no scaled value lies farther from 0
        for part in basis.polynomials:
            for power, column in enumerate(part.columns[1:], start=2):
                reach[column] = reach[part.columns[0]] ** power
        largest = np.abs(fit.to_terms @ fit.weights * reach).max()
        excess = float(largest / np.sqrt(factor.total / factor.n)) if factor.total else 1.0
    digits = 3 + bool(basis.higher_powers) + max(magnitude(excess), 0) if math.isfinite(excess) else _MOST_DIGITS
    return min(digits, _MOST_DIGITS)


def _joined(terms: list[str]) -> str:
    later = (f" − {term[1:]}" if term.startswith("−") else f" + {term}" for term in terms[1:])
    return isolated(f"ŷ = {terms[0]}" + "".join(later))

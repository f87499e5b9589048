"""The fit as JSON for scripts, and as text for an answer key."""

from collections.abc import Sequence
from typing import Any

from core.analysis import Analysis
from core.formatting import r_squared_text, significant
from core.formulas import ShownSums, equation, mean_text
from core.goodness import adjusted_r_squared, uncentred_r_squared
from core.notation import CROSS_TERM, Notation, summed, word
from core.state import Distance
from core.translation import tr
from core.wording import describe_model, notes, usage


def report_fields(analysis: Analysis, names: Notation, file_notes: Sequence[str] = ()) -> dict[str, Any]:
    model, fit, sums = analysis.model, analysis.fit, analysis.sums
    fields: dict[str, Any] = {
        "y": model.y.name,
        "x": [x.name for x in model.xs],
        "degree": model.degree,
        "intercept": model.intercept,
        "n": analysis.n,
        "n_left_out": analysis.sample.n_left_out,
        "coefficients": [{"name": c.name, "estimate": c.estimate, "std_error": c.std_error} for c in fit.coefficients],
        "ss_total": sums.total,
        "ss_explained": sums.explained,
        "ss_residual": sums.residual,
        "cross_term": sums.cross,
        "r_squared": sums.r_squared,
        "adjusted_r_squared": adjusted_r_squared(fit),
    }
    if not model.intercept:
        fields["r_squared_uncentered"] = uncentred_r_squared(fit)
    return fields | {"notes": [*file_notes, *notes(analysis, names)]}


def report_text(analysis: Analysis, names: Notation, file_notes: Sequence[str] = ()) -> str:
    fit = analysis.fit
    shown = ShownSums.of(analysis.sums, extra_decimals=2)
    coefficients = [[tr("term"), tr("estimate"), tr("std. error")]]
    coefficients += [[c.name, significant(c.estimate, 6), significant(c.std_error, 6)] for c in fit.coefficients]
    sums = [[f"{names[d]}  {word(d):<10} {summed(d)}", shown[d]] for d in Distance]
    if analysis.may_not_add_up:
        sums.append([f"{tr('cross term'):<15} {CROSS_TERM}", shown.cross])
    measures = [
        ["R²", r_squared_text(analysis.sums.r_squared, 4)],
        [tr("adjusted R²"), r_squared_text(adjusted_r_squared(fit), 4)],
        [tr("mean of {y}").format(y=analysis.model.y.name), mean_text(analysis)],
    ]
    sections = [
        [tr("Least squares: {model}").format(model=describe_model(analysis.model)), usage(analysis)],
        [equation(analysis)],
        _aligned(coefficients),
        [*_aligned(sums), shown.identity(analysis.may_not_add_up)],
        [" ".join(filter(None, (f.symbols, f.numbers, f.result))) for f in shown.formulas(names)],
        _aligned(measures),
        [*file_notes, *notes(analysis, names)],
    ]
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in sections)))


def _aligned(rows: list[list[str]]) -> list[str]:
    """The first column to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]

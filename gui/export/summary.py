"""The analysis on one page: the figure, the coefficients, and the sentences that go with them."""

from core import wording
from core.about import NAME, VERSION
from core.analysis import Analysis
from core.document import Document
from core.formatting import r_squared_text, significant
from core.formulas import equation
from core.goodness import adjusted_r_squared
from core.inference import infer
from core.notation import Notation
from core.state import Predictor
from core.translation import tr
from gui.export.figure import Figure
from gui.export.pages import ROW_HEIGHT, Pages

_TITLE_SIZE, _FIGURE_HEIGHT, _NOTE_LINES = 20, 400, 4


def summary_pdf(document: Document, analysis: Analysis, names: Notation, figure: Figure) -> bytes:
    """Every part has a bound on its height, and the coefficients get the room that is left."""
    robust = document.view.robust
    rows = [[tr("term"), tr("estimate"), tr("robust std. error") if robust else tr("std. error"), "t"]]
    rows += [
        [each.name, significant(each.estimate, 6), significant(each.std_error, 6), significant(each.t, 3, 2)]
        for each in infer(analysis, robust).estimates
    ]
    measures = tr("Adjusted R²: {adjusted}. Standard error of the regression: {sigma}.").format(
        adjusted=r_squared_text(adjusted_r_squared(analysis.fit), 4), sigma=significant(analysis.fit.sigma)
    )
    credit = tr("Made with {app} {version}. Names of the sums: {source}.")
    closing = [" ".join(document.notes), credit.format(app=NAME, version=VERSION, source=names.source)]
    closing = list(filter(None, closing))

    with Pages(document.title) as pages:
        pages.heading(wording.describe_model(analysis.model), _TITLE_SIZE, most_lines=2)
        pages.paragraph(" · ".join(filter(None, (wording.usage(analysis), document.title))), muted=True, most_lines=2)
        pages.figure(figure, _FIGURE_HEIGHT)
        pages.paragraph(equation(analysis), bold=True, most_lines=2)
        is_shown = analysis.predictor is Predictor.LEAST_SQUARES
        pages.heading(tr("Coefficients") if is_shown else tr("Least squares, for comparison"))
        below = sum(pages.height_of(text, most_lines=_NOTE_LINES) for text in (measures, *closing))
        fitting = int((pages.room - below) // ROW_HEIGHT) - 1
        if len(rows) > fitting:
            cut = tr("{count} more coefficients don't fit on this page. “Copy as R, Stata or Python” gives them all.")
            fitting -= int(pages.height_of(cut) // ROW_HEIGHT) + 1
            pages.table(rows[:fitting])
            pages.paragraph(cut.format(count=len(rows) - fitting), most_lines=1)
        else:
            pages.table(rows)
        pages.paragraph(measures)
        for text in closing:
            pages.paragraph(text, muted=True, most_lines=_NOTE_LINES)
    return pages.pdf

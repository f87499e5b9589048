"""The answers to --without, --test and --at, as JSON and as lines of text."""

import math
from typing import Any

from core.commands.report_questions import Answers
from core.digits import r_squared_text, significant
from core.editing.state import Distance
from core.fitting.distributions import CONFIDENCE
from core.fitting.prediction import Prediction
from core.fitting.questions import Hypothesis, JointHypothesis
from core.fitting.settings import Setting
from core.text import comparison_sentences
from core.text.coefficient_lines import range_text
from core.text.notation import Notation
from core.text.question_sentences import answer_sentence
from core.text.reading_sentences import prediction_remarks, settings_text
from core.topics.comparison import Comparison, rows_alone
from core.translation import tr

_DIGITS = 6


def answer_fields(answers: Answers) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if comparison := answers.comparison:
        test, lm = comparison.f_test, comparison.lm_test
        fields["comparison"] = {
            "ss_residual": comparison.before.sums.residual,
            "r_squared": comparison.before.sums.r_squared,
            "gain": comparison.gain,
            "partial_r_squared": comparison.partial_r_squared,
            "added": comparison.added,
            "f": test and test.statistic,
            "p": test and test.p,
            "lm": lm and lm.statistic,
            "lm_p": lm and lm.p,
        }
    if answers.tests:
        fields["tests"] = [{"equation": asked.name} | _test_fields(asked) for asked in answers.tests]
    if prediction := answers.prediction:
        fields["prediction"] = {
            "at": {setting.formula.name: _value(setting) for setting in prediction.at},
            "estimate": prediction.estimate,
            **dict(zip(("interval_low", "interval_high"), prediction.interval or (None, None), strict=True)),
            **dict(zip(("row_low", "row_high"), prediction.row_interval or (None, None), strict=True)),
            "slope": prediction.slope.estimate,
            "slope_std_error": prediction.slope.std_error,
        }
    return fields


def _test_fields(asked: Hypothesis | JointHypothesis) -> dict[str, Any]:
    if isinstance(asked, JointHypothesis):
        f, p = (asked.test.statistic, asked.test.p) if asked.test else (None, None)
        return {"tested": len(asked.equations), "f": f, "p": p, "critical": asked.critical_f}
    gap = asked.gap
    return {
        "estimate": gap.estimate,
        "std_error": gap.std_error,
        "t": gap.t,
        "p": asked.p,
        "critical": asked.critical_t,
    }


def _value(setting: Setting) -> float | str | None:
    if not math.isfinite(setting.value):
        return None
    has_name = setting.kind.words is not None or setting.kind.meaning.word_for(setting.value) is not None
    return setting.kind.name_of(setting.value) if has_name else setting.value


def answer_notes(answers: Answers) -> list[str]:
    """For JSON: the sentences, which also say why a number is undefined."""
    return [
        *(_comparison_sentences(answers.comparison) if answers.comparison else ()),
        *(f"{test.name}: {answer_sentence(test)}" for test in answers.tests),
        *(prediction_remarks(answers.prediction) if answers.prediction else ()),
    ]


def answer_sections(answers: Answers, names: Notation) -> list[list[str]]:
    sections = [_comparison_lines(answers.comparison, names)] if answers.comparison else []
    sections += [[tr("Test of {equation}:").format(equation=t.name), answer_sentence(t, 4)] for t in answers.tests]
    return sections + ([_prediction_lines(answers.prediction)] if answers.prediction else [])


def _comparison_sentences(comparison: Comparison) -> list[str]:
    alone = rows_alone(comparison.first.model, comparison.after.data), comparison.n
    return list(
        filter(None, (comparison_sentences.verdict(comparison), comparison_sentences.rows_remark(comparison, alone)))
    )


def _comparison_lines(comparison: Comparison, names: Notation) -> list[str]:
    shown = comparison_sentences.shown_sums(comparison, more=1)
    titles = comparison_sentences.sum_names(comparison, names)
    terms = ", ".join(term.name for term in comparison.added_terms)
    lines = [tr("Against the model without {terms}:").format(terms=terms)]
    lines += [f"{titles[distance][0]} ({titles[distance][1]}) = {shown[distance]}." for distance in Distance]
    shares = comparison.before.sums.r_squared, comparison.after.sums.r_squared, comparison.partial_r_squared
    lines.append(tr("R² goes from {} to {}, and partial R² is {}.").format(*(r_squared_text(s, 4) for s in shares)))
    if working := comparison_sentences.f_working(comparison, shown):
        ratio = f" = ({working.above}) / ({working.below})" if working.above else ""
        lines.append(f"{working.name}{ratio} {working.result}.")
    lines += comparison_sentences.beside_f(comparison, CONFIDENCE)
    if formula := comparison_sentences.omitted_variable_lines(comparison):
        lines.append("{}: {}.".format(*formula))
    return lines + _comparison_sentences(comparison)


def _prediction_lines(prediction: Prediction) -> list[str]:
    lines = [tr("Prediction at {settings}:").format(settings=settings_text(prediction.at))]
    if prediction.estimate is not None:
        slope = prediction.slope
        lines += [
            f"ŷ = {significant(prediction.estimate, _DIGITS)}.",
            tr("95% interval for the mean: {range}.").format(range=range_text(prediction.interval, _DIGITS)),
            tr("95% interval for one row: {range}.").format(range=range_text(prediction.row_interval, _DIGITS)),
            tr("Slope of {x} there: {slope} (error {error}).").format(
                x=slope.name, slope=significant(slope.estimate, _DIGITS), error=significant(slope.std_error, _DIGITS)
            ),
        ]
    return lines + prediction_remarks(prediction)

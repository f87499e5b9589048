"""The answers to what is typed about the coefficients."""

from core.digits import significant
from core.fitting.inference import Estimate
from core.fitting.questions import Hypothesis, JointHypothesis
from core.shortening import excerpt
from core.text.coefficient_lines import f_name, interval_text, level_text, p_clause, statistic_text
from core.translation import tr

_DIGITS = 3


def answer_sentence(answer: Hypothesis | JointHypothesis | Estimate, digits: int = _DIGITS) -> str:
    if isinstance(answer, Estimate):
        return _amount_sentence(answer, digits + 1)
    if isinstance(answer, JointHypothesis):
        return _joint_sentence(answer)
    return _test_sentence(answer, digits)


def _test_sentence(test: Hypothesis, digits: int) -> str:
    gap, level = test.gap, level_text(1 - test.gap.confidence)
    if test.p is None:
        no_test = tr("It has no standard error to judge it by, so there is no t or p.")
        return f"{_amount_sentence(gap, digits)} {no_test}"
    rejects, critical = test.p < 1 - gap.confidence, statistic_text(test.critical_t)
    if test.is_one_sided:
        text = tr("{value} (error {error}): t = {t}, one-sided {p}.")
        verdict = tr("These rows can't rule out {null} at the {level} level (critical t {critical}).")
        if rejects:
            verdict = tr("These rows reject {null} in favour of {alternative} at {level} (critical t {critical}).")
    else:
        text = tr("{value} {sureness}: t = {t}, {p}.")
        verdict = tr("These rows can't rule out {null} at the {level} level (critical t ±{critical}).")
        if rejects:
            verdict = tr("These rows reject {null} at the {level} level (critical t ±{critical}).")
    return f"{text} {verdict}".format(
        value=_value_text(gap, digits),
        error=significant(gap.std_error, digits),
        sureness=_sureness(gap, digits),
        t=statistic_text(gap.t),
        p=p_clause(test.p),
        null=excerpt(test.null.name),
        alternative=excerpt(test.alternative.name),
        level=level,
        critical=critical,
    )


def _joint_sentence(joint: JointHypothesis) -> str:
    if not (test := joint.test):
        return tr("There is no F: these rows leave no error to judge by, or can't tell the equations apart.")
    verdict = tr("These rows can't rule out that the {count} equations hold together, at the {level} level")
    if test.rough_p < 1 - joint.confidence:
        verdict = tr("These rows reject that the {count} equations hold together, at the {level} level")
    return tr("{name} = {f}, {p}. {verdict} (critical F {critical}).").format(
        name=f_name(test),
        f=statistic_text(test.statistic),
        p=p_clause(test.rough_p),
        verdict=verdict.format(count=test.tested, level=level_text(1 - joint.confidence)),
        critical=statistic_text(joint.critical_f),
    )


def _amount_sentence(amount: Estimate, digits: int) -> str:
    if amount.estimate is None:
        return tr("{amount} has no value in these rows.").format(amount=excerpt(amount.name))
    value = _value_text(amount, digits)
    return f"{value} {_sureness(amount, digits)}." if amount.interval else f"{value}."


def _value_text(amount: Estimate, digits: int) -> str:
    return f"{excerpt(amount.name)} = {significant(amount.estimate, digits)}"


def _sureness(estimate: Estimate, digits: int) -> str:
    return tr("(error {error}; {level}: {interval})").format(
        error=significant(estimate.std_error, digits),
        level=level_text(estimate.confidence),
        interval=interval_text(estimate, digits),
    )

"""What a comparison of two models says, in the window and in the report."""

from dataclasses import dataclass

from core.digits import as_shown, count_text, magnitude, percent, r_squared_text, significant
from core.editing.state import Distance
from core.fitting.distributions import critical_f
from core.fitting.sums import adjusted_r_squared
from core.shortening import excerpt
from core.text.coefficient_lines import f_name, level_text, p_clause, statistic_text
from core.text.equations import ShownSums
from core.text.fit_sentences import rows_text
from core.text.notation import Notation
from core.topics.comparison import Comparison, Pairing, Rival
from core.translation import tr

_LETTERS_OF_TERMS = 36


def terms_text(names: list[str], room: int = _LETTERS_OF_TERMS) -> str:
    """As many as fit, and a count of the others."""
    shown = [excerpt(name) for name in names[:1]]
    for name in names[1:]:
        if sum(map(len, shown)) + len(name) > room:
            return tr("{first} and {count} more").format(first=", ".join(shown), count=len(names) - len(shown))
        shown.append(name)
    return ", ".join(shown)


def rival_name(rival: Rival) -> str:
    """As it stands inside a sentence."""
    if rival.number:
        return f"({rival.number})"
    if rival.is_current:
        return tr("this model")
    return tr("the mean") if rival.is_mean else tr("the benchmark")


def rival_terms(rival: Rival) -> str:
    model = rival.model
    text = terms_text([term.ungrouped.name for term in model.terms]) or tr("a constant")
    return text if model.intercept else tr("{terms}, no intercept").format(terms=text)


def benchmark_title(pairing: Pairing) -> str:
    benchmark = pairing.benchmark
    if benchmark.number:
        y = "" if pairing.has_one_y else tr("{y} on ").format(y=excerpt(benchmark.model.y.name))
        return f"({benchmark.number}) {y}{rival_terms(benchmark)}"
    if benchmark.is_mean:
        return tr("the mean")
    remaining = set(benchmark.model.terms)
    left_out = [term.ungrouped.name for term in pairing.current.model.terms if term not in remaining]
    return tr("without {terms}").format(terms=terms_text(left_out))


def added_text(comparison: Comparison) -> str:
    """What the second model adds."""
    names = [term.ungrouped.name for term in comparison.added_terms]
    if comparison.after.model.intercept and not comparison.before.model.intercept:
        names.append(tr("the intercept"))
    return terms_text(names)


def heading(comparison: Comparison) -> str:
    first, second = rival_name(comparison.first), rival_name(comparison.second)
    if comparison.second.is_current:
        return tr("How much better than {first}?").format(first=first)
    return tr("How much better is {second} than {first}?").format(first=first, second=second)


def plot_title(comparison: Comparison) -> str:
    second = comparison.second
    name = f"({second.number})" if second.number else tr("This model")
    if comparison.added and len(comparison.added_terms) <= comparison.added:
        return tr("{model} adds {terms}").format(model=name, terms=added_text(comparison))
    return tr("{model} has {terms}").format(model=name, terms=rival_terms(second))


def dashed_note(comparison: Comparison) -> str:
    first = comparison.first
    return tr("Dashed: {model}, with {terms}").format(model=rival_name(first), terms=rival_terms(first))


def caption(comparison: Comparison) -> str:
    rows = rows_text(comparison.n)
    if not comparison.added:
        return f"{tr('the same fit') if comparison.is_nested else tr('not nested')} · {rows}"
    more = tr("1 more term") if comparison.added == 1 else tr("{count} more terms").format(count=comparison.added)
    return tr("adding {terms}: {more} · {rows}").format(terms=added_text(comparison), more=more, rows=rows)


def sum_names(comparison: Comparison, names: Notation) -> dict[Distance, tuple[str, str]]:
    """The abbreviation and the plain words of each bar."""
    first, second = comparison.first, comparison.second

    def residual(rival: Rival, unnumbered: str) -> str:
        return f"{names.residual}({rival.number})" if rival.number else unnumbered

    total = residual(first, names.total if first.is_mean else f"{names.residual}₀")
    gained = tr("what the terms remove") if comparison.is_nested else tr("how far the fits lie apart")
    if comparison.is_nested and len(comparison.added_terms) == 1:
        gained = tr("what {term} removes").format(term=added_text(comparison))
    return {
        Distance.TOTAL: (total, tr("this model's error") if first.is_current else tr("the benchmark's error")),
        Distance.EXPLAINED: (tr("gain") if comparison.is_nested else tr("gap"), gained),
        Distance.RESIDUAL: (residual(second, names.residual), tr("residual")),
    }


def shown_sums(comparison: Comparison, more: int = 0) -> ShownSums:
    """With digits enough for a small gain, so that F can be worked out from them."""
    gain, total = comparison.gain, comparison.sums.total
    places_apart = magnitude(total) - magnitude(gain) if gain and total else 0
    return ShownSums.of(comparison.sums, more + min(max(places_apart - 1, 1), 3))


@dataclass(frozen=True)
class FWorking:
    name: str
    above: str  # empty for a robust F, which is no such ratio
    below: str
    result: str  # with its = or ≈


def f_working(comparison: Comparison, shown: ShownSums) -> FWorking | None:
    if comparison.after.errors_wait or not (test := comparison.f_test):
        return None
    result = statistic_text(test.statistic)
    if comparison.after.model.robust or not shown.sums.residual or shown.sums.explained is None:
        name = tr("robust {f}") if comparison.after.model.robust else "{f}"
        return FWorking(name.format(f=f_name(test)), "", "", f"= {result}")
    gain, residual = shown[Distance.EXPLAINED], shown[Distance.RESIDUAL]
    by_hand = (as_shown(gain) / test.tested) / (as_shown(residual) / test.degrees_of_freedom)
    above = tr("{gain} / 1 added term") if test.tested == 1 else tr("{gain} / {count} added terms")
    below = tr("{residual} / 1 spare row") if test.degrees_of_freedom == 1 else tr("{residual} / {count} spare rows")
    return FWorking(
        "F",
        above.format(gain=gain, count=test.tested),
        below.format(residual=residual, count=count_text(test.degrees_of_freedom)),
        f"{'=' if statistic_text(float(by_hand)) == result else '≈'} {result}",
    )


def beside_f(comparison: Comparison, confidence: float) -> list[str]:
    """What a textbook looks up in its tables: the critical F, and the LM test of the same terms."""
    if comparison.after.errors_wait or not (test := comparison.f_test):
        return []
    critical = statistic_text(critical_f(test.tested, test.degrees_of_freedom, confidence))
    text = tr("The critical {f} at {level} is {critical}.")
    lines = [text.format(f=f_name(test), level=level_text(1 - confidence), critical=critical)]
    if lm := comparison.lm_test:
        text = tr("LM = n × partial R² = {lm} ({p}).")
        lines.append(text.format(lm=statistic_text(lm.statistic), p=p_clause(lm.p)))
    return lines


def no_common_rows(pairing: Pairing) -> str:
    text = tr(
        "No row is in both this model and {benchmark}, so there is no F. To test whether two groups differ, use the "
        "rows of both, add the column that tells them apart, and choose “Times every other term” on it."
    )
    return text.format(benchmark=rival_name(pairing.benchmark))


def verdict(comparison: Comparison) -> str:
    first, second = rival_name(comparison.first), rival_name(comparison.second)
    if not comparison.after.fit.has_line:
        return tr("The two models have too few rows in common to be compared.")
    if comparison.gain is None:
        return tr("The sums are beyond the numbers a computer holds. Give y in other units.")
    if not comparison.is_nested:
        text = tr(
            "Neither model contains the other, so there is no F, and the squares need a cross term to add up. "
            "Compare adjusted R²: {before} for {first}, and {after} for {second}."
        )
        before, after = (r_squared_text(adjusted_r_squared(r.fit)) for r in (comparison.before, comparison.after))
        return text.format(first=first, second=second, before=before, after=after)
    if not comparison.added:
        return tr("In these rows the two models give the same fit, so there is nothing to test.")
    if comparison.partial_r_squared is None:
        return tr("There is no error to remove: {first} fits perfectly, so there is no F.").format(first=first)
    text = tr("Adding {terms} removes {share} of the error that {first} leaves: that is the partial R².")
    if comparison.first.is_mean:
        text = tr("Adding {terms} removes {share} of the error that {first} leaves: that is R² itself.")
    share = percent(comparison.partial_r_squared)
    return f"{text.format(terms=added_text(comparison), share=share, first=first)} {_against_chance(comparison)}"


def _against_chance(comparison: Comparison) -> str:
    if not comparison.after.fit.degrees_of_freedom:
        return tr("With as many coefficients as rows, any terms would remove it all, so there is no F.")
    if not comparison.after.fit.residual:
        return tr("No residual is left to judge that by, so there is no F.")
    if comparison.after.errors_wait:
        return tr("The robust F follows in a moment.")
    if not (test := comparison.f_test):
        return tr("There is no robust F: too few rows have a residual to test these terms.")
    useless = tr("one useless term") if test.tested == 1 else tr("{count} useless terms").format(count=test.tested)
    share = percent(comparison.chance_share or 0)
    often = next(
        words
        for below, words in (
            (0.001, tr("very rarely")),
            (0.05, tr("rarely")),
            (0.2, tr("now and then")),
            (2, tr("often")),
        )
        if test.p < below
    )
    text = tr("By chance, {useless} would remove {share} on average, and {often} this much or more ({p}).")
    if comparison.after.model.robust:
        text = tr("With robust errors F is Wald's: chance alone would {often} give so large a one ({p}).")
    return text.format(useless=useless, share=share, often=often, p=p_clause(test.p))


def rows_remark(comparison: Comparison, alone: tuple[int, int]) -> str:
    """What using the same rows cost. `alone` holds `rows_alone` of the first and of the second model."""
    cost = tr("That leaves out {count} of the {own} that {model} could use alone.")
    costs = [
        cost.format(model=rival_name(rival), count=count_text(own - comparison.n), own=count_text(own))
        for rival, own in zip((comparison.first, comparison.second), alone, strict=True)
        if own > comparison.n
    ]
    same = tr("Both are fitted to the same {rows}.").format(rows=rows_text(comparison.n))
    return " ".join([same, *costs]) if costs else ""


def omitted_variable_lines(comparison: Comparison) -> tuple[str, str] | None:
    """The formula in words, and with its numbers."""
    if not (parts := comparison.omitted_variable):
        return None
    words = tr("short slope = long slope + the coefficient of {control} × its slope on {x}")
    if len(comparison.first.model.terms) > 1:
        words += tr(", with the other terms held fixed")
    short, long, coefficient, on_x = (
        significant(value, 3) for value in (parts.short, parts.long, parts.coefficient, parts.slope_on_x)
    )
    by_hand = as_shown(long) + as_shown(coefficient) * as_shown(on_x)
    sign = "=" if significant(float(by_hand), 3) == short else "≈"
    product = " × ".join(f"({text})" if text.startswith("−") else text for text in (coefficient, on_x))
    words = words.format(control=excerpt(parts.control), x=excerpt(comparison.second.model.x.name))
    return words, f"{short} {sign} {long} + {product}"

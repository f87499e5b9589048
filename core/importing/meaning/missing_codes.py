"""Gives a column its missing codes, from what the file states and from what the values give away."""

from __future__ import annotations

import re

import numpy as np

from core.data.dataset import Column, Floats
from core.data.meaning import Doubt
from core.importing.meaning.guessing import Context, guessed
from core.importing.meaning.stated_codes import codes_in_sentences, is_usual_code, labelled_codes
from core.importing.meaning.unstated_codes import Verdict, judge_ends, looks_like_code


def speaks_of(line: str, name: str, names: list[str]) -> bool:
    """A sentence that names no column speaks of all."""
    words = set(re.findall(r"\w\w+", line.casefold()))
    return name.casefold() in words or not any(other.casefold() in words for other in names)


def with_codes(column: Column, stated: list[float], context: Context) -> Column:
    """`stated` are the codes that the file's remarks name. It becomes a category if all else in it has a label."""
    values, labels = column.values[context.observed], dict(column.meaning.labels)
    unusual = [code for code in stated if not is_usual_code(code)]  # a file's 0 need not be meant for this column
    in_name_or_label = [code for code, _ in codes_in_sentences(f"{column.name}\n{column.label}")]
    stated = [*filter(is_usual_code, stated), *in_name_or_label]
    ends = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not labels and not stated and not unusual and not any(looks_like_code(end) for end in ends):
        return column
    levels, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    codes = labelled_codes(levels, labels) + _stated_beyond_the_data(levels, stated)
    judged = ~np.isin(levels, codes)
    verdicts = {} if column.meaning.is_category else judge_ends(levels[judged], counts[judged], column.name)
    verdicts = {code: verdict for code, verdict in verdicts.items() if code not in labels}
    if len(levels) > 2:
        verdicts |= {code: Verdict.DOUBTFUL for code in unusual if code in levels and code not in codes}
    codes += [code for code, verdict in verdicts.items() if verdict is Verdict.MISSING]
    doubtful = tuple(sorted(code for code, verdict in verdicts.items() if verdict is Verdict.DOUBTFUL))
    if not labels and not codes and not doubtful:
        return column
    answers = levels[~np.isin(levels, codes)]
    all_labelled = len(answers) > 0 and bool(np.isin(answers, list(labels)).all())
    return guessed(
        column,
        is_category=column.meaning.is_category or (all_labelled and column.name not in context.scales),
        missing_codes=tuple(sorted(set(codes))),
        doubtful_codes=doubtful,
        question=Doubt.MISSING_OR_DATA if doubtful else None,
    )


def _stated_beyond_the_data(levels: Floats, stated: list[float]) -> list[float]:
    """Where a file says that 99 is missing, the 99 between 98 and 100 is still another column's data."""
    is_stated = np.isclose(levels[:, None], np.array(stated), rtol=1e-7, atol=0).any(axis=1)
    rest = levels[~is_stated]
    near = [code for code in levels[is_stated].tolist() if np.any(np.abs(rest - code) <= 0.05 * abs(code))]
    return [code for code in levels[is_stated].tolist() if not (code in near and rest[0] < code < rest[-1])]


def with_shared_codes(columns: list[Column]) -> list[Column]:
    """A code that is clearly missing in one column settles the doubt about it in another."""
    clear = {code for column in columns for code in column.meaning.missing_codes if code != 0}
    return [_with_doubt_settled(column) if _shares_codes(column, clear) else column for column in columns]


def _shares_codes(column: Column, clear: set[float]) -> bool:
    """99 years of schooling say nothing of a 99 among marks that reach 70."""
    codes = column.meaning.doubtful_codes
    if not codes or not clear.issuperset(codes):
        return False
    highest = column.values[column.present & ~np.isin(column.values, codes)].max(initial=0)
    return not any(10 < float(code) < min(100, 4 * highest) for code in codes)


def _with_doubt_settled(column: Column) -> Column:
    codes = (*column.meaning.missing_codes, *map(float, column.meaning.doubtful_codes))
    return guessed(column, missing_codes=codes, doubtful_codes=(), question=None)

"""Gives each column that was read its meaning. The cells keep all that is needed to reverse a decision."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.data.dataset import Column, Flags, Floats
from core.data.meaning import Doubt
from core.data.times import END_YEAR, FIRST_YEAR
from core.importing.conversion.raw_column import MOST_WORDS_AMONG_LEVELS
from core.importing.meaning import column_names
from core.importing.meaning.aggregates import are_place_codes
from core.importing.meaning.number_times import as_dates_if_they_are, with_year_in_doubt
from core.importing.meaning.stated_codes import codes_in_sentences, is_usual_code, labelled_codes
from core.importing.meaning.text_times import with_times
from core.importing.meaning.unstated_codes import Verdict, judge_ends, looks_like_code
from core.importing.numbers import is_missing, is_number
from core.translation import tr

_TRUTHS = {"true": "false", "wahr": "falsch", "vrai": "faux", "verdadero": "falso", "vero": "falso", "waar": "onwaar"}
_REGION_NAMES = re.compile(r"(?i)europe|asia|africa|oceania|asia.pacific|latin america")


@dataclass(frozen=True)
class Context:
    """What a file says besides its columns."""

    remarks: str = ""  # titles, comments and footnotes
    writes_na: bool = False  # for a missing number
    observed: Flags | slice = field(default_factory=lambda: slice(None))  # the rows that aren't totals
    scales: frozenset[str] = frozenset()  # the columns that it declares to be no categories
    pulse: Callable[[], None] = lambda: None


def interpret_text(columns: list[Column], context: Context, notes: list[str]) -> list[Column]:
    """Text may be dates, durations, or TRUE and FALSE. Numbers stay as they are."""
    columns = [_with_na_settled(column, context) for column in columns]
    columns = with_times(columns, context.observed, context.pulse, notes)
    return [column if column.is_numeric else _as_truths(column) or _marked_if_mixed(column) for column in columns]


def interpret(columns: list[Column], context: Context, notes: list[str]) -> list[Column]:
    were_numbers = [column.is_numeric for column in columns]
    columns = interpret_text([with_year_in_doubt(column) or column for column in columns], context, notes)
    stated = codes_in_sentences(context.remarks)
    names = [column.name for column in columns]
    for at, column in enumerate(columns):
        context.pulse()
        if not were_numbers[at]:
            continue
        if column.meaning.time:
            columns[at] = _within_calendar(column, notes)
        elif not column.meaning.is_category:
            own = [code for code, line in stated if _speaks_of(line, column.name, names)]
            columns[at] = as_dates_if_they_are(column, context.observed) or _with_codes(column, own, context)
        elif column.meaning.labels:
            columns[at] = _with_codes(column, [], context)
    return _with_shared_codes(columns)


def _decided(column: Column, values: Any = None, **meaning: Any) -> Column:
    values = column.values if values is None else values
    return replace(column, values=values, meaning=replace(column.meaning, is_guess=True, **meaning))


def _with_na_settled(column: Column, context: Context) -> Column:
    """NA is missing, unless its neighbours show that it is Namibia or North America."""
    if column.is_numeric or not (is_na := column.values == "NA").any():
        return column
    others = set(column.values.tolist()) - {"NA", ""}
    is_place = are_place_codes(others)
    codes = all(word.isupper() and 1 < len(word) <= 5 for word in others)
    may_be_place = any(map(_REGION_NAMES.fullmatch, others)) or (codes and column_names.names_place(column.name))
    has_other_name = any(re.fullmatch(r"(?i)n(orth|\.)? ?am(erica)?|americas?|namibia", word) for word in others)
    if not others or has_other_name or not (is_place or may_be_place):
        return replace(column, values=np.where(is_na, "", column.values))
    if is_place and not context.writes_na:
        return _decided(column)
    return _decided(column, question=Doubt.MISSING_OR_DATA, doubtful_codes=("NA",))


def _as_truths(column: Column) -> Column | None:
    first = next((cell for cell in column.values[:1000] if not is_missing(cell)), "").casefold()
    if first not in _TRUTHS and first not in _TRUTHS.values():
        return None
    cells = column.values.tolist()
    words = {cell: cell.casefold() for cell in set(cells) if not is_missing(cell)}
    for true, false in _TRUTHS.items():
        if set(words.values()) <= {true, false}:
            numbers = {cell: float(word == true) for cell, word in words.items()}
            values = np.array([numbers.get(cell, np.nan) for cell in cells])
            return _decided(column, values, labels=((0.0, false.upper()), (1.0, true.upper())))
    return None


def _marked_if_mixed(column: Column) -> Column:
    """Grades K, 1 and 2 were left as text, which is a decision to tell of."""
    cells = set(column.values[:2000].tolist()) - {""}
    if len(cells) >= 200:
        return column
    words = sum(not is_number(cell) for cell in cells)
    return _decided(column) if 0 < words <= MOST_WORDS_AMONG_LEVELS and words < len(cells) else column


def _within_calendar(column: Column, notes: list[str]) -> Column:
    assert column.meaning.time
    outside = (column.values < FIRST_YEAR) | (column.values >= END_YEAR)
    if not column.meaning.time.is_date or not outside.any():
        return _decided(column)
    note = tr("In “{name}”, dates outside the years 1 to 9999 count as missing: {count:,}.")
    notes.append(note.format(name=column.name, count=np.count_nonzero(outside)))
    return _decided(column, np.where(outside, np.nan, column.values))


def _speaks_of(line: str, name: str, names: list[str]) -> bool:
    """A sentence that names no column speaks of all."""
    words = set(re.findall(r"\w\w+", line.casefold()))
    return name.casefold() in words or not any(other.casefold() in words for other in names)


def _with_codes(column: Column, stated: list[float], context: Context) -> Column:
    values, labels = column.values[context.observed], dict(column.meaning.labels)
    unusual = [code for code in stated if not is_usual_code(code)]  # a file's 0 need not be meant for this column
    stated = [*filter(is_usual_code, stated), *(c for c, _ in codes_in_sentences(f"{column.name}\n{column.label}"))]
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
    return _decided(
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


def _with_shared_codes(columns: list[Column]) -> list[Column]:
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
    return _decided(column, missing_codes=codes, doubtful_codes=(), question=None)

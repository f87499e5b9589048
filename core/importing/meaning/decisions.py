"""Says what a column is taken to mean, or asks, and offers the other readings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.data.dataset import Column
from core.data.meaning import Doubt
from core.data.times import TimeForm, write_time
from core.importing.meaning.changes import ColumnKind, as_dates_written, as_kind, with_day_first, with_missing_codes
from core.importing.meaning.digit_dates import DIGIT_DATES
from core.importing.meaning.number_times import needs_pattern, patterns_to_offer
from core.importing.meaning.unstated_codes import looks_like_code
from core.importing.numbers import is_number, means_missing
from core.shortening import excerpt, first_few, first_few_quoted
from core.translation import tr

_QUESTION = "question"
_MOST_OFFERED = 15


@dataclass(frozen=True)
class Alternative:
    title: str
    change: Callable[[Column], Column]
    option: str  # that does the same on the command line


@dataclass(frozen=True)
class Decision:
    topic: str  # stays the same while edits change the counts in the text
    text: str
    alternatives: tuple[Alternative, ...]

    @property
    def is_question(self) -> bool:
        return self.topic == _QUESTION


def all_about(column: Column) -> list[Decision]:
    """The open question, if any, and then the decisions."""
    question = question_about(column)
    return [*([question] if question else []), *decisions_about(column)]


def provisional_readings(columns: Iterable[Column]) -> Iterator[str]:
    """For a result that leaves the window while a question is open."""
    for column in columns:
        meaning = column.meaning
        match meaning.question:
            case Doubt.MISSING_OR_DATA:
                text = tr("Not yet settled: in “{name}”, {codes} counts as data, but may stand for a missing value.")
            case Doubt.DAY_OR_MONTH_FIRST if meaning.day_first:
                text = tr("Not yet settled: “{name}” is read with the day first, but may have the month first.")
            case Doubt.DAY_OR_MONTH_FIRST:
                text = tr("Not yet settled: “{name}” is read with the month first, but may have the day first.")
            case Doubt.DATE_OR_NUMBER:
                text = tr("Not yet settled: “{name}” is read as plain numbers, but may hold dates.")
            case _:
                continue
        yield text.format(name=column.name, codes=", ".join(map(code_text, meaning.doubtful_codes)))


def possible_codes(column: Column) -> Sequence[float | str]:
    """What a user is most likely to call missing: the codes found, labelled values, and nines at either end."""
    meaning = column.meaning
    if not column.is_numeric:
        words = [word for word in dict.fromkeys(column.values[:2000].tolist()) if word and means_missing(word)]
        return words[:_MOST_OFFERED]
    levels = np.empty(0) if meaning.time else np.unique(column.values[np.isfinite(column.values)])
    ends = [float(level) for level in (*levels[:3], *levels[-3:]) if looks_like_code(level) and not 0 < level < 9]
    labelled = [code for code, _ in meaning.labels if code in levels]
    return [*dict.fromkeys([*meaning.missing_codes, *meaning.doubtful_codes, *ends, *labelled])][:_MOST_OFFERED]


def question_about(column: Column) -> Decision | None:
    meaning, name = column.meaning, column.name
    match meaning.question:
        case Doubt.MISSING_OR_DATA:
            text = tr("“{name}” holds {codes}. Is that a code for a missing value, or is it data?")
            codes = meaning.doubtful_codes
            missing = _offer_codes(column, tr("Missing"), (*meaning.missing_codes, *codes))
            data = _offer_codes(column, tr("Data"), meaning.missing_codes)
            return Decision(_QUESTION, text.format(name=name, codes=", ".join(map(code_text, codes))), (missing, data))
        case Doubt.DAY_OR_MONTH_FIRST:
            text = tr("The dates in “{name}” can be read in two ways. Does the day come first, or the month?")
            return Decision(
                _QUESTION, text.format(name=name), (_offer_order(column, True), _offer_order(column, False))
            )
        case Doubt.DATE_OR_NUMBER:
            text = tr("“{name}” holds values such as {value}. Are they dates, or plain numbers?")
            dates = [_offer_kind(name, ColumnKind.DATE, tr("Dates"))]
            patterns = patterns_to_offer(column.values[column.present], name) if column.is_numeric else []
            if patterns and needs_pattern(patterns):
                text = tr("“{name}” holds values such as {value}. Which date is that, or is it a plain number?")
                dates = [_offer_pattern(column, pattern) for pattern in patterns]
            kinds = (*dates, _offer_kind(name, ColumnKind.NUMBER, tr("Numbers")))
            return Decision(_QUESTION, text.format(name=name, value=code_text(_first(column))), kinds)
    return None


def decisions_about(column: Column) -> list[Decision]:
    if not column.is_numeric:
        return list(_about_text(column)) if column.meaning.is_guess and not column.meaning.question else []
    about_labels = _about_labels(column) if column.meaning.labels else ()
    return [*_about_missing_codes(column), *about_labels, *_about_time(column)]


def code_text(code: float | str) -> str:
    if isinstance(code, str):
        return code
    return f"{code:.7g}" if abs(code) < 1e6 and code == float(np.float32(code)) else f"{code:.15g}"


def named_code(column: Column, code: float | str) -> str:
    label = None if isinstance(code, str) else column.meaning.word_for(code)
    return f"{code_text(code)} (“{excerpt(label)}”)" if label else code_text(code)


def _about_missing_codes(column: Column) -> Iterator[Decision]:
    if not column.meaning.missing_codes:
        return
    held = column.values[np.isin(column.values, column.meaning.missing_codes)]
    if len(held):
        codes = first_few([named_code(column, code) for code in np.unique(held).tolist()], 8)
        one = tr("In “{name}”, {codes} counts as missing, in 1 row.")
        many = tr("In “{name}”, {count:,} rows count as missing, since they hold {codes}.")
        keep = _offer_codes(column, tr("Keep as data"), ())
        yield Decision(
            "missing codes",
            (one if len(held) == 1 else many).format(name=column.name, codes=codes, count=len(held)),
            (keep,),
        )


def _about_labels(column: Column) -> Iterator[Decision]:
    name, meaning = column.name, column.meaning
    levels = set(np.unique(column.values[column.present]).tolist())
    held = {code: excerpt(label) for code, label in meaning.labels if code in levels}
    if held and meaning.is_category:
        text = tr("As a regressor, “{name}” is a category: {levels}.").format(
            name=name, levels=first_few([*held.values()], 5)
        )
        yield Decision("labels", text, (_offer_kind(name, ColumnKind.NUMBER, tr("Use its codes")),))
    elif held and levels <= held.keys():
        codes = first_few([f"{code_text(code)} = {label}" for code, label in held.items()], 4)
        text = tr("“{name}” enters as its numbers: {codes}.").format(name=name, codes=codes)
        yield Decision("labels", text, (_offer_kind(name, ColumnKind.CATEGORY, tr("Use as groups")),))


def _about_time(column: Column) -> Iterator[Decision]:
    name, meaning = column.name, column.meaning
    if not meaning.time or meaning.is_category or meaning.question or not column.present.any():
        return
    first = number = _first(column)
    other = _offer_kind(name, ColumnKind.CATEGORY, tr("Use as groups"))
    if not meaning.is_date:
        text = tr("“{name}” holds durations, which count as numbers: {written} is {number:.6g}.")
        if meaning.time is TimeForm.LONG_DURATION:
            text = tr("“{name}” holds durations, which count in minutes: {written} is {number:.6g}.")
    elif meaning.digits in DIGIT_DATES:
        text = tr("“{name}” holds dates: {number:.15g} is {written}. A slope against it is per year.")
        number = DIGIT_DATES[meaning.digits].numbers(np.array([first]))[0]
        other = _offer_kind(name, ColumnKind.NUMBER, tr("Read as numbers"))
    elif meaning.day_first is not None:
        text = tr("“{name}” holds dates, read with the month first. A slope against it is per year.")
        if meaning.day_first:
            text = tr("“{name}” holds dates, read with the day first. A slope against it is per year.")
        other = _offer_order(column, not meaning.day_first)
    else:
        text = tr("“{name}” holds dates, such as {written}. A slope against it is per year.")
    yield Decision("time", text.format(name=name, written=meaning.name_of(first), number=number), (other,))


def _about_text(column: Column) -> Iterator[Decision]:
    words = [word for word in (column.words or [])[:200] if not is_number(word)]
    if "NA" in (column.words or ()):
        text = tr("In “{name}”, NA is taken for a place, like the other codes, and not for a missing value.")
        missing = _offer_codes(column, tr("NA is missing"), ("NA",))
        yield Decision("text", text.format(name=column.name), (missing,))
    elif words and len(words) < len(column.words or ()):
        text = tr("“{name}” is a category, since it holds {words} beside its numbers.")
        numbers = _offer_kind(column.name, ColumnKind.NUMBER, tr("Read as numbers"))
        yield Decision(
            "text", text.format(name=column.name, words=first_few_quoted([*map(excerpt, words)], 3)), (numbers,)
        )


def _offer_codes(column: Column, title: str, codes: tuple[float | str, ...]) -> Alternative:
    added = [code_text(code) for code in codes if code not in column.meaning.missing_codes]
    given = added or ["none", *map(code_text, codes)]
    option = " ".join(f"--missing {_option_value(f'{column.name}={code}')}" for code in given)
    return Alternative(title, partial(with_missing_codes, codes=codes), option)


def _offer_kind(name: str, kind: ColumnKind, title: str) -> Alternative:
    return Alternative(title, partial(as_kind, kind=kind), f"--kind {_option_value(f'{name}={kind}')}")


def _offer_pattern(column: Column, pattern: str) -> Alternative:
    """Its title shows what the first number would be."""
    digits = DIGIT_DATES[pattern]
    example = write_time(digits.years(np.array([_first(column)]))[0], digits.form)
    option = f"--kind {_option_value(f'{column.name}={pattern}')}"
    return Alternative(f"{pattern}: {example}", partial(as_dates_written, pattern=pattern), option)


def _offer_order(column: Column, day_first: bool) -> Alternative:
    """Its title shows the first date that the order changes."""
    change = partial(with_day_first, day_first=day_first)
    start = Column(column.name, column.values[column.present][:500], meaning=column.meaning)
    read, other = change(start).values, with_day_first(start, not day_first).values
    example = column.meaning.name_of(read[np.argmax(read != other)])[:10] if len(read) else ""
    title = tr("Day first: {date}") if day_first else tr("Month first: {date}")
    return Alternative(title.format(date=example), change, "--dates day-first" if day_first else "--dates month-first")


def _first(column: Column) -> float:
    return float(column.values[np.argmax(column.present)])


def _option_value(text: str) -> str:
    return text if all(letter.isalnum() or letter in "=-._" for letter in text) else f'"{text}"'

"""The ways in which spreadsheets, Stata and statistics offices spell dates and durations.

A spelling is matched against a cell's pattern, which is its text with every digit written as 1. A million
dates have a few dozen patterns.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from core.data.times import TimeForm

_MONTHS = (  # English, German, French, Spanish, Italian, Portuguese and Dutch; the first letters are enough
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
)
_PARTS = {
    "YYYY": r"(?P<year>1111)",
    "YY": r"(?P<year>1111|11)",
    "MM": r"(?P<month>11?)",
    "DD": r"(?P<day>11?)",
    "MON": r"(?P<name>[^\W\d_]{3,10})\.?",
    "TH": r"(?:st|nd|rd|th|er|\.)?",
    "QQ": r"(?P<quarter>1)",
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = (
    r"(?:(?:T|,? +|:)(?P<hour>11?):(?P<minute>11)(?::(?P<second>11)(?:[.,](?P<fraction>1{1,9}))?)? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT)? ?(?:(?P<zone_sign>[-+])(?P<zone_hour>11|1(?!1)):?(?P<zone_minute>11)?)?)?"
)
_SECONDS = r"(?P<second>11)(?:[.,](?P<fraction>1{1,9}))?"
_SPELLINGS = {
    TimeForm.DAY: (
        r"{YYYY}(?P<mark>[-/.]) ?{MM}(?P=mark) ?{DD}\.?",
        r"{YYYY}[M年]{MM}[D月]{DD}日?",
        r"(?P<first>11?)(?P<mark>[-/])(?P<next>11?)(?P=mark){YY}",
        r"(?P<first>11?)(?P<mark>\.) ?(?P<next>11?)\. ?{YYYY}",
        r"(?P<first>11)(?P<mark>\.)(?P<next>11)\.{YY}",  # 1.2.10 is more often a version
        r"{DD}{TH}(?: de |[-/ ])?{MON}(?: de |, |[-/ ])?{YY}",
        r"{MON}[-/ ]{DD}{TH}(?:, ?|[-/ ]){YY}",
        r"{YYYY}[-/ ]{MON}[-/ ]{DD}",
        r"{YYYY}[- ]?W(?P<week>11?)",
    ),
    TimeForm.MONTH: (
        r"{YYYY}(?:[- ]?M|年){MM}月?",
        r"{YYYY}:(?P<month>11)",
        r"{YYYY}[-/]{MM}",
        r"{YYYY}_(?P<month>11)",
        r"M{MM} {YYYY}",
        r"{MM}[-/]{YYYY}",
        r"{MON}(?:, | de |[-/ ])?{YYYY}",
        r"{MON}(?:[-/ ]| ?')(?P<year>11)",
        r"(?P<year>11)-{MON}",
        r"{YYYY}[-/ ]?{MON}",
        r"{YYYY}[- ]?[SH](?P<half_year>1)",
    ),
    TimeForm.QUARTER: (
        r"{YYYY}(?:[-/:._ ]{{0,3}}(?:[QTK]|Quarter |Qtr ?)|:){QQ}",
        r"{YYYY}[- ]?Q(?P<quarter>11)",
        r"{YYYY}[-/:. ](?P<roman>I{{1,3}}|IV)",
        r"(?:[QT]|Quarter |Qtr ?){QQ}[-/,' ]{{0,2}}{YY}",
        r"{QQ}[QT][-/' ]?{YY}",
        r"{QQ}(?:{TH}|e) (?:quarter|quartal|trimestre|vierteljahr),? {YYYY}",
        r"{YYYY} {QQ}(?:{TH}|e) (?:quarter|quartal|trimestre|kwartaal)",
    ),
}
_DURATIONS = (
    (TimeForm.SHORT_DURATION, rf"(?P<minus>-)?(?P<minute>1{{1,3}}):{_SECONDS}"),
    (TimeForm.LONG_DURATION, rf"(?P<minus>-)?(?P<hour>1{{1,4}}):(?P<minute>11):{_SECONDS}"),
    (TimeForm.LONG_DURATION, rf"(?P<hour>11?):(?P<minute>11)(?::{_SECONDS})? ?(?P<half>[ap]m)"),  # since midnight
)


@dataclass(frozen=True)
class Spelling:
    """Where each part stands in the cells of one pattern. `first` and `next` are a day and a month, in some order."""

    form: TimeForm
    digits: dict[str, tuple[int, int]]
    words: dict[str, str]
    month: int | None  # where it is named


@lru_cache(maxsize=4096)
def spelling_of(pattern: str) -> Spelling | None:
    if "1" not in pattern:  # every spelling has a digit, and a header spares compiling them all
        return None
    for form, expression in _expressions():
        if match := expression.fullmatch(pattern):
            parts = {name: text for name, text in match.groupdict().items() if text}
            month = _month_named(parts["name"]) if "name" in parts else None
            if month or "name" not in parts:
                digits = {name: match.span(name) for name, text in parts.items() if text[0] == "1"}
                return Spelling(form, digits, {name: text.lower() for name, text in parts.items()}, month)
    return None


@cache
def _expressions() -> list[tuple[TimeForm, re.Pattern[str]]]:
    texts = [(form, text.format(**_PARTS)) for form, spellings in _SPELLINGS.items() for text in spellings]
    texts = [(form, _WEEKDAY + text + _CLOCK if form is TimeForm.DAY else text) for form, text in texts]
    return [(form, re.compile(text, re.IGNORECASE)) for form, text in [*texts, *_DURATIONS]]


def _month_named(name: str) -> int | None:
    months = [at for at, names in enumerate(_MONTHS, 1) if f" {name.lower()}" in f" {names}"]
    return months[0] if len(months) == 1 else None

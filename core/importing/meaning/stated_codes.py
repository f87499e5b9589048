"""Missing codes that a file states: by the labels of its values, or in a sentence."""

from __future__ import annotations

import re

import numpy as np

from core.data.dataset import Floats
from core.importing.meaning.aggregates import are_place_codes
from core.importing.meaning.unstated_codes import looks_like_code
from core.importing.numbers import NO_ANSWER

# These are compiled only when a file has labels or notes, which saves every other file a few milliseconds.
_NO_ANSWER_LABEL = rf"(?i)[\W\d]*(?:{NO_ANSWER})(?:\s*(?:[/,;:(-]|or\b|and\b).*)?\W*"
_MENTIONS_NO_ANSWER = rf"(?i)\b(?:{NO_ANSWER})\b"
_ALSO_AN_OUTCOME = r"(?i)[\W\d]*(refused|declined)\W*"
_TOP_OR_BOTTOM_CODE = (
    r"(?i)\d\D*\b(or|and|oder|und|ou|et|o|y)\b|\d\s*\+|[<>≤≥]|\b(more|less|fewer|older|younger) than\b|"
    r"\b(over|under|above|below|at least|up to)\W+\d|\b(top|bottom)[- ]?cod|"
    r"\b(or|and) (more|less|fewer|older|younger|over|under|above|below|higher|lower)\b"
)
_MISSING = r"\b(?:missing|no ?data|not available|no answer|refused|don.t know|fehlend|manquant|fill.?value)"
_CODE = r"(?<![\w.])[-−]?\d+(?:\.\d+)?(?![\d%]|\.\d)"
_CODES = rf"{_CODE}(?:[\"'”]?\s*(?:,|/|or|and|, or|, and)\s*[\"'“]?{_CODE})*"
_COUNTED = r"(?!\s*(?:%|of\b|rows?|cases?|obs|values|respondents|people|times))"
_SAYS_CODE = (
    rf"(?i)\b(?:coded|written|recorded|entered|shown|indicated|denoted|marked)(?: as| by| with)? \W?{_CODE}|"
    rf"{_CODE}\W? ?(?:=|means|denotes|indicates|stands for) (?:a |an )?{_MISSING}"
)
_STATEMENTS = (
    rf"(?i){_MISSING}[^.;\d]{{0,60}}?(?:\b(?:as|by|with|is|are|written|coded?|value|flag|to|mit|als)|[:=(])"
    rf"\W*?({_CODES}){_COUNTED}",
    rf"(?i)({_CODES})[\"'”]?\s*(?:[=:]|\b(?:means?|denotes?|indicates?|marks?|represents?|stands? for|for|if|is)\b)"
    rf"[^.;,\d]{{0,20}}?{_MISSING}",
)


def labelled_codes(levels: Floats, labels: dict[float, str]) -> list[float]:
    """Of a column's distinct values, those whose labels mark them as no data."""
    labelled = [code for code in levels.tolist() if code in labels]
    unlabelled = levels[~np.isin(levels, labelled)]
    answers = [code for code in labels if not re.fullmatch(_NO_ANSWER_LABEL, labels[code])]
    negative_no_answers = {code for code in labels.keys() - answers if code < 0}
    places = {"NA"} if are_place_codes({labels[code] for code in answers}) else set()

    def is_missing(code: float) -> bool:
        if is_labelled_no_answer(code, labels[code], [*answers, *unlabelled[:1], *unlabelled[-1:]]):
            return labels[code] not in places
        if code < -1 and negative_no_answers & {code - 1, code + 1}:  # -7 "proxy" beside -8 "inapplicable"
            return True
        return -code not in labels and is_labelled_and_far(code, labels[code], unlabelled)  # not the ends of -3 to 3

    return list(filter(is_missing, labelled))


def is_labelled_no_answer(code: float, label: str, answers: list[float]) -> bool:
    """A loan can be 1 "Approved" or 2 "Refused", so that word needs a code that stands apart or after a scale."""
    highest = max(answers, default=0)
    if re.fullmatch(_ALSO_AN_OUTCOME, label):
        return code < 0 or code > highest + 1 or (code > highest and len(answers) > 3)
    stands_apart = code < 0 or (looks_like_code(code) and code > highest + 1)
    return bool(re.fullmatch(_NO_ANSWER_LABEL, label) or (stands_apart and re.search(_MENTIONS_NO_ANSWER, label)))


def is_labelled_and_far(code: float, label: str, unlabelled: Floats) -> bool:
    """The ends of a scale lie next to its other values, and "None" and "89 or older" are amounts."""
    if len(unlabelled) < 2 or code == 0 or re.search(_TOP_OR_BOTTOM_CODE, label):
        return False
    low, high = float(unlabelled[0]), float(unlabelled[-1])
    gap = max(low - code, code - high)
    if code < 0 <= low:
        return gap > 2 or high > 10
    return gap > (max(3, (high - low) / 4) if looks_like_code(code) else max(10, 2 * (high - low)))


def is_usual_code(code: float) -> bool:
    return code < 0 or looks_like_code(code)


def codes_in_sentences(text: str) -> list[tuple[float, str]]:
    """Each code that the text calls missing, with the line that says so."""
    found = []
    for line in text.splitlines():
        for statement in _STATEMENTS if re.search(_MISSING, line, re.IGNORECASE) else ():
            for codes in re.findall(statement, line[:1000]):
                values = (float(code.replace("−", "-")) for code in re.findall(_CODE, codes))
                is_explicit = re.search(_SAYS_CODE, line)  # "Missing values: 0" is a count
                found += [(code, line) for code in values if is_usual_code(code) or is_explicit]
    return found

"""Finds the header among the first rows of a file, which are given by their places, without the blank ones."""

from __future__ import annotations

import re
from collections import Counter
from itertools import takewhile

from core.importing.cells import CellKind, Row, filled, kind_of, text_of
from core.importing.conversion.raw_column import UNIT_WORDS
from core.importing.table.header_rules import is_header
from core.importing.table.row_kinds import count_kind, filled_places, is_prose, is_remark, is_sentence, only_words

_UNIT = rf"(?i)[(\[{{<].*[)\]}}>]|(in |en |per )?(1?[ ,.']?000s? ?)?({UNIT_WORDS}|[%$€£¥])([ /].*)?"
_PERIOD = r"(\d\d?[-/. ])?(\w{1,9}[-/. ])?(1[6-9]|20)\d\d([-/.: QqMm].{0,20}|\d\d|\d{4})?"
_MAX_DESCRIBING_ROWS = 30


def find_header(sample: dict[int, Row], numeric: frozenset[int], by_blanks: bool) -> int | None:
    if not numeric:
        return max(sample, key=lambda at: len(filled(sample[at])), default=None)
    candidates = [at for at in _headers_above_data(sample, numeric) if not is_sentence(sample[at], numeric)]
    if not candidates:
        return None
    width = {at: len(filled_places(sample[at], numeric)) for at in candidates}
    # The lowest of those that name most of the columns.
    header = [at for at in candidates if width[at] > 0.6 * max(width.values())][-1]
    if header - 1 in candidates and _is_second_line(sample, header, numeric, by_blanks):
        header -= 1
    if describing_rows(sample, header, numeric):
        return _top_of_description(sample, header, numeric)
    texts = filled(sample[header])
    is_alone = len(texts) == 1 and len(numeric) > 1 and text_of(sample[header][0])
    is_title = is_alone and (len(numeric) > 2 or " " in texts[0] or len(sample[header]) == 1)
    return None if is_title else header


def _headers_above_data(sample: dict[int, Row], numeric: frozenset[int]) -> list[int]:
    """The rows that could be the header. Titles may hold numbers too, as in "Year:, 2020"."""
    places, rows = list(sample), list(sample.values())
    counts = [count_kind(row, CellKind.NUMBER, numeric) for row in rows]
    usual_count = Counter(count for count in counts if count).most_common(1)[0][0]
    candidates: list[int] = []
    data_counts: list[int] = []  # of the numbers in each row that was taken for data so far
    for index, (at, row) in enumerate(sample.items()):
        width = len(filled_places(row, numeric))
        has_header = any(len(filled_places(sample[other], numeric)) >= width for other in candidates[-3:])
        if counts[index] and has_header and at - 1 in sample and _is_named_by(row, sample[at - 1]):
            may_be_header = False  # "Ann, 1990, 2000" below "name, born, married"
        else:
            may_be_header = is_header(row, rows[index + 1 : index + 21], numeric)
        if may_be_header and data_counts:
            # What was taken for data may have been titles. Two of these three signs say so.
            follows_blank = at - 1 not in sample
            had_few_numbers = all(count < usual_count for count in data_counts)
            were_titles = sum([not has_header, follows_blank, had_few_numbers]) >= 2
            has_more_below = sum(map(bool, counts[index + 1 :])) > len(data_counts)
            if were_titles and has_more_below and 2 * width > len(numeric):
                candidates, data_counts = [at], []
        elif may_be_header:
            candidates.append(at)
        elif counts[index] and not is_remark(row):
            data_counts.append(counts[index])
            if len(data_counts) > 20:
                break
    return [at for at in candidates if at != places[-1]]


def _is_named_by(row: Row, above: Row) -> bool:
    names = filled(above)
    return len(set(names)) >= len(filled(row)) and (is_prose(row) or not is_prose(above))


def _is_second_line(sample: dict[int, Row], at: int, numeric: frozenset[int], by_blanks: bool) -> bool:
    """Whether the row gives units or descriptions for the names directly above it."""
    row, above = sample[at], sample[at - 1]
    if not only_words(row, numeric) or not filled_places(above, numeric) >= filled_places(row, numeric):
        return False
    texts, names = filled(row), filled(above)
    if len(names) < len(texts) or is_remark(above):
        return False
    if 2 * sum(re.fullmatch(_UNIT, text) is not None for text in texts) >= len(texts):
        return True
    distinct = len(set(names)) == len(names) > 1
    return distinct and not by_blanks and not is_prose(above) and (len(names) > 2 or at - 2 not in sample)


def describing_rows(sample: dict[int, Row], header: int, numeric: frozenset[int]) -> list[int]:
    """Statistics offices put rows such as "Multiplier:, 1, 1" between the header and the first date."""

    def is_dated(at: int) -> bool:
        return re.fullmatch(_PERIOD, text_of(sample[at][0])) is not None

    def has_numbers(at: int) -> bool:
        return count_kind(sample[at], CellKind.NUMBER, numeric) > 0

    def is_named(at: int) -> bool:
        return kind_of(sample[at][0]) is CellKind.WORD and not is_dated(at)

    below = [at for at in sample if at > header]
    between = list(takewhile(lambda at: is_named(at) or not (text_of(sample[at][0]) or has_numbers(at)), below))
    dated = [is_dated(at) for at in below[len(between) :][:20] if has_numbers(at)]
    if len(between) > _MAX_DESCRIBING_ROWS or sum(dated) < max(2, 0.75 * len(dated)):
        return []
    described = any(text_of(sample[at][0]).endswith(":") or not has_numbers(at) for at in filter(is_named, between))
    return between if described else []


def _top_of_description(sample: dict[int, Row], header: int, numeric: frozenset[int]) -> int:
    """Of many rows that describe each series, the first names them."""
    top, series = header, numeric - {0}
    for at in takewhile(sample.__contains__, range(header - 1, -1, -1)):
        row = sample[at]
        names = {text_of(row[place]) for place in filled_places(row, series)}
        if len(names) == len(series) and only_words(row, series) and not is_prose(row):
            top = at
    return top

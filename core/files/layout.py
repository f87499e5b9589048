"""Tells a table's header and data from the titles above it and the notes below it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.errors import InputError
from core.files.cells import Kind, Row, filled, is_blank, kind_of, text_of
from core.files.columns import UNIT_WORDS
from core.translation import tr

_SAMPLE_ROWS, _SAMPLE_CELLS = 1000, 10_000
_UNIT = re.compile(
    rf"[(\[{{<].*[)\]}}>]|(in |en |per )?(1?[ ,.']?000s? ?)?({UNIT_WORDS}|[%$€£¥])([ /].*)?", re.IGNORECASE
)
_REMARK = re.compile(
    r"(sources?|notes?|quellen?|anmerkung(en)?|fuentes?|fonte|notas?|bron|last updated?)\s*(:|$)|©|#\s|//",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(1[89]|20)\d\d|2100")


@dataclass(frozen=True)
class Layout:
    """Rows are counted from 0."""

    header: int | None
    start: int  # the first row of data
    width: int
    names: list[str]
    units: list[str]
    numeric: frozenset[int]  # the columns that mostly hold numbers

    def count(self, row: Row, kind: Kind) -> int:
        return _count(row, kind, self.numeric)

    def is_heading(self, row: Row) -> bool:
        """Whether the row could be the header of this table, or of another."""
        words = self.count(row, Kind.WORD)
        return words >= max(2, len(self.numeric) / 2) and not self.count(row, Kind.NUMBER)

    def end_of_data(self, rows: list[Row]) -> int:
        """Where the notes begin, given the last rows of a file."""
        end = len(rows)
        while end and not self._is_data(rows[end - 1]):
            end -= 1
        while end < len(rows) and self._lacks_values(rows[end]):
            end += 1
        return end if self.numeric else len(rows)

    def _is_data(self, row: Row) -> bool:
        numbers, words = self.count(row, Kind.NUMBER), self.count(row, Kind.WORD)
        if not numbers or (numbers == len(self.numeric) and ":" not in filled(row)[0]):
            return bool(numbers)
        prose = kind_of(row[0]) is Kind.WORD and 0 in self.numeric and " " in text_of(row[0])
        return not _is_remark(row) and (numbers > words or not prose)

    def _lacks_values(self, row: Row) -> bool:
        """Whether a row without numbers is still one of the table's."""
        texts = filled(row)
        if is_blank(row) or _is_remark(row) or self.count(row, Kind.WORD) or len(row) < self.width:
            return False
        return len(texts) > 1 or (len(texts[0].split()) < 4 and not re.search(r"^[*(\[]|:", texts[0]))


def find_layout(rows: list[Row], header_row: int | None, separator: str | None) -> Layout:
    """`rows` are the first of the file, and `header_row` is as in ReadOptions."""
    if header_row and (header_row > len(rows) or is_blank(rows[header_row - 1])):
        raise InputError(
            tr("Row {row} cannot be the header: it is empty, or not among the first rows.").format(row=header_row)
        )
    sample = _sample(rows, header_row or 0)
    numeric = numeric_columns(list(sample.values()))
    if header_row is None:
        header = _find_header(sample, numeric, by_blanks=separator == " ")
    else:
        header = header_row - 1 if header_row else None
    below = [at for at in sample if header is None or at > header]
    if header is None:
        wide = any(len(filled(row)) > 1 for row in sample.values())
        start = next((at for at in below if not _is_title(rows[at], numeric, wide)), 0)
        widths = Counter(len(rows[at]) for at in below if at >= start)
        return Layout(None, start, max(widths, key=widths.__getitem__, default=0), [], [], numeric)
    numeric = numeric_columns([rows[at] for at in below])
    names, units, start = _names(rows, header), [], header + 1
    if start in below[:-1] and _only_words(rows[start], numeric):
        units, start = [text_of(cell) for cell in rows[start]], start + 1
    if separator and _lacks_first_name(names, [rows[at] for at in below if at >= start], numeric, separator):
        names = ["", *names]
    return Layout(header, start, len(names), names, units, numeric)


def numeric_columns(rows: list[Row]) -> frozenset[int]:
    numbers, words = Counter[int](), Counter[int]()
    for kinds in ([kind_of(cell) for cell in row] for row in rows):
        if Kind.NUMBER in kinds:
            numbers.update(at for at, kind in enumerate(kinds) if kind is Kind.NUMBER)
            words.update(at for at, kind in enumerate(kinds) if kind is Kind.WORD)
    return frozenset(at for at in numbers if numbers[at] >= words[at])


def is_header(row: Row, below: list[Row], numeric: frozenset[int]) -> bool:
    """Whether the row has words, years or a count where the rows below have their data."""
    values = {at: text_of(row[at]) for at in sorted(numeric) if at < len(row) and kind_of(row[at]) is Kind.NUMBER}
    words = _count(row, Kind.WORD, numeric)
    if not values:
        return bool(words)
    if not all(value.isdecimal() and len(value) < 5 for value in values.values()) or not below:
        return words >= 2 * len(values)
    steps = [int(right) - int(left) for left, right in pairwise(values.values())]
    cells = [text_of(row[at]) for row in below for at in values if at < len(row)]
    cells = [cell for cell in cells if kind_of(cell) is Kind.NUMBER]
    if all(map(_YEAR.fullmatch, values.values())):
        years_below = sum(_YEAR.fullmatch(cell) is not None for cell in cells)
        named = any(kind_of(cell) is not Kind.NUMBER for cell in row)
        close = all(abs(step) <= (50 if named else 10) for step in steps) and len(set(values.values())) > 1
        regular = (
            len(steps) > 1
            and len(set(steps)) == 1
            and (named or abs(steps[0]) == 1)
            and close
            and years_below < len(cells)
        )
        alone = not steps and named and (words > 0 or len(numeric) == 1)
        return regular or ((close or alone) and 2 * years_below < len(cells))
    if words:  # "dose, 1, 2, 3"
        rising = words == 1 and min(numeric) not in values and len(steps) > 1 and min(steps) > 0
        return rising or words >= 2 * len(values)
    counts_from_zero = next(iter(values.values())) == "0" and set(steps) == {1}  # as pandas writes it
    fractions_below = len(steps) > 1 and not any(cell.lstrip("-").isdecimal() for cell in cells)
    return counts_from_zero and (not text_of(row[0]) or fractions_below)


def _sample(rows: list[Row], start: int) -> dict[int, Row]:
    sample: dict[int, Row] = {}
    cells = 0
    for at in range(start, len(rows)):
        if len(sample) >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and len(sample) > 25):
            break
        if not is_blank(rows[at]):
            sample[at] = rows[at]
            cells += len(rows[at])
    return sample


def _find_header(sample: dict[int, Row], numeric: frozenset[int], by_blanks: bool) -> int | None:
    if not numeric:
        return max(sample, key=lambda at: len(filled(sample[at])), default=None)
    candidates = [at for at in _headers_above_data(sample, numeric) if not _is_sentence(sample[at], numeric)]
    if not candidates:
        return None
    cover = {at: len(_covered(sample[at], numeric)) for at in candidates}
    header = [at for at in candidates if cover[at] > 0.6 * max(cover.values())][-1]
    if header - 1 in candidates and _is_second_line(sample, header, numeric, by_blanks):
        return header - 1
    texts = filled(sample[header])
    lone = len(texts) == 1 and len(numeric) > 1 and text_of(sample[header][0])
    return None if lone and (len(numeric) > 2 or " " in texts[0] or len(sample[header]) == 1) else header


def _headers_above_data(sample: dict[int, Row], numeric: frozenset[int]) -> list[int]:
    """The rows that could be the header. Titles may hold numbers too, as in "Year:, 2020"."""
    places, rows = list(sample), list(sample.values())
    counts = [_count(row, Kind.NUMBER, numeric) for row in rows]
    usual = Counter(count for count in counts if count).most_common(1)[0][0]
    candidates: list[int] = []
    data: list[int] = []
    for index, (at, row) in enumerate(sample.items()):
        cover = len(_covered(row, numeric))
        headed = any(len(_covered(sample[other], numeric)) >= cover for other in candidates[-3:])
        if counts[index] and headed and at - 1 in sample and _is_named(row, sample[at - 1]):
            header = False  # "Ann, 1990, 2000" below "name, born, married"
        else:
            header = is_header(row, rows[index + 1 : index + 21], numeric)
        if header and data:
            signs = [not headed, at - 1 not in sample, all(count < usual for count in data)]
            more_below = sum(map(bool, counts[index + 1 :])) > len(data)
            if sum(signs) >= 2 and more_below and 2 * cover > len(numeric):
                candidates, data = [at], []
        elif header:
            candidates.append(at)
        elif counts[index] and not _is_remark(row):
            data.append(counts[index])
            if len(data) > 20:
                break
    return [at for at in candidates if at != places[-1]]


def _is_named(row: Row, above: Row) -> bool:
    names = filled(above)
    return len(set(names)) >= len(filled(row)) and (_is_prose(row) or not _is_prose(above))


def _is_second_line(sample: dict[int, Row], at: int, numeric: frozenset[int], by_blanks: bool) -> bool:
    """Whether the row gives units or descriptions for the names directly above it."""
    row, above = sample[at], sample[at - 1]
    if not _only_words(row, numeric) or not _covered(above, numeric) >= _covered(row, numeric):
        return False
    texts, names = filled(row), filled(above)
    if len(names) < len(texts) or _is_remark(above):
        return False
    if 2 * sum(_UNIT.fullmatch(text) is not None for text in texts) >= len(texts):
        return True
    distinct = len(set(names)) == len(names) > 1
    return distinct and not by_blanks and not _is_prose(above) and (len(names) > 2 or at - 2 not in sample)


def _names(rows: list[Row], header: int) -> list[str]:
    """A header of two rows may name some columns in the upper one only."""
    names = [" ".join(text_of(cell).split()) for cell in rows[header]]
    if header and len(filled(rows[header - 1])) > 1 and not _is_prose(rows[header - 1]):
        for at, cell in enumerate(rows[header - 1][: len(names)]):
            names[at] = names[at] or " ".join(text_of(cell).split())
    return names


def _lacks_first_name(names: list[str], body: list[Row], numeric: frozenset[int], separator: str) -> bool:
    """R's write.table puts no name, and no separator, above the names of the rows."""
    if all(len(row) <= len(names) for row in body):
        return False
    body = [row for row in body if _count(row, Kind.NUMBER, numeric)]
    if not body or any(len(row) != len(names) + 1 for row in body) or not any(text_of(row[-1]) for row in body):
        return False
    first = [text_of(row[0]).removesuffix(".") for row in body]
    if len(set(first)) < len(first):
        return False
    # Under "x,y", the rows "1,2,5" and "2,3,5" may as well hold decimal commas.
    plain_digits = not any("." in text_of(cell) for row in body for cell in row)
    return not (plain_digits and separator == ",") and (0 not in numeric or all(map(str.isdecimal, first)))


def _is_title(row: Row, numeric: frozenset[int], wide: bool) -> bool:
    lone = wide and len(filled(row)) == 1 and bool(text_of(row[0]))
    return _is_remark(row) or _is_sentence(row, numeric) or (lone and not _count(row, Kind.NUMBER, numeric))


def _is_sentence(row: Row, numeric: frozenset[int]) -> bool:
    """Prose that does not even reach across the table."""
    return len(row) <= max(numeric, default=0) and _is_prose(row) and (len(row) < 3 or text_of(row[0])[:1] == "#")


def _is_remark(row: Row) -> bool:
    return any(_REMARK.match(text) for text in filled(row)[:1]) and len(filled(row)[0]) > 1 and _has_no_peers(row)


def _has_no_peers(row: Row) -> bool:
    """A column may be named "Source" or "# of polls"; a remark has a colon, or few cells."""
    texts = filled(row)
    return ":" in texts[0] or len(texts) < 3


def _is_prose(row: Row) -> bool:
    """Whether the row is a sentence that was split at its commas, or a "key: value" pair."""
    spaced = any(isinstance(cell, str) and cell[:1] == " " and cell.strip() for cell in row[1:])
    return spaced or _is_remark(row) or text_of(row[0]).endswith(":") or text_of(row[0]).startswith("#")


def _only_words(row: Row, numeric: frozenset[int]) -> bool:
    return bool(_count(row, Kind.WORD, numeric)) and not _count(row, Kind.NUMBER, numeric)


def _covered(row: Row, numeric: frozenset[int]) -> set[int]:
    return {at for at in numeric if at < len(row) and text_of(row[at])}


def _count(row: Row, kind: Kind, columns: frozenset[int]) -> int:
    return sum(kind_of(cell) is kind for at, cell in enumerate(row) if at in columns)

"""Finds rows that sum or average the others. Left in, one of them would push R² toward 1."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from core.dataset import Column, Flags, Floats

_TOTAL = (
    r"(?:(?:grand|sub|overall|zwischen|gesamt|sous)[- ]?)?(?:totals?|totale|totaal|totalt|sums?|summe|somme|suma)|"
    r"total (?:général|general|geral)|(?:ins)?gesamt|gesamtergebnis|zusammen|razem|celkem|итого|всего|合计|合計|σ|∑"
)
_MEAN = r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde"
_SUMMARY = re.compile(rf"\W*(?:{_TOTAL}|{_MEAN})\W*(?:\(.*\)\W*)?", re.IGNORECASE)
_MENTIONS = re.compile(rf"\b(?:{_TOTAL}|{_MEAN}|all|overall|world|ensemble|media)\b", re.IGNORECASE)
_STATISTIC = re.compile(
    r"(?:median|min(?:imum)?|max(?:imum)?|n|count|range|var(?:iance)?|s\.?d|std?\.? ?(?:dev|deviation)?|"
    r"standard deviation|standardabweichung|écart[- ]type)\W*",
    re.IGNORECASE,
)
_CLOSING_ROWS = 8
_MAX_ROWS_WITH_SUBTOTALS = 100_000


@dataclass(frozen=True)
class Summaries:
    excluded: dict[int, str]  # row, and its label if any
    suspected: int | None  # a last row that equals the sums, with nothing else to show that it is a total


def find_summaries(columns: list[Column], closing_words: list[str], after_gap: set[int]) -> Summaries:
    """`closing_words` label the last rows, with words in numeric columns; `after_gap` follow a blank row."""
    numbers = [column.values for column in columns if column.is_numeric]
    texts = [column.values for column in columns if not column.is_numeric]
    length = len(columns[0].values)
    words = dict(zip(range(length - 1, -1, -1), reversed(closing_words), strict=False))

    def labels(row: int) -> list[str]:
        """What is said of this row and of no other nearby: "Total" can be a category, as of age or sex."""
        own = [
            text[row] for text in texts if text[row] and (text[max(0, row - 5000) : row + 5000] == text[row]).sum() == 1
        ]
        return [*own, words[row]] if words.get(row) else own

    counted = np.ones(length, dtype=bool)
    excluded = _subtotals(texts, numbers) if length <= _MAX_ROWS_WITH_SUBTOTALS else {}
    counted[list(excluded)] = False
    suspected = None
    closing: dict[int, str] = {}
    for row in range(max(2, length - _CLOSING_ROWS), length):
        if row in excluded:
            continue
        said = labels(row)
        unlabelled = not said and any(not c[row] and all(c[max(0, row - 5) : row]) for c in texts)
        keyless = bool(numbers) and np.isnan(numbers[0][row]) and not texts
        apart = unlabelled or keyless or row in after_gap or any(map(_MENTIONS.search, said))
        above = counted.copy()
        above[row:] = False
        evidence = _Evidence(numbers, row, above)
        named = any(map(_SUMMARY.fullmatch, said))
        statistic = any(map(_STATISTIC.fullmatch, said)) and (bool(closing) or row in after_gap)
        if named or statistic or (apart and evidence.fits_most) or evidence.is_beyond_chance(bool(said)):
            closing[row], counted[row] = next(iter(said), ""), False
            if not named:
                continue
            excluded[row] = closing[row]
        else:  # data follow, so what only looked like a summary was none
            counted[[at for at in closing if at not in excluded]] = True
            closing = {}
            suspected = row if row == length - 1 and evidence.sums_all and row > 2 else None
    excluded |= closing
    if length > 2 and any(map(_MENTIONS.search, said := labels(0))):
        counted[0] = False
        if _Evidence(numbers, 0, counted).fits_most:
            excluded[0] = said[0]
    return Summaries(dict(sorted(excluded.items())), suspected)


class _Evidence:
    """In how many columns a row holds the sum or the mean of some others, to the digits that it shows."""

    def __init__(self, numbers: list[Floats], row: int, others: Flags) -> None:
        self.rows = int(others.sum())
        self.filled = self.sums = self.means = self.exact_sums = self.long_means = 0
        for column in numbers:
            if not np.isnan(column[row]):
                self.filled += 1
                self._weigh(float(column[row]), column, others)

    def _weigh(self, value: float, column: Floats, others: Flags) -> None:
        present = others & ~np.isnan(column)
        count = int(np.count_nonzero(present))
        with np.errstate(over="ignore", invalid="ignore"):
            total = float(column.sum(where=present))
        shown = np.format_float_scientific(value, precision=11, trim="-").partition("e")
        digits = len(shown[0].lstrip("-").replace(".", ""))
        step = min(1.0, 10.0 ** (int(shown[2]) + 1 - digits))  # the last place shown
        if count < 2 or value == 0 or (column[:50] == value).all():
            self.filled -= 1
            return
        noise = 1e-9 * abs(value)
        # Published parts are each rounded, so their sum can miss the published total by a little.
        self.sums += abs(total - value) <= min(step * count**0.5, 0.005 * abs(value)) + noise
        self.exact_sums += abs(total - value) <= noise
        is_mean = abs(total / count - value) <= min(step / 2, 0.02 * abs(value)) + noise
        self.means += is_mean
        self.long_means += is_mean and digits >= 4 and step < 1

    @property
    def fits_most(self) -> bool:
        return 2 * (self.sums + self.means) >= self.filled > 0

    @property
    def sums_all(self) -> bool:
        return self.exact_sums == self.filled >= 2

    def is_beyond_chance(self, has_name: bool) -> bool:
        """Whether the numbers alone give the row away. 1, 2, 3 ends in its own sum, and by chance."""
        if self.sums == self.filled >= 2:
            return self.rows >= (6 if has_name else 4) and (self.sums_all or self.rows >= 6)
        return self.means == self.filled >= 2 and self.long_means > 0 and self.rows >= 4 and not has_name


def _subtotals(texts: list[Floats], numbers: list[Floats]) -> dict[int, str]:
    """Rows named as totals that sum the rows since the last such row, or since the top."""
    named: dict[int, str] = {}
    for text in texts:
        cells = text.tolist()
        labels = {cell for cell in set(cells) if _SUMMARY_IN.search(cell)}
        rows = [row for row, cell in enumerate(cells) if cell in labels] if labels else []
        if 3 * len(rows) <= len(cells):
            named |= {row: cells[row] for row in rows}
    found, start = {}, 0
    for row in sorted(named):
        group = [column[start : row + 1] for column in numbers]
        evidence = _Evidence(group, row - start, np.arange(row + 1 - start) < row - start)
        if evidence.fits_most and (evidence.sums == evidence.filled or _SUMMARY.fullmatch(named[row])):
            found[row] = named[row]
        start = row + 1
    return found


_SUMMARY_IN = re.compile(rf"\b(?:{_TOTAL})\b", re.IGNORECASE)

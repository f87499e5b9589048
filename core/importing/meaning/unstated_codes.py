"""Missing codes that only the values give away, such as an age of 999.

Codes lie beyond the data, so each end of a column is judged apart. The first rule that has a verdict decides,
and where none has, the values are data.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

import numpy as np

from core.data.dataset import Floats, Rows
from core.importing.meaning import column_names

_NINES = re.compile(r"9+[6-9](\.9+)?|999\.25")
_COMPANIONS = re.compile(r"([5-8])\1+|9+[0-5]|[7-9]|9\.9+")  # such as 88, which mostly comes with 99
_NEGATIVE_ONLY = re.compile(r"[1-6]|9\.99?|[1-9]00+")
# What programs write for no value, to five digits: the limits of integers and floats, and NetCDF's and Stata's own.
_PROGRAMS_CODES = re.compile(r"-3276[78]|-?2\.1475e\+09|-?3\.4028e\+38|9\.9692e\+36|1\.7014e\+38|8\.9885e\+307")
_MOST_CODES = 8


class Verdict(Enum):
    DATA = auto()
    MISSING = auto()
    DOUBTFUL = auto()


@dataclass(frozen=True)
class ColumnEnd:
    """The values at one end of a column that look like codes, and the rest of the column."""

    codes: list[float]  # from the outermost inward
    count: int  # of the rows that hold them
    rest: Floats  # the other distinct values, in order
    rest_count: int
    name: str

    @property
    def size(self) -> float:
        """Of the code that is nearest to the rest."""
        return abs(self.codes[-1])

    @property
    def is_negative(self) -> bool:
        return self.codes[0] < 0

    @property
    def gap(self) -> float:
        return float(self.rest[0] - self.codes[-1] if self.is_negative else self.codes[-1] - self.rest[-1])

    @property
    def is_far(self) -> bool:
        """Farther from the rest than the rest is wide, and twice as far from 0."""
        reach = -self.rest[0] if self.is_negative else self.rest[-1]
        return bool(self.gap > self.rest[-1] - self.rest[0] and self.size >= 2 * reach)

    @property
    def is_repeated(self) -> bool:
        return self.count > 1

    @property
    def times_the_rest(self) -> float:
        return self.size / max(float(self.rest[-1]), 1e-9)

    @property
    def is_far_heap(self) -> bool:
        return not self.is_negative and self.is_far and self.is_repeated and self.times_the_rest >= 4

    @property
    def rest_is_whole(self) -> bool:
        return bool((self.rest == np.floor(self.rest)).all())

    @property
    def rest_is_answers(self) -> bool:
        """Whole numbers that come again and again, as on a questionnaire."""
        return self.rest_is_whole and self.rest_count >= max(6, 1.5 * len(self.rest))

    @property
    def rest_is_scale(self) -> bool:
        """Answers from 0 or 1 upward, with none left out."""
        return bool(self.rest_is_answers and self.rest[0] in (0, 1) and (np.diff(self.rest) == 1).all())


def programs_code(end: ColumnEnd) -> Verdict | None:
    """-2147483648 is how some programs write that a whole number is missing."""
    if not all(map(_is_programs_code, end.codes)):
        return None
    return Verdict.MISSING if end.size > 3 * np.abs(end.rest).max() else Verdict.DATA


def experience_below_zero(end: ColumnEnd) -> Verdict | None:
    """Experience is often age less schooling less 6, which can be -1."""
    return Verdict.DATA if end.gap <= 1 and column_names.names_experience(end.name) else None


def negative_where_none_can_be(end: ColumnEnd) -> Verdict | None:
    if end.rest[0] < 0 or not column_names.names_never_negative(end.name):
        return None
    is_whole_and_usual = end.rest_is_whole and end.size == 1
    if end.size < 7 and not end.is_repeated and not is_whole_and_usual:
        return None  # one wage of -3 is more likely a slip or a loss, which the user should see
    runs_into_data = end.gap <= 1 and len(end.codes) > 1  # -2, -1, 0, 1 may have been centred
    return Verdict.DOUBTFUL if runs_into_data else Verdict.MISSING


def long_negative_nines(end: ColumnEnd) -> Verdict | None:
    """-99.99 or -9999 is no measurement, unless others come near it."""
    is_long = len(f"{end.size:g}") >= (4 if column_names.names_signed(end.name) else 3)
    stands_out = end.is_far or end.is_repeated or end.size % 1 > 0
    return Verdict.MISSING if is_long and end.rest[0] > -end.size / 2 and stands_out else None


def negative_nines(end: ColumnEnd) -> Verdict | None:
    """-99 or -999. A profit or a change can be that."""
    if end.size < 10 or end.rest[0] <= -end.size / 2:
        return None
    if not column_names.names_signed(end.name):
        return Verdict.MISSING if end.is_far or (end.is_repeated and end.rest[0] >= 0) else Verdict.DOUBTFUL
    if end.is_far and (end.is_repeated or end.size > 100 or end.gap > 2 * np.ptp(end.rest)):
        return Verdict.MISSING
    return Verdict.DOUBTFUL if end.is_far or end.is_repeated else Verdict.DATA


def minus_nine(end: ColumnEnd) -> Verdict | None:
    """-9 below answers from 1 to 5. A temperature of -9 is data."""
    if column_names.names_signed(end.name) or not 7 <= end.size < 10:
        return None
    if end.rest[0] >= 0 and end.is_far and end.rest_is_answers:
        return Verdict.MISSING
    if end.rest[0] >= 0 and end.rest_count >= 7 and (end.is_far or end.rest[0] >= 3 * end.size):
        return Verdict.DOUBTFUL
    stands_out = end.is_repeated and (end.rest[0] >= 0 or (end.is_far and end.rest_is_answers))
    return Verdict.DOUBTFUL if stands_out and (end.rest_is_whole or end.count > 2) else None


def small_negatives_below_amounts(end: ColumnEnd) -> Verdict | None:
    """-1 again and again, where all else is positive and of another size."""
    is_other_size = end.rest[0] >= 5 or (end.rest[0] >= 0 and np.median(end.rest) > 100)
    return Verdict.DOUBTFUL if end.is_repeated and is_other_size and not column_names.names_signed(end.name) else None


def negatives_below_a_scale(end: ColumnEnd) -> Verdict | None:
    """-1 and -2 below answers from 1 to 10. Answers from -2 to 2 without a middle are data."""
    is_mirrored = -end.codes[0] == end.rest[-1] and len(end.codes) == len(end.rest)
    is_apart = end.rest_is_scale and end.rest[0] == 1 and not is_mirrored
    return Verdict.DOUBTFUL if is_apart and not column_names.names_signed(end.name) else None


def prices_ending_in_nines(end: ColumnEnd) -> Verdict | None:
    like_prices = np.mean([f"{value:.12g}".endswith("9") for value in end.rest[-20:]]) > 0.6
    is_price = like_prices or (column_names.names_price(end.name) and end.size < 30 * end.rest[-1])
    return Verdict.DATA if is_price and not column_names.names_small_amount(end.name) else None


def nine_with_decimals(end: ColumnEnd) -> Verdict | None:
    """9.99 far above grade averages that end at 4."""
    if end.size >= 10 or end.size.is_integer():
        return None
    is_suspect = end.is_far and (end.is_repeated or column_names.names_small_amount(end.name))
    return Verdict.DOUBTFUL if is_suspect else Verdict.DATA


def nine_above_a_scale(end: ColumnEnd) -> Verdict | None:
    """9, or 7 and 9, above answers from 1 to 5. A single 9 may be a large family, but is no answer to yes or no."""
    if end.size >= 10:
        return None
    is_heaped = end.count > len(end.codes)
    is_apart = end.gap >= 3 or (end.gap == 2 and end.rest[0] == 1 and len(end.codes) > 1)
    stands_out = is_heaped or (len(end.rest) == 2 and end.rest_count >= 10)
    return Verdict.DOUBTFUL if end.rest_is_scale and is_apart and stands_out else Verdict.DATA


def score_of_99(end: ColumnEnd) -> Verdict | None:
    if end.size > 100 or not column_names.names_score(end.name):
        return None
    return Verdict.DOUBTFUL if end.rest[-1] <= 20 and end.rest_is_answers else Verdict.DATA


def far_nines_in_small_amounts(end: ColumnEnd) -> Verdict | None:
    """An age of 999, or 99 years of schooling."""
    if end.size > 100:
        cannot_hold = column_names.names_small_amount(end.name)
    else:
        cannot_hold = column_names.names_amount_below_99(end.name) and end.rest[-1] < 25
    if not (end.is_far and cannot_hold):
        return None
    is_possible_age = end.size < 100 and end.rest[0] > 12 and not end.is_repeated
    return Verdict.DOUBTFUL if is_possible_age else Verdict.MISSING


def far_nines(end: ColumnEnd) -> Verdict | None:
    """999 twice is hardly chance. 99 twice can be, so it is missing only above the answers of a questionnaire."""
    if not end.is_far:
        return None
    if end.size > 100:
        is_clear = end.is_far_heap or (end.rest_is_answers and end.times_the_rest >= 9)
    else:
        is_clear = end.rest_is_scale and end.times_the_rest >= 9
    if is_clear:
        return Verdict.MISSING
    is_alone = not end.is_repeated and not end.rest_is_answers
    is_outlier = end.times_the_rest < 3 or (end.size < 100 and not column_names.names_small_amount(end.name))
    return Verdict.DATA if is_alone and is_outlier else Verdict.DOUBTFUL


def heap_of_nines(end: ColumnEnd) -> Verdict | None:
    """Many rows at 99, above ages that end at 70."""
    is_heap = end.count >= max(2, 2 * end.rest_count / len(end.rest))
    return Verdict.DOUBTFUL if is_heap and end.gap > 0.25 * end.size else None


Rule = Callable[[ColumnEnd], Verdict | None]
LOW_RULES: tuple[Rule, ...] = (
    programs_code,
    experience_below_zero,
    negative_where_none_can_be,
    long_negative_nines,
    negative_nines,
    minus_nine,
    small_negatives_below_amounts,
    negatives_below_a_scale,
)
HIGH_RULES: tuple[Rule, ...] = (
    programs_code,
    prices_ending_in_nines,
    nine_with_decimals,
    nine_above_a_scale,
    score_of_99,
    far_nines_in_small_amounts,
    far_nines,
    heap_of_nines,
)


def looks_like_code(value: float) -> bool:
    digits = _digits(value)
    kinds = (_NINES, _COMPANIONS, _NEGATIVE_ONLY) if value < 0 else (_NINES, _COMPANIONS)
    return any(kind.fullmatch(digits) for kind in kinds) or _is_programs_code(value)


def judge_ends(levels: Floats, counts: Rows, name: str) -> dict[float, Verdict]:
    """`levels` are a column's distinct values, in order, and `counts` say how many rows hold each."""
    low = _run_of_codes([value for value in levels[:_MOST_CODES].tolist() if value < 0])
    high = _run_of_codes([value for value in levels[::-1][:_MOST_CODES].tolist() if value > 0])
    # Each end is judged without what are probably the codes of the other.
    kept = ~np.isin(levels, [code for code in high if code > 90])
    verdicts = _judge_run(low, LOW_RULES, levels[kept], counts[kept], name)
    kept = ~np.isin(levels, [code for code in low if code < -90 or code in verdicts])
    verdicts |= _judge_run(high, HIGH_RULES, levels[kept], counts[kept], name)
    return verdicts | _nines_below_the_data(levels, counts, name)


def _nines_below_the_data(levels: Floats, counts: Rows, name: str) -> dict[float, Verdict]:
    """999 again and again, far below incomes that start at 20,000. It could be a price."""
    if len(levels) < 3 or column_names.names_price(name):
        return {}
    lowest = float(levels[0])
    is_suspect = lowest > 90 and _is_nines(lowest) and counts[0] > 1 and levels[1] > 4 * lowest
    return {lowest: Verdict.DOUBTFUL} if is_suspect else {}


def _run_of_codes(outermost: list[float]) -> list[float]:
    run = list(takewhile(looks_like_code, outermost))
    return run if run and (run[0] < 0 or run[0] >= 9) else []


def _digits(value: float) -> str:
    return f"{abs(value):.7g}" if abs(value) < 1e6 else f"{abs(value):.15g}"  # 7, since Stata's floats hold no more


def _is_programs_code(value: float) -> bool:
    return _PROGRAMS_CODES.fullmatch(f"{value:.5g}") is not None


def _is_nines(value: float) -> bool:
    return _NINES.fullmatch(_digits(value)) is not None


def _judge_run(
    run: list[float], rules: tuple[Rule, ...], levels: Floats, counts: Rows, name: str
) -> dict[float, Verdict]:
    """In 999, 99, 88 the last two may be ages, so each part of a run is tried, from the outermost on."""
    verdicts: dict[float, Verdict] = {}
    for length in range(1, len(run) + 1):
        codes = run[:length]
        is_code = np.isin(levels, codes)
        is_other_size = abs(codes[-1]) < 10 < abs(codes[0]) and codes[0] > 0
        if len(levels) - length < 2 or is_other_size:
            break
        new = [code for code in codes if code not in verdicts]
        count = int(counts[np.isin(levels, new)].sum())
        end = ColumnEnd(new, count, levels[~is_code], int(counts[~is_code].sum()), name)
        verdict = next(filter(None, (rule(end) for rule in rules)), Verdict.DATA)
        if end.size > 10 and not any(map(_is_nines, codes)) and not all(map(_is_programs_code, codes)):
            verdict = _without_nines(verdict, end)
        if verdict is not Verdict.DATA:
            verdicts |= dict.fromkeys(new, verdict)
        elif run[0] in verdicts and -10 < run[0] < 0 < end.rest[0] and end.rest_is_answers:
            verdicts |= dict.fromkeys(new, verdicts[run[0]])  # -1 between -9 and answers that start at 1
    return verdicts


def _without_nines(verdict: Verdict, end: ColumnEnd) -> Verdict:
    """88 or -200 with no 99 beside it is a weaker sign, and is at most asked about."""
    may_be_loss = end.is_negative and (end.size < 3 * np.abs(end.rest).max() or column_names.names_signed(end.name))
    stands_out = verdict is Verdict.MISSING or (verdict is Verdict.DOUBTFUL and end.is_far_heap)
    return Verdict.DOUBTFUL if stands_out and end.is_repeated and not may_be_loss else Verdict.DATA

"""A number as a student types it, and whether it is the one that was asked for."""

import math
import re
from dataclasses import dataclass

from core.digits import magnitude, significant
from core.errors import InputError
from core.importing.numbers import is_number, parse_typed
from core.lessons.quantities import formula_of, worked_out
from core.translation import tr

PERCENT = "%"
_COARSEST_ROUNDING = 0.05  # as a share of the number: two significant digits always stay within it
_ARITHMETIC_NOISE = 1e-9
_ARITHMETIC = re.compile(r"(?:[\d\s.()+\-−*×/^²³e]|sqrt|exp|log|ln)+")  # a comparison would be worth 1 or 0
_DIGITS_OF_A_RESULT = 4


@dataclass(frozen=True)
class TypedNumber:
    value: float
    last_digit: float  # what one step in the last digit typed is worth; 0 for arithmetic, which is exact
    is_percent: bool = False


@dataclass(frozen=True)
class Precision:
    """How close an answer must be."""

    tolerance: float = 0.0
    share: float = 0.0  # a further tolerance, as a share of the right number
    digits: int = 0  # the fewest significant digits that a rounded answer may have
    whole_is_exact: bool = False  # a count gets no tolerance
    unit: str = ""

    def accepts(self, typed: TypedNumber, wanted: float) -> bool:
        return self.is_within(typed, wanted) or self.is_rounding(typed, wanted)

    def meant(self, typed: TypedNumber, wanted: float | None) -> float:
        """Of the numbers that it can stand for, the nearest to the wanted one."""
        return min((value for value, _ in self._readings(typed, wanted or 0.0)), key=lambda v: abs(v - (wanted or 0)))

    def is_within(self, typed: TypedNumber, wanted: float) -> bool:
        is_exact = self.whole_is_exact and wanted.is_integer()
        allowed = (0 if is_exact else self.tolerance + self.share * abs(wanted)) + _ARITHMETIC_NOISE * abs(wanted)
        return any(abs(value - wanted) <= allowed for value, _ in self._readings(typed, wanted))

    def is_rounding(self, typed: TypedNumber, wanted: float) -> bool:
        """Whether it is the wanted number with fewer digits, but still enough of them."""
        for value, last_digit in self._readings(typed, wanted):
            allowed = min(last_digit / 2, _COARSEST_ROUNDING * abs(wanted)) + _ARITHMETIC_NOISE * abs(wanted)
            if last_digit and abs(value - wanted) <= allowed:
                return magnitude(value) - round(math.log10(last_digit)) + 1 >= self.digits
        return False

    def _readings(self, typed: TypedNumber, wanted: float) -> list[tuple[float, float]]:
        """80% is 0.8, or 80 where the unit is %. With no unit and a right answer above 1, it may be either."""
        as_typed, as_share = (typed.value, typed.last_digit), (typed.value / 100, typed.last_digit / 100)
        if not typed.is_percent or self.unit == PERCENT:
            return [as_typed]
        return [as_share, as_typed] if abs(wanted) > 1 and not self.unit else [as_share]


def read_number(text: str) -> TypedNumber:
    """A decimal number with either mark, a percentage, a fraction, or the arithmetic that gives it."""
    parts = re.split("[/⁄÷]", text)
    if len(parts) > 2 or not all(map(is_number, parts)):
        return TypedNumber(_worked_out(text), 0.0)
    values = [parse_typed(part) for part in parts]
    is_percent = any(sign in text for sign in "%％")
    if len(parts) == 1:
        return TypedNumber(values[0], _last_digit(text, values[0]), is_percent)
    if not values[1] or not math.isfinite(values[0] / values[1]):
        raise InputError(tr("That fraction has no value. Check the number under the stroke."))
    return TypedNumber(values[0] / values[1], 0.0, is_percent and PERCENT not in parts[0])


def with_result(text: str) -> str:
    """Arithmetic is followed by what it comes to, so that a slip in it shows."""
    return text if is_number(text) else f"{text} = {significant(read_number(text).value, _DIGITS_OF_A_RESULT)}"


def _worked_out(text: str) -> float:
    advice = tr("Type a number, such as 12.5 or 25%, or its arithmetic, such as (3 + 4.5) / 2.")
    if not _ARITHMETIC.fullmatch(text):
        raise InputError(advice)
    try:
        formula = formula_of(text)
        if formula.columns:
            raise InputError(advice)
        value = worked_out(formula, lambda _: None)
    except InputError:
        raise InputError(advice) from None
    if value is None:
        raise InputError(tr("That has no value. Check for a division by 0, or the root or log of a negative number."))
    return value


def _last_digit(text: str, value: float) -> float:
    """What the last typed digit is worth: the value over its digits as a whole number, so 12.5 / 125 = 0.1."""
    digits = re.sub(r"\D", "", re.split(r"(?<=\d)[eE][-+−]?\d", text)[0])
    steps = float(digits)
    return abs(value) / steps if steps else 0.0

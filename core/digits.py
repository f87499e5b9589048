"""How many digits a number shows. Nothing here reads NaN, inf, −0 or a made-up 0."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from core.translation import tr

_PLAIN_BELOW, _PLAIN_FROM = 1e12, 1e-4  # outside this range a number gets an exponent
_MOST_DECIMALS = 8
_MOST_R_SQUARED_DECIMALS = 6
_GROUPED_FROM = 10_000  # so that a year stays whole
_GROUP_MARK = "\N{NARROW NO-BREAK SPACE}"  # neither a point nor a comma, which each mean a decimal mark somewhere
_ROUNDING = 1e-12  # a computed number that comes this close to a round one is that one

EXTRA_DIGITS = {"fewer": -1, "usual": 0, "more": 2, "most": 5}
_extra = 0


def use_digits(choice: str) -> None:
    """One of `EXTRA_DIGITS`, for every computed number from now on."""
    global _extra
    _extra = EXTRA_DIGITS[choice]


def with_extra(digits: int, least: int = 1) -> int:
    """A usual number of digits or decimals, as the user's choice changes it."""
    return max(digits + _extra, min(least, digits))


def undefined() -> str:
    return tr("undefined")


def magnitude(value: float) -> int:
    """The place of the first digit: 2 for 329, −1 for 0.5."""
    return math.floor(math.log10(abs(value))) if value else 0


def fixed(value: float | None, decimals: int | None) -> str:
    """With so many decimals; with None, or where that would be too long, as 1.234e15."""
    if value is None or not math.isfinite(value):
        return undefined()
    if decimals is None or abs(value) >= 1e16:
        return _with_exponent(value, 4) if value else "0"
    if abs(value) < 10.0 ** (11 - decimals):
        value *= 1 + 1e-14  # an exact half rounds away from zero, as by hand
    if abs(value) < _GROUPED_FROM - 0.5:
        return f"{value:z.{decimals}f}".replace("-", "−")
    return f"{value:,.{decimals}f}".replace(",", _GROUP_MARK).replace("-", "−")


def ungrouped(text: str) -> str:
    """For a program to read: without the spaces between a number's thousands."""
    return re.sub(rf"(?<=\d){_GROUP_MARK}(?=\d)", "", text)


def needed_decimals(values: Sequence[float], most: int) -> int:
    """The fewest that show all of these exactly, so that 16 doesn't read 16.0000. `most` where none do."""
    allowed = _ROUNDING * max(map(abs, values)) if values else 0
    for value in values:  # most often the first one settles it
        if not abs(value - round(value, most - 1)) <= allowed:
            return most
    return next((n for n in range(most) if all(abs(value - round(value, n)) <= allowed for value in values)), most)


def significant(value: float | None, digits: int = 4, least_decimals: int = 0) -> str:
    """With at least so many significant digits, so that only 0 reads as 0."""
    if value is None or not math.isfinite(value):
        return undefined()
    if value == 0:
        return "0"
    digits, least_decimals = min(with_extra(digits, 2), 17), with_extra(least_decimals, 0) if least_decimals else 0
    if not _PLAIN_FROM <= abs(value) < _PLAIN_BELOW:
        return _with_exponent(value, digits)
    decimals = max(digits - 1 - magnitude(value), 0 if abs(value) >= 1e5 else least_decimals)
    return fixed(value, needed_decimals([value], decimals) if digits < 12 else decimals)


def _with_exponent(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def count_text(count: int) -> str:
    return fixed(count, 0)


def exact(value: float) -> str:
    """The shortest text that reads back as this very number; empty for a missing one."""
    return repr(value + 0.0).removesuffix(".0") if math.isfinite(value) else ""


def cell_text(value: float) -> str:
    """A data cell: whole numbers in full, others to seven digits or to two decimals, whichever shows more."""
    if not math.isfinite(value):
        return ""
    digits = min(max(7, magnitude(value) + 3), 16) if abs(value) < 1e16 else 7
    return f"{value:z.{digits}g}".replace("e+", "e").replace("-", "−")


def shared_decimals(values: Iterable[float | None], more: int = 0, drops_zeros: bool = True) -> int | None:
    """For sums shown together: four digits of the first, the total, and more so that the smallest isn't 0."""
    sizes = [abs(value) for value in values if value]
    if not sizes:
        return 0
    decimals = max(3 - magnitude(sizes[0]), -magnitude(min(sizes)), 0)
    fits = decimals <= _MOST_DECIMALS and magnitude(max(sizes)) + decimals < magnitude(_PLAIN_BELOW)
    wanted = max(with_extra(3 + more) - magnitude(sizes[0]), -magnitude(min(sizes)), 0)
    if not fits:
        return None
    return needed_decimals(sizes, wanted) if drops_zeros else wanted


def distance_decimals(spread: float) -> int | None:
    """For ŷ and one point's distances, given the typical distance of y from its mean."""
    if not spread:
        return 2
    if not _PLAIN_FROM <= spread < _PLAIN_BELOW:
        return None
    return with_extra(max(1 - magnitude(spread / 2), 1 if spread < 1000 else 0), least=0)


def as_shown(text: str) -> Decimal:
    """The value that a reader takes from a formatted number."""
    return Decimal(ungrouped(text).replace("−", "-"))


def r_squared_text(value: float | None, decimals: int = 3) -> str:
    """Reads 1.000 only for a perfect fit and 0.000 only for none."""
    if value is None:
        return undefined()
    decimals = with_extra(decimals, 2)
    most = max(decimals, _MOST_R_SQUARED_DECIMALS)
    if value in (0, 1):
        return fixed(value, decimals)
    if abs(value) >= 1000:
        return _with_exponent(value, 3) if abs(value) >= 1e6 else fixed(value, 0)
    if abs(value) < 0.1:  # three digits for 0.0132, as the books print it
        decimals = max(decimals, with_extra(4), 1 - magnitude(value))
        return fixed(value, decimals) if decimals <= most else _with_exponent(value, 2)
    for places in range(decimals, most + 1):
        if as_shown(text := fixed(value, places)) != 1:
            return text
    return "> 0." + "9" * most if value < 1 else fixed(value, 1 - magnitude(value - 1))


def percent(share: float) -> str:
    """Reads 100% and 0% only where that is exact."""
    if 0 < share < 0.001:
        return tr("less than 0.1%")
    if 0.999 < share < 1:
        return tr("more than 99.9%")
    near_an_end = 0 < share < 0.095 or 0.99 < share < 1
    return (significant(share * 100, 3) if share >= 1e4 else fixed(share * 100, int(near_an_end))) + "%"


def round_to_step(value: float, step: float) -> float:
    """To the fewest decimals that still tell values `step` apart."""
    return round(float(value), -magnitude(step)) + 0.0 if 0 < step < math.inf else float(value)

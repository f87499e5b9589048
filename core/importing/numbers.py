"""What counts as a number or as a missing value, in a file or typed into a cell."""

from __future__ import annotations

import math
import re
from functools import cache

from core.errors import InputError
from core.shortening import excerpt
from core.translation import tr

MISSING = frozenset(
    {"", ".", "..", "...", "…", ":", "-", "--", "---", "–", "—", "−", "?", "na", "n/a", "n.a.", "n.a", "nan", "null"}
    | {"<na>", "#n/a", "#na", "#nv", "#n/d", "#n/b", "#null!"}
)
# What people and surveys write where there is no answer, as a regular expression for any letter case.
NO_ANSWER = (
    r"missings?(?: (?:values?|data|answer))?|(?:system|user)[- ]missing|miss|unknown|undetermined|"
    r"refus(?:ed|al|e|es)(?: to (?:answer|say|respond))?|declined?(?: to (?:answer|say|state|respond))?|"
    r"(?:do|does|did)(?:n.?t| not) (?:know|apply|answer|remember)|can(?:.?t|not) (?:say|choose)|prefer not to \w+|"
    r"dk|d/k|dna|n/?a|n\.a\.?|nap|iap|niu|inap(?:plicable|\.)?|non-?response|unanswered|skipped(?: on web)?|"
    r"(?:valid|legitimate|invalid) skip|non-?interview|no (?:answer|response|reply|data|information|value)|"
    r"not (?:applicable|available|ascertained|asked|answered|stated|reported|recorded|known|given|measured|"
    r"specified|in universe)|suppressed|keine angabe|k\. ?a\.?|wei(?:ß|ss) nicht|(?:antwort )?verweigert|"
    r"trifft nicht zu|nicht erhoben|fehlend|fehlt|unbekannt|ne sait pas|nsp|refus|sans réponse|non-réponse|"
    r"manquant|no sabe|no contesta|no responde|ns/nc|n\.[sc]\.|sin datos?|non sa|non risponde|não sabe|weet niet"
)
MINUS_SIGNS = "-−–—‐‑‒﹣"
CURRENCY_SIGNS = "$¢£¤¥฿₠-⃀￥円元Ł"  # Ł and £ are one byte in two Windows code pages
_CURRENCY_WORDS = (
    "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|TRY|RUB|KRW|"
    r"S?Fr\.?|Rs\.?|[Kk]r\.?|zł|Kč|Ft|руб\.?"
)
_UNIT = rf"(?:[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|%|{_CURRENCY_WORDS})"
_SIGN = f"[+{re.escape(MINUS_SIGNS)}]"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type
_TO_PLAIN = _INVISIBLE | _FULL_WIDTH


class AmbiguousNumber(InputError):
    """`readings` holds the value with a decimal comma, then the value with a thousands mark."""

    def __init__(self, message: str, readings: tuple[float, float]) -> None:
        super().__init__(message)
        self.readings = readings


def is_missing(text: str) -> bool:
    """Blank, a usual marker, Stata's .a to .z with or without a reason, Eurostat's flagged colon, or "$ -"."""
    text = text.strip()
    return text.lower() in MISSING or _marked_missing().fullmatch(text) is not None


def means_missing(word: str) -> bool:
    """Whether a word that stands among numbers can be taken for a file's own way to write a missing one."""
    own_markers = (
        r"\W*|x+|m|absent|pending|withheld|none|nil|void|blank|empty|error|err|tb[acd]|n[./]? ?[dmrsv]\.?|"
        r"b?[dl]l|<? ?lo[dq]|dn[fs]"
    )
    return re.fullmatch(rf"(?i)\W*(?:{NO_ANSWER}|{own_markers})\W*", word) is not None


def parse_number(text: str, decimal: str) -> float | None:
    """The finite number that `text` spells with this decimal mark, exactly as float() rounds it."""
    match = _number_pattern(decimal).fullmatch(_bare(text))
    if match is None:
        return None
    signs = [sign for sign in match.group("lead", "inner", "trail", "open") if sign]
    if len(signs) > 1 or bool(match["open"]) != bool(match["close"]) or (match["group"] and match["exponent"]):
        return None
    whole = match["whole"] or "0"
    if match["group"]:
        whole = whole.replace(match["group"], "")
    exponent = (match["exponent"] or "0").replace("−", "-")
    value = float(f"{whole}.{match['fraction'] or 0}e{exponent}")
    if not math.isfinite(value):
        return None
    return -value if signs and signs[0] != "+" else value


def is_number(text: str) -> bool:
    return parse_number(text, ".") is not None or parse_number(text, ",") is not None


def unit_of(text: str) -> str:
    """The currency or percent sign that a number is written with, if any."""
    match = re.search(_UNIT, text)
    return match[0] if match else ""


def parse_typed(text: str) -> float:
    """One typed cell. NaN if it is blank or a missing marker."""
    if is_missing(text):
        return math.nan
    text = text.strip()
    with_point, with_comma = parse_number(text, "."), parse_number(text, ",")
    if with_point is not None and with_comma is not None and "," in text:
        raise AmbiguousNumber(
            tr("“{text}” could mean {decimal} or {thousands}. Type the one that you mean.").format(
                text=text, decimal=f"{with_comma:.15g}", thousands=f"{with_point:.15g}"
            ),
            (with_comma, with_point),
        )
    if with_point is not None:
        return with_point
    if with_comma is not None:
        return with_comma
    if re.fullmatch(r"[+-]?(inf(inity)?|∞|[\d.,]+e\+?\d+|\d{309,})", text, re.IGNORECASE):
        raise InputError(tr("“{text}” is too large to calculate with.").format(text=excerpt(text)))
    raise InputError(
        tr("“{text}” is not a number. Type one such as 12.5, or clear the cell.").format(text=excerpt(text))
    )


def _bare(text: str) -> str:
    """Without blanks around it, and without the ' or ="" that keep a spreadsheet's cell as text."""
    text = (text if text.isascii() else text.translate(_TO_PLAIN)).strip()
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text.removeprefix("'")


@cache
def _marked_missing() -> re.Pattern[str]:
    return re.compile(rf"\.[a-z](?::\s.*)?|: [a-z]{{1,3}}|{_UNIT}\s*[-–]|[-–]\s*{_UNIT}")


@cache
def _number_pattern(decimal: str) -> re.Pattern[str]:
    """A sign may lead, as in -$5, stand inside, as in $-5, or trail, as in 5-. Brackets are a minus too."""
    point = re.escape(decimal)
    group = r"[\s'’ʼ" + ("," if decimal == "." else ".") + "]"
    # Groups are of three digits, or in India of two before the last three.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>{group})(?:(?:\d{{3}}(?P=group))*|(?:\d\d(?P=group))+)\d{{3}}"
    return re.compile(
        rf"(?:(?P<lead>{_SIGN})\s*)?(?:{_UNIT}\s*)?(?:(?P<open>\()\s*(?:{_UNIT}\s*)?)?(?P<inner>{_SIGN})?"
        rf"(?={point}?\d)(?P<whole>{grouped}|\d+)?(?:{point}(?:(?P<fraction>\d+)|[-–—]{{1,2}}|(?<=\.)))?"
        rf"(?:[eE](?P<exponent>[-+−]?\d+))?"
        rf"(?P<trail>[-−])?(?:\s*{_UNIT})?(?:\s*(?P<close>\))(?:\s*{_UNIT})?)?"
    )

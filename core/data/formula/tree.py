"""A formula as a tree. It sees one row at a time, and never runs code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from core.data.formula.syntax import STRENGTHS, SUPERSCRIPTS, needs_backticks, needs_brackets
from core.digits import exact

COLUMN, NUMBER, TEXT = "a column", "a number", "a text"  # the leaves
_TYPED_SIGNS = {"*": "*", "/": "/", "^": "^", "negative": "-", "not": "not "}
_SHOWN_SIGNS = {**_TYPED_SIGNS, "*": " × ", "-": " − ", "negative": "−", "<=": " ≤ ", ">=": " ≥ ", "!=": " ≠ "}
_TO_SUPERSCRIPTS = str.maketrans("0123456789", SUPERSCRIPTS)


class Formula:
    """Immutable. Two formulas are equal where their trees are."""

    def __init__(self, operation: str, *arguments: Formula, value: str = "") -> None:
        self.operation = operation  # a leaf's kind, an operator or a function of `syntax`
        self.arguments = arguments
        self.value = value  # a leaf's name, digits or text
        self.column = value if operation == COLUMN else None  # its name, where the formula is nothing more
        self.depth: int = 1 + max((argument.depth for argument in arguments), default=0)
        self.text: str = self._typed()  # reads back as this very tree

    @staticmethod
    @lru_cache(maxsize=1024)  # a drag asks for the same few many times a frame
    def of_column(name: str) -> Formula:
        return Formula(COLUMN, value=name)

    @staticmethod
    def of_number(number: float) -> Formula:
        leaf = Formula(NUMBER, value=exact(float(abs(number))))
        return Formula("negative", leaf) if number < 0 else leaf

    @staticmethod
    def of_text(text: str) -> Formula:
        return Formula(TEXT, value=text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Formula({self.text})"

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those that it names, from left to right."""
        return tuple(dict.fromkeys(part.value for part in self.parts() if part.operation == COLUMN))

    def parts(self) -> Iterator[Formula]:
        """Itself, and everything inside it from left to right."""
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.arguments)

    def factors(self) -> list[Formula]:
        """What is multiplied, leaving divisors and signs aside; itself where it is no product."""
        if self.operation == "*":
            return self.arguments[0].factors() + self.arguments[1].factors()
        return self.arguments[0].factors() if self.operation in ("/", "negative") else [self]

    def substituted(self, replacements: Mapping[Formula, Formula]) -> Formula:
        if self in replacements or not self.arguments:
            return replacements.get(self, self)
        return Formula(self.operation, *[argument.substituted(replacements) for argument in self.arguments])

    def renamed(self, old: str, new: str) -> Formula:
        return self.substituted({Formula.of_column(old): Formula.of_column(new)})

    def to_power(self, power: int) -> Formula:
        return self if power == 1 else Formula("^", self, Formula.of_number(power))

    @property
    def as_power(self) -> tuple[Formula, int]:
        """x and 3 for x^3. Itself and 1 where it is no whole power from 2 to 99."""
        if self.operation == "^":
            base, exponent = self.arguments
            if exponent.operation == NUMBER and exponent.value.isdecimal() and 2 <= int(exponent.value) < 100:
                return base, int(exponent.value)
        return self, 1

    @cached_property
    def is_loose(self) -> bool:
        """Whether it needs brackets as a factor, as a sum or a condition does."""
        return needs_brackets("*", 0, self.operation)

    @property
    def ungrouped(self) -> Formula:
        """x for category(x), with or without a base."""
        return self.arguments[0].ungrouped if self.operation == "category" else self

    @cached_property
    def name(self) -> str:
        """As a label shows it: female × educ, or bill length²."""
        if self.operation == COLUMN:
            return self.value
        if self.operation == NUMBER:
            return _shown_number(float(self.value))
        if not self.arguments:
            return self.text
        names = [argument.name for argument in self.arguments]
        power = self.as_power[1]
        if power > 1:
            return self._bracketed(names)[0] + str(power).translate(_TO_SUPERSCRIPTS)
        return self._joined(names, _SHOWN_SIGNS)

    def _typed(self) -> str:
        if self.operation == COLUMN:
            return _enclosed(self.value, "`") if needs_backticks(self.value) else self.value
        if self.operation == TEXT:
            return _enclosed(self.value, '"')
        if self.operation == NUMBER:
            return self.value
        return self._joined([argument.text for argument in self.arguments], _TYPED_SIGNS)

    def _joined(self, written: Sequence[str], signs: Mapping[str, str]) -> str:
        if self.operation not in STRENGTHS:
            return f"{self.operation}({', '.join(written)})"
        sign, parts = signs.get(self.operation, f" {self.operation} "), self._bracketed(written)
        return sign + parts[0] if len(parts) == 1 else sign.join(parts)

    def _bracketed(self, written: Sequence[str]) -> list[str]:
        return [
            f"({text})" if needs_brackets(self.operation, place, self.arguments[place].operation) else text
            for place, text in enumerate(written)
        ]


def _shown_number(number: float) -> str:
    """3.1 for the single-precision number that stands for it."""
    is_single = not number.is_integer() and float(np.float32(number)) == number
    return exact(float(str(np.float32(number))) if is_single else number)


def _enclosed(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark

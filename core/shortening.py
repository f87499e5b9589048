"""Cuts names, cells and lists to a length that a label or a message can hold."""

from collections.abc import Sequence


def shortened(text: str, most: int) -> str:
    """At most so many characters, the closing … among them."""
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str) -> str:
    """A cell or a field as a message quotes it: short, and on one line."""
    return shortened(" ".join(text[:200].split()), 40)


def first_few(items: Sequence[str], most: int, count: int | None = None) -> str:
    """With … after them if there are more. `count` says how many, where `items` holds only the first."""
    count = len(items) if count is None else count
    return ", ".join(items[:most]) + (", …" if count > most else "")


def first_few_quoted(names: Sequence[str], most: int) -> str:
    return first_few([f"“{name}”" for name in names[:most]], most, len(names))

"""Marks text for Qt's translation tools, without importing Qt.

Give `tr` a literal and fill it in afterwards: tr("Row {row}").format(row=3).
"""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    return _translate(text)


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate

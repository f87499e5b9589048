"""Sets aside the lines of a text that start with #."""

from __future__ import annotations

import re
from collections.abc import Callable

from core.importing.cells import COMMENT_MARK, CellKind, kind_of

_LINES_LOOKED_AT = 2000
_KEPT = "\ufdd0"  # shields a header that starts with #; Unicode keeps it for a program's own use
_SURE_COMMENT = re.compile(r"^[ \t]*#+(?:[ \t](?![ \t]*[,;|]).*)?$", re.MULTILINE)
_ANY_COMMENT = re.compile(r"^[ \t]*#(?!#*[,;\t|]|[A-Z/0]{2,6}[!?]?(?:[,;\t| ]|$)).*$", re.MULTILINE)  # not #N/A
_OPENS_CELL = re.compile(r'(?:[^#].*[,;\t])?"[^"]+$')
_PROSE = re.compile(r": |^[^,;|\t]* (the|of|from|for|by|and|in|up|are|is)( [^,;|\t]*)?$")
_STARTS_WITH_NUMBER = re.compile(r'\s*"?[-+.]?\d')
_HEADER_MARK = re.compile(r"^[ \t]*#+ *(?! *of\b)(?=[^\W\d]|\")")  # "# of polls" is a name


def as_comment(line: str) -> str:
    """Its quotation marks are made harmless, since they need not pair up."""
    return COMMENT_MARK + line.replace('"', "”")


class Comments:
    """Learns from the start of a text which of its lines are comments."""

    def __init__(self, head: str) -> None:
        lines = [line for line in head.split("\n")[:_LINES_LOOKED_AT] if line.strip()] if "#" in head else []
        rows = [line for line in lines if not line.lstrip().startswith("#") and any(map(str.isdigit, line))]
        # "#1 Ann" and "#ff0000" can start a row, unless rows start with numbers.
        numbers_lead = 2 * sum(bool(_STARTS_WITH_NUMBER.match(row)) for row in rows) > len(rows)
        self._comment = _ANY_COMMENT if numbers_lead else _SURE_COMMENT
        self._applies = bool(rows) or not lines  # otherwise the rows themselves start with #

    def blanked(self, text: str) -> str:
        return self._replaced(text, lambda _: "")

    def marked(self, text: str) -> str:
        return self._replaced(text, lambda comment: as_comment(comment[0]))

    def with_header(self, head: str, count_cells: Callable[[str], int], header_row: int | None) -> str:
        """Takes the # off the comment directly above the data, if it has a name for every column."""
        lines = head.split("\n")
        at = self._commented_header(lines[:_LINES_LOOKED_AT], count_cells) if header_row is None else header_row - 1
        if at is None or not 0 <= at < len(lines) or not self._applies or not self._comment.match(lines[at]):
            return head
        names = _HEADER_MARK.sub(lambda mark: " " * len(mark[0]), lines[at])
        lines[at] = names if names != lines[at] else _KEPT + names
        return "\n".join(lines)

    def _commented_header(self, lines: list[str], count_cells: Callable[[str], int]) -> int | None:
        worded = [at for at, line in enumerate(lines) if any(map(str.isalnum, line))]
        comments = [at for at in worded if self._comment.match(lines[at])]
        first_row = next((at for at in worded if at not in comments), 0)
        above = [at for at in comments if at < first_row]
        if not above or not any(kind_of(word) is CellKind.NUMBER for word in re.split(r'[\s,;|"]+', lines[first_row])):
            return None
        names = _HEADER_MARK.sub("", lines[above[-1]])
        is_sentence = names.rstrip().endswith((".", ":")) or _PROSE.search(names)
        return above[-1] if count_cells(names) == count_cells(lines[first_row]) and not is_sentence else None

    def _replaced(self, text: str, replacement: Callable[[re.Match[str]], str]) -> str:
        if not self._applies or "#" not in text:
            return text

        def unless_in_cell(comment: re.Match[str]) -> str:
            line_above = text[text.rfind("\n", 0, max(0, comment.start() - 1)) + 1 : comment.start()]
            ends_quoted_cell = comment[0].count('"') % 2 and _OPENS_CELL.match(line_above)
            return comment[0] if ends_quoted_cell else replacement(comment)

        return self._comment.sub(unless_in_cell, text).replace(_KEPT, "")

"""One painting of the rows that are in view. It takes them in one pass, since a drag changes many cells each frame."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QRegion

from core.data.changes import changes_of
from core.data.dataset import Rows
from core.text.row_sentences import why_left_out
from gui.common import theme
from gui.table.model import are_among
from gui.table.pinning import Strip
from gui.table.style import PADDING, RIGHT, colour_of, paint_change_mark
from gui.table.table_column import TableColumn

if TYPE_CHECKING:
    from gui.table.grid import Grid

_REASON_TYPE = 10  # the size of the word that says why a row is left out


class _RowStyle(NamedTuple):
    is_bold: bool
    is_struck: bool
    colour: QColor | None  # None for the column's own


@cache
def _cell_font(look: theme.Theme, bold: bool, struck: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont(look.font(theme.SMALL, bold))
    font.setStrikeOut(struck)
    return font, QFontMetrics(font)


class Painting:
    def __init__(self, grid: Grid, painter: QPainter, rows: Rows, top: int) -> None:
        self._grid, self._painter, self._rows, self._top = grid, painter, rows, top
        self._look, self._contents = theme.current(), grid.table.contents
        self._height = grid.verticalHeader().defaultSectionSize()
        self._selected = are_among(rows, grid.workspace.selection)
        self._faint = theme.translucent(self._look.colours.muted, 0.6)

    def paint_rows(self) -> None:
        colours, width = self._look.colours, self._grid.viewport().width()
        rule = QColor(colours.track)
        for line, is_selected in enumerate(self._selected):
            top = self._top + line * self._height
            if is_selected:
                self._painter.fillRect(0, top, width, self._height, QColor(colours.selected))
            self._painter.fillRect(0, top + self._height - 1, width, 1, rule)

    def paint_cells(self, strips: list[Strip], dirty: QRegion) -> None:
        table, styles = self._grid.table, self._row_styles()
        of_fit = [table.columns[strip.column] for strip in strips if strip.column in table.layout.outcomes]
        outcomes = dict(zip(of_fit, self._contents.texts(of_fit, self._rows), strict=True))  # they share their work
        for strip in strips:
            box = dirty.intersected(strip.seen_part(self._top, len(self._rows) * self._height)).boundingRect()
            if box.isEmpty():
                continue
            lines = range((box.top() - self._top) // self._height, (box.bottom() - self._top) // self._height + 1)
            column, rows = table.columns[strip.column], self._rows[lines.start : lines.stop]
            if column.outcome:
                cells = outcomes[column][lines.start : lines.stop]
            else:
                cells = self._contents.texts([column], rows)[0]
            self._paint_texts(strip, column, dict(zip(lines, cells, strict=True)), styles)
            if column.name is not None:
                self._paint_marks(strip, column, lines, rows)
            elif strip.column == table.layout.outcomes.stop - 1 and column.outcome:
                self._paint_reasons(strip, lines, rows)

    def _row_styles(self) -> list[_RowStyle]:
        sample, colours, rows = self._contents.analysis.sample, self._look.colours, self._rows
        is_only = len(self._grid.workspace.selection) == 1
        flags = (
            self._contents.data.excluded[rows].tolist(),
            sample.passes[rows].tolist(),
            sample.held_out[rows].tolist(),
        )
        styles: list[_RowStyle] = []
        for is_selected, is_excluded, passes, is_held_out in zip(self._selected, *flags, strict=True):
            colour = None
            if not passes:
                colour = self._faint
            elif is_excluded or is_held_out:
                colour = QColor(colours.muted if is_excluded else colours.accent)
            styles.append(_RowStyle(is_only and is_selected, is_excluded, colour))
        return styles

    def _paint_texts(self, strip: Strip, column: TableColumn, cells: dict[int, str], styles: list[_RowStyle]) -> None:
        painter, contents, mark_room = self._painter, self._contents, self._grid.mark_room(column)
        holds_words, own_colour = contents.holds_words(column), QColor(colour_of(column, contents))
        stored = None if column.name is None else contents.data[column.name]
        is_whole, style, widest = strip.seen_to - strip.seen_from == strip.width, None, 0
        for line, text in cells.items():
            wanted = styles[line]
            if stored and stored.meaning.missing_codes and not stored.present[self._rows[line]]:
                wanted = wanted._replace(colour=self._faint)
            if wanted != style:
                style = wanted
                font, metrics = _cell_font(self._look, style.is_bold, style.is_struck)
                painter.setFont(font)
                painter.setPen(style.colour or own_colour)
                baseline = self._top + (self._height + metrics.capHeight()) // 2
            if holds_words:
                left = max(strip.left + mark_room, strip.seen_from) + PADDING
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, strip.seen_to - left - 2)
                if text == "…":
                    continue
            else:
                advance = metrics.horizontalAdvance(text)
                widest, left = max(widest, advance), strip.left + strip.width - PADDING - advance
                if not is_whole and not strip.shows(left, left + advance):
                    text = "…" if text else ""  # half a number would be a wrong one
                    left += advance - metrics.horizontalAdvance(text)
                    if not strip.shows(left, strip.left + strip.width - PADDING):
                        continue
            painter.drawText(QPointF(left, baseline + line * self._height), text)
        self._grid.widths.need(column, strip.width, widest + mark_room)

    def _paint_marks(self, strip: Strip, column: TableColumn, lines: range, rows: Rows) -> None:
        """Of the rows' groups, and of the cells that differ from the source."""
        if (room := self._grid.mark_room(column)) and strip.shows(strip.left + PADDING, strip.left + PADDING + room):
            for line, row in zip(lines, rows.tolist(), strict=True):
                centre = QPointF(strip.left + PADDING + room / 4, self._top + (line + 0.5) * self._height)
                self._grid.group_marks.paint(self._painter, centre, row)
        changed = changes_of(self._contents.data).cells.get(column.name or "")
        if changed is not None:
            for line, is_changed in zip(lines, are_among(rows, changed), strict=True):
                if is_changed:
                    paint_change_mark(self._painter, strip.seen_to, self._top + line * self._height)

    def _paint_reasons(self, strip: Strip, lines: range, rows: Rows) -> None:
        """A row that is left out says why, in the place of its residual."""
        painter, analysis = self._painter, self._contents.analysis
        for place in np.flatnonzero(~analysis.sample.used[rows]).tolist():
            if absence := why_left_out(analysis, rows[place]):
                painter.setFont(self._look.font(_REASON_TYPE))
                painter.setPen(QColor(self._look.colours.muted))
                box = strip.seen_part(self._top + lines[place] * self._height, self._height).adjusted(0, 0, -3, 0)
                word = painter.fontMetrics().elidedText(absence.word, Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(box, RIGHT, word)

"""The table as Qt asks for it. A *line* is a place on screen, and a *row* one in the data; sorting tells them apart."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from core.data.changes import changes_of, values_as_read
from core.data.dataset import Cell, Column, Rows
from core.editing.edits import append_row, set_row
from core.errors import InputError
from core.shortening import shortened
from core.text.row_sentences import why_left_out
from core.translation import tr
from gui.common.widgets import tooltip
from gui.table.contents import Contents, cell_texts
from gui.table.table_column import ColumnLayout, TableColumn
from gui.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _TOOLTIP, _SPOKEN = _Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole, _Role.AccessibleTextRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_TOP = QModelIndex()


def contents_of(workspace: Workspace) -> Contents:
    return Contents(workspace.analysis, workspace.view.squares, workspace.numbers_hidden)


def are_among(rows: Rows, ascending: Rows) -> list[bool]:
    """For a few rows, however many the others are."""
    places = np.searchsorted(ascending, rows).tolist()
    return [at < len(ascending) and ascending[at] == row for at, row in zip(places, rows.tolist(), strict=True)]


class TableModel(QAbstractTableModel):
    refused = Signal(QModelIndex, InputError)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.contents = contents_of(workspace)
        self.layout = ColumnLayout((), 0, range(0))
        self.order: Rows | None = None  # the row on each line, while the table is sorted
        self._lines: Rows | None = None
        self._count = 1

    @property
    def columns(self) -> tuple[TableColumn, ...]:
        return self.layout.columns

    def show(self, contents: Contents, layout: ColumnLayout, order: Rows | None) -> bool:
        """Says whether lines or columns mean others now, and then Qt has forgotten the cursor and the selection."""
        count = len(contents.data) + 1  # the blank last line adds a row
        if layout.columns != self.columns or order is not self.order:
            self.beginResetModel()
            self._lines = self._lines if order is self.order else None
            self.contents, self.layout, self.order, self._count = contents, layout, order, count
            self.endResetModel()
            return True
        earlier, self.contents, self.layout = self.contents, contents, layout
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_TOP, count, self._count - 1)
            self._count = count
            self.endRemoveRows()
        if contents != earlier:
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.columns) - 1))
        return False

    def rows_on(self, lines: Rows) -> Rows:
        return lines if self.order is None else self.order[lines]

    def row_on(self, line: int) -> int:
        """The blank last line stays last."""
        return int(self.order[line]) if self.order is not None and 0 <= line < len(self.order) else line

    def lines_of(self, rows: Rows) -> Rows:
        """Ascending, for ascending rows."""
        if self.order is None:
            return rows
        if self._lines is None:
            self._lines = np.empty_like(self.order)
            self._lines[self.order] = np.arange(len(self.order))
        return np.sort(self._lines[rows])

    def line_of(self, row: int) -> int:
        return int(self.lines_of(np.array([row]))[0]) if row < self._count - 1 else self._count - 1

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.isValid() and self.contents.is_typed(self.columns[index.column()]) else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(self.row_on(section) + 1) if role == _DISPLAY and section < self._count - 1 else None
        if role not in (_DISPLAY, _SPOKEN, _TOOLTIP) or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        title = self.contents.title(column)
        return tooltip(self.contents.explanation(column) or title) if role == _TOOLTIP else title

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _SPOKEN, _TOOLTIP) or not index.isValid():
            return None
        row, column = self.row_on(index.row()), self.columns[index.column()]
        if row >= len(self.contents.data):
            return ""
        if role == _TOOLTIP:
            return tooltip(" ".join(self._remarks(row, column)))
        if role != _EDIT:
            return self.contents.texts([column], np.array([row]))[0][0]
        cells = self.contents.values([column], np.array([row]))[0]
        value = cells.values.item(0)
        if isinstance(value, str):
            return value
        return "" if math.isnan(value) else cells.meaning.word_for(value) or value

    def _remarks(self, row: int, column: TableColumn) -> list[str]:
        data, rows, remarks = self.contents.data, np.array([row]), []
        if column.name is not None:
            stored, changes = data[column.name], changes_of(data)
            if not stored.is_numeric and stored.values[row]:
                remarks.append(f"“{shortened(stored.values[row], 500)}”")
            if stored.values[row] in stored.meaning.missing_codes:
                remarks.append(tr("This code counts as missing."))
            if stored.name in changes.cells and are_among(rows, changes.cells[stored.name])[0]:
                was = cell_texts(Column("", values_as_read(data, stored.name, rows), meaning=stored.meaning))[0]
                remarks.append(tr("Changed: the source has {value}.").format(value=was or tr("no value")))
            if are_among(rows, changes.added_rows)[0]:
                remarks.append(tr("This row is not in the source."))
        if absence := why_left_out(self.contents.analysis, row):
            remarks.append(absence.sentence)
        return remarks

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        from core.importing.typed import parse_cell

        column = self.columns[index.column()]
        if role != _EDIT or column.name is None or not self.contents.is_typed(column):
            return False
        data, row = self._workspace.state.data, self.row_on(index.row())
        stored = data[column.name]
        try:
            cell: Cell = parse_cell(str(value), stored.meaning) if stored.is_numeric else str(value).strip()
        except InputError as error:
            self.refused.emit(self.index(index.row(), index.column()), error)
            return False
        old = stored.values[row] if row < len(data) else stored.missing
        are_both_missing = not isinstance(cell, str) and math.isnan(cell) and math.isnan(float(old))
        if cell == old or are_both_missing:
            return True
        edit = set_row(row, {stored.name: cell}) if row < len(data) else append_row(data, {stored.name: cell})
        return self._workspace.apply(edit, tr("edit a cell"), select=[row])

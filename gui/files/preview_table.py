"""The two read-only tables of the preview."""

import math
from collections.abc import Callable, Container, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from core.data.dataset import Column, Dataset
from core.importing.imported import Preview
from core.translation import tr
from gui.common import theme

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_FITTED_COLUMNS, _WIDEST = 12, 190


class PreviewTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setStyleSheet(f"QTableView {{ gridline-color: {theme.current().colours.track}; }}")
        self.verticalHeader().setDefaultSectionSize(theme.current().px(24))
        self.horizontalHeader().setResizeContentsPrecision(20)
        self._cells = _Cells(self)
        self.setModel(self._cells)

    def show_as_written(self, preview: Preview) -> None:
        raw = preview.raw
        headers = [str(place + 1) for place in range(len(raw[0]) if raw else 0)]
        header_row = (preview.options.header_row or 0) - 1
        self._cells.replace(headers, len(raw), lambda row, column: raw[row][column], bold={header_row})
        self._fit_columns()

    def show_as_read(self, data: Dataset) -> None:
        columns = data.columns
        self._cells.replace(
            [f"{column.name}\n{_kind(column)}" for column in columns],
            len(data),
            lambda row, column: _text(columns[column], row),
            numeric={place for place, column in enumerate(columns) if column.is_numeric},
            excluded=set(data.excluded.nonzero()[0].tolist()),
        )
        self._fit_columns()

    def _fit_columns(self) -> None:
        for column in range(min(self._cells.columnCount(), _FITTED_COLUMNS)):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(max(self.columnWidth(column) + 12, 64), _WIDEST))


def _kind(column: Column) -> str:
    if not column.is_numeric:
        return tr("text")
    if column.meaning.time:
        return tr("dates") if column.meaning.is_date else tr("durations")
    return tr("category") if column.is_category else tr("numbers")


def _text(column: Column, row: int) -> str:
    """Numbers have no thousands marks, so that each can be read in only one way."""
    value = column.values.item(row)
    if not column.is_numeric:
        return str(value)
    if math.isnan(value):
        return tr("missing")
    if not column.present[row]:
        return tr("missing ({code})").format(code=column.meaning.name_of(value))
    return column.meaning.name_of(value)


class _Cells(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.replace((), 0, lambda row, column: "")

    def replace(
        self,
        headers: Sequence[str],
        rows: int,
        text: Callable[[int, int], str],
        numeric: Container[int] = (),
        bold: Container[int] = (),
        excluded: Container[int] = (),
    ) -> None:
        self._headers, self._rows, self._text = headers, rows, text
        self._numeric, self._bold, self._excluded = numeric, bold, excluded
        self.beginResetModel()
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self._rows

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        return self._headers[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if role == _Role.DisplayRole:
            return self._text(row, column)[:200]
        if role == _Role.TextAlignmentRole and column in self._numeric:
            return _Align.AlignRight | _Align.AlignVCenter
        if role == _Role.FontRole and row in self._bold:
            return theme.current().font(bold=True)
        if role == _Role.ForegroundRole and row in self._excluded:
            return QColor(theme.current().colours.muted)
        return None

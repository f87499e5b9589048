"""Typing in the table, and moving on."""

from typing import Any

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QLineEdit,
    QStyledItemDelegate,
    QWidget,
)

from core.digits import exact
from core.translation import tr
from gui.common import theme
from gui.table.following import FollowingTable
from gui.table.leaving import OnLeaving
from gui.table.model import Index
from gui.table.table_column import TableColumn
from gui.workspace import Workspace

_Hint = QAbstractItemDelegate.EndEditHint
_Move = QAbstractItemView.CursorAction
_Select = QItemSelectionModel.SelectionFlag


class _Editor(QStyledItemDelegate):
    """A plain line of text with every digit; Qt's own number editor would round and use the locale."""

    def __init__(self, view: "DataTable") -> None:
        super().__init__(view)
        self._view = view
        self.was_refused = False

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setFont(theme.current().font(theme.SMALL))
        editor.setAccessibleName(str(index.model().headerData(index.column(), Qt.Orientation.Horizontal)))
        OnLeaving(editor, self._view.commit)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(0, 0, max(theme.current().px(90) - option.rect.width(), 0), 0))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        value = index.data(Qt.ItemDataRole.EditRole)
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(exact(value) if isinstance(value, float) else value)
            editor.setProperty("opened with", editor.text())

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != editor.property("opened with"):
            editor.setProperty("opened with", editor.text())  # losing the focus would commit it again
            self.was_refused = not model.setData(index, editor.text())


class DataTable(FollowingTable):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("data_table")
        self.setAccessibleName(tr("Data"))
        self._editor = _Editor(self)
        self.setItemDelegate(self._editor)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.AnyKeyPressed | triggers.DoubleClicked | triggers.EditKeyPressed)
        self._tab_origin: int | None = None  # Enter goes back to the column where tabbing began
        self.pressed.connect(self._forget_tab_origin)
        workspace.settling.connect(self.commit)

    def commit(self) -> None:
        """Take what is being typed, before a command that would leave it behind."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def top_cell(self, column: int) -> QModelIndex:
        """The highest one in view."""
        return self.table.index(max(self.rowAt(0), 0), column)

    def go_to_column(self, name: str) -> None:
        """To its first cell, where typing or a paste would begin."""
        self.setCurrentIndex(self.table.index(0, self.table.columns.index(TableColumn(name))))
        self.setFocus()

    def _forget_tab_origin(self) -> None:
        self._tab_origin = None

    def moveCursor(self, move: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab skips the computed columns, and leaves the table at either end."""
        if move not in (_Move.MoveNext, _Move.MovePrevious) or not self.currentIndex().isValid():
            self._tab_origin = None
            return super().moveCursor(move, modifiers)
        row, column = self.currentIndex().row(), self.currentIndex().column()
        step = 1 if move == _Move.MoveNext else -1
        typed = [place for place, each in enumerate(self.table.columns) if self.table.contents.is_typed(each)][::step]
        ahead = [index for index in typed if (index - column) * step > 0]
        if not ahead:
            self._tab_origin = None
        elif self._tab_origin is None and step > 0:
            self._tab_origin = column
        return self.table.index(row, ahead[0]) if ahead else self.table.index(row + step, typed[0])

    def _move_down(self, step: int) -> None:
        current = self.currentIndex()
        column = current.column() if self._tab_origin is None else self._tab_origin
        self._tab_origin = None
        row = min(max(current.row() + step, 0), self.table.rowCount() - 1)
        self.selectionModel().setCurrentIndex(self.table.index(row, max(column, 0)), _Select.ClearAndSelect)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        refused, self._editor.was_refused = self._editor.was_refused, False
        editor.removeEventFilter(self._editor)  # Qt forgets this where the edit has rearranged the table
        super().closeEditor(editor, _Hint.NoHint)
        self.show_waiting_order()
        if refused:
            return
        if hint == _Hint.SubmitModelCache:
            self._move_down(1)
        elif hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            move = _Move.MoveNext if hint == _Hint.EditNextItem else _Move.MovePrevious
            if (index := self.moveCursor(move, Qt.KeyboardModifier.NoModifier)).isValid():
                self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not editing:
                self._move_down(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            event.ignore()  # the panel's
        elif event.key() == Qt.Key.Key_F2 and not editing:  # on a Mac, Qt's own key for this is Enter
            self.edit(self.currentIndex(), QAbstractItemView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing on a computed cell would otherwise search a million rows."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

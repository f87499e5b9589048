"""The table with its footer, and the commands on cells and columns."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMenu, QVBoxLayout

from core.edits import Batch, RenameColumn, SetCells, add_column, delete_column, unused_name
from core.errors import InputError
from core.files.numbers import AmbiguousNumber
from core.files.options import AmbiguousFile, ReadOptions
from core.formatting import exact
from core.translation import tr
from gui import row_commands
from gui.banner import Banner, Message, Offer
from gui.table.footer import Footer
from gui.table.view import DataTable
from gui.widgets import add_action
from gui.workspace import Workspace

_OWN_CELLS = "application/x-rsquared-lab-cells"  # marks text about which nothing need be guessed


class TablePanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("surface", "card")
        self._workspace = workspace
        self.view = DataTable(workspace)
        self.refusal = Banner(self, stacked=True)  # floats under the cell that it is about
        self._name_editor: QLineEdit | None = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 3, 2, 4)
        layout.setSpacing(0)
        layout.addWidget(self.view, 1)
        layout.addWidget(Footer(self.view))
        self.setFocusProxy(self.view)
        self.setMinimumWidth(180)

        header = self.view.horizontalHeader()
        header.sectionDoubleClicked.connect(self.rename_column)
        for widget in (self.view, header, self.view.verticalHeader()):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(lambda at: self._show_menu(self.view.viewport().mapToGlobal(at)))
        header.customContextMenuRequested.connect(self._show_column_menu)
        self.view.verticalHeader().customContextMenuRequested.connect(self._show_row_menu)
        self.view.table.refused.connect(self._refuse)
        self.view.pressed.connect(self.refusal.dismiss)
        workspace.edited.connect(self.refusal.dismiss)
        workspace.opened.connect(self.refusal.dismiss)
        self.view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keys that Qt's view would handle for one cell only."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if watched is not self.view:
            if event.key() == Qt.Key.Key_Escape:
                self._close_name_editor()
            return event.key() == Qt.Key.Key_Escape
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Alt):
            self.refusal.dismiss()
        keys = QKeySequence.StandardKey
        for key, command in ((keys.Copy, self.copy), (keys.Cut, self.cut), (keys.Paste, self.paste)):
            if event.matches(key):
                command()
                return True
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear()
            return True
        return False

    def _refuse(self, index: QModelIndex, error: InputError) -> None:
        offers: list[Offer] = []
        if isinstance(error, AmbiguousNumber):
            offers = [(exact(value), partial(self.view.table.setData, index, value)) for value in error.readings]
        self._tell_at(index, Message(str(error), offers, is_error=True))

    def _tell_at(self, index: QModelIndex, message: Message) -> None:
        self.refusal.tell(message)
        cell = self.view.visualRect(index).translated(self.view.viewport().mapTo(self, QPoint()))
        width = self.width() - 12
        box = QRect(6, cell.bottom() + 2, width, self.refusal.heightForWidth(width))
        if box.bottom() > self.height():
            box.moveBottom(min(cell.top(), self.height()) - 2)
        box.moveTop(max(box.top(), 0))
        self.refusal.setGeometry(box)
        self.refusal.raise_()

    def copy(self) -> None:
        from core.clipboard import block_text

        rows, table = self.view.selected_rows(), self.view.table
        if len(rows):
            columns = table.columns([table.fields[column] for column in self.view.selected_columns()], rows)
            is_whole_table = len(rows) > 1 and len(rows) == len(self._workspace.state.data)
            cells = QMimeData()
            cells.setText(block_text(columns, with_names=is_whole_table))
            cells.setData(_OWN_CELLS, b"names" if is_whole_table else b"cells")
            QApplication.clipboard().setMimeData(cells)

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        """Whole rows go away; other cells become missing."""
        view, data = self.view, self._workspace.state.data
        blocks = view.selected_blocks()
        if all(block.width() == len(view.table.fields) for block in blocks):
            row_commands.delete_rows(self._workspace)
            return
        edits = []
        for block in blocks:
            rows = np.arange(block.top(), min(block.bottom() + 1, len(data)))
            for field in view.table.fields[block.left() : block.right() + 1]:
                if field.name is not None and data[field.name].present[rows].any():
                    edits.append(SetCells(field.name, rows, data[field.name].missing))
        if edits:
            self._workspace.apply(Batch(*edits), tr("clear cells"))

    def paste(self) -> None:
        options, cells = ReadOptions(), QApplication.clipboard().mimeData()
        if cells and cells.hasFormat(_OWN_CELLS):
            options = ReadOptions(
                header_row=int(cells.data(_OWN_CELLS).data() == b"names"), separator="\t", decimal="."
            )
        self._paste(QApplication.clipboard().text(), options)

    def _paste(self, text: str, options: ReadOptions) -> None:
        from core.clipboard import paste

        workspace, table = self._workspace, self.view.table
        blocks = self.view.selected_blocks()
        corner = blocks[0].topLeft() if blocks else self.view.currentIndex()
        corner = table.index(max(corner.row(), 0), max(corner.column(), 0))
        targets = [field.name for field in table.fields[corner.column() :] if field.name is not None]
        try:
            if table.fields[corner.column()].name is None:
                raise InputError(tr("This column is computed. Paste into a column of data."))
            pasted = paste(workspace.state, text, corner.row(), targets, options)
        except InputError as error:
            offers: list[Offer] = []
            if isinstance(error, AmbiguousFile):
                for choice in error.choices:
                    settled = ReadOptions(**{**vars(options), error.option: choice})
                    offers.append((_choice_text(error.option, choice), partial(self._paste, text, settled)))
            self._tell_at(corner, Message(str(error), offers, is_error=True))
            return
        if workspace.apply(pasted.edit, tr("paste"), [] if pasted.is_new_table else None) and pasted.notes:
            workspace.tell(" ".join(pasted.notes))

    def add_column(self, text: bool) -> None:
        data = self._workspace.state.data
        name = unused_name(data)
        if self._workspace.apply(add_column(data, name, text), tr("add a column")):
            column = next(i for i, field in enumerate(self.view.table.fields) if field.name == name)
            self.view.setCurrentIndex(self.view.table.index(max(self.view.rowAt(0), 0), column))
            self.rename_column(column)

    def delete_column(self) -> None:
        if name := self._column_name(self.view.currentIndex().column()):
            try:
                self._workspace.apply(delete_column(self._workspace.state, name), tr("delete a column"))
            except InputError as error:
                self._workspace.tell(str(error), is_error=True)

    def rename_column(self, column: int | None = None) -> None:
        """In place, over the header."""
        column = self.view.currentIndex().column() if column is None else column
        if not (name := self._column_name(column)):
            return
        self._close_name_editor()
        header = self.view.horizontalHeader()
        self.view.scrollTo(self.view.table.index(max(self.view.rowAt(0), 0), column))
        self._name_editor = editor = QLineEdit(name, self)
        editor.setAccessibleName(tr("Column name"))
        box = QRect(0, 0, max(header.sectionSize(column), 120), header.height())
        box.moveTopLeft(header.mapTo(self, QPoint(header.sectionViewportPosition(column), 0)))
        box.moveRight(min(box.right(), self.width() - 4))
        editor.setGeometry(box)
        editor.selectAll()
        editor.installEventFilter(self)
        editor.editingFinished.connect(partial(self._finish_renaming, name))
        editor.show()
        editor.setFocus()

    def _column_name(self, column: int) -> str | None:
        name = self.view.table.fields[column].name if column >= 0 else None
        if name is None:
            self._workspace.tell(tr("Choose a cell in a column of data first."), is_error=True)
        return name

    def _finish_renaming(self, old: str) -> None:
        new = self._close_name_editor()
        if new is not None and new != old and old in self._workspace.state.data.names:
            self._workspace.apply(RenameColumn(old, new), tr("rename a column"))

    def _close_name_editor(self) -> str | None:
        editor, self._name_editor = self._name_editor, None
        if editor is None:
            return None
        if editor.hasFocus():
            self.view.setFocus()
        editor.hide()
        editor.deleteLater()
        return editor.text().strip()

    def add_column_commands(self, menu: QMenu) -> None:
        add_action(menu, tr("Add a column of &numbers"), partial(self.add_column, False))
        add_action(menu, tr("Add a column of te&xt"), partial(self.add_column, True))
        add_action(menu, tr("Rena&me the column"), self.rename_column)
        add_action(menu, tr("Delete the co&lumn"), self.delete_column)

    def _show_column_menu(self, at: QPoint) -> None:
        header = self.view.horizontalHeader()
        if (column := header.logicalIndexAt(at)) >= 0:
            self.view.setCurrentIndex(self.view.table.index(max(self.view.rowAt(0), 0), column))
        menu = self._menu()
        self.add_column_commands(menu)
        menu.popup(header.mapToGlobal(at))

    def _show_row_menu(self, at: QPoint) -> None:
        header = self.view.verticalHeader()
        if (row := header.logicalIndexAt(at)) >= 0 and row not in self._workspace.selection:
            self.view.selectRow(row)
        self._show_menu(header.mapToGlobal(at))

    def _show_menu(self, at: QPoint) -> None:
        menu = self._menu()
        add_action(menu, tr("Copy"), self.copy)
        add_action(menu, tr("Paste"), self.paste)
        menu.addSeparator()
        add_action(menu, tr("Insert a row"), partial(row_commands.insert_row, self._workspace))
        row_commands.add_to_menu(menu, self._workspace)
        self.add_column_commands(menu)
        menu.popup(at)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu


def _choice_text(option: str, choice: str) -> str:
    if option == "decimal":
        return tr("Decimal comma") if choice in (",", "comma") else tr("Decimal point")
    return choice

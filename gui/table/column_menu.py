"""The commands for columns, as the Edit menu and the table's own menus list them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from core.data.changes import changes_of
from core.editing.staging import WindowPart
from core.translation import tr
from gui import row_commands
from gui.common.widgets import add_action, fill_when_shown
from gui.table import column_commands
from gui.table.table_column import RowOutcome
from gui.table.view import DataTable


class ColumnMenu:
    def __init__(self, view: DataTable, look_at: Callable[[int, bool], None]) -> None:
        self._view, self._workspace, self._look_at = view, view.workspace, look_at

    def add_to_menu_bar(self, menu: QMenu) -> None:
        """What depends on the cursor is listed anew each time, in a menu of its own."""
        self._add_new_columns(menu)
        add_action(menu, tr("&Look at the column"), self._look, "Alt+Down")
        self._add_rename_and_delete(menu)
        more = QMenu(tr("More for this column"), menu)
        fill_when_shown(more, self._add_for_cursor)
        menu.addMenu(more)
        menu.addSeparator()
        restore = add_action(menu, tr("Re&store the data as read"), partial(row_commands.restore_data, self._workspace))
        menu.aboutToShow.connect(partial(self._enable, more, restore))

    def _enable(self, more: QMenu, restore: QAction) -> None:
        more.setEnabled(self._view.currentIndex().isValid())
        restore.setEnabled(bool(changes_of(self._workspace.state.data)))

    def add_to(self, menu: QMenu) -> None:
        """For a context menu."""
        if (place := self._view.currentIndex().column()) >= 0:
            if self._view.table.contents.is_shown(self._view.table.columns[place]):
                add_action(menu, tr("&Look at the column"), self._look)
            self._add_for_cursor(menu)
            if self._view.table.columns[place].name is not None:
                self._add_rename_and_delete(menu)
            menu.addSeparator()
        self._add_new_columns(menu)

    def _look(self) -> None:
        if self._view.isVisible():
            self._look_at(max(self._view.currentIndex().column(), 0), True)

    def _add_new_columns(self, menu: QMenu) -> None:
        view = self._view
        add_action(menu, tr("Add a column of &numbers"), partial(column_commands.add_blank, view, False))
        add_action(menu, tr("Add a column of te&xt"), partial(column_commands.add_blank, view, True))
        add_action(menu, tr("Add a computed colu&mn…"), partial(column_commands.edit_formula, view, None))
        kept = QMenu(tr("&Keep as a column"), menu)
        for text, outcome in (
            (tr("The &predictions, ŷ"), RowOutcome.FITTED),
            (tr("The &residuals"), RowOutcome.RESIDUAL),
        ):
            add_action(kept, text, partial(column_commands.keep_outcome, view, outcome))
        menu.addMenu(kept)
        menu.aboutToShow.connect(lambda: kept.setEnabled(self._shows_the_fit()))

    def _shows_the_fit(self) -> bool:
        return self._workspace.staging.shows(WindowPart.FITTED_COLUMNS) and not self._workspace.numbers_hidden

    def _add_rename_and_delete(self, menu: QMenu) -> None:
        view = self._view
        add_action(menu, tr("R&ename the column"), lambda: column_commands.rename(view, view.currentIndex().column()))
        add_action(menu, tr("Delete t&he column"), partial(column_commands.delete, view))

    def _add_for_cursor(self, menu: QMenu) -> None:
        from gui.table.meaning_menu import add_meaning_menus

        view = self._view
        column = view.table.columns[max(view.currentIndex().column(), 0)]
        if view.table.contents.is_shown(column):
            add_action(menu, tr("Sort &up"), partial(view.sort_by, column))
            add_action(menu, tr("Sort &down"), partial(view.sort_by, column, True))
        if view.sorting:
            add_action(menu, tr("Un&sort"), partial(view.sort_by, None))
        menu.addSeparator()
        if column.name is None:
            return
        if view.table.contents.is_typed(column):
            add_meaning_menus(menu, self._workspace, column.name)
        else:
            add_action(menu, tr("Change the &formula…"), partial(column_commands.edit_formula, view, column.name))
            add_action(menu, tr("Turn into plain &values"), partial(column_commands.make_plain, view, column.name))

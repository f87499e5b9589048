"""What can be done to the selected rows, from the table, the plot and the Edit menu alike."""

from functools import partial

from PySide6.QtWidgets import QMenu

from core.data.changes import changes_of
from core.editing.edits import DeleteRows, SetFlags, insert_blank_rows
from core.editing.restoring import RestoreData
from core.translation import tr
from gui.common.widgets import add_action
from gui.workspace import Workspace


def delete_rows(workspace: Workspace) -> None:
    workspace.settle()
    if len(workspace.selection):
        workspace.apply(DeleteRows(workspace.selection), tr("delete rows"), select=[])


def insert_row(workspace: Workspace) -> None:
    workspace.settle()
    data = workspace.state.data
    before = int(workspace.selection[0]) if len(workspace.selection) else len(data)
    workspace.apply(insert_blank_rows(data, before, 1), tr("insert a row"), select=[before])


def restore_data(workspace: Workspace) -> None:
    workspace.settle()
    if changes := changes_of(workspace.state.data):
        rows_move = changes.n_added_rows or changes.n_deleted_rows
        workspace.apply(RestoreData(), tr("restore the data"), [] if rows_move else None)


def all_excluded(workspace: Workspace) -> bool:
    return bool(len(workspace.selection) and workspace.state.data.excluded[workspace.selection].all())


def toggle_excluded(workspace: Workspace) -> None:
    workspace.settle()
    if len(workspace.selection):
        exclude = not all_excluded(workspace)
        name = tr("exclude rows") if exclude else tr("bring rows back")
        workspace.apply(SetFlags("excluded", workspace.selection, exclude), name)


def exclusion_text(workspace: Workspace) -> str:
    return tr("Bring back into the fit") if all_excluded(workspace) else tr("Exclude from the fit")


def add_to_menu(menu: QMenu, workspace: Workspace) -> None:
    """For a context menu."""
    if len(workspace.selection):
        add_action(menu, exclusion_text(workspace), partial(toggle_excluded, workspace))
        add_action(menu, tr("Delete rows"), partial(delete_rows, workspace))
        menu.addSeparator()

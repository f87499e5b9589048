"""Copying, pasting and clearing the selected cells."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex
from PySide6.QtWidgets import QApplication

from core.data.changes import filled
from core.editing.edits import Batch, SetBlock
from core.errors import InputError
from core.importing.options import AmbiguousFile, ReadOptions
from core.progress import Progress
from core.translation import tr
from gui import row_commands
from gui.common.banner import Message, Offer
from gui.common.jobs import Cancelled, run_with_progress
from gui.common.table_clipboard import decimal_mark
from gui.table.view import DataTable

_OWN_CELLS = "application/x-rsquared-lab-copied"


@dataclass(frozen=True)
class _Copied:
    """Goes on the clipboard beside our own text, and says what would otherwise have to be guessed."""

    with_names: bool = False
    decimal: str = "."
    whole_rows: bool = False
    skipped: Sequence[int] = ()  # computed columns among data: pasted here, they would push the later ones aside


class ClipboardCommands:
    def __init__(self, view: DataTable, tell_at: Callable[[QModelIndex, Message], None]) -> None:
        self._view, self._workspace, self._tell_at = view, view.workspace, tell_at

    def copy(self) -> bool:
        """False where there was nothing to copy, or the user cancelled."""
        from core.clipboard import block_text

        table = self._view.table
        rows, contents = table.rows_on(self._view.selected_lines()), table.contents
        selected = [table.columns[place] for place in self._view.selected_columns()]
        columns = [column for column in selected if contents.is_shown(column)]
        if not len(rows) or not columns:
            return False
        with_names = len(rows) > 1 and len(rows) == len(contents.data)
        decimal = decimal_mark()
        computed = [place for place, column in enumerate(columns) if not contents.is_typed(column)]
        skipped = computed if len(computed) < len(columns) else []
        copied = _Copied(with_names, decimal, len(selected) == len(table.columns), skipped)

        def work(progress: Progress) -> str:
            values = contents.many_values(columns, rows, lambda share: progress(share / 10))
            return block_text(values, with_names, decimal, lambda share: progress(0.1 + 0.9 * share))

        try:
            text = run_with_progress(self._view.window(), tr("Copying…"), work)
        except Cancelled:
            return False
        cells = QMimeData()
        cells.setText(text)
        cells.setData(_OWN_CELLS, json.dumps(asdict(copied)).encode())
        QApplication.clipboard().setMimeData(cells)
        return True

    def cut(self) -> None:
        if self.copy():
            self.clear()

    def clear(self) -> None:
        """Whole rows go away; other cells become missing. Computed ones stay."""
        table, data, blocks = self._view.table, self._workspace.state.data, self._view.selected_cells()
        are_rows = all(len(block.columns) == len(table.columns) for block in blocks)
        if are_rows and not self._view.has_whole_columns:
            row_commands.delete_rows(self._workspace)
            return
        edits = []
        for block in blocks:
            rows, columns = table.rows_on(block.lines), (table.columns[place] for place in block.columns)
            typed = (data[column.name] for column in columns if column.name and table.contents.is_typed(column))
            if cells := {column.name: (rows, column.missing) for column in typed if filled(column.values[rows]).any()}:
                edits.append(SetBlock(cells))
        if edits:
            self._workspace.apply(Batch(*edits), tr("clear cells"))

    def paste(self) -> None:
        self._workspace.settle()
        cells = QApplication.clipboard().mimeData()
        copied, options = _Copied(), ReadOptions()
        if cells and cells.hasFormat(_OWN_CELLS):
            copied = _Copied(**json.loads(bytes(cells.data(_OWN_CELLS).data())))
            options = ReadOptions(header_row=int(copied.with_names), separator="\t", decimal=copied.decimal)
        self._paste(QApplication.clipboard().text(), copied, options)

    def _corner(self, whole_rows: bool) -> tuple[QModelIndex, int]:
        """Where a paste begins, and how many lines a single pasted one fills."""
        view, blocks = self._view, self._view.selected_blocks()
        corner = blocks[0].topLeft() if blocks else view.currentIndex()
        line, place = max(corner.row(), 0), corner.column()
        if view.is_selected_elsewhere:
            place = 0 if whole_rows else view.currentIndex().column()
        height = min(blocks[0].height(), len(view.table.contents.data) - line) if blocks else 1
        return view.table.index(line, max(place, 0)), max(height, 1)

    def _paste(self, text: str, copied: _Copied, options: ReadOptions) -> None:
        from core.clipboard import Paste, Place, paste, without_columns

        workspace, table = self._workspace, self._view.table
        corner, height = self._corner(copied.whole_rows)
        typed = (column.name for column in table.columns[corner.column() :] if table.contents.is_typed(column))
        state, place = workspace.state, Place(corner.row(), tuple(filter(None, typed)), height, table.order)

        def work(progress: Progress) -> Paste:
            return paste(state, without_columns(text, copied.skipped), place, options, progress)

        try:
            if not table.contents.is_typed(table.columns[corner.column()]) and not copied.whole_rows:
                raise InputError(tr("This column is computed. Paste into a column of data."))
            pasted = run_with_progress(self._view.window(), tr("Pasting…"), work)
        except Cancelled:
            return
        except InputError as error:
            offers: list[Offer] = []
            if isinstance(error, AmbiguousFile):
                for choice in error.choices:
                    settled: dict[str, Any] = {error.option: choice}
                    again = partial(self._paste, text, copied, replace(options, **settled))
                    offers.append((_choice_text(error.option, choice), again))
            self._tell_at(corner, Message(str(error), offers, is_error=True))
            return
        if workspace.apply(pasted.edit, tr("paste"), [] if pasted.is_new_table else None):
            if pasted.notes:
                workspace.tell("\n".join(pasted.notes))
            if pasted.overwritten:
                # Under the table the message goes with the next edit. Elsewhere it stays, and might undo another step.
                offers = [(tr("Undo the paste"), workspace.undo_stack.undo)] if self._view.isVisible() else []
                self._tell_at(QModelIndex(), Message(pasted.overwritten, offers))


def _choice_text(option: str, choice: str) -> str:
    if option == "decimal":
        return tr("Decimal comma") if choice in (",", "comma") else tr("Decimal point")
    return choice

"""The edit that makes the data what their file holds."""

import numpy as np

from core.data.changes import changes_of, rows_as_read, values_as_read
from core.editing.edits import Batch, DeleteRows, Edit, InsertRows, SetBlock
from core.editing.state import State


class RestoreData:
    """Changed values and deleted rows come back, and added rows go. Names, kinds and columns stay as they are."""

    def apply(self, state: State) -> tuple[State, Edit]:
        data, changes = state.data, changes_of(state.data)
        edits: list[Edit] = [
            SetBlock({name: (rows, values_as_read(data, name, rows)) for name, rows in changes.cells.items()})
        ]
        if changes.n_added_rows:
            edits.append(DeleteRows(changes.added_rows))
        if data.origin and changes.n_deleted_rows:
            places = np.flatnonzero(data.origin.deleted)
            edits.append(InsertRows(places, rows_as_read(data, places)))
        return Batch(*edits).apply(state)

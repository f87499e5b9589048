"""Excludes the rows that are no observations, and says which."""

from __future__ import annotations

import numpy as np

from core.data.dataset import Column, Flags
from core.importing.meaning.aggregates import find_aggregates
from core.importing.table.data_rows import DataRows
from core.importing.table.totals import find_summaries
from core.shortening import excerpt, first_few, first_few_quoted
from core.translation import tr


def exclude_aggregates(columns: list[Column], notes: list[str]) -> Flags:
    rows, labels = find_aggregates(columns)
    if labels:
        note = tr(
            "Regions and other groups would count their members again, so their rows are excluded: {count:,} ({names})."
        )
        notes.append(note.format(count=np.count_nonzero(rows), names=first_few_quoted([*map(excerpt, labels)], 3)))
    return rows


def exclude_summaries(columns: list[Column], data_rows: DataRows, aggregates: Flags, notes: list[str]) -> Flags:
    """The rows that sum up others, together with the `aggregates`."""
    row_of = data_rows.row_of
    closing = range(max(1, data_rows.length - 10), data_rows.length)
    gaps = {at for at in closing if row_of(at) > row_of(at - 1) + 1}
    if len(gaps) >= 3:  # then a blank row sets nothing apart
        gaps = set()
    summaries = find_summaries(columns, data_rows.closing_words(), gaps)
    found = {at: label for at, label in summaries.excluded.items() if not aggregates[at]}
    rows = [
        tr("row {row} (“{label}”)").format(row=row_of(at), label=excerpt(label))
        if label
        else tr("row {row}").format(row=row_of(at))
        for at, label in list(found.items())[:5]
    ]
    if rows:
        one = tr("The file’s {rows} looks like a total or other summary, so it is excluded from the fit.")
        many = tr("{count:,} rows of the file look like totals or other summaries, so they are excluded: {rows}.")
        listed = first_few(rows, len(rows), len(found))
        notes.append((one if len(found) == 1 else many).format(count=len(found), rows=listed))
    note = tr("Row {row} may be a total or average of other rows. It was kept; exclude it if it is one.")
    notes += [note.format(row=row_of(at)) for at in summaries.suspected if not aggregates[at]]
    flags = aggregates.copy()
    flags[list(found)] = True
    return flags

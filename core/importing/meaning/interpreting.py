"""Gives each column that was read its meaning. The cells keep all that is needed to reverse a decision."""

from __future__ import annotations

import numpy as np

from core.data.dataset import Column
from core.data.times import END_YEAR, FIRST_YEAR
from core.importing.meaning.guessing import Context, guessed
from core.importing.meaning.missing_codes import speaks_of, with_codes, with_shared_codes
from core.importing.meaning.number_times import as_dates_if_they_are, with_year_in_doubt
from core.importing.meaning.stated_codes import codes_in_sentences
from core.importing.meaning.text_times import with_times
from core.importing.meaning.text_values import as_truths, marked_if_mixed, with_na_settled
from core.translation import tr


def interpret_text(columns: list[Column], context: Context, notes: list[str]) -> list[Column]:
    """Text may be dates, durations, or TRUE and FALSE. Numbers stay as they are."""
    columns = [with_na_settled(column, context) for column in columns]
    columns = with_times(columns, context, notes)
    return [column if column.is_numeric else as_truths(column) or marked_if_mixed(column) for column in columns]


def interpret(columns: list[Column], context: Context, notes: list[str]) -> list[Column]:
    were_numbers = [column.is_numeric for column in columns]
    columns = interpret_text([with_year_in_doubt(column) or column for column in columns], context, notes)
    stated = codes_in_sentences(context.remarks)
    names = [column.name for column in columns]
    for at, column in enumerate(columns):
        context.on_column()
        if not were_numbers[at]:
            continue
        if column.meaning.time:
            columns[at] = _within_calendar(column, notes)
        elif not column.meaning.is_category:
            own = [code for code, line in stated if speaks_of(line, column.name, names)]
            columns[at] = as_dates_if_they_are(column, context.observed) or with_codes(column, own, context)
        elif column.meaning.labels:
            columns[at] = with_codes(column, [], context)
    return with_shared_codes(columns)


def _within_calendar(column: Column, notes: list[str]) -> Column:
    assert column.meaning.time
    outside = (column.values < FIRST_YEAR) | (column.values >= END_YEAR)
    if not column.meaning.time.is_date or not outside.any():
        return guessed(column)
    note = tr("In “{name}”, dates outside the years 1 to 9999 count as missing: {count:,}.")
    notes.append(note.format(name=column.name, count=np.count_nonzero(outside)))
    return guessed(column, np.where(outside, np.nan, column.values))

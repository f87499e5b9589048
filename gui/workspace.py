"""The one owner of state and of the undo stack.

A gesture becomes an edit. The workspace applies it, asks core for one `Analysis` and emits `changed` once.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.data.dataset import Rows
from core.editing.analysis import Analysis, analyse
from core.editing.document import Document, OtherData, edited
from core.editing.drag import Drag
from core.editing.edits import ChooseModel, Edit, set_row
from core.editing.staging import Staging
from core.editing.state import State, Topic, View
from core.errors import InputError
from core.model.model import Model
from core.progress import Progress
from core.text.notation import DEFAULT_NOTATION, NOTATIONS, Notation
from core.translation import tr
from gui.common.banner import Message, Offer
from gui.common.jobs import Cancelled
from gui.common.long_fits import fit_patiently, is_always_quick
from gui.common.robust_errors import RobustErrors
from gui.common.settings import settings
from gui.common.undo_stack import History, UndoStack, UndoStep
from gui.common.widgets import WhileVisible

NO_ROWS: Rows = np.empty(0, dtype=np.intp)


class Workspace(QObject):
    changed = Signal()  # anything that a panel draws, also in mid-drag
    edited = Signal()  # a finished edit, undo or redo, after `changed`
    opened = Signal()  # other data, before `changed`
    refitting = Signal()  # the user asks every axis and scale to fit what it shows, before `changed`
    told = Signal(Message)
    held_back = Signal()  # a change was tried while a lesson waits for a prediction
    settling = Signal()  # whoever holds half-typed input hands it in

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = UndoStack(self, self._travel)
        self.notation = NOTATIONS.get(str(settings().value("names")), DEFAULT_NOTATION)
        self.staging = Staging()
        self._guessing = False
        self.presenting = False
        self.selections_made = 0  # tells a cached picture that the selection is another
        self._drag: Drag | None = None
        self._gesture: Edit | None = None
        self._gesture_start: tuple[Analysis, Analysis | None] | None = None
        self._load(document)
        self._robust_errors = RobustErrors(self, self.changed.emit)
        self.changed.connect(self._follow_robust_errors)  # before any panel asks for them

    def _follow_robust_errors(self) -> None:
        self._robust_errors.follow(self.analysis.regression)

    def _load(self, document: Document) -> None:
        self.analysis = self._analyse(document.state, document.view.topic, None)
        self.document = document  # as of the last finished edit
        self.selection = NO_ROWS
        self._earlier: Analysis | None = None

    def _analyse(self, state: State, topic: Topic, previous: Analysis | None) -> Analysis:
        def work(progress: Progress | None) -> Analysis:
            return analyse(state, topic, previous, progress)

        return fit_patiently(self.parent(), state.data, work, can_cancel=False)

    @property
    def state(self) -> State:
        return self.document.state

    @property
    def view(self) -> View:
        return self.document.view

    @property
    def selected_row(self) -> int | None:
        """The row whose distances are shown: the only selected one."""
        return int(self.selection[0]) if len(self.selection) == 1 else None

    @property
    def numbers_hidden(self) -> bool:
        """While the class guesses, or a lesson's question is open."""
        return self._guessing or self.staging.locks_numbers

    @property
    def before(self) -> Analysis | None:
        """The result before the last edit, or at the start of a lesson's step. None unless the two can be compared."""
        now, start = self.analysis, self.staging.start
        if start and (start.topic is not now.topic or start.sums == now.sums):
            return None
        earlier = start or self._earlier
        return earlier if earlier and now.is_comparable_with(earlier) else None

    @property
    def r_squared_before(self) -> float | None:
        before = self.before
        return before.sums.r_squared if before else None

    def stage(self, staging: Staging) -> None:
        if staging != self.staging:
            self.staging = staging
            self.changed.emit()

    def _is_held_back(self) -> bool:
        if self.staging.awaits_prediction:
            self.changed.emit()  # so that a control that has already moved goes back
            self.held_back.emit()
        return self.staging.awaits_prediction

    def follow(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        """Have `refresh` called whenever the widget has something new to show."""
        self.changed.connect(WhileVisible(widget, refresh).changed)

    def open(self, document: Document, history: History | None = None) -> None:
        """`history` is what `history()` gave when this very document was last open."""
        self.cancel_gesture()
        self._load(document)
        history = history or History()
        self.selection = _as_rows(history.selection)
        self.undo_stack.refill(history.steps, history.done)
        self.opened.emit()
        self.changed.emit()

    def history(self) -> History:
        return History(self.selection, tuple(map(replace, self.undo_stack.steps)), self.undo_stack.index())

    def set_lesson(self, lesson: Mapping[str, Any] | None) -> None:
        """Answers are no edits, so Undo leaves them alone."""
        self.document = replace(self.document, lesson=lesson)
        self.changed.emit()

    def settle(self) -> None:
        """Before saving or exporting: make `document` and `analysis` all that the user has entered."""
        self.cancel_gesture()
        self.settling.emit()

    def tell(self, text: str, *offers: Offer, is_error: bool = False) -> None:
        self.told.emit(Message(text, offers, is_error))

    def apply(self, edit: Edit, text: str, select: Iterable[int] | None = None, continues: bool = False) -> bool:
        """One undo step named `text`, or more of the last one. A refused edit is told, and changes nothing."""
        if self._is_held_back():
            return False
        self.cancel_gesture()
        selection = self.selection
        try:
            inverse = self._perform(edit, select, can_cancel=True)
        except Cancelled:
            self.changed.emit()  # so that a control that has already moved goes back
            return False
        except InputError as error:
            self.tell(str(error), is_error=True)
            return False
        self.undo_stack.add(UndoStep(text, inverse, selection), self.state.data, continues)
        self._announce_edit()
        return True

    def choose_model(self, model: Model, text: str = "") -> bool:
        return model == self.state.model or self.apply(ChooseModel(model), text or tr("change the model"))

    def _travel(self, edit: Edit, selection: Rows) -> tuple[Edit, Rows]:
        """For the undo stack: apply the edit, and return the way back."""
        self.cancel_gesture()
        left = self.selection
        inverse = self._perform(edit, selection)
        self._announce_edit()
        return inverse, left

    def _perform(self, edit: Edit, select: Iterable[int] | None, can_cancel: bool = False) -> Edit:
        old, start = self.analysis, self.document
        outcome = cache(lambda: edited(start, edit))  # in a large table, the edit too is made on the other thread

        def work(progress: Progress | None) -> Analysis:
            return analyse(outcome()[0].state, start.view.topic, old, progress)

        data = outcome()[0].state.data if is_always_quick(start.state.data) else start.state.data
        self.analysis = fit_patiently(self.parent(), data, work, can_cancel)
        self.document, inverse = outcome()
        state = self.document.state
        self._earlier = None if isinstance(edit, OtherData) else old
        rows = self.selection if select is None else _as_rows(select)
        self.selection = rows if not len(rows) or rows[-1] < len(state.data) else rows[rows < len(state.data)]
        self.selections_made += select is not None
        return inverse

    def _announce_edit(self) -> None:
        self.changed.emit()
        self.edited.emit()

    def select(self, rows: Iterable[int]) -> None:
        """The rows are ascending and distinct."""
        selection = _as_rows(rows)
        if not np.array_equal(selection, self.selection):
            self.selection = selection
            self.selections_made += 1
            self.changed.emit()

    def set_view(self, **fields: Any) -> None:
        view = replace(self.view, **fields)
        if view == self.view or self._is_held_back():
            return
        self.cancel_gesture()
        if view.topic is not self.view.topic:
            try:
                self.analysis = self._analyse(self.state, view.topic, self.analysis)
            except InputError as error:  # the Overfitting tab fits other rows than the rest
                self.tell(str(error), is_error=True)
                self.changed.emit()
                return
            self._earlier = None
            self._guessing = False
        self.document = replace(self.document, view=view)
        self.changed.emit()

    def show_all(self) -> None:
        self.refitting.emit()
        self.changed.emit()

    def set_notation(self, notation: Notation) -> None:
        self.notation = notation
        settings().setValue("names", notation.key)
        self.changed.emit()

    def hide_numbers(self, hidden: bool) -> None:
        if hidden:
            self.set_view(topic=Topic.FIT)  # the other tabs would give R² away
        self._guessing = hidden
        self.changed.emit()

    # A gesture is shown as it goes, and becomes one undo step when it ends.

    @property
    def in_gesture(self) -> bool:
        return self._gesture_start is not None

    def drag_row(self, row: int, values: Mapping[str, float]) -> None:
        if self._is_held_back():
            return
        start = self._begin_gesture()
        if self._drag is None or self._drag.row != row:
            self._drag = Drag(start, row)
        self.analysis = self._drag.moved_to(values)
        moved = any(value != start.cell(row, column) for column, value in values.items())
        self._gesture = set_row(row, values) if moved else None
        self.changed.emit()

    def preview(self, edit: Edit) -> None:
        """Show an edit, such as a slider's, in place of the last one previewed."""
        if self._is_held_back():
            return
        start = self._begin_gesture()
        self.analysis = analyse(edit.apply(self.state)[0], self.view.topic, start)
        self._gesture = edit
        self.changed.emit()

    def finish_gesture(self, text: str) -> None:
        if (edit := self._gesture) is None:
            self.cancel_gesture()
        else:
            self._end_gesture()
            self.apply(edit, text)

    def cancel_gesture(self) -> None:
        if self.in_gesture:
            self._end_gesture()
            self.changed.emit()

    def _begin_gesture(self) -> Analysis:
        if self._gesture_start is None:
            self._gesture_start = self.analysis, self._earlier
            self._earlier = self.analysis
        return self._gesture_start[0]

    def _end_gesture(self) -> None:
        if self._gesture_start:
            self.analysis, self._earlier = self._gesture_start
        self._drag = self._gesture = self._gesture_start = None


def _as_rows(rows: Iterable[int]) -> Rows:
    return rows if isinstance(rows, np.ndarray) else np.fromiter(rows, np.intp)

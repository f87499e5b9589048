"""Says how the columns of the model were read, or asks, with the other readings one click away.

The notices have a place of their own, so that no other message displaces an open question.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from core.editing.column_changes import ChangeColumn
from core.translation import tr
from gui.common.banner import Banner, Message
from gui.workspace import Workspace

if TYPE_CHECKING:
    from core.data.dataset import Column
    from core.importing.meaning.decisions import Decision

_MOST_SHOWN = 3  # the others follow as these are closed


class MeaningNotices(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._banners: list[Banner] = []
        self._shown: list[str] | None = []  # the banners' texts; None once a click has hidden one
        self._closed: set[tuple[str, str]] = set()  # a column's name, and what was told of it
        self._known: dict[Column, list[Decision]] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(4)
        self.hide()
        workspace.opened.connect(self._closed.clear)
        workspace.changed.connect(self._refresh)

    def close_notes(self) -> None:
        """For saved work, whose notes were shown when its data were read. Questions stay."""
        self._closed |= {(name, decision.topic) for name, decision in self._pending() if not decision.is_question}
        self._refresh()

    def _pending(self) -> list[tuple[str, Decision]]:
        state = self._workspace.state
        columns = [state.data[name] for name in state.model.sources(state.data)]
        columns = [column for column in columns if column.meaning.is_guess or column.meaning.question]
        if not columns:
            self._known = {}
            return []
        from core.importing.meaning.decisions import all_about

        self._known = {column: self._known.get(column) or all_about(column) for column in columns}
        pending = [(column.name, decision) for column in columns for decision in self._known[column]]
        pending = [(name, decision) for name, decision in pending if (name, decision.topic) not in self._closed]
        return sorted(pending, key=lambda item: not item[1].is_question)

    def _refresh(self) -> None:
        if self._workspace.in_gesture:
            return
        pending = [item for item in self._pending() if item[1].is_question or not self._workspace.presenting]
        pending = pending[:_MOST_SHOWN]
        texts = [decision.text for _, decision in pending]
        if texts != self._shown:
            self._shown = texts
            while self._banners:
                self._banners[-1].hide()
                self._banners.pop().deleteLater()
            for name, decision in pending:
                self._add(name, decision)
            self.setVisible(bool(pending))

    def _add(self, name: str, decision: Decision) -> None:
        def change(changed: Callable[[Column], Column]) -> None:
            self._workspace.apply(ChangeColumn(name, changed), tr("change how a column is read"))

        banner = Banner(self)
        self._layout.addWidget(banner)
        self._banners.append(banner)
        offers = [(other.title, partial(self._take, partial(change, other.change))) for other in decision.alternatives]
        banner.tell(Message(decision.text, offers, is_error=decision.is_question))
        close = banner.findChildren(QPushButton)[-1]
        close.clicked.connect(partial(self._take, partial(self._closed.add, (name, decision.topic))))
        close.setVisible(not decision.is_question)

    def _take(self, action: Callable[[], object], *_: object) -> None:
        """Runs a button's action. Its banner has hidden itself, and must come back if the change is refused."""
        self._shown = None
        action()
        self._refresh()

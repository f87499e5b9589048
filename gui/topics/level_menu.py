"""The one confidence level of the window's tests and intervals."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from core.editing.slope_view import CONFIDENCES
from core.text.coefficient_lines import level_text
from core.translation import tr
from gui.common.widgets import add_action
from gui.workspace import Workspace


class LevelMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(tr("Confidence level"), parent)
        self._workspace = workspace
        self._one_level = QActionGroup(self)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for confidence in CONFIDENCES:
            text = tr("{level} intervals, and tests at {rest}")
            text = text.format(level=level_text(confidence), rest=level_text(1 - confidence))
            action = add_action(self, text, partial(self._choose, confidence))
            self._one_level.addAction(action).setCheckable(True)
            action.setChecked(confidence == self._workspace.view.slope.confidence)

    def _choose(self, confidence: float) -> None:
        self._workspace.set_view(slope=replace(self._workspace.view.slope, confidence=confidence))

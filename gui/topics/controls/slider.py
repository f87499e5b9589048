"""The slider that takes the controls out, with its four stops and Play."""

import math
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from core.text.controls_sentences import stop_names
from core.topics.partialling import Stop
from core.translation import tr
from gui.common.motion import Motion, between
from gui.common.widgets import button, toggle
from gui.workspace import Workspace

_STEPS = 100  # from one stop to the next
_PULL_OF_A_STOP = 0.1  # let go this near, the slider settles there, since no hand hits it exactly
_GLIDE, _PLAYED_GLIDE, _REST = 700, 1500, 600  # milliseconds


class TakeOutSlider(QWidget):
    """The view has where it stands or is heading. `position` is where it is drawn, also on the way there."""

    moved = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.position = self._start = self._goal = self._in_view()
        self._motion = Motion(self, self._glide)
        self._player = QTimer(self, interval=_PLAYED_GLIDE + _REST)
        self._player.timeout.connect(self._play_on)
        self.play = button(tr("Play"), self._play_or_pause, tr("Take the controls out, step by step"))
        self.track = QSlider(Qt.Orientation.Horizontal)
        self.track.setMaximum(_STEPS * Stop.WHAT_IS_LEFT)
        self.track.setSingleStep(_STEPS // 20)
        self.track.setPageStep(_STEPS)
        self.track.setAccessibleName(tr("How far the controls are taken out"))
        self.track.valueChanged.connect(self._slid)
        self.track.sliderPressed.connect(self._pause)
        self.track.sliderReleased.connect(self._let_go)
        self.stops = {stop: toggle(name, partial(self._choose, stop)) for stop, name in stop_names().items()}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(3)
        layout.setHorizontalSpacing(3)
        layout.addWidget(self.play, 0, 0, Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(self.track, 0, 1, 1, 2 * Stop.WHAT_IS_LEFT)  # from the first button's middle to the last's
        for stop, each in self.stops.items():
            layout.addWidget(each, 1, 2 * stop, 1, 2, Qt.AlignmentFlag.AlignHCenter)
        for column in range(2 * len(Stop)):
            layout.setColumnStretch(column, 1)
        workspace.opened.connect(self._stop_playing)
        workspace.settling.connect(self._stop_playing)
        self._show(self.position)

    def follow_view(self) -> None:
        self.play.setMinimumWidth(self.play.fontMetrics().horizontalAdvance(tr("Pause")) + 26)  # so that nothing shifts
        for each in (self.play, self.track):  # these two move the plot without asking the workspace
            each.setEnabled(not self._workspace.staging.awaits_prediction)
        if not self.track.isSliderDown() and self._in_view() != self._goal:
            self._head_for(self._in_view(), _GLIDE)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_playing()

    def _in_view(self) -> float:
        return min(max(self._workspace.view.taken_out, 0.0), float(Stop.WHAT_IS_LEFT))

    def _head_for(self, goal: float, duration: int) -> None:
        self._start, self._goal = self.position, goal
        self._motion.start(duration)
        self._glide()

    def _glide(self) -> None:
        self._show(between(self._start, self._goal, self._motion.progress))

    def _show(self, position: float) -> None:
        self.position = position
        self.track.blockSignals(True)
        self.track.setValue(round(position * _STEPS))
        self.track.blockSignals(False)
        for stop, each in self.stops.items():
            each.setChecked(stop == self._goal)
        self.moved.emit()

    def _stand_at(self, position: float) -> None:
        self._start = self._goal = position
        self._motion.finish()
        self._show(position)

    def _slid(self) -> None:
        position = self.track.value() / _STEPS
        self._stand_at(position)
        self._stop_playing()
        if not self.track.isSliderDown():  # while it is held, the rest of the window has nothing to learn
            self._workspace.set_view(taken_out=position)

    def _let_go(self) -> None:
        if abs(self.position - round(self.position)) <= _PULL_OF_A_STOP:
            self._show(float(round(self.position)))
        self._slid()

    def _choose(self, stop: Stop, _: bool = True) -> None:
        self._player.stop()
        self.play.setText(tr("Play"))
        self._go_to(stop, _GLIDE)

    def _go_to(self, stop: int, duration: int) -> None:
        self._head_for(float(stop), duration)
        self._workspace.set_view(taken_out=float(stop))

    def _play_or_pause(self) -> None:
        if self._player.isActive():
            self._pause()
            return
        if self._goal == Stop.WHAT_IS_LEFT:
            self._stand_at(0.0)
        self.play.setText(tr("Pause"))
        self._player.start()
        self._play_on()

    def _play_on(self) -> None:
        if self.position < Stop.WHAT_IS_LEFT:
            self._go_to(math.floor(self.position) + 1, _PLAYED_GLIDE)
        else:
            self._stop_playing()

    def _pause(self) -> None:
        self._stand_at(round(self.position, 2))
        self._stop_playing()
        self._workspace.set_view(taken_out=self.position)

    def _stop_playing(self) -> None:
        self._player.stop()
        self.play.setText(tr("Play"))
        self._motion.finish()

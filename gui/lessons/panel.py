"""The side panel: where the student is, the step's page, and the way on."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QVBoxLayout, QWidget

from core.lessons.lesson import Phase
from core.translation import tr
from gui.common import theme
from gui.common.banner import announce
from gui.common.flow import FlowLayout
from gui.common.widgets import ElidedLabel, button, label, row, scrolling, surface
from gui.lessons.page import IdPage, PanelPage, StepPage
from gui.lessons.pointer import Pointer
from gui.lessons.runner import LessonRunner

Command = Callable[[], object]
_LINES_OF_A_REPLY = 64  # pixels of it that must be in view


class LessonPanel(QFrame):
    wants_plot = Signal()  # the student is to act, so the keys should go there

    def __init__(
        self, window: QWidget, runner: LessonRunner, hand_in: Command, next_lesson: Callable[[], Command | None]
    ) -> None:
        """`next_lesson` gives what starts the lesson after this one, if there is one."""
        super().__init__()
        self.setObjectName("lesson_panel")
        self.setProperty("surface", "card")
        self._runner, self._next_lesson = runner, next_lesson
        self._shown: tuple[object, ...] = ()
        self._phase: Phase | None = None
        self._keeps_still = False  # the pointer may be over a choice
        self.page: PanelPage | None = None
        self.pointer = Pointer(window, self)
        self.title, self.place = ElidedLabel("muted", "small"), label(size="strong")
        self.leave = button(tr("Leave"), runner.leave, tr("Back to your own data. Your answers are kept."))
        self.leave.setAccessibleName(tr("Leave the lesson"))
        self.area = scrolling(QWidget())
        self.area.setAccessibleName(tr("The lesson"))
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would rewrap all
        self.area.verticalScrollBar().setStyleSheet("QScrollBar::handle:disabled { background: transparent; }")
        self.area.verticalScrollBar().rangeChanged.connect(self._show_scroll_bar)
        self.back = button(tr("Back"), lambda: runner.go_to(runner.course.run.step - 1))
        self.reset = button(tr("Reset step"), runner.reset_step, tr("Put this step's data back. Your answers stay."))
        self.next = button("", self._go_on)
        self.hand_in = button(tr("Hand in…"), hand_in, tr("Save your answers as a document and a PDF"))
        self._lay_out()
        self._show_scroll_bar()
        self._scroller = QTimer(self, singleShot=True, interval=0)  # once the new page has its size
        self._scroller.timeout.connect(self._scroll_to_newest)
        self.setFocusProxy(self.area)
        runner.changed.connect(self._refresh)
        runner.workspace.held_back.connect(self._ask_to_predict)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.current().px(262), 200)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.page and self.page.entry:  # a document has arrived with its lesson open
            QTimer.singleShot(0, self, self.take_focus)

    def take_focus(self) -> None:
        """To the box for an answer, if one is open."""
        ((self.page and self.page.entry) or self.area).setFocus()

    def _lay_out(self) -> None:
        header = QVBoxLayout()
        header.setContentsMargins(12, 6, 8, 6)
        header.setSpacing(0)
        header.addWidget(self.title)
        header.addWidget(row(self.place, None, self.hand_in, self.leave))
        footer = FlowLayout(self.back, self.reset, self.next, last_to_the_right=True, spacing=6)
        footer.setContentsMargins(8, 6, 8, 6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(surface("rule"))
        layout.addWidget(self.area, 1)
        layout.addWidget(surface("rule"))
        layout.addLayout(footer)

    def _show_scroll_bar(self) -> None:
        bar = self.area.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)

    def _ask_to_predict(self) -> None:
        bar = self.area.verticalScrollBar()
        if self.page:
            self.page.ask_to_predict()
            QTimer.singleShot(0, self, lambda: bar.setValue(bar.maximum()))  # once the page has grown

    def _go_on(self) -> None:
        run = self._runner.course.run
        if run.step + 1 < len(run.records):
            self._runner.go_to(run.step + 1)
        elif start := self._next_lesson():
            start()

    def _refresh(self) -> None:
        runner = self._runner
        if not runner.is_open:
            self._shown = ()
            self.pointer.point_at("")
            return
        sheet = runner.sheet
        place = sheet.step, runner.course.needs_id, sheet.run.restarts
        shown = place, replace(sheet.record, draft="", work=None), sheet.names, theme.current()
        if shown != self._shown:
            is_same_step, self._shown = shown[:1] == self._shown[:1], shown
            self._show_page(is_same_step)
            self._show_place()
        elif self.page:
            self.page.refresh()
        if not runner.workspace.in_gesture:
            is_waiting = runner.is_on_a_step and not sheet.is_done
            self.pointer.point_at(sheet.part.point_at if is_waiting and sheet.part else "")

    def _show_place(self) -> None:
        runner = self._runner
        run, is_done = runner.course.run, runner.sheet.is_done
        is_last = run.step + 1 == len(run.records)
        self.title.setText(run.lesson.title)
        place = tr("Step {number} of {count}").format(number=run.step + 1, count=len(run.records))
        self.place.setText(place if runner.is_on_a_step else "")
        self.back.setEnabled(run.step > 0)
        self.reset.setEnabled(not runner.sheet.awaits_prediction)
        self.next.setVisible(runner.is_on_a_step and (not is_last or self._next_lesson() is not None))
        self.next.setText(tr("Skip") if not is_done else tr("Next lesson") if is_last else tr("Next"))
        way_on = self.hand_in if self.next.isHidden() else self.next
        for each in (self.next, self.hand_in):
            each.setProperty("surface", "primary" if is_done and each is way_on else "")
            each.style().polish(each)
        for each in (self.back, self.reset):
            each.setVisible(runner.is_on_a_step)
        self.hand_in.setVisible(runner.is_on_a_step and not runner.workspace.presenting)
        self.leave.setHidden(runner.workspace.presenting)  # the projector mode has a “Leave” of its own

    def _show_page(self, is_same_step: bool) -> None:
        runner, old, bar = self._runner, self.page, self.area.verticalScrollBar()
        was_phase, self._phase = self._phase, runner.sheet.phase
        is_same_phase, position = is_same_step and was_phase is self._phase, bar.value()
        if self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.area.setFocus()
        if taken := self.area.takeWidget():  # one of its buttons may be in mid-click
            taken.setParent(self)
            taken.hide()
            taken.deleteLater()
        self.page = page = StepPage(runner) if runner.is_on_a_step else IdPage(runner)
        self._keeps_still = bool(is_same_phase and page.choices)
        if old and self._keeps_still:
            page.setMinimumHeight(old.height())
        self.area.setWidget(page)
        page.show()
        bar.setValue(position * is_same_step)
        self._set_tab_order(page)
        self.area.setAccessibleDescription(page.spoken())
        is_just_met = is_same_step and old and old.checks and not page.checks
        announce(self, " ".join([tr("Goal met."), page.spoken()]) if is_just_met else page.spoken())
        if page.entry:
            page.entry.setFocus()
        elif self._phase is Phase.DO and is_same_step and not is_same_phase:
            self.wants_plot.emit()
        self._scroller.start()

    def _set_tab_order(self, page: PanelPage) -> None:
        inputs = [each for each in page.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        inputs = [widget for widget in inputs if not widget.focusProxy()]
        for first, second in pairwise([self.hand_in, self.leave, self.area, *inputs, self.next, self.back, self.reset]):
            self.setTabOrder(first, second)

    def _scroll_to_newest(self) -> None:
        """As far down as keeps the newest part in view. While choices are open, no further than it must."""
        if not self.page:
            return
        bar, top = self.area.verticalScrollBar(), self.page.newest.y()
        if self._keeps_still:
            bar.setValue(max(bar.value(), top + _LINES_OF_A_REPLY - self.area.viewport().height()))
        else:
            bar.setValue(top - 8)

"""The widgets of a step: a choice, a box for an answer, a verdict, and the goal's live checks."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from core.lessons.goals import Condition
from core.lessons.lesson import Task
from core.lessons.quantities import Moments
from core.lessons.sheet import Sheet
from core.translation import tr
from gui.common import theme
from gui.common.widgets import label, surface

_GREEN, _GREEN_IN_THE_DARK = "#1a7340", "#74d69b"


def verdict_colour(is_right: bool | None) -> str:
    colours = theme.current().colours
    if is_right is None:
        return colours.text
    return colours.error if not is_right else _GREEN_IN_THE_DARK if colours is theme.DARK else _GREEN


def note(*parts: QWidget) -> QWidget:
    made = surface("note")
    layout = QVBoxLayout(made)
    layout.setContentsMargins(10, 7, 10, 7)
    layout.setSpacing(4)
    for each in parts:
        layout.addWidget(each)
    return made


def verdict_line(text: str, is_right: bool) -> QWidget:
    made = label(f"{'✓' if is_right else '✗'} {text}", size="strong", wrap=True)
    made.setStyleSheet(f"color: {verdict_colour(is_right)};")
    return made


def verdict_note(heading: str, is_right: bool, *lines: str) -> QWidget:
    made = note(verdict_line(heading, is_right), *(label(line, wrap=True) for line in lines if line))
    tint = theme.translucent(verdict_colour(is_right), 0.1)
    made.setStyleSheet(f'QFrame[surface="note"] {{ background: {tint.name(tint.NameFormat.HexArgb)}; }}')
    return made


class ChoiceButton(QPushButton):
    """Its text wraps, which that of Qt's own buttons can't. It keeps its size whatever its mark."""

    def __init__(self, text: str, chosen: Callable[[], object] | None) -> None:
        """Without `chosen` it only shows what could be chosen."""
        super().__init__()
        self.setAccessibleName(text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAutoDefault(True)  # so that Enter presses it, too
        self._mark, self._text = label("○", "muted"), label(text, "" if chosen else "muted", wrap=True)
        self._mark.setFixedWidth(theme.current().px(14))
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(8, 6, 8, 6)
        self._layout.setSpacing(4)
        self._layout.addWidget(self._mark)
        self._layout.addWidget(self._text, 1)
        self.setStyleSheet("QPushButton:focus { border-width: 2px; }")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if chosen else Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not chosen)
        if chosen:
            self.clicked.connect(lambda: chosen())

    def show_chosen(self, is_right: bool | None) -> None:
        """None is a choice that isn't judged yet."""
        colour = verdict_colour(is_right)
        self._mark.setText({None: "●", True: "✓", False: "✗"}[is_right])
        self._mark.setStyleSheet(f"color: {colour};")
        self._text.setProperty("tone", "")
        self.setStyleSheet(f"QPushButton {{ border-color: {colour}; }} QPushButton:focus {{ border-width: 2px; }}")
        self.setAccessibleDescription({None: tr("chosen"), True: tr("right"), False: tr("wrong")}[is_right])

    def sizeHint(self) -> QSize:
        return self._layout.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.totalMinimumSize()


class AnswerBox(QPlainTextEdit):
    """Enter gives the answer."""

    entered = Signal()

    def __init__(self, question: str, draft: str, lines: int) -> None:
        super().__init__(draft)
        look = theme.current()
        self.setAccessibleName(question)
        self.setPlaceholderText(tr("A number") if lines == 1 else tr("Your sentence"))
        self.setTabChangesFocus(True)
        self.setStyleSheet(
            f"QPlainTextEdit {{ border: 1px solid {look.colours.muted}; border-radius: 6px; padding: 2px; }}"
            f"QPlainTextEdit:focus {{ border-color: {look.colours.explained}; }}"
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * look.px(17) + 15)
        self.moveCursor(self.textCursor().MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class _Check(QWidget):
    """What changes in a drag has a fixed size, so that nothing is laid out again."""

    def __init__(self, text: str, conditions: list[Condition], reading: str = "") -> None:
        """`reading` is the statistic whose value stands beside the text."""
        super().__init__()
        self.conditions, self._reading = conditions, reading
        look = theme.current()
        self.mark, self.wanted, self.value = label(size="strong"), label(text, wrap=True), label()
        self.mark.setFixedSize(look.px(14), look.px(18))
        self.value.setFixedSize(look.px(60) if reading else 0, look.px(18))
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget in (self.mark, self.wanted, self.value):
            layout.addWidget(widget, int(widget is self.wanted), Qt.AlignmentFlag.AlignTop)

    def show_moments(self, moments: Moments, hidden: bool) -> bool:
        scene = moments.now
        if any(scene.is_waiting(name) for condition in self.conditions for name in condition.names):
            self.value.setText("…")
            return False
        holds = all(condition.holds(moments) for condition in self.conditions)
        self.mark.setText("✓" if holds else "○")
        if self._reading:
            is_secret = hidden and self._reading not in ("rows_changed", "n")
            is_unset = scene.row is None and self._reading.startswith(("point_", "selected_"))
            self.value.setText("?" if is_secret else "" if is_unset else scene.text(self._reading))
        return holds


class GoalChecks(QWidget):
    """What the task's text has told, each with its value just now. The rest would spell out how to do it,
    so it has one check for all, which shows once nothing else is left.

    A condition that merely keeps the step's setup shows only while it is broken.
    """

    def __init__(self, task: Task, sheet: Sheet) -> None:
        super().__init__()
        told = [condition for condition in task.goal if condition.is_told]
        untold = [condition for condition in task.goal if not condition.is_told]
        self._checks = [_Check(sheet.sentence(each), [each], each.reading) for each in told]
        self._told = told
        self._rest = _Check(tr("Not there yet"), untold) if untold else None
        self._checks += [self._rest] if self._rest else []
        self._guards = [_Check(sheet.sentence(each), [each]) for each in task.kept]
        self._advice = label(tone="muted", size="small", wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for widget in (*self._checks, *self._guards, self._advice):
            layout.addWidget(widget)

    def show_moments(self, moments: Moments, hidden: bool, in_gesture: bool) -> None:
        if in_gesture:
            for check in self._checks:
                check.show_moments(moments, hidden)
            return
        overshoots = [text for check in self._checks for each in check.conditions if (text := each.overshoot(moments))]
        strayed = bool(overshoots)
        self._advice.setText(" ".join([*overshoots, tr("Undo or “Reset step” takes a change back.")]))
        if self._rest:
            self._rest.setHidden(not all(condition.holds(moments) for condition in self._told))
        for check in (*self._checks, *self._guards):
            holds = check.show_moments(moments, hidden)
            text = tr("{goal}: met. {value}") if holds else tr("{goal}: not yet. {value}")
            check.wanted.setAccessibleName(text.format(goal=check.wanted.text(), value=check.value.text()))
            if check in self._guards:
                check.setHidden(holds)
                strayed |= not holds
        self._advice.setVisible(strayed)

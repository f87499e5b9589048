"""Small widgets that every panel uses. Labels are plain text, so a column named <b>x stays as it is."""

import html
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from core.about import NAME
from core.bidi import isolated

T = TypeVar("T")
Keys = QKeySequence.StandardKey | str


class PlainLabel(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(text: str = "", tone: str = "", size: str = "", wrap: bool = False) -> QLabel:
    """`tone` and `size` are the names that the theme's style sheet knows."""
    made = PlainLabel()
    made.setText(text)
    made.setProperty("tone", tone)
    made.setProperty("type", size)
    made.setWordWrap(wrap)
    if wrap:  # one long word must not widen the panel
        made.setMinimumWidth(1)
    return made


def tooltip(text: str) -> str:
    """Tooltips guess at markup, so they get real markup with the text escaped."""
    return f"<qt>{html.escape(isolated(text))}</qt>" if text else ""


def message_box(window: QWidget, text: str, title: str = NAME) -> QMessageBox:
    """With plain text, and no buttons yet."""
    made = QMessageBox(window)
    made.setWindowTitle(title)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    return made


def no_mnemonic(text: str) -> str:
    """For users' text on a button or in a menu."""
    return isolated(text).replace("&", "&&").replace("\t", " ")


def button(text: str, pressed: Callable[[], object] | None = None, tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the plot or the table
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def toggle(text: str, switched: Callable[[bool], object], tone: str = "", tip: str = "") -> QPushButton:
    made = button(text, tip=tip)
    made.setCheckable(True)
    made.setProperty("tone", tone)
    made.clicked.connect(lambda: switched(made.isChecked()))
    return made


def action_button(text: str, action: QAction) -> QPushButton:
    made = button(text, action.trigger, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = button(text)
    made.setProperty("menu", True)
    made.setMenu(menu)
    return made


def add_action(menu: QMenu, text: str, triggered: Callable[[], object], *keys: Keys) -> QAction:
    action = menu.addAction(text)
    sequences = [[QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys]
    action.setShortcuts(list(dict.fromkeys(sequence for group in sequences for sequence in group)))
    action.triggered.connect(lambda: triggered())
    return action


def row(*widgets: QWidget | None, spacing: int = 6) -> QWidget:
    """Widgets side by side; None is a stretch."""
    made = QWidget()
    layout = QHBoxLayout(made)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget) if widget else layout.addStretch()
    return made


def surface(kind: str) -> QFrame:
    """A card, a note, a strip, a rule or an alert."""
    made = QFrame()
    made.setProperty("surface", kind)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls downward only, and only where the content doesn't fit."""
    content.setProperty("surface", "clear")
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return area


class Choice(QWidget, Generic[T]):
    """Buttons of which exactly one is down."""

    chosen = Signal(object)

    def __init__(self, options: Mapping[T, str]) -> None:
        super().__init__()
        self.buttons: dict[T, QPushButton] = {}
        group = QButtonGroup(self)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(6)
        for text, value in zip(options.values(), options, strict=True):
            self.buttons[value] = made = button(text)
            made.setCheckable(True)
            group.addButton(made, len(self.buttons))
            layout.addWidget(made)
        group.idClicked.connect(self._clicked)

    def show_value(self, value: T) -> None:
        self.buttons[value].setChecked(True)

    def _clicked(self, number: int) -> None:
        self.chosen.emit(list(self.buttons)[number - 1])


def fill_when_shown(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    """The menu is filled anew each time that it opens."""

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)


class ElidedLabel(PlainLabel):
    """One line that ends in … where it doesn't fit, with the whole text as its tooltip."""

    def __init__(self, tone: str = "", size: str = "") -> None:
        super().__init__()
        self.setProperty("tone", tone)
        self.setProperty("type", size)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if isolated(text) != self.text():
            super().setText(text)
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class WhileVisible(QObject):
    """Calls `refresh` on each change while the widget shows, and when it appears: a hidden tab costs nothing."""

    def __init__(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh
        widget.installEventFilter(self)

    def changed(self) -> None:
        if self._widget.isVisible():
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._refresh()
        return False

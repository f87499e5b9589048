"""The buttons that the model's sentence is made of."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton, QStyleOptionButton

from core.translation import tr
from gui.common import theme
from gui.common.widgets import button, fill_when_shown, no_mnemonic, tooltip

WIDE, NARROW = 190, 130  # the most room for a chip's name, in pixels


def show_name(chip: QPushButton, name: str, room: int, after: str = "") -> None:
    look, line = theme.current(), " ".join(name.split())
    shown = QFontMetrics(look.control_font()).elidedText(line, Qt.TextElideMode.ElideRight, look.px(room))
    chip.setText(no_mnemonic(shown) + after)
    chip.setToolTip(tooltip(name if shown != line else ""))


def attach_menu(chip: QPushButton, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(chip)
    menu.setStyleSheet("menu-scrollable: 1")

    fill_when_shown(menu, fill)
    menu.aboutToHide.connect(lambda: chip.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))  # or it stays lit
    chip.setMenu(menu)


class DropDown(QPushButton):
    """Looks as if it had a menu, and opens a popup."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setProperty("menu", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(theme.current().px(12), 0)  # Qt makes room only for a real menu's arrow

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        super().initStyleOption(option)
        option.features |= QStyleOptionButton.ButtonFeature.HasMenu  # type: ignore[attr-defined,unused-ignore]


class Chip(QFrame):
    """A part of the model that its × takes out."""

    def __init__(self, name: str, remove: Callable[[], object], room: int = NARROW, after: str = "") -> None:
        super().__init__()
        self.setProperty("surface", "chip")
        self.name = name
        self.body, self.cross = button(""), button("×", remove)
        show_name(self.body, name, room, after)
        self.body.setProperty("part", "name")
        self.cross.setProperty("part", "cross")
        self.cross.setAccessibleName(tr("Take out {name}").format(name=name.removeprefix("+ ")))
        self.cross.setToolTip(tooltip(self.cross.accessibleName()))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.body)
        layout.addWidget(self.cross)

"""Puts the panels and menus together: data on the left, picture in the middle, sums on the right."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QVBoxLayout, QWidget

from core import wording
from core.about import RESOURCES
from core.examples import STARTING_EXAMPLE, STARTING_ROW, examples
from core.state import Topic
from core.translation import tr
from gui import theme
from gui.appearance import Appearance
from gui.banner import Banner
from gui.export.menu import ExportMenu
from gui.files.menu import Files
from gui.help.menu import HelpMenu
from gui.lessons.menu import LessonsMenu
from gui.menus import EditMenu, ViewMenu
from gui.sums.figure import SumsFigure
from gui.sums.panel import SumsPanel
from gui.table.panel import TablePanel
from gui.toolbar import Toolbar
from gui.topics.panel import TopicsPanel
from gui.widgets import ElidedLabel, action_button, add_action, button, menu_button
from gui.workspace import Workspace

_GAP = 10
_WIDTH_FOR_A_LESSON = 1240  # a narrower window has no room for a lesson beside all the other panels
_LEAST_LESSON_WIDTH = 900


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.png")))
        self.workspace = workspace = Workspace(examples()[STARTING_EXAMPLE].open(), self)
        self.appearance = Appearance(self, workspace)
        self.topics = TopicsPanel(workspace)
        self.table = TablePanel(workspace)
        self.sums = SumsPanel(workspace)
        self.banner = Banner()
        sums_figure = partial(SumsFigure, for_export=True)
        self.lessons = LessonsMenu(self, workspace, TopicsPanel, sums_figure)
        self.files = Files(self, workspace, self.lessons.open_path)
        self.exports = ExportMenu(self, workspace, self.topics.charts, sums_figure)
        self._swap_button = button("", self._swap_panels, tr("The window is too narrow to show both at once"))
        self._swap_button.hide()
        self._export_button = menu_button(tr("Export"), self.exports)
        self._usage, self._hint = ElidedLabel("muted", "small"), ElidedLabel("muted", "small")
        self._splitter = QSplitter(handleWidth=_GAP, childrenCollapsible=False)
        self._user_sized_panels = self._was_presenting = self._swapped = False
        self._build_menus()
        self._lay_out()

        workspace.told.connect(self.banner.tell)
        workspace.opened.connect(self.banner.dismiss)
        workspace.edited.connect(self.banner.dismiss_error)
        workspace.changed.connect(self._refresh)
        workspace.select([STARTING_ROW])
        self.lessons.panel_built.connect(self._add_lesson_panel)
        self.table.view.widths_changed.connect(self._size_panels)
        self._splitter.splitterMoved.connect(self._note_user_sizing)
        self.topics.page.setFocus()
        self.resize(1366, 740)

    def _build_menus(self) -> None:
        self.edit_menu = EditMenu(self, self.workspace, self.table)
        view_menu = ViewMenu(self, self.workspace, self.topics, self.appearance)
        add_action(view_menu, tr("&Next panel"), self._focus_next_panel, "F6")
        self.help = HelpMenu(self)
        self.files.menu.addMenu(self.exports)
        self.files.menu.addSeparator()
        add_action(self.files.menu, tr("&Quit"), self.close, QKeySequence.StandardKey.Quit)
        for menu in (self.files.menu, self.edit_menu, view_menu, self.files.examples_menu, self.lessons, self.help):
            self.menuBar().addMenu(menu)
            self.addActions(menu.actions())  # keeps the shortcuts while the projector mode hides the bar

    def _lay_out(self) -> None:
        history = [
            action_button(tr("Undo"), self.edit_menu.undo),
            action_button(tr("Redo"), self.edit_menu.redo),
        ]
        trailing = [
            self._swap_button,
            self.appearance.guess_button,
            self.appearance.present_button,
            self._export_button,
        ]
        self.toolbar = Toolbar(self.workspace, [*self.files.buttons, *history], trailing)
        for panel in (self.table, self.topics, self.sums):
            self._splitter.addWidget(panel)
        self._splitter.setStretchFactor(self._splitter.indexOf(self.topics), 1)
        body = QVBoxLayout()
        body.setContentsMargins(_GAP, _GAP, _GAP, 0)
        body.setSpacing(_GAP - 2)
        body.addWidget(self.banner)
        body.addWidget(self._splitter, 1)
        self.setCentralWidget(centre := QWidget())
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.toolbar)
        layout.addLayout(body, 1)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(_GAP, 0, _GAP, 2)
        self.statusBar().addPermanentWidget(self._usage)
        self.statusBar().addPermanentWidget(self._hint, 1)

    def _refresh(self) -> None:
        workspace = self.workspace
        if workspace.in_gesture:
            return
        self._usage.setText(f"{wording.usage(workspace.analysis)} · {workspace.document.title}")
        if workspace.state.model.controls:
            self._hint.setText(tr("Drag a point up or down · Delete removes it"))
        else:
            self._hint.setText(tr("Drag a point · double-click to add one · Delete removes it"))
        if workspace.presenting != self._was_presenting:
            self._was_presenting = workspace.presenting
            self._user_sized_panels = False
            for widget in (self.menuBar(), self.statusBar(), self._export_button):
                widget.setVisible(not workspace.presenting)
            self._splitter.setContentsMargins(0, 0, 0, _GAP * workspace.presenting)
            self._swapped = False
            self.topics.page.setFocus()
        self._choose_panels()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._choose_panels()

    def _add_lesson_panel(self) -> None:
        if panel := self.lessons.panel:
            panel.hide()
            self._splitter.insertWidget(0, panel)
            panel.wants_plot.connect(lambda: self.topics.page.setFocus())

    def _swap_panels(self) -> None:
        self._swapped = not self._swapped
        self._choose_panels()

    def _choose_panels(self) -> None:
        """Where a lesson crowds the window, the sums take turns with the table, or at the projector with it."""
        presenting, lesson = self.workspace.presenting, self.lessons.panel
        in_lesson = lesson is not None and self.lessons.course.is_open
        wanted: dict[QWidget, bool] = {self.table: not presenting, self.sums: True}
        is_crowded = in_lesson and self.width() < _WIDTH_FOR_A_LESSON
        if lesson:
            wanted[lesson] = in_lesson
        if lesson and is_crowded:
            first, second = (lesson, self.sums) if presenting else (self.sums, self.table)
            wanted[first], wanted[second] = not self._swapped, self._swapped
            names = {lesson: tr("Show lesson"), self.sums: tr("Show sums"), self.table: tr("Show table")}
            self._swap_button.setText(names[first if self._swapped else second])
        self._swap_button.setVisible(is_crowded)
        self._splitter.setMinimumWidth(_LEAST_LESSON_WIDTH * in_lesson)  # or four panels would keep it from shrinking
        for panel, is_shown in sorted(wanted.items(), key=lambda pair: pair[1]):
            if panel.isVisibleTo(self) != is_shown:
                if panel.isAncestorOf(QApplication.focusWidget() or self):
                    self.topics.page.setFocus()
                panel.setVisible(is_shown)
                self._user_sized_panels = False
        self._size_panels()

    def _note_user_sizing(self) -> None:
        self._user_sized_panels = True

    def _size_panels(self) -> None:
        """The table gets the room that its columns need, until the user decides."""
        if self._user_sized_panels or self.workspace.in_gesture:
            return
        look = theme.current()
        shown = [panel for panel in self._panels() if not panel.isHidden()]
        room = self.width() - _GAP * (len(shown) + 1)
        widths: dict[QWidget, int] = dict.fromkeys(shown, look.px(290))
        if self.sums in widths:
            share = room // (5 if len(shown) > 3 else 4)
            widths[self.sums] = min(max(share, self.sums.minimumSizeHint().width()), look.px(380))
        if self.table in widths:
            spare = room - sum(widths[panel] for panel in shown if panel not in (self.table, self.topics))
            wanted = max(self.table.view.wanted_width() + 6, min(room // 4, 352) if len(shown) < 4 else 0)
            least_plot = 410 if len(shown) > 3 and self.workspace.view.topic is not Topic.FIT else 360
            widths[self.table] = max(min(wanted, spare // 2, spare - least_plot), self.table.minimumWidth())
        widths[self.topics] = room - sum(width for panel, width in widths.items() if panel is not self.topics)
        sizes = [widths.get(panel, 0) for panel in self._panels()]
        if sizes != self._splitter.sizes():
            self._splitter.setSizes(sizes)

    def _panels(self) -> list[QWidget]:
        return [panel for index in range(self._splitter.count()) if (panel := self._splitter.widget(index))]

    def _focus_next_panel(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        panels = [panel for panel in (self.toolbar, self.banner, *self._panels()) if panel.isVisible()]
        focused = QApplication.focusWidget()
        current = next((i for i, panel in enumerate(panels) if focused and panel.isAncestorOf(focused)), -1)
        panel = panels[(current + 1) % len(panels)]
        entries: dict[QWidget, QWidget] = {self.toolbar: self.toolbar.y_box, self.topics: self.topics.page}
        entries.get(panel, panel).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.workspace.presenting:
            self.appearance.toggle_presenting()
        else:
            super().keyPressEvent(event)

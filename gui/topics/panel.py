"""The tabs. A page is built when it is first opened, so that the others cost the start nothing."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFrame, QVBoxLayout, QWidget

from core.editing.staging import WindowPart
from core.editing.state import Topic
from core.translation import tr
from gui.common.widgets import surface
from gui.plot.chart import Chart
from gui.plot.row_chart import RowChart
from gui.topics.fit.page import FitPage
from gui.topics.layouts import link_tab_order
from gui.topics.tab_bar import tab_bar
from gui.workspace import Workspace


def _titles() -> dict[Topic, str]:
    return {
        Topic.FIT: tr("Fit"),
        Topic.OVERFITTING: tr("Overfitting"),
        Topic.CONTROLS: tr("Controls"),
        Topic.COMPARE: tr("Compare"),
        Topic.SLOPE: tr("Slope"),
    }


def _build_page(topic: Topic, workspace: Workspace) -> QWidget:
    if topic is Topic.OVERFITTING:
        from gui.topics.overfitting.page import OverfittingPage

        return OverfittingPage(workspace)
    if topic is Topic.CONTROLS:
        from gui.topics.controls.page import ControlsPage

        return ControlsPage(workspace)
    if topic is Topic.COMPARE:
        from gui.topics.compare.page import ComparePage

        return ComparePage(workspace)
    if topic is Topic.SLOPE:
        from gui.topics.slope.page import SlopePage

        return SlopePage(workspace)
    return FitPage(workspace)


class TopicsPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("surface", "card")
        self._workspace = workspace
        self.titles = _titles()
        self.pages: dict[Topic, QWidget] = {}
        self.tabs, self._rule = tab_bar(tr("Topics"), self.titles.values()), surface("rule")
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(4, 1, 4, 4)
        self._layout.setSpacing(0)
        self._layout.addWidget(self.tabs)
        self._layout.addWidget(self._rule)
        self.tabs.currentChanged.connect(self._choose)
        workspace.changed.connect(self._show_topic)  # first, so that a page that is leaving isn't refreshed
        self._shown: Topic | None = None
        self._has_tabs = True
        self._show_topic()

    @property
    def page(self) -> QWidget:
        return self.pages[self._workspace.view.topic]

    def charts(self) -> list[Chart]:
        """Those on show, for export."""
        return [chart for chart in self.page.findChildren(Chart) if chart.isVisibleTo(self)]

    def row_charts(self) -> list[RowChart]:
        return [chart for chart in self.charts() if isinstance(chart, RowChart)]

    def open(self, topic: Topic) -> None:
        """At the user's wish, which a lesson's step may not allow."""
        if self._workspace.staging.shows(WindowPart.TABS):
            self._workspace.set_view(topic=topic)

    def _choose(self, index: int) -> None:
        self._workspace.set_view(topic=list(self.titles)[index])

    def _show_topic(self) -> None:
        has_tabs = self._workspace.staging.shows(WindowPart.TABS)
        if has_tabs != self._has_tabs:
            self._has_tabs = has_tabs
            self.tabs.setVisible(has_tabs)
            self._rule.setVisible(has_tabs)
        topic = self._workspace.view.topic
        self.tabs.setCurrentIndex(list(self.titles).index(topic))  # also after a refused change of tab
        if topic is self._shown:
            return
        focused, leaving = QApplication.focusWidget(), self.pages[self._shown] if self._shown else None
        had_focus = bool(leaving and focused and leaving.isAncestorOf(focused))
        if leaving:
            leaving.hide()
        self._shown = topic
        if topic not in self.pages:
            self.pages[topic] = _build_page(topic, self._workspace)
            self._layout.addWidget(self.pages[topic], 1)
            if leaving:
                link_tab_order(self.tabs, self.pages[topic])
        self.pages[topic].show()
        # Showing queues these behind the window's next paint, so that the page would be painted twice.
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)
        if had_focus:
            self.pages[topic].setFocus()

"""The Export menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from core.translation import tr
from gui.plot.chart import Chart
from gui.workspace import Workspace


class ExportMenu(QMenu):
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        charts: Callable[[], list[Chart]],
        sums_figure: Callable[[Workspace], QWidget] | None = None,
    ) -> None:
        """`charts` gives those that the open tab shows; `sums_figure` builds the bars and their text."""
        super().__init__(tr("&Export"), window)

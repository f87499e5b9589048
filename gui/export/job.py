"""A long export, off the GUI thread, with progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from core.files.imported import Progress
from core.translation import tr
from gui.widgets import label

_STEPS = 1000


class Cancelled(Exception):
    pass


class Job(QProgressDialog):
    """`finish` is called on the GUI thread, with a function that returns or raises as the work did."""

    def __init__(
        self,
        window: QWidget,
        text: str,
        work: Callable[[Progress], None],
        finish: Callable[[Callable[[], None]], None],
    ) -> None:
        super().__init__(window, maximum=_STEPS, minimumDuration=0, autoReset=False, autoClose=False)
        self.setWindowTitle(tr("Export"))
        self.setLabel(label(text))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._finish = finish
        self._shares = shares = [0.0]
        self._stop = stop = Event()

        def progress(share: float) -> None:  # holds no Qt object
            if stop.is_set():
                raise Cancelled
            shares[0] = share

        pool = ThreadPoolExecutor(1)
        self._result = pool.submit(work, progress)
        pool.shutdown(wait=False)
        self.canceled.connect(self._cancel)
        self.rejected.connect(self._cancel)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._cancel)
        self._timer = QTimer(self, singleShot=True, interval=50)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self.show()

    def _cancel(self) -> None:
        self._stop.set()

    def _look(self) -> None:
        if self._result.done():
            self.hide()
            self.deleteLater()
            self._finish(self._result.result)
            return
        if not self._stop.is_set():
            self.setValue(int(self._shares[0] * _STEPS))
        self._timer.start()

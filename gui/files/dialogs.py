"""The small dialogs of opening and saving: progress, and the questions that guard work."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QMessageBox, QProgressBar, QVBoxLayout, QWidget

from core.about import NAME
from core.document import Document
from core.translation import tr
from gui.files.job import Job
from gui.widgets import button, label, row

_Button = QMessageBox.StandardButton


class ProgressDialog(QDialog):
    """Accepted when the job ends; rejecting it cancels the job. It appears once the event loop runs."""

    def __init__(self, window: QWidget, text: str, job: Job[Any]) -> None:
        super().__init__(window)
        self._job = job
        self.setWindowTitle(NAME)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(400)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(text)
        self._bar.setFixedHeight(10)
        cancel = button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(False)  # an Enter meant for the table must not cancel
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 12)
        layout.setSpacing(12)
        for widget in (label(text, wrap=True), self._bar, row(None, cancel)):
            layout.addWidget(widget)
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def done(self, result: int) -> None:
        self._timer.stop()
        if result == QDialog.DialogCode.Rejected:
            self._job.cancel()
        super().done(result)
        self.deleteLater()

    def _look(self) -> None:
        if self._job.wait(0):
            self.accept()
        else:
            self._bar.setValue(round(100 * self._job.share))
            self.show()


def ask_to_save(window: QWidget, name: str, document: Document) -> bool | None:
    """None for Cancel."""
    text = tr("Save your changes to “{name}”?\n\nThey will be lost otherwise.")
    if document.set_aside:
        text = tr(
            "Save “{name}”?\n\nYour answers will be lost otherwise, and so will any changes to your own data, "
            "which are set aside during the lesson."
        )
    elif document.lesson:
        text = tr("Save your changes to “{name}”, with your answers to lessons?\n\nThey will be lost otherwise.")
    return _ask(window, text.format(name=name), [(_Button.Save, tr("&Save")), (_Button.Discard, tr("&Don’t save"))])


def ask_to_keep_both(window: QWidget, text: str) -> bool | None:
    """Whether to choose another name rather than replace a file. None for Cancel."""
    return _ask(window, text, [(_Button.Save, tr("Save &as…")), (_Button.Discard, tr("&Replace it"))])


def _ask(window: QWidget, text: str, answers: Sequence[tuple[_Button, str]]) -> bool | None:
    """True for the first answer, which is the safe one."""
    box = QMessageBox(window)
    box.setWindowTitle(NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    for kind, words in (*answers, (_Button.Cancel, tr("Cancel"))):
        made = box.addButton(kind)
        made.setText(words)
        made.setIcon(QIcon())
        made.setProperty("surface", "primary" if kind == answers[0][0] else "")
        made.style().polish(made)
    box.setDefaultButton(answers[0][0])
    answer = box.exec()
    box.deleteLater()
    return {int(answers[0][0]): True, int(answers[1][0]): False}.get(answer)

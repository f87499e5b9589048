"""What each entry of the Export menu does."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO
from weakref import ref

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.data.dataset import Dataset
from core.editing.analysis import Analysis
from core.errors import InputError
from core.exporting.csv_table import write_csv
from core.exporting.python_script import PythonScript
from core.exporting.r_script import RScript
from core.exporting.remarks import data_remarks
from core.exporting.script import Script
from core.exporting.stata_script import StataScript
from core.progress import Progress
from core.storage.atomic import replacing
from core.translation import tr
from gui.common.jobs import Cancelled, Job, run_with_progress, start_with_progress
from gui.common.save_dialog import ask_where_to_save, usual_folder
from gui.export.capturing import FigureSource
from gui.export.figure import Figure, as_png
from gui.export.pages import figure_pdf

Write = Callable[[BinaryIO, Progress], object]
_SCRIPTS: dict[str, type[Script]] = {"R": RScript, "Stata": StataScript, "Python": PythonScript}


class Exporter:
    def __init__(self, window: QWidget, figures: FigureSource, choices: Callable[[], tuple[bool, bool]]) -> None:
        """`choices` tells whether figures are wanted with the bars, and with the answers."""
        self._window, self._workspace, self._figures, self._choices = window, figures.workspace, figures, choices
        self._folder = usual_folder()
        self._csv: tuple[Path, ref[Dataset], object] | None = None  # the last one, its data and its marks

    def figure(self) -> Figure:
        return self._figures.as_shown(*self._choices())

    def copy_figure(self) -> None:
        QGuiApplication.clipboard().setImage(self.figure().image())
        self._workspace.tell(tr("The figure is on the clipboard."))

    def save_png(self) -> None:
        if path := self._ask(tr("figure"), ".png"):
            image = self.figure().image()
            self._write(path, lambda file, _: file.write(as_png(image)), partial(self._tell_saved, path))

    def save_svg(self) -> None:
        self._save_drawn(tr("figure"), ".svg", lambda: self.figure().svg())

    def save_pdf(self) -> None:
        self._save_drawn(tr("figure"), ".pdf", lambda: figure_pdf(self.figure(), self._workspace.document.title))

    def save_summary(self) -> None:
        from gui.export.summary import summary_pdf

        def content() -> bytes:
            figure, lab = self._figures.of_analysis(), self._workspace
            return summary_pdf(lab.document, lab.analysis, lab.notation, figure)

        self._save_drawn(tr("analysis"), ".pdf", content)

    def save_csv(self, then: Callable[[], object] | None = None) -> None:
        if not (path := self._ask(tr("table"), ".csv")):
            return
        analysis, remarks = self._workspace.analysis, data_remarks(self._workspace.document)

        def saved() -> None:
            self._csv = path, ref(analysis.data), _marks_key(analysis)
            if then:
                then()
            else:
                self._tell_saved(path, " ".join(remarks))

        self._write(path, lambda file, progress: write_csv(file, analysis, progress), saved)

    def save_workbook(self) -> None:
        from core.exporting.workbook import check_fits, write_xlsx
        from core.exporting.workbook_sums import workbook_note

        self._workspace.settle()
        analysis, names = self._workspace.analysis, self._workspace.notation
        try:
            check_fits(analysis)
        except InputError as error:
            self._workspace.tell(str(error), (tr("Table as CSV…"), self.save_csv), is_error=True)
            return
        if path := self._ask(tr("table"), ".xlsx"):
            remarks = data_remarks(self._workspace.document)
            saved = partial(self._tell_saved, path, workbook_note(analysis))
            self._write(path, lambda file, progress: write_xlsx(file, analysis, names, progress, remarks), saved)

    def copy_script(self, language: str) -> None:
        """The script names the CSV that holds these very data, or one that is still to be saved."""
        workspace = self._workspace
        workspace.settle()
        analysis, saved = workspace.analysis, None
        if self._csv and (self._csv[1](), self._csv[2]) == (analysis.data, _marks_key(analysis)):
            saved = self._csv[0]
        path = saved.as_posix() if saved else self._suggested(tr("table"), ".csv")
        script = partial(_SCRIPTS[language], analysis, workspace.notation, path, data_remarks(workspace.document))
        try:
            code = run_with_progress(self._window, tr("Writing the code…"), lambda _: script().text())
        except Cancelled:
            return
        except InputError as error:
            workspace.tell(str(error), is_error=True)
            return
        QGuiApplication.clipboard().setText(code)
        if saved:
            text = tr("The {language} code is on the clipboard. It reads “{name}”.")
            workspace.tell(text.format(language=language, name=saved.name))
        else:
            text = tr("The {language} code is on the clipboard. It needs the table as it is now, saved as CSV.")
            save = partial(self.save_csv, partial(self.copy_script, language))
            workspace.tell(text.format(language=language), (tr("Save the CSV and copy again…"), save))

    def _save_drawn(self, what: str, suffix: str, content: Callable[[], bytes]) -> None:
        if path := self._ask(what, suffix):
            drawn = content()
            self._write(path, lambda file, _: file.write(drawn), partial(self._tell_saved, path))

    def _suggested(self, what: str, suffix: str) -> str:
        """Never the name of the file that the data came from."""
        stem = re.sub(r"\.\w{2,4}$| \(.*\)$", "", self._workspace.document.title)
        return "-".join([*re.findall(r"\w+", stem[:60]), what]) + suffix

    def _ask(self, what: str, suffix: str) -> Path | None:
        self._workspace.settle()
        try:
            path = ask_where_to_save(self._window, tr("Export"), self._folder / self._suggested(what, suffix))
        except InputError as error:
            self._workspace.tell(str(error), is_error=True)
            return None
        if path:
            self._folder = path.parent
        return path

    def _write(self, path: Path, write: Write, saved: Callable[[], object]) -> None:
        def finish(job: Job[None]) -> None:
            try:
                job.result()
            except Cancelled:
                self._workspace.tell(tr("The export was cancelled. Nothing was written."))
            except InputError as error:
                self._workspace.tell(str(error), is_error=True)
            else:
                saved()

        text = tr("Writing “{name}”…").format(name=path.name)
        start_with_progress(self._window, text, partial(_write_file, path, write), finish, patience=0)

    def _tell_saved(self, path: Path, note: str = "") -> None:
        text = tr("Saved “{name}” in {folder}.").format(name=path.name, folder=path.parent)
        self._workspace.tell(f"{text} {note}".strip())


def _marks_key(analysis: Analysis) -> object:
    """With the data, this decides which columns the CSV has, and where."""
    return analysis.sample.n_held_out, analysis.model.where is None


def _write_file(path: Path, write: Write, progress: Progress) -> None:
    with replacing(path) as file:
        write(file, progress)
        progress(1.0)  # the last chance to cancel

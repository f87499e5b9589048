"""Uses the real window briefly and writes a verdict, so that a lab technician can check an installation."""

import csv
import math
import platform
import statistics
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt, qVersion
from PySide6.QtGui import QMouseEvent, QPainterPath, QRawFont
from PySide6.QtWidgets import QApplication, QLabel

from core.about import NAME, RESOURCES, VERSION
from core.digits import as_shown
from core.editing.state import Topic
from core.model.choosing import ModelOptions
from gui.common import theme
from gui.common.settings import settings
from gui.plot.scatter import Scatter
from gui.shell.window import MainWindow
from gui.startup.app import application, show
from gui.sums.figure import SumsFigure
from gui.topics.panel import TopicsPanel

_SAMPLES = RESOURCES / "self_test"  # the starting example in each format
_SAMPLE_KINDS = "csv xlsx xls ods dta sav xpt rds RData gdt rsq"
_SAMPLE_R_SQUARED = "0.588"
_SAS_R_SQUARED = "0.891"  # that file has other data, since no library that we use writes the format
_FIRST_QUESTIONS_POINTS = "2"  # in the sample assignment
_PATIENCE = 30  # seconds


class Failure(Exception):
    pass


class SelfTest:
    def __init__(self, folder: Path, screenshot: Path | None) -> None:
        self._folder, self._screenshot = folder, screenshot
        self._window = MainWindow()
        self._workspace = self._window.workspace

    def checks(self) -> dict[str, Callable[[], None]]:
        samples = (_SAMPLES / f"sample.{kind}" for kind in _SAMPLE_KINDS.split())
        return {
            "the window opens": self._open_window,
            "the font has ŷ, ȳ, Σ, β̂ and −": self._check_font,
            "a drag changes the sums, and they are right": self._drag,
            "the other tabs open": self._open_tabs,
            **{f"{path.name} is read": partial(self._read, path) for path in samples},
            "four_rows.sas7bdat is read": partial(self._read, _SAMPLES / "four_rows.sas7bdat", _SAS_R_SQUARED),
            "a workbook's percentages are read as they are shown": self._read_percentages,
            "formulas and a filter are fitted, saved and opened again": self._fit_formulas,
            "a PDF and a workbook are exported": self._export,
            "the manual opens": self._open_manual,
            "a lesson opens": self._open_lesson,
            "a lesson's step is written": self._write_step,
            "an assignment is answered, saved, marked and printed": self._mark,
        }

    def close(self) -> None:
        self._window.files.saving.begin(self._workspace.document)  # nothing here is worth a question
        self._window.close()

    def _wait_until(self, holds: Callable[[], object], otherwise: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        QApplication.processEvents()
        while not holds():
            if time.monotonic() > deadline:
                raise Failure(otherwise)
            time.sleep(0.01)
            QApplication.processEvents()

    def _shown(self, name: str) -> str:
        label = self._window.findChild(QLabel, name)
        return label.text() if label else ""

    def _open_window(self) -> None:
        show(self._window)
        self._wait_until(self._window.windowHandle().isExposed, "the window never appeared")
        _expect(self._shown("r_squared") == _SAMPLE_R_SQUARED, f"R² reads {self._shown('r_squared')}")

    def _check_font(self) -> None:
        font = QRawFont.fromFont(theme.current().font())
        lacking = [character for character in "ŷȳΣβ̂σ−²≈" if not font.supportsCharacter(ord(character))]
        _expect(not lacking, f"{font.familyName()} lacks {lacking}")
        hatted, plain = QPainterPath(), QPainterPath()
        hatted.addText(0, 0, theme.current().font(), "β̂")
        plain.addText(0, 0, theme.current().font(), "β")
        _expect(hatted.boundingRect().top() < plain.boundingRect().top() - 1.5, "the hat of β̂ lies on the letter")

    def _drag(self) -> None:
        chart, row = self._window.findChild(Scatter, "scatter"), 9
        if chart is None:
            raise Failure("there is no scatter plot")
        start = QPointF(chart.mapFromScene(chart.box.mapToScene(chart.frame.to_pixel(*chart.place_of(row)))))
        left, none, kinds = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, QEvent.Type
        for kind, way, button, buttons in (
            (kinds.MouseButtonPress, 0, left, left),
            (kinds.MouseMove, 40, none, left),
            (kinds.MouseButtonRelease, 40, left, none),
        ):
            at = start + QPointF(-way / 2, way)
            event = QMouseEvent(kind, at, chart.mapToGlobal(at), button, buttons, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(chart.viewport(), event)
        QApplication.processEvents()
        x, y = (column.values.tolist() for column in self._workspace.state.data.columns)
        _expect(y[row] < 29, "the point didn't move")
        # Python's own statistics module is the independent check.
        total, r_squared = statistics.pvariance(y) * len(y), statistics.correlation(x, y) ** 2
        for name, value, tolerance in (
            ("ss_total", total, 0.051),
            ("ss_explained", total * r_squared, 0.051),
            ("ss_residual", total * (1 - r_squared), 0.051),
            ("r_squared", r_squared, 0.00051),
        ):
            shown = self._shown(name)
            _expect(abs(float(as_shown(shown)) - value) < tolerance, f"{name} reads {shown}, not {value}")
        if self._screenshot:
            self._workspace.tell("Self-test. These must be drawn properly:  ŷ  ȳ  Σ  β̂  σ̂  −  R²")
            QApplication.processEvents()
            _expect(self._window.grab().save(str(self._screenshot)), f"{self._screenshot} can't be written")
        self._workspace.undo_stack.undo()

    def _open_tabs(self) -> None:
        for topic in reversed(Topic):
            self._workspace.set_view(topic=topic)
            self._wait_until(self._window.topics.page.isVisible, f"the tab {topic} doesn't show")
            self._window.repaint()

    def _open(self, path: Path, model: ModelOptions | None = None) -> None:
        before, banner = self._workspace.state, self._window.banner
        self._window.files.saving.begin(self._workspace.document)
        banner.dismiss()
        self._window.files.open_path(path, model)
        self._wait_until(lambda: self._workspace.state is not before or banner.message, "the read never ended")
        _expect(self._workspace.state is not before, banner.text.text())

    def _read(self, path: Path, r_squared: str = _SAMPLE_R_SQUARED) -> None:
        self._open(path)
        _expect(self._shown("r_squared") == r_squared, f"R² reads {self._shown('r_squared')}")

    def _read_percentages(self) -> None:
        from xlsxwriter import Workbook

        with Workbook(path := self._folder / "percentages.xlsx") as book:
            sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0%"})
            sheet.write_column(0, 0, ["hours", 1, 2, 3])
            sheet.write_column(0, 1, ["share", 0.25, 0.75, 0.5], percent)
        self._open(path)
        shares = self._workspace.state.data.columns[1].values.tolist()
        _expect(shares == [25, 75, 50], f"they read {shares}")

    def _fit_formulas(self) -> None:
        self._open(_SAMPLES / "sample.csv", ModelOptions("log(wage)", ["schooling^2 / 10"], "schooling > 10"))
        _expect(self._window.files.saving.save_to(path := self._folder / "lab.rsq"), "the document can't be saved")
        self._open(path)
        data = self._workspace.state.data
        rows = [(x, y) for x, y in zip(data["schooling"].values, data["wage"].values, strict=True) if x > 10]
        r_squared = statistics.correlation([x * x for x, _ in rows], [math.log(y) for _, y in rows]) ** 2
        _expect(self._shown("r_squared") == f"{r_squared:.3f}", f"R² reads {self._shown('r_squared')}, not {r_squared}")

    def _export(self) -> None:
        from core.exporting.workbook import write_xlsx
        from core.storage.atomic import replacing
        from gui.export.summary import summary_pdf

        lab, pdf, workbook = self._workspace, self._folder / "analysis.pdf", self._folder / "table.xlsx"
        with replacing(pdf) as file:
            file.write(summary_pdf(lab.document, lab.analysis, lab.notation, self._window.exports.exporter.figure()))
        content = pdf.read_bytes()
        _expect(content.startswith(b"%PDF") and b"/FontFile" in content, "the PDF has no text")
        with replacing(workbook) as file:
            write_xlsx(file, lab.analysis, lab.notation)
        _expect(workbook.read_bytes().startswith(b"PK"), "the workbook is empty")

    def _open_manual(self) -> None:
        self._window.help.show_page("mathematics.md")
        manual = self._window.help.manual
        _expect(manual is not None and "R²" in manual.page.toPlainText(), "its page is empty")
        if manual:
            manual.close()

    def _open_lesson(self) -> None:
        lessons = self._window.lessons
        lessons.start_built_in(1)
        self._wait_until(lambda: lessons.panel and lessons.panel.isVisible(), "its panel doesn't show")
        self._window.repaint()
        lessons.leave()

    def _write_step(self) -> None:
        import tomllib

        from core.lessons.format.writing import step_toml

        _expect("step" in tomllib.loads(step_toml(self._workspace.document, None)[0]), "its text holds no step")

    def _mark(self) -> None:
        from core.lessons.format.progress import read_course, stored_course
        from core.lessons.format.reading import read_lesson
        from core.lessons.format.students_copy import students_copy
        from core.lessons.identity import Student
        from core.marking.hand_ins import mark_class
        from core.marking.mark_sheet import MarkSheet
        from core.marking.writing import marks_csv, write_marks
        from core.progress import no_progress
        from core.storage.rsq import write_document
        from gui.lessons.pdf import course_pdf

        lesson = read_lesson(RESOURCES / "assignments" / "sample.toml")
        document = students_copy(lesson)
        course = read_course(document.lesson).signed(Student("1", "Self-test"))
        state = course.sheet.step.start.state
        y = state.data[state.model.y.name].values.tolist()
        right, wrong = f"{statistics.pvariance(y) * len(y):.2f}", "9"  # the first question asks for SST
        course = course.answered(right).at_step(1).answered(wrong)
        (folder := self._folder / "hand-ins").mkdir()
        write_document(folder / "1.rsq", replace(document, lesson=stored_course(course)))
        sheet = MarkSheet(mark_class(folder, lesson, no_progress), None)
        totals = [row["Total"] for row in csv.DictReader(marks_csv(sheet, "\n").splitlines())]
        _expect(totals == [_FIRST_QUESTIONS_POINTS], f"the totals are {totals}")
        write_marks(workbook := self._folder / "marks.xlsx", sheet)
        _expect(workbook.read_bytes().startswith(b"PK"), "the mark sheet is empty")
        pdf = course_pdf(course, self._workspace.notation, TopicsPanel, partial(SumsFigure, for_export=True))
        _expect(b"/FontFile" in pdf, "the PDF has no text")


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def run_checks(screenshot: Path | None) -> tuple[bool, list[str]]:
    """Whether all passed, and a line on each."""
    app = application()
    lines = [f"{NAME} {VERSION}, Qt {qVersion()} ({app.platformName()}), {platform.platform()}"]
    faults: list[str] = []
    sys.excepthook = lambda _, error, __: faults.append("".join(traceback.format_exception(error)))  # from slots
    remembered = {key: settings().value(key) for key in settings().allKeys()}
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        test = SelfTest(Path(folder), screenshot)
        for claim, check in test.checks().items():
            try:
                check()
            except Exception as error:
                faults.append(str(error) if isinstance(error, Failure) else traceback.format_exc())
            lines.append(f"FAILED: {claim}: {' '.join(faults)}" if faults else f"ok: {claim}")
            passed &= not faults
            faults.clear()
        test.close()
    settings().clear()  # the samples don't belong among the user's recent files
    for key, value in remembered.items():
        settings().setValue(key, value)
    return passed, lines

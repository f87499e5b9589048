import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from core.editing.edits import Change
from core.editing.slope_view import SlopeSection, SlopeView
from core.editing.staging import Staging
from core.editing.state import Predictor, Topic
from core.importing.reading import read_file
from core.text.statistics import STATISTICS
from gui.common import motion, theme
from gui.common.jobs import ProgressDialog
from gui.export.pages import Pages
from gui.plot.sketch import MOST_DOTS
from support.driver import Key

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(lab, folder, monkeypatch, qtbot):
    """Chooses an entry, and answers the system's file dialog with a name, or else with the one it suggests."""

    def choose(entry, name=None, waits=True):
        def answer(window, title, suggested, kinds):
            chosen.append(folder / (name or Path(suggested).name))
            return str(chosen[-1]), kinds

        chosen = []
        monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
        lab.choose_menu("File", "Export", entry)
        if waits:
            qtbot.waitUntil(lambda: not lab.window.findChild(ProgressDialog), timeout=60_000)
        return chosen[0] if chosen else None

    return choose


def told(lab):
    return lab.window.banner.message.text


def svg_texts(path):
    return [text.text.strip() for text in ElementTree.parse(path).iterfind(".//{*}text")]


def pdf_pages(path):
    return (
        subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
        .stdout.decode()
        .split("\f")[:-1]
    )


def noise(count):
    return dict(zip("xy", np.random.default_rng(0).normal(size=(2, count)), strict=True))


def test_the_svg_has_every_chart_and_the_bars(lab, export):
    lab.tick_shown("Residual plot")
    texts = svg_texts(export("Figure as SVG"))
    for text in ("ŷ = 0.440 + 1.321 × schooling", "residual", "wage on schooling · 12 rows", "SST", "329.0"):
        assert text in texts
    assert "totalΣ(y − ȳ)²329.0" in "".join(texts)


@pytest.mark.parametrize(("count", "has_bitmap"), [(MOST_DOTS, False), (MOST_DOTS + 1, True)])
def test_figures_are_all_vectors_up_to_the_limit(lab, export, count, has_bitmap):
    lab.load(noise(count))
    assert (b"<image" in export("Figure as SVG").read_bytes()) == has_bitmap
    for entry in ("Figure as PDF", "Analysis"):
        assert (b"/Subtype /Image" in export(entry).read_bytes()) == has_bitmap


def test_the_figure_is_the_same_from_a_dark_projector_and_leaves_the_window_alone(lab, export):
    light = QImage(export("Figure as PNG"))
    lab.window.appearance.use_scheme("dark")
    lab.key(Key.Key_F5)
    lab.window.banner.dismiss()
    lab.settle()
    shown, before = theme.current(), lab.window.grab().toImage()
    lab.window.exports.exporter.figure()
    assert (theme.current(), lab.window.grab().toImage()) == (shown, before)
    export("Copy the figure")
    greys = [
        image.convertToFormat(QImage.Format.Format_Grayscale8) for image in (light, QApplication.clipboard().image())
    ]
    # Each line of an image ends in padding, which holds anything.
    first, second = (np.array(image.constBits()).reshape(image.height(), -1)[:, : image.width()] for image in greys)
    assert np.mean(first != second) < 0.001  # the edges of large digits may be smoothed differently
    colours = {light.pixelColor(x, y).name() for x in range(0, light.width(), 9) for y in range(0, light.height(), 9)}
    assert {theme.LIGHT.card, theme.LIGHT.total, theme.LIGHT.explained, theme.LIGHT.residual} <= colours


@needs_poppler
def test_the_analysis_is_one_page_that_says_what_was_cut(lab, export):
    name = "<b>x & \x07y"
    lab.load({name: noise(300)["x"], "y": noise(300)["y"], "g": [f"l{i % 90}" for i in range(300)]}, "y", [name, "g"])
    (page,) = pdf_pages(export("Analysis"))
    assert "y on <b>x &" in page
    listed = sum(bool(re.fullmatch(r"\s*g=l\d+ .* to \S+", line)) for line in page.splitlines())
    assert f"{89 - listed} more coefficients" in page
    assert any("<b>x &" in text for text in svg_texts(export("Figure as SVG")))


@needs_poppler
def test_pages_carry_long_text_and_figures_on(lab, folder):
    words = [f"<i>{number}" for number in range(3000)]
    figure = lab.window.exports.exporter.figure()
    with Pages("Answers") as pages:
        pages.heading("First")
        pages.paragraph(" ".join(words))
        pages.page_break()
        pages.heading("Second")
        pages.figure(figure)
        pages.figure(figure.image())
    (folder / "pages.pdf").write_bytes(pages.pdf)
    *text, last = pdf_pages(folder / "pages.pdf")
    assert len(text) > 1
    assert " ".join(text).split() == ["First", *words]
    assert last.split()[0] == "Second"
    for text in ("Σ(y − ȳ)²", "ŷ = 0.440 + 1.321 × schooling", "1 − 135.5 / 329.0"):
        assert text in " ".join(last.split())


def test_a_half_typed_cell_is_exported(lab, export):
    lab.click_cell(0, "wage")
    lab.type("77")
    assert read_file(export("Table as CSV")).data["wage"].values[0] == 77


def test_the_suggested_name_is_not_the_imported_files(lab, export, folder, qtbot):
    (source := folder / "wages-table.csv").write_text("x,y\n1,2\n2,5\n3,4\n")
    lab.window.files.open_path(source)
    qtbot.waitUntil(lambda: lab.values(lab.workspace.state.model.y.column) == [2, 5, 4])
    assert export("Table as CSV") != source


@pytest.mark.parametrize("name", ["data.csv", "data", "link.csv"])
@pytest.mark.parametrize("is_reopened", [False, True])
def test_an_export_never_replaces_the_file_that_the_data_came_from(lab, export, folder, monkeypatch, name, is_reopened):
    (source := folder / "data.csv").write_text(text := "x,y\n1,2\n2,5\n3,4\n")
    (folder / "link.csv").symlink_to(source)
    lab.window.files.open_path(source)
    if is_reopened:
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "lab.rsq"), ""))
        assert lab.window.files.saving.save()
        lab.window.files.open_path(folder / "lab.rsq")
    export("Table as CSV", name)
    assert "the file that your data came from" in told(lab)
    assert source.read_text() == text


@pytest.mark.parametrize("answer", [QMessageBox.StandardButton.Cancel, QMessageBox.StandardButton.Discard])
def test_an_added_suffix_replaces_a_file_only_if_the_user_agrees(export, folder, answer):
    (folder / "data.v2.csv").write_text("mine")
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: (box := QApplication.activeModalWidget()) and box.button(answer).click())
    timer.start()
    export("Table as CSV", "data.v2")
    timer.stop()
    assert ((folder / "data.v2.csv").read_bytes() == b"mine") == (answer == QMessageBox.StandardButton.Cancel)


@pytest.mark.parametrize("entry", ["Figure as PNG", "Analysis", "Table as CSV", "Table as an Excel"])
def test_a_failed_write_is_told(lab, export, entry):
    export(entry, "gone/result")
    assert lab.window.banner.message.is_error
    assert "its folder is not there" in told(lab)


def test_a_long_export_finishes_in_the_background(lab, export, qtbot):
    lab.load(noise(60_000))
    path = export("Table as CSV", waits=False)
    qtbot.waitUntil(lambda: bool(lab.window.banner.message) and "Saved" in told(lab), timeout=60_000)
    assert read_file(path).data["y"].values.tolist() == lab.values("y")


def test_quitting_at_once_does_not_lose_an_export(lab, export, qtbot):
    lab.load(noise(5_000))
    lab.window.files.saving.begin(lab.workspace.document)
    path = export("Table as an Excel", waits=False)
    assert not lab.window.close()
    assert lab.window.findChild(ProgressDialog).isVisible()
    qtbot.waitUntil(lambda: not lab.window.findChild(ProgressDialog), timeout=60_000)
    assert path.exists()
    assert lab.window.close()


def test_a_cancelled_export_leaves_the_old_file(lab, export, folder, qtbot):
    lab.load(noise(200_000))
    (folder / "old.xlsx").write_text("mine")
    export("Table as an Excel", "old.xlsx", waits=False)
    qtbot.keyClick(lab.window.findChild(ProgressDialog), Key.Key_Escape)
    qtbot.waitUntil(lambda: bool(lab.window.banner.message) and "cancelled" in told(lab), timeout=60_000)
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("old.xlsx", "mine")]


def test_copied_code_reads_a_csv_of_the_data_as_they_are_now(lab, export, qtbot):
    export("Table as CSV", "before.csv")
    lab.type_in_cell(0, "wage", "40")
    export("Copy as Python")
    assert "before.csv" not in QApplication.clipboard().text()
    lab.press_button("Save the CSV and copy again…")
    qtbot.waitUntil(lambda: bool(lab.window.banner.message) and "It reads" in told(lab))
    exec(QApplication.clipboard().text(), ran := {})
    assert ran["fit"].rsquared == pytest.approx(lab.workspace.analysis.sums.r_squared)


@needs_poppler
@pytest.mark.parametrize("columns", [{"x": [], "y": []}, {"x": [1], "y": [2]}, {"x": [1, 2, 3], "y": [0.1] * 3}])
def test_everything_exports_where_r_squared_is_undefined(lab, export, columns):
    lab.load(columns)
    for action in filter(lambda action: action.text() and not action.isCheckable(), lab.window.exports.actions()):
        export(action.text().replace("&", ""))
        assert not lab.window.banner.message.is_error
    (page,) = pdf_pages(export("Analysis"))
    assert "undefined" in page
    assert not re.search(r"\b(nan|inf|None)\b", page)


def test_a_figure_can_leave_out_the_bars_or_the_answers(lab, export):
    export("Figures with the answers")
    texts = " ".join(svg_texts(export("Figure as SVG", "questions.svg")))
    assert "SST" in texts
    assert not re.search(r"329|0\.588|1\.321|hidden", texts)
    assert lab.workspace.staging == Staging()
    export("Figures with the answers")
    export("Figures with the bars")
    texts = " ".join(svg_texts(export("Figure as SVG", "plot.svg")))
    assert "1.321" in texts
    assert "SST" not in texts


@needs_poppler
def test_a_figure_hides_what_the_class_is_guessing_and_the_analysis_does_not(lab, export):
    lab.key(Key.Key_F7)
    assert "329.0" not in svg_texts(export("Figure as SVG"))
    assert "1 − 135.5 / 329.0" in " ".join(pdf_pages(export("Analysis"))[0].split())
    assert lab.workspace.numbers_hidden


def test_nothing_is_exported_while_a_lesson_locks_the_numbers(lab):
    lab.workspace.stage(Staging(locks_numbers=True))
    assert not any(action.isEnabled() for action in lab.window.exports.actions())
    lab.workspace.stage(Staging())
    assert all(action.isEnabled() for action in lab.window.exports.actions() if action.text())


def test_a_figure_taken_in_mid_move_is_the_last_frame(lab):
    motion.turn(True)
    lab.workspace.apply(Change(predictor=Predictor.MEAN), "the mean")
    at_once = lab.window.exports.exporter.figure().image(1)
    motion.finish_all()
    lab.settle()
    images = at_once, lab.window.exports.exporter.figure().image(1)
    first, second = (np.array(image.constBits(), dtype=int) for image in images)
    assert np.mean(np.abs(first - second) > 60) < 0.0002  # the edges of digits may be smoothed differently


@needs_poppler
def test_simulated_points_never_stand_under_the_users_model(lab, export):
    lab.workspace.set_view(topic=Topic.SLOPE)
    lab.settle()
    (own,) = pdf_pages(export("Analysis", "own.pdf"))
    lab.workspace.set_view(slope=(samples := SlopeView(section=SlopeSection.SAMPLES)))
    lab.settle()
    assert sorted(pdf_pages(export("Analysis", "samples.pdf"))[0].split()) == sorted(own.split())
    assert lab.workspace.view.slope == samples
    assert not re.search("SST|wage on", " ".join(svg_texts(export("Figure as SVG"))))


@needs_poppler
def test_every_export_says_that_the_data_are_changed_or_a_lessons(lab, export, folder):
    (source := folder / "data.csv").write_text("x,y\n1,2\n2,5\n3,4\n4,9\n")
    lab.window.files.open_path(source)
    lab.type_in_cell(0, "y", "7")
    lab.workspace.open(replace(lab.workspace.document, set_aside=lab.workspace.document))
    texts = [" ".join(svg_texts(export("Figure as SVG"))), *pdf_pages(export("Analysis"))]
    with zipfile.ZipFile(export("Table as an Excel")) as workbook:
        texts.append(workbook.read("xl/worksheets/sheet1.xml").decode())
    assert "1 of its rows differed" in " ".join(read_file(export("Table as CSV")).notes)
    texts.append(told(lab))
    for language in ("R", "Stata", "Python"):
        export(f"Copy as {language}")
        texts.append(QApplication.clipboard().text())
    for text in texts:
        assert "1 value changed" in text
        assert "data of the lesson" in text


def test_a_figure_without_the_bars_still_names_the_filter(lab, export):
    lab.set_filter("schooling > 9")
    export("Figures with the bars")
    assert "where schooling > 9" in " ".join(svg_texts(export("Figure as SVG")))


@needs_poppler
def test_right_to_left_names_stay_beside_their_own_numbers(lab, export):
    first, second = [1, 2, 3, 4, 5, 7], [1, 0, 0, 1, 3, 1]
    wage = [10 + 2 * a + 3 * b for a, b in zip(first, second, strict=True)]
    lab.load({"שכר": wage, "אא": first, "بب": second}, "שכר", ["אא", "بب"])
    boxes = subprocess.run(["pdftotext", "-bbox", export("Analysis"), "-"], capture_output=True, check=True).stdout
    lines = {}
    for word in ElementTree.fromstring(boxes).iterfind(".//{*}word"):
        middle = (float(word.get("yMin")) + float(word.get("yMax"))) / 2
        lines.setdefault(next((y for y in lines if abs(y - middle) < 3), middle), []).append(word)
    texts = [" ".join(w.text for w in sorted(words, key=lambda w: float(w.get("xMin")))) for words in lines.values()]
    equations = [text for text in texts if "ŷ = 10" in text]
    assert equations
    for text in equations:
        assert re.search(r"10[.0]*\+2[.0]*×אא\+3[.0]*×", re.sub(r"[\s\u2066-\u2069]", "", text))


@pytest.mark.parametrize("topic", Topic)
def test_no_tabs_figure_gives_r_squared_or_the_slope_away_without_the_answers(lab, export, topic):
    lab.workspace.set_view(topic=topic)
    lab.settle()
    answers = [STATISTICS[key].text(lab.workspace.analysis) for key in ("r_squared", "slope")]
    assert answers[0] in " ".join(svg_texts(export("Figure as SVG", "with.svg")))
    export("Figures with the answers")
    texts = " ".join(svg_texts(export("Figure as SVG", "without.svg")))
    assert not [answer for answer in answers if answer in texts]

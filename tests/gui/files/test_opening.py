import threading

import pytest
import xlsxwriter
from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.importing import reading
from core.importing.reading import read_file
from core.model.choosing import ModelOptions
from core.storage.rsq import write_document
from gui.common.jobs import THREAD_NAME, ProgressDialog
from gui.files.preview import PreviewDialog
from gui.shell.window import MainWindow
from support.driver import LEFT, PLAIN, Key

AMBIGUOUS = "x\ty\n1,234\t2,345\n2,234\t4,345\n3,234\t5,345\n"


def fitted(lab):
    return [variable.name for variable in lab.workspace.state.model.formulas]


def shown(lab, qtbot, kind):
    qtbot.waitUntil(lambda: any(dialog.isVisible() for dialog in lab.window.findChildren(kind)))
    return next(dialog for dialog in lab.window.findChildren(kind) if dialog.isVisible())


def pick(box, text):
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Key.Key_Return)


def accept(lab, qtbot, dialog):
    opening = next(b for b in dialog.findChildren(type(lab.window.files.buttons[0])) if b.text() == "Open")
    qtbot.waitUntil(opening.isEnabled)
    QTest.mouseClick(opening, LEFT)


def test_a_plain_file_opens_at_once(lab, answer, csv):
    answer(csv)
    lab.press_button("Open")
    assert lab.values("score") == [2, 4, 7, 8] and fitted(lab) == ["score", "hours"]
    assert "class.csv" in lab.window.windowTitle()
    assert not lab.window.isWindowModified() and not lab.window.banner.isVisible()


@pytest.mark.parametrize(
    ("y", "xs", "expected"),
    [("AGE", ["nope"], ["age", "hours"]), ("nope", ["age"], ["hours", "age"]), ("no", ["nope"], ["score", "hours"])],
)
def test_a_wrong_name_does_not_cost_the_file(lab, csv, y, xs, expected):
    lab.window.files.open_path(csv, ModelOptions(y, xs))
    assert fitted(lab) == expected and "There is no column “no" in lab.visible_text()


def test_names_apply_to_a_document_too(lab, csv):
    lab.window.files.open_path(csv)
    write_document(path := csv.with_name("a.rsq"), lab.workspace.document)
    lab.window.files.open_path(path, ModelOptions("nope"))
    assert "a.rsq" in lab.window.windowTitle() and "no column “nope”" in lab.visible_text()
    lab.window.files.open_path(path, ModelOptions("age"))
    assert fitted(lab) == ["age", "hours"]


@pytest.mark.parametrize("content", [None, b"", b"\0\1\2" * 50, b"a,b\nx,1\ny,2\n"])
def test_a_failed_read_is_told_and_leaves_the_work(lab, tmp_path, content):
    lab.type_in_cell(0, "wage", "3")
    before, path = lab.workspace.document, tmp_path / "bad.csv"
    if content is not None:
        path.write_bytes(content)
    lab.window.files.open_path(path)
    assert "bad.csv" in lab.visible_text() and lab.workspace.document is before
    assert bool(lab.window.banner.message.offers) == bool(content)


def test_an_example_tells_its_credit(lab):
    lab.choose_menu("Examples", "Anscombe 2")
    assert "F. J. Anscombe" in lab.visible_text() and "Anscombe 2" in lab.window.windowTitle()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent.*deprecated")  # its successor is missing from older Qt
@pytest.mark.parametrize("target", ["table", "scatter"])
def test_a_dropped_file_opens(lab, csv, target):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(csv)])
    place = getattr(lab, target).mapTo(lab.window, QPoint(80, 80))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(place, Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, mime, LEFT, PLAIN)
        QApplication.sendEvent(lab.window.windowHandle(), event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    lab.settle()
    assert lab.values("hours") == [1, 2, 3, 4]


@pytest.mark.parametrize(("choice", "first"), [("Comma: 1.234,5", 1.234), ("Point: 1,234.5", 1234)])
def test_an_ambiguous_file_asks(lab, qtbot, csv, choice, first):
    csv.write_text(AMBIGUOUS)
    lab.window.files.open_path(csv)
    dialog = shown(lab, qtbot, PreviewDialog)
    QTest.keyClick(dialog, Key.Key_Return)
    assert dialog.isVisible() and fitted(lab) == ["wage", "schooling"]
    qtbot.waitUntil(lambda: "1,234" in dialog.message.text())
    lab.press_button(choice)
    qtbot.waitUntil(lambda: dialog.read.model().index(0, 0).data() == str(first))
    accept(lab, qtbot, dialog)
    assert lab.values("x")[0] == first


def test_notes_offer_the_preview_where_the_header_can_be_changed(lab, qtbot, csv):
    csv.write_text("Survey\n\na,b\n10,20\n1,2\n2,5\n3,5\n")
    lab.window.files.open_path(csv)
    lab.settle()
    lab.press_button("Preview…")
    dialog = shown(lab, qtbot, PreviewDialog)
    qtbot.waitUntil(lambda: dialog.boxes["header_row"].currentText() == "Row 3 (found)")
    pick(dialog.boxes["header_row"], "Row 4")
    accept(lab, qtbot, dialog)
    assert lab.values("20") == [2, 5, 5]


def test_another_sheet_can_be_read(lab, qtbot, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        for name, top in (("one", 1), ("two", 100)):
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, ["x", 1, 2, 4])
            sheet.write_column(0, 1, ["y", top, 5, 3])
    lab.window.files.open_path(path)
    lab.choose_menu("File", "Read this file another way")
    dialog = shown(lab, qtbot, PreviewDialog)
    qtbot.waitUntil(lambda: dialog.boxes["sheet"].count() == 3)
    assert not dialog.boxes["separator"].isVisible()
    pick(dialog.boxes["sheet"], "two")
    accept(lab, qtbot, dialog)
    assert lab.values("y") == [100, 5, 3]


def test_a_long_read_can_be_cancelled_or_awaited(lab, qtbot, long_csv):
    before = lab.workspace.document
    lab.window.files.open_path(long_csv)
    dialog = lab.window.findChild(ProgressDialog)
    QTest.keyClick(dialog, Key.Key_Escape)
    qtbot.waitUntil(lambda: not lab.window.findChild(ProgressDialog))  # only it could still hand the data on
    qtbot.waitUntil(lambda: all(thread.name != THREAD_NAME for thread in threading.enumerate()), timeout=30_000)
    assert lab.workspace.document is before
    lab.window.files.open_path(long_csv)
    qtbot.waitUntil(lambda: len(lab.workspace.state.data) == 600_000, timeout=60_000)


def test_a_destroyed_window_leaves_no_thread(long_csv):
    window = MainWindow()
    window.files.open_path(long_csv)
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert all(thread.name != THREAD_NAME for thread in threading.enumerate())


def test_unsaved_work_is_guarded_after_a_preview_and_after_a_long_read(lab, qtbot, answer, csv, long_csv):
    lab.type_in_cell(0, "wage", "3")
    before = lab.workspace.document
    answer(csv, "Cancel", "Cancel")
    lab.choose_menu("File", "Open with preview")
    accept(lab, qtbot, shown(lab, qtbot, PreviewDialog))
    lab.window.files.open_path(long_csv)
    qtbot.waitUntil(lambda: not answer.waiting, timeout=60_000)
    assert lab.workspace.document is before


def test_a_shown_window_does_not_wait_for_a_slow_disk(lab, qtbot, csv, monkeypatch):
    monkeypatch.undo()  # the other tests wait for small files
    disk_answers = threading.Event()
    monkeypatch.setattr(reading, "read_file", lambda *given: disk_answers.wait(1) and read_file(*given))
    lab.window.files.open_path(csv)
    disk_answers.set()
    qtbot.waitUntil(lambda: lab.workspace.document.title == csv.name)

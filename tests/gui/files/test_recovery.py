import os
import re
import stat
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from core.about import ROOT
from core.storage.rsq import read_document, write_document
from gui.common.settings import own_folder
from gui.files.copies import DAYS_KEPT, Copy, recovery_folder
from gui.files.recent import recent_files
from gui.files.recovery_offer import RecoveryOffer
from support.student import Student

# A real window that opens a file and sets its first score to each number that arrives on standard input.
RUNNING_COPY = """
import pathlib, queue, sys, threading
from PySide6.QtCore import QSettings, QTimer
from core.editing.edits import set_row
from gui.startup import app
from gui.shell.window import MainWindow

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
application, window, lines = app.application(), MainWindow(), queue.SimpleQueue()
window.files.open_path(pathlib.Path(sys.argv[2]))
window.show()

def obey():
    if lines.empty():
        return
    line = lines.get().strip()
    if line == "slow disk":
        import os, time
        os.fsync = lambda _: time.sleep(600)
    else:
        window.workspace.apply(set_row(0, {"score": float(line)}), "Edit")
    print("done", flush=True)

threading.Thread(target=lambda: list(map(lines.put, sys.stdin)), daemon=True).start()
timer = QTimer(interval=10, timeout=obey)
timer.start()
application.exec()
"""


def files(pattern="*"):
    return sorted(recovery_folder().rglob(pattern))


def copied_scores():
    return sorted(read_document(path).state.data["score"].values[0] for path in files("*.rsq"))


def send(process, line):
    print(line, file=process.stdin, flush=True)
    assert process.stdout.readline() == "done\n"


def kill(process):
    process.kill()
    process.wait()


@pytest.fixture
def running(own_settings, csv, qtbot):
    def start(score):
        command = [sys.executable, "-c", RUNNING_COPY, own_settings, csv]
        process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.kill)
        send(process, score)
        qtbot.waitUntil(lambda: score in copied_scores(), timeout=20_000)
        return process

    with ExitStack() as stack:
        yield start


@pytest.fixture
def start(launch):
    def start_as_the_app_does():
        lab = launch()
        lab.window.files.offer_recovery()
        lab.settle()
        return lab

    return start_as_the_app_does


def is_offered(lab):
    return "There is a copy" in lab.visible_text()


def test_work_is_recovered_after_a_kill_and_deleted_once_saved(running, start, answer, csv):
    kill(running(11))
    lab = start()
    lab.choose_menu("Examples", "Anscombe 1")  # its message must not displace the offer
    assert "class.csv" in lab.visible_text()
    lab.press_button("Recover")
    assert lab.values("score") == [11, 4, 7, 8] and lab.window.isWindowModified() and not is_offered(lab)
    assert copied_scores() == [11] and not is_offered(start())
    answer(csv.with_name("kept.rsq"))
    lab.press_button("Save")
    assert answer.asked == [str(csv.with_suffix(".rsq"))] and not files()


def test_a_kill_in_mid_write_leaves_the_copy_before(running, start, qtbot):
    process = running(11)
    send(process, "slow disk")
    send(process, 12)
    qtbot.waitUntil(lambda: bool(files("*.part")), timeout=20_000)
    kill(process)
    lab = start()
    lab.press_button("Recover")
    assert lab.values("score")[0] == 11
    lab.window.files.saving.recovery.delete()
    assert not files()


def test_each_running_copy_has_its_own_and_only_a_dead_ones_is_offered(running, start):
    first, second = running(11), running(22)
    for lock in files("*.lock"):
        os.utime(lock, (time.time() - 86_400,) * 2)
    assert copied_scores() == [11, 22] and not is_offered(start())
    kill(first)
    lab = start()
    assert not is_offered(start())  # one window offers it, not two
    lab.press_button("Discard")
    assert copied_scores() == [22] and not is_offered(lab)
    kill(second)
    unanswered = start()
    assert is_offered(unanswered) and unanswered.window.close()
    assert is_offered(start())


def test_a_damaged_copy_is_told_and_can_be_discarded(running, start):
    kill(running(11))
    files("*.rsq")[0].write_bytes(b"PK")
    lab = start()
    lab.press_button("Recover")
    assert "damaged" in lab.visible_text()
    lab.press_button("Discard")
    assert not files()


def test_the_copy_is_private_and_goes_with_undo_and_with_a_clean_exit(lab, qtbot, answer, csv):
    lab.window.files.open_path(csv)
    lab.type_in_cell(0, "score", "5")
    qtbot.waitUntil(lambda: copied_scores() == [5])
    if os.name == "posix":
        private = [recovery_folder(), *files("*.rsq")]
        assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o700, 0o600]
    lab.undo()
    qtbot.waitUntil(lambda: not files())
    lab.redo()
    qtbot.waitUntil(lambda: copied_scores() == [5])
    answer("Don’t save")
    assert lab.window.close() and not files()


def test_another_computers_copy_is_never_offered_but_expires_too(abandoned, start):
    for score, days in ((11, 1), (22, DAYS_KEPT + 1)):
        abandoned(score, days).path.parent.with_suffix(".lock").write_text("1\nrsquared-lab\nlab-pc-7\n")
    assert not is_offered(start()) and copied_scores() == [11]


def test_a_copy_that_failed_is_written_without_another_edit(lab, qtbot, csv, monkeypatch):
    real, refusals = os.fsync, [PermissionError(13, "held")]

    def held(file):
        if refusals:
            raise refusals.pop()
        real(file)

    monkeypatch.setattr(os, "fsync", held)
    lab.window.files.open_path(csv)
    lab.type_in_cell(0, "score", "5")
    qtbot.waitUntil(lambda: copied_scores() == [5], timeout=20_000)
    assert not refusals and "No recovery copy" not in lab.visible_text()


@pytest.fixture
def abandoned(tmp_path, lab):
    """Leaves a copy as a crash would, so many days ago."""

    def leave(score, days=0, lesson=None):
        lab.load({"hours": [1, 2, 3], "score": [score, 4, 7]})
        copy, document = Copy.create(), replace(lab.workspace.document, lesson=lesson)
        lab.window.files.saving.begin(lab.workspace.document)  # so that this window writes no copy of its own
        write_document(copy.path, document, origin=str(tmp_path / "s123_Ada Byron.rsq") if lesson else "")
        os.utime(copy.path, (time.time() - days * 86_400,) * 2)
        copy.release()
        return copy

    return leave


ADA, BOB = {"name": "Ada Byron", "student_id": "s123"}, {"name": "Bob Noyce"}


def give(lab, typed, answer):
    lab.window.findChild(RecoveryOffer).identity.setText(typed)
    lab.press_button(answer)


@pytest.mark.parametrize("typed", ["ada  byron", " S123"])
def test_a_copy_with_a_name_opens_only_for_that_name_and_never_shows_it(abandoned, start, typed):
    abandoned(11, 2, ADA)
    abandoned(22, 1, BOB)
    lab = start()
    before = lab.workspace.document
    for wrong in ("", "Ada", "s124"):
        give(lab, wrong, "Recover")
        give(lab, wrong, "Discard")
        assert not re.search("Byron|Noyce|s123", lab.visible_text() + lab.window.windowTitle())
    assert lab.workspace.document is before and copied_scores() == [11, 22]
    give(lab, typed, "Recover")
    assert lab.values("score")[0] == 11
    lab.press_button("Not mine")
    assert not is_offered(lab)
    give(start(), "Bob Noyce", "Discard")
    assert copied_scores() == [11]


def test_handed_in_work_is_in_no_copy_and_on_no_list(lab, qtbot, csv):
    lab.window.files.open_path(csv)
    lab.workspace.set_lesson(ADA)
    qtbot.waitUntil(lambda: copied_scores() == [2])
    lab.workspace.set_lesson({**ADA, "handed_in": True})
    assert lab.window.lessons.save_document(csv.with_name("s123_Ada-Byron.rsq"))
    assert not files() and recent_files() == [csv]
    lab.type_in_cell(0, "score", "5")
    qtbot.waitUntil(lambda: copied_scores() == [5])
    assert not re.search(b"Ada|s123", files("*.rsq")[0].read_bytes())


def test_a_copy_expires(abandoned, start):
    abandoned(11, DAYS_KEPT - 0.1)
    abandoned(22, DAYS_KEPT + 0.1)
    assert is_offered(start()) and copied_scores() == [11]


def test_an_unwritable_settings_folder_is_told_once(start, qtbot, csv):
    own_folder().mkdir(parents=True, exist_ok=True)
    recovery_folder().write_text("a file where the folder should be")
    lab = start()
    lab.window.files.open_path(csv)
    lab.type_in_cell(0, "score", "5")
    qtbot.waitUntil(lambda: "No recovery copy" in lab.visible_text(), timeout=20_000)
    lab.press_button("Close")
    lab.type_in_cell(0, "score", "6")
    recovery = lab.window.files.saving.recovery
    failures = recovery.failures
    qtbot.waitUntil(lambda: recovery.failures > failures, timeout=20_000)
    assert lab.values("score")[0] == 6 and not lab.window.banner.isVisible()


@pytest.mark.parametrize("has_own_data", [False, True])
def test_hand_in_takes_the_answers_out_of_the_copy_and_keeps_own_data(launch, qtbot, answer, tmp_path, has_own_data):
    def copied():
        return [read_document(path) for path in files("*.rsq")]

    student = Student(launch().window)
    if has_own_data:
        student.type_in_cell(0, "wage", "41")
    student.begin(1)
    student.pick_choice("stay the same")
    qtbot.waitUntil(lambda: any(copy.lesson for copy in copied()))
    answer(tmp_path / "out.rsq")
    student.hand_in("Ada Byron")
    student.push("Leave")
    student.window.files.saving.secure()
    assert [(copy.lesson, copy.state.data["wage"].values[0]) for copy in copied()] == [(None, 41)] * has_own_data

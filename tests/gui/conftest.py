import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from gui.common import motion
from gui.files.opening import Opening
from gui.shell.window import MainWindow
from support.driver import Driver


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """Settings, logs and recovery copies go to a folder of this test's, also in a process that it starts."""
    folder = tmp_path / "settings"
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    motion.turn(False)  # so that a test sees last frames
    return folder


@pytest.fixture(autouse=True)
def small_files_open_at_once(monkeypatch):
    """As they do before the window is shown, so that a test need not wait for each."""
    monkeypatch.setattr(Opening, "_may_stand_still", lambda _: True)


@pytest.fixture
def launch(qtbot):
    """Opens real windows, and destroys them afterwards without the question about unsaved work."""
    windows = []

    def open_window():
        windows.append(MainWindow())
        windows[-1].show()
        windows[-1].activateWindow()
        qtbot.waitUntil(windows[-1].isActiveWindow)
        return Driver(windows[-1])

    yield open_window
    QApplication.processEvents()
    for window in windows:
        window.hide()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def lab(launch):
    """The window as it starts, with a driver to use it."""
    return launch()

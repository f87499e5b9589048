"""Prints each figure beside its baseline from the same run: python tests/benchmarks/run.py [PART]...

It needs Linux, GNU time and a display (xvfb-run will do), and an otherwise idle machine.
"""

import gc
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))
sys.path.insert(1, str(Path(__file__).resolve().parents[2]))
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as main.py sets it

from gui.startup.start import import_qt

import_qt()  # as the app does, before anything else imports it

# ruff: noqa: E402
import file_speed
import freezes
import marking_speed
import resampling_speed
import window_speed
from PySide6.QtTest import QTest

from gui.shell.window import MainWindow
from gui.startup.app import application
from support.driver import Driver

PARTS = {
    part.__name__: part
    for part in (
        *(window_speed.openings, window_speed.edits, window_speed.drags, window_speed.animations),
        *(file_speed.start, file_speed.report, file_speed.scaling, file_speed.formats, file_speed.outputs),
        resampling_speed.resampling,
        *(freezes.long_tables, freezes.wide_tables, freezes.large_models, freezes.random_use),
        marking_speed.marking,
    )
}


def main(names):
    if not set(names) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder  # for settings and recovery copies
        application()
        window = MainWindow()
        gc.freeze()  # as the app does
        window.show()
        window.activateWindow()
        QTest.qWait(300)
        for name in names or PARTS:
            print(f"\n{name}")
            PARTS[name](Driver(window), Path(folder))
        window.files.saving.begin(window.workspace.document)
        window.close()


if __name__ == "__main__":
    main(sys.argv[1:])

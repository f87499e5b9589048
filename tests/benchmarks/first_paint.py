"""Starts the app as main.py does, and leaves when its window is painted: python first_paint.py [FILE]

With a FILE it waits until that is open. It prints the memory in use, in bytes.
"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from PySide6.QtCore import QTimer

import main
from gui.plot.scatter import Scatter


def leave():
    print(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"), flush=True)
    os._exit(0)


def draw_and_leave(chart, sketch, draw=Scatter.draw):
    draw(chart, sketch)
    if len(sys.argv) == 1 or chart.workspace.document.title == Path(sys.argv[1]).name:
        QTimer.singleShot(0, leave)  # once the rest of the window is painted too


Scatter.draw = draw_and_leave
main.main()

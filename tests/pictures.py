"""Renews the manual's pictures and the README's animation, by using the real window: python tests/pictures.py

It needs a display, for which xvfb-run will do, and the `docs` extra.
"""

import math
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.about import DOCS
from core.editing.edits import Change
from core.examples import STARTING_ROW, examples
from gui.common import motion
from gui.shell.window import MainWindow
from gui.startup.app import application
from support.student import Student

PICTURES = DOCS / "pictures"
SIZE = 1366, 740
_FRAMES, _MILLISECONDS = 36, 80
_POINTER = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]


def photograph(lab, pointer=None):
    picture = lab.window.grab()
    with QPainter(picture) as painter:
        if popup := QApplication.activePopupWidget():
            painter.drawPixmap(lab.window.mapFromGlobal(popup.pos()), popup.grab())
        if pointer:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.black, 1.2))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(QPolygonF([QPointF(*corner) + QPointF(pointer) for corner in _POINTER]))
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGB", image.bytesPerLine())


def save(lab, name):
    lab.window.banner.dismiss()
    QTest.qWait(400)
    photograph(lab).save(PICTURES / f"{name}.png", optimize=True)
    while popup := QApplication.activePopupWidget():
        popup.close()
    lab.back_from_popup()


def animate_a_drag(lab):
    start, frames = lab.pixel_of(STARTING_ROW), []
    lab.press(start)
    for step in range(_FRAMES):
        turn = 2 * math.pi * step / _FRAMES
        at = start + QPoint(round(-45 * math.sin(turn)), round(150 * (1 - math.cos(turn))))
        lab.move(at)
        QTest.qWait(300)  # for the small print, which follows a drag less often
        frames.append(photograph(lab, lab.scatter.viewport().mapTo(lab.window, at)))
    lab.workspace.cancel_gesture()
    lab.release(start)
    colours = frames[_FRAMES // 4].quantize(128)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURES / "drag.gif", save_all=True, append_images=rest, duration=_MILLISECONDS, loop=0)


def example(lab, key, y=None, x=None):
    lab.workspace.open(examples()[key].open())
    if y:
        lab.choose_y(y)
        lab.choose_x(x)


def take_all(lab):
    save(lab, "window")
    animate_a_drag(lab)
    lab.open_tab("Overfitting")
    lab.workspace.apply(Change(trial_degree=5), "degree")
    save(lab, "overfitting")
    lab.open_tab("Slope")
    save(lab, "slope")

    example(lab, "penguins", "bill depth", "bill length")
    lab.press_button("Keep this model, to compare")
    lab.add_term("species")
    lab.open_tab("Compare")
    lab.press_button("Keep this model")
    lab.workspace.select([200])
    save(lab, "compare")

    example(lab, "penguins", "bill depth", "bill length")
    lab.add_term("species")
    chip = lab.chip("+ species")
    chip.menu().popup(chip.mapToGlobal(QPoint(0, chip.height())))
    save(lab, "model")
    lab.press_button("Predict")
    save(lab, "fit")

    example(lab, "penguins", "mass", "bill length")
    lab.add_term("flipper")
    lab.open_tab("Controls")
    save(lab, "controls")

    example(lab, "wages")
    lab.begin(1)
    save(lab, "lesson")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder  # default settings
        application()
        motion.turn(False)
        window = MainWindow()
        window.resize(*SIZE)
        window.show()
        QTest.qWait(300)
        take_all(Student(window))
        window.files.saving.begin(window.workspace.document)  # no question about unsaved work
        window.close()


if __name__ == "__main__":
    main()

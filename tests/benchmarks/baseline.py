"""The plain way: a pyqtgraph scatter and four bars, with `setData` and a refit on every move.

Run as a script, it shows a bare pyqtgraph window and leaves as soon as that is painted.
"""

import os

import numpy as np
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

import pyqtgraph as pg  # isort: skip


class PlainPlot(pg.PlotWidget):
    def __init__(self, rows, bars):
        super().__init__(background="w")
        self.xs = np.random.default_rng().normal(size=rows)
        self.ys = self.xs + np.random.default_rng().normal(size=rows)
        self.dots, self.line, self.bars = pg.ScatterPlotItem(self.xs, self.ys), pg.PlotCurveItem(pen="b"), bars
        self.addItem(self.dots)
        self.addItem(self.line)
        self.setRange(xRange=(-5, 5), yRange=(-7, 7))

    def mousePressEvent(self, event):
        pass

    def mouseReleaseEvent(self, event):
        pass

    def mouseMoveEvent(self, event):
        at = self.getViewBox().mapSceneToView(event.position())
        self.xs[0], self.ys[0] = at.x(), at.y()
        line = np.polyfit(self.xs, self.ys, 1)
        total = np.square(self.ys - self.ys.mean()).sum()
        residual = np.square(self.ys - np.polyval(line, self.xs)).sum()
        self.dots.setData(self.xs, self.ys)
        self.line.setData(np.array([-5, 5]), np.polyval(line, [-5, 5]))
        self.bars.setOpts(height=np.array([total, total - residual, residual, total - residual]) / total)


def plain_window(rows):
    window, bars, panel = QWidget(), pg.BarGraphItem(x=range(4), height=1, width=0.6), pg.PlotWidget(background="w")
    panel.addItem(bars)
    panel.setRange(xRange=(-1, 4), yRange=(0, 1.1))
    window.plot = PlainPlot(rows, bars)
    layout = QHBoxLayout(window)
    layout.addWidget(window.plot, 3)
    layout.addWidget(panel, 1)
    window.resize(1366, 740)
    return window


class BarePlot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)


if __name__ == "__main__":
    app = QApplication([])
    bare = BarePlot()
    bare.plot([1, 2, 3], [1, 3, 2], symbol="o")
    bare.resize(1366, 740)
    bare.show()
    app.exec()

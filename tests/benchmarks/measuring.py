"""Clocks, fresh data, and the line that each figure is printed on."""

import math
import os
import statistics
import subprocess
import threading
import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.common import motion
from gui.common.jobs import THREAD_NAME
from support.driver import LEFT, PLAIN

FRAMES = 150


def show(what, value, unit, baseline=None, most=None):
    """`most` is a multiple of the baseline, or without one a value."""
    ratio = value / baseline if baseline else value
    beside = f"{ratio:6.2f}× of {baseline:.3g}" if baseline else ""
    verdict = "" if most is None else f"{'met' if ratio <= most else 'MISSED'} (at most {most:g}{'×' * bool(baseline)})"
    print(
        f"{what:<66}{value:9.{0 if value >= 100 else 1 if value >= 3 else 2}f} {unit:<3}{beside:<18}{verdict}",
        flush=True,
    )


def random_columns(rows, count=2):
    rng = np.random.default_rng()
    columns = {name: rng.normal(50, 10, rows).round(6) for name in ("x", "y", "a", "b", "c")[:count]}
    columns["y"] = (sum(columns.values()) / 2).round(6)
    return columns


def controls(rows, count):
    return {f"c{place}": values for place, values in enumerate(np.random.default_rng().normal(size=(count, rows)))}


def paint():
    QApplication.processEvents()
    QApplication.processEvents()


def milliseconds(action):
    """On the clock, from the event to the repainted window."""
    start = time.perf_counter()
    action()
    paint()
    return (time.perf_counter() - start) * 1000


def rest(turns=25):
    """Until other threads have done their work and the window has shown it. QTest.qWait would hold them up."""
    quiet_turns = 0
    while quiet_turns < turns:
        time.sleep(0.002)
        QApplication.processEvents()
        is_busy = any(thread.name == THREAD_NAME for thread in threading.enumerate())
        quiet_turns = 0 if is_busy else quiet_turns + 1
    motion.finish_all()
    paint()


def longest_freeze(action):
    """The most milliseconds on the clock in which no event was handled, from the action until all is at rest."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the app's own loop would have done
    moments, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: moments.append(time.perf_counter()))
    timer.start()
    action()
    rest()
    timer.stop()
    return 1000 * np.diff([*moments, time.perf_counter()]).max()


def frames(viewport, start, count=FRAMES):
    """The median and the 99th percentile of a drag's frames, in milliseconds of this thread's processor time."""
    QTest.mousePress(viewport, LEFT, PLAIN, start)
    times = []
    for step in range(count + 3):
        at = start + QPoint(round(30 * math.cos(step / 7)), round(40 * math.sin(step / 7)))
        before = time.thread_time()
        QTest.mouseMove(viewport, at)
        paint()
        times.append((time.thread_time() - before) * 1000)
    QTest.mouseRelease(viewport, LEFT, PLAIN, at)
    paint()
    return np.percentile(times[3:], [50, 99])  # the first move belongs to the press


def frames_in_motion(action, moving):
    """The same two figures for the frames of a move that the action starts. `moving` gives its `Motion`."""
    action()
    paint()
    times = []
    while moving().is_moving:
        time.sleep(0.017)  # so that Qt has a new frame due
        before = time.thread_time()
        paint()
        times.append((time.thread_time() - before) * 1000)
    assert times, "nothing moved"
    return np.percentile(times, [50, 99])


def in_turns(*commands, repeats=7):
    """The median seconds of each. They take turns, so that a slow minute falls on all alike."""
    rounds = [[process(*command, repeats=1)[0] for command in commands] for _ in range(repeats)]
    return np.median(rounds, axis=0)


def process(*command, repeats=3):
    """The median seconds on the clock, the peak megabytes, and what the last run printed."""
    times = []
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app has its bytecode
    for _ in range(repeats):
        start = time.perf_counter()
        # Through `time`, since a child of this large process would inherit its peak.
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *map(os.fspath, command)], capture_output=True, text=True, check=True
        )
        times.append(time.perf_counter() - start)
    return statistics.median(times), int(done.stderr.split()[-1]) / 1000, done.stdout

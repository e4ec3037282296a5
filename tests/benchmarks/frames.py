"""Milliseconds a frame for hovering and panning in the real window: `python -m tests.benchmarks.frames`.

A frame is one mouse move and all the painting that it causes, with the Reach and Threat overlays on. The board
has rested first, which is when it works out each side's threat for a new position.
"""

import os
import random
import statistics
import tempfile
import time
from unittest import mock

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from simulator.files.building import build_scene

_NONE, _MIDDLE = Qt.MouseButton.NoButton, Qt.MouseButton.MiddleButton


def crowded_scene(side=100, fighters=200, segments=0):
    """A square map with scattered terrain and short walls, and two sides mixed all over it."""
    chance = random.Random(1)
    rows = ["".join(chance.choices(".~=#", (86, 7, 2, 5), k=side)) for _ in range(side)]
    floor = [[x, y] for y in range(side) for x in range(side) if rows[y][x] == "."]
    walls = []
    for n in range(segments):
        x, y, across = chance.randrange(side), chance.randrange(side), chance.randrange(2)
        walls.append({"kind": "wall" if n % 50 else "door", "from": [x, y], "to": [x + across, y + 1 - across]})
    people = [
        {
            "name": f"{'Raider' if n % 2 else 'Guard'} {n // 2 + 1}",
            "side": "Red" if n % 2 else "Blue",
            "at": at,
            "attributes": {"str": 14},
            "main_hand": "long spear" if n % 4 < 2 else "broadsword",
        }
        for n, at in enumerate(chance.sample(floor, fighters))
    ]
    return build_scene({"players": "Blue", "map": {"rows": rows, "segments": walls}, "fighters": people})


def _frame(board, point, kind=QEvent.Type.MouseMove, button=_NONE, held=_NONE):
    """This thread's processor time, which other programs running beside it do not add to."""
    point = QPointF(point)
    event = QMouseEvent(kind, point, board.mapToGlobal(point), button, held, Qt.KeyboardModifier.NoModifier)
    clock = time.perf_counter if os.name == "nt" else time.thread_time
    start = clock()
    QApplication.sendEvent(board, event)
    QApplication.processEvents()
    return (clock() - start) * 1000


def _hover(board):
    """Over each fighter on screen in turn, and the cell beside it."""
    cells = [cell for fighter in board.fight.fighters for cell in (fighter.cell, max(0, fighter.cell - 1))]
    points = [point for point in map(board.point_of, cells) if board.rect().contains(point)]
    return [_frame(board, point) for point in points[:160]]


def _pan(board):
    """A drag round a rectangle, 12 pixels a frame."""
    point, times = QPointF(board.rect().center()), []
    _frame(board, point, QEvent.Type.MouseButtonPress, _MIDDLE, _MIDDLE)
    for step in (QPointF(12, 0), QPointF(0, 12), QPointF(-12, 0), QPointF(0, -12)):
        for _ in range(25):
            point += step
            times.append(_frame(board, point, held=_MIDDLE))
    _frame(board, point, QEvent.Type.MouseButtonRelease, _MIDDLE)
    return times


def measure(side=100, fighters=200, segments=0) -> dict[str, float]:
    """The median and worst frame of hovering and of panning, over the whole map and zoomed in."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, MELEELAB_HOME=home):
        from ui import theme
        from ui.main_window import MainWindow

        theme.apply(app, "dark")
        window = MainWindow(crowded_scene(side, fighters, segments))
        window.storage.confirm_close = lambda: True
        window.resize(1440, 860)
        window.show()
        window.mode.bridge.resume()
        window.mode.bridge.skip()
        while window.mode.bridge.running:
            QTest.qWait(10)
        board, hover, pan = window.board, [], []
        board.overlays.set_on("threat", True)
        for px in (0, 20, 44):
            if px:
                board.zoom(px / board.camera.px)
            QTest.qWait(1500)
            hover += _hover(board)
            pan += _pan(board)
        window.close()
    return {
        "hover_median_ms": statistics.median(hover),
        "hover_worst_ms": max(hover),
        "pan_median_ms": statistics.median(pan),
        "pan_worst_ms": max(pan),
    }


if __name__ == "__main__":
    for size in ((100, 200, 0), (256, 500, 50_000)):
        figures = ", ".join(f"{name} {value:.1f}" for name, value in measure(*size).items())
        print(f"{size[0]}×{size[0]}, {size[1]} fighters, {size[2]:,} segments: {figures}")

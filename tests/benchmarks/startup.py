"""Seconds from starting Python to the first paint, for the app and for an empty PySide6 window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

_EMPTY = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event): os._exit(0)
app = QApplication([])
window = Empty()
window.show()
app.exec()
"""
_APP = """
import os
from ui.board.view import BoardView
paint = BoardView.paintEvent
def painted(self, event):
    paint(self, event)
    os._exit(0)
BoardView.paintEvent = painted
from ui.cli import main
main()
"""


def measure():
    times = {_EMPTY: [], _APP: []}
    with tempfile.TemporaryDirectory() as home:
        # pip compiles what it installs to bytecode. Here the first run does, and is not counted.
        env = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "PYTHONPYCACHEPREFIX": os.path.join(home, "bytecode")}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        for run in range(12):
            env["MELEELAB_HOME"] = os.path.join(home, str(run))
            for code, each in times.items():
                start = time.perf_counter()
                subprocess.run([sys.executable, "-c", code], env=env, check=True, timeout=60, capture_output=True)
                each.append(time.perf_counter() - start)
    return {"empty": statistics.median(times[_EMPTY][1:]), "app": statistics.median(times[_APP][1:])}

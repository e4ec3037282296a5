"""A window to take the GM's and the designer's pictures of."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.setup.conftest import Builder
from ui.main_window import MainWindow


@contextmanager
def new_user():
    """Someone in Set up on the opening scene, with no settings or library yet, and a folder for their files."""
    app = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, MELEELAB_HOME=home):
        window = MainWindow()
        window.choose_theme("dark")
        window.board.set_animated(False)
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        try:
            yield Builder(window), Path(home)
        finally:
            window.storage.recovery.finish()
            window.storage.confirm_close = lambda: True
            window.close()
            app.processEvents()


def shoot(widget, path):
    """Save a picture of a window or a dialog."""
    QTest.qWait(400)
    if toast := getattr(widget, "toast", None):
        toast.hide()
    shrink(ImageQt.fromqpixmap(widget.grab()), path)


def shrink(image, path):
    """Save a picture in 256 colours."""
    few = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    few.save(path, optimize=True)

"""Fixtures for tests that drive the window."""

import random

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from ui.fight import bridge
from ui.main_window import MainWindow


@pytest.fixture(autouse=True)
def _same_seeds(monkeypatch):
    """New fights get the same seeds on every run."""
    monkeypatch.setattr(bridge, "random", random.Random(0))


@pytest.fixture(autouse=True)
def _no_leftover_widgets():
    """Without an event loop `deleteLater` never happens, and each new window would restyle all the closed ones."""
    yield
    if QCoreApplication.instance() is not None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def open_window(qtbot):
    """Opens a main window on a scene, without animations, once the bots who come first have played."""

    def leave_unasked(window):
        window.storage.confirm_close = lambda: True

    def open_window(scene=None, size=(1280, 720)):
        window = MainWindow(scene)
        qtbot.addWidget(window, before_close_func=leave_unasked)
        window.board.set_animated(False)
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        if window.mode.bridge.ready:
            window.mode.bridge.resume()
        window.mode.bridge.skip()
        qtbot.waitUntil(lambda: not window.mode.bridge.running)
        return window

    return open_window


@pytest.fixture
def window(open_window):
    """The main window on the welcome scene, in Fight mode. It closes without asking."""
    return open_window()

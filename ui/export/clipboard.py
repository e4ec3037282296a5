"""Copying an export instead of saving it."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

import attrs
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from simulator.errors import InputError
from ui.export import output
from ui.export.figure import Figure
from ui.export.log import markdown
from ui.export.request import Request

_KEEPERS = (
    ("WAYLAND_DISPLAY", ("wl-copy", "--type", "image/png")),
    ("DISPLAY", ("xclip", "-selection", "clipboard", "-target", "image/png")),
)


def _figure(request: Request) -> Figure:
    figure = Figure(attrs.evolve(request, format="png"))
    figure.check_size("png")
    return figure


def copy(request: Request) -> None:
    """Put a figure on the clipboard as a picture, or a log as text."""
    if request.format == "md":
        QGuiApplication.clipboard().setText(markdown(request))
    else:
        picture = output.image(_figure(request))
        QGuiApplication.clipboard().setImage(picture)


def copy_from_command(request: Request) -> None:
    """Copy a figure so that it outlasts the command. On Linux, that takes a program that stays behind to keep it."""
    if sys.platform in ("win32", "darwin"):
        app = QApplication.instance() or QApplication(["meleelab"])
        copy(request)
        app.processEvents()
        return
    keeper = next(
        (command for desktop, command in _KEEPERS if os.environ.get(desktop) and shutil.which(command[0])), None
    )
    if keeper is None:
        raise InputError("needs a desktop with wl-copy or xclip; or use -o, or Copy in the window", "--clipboard")
    quiet = subprocess.DEVNULL
    if subprocess.run(keeper, input=output.png(_figure(request)), stdout=quiet, stderr=quiet).returncode:
        raise InputError(f"{keeper[0]} could not reach the clipboard", "--clipboard")

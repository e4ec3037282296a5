"""Finds the system libraries that Qt lacks on Linux, and offers to install them."""

from __future__ import annotations

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

# Library: (Debian package, Arch package). dnf and zypper find a package by the library's own name.
DRAWING = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
WINDOW = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
INSTALLERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "zypper": ["--non-interactive", "install"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}

_PROBE = """
import ctypes, importlib.util, pathlib, sys
qt = pathlib.Path(importlib.util.find_spec("PySide6").origin).parent / "Qt"
for name in ("lib/libQt6Widgets.so.6", "lib/libQt6DBus.so.6", f"plugins/platforms/libq{sys.argv[1]}.so"):
    try:
        ctypes.CDLL(str(qt / name))
    except OSError as error:
        sys.exit(str(error))
"""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def offer_to_install(what: str, packages: dict[str, list[str]]) -> bool:
    """Install `packages[manager]` with the system's manager: at once as root, otherwise if the user agrees."""
    manager = next((name for name in INSTALLERS if name in packages and shutil.which(name)), None)
    if manager is None:
        return False
    prefix = [] if is_root() else ["sudo"]
    command = [*prefix, manager, *INSTALLERS[manager], *sorted(set(packages[manager]))]
    say(f"To install {what}:\n    {shlex.join(command)}")
    if prefix:
        if not (shutil.which("sudo") and sys.stdin and sys.stdin.isatty()):
            return False
        print("Run that now? [Y/n] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        if not answer or answer.strip().lower() not in ("", "y", "yes"):
            return False
    variables = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if manager == "apt-get":  # a fresh system has no package lists
        subprocess.call([*prefix, manager, "update"], env=variables, stdout=sys.stderr)
    return subprocess.call(command, env=variables, stdout=sys.stderr) == 0


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def qt_failure(python: Path, plugin: str) -> str:
    """The loader's complaint about Qt and one platform plugin, or "" if they load."""
    probe = subprocess.run([str(python), "-P", "-c", _PROBE, plugin], capture_output=True, text=True)
    return (probe.stderr.strip() or f"exit code {probe.returncode}") if probe.returncode else ""


def ensure_qt_libraries(python: Path) -> bool:
    """Whether the Qt in `python`'s environment loads, after offering to install what it lacks."""
    if not sys.platform.startswith("linux"):
        return True
    offscreen = os.environ.get("QT_QPA_PLATFORM", "").startswith(("offscreen", "minimal"))
    plugin = "offscreen" if offscreen else "xcb"
    failure = qt_failure(python, plugin)
    if not failure:
        return True
    needed = DRAWING if offscreen else DRAWING | WINDOW
    missing = [library for library in needed if not loads(library)]
    if missing:
        say(f"Qt needs system libraries that are missing: {', '.join(missing)}")
        by_name = [f"{library}()(64bit)" for library in missing]
        debian, arch = ([needed[library][column] for library in missing] for column in (0, 1))
        if offer_to_install("them", {"apt-get": debian, "dnf": by_name, "zypper": by_name, "pacman": arch}):
            failure = qt_failure(python, plugin)
    if failure:
        say(f"Qt cannot start yet: {failure}")
    return not failure

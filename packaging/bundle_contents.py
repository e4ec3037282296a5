"""What goes into the bundle that PyInstaller would miss, and what it would add in vain."""

from __future__ import annotations

import ast
import importlib.metadata
import re
import sys
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the bundle, its source and its kind."""

PACKAGES = ("simulator", "ui", "resources")
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "QuickWidgets", "Sql", "Designer", "Help")),
    *("tkinter", "readline", "setuptools", "pip", "numpy", "PIL.AvifImagePlugin"),
]
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?(translations/|plugins/(egldeviceintegrations|generic|tls|networkinformation)/"
    r"|plugins/.*q(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|gtk3|pdf|tvirtualkeyboardplugin)\.)"
)


def hidden_imports() -> list[str]:
    """Every module of the installed app and all that they import.

    PyInstaller cannot see the systems, which load by name, nor the imports inside a compiled module.
    """
    names: set[str] = set()
    for file in importlib.metadata.files("meleelab") or []:
        if file.parts[0] in PACKAGES and file.suffix in (".py", ".so", ".pyd"):
            names.add(".".join([*file.parts[:-1], file.name.split(".")[0]]).removesuffix(".__init__"))
            if file.suffix == ".py" and file.parts[0] == "simulator":
                names |= imports_in(file.read_text(encoding="utf-8"))
    return sorted(names)


def imports_in(source: str) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
    return names


def without_unused(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Both lists without Qt's unused plugins, the libraries that only those need, and links to either."""

    def wanted(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if not _UNUSED_FILES.match(Path(entry[0]).as_posix())]

    binaries, datas = wanted(binaries), wanted(datas)
    if sys.platform.startswith("linux"):
        unneeded = _unneeded_libraries(binaries)
        binaries, datas = ([e for e in entries if Path(e[0]).name not in unneeded] for entries in (binaries, datas))
    return binaries, datas


def _unneeded_libraries(binaries: list[Entry]) -> set[str]:
    from PyInstaller.depend.bindepend import get_imports

    libraries: set[str] = set()
    needed: set[str] = set()
    for place, source, kind in binaries:
        name = Path(place).name
        if kind == "EXTENSION" or "/plugins/" in place or name.startswith("libpython"):
            needed.update(Path(library).name for library, _ in get_imports(source))  # indirect ones included
        elif kind == "BINARY" and (place == name or place.startswith("PySide6/Qt/lib/")):
            libraries.add(name)
    return libraries - needed

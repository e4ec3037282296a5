"""Makes the bundle's icons and gathers its licences."""

from __future__ import annotations

import importlib.metadata
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from simulator.resource_folder import RESOURCES

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^ofl", re.IGNORECASE)
# PyInstaller's own start-up code is in the bundle; the tools that it and pip use are not.
_BUILD_TOOLS = {"pip", "setuptools", "altgraph", "macholib", "pefile", "meleelab"}


def draw_icons(folder: Path) -> None:
    """Write meleelab.svg, .png, .ico and .icns from the app's icon."""
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    folder.mkdir(parents=True, exist_ok=True)
    drawing = shutil.copy(RESOURCES / "icons" / "app.svg", folder / "meleelab.svg")
    canvas = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    canvas.fill(0)
    painter = QPainter(canvas)
    QSvgRenderer(str(drawing)).render(painter)
    painter.end()
    picture = Image.frombytes("RGBA", (1024, 1024), bytes(canvas.constBits()))
    picture.resize((256, 256), Image.Resampling.LANCZOS).save(folder / "meleelab.png")
    picture.save(folder / "meleelab.ico")
    picture.save(folder / "meleelab.icns")


def gather_licences(folder: Path, binaries: list[Path]) -> None:
    """Copy the licences of Qt, Python, each installed package, the font and the system libraries in `binaries`."""
    shutil.copytree(Path(__file__).parent / "licences", folder / "Qt")
    index = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    for path in (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")):
        if path.exists():
            _copy(path, folder / "Python" / path.name)
    for package in sorted(importlib.metadata.distributions(), key=lambda package: package.name.lower()):
        if package.name.lower() in _BUILD_TOOLS:
            continue
        terms = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""]
        index.append(f"{package.name} {package.version}: {terms[0].partition(chr(10))[0] or 'see its folder'}")
        for file in package.files or []:
            if file.parts[0].endswith(".dist-info") and _LICENCE_NAME.search("/".join(file.parts[1:])):
                _copy(Path(file.locate()), folder.joinpath(package.name, *file.parts[1:]))
    for path in RESOURCES.rglob("*"):
        if path.is_file() and _LICENCE_NAME.search(path.name):
            _copy(path, folder / "resources" / path.relative_to(RESOURCES))
    for name in _debian_packages(binaries):
        notice = Path("/usr/share/doc", name, "copyright")
        if notice.exists():
            _copy(notice, folder / "system" / f"{name}.txt")
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


def _debian_packages(binaries: list[Path]) -> set[str]:
    patterns = [f"*/{path.name}" for path in binaries if not path.is_relative_to(sys.prefix)]
    if not (patterns and shutil.which("dpkg-query")):
        return set()
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    return {re.split("[:,]", line)[0] for line in owners.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)

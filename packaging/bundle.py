"""Build the desktop bundle: the app with Python, Qt, the compiled engine, an icon and licences."""

from __future__ import annotations

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environments import ROOT, Environment
from system_packages import ensure_qt_libraries, say

HERE = ROOT / "packaging"
PYINSTALLER = "pyinstaller>=6.11,<7"


def try_out(program: Path, engine: str, folder: Path) -> None:
    """Run the bundle from another folder: each system's batch on two workers, and a figure."""

    def run(*arguments: str) -> str:
        variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run([str(program), *arguments], cwd=folder, env=variables, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"The bundle failed at `meleelab {' '.join(arguments)}`:\n{done.stdout}{done.stderr}")
        return done.stdout

    if engine not in run("--version"):
        sys.exit(f"The bundle does not run the {engine} engine.")
    flags = ("--fit", "none", "--seed", "1", "--workers", "2", "--json")
    for examples in sorted(ROOT.glob("resources/systems/*/examples")):
        scene = str(min(examples.glob("*.toml")))
        tally = json.loads(run("simulate", scene, "--fights", "200", *flags))
        if tally["fights"] != 200:
            sys.exit(f"The bundle ran {tally['fights']} of 200 fights of {scene}.")
        run("render", scene, "-o", "figure.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="where the bundle goes (default: dist)")
    engines = parser.add_mutually_exclusive_group()
    engines.add_argument("--plain", action="store_true", help="use the plain engine, which needs no compiler")
    engines.add_argument("--wheel", type=Path, help="bundle this wheel, which saves compiling again")
    options = parser.parse_args()
    output: Path = options.output.resolve()
    plain = options.plain or (options.wheel is not None and options.wheel.name.endswith("-any.whl"))

    with tempfile.TemporaryDirectory(prefix="meleelab-") as name:
        scratch = Path(name)
        environment = Environment(scratch / "environment")
        environment.create()
        compiling = "" if plain or options.wheel else " Compiling the engine takes about three minutes."
        say(f"Installing Melee Lab and PyInstaller.{compiling}")
        environment.install(str(options.wheel.resolve()) if options.wheel else ".", PYINSTALLER, compiled=not plain)
        # PyInstaller copies the X libraries that it finds, so they must be here even if this machine has no screen.
        os.environ.pop("QT_QPA_PLATFORM", None)
        if not ensure_qt_libraries(environment.python):
            sys.exit(1)
        # Away from the clone, imports find the installed packages and not their source.
        command = [str(environment.program("pyinstaller")), "--noconfirm", "--log-level", "WARN"]
        if subprocess.call([*command, "--distpath", str(output), str(HERE / "meleelab.spec")], cwd=scratch):
            sys.exit("PyInstaller failed; its message is above.")
        folder = output / "meleelab"
        try_out(folder / environment.program("meleelab").name, "plain" if plain else "compiled", scratch)

    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    stem = output / f"meleelab-{version}-{platform.system()}-{platform.machine()}".lower()
    packed = "Melee Lab.app" if sys.platform == "darwin" else folder.name
    archive = shutil.make_archive(str(stem), "zip" if os.name == "nt" else "gztar", output, packed)
    say(f"Built {output / packed}\nand {archive} ({Path(archive).stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()

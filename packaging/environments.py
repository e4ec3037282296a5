"""Makes virtual environments with the standard library alone."""

from __future__ import annotations

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from system_packages import offer_to_install, say

ROOT = Path(__file__).resolve().parent.parent


class Environment:
    """A virtual environment in `folder`. Set-up reports on standard error, which keeps `--json` output clean."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.program("python")

    def program(self, name: str) -> Path:
        return self.scripts / (f"{name}.exe" if os.name == "nt" else name)

    def create(self) -> None:
        """Start afresh, with pip."""
        if self.folder.is_dir() and any(self.folder.iterdir()) and not (self.folder / "pyvenv.cfg").exists():
            sys.exit(f"{self.folder} is not a virtual environment. Move it away and try again.")
        try:
            venv.create(self.folder, clear=True, symlinks=os.name != "nt")
        except OSError as error:
            sys.exit(f"Cannot make {self.folder}: {error.strerror or error}.")
        # Debian and Ubuntu ship ensurepip in a package of its own.
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        if not (
            self._add_pip() or (offer_to_install("Python's installer", {"apt-get": [package]}) and self._add_pip())
        ):
            sys.exit("This Python has neither ensurepip nor pip. Install one of them and try again.")

    def _add_pip(self) -> bool:
        attempts = [[str(self.python), "-P", "-m", "ensurepip", "--default-pip"]]
        if importlib.util.find_spec("pip"):
            attempts.append([sys.executable, "-P", "-m", "pip", "--python", str(self.python), "install", "pip"])
        return any(subprocess.run(command, capture_output=True).returncode == 0 for command in attempts)

    def install(self, *requirements: str, compiled: bool = False) -> None:
        command = [str(self.python), "-P", "-m", "pip", "install", "--disable-pip-version-check", *requirements]
        variables = {**os.environ, "MELEELAB_COMPILE": "1" if compiled else "0"}
        if subprocess.call(command, cwd=ROOT, env=variables, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("pip could not install Melee Lab; its message is above. Run the same command to try again.")


def development_environment(extras: set[str], root: Path = ROOT) -> Environment:
    """`.venv` with the clone installed in place. It is rebuilt or topped up only when something has changed."""
    environment = Environment(root / ".venv")
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    known = set(project.get("optional-dependencies", {}))
    if extras - known:
        sys.exit(f"Unknown extra {', '.join(sorted(extras - known))}; choose from {', '.join(sorted(known))}.")
    # Scripts in an environment hold absolute paths, so one that has moved must be made again.
    home = f"{sys.base_prefix} {sys.version_info[:2]} {root}"
    digest = hashlib.sha256(json.dumps(project, sort_keys=True).encode()).hexdigest()
    stamp = environment.folder / "meleelab-setup.json"
    try:
        state = json.loads(stamp.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        state = {}
    if state.get("home") != home or not environment.python.exists():
        state = {}
        # An environment that is running this script is the user's own, and cannot be replaced from inside.
        if Path(sys.prefix).resolve() != environment.folder.resolve():
            say(f"Setting up {environment.folder}. This takes a minute, once.")
            environment.create()
    installed = set(state.get("extras", [])) & known
    if state.get("project") != digest or extras - installed or not environment.program("meleelab").exists():
        wanted = sorted(extras | installed)
        environment.install("--editable", f".[{','.join(wanted)}]" if wanted else ".")
        stamp.write_text(json.dumps({"home": home, "project": digest, "extras": wanted}), encoding="utf-8")
    return environment

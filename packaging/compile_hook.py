"""The hatchling hook that adds the compiled engine to a wheel when MELEELAB_COMPILE=1."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILER_REQUIREMENTS = ["mypy>=2.5,<2.6", "setuptools>=75", "attrs>=24.2,<27"]


def compiling() -> bool:
    return os.environ.get("MELEELAB_COMPILE", "").strip().lower() in ("1", "true", "yes", "on")


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    """Compiles a copy of the source, because an extension left in the clone would hide later edits."""

    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        return COMPILER_REQUIREMENTS if compiling() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not compiling():
            return
        if version == "editable":
            sys.exit("An editable install runs the source, so it cannot be compiled. Drop -e or MELEELAB_COMPILE.")
        self._scratch = tempfile.TemporaryDirectory(prefix="meleelab-")
        root, scratch = Path(self.root), Path(self._scratch.name)
        litter = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
        shutil.copytree(root / "simulator", scratch / "simulator", ignore=litter)
        if subprocess.call([sys.executable, str(root / "packaging" / "compile_engine.py")], cwd=scratch):
            sys.exit(
                "The engine did not compile; the cause is above. Compiling needs a C compiler and Python's headers. "
                "Without MELEELAB_COMPILE, the plain engine installs with neither."
            )
        compiled = scratch / "compiled"
        for path in sorted(compiled.rglob("*")):
            if path.suffix in (".so", ".pyd"):
                build_data["force_include"][str(path)] = path.relative_to(compiled).as_posix()
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()

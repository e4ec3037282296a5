"""The hatchling hook that adds the compiled engine to a wheel, where it can be compiled."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.append(str(Path(__file__).parent))  # hatchling loads this file by its path

import compile_engine


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    """MELEELAB_COMPILE=0 skips compiling, and with MELEELAB_COMPILE=1 a failure to compile fails the build."""

    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        return [] if compile_engine.is_refused() or compile_engine.missing_tools() else compile_engine.REQUIREMENTS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" and compile_engine.is_demanded():
            sys.exit("An editable install runs the source, so it cannot be compiled. Drop -e or MELEELAB_COMPILE.")
        if version == "editable" or compile_engine.is_refused():
            return
        if missing := compile_engine.missing_tools():
            return _stay_plain(f"Compiling the engine needs {missing}.")
        self._scratch = tempfile.TemporaryDirectory(prefix="meleelab-")
        root, scratch = Path(self.root), Path(self._scratch.name)
        compile_engine.copy_sources(root, scratch)
        if subprocess.call([sys.executable, str(root / "packaging" / "compile_engine.py")], cwd=scratch):
            return _stay_plain("The engine did not compile; the cause is above.")
        compiled = scratch / "compiled"
        for path in sorted(compiled.rglob("*")):
            if path.suffix in (".so", ".pyd"):
                build_data["force_include"][str(path)] = path.relative_to(compiled).as_posix()
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def _stay_plain(reason: str) -> None:
    if compile_engine.is_demanded():
        sys.exit(f"{reason} Without MELEELAB_COMPILE=1, the plain engine is installed instead.")
    print(f"{reason} The plain engine is installed instead.", file=sys.stderr)

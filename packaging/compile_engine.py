"""Compiles the engine with mypyc. Run it in a scratch folder that holds a copy of `simulator/`."""

from __future__ import annotations

import os
import sys
from pathlib import Path

PACKAGES = ("dice", "board", "fight", "bots", "rules")
PLAIN_NAMES = ("__init__.py", "declaration.py")
PLAIN_MARK = "# not compiled"


def engine_modules(root: Path) -> list[str]:
    """The files to compile, relative to `root`."""
    modules = ["simulator/cache.py"]
    for package in PACKAGES:
        for path in sorted((root / "simulator" / package).rglob("*.py")):
            head = path.read_text(encoding="utf-8").splitlines()[:5]
            if path.name not in PLAIN_NAMES and not any(PLAIN_MARK in line for line in head):
                modules.append(path.relative_to(root).as_posix())
    return modules


def main() -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    # The file readers' libraries are not in the build environment, and the compiled modules do not use them.
    options = ["--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*options, *engine_modules(Path.cwd())],
        opt_level="2",
        debug_level="0",
        group_name="simulator.engine",
        strip_asserts=True,
    )
    if os.name != "nt":  # MSVC does not fuse unless asked
        for extension in extensions:
            # A fused multiply-add rounds differently from Python, which could change a bot's choice.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
            if sys.platform == "linux":
                extension.extra_compile_args.append("-fno-plt")  # Most calls go into Python's library.
    arguments = ["--quiet", "build_ext", "--build-lib", "compiled", "--parallel", str(os.cpu_count() or 1)]
    setup(name="engine", packages=[], ext_modules=extensions, script_args=arguments)


if __name__ == "__main__":
    main()

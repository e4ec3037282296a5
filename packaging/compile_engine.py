"""Compiles the engine with mypyc. Run it in a scratch folder that `copy_sources` has filled."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

REQUIREMENTS = ["mypy>=2.5,<2.6", "setuptools>=75", "attrs>=24.2,<27", "mypy-extensions>=1.1,<2"]
PACKAGES = ("dice", "board", "fight", "bots", "rules")
PLAIN_NAMES = {"__init__.py", "declaration.py", "display"}
PLAIN_MARK = "# not compiled"
MODULES_IN_A_PART = 12
# A module's top level is a quarter of its C code, and runs once. Clang ignores this attribute.
_TOP_LEVEL = re.compile(rb"^char CPyDef_\w+__top_level__\(void\) \{", re.MULTILINE)
_NOT_OPTIMISED = rb'__attribute__((optimize("O0"))) \g<0>'


def is_refused() -> bool:
    return os.environ.get("MELEELAB_COMPILE", "").strip().lower() in ("0", "false", "no", "off")


def is_demanded() -> bool:
    return os.environ.get("MELEELAB_COMPILE", "").strip().lower() in ("1", "true", "yes", "on")


def missing_tools() -> str:
    """What must be installed before compiling is worth a try, or "". On Windows only trying tells."""
    missing = []
    if os.name != "nt" and not shutil.which(shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))[0]):
        missing.append("a C compiler")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        missing.append("Python's headers")
    return " and ".join(missing)


def engine_sources(root: Path) -> list[Path]:
    """Every file that can bear on the compiled code, relative to `root`. Constants are copied in from plain ones."""
    folder = root / "simulator"
    paths = [*folder.glob("*.py"), *(path for package in PACKAGES for path in (folder / package).rglob("*.py"))]
    return sorted(path.relative_to(root) for path in paths if path.is_file())


def copy_sources(root: Path, scratch: Path) -> None:
    """Compiling needs a copy, because an extension module left in the clone would hide later edits."""
    for name in engine_sources(root):
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / name, scratch / name)


def engine_modules(root: Path) -> list[str]:
    """The files to compile, relative to `root`."""
    modules = ["simulator/cache.py"]
    for package in PACKAGES:
        for path in sorted((root / "simulator" / package).rglob("*.py")):
            name, head = path.relative_to(root), path.read_text(encoding="utf-8").splitlines()[:5]
            if PLAIN_NAMES.isdisjoint(name.parts) and not any(PLAIN_MARK in line for line in head):
                modules.append(name.as_posix())
    return modules


def in_parts(sources: list[str]) -> list[str]:
    """mypyc's C files, with those of the modules joined by the dozen, as each one reads the same long headers."""
    modules = [source for source in sources if Path(source).name.startswith("__native_simulator")]
    parts = []
    for start in range(0, len(modules), MODULES_IN_A_PART):
        code = b"\n".join(Path(source).read_bytes() for source in modules[start : start + MODULES_IN_A_PART])
        parts.append(f"build/simulator/part_{start}.c")  # beside the headers
        Path(parts[-1]).write_bytes(code if os.name == "nt" else _TOP_LEVEL.sub(_NOT_OPTIMISED, code))
    parts.sort(key=os.path.getsize, reverse=True)  # so that no core is left with a long one at the end
    return parts + [source for source in sources if source not in modules]


def main() -> None:
    from mypyc.build import mypycify
    from setuptools import setup
    from setuptools.command.build_ext import build_ext

    class BuildOnEveryCore(build_ext):  # type: ignore[misc]
        """setuptools would compile the files of one extension in turn, and nearly all of the engine is one."""

        def build_extensions(self) -> None:
            compile_in_turn = self.compiler.compile

            def compile_at_once(sources: list[str], **options: Any) -> list[str]:
                return list(cores.map(lambda source: compile_in_turn([source], **options)[0], sources))

            self.compiler.compile, self.parallel = compile_at_once, os.cpu_count()
            with ThreadPoolExecutor(self.parallel) as cores:
                super().build_extensions()

    # The copy lacks the analysis and the file readers, which the engine does not use.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*options, *engine_modules(Path.cwd())],
        opt_level="1",
        debug_level="0",
        multi_file=True,
        group_name="simulator.engine",
        strip_asserts=True,
    )
    extensions[0].sources = in_parts(extensions[0].sources)
    if os.name != "nt":  # MSVC does not fuse unless asked
        # A fused multiply-add rounds differently from Python, which could change a bot's choice.
        # Hidden functions call each other directly, and nobody reads warnings about generated code.
        flags = ["-ffp-contract=off", "-fvisibility=hidden", "-w"]
        if sys.platform == "linux":
            flags.append("-fno-plt")  # Most calls go into Python's library.
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
    arguments = ["--quiet", "build_ext", "--build-lib", "compiled"]
    commands = {"build_ext": BuildOnEveryCore}
    setup(name="engine", packages=[], ext_modules=extensions, cmdclass=commands, script_args=arguments)


if __name__ == "__main__":
    main()

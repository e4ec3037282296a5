"""Compiles a clone's engine in the background, into a folder of `.venv/engines` that is named after its source.

A folder appears in one rename and never changes afterwards, so whatever finds it finds it whole.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import compile_engine
from environments import Environment
from system_packages import say

READY = "MELEELAB_ENGINE"
"""Names the folder that `simulator` loads its compiled modules from."""
COMING = "MELEELAB_ENGINE_COMING"
"""Names the folder that the window waits for. If it will not come, a `.failed` file beside it says why."""
_KEPT = 5
_DAY = 24 * 3600
_IMPORT_ALL = "import importlib, sys; [importlib.import_module(name[:-3].replace('/', '.')) for name in sys.argv[1:]]"


def key_of(root: Path) -> str:
    """Stands for all that the engine in `root` is made from."""
    digest = hashlib.sha256(f"{sys.version} {sysconfig.get_platform()}".encode())
    digest.update(Path(compile_engine.__file__).read_bytes())
    for name in compile_engine.engine_sources(root):
        digest.update(name.as_posix().encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:16]


def choose_engine(root: Path) -> dict[str, str]:
    """The variables to start Melee Lab with. If this source has not been compiled, that begins now."""
    if compile_engine.is_refused():
        return {}
    engine = root / ".venv" / "engines" / key_of(root)
    if engine.is_dir():
        with suppress(OSError):
            os.utime(engine)  # The engines that were used last are kept.
        return {READY: str(engine)}
    try:
        engine.parent.mkdir(exist_ok=True)
        engine.with_suffix(".failed").unlink(missing_ok=True)
        if missing := compile_engine.missing_tools():
            _give_up(engine, f"To get it, install {missing}, and start Melee Lab again.")
        else:
            _start_building(root, engine)
            say("The fast engine is compiling in the background, for later starts. MELEELAB_COMPILE=0 turns that off.")
    except OSError as error:
        say(f"The fast engine cannot be compiled in {engine.parent}: {error.strerror or error}.")
        return {}
    return {COMING: str(engine)}


def _start_building(root: Path, engine: Path) -> None:
    """The build yields to other work, and outlives Melee Lab, or short runs would never get a compiled engine."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    command = [sys.executable, str(root / "packaging" / "engine_cache.py"), str(root), str(engine)]
    with engine.with_suffix(".log").open("ab") as log:
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, creationflags=flags
        )


def build(root: Path, engine: Path) -> None:
    """Make `engine`, unless another process is doing so. Engines of different sources take turns."""
    with _lock(engine.with_suffix(".lock"), 0) as mine:
        if not mine:
            return
        with _lock(engine.parent / "turn", _DAY) as my_turn:
            if not my_turn or engine.is_dir():
                return
            scratch = engine.parent / "scratch"
            shutil.rmtree(scratch, ignore_errors=True)  # A build that was killed leaves it behind.
            try:
                _compile(root, scratch, engine)
            except (Exception, SystemExit):
                _give_up(engine, f"It did not compile, and {engine.with_suffix('.log')} says why.")
                raise
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
                _forget_old_engines(engine.parent)


def _compile(root: Path, scratch: Path, engine: Path) -> None:
    compile_engine.copy_sources(root, scratch)
    if key_of(scratch) != engine.name:
        return _give_up(engine, "Its source has changed, so it will be compiled at the next start.")
    subprocess.run([compiler(engine.parent / "tools"), compile_engine.__file__], cwd=scratch, check=True)
    # An engine that cannot be imported would stop every later start.
    trial = [str(Environment(root / ".venv").python), "-c", _IMPORT_ALL, *compile_engine.engine_modules(scratch)]
    subprocess.run(trial, cwd=scratch, env={**os.environ, READY: str(scratch / "compiled")}, check=True)
    (scratch / "compiled").rename(engine)


def compiler(folder: Path) -> str:
    """A Python that has mypyc. It is apart from `.venv`, where nothing may change while Melee Lab runs."""
    tools, stamp, wanted = Environment(folder), folder / "requirements.txt", "\n".join(compile_engine.REQUIREMENTS)
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == wanted):
        shutil.rmtree(folder, ignore_errors=True)
        tools.create()
        tools.install(*compile_engine.REQUIREMENTS)
        stamp.write_text(wanted, encoding="utf-8")
    return str(tools.python)


def _give_up(engine: Path, reason: str) -> None:
    engine.with_suffix(".failed").write_text(reason, encoding="utf-8")


def _forget_old_engines(cache: Path) -> None:
    """Keep the last few, and any that was started within a day, as it may still be running."""
    used = {path.stem: path.stat().st_mtime for path in sorted(cache.glob("?" * 16 + "*"), reverse=True)}
    for key in sorted(used, key=used.__getitem__, reverse=True)[_KEPT:]:
        if used[key] < time.time() - _DAY:
            shutil.rmtree(cache / key, ignore_errors=True)
            for path in cache.glob(f"{key}.*"):
                path.unlink(missing_ok=True)


@contextmanager
def _lock(path: Path, seconds: float) -> Iterator[bool]:
    """Whether the lock was had in time. SQLite's is the standard library's only one that ends with its process."""
    with closing(sqlite3.connect(path, timeout=seconds)) as database:
        with suppress(sqlite3.OperationalError):
            database.execute("BEGIN IMMEDIATE")
        yield database.in_transaction


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    build(Path(sys.argv[1]), Path(sys.argv[2]))

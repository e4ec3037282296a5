"""Run Melee Lab from a clone, with nothing installed but Python 3.11 or later.

python packaging/run.py [ARGS]                  the window, or any `meleelab` command
python packaging/run.py --test [PYTEST ARGS]    the tests
python packaging/run.py --setup [EXTRA...]      only prepare .venv, with extras such as lint or bench

The first form also compiles the engine in the background, for later starts, unless MELEELAB_COMPILE=0.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)


def hand_over(command: list[str]) -> int:
    """Become `command`, so that signals and the exit code pass straight through. Windows can only wait for it."""
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which reports before it ends.
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Melee Lab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    import engine_cache
    from environments import ROOT, development_environment
    from system_packages import ensure_qt_libraries

    mode, rest = (arguments[0], arguments[1:]) if arguments[:1] in (["--test"], ["--setup"]) else ("", arguments)
    for name in (engine_cache.READY, engine_cache.COMING):
        os.environ.pop(name, None)
    if mode == "--test":
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    environment = development_environment({"test"} if mode == "--test" else set(rest) if mode else set())
    ready = ensure_qt_libraries(environment.python)
    if mode == "--setup" or (mode and not ready):
        return 0 if ready else 1
    if mode == "--test":
        os.environ["PATH"] = f"{environment.scripts}{os.pathsep}{os.environ.get('PATH', '')}"
        if not any(Path(word.split("::")[0]).exists() for word in rest if word):
            os.chdir(ROOT)
        return hand_over([str(environment.python), "-m", "pytest", "-n", "auto", *rest])
    os.environ.update(engine_cache.choose_engine(ROOT))
    # Most commands draw nothing, so missing libraries have been reported but do not stop them.
    return hand_over([str(environment.program("meleelab")), *rest])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

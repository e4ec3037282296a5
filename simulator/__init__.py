"""Melee Lab for scripts and notebooks. The names in `__all__` are the public API; see docs/api.md.

Everything else in this package may change from one release to the next.
"""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from typing import TYPE_CHECKING, Any

from simulator.errors import IllegalAction, InputError, MeleeLabError

if TYPE_CHECKING:
    from simulator.analysis.pool import WorkerDied
    from simulator.api import (
        balance,
        catalogue,
        changed,
        compare,
        load,
        matrix,
        odds,
        optimise,
        overlay,
        simulate,
        sweep,
    )

__version__ = "1.0.0"
__all__ = [
    "IllegalAction",
    "InputError",
    "MeleeLabError",
    "WorkerDied",
    "__version__",
    "balance",
    "catalogue",
    "changed",
    "compare",
    "engine_build",
    "load",
    "matrix",
    "odds",
    "optimise",
    "overlay",
    "simulate",
    "sweep",
]


class _CachedEngine:
    """Finds the compiled modules in the folder that `packaging/run.py` chose for this source. Workers inherit it."""

    folder = os.environ.get("MELEELAB_ENGINE", "")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("simulator."):
            return None
        spec = PathFinder.find_spec(name, [os.path.join(self.folder, *name.split(".")[:-1])])
        return spec if spec and spec.origin else None  # A package itself always comes from the source.


if _CachedEngine.folder:
    sys.meta_path.insert(0, _CachedEngine())


def engine_build() -> str:
    """Which engine is running: "compiled" or "plain". Both give the same results."""
    path = import_module("simulator.fight.turns").__file__ or ""
    return "compiled" if path.endswith(tuple(EXTENSION_SUFFIXES)) else "plain"


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import on first use, so that importing one part of the engine does not import the rest."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{'analysis.pool' if name == 'WorkerDied' else 'api'}"), name)

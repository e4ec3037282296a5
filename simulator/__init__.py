"""Melee Lab for scripts and notebooks. The names in `__all__` are the public API; see docs/api.md.

Everything else in this package may change from one release to the next.
"""

from __future__ import annotations

from importlib import import_module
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


def engine_build() -> str:
    """Which engine is running: "compiled" or "plain". Both give the same results."""
    from importlib.machinery import EXTENSION_SUFFIXES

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

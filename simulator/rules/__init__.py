"""The registry of rule systems. Each is a folder here whose `declaration` module holds its `SYSTEM`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.fight.system import System

SYSTEM_KEYS = ("threshold", "d6", "clash")
"""The first is the default."""


def system(key: str) -> System:
    """The system with this key, imported on first use."""
    found: System = import_module(f"{__name__}.{key}.declaration").SYSTEM
    return found

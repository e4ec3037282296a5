"""How many fights a fit may play. No rule here depends on the clock, so a fit is the same on every machine."""

from __future__ import annotations

from typing import Final

from simulator.fight.scene import Scene

MOST_FIGHTS = 15_000
FEWEST: Final = 1000
"""Fewer fights than this find nothing but noise, and are not played."""
_PER_COUNTED: Final = 25
_USUAL_COST: Final = 90
"""The `cost` of a long fight of four a side."""


def for_batch(counted: int) -> int:
    """The fights that a fit may play before so many are counted."""
    fights = min(MOST_FIGHTS, _PER_COUNTED * counted)
    return fights if fights >= FEWEST else 0


def counted_for(fights: int) -> int:
    """The size of a batch whose fit may play about so many `fights`."""
    return fights // _PER_COUNTED


def for_scene(fights: int, scene: Scene, turns: float) -> int:
    """What is left of an allowance of `fights` on a scene whose fights last so many `turns`."""
    cost = turns * max(1, len(scene.entries) / 16) * max(1, scene.board.width * scene.board.height / 2500)
    return min(fights, int(MOST_FIGHTS * _USUAL_COST / max(1, cost)))


def for_variant(fights: int, variants: int) -> int:
    """The share of each of so many `variants`, when the first one's fit was allowed `fights`."""
    return min(2 * fights // 3, 3 * fights // max(1, variants))

"""Damage on its way to a fighter. `damage.deal` carries it out."""

from __future__ import annotations

from simulator.fight.conditions import Condition
from simulator.fight.fighter import Fighter


class Harm:
    """An amount of damage, after whatever reduces it. A system subclasses this if a blow of its carries more."""

    cause: Condition | None = None
    """The condition that deals it, if one does. Armor does not stop such damage."""
    rule: str = ""
    """The name of the user's rule or item that deals it outright, if one does. Armor does not stop that either."""
    detail: str = ""
    """How the amount came about, for the log."""

    def __init__(self, source: Fighter | None, target: Fighter, amount: int) -> None:
        self.source = source
        """Who is credited with it, if anyone is."""
        self.target = target
        self.amount = amount
        self.counted = amount
        """What the tallies of damage dealt and taken gain."""

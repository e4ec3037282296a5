"""Effects as data. Stunts, critical effects, tactics, Maneuvers and rows of a body table are all made of these."""

from __future__ import annotations

from typing import Final

from simulator.fight import afflictions
from simulator.fight.actions import MAIN
from simulator.fight.conditions import Condition, Ending
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


class Effects:
    """What one fighter does to another, besides the damage of its blow."""

    def __init__(
        self,
        *,
        condition: Condition | None = None,
        push_m: float = 0.0,
        disarm: bool = False,
        grapple: bool = False,
        free_attack: bool = False,
    ) -> None:
        self.condition = condition
        self.push_m = push_m
        self.disarm = disarm
        self.grapple = grapple
        self.free_attack = free_attack


NO_EFFECTS: Final = Effects()


def apply(
    fight: Fight,
    table: Table,
    effects: Effects,
    me: Fighter,
    other: Fighter,
    ends: Ending | None = None,
    hand: str = MAIN,
) -> None:
    """Let `other` suffer effects from `me`. `ends` overrides a condition's ending, and `hand` makes a free attack."""
    rules = fight.rules
    if effects.condition is not None and other.in_fight:
        afflictions.inflict(fight, table, other, effects.condition, ends)
    if effects.disarm and other.in_fight:
        rules.disarm(fight, table, me, other)
    if effects.push_m and other.in_fight:
        rules.push(fight, table, me, other, effects.push_m)
    if effects.grapple and other.in_fight and me.in_fight:
        rules.grapple(fight, table, me, other)
    if effects.free_attack and other.in_fight and me.in_fight:
        rules.free_attack(fight, table, me, other, hand)

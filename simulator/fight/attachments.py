"""Running the rules that are attached to triggers and to rolls."""

from __future__ import annotations

from simulator.fight import afflictions
from simulator.fight.checks import Means, Modifiers
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def fire(fight: Fight, table: Table, trigger: int, me: Fighter, other: Fighter | None = None) -> None:
    """One of `triggers` has come about for `me`: end the conditions that end there, and run what is attached."""
    if me.conditions.any:
        afflictions.expire(fight, table, me, trigger)
    for rule in fight.rules.attached[trigger]:
        rule(fight, table, me, other)


def roll_modifiers(fight: Fight, roll: str, me: Fighter, other: Fighter, means: Means | None = None) -> Modifiers:
    """What the attached rules add to an ATTACK_ROLL or a DEFENSE_ROLL that `me` makes against `other`.

    They may depend on where everyone stands, so a check that has them must not be cached by gear and conditions.
    """
    return tuple([modifier for rule in fight.rules.roll_rules for modifier in rule(fight, roll, me, other, means)])

"""Bot plans: an ordered list of conditions and orders."""

from __future__ import annotations

from typing import Final

from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.nearness import by_luck as by_luck
from simulator.fight.nearness import nearest as nearest
from simulator.fight.state import Fight

CONDITIONS: Final = {
    "always": "Always",
    "first_round": "In the first round",
    "hurt": "I have lost HP",
    "below_half": "I am at half HP or less",
    "below_quarter": "I am at a quarter of my HP or less",
    "surrounded": "Two or more enemies reach me",
    "outnumbered": "My side is outnumbered",
    "alone": "I am the last of my side",
    "foe_above_half": "My foe has over half its HP",
    "foe_below_half": "My foe is at half HP or less",
    "foe_stronger": "My foe has more HP than I have",
    "foe_long_reach": "My foe outreaches me",
}
TARGET: Final = "target"
TURN: Final = "turn"
APPROACH: Final = "approach"
RISK: Final = "risk"
TRICKS: Final = "tricks"
WEAPON: Final = "weapon"
UNUSED: Final = "unused"
WEAPON_ORDERS: Final = ("use_weapon", "leave_unused")
"""These name a weapon or Gift, in lower case. Their lines are ("always", "weapon", "use_weapon:longbow") and
("always", "unused:longbow", "leave_unused:longbow")."""
ORDERS: Final = (
    ("target_nearest", "Target the nearest enemy", TARGET),
    ("target_weakest", "Target the enemy with the least HP", TARGET),
    ("target_strongest", "Target the enemy with the most HP", TARGET),
    ("target_longest_reach", "Target the enemy with the longest reach", TARGET),
    ("target_best", "Target whichever enemy is best to attack", TARGET),
    ("attack", "Make plain attacks only", TURN),
    ("hold", "Hold this position", TURN),
    ("fall_back", "Fall back", TURN),
    ("charge", "Close in at once", APPROACH),
    ("wait", "Wait for the first strike", APPROACH),
    ("stand_ground", "Let the enemy come", APPROACH),
    ("keep_distance", "Keep at a distance", APPROACH),
    ("clear_the_way", "Fight before running for a goal", APPROACH),
    ("careful", "Fight carefully", RISK),
    ("reckless", "Fight recklessly", RISK),
    ("few_tricks", "Use few tricks", TRICKS),
    ("many_tricks", "Use many tricks", TRICKS),
    ("use_weapon", "Lead with a weapon or Gift", WEAPON),
    ("leave_unused", "Leave a weapon or Gift unused", UNUSED),
)
"""The orders that every system's bot follows, as (key, label, slot)."""
MOST_WEIGHED: Final = 6
"""A bot weighs no more enemies or allies than this, the nearest first."""


def in_force(fight: Fight, me: Fighter, foe: Fighter | None) -> tuple[tuple[str, str], ...]:
    """For each slot, the order of the first line whose condition holds, as (slot, order).

    A condition about a foe goes by `foe`, or else by the one that the plan names as its target, or else the nearest.
    """
    found: dict[str, str] = {}
    for condition, slot, wanted in me.plan.lines:
        if slot == TARGET and slot not in found and _holds(fight, me, None, condition):
            found[slot] = wanted
    if foe is None and found:
        foe = target_of(fight, me, found[TARGET])
    for condition, slot, wanted in me.plan.lines:
        if slot != TARGET and slot not in found and _holds(fight, me, foe, condition):
            found[slot] = wanted
    return tuple(sorted(found.items()))


def _holds(fight: Fight, me: Fighter, foe: Fighter | None, condition: str) -> bool:
    if condition == "always":
        return True
    if condition == "first_round":
        return fight.round <= 1
    if condition == "hurt":
        return me.hp < me.max_hp
    if condition in ("below_half", "below_quarter"):
        return me.hp * (2 if condition == "below_half" else 4) <= me.max_hp
    if condition == "surrounded":
        return len(reach.threats_at(fight, me, me.cell)) >= 2
    if condition in ("outnumbered", "alone"):
        friends = fight.standing[me.side]
        return friends == 1 if condition == "alone" else friends < len(fight.foes(me))
    if not fight.foes(me):
        return False
    if foe is None:
        foe = nearest(fight, me, fight.foes(me))
    if condition in ("foe_above_half", "foe_below_half"):
        return (foe.hp * 2 > foe.max_hp) == (condition == "foe_above_half")
    if condition == "foe_stronger":
        return foe.hp > me.hp
    return foe.reach > me.reach


def is_yet_to_act(fight: Fight, fighter: Fighter) -> bool:
    """Whether its turn in this round is still to come."""
    return fighter.id in fight.order[fight.turn :]


def nearest_few(fight: Fight, me: Fighter, among: list[Fighter]) -> list[Fighter]:
    """The `MOST_WEIGHED` nearest, and any that are just as near as the last of those."""
    if len(among) <= MOST_WEIGHED:
        return among
    squares, spots = fight.board.squares or fight.board.measure(), fight.board.spots
    home = spots[me.cell]
    aparts = [squares[spots[other.cell] - home] for other in among]
    limit = sorted(aparts)[MOST_WEIGHED - 1]
    return [other for place, other in enumerate(among) if aparts[place] <= limit]


def target_of(fight: Fight, me: Fighter, wanted: str) -> Fighter | None:
    """The enemy that an order for the target slot names, if it names one."""
    if wanted == "target_best" or not fight.foes(me):
        return None
    foes = fight.foes(me)
    if wanted != "target_nearest":
        if wanted == "target_longest_reach":
            scores = [foe.reach for foe in foes]
        else:
            scores = [float(foe.hp if wanted == "target_strongest" else -foe.hp) for foe in foes]
        top = max(scores)
        foes = [foe for place, foe in enumerate(foes) if scores[place] == top]
    return nearest(fight, me, foes)

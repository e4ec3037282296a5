"""Maneuvers: what each does to the loser. `aims` has their reach, and `grapples` has the rest of the Grapple."""

from __future__ import annotations

from typing import Final

from simulator.fight import effects, moves
from simulator.fight.effects import Effects
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.rules.clash import grapples, hands
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.conditions import BLINDED, DAZED, EXPOSED, FLOORED
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import AGAINST_WILL, MANEUVER, THREATS, Maneuver

MANEUVERS: Final = [
    Maneuver("disarm", "Disarm", Effects(disarm=True), "its weapon lands in a free cell beside it", plural="Disarms"),
    Maneuver("shove", "Shove back", Effects(push_m=2.0), "it is pushed back 2 m", plural="Shoves back"),
    Maneuver("floor", "Shove to the floor", Effects(condition=FLOORED), plural="Shoves to the floor"),
    Maneuver("daze", "Daze", Effects(condition=DAZED), plural="Dazes"),
    Maneuver("blind", "Blind", Effects(condition=BLINDED), plural="Blindings"),
    Maneuver(
        "grapple",
        "Grapple",
        Effects(grapple=True),
        "it has Disadvantage until it escapes, and both are in close quarters",
        plural="Grapples",
    ),
    Maneuver(
        "gap",
        "Find the Gap",
        Effects(condition=EXPOSED),
        plural="Gaps found",
        prowess="awareness",
        threat=AGAINST_WILL,
        at_range=True,
    ),
]


def of_scene(rules: Rules) -> list[Maneuver]:
    """The built-in Maneuvers, and then the scene's own."""
    found = list(MANEUVERS)
    for entry in rules.system.lists.get("maneuvers", []):
        then = effects.written(rules, "maneuvers", entry)
        found.append(Maneuver(then.name, then.name, then, prowess=entry["prowess"], threat=THREATS[entry["defense"]]))
    return found


def inflict(fight: Fight, table: Table, me: Combatant, foe: Combatant, maneuver: Maneuver) -> None:
    """The loser suffers a Maneuver, if it is still in the fight."""
    if foe.in_fight:
        if maneuver in MANEUVERS:
            table.count(maneuver.key)
        effects.apply(fight, table, maneuver.then, me, foe)


def why_wasted(maneuver: Maneuver, foe: Kit) -> str:
    """Why a Maneuver would do nothing at all to a foe, to follow its name; empty if it would do something."""
    then = maneuver.then
    is_new = then.condition is not None and not foe.conditions.has(then.condition)
    disarms, holds = then.disarm and foe.loose_hand() != "", then.grapple and not foe.in_grapple
    if is_new or disarms or holds or then.always_tell() or then.free_attack:
        return ""
    if then.condition is not None:
        return f"is {then.condition.name} already"
    if then.grapple:
        return "is in a grapple already"
    return "has no weapon to lose" if then.disarm else ""


def why_pointless(aim: Aim, foe: Kit) -> str:
    """Nobody may aim for a Maneuver that would be wasted. A Gift may be cast regardless."""
    return why_wasted(aim.maneuvers[0], foe) if aim.kind is MANEUVER else ""


def disarm(fight: Fight, table: Table, foe: Combatant) -> None:
    """The loser drops a weapon, the main hand's first."""
    hand = foe.kit.loose_hand()
    if hand:
        hands.lose(fight, table, foe, hand, foe)
    elif table.logs:
        table.note(f"{foe.name} has no weapon to lose.", foe)


def push(fight: Fight, table: Table, me: Combatant, foe: Combatant, metres: float) -> None:
    """The loser goes straight away, until something stops it. That ends its move, and breaks its grapple."""
    if moves.push(fight, table, me, foe, metres, "is shoved back"):
        foe.end_move()
        grapples.end(fight, table, foe)
    elif table.logs:
        table.note(f"{foe.name} is shoved, but has nowhere to go.", foe)

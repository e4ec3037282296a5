"""Grapples: taking hold, letting go and breaking free."""

from __future__ import annotations

from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks, telling
from simulator.rules.clash.aims import EITHER
from simulator.rules.clash.contests import ATTACKER
from simulator.rules.clash.stances import HELD, HOLDING
from simulator.rules.clash.state import Clasher, fighter


def seize(table: Table, me: Clasher, foe: Clasher) -> None:
    """Take hold of an adjacent foe."""
    me.grip, foe.grip = foe.id, me.id
    me.set_flag(HOLDING, True)
    foe.set_flag(HELD, True)
    if table.logs:
        table.note(f"{me.name} grapples {foe.name}; both are in close quarters.", foe, True)


def part(fight: Fight, table: Table, me: Clasher) -> None:
    """End the grapple that `me` is in, if any."""
    if me.grip >= 0:
        other = fighter(fight, me.grip)
        for each in (me, other):
            each.grip = -1
            each.set_flag(HELD | HOLDING, False)
        if table.logs:
            table.note(f"The grapple between {me.name} and {other.name} ends.", me)


def escape(fight: Fight, table: Table, me: Clasher) -> None:
    """Test to break free."""
    holder = fighter(fight, me.grip)
    if table.logs:
        table.note(f"{me.name} tries to break free of {holder.name}.", me)
    outcome = table.contest(checks.escape_contest(me.stance, holder.stance), me.id, holder.id)
    if table.logs:
        defense = checks.defense_check(holder.stance, checks.free_guard(holder.stance, EITHER))
        telling.test(table, me, checks.escape_check(me.stance), holder, defense, outcome & 1, False)
    if outcome & 1 == ATTACKER:
        table.count("escape")
        part(fight, table, me)

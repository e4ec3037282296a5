"""What a fighter takes with it from one fight to the next."""

from __future__ import annotations

from simulator.fight import afflictions, items
from simulator.fight.conditions import UNTIL_HEALED, Affliction
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


def carry_over(fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
    """Bring the wounds and wear of `was`, at the end of `earlier`, to `me`, with the same sheet, at the start.

    One who was down stays down. Dropped weapons are gathered up, and broken ones are gone. `earlier` may belong to
    another scene of the same system.
    """
    rules = fight.rules
    me.hp, me.dead = min(was.hp, me.max_hp), was.dead
    rules.carry_over(me, was)
    if was.down:
        me.away = ""
        fight.set_down(me)
    unhealed = [each.condition.name for each in was.afflictions if each.ends is UNTIL_HEALED]
    lasting = [Affliction(rules.conditions[name], UNTIL_HEALED, 0) for name in unhealed if name in rules.conditions]
    afflictions.replace(fight, me, lasting)
    for item, before in zip(rules.seats[me.id].items, earlier.rules.seats[was.id].items, strict=False):
        if before in earlier.broken:
            items.destroy(fight, me, item)
        elif (before in earlier.damaged) != (item in fight.damaged):
            items.set_damaged(fight, me, item, before in earlier.damaged)

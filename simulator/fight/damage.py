"""The one call through which all damage passes, and falling and getting up."""

from __future__ import annotations

from simulator.fight import afflictions, triggers
from simulator.fight.attachments import fire
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def deal(fight: Fight, table: Table, harm: Harm) -> None:
    """Hurt a fighter who is in the fight. The system says what the damage comes off, and when that puts it down."""
    source, target = harm.source, harm.target
    hp, endurance = target.hp, target.endurance()
    falls = fight.rules.take_damage(fight, table, harm)
    target.taken += harm.counted
    if source is not None:
        source.dealt += harm.counted
        source.hp_removed += hp - target.hp
        source.overkill += max(harm.amount - endurance, 0)
    if table.witness is not None:
        table.witness.harmed(harm)
    if not harm.rule and harm.cause is None:
        fire(fight, table, triggers.HURT, target, source)
    if falls and not target.down:
        fall(fight, table, target)


def fall(fight: Fight, table: Table, me: Fighter) -> None:
    """Put a fighter down."""
    fight.set_down(me)
    fight.rules.fall(fight, table, me)
    fire(fight, table, triggers.DOWN, me)


def restore(fight: Fight, table: Table, me: Fighter, hp: int) -> None:
    """Set a fighter's HP to 1 or more, which brings it back if it is down or dead."""
    me.hp, me.dead = hp, False
    fight.rules.revive(me)
    if me.down:
        fight.set_down(me, False)
    if hp == me.max_hp:
        fire(fight, table, triggers.HEALED, me)


def from_conditions(fight: Fight, table: Table, me: Fighter) -> None:
    """The damage that its conditions deal as its turn starts."""
    for condition in me.conditions.listed:
        if condition.damage is None or not me.in_fight:
            continue
        if fight.round >= afflictions.since(me, condition) + condition.delay:
            harm = Harm(None, me, max(0, table.roll(condition.damage, me.id, f"damage from being {condition.name}")))
            harm.cause = condition
            afflictions.suffered(fight, table, me, condition)
            deal(fight, table, harm)

"""Damage, wounds and dying."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice
from simulator.fight import afflictions
from simulator.fight.checks import with_added
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6.checks import D6Check, beats
from simulator.rules.d6.conditions import is_timed
from simulator.rules.d6.display import log
from simulator.rules.d6.sheet import Weapon
from simulator.rules.d6.snares import SNARE
from simulator.rules.d6.state import NO_SPAN, Combatant, combatant
from simulator.wording import counted

STABILISE_BASE: Final = 7


def roll(table: Table, weapon: Weapon, who: int, added: Dice | None = None) -> int:
    """A weapon's damage is a fixed number, or dice."""
    dice = with_added(weapon.damage, added)
    return dice.low if dice.low == dice.high else table.roll(dice, who, "damage")


def soak(me: Combatant) -> int:
    """Soak counts while a fighter has any armor points."""
    return me.sheet.soak if me.armor else 0


def after_soak(me: Combatant, damage: int) -> int:
    """What is left of a hit's damage."""
    return max(damage - soak(me), 0)


def past_armor(me: Combatant, damage: int) -> int:
    """Damage takes armor points first, and the rest goes on to HP."""
    return max(damage - me.armor, 0)


def wounds_from(me: Combatant, points: int) -> int:
    """Of the points that get past armor, each one past 0 HP is a wound."""
    return max(points - me.hp, 0)


def take(table: Table, harm: Harm) -> bool:
    """Take damage, of which armor stops none that is dealt outright. True if the target has all its wounds."""
    me = combatant(harm.target)
    points = past_armor(me, harm.amount) if not harm.rule and harm.cause is None else harm.amount
    wounds = wounds_from(me, points)
    armor_lost, hp_lost = harm.amount - points, points - wounds
    me.armor -= armor_lost
    me.hp -= hp_lost
    if wounds:
        me.wounds += wounds
        me.refresh()
    if table.logs:
        log.harm_taken(table, harm, armor_lost, hp_lost, wounds)
    return me.wounds >= me.sheet.wound_limit


def fall(fight: Fight, table: Table, me: Combatant) -> None:
    """A fighter who is down dies at the end of the next round. It keeps only the conditions that are timed."""
    me.hp = 0
    me.wounds = max(me.wounds, me.sheet.wound_limit)
    me.dies_after = fight.round + 1
    me.attacks_left = 0
    me.score_span = me.parry_span = NO_SPAN
    if me.conditions.any:
        SNARE.release(fight, me)
        afflictions.replace(fight, me, [each for each in me.afflictions if is_timed(each.condition)])
    me.refresh()
    if table.logs:
        text = f"{me.name} is down with {counted(me.wounds, 'wound')}, and dies at the end of round {me.dies_after}"
        table.note(f"{text} unless stabilised.", me, True, "down", f"{me.name} is down")


def let_die(fight: Fight, table: Table) -> None:
    """As a round ends, those whom nobody has stabilised in time die."""
    for fighter in fight.fighters:
        if fighter.down and 0 < combatant(fighter).dies_after <= fight.round:
            fighter.dead = True
            combatant(fighter).dies_after = 0
            if table.logs:
                table.note(f"{fighter.name} dies.", fighter, True, "down")


def stabilise_check(me: Combatant) -> D6Check:
    """Stabilising is a Smart check, which the Healing skill helps."""
    return me.kit.action("smart", "healing")


def stabilise_target(ally: Combatant) -> int:
    """What the check to stabilise a dying fighter must reach."""
    return STABILISE_BASE + ally.wounds


def stabilise(table: Table, me: Combatant, ally: Combatant) -> None:
    """Try to keep a dying ally alive."""
    check, target = stabilise_check(me), stabilise_target(ally)
    total = check.roll_against(table, me.id, "Smart check to stabilise", target)
    saved = beats(total, target)
    if saved:
        ally.dies_after = 0
        table.count("stabilised")
    if table.logs:
        text = f"{me.name} tends {ally.name}: Smart {log.worked(table, check, total)} against {target}."
        table.note(f"{text} {ally.name} is {'stable' if saved else 'still dying'}.", me, saved, "roll")


def revive(me: Combatant) -> None:
    """Any HP that a fighter is given clear its wounds."""
    me.wounds = me.dies_after = 0
    me.refresh()

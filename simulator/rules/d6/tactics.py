"""Weapon tactics, and the effects that they share with called shots."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.display import Event
from simulator.fight.moves import place_name
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import harm
from simulator.rules.d6.blows import Blow, hindrance
from simulator.rules.d6.checks import STANDING, lands, worked
from simulator.rules.d6.conditions import (
    BLEEDING,
    DISARMED,
    DURATION_WORDS,
    ENCOUNTER,
    ENSNARED,
    HELPLESS,
    HURT_HAND,
    MEANINGS,
    NAMES,
    TIMED,
    UNCONSCIOUS,
)
from simulator.rules.d6.state import Combatant, combatant


def tactic_of(blow: Blow) -> int:
    """The effect of the tactic that this blow can use, or 0. A called shot has no room for one in place of damage."""
    tactic, target = blow.grip.tactic, blow.target
    if not tactic or blow.attacker.flags & HURT_HAND:
        return 0
    if tactic == BLEEDING:
        return 0 if target.lasting & BLEEDING else tactic
    if blow.shot or target.flags & tactic or (tactic == DISARMED and not can_be_disarmed(target)):
        return 0
    return tactic


def can_be_disarmed(me: Combatant) -> bool:
    """Whether its main hand holds something that can fall. A weapon of the class Unarmed is part of the body."""
    return me.main >= 0 and me.grip.weapon.kind != "unarmed"


def success_chance(blow: Blow) -> float:
    """The chance that the tactic of a blow that has hit takes effect."""
    if blow.grip.tactic == ENSNARED:
        return 1.0
    sheet = blow.target.sheet
    return 1.0 - sheet.settings.checks.chance(0, sheet.mighty - blow.total, STANDING)


def use_tactic(fight: Fight, table: Table, blow: Blow) -> None:
    """Use the weapon's tactic in place of damage."""
    me, target, weapon = blow.attacker, blow.target, blow.grip.weapon
    table.count("tactics")
    if weapon.tactic == ENSNARED:
        target.snared_by = me.id
    else:
        sheet = target.sheet
        total = sheet.settings.checks.roll(table, 0, sheet.mighty, target.id, "Mighty check to resist")
        resisted = lands(total, blow.total, False)
        if table.logs:
            text = f"{me.name} tries {weapon.tactic_name.title()} in place of damage. {target.name} "
            text += f"{'resists' if resisted else 'fails to resist'}: Mighty {worked(table, total)}"
            table.note(f"{text} against {blow.total}.", target, kind="roll")
        if resisted:
            return
    inflict(fight, table, target, weapon.tactic, ENCOUNTER)


def inflict(fight: Fight, table: Table, me: Combatant, effect: int, duration: int) -> None:
    """Give a fighter an effect. `duration` counts only for the timed ones."""
    if effect == DISARMED:
        _disarm(fight, table, me)
        return
    impose(fight, me, effect, duration)
    if table.logs:
        how_long = f" {DURATION_WORDS[duration]}" if effect & TIMED else ""
        table.note(f"{me.name} is {NAMES[effect]}{how_long}: {MEANINGS[effect]}.", me, True)
    if effect == UNCONSCIOUS:
        check_snares(fight, table)


def impose(fight: Fight, me: Combatant, effect: int, duration: int) -> None:
    """Put a fighter in a condition, without a word."""
    if effect & TIMED:
        me.suffer(effect, duration, fight.round)
    else:
        me.flags |= effect
    if effect & HELPLESS:
        me.swings = 0
    if effect == UNCONSCIOUS:
        me.waking = False


def landing_cells(fight: Fight, me: Combatant) -> list[int]:
    """Where its weapon can land, each as likely as the next; at its feet if no adjacent cell is free."""
    return reach.free_beside(fight, me) or [me.cell]


def _disarm(fight: Fight, table: Table, me: Combatant) -> None:
    if not can_be_disarmed(me):
        if table.logs:
            table.note(f"{me.name} has no weapon to lose.", me)
        return
    cells = landing_cells(fight, me)
    cell = cells[table.draw(len(cells))] if len(cells) > 1 else cells[0]
    table.count("disarms")
    if table.logs:
        text = f"{me.name} is disarmed: the {me.grip.weapon.name} lands at {place_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell), notable=True))
    fight.drop(me.main, cell)
    me.main = -1
    me.rearm()
    check_snares(fight, table)


def check_snares(fight: Fight, table: Table) -> None:
    """Free whoever is ensnared by a fighter who is unconscious, or no longer reaches it with a snaring weapon."""
    for me in fight.fighters:
        assert isinstance(me, Combatant)
        if me.snared_by >= 0 and not _holds(fight, combatant(fight.fighters[me.snared_by]), me):
            harm.set_free(table, me)


def _holds(fight: Fight, holder: Combatant, me: Combatant) -> bool:
    if not holder.flags & UNCONSCIOUS:
        for item in (holder.main, holder.off):
            grip = holder.sheet.grip(item)
            if grip.tactic == ENSNARED and fight.board.gap(holder.cell, holder.size, me.cell, me.size) <= grip.reach:
                return True
    return False


def snare_bonus(fight: Fight, me: Combatant) -> int:
    """The Mighty of whoever holds it; 0 for a snare that the GM gave."""
    return combatant(fight.fighters[me.snared_by]).sheet.mighty if me.snared_by >= 0 else 0


def escape_chance(fight: Fight, me: Combatant) -> float:
    """The chance that it wins the contest to break free."""
    return me.sheet.settings.checks.chance(0, me.sheet.mighty - hindrance(me) - snare_bonus(fight, me), 0, True)


def break_free(fight: Fight, table: Table, me: Combatant) -> None:
    """A Mighty contest against the snare. A tie does not win it."""
    checks = me.sheet.settings.checks
    total = checks.roll(table, 0, me.sheet.mighty - hindrance(me), me.id, "Mighty check to break free")
    shown = worked(table, total) if table.logs else ""
    holder = me.snared_by if me.snared_by >= 0 else me.id
    against = checks.roll(table, 0, snare_bonus(fight, me), holder, "Mighty check of the snare")
    free = lands(total, against, True)
    if free:
        me.lift(ENSNARED)
    if table.logs:
        text = f"{me.name} {'breaks free' if free else 'fails to break free'}: Mighty {shown}"
        table.note(f"{text} against {worked(table, against)}.", me, kind="roll")

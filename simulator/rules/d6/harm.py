"""Armor points, HP, wounds, bleeding and dying."""

from __future__ import annotations

from typing import Final

from simulator.fight.display import Event, listed
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6.blows import hindrance
from simulator.rules.d6.checks import worked
from simulator.rules.d6.conditions import BLEEDING, ENSNARED, TIMED
from simulator.rules.d6.state import LAPSED, Combatant

STABILISE_BASE: Final = 7


def wounds_from(me: Combatant, damage: int) -> int:
    """The wounds that damage, after soak, would add."""
    return max(damage - me.armor - me.hp, 0)


def take_damage(fight: Fight, table: Table, me: Combatant, damage: int, detail: str) -> int:
    """Take damage, after soak, on armor points and then on HP. Gives the part that armor did not stop."""
    me.taken += damage
    on_armor = damage if damage < me.armor else me.armor
    me.armor -= on_armor
    rest = damage - on_armor
    if table.logs:
        losses = [_counted(on_armor, "armor point")] if on_armor else []
        text = f"{me.name} takes {damage} damage{detail}: {listed(losses + _losses(me, rest))}."
        table.emit(Event("damage", text, me.id, amount=damage))
    if rest:
        _lose_hp(fight, table, me, rest)
    return rest


def bleed(fight: Fight, table: Table, me: Combatant) -> None:
    """Lose the round's HP to bleeding, which armor does not stop."""
    me.fade(BLEEDING)
    me.taken += 1
    if table.logs:
        table.emit(Event("damage", f"{me.name} bleeds: {_losses(me, 1)[0]}.", me.id, amount=1))
    _lose_hp(fight, table, me, 1)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _losses(me: Combatant, points: int) -> list[str]:
    on_hp = min(points, me.hp)
    losses = [f"{on_hp} HP"] if on_hp else []
    return losses + ([_counted(points - on_hp, "wound")] if points > on_hp else [])


def _lose_hp(fight: Fight, table: Table, me: Combatant, points: int) -> None:
    if points <= me.hp:
        me.hp -= points
        return
    me.wounds += points - me.hp
    me.hp = 0
    if me.wounds >= me.sheet.wound_limit:
        go_down(fight, table, me)


def go_down(fight: Fight, table: Table, me: Combatant) -> None:
    """Put a fighter out of the fight, dying."""
    me.hp = 0
    me.wounds = max(me.wounds, me.sheet.wound_limit)
    me.dies_after = fight.round + 1
    me.swings = 0
    me.score_at = me.parry_at = LAPSED
    me.lift(~TIMED)
    fight.set_down(me)
    if table.logs:
        text = f"{me.name} is down with {_counted(me.wounds, 'wound')}, and dies at the end of round {me.dies_after}"
        table.note(f"{text} unless stabilised.", me, True, "down")
    for other in fight.fighters:
        assert isinstance(other, Combatant)
        if other.snared_by == me.id:
            set_free(table, other)


def set_free(table: Table, me: Combatant) -> None:
    """End a snare that nobody holds any more."""
    me.lift(ENSNARED)
    if table.logs:
        table.note(f"{me.name} is no longer ensnared.", me)


def die(table: Table, me: Combatant) -> None:
    """The end of a fighter whom nobody stabilised."""
    me.dead = True
    me.dies_after = 0
    if table.logs:
        table.note(f"{me.name} dies.", me, True, "down")


def stabilise_bonus(me: Combatant) -> int:
    """The bonus of its check to stabilise an ally."""
    return me.sheet.smart + me.sheet.skill("healing") - hindrance(me)


def stabilise_target(ally: Combatant) -> int:
    """What the check to stabilise a dying fighter must reach."""
    return STABILISE_BASE + ally.wounds


def stabilise(table: Table, me: Combatant, ally: Combatant) -> None:
    """Try to keep a dying ally alive."""
    total = me.sheet.settings.checks.roll(table, 0, stabilise_bonus(me), me.id, "Smart check to stabilise")
    saved = total >= stabilise_target(ally)
    if saved:
        ally.dies_after = 0
        table.count("stabilised")
    if table.logs:
        text = f"{me.name} tends {ally.name}: Smart {worked(table, total)} against {stabilise_target(ally)}."
        table.note(f"{text} {ally.name} is {'stable' if saved else 'still dying'}.", me, saved, "roll")


def revive(fight: Fight, me: Combatant, hp: int) -> None:
    """Give a fighter some HP, which ends its wounds. Full HP also ends what lasts until it is healed."""
    me.hp = hp
    me.wounds = me.dies_after = 0
    me.dead = False
    if hp == me.max_hp:
        me.unhealed = 0
        me.recount()
    fight.set_down(me, False)

"""Damage, HP, the Death Clock and dying."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice, parse
from simulator.fight.checks import with_added
from simulator.fight.display import Event
from simulator.fight.harm import Harm
from simulator.fight.tables import Table
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.state import Combatant, combatant

_D6: Final = parse("d6")


class Wound(Harm):
    """The damage of a blow."""

    to_clock: int = 0
    """What comes straight off the Death Clock as well."""


def roll(table: Table, blow: Blow, result: Result, bypass: bool) -> int:
    """The damage of a blow that landed. With `bypass`, armor does not count and the weapon's dice double."""
    if not (bypass or result.beats_armor):
        return 0
    reduction = 0 if bypass else blow.matchup.target.reduction
    dice = with_added(blow.wield.doubled if bypass else blow.wield.dice, blow.added_damage(result))
    total = _roll_weapon(table, blow, blow.wield, dice, reduction)
    if result.passes_stunt and blow.matchup.second is not None:
        total += _roll_weapon(table, blow, blow.matchup.second, blow.matchup.second.dice, reduction)
    return total


def _roll_weapon(table: Table, blow: Blow, wield: Wield, dice: Dice, reduction: int) -> int:
    rolled = table.roll(dice, blow.attacker.id, "damage")
    if table.logs:
        less = f", less armor {reduction}" if reduction else ""
        text = f"Damage with the {wield.weapon.name}: {dice.text} = {rolled}{table.rolled[0].all_faces()}{less}."
        table.note(text, blow.attacker, kind="roll")
    return max(rolled - reduction, 0)


def clock_loss(harm: Harm) -> int:
    """The Death Clock takes any damage beyond 0 HP, and whatever a blow sends straight to it."""
    return max(harm.amount - harm.target.hp, 0) + (harm.to_clock if isinstance(harm, Wound) else 0)


def kills(harm: Harm) -> bool:
    """A fighter dies when its Death Clock runs out, even with HP left."""
    return clock_loss(harm) >= combatant(harm.target).clock


def fells(harm: Harm) -> bool:
    """A fighter goes down at 0 HP, or when it dies."""
    return harm.amount >= harm.target.hp or kills(harm)


def take(table: Table, harm: Harm) -> bool:
    """Take damage off HP and the Death Clock. True if the target must fall."""
    me, falls = combatant(harm.target), fells(harm)
    lost, off_clock = min(harm.amount, me.hp), clock_loss(harm)
    me.hp -= lost
    me.clock = max(0, me.clock - off_clock)
    if table.logs:
        rest = f" and has {me.hp} left" if me.hp else ""
        if off_clock:
            rest = f", and {off_clock} from the Death Clock, now at {me.clock}"
        source = -1 if harm.source is None else harm.source.id
        table.emit(Event("damage", f"{me.name} loses {lost} HP{rest}.", me.id, source, amount=lost))
    if me.down and me.clock == 0:
        fall(table, me)
    return falls


def fall(table: Table, me: Combatant) -> None:
    """A fighter who is down is dead if its Death Clock has run out."""
    me.dead = me.clock == 0
    if table.logs:
        table.note(f"{me.name} {'is dead' if me.dead else 'is down'}.", me, True, "down")


def dying(table: Table, me: Combatant) -> None:
    """Each round, a fighter who is down makes a CON roll. A failure takes d6 from its Death Clock."""
    con = me.kit.constitution.d20
    face = con.roll_for(table, me.id, "CON roll against dying")
    lost = 0 if con.succeeds(face) else table.roll(_D6, me.id, "Death Clock loss")
    me.clock = max(0, me.clock - lost)
    if table.logs:
        result = f"a failure; the Death Clock loses {lost} and is at {me.clock}" if lost else "a success"
        table.note(f"{me.name} is dying: {face} against CON {con.skill}, {result}.", me, kind="roll")
    if me.clock == 0:
        fall(table, me)

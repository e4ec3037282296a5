"""Weapon tactics, and the effects that they share with called shots. `snares` has the hold that Ensnare takes."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight import afflictions, effects, items, moves
from simulator.fight.actions import MAIN, OFF
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.conditions import Ending
from simulator.fight.display import Event
from simulator.fight.effects import Effects
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import beats
from simulator.rules.d6.conditions import (
    BLEEDING,
    DISARMED,
    ENSNARED,
    LETS_GO,
    NO_TACTICS,
    PRONE,
    UNCONSCIOUS,
    inflicting,
)
from simulator.rules.d6.display import log
from simulator.rules.d6.snares import SNARE
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import NamedEffect, Tactic

TACTICS: Final = [
    Tactic("bleeding", inflicting(BLEEDING), is_extra=True),
    Tactic("disarm", DISARMED, is_resisted=True),
    Tactic("ensnare", NamedEffect(ENSNARED.name, ENSNARED.meaning, Effects(grapple=True))),
    Tactic("knockdown", inflicting(PRONE), is_resisted=True),
    Tactic("knockout", inflicting(UNCONSCIOUS), is_resisted=True),
]


def of_scene(rules: Rules) -> list[Tactic]:
    """The built-in tactics, and then the scene's own. One that adds damage comes on top of the hit's."""
    found = list(TACTICS)
    for entry in rules.system.lists.get("tactics", []):
        then = effects.written(rules, "tactics", entry)
        effect, is_extra = NamedEffect(then.name, then.words, then), entry["extra"] or then.added is not None
        found.append(Tactic(then.name, effect, is_resisted=entry["resisted"], is_extra=is_extra))
    return found


class TacticChoice(Choice[bool]):
    """Whether the attacker uses its weapon's tactic in place of damage."""

    topic: ClassVar[str] = "tactic"

    def __init__(self, blow: Blow, tactic: Tactic) -> None:
        super().__init__(blow.attacker)
        self.blow = blow
        self.tactic = tactic

    def answers(self) -> dict[str, bool]:
        return yes_or_no("tactic", "damage")


def usable(blow: Blow) -> Tactic | None:
    """The tactic that a hit can use, if any. A called shot has no room for one that takes the place of damage."""
    tactic, target = blow.wield.tactic, blow.target
    if tactic is None or blow.attacker.conditions.has_trait(NO_TACTICS):
        return None
    then = tactic.effect.then
    if tactic.is_extra:
        condition = then.condition
        has_it = (
            condition is not None
            and target.conditions.has(condition)
            and afflictions.lasts(target, condition, condition.ends)
        )
        return None if has_it and not then.name else tactic
    return tactic if not blow.shot.is_called and would_tell(then, target, blow.fight.in_free_attack) else None


def would_tell(then: Effects, target: Combatant, in_free_attack: bool = False) -> bool:
    """Whether effects would change anything."""
    return (
        (then.condition is not None and not target.conditions.has(then.condition))
        or (then.disarm and can_be_disarmed(target))
        or (then.grapple and not target.conditions.has(ENSNARED))
        or (then.free_attack and not in_free_attack)
        or then.always_tell()
    )


def add_to_damage(table: Table, blow: Blow, tactic: Tactic) -> None:
    """Bleeding comes on top of a hit that deals damage."""
    if blow.damage and blow.target.in_fight:
        if tactic.effect.then.condition is BLEEDING:
            table.count("bleeds")
        if table.logs and tactic.effect.then.name:
            table.note(f"{blow.attacker.name}'s tactic is {tactic.name}: {tactic.effect.meaning}.", blow.attacker)
        if not (tactic.is_resisted and _resists(table, blow, tactic)):
            bring(table, blow, tactic.effect)


def use_instead_of_damage(table: Table, blow: Blow, tactic: Tactic) -> None:
    """A tactic takes effect, unless it is one that can be resisted and the target does so."""
    table.count("tactics")
    if table.logs and tactic.effect.then.name and not tactic.is_resisted:
        table.note(f"{blow.attacker.name} uses {tactic.name} in place of damage.", blow.attacker)
    if not (tactic.is_resisted and _resists(table, blow, tactic)):
        bring(table, blow, tactic.effect)


def success_chance(blow: Blow, tactic: Tactic) -> float:
    """The chance that the tactic of a blow that has hit takes effect."""
    return 1.0 - blow.target.kit.bare_mighty.chance_to_beat(blow.total) if tactic.is_resisted else 1.0


def _resists(table: Table, blow: Blow, tactic: Tactic) -> bool:
    """A Mighty check resists if it reaches the attack total."""
    target, check = blow.target, blow.target.kit.bare_mighty
    total = check.roll_against(table, target.id, "Mighty check to resist", blow.total)
    resisted = beats(total, blow.total)
    if table.logs:
        text = f"{blow.attacker.name} tries {tactic.name}{'' if tactic.is_extra else ' in place of damage'}. "
        text += f"{target.name} {'resists' if resisted else 'fails to resist'}: "
        text += f"Mighty {log.worked(table, check, total)}"
        gist = f"{target.name} resists {tactic.name}" if resisted else ""
        table.note(f"{text} against {blow.total}.", target, kind="roll", gist=gist)
    return resisted


def bring(table: Table, blow: Blow, effect: NamedEffect, ends: Ending | None = None) -> None:
    """Let a blow's target suffer an effect."""
    hand = MAIN if blow.wield.weapon is blow.attacker.kit.main.weapon else OFF
    effects.apply(blow.fight, table, effect.then, blow.attacker, blow.target, ends, hand)
    if blow.target.conditions.has_trait(LETS_GO):
        SNARE.review(blow.fight, table)


def can_be_disarmed(me: Combatant) -> bool:
    """Whether its main hand holds something that can fall. A weapon of the class Unarmed is part of the body."""
    return me.main >= 0 and me.kit.main.weapon.kind != "unarmed"


def disarm(fight: Fight, table: Table, me: Combatant) -> None:
    """The weapon in its main hand lands in a free adjacent cell."""
    if not can_be_disarmed(me):
        if table.logs:
            table.note(f"{me.name} has no weapon to lose.", me)
        return
    weapon = me.kit.main.weapon
    cell = items.drop_beside(fight, table, me, me.main, me)
    table.count("disarms")
    if table.logs:
        text = f"{me.name} is disarmed: the {weapon.name} lands at {moves.landing_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell), notable=True))
    SNARE.review(fight, table)


def push(fight: Fight, table: Table, me: Fighter, other: Fighter, metres: float) -> None:
    """Drive a fighter straight back. That is no step of its own, so it provokes nobody."""
    if moves.push(fight, table, me, other, metres, "is pushed"):
        SNARE.review(fight, table)
    elif table.logs:
        table.note(f"{other.name} has no room to be pushed.", other)

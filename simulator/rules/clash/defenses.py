"""What a defender Tests with: the Defense that the threat calls for, a shield, or Attunement."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight.choices import Choice
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import CHANNEL, SHIELD, Defense, Threat

_WORTH_OF_A_DIE: Final = 4
"""About what a source of Advantage adds to a Test."""


class DefenseChoice(Choice[Defense]):
    """What the defender Tests with. It has chosen its aim, and now learns the threat, but not the attacker's aim."""

    topic: ClassVar[str] = "defense"

    def __init__(self, fight: Fight, me: Combatant, attacker: Combatant, threat: Threat, interrupts: bool) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.attacker = attacker
        self.threat = threat
        self.interrupts = interrupts

    def answers(self) -> dict[str, Defense]:
        shield = [SHIELD] if can_raise_shield(self.me, self.threat) else []
        return {defense.key: defense for defense in self.threat.defenses + shield}

    def unseen(self) -> int:
        return self.attacker.id

    def clue(self) -> object:
        return self.threat


def can_raise_shield(me: Combatant, threat: Threat) -> bool:
    """For a Response, a shield adds to Reflex."""
    return me.kit.shield > 0 and threat.allows_shield and me.can_respond()


def choose(fight: Fight, table: Table, me: Combatant, attacker: Combatant, threat: Threat, interrupts: bool) -> Defense:
    """The defender picks where there is a choice. A shield is declared before the roll, and serves for one Test."""
    if not (threat.leaves_a_choice or can_raise_shield(me, threat)):
        return threat.defenses[0]
    defense = table.choose(DefenseChoice(fight, me, attacker, threat, interrupts))
    if defense is SHIELD:
        me.response = False
        table.count("shield")
    return defense


def channel(table: Table, me: Combatant) -> Defense:
    """A defender who Channels spends its Response, win or lose, and Tests Attunement in place of a Defense."""
    me.response = False
    table.count("channel")
    return CHANNEL


def best_free(me: Kit, threat: Threat) -> Defense:
    """The better of the Defenses that cost no Response, or the first of equals."""
    best = threat.defenses[0]
    if threat.leaves_a_choice:
        for defense in threat.defenses[1:]:
            if _strength(me, defense) > _strength(me, best):
                best = defense
    return best


def _strength(me: Kit, defense: Defense) -> int:
    total = me.sheet.defenses[defense.score]
    if me.conditions.any:
        for modifier in me.conditions.modifiers(defense.score):
            total += modifier.bonus + _WORTH_OF_A_DIE * modifier.advantage
    return total

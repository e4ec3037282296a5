"""When an ability grants its reaction, and what that costs. `attacks.react` strikes the blow."""

from __future__ import annotations

from typing import ClassVar

from simulator.fight import reach
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import rounds
from simulator.rules.d6.display import log
from simulator.rules.d6.sheet import Ability
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import DAMAGED, DEFENSE_HELD, ENEMY_CLOSES, PARRY_WON, Guard


class ReactionChoice(Choice[bool]):
    """Whether `me` takes a reaction to what `foe` has done. `damage` is what it is about to take, if any."""

    topic: ClassVar[str] = "react"

    def __init__(self, fight: Fight, me: Combatant, foe: Combatant, ability: Ability, damage: int) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.foe = foe
        self.ability = ability
        self.damage = damage

    def answers(self) -> dict[str, bool]:
        return yes_or_no("react", "pass")


def trigger_of(guard: Guard) -> str:
    """What a guard sets off when it stops a blow."""
    return PARRY_WON if guard.is_parry else DEFENSE_HELD


def period(fight: Fight, ability: Ability) -> int:
    """The turn, round or encounter in which an ability works once, as a number from 1."""
    if ability.frequency == "turn":
        return fight.tick + 1
    if ability.frequency == "round":
        return fight.round + 1
    if ability.frequency == "encounter":
        return 1
    raise ValueError(f"an ability that works {ability.frequency!r} has no period")


def is_ready(fight: Fight, me: Combatant, ability: Ability, actions: int, mp: int) -> bool:
    """Whether an ability can work now, were these the actions and MP that `me` has left."""
    if not (me.in_fight and me.conditions.reacts) or mp < ability.mp_needed or (ability.spends_action and not actions):
        return False
    return ability.frequency == "always" or me.last_used[ability.place] != period(fight, ability)


def is_braced(fight: Fight, me: Combatant) -> bool:
    """Whether it could react to an enemy who moves into its reach."""
    for ability in me.sheet.abilities:
        if ability.trigger == ENEMY_CLOSES and is_ready(fight, me, ability, me.actions, me.mp):
            return not me.is_asleep
    return False


def striking(fight: Fight, me: Combatant, foe: Combatant, trigger: str, actions: int, mp: int) -> list[Ability]:
    """Its ready abilities that answer a trigger with an attack, for which `foe` must be in reach."""
    found = [
        ability
        for ability in me.sheet.abilities
        if ability.trigger == trigger and not ability.absorbs and is_ready(fight, me, ability, actions, mp)
    ]
    return found if found and foe.in_fight and reach.strikes(fight, me, foe, me.reach, me.mode) else []


def absorbing(fight: Fight, me: Combatant, actions: int, mp: int) -> list[Ability]:
    """Its ready abilities that absorb damage."""
    return [ability for ability in me.sheet.abilities if ability.absorbs and is_ready(fight, me, ability, actions, mp)]


def to_strike(fight: Fight, table: Table, me: Combatant, foe: Combatant, trigger: str) -> Ability | None:
    """The ability, if any, with which `me` chooses to strike `foe`. It is paid for."""
    if trigger not in me.sheet.triggers:
        return None
    return _offer(fight, table, me, foe, striking(fight, me, foe, trigger, me.actions, me.mp), 0)


def to_absorb(fight: Fight, table: Table, me: Combatant, foe: Combatant, damage: int) -> Ability | None:
    """The ability, if any, with which `me` chooses to absorb damage. It is paid for."""
    if not damage or DAMAGED not in me.sheet.triggers:
        return None
    return _offer(fight, table, me, foe, absorbing(fight, me, me.actions, me.mp), damage)


def _offer(
    fight: Fight, table: Table, me: Combatant, foe: Combatant, abilities: list[Ability], damage: int
) -> Ability | None:
    for ability in abilities:
        if table.choose(ReactionChoice(fight, me, foe, ability, damage)):
            _pay(fight, table, me, ability)
            return ability
    return None


def _pay(fight: Fight, table: Table, me: Combatant, ability: Ability) -> None:
    me.mp -= ability.mp_cost
    if ability.spends_action:
        rounds.spend_action(fight, table, me)
    if ability.frequency != "always":
        last_used = list(me.last_used)
        last_used[ability.place] = period(fight, ability)
        me.last_used = tuple(last_used)
    table.count("ripostes" if ability.trigger == PARRY_WON else "reactions")
    if table.logs and (ability.spends_action or ability.mp_cost):
        table.note(f"{me.name} spends {log.price(ability.spends_action, ability.mp_cost)} on {ability.name}.", me)

"""When an ability grants its reaction, and what that costs."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.display import listed
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import topics
from simulator.rules.d6.checks import with_edge
from simulator.rules.d6.conditions import HELPLESS
from simulator.rules.d6.sheets import FREQUENCIES, PARRY_WON, TRIGGERS, Ability
from simulator.rules.d6.state import Combatant


class Reaction:
    """A reaction that `me` may take to what `foe` has done. `damage` is what it is about to take, if any."""

    def __init__(self, me: Combatant, foe: Combatant, ability: Ability, damage: int) -> None:
        self.me = me
        self.foe = foe
        self.ability = ability
        self.damage = damage


def _stamp(fight: Fight, ability: Ability) -> int:
    if ability.frequency == "turn":
        return fight.tick + 1
    return fight.round + 1 if ability.frequency == "round" else 1


def is_ready(fight: Fight, me: Combatant, ability: Ability, actions: int, mp: int) -> bool:
    """Whether an ability can work now, were these the actions and MP that `me` has left."""
    if mp < ability.mp_needed or (ability.spends_action and not actions) or me.flags & HELPLESS:
        return False
    return ability.frequency == "always" or me.used[ability.place] != _stamp(fight, ability)


def ready(
    fight: Fight, me: Combatant, foe: Combatant, trigger: str, absorbing: bool, actions: int, mp: int
) -> list[Ability]:
    """Its abilities that answer a trigger now: those that absorb damage, or those that strike `foe`."""
    found = [
        ability
        for ability in me.sheet.abilities
        if ability.trigger == trigger
        and (ability.absorbs > 0) == absorbing
        and is_ready(fight, me, ability, actions, mp)
    ]
    if found and not absorbing and (foe.down or not reach.strikes(fight, me, foe, me.grip.reach, me.grip.mode)):
        return []
    return found


def invoke(fight: Fight, table: Table, me: Combatant, foe: Combatant, trigger: str, damage: int = 0) -> Ability | None:
    """Offer `me` its reactions to a trigger, and pay for the one that it takes. Give `damage` for those that absorb."""
    for ability in ready(fight, me, foe, trigger, damage > 0, me.actions, me.mp):
        if table.choose(fight, me, topics.REACT, Reaction(me, foe, ability, damage)):
            me.mp -= ability.mp_cost
            if ability.spends_action:
                me.spend_action()
            if ability.frequency != "always":
                used = list(me.used)
                used[ability.place] = _stamp(fight, ability)
                me.used = tuple(used)
            table.count("ripostes" if trigger == PARRY_WON else "reactions")
            if table.logs and price(ability):
                table.note(f"{me.name} spends {price(ability)} on {ability.name}.", me)
            return ability
    return None


def price(ability: Ability) -> str:
    """What its reaction costs, in words; empty if nothing."""
    costs = ["the round's action"] if ability.spends_action else []
    return listed(costs + ([f"{ability.mp_cost} MP"] if ability.mp_cost else []))


def describe(ability: Ability) -> str:
    """What an ability does, in a line."""
    parts = []
    if ability.trigger != "none":
        deed = f"takes {ability.absorbs} less damage" if ability.absorbs else f"attacks{with_edge(ability.edge)}"
        text = f"{deed} {TRIGGERS[ability.trigger]}, {FREQUENCIES[ability.frequency]}"
        if ability.mp_needed > ability.mp_cost:
            text += f", with at least {ability.mp_needed} MP left"
        parts.append(text + (f", for {price(ability)}" if price(ability) else ""))
    if ability.defense_mp:
        parts.append(f"{ability.defense_mp} MP buy advantage on a defense score")
    return "; ".join(parts)

"""Reactions: choosing one, and the Parry and the Evade. The third has its own module, `counterattack`."""

from __future__ import annotations

from typing import ClassVar

from simulator.dice import Dice
from simulator.fight import items, moves, paths
from simulator.fight.actions import OFF
from simulator.fight.checks import with_added
from simulator.fight.choices import Choice, cell_answers
from simulator.fight.display import faces_text
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import counterattack
from simulator.rules.threshold.blows import Attack, Blow, Exchange, Matchup, exchange
from simulator.rules.threshold.checks import FACES, MISS, Result, SkillCheck
from simulator.rules.threshold.conditions import HOLD
from simulator.rules.threshold.counterattack import Countered
from simulator.rules.threshold.display import log
from simulator.rules.threshold.kits import Kit, Wield
from simulator.rules.threshold.sheet import UNBREAKABLE
from simulator.rules.threshold.state import Combatant
from simulator.rules.threshold.terms import EVADE, REACTIONS, TAKE_IT, Reaction

# Choosing


class ReactionChoice(Choice[Reaction]):
    """How the target meets a blow."""

    topic: ClassVar[str] = "reaction"

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.target)
        self.blow = blow

    def answers(self) -> dict[str, Reaction]:
        return {reaction.key: reaction for reaction in REACTIONS if not refusal(self.blow, reaction)}

    def habit(self, answer: Reaction) -> str:
        if answer is TAKE_IT:
            return "takes the blow"
        return "counters" if answer.is_counter else "parries" if answer.is_parry else "evades"


def declare(table: Table, blow: Blow) -> None:
    """A fighter names its reaction on being targeted, before the dice, and it is used up even by a miss."""
    me = blow.target
    if not me.can_react():
        return
    blow.reaction = table.choose(ReactionChoice(blow))
    if blow.reaction is not TAKE_IT:
        me.reactions -= 1
        me.acted = me.acted or me.settings.reaction_costs_action
    if blow.reaction.is_counter:
        blow.fight.attacks += 1


def refusal(blow: Blow, reaction: Reaction) -> str:
    """Why the target cannot react so; empty if it can."""
    me = blow.target
    if reaction is TAKE_IT:
        return ""
    if not me.can_react():
        return f"{me.name} has no {'action' if me.reactions else 'reaction'} left this round"
    refused = gear_refusal(me.kit, blow.wield, reaction, me.name)
    if refused or not reaction.is_counter:
        return refused
    return counterattack.reach_refusal(blow, me.kit.held(reaction.hand))


def gear_refusal(kit: Kit, attack: Wield, reaction: Reaction, name: str) -> str:
    """An Evade answers any attack. The others answer melee only, and take a melee weapon or, to parry, a shield."""
    if not reaction.uses_weapon:
        return ""
    wield = kit.wield(reaction.hand)
    if attack.missile:
        return "A missile can only be evaded"
    if wield is None:
        return f"{name} has nothing in the off hand"
    if not wield.parries:
        return f"{name} needs a melee weapon{' or shield' if reaction.is_parry else ''} in that hand"
    return counterattack.weapon_refusal(wield) if reaction.is_counter else ""


# Rolling


def check(matchup: Matchup, reaction: Reaction) -> SkillCheck:
    """What the target rolls for a legal reaction other than taking it."""
    kit, attached = matchup.target, matchup.reaction_modifiers.get(reaction, ())
    if reaction.is_counter:
        return counterattack.check(matchup, reaction.hand).plus(attached)
    return (kit.held(reaction.hand).guard if reaction.is_parry else kit.evade).plus(attached)


class Defended(Attack):
    """An attack and a Parry or an Evade."""

    def __init__(self, matchup: Matchup, guard: SkillCheck, why: str) -> None:
        super().__init__(matchup, guard.d20, why)
        self.guard = guard.d20

    def judge(self, first: int, second: int) -> Exchange:
        attack = self.result(first)
        if attack.is_critical:  # Only a critical stops a critical, and either kind stops either.
            return exchange(attack, is_stopped=self.guard.is_critical(second))
        return exchange(attack, is_stopped=self.guard.rank(second) > self.d20.rank(first))

    def second_goal(self, first: int) -> str:
        return f"Wins on {faces_text([face for face in FACES if self.judge(first, face).is_stopped])}."


def contest(matchup: Matchup, reaction: Reaction) -> Attack:
    """The rolls of an attack and a legal reaction."""
    found = matchup.contests.get(reaction)
    if found is None:
        found = matchup.contests[reaction] = _shared_contest(matchup, reaction)
    return found


def _shared_contest(matchup: Matchup, reaction: Reaction) -> Attack:
    """Matchups with the same figures share one contest, and so its odds."""
    guard, contests = None if reaction is TAKE_IT else check(matchup, reaction), matchup.check.rolls.contests
    d20 = matchup.d20()
    reply = (reaction.kind, None if guard is None else guard.d20, matchup.attacker.rating if reaction.is_counter else 0)
    key = (d20, matchup.threshold, matchup.target.rating, reply)
    found: Attack | None = contests.get(key)
    if found is None:
        if guard is None:
            found = Attack(matchup)
        elif reaction.is_counter:
            found = Countered(matchup, guard)
        else:
            found = Defended(matchup, guard, reaction.kind.capitalize())
        found.share_replies(contests.get((d20.skill, reply)) or contests.put((d20.skill, reply), found))
        contests.put(key, found)
    return found


def tell_roll(table: Table, blow: Blow, rolled: Exchange) -> None:
    """Log the reaction's die, if it has one."""
    if blow.reaction is not TAKE_IT:
        log.reaction_roll(table, blow, check(blow.matchup, blow.reaction), rolled)


def stop(table: Table, blow: Blow) -> None:
    """What follows from a won Evade or Parry."""
    if blow.reaction is EVADE:
        _evade(table, blow)
    elif blow.exchange.attack.succeeds:
        _parry(table, blow)


# The Parry


def _parry(table: Table, blow: Blow) -> None:
    """A blow that is too much for the item damages it. A second one breaks it for good."""
    me, guard = blow.target, blow.target.kit.held(blow.reaction.hand)
    table.count("parry")
    table.avoided(me, "parry")
    if not overcomes(table, blow, guard, blow.exchange.attack):
        return
    item = me.off if guard.hand == OFF else me.main
    table.count("broken" if guard.damaged else "damaged")
    if guard.damaged:
        items.destroy(blow.fight, me, item)
    else:
        items.set_damaged(blow.fight, me, item, True)
    if table.logs:
        table.note(f"{me.name}'s {guard.weapon.name} is {'broken for good' if guard.damaged else 'damaged'}.", me, True)


def overcomes(table: Table, blow: Blow, guard: Wield, attack: Result = MISS) -> bool:
    """Roll a parried blow's damage against the item's Durability.

    If a strike with both hands passed its Threshold, each weapon is a blow of its own.
    """
    second = blow.matchup.second if attack.passes_stunt else None
    if _is_too_much(table, blow, blow.wield, with_added(blow.wield.dice, blow.added_damage(attack)), guard):
        return True
    return second is not None and _is_too_much(table, blow, second, second.dice, guard)


def _is_too_much(table: Table, blow: Blow, wield: Wield, dice: Dice, guard: Wield) -> bool:
    """Piercing attacks harm nothing."""
    if wield.weapon.piercing:
        if table.logs:
            table.note(f"A piercing attack cannot harm the {guard.weapon.name}.", blow.target)
        return False
    if table.logs and guard.weapon.durability != UNBREAKABLE:
        table.goal = f"A total over {guard.durability} harms the {guard.weapon.name}."
    rolled = table.roll(dice, blow.attacker.id, "damage to the parrying item")
    too_much = rolled > guard.durability
    if table.logs:
        figure = "" if guard.weapon.durability == UNBREAKABLE else f" {guard.durability}"
        text = f"{dice.text} = {rolled} {'beats' if too_much else 'does not beat'} the {guard.weapon.name}'s Durability"
        table.note(f"{text}{figure}.", blow.attacker, kind="roll")
    return too_much


# The Evade


def evade_cells(fight: Fight, me: Combatant) -> list[int]:
    """Where a won Evade can end. The move is free, even over rough ground, but nobody slips out of a grapple."""
    return [] if HOLD.binds(me) else paths.free_moves(fight, me, me.settings.evade_m)


class EvadeChoice(Choice[int]):
    """The cell that a won Evade ends on."""

    topic: ClassVar[str] = "evade_to"

    def __init__(self, fight: Fight, me: Combatant, cells: list[int]) -> None:
        super().__init__(me)
        self.fight = fight
        self.cells = cells

    def answers(self) -> dict[str, int]:
        return cell_answers([self.who.cell, *self.cells])


def _evade(table: Table, blow: Blow) -> None:
    """Having nowhere to go does not undo the win."""
    me, fight = blow.target, blow.fight
    if blow.exchange.attack.succeeds:
        table.count("evade")
        table.avoided(me, "evade")
    cells = evade_cells(fight, me)
    if cells:
        cell = table.choose(EvadeChoice(fight, me, cells))
        if cell != me.cell:
            moves.shift(fight, table, me, cell, "slips away")
    elif table.logs:
        table.note(f"{me.name} has nowhere to go, and stays.", me)

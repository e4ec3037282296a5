"""Why an action cannot be taken. Each function gives the reason, or nothing if it can."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import items, reach
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.d6 import blows
from simulator.rules.d6.conditions import ENSNARED, NO_RUNNING, PRONE
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import PART, SHOTS


def attack(fight: Fight, me: Combatant, action: Action) -> str:
    return ("" if me.attacks_left else no_action(me)) or aim(fight, me, action) or _out_of_reach(fight, me, action)


def aim(fight: Fight, me: Combatant, action: Action) -> str:
    """Why an attack describes no blow, wherever the two stand and whether or not `me` is free to act."""
    if action.target < 0:
        return "Choose a target"
    target = fight.fighters[action.target]
    if target.side == me.side:
        return f"{target.name} is not an enemy"
    if not target.in_fight:
        return _absent(target)
    if action.hand != MAIN and not (action.hand == OFF and me.off >= 0):
        return f"{me.name} has nothing in that hand"
    if action.option not in SHOTS or (action.option == PART.key and not 0 <= action.amount < len(me.settings.parts)):
        return "There is no such called shot"
    return ""


def dodge(fight: Fight, me: Combatant, action: Action) -> str:
    return no_action(me)


def run(fight: Fight, me: Combatant, action: Action) -> str:
    slowing = [condition.name for condition in me.conditions.listed if NO_RUNNING in condition.traits]
    return no_action(me) or fight.rules.held(me) or (f"{me.name} is {slowing[0]}" if slowing else "")


def stand(fight: Fight, me: Combatant, action: Action) -> str:
    if not me.conditions.has(PRONE):
        return f"{me.name} is not prone"
    return "Standing up takes a whole move" if me.moved or me.move_left < EPSILON else ""


def break_free(fight: Fight, me: Combatant, action: Action) -> str:
    return no_action(me) or ("" if me.conditions.has(ENSNARED) else f"{me.name} is not ensnared")


def pick_up(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_action(me)
    if refused:
        return refused
    if items.lies_at(fight, action.item) < 0:
        return "That is not on the ground"
    if me.main >= 0:
        return f"{me.name}'s main hand is full"
    return "" if items.within_grasp(fight, me, action.item) else f"{me.name} is not beside it"


def stabilise(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_action(me) or _no_patient(fight, me, action.target)
    if refused or reach.adjacent(fight, me, fight.fighters[action.target]):
        return refused
    return f"{me.name} is not beside {fight.fighters[action.target].name}"


def tend(fight: Fight, me: Combatant, action: Action) -> str:
    if me.down:
        return _absent(me)
    if not fight.over:
        return "The fight is not over"
    return _no_patient(fight, me, action.item) or (f"{me.name} has tried already" if action.item in me.tended else "")


def no_action(me: Combatant) -> str:
    if not me.in_fight:
        return _absent(me)
    return "" if me.actions else f"{me.name} has used this round's action"


def _absent(fighter: Fighter) -> str:
    return f"{fighter.name} is {'down' if fighter.down else 'out of the fight'}"


def _out_of_reach(fight: Fight, me: Combatant, action: Action) -> str:
    return blows.of_action(fight, me, action).sight().refusal


def _no_patient(fight: Fight, me: Combatant, who: int) -> str:
    if not 0 <= who < len(fight.fighters):
        return "Choose a dying ally"
    ally = combatant(fight.fighters[who])
    if ally.side != me.side:
        return f"{ally.name} is not an ally"
    return "" if ally.dies_after else f"{ally.name} is not dying"

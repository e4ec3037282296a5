"""Why an action cannot be taken. Each function gives the reason, or nothing if it can."""

from __future__ import annotations

from simulator.board import EPSILON, WALL
from simulator.fight import items, reach
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.state import Fight
from simulator.rules.threshold import contests, hands, movement, stunts
from simulator.rules.threshold.conditions import GRAPPLING, HOLD, PRONE
from simulator.rules.threshold.display.log import weapon_name
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.state import Combatant, combatant
from simulator.rules.threshold.terms import BOW, DISARM, GRAPPLE, MELEE, THROW, Stunt
from simulator.wording import metres


def attack(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_action(me) or _unusable(me, action.hand)
    if refused:
        return refused
    wield, stunt = me.kit.held(action.hand), me.settings.stunts.get(action.option)
    if action.option and stunt is None:
        return f'There is no stunt "{action.option}"'
    if action.amount and not (stunt is not None and 0 < action.amount < me.hp):
        return "HP can be spent only on a stunt, and never down to 0"
    if stunt is not None and stunt.needs == BOW and not wield.weapon.bow:
        return "That stunt needs a bow"
    if stunt is stunts.VOLLEY:
        return _volley(fight, me, wield, action)
    refused = _no_enemy(fight, me, action) or _out_of_reach(fight, me, wield, action)
    return refused or ("" if stunt is None else _stunt(fight, me, wield, stunt, action))


def _stunt(fight: Fight, me: Combatant, wield: Wield, stunt: Stunt, action: Action) -> str:
    target = fight.fighters[action.target]
    if stunt.needs == MELEE and wield.missile:
        return "That stunt needs a melee attack"
    if stunt.second_hand == OFF:
        off = me.kit.off
        if off is None or off.missile or wield.hand != MAIN:
            return "That stunt needs a weapon in each hand"
        return _unusable(me, OFF) or _out_of_reach(fight, me, off, action)
    if stunt.contest == DISARM and contests.loose_weapon(combatant(target), MAIN) is None:
        return f"{target.name} holds no weapon in the main hand"
    if stunt.contest == GRAPPLE:
        return contests.hold_refusal(fight, me, target)
    if stunt is stunts.SHOVE and HOLD.binds(target):
        return f"{target.name} is in a grapple, and cannot be moved"
    if stunt.ignores is not None and not wield.is_hampered_by(stunt.ignores):
        return f"Being {stunt.ignores.name} does not hamper this attack"
    return ""


def _volley(fight: Fight, me: Combatant, wield: Wield, action: Action) -> str:
    if action.cell < 0:
        return "Choose a cell"
    if fight.board.terrain[action.cell] == WALL:
        return "That is a wall"
    if reach.between(fight, me, me.cell, wield.reach, wield.mode, action.cell, 1, None) == reach.NO:
        return "That cell is out of range, or behind a wall"
    return "" if stunts.area_blows(fight, me, action) else "Nobody stands on that cell or within 2 m of it"


def disarm(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_action(me) or _unusable(me, action.hand) or _no_enemy(fight, me, action)
    if refused:
        return refused
    wield, target = me.kit.held(action.hand), combatant(fight.fighters[action.target])
    if wield.missile:
        return "A disarm needs a melee weapon, or bare hands"
    if contests.loose_weapon(target, action.option) is None:
        return f"{target.name} holds no weapon in that hand"
    return _out_of_reach(fight, me, wield, action)


def grapple(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_other_action(me) or _no_enemy(fight, me, action)
    return refused or contests.hold_refusal(fight, me, fight.fighters[action.target])


def break_free(fight: Fight, me: Combatant, action: Action) -> str:
    return no_other_action(me) or ("" if me.held_by >= 0 else f"Nobody holds {me.name}")


def let_go(fight: Fight, me: Combatant, action: Action) -> str:
    return "" if me.conditions.has(GRAPPLING) else f"{me.name} holds nobody"


def draw(fight: Fight, me: Combatant, action: Action) -> str:
    if not me.actions:
        return f"{no_action(me)} to attack with"
    if action.item < 0 or (action.item not in me.ready and action.item not in (me.main, me.off)):
        return "That item is not ready"
    return hands.grip_refusal(me, action.item, action.option)


def take(fight: Fight, me: Combatant, action: Action) -> str:
    refused = no_other_action(me)
    if not refused and action.item not in me.pack and not items.within_grasp(fight, me, action.item):
        return "It does not lie on or next to this cell"
    return refused or hands.grip_refusal(me, action.item, action.option)


def stand(fight: Fight, me: Combatant, action: Action) -> str:
    if not me.conditions.has(PRONE):
        return f"{me.name} is not prone"
    cost = movement.standing_cost(me)
    return "" if movement.movement_left(me)[1] >= cost - EPSILON else f"Standing up takes {metres(cost)} of movement"


def dash(fight: Fight, me: Combatant, action: Action) -> str:
    return no_other_action(me) or fight.rules.held(me)


def repair(fight: Fight, me: Combatant, action: Action) -> str:
    if not fight.over or me.down:
        return "A repair takes a Shift of work, after the fight"
    return "" if action.item in hands.repairable(fight, me) else f"{me.name} has no such damaged item"


def no_action(me: Combatant) -> str:
    """For whatever takes the turn's action."""
    return "" if me.actions else f"{me.name} has no action left"


def no_other_action(me: Combatant) -> str:
    """After a free draw, the turn's action can only be an attack or a disarm."""
    return no_action(me) or ("Drawing was free only because an attack follows" if me.drew else "")


def _no_enemy(fight: Fight, me: Combatant, action: Action) -> str:
    if action.target < 0:
        return "Choose a target"
    target = fight.fighters[action.target]
    if target.side == me.side:
        return f"{target.name} is not an enemy"
    return "" if target.in_fight else f"{target.name} is {'down' if target.down else 'out of the fight'}"


def _unusable(me: Combatant, hand: str) -> str:
    wield = me.kit.wield(hand)
    if wield is None:
        return f"{me.name} has nothing {'to throw' if hand == THROW else 'in that hand'}"
    return "" if wield.allowed else "A grappler attacks only with Brawling, Subtle weapons or special attacks"


def _out_of_reach(fight: Fight, me: Combatant, wield: Wield, action: Action) -> str:
    target = fight.fighters[action.target]
    if reach.strikes(fight, me, target, wield.reach, wield.mode) != reach.NO:
        return ""
    return reach.sight(fight, me, target, wield.reach, wield.mode, weapon_name(wield)).refusal

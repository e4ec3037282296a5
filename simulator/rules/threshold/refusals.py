"""Why an action cannot be taken. Each function gives the reason, or nothing if it can."""

from __future__ import annotations

from simulator.board import EPSILON, WALL
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.display import metres
from simulator.fight.state import Fight
from simulator.rules.threshold import attacks, hands, terms
from simulator.rules.threshold.gear import Wield
from simulator.rules.threshold.status import Warrior, allowance, warrior
from simulator.rules.threshold.telling import weapon_name


def refusal(fight: Fight, me: Warrior, action: Action) -> str:
    """For any of the system's actions."""
    kind = action.kind
    if kind == terms.REPAIR:
        if not fight.over or me.down:
            return "A repair takes a Shift of work, after the fight"
        return "" if action.item in hands.repairable(fight, me) else f"{me.name} has no such damaged item"
    if kind == terms.LET_GO:
        return "" if me.holding >= 0 else f"{me.name} holds nobody"
    if kind == terms.STAND:
        if not me.prone:
            return f"{me.name} is not prone"
        half = me.book.move / 2
        return "" if allowance(me)[1] >= half - EPSILON else f"Standing up takes {metres(half)} of movement"
    if not me.actions:
        return f"{me.name} has no action left" + (" to attack with" if kind == terms.DRAW else "")
    if kind == terms.ATTACK:
        return _attack(fight, me, action)
    if kind == terms.DISARM:
        return _disarm(fight, me, action)
    if kind == terms.DRAW:
        if action.item < 0 or (action.item not in me.spare and action.item not in (me.main, me.off)):
            return "That item is not ready"
        return hands.grip_refusal(me, action.item, action.option)
    if me.drew:
        return "Drawing was free only because an attack follows"
    if kind == terms.TAKE:
        if action.item not in me.pack and not hands.within_grasp(fight, me, action.item):
            return "It does not lie on or next to this cell"
        return hands.grip_refusal(me, action.item, action.option)
    if kind == terms.GRAPPLE:
        return _grapple(fight, me, action)
    if kind == terms.BREAK_FREE:
        return "" if me.held_by >= 0 else f"Nobody holds {me.name}"
    if kind == terms.DASH:
        return fight.rules.held(fight, me)
    return f'There is no action "{kind}" in this system'


def _enemy(fight: Fight, me: Warrior, action: Action) -> str:
    if action.target < 0:
        return "Choose a target"
    target = fight.fighters[action.target]
    if target.side == me.side:
        return f"{target.name} is not an enemy"
    return f"{target.name} is down" if target.down else ""


def _usable(me: Warrior, wield: Wield | None, hand: int) -> str:
    if wield is None:
        return f"{me.name} has nothing {'to throw' if hand == terms.THROW else 'in that hand'}"
    return "" if wield.allowed else "A grappler attacks only with Brawling, Subtle weapons or special attacks"


def _reaches(fight: Fight, me: Warrior, wield: Wield, action: Action) -> str:
    target = fight.fighters[action.target]
    if reach.strikes(fight, me, target, wield.reach, wield.mode) != reach.NO:
        return ""
    return reach.sight(fight, me, target, wield.reach, wield.mode, weapon_name(wield)).refusal


def _wield(me: Warrior, action: Action) -> Wield | None:
    return me.kit.hands[action.item] if 0 <= action.item <= terms.THROW else None


def _attack(fight: Fight, me: Warrior, action: Action) -> str:
    wield, stunt = _wield(me, action), action.option
    problem = _usable(me, wield, action.item)
    if problem or wield is None:
        return problem
    if stunt and stunt not in terms.STUNT_TIERS:
        return f'There is no stunt "{stunt}"'
    if action.amount and not (stunt and 0 < action.amount < me.hp):
        return "HP can be spent only on a stunt, and never down to 0"
    if stunt in (terms.TWO_ARROWS, terms.VOLLEY) and not wield.weapon.bow:
        return "That stunt needs a bow"
    if stunt == terms.VOLLEY:
        return _volley(fight, me, wield, action)
    problem = _enemy(fight, me, action) or _reaches(fight, me, wield, action)
    return problem or (_stunt(fight, me, wield, action) if stunt else "")


def _stunt(fight: Fight, me: Warrior, wield: Wield, action: Action) -> str:
    stunt, target = action.option, warrior(fight.fighters[action.target])
    if stunt in (terms.BOTH_HANDS, terms.SHOVE, terms.SWEEP) and wield.missile:
        return "That stunt needs a melee attack"
    if stunt == terms.BOTH_HANDS:
        off = me.kit.off
        if off is None or off.missile or wield.hand != terms.MAIN:
            return "That stunt needs a weapon in each hand"
        return _usable(me, off, terms.OFF) or _reaches(fight, me, off, action)
    if stunt == terms.SHOVE and (target.holding >= 0 or target.held_by >= 0):
        return f"{target.name} is in a grapple, and cannot be moved"
    if stunt.startswith(terms.IGNORE) and stunt[len(terms.IGNORE) :] not in wield.attack_disfavor:
        return f"Being {stunt[len(terms.IGNORE) :]} does not hamper this attack"
    return ""


def _volley(fight: Fight, me: Warrior, wield: Wield, action: Action) -> str:
    if action.cell < 0:
        return "Choose a cell"
    if fight.board.terrain[action.cell] == WALL:
        return "That is a wall"
    if reach.between(fight, me, me.cell, wield.reach, wield.mode, action.cell, 1, None) == reach.NO:
        return "That cell is out of range, or behind a wall"
    return "" if attacks.area_blows(fight, me, action) else "Nobody stands on that cell or within 2 m of it"


def _disarm(fight: Fight, me: Warrior, action: Action) -> str:
    wield = _wield(me, action)
    problem = _usable(me, wield, action.item) or _enemy(fight, me, action)
    if problem or wield is None:
        return problem
    if wield.missile:
        return "A disarm needs a melee weapon, or bare hands"
    target = warrior(fight.fighters[action.target])
    held = target.kit.off if action.option == "off" else target.kit.main
    if held is None or held.weapon.natural:
        return f"{target.name} holds no weapon in that hand"
    return _reaches(fight, me, wield, action)


def _grapple(fight: Fight, me: Warrior, action: Action) -> str:
    problem = _enemy(fight, me, action)
    if problem:
        return problem
    target = warrior(fight.fighters[action.target])
    if me.holding >= 0 or me.held_by >= 0:
        return f"{me.name} is in a grapple already"
    if target.held_by >= 0:
        return f"{target.name} is held already"
    return "" if reach.adjacent(fight, me, target) else f"{target.name} is not adjacent"

"""Why an action, or a defender's aim, is not open. Each function gives the reason, or nothing if it is."""

from __future__ import annotations

from simulator.fight import items, moves
from simulator.fight.actions import Action, move_along
from simulator.fight.state import Fight
from simulator.rules.clash import charges, clashes, hands, magic, maneuvers, movement, multiple_targets, ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.conditions import GRAPPLING
from simulator.rules.clash.state import Combatant, with_id
from simulator.rules.clash.terms import AREA, MAGIC


def attack(fight: Fight, me: Combatant, action: Action) -> str:
    refused = _no_attack(me, action)
    if refused:
        return refused
    aim = me.kit.aims[action.option]
    if action.cell >= 0 or action.text == AREA:
        return _area(fight, me, aim, action)
    refused = _no_enemy(fight, me, action) or _targets(fight, me, aim, action)
    if refused or charges.free_aims(fight, me, with_id(fight, action.target)).has(aim):
        return refused
    return no_action(me)


def _targets(fight: Fight, me: Combatant, aim: Aim, action: Action) -> str:
    most = aim.more_targets
    if len(action.others) > most:
        return f"{aim.name} takes at most {most + 1} target{'s' if most else ''}"
    if len({action.target, *action.others}) <= len(action.others):
        return "Each target counts once"
    for id in (action.target, *action.others):
        refused = not_a_foe(me, with_id(fight, id)) or out_of_range(fight, me, aim, with_id(fight, id))
        if refused:
            return refused
    return ""


def _area(fight: Fight, me: Combatant, aim: Aim, action: Action) -> str:
    if not aim.area:
        return f"{aim.name} has no area"
    if no_action(me):
        return no_action(me)
    if action.cell < 0:
        return "Choose the centre of the area"
    if not magic.can_centre(fight, me, aim, action.cell):
        return f"That cell is hidden from {me.name}, or beyond the {aim.reach:g} m range of {aim.name}"
    return "" if multiple_targets.targets_of(fight, me, aim, action) else "No standing enemy is in that area"


def charge(fight: Fight, me: Combatant, action: Action) -> str:
    refused = _no_attack(me, action) or _no_enemy(fight, me, action)
    if refused:
        return refused
    aim, foe, path = me.kit.aims[action.option], with_id(fight, action.target), action.path
    if not aim.charges:
        return "A Charge needs a melee or thrown weapon"
    refused = fight.rules.held(me) or _pointless(me, aim, foe)
    if refused:
        return refused
    if ranges.in_range(fight, me, foe).has(aim):
        return f"{foe.name} is in range already"
    if not path:
        return f"No move this turn brings {foe.name} into range" if movement.farthest(me) else no_action(me)
    refused = moves.move_refusal(fight, me, move_along(path))
    if refused or ranges.in_range_from(fight, me, path[-1], foe).has(aim):
        return refused
    return f"That path ends short of {foe.name}"


def two_weapons(fight: Fight, me: Combatant, action: Action) -> str:
    refused = _no_attack(me, action) or _no_enemy(fight, me, action)
    if refused:
        return refused
    aim = me.kit.aims[action.option]
    if not me.kit.has_two_weapons:
        return f"{me.name} needs a weapon in each hand"
    if not aim.hand:
        return "A two-weapon attack aims for Damage with one of the two"
    return me.why_no_response() or out_of_range(fight, me, aim, with_id(fight, action.target))


def finish(fight: Fight, me: Combatant, action: Action) -> str:
    refused = _no_attack(me, action) or _no_target(action)
    if refused:
        return refused
    aim, foe = me.kit.aims[action.option], with_id(fight, action.target)
    if not foe.down or foe.dead or foe.side == me.side or aim.dice is None:
        return "Only an enemy who is down, but alive, can be hit without a Clash"
    return no_action(me) or ranges.sight(fight, me, aim, foe).refusal


def ward(fight: Fight, me: Combatant, action: Action) -> str:
    refused = _no_aim(me, action) or _no_target(action)
    if refused:
        return refused
    aim, friend = me.kit.aims[action.option], with_id(fight, action.target)
    if aim.hostile or not aim.ward:
        return f"{aim.name} is not a ward"
    if friend.side != me.side or not friend.in_fight:
        return "Only a standing ally can be warded"
    return no_action(me) or ("" if friend is me else ranges.sight(fight, me, aim, friend).refusal)


def escape(fight: Fight, me: Combatant, action: Action) -> str:
    return no_action(me) if me.held_by >= 0 else f"{me.name} is not grappled"


def release(fight: Fight, me: Combatant, action: Action) -> str:
    return "" if me.conditions.has(GRAPPLING) else f"{me.name} holds nobody"


def ready(fight: Fight, me: Combatant, action: Action) -> str:
    if action.item not in me.pack and not items.within_grasp(fight, me, action.item):
        cell = items.lies_at(fight, action.item)
        if cell < 0:
            return f"{me.name} does not carry that"
        return f"It lies at {moves.place_name(fight, cell)}; {me.name} must stand on or beside it"
    for held in hands.stowed_for(me, action.item, action.option):
        if me.kit.armory.items[held].natural:
            return f"{me.name} cannot put away its {fight.rules.item_names[held]}"
    return no_action(me)


def reply(fight: Fight, me: Combatant, aim: Aim, attacker: Combatant) -> str:
    """For a defender's aim. `clashes.can_reply` decides, and this finds the words."""
    if clashes.can_reply(me, aim, attacker, ranges.in_range(fight, me, attacker)):
        return ""
    if aim.kind is MAGIC and not me.can_respond():
        return me.why_no_response()
    if clashes.is_for_attackers_only(me.kit, aim):
        return f"A defender cannot {'throw' if aim.is_thrown else 'shoot'}"
    return out_of_range(fight, me, aim, attacker)


def no_action(me: Combatant) -> str:
    """For whatever takes an Action."""
    return "" if me.actions > 0 else f"{me.name} has no Action left"


def not_a_foe(me: Combatant, foe: Combatant) -> str:
    """Why a fighter cannot be met in a Clash."""
    if foe.side == me.side:
        return f"{me.name} cannot attack itself" if foe is me else f"{foe.name} is on the same side"
    if foe.in_fight:
        return ""
    return f"{foe.name} is {'dead' if foe.dead else 'down' if foe.down else 'out of the fight'}"


def out_of_range(fight: Fight, me: Combatant, aim: Aim, foe: Combatant) -> str:
    """Why an aim does not reach a fighter, or would do nothing to it."""
    pointless = _pointless(me, aim, foe)
    if pointless or ranges.in_range(fight, me, foe).has(aim):
        return pointless
    return ranges.sight(fight, me, aim, foe).refusal or f"{foe.name} is not adjacent"


def _pointless(me: Combatant, aim: Aim, foe: Combatant) -> str:
    if aim.grapples and me.kit.in_grapple:
        return f"{me.name} is in a grapple already"
    why = maneuvers.why_pointless(aim, foe.kit)
    return f"{foe.name} {why}" if why else ""


def _no_aim(me: Combatant, action: Action) -> str:
    return "" if action.option in me.kit.aims else f"{me.name} has no such aim"


def _no_attack(me: Combatant, action: Action) -> str:
    aim = me.kit.aims.get(action.option)
    return _no_aim(me, action) if aim is None or aim.hostile else f"{aim.name} cannot attack"


def _no_target(action: Action) -> str:
    return "" if action.target >= 0 else "Choose a target"


def _no_enemy(fight: Fight, me: Combatant, action: Action) -> str:
    return _no_target(action) or not_a_foe(me, with_id(fight, action.target))

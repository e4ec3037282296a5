"""Why an action, or a defender's aim, is not open."""

from __future__ import annotations

from typing import Final

from simulator.fight import moves, reach
from simulator.fight.actions import Action, move_along
from simulator.fight.state import Fight
from simulator.rules.clash import aims, deeds, movement, names, ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.stances import CONDITIONS, DAZED, HELD, HOLDING
from simulator.rules.clash.state import Clasher, fighter

CURABLE: Final = ("floored", "blinded", "dazed")
_AIMED: Final = (names.ATTACK, names.CHARGE, names.SECOND, names.FINISH, names.WARD)
_ALREADY: Final = {
    aims.DISARM: "has no weapon to lose",
    aims.FLOOR: "is floored already",
    aims.DAZE: "is dazed already",
    aims.BLIND: "is blinded already",
    aims.GRAPPLE: "is in a grapple already",
    aims.GAP: "is exposed already",
}


def refusal(fight: Fight, me: Clasher, action: Action) -> str:
    """Why `me` cannot take an action; empty if it can."""
    kind = action.kind
    if kind in _AIMED:
        aim = me.stance.by_key.get(action.option)
        return f"{me.name} has no such aim" if aim is None else _aimed(fight, me, aim, action)
    if kind == names.RELEASE:
        return "" if me.flags & HOLDING else f"{me.name} holds nobody"
    if kind == names.ESCAPE:
        return no_action(me) if me.flags & HELD else f"{me.name} is not grappled"
    if kind == names.RECOVER:
        if action.option not in CURABLE or not me.flags & CONDITIONS[action.option]:
            return f"{me.name} is not {action.option}"
        return no_action(me)
    if kind == names.READY:
        return _ready(fight, me, action)
    return f'There is no action "{kind}" in this system'


def no_action(me: Clasher) -> str:
    """Why it cannot spend an Action."""
    return "" if me.actions > 0 else f"{me.name} has no Action left"


def no_response(me: Clasher) -> str:
    """Why it cannot spend a Response."""
    if me.flags & DAZED:
        return f"{me.name} is dazed, and has no Response"
    return "" if me.response else f"{me.name} has spent this round's Response"


def sight(fight: Fight, me: Clasher, aim: Aim, foe: Clasher) -> reach.Sight:
    """The line of an aim, explained."""
    name = f"a thrown {aim.name}" if aim.thrown else "a bare hand" if aim.name == "bare hands" else aim.name
    if aim.kind == aims.MANEUVER and aim.reach == me.stance.arm:
        name = "a Maneuver"
    return reach.sight(fight, me, foe, aim.reach, aim.mode, name)


def _pointless(me: Clasher, aim: Aim, foe: Clasher) -> str:
    if aim.code == aims.GRAPPLE and me.grip >= 0:
        return f"{me.name} is in a grapple already"
    return f"{foe.name} {_ALREADY[aim.code]}" if foe.stance.proof & aim.bit else ""


def out_of_range(fight: Fight, me: Clasher, aim: Aim, foe: Clasher) -> str:
    """Why an aim does not reach a fighter, or would do nothing to it."""
    pointless = _pointless(me, aim, foe)
    if pointless or ranges.in_range(fight, me, me.cell, foe) & aim.bit:
        return pointless
    return sight(fight, me, aim, foe).refusal or f"{foe.name} is not adjacent"


def reply_refusal(fight: Fight, me: Clasher, aim: Aim, attacker: Clasher) -> str:
    """Why a defender cannot take an aim."""
    if ranges.reply_mask(me, ranges.in_range(fight, me, me.cell, attacker), attacker) & aim.bit:
        return ""
    if aim.kind == aims.MAGIC and no_response(me):
        return no_response(me)
    if me.stance.no_reply & aim.bit:
        return f"A defender cannot {'throw' if aim.thrown else 'shoot'}"
    return out_of_range(fight, me, aim, attacker)


def not_a_foe(me: Clasher, foe: Clasher) -> str:
    """Why a fighter cannot be met in a Clash."""
    if foe.side == me.side:
        return f"{me.name} cannot attack itself" if foe is me else f"{foe.name} is on the same side"
    return f"{foe.name} is {'dead' if foe.dead else 'down'}" if foe.down else ""


def _aimed(fight: Fight, me: Clasher, aim: Aim, action: Action) -> str:
    kind, gift = action.kind, aim.gift
    if kind != names.WARD and not aim.hostile:
        return f"{aim.name} cannot attack"
    if kind == names.ATTACK and (action.cell >= 0 or action.text == names.AREA):
        return _area(fight, me, aim, action)
    if action.target < 0:
        return "Choose a target"
    foe = fighter(fight, action.target)
    if kind == names.WARD:
        if aim.hostile or not aim.ward:
            return f"{aim.name} is not a ward"
        if foe.side != me.side or foe.down:
            return "Only a standing ally can be warded"
        return no_action(me) or ("" if foe is me else sight(fight, me, aim, foe).refusal)
    if kind == names.FINISH:
        if not foe.down or foe.dead or foe.side == me.side or aim.dice is None:
            return "Only an enemy who is down, but alive, can be hit without a Clash"
        return no_action(me) or sight(fight, me, aim, foe).refusal
    if not_a_foe(me, foe):
        return not_a_foe(me, foe)
    if kind == names.CHARGE:
        return _charge(fight, me, aim, foe, action.path)
    if kind == names.SECOND:
        if not me.stance.paired:
            return f"{me.name} needs a weapon in each hand"
        if not aim.bit & (aims.HANDS | aims.THROWS):
            return "A two-weapon attack aims for Damage with one of the two"
        return no_response(me) or out_of_range(fight, me, aim, foe)
    most = 0 if gift is None else gift.more_targets
    if len(action.others) > most:
        return f"{aim.name} takes at most {most + 1} target{'s' if most else ''}"
    if len({action.target, *action.others}) <= len(action.others):
        return "Each target counts once"
    for id in (action.target, *action.others):
        reason = not_a_foe(me, fighter(fight, id)) or out_of_range(fight, me, aim, fighter(fight, id))
        if reason:
            return reason
    return "" if ranges.charge_mask(fight, me, foe, aim.bit) else no_action(me)


def _area(fight: Fight, me: Clasher, aim: Aim, action: Action) -> str:
    if aim.gift is None or not aim.gift.area:
        return f"{aim.name} has no area"
    if no_action(me):
        return no_action(me)
    if action.cell < 0:
        return "Choose the centre of the area"
    if not ranges.can_centre(fight, me, aim, action.cell):
        return f"That cell is hidden from {me.name}, or beyond the {aim.reach:g} m range of {aim.name}"
    return "" if deeds.targets_of(fight, me, aim, action) else "No standing enemy is in that area"


def _charge(fight: Fight, me: Clasher, aim: Aim, foe: Clasher, path: tuple[int, ...]) -> str:
    if not aim.charges:
        return "A Charge needs a melee or thrown weapon"
    reason = fight.rules.held(me) or _pointless(me, aim, foe)
    if reason:
        return reason
    if ranges.in_range(fight, me, me.cell, foe) & aim.bit:
        return f"{foe.name} is in range already"
    if not path:
        return f"No move this turn brings {foe.name} into range" if movement.farthest(me) else no_action(me)
    reason = moves.move_refusal(fight, me, move_along(path))
    return reason or (
        "" if movement.reaches_after(fight, me, path, foe, aim) else f"That path ends short of {foe.name}"
    )


def _ready(fight: Fight, me: Clasher, action: Action) -> str:
    if action.item not in me.pack:
        cell = fight.lies_at(action.item)
        if cell < 0:
            return f"{me.name} does not carry that"
        if not reach.touches(fight, me.cell, me.size, cell):
            return f"It lies at {moves.place_name(fight, cell)}; {me.name} must stand on or beside it"
    hands = deeds.hands_after(me, action.item, action.option != "off")
    for held in (me.main, me.off):
        if held >= 0 and held not in hands and me.armory.weapons[held].natural:
            return f"{me.name} cannot put away its {fight.rules.item_names[held]}"
    return no_action(me)

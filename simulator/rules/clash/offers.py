"""The menu of a fighter's turn."""

from __future__ import annotations

from typing import Final

from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.display import Offer, metres
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.rules.clash import aims, movement, names, overlays, ranges, refusals
from simulator.rules.clash.aims import DEFENSE_NAMES, Aim
from simulator.rules.clash.previews import effect_text
from simulator.rules.clash.stances import CONDITIONS, HELD, HOLDING
from simulator.rules.clash.state import Clasher, everyone

_CURES: Final = {"floored": "Stand up", "blinded": "Clear your eyes", "dazed": "Shake off the daze"}


def offers(fight: Fight, me: Clasher, foe: Clasher | None) -> list[Offer]:
    """All that `me` could do, aimed at `foe`. The first attack is the one that a click on the foe makes."""
    found = [
        Offer(Action(names.RECOVER, option=condition), label, "An Action")
        for condition, label in _CURES.items()
        if me.flags & CONDITIONS[condition]
    ]
    if me.flags & HELD:
        found.append(Offer(Action(names.ESCAPE), "Escape the grapple", "An Action, and a won Test of Strength"))
    target = -1 if foe is None else foe.id
    stance = me.stance
    blows = [aim for aim in stance.aims.values() if aim.kind == aims.DAMAGE]
    blows.sort(key=lambda aim: stance.main is not None or aim is not stance.lead)
    magic = [offer for aim in stance.aims.values() if aim.kind == aims.MAGIC for offer in _magic(fight, me, aim, foe)]
    casts_first = stance.lead.kind == aims.MAGIC
    found += magic if casts_first else []
    found += [_attack(fight, me, aim, foe) for aim in blows if not aim.thrown]
    found += _charges(fight, me, foe)
    if stance.paired:
        for aim in blows:
            if aim.bit & aims.HANDS:
                action = Action(names.SECOND, target, option=aim.key)
                found.append(Offer(action, f"Two weapons: {aim.held()}", f"{effect_text(aim)}, for your Response"))
    found += [_attack(fight, me, aim, foe) for aim in blows if aim.thrown]
    found += [] if casts_first else magic
    found += [
        _attack(fight, me, aim, foe) for aim in stance.aims.values() if aim.kind in (aims.POSITION, aims.MANEUVER)
    ]
    if me.flags & HOLDING:
        found.append(Offer(Action(names.RELEASE), f"Let go of {fight.fighters[me.grip].name}", "Free"))
    return found + _finishes(fight, me) + _gear(fight, me)


def _attack(fight: Fight, me: Clasher, aim: Aim, foe: Clasher | None) -> Offer:
    detail = effect_text(aim)
    if aim.threat != aims.REFLEX or aim.kind == aims.MAGIC:
        detail += f"; against {DEFENSE_NAMES[aim.threat]}"
    if foe is not None and ranges.charge_mask(fight, me, foe, ranges.in_range(fight, me, me.cell, foe) & aim.bit):
        detail += "; free, as a Charge"
    action = Action(names.ATTACK, -1 if foe is None else foe.id, option=aim.key)
    if aim.kind == aims.MANEUVER:
        return Offer(action, aim.name, detail, group="Maneuvers")
    return Offer(action, "Attack for Position" if aim.kind == aims.POSITION else aim.label(), detail)


def _charges(fight: Fight, me: Clasher, foe: Clasher | None) -> list[Offer]:
    """A Charge with the first melee weapon, and with the first that can be thrown."""
    every = overlays.charge_aims(me)
    melee = [aim for aim in every if not aim.thrown]
    chosen = [me.stance.lead if me.stance.lead in melee else melee[0], *[aim for aim in every if aim.thrown][:1]]
    found = []
    for aim in chosen:
        far = foe is not None and not ranges.in_range(fight, me, me.cell, foe) & aim.bit
        if aim.thrown and not far:
            continue
        path = movement.charge_path(fight, me, foe, aim) if far and foe is not None else ()
        detail = "Move into range and attack, for one Action"
        if path:
            cost = path_cost(fight, me, path)
            count = int(-(-(cost - me.move_left - 1e-6) // me.stance.profile.pace))
            price = ("the rest of this move", "one Action", "both Actions")[max(count, 0)]
            detail = f"Move {metres(cost)} and strike for {effect_text(aim)}, for {price}"
        action = Action(names.CHARGE, -1 if foe is None else foe.id, option=aim.key, path=path)
        found.append(Offer(action, f"Charge {'and throw' if aim.thrown else 'with'} {aim.name}", detail))
    return found


def _magic(fight: Fight, me: Clasher, aim: Aim, foe: Clasher | None) -> list[Offer]:
    gift, target = aim.gift, -1 if foe is None else foe.id
    assert gift is not None
    if not aim.hostile:
        found = [Offer(Action(names.WARD, me.id, option=aim.key), aim.label(), effect_text(aim))]
        for friend in everyone(fight):
            near = fight.board.gap(me.cell, me.size, friend.cell, friend.size) <= aim.reach
            if friend.side == me.side and friend is not me and not friend.down and near:
                action = Action(names.WARD, friend.id, option=aim.key)
                found.append(Offer(action, f"{aim.name} on {friend.name}", effect_text(aim), group="Ward an ally"))
        return found
    found = [_attack(fight, me, aim, foe)]
    if gift.area:
        action = Action(names.ATTACK, target, option=aim.key, text=names.AREA)
        detail = f"{effect_text(aim)} on all within {metres(gift.area)} of a cell, allies too"
        found.append(Offer(action, f"{aim.label()}, as an area", detail, refusals.no_action(me), aim="cell"))
    if gift.more_targets:
        detail = f"{effect_text(aim)} on the main target and up to {gift.more_targets} more"
        found.append(Offer(found[0].action, f"{aim.label()}, on several", detail, aim="others"))
    return found


def _finishes(fight: Fight, me: Clasher) -> list[Offer]:
    found = []
    aim = me.stance.lead
    for other in everyone(fight):
        if (
            other.down
            and not other.dead
            and other.side != me.side
            and not refusals.sight(fight, me, aim, other).refusal
        ):
            action = Action(names.FINISH, other.id, option=aim.key)
            found.append(Offer(action, f"Hit {other.name}", "No Clash: it Tests for death", group="The fallen"))
    return found


def _gear(fight: Fight, me: Clasher) -> list[Offer]:
    armory = me.armory
    items = [(item, "Draw", "An Action") for item in me.pack]
    for item, cell in fight.ground:
        if armory.owners[item] == me.id or fight.board.gap(me.cell, me.size, cell, 1) <= 2 * fight.board.cell_m:
            items.append((item, "Pick up", f"An Action; it lies at {moves.place_name(fight, cell)}"))
    found = []
    for item, verb, detail in items:
        weapon = armory.weapons[item]
        group = "" if me.main < 0 and verb != "Draw" else "Weapons"
        if not weapon.shield:
            found.append(
                Offer(Action(names.READY, item=item, option="main"), f"{verb} {weapon.name}", detail, group=group)
            )
        if not weapon.two_handed:
            label = f"{verb} {weapon.name} in the off hand"
            found.append(Offer(Action(names.READY, item=item, option="off"), label, detail, group="Weapons"))
    return found

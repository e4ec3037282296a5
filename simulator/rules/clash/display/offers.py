"""The menu of a fighter's turn."""

from __future__ import annotations

import math
from typing import Final

from simulator.fight import moves
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.display import Offer
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.rules.clash import (
    charges,
    grapples,
    ranges,
    refusals,
    terms,
)
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.conditions import GRAPPLED, GRAPPLING
from simulator.rules.clash.display import overlays
from simulator.rules.clash.display.previews import effect_text
from simulator.rules.clash.state import Combatant, everyone
from simulator.wording import metres

_ROUNDING_M: Final = 1e-6


def offers(fight: Fight, me: Combatant, foe: Combatant | None) -> list[Offer]:
    """All that `me` could do, aimed at `foe`. The first attack is the one that a click on the foe makes."""
    found = []
    if me.conditions.has(GRAPPLED):
        found.append(Offer(Action(terms.ESCAPE), "Escape the grapple", "An Action, and a won Test of Strength"))
    target = -1 if foe is None else foe.id
    kit = me.kit
    blows = [aim for aim in kit.aims.values() if aim.kind is terms.DAMAGE]
    blows.sort(key=lambda aim: kit.main is not None or aim is not kit.lead)
    magic = [offer for aim in kit.gifts for offer in _magic(fight, me, aim, foe)]
    casts_first = kit.lead.kind is terms.MAGIC
    found += magic if casts_first else []
    found += [_attack(fight, me, aim, foe) for aim in blows if not aim.is_thrown]
    found += _charges(fight, me, foe)
    found += [offer for aim in blows for offer in _on_several(fight, me, aim, foe)]
    if kit.has_two_weapons:
        for aim in blows:
            if kit.with_hands.has(aim):
                action = Action(terms.TWO_WEAPONS, target, option=aim.key)
                found.append(Offer(action, f"Two weapons: {aim.held()}", f"{effect_text(aim)}, for your Response"))
    found += [_attack(fight, me, aim, foe) for aim in blows if aim.is_thrown]
    found += [] if casts_first else magic
    found += [_attack(fight, me, aim, foe) for aim in kit.aims.values() if aim.kind in (terms.POSITION, terms.MANEUVER)]
    partner = grapples.partner(fight, me)
    if partner is not None and me.conditions.has(GRAPPLING):
        found.append(Offer(Action(terms.RELEASE), f"Let go of {partner.name}", "Free"))
    return found + _finishes(fight, me) + _gear(fight, me)


def _attack(fight: Fight, me: Combatant, aim: Aim, foe: Combatant | None) -> Offer:
    detail = effect_text(aim)
    if aim.threat is not terms.AGAINST_REFLEX or aim.kind is terms.MAGIC:
        detail += f"; against {aim.threat.name}"
    is_free = foe is not None and charges.free_aims(fight, me, foe).has(aim)
    if is_free:
        detail += "; free, as a Charge"
    action = Action(terms.ATTACK, -1 if foe is None else foe.id, option=aim.key)
    if aim.kind is terms.MANEUVER:
        return Offer(action, aim.name, detail, group="Maneuvers")
    label = "Attack for Position" if aim.kind is terms.POSITION else aim.label()
    return Offer(action, label, detail, spends=aim.is_thrown, is_free=is_free)


def _charges(fight: Fight, me: Combatant, foe: Combatant | None) -> list[Offer]:
    """A Charge with the first melee weapon, and with the first that can be thrown."""
    every = overlays.charge_aims(me)
    melee = [aim for aim in every if not aim.is_thrown]
    chosen = [me.kit.lead if me.kit.lead in melee else melee[0], *[aim for aim in every if aim.is_thrown][:1]]
    found = []
    for aim in chosen:
        far = foe is not None and not ranges.in_range(fight, me, foe).has(aim)
        if aim.is_thrown and not far:
            continue
        path = charges.path_to(fight, me, foe, aim) if far and foe is not None else ()
        detail = "Move into range and attack, for one Action"
        if path:
            cost = path_cost(fight, me, path)
            count = math.ceil((cost - me.move_left - _ROUNDING_M) / me.kit.pace)
            price = ("the rest of this move", "one Action", "both Actions")[max(count, 0)]
            detail = f"Move {metres(cost)} and strike for {effect_text(aim)}, for {price}"
        action = Action(terms.CHARGE, -1 if foe is None else foe.id, option=aim.key, path=path)
        found.append(Offer(action, f"Charge {'and throw' if aim.is_thrown else 'with'} {aim.name}", detail))
    return found


def _magic(fight: Fight, me: Combatant, aim: Aim, foe: Combatant | None) -> list[Offer]:
    if not aim.hostile:
        found = [Offer(Action(terms.WARD, me.id, option=aim.key), aim.label(), effect_text(aim))]
        for friend in everyone(fight):
            near = fight.board.gap(me.cell, me.size, friend.cell, friend.size) <= aim.reach
            if friend.side == me.side and friend is not me and friend.in_fight and near:
                action = Action(terms.WARD, friend.id, option=aim.key)
                found.append(Offer(action, f"{aim.name} on {friend.name}", effect_text(aim), group="Ward an ally"))
        return found
    return [_attack(fight, me, aim, foe), *_on_several(fight, me, aim, foe)]


def _on_several(fight: Fight, me: Combatant, aim: Aim, foe: Combatant | None) -> list[Offer]:
    found, target = [], -1 if foe is None else foe.id
    if aim.area:
        action = Action(terms.ATTACK, target, option=aim.key, text=terms.AREA)
        detail = f"{effect_text(aim)} on all within {metres(aim.area)} of a cell, allies too"
        found.append(Offer(action, f"{aim.label()}, as an area", detail, refusals.no_action(me), aim="cell"))
    if aim.more_targets:
        detail = f"{effect_text(aim)} on the main target and up to {aim.more_targets} more"
        found.append(
            Offer(Action(terms.ATTACK, target, option=aim.key), f"{aim.label()}, on several", detail, aim="others")
        )
    return found


def _finishes(fight: Fight, me: Combatant) -> list[Offer]:
    found = []
    aim = me.kit.lead
    for other in everyone(fight):
        if other.down and not other.dead and other.side != me.side and not ranges.sight(fight, me, aim, other).refusal:
            action = Action(terms.FINISH, other.id, option=aim.key)
            found.append(Offer(action, f"Hit {other.name}", "No Clash: it Tests for death", group="The fallen"))
    return found


def _gear(fight: Fight, me: Combatant) -> list[Offer]:
    armory = me.kit.armory
    items = [(item, "Draw", "An Action") for item in me.pack]
    for item, cell in fight.ground:
        if armory.owners[item] == me.id or fight.board.gap(me.cell, me.size, cell, 1) <= 2 * fight.board.cell_m:
            items.append((item, "Pick up", f"An Action; it lies at {moves.place_name(fight, cell)}"))
    found = []
    for item, verb, detail in items:
        weapon = armory.items[item]
        group = "" if me.main < 0 and verb != "Draw" else "Weapons"
        if not weapon.shield:
            found.append(
                Offer(Action(terms.READY, item=item, option=MAIN), f"{verb} {weapon.name}", detail, group=group)
            )
        if not weapon.two_handed:
            label = f"{verb} {weapon.name} in the off hand"
            found.append(Offer(Action(terms.READY, item=item, option=OFF), label, detail, group="Weapons"))
    return found

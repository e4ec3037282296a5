"""What a bot does about its own troubles: conditions, grapples, and the weapon in its hand."""

from __future__ import annotations

from typing import Final

from simulator.bots import walking
from simulator.bots.clash import masks, worth
from simulator.bots.clash.memo import Memo
from simulator.fight import items, moves, reach
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.paths import FAR, Search
from simulator.fight.state import Fight
from simulator.rules.clash import (
    grapples,
    hands,
    movement,
    ranges,
    refusals,
    terms,
)
from simulator.rules.clash.conditions import BLINDED, DAZED, FLOORED, GRAPPLED, GRAPPLING
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant, foes_of

STAND: Final = Action(terms.RECOVER, option="floored")
ESCAPE: Final = Action(terms.ESCAPE)
RELEASE: Final = Action(terms.RELEASE)
_SEE: Final = Action(terms.RECOVER, option="blinded")
_WAKE: Final = Action(terms.RECOVER, option="dazed")
_FETCH_M: Final = 30.0
_ATTACKS_AHEAD: Final = 3.0
"""How many exchanges a bot counts on when it weighs an Action spent now."""


def ready(fight: Fight, me: Combatant, item: int, hand: str = "main") -> Action | None:
    """Take an item in hand, if that is allowed."""
    action = Action(terms.READY, item=item, option=hand)
    return None if refusals.ready(fight, me, action) else action


def fetch(fight: Fight, me: Combatant, limit: float) -> Action | None:
    """Pick up the weapon that it began with, or head for it."""
    item = me.outfit.main
    cell = items.lies_at(fight, item) if item >= 0 else -1
    if cell < 0:
        return None
    if reach.touches(fight, me.cell, me.size, cell):
        return ready(fight, me, item)
    budget = movement.farthest(me)
    return walking.go_beside(fight, me, cell, 1, min(limit, FAR / 2), budget) if budget else None


def _holding(me: Combatant, item: int) -> Kit:
    main, off = hands.after_taking(me, item, "main")
    return me.kit_with(main, off)


def _at_hand(fight: Fight, me: Combatant) -> list[int]:
    """The weapons that one Action would prepare."""
    lying = [item for item, cell in fight.ground if reach.touches(fight, me.cell, me.size, cell)]
    return [item for item in (*me.pack, *lying) if not me.kit.armory.items[item].shield]


def _toe_to_toe(memo: Memo, me: Kit, foe: Kit) -> float:
    found = memo.balances.get((me.serial, foe.serial))
    if found is None:
        found = memo.balances.put(
            (me.serial, foe.serial), worth.balance(memo, me, foe, masks.beside(me), masks.beside(foe))
        )
    return found


def swap_for(memo: Memo, fight: Fight, me: Combatant, foe: Combatant) -> Action | None:
    """Change to the weapon that serves best at arm's length from `foe`, if that is worth an Action."""
    spares = _at_hand(fight, me) if me.pack or fight.ground else []
    if not spares:
        return None
    price = max(worth.net(memo, me.kit, foe.kit, masks.beside(me.kit), masks.beside(foe.kit)), 0.0)
    best, most = -1, _toe_to_toe(memo, me.kit, foe.kit) + (price + 0.5) / _ATTACKS_AHEAD
    for item in spares:
        score = _toe_to_toe(memo, _holding(me, item), foe.kit)
        if score > most:
            best, most = item, score
    return ready(fight, me, best) if best >= 0 else None


def rearm(memo: Memo, fight: Fight, me: Combatant, foe: Combatant) -> Action | None:
    """Fill an empty main hand."""
    action = swap_for(memo, fight, me, foe)
    if action is None and me.kit.off is None and me.kit.lead.gift is None:
        spares = _at_hand(fight, me)
        if not masks.in_range(fight, me, me.cell, foe) & me.kit.first.bit and spares:
            return ready(fight, me, spares[0])
        return None if spares else fetch(fight, me, _FETCH_M)
    return action


def recover(memo: Memo, fight: Fight, me: Combatant) -> Action | None:
    """Deal with the worst of its conditions. It has an Action."""
    if me.conditions.has(FLOORED):
        return STAND
    # The last Action goes to a cure only after an attack, so that a fight moves on.
    if me.conditions.has(BLINDED) and me.actions == 2:
        return _SEE
    partner = grapples.partner(fight, me)
    if partner is not None:
        return _in_grapple(memo, fight, me, partner)
    kit = me.kit
    if me.conditions.has(DAZED) and (kit.has_two_weapons or kit.shield or kit.gifts) and me.actions == 2:
        return _WAKE
    if not me.conditions.moves and me.actions == 2:
        for condition in movement.curable(me):
            if condition.stuck:
                return Action(terms.RECOVER, option=condition.name)
    return None


def _let_go(me: Kit) -> Kit:
    return me.under(me.conditions.minus(GRAPPLED).minus(GRAPPLING))


def _in_grapple(memo: Memo, fight: Fight, me: Combatant, foe: Combatant) -> Action | None:
    apart = _toe_to_toe(memo, _let_go(me.kit), _let_go(foe.kit))
    swap = swap_for(memo, fight, me, foe) if me.actions == 2 else None
    if swap is not None and _toe_to_toe(memo, _holding(me, swap.item), foe.kit) > apart:
        return swap
    if foe.side != me.side and _toe_to_toe(memo, me.kit, foe.kit) >= apart:
        return None
    return RELEASE if me.conditions.has(GRAPPLING) else ESCAPE if me.actions == 2 else None


def for_the_distance(fight: Fight, me: Combatant) -> Action | None:
    """Where no foe can be walked up to: take up, or move to use, whatever can still get at one."""
    foes, kit = foes_of(fight, me), me.kit
    for band in kit.bands:
        if any(aim.dice is not None and band.aims.has(aim) for aim in kit.aims.values()):
            move = walking.hunt(fight, me, band.reach, band.mode, movement.farthest(me))
            if move is not None:
                return move
    for item in (*me.pack, *[item for item, _ in fight.ground]) if me.actions else ():
        distance, mode = ranges.longest(me.kit.armory.items[item])
        if any(reach.can_meet(fight, me, foe, distance, mode) for foe in foes):
            cell = items.lies_at(fight, item)
            if cell < 0 or reach.touches(fight, me.cell, me.size, cell):
                return ready(fight, me, item)
            move = walking.go_beside(fight, me, cell, 1, FAR / 2, movement.farthest(me))
            if move is not None:
                return move
    return None


def draw_near(fight: Fight, me: Combatant, foe: Combatant) -> Action | None:
    """Where terrain parts it from `foe`: open the doors beside it, and go as near as it can, so that both may meet."""
    for door in moves.doors_beside(fight, me) if fight.shut else ():
        if fight.shut >> door & 1 and not moves.door_refusal(fight, me, door):
            return Action(DOOR, item=door)
    if me.moved:
        return None
    board, turn = fight.board, 1 if fight.luck & 1 else -1
    search = Search(fight, me, movement.farthest(me))
    ranked = [(board.gap(cell, me.size, foe.cell, foe.size), cell != me.cell, cell * turn) for cell in search.costs]
    cell = abs(min(ranked)[2])
    return move_along(search.path(cell)) if cell != me.cell else None

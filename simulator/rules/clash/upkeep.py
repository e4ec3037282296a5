"""What a bot does about its own troubles: conditions, grapples, and the weapon in its hand."""

from __future__ import annotations

from typing import Final

from simulator.bots import walking
from simulator.fight import moves, reach
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.paths import FAR, Search
from simulator.fight.state import Fight
from simulator.rules.clash import deeds, movement, names, ranges, refusals, worth
from simulator.rules.clash.stances import BLINDED, DAZED, FLOORED, HELD, HOLDING, Stance
from simulator.rules.clash.state import Clasher, fighter, foes_of

STAND: Final = Action(names.RECOVER, option="floored")
ESCAPE: Final = Action(names.ESCAPE)
RELEASE: Final = Action(names.RELEASE)
_SEE: Final = Action(names.RECOVER, option="blinded")
_WAKE: Final = Action(names.RECOVER, option="dazed")
_FETCH_M: Final = 30.0
_ATTACKS_AHEAD: Final = 3.0
"""How many exchanges a bot counts on when it weighs an Action spent now."""


def ready(fight: Fight, me: Clasher, item: int, hand: str = "main") -> Action | None:
    """Take an item in hand, if that is allowed."""
    action = Action(names.READY, item=item, option=hand)
    return None if refusals.refusal(fight, me, action) else action


def fetch(fight: Fight, me: Clasher, limit: float) -> Action | None:
    """Pick up the weapon that it began with, or head for it."""
    item = me.armory.mains[me.id]
    cell = fight.lies_at(item) if item >= 0 else -1
    if cell < 0:
        return None
    if reach.touches(fight, me.cell, me.size, cell):
        return ready(fight, me, item)
    budget = movement.farthest(me)
    return walking.go_beside(fight, me, cell, 1, min(limit, FAR / 2), budget) if budget else None


def _holding(me: Clasher, item: int) -> Stance:
    armory = me.armory
    main, off = deeds.hands_after(me, item, True)
    return armory.pool.stance(me.stance.profile, armory.item(main, me.id), armory.item(off, me.id), me.flags, me.ward)


def _at_hand(fight: Fight, me: Clasher) -> list[int]:
    """The weapons that one Action would prepare."""
    lying = [item for item, cell in fight.ground if reach.touches(fight, me.cell, me.size, cell)]
    return [item for item in (*me.pack, *lying) if not me.armory.weapons[item].shield]


def _toe_to_toe(me: Stance, foe: Stance) -> float:
    found = me.balances.get(foe.serial)
    if found is None:
        found = me.balances[foe.serial] = worth.balance(me, foe, me.beside, foe.beside)
    return found


def swap_for(fight: Fight, me: Clasher, foe: Clasher) -> Action | None:
    """Change to the weapon that serves best at arm's length from `foe`, if that is worth an Action."""
    items = _at_hand(fight, me) if me.pack or fight.ground else []
    if not items:
        return None
    price = max(worth.net(me.stance, foe.stance, me.stance.beside, foe.stance.beside), 0.0)
    best, most = -1, _toe_to_toe(me.stance, foe.stance) + (price + 0.5) / _ATTACKS_AHEAD
    for item in items:
        score = _toe_to_toe(_holding(me, item), foe.stance)
        if score > most:
            best, most = item, score
    return ready(fight, me, best) if best >= 0 else None


def rearm(fight: Fight, me: Clasher, foe: Clasher) -> Action | None:
    """Fill an empty main hand."""
    action = swap_for(fight, me, foe)
    if action is None and me.stance.off is None and me.stance.lead.gift is None:
        spares = _at_hand(fight, me)
        if not ranges.in_range(fight, me, me.cell, foe) & me.stance.first.bit and spares:
            return ready(fight, me, spares[0])
        return None if spares else fetch(fight, me, _FETCH_M)
    return action


def recover(fight: Fight, me: Clasher) -> Action | None:
    """Deal with the worst of its conditions. It has an Action."""
    flags = me.flags
    if flags & FLOORED:
        return STAND
    # The last Action goes to a cure only after an attack, so that a fight moves on.
    if flags & BLINDED and me.actions == 2:
        return _SEE
    if me.grip >= 0:
        return _in_grapple(fight, me, fighter(fight, me.grip))
    stance = me.stance
    if flags & DAZED and (stance.paired or stance.shield or stance.magic) and me.actions == 2:
        return _WAKE
    return None


def _in_grapple(fight: Fight, me: Clasher, foe: Clasher) -> Action | None:
    both = HELD | HOLDING
    apart = _toe_to_toe(me.stance.with_flags(me.flags & ~both), foe.stance.with_flags(foe.flags & ~both))
    swap = swap_for(fight, me, foe) if me.actions == 2 else None
    if swap is not None and _toe_to_toe(_holding(me, swap.item), foe.stance) > apart:
        return swap
    if foe.side != me.side and _toe_to_toe(me.stance, foe.stance) >= apart:
        return None
    return RELEASE if me.flags & HOLDING else ESCAPE if me.actions == 2 else None


def for_the_distance(fight: Fight, me: Clasher) -> Action | None:
    """Where no foe can be walked up to: take up, or move to use, whatever can still get at one."""
    foes, stance = foes_of(fight, me), me.stance
    for distance, mode, mask in stance.ranges:
        if any(aim.dice is not None and aim.bit & mask for aim in stance.aims.values()):
            move = walking.hunt(fight, me, distance, mode, movement.farthest(me))
            if move is not None:
                return move
    for item in (*me.pack, *[item for item, _ in fight.ground]) if me.actions else ():
        distance, mode = ranges.longest(me.armory.weapons[item])
        if any(reach.can_meet(fight, me, foe, distance, mode) for foe in foes):
            cell = fight.lies_at(item)
            if cell < 0 or reach.touches(fight, me.cell, me.size, cell):
                return ready(fight, me, item)
            move = walking.go_beside(fight, me, cell, 1, FAR / 2, movement.farthest(me))
            if move is not None:
                return move
    return None


def draw_near(fight: Fight, me: Clasher, foe: Clasher) -> Action | None:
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

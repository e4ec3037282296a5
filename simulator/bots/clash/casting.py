"""How the default bot uses Gifts that take several targets, and wards."""

from __future__ import annotations

from typing import Final

from simulator.bots.clash import masks, worth
from simulator.bots.clash.memo import Memo, Valued
from simulator.fight.actions import Action
from simulator.fight.state import Fight
from simulator.rules.clash import (
    magic,
    multiple_targets,
    terms,
)
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant, foes_of

_CENTRES: Final = 4
"""How many of the nearest foes a bot tries areas around."""
_FRIEND: Final = 2.0
"""Harm to a friend counts this many times against an area."""


def _choice(memo: Memo, fight: Fight, me: Combatant, aim: Aim, other: Combatant) -> Valued:
    bout = memo.bout(fight, me, me.cell, other)
    key = -aim.bit
    if key not in bout.attacks:
        bout.attacks[key] = [worth.values(memo, me.kit, aim, other.kit, bout, False, True)[1]]
    return bout.attacks[key][0]


def _gain(memo: Memo, fight: Fight, me: Combatant, aim: Aim, other: Combatant) -> float:
    if not other.in_fight:
        return -10.0 if other.side == me.side else 0.0
    gain = _choice(memo, fight, me, aim, other).gain
    return -_FRIEND * gain if other.side == me.side else gain


def sweep(memo: Memo, fight: Fight, me: Combatant, allowed: int, to_beat: float) -> Action | None:
    """The best attack on several targets among the `allowed` aims, if it nets more than `to_beat`."""
    foes, board = foes_of(fight, me), fight.board
    if len(foes) < 2:
        return None
    turn = 1 if fight.luck & 1 else -1
    ranked = sorted([(board.gap(me.cell, me.size, foe.cell, foe.size), place * turn) for place, foe in enumerate(foes)])
    near = [foes[abs(place)] for _, place in ranked[: 2 * _CENTRES]]
    best: Action | None = None
    for aim in me.kit.sweeps:
        gift = aim.gift
        if gift is None or not aim.bit & allowed or (aim.dice is None and me.actions < 2):
            continue
        tries: list[Action] = []
        if gift.more_targets:
            ids = [foe.id for foe in near if masks.in_range(fight, me, me.cell, foe) & aim.bit][: gift.more_targets + 1]
            if len(ids) > 1:
                tries.append(Action(terms.ATTACK, ids[0], option=aim.key, others=tuple(ids[1:])))
        if gift.area:
            tries += [
                Action(terms.ATTACK, cell=cell, option=aim.key) for cell in _centres(fight, me, aim, near, gift.area)
            ]
        for action in tries:
            targets = multiple_targets.targets_of(fight, me, aim, action)
            if len(targets) > 1:
                total = sum([_gain(memo, fight, me, aim, other) for other in targets])
                total -= _choice(memo, fight, me, aim, targets[0]).loss
                if total > to_beat + 1e-9:
                    best, to_beat = action, total
    return best


def _centres(fight: Fight, me: Combatant, aim: Aim, near: list[Combatant], radius: float) -> list[int]:
    """The cells on and between foes who stand close enough together to share an area."""
    board = fight.board
    cells: list[int] = []
    turn = 1 if fight.luck & 1 else -1
    for place, one in enumerate(near[:_CENTRES]):
        for other in near[place + 1 :]:
            if board.gap(one.cell, one.size, other.cell, other.size) <= 2 * radius:
                for first, second in ((one, other), (one, one), (other, other)):
                    cells += _midway(fight, first, second)
    ranked = sorted([(board.gap(me.cell, me.size, cell, 1), cell * turn) for cell in set(cells)])
    return [abs(signed) for _, signed in ranked if magic.can_centre(fight, me, aim, abs(signed))]


def _midway(fight: Fight, one: Combatant, other: Combatant) -> list[int]:
    """The cells nearest the point between two fighters' middles."""
    board, extra = fight.board, one.size + other.size - 2
    x, y = (
        2 * (board.xs[one.cell] + board.xs[other.cell]) + extra,
        2 * (board.ys[one.cell] + board.ys[other.cell]) + extra,
    )
    return [board.cell(across, down) for across in (x // 4, (x + 3) // 4) for down in (y // 4, (y + 3) // 4)]


def ward(me: Combatant) -> Action | None:
    """Ward itself, if it has a ward stronger than the one that it is under."""
    for aim in me.kit.aims.values():
        if not aim.hostile and aim.ward > me.ward:
            return Action(terms.WARD, me.id, option=aim.key)
    return None

"""The actions that are worth a trial: the menu for each plausible target, and moves to a few good cells."""

from __future__ import annotations

from typing import Final

import attrs

from simulator.board import EPSILON
from simulator.fight import menu, reach
from simulator.fight.actions import MOVE, Action, move_along
from simulator.fight.display import Offer
from simulator.fight.fighter import Fighter
from simulator.fight.paths import Search
from simulator.fight.state import Fight

_NEAREST: Final = 3


def key_of(action: Action) -> tuple[object, ...]:
    """What sets an action apart from others. Two moves to one cell count as the same."""
    if action.kind == MOVE:
        return MOVE, action.cell
    what = (action.kind, action.target, action.cell, action.item, action.option, action.amount)
    return (*what, action.others, action.text, action.hand)


def distinct(actions: list[Action]) -> list[Action]:
    """The actions without their repeats."""
    found: dict[tuple[object, ...], Action] = {}
    for action in actions:
        found.setdefault(key_of(action), action)
    return list(found.values())


def targets(fight: Fight, me: Fighter) -> list[Fighter]:
    """The nearest enemies, and the weakest of those that are in reach."""
    board = fight.board
    ranked = sorted([(board.gap(me.cell, me.size, foe.cell, foe.size), foe.id) for foe in fight.foes(me)])
    weakest = sorted([(foe.endurance(), foe.id) for foe in reach.in_reach(fight, me, me.reach, me.mode)])
    ids = [id for _, id in ranked[:_NEAREST]] + [id for _, id in weakest[:1]]
    return [fight.fighters[id] for id in dict.fromkeys(ids)]


def offers(fight: Fight, me: Fighter) -> list[Offer]:
    """The legal entries of the menus, with an area aimed at the menu's target. Folded groups come last."""
    found = []
    for foe in targets(fight, me):
        for offer in menu.offers(fight, foe.id):
            if offer.aim and not offer.refusal:
                action = _aimed(fight, me, offer, foe)
                offer = attrs.evolve(offer, action=action, refusal=menu.refusal(fight, action))
            if not offer.refusal:
                found.append(offer)
    return [offer for offer in found if not offer.group] + [offer for offer in found if offer.group]


def _aimed(fight: Fight, me: Fighter, offer: Offer, foe: Fighter) -> Action:
    action = offer.action
    if offer.aim == "cell":
        return attrs.evolve(action, cell=foe.cell)
    for other in targets(fight, me):
        wider = attrs.evolve(action, others=(*action.others, other.id))
        if other is not foe and not menu.refusal(fight, wider):
            action = wider
    return action


def actions(fight: Fight, me: Fighter) -> list[Action]:
    """Legal actions for the fighter whose turn it is."""
    return distinct([*[offer.action for offer in offers(fight, me)], *moves(fight, me)])


def moves(fight: Fight, me: Fighter) -> list[Action]:
    """To the safest cell that strikes each target, toward the enemy, away from it, and to the nearest ally."""
    free, farthest = fight.rules.allowance(me)
    if farthest < fight.rules.least_move:
        return []
    search, board, foes = Search(fight, me, farthest), fight.board, targets(fight, me)
    everywhere = [cell for cell in search.costs if cell != me.cell]
    near = [cell for cell in everywhere if search.costs[cell] <= free + EPSILON]
    cells = []
    for foe in foes:
        posts = [
            (len(reach.threats_at(fight, me, cell)), search.costs[cell], cell)
            for cell in near
            if board.gap(cell, me.size, foe.cell, foe.size) <= me.reach + EPSILON
            and reach.between(fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe) != reach.NO
        ]
        if posts:
            cells.append(min(posts)[2])
    allies = [other for other in fight.fighters if other.in_fight and other.side == me.side and other is not me]
    for among, others, sign in ((near, foes, 1), (near, foes, -1), (everywhere, foes, -1), (near, allies, 1)):
        if among and others:
            cells.append(min([(sign * _gap(fight, me, cell, others), search.costs[cell], cell) for cell in among])[2])
    found = [move_along(search.path(cell)) for cell in dict.fromkeys(cells)]
    return [move for move in found if not menu.refusal(fight, move)]


def _gap(fight: Fight, me: Fighter, cell: int, others: list[Fighter]) -> float:
    return min([fight.board.gap(cell, me.size, other.cell, other.size) for other in others])

"""How bots come by the right weapon: drawing a spare, unpacking one, or fetching one from the ground."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, walking
from simulator.bots.threshold.weighing import Values
from simulator.fight import items, reach
from simulator.fight.actions import END_TURN, Action
from simulator.fight.state import Fight
from simulator.rules.threshold import hands, terms
from simulator.rules.threshold.kits import Kit
from simulator.rules.threshold.state import Combatant, combatant

_BETTER: Final = 1.2
"""How much more a weapon must do to be worth drawing."""
_WORTH_AN_ACTION: Final = 1.5


def fetch(fight: Fight, me: Combatant, item: int, grip: str, budget: float) -> Action | None:
    """Go to an item on the ground and pick it up; None if there is no getting at it."""
    cell = items.lies_at(fight, item)
    grip = grip or ("both" if me.kit.armory.items[item].hands == 2 else "main")
    if cell < 0 or me.drew or hands.grip_refusal(me, item, grip):
        return None
    if items.within_grasp(fight, me, item):
        return Action(terms.TAKE, -1, -1, item, grip) if me.actions else END_TURN
    if budget < EPSILON:
        return None
    return walking.go_beside(fight, me, cell, 1, fight.board.distance(me.cell, cell) + 3 * me.settings.move_m, budget)


def rearm(values: Values, fight: Fight, me: Combatant, stride: float, farthest: float) -> Action | None:
    """A step toward a better weapon for the nearest enemy, if there is one to be had."""
    if me.drew:
        return None
    foe = combatant(plans.nearest(fight, me, fight.foes(me)))
    best = values.best_mean(me.kit, foe.kit)
    now = best if _in_time(fight, me, me.kit, foe, stride) else 0.0
    draw = None
    for item in (*me.ready, me.main, me.off):
        if item < 0 or (item == me.off and me.main >= 0):
            continue
        grip = hands.usual_grip(me, item)
        if hands.grip_refusal(me, item, grip):
            continue
        kit = hands.kit_with(fight, me, item, grip)
        mean = values.mean(kit, kit.main, foe.kit)
        if grip == "off" and me.off < 0 and kit.hands.main is me.kit.hands.main and mean >= best:
            mean *= 1.3  # A shield for a free hand.
        elif me.kit.main.missile and kit.main.parries and reach.adjacent(fight, me, foe):
            mean *= 1.5  # A bow can neither parry nor counter.
        elif kit.main.missile and me.kit.main.parries and now > 0:
            mean /= 1.5
        best = max(best, mean)
        if mean > now * _BETTER and _in_time(fight, me, kit, foe, stride):
            now, draw = mean / _BETTER, (item, grip, kit)
    taking = _take(values, fight, me, foe, best * _WORTH_AN_ACTION, farthest)
    if taking is not None or draw is None:
        return taking
    wield = draw[2].main
    if reach.in_reach(fight, me, wield.reach, wield.mode):
        return Action(terms.DRAW, -1, -1, draw[0], draw[1])
    return walking.close_in(fight, me, foe, wield.reach, wield.mode, stride, farthest)


def _in_time(fight: Fight, me: Combatant, kit: Kit, foe: Combatant, stride: float) -> bool:
    """Whether the main hand strikes `foe` now, or may after a move."""
    wield = kit.main
    if reach.strikes(fight, me, foe, wield.reach, wield.mode) != reach.NO:
        return True
    gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size)
    return stride > EPSILON and not me.moved and gap <= stride + wield.reach


def _take(
    values: Values, fight: Fight, me: Combatant, foe: Combatant, to_beat: float, farthest: float
) -> Action | None:
    best, choice = to_beat, -1
    for item, cell in [(item, -1) for item in me.pack] + list(fight.ground) if me.pack else fight.ground:
        away = 0.0 if cell < 0 else fight.board.gap(me.cell, me.size, cell, 1)
        if away <= 2 * me.settings.move_m + 2:
            grip = hands.usual_grip(me, item)
            kit = hands.kit_with(fight, me, item, grip)
            mean = values.mean(kit, kit.main, foe.kit) / (1.0 if away <= me.settings.move_m + 2 else 1.3)
            if mean > best and not hands.grip_refusal(me, item, grip):
                best, choice = mean, item
    if choice < 0:
        return None
    grip = hands.usual_grip(me, choice)
    return Action(terms.TAKE, -1, -1, choice, grip) if choice in me.pack else fetch(fight, me, choice, grip, farthest)

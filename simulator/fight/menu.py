"""The one entrance that checks every action, and the menu of what can be done."""

from __future__ import annotations

import attrs

from simulator.fight import directing, hazards, house_marks, moves, overruling, recovery, supplies
from simulator.fight.actions import DOOR, END, END_TURN, GM_HP, GM_KINDS, GM_PLACE, MOVE, START, Action
from simulator.fight.display import Offer, Preview
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


def with_path(fight: Fight, action: Action) -> Action:
    """The action, with the cheapest path filled in if it is a move without one."""
    if action.kind != MOVE or action.path or fight.actor < 0:
        return action
    return attrs.evolve(action, path=moves.route(fight, fight.fighters[fight.actor], action.cell))


def refusal(fight: Fight, action: Action) -> str:
    """Why an action cannot be taken now; empty if it can."""
    count, cells = len(fight.fighters), fight.board.width * fight.board.height
    if not -1 <= action.target < count or not all(0 <= other < count for other in action.others):
        return "There is no such fighter"
    if not -1 <= action.cell < cells or not all(0 <= cell < cells for cell in action.path):
        return "That is off the map"
    if action.kind in directing.ACTIONS and count:
        return directing.ACTIONS[action.kind].refusal(fight, fight.fighters[action.target], action)
    if action.kind in GM_KINDS:
        return _gm_refusal(fight, fight.fighters[action.target], action) if action.target >= 0 else "Choose a fighter"
    if fight.over:
        if (
            any(offer.action.kind == action.kind for offer in fight.rules.system.display.aftermath(fight))
            and action.target >= 0
        ):
            return fight.rules.actions[action.kind].refusal(fight, fight.fighters[action.target], action)
        return "The fight is over"
    if action.kind == START:
        return "The fight has begun" if fight.round else ""
    if fight.actor < 0:
        return "The fight has not begun"
    me = fight.fighters[fight.actor]
    if action.kind == END:
        return ""
    rule = fight.rules.actions.get(action.kind)
    if rule is None:
        return f'There is no action "{action.kind}" in this system'
    if not me.conditions.acts:
        return f"{me.name} is {me.conditions.why_idle()[0]}"
    return rule.refusal(fight, me, with_path(fight, action))


def _gm_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if me.away:
        return f"{me.name} is not in the fight"
    if action.kind == GM_PLACE:
        return moves.room_refusal(fight, me, action.cell)
    if action.kind == GM_HP:
        if not 0 <= action.amount <= me.max_hp:
            return f"HP must be from 0 to {me.max_hp}"
        crowded = (
            (moves.room_refusal(fight, me, me.cell) or moves.pit_refusal(fight, me, me.cell))
            if me.down and action.amount
            else ""
        )
        return f"{crowded}; move {me.name} first" if crowded else ""
    return overruling.condition_refusal(fight, me, action) or (f"{me.name} is down" if me.down else "")


def offers(fight: Fight, target: int = -1) -> list[Offer]:
    """All that the acting fighter could do, aimed at `target`, with the reason beside what it cannot.

    An offer that still needs an `aim` is checked only once it has one, unless its system refuses it outright.
    """
    if fight.over:
        found = fight.rules.system.display.aftermath(fight)
    elif fight.actor < 0:
        return []
    else:
        me = fight.fighters[fight.actor]
        found = fight.rules.system.display.offers(fight, me, fight.fighters[target] if target >= 0 else None)
        found = [
            *recovery.offers(me),
            *found,
            *supplies.offers(fight, me),
            *moves.door_offers(fight, me),
            Offer(END_TURN, "End turn"),
        ]
    return [
        offer if offer.refusal or offer.aim == "cell" else attrs.evolve(offer, refusal=refusal(fight, offer.action))
        for offer in found
    ]


def preview(fight: Fight, action: Action) -> Preview:
    """What an action would bring. It never draws dice."""
    doer = action.target if fight.over else fight.actor
    if doer < 0 or action.kind in (START, END, DOOR) or action.kind in GM_KINDS:
        return Preview()
    me = fight.fighters[doer]
    if action.kind == MOVE:
        path = with_path(fight, action).path
        return Preview(marks=(*house_marks.path_marks(fight, me, path), *hazards.path_marks(fight, me, path)))
    return fight.rules.system.display.preview(fight, me, action)

"""How a fight ends: by the last side standing, by a goal, or in a draw. Each ending has its reason in words."""

from __future__ import annotations

from typing import Final

from simulator.fight import groups, reach
from simulator.fight.encounter import DEFEAT, HOLD, PROTECT, REACH, SURVIVE, Area, SideGoal
from simulator.fight.fighter import ABSENT, BEATEN, FLED, SURRENDERED, WAITING, Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.wording import counted

LAST_STANDING: Final = "every enemy is down"
ROUT: Final = "the other side fled or surrendered"
UNOPPOSED: Final = "no enemy is left in the fight"
ALL_DOWN: Final = "everyone is down"
ALL_OUT: Final = "no side is left in the fight"
BOTH_WON: Final = "two sides won at once"
ROUND_CAP: Final = "the round cap was reached"
STALEMATE: Final = "no side can reach or hurt another"


class Outcome:
    """The winning side, or -1 for a draw, and how that came about."""

    def __init__(self, winner: int, reason: str) -> None:
        self.winner = winner
        self.reason = reason


def wins_on(fight: Fight, me: Fighter, cell: int) -> bool:
    """Whether `me` would meet a goal by standing on `cell`."""
    for goal in fight.rules.encounter.goals:
        if runs_for(goal, me) and goal.area is not None and goal.area.holds(fight.board, cell, me.size):
            return True
    return False


def runs_for(goal: SideGoal, me: Fighter) -> bool:
    """Whether a goal is an area that this fighter can win by reaching."""
    return goal.kind == REACH and (goal.who == me.id or (goal.who < 0 and goal.side == me.side))


def _how_met(fight: Fight, goal: SideGoal, round_ended: bool) -> str:
    area = goal.area
    if goal.kind == DEFEAT:
        foe = fight.fighters[goal.who]
        return f"{foe.name} is down" if foe.down else f"{foe.name} surrendered" if foe.away == SURRENDERED else ""
    if goal.kind == REACH and area is not None:
        for me in fight.fighters:
            if me.in_fight and runs_for(goal, me) and area.holds(fight.board, me.cell, me.size):
                return f"{me.name if goal.who >= 0 else fight.rules.sides[goal.side]} reached {area.name}"
    if goal.kind in (SURVIVE, HOLD) and round_ended and fight.round == goal.rounds and _is_on_map(fight, goal.side):
        return _lasted(fight, goal)
    return ""


def _lasted(fight: Fight, goal: SideGoal) -> str:
    deed = "survived" if goal.area is None else f"held {goal.area.name} for"
    return f"{fight.rules.sides[goal.side]} {deed} {counted(goal.rounds, 'round')}"


def _taken(area: Area) -> str:
    return f"an enemy ended a turn in {area.name}"


def _how_lost(fight: Fight, goal: SideGoal, ended: Fighter | None) -> str:
    if goal.kind == PROTECT and fight.fighters[goal.who].down:
        return f"{fight.fighters[goal.who].name} is down"
    area = goal.area
    if goal.kind != HOLD or area is None or ended is None or not ended.in_fight or ended.side == goal.side:
        return ""
    return _taken(area) if area.holds(fight.board, ended.cell, ended.size) else ""


def _is_on_map(fight: Fight, side: int) -> bool:
    return any(me.in_fight and me.side == side for me in fight.fighters)


def _sides_left(fight: Fight) -> set[int]:
    """A side is not beaten while some of it are still to come."""
    return {me.side for me in fight.fighters if me.in_fight or me.away == WAITING}


def _lost(fight: Fight, ended: Fighter | None) -> dict[int, str]:
    left, lost = _sides_left(fight), dict[int, str]()
    for goal in fight.rules.encounter.goals:
        how = _how_lost(fight, goal, ended)
        if how and (goal.side in left or goal.side not in fight.beaten):
            lost.setdefault(goal.side, how)
    return lost


def outcome(fight: Fight, round_ended: bool = False, ended: Fighter | None = None) -> Outcome | None:
    """The result as things stand, if there is one. `ended` is a fighter whose turn has just ended."""
    left, lost = _sides_left(fight), _lost(fight, ended)
    won: dict[int, str] = {}
    for goal in fight.rules.encounter.goals:
        how = _how_met(fight, goal, round_ended)
        if how and (goal.side in left or goal.side not in fight.beaten):
            won.setdefault(goal.side, how)
    left.difference_update(lost)
    if len(left) == 1:
        last = min(left)
        won.setdefault(last, lost[min(lost)] if lost else how_left_alone(fight, last))
    if len(won) > 1:
        return Outcome(-1, BOTH_WON)
    if won:
        return Outcome(min(won), won[min(won)])
    return None if left else Outcome(-1, how_left_alone(fight, -1))


def how_left_alone(fight: Fight, side: int) -> str:
    """How it came about that only this side is left, or for -1, that none is."""
    reason = ALL_DOWN if side < 0 else LAST_STANDING
    for me in fight.fighters:
        if me.side != side and not me.down and not (me.away == ABSENT and fight.rules.encounter.roles[me.id].reserve):
            reason = ALL_OUT if side < 0 else ROUT if reason == ROUT or me.away in (FLED, SURRENDERED) else UNOPPOSED
    return reason


def put_out_losers(fight: Fight, table: Table, ended: Fighter | None) -> None:
    """In a fight that goes on, a side that has lost by a goal leaves it."""
    for side, how in _lost(fight, ended).items():
        rest = [me for me in fight.fighters if me.side == side and (me.in_fight or me.away == WAITING)]
        if table.logs and rest:
            table.note(f"{fight.rules.sides[side]} has lost, as {how}, and is out of the fight.", rest[0], True)
        for me in rest:
            groups.take_out(fight, table, me, BEATEN)
    left = _sides_left(fight)
    fight.beaten = tuple([side for side in range(len(fight.rules.sides)) if side not in left])


def is_final(fight: Fight) -> bool:
    """Whether a fight ended by the passing of a round or a turn, which no change by the GM takes back."""
    for goal in fight.rules.encounter.goals:
        if goal.kind in (SURVIVE, HOLD) and fight.reason == _lasted(fight, goal):
            return True
        if goal.kind == HOLD and goal.area is not None and fight.reason == _taken(goal.area):
            return True
    return fight.reason == ROUND_CAP or fight.reason == BOTH_WON


def may_yet_end(fight: Fight) -> bool:
    """Whether something other than blows could still decide the fight: a goal, an arrival, flight or an area."""
    rules, board = fight.rules, fight.board
    for me in fight.fighters:
        if me.away == WAITING:
            return True
        if not me.in_fight:
            continue
        if me.fleeing or (not me.is_asleep and rules.encounter.harming(board, me.cell, me.size)):
            return True
        for goal in rules.encounter.goals:
            if goal.side == me.side and fight.round < goal.rounds <= rules.max_rounds:
                return True
            could_enter = runs_for(goal, me) or (goal.kind == HOLD and goal.side != me.side)
            if could_enter and goal.area is not None and not goal.area.cells.isdisjoint(_ground(fight, me)):
                return True
        if _could_be_shoved_in(fight, me):
            return True
    return False


def _ground(fight: Fight, me: Fighter) -> set[int]:
    return fight.guides_for(me).ways.ground(me.cell, me.size)


def _could_be_shoved_in(fight: Fight, me: Fighter) -> bool:
    encounter, board = fight.rules.encounter, fight.board
    cells = encounter.pit_cells | encounter.harmful_cells
    if not cells or not any(reach.can_meet(fight, foe, me, board.span(1, 1), reach.SHORT) for foe in fight.foes(me)):
        return False
    return any(step.to in cells for cell in _ground(fight, me) for step in board.steps(cell, 1))

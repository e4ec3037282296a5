"""Which cell to stand on, where a turn is so short that one cell often settles who strikes first."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing
from simulator.bots.attacking import Repertoire
from simulator.bots.detours import beeline
from simulator.bots.hazard_sense import is_harmful
from simulator.bots.surroundings import Surroundings
from simulator.bots.traits import BETWEEN_BLOWS, TO_STRIKE, WITH_A_MISSILE
from simulator.bots.values import Values
from simulator.fight import house_marks, reach
from simulator.fight.actions import END_TURN, MOVE, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import Search, path_cost
from simulator.fight.state import Fight

_MOST_CELLS: Final = 4
"""With a longer stride there would be too many cells to weigh."""


class _Spot:
    """A cell to go to. A run comes with its path; a walk is found only if it is wanted."""

    worth: float = 0.0

    def __init__(self, cell: int, run: tuple[int, ...]) -> None:
        self.cell = cell
        self.run = run


def _is_open(fight: Fight, me: Fighter, cell: int) -> bool:
    if not (fight.board.fits(cell, me.size, fight.shut) and fight.is_free(me, cell)):
        return False
    return not (fight.rules.eventful and is_harmful(fight, me, cell))


def _spots(fight: Fight, me: Fighter, may_run: bool) -> list[_Spot]:
    """The cells within a stride by the ruler, and the ends of straight runs beyond that."""
    (stride, farthest), board = fight.rules.allowance(me), fight.board
    around = board.around(me.cell, stride)
    cells = [me.cell, *(around if fight.luck & 1 else around[::-1])]  # No direction is to win every tie.
    spots = [_Spot(cell, ()) for cell in cells if _is_open(fight, me, cell)]
    for run in spacing.straight_runs(fight, me, farthest) if may_run and farthest > stride else ():
        if board.distance(me.cell, run[-1]) > stride + EPSILON and _is_open(fight, me, run[-1]):
            spots.append(_Spot(run[-1], run))
    return spots


def _go_to_the_best(fight: Fight, me: Fighter, spots: list[_Spot]) -> Action | None:
    """Passes over those that it cannot get to, or not without setting off an enemy's house rule."""
    stride, search = fight.rules.allowance(me)[0], None
    for _, place in sorted([(-spot.worth, place) for place, spot in enumerate(spots)]):
        cell = spots[place].cell
        if cell == me.cell:
            return END_TURN
        path = spots[place].run or beeline(fight, me, cell, stride)
        if not path:
            search = search or Search(fight, me, stride)
            path = search.path(cell) if cell in search.costs else ()
        if path and not (fight.rules.house_rules and house_marks.provoking(fight, me, path)):
            return move_along(path)
    return None


def _is_under_fire(fight: Fight, me: Fighter) -> bool:
    """Whether the enemy has missiles, and no fewer than its own side. Shots would hide a stand-off, and win it."""
    own = theirs = 0
    for fighter in fight.fighters:
        if fighter.in_fight and fighter.mode == reach.MISSILE and not fighter.is_asleep:
            own, theirs = (own + 1, theirs) if fighter.side == me.side else (own, theirs + 1)
    return theirs >= max(own, 1)


class Stance:
    """Weighs the cells that a fighter could go to against the one that its habits choose."""

    def __init__(self, values: Values) -> None:
        self.values = values

    def revise(self, fight: Fight, me: Fighter, repertoire: Repertoire, usual: Action, foe: Fighter | None) -> Action:
        """The `usual` move or end of its turn, or a better one. `foe` is the one whom that move is to strike."""
        if not ((usual is END_TURN or usual.kind == MOVE) and self._is_called_for(fight, me, repertoire)):
            return usual
        stride, farthest = fight.rules.allowance(me)
        surroundings, is_shooter = Surroundings(fight, me, repertoire, self.values, foe), me.mode == reach.MISSILE
        weights = TO_STRIKE if foe is not None else WITH_A_MISSILE if is_shooter else BETWEEN_BLOWS
        habit, cost = usual.cell if usual.path else me.cell, path_cost(fight, me, usual.path)
        is_run = cost > stride + EPSILON
        to_beat = surroundings.traits(habit, farthest if is_run else cost, is_run).worth(weights) + EPSILON
        if me.moved and foe is None and not self.values.advice.has_struck(fight, me):
            spots = [_Spot(me.cell, ())]  # It has chosen its cell, and is not to pace about.
        else:
            spots, to_beat = _spots(fight, me, foe is None), to_beat + weights.is_usual
        must_press, better = not is_shooter and _is_under_fire(fight, me), list[_Spot]()
        for spot in spots:
            metres = farthest if spot.run else fight.board.distance(me.cell, spot.cell)
            traits = surroundings.traits(spot.cell, metres, bool(spot.run))
            spot.worth = traits.worth(weights)
            hangs_back = not (traits.threatens if foe is None else traits.strikes)
            if spot.worth > to_beat and spot.cell != habit and not (must_press and hangs_back):
                better.append(spot)
        return _go_to_the_best(fight, me, better) or usual

    def _is_called_for(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> bool:
        """Orders about where to go come first, and the habits do as well far from the enemy or one on one."""
        style, foes, farthest = repertoire.style, fight.enemies[me.side], fight.rules.allowance(me)[1]
        stride = repertoire.profile.stride
        if not style.is_free_to_move or farthest < fight.rules.least_move or stride > _MOST_CELLS * fight.board.cell_m:
            return False
        if fight.standing[me.side] == len(foes) == 1 and me.mode != reach.MISSILE:
            return False
        foe = plans.nearest(fight, me, foes)
        sweep = stride + min(max(me.reach, foe.reach), 2 * stride)
        return fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= farthest + sweep + EPSILON

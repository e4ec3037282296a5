"""Which cell to stand on, where a turn is so short that one cell often settles who strikes first."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing
from simulator.bots.attacking import Repertoire
from simulator.bots.detours import beeline
from simulator.bots.hazard_sense import is_harmful
from simulator.bots.strike_zones import Route, StrikeZones
from simulator.bots.surroundings import Surroundings
from simulator.bots.traits import BETWEEN_BLOWS, TO_STRIKE, WITH_A_MISSILE
from simulator.bots.values import Values
from simulator.fight import house_marks, reach
from simulator.fight.actions import END_TURN, MOVE, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight

_MOST_CELLS: Final = 4
"""With a longer stride there would be too many cells to weigh."""


def _is_open(fight: Fight, me: Fighter, cell: int) -> bool:
    return fight.is_free(me, cell) and not (fight.rules.eventful and is_harmful(fight, me, cell))


def _go_to_the_best(fight: Fight, me: Fighter, routes: list[Route], worths: list[float]) -> Action | None:
    """Passes over those that it cannot get to, or not without setting off an enemy's house rule."""
    for _, place in sorted([(-worth, place) for place, worth in enumerate(worths)]):
        route = routes[place]
        if not route.path:
            return END_TURN
        path = beeline(fight, me, route.cell, route.metres) or route.path
        is_clear = path_cost(fight, me, path) <= route.metres + EPSILON
        if is_clear and not (fight.rules.house_rules and house_marks.provoking(fight, me, path)):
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

    def __init__(self, values: Values, zones: StrikeZones) -> None:
        self.values = values
        self.zones = zones

    def revise(self, fight: Fight, me: Fighter, repertoire: Repertoire, usual: Action, foe: Fighter | None) -> Action:
        """The `usual` move or end of its turn, or a better one. `foe` is the one whom that move is to strike."""
        if not ((usual is END_TURN or usual.kind == MOVE) and self._is_called_for(fight, me, repertoire)):
            return usual
        habit = usual.cell if usual.path else me.cell
        has_chosen = me.moved and foe is None and not self.values.advice.has_struck(fight, me)  # It is not to pace.
        if has_chosen and habit == me.cell:
            return usual
        stride, farthest = fight.rules.allowance(me)
        around = Surroundings(fight, me, repertoire, self.values, self.zones, foe)
        weights = TO_STRIKE if foe is not None else WITH_A_MISSILE if me.mode == reach.MISSILE else BETWEEN_BLOWS
        cost = path_cost(fight, me, usual.path)
        is_run = cost > stride + EPSILON
        to_beat = around.traits(habit, farthest if is_run else cost, is_run).worth(weights) + EPSILON
        to_beat += 0.0 if has_chosen else weights.is_usual
        must_press = me.mode != reach.MISSILE and _is_under_fire(fight, me)
        better, worths = list[Route](), list[float]()
        for route in [Route(me.cell, (), 0.0)] if has_chosen else self._routes(fight, me, foe is None):
            if route.cell != habit and _is_open(fight, me, route.cell):
                traits = around.traits(route.cell, route.metres, route.metres > stride + EPSILON)
                worth, hangs_back = traits.worth(weights), not (traits.threatens if foe is None else traits.strikes)
                if worth > to_beat and not (must_press and hangs_back):
                    better.append(route)
                    worths.append(worth)
        return _go_to_the_best(fight, me, better, worths) or usual

    def _routes(self, fight: Fight, me: Fighter, may_run: bool) -> list[Route]:
        """Every walk, and the straight runs that end beyond a stride."""
        stride, farthest = fight.rules.allowance(me)
        walks = self.zones.routes(fight, me, me.cell, stride)
        routes = walks.copy() if fight.luck & 1 else [walks[0], *walks[:0:-1]]  # No direction is to win every tie.
        for run in spacing.straight_runs(fight, me, farthest) if may_run and farthest > stride else ():
            if fight.board.distance(me.cell, run[-1]) > stride + EPSILON:
                routes.append(Route(run[-1], run, farthest))
        return routes

    def _is_called_for(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> bool:
        """Orders about where to go come first, and the habits do as well far from the enemy or one on one."""
        style, foes, farthest = repertoire.style, fight.enemies[me.side], fight.rules.allowance(me)[1]
        stride = repertoire.profile.stride
        if not style.is_free_to_move or farthest < fight.rules.least_move or stride > _MOST_CELLS * fight.board.cell_m:
            return False
        if fight.standing[me.side] == len(foes) == 1 and me.mode != reach.MISSILE:
            return False
        foe = plans.nearest(fight, me, foes)
        strike = stride + min(max(me.reach, foe.reach), 2 * stride)
        return fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= farthest + strike + EPSILON

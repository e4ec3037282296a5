"""How the planner keeps out of harmful areas, and shoves its enemies into them and into pits."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import spacing, walking
from simulator.bots.attacking import Attacking, Repertoire, is_legal
from simulator.bots.goals import Strike
from simulator.bots.values import shares
from simulator.cache import Budget, Cache
from simulator.fight import hazards, reach
from simulator.fight.actions import END_TURN, Action, move_along
from simulator.fight.advice import Alternative, Attempt, Dilemma
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Goal, Search, path_cost, pushed
from simulator.fight.state import Fight
from simulator.fight.ways import Ways

_DETOUR_M: Final = 80.0
"""How far it would go out of its way to spare itself damage of its whole life, and less for less."""
_LEAST_DETOUR_M: Final = 6.0
_STAYS_IN: Final = 1.7
"""How many times an area can be expected to hurt one who is shoved into it."""
_FARTHEST_PUSH_M: Final = 6.0
_WORTH_A_SHOVE: Final = 1.7
"""How many plain blows a shove must be worth, as it is reckoned without its risks."""
_WORTH_LEAVING_A_SHOT: Final = 2.7
"""The same for a fighter with a missile who must walk up to make it."""
_SURELY_WORTH_IT: Final = 0.2
"""A shove that takes this much more of a life than a plain blow is worth making in any case."""


def is_harmful(fight: Fight, me: Fighter, cell: int) -> bool:
    """Whether an area would hurt `me` on `cell`."""
    return bool(fight.rules.encounter.harming(fight.board, cell, me.size))


def _toll(fight: Fight, me: Fighter, path: tuple[int, ...]) -> float:
    """The share of its life that a path can be expected to cost, with the next turn's start if it ends in harm."""
    areas = fight.rules.encounter.harming(fight.board, path[-1], me.size) if path else []
    steps = zip((me.cell, *path), path, strict=False)
    entered = {area for before, cell in steps for area in hazards.entered(fight, me, before, cell)}
    areas += [
        area for area in fight.rules.encounter.harmful if area in entered and not hazards.is_spared(fight, me, area)
    ]
    return sum([max(area.damage.mean(), 0.0) for area in areas if area.damage is not None], 0.0) / max(me.hp, 1)


def _push_worth(fight: Fight, me: Fighter, cell: int, foe: Fighter, metres: float) -> float:
    """The share of its life that `foe` stands to lose if `me`, from `cell`, pushes it."""
    path = pushed(fight, foe, me, metres, cell) if foe.held_by < 0 else ()
    if path and fight.rules.encounter.over_pit(fight.board, path[-1], foe.size):
        return 1.0
    return min(_toll(fight, foe, path) * _STAYS_IN / 2, 1.0)


def _is_by_a_hazard(fight: Fight, foe: Fighter) -> bool:
    encounter, board = fight.rules.encounter, fight.board
    around = board.around(foe.cell, _FARTHEST_PUSH_M + (foe.size - 1) * board.cell_m)
    return not (encounter.pit_cells.isdisjoint(around) and encounter.harmful_cells.isdisjoint(around))


class _Shove:
    """An attempt that would push `foe` into harm from `cell`, and the share of its life that this is worth."""

    def __init__(self, attempt: Attempt, foe: Fighter, cell: int, worth: float) -> None:
        self.attempt = attempt
        self.foe = foe
        self.cell = cell
        self.worth = worth


class HazardSense:
    """Each method that gives an action gives a legal one."""

    def __init__(self, attacking: Attacking) -> None:
        self.attacking = attacking
        self.values = attacking.values
        self.advice = attacking.advice
        self._wary: Cache[int, Ways] = Cache(Budget(16))

    # Keeping out

    def _search(self, fight: Fight, me: Fighter, limit: float, goal: Goal | None) -> Search:
        """A search that steps into no harmful area."""
        barred, encounter = fight.barred_to(me), fight.rules.encounter
        ways = self._wary.get(barred) or self._wary.put(
            barred, Ways(fight.board, barred, encounter.pit_cells, encounter.harmful_cells)
        )
        return Search(fight, me, limit, goal, False, ways)

    def way(self, fight: Fight, me: Fighter, goal: Goal) -> tuple[int, ...]:
        """The path to a goal, round harmful ground unless that is too far; empty if there is none."""
        search = Search(fight, me, FAR / 2, goal)
        path = search.path(search.found) if search.found >= 0 else ()
        toll = _toll(fight, me, path)
        if not toll:
            return path
        around = self._search(fight, me, search.costs[search.found] + _LEAST_DETOUR_M + toll * _DETOUR_M, goal)
        return around.path(around.found) if around.found >= 0 else path

    def instead_of(self, fight: Fight, me: Fighter, move: Action) -> Action | None:
        """A move, or a safer one to the same purpose; None if it had better stay."""
        toll = _toll(fight, me, move.path)
        if not toll:
            return move
        stride, farthest = fight.rules.allowance(me)
        cost, ends_in_harm = path_cost(fight, me, move.path), is_harmful(fight, me, move.cell)
        if not ends_in_harm:
            near = self._search(fight, me, stride if cost <= stride + EPSILON else farthest, None)
            if move.cell in near.costs:
                return move_along(near.path(move.cell))
        foes = fight.enemies[me.side]
        left = min([fight.board.gap(move.cell, me.size, foe.cell, foe.size) for foe in foes])
        goal = Strike(fight, me, foes, me.reach, me.mode, False)
        around = self._search(fight, me, cost + left + _LEAST_DETOUR_M + toll * _DETOUR_M, goal)
        if around.found >= 0:
            return walking.follow(fight, me, around.path(around.found), farthest)
        # With no way round, it lets the enemy be the one to cross, unless that makes a stand-off or it is shot at.
        return move if fight.quiet > 1 + (fight.luck >> 3 & 1) or spacing.threats(fight, me, me.cell) else None

    def step_out(self, fight: Fight, me: Fighter, is_done: bool) -> Action | None:
        """Leave harmful ground for a cell from which it can strike or, once it `is_done`, for any."""
        stride, farthest = fight.rules.allowance(me)
        if farthest < fight.rules.least_move or not is_harmful(fight, me, me.cell):
            return None
        search = Search(fight, me, farthest if is_done else stride)
        safe = [cell for cell in search.costs if not is_harmful(fight, me, cell)]
        for cell in safe:
            for foe in fight.enemies[me.side]:
                if reach.between(fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe):
                    return move_along(search.path(cell))
        return move_along(search.path(safe[0])) if safe and is_done else None

    def before_ending(self, fight: Fight, me: Fighter) -> Action:
        """The end of its turn, unless it can still get off harmful ground."""
        return self.step_out(fight, me, True) or END_TURN

    # Shoving

    def shove(self, fight: Fight, me: Fighter, repertoire: Repertoire, roams: bool) -> Action | None:
        """A shove into a pit or a harmful area, or the move that sets one up, if that beats its plain blow."""
        stride = fight.rules.allowance(me)[0] if roams and not me.moved else 0.0
        shoves: list[_Shove] = []
        for foe in fight.enemies[me.side]:
            is_near = fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= stride + me.reach + EPSILON
            if is_near and _is_by_a_hazard(fight, foe):
                shoves += self._shoves(fight, me, foe, repertoire, stride)
        if not shoves:
            return None
        search = self._search(fight, me, stride, None)
        ranked = [(-round(each.worth, 6), search.costs.get(each.cell, FAR), n) for n, each in enumerate(shoves)]
        for _, cost, n in sorted(ranked):
            shove = shoves[n]
            if cost < FAR:
                path = search.path(shove.cell)
                action = move_along(path) if path else shove.attempt.action(fight, me, shove.foe)
                if is_legal(fight, me, action) and not (path and self.advice.provokes(fight, me, path)):
                    return action
        return None

    def _shoves(self, fight: Fight, me: Fighter, foe: Fighter, repertoire: Repertoire, stride: float) -> list[_Shove]:
        """Those that beat its plain blow, wherever they must be made from."""
        board, bout, found = fight.board, self.attacking.bout(repertoire, foe), list[_Shove]()
        situation = self.advice.usual_situation(repertoire.profile, bout.theirs)
        plain = shares(self.values.likely(bout.lead, bout.theirs, situation).taken, foe.endurance())
        for attempt in repertoire.attempts:
            chance, metres = self._pushes(attempt, foe, situation)
            if chance <= plain:
                continue
            radius = min(attempt.reach, _FARTHEST_PUSH_M) + 2 * (me.size + foe.size - 2) * board.cell_m
            others = [cell for cell in board.around(foe.cell, radius) if cell != me.cell] if stride else []
            for cell in [me.cell, *others]:
                if not board.fits(cell, me.size, fight.shut) or not fight.is_free(me, cell):
                    continue
                worth = chance * _push_worth(fight, me, cell, foe, metres)
                is_leaving = cell != me.cell and bout.lead.mode == reach.MISSILE
                least = min(plain * (_WORTH_LEAVING_A_SHOT if is_leaving else _WORTH_A_SHOVE), plain + _SURELY_WORTH_IT)
                if worth > least and reach.between(
                    fight, me, cell, attempt.reach, attempt.mode, foe.cell, foe.size, foe
                ):
                    found.append(_Shove(attempt, foe, cell, worth))
        return found

    def _pushes(self, attempt: Attempt, foe: Fighter, situation: int) -> tuple[float, float]:
        """The chance that an attempt pushes a foe who does its best to stop that, and how far."""
        least, metres = FAR, 0.0
        for defense in (
            () if attempt.is_area else self.values.defenses(attempt, self.advice.profile(foe), situation).listed
        ):
            chance = 0.0
            for change in defense.forecast.changes:
                if change.push_m and change.on_self:
                    chance, metres = chance + change.chance, change.push_m
            least = min(least, chance)
        return (least if metres else 0.0), metres

    def shoving_answer(self, me: Fighter, dilemma: Dilemma, usual: Alternative) -> Alternative:
        """An answer that pushes the opponent into harm, if one beats the `usual` one."""
        foe = dilemma.foe
        most = shares(usual.forecast.dealt, max(foe.endurance(), 1))
        for each in dilemma.alternatives.listed if foe.in_fight else ():
            for change in each.forecast.changes:
                if change.push_m and not change.on_self:
                    worth = change.chance * _push_worth(dilemma.fight, me, me.cell, foe, change.push_m)
                    if worth > most:
                        usual, most = each, worth
        return usual

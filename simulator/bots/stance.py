"""Which cell to stand on, where a turn is so short that one cell often settles who strikes first."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import objectives, plans, spacing
from simulator.bots.attacking import Attacking, Repertoire
from simulator.bots.detours import beeline
from simulator.bots.hazard_sense import is_harmful
from simulator.bots.traits import BETWEEN_BLOWS, TO_STRIKE, WITH_A_MISSILE, Traits
from simulator.fight import house_marks, reach
from simulator.fight.actions import END_TURN, MOVE, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search, path_cost
from simulator.fight.state import Fight

_MOST_CELLS: Final = 4
"""With a longer stride there would be too many cells to weigh."""
_NEAR_M: Final = 12.0
"""More room than this, or more distance from an ally, makes no further difference."""
_EDGE_CELLS: Final = 4


class _Enemy:
    """What bears on every cell alike. `harm` and `gain` are about 1 for a usual blow."""

    harm: float = 0.0
    gain: float = 0.0
    choices: int = 1
    """How many fighters it could choose among, were this one in its `sweep`."""
    is_due: bool = False
    """It can still attack in this round."""

    def __init__(self, fighter: Fighter, sweep: float) -> None:
        self.fighter = fighter
        self.sweep = sweep + EPSILON
        """How far it can strike after a move."""


class _Surroundings:
    """A fighter among its allies and enemies, from which the `Traits` of each cell follow."""

    def __init__(self, fight: Fight, me: Fighter, stride: float, target: Fighter | None) -> None:
        self.fight = fight
        self.me = me
        self.target = target
        self.sweep = me.reach + stride + EPSILON
        allies = [each for each in fight.fighters if each.in_fight and each.side == me.side and each is not me]
        self.allies = plans.nearest_few(fight, me, allies)
        self.enemies: list[_Enemy] = []

    def worth(self, cell: int, metres: float, runs: bool, weights: Traits) -> float:
        """That of a cell so many `metres` away."""
        me, board, target, traits = self.me, self.fight.board, self.target, Traits()
        strikes = target is not None and self._reaches(cell, target)
        can_parry = me.actions > 0 and not (runs or strikes)
        traits.strikes, traits.runs, traits.room, traits.short = float(strikes), float(runs), _NEAR_M, FAR
        for enemy in self.enemies:
            gap = board.gap(cell, me.size, enemy.fighter.cell, enemy.fighter.size)
            self._add_chances(traits, cell, enemy, gap)
            self._add_dangers(traits, cell, enemy, gap, can_parry)
        traits.apart = _NEAR_M
        for ally in self.allies:
            traits.apart = min(traits.apart, board.gap(cell, me.size, ally.cell, ally.size))
        x, y = board.xs[cell], board.ys[cell]
        traits.inward = min(min(x, board.width - 1 - x), min(min(y, board.height - 1 - y), _EDGE_CELLS)) * board.cell_m
        traits.metres = metres
        return traits.worth(weights)

    def _reaches(self, cell: int, foe: Fighter) -> bool:
        me = self.me
        return reach.between(self.fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe) != reach.NO

    def _add_chances(self, traits: Traits, cell: int, enemy: _Enemy, gap: float) -> None:
        is_shot = self.me.mode == reach.MISSILE
        traits.short = min(traits.short, gap if is_shot else max(gap - self.sweep, 0.0))
        reaches = gap <= self.me.reach + EPSILON and self._reaches(cell, enemy.fighter)
        if reaches:
            traits.reaches = max(traits.reaches, enemy.gain)
        if reaches or (gap <= self.sweep and not is_shot):
            traits.threatens = max(traits.threatens, enemy.gain)

    def _add_dangers(self, traits: Traits, cell: int, enemy: _Enemy, gap: float, can_parry: bool) -> None:
        fight, me, foe = self.fight, self.me, enemy.fighter
        if foe.mode == reach.MISSILE:
            if enemy.is_due and spacing.has_a_shot(fight, foe, me, cell):
                traits.shot_at += enemy.harm
                traits.unguarded += 0.0 if can_parry else enemy.harm / enemy.choices
            return
        traits.room = min(traits.room, max(gap - enemy.sweep, 0.0))
        if gap > enemy.sweep:
            return
        if enemy.choices == 1:
            traits.sole_target += enemy.harm
        else:
            traits.one_target += enemy.harm / enemy.choices
        if enemy.is_due and not can_parry:
            traits.unguarded += enemy.harm / enemy.choices
        if gap <= foe.reach + EPSILON:
            traits.in_reach += enemy.harm


def _is_open(fight: Fight, me: Fighter, cell: int) -> bool:
    if not (fight.board.fits(cell, me.size, fight.shut) and fight.is_free(me, cell)):
        return False
    return not (fight.rules.eventful and is_harmful(fight, me, cell))


class _Spot:
    """A cell that beats the usual one. A run comes with its path; a walk is found only if it is wanted."""

    def __init__(self, cell: int, run: tuple[int, ...], worth: float) -> None:
        self.cell = cell
        self.run = run
        self.worth = worth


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


class Stance:
    """Weighs each cell within a stride, and the ends of straight runs, against the one that its habits choose."""

    def __init__(self, attacking: Attacking) -> None:
        self.attacking = attacking
        self.advice = attacking.advice

    def revise(self, fight: Fight, me: Fighter, repertoire: Repertoire, usual: Action, foe: Fighter | None) -> Action:
        """The `usual` move or end of its turn, or a better one. `foe` is the one whom that move is to strike."""
        if not ((usual is END_TURN or usual.kind == MOVE) and self._is_called_for(fight, me, repertoire)):
            return usual
        (stride, farthest), board = fight.rules.allowance(me), fight.board
        surroundings = self._surroundings(fight, me, repertoire, foe)
        weights = TO_STRIKE if foe is not None else WITH_A_MISSILE if me.mode == reach.MISSILE else BETWEEN_BLOWS
        habit, cost = usual.cell if usual.path else me.cell, path_cost(fight, me, usual.path)
        is_run = cost > stride + EPSILON
        to_beat = surroundings.worth(habit, farthest if is_run else cost, is_run, weights) + weights.is_usual + EPSILON
        spots: list[_Spot] = []
        around = board.around(me.cell, stride)
        for cell in (me.cell, *(around if fight.luck & 1 else around[::-1])):  # No direction is to win every tie.
            if cell != habit and _is_open(fight, me, cell):
                worth = surroundings.worth(cell, board.distance(me.cell, cell), False, weights)
                if worth > to_beat:
                    spots.append(_Spot(cell, (), worth))
        for run in spacing.straight_runs(fight, me, farthest) if farthest > stride and foe is None else ():
            if (
                run[-1] != habit
                and board.distance(me.cell, run[-1]) > stride + EPSILON
                and _is_open(fight, me, run[-1])
            ):
                worth = surroundings.worth(run[-1], farthest, True, weights)
                if worth > to_beat:
                    spots.append(_Spot(run[-1], run, worth))
        return _go_to_the_best(fight, me, spots) or usual

    def _is_called_for(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> bool:
        """Orders about where to go come first, and the habits do as well far from the enemy or blade to blade."""
        style, foes, farthest = repertoire.style, fight.enemies[me.side], fight.rules.allowance(me)[1]
        stride = repertoire.profile.stride
        if not style.is_free_to_move or farthest < fight.rules.least_move or stride > _MOST_CELLS * fight.board.cell_m:
            return False
        if fight.standing[me.side] == len(foes) == 1 and me.mode != reach.MISSILE:
            return False
        foe = plans.nearest(fight, me, foes)
        sweep = stride + min(max(me.reach, foe.reach), 2 * stride)
        return fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= farthest + sweep + EPSILON

    def _surroundings(self, fight: Fight, me: Fighter, repertoire: Repertoire, target: Fighter | None) -> _Surroundings:
        advice, values, board = self.advice, self.attacking.values, fight.board
        mine, hp = advice.settled(repertoire.profile), me.endurance()
        found = _Surroundings(fight, me, mine.stride, target)
        quarries = objectives.quarries(fight, me, True) if fight.rules.encounter.goals else []
        foes = plans.nearest_few(fight, me, fight.enemies[me.side])
        for foe in foes if target is None or target in foes else [*foes, target]:
            theirs, acts, foe_hp = advice.settled(advice.profile(foe)), foe.conditions.acts, foe.endurance()
            enemy = _Enemy(foe, foe.reach + theirs.stride)
            prize = objectives.prize(fight, foe) if foe in quarries else 1.0
            harm = repertoire.style.caution * values.rate(theirs, mine).at(hp).share(hp)
            enemy.harm = (0.5 + 2.5 * harm) * (1.0 if acts else 0.5)
            enemy.gain = 0.5 + 2.5 * prize * values.rate(mine, theirs).at(foe_hp).share(foe_hp)
            enemy.is_due = acts and foe.actions > 0 and plans.is_yet_to_act(fight, foe)
            for ally in found.allies:
                enemy.choices += board.gap(ally.cell, ally.size, foe.cell, foe.size) <= enemy.sweep
            found.enemies.append(enemy)
        return found

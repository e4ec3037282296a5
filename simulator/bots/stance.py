"""Which cell to stand on, where a turn is so short that one cell often settles who strikes first."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import objectives, plans, spacing
from simulator.bots.attacking import Attacking, Repertoire
from simulator.bots.hazard_sense import is_harmful
from simulator.bots.traits import BETWEEN_BLOWS, TO_STRIKE, WITH_A_MISSILE, Traits
from simulator.fight import house_marks, reach
from simulator.fight.actions import END_TURN, MOVE, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search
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

    def traits(self, cell: int, runs: bool) -> Traits:
        me, board, traits = self.me, self.fight.board, Traits()
        traits.runs, traits.room, traits.short = float(runs), _NEAR_M, FAR
        for enemy in self.enemies:
            self._add_chances(traits, cell, enemy)
        for enemy in self.enemies:
            self._add_dangers(traits, cell, enemy, me.actions > 0 and not (runs or traits.strikes))
        traits.apart = _NEAR_M
        for ally in self.allies:
            traits.apart = min(traits.apart, board.gap(cell, me.size, ally.cell, ally.size))
        x, y = board.xs[cell], board.ys[cell]
        traits.inward = min(min(x, board.width - 1 - x), min(min(y, board.height - 1 - y), _EDGE_CELLS)) * board.cell_m
        return traits

    def _add_chances(self, traits: Traits, cell: int, enemy: _Enemy) -> None:
        fight, me, foe = self.fight, self.me, enemy.fighter
        gap = fight.board.gap(cell, me.size, foe.cell, foe.size)
        is_shot = me.mode == reach.MISSILE
        traits.short = min(traits.short, gap if is_shot else max(gap - self.sweep, 0.0))
        if gap <= me.reach + EPSILON and reach.between(fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe):
            traits.reaches = max(traits.reaches, enemy.gain)
            traits.strikes += float(foe is self.target)
        elif is_shot or gap > self.sweep:
            return
        traits.threatens = max(traits.threatens, enemy.gain)

    def _add_dangers(self, traits: Traits, cell: int, enemy: _Enemy, can_parry: bool) -> None:
        fight, me, foe = self.fight, self.me, enemy.fighter
        if foe.mode == reach.MISSILE:
            if enemy.is_due and reach.between(fight, foe, foe.cell, foe.reach, foe.mode, cell, me.size, me):
                traits.shot_at += enemy.harm
                traits.unguarded += 0.0 if can_parry else enemy.harm / enemy.choices
            return
        gap = fight.board.gap(cell, me.size, foe.cell, foe.size)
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


def _sets_off_a_rule(fight: Fight, me: Fighter, search: Search, further: dict[int, tuple[int, ...]], cell: int) -> bool:
    return bool(fight.rules.house_rules) and bool(
        house_marks.provoking(fight, me, further.get(cell) or search.path(cell))
    )


class Stance:
    """Weighs each cell within a stride, and the ends of straight runs, against the one that its habits choose."""

    def __init__(self, attacking: Attacking) -> None:
        self.attacking = attacking
        self.advice = attacking.advice

    def revise(self, fight: Fight, me: Fighter, repertoire: Repertoire, usual: Action, foe: Fighter | None) -> Action:
        """The `usual` move or end of its turn, or a better one. `foe` is the one whom that move is to strike."""
        if not ((usual is END_TURN or usual.kind == MOVE) and self._is_called_for(fight, me, repertoire)):
            return usual
        stride, farthest = fight.rules.allowance(me)
        search, surroundings = Search(fight, me, stride), self._surroundings(fight, me, repertoire, foe)
        runs = spacing.straight_runs(fight, me, farthest) if farthest > stride and foe is None else []
        further = {path[-1]: path for path in [*runs, usual.path] if path and path[-1] not in search.costs}
        weights = TO_STRIKE if foe is not None else WITH_A_MISSILE if me.mode == reach.MISSILE else BETWEEN_BLOWS
        habit = usual.cell if usual.path else me.cell
        best, most = habit, -FAR
        for cell in [*search.costs, *further]:
            if cell == habit or not (fight.rules.eventful and is_harmful(fight, me, cell)):
                traits = surroundings.traits(cell, cell in further)
                traits.is_usual, traits.metres = float(cell == habit), search.costs.get(cell, farthest)
                worth = traits.worth(weights)
                if worth > most + EPSILON and (cell == habit or not _sets_off_a_rule(fight, me, search, further, cell)):
                    best, most = cell, worth
        if best == habit:
            return usual
        return END_TURN if best == me.cell else move_along(further.get(best) or search.path(best))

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

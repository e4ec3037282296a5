"""A fighter among its allies and enemies, from which the traits of each cell follow."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import objectives, plans, spacing
from simulator.bots.attacking import Repertoire
from simulator.bots.strike_zones import StrikeZone, StrikeZones
from simulator.bots.traits import Traits
from simulator.bots.values import Values
from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR
from simulator.fight.state import Fight

_NEAR_M: Final = 12.0
"""More room than this, or more distance from an ally, makes no further difference."""
_EDGE_CELLS: Final = 4


class _Enemy:
    """What bears on every cell alike."""

    harm: float = 0.0
    gain: float = 0.0
    choices: int = 1
    """How many fighters it could choose among, were this one in its `zone`."""
    assailants: int = 0
    """How many of this one's allies could strike it."""
    is_due: bool = False
    """It can still attack in this round."""

    def __init__(self, fighter: Fighter, zone: StrikeZone) -> None:
        self.fighter = fighter
        self.zone = zone


def _scaled(share: float) -> float:
    """A blow counts for something even if it takes little of a life, and for 1 if it takes a fifth."""
    return 0.5 + 2.5 * share


class Surroundings:
    """What `me` has to fear from the nearest enemies, and to hope for. `target` is one that it is about to strike."""

    def __init__(
        self,
        fight: Fight,
        me: Fighter,
        repertoire: Repertoire,
        values: Values,
        zones: StrikeZones,
        target: Fighter | None,
    ) -> None:
        self.fight = fight
        self.me = me
        self.zones = zones
        self.striker = zones.striker(fight, me)
        self.target = target
        own, theirs = fight.standing[me.side], len(fight.enemies[me.side])
        self.behind = (theirs - own) / (theirs + own)
        allies = [each for each in fight.fighters if each.in_fight and each.side == me.side and each is not me]
        self.allies = plans.nearest_few(fight, me, allies)
        self._allied_zones = [zones.of(fight, ally) for ally in self.allies]
        quarries = objectives.quarries(fight, me, True) if fight.rules.encounter.goals else []
        foes = plans.nearest_few(fight, me, fight.enemies[me.side])
        foes = foes if target is None or target in foes else [*foes, target]
        self.enemies = [self._enemy(foe, repertoire, values, foe in quarries) for foe in foes]

    def _enemy(self, foe: Fighter, repertoire: Repertoire, values: Values, is_quarry: bool) -> _Enemy:
        fight, advice, hp, foe_hp = self.fight, values.advice, self.me.endurance(), foe.endurance()
        mine, theirs = advice.settled(repertoire.profile), advice.settled(advice.profile(foe))
        enemy = _Enemy(foe, self.zones.of(fight, foe))
        prize = objectives.prize(fight, foe) if is_quarry else 1.0
        enemy.harm = _scaled(repertoire.style.caution * values.rate(theirs, mine).at(hp).share(hp))
        enemy.harm *= 1.0 if foe.conditions.acts else 0.5
        enemy.gain = _scaled(prize * values.rate(mine, theirs).at(foe_hp).share(foe_hp))
        enemy.is_due = foe.conditions.acts and foe.actions > 0 and plans.is_yet_to_act(fight, foe)
        for ally in self.allies:
            enemy.choices += foe.mode == reach.MISSILE or enemy.zone.holds(ally.cell, ally.size)
        for zone in self._allied_zones:
            enemy.assailants += zone.holds(foe.cell, foe.size)
        return enemy

    def traits(self, cell: int, metres: float, runs: bool) -> Traits:
        """Those of a cell so many `metres` away."""
        me, board, target, traits = self.me, self.fight.board, self.target, Traits()
        strikes = target is not None and self._reaches(cell, target)
        can_parry = me.actions > 0 and not (runs or strikes)
        traits.strikes, traits.runs, traits.room, traits.short = float(strikes), float(runs), _NEAR_M, FAR
        zone = self.striker.at(self.fight, me, cell)
        for enemy in self.enemies:
            gap = board.gap(cell, me.size, enemy.fighter.cell, enemy.fighter.size)
            self._add_chances(traits, cell, zone, enemy, gap)
            self._add_dangers(traits, cell, enemy, gap, can_parry)
        traits.apart = _NEAR_M
        for ally in self.allies:
            traits.apart = min(traits.apart, board.gap(cell, me.size, ally.cell, ally.size))
        x, y = board.xs[cell], board.ys[cell]
        traits.inward = min(min(x, board.width - 1 - x), min(min(y, board.height - 1 - y), _EDGE_CELLS)) * board.cell_m
        traits.metres = metres
        return traits

    def _reaches(self, cell: int, foe: Fighter) -> bool:
        me = self.me
        return reach.between(self.fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe) != reach.NO

    def _add_chances(self, traits: Traits, cell: int, zone: StrikeZone, enemy: _Enemy, gap: float) -> None:
        me, foe = self.me, enemy.fighter
        reaches = gap <= me.reach + EPSILON and self._reaches(cell, foe)
        threatens = reaches or zone.holds(foe.cell, foe.size)
        if reaches:
            traits.reaches = max(traits.reaches, enemy.gain)
        if threatens:
            traits.threatens = 1.0
            traits.targets += enemy.gain
            traits.focus = max(traits.focus, enemy.gain * min(enemy.assailants, 2))
        traits.short = min(traits.short, gap if me.mode == reach.MISSILE else 0.0 if threatens else zone.misses_by(gap))

    def _add_dangers(self, traits: Traits, cell: int, enemy: _Enemy, gap: float, can_parry: bool) -> None:
        fight, me, foe, part = self.fight, self.me, enemy.fighter, enemy.harm / enemy.choices
        if foe.mode == reach.MISSILE:
            if enemy.is_due and spacing.has_a_shot(fight, foe, me, cell):
                traits.shot_at += enemy.harm
                traits.unguarded += 0.0 if can_parry else part
            return
        if not enemy.zone.holds(cell, me.size):
            traits.room = min(traits.room, enemy.zone.misses_by(gap))
            return
        traits.room = 0.0
        if enemy.choices == 1:
            traits.sole_target += part
        else:
            traits.one_target += part
        traits.outnumbered += part * self.behind
        if enemy.is_due:
            traits.struck_first += part
            traits.unguarded += 0.0 if can_parry else part
        if gap <= foe.reach + EPSILON:
            traits.in_reach += enemy.harm

"""Whom the planner goes for."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import objectives, plans, walking
from simulator.bots.attacking import Attacking, Bout, Repertoire, reaches
from simulator.bots.footing import Footing
from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight

_WORTH_A_MOVE: Final = 1.25
"""How much more a target must appeal for it to leave one that is in reach."""
_CLOSE_CALL: Final = 1.6
"""Targets whose appeal is within this factor of the best get a closer look."""


class _Prospect:
    """An enemy that it could strike this turn."""

    def __init__(self, foe: Fighter, bout: Bout, appeal: float, prize: float) -> None:
        self.foe = foe
        self.bout = bout
        self.appeal = appeal
        self.prize = prize


class Targeting:
    """Sifts the enemies by a quick measure, and settles a close call by the best attack on each."""

    def __init__(self, attacking: Attacking, footing: Footing) -> None:
        self.attacking = attacking
        self.advice = attacking.advice
        self.footing = footing

    def in_range(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> list[Fighter]:
        """The enemies that its longest attempt reaches from where it stands."""
        distance, mode = repertoire.ranges[0]
        return plans.nearest_few(fight, me, reach.in_reach(fight, me, distance, mode))

    def target(self, fight: Fight, me: Fighter, repertoire: Repertoire, near: list[Fighter], roams: bool) -> Fighter:
        """The enemy that the plan names, or else the best of those that it could strike this turn."""
        foes, style = fight.enemies[me.side], repertoire.style
        named = foes[0] if len(foes) == 1 else plans.target_of(fight, me, style.target)
        if named is not None:
            return named
        stride = fight.rules.allowance(me)[0] if roams and not me.moved else 0.0
        quarries = objectives.quarries(fight, me, bool(near)) if fight.rules.encounter.goals else []
        stays = style.stands_ground or len(foes) > 2 * plans.MOST_WEIGHED or self.advice.has_struck(fight, me)
        if near and not quarries and (stays or stride < fight.rules.least_move):
            return self.most_appealing(fight, me, repertoire, near)
        weighed = plans.nearest_few(fight, me, foes)
        if quarries:
            weighed = [*weighed, *[foe for foe in quarries[:1] if foe not in weighed]]
        prospects: list[_Prospect] = []
        for foe in weighed:
            prospect = self._prospect(fight, me, repertoire, foe, foe in near, stride, quarries)
            if prospect is not None:
                prospects.append(prospect)
        if prospects:
            return self._best(fight, me, prospects, stride)
        if near:
            return near[0]
        is_free = bool(quarries) and self.footing.clearance.room(fight, me, me.cell, 0.0) > 0
        if is_free and reach.can_meet(fight, me, quarries[0], me.reach, me.mode):
            return quarries[0]
        return self.nearest(fight, me, repertoire)

    def _prospect(
        self,
        fight: Fight,
        me: Fighter,
        repertoire: Repertoire,
        foe: Fighter,
        is_near: bool,
        stride: float,
        quarries: list[Fighter],
    ) -> _Prospect | None:
        gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size)
        if not is_near and gap > stride + me.reach + EPSILON:
            return None
        bout = self.attacking.bout(repertoire, foe)
        lead, prize = bout.lead, objectives.prize(fight, foe) if foe in quarries else 1.0
        if not is_near and (lead.mode == reach.MISSILE or not self.footing.can_strike(fight, me, foe, lead)):
            return None
        appeal = self.attacking.appeal(fight, me, me.cell, foe, bout, prize) * _tilt(fight, foe)
        if not (is_near and gap <= lead.reach + EPSILON):
            appeal /= _WORTH_A_MOVE + 0.01 * gap
        return _Prospect(foe, bout, appeal, prize) if appeal > 0 else None

    def _best(self, fight: Fight, me: Fighter, prospects: list[_Prospect], stride: float) -> Fighter:
        best = prospects[0]
        for each in prospects:
            best = each if each.appeal > best.appeal else best
        rivals = [each for each in prospects if each.appeal * _CLOSE_CALL > best.appeal]
        most = -1e18
        for each in rivals if len(rivals) > 1 else ():
            worth = self._worth(fight, me, each, stride)
            if worth is not None and worth > most:
                best, most = each, worth
        return best.foe

    def _worth(self, fight: Fight, me: Fighter, prospect: _Prospect, stride: float) -> float | None:
        """That of its best attack, from the cell where it would make it. None if it cannot get there."""
        foe, bout, cell = prospect.foe, prospect.bout, me.cell
        if not reaches(fight, me, foe, bout.lead):
            move = walking.to_strike(fight, me, foe, bout.lead.reach, bout.lead.mode, stride)
            if move is None:
                return None
            cell = move.cell
        picks = self.attacking.picks(fight, me, cell, foe, bout)
        if not picks:
            return None
        beyond = 1 - 1 / prospect.prize  # The part of its appeal that a pick's worth leaves out.
        worth = picks[0].worth + (0.1 + beyond) * prospect.appeal
        return worth if cell == me.cell else worth - 0.1 * abs(worth)

    def nearest(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> Fighter:
        """The nearest enemy, passing over those that it cannot get at while there are others."""
        foes = fight.enemies[me.side]
        foe = plans.nearest(fight, me, foes)
        if self.footing.parted.together(fight, me, foe):
            return foe
        footing, attacking = self.footing, self.attacking
        open_to = [each for each in foes if footing.can_strike(fight, me, each, attacking.bout(repertoire, each).lead)]
        return plans.nearest(fight, me, open_to) if open_to else foe

    def most_appealing(self, fight: Fight, me: Fighter, repertoire: Repertoire, near: list[Fighter]) -> Fighter:
        """The best target among those in range."""
        best, most = near[0], -1.0
        for foe in near if len(near) > 1 else ():
            bout = self.attacking.bout(repertoire, foe)
            appeal = self.attacking.appeal(fight, me, me.cell, foe, bout) * _tilt(fight, foe)
            if len(repertoire.ranges) > 1 and not reaches(fight, me, foe, bout.lead):
                appeal *= 0.3
            if appeal > most:
                best, most = foe, appeal
        return best


def _tilt(fight: Fight, foe: Fighter) -> float:
    """A hair's breadth from the round's luck, so that ties between targets favour no place in the list."""
    return 1.0 + ((fight.luck >> 1) + 7 * foe.id) % 11 * 1e-7

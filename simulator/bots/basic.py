"""The `basic` plan: stand up, fetch the weapon, close on the nearest enemy, and attack with the main hand."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.attacking import is_legal
from simulator.bots.parted import Parted
from simulator.bots.values import Values
from simulator.fight import items, reach
from simulator.fight.actions import END_TURN, MOVE, Action
from simulator.fight.advice import BASIC, Dilemma, Refuge
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR
from simulator.fight.state import Fight

_CROWD: Final = 50
"""Against more enemies than this it goes for the nearest by the ruler, as a search by path takes too long."""


class Basic:
    """The baseline that better play is measured against."""

    def __init__(self, values: Values, parted: Parted) -> None:
        self.values = values
        self.advice = values.advice
        self.parted = parted

    def act(self, fight: Fight, me: Fighter) -> Action:
        """Its next action."""
        advice = self.advice
        action = advice.stand_up(fight, me) if me.conditions.any else None
        if action is None and me.main < 0:
            action = self._fetch(fight, me)
        if action is not None:
            return action
        attempt = self.values.attempts(advice.profile(me))[0]
        near = reach.in_reach(fight, me, attempt.reach, attempt.mode)
        if near:
            if not advice.attacks_left(fight, me):
                return END_TURN
            near = [foe for foe in near if attempt.is_sure or is_legal(fight, me, attempt.action(fight, me, foe))]
            return attempt.action(fight, me, self._nearest(fight, me, near)) if near else END_TURN
        action = advice.break_hold(fight, me) if me.conditions.any else None
        if action is None and advice.goes_on(fight, me):
            action = self._hunt(fight, me, attempt.reach, attempt.mode, fight.rules.allowance(me)[1])
        return action or END_TURN

    def _nearest(self, fight: Fight, me: Fighter, near: list[Fighter]) -> Fighter:
        if not self.advice.ties_by_ruler:
            return plans.nearest(fight, me, near)
        gaps = [fight.board.gap(me.cell, me.size, foe.cell, foe.size) for foe in near]
        least = min(gaps) + EPSILON
        return plans.by_luck(fight, [foe for place, foe in enumerate(near) if gaps[place] < least])

    def _fetch(self, fight: Fight, me: Fighter) -> Action | None:
        switch = self.advice.take_back(fight, me)
        if switch is None:
            return None
        if items.within_grasp(fight, me, switch.item):
            return switch.action if is_legal(fight, me, switch.action) else END_TURN
        cell, budget = items.lies_at(fight, switch.item), fight.rules.allowance(me)[1]
        if budget < fight.rules.least_move:
            return None
        return walking.go_beside(fight, me, cell, 1, min(fight.board.distance(me.cell, cell) + 64.0, FAR), budget)

    def _hunt(self, fight: Fight, me: Fighter, distance: float, mode: int, budget: float) -> Action | None:
        """Close on the nearest enemy by path. If terrain parts them, go to where they could meet."""
        if len(fight.enemies[me.side]) > _CROWD:
            foe = plans.nearest(fight, me, fight.enemies[me.side])
            if self.parted.together(fight, me, foe):
                return walking.close_in(fight, me, foe, distance, mode, budget, budget)
        action = walking.hunt(fight, me, distance, mode, budget)
        if action is not None or budget < fight.rules.least_move or me.moved or not fight.quiet:
            return action
        foes = [foe for foe in fight.foes(me) if reach.can_meet(fight, me, foe, distance, mode)]
        return self.parted.meet(fight, me, plans.nearest(fight, me, foes), distance, mode, budget) if foes else None

    def answer(self, me: Fighter, asked: Dilemma | Refuge) -> Any:
        """Its answer to a choice; None if the system leaves that to its judgement."""
        if isinstance(asked, Dilemma):
            tagged = [each for each in asked.alternatives.listed if BASIC in each.tags]
            return tagged[0].answer if tagged else None
        fight = asked.fight
        if asked.cells:
            return spacing.safest(fight, me, asked.cells)
        foes = fight.foes(me)
        if not foes or reach.strikes(fight, me, plans.nearest(fight, me, foes), me.reach, me.mode):
            return me.cell
        move = walking.hunt(fight, me, me.reach, me.mode, asked.metres)
        return move.cell if move is not None and move.kind == MOVE else me.cell

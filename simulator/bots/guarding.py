"""Keeping an action for a parry, where one action has to serve for both that and a run."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.bots import plans, walking
from simulator.bots.answering import Answering
from simulator.bots.attacking import Attacking
from simulator.bots.styles import Style, Styles
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.advice import Dilemma
from simulator.fight.fighter import Fighter
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight


class Guarding:
    """A fighter who acts first keeps the parry that it would have made had it acted second."""

    def __init__(self, attacking: Attacking, answering: Answering, styles: Styles) -> None:
        self.attacking = attacking
        self.advice = attacking.advice
        self.answering = answering
        self.styles = styles

    def instead_of(self, fight: Fight, me: Fighter, style: Style, move: Action) -> Action | None:
        """An action, or the part of a run that can be walked; None if there is no such part."""
        if not (self.advice.guard_costs_action and move.path and me.actions):
            return move
        stride = fight.rules.allowance(me)[0]
        if path_cost(fight, me, move.path) > stride + EPSILON:
            for foe in fight.enemies[me.side]:
                if self._is_to_strike(fight, me, move.cell, foe) and self._would_guard(fight, me, style, foe, move):
                    return walking.follow(fight, me, move.path, stride)
        return move

    def _is_to_strike(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> bool:
        """Whether a foe is likely to attack `me` on `cell` before the round is out."""
        if not (foe.actions and foe.conditions.acts and plans.is_yet_to_act(fight, foe)):
            return False
        is_shot, stride = foe.mode == reach.MISSILE, self.advice.profile(foe).stride
        is_near = (
            fight.board.gap(cell, me.size, foe.cell, foe.size) <= (stride if is_shot else foe.reach) + stride + EPSILON
        )
        if is_shot and not is_near:  # From further off, it must have a line to one end of the run.
            is_near = any(
                reach.between(fight, foe, foe.cell, foe.reach, foe.mode, end, me.size, me) for end in (cell, me.cell)
            )
        return is_near and plans.nearest(fight, foe, fight.enemies[foe.side]) is me

    def _would_guard(self, fight: Fight, me: Fighter, style: Style, foe: Fighter, move: Action) -> bool:
        """Whether it would spend its action on the foe's best attack, from where that is or else from beside it."""
        advice, attacking = self.advice, self.attacking
        cell = foe.cell if reach.strikes(fight, foe, me, foe.reach, foe.mode) else move.path[0]
        bout = attacking.bout(attacking.repertoire(advice.profile(foe), self.styles.plain(foe)), me)
        picks = attacking.picks(fight, foe, cell, me, bout)
        if not picks:
            return False
        met = attacking.values.defenses(picks[0].attempt, bout.theirs, advice.situation(fight, foe, foe.cell, me))
        forecast = self.answering.best(me, Dilemma(fight, foe, met), style).forecast
        return forecast.spends > 0 and not forecast.risks

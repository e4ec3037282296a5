"""The bot of `threshold`, as the engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.bots.threshold import answers, turn
from simulator.bots.threshold.weighing import Values
from simulator.fight.actions import END_TURN, Action
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.threshold.rules import ThresholdRules
from simulator.rules.threshold.state import combatant


class SystemBot(Bot):
    """Plays each fighter by its plan."""

    def __init__(self, rules: ThresholdRules) -> None:
        most_hp = max([1, *[max(each.hp, 2 * each.kit.sheet.con) for each in rules.outfits]])
        self.values = Values(rules.armory, len(rules.seats), most_hp)

    def act(self, fight: Fight, me: Fighter) -> Action:
        own = combatant(me)
        if own.plan.lines:
            return turn.under_orders(self.values, fight, own)
        if own.plan.basic:
            return turn.basic(fight, own)
        if own.struck >= 0 and fight.fighters[own.struck].in_fight:
            return END_TURN
        return turn.think(self.values, fight, own, "", None)

    def answer(self, choice: Choice[Any]) -> Any:
        return (
            answers.planned(self.values, choice)
            if choice.who.plan.basic or choice.who.plan.lines
            else self.advise(choice)
        )

    def advise(self, choice: Choice[Any]) -> Any:
        return answers.best(self.values, choice)

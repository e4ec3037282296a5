"""The bot of `d6`, as the engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.bots.d6 import answers
from simulator.bots.d6.turn import Turns
from simulator.bots.d6.worth import Values
from simulator.fight.actions import END_TURN, Action
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.fight.reach import SHORT
from simulator.fight.state import Fight
from simulator.rules.d6.rules import D6Rules
from simulator.rules.d6.state import combatant


class SystemBot(Bot):
    """Plays each fighter by its plan."""

    def __init__(self, rules: D6Rules) -> None:
        self.values = Values(rules.armory.settings, rules.budget)
        self.turns = Turns(self.values, len(rules.seats))

    def act(self, fight: Fight, me: Fighter) -> Action:
        own = combatant(me)
        if not own.conditions.moves or own.plan.basic or own.plan.lines:
            return self.turns.think(fight, own)
        if own.attacked and not own.can_attack() and own.mode == SHORT:
            return END_TURN
        return self.turns.default(fight, own, None, True)

    def answer(self, choice: Choice[Any]) -> Any:
        return answers.decide(self.values, choice)

"""The bot of `clash`, as the engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.bots.clash import answers, turn
from simulator.bots.clash.memo import Memo
from simulator.fight.actions import Action
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.rules.clash.clashes import AimChoice
from simulator.rules.clash.damage import KnockoutChoice
from simulator.rules.clash.defenses import DefenseChoice
from simulator.rules.clash.position import PositionChoice
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.two_weapons import InterruptChoice


class SystemBot(Bot):
    """Plays each fighter by its plan."""

    def __init__(self, rules: Rules) -> None:
        self.memo = Memo(rules.budget)

    def act(self, fight: Fight, me: Fighter) -> Action:
        assert isinstance(me, Combatant)
        return turn.basic(self.memo, fight, me) if me.plan.basic else turn.default(self.memo, fight, me)

    def answer(self, choice: Choice[Any]) -> Any:
        if isinstance(choice, AimChoice):
            return answers.aim(self.memo, choice.fight, choice.me, choice.attacker)
        if isinstance(choice, DefenseChoice):
            return answers.guard(choice.me, choice.attacker, choice.threat)
        if isinstance(choice, KnockoutChoice):
            return answers.mercy(choice.fight, choice.me, choice.fallen)
        if isinstance(choice, PositionChoice):
            return answers.position(choice.fight, choice.me, bool(choice.rest))
        if isinstance(choice, InterruptChoice):
            return answers.interrupt(self.memo, choice.fight, choice.me, choice.mover, choice.weapons)
        return super().answer(choice)

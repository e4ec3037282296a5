"""The one interface behind which every bot stands. The bots themselves are in `simulator.bots`."""

from __future__ import annotations

from typing import Any

from simulator.fight.actions import Action
from simulator.fight.choices import Choice, Chooser
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


class Bot(Chooser):
    """Plays the fighters of one scene, each by its plan. It changes nothing, and draws no dice."""

    def act(self, fight: Fight, me: Fighter) -> Action:
        """The next action of the fighter whose turn it is. It is legal, and uses something up or ends the turn."""
        raise NotImplementedError

    def advise(self, choice: Choice[Any]) -> Any:
        """The answer to tag as best for a person; None for no tag."""
        return self.answer(choice)

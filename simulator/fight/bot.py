"""The one interface behind which every bot stands. The bots themselves are in `simulator.bots`."""

from __future__ import annotations

from typing import Any

from simulator.fight.actions import Action
from simulator.fight.choices import Choice, Chooser
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


class Bot(Chooser):
    """Plays the fighters of one scene, each by its plan. It changes nothing, and draws no dice."""

    def act(self, fight: Fight, me: Fighter) -> Action:
        """The next action of the fighter whose turn it is. It is legal, and uses something up or ends the turn."""
        raise NotImplementedError

    def advise(self, choice: Choice[Any]) -> Any:
        """The answer to tag as best for a person; None for no tag."""
        return self.answer(choice)

    # Only a bot that searches writes the rest.

    def searches_for(self, id: int) -> bool:
        """Whether this fighter's decisions take a search, and its answers come from `search`."""
        return False

    def search(self, before: Fight, action: Action, tape: tuple[tuple[str, str, int | str], ...]) -> str:
        """The name of its answer to the choice that is open after `tape`, in the step that `action` began."""
        raise NotImplementedError

    def table_for(self, fight: Fight, table: Table, action: Action) -> Table:
        """The table on which to play the next step of a fight that nobody watches."""
        return table

    def without_search(self) -> Bot:
        """The bot that plays where a search would be too slow."""
        return self

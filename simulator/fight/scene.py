# not compiled
"""A checked scene, ready to play."""

from __future__ import annotations

import attrs

from simulator.board import Board
from simulator.fight.bot import Bot
from simulator.fight.encounter import Encounter
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.system import System
from simulator.schema import Data


def party_of(document: Data) -> str:
    """The players' side, or else the first; nothing in a scene without fighters."""
    return str(document.get("players") or next((each["side"] for each in document["fighters"]), ""))


@attrs.frozen(eq=False)
class Scene:
    """The document of a scene, with the rules and the bot that are bound to it."""

    document: Data = attrs.field(repr=False)
    """The scene as clean plain data, with no defaults filled in. Treat it as read-only."""
    name: str
    description: str
    system: System = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
    bot: Bot = attrs.field(repr=False)
    warnings: tuple[str, ...] = ()

    @property
    def board(self) -> Board:
        """The map."""
        return self.rules.board

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The fighters as set up; a fighter's id is its place here."""
        return self.rules.entries

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides' names, in the order in which they first appear."""
        return self.rules.sides

    @property
    def party(self) -> str:
        """The players' side, or else the first."""
        return party_of(self.document)

    @property
    def encounter(self) -> Encounter:
        """Its groups, areas, goals and staging."""
        return self.rules.encounter

    def start(self, seed: int = 0) -> Fight:
        """The starting position, before the first round."""
        return self.rules.new_fight(seed)

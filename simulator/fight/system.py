# not compiled
"""What a rule system declares about itself, and the scene that it is asked to play."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from simulator.board import Board
from simulator.fight.rules import Rules
from simulator.fight.state import Entry, Fight
from simulator.schema import Catalogue, Data, Field, Kind

MAX_ROUNDS = Field(
    "max_rounds", Kind.INT, "Round cap", 50, "A fight still undecided after this many rounds is a draw.", 1, 1000
)
"""The setting that every system lists."""


@attrs.frozen
class Overlay:
    """A view of the board that a system offers for one fighter."""

    key: str
    label: str
    shortcut: str
    legend: tuple[tuple[str, str], ...]
    """What each style of mark means here, as (style, text)."""


REACH = Overlay("reach", "Reach", "R", (("reach", "Reach"), ("past", "Only past an ally or barrier")))
THREAT = Overlay("threat", "Threat", "T", (("threat", "Enemies that reach the cell"),))


@attrs.frozen
class Order:
    """Something that a line of a bot's plan can call for."""

    key: str
    label: str
    slot: str
    """The decision that it settles, such as "target", "turn" or "reaction"."""


@attrs.frozen(eq=False)
class System:
    """A rule system. Forms, prompts, overlays and commands are built from this alone."""

    key: str
    title: str
    summary: str
    settings: tuple[Field, ...]
    sheet: tuple[Field, ...]
    catalogues: tuple[Catalogue, ...]
    overlays: tuple[Overlay, ...]
    conditions: tuple[str, ...]
    """Those that the GM can give and lift."""
    orders: tuple[Order, ...]
    """Its own plan orders, beyond those of `simulator.bots.plans`."""
    odds_flags: tuple[Field, ...]
    """The flags of `meleelab odds`, "reaction" among them."""
    counters: tuple[tuple[str, str], ...]
    """What its rules pass to `Table.count`, as (key, label)."""
    check_sheet: Callable[[Data], list[str]]
    """Takes a complete sheet. Raises `InputError`, with the sheet's key as its field, or returns warnings."""
    check_settings: Callable[[Data], list[str]]
    """The same for complete settings."""
    make_rules: Callable[[Board, tuple[Entry, ...], Data], Rules]
    """Binds the system to a board, fighters and complete settings."""


@attrs.frozen(eq=False)
class Scene:
    """A checked scene, ready to play."""

    document: Data = attrs.field(repr=False)
    """The scene as clean plain data, with no defaults filled in. Treat it as read-only."""
    name: str
    description: str
    system: System = attrs.field(repr=False)
    rules: Rules = attrs.field(repr=False)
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

    def start(self, seed: int = 0) -> Fight:
        """The starting position, before the first round."""
        return self.rules.new_fight(seed)

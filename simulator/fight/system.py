# not compiled
"""What a rule system declares about itself.

The functions that it declares take a `Fight` and the system's own kind of `Fighter`, which are `Any` here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import attrs

from simulator.board import Board
from simulator.fight.actions import Action, ActionRule
from simulator.fight.conditions import Condition
from simulator.fight.display import Mark, Offer, Preview, Question, Status
from simulator.fight.house_fields import HouseTerms
from simulator.fight.saves import Saves
from simulator.fight.scene_data import Entry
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
    marks: Callable[[Any, Any, Any], list[Mark]]
    """Takes the fight, the fighter, and the one that acts on it or None."""
    stream: Callable[[Any, Any], Iterator[Mark | None]] | None = None
    """For an overlay that takes a while: the same marks one at a time, with None where a window may pause."""


@attrs.frozen
class Order:
    """Something that a line of a bot's plan can call for."""

    key: str
    label: str
    slot: str
    """The decision that it settles, such as "target", "turn" or "reaction"."""
    is_trick: bool = False
    """It calls for something in place of damage, so it cannot finish a foe."""


@attrs.frozen
class WeaponSkills:
    """Where a sheet says how skilled a fighter is with a weapon, so that a build can change weapons fairly."""

    hands: tuple[str, ...]
    """The keys that hold the weapons whose use takes a skill, main hand first."""
    weapon_key: str
    """The weapon's key that names its skill or, without a `sheet_key`, that is true for a skilled owner."""
    sheet_key: str = ""
    """The sheet's key that lists or scores skills by those names."""
    shield_key: str = ""
    """The weapon's key that marks a shield, if shields take no skill."""


@attrs.frozen
class Display:
    """How a system is put to people. None of these functions changes a fight."""

    offers: Callable[[Any, Any, Any], list[Offer]]
    """The system's part of a fighter's menu, aimed at a target or None. `menu.offers` fills in the refusals."""
    preview: Callable[[Any, Any, Action], Preview]
    """The odds, modifiers and marks of a fighter's action; for an illegal one, at most marks."""
    questions: dict[str, Callable[[Any], Question]]
    """By topic: the wording and odds of a `Choice`."""
    status: Callable[[Any, Any], Status]
    stat_block: Callable[[Any], list[tuple[str, str]]]
    """Takes a fighter as it starts."""
    aftermath: Callable[[Any], list[Offer]] = lambda fight: []
    """What can be done once a fight is over, each with its doer as `action.target`."""
    path_marks: Callable[[Any, Any, tuple[int, ...]], list[Mark]] = lambda fight, me, path: []
    """Warnings to draw on a fighter's path before it is taken."""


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
    conditions: tuple[Condition, ...]
    actions: dict[str, ActionRule]
    """By kind, with the moves and doors of `moves.ACTIONS`."""
    weapon_skills: WeaponSkills
    display: Display
    saves: Saves
    orders: tuple[Order, ...]
    """Its own plan orders, beyond those of `simulator.bots.plans`."""
    odds_flags: tuple[Field, ...]
    """The flags of `meleelab odds`, "reaction" among them."""
    odds: Callable[[Any, Any, Any, Data], Data]
    """The result of `meleelab odds`, from a fight that it may change, the attacker, the target and complete flags."""
    counters: tuple[tuple[str, str], ...]
    """What its rules pass to `Table.count`, as (key, label)."""
    check_sheet: Callable[[Data], list[str]]
    """Takes a complete sheet. Raises `InputError`, with the sheet's key as its field, or returns warnings."""
    check_settings: Callable[[Data], list[str]]
    """The same for complete settings."""
    make_rules: Callable[[System, Board, tuple[Entry, ...], Data], Any]
    """Its subclass of `Rules`, which binds it to a board, fighters and complete settings."""
    make_advice: Callable[[Any], Any]
    """Its subclass of `Advice`, which takes those rules."""
    house_terms: HouseTerms = attrs.Factory(HouseTerms)
    lists: Data = attrs.Factory(dict)
    """A scene's house rules and open lists, complete. Only the `system` of a scene that has some holds any."""

    @property
    def given_conditions(self) -> tuple[str, ...]:
        """The names of the conditions that the GM can give and lift."""
        return tuple(condition.name for condition in self.conditions if condition.given)

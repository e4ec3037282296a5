"""The seam between the shared engine and a rule system."""

from __future__ import annotations

from typing import Any

from simulator.board import EPSILON, Board
from simulator.fight import moves, reach
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Offer, Preview, Question, Status
from simulator.fight.guides import Guides
from simulator.fight.state import Entry, Fight, Fighter, Plan
from simulator.fight.tables import Table
from simulator.fight.zones import Zones


class Seat:
    """The part of an `Entry` that each new fight reads, in a form that is quick to read when compiled."""

    def __init__(self, entry: Entry, side: int) -> None:
        self.name: str = entry.name
        self.side = side
        self.cell: int = entry.cell
        self.size: int = entry.size
        self.plan: Plan = entry.plan


class Rules:
    """A system bound to one scene. It holds what never changes in a fight, and caches that alter no result."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        self.board = board
        self.entries = entries
        self.settings = settings
        self.max_rounds: int = settings["max_rounds"]
        self.sides: tuple[str, ...] = tuple(dict.fromkeys([entry.side for entry in entries]))
        self.seats = [Seat(entry, self.sides.index(entry.side)) for entry in entries]
        self.largest = max([1, *[seat.size for seat in self.seats]])
        self.least_move = board.cell_m - EPSILON
        """Fewer metres than this buy no step."""
        self.item_names: list[str] = []
        """By item id. A system adds each item that a sheet carries."""
        self.starting_wear: tuple[int, ...] = ()
        self.guides = Guides(board, {seat.size for seat in self.seats})
        self.zones = Zones(board)

    # State

    def new_fighter(self, id: int) -> Fighter:
        """Fighter `id` as a fight begins."""
        raise NotImplementedError

    def new_fight(self, seed: int) -> Fight:
        """The starting position."""
        return Fight(self, [self.new_fighter(id) for id in range(len(self.seats))], seed)

    def refresh(self, fight: Fight, me: Fighter) -> None:
        """Work out a fighter's unsaved fields again, after its saved ones were set from outside."""

    # Rounds and turns

    def begin_round(self, fight: Fight, table: Table) -> None:
        """Set `fight.order`, and renew what lasts a round. Fighters who are dying belong in the order too."""
        raise NotImplementedError

    def end_round(self, fight: Fight, table: Table) -> None:
        """Whatever happens once all have had their turn."""

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Give a fighter who is not down its movement and actions."""
        raise NotImplementedError

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Whatever ends with a turn."""

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        """The turn of a fighter who is down but not dead."""

    def spent(self, fight: Fight, me: Fighter) -> bool:
        """Whether the turn ends by itself, as nothing is left to do. A turn that begins with an action is played."""
        return me.actions == 0 and me.move_left < self.least_move

    # Movement

    def held(self, fight: Fight, me: Fighter) -> str:
        """Why a fighter cannot move at all, if so."""
        return ""

    def allowance(self, fight: Fight, me: Fighter) -> tuple[float, float]:
        """The metres that it can still move this turn: and yet attack, and by giving up everything else."""
        raise NotImplementedError

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        """Take `cost` metres, which are within its allowance, from its movement, dashing if need be."""
        raise NotImplementedError

    def move(self, fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
        """Carry out a legal move. A system in which moves can be interrupted calls `moves.walk` for each leg."""
        moves.walk(fight, table, me, path)

    def path_marks(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Mark]:
        """Warnings to draw on a path before it is taken."""
        return []

    # The system's own actions

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str:
        """Why `me` cannot take this action; empty if it can. Once the fight is over, `me` is `action.target`."""
        raise NotImplementedError

    def act(self, fight: Fight, table: Table, me: Fighter, action: Action) -> None:
        """Carry out a legal action."""
        raise NotImplementedError

    def reach_of(self, fight: Fight, me: Fighter) -> tuple[float, int]:
        """The reach of its main hand in metres, and whether that is `reach.SHORT`, `LONG` or `MISSILE`."""
        raise NotImplementedError

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """Whether `me` could ever harm `foe` at the greatest possible damage; see `turns.can_meet` for terrain."""
        raise NotImplementedError

    # Bots

    def think(self, fight: Fight, me: Fighter) -> Action:
        """A bot's next action, which must be legal and must use something up, or end the turn. It changes nothing."""
        raise NotImplementedError

    def decide(self, fight: Fight, me: Fighter, topic: str, about: object) -> int:
        """A bot's answer to `Table.choose`."""
        raise NotImplementedError

    # People

    def ask(self, fight: Fight, me: Fighter, topic: str, about: object) -> Question:
        """The wording and odds of a `Table.choose`. It changes nothing."""
        raise NotImplementedError

    def offers(self, fight: Fight, me: Fighter, target: Fighter | None) -> list[Offer]:
        """The system's part of the turn's menu, aimed at `target`. `menu.offers` fills in the refusals."""
        raise NotImplementedError

    def aftermath(self, fight: Fight) -> list[Offer]:
        """What can be done once the fight is over, each with its doer as `action.target`."""
        return []

    def preview(self, fight: Fight, me: Fighter, action: Action) -> Preview:
        """The odds, modifiers and marks of one of the system's actions; for an illegal one, at most marks."""
        raise NotImplementedError

    def overlay(self, fight: Fight, key: str, me: Fighter, other: Fighter | None = None) -> list[Mark]:
        """The marks of a declared overlay for `me`; `other` is the fighter that acts on it, if one is known."""
        if key == "threat":
            return reach.threat_marks(fight, me)
        distance, mode = self.reach_of(fight, me)
        return reach.reach_marks(fight, me, distance, mode) if key == "reach" else []

    def status(self, fight: Fight, me: Fighter) -> Status:
        """A fighter's present state, in words."""
        raise NotImplementedError

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        """A fighter's sheet, as (label, text) lines."""
        raise NotImplementedError

    def odds(self, fight: Fight, me: Fighter, target: Fighter, flags: dict[str, Any]) -> dict[str, Any]:
        """The result of `meleelab odds`, given the declared flags, complete. `fight` may be changed."""
        raise NotImplementedError

    # The GM, and runs of fights

    def set_hp(self, fight: Fight, table: Table, me: Fighter, hp: int) -> None:
        """Set HP, from 0 to `max_hp`, putting the fighter down or bringing it back as that demands."""
        raise NotImplementedError

    def set_condition(self, fight: Fight, me: Fighter, condition: str, on: bool) -> None:
        """Give or lift a declared condition."""
        raise NotImplementedError

    def after_overrule(self, fight: Fight, table: Table) -> None:
        """Tidy up after any change by the GM, such as a hold between fighters who are now apart."""

    def conditions(self) -> tuple[str, ...]:
        """The conditions that `set_condition` takes, as `Status.conditions` spells them."""
        raise NotImplementedError

    def carry_over(self, fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
        """Bring the wounds and wear of `was`, at the end of `earlier`, to `me`, with the same sheet, at the start.

        One who was down stays down. `earlier` may belong to another scene of this system.
        """
        raise NotImplementedError

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        """A rest after `carry_over`, before the fight starts: the living recover, and repair what they can."""
        raise NotImplementedError

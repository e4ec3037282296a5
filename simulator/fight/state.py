"""The state of a fight between two steps."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

import attr
import attrs

from simulator.board import Board

if TYPE_CHECKING:
    from simulator.fight.rules import Rules


class Plan:
    """How a bot plays a fighter: as the `basic` baseline, or as the default bot under optional orders."""

    def __init__(self, basic: bool = False, lines: tuple[tuple[str, str, str], ...] = ()) -> None:
        self.basic = basic
        self.lines = lines
        """(condition, slot, order). For each slot, the first line whose condition holds is followed."""


@attrs.frozen(eq=False)
class Entry:
    """A fighter as the scene sets it up."""

    name: str
    side: str
    cell: int
    size: int
    plan: Plan
    sheet: dict[str, Any]
    """The system's keys, complete."""
    player: bool = False
    """It is on the players' side."""
    hidden: bool = False
    picture: str = ""


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Fighter:
    """What changes about a fighter. Each system adds its own fields in a subclass.

    Every field is copied with the fight. Fields that hold numbers, text or tuples of these are also saved, so the
    rest must be constant, or be something that `Rules.refresh` works out again. No field is changed in place.
    """

    id: int
    name: str
    side: int
    size: int
    plan: Plan
    cell: int
    hp: int
    max_hp: int
    down: bool
    dead: bool
    main: int
    """The item in the main hand, or -1."""
    off: int
    move_left: float
    moved: bool
    """It has used some of this turn's movement."""
    odd: bool
    """It has taken an odd number of diagonal steps this turn."""
    actions: int
    dealt: int
    taken: int
    hp_removed: int
    """The HP that the damage which it dealt really took."""
    overkill: int
    """Its damage beyond what put each target down."""

    def __init__(self, id: int, rules: Rules, hp: int) -> None:
        seat = rules.seats[id]
        self.id = id
        self.name = seat.name
        self.side = seat.side
        self.size = seat.size
        self.plan = seat.plan
        self.cell = seat.cell
        self.hp = hp
        self.max_hp = hp
        self.down = False
        self.dead = False
        self.main = -1
        self.off = -1
        self.move_left = 0.0
        self.moved = False
        self.odd = False
        self.actions = 0
        self.dealt = 0
        self.taken = 0
        self.hp_removed = 0
        self.overkill = 0


_FIELDS: Final[dict[type, tuple[tuple[str, ...], Callable[[Any], Any]]]] = {}


def fields_of(fighter: Fighter) -> tuple[tuple[str, ...], Callable[[Any], Any]]:
    """The names of a fighter's fields, and a function that reads them all."""
    kind: Any = type(fighter)
    if kind not in _FIELDS:
        names = tuple([str(field.name) for field in attrs.fields(kind)])
        _FIELDS[kind] = (names, attrgetter(*names))
    return _FIELDS[kind]


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Fight:
    """Everything that a step can change. A fight that has been handed out is never changed: steps work on a copy."""

    rules: Rules
    board: Board
    fighters: list[Fighter]
    shut: int
    """The mask of doors that are shut."""
    ground: tuple[tuple[int, int], ...]
    """Dropped items, as (item, cell)."""
    wear: tuple[int, ...]
    """A number for each item, whose meaning is the system's."""
    round: int
    order: tuple[int, ...]
    turn: int
    """The place in `order`."""
    actor: int
    """Whose turn it is; -1 before the start and after the end."""
    tick: int
    """Turns begun so far."""
    luck: int
    """Drawn each round. Bots break ties with it, so that their thinking never draws dice."""
    seed: int
    draws: int
    """How much of the seed's stream has been used."""
    attacks: int
    over: bool
    winner: int
    """The winning side, or -1."""
    reason: str
    """Why it is a draw."""
    occupant: dict[int, Fighter]
    """Who stands on each cell. Fighters who are down are left out."""
    shaken: bool
    """Someone has gone down since the end of the fight was last looked for."""
    enemies: list[list[Fighter]]
    """By side: its enemies who are not down. Each list is replaced, never changed."""

    def __init__(self, rules: Rules, fighters: list[Fighter], seed: int) -> None:
        self.rules = rules
        self.board = rules.board
        self.fighters = fighters
        self.shut = rules.board.shut
        self.ground = ()
        self.wear = rules.starting_wear
        self.round = 0
        self.order = ()
        self.turn = 0
        self.actor = -1
        self.tick = 0
        self.luck = 0
        self.seed = seed
        self.draws = 0
        self.attacks = 0
        self.over = False
        self.winner = -1
        self.reason = ""
        self.shaken = True
        self.occupant = {}
        self.enemies = []
        self.index()

    def copy(self) -> Fight:
        """A fight that can be changed without touching this one."""
        twins = []
        for fighter in self.fighters:
            twin = self.rules.new_fighter(fighter.id)
            names, read = fields_of(fighter)
            for name, value in zip(names, read(fighter)):  # noqa: B905 - `strict` is slow when compiled
                setattr(twin, name, value)
            twins.append(twin)
        other = Fight(self.rules, twins, self.seed)
        for name in FIGHT_FIELDS:
            setattr(other, name, getattr(self, name))
        return other

    def share_with(self, earlier: Fight) -> None:
        """Reuse the fighters of `earlier` that have not changed, which keeps a long history small."""
        for fighter in self.fighters:
            read = fields_of(fighter)[1]
            if read(fighter) == read(earlier.fighters[fighter.id]):
                self.fighters[fighter.id] = earlier.fighters[fighter.id]
        self.index()

    def index(self) -> None:
        """Work out again who stands where."""
        self.occupant = {}
        standing = [fighter for fighter in self.fighters if not fighter.down]
        for fighter in standing:
            self._enter(fighter)
        self.enemies = [[other for other in standing if other.side != side] for side in range(len(self.rules.sides))]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Its enemies who are not down. The list is shared: do not change it."""
        return self.enemies[fighter.side]

    def place(self, fighter: Fighter, cell: int) -> None:
        """Put a fighter on a cell that has room for it."""
        if fighter.down:
            fighter.cell = cell
        elif fighter.size == 1:
            del self.occupant[fighter.cell]
            self.occupant[cell] = fighter
            fighter.cell = cell
        else:
            self._leave(fighter)
            fighter.cell = cell
            self._enter(fighter)

    def set_down(self, fighter: Fighter, down: bool = True) -> None:
        """Take a fighter out of the fight, or bring it back."""
        if fighter.down == down:
            return
        fighter.down = down
        self.shaken = True
        if not down:
            self.index()
            return
        self._leave(fighter)
        for side in range(len(self.enemies)):
            if side != fighter.side:
                rest = self.enemies[side].copy()
                rest.remove(fighter)
                self.enemies[side] = rest

    def is_free(self, fighter: Fighter, cell: int) -> bool:
        """Whether nobody else stands in the footprint that `fighter` would have on `cell`."""
        if fighter.size == 1:
            other = self.occupant.get(cell)
            return other is None or other is fighter
        for part in self.board.footprint(cell, fighter.size):
            other = self.occupant.get(part)
            if other is not None and other is not fighter:
                return False
        return True

    def drop(self, item: int, cell: int) -> None:
        """Lay an item on the ground."""
        self.ground = (*self.ground, (item, cell))

    def lift(self, item: int) -> None:
        """Take an item off the ground."""
        self.ground = tuple([lying for lying in self.ground if lying[0] != item])

    def lies_at(self, item: int) -> int:
        """The cell where an item lies, or -1."""
        for lying, cell in self.ground:
            if lying == item:
                return cell
        return -1

    def _enter(self, fighter: Fighter) -> None:
        if fighter.size == 1:
            self.occupant[fighter.cell] = fighter
        else:
            for part in self.board.footprint(fighter.cell, fighter.size):
                self.occupant[part] = fighter

    def _leave(self, fighter: Fighter) -> None:
        if fighter.size == 1:
            del self.occupant[fighter.cell]
        else:
            for part in self.board.footprint(fighter.cell, fighter.size):
                del self.occupant[part]


FIGHT_FIELDS: Final = (
    *("shut", "ground", "wear", "round", "order", "turn", "actor", "tick"),
    *("luck", "seed", "draws", "attacks", "over", "winner", "reason"),
)
"""With its fighters, the whole state of a fight. The other fields follow from these."""

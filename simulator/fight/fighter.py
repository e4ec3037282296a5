"""What changes about a fighter in every system."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Final

import attr
import attrs

from simulator.fight.conditions import NONE, Affliction, Conditions
from simulator.fight.scene_data import Plan, SceneData

# Ways to be out of the fight without being down.
WAITING: Final = "yet to arrive"
FLED: Final = "fled"
SURRENDERED: Final = "surrendered"
BEATEN: Final = "beaten"
"""Its side has lost by a goal."""
ABSENT: Final = "absent"
"""The GM has removed it, or has yet to bring it in."""
AWAY: Final = (WAITING, FLED, SURRENDERED, BEATEN, ABSENT)

ASLEEP: Final = 1_000_000
"""As `acts_from`: its group has not woken."""


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Fighter:
    """One fighter's state. Each system adds its own fields in a subclass, and lists those to be saved.

    Every field is copied with the fight, so no value in one is ever changed in place.
    """

    id: int
    name: str
    side: int
    size: int
    plan: Plan
    cell: int
    hp: int
    max_hp: int
    in_fight: bool
    """It takes turns, can be attacked and fills its cells. Being down is one way not to be in the fight."""
    down: bool
    dead: bool
    away: str
    """One of `AWAY`, or empty."""
    acts_from: int
    """The first round in which it takes turns."""
    fleeing: bool
    hidden: bool
    """From the players' view. It changes no rule."""
    harmed_at: int
    """The `Fight.tick` at which an area last hurt it."""
    harmed_by: tuple[int, ...]
    """The areas that did so then."""
    main: int
    """The item in the main hand, or -1."""
    off: int
    ready: tuple[int, ...]
    """Items that are not in hand, but quick to draw."""
    pack: tuple[int, ...]
    """Items that take an action to get out."""
    reach: float
    """How far its main hand strikes, in metres. `Rules.refresh` keeps this and `mode` up to date."""
    mode: int
    """`reach.SHORT`, `LONG` or `MISSILE`."""
    afflictions: tuple[Affliction, ...]
    conditions: Conditions
    """What its afflictions come to."""
    held_by: int
    """The fighter who has a hold on it, or -1."""
    move_left: float
    moved: bool
    """It has used some of this turn's movement."""
    odd: bool
    """It has taken an odd number of diagonal steps this turn."""
    actions: int
    rules_used: tuple[int, ...]
    """The place of a house rule with a limit, for each time that it has used one this round."""
    dealt: int
    taken: int
    hp_removed: int
    """The HP that the damage which it dealt really took."""
    overkill: int
    """Its damage beyond what put each target down."""

    def __init__(self, id: int, scene: SceneData, hp: int) -> None:
        seat = scene.seats[id]
        self.id = id
        self.name = seat.name
        self.side = seat.side
        self.size = seat.size
        self.plan = seat.plan
        self.cell = seat.cell
        self.hp = hp
        self.max_hp = hp
        self.in_fight = True
        self.down = False
        self.dead = False
        self.away = ""
        self.acts_from = 0
        self.fleeing = False
        self.hidden = seat.hidden
        self.harmed_at = -1
        self.harmed_by = ()
        self.main = -1
        self.off = -1
        self.ready = ()
        self.pack = ()
        self.reach = 0.0
        self.mode = 0
        self.afflictions = ()
        self.conditions = NONE
        self.held_by = -1
        self.move_left = 0.0
        self.moved = False
        self.odd = False
        self.actions = 0
        self.rules_used = ()
        self.dealt = 0
        self.taken = 0
        self.hp_removed = 0
        self.overkill = 0

    @property
    def is_asleep(self) -> bool:
        """Whether its group has yet to wake."""
        return self.acts_from == ASLEEP

    def endurance(self) -> int:
        """The damage that would put it down."""
        return self.hp

    def spell_m(self) -> float:
        """The range of a spell that is stronger than its weapons; 0 if it has none."""
        return 0.0


_FIELDS: Final[dict[type, tuple[tuple[str, ...], Callable[[Any], Any]]]] = {}


def fields_of(fighter: Fighter) -> tuple[tuple[str, ...], Callable[[Any], Any]]:
    """The names of a fighter's fields, and a function that reads them all."""
    kind: Any = type(fighter)
    if kind not in _FIELDS:
        names = tuple([str(field.name) for field in attrs.fields(kind)])
        _FIELDS[kind] = (names, attrgetter(*names))
    return _FIELDS[kind]

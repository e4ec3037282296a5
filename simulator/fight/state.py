"""The two halves of a fight, which refer to each other: `Fight` is what changes, and `Rules` is what does not."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

import attr

from simulator.board import Board
from simulator.fight import triggers
from simulator.fight.actions import OFF, Action, ActionRule
from simulator.fight.checks import Means, Modifiers
from simulator.fight.conditions import Condition
from simulator.fight.display import Mark, Status
from simulator.fight.fighter import Fighter, fields_of
from simulator.fight.guides import Guides
from simulator.fight.harm import Harm
from simulator.fight.scene_data import Entry, SceneData
from simulator.fight.system import System
from simulator.fight.tables import Table


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Fight:
    """Everything that a step can change. A fight that has been handed out is never changed: steps work on a copy."""

    rules: Rules
    board: Board
    fighters: list[Fighter]
    shut: int
    """The mask of doors that are shut."""
    known_doors: int
    """The mask of secret doors that have been found."""
    ground: tuple[tuple[int, int], ...]
    """Dropped items, as (item, cell)."""
    damaged: tuple[int, ...]
    broken: tuple[int, ...]
    """Items that are gone for good."""
    round: int
    order: tuple[int, ...]
    usual_order: tuple[int, ...]
    """The order as the system set it, while a staged one is in use; otherwise empty."""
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
    attacks_before: int
    """As this round began."""
    quiet: int
    """How many rounds in a row, before this one, had no attack."""
    over: bool
    winner: int
    """The winning side, or -1."""
    reason: str
    """How the result came about."""
    beaten: tuple[int, ...]
    """In a fight with goals: the sides that were out of it when its end was last looked for."""
    occupant: dict[int, Fighter]
    """Who stands on each cell. Only those in the fight count."""
    shaken: bool
    """Someone has left the fight since its end was last looked for."""
    in_free_attack: bool
    """A free attack is under way. This is never so between steps."""
    enemies: list[list[Fighter]]
    """By side: its enemies who are in the fight. Each list is replaced, never changed."""
    standing: list[int]
    """By side: how many of it are in the fight."""

    def __init__(self, rules: Rules, fighters: list[Fighter], seed: int) -> None:
        self.rules = rules
        self.board = rules.board
        self.fighters = fighters
        self.shut = rules.board.shut
        self.known_doors = 0
        self.ground = ()
        self.damaged = rules.damaged_at_start
        self.broken = ()
        self.round = 0
        self.order = ()
        self.usual_order = ()
        self.turn = 0
        self.actor = -1
        self.tick = 0
        self.luck = 0
        self.seed = seed
        self.draws = 0
        self.attacks = 0
        self.attacks_before = 0
        self.quiet = 0
        self.over = False
        self.winner = -1
        self.reason = ""
        self.beaten = ()
        self.shaken = True
        self.in_free_attack = False
        self.occupant = {}
        self.enemies = []
        self.standing = []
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
        standing = [fighter for fighter in self.fighters if fighter.in_fight]
        for fighter in standing:
            self._enter(fighter)
        self.enemies = [[other for other in standing if other.side != side] for side in range(len(self.rules.sides))]
        self.standing = [len(standing) - len(enemies) for enemies in self.enemies]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Its enemies who are in the fight. The list is shared: do not change it."""
        return self.enemies[fighter.side]

    def barred_to(self, fighter: Fighter) -> int:
        """The mask of shut doors that it cannot open."""
        seat = self.rules.seats[fighter.id]
        return (seat.barred | seat.secret & ~self.known_doors) & self.shut

    def guides_for(self, fighter: Fighter) -> Guides:
        """The guides, and with them the `ways`, that it can follow as the doors now are."""
        return self.rules.guides_without(self.barred_to(fighter)) if self.rules.hindered else self.rules.guides

    def place(self, fighter: Fighter, cell: int) -> None:
        """Put a fighter on a cell that has room for it."""
        if not fighter.in_fight:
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
        """Put a fighter down, which takes it out of the fight, or bring it back."""
        fighter.down = down
        self.set_in_fight(fighter, not down)

    def set_in_fight(self, fighter: Fighter, in_fight: bool) -> None:
        """Take a fighter out of the fight, for whatever reason, or bring it in."""
        if fighter.in_fight == in_fight:
            return
        fighter.in_fight = in_fight
        self.shaken = True
        if in_fight:
            self.index()
            return
        self._leave(fighter)
        self.standing[fighter.side] -= 1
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
    *("shut", "ground", "damaged", "broken", "round", "order", "turn", "actor", "tick"),
    *("known_doors", "usual_order", "beaten"),
    *("luck", "seed", "draws", "attacks", "attacks_before", "quiet", "over", "winner", "reason"),
)
"""With its fighters, the whole state of a fight. The other fields follow from these."""


Attachment = Callable[[Fight, Table, Fighter, Fighter | None], None]
"""A rule that runs at a trigger. It is given the fighter whose trigger it is, and the other one concerned, if any."""
RollRule = Callable[[Fight, str, Fighter, Fighter, Means | None], Modifiers]
"""A rule that modifies rolls. It is given ATTACK_ROLL or DEFENSE_ROLL, who rolls, its opponent, and the means."""


class Rules(SceneData):
    """A system bound to one scene. A system's subclass writes the methods that have no body here."""

    def __init__(self, system: System, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(board, entries, settings)
        self.system = system
        self.actions: dict[str, ActionRule] = system.actions
        self.conditions: dict[str, Condition] = {condition.name: condition for condition in system.conditions}
        self.attached: list[list[Attachment]] = [[] for _ in range(triggers.COUNT)]
        """By trigger."""
        self.roll_rules: list[RollRule] = []
        self.house_rules: list[Any] = []
        """Those that are switched on, each a `house_rules.HouseRule`."""
        self.has_written_damage = False
        """Some rule of the user's deals damage, of which `can_hurt` knows nothing."""
        self.at_start: list[Callable[[Fight], None]] = []
        """What is done to each new fight."""

    # What a system must write

    def new_fighter(self, id: int) -> Fighter:
        """Fighter `id` as a fight begins."""
        raise NotImplementedError

    def begin_round(self, fight: Fight, table: Table) -> None:
        """Set `fight.order`, and renew what lasts a round. Fighters who are dying belong in the order too."""
        raise NotImplementedError

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Give a fighter its movement and actions. The engine then lets its conditions take their toll."""
        raise NotImplementedError

    def movement_left(self, me: Fighter) -> tuple[float, float]:
        """The metres that it could still move this turn: and yet attack, and by giving up everything else."""
        raise NotImplementedError

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        """Take `cost` metres, which are within its allowance, from its movement, dashing if need be."""
        raise NotImplementedError

    def take_damage(self, fight: Fight, table: Table, harm: Harm) -> bool:
        """Take damage off its target, and log that. True if the target must fall. Only `damage.deal` calls this."""
        raise NotImplementedError

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """Whether `me` could ever harm `foe` at the greatest possible damage; see `reach.can_meet` for terrain."""
        raise NotImplementedError

    def push(self, fight: Fight, table: Table, me: Fighter, other: Fighter, metres: float) -> None:
        """The system's shove. This and the next three are its ways of carrying out `effects.Effects`."""
        raise NotImplementedError

    def disarm(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        """Make `other` lose its weapon, with no roll to keep it."""
        raise NotImplementedError

    def grapple(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        """Give `me` a hold on `other`, with no roll, if the two can have one."""
        raise NotImplementedError

    def free_attack(self, fight: Fight, table: Table, me: Fighter, other: Fighter, hand: str) -> None:
        """One attack at no cost, if `other` is in reach. It cannot grant another."""
        raise NotImplementedError

    # What a system may write

    def refresh(self, fight: Fight, me: Fighter) -> None:
        """Work out a fighter's unsaved fields again, after its hands, items or conditions have changed."""

    def weapon_of(self, me: Fighter, action: Action) -> tuple[str, int]:
        """The name of what an attack is made with, which is empty for bare hands, and its mode."""
        item = me.off if action.hand == OFF else me.main
        return self.item_names[item] if item >= 0 else "", me.mode

    def renew_action(self, me: Fighter) -> None:
        """Before a further turn in one round: give back what `begin_turn` does not."""

    def action_refusal(self, me: Fighter) -> str:
        """Why a fighter cannot spend an action on one of the shared ones, such as using an item."""
        return "" if me.actions else f"{me.name} has no action left"

    def spend_action(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Pay for such an action."""
        me.actions -= 1

    def means(self, me: Fighter) -> Means:
        """What its main hand attacks with."""
        return Means(me.reach, me.mode)

    def melee_reach(self, me: Fighter) -> tuple[float, int]:
        """How far and in which mode it strikes in melee, which is what its free attack would reach."""
        return me.reach, me.mode

    def end_round(self, fight: Fight, table: Table) -> None:
        """Whatever happens once all have had their turn."""

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Whatever ends with a turn."""

    def spent(self, fight: Fight, me: Fighter) -> bool:
        """Whether the turn ends by itself, as nothing is left to do. A turn that begins with an action is played."""
        return me.actions == 0 and me.move_left < self.least_move

    def fall(self, fight: Fight, table: Table, me: Fighter) -> None:
        """Set and log what becomes of a fighter who has just gone down. Without this, it is dead."""
        me.dead = True

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        """The turn of a fighter who is down but not dead."""

    def revive(self, me: Fighter) -> None:
        """Clear the system's own marks of dying from a fighter who has been given HP."""

    def carry_over(self, me: Fighter, was: Fighter) -> None:
        """Bring the system's own wounds from `was`, at the end of one fight, to `me`, at the start of the next."""

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        """What a rest between two fights restores. Without this, nothing."""

    # What the engine provides

    def new_fight(self, seed: int) -> Fight:
        """The starting position."""
        fight = Fight(self, [self.new_fighter(id) for id in range(len(self.seats))], seed)
        for prepare in self.at_start:
            prepare(fight)
        return fight

    def attach(self, trigger: int, rule: Attachment) -> None:
        """Let a rule run at every such trigger."""
        self.attached[trigger].append(rule)

    def held(self, me: Fighter) -> str:
        """Why a fighter cannot move at all, if so."""
        return "" if me.conditions.moves else f"{me.name} {me.conditions.why_stuck()}"

    def allowance(self, me: Fighter) -> tuple[float, float]:
        """Its `movement_left`, unless it cannot move at all."""
        return self.movement_left(me) if me.conditions.moves else (0.0, 0.0)

    def status(self, fight: Fight, me: Fighter) -> Status:
        """A fighter's present state, in words."""
        status = self.system.display.status(fight, me)
        if me.away:
            return Status(status.gear, "", (me.away,))
        part = "" if me.down else "unaware" if me.is_asleep else "fleeing" if me.fleeing else ""
        return attr.evolve(status, conditions=(part, *status.conditions)) if part else status

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        """A fighter's sheet, as (label, text) lines."""
        seat = self.seats[id]
        further = [("Items", ", ".join([each.name for each in seat.supplies])), ("Tags", ", ".join(seat.tags))]
        return self.system.display.stat_block(self.new_fighter(id)) + [line for line in further if line[1]]

    def overlay(self, fight: Fight, key: str, me: Fighter, other: Fighter | None = None) -> list[Mark]:
        """The marks of a declared overlay for `me`; `other` is the fighter that acts on it, if one is known."""
        return {overlay.key: overlay for overlay in self.system.overlays}[key].marks(fight, me, other)

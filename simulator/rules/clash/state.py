"""What changes about a fighter in this system."""

from __future__ import annotations

from typing import cast

import attr

from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.rules.clash.armory import Armory
from simulator.rules.clash.stances import DAZED, Stance


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Clasher(Fighter):  # type: ignore[override]
    """A fighter. Call `restance` after changing its hands, `flags` or `ward`."""

    armory: Armory
    stance: Stance
    flags: int
    """Its conditions, as the bits of `stances`."""
    response: bool
    """This round's Response is unspent."""
    charge_from: int
    """The cell where the move that it is making began, or -1."""
    grip: int
    """The other fighter in its grapple, or -1."""
    ward: int
    ward_until: int
    """The last round of the ward."""
    pack: tuple[int, ...]
    """The items that it carries but has not prepared."""
    struck: int
    """The `tick` of the last turn on which it attacked for damage."""
    wary: bool
    """It has been seen to shake off blindness. Bots read this; no rule does."""
    unconscious: bool
    """It was knocked out, so it is down without dying."""

    def __init__(self, id: int, rules: Rules, armory: Armory) -> None:
        stance = armory.starts[id]
        Fighter.__init__(self, id, rules, stance.profile.pool * stance.profile.wounds)
        self.main = armory.mains[id]
        self.off = armory.offs[id]
        self.armory = armory
        self.stance = stance
        self.flags = 0
        self.response = True
        self.charge_from = -1
        self.grip = -1
        self.ward = 0
        self.ward_until = 0
        self.pack = armory.packs[id]
        self.struck = 0
        self.wary = False
        self.unconscious = False

    def restance(self) -> None:
        """Work out `stance` again."""
        armory = self.armory
        main, off = armory.item(self.main, self.id), armory.item(self.off, self.id)
        self.stance = armory.pool.stance(self.stance.profile, main, off, self.flags, self.ward)

    def set_flag(self, flag: int, on: bool) -> None:
        """Give or lift conditions."""
        self.flags = self.flags | flag if on else self.flags & ~flag
        self.stance = self.stance.with_flags(self.flags)

    def can_respond(self) -> bool:
        """Whether it can spend a Response now."""
        return self.response and not self.flags & DAZED

    def wounds_taken(self) -> int:
        """How many of its pools are empty."""
        return (self.max_hp - self.hp) // self.stance.profile.pool

    def end_move(self) -> None:
        """Give up what is left of the move that it is making."""
        self.move_left = 0.0
        self.charge_from = -1
        self.odd = False


def fighter(fight: Fight, id: int) -> Clasher:
    """The fighter with this id."""
    found = fight.fighters[id]
    assert isinstance(found, Clasher)
    return found


def everyone(fight: Fight) -> list[Clasher]:
    """All the fighters."""
    return cast("list[Clasher]", fight.fighters)


def foes_of(fight: Fight, me: Clasher) -> list[Clasher]:
    """The enemies of `me` who are not down."""
    return cast("list[Clasher]", fight.enemies[me.side])


class Threat:
    """All that a defender knows of an attack: never its aim, and its Defense only once both aims are chosen."""

    def __init__(self, attacker: Clasher, defense: int, interrupts: bool) -> None:
        self.attacker = attacker
        self.defense = defense
        self.interrupts = interrupts
        """It stops the defender in the middle of a move."""

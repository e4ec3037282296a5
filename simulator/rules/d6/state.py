"""What changes about a `d6` fighter, and the small steps that change it."""

from __future__ import annotations

from typing import Final

import attr

from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.rules.d6.conditions import BLEEDING, ENCOUNTER, ENSNARED, NEXT_ACTION, TIMED
from simulator.rules.d6.sheets import Grip, Sheet

NEVER: Final = -1
LAPSED: Final = -2
"""With NEVER, in place of a `span`: no score stands."""


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Combatant(Fighter):  # type: ignore[override]
    """A fighter under these rules. Its `actions` are the round's: they are kept from one round's start to the next."""

    sheet: Sheet
    grip: Grip
    """Its main hand."""
    defense: int
    armor: int
    wounds: int
    mp: int
    swings: int
    """The attacks left of an attack action that it has begun."""
    had_turn: bool
    """Its turn has begun this round."""
    score: int
    score_at: int
    """The `span` for which its defense score stands. This and `parry_at` are NEVER until it has been attacked."""
    parry: int
    parry_at: int
    flags: int
    """Every condition that it is in."""
    fresh: int
    """Those that last until it has acted."""
    fading: int
    """Those that lift when the next round begins."""
    lasting: int
    """Those that last for the encounter."""
    unhealed: int
    """Those that last until it is healed."""
    bleeds_from: int
    waking: bool
    """It is unconscious, and this is the turn that it loses."""
    snared_by: int
    dies_after: int
    """The round at whose end it dies; 0 if it is not dying."""
    attacked: tuple[int, ...]
    """Whom it has attacked this round."""
    attacked_before: tuple[int, ...]
    slipped: tuple[int, ...]
    """The enemies who have had their chance at it as it moved this turn."""
    used: tuple[int, ...]
    """When each of its abilities last worked."""
    dodges: int
    tended: tuple[int, ...]
    """The allies whom it has tried to stabilise since the fight ended."""

    def __init__(self, id: int, rules: Rules, sheet: Sheet) -> None:
        super().__init__(id, rules, sheet.hp)
        self.main = sheet.main
        self.off = sheet.off
        self.actions = 1
        self.sheet = sheet
        self.grip = sheet.first_grip
        self.defense = sheet.first_defense
        self.armor = sheet.armor
        self.wounds = 0
        self.mp = sheet.mp
        self.swings = 0
        self.had_turn = False
        self.score = 0
        self.score_at = NEVER
        self.parry = 0
        self.parry_at = NEVER
        self.flags = 0
        self.fresh = 0
        self.fading = 0
        self.lasting = 0
        self.unhealed = 0
        self.bleeds_from = 0
        self.waking = False
        self.snared_by = -1
        self.dies_after = 0
        self.attacked = ()
        self.attacked_before = ()
        self.slipped = ()
        self.used = sheet.unused
        self.dodges = 0
        self.tended = ()

    def rearm(self) -> None:
        """Work out again what follows from the items in its hands."""
        self.grip = self.sheet.grip(self.main)
        self.defense = self.sheet.defense(self.main, self.off)

    def spend_action(self) -> None:
        """Use the round's action."""
        self.actions = 0
        if self.fresh:
            self.fade(~BLEEDING)

    def fade(self, effects: int) -> None:
        """It has now acted with these effects, so those that last one action will lift with the next round."""
        self.fading |= self.fresh & effects
        self.fresh &= ~effects

    def suffer(self, effect: int, duration: int, round: int) -> None:
        """Take on a timed effect. The same effect twice counts once, for the longer time."""
        if effect == BLEEDING and not self.flags & BLEEDING:
            self.bleeds_from = round + 1
        self.flags |= effect
        if duration == NEXT_ACTION:
            self.fresh |= effect
        elif duration == ENCOUNTER:
            self.lasting |= effect
        else:
            self.unhealed |= effect

    def recount(self) -> None:
        """Bring `flags` into line with the durations."""
        self.flags = self.flags & ~TIMED | self.fresh | self.fading | self.lasting | self.unhealed

    def lift(self, effects: int) -> None:
        """End conditions, however long they were to last."""
        self.flags &= ~effects
        self.fresh &= ~effects
        self.fading &= ~effects
        self.lasting &= ~effects
        self.unhealed &= ~effects
        if effects & ENSNARED:
            self.snared_by = -1

    def endurance(self) -> int:
        """The damage, after soak, that puts it down."""
        return self.armor + self.hp + self.sheet.wound_limit - self.wounds


def combatant(fighter: Fighter) -> Combatant:
    """A fighter of a `d6` fight, as what it is."""
    assert isinstance(fighter, Combatant)
    return fighter


def span(fight: Fight, me: Combatant) -> int:
    """The turn, or the round, for which a score rolled now stands."""
    return fight.round if me.sheet.settings.scores_last_round else fight.tick

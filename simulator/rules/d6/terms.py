"""The words of `d6`: its actions and kinds of roll, and what a guard, a called shot and a tactic are."""

from __future__ import annotations

from typing import Final

from simulator.fight.checks import Modifier, Modifiers
from simulator.fight.effects import NO_EFFECTS, Effects

PERSONAL_SPACE_M: Final = 2.0

# Actions
ATTACK: Final = "attack"
"""At `target` with `hand`. `option` is the called shot, `amount` the row of its part, and `text` a precise mark."""
DODGE: Final = "dodge"
RUN: Final = "run"
STAND: Final = "stand"
BREAK_FREE: Final = "break_free"
PICK_UP: Final = "pick_up"
"""Take `item` into the main hand."""
STABILISE: Final = "stabilise"
"""Tend `target`."""
TEND: Final = "tend"
"""After the fight, `target` tends the fighter whose id is `item`."""

# Kinds of roll, besides those of every system. A parry is both an ATTACK_ROLL and a DEFENSE_ROLL.
ACTION_ROLL: Final = "action"
"""Any check that wounds count on."""
DEFENSE_CHECK: Final = "defense check"
"""A DEFENSE_ROLL that is not a parry."""

# What sets off an ability's reaction
PARRY_WON: Final = "parry_won"
DEFENSE_HELD: Final = "defense_held"
DAMAGED: Final = "damaged"
ALLY_DAMAGED: Final = "ally_damaged"
ENEMY_CLOSES: Final = "enemy_closes"
NO_TRIGGER: Final = "none"


class Guard:
    """A way to meet an attack."""

    def __init__(self, key: str, *, is_parry: bool = False, stands: bool = False) -> None:
        self.key = key
        self.is_parry = is_parry
        self.stands = stands
        """It was rolled against an earlier attack."""


DEFEND: Final = Guard("defend")
DEFEND_WITH_MP: Final = Guard("defend_with_mp")
PARRY: Final = Guard("parry", is_parry=True)
NEW_GUARDS: Final = (DEFEND, DEFEND_WITH_MP, PARRY)
STANDING_SCORE: Final = Guard("standing_score", stands=True)
STANDING_PARRY: Final = Guard("standing_parry", is_parry=True, stands=True)


class Shot:
    """What an attack is aimed at, and what that does to its check."""

    def __init__(self, key: str, modifiers: Modifiers) -> None:
        self.key = key
        self.modifiers = modifiers
        self.is_called = key != ""


VITAL_PENALTY: Final = Modifier("vital shot", bonus=-2)
_CALLED: Final = Modifier("called shot", advantage=-1)
UNCALLED: Final = Shot("", ())
PART: Final = Shot("part", (_CALLED,))
ROLLED: Final = Shot("rolled", (_CALLED,))
PRECISE: Final = Shot("precise", (_CALLED,))
VITAL: Final = Shot("vital", (VITAL_PENALTY, _CALLED))
SHOTS: Final = {shot.key: shot for shot in (UNCALLED, PART, ROLLED, PRECISE, VITAL)}


class NamedEffect:
    """What a tactic or a called shot does. Its `name` is what the target then is, such as "disarmed"."""

    def __init__(self, name: str, meaning: str, then: Effects, is_timed: bool = False) -> None:
        self.name = name
        self.meaning = meaning
        self.then = then
        self.is_timed = is_timed
        """The GM picks how long it lasts."""


NO_EFFECT: Final = NamedEffect("none", "", NO_EFFECTS)


class Tactic:
    """What a skilled wielder can do with a weapon on a hit. `tactics` lists them."""

    def __init__(self, key: str, effect: NamedEffect, *, is_resisted: bool = False, is_extra: bool = False) -> None:
        self.key = key
        self.name = key.title()
        self.effect = effect
        self.is_resisted = is_resisted
        """A Mighty check that reaches the attack total stops it."""
        self.is_extra = is_extra
        """It comes on top of damage, where other tactics take its place."""

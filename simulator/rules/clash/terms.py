"""The words of `clash`: its actions, kinds of aim and of roll, and what a Defense, a threat and a Maneuver are."""

from __future__ import annotations

from typing import Final

from simulator.fight.effects import Effects

# Actions
ATTACK: Final = "attack"
"""A Clash with `target` for the aim `option`. It may add `others`, or the `cell` at the centre of its area."""
CHARGE: Final = "charge"
"""A move along `path`, and then an attack as part of it."""
TWO_WEAPONS: Final = "two_weapons"
"""An attack for Damage that costs the Response."""
FINISH: Final = "finish"
"""A blow at a `target` who is down."""
WARD: Final = "ward"
"""Put the ward of the Gift `option` on `target`."""
ESCAPE: Final = "escape"
RELEASE: Final = "release"
READY: Final = "ready"
"""Take `item`, from the pack or the ground, in the hand `option`."""
AREA: Final = "area"
"""The `text` of an attack that must have a `cell`."""

ACTIONS_PER_TURN: Final = 2

# Kinds of roll, besides those of every system
CLASH_ROLL: Final = "clash"
"""Either side's Test in a Clash or an escape."""
REFLEX_ROLL: Final = "reflex"
VIGOR_ROLL: Final = "vigor"
WILL_ROLL: Final = "will"


class AimKind:
    """One of the four things that a fighter can aim for."""

    def __init__(self, name: str) -> None:
        self.name = name


DAMAGE: Final = AimKind("Damage")
POSITION: Final = AimKind("Position")
MANEUVER: Final = AimKind("Maneuver")
MAGIC: Final = AimKind("Magic")


class Defense:
    """What a defender Tests with. `score` is the figure on its sheet, and names the kind of roll as well."""

    def __init__(self, number: int, key: str, name: str, score: str) -> None:
        self.number = number
        self.key = key
        self.name = name
        self.score = score


REFLEX: Final = Defense(0, "reflex", "Reflex", REFLEX_ROLL)
VIGOR: Final = Defense(1, "vigor", "Vigor", VIGOR_ROLL)
WILL: Final = Defense(2, "will", "Will", WILL_ROLL)
SHIELD: Final = Defense(3, "shield", "Reflex behind a shield", REFLEX_ROLL)
CHANNEL: Final = Defense(4, "channel", "Attunement", "attunement")
DEFENSE_COUNT: Final = 5


class Threat:
    """What an attack calls for: one Defense, or the defender's pick of several."""

    def __init__(self, defenses: list[Defense]) -> None:
        self.defenses = defenses
        self.name = " or ".join([defense.name for defense in defenses])
        self.leaves_a_choice = len(defenses) > 1
        self.allows_shield = REFLEX in defenses


AGAINST_REFLEX: Final = Threat([REFLEX])
AGAINST_VIGOR: Final = Threat([VIGOR])
AGAINST_WILL: Final = Threat([WILL])
AGAINST_REFLEX_OR_VIGOR: Final = Threat([REFLEX, VIGOR])
THREATS: Final = {
    "reflex": AGAINST_REFLEX,
    "vigor": AGAINST_VIGOR,
    "will": AGAINST_WILL,
    "reflex_or_vigor": AGAINST_REFLEX_OR_VIGOR,
}
"""By the `defense` of a Gift or a user's Maneuver."""


class Maneuver:
    """An aim that hampers the loser. `maneuvers` lists them."""

    def __init__(
        self,
        key: str,
        name: str,
        then: Effects,
        meaning: str = "",
        *,
        plural: str = "",
        prowess: str = "strength",
        threat: Threat = AGAINST_REFLEX_OR_VIGOR,
        at_range: bool = False,
    ) -> None:
        self.key = key
        self.name = name
        self.then = then
        self.meaning = (
            meaning or then.words or (name if then.condition is None else then.condition.meaning or then.condition.verb)
        )
        """What it does to the loser, in words."""
        self.plural = plural or name
        """What a batch's tallies call it."""
        self.prowess = prowess
        self.threat = threat
        self.at_range = at_range
        """It also reaches as far as the main hand shoots."""

# not compiled
"""What the engine hands to a front end. All text here is plain text, and may hold users' own words."""

from __future__ import annotations

import attrs

from simulator.fight.actions import Action
from simulator.wording import percent, rounded


@attrs.frozen
class Event:
    """One sentence of the log, with what an animation needs."""

    kind: str
    """round, turn, move, attack, roll, damage, down, flight, door, note, gm or end. The log adds idle."""
    text: str
    who: int = -1
    target: int = -1
    cells: tuple[int, ...] = ()
    """move and flight: every cell passed, from the start. attack: the two ends of the line."""
    amount: int = 0
    """damage: the HP that `who` lost. round: its number."""
    notable: bool = False
    """A critical, a broken weapon and the like, for the log to stress."""
    gist: str = ""
    """What it adds to its attack's summary, where its kind does not say: "a miss"."""
    upkeep: bool = False
    """It came as turns and rounds passed, and so is no part of the action before it."""
    overlay: str = ""
    """The key of the overlay for `who` that shows the cells at stake: where it may go, or its weapon may land."""


@attrs.frozen
class Mark:
    """One thing drawn on the board.

    | style | meaning | further fields |
    |---|---|---|
    | reach | a cell within reach | |
    | past | a cell reached only past an ally or barrier | |
    | threat | a cell that enemies reach | `value` and `label`: how many |
    | evade | a cell where a free move can end | `value`: enemies that reach it; `note` names them |
    | scatter | a landing cell | `value`: its chance; `label`: as a percentage |
    | charge | a cell that a charge can strike | |
    | area | a cell of an area | |
    | target | a target of an area | |
    | main | the main target | |
    | provoke | a step that draws an attack | `label` |
    | line | a blow from `cell` to `to` | `label` names what it passes |
    | blocked | a blow from `cell` to `to` that cannot be made | `label` says why; `stops` |
    | danger | a cell that can be moved to | `value` and `label`: the mean damage from enemies as they stand |
    | danger-moving | the same cell | the same, if they move first |
    """

    style: str
    cell: int
    label: str = ""
    value: float = 0.0
    to: int = -1
    note: str = ""
    hazard: str = ""
    """What an area would do here, if one would: "Brazier deals d6". The note has it too, and the label a "!"."""
    stops: tuple[str, ...] = ()
    """The names of the things on a blocked line that stop the blow, as `crossings` gives them."""


@attrs.frozen
class Odds:
    """The exact consequences of one option."""

    figures: tuple[tuple[str, str], ...] = ()
    """Headline numbers, ready to show: ("Hit", "40.5%")."""
    damage: tuple[tuple[int, float], ...] = ()
    """The chance of each amount of damage to the one attacked, 0 included."""
    lethal: int = 0
    """The damage that puts the one attacked down."""
    damage_back: tuple[tuple[int, float], ...] = ()
    """The same for the attacker, where the defender can hurt it."""
    lethal_back: int = 0


@attrs.frozen
class Preview:
    """What an action or an answer would bring."""

    odds: Odds | None = None
    modifiers: tuple[str, ...] = ()
    """Each names its source: "Disfavor: off hand"."""
    marks: tuple[Mark, ...] = ()
    risk: tuple[str, float] | None = None
    """The attacker's chance of going down by a reply that the odds leave out, after its condition: "if countered"."""


@attrs.frozen
class Offer:
    """An entry in the menu of the fighter whose turn it is."""

    action: Action
    label: str
    detail: str = ""
    refusal: str = ""
    """Why it cannot be done now; empty if it can."""
    group: str = ""
    """Offers of one group, such as "Stunts", fold away under that heading."""
    aim: str = ""
    """What a click on the board must still supply: "cell" (`action.cell`) or "others" (`action.others`)."""
    amount_label: str = ""
    """If set, the user may choose `action.amount`, from 0 to `amount_most`."""
    amount_most: int = 0
    text_label: str = ""
    """If set, the user may type `action.text`."""
    spends: bool = False
    """It uses up more than other actions of its kind, as a throw does the weapon."""
    is_free: bool = False
    """It takes no action, although others of its kind do."""


@attrs.frozen
class Option:
    """One answer to a question."""

    value: str
    """Its name among the `Choice.answers`."""
    label: str
    detail: str = ""
    refusal: str = ""
    preview: Preview | None = None
    cell: int = -1
    """If set, a click on this cell gives the answer."""
    best: bool = False
    """The bot would give this answer."""
    figures: tuple[tuple[str, str], ...] = ()
    """Figures other than odds: ("MP left", "2")."""


@attrs.frozen
class Question:
    """A choice that the rules put to a fighter, or to the GM, in the middle of a step."""

    who: int
    title: str
    detail: str
    options: tuple[Option, ...]
    marks: tuple[Mark, ...] = ()
    gm: bool = False
    defends: bool = False
    """In its options' odds, the one attacked is `who`."""
    topic: str = ""


@attrs.frozen
class DiceRequest:
    """Dice that wait to be typed in."""

    who: int
    why: str
    notation: str
    sides: tuple[int, ...]
    """The size of each die still needed. An exploding die may bring a further request."""
    goal: str = ""
    """The number to beat, in a sentence; empty if the roll has none."""


@attrs.frozen
class Status:
    """A fighter as the roster and its token show it."""

    gear: str
    note: str = ""
    """A word or two on its turn: "may react"."""
    conditions: tuple[str, ...] = ()
    badge: str = ""
    """A short figure for the token, such as a standing defense score."""
    details: tuple[tuple[str, str], ...] = ()
    """Further changing figures, as (label, text)."""
    reserve: str = ""
    """What it has left to spend, apart from HP: "2 MP"."""


def faces_text(faces: list[int]) -> str:
    """Some faces of a die, given in rising order: "1 or 10 to 12"."""
    firsts = [face for face in faces if face - 1 not in faces]
    lasts = [face for face in faces if face + 1 not in faces]
    runs = [str(first) if first == last else f"{first} to {last}" for first, last in zip(firsts, lasts, strict=True)]
    return " or ".join(runs) or "no roll"


def mean_of(chances: dict[int, float]) -> float:
    """The mean of a distribution."""
    return sum([value * chance for value, chance in chances.items()], 0.0)


def at_least(chances: dict[int, float], least: int) -> float:
    """The chance of `least` or more."""
    return sum([chance for value, chance in chances.items() if value >= least], 0.0)


def damage_odds(
    damage: dict[int, float],
    lethal: int,
    back: dict[int, float] | None = None,
    lethal_back: int = 0,
    further: tuple[tuple[str, str], ...] = (),
) -> Odds:
    """The usual figures of an attack, from the damage to its target and, if any, `back` to its attacker."""
    figures = [
        ("Hit", percent(at_least(damage, 1))),
        ("Mean", rounded(mean_of(damage))),
        ("Down", percent(at_least(damage, max(lethal, 1)))),
    ]
    returned: tuple[tuple[int, float], ...] = ()
    if back is not None and at_least(back, 1) > 0:
        returned = tuple(sorted(back.items()))
        figures += [("Hit back", percent(at_least(back, 1))), ("Mean back", rounded(mean_of(back)))]
    return Odds(tuple(figures) + further, tuple(sorted(damage.items())), lethal, returned, lethal_back)

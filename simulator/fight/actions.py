"""What a fighter, or the GM, does in one step."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

import attr
from mypy_extensions import mypyc_attr

START: Final = "start"
END: Final = "end"
MOVE: Final = "move"
"""To `cell`, along `path` if one is given. It opens the doors on the way, and dashes if it must."""
DOOR: Final = "door"
"""Open or shut door number `item`."""
RECOVER: Final = "recover"
"""End the condition `option`, which lasts until its bearer spends an action."""
USE_ITEM: Final = "use_item"
"""Use `item`, which is not a weapon."""
GM_HP: Final = "gm_hp"
"""Set the HP of `target` to `amount`."""
GM_PLACE: Final = "gm_place"
"""Put `target` on `cell`."""
GM_CONDITION: Final = "gm_condition"
"""Give `target` the condition `option` (`amount` 1) or lift it (`amount` 0)."""
GM_ENTER: Final = "gm_enter"
"""Bring `target`, who is away, onto `cell`. `files.reinforcing` does this with a fighter whom the scene lacks."""
GM_REMOVE: Final = "gm_remove"
"""Take `target` off the map."""
GM_HIDE: Final = "gm_hide"
"""Hide `target` from the players (`amount` 1) or reveal it (`amount` 0)."""
GM_WAKE: Final = "gm_wake"
"""Wake the group of `target`."""
GM_ORDER: Final = "gm_order"
"""Make `others`, which rearranges `Fight.order`, the order of turns."""
GM_DOOR: Final = "gm_door"
"""Open or shut door number `item`, even a locked one."""
GM_MAKE_UP: Final = "gm_make_up"
"""Give `target` the condition whose recipe is `text`, from `house_conditions.recipe_of`. GM_CONDITION lifts it."""
GM_ROLL: Final = "gm_roll"
"""Give the next roll of `target` Advantage (`amount` 1), Disadvantage (-1) or neither (0)."""
GM_KINDS: Final = (
    GM_HP,
    GM_PLACE,
    GM_CONDITION,
    GM_MAKE_UP,
    GM_ROLL,
    GM_ENTER,
    GM_REMOVE,
    GM_HIDE,
    GM_WAKE,
    GM_ORDER,
    GM_DOOR,
)

# Hands. A system may add others, such as a throw.
MAIN: Final = "main"
OFF: Final = "off"


@mypyc_attr(free_list_len=1, acyclic=True)
@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Action:
    """One step's order. Each system adds its own kinds and says what the fields mean for them.

    Bots reuse actions, so never change one: `attrs.evolve` makes another.
    """

    kind: str
    target: int
    cell: int
    item: int
    option: str
    amount: int
    path: tuple[int, ...]
    others: tuple[int, ...]
    text: str
    hand: str

    def __init__(
        self,
        kind: str,
        target: int = -1,
        cell: int = -1,
        item: int = -1,
        option: str = "",
        amount: int = 0,
        path: tuple[int, ...] = (),
        others: tuple[int, ...] = (),
        text: str = "",
        hand: str = MAIN,
    ) -> None:
        self.kind = kind
        self.target = target
        self.cell = cell
        self.item = item
        self.option = option
        self.amount = amount
        self.path = path
        self.others = others
        self.text = text
        self.hand = hand


class ActionRule:
    """One kind of action.

    `refusal(fight, me, action)` says why it cannot be taken, or is empty. `perform(fight, table, me, action)` carries
    out a legal one. Once the fight is over, `me` is `action.target`.
    """

    def __init__(
        self, refusal: Callable[[Any, Any, Action], str], perform: Callable[[Any, Any, Any, Action], object]
    ) -> None:
        self.refusal = refusal
        self.perform = perform


END_TURN: Final = Action(END)


def move_along(path: tuple[int, ...]) -> Action:
    """A move along `path`, which leaves out the starting cell."""
    return Action(MOVE, -1, path[-1], -1, "", 0, path)

# not compiled
"""A fight's events as entries of the log: one for each attack, and one for each sentence between attacks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import attrs

from simulator.fight.actions import END, GM_KINDS
from simulator.fight.display import Event
from simulator.fight.session import Moment
from simulator.fight.state import Fight
from simulator.wording import capitalised

_PARTS_OF_AN_ATTACK = ("roll", "damage", "down", "note", "flight", "move", "door")


@attrs.frozen
class LogEntry:
    """An attack with all that came of it, or a single sentence."""

    events: tuple[Event, ...]
    first_moment: int
    last_moment: int
    """With `first_moment`: where it was written, on the timeline."""
    side: int = -1
    """The side of the fighter who acts, if one does."""
    outcome: str = ""
    """What came of an attack, in a sentence. It is empty until the attack is over."""

    @property
    def head(self) -> Event:
        """The event that opens it."""
        return self.events[0]

    @property
    def details(self) -> tuple[Event, ...]:
        """The rest of an attack: its rolls, and each thing that followed."""
        return self.events[1:]

    @property
    def summary(self) -> str:
        """The entry in one line."""
        return f"{self.head.text} {self.outcome}".rstrip()


def step_start(moments: Sequence[Moment], index: int) -> int:
    """The first moment of the step that the moment at `index` belongs to. No entry spans two steps."""
    while index > 0 and moments[index - 1].paused:
        index -= 1
    return index


def log_entries(
    moments: Sequence[Moment],
    start: int = 0,
    shown: Callable[[Fight, list[Event]], list[Event]] = lambda fight, events: events,
) -> Iterator[LogEntry]:
    """The log from the step that begins at `start`, in order. `shown` may drop a moment's events or reword them."""
    told: list[tuple[int, Event]] = []
    for index in range(start, len(moments)):
        moment = moments[index]
        events = [*_idle_turn(moments, index), *moment.events]
        told += [(index, event) for event in shown(moment.fight, events) if event.text]
        if not moment.paused or index == len(moments) - 1:
            yield from _step_entries(told, moments[max(start - 1, 0)].fight, bool(moment.paused))
            told, start = [], index + 1


def _idle_turn(moments: Sequence[Moment], index: int) -> list[Event]:
    """The sentence for a turn that ends at this moment with nothing done in it, if one does."""
    action = moments[index].action
    if action is None or action.kind != END or index == 0 or moments[index - 1].paused:
        return []
    fight = moments[index - 1].fight
    while (index := step_start(moments, index - 1)) > 0 and moments[index - 1].fight.tick == fight.tick:
        earlier = moments[index].action
        if earlier is not None and earlier.kind not in GM_KINDS:
            return []
    return [Event("idle", f"{fight.fighters[fight.actor].name} does nothing this turn.", fight.actor)]


def _step_entries(told: list[tuple[int, Event]], before: Fight, unfinished: bool) -> Iterator[LogEntry]:
    place = 0
    while place < len(told):
        first, head = told[place]
        events = [head]
        place += 1
        while head.kind == "attack" and place < len(told) and _continues(events, told[place][1], before.actor):
            events.append(told[place][1])
            place += 1
        settled = head.kind == "attack" and not (unfinished and place == len(told))
        side = before.fighters[head.who].side if head.who >= 0 and head.kind != "gm" else -1
        yield LogEntry(tuple(events), first, told[place - 1][0], side, _outcome(events, before) if settled else "")


def _continues(attack: list[Event], event: Event, actor: int) -> bool:
    """Whether an event is part of the attack before it, in the turn of `actor`."""
    head = attack[0]
    if event.upkeep != head.upkeep:
        return False
    if event.kind == "attack":  # A blow on several names each target before anything is rolled.
        return event.who == head.who and attack[-1].kind == "attack"
    if event.kind in ("move", "door") and event.who == head.target == actor:  # The move that it interrupted goes on.
        return False
    if event.kind == "roll" and any(each.kind == "down" and each.who == event.who for each in attack):
        return False
    return event.kind in _PARTS_OF_AN_ATTACK


def _outcome(attack: list[Event], fight: Fight) -> str:
    parts = [_gist(event, fight) for event in attack[1:]]
    text = "; ".join(part for part in parts if part) or "no damage"
    return f"{capitalised(text)}."


def _gist(event: Event, fight: Fight) -> str:
    """What an event adds to its attack's summary."""
    if event.gist:
        return event.gist
    if event.kind == "damage":
        return f"{event.amount or 'no'} damage to {fight.fighters[event.who].name}"
    stands_out = event.kind in ("down", "move") or (event.notable and event.kind != "roll")
    return event.text.removesuffix(".") if stands_out else ""

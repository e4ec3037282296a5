"""A recorded fight, cut into the pictures that an animation or a page shows one after another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from simulator.fight.display import Event
from simulator.fight.session import Moment
from simulator.fight.state import Fight
from ui.board.event_marks import is_move, moved


@attrs.frozen(eq=False)
class Beat:
    """One position, and what is told while it is on show."""

    fight: Fight
    events: tuple[Event, ...]
    marked: tuple[Event, ...]
    """The events whose marks are drawn: all of the step so far, as an attack may span several moments."""
    actor: int
    """Whose step it is. A step may end by passing the turn on."""
    done: float
    """The share of the fight that is over."""


def beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    """A beat for each moment. Where cells are at stake, one more shows them before the move or the flight."""
    before, earlier = moments[0].fight, tuple[Event, ...]()
    for number, moment in enumerate(moments, 1):
        events, done = moment.events, number / len(moments)
        cue = next((place for place, each in enumerate(events) if each.overlay), len(events))
        if cut := next((place for place in range(cue, len(events)) if events[place].kind in ("move", "flight")), 0):
            told = events[:cut]
            ahead = (attrs.evolve(events[cue], cells=()),) if cue == cut else ()
            then = moved(before, [(each.who, each.cells[-1]) for each in told if is_move(each)])
            yield Beat(then, told, earlier + told + ahead, before.actor, done)
        yield Beat(moment.fight, events[cut:], earlier + events, before.actor, done)
        before, earlier = moment.fight, earlier + events if moment.paused else ()

"""The marks that explain what has just happened: the line of each blow, and the cells that were at stake."""

from __future__ import annotations

from collections.abc import Sequence

from simulator.fight.display import Event, Mark
from simulator.fight.state import Fight
from ui.board.marks import MarkSet
from ui.board.overlays import overlay_marks


def event_marks(fight: Fight, events: Sequence[Event]) -> list[MarkSet]:
    """The marks of the events that led to `fight`. An overlay is worked out with everyone where they then stood."""
    overlays = {each.key: each for each in fight.rules.system.overlays}
    blows = [each for each in events if each.kind == "attack" and len(each.cells) > 1]
    layers = [MarkSet(Mark("line", each.cells[0], to=each.cells[-1]) for each in blows)]
    for place, event in enumerate(events):
        if event.overlay in overlays and event.who >= 0:
            then = moved(fight, [(each.who, each.cells[0]) for each in reversed(events[place:]) if is_move(each)])
            attacker = next((each.who for each in blows if each.target == event.who), None)
            layers.append(overlay_marks(then, overlays[event.overlay], event.who, attacker))
    return [marks for marks in layers if marks.marks]


def is_move(event: Event) -> bool:
    """Whether an event takes a fighter along its cells."""
    return event.kind == "move" and event.who >= 0 and bool(event.cells)


def moved(fight: Fight, places: Sequence[tuple[int, int]]) -> Fight:
    """A position, for drawing only, with these fighters on these cells."""
    if not places:
        return fight
    fight = fight.copy()
    for id, cell in places:
        x, y = fight.board.xy(cell)
        if fight.board.inside(x + fight.fighters[id].size - 1, y + fight.fighters[id].size - 1):
            fight.fighters[id].cell = cell
    fight.index()
    return fight

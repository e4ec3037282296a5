"""One fighter's hold on another, such as a grapple or a snare."""

from __future__ import annotations

from simulator.fight import afflictions, reach, triggers
from simulator.fight.conditions import Condition
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table


def captives(fight: Fight, holder: Fighter) -> list[Fighter]:
    """Those on whom a fighter has a hold."""
    return [other for other in fight.fighters if other.held_by == holder.id]


class Hold:
    """A system's kind of hold: the condition of the one held and, if it has one, that of the holder."""

    def __init__(self, held: Condition, holding: Condition | None = None) -> None:
        self.held = held
        self.holding = holding

    def lasts(self, fight: Fight, holder: Fighter, held: Fighter) -> bool:
        """Whether the hold can go on as things stand."""
        return reach.adjacent(fight, holder, held)

    def tell_end(self, table: Table, holder: Fighter, held: Fighter, cause: Fighter) -> None:
        """Log that a hold has ended because of what happened to one of the two."""
        table.note(f"The hold on {held.name} ends.", holder)

    def attach_to(self, rules: Rules) -> None:
        """A hold ends when either fighter goes down or leaves, or when the GM parts them."""
        rules.attach(triggers.DOWN, self.end_for)
        rules.attach(triggers.LEFT, self.end_for)
        rules.attach(triggers.OVERRULED, self.review)

    def binds(self, me: Fighter) -> bool:
        """Whether a fighter is held, or is tied up by holding someone."""
        return me.held_by >= 0 or (self.holding is not None and me.conditions.has(self.holding))

    def take(self, fight: Fight, holder: Fighter, held: Fighter) -> None:
        """Begin a hold, without a word."""
        held.held_by = holder.id
        afflictions.give(fight, held, self.held)
        if self.holding is not None:
            afflictions.give(fight, holder, self.holding)

    def release(self, fight: Fight, held: Fighter) -> None:
        """End the hold on a fighter, without a word."""
        if held.held_by >= 0 and self.holding is not None:
            afflictions.lift(fight, fight.fighters[held.held_by], self.holding)
        held.held_by = -1
        afflictions.lift(fight, held, self.held)

    def end_for(self, fight: Fight, table: Table, me: Fighter, other: Fighter | None = None) -> None:
        """End every hold that `me` has a part in."""
        for held in captives(fight, me):
            self._end(fight, table, held, me)
        if me.held_by >= 0:
            self._end(fight, table, me, me)

    def review(self, fight: Fight, table: Table, me: Fighter | None = None, other: Fighter | None = None) -> None:
        """End every hold that no longer `lasts`, or whose condition has been lifted."""
        for held in fight.fighters:
            if held.held_by < 0:
                continue
            holder = fight.fighters[held.held_by]
            if not held.conditions.has(self.held):
                self.release(fight, held)
            elif not self.lasts(fight, holder, held):
                self._end(fight, table, held, holder if holder.id < held.id else held)

    def _end(self, fight: Fight, table: Table, held: Fighter, cause: Fighter) -> None:
        holder = fight.fighters[held.held_by]
        self.release(fight, held)
        if table.logs:
            self.tell_end(table, holder, held, cause)

"""What a fighter's move sets off in an encounter: damage, falls, being seen, leaving, and reaching a goal."""

from __future__ import annotations

from simulator.fight import endings, groups, hazards
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.paths import Walk
from simulator.fight.state import Fight
from simulator.fight.tables import Table


class Passage:
    """One stretch of a move. Damage on the way is rolled first, so that only what may end a move breaks it in two."""

    def __init__(self, fight: Fight, me: Fighter) -> None:
        self.fight = fight
        self.me = me
        self.harms: list[Harm] = []
        self.seen: list[tuple[int, int]] = []
        """Each cell passed, with the doors that were then shut."""
        self._shut = fight.shut

    def on_foot(self, table: Table, path: tuple[int, ...]) -> int:
        """Pass along a legal path up to the first free cell on which the move might end; gives the steps taken."""
        fight, me = self.fight, self.me
        walk = Walk(fight, me)
        for steps, cell in enumerate(path, 1):
            before = walk.cell
            walk.go(cell)
            self.step(table, before, cell, walk.shut)
            may_fall = bool(self.harms) and sum([harm.amount for harm in self.harms]) >= me.hp
            if (may_fall or groups.can_leave(fight, me, cell) or endings.wins_on(fight, me, cell)) and fight.is_free(
                me, cell
            ):
                return steps
        return len(path)

    def step(self, table: Table, before: int, cell: int, shut: int) -> None:
        """Pass from one cell to another."""
        self.seen.append((cell, shut))
        if self.fight.rules.encounter.harmful:
            self.harms += hazards.roll(self.fight, table, self.me, hazards.entered(self.fight, self.me, before, cell))

    def end(self, table: Table) -> None:
        """The fighter has been put on the last cell."""
        fight, me = self.fight, self.me
        for cell, shut in self.seen:
            groups.look_at(fight, table, me, cell, shut)
        if fight.shut != self._shut or me.is_asleep:
            groups.look_around(fight, table)
        hazards.suffer(fight, table, self.harms)
        hazards.fall_if_over_pit(fight, table, me)
        groups.leave_if_out(fight, table, me)
        if endings.wins_on(fight, me, me.cell):
            fight.shaken = True


def after_shift(fight: Fight, table: Table, me: Fighter, start: int, path: tuple[int, ...]) -> None:
    """A fighter has been put at the end of a path from `start`, by a move that nothing cuts short."""
    if not (fight.rules.eventful and me.in_fight):
        return
    passage = Passage(fight, me)
    for before, cell in zip((start, *path), path, strict=False):
        passage.step(table, before, cell, fight.shut)
    passage.end(table)
    groups.look_around(fight, table)

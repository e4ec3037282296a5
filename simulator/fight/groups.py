"""Groups that sleep, wake, flee and surrender."""

from __future__ import annotations

from simulator.board import WALL, Board
from simulator.fight import triggers
from simulator.fight.attachments import fire
from simulator.fight.encounter import HALF_DOWN, LEADER_DOWN, ON_SIGHT, Group
from simulator.fight.fighter import ASLEEP, FLED, SURRENDERED, Fighter
from simulator.fight.paths import FAR, Goal, Into, Search
from simulator.fight.state import Fight
from simulator.fight.tables import Table

# Waking


def wake(fight: Fight, table: Table, me: Fighter, why: str) -> None:
    """Wake the group of a fighter, if it sleeps. It acts from the next round."""
    group = fight.rules.encounter.roles[me.id].group
    if group is None or me.acts_from != ASLEEP:
        return
    for id in group.members:
        fight.fighters[id].acts_from = fight.round + 1
    if table.logs:
        text = f"{why}: the group “{group.name}” wakes, and acts from round {fight.round + 1}."
        table.note(text, me, True, gist=f"“{group.name}” wakes")


def wake_attacked(fight: Fight, table: Table, attacker: Fighter, me: Fighter | None) -> None:
    """An attack wakes its target's group, whatever comes of it."""
    if me is not None and me.acts_from == ASLEEP:
        wake(fight, table, me, f"{me.name} is attacked")


def wake_hurt(fight: Fight, table: Table, me: Fighter, other: Fighter | None = None) -> None:
    """So does any harm to a member."""
    if me.acts_from == ASLEEP:
        wake(fight, table, me, f"{me.name} is hurt")


def _watchers(fight: Fight) -> list[Fighter]:
    found = []
    for group in fight.rules.encounter.groups:
        if group.wakes == ON_SIGHT and group.members and fight.fighters[group.members[0]].acts_from == ASLEEP:
            found += [fight.fighters[id] for id in group.members if fight.fighters[id].in_fight]
    return found


def _sees(fight: Fight, watcher: Fighter, cell: int, size: int, shut: int) -> bool:
    """Only walls and shut doors block sight."""
    board = fight.board
    for own in board.footprint(watcher.cell, watcher.size):
        for other in board.footprint(cell, size):
            if board.line(own, other, shut).obstacle != WALL:
                return True
    return False


def look_at(fight: Fight, table: Table, me: Fighter, cell: int, shut: int) -> None:
    """Wake those who see `me` on a cell that it passes, with the doors as they then are."""
    for watcher in _watchers(fight):
        if watcher.side != me.side and watcher.acts_from == ASLEEP and _sees(fight, watcher, cell, me.size, shut):
            wake(fight, table, watcher, f"{watcher.name} sees {me.name}")


def look_around(fight: Fight, table: Table) -> None:
    """Wake those who see any enemy."""
    for watcher in _watchers(fight):
        for foe in fight.foes(watcher):
            if watcher.acts_from == ASLEEP and _sees(fight, watcher, foe.cell, foe.size, fight.shut):
                wake(fight, table, watcher, f"{watcher.name} sees {foe.name}")


# Fleeing


def _has_lost_heart(fight: Fight, group: Group) -> bool:
    if group.flees == LEADER_DOWN:
        return bool(group.leaders) and all(fight.fighters[id].down for id in group.leaders)
    return group.flees == HALF_DOWN and 2 * sum([fight.fighters[id].down for id in group.members]) >= len(group.members)


def check_morale(fight: Fight, table: Table, fallen: Fighter, other: Fighter | None) -> None:
    """A fall may put the rest of the group to flight."""
    group = fight.rules.encounter.roles[fallen.id].group
    if group is None or not _has_lost_heart(fight, group):
        return
    members = [fight.fighters[id] for id in group.members]
    steady = [me for me in members if not (me.down or me.fleeing or me.away in (FLED, SURRENDERED))]
    for me in steady:
        me.fleeing = True
    if table.logs and steady:
        why = "its leader is down" if group.flees == LEADER_DOWN else "half of it is down"
        table.note(f"The group “{group.name}” flees, as {why}.", steady[0], True, gist=f"“{group.name}” flees")


class _Edge(Goal):
    """A position at the edge of the map."""

    def __init__(self, board: Board, size: int) -> None:
        self.board = board
        self.size = size

    def estimate(self, cell: int) -> float:
        board = self.board
        x, y = board.xs[cell], board.ys[cell]
        return min(x, y, board.width - self.size - x, board.height - self.size - y) * board.cell_m

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) == 0


def way_out(fight: Fight, me: Fighter) -> Goal:
    """Where a fighter can leave: in an exit or, on a map without any, at the edge."""
    exits = fight.rules.encounter.exit_cells
    return Into(fight.board, me.size, exits) if exits else _Edge(fight.board, me.size)


def can_leave(fight: Fight, me: Fighter, cell: int) -> bool:
    """Whether `me` would be gone as soon as it stood on `cell`."""
    return me.fleeing and me.conditions.moves and way_out(fight, me).met(cell, 0.0)


def leave_if_out(fight: Fight, table: Table, me: Fighter, other: Fighter | None = None) -> None:
    """A fleeing fighter who has got to a way out takes it."""
    if me.in_fight and can_leave(fight, me, me.cell):
        if table.logs:
            table.note(f"{me.name} has fled.", me, True)
        take_out(fight, table, me, FLED)


def leave_or_surrender(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    """As its turn starts, a fleeing fighter gives up if terrain, doors and enemies leave it no path out."""
    leave_if_out(fight, table, me)
    if me.in_fight and me.fleeing and Search(fight, me, FAR / 2, way_out(fight, me)).found < 0:
        if table.logs:
            table.note(f"{me.name} has no way out, and surrenders.", me, True)
        take_out(fight, table, me, SURRENDERED)


def take_out(fight: Fight, table: Table, me: Fighter, away: str) -> None:
    """Take a fighter out of the fight without putting it down."""
    me.away, me.fleeing = away, False
    fight.set_in_fight(me, False)
    fire(fight, table, triggers.LEFT, me)

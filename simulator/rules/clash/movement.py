"""Moves on a fighter's own turn: what they cost, who can interrupt them, and where a Charge can go."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import moves
from simulator.fight.paths import Goal, Search
from simulator.fight.reach import MISSILE, NO, between
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash.aims import MAIN, OFF, Aim
from simulator.rules.clash.clashing import clash
from simulator.rules.clash.names import INTERRUPT, PASS
from simulator.rules.clash.ranges import in_range
from simulator.rules.clash.stances import FLOORED, HELD, HOLDING
from simulator.rules.clash.state import Clasher, fighter


def farthest(me: Clasher) -> float:
    """The metres that it can still move this turn."""
    return 0.0 if me.flags & (FLOORED | HELD | HOLDING) else me.move_left + me.actions * me.stance.profile.pace


def pay(me: Clasher, cost: float) -> None:
    """Spend movement, taking an Action for each Pace that is begun."""
    while cost > me.move_left + EPSILON and me.actions > 0:
        me.actions -= 1
        me.move_left += me.stance.profile.pace
        me.charge_from = me.cell
    me.move_left = max(0.0, me.move_left - cost)
    me.moved = True


def melee_hands(fight: Fight, watcher: Clasher, mover: Clasher, cell: int) -> list[Aim]:
    """The weapons with which a two-weapon fighter would reach `mover` on `cell`."""
    found = []
    for code in (MAIN, OFF):
        aim = watcher.stance.aims[code]
        if (
            aim.mode != MISSILE
            and between(fight, watcher, watcher.cell, aim.reach, aim.mode, cell, mover.size, mover) != NO
        ):
            found.append(aim)
    return found


def interruptions(fight: Fight, me: Clasher, path: tuple[int, ...]) -> list[tuple[int, int]]:
    """Where a path leaves the reach of enemies who may strike at it, as (steps taken by then, enemy), in order."""
    found: list[tuple[int, int]] = []
    if not me.stance.pool.settings.interrupts:
        return found
    xs, ys = fight.board.xs, fight.board.ys
    for foe in fight.enemies[me.side]:
        assert isinstance(foe, Clasher)
        if not foe.stance.paired:
            continue
        near, x, y = foe.stance.arm_cells, xs[foe.cell], ys[foe.cell]
        if abs(xs[me.cell] - x) > near + len(path) or abs(ys[me.cell] - y) > near + len(path) or not foe.can_respond():
            continue
        last = -1
        for steps, cell in enumerate((me.cell, *path)):
            if -near <= xs[cell] - x <= near and -near <= ys[cell] - y <= near and melee_hands(fight, foe, me, cell):
                if fight.is_free(me, cell):
                    last = steps
            elif last >= 0:
                found.append((last, foe.id))
                break
    if len(found) > 1:
        turn = 1 if fight.luck & 1 else -1
        found = [(steps, id * turn) for steps, id in sorted([(steps, id * turn) for steps, id in found])]
    return found


def move(fight: Fight, table: Table, me: Clasher, path: tuple[int, ...]) -> bool:
    """Walk a legal path; false if an attack stopped the move short."""
    done = 0
    for steps, id in interruptions(fight, me, path):
        if steps > done:
            moves.walk(fight, table, me, path[done:steps])
            done = steps
        watcher = fighter(fight, id)
        if not melee_hands(fight, watcher, me, me.cell):
            continue
        code = table.choose(fight, watcher, INTERRUPT, me)
        if code == PASS:
            continue
        if me.charge_from < 0:
            pay(me, fight.board.cell_m)
            me.move_left += fight.board.cell_m
        watcher.response = False
        table.count("interrupt")
        if table.logs:
            table.note(f"{watcher.name} spends its Response to strike at {me.name} as it moves.", watcher)
        if not clash(fight, table, watcher, watcher.stance.aims[code], me, path[done:]):
            if table.logs and not me.down:
                table.note(f"The move of {me.name} ends there.", me)
            me.end_move()
            return False
    moves.walk(fight, table, me, path[done:])
    return True


class _InRange(Goal):
    """A cell from which an aim reaches a foe."""

    def __init__(self, fight: Fight, me: Clasher, foe: Clasher, aim: Aim) -> None:
        self.fight = fight
        self.me = me
        self.foe = foe
        self.aim = aim

    def estimate(self, cell: int) -> float:
        board = self.fight.board
        # An alternating path can be one diagonal cheaper than the ruler says.
        return max(board.gap(cell, self.me.size, self.foe.cell, self.foe.size) - self.aim.reach - board.cell_m, 0.0)

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) == 0 and bool(in_range(self.fight, self.me, cell, self.foe) & self.aim.bit)


def charge_path(fight: Fight, me: Clasher, foe: Clasher, aim: Aim) -> tuple[int, ...]:
    """The cheapest path this turn that brings `foe` into the range of an aim; empty if there is none."""
    search = Search(fight, me, farthest(me), _InRange(fight, me, foe, aim))
    return search.path(search.found) if search.found >= 0 else ()


def reaches_after(fight: Fight, me: Clasher, path: tuple[int, ...], foe: Clasher, aim: Aim) -> bool:
    """Whether an aim reaches `foe` from the end of a path."""
    return bool(in_range(fight, me, path[-1], foe) & aim.bit)

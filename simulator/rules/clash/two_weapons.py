"""Two weapons: a Response buys an attack for Damage, on one's own turn or against an enemy who is moving away."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight import moves, reach
from simulator.fight.actions import Action
from simulator.fight.choices import Choice
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import clashes, movement, ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant, foes_of, with_id

LET_IT_GO: Final = "let_it_go"


def is_ready(me: Combatant) -> bool:
    """It takes a weapon in each hand, and the Response."""
    return me.kit.has_two_weapons and me.can_respond() and not me.is_asleep


def has_target(fight: Fight, me: Combatant) -> bool:
    """Whether it could make the attack from where it stands."""
    if is_ready(me):
        for foe in foes_of(fight, me):
            if ranges.in_range(fight, me, foe).meets(me.kit.with_hands):
                return True
    return False


def attack(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The attack on the fighter's own turn, with either weapon."""
    me.response = False
    me.end_move()
    table.count("two_weapons")
    if table.logs:
        table.note(f"{me.name} spends its Response on a two-weapon attack.", me)
    clashes.clash(fight, table, me, me.kit.aims[action.option], with_id(fight, action.target))


# Interrupting a move


class InterruptChoice(Choice[str]):
    """Whether to strike at an enemy who is moving out of reach: the key of an aim, or LET_IT_GO."""

    topic: ClassVar[str] = "interrupt"

    def __init__(self, fight: Fight, me: Combatant, mover: Combatant, weapons: list[Aim]) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.mover = mover
        self.weapons = weapons

    def answers(self) -> dict[str, str]:
        return {key: key for key in [aim.key for aim in self.weapons] + [LET_IT_GO]}

    def unseen(self) -> int:
        return self.mover.id


def move(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The move action."""
    walk(fight, table, me, action.path)


def walk(fight: Fight, table: Table, me: Combatant, path: tuple[int, ...]) -> bool:
    """Take a legal path, past whoever may interrupt it. False if the move is stopped short."""
    done = 0
    for steps, id in interruptions(fight, me, path):
        if steps > done and not _take_leg(fight, table, me, path[done:steps]):
            return False
        done = steps
        if not _gets_past(fight, table, me, with_id(fight, id), path[done:]):
            return False
    return _take_leg(fight, table, me, path[done:])


def _take_leg(fight: Fight, table: Table, me: Combatant, leg: tuple[int, ...]) -> bool:
    moves.walk(fight, table, me, leg)
    return me.in_fight and (not leg or me.cell == leg[-1])


def _gets_past(fight: Fight, table: Table, me: Combatant, watcher: Combatant, rest: tuple[int, ...]) -> bool:
    """The watcher may strike. If it does, the move ends there unless the mover wins with Position."""
    weapons = _reaching(fight, watcher, me, me.cell) if watcher.in_fight and is_ready(watcher) else []
    key = table.choose(InterruptChoice(fight, watcher, me, weapons)) if weapons else LET_IT_GO
    if key == LET_IT_GO:
        return True
    movement.commit_to_move(fight, table, me)
    watcher.response = False
    table.count("interrupt")
    if table.logs:
        table.note(f"{watcher.name} spends its Response to strike at {me.name} as it moves.", watcher)
    if clashes.clash(fight, table, watcher, watcher.kit.aims[key], me, rest):
        return me.in_fight and me.conditions.moves
    if table.logs and me.in_fight:
        table.note(f"The move of {me.name} ends there.", me)
    me.end_move()
    return False


def interruptions(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[tuple[int, int]]:
    """Where a path leaves the reach of enemies who may strike at it, as (steps taken by then, enemy), in order."""
    found: list[tuple[int, int]] = []
    if me.kit.settings.interrupts:
        for foe in foes_of(fight, me):
            if is_ready(foe):
                steps = _leaves_reach(fight, me, path, foe)
                if steps >= 0:
                    found.append((steps, foe.id))
    if len(found) > 1:
        # The round's luck says which of two who strike at the same step goes first.
        way = 1 if fight.luck % 2 else -1
        found = [(steps, id * way) for steps, id in sorted([(steps, id * way) for steps, id in found])]
    return found


def _leaves_reach(fight: Fight, me: Combatant, path: tuple[int, ...], watcher: Combatant) -> int:
    """The steps to the last cell with room for `me` before the path first leaves a watcher's reach, or -1."""
    near, last = watcher.kit.arm_cells, -1
    if _cells_apart(fight, me.cell, watcher.cell) > near + len(path):
        return -1
    for steps, cell in enumerate((me.cell, *path)):
        if _cells_apart(fight, cell, watcher.cell) <= near and _reaching(fight, watcher, me, cell):
            if fight.is_free(me, cell):
                last = steps
        elif last >= 0:
            return last
    return -1


def _cells_apart(fight: Fight, one: int, other: int) -> int:
    board = fight.board
    return max(abs(board.xs[one] - board.xs[other]), abs(board.ys[one] - board.ys[other]))


def _reaching(fight: Fight, watcher: Combatant, mover: Combatant, cell: int) -> list[Aim]:
    """The melee weapons in the watcher's hands that would reach `mover` on `cell`."""
    return [
        aim
        for aim in watcher.kit.blows
        if aim.hand
        and aim.is_melee
        and reach.between(fight, watcher, watcher.cell, aim.reach, aim.mode, cell, mover.size, mover) != reach.NO
    ]

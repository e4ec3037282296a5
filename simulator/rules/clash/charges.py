"""The Charge: a fighter who moves into range of a melee or thrown weapon attacks as part of that move."""

from __future__ import annotations

from simulator.fight.actions import Action
from simulator.fight.paths import Goal, Search
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import clashes, movement, ranges, two_weapons
from simulator.rules.clash.aims import NO_AIMS, Aim, AimSet
from simulator.rules.clash.state import Combatant, foes_of, with_id


def free_aims(fight: Fight, me: Combatant, foe: Combatant) -> AimSet:
    """The aims that the move under way has brought into range of a foe, and so has paid for."""
    in_range = ranges.in_range(fight, me, foe) if me.is_moving() else NO_AIMS
    if not in_range.any:
        return NO_AIMS
    in_range_before = ranges.in_range_from(fight, me, me.charge_from, foe)
    return in_range.among(me.kit.charging).without(in_range_before)


def has_target(fight: Fight, me: Combatant) -> bool:
    """Whether the move under way can still end in an attack from where the fighter stands."""
    if me.is_moving():
        for foe in foes_of(fight, me):
            if free_aims(fight, me, foe).any:
                return True
    return False


def charge(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The move and the attack in one step. There is no attack if the move is stopped short."""
    foe = with_id(fight, action.target)
    if two_weapons.walk(fight, table, me, action.path) and foe.in_fight and action.option in me.kit.aims:
        aim = me.kit.aims[action.option]
        if ranges.in_range(fight, me, foe).has(aim):
            strike(fight, table, me, aim, foe)


def strike(fight: Fight, table: Table, me: Combatant, aim: Aim, foe: Combatant) -> None:
    """The attack of a Charge, on one foe."""
    begin_attack(table, me)
    clashes.clash(fight, table, me, aim, foe)


def begin_attack(table: Table, me: Combatant) -> None:
    """The attack takes no Action of its own, and ends the move."""
    table.count("charge")
    if table.logs:
        table.note(f"{me.name} Charges: the attack is part of the move.", me)
    me.end_move()


class _InRange(Goal):
    """A cell from which an aim reaches a foe."""

    def __init__(self, fight: Fight, me: Combatant, foe: Combatant, aim: Aim) -> None:
        self.fight = fight
        self.me = me
        self.foe = foe
        self.aim = aim

    def estimate(self, cell: int) -> float:
        board = self.fight.board
        # An alternating path can be one diagonal cheaper than the ruler says.
        return max(board.gap(cell, self.me.size, self.foe.cell, self.foe.size) - self.aim.reach - board.cell_m, 0.0)

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) == 0 and ranges.in_range_from(self.fight, self.me, cell, self.foe).has(self.aim)


def path_to(fight: Fight, me: Combatant, foe: Combatant, aim: Aim) -> tuple[int, ...]:
    """The cheapest path this turn that brings `foe` into the range of an aim; empty if there is none."""
    search = Search(fight, me, movement.farthest(me), _InRange(fight, me, foe, aim))
    return search.path(search.found) if search.found >= 0 else ()

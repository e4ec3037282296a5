"""The order of turns, which holds for the whole fight."""

from __future__ import annotations

from typing import Final

from simulator.fight.fighter import ABSENT
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks
from simulator.rules.clash.state import Combatant, everyone
from simulator.wording import listed

_BEFORE_THE_ENEMY: Final = 0
_WITH_THE_ENEMY: Final = 1
_AFTER_THE_ENEMY: Final = 2
_LOTS: Final = 2**30
_MOST_LISTED: Final = 12


def roll_order(fight: Fight, table: Table, players: list[bool]) -> tuple[int, ...]:
    """Only the players roll. With more than two sides, or no players, everyone does. Lots settle what totals do not."""
    everyone_rolls = len(fight.rules.sides) != 2 or not any(players)
    ranked = []
    for me in everyone(fight):
        if me.away == ABSENT:
            continue
        group, total = _WITH_THE_ENEMY, 0
        if everyone_rolls and not me.down:
            total = _roll_for_rank(table, me)
        elif players[me.id] and not me.down:
            group, total = _roll_to_go_first(table, me)
        ranked.append((group, -total, table.draw(_LOTS), me.id))
    order = tuple([id for _, _, _, id in sorted(ranked)])
    if table.logs and len(order) <= _MOST_LISTED:
        table.note(f"The order is {listed([fight.fighters[id].name for id in order])}.", fight.fighters[order[0]])
    return order


def _roll_to_go_first(table: Table, me: Combatant) -> tuple[int, int]:
    """A player Tests Reflex against 10 plus its Burden, and acts before the enemy if it passes."""
    sheet = me.kit.sheet
    target = checks.target_number(sheet)
    if table.logs:
        table.goal = checks.goal(sheet.reflex, target)
    face = _roll(table, me)
    is_early = checks.passes(face, sheet.reflex, target)
    if table.logs:
        when = "before" if is_early else "after"
        table.note(f"{_rolled(me, face)} against {target}, and acts {when} the enemy.", me, kind="roll")
    return _BEFORE_THE_ENEMY if is_early else _AFTER_THE_ENEMY, face + sheet.reflex


def _roll_for_rank(table: Table, me: Combatant) -> int:
    """The highest total goes first."""
    face = _roll(table, me)
    total = face + me.kit.sheet.reflex
    if table.logs:
        table.note(f"{_rolled(me, face)}: {total}.", me, kind="roll")
    return total


def _roll(table: Table, me: Combatant) -> int:
    return table.roll(checks.d20(), me.id, "Reflex Test for initiative")


def _rolled(me: Combatant, face: int) -> str:
    return f"{me.name} rolls {face} with Reflex {me.kit.sheet.reflex:+d} for initiative"

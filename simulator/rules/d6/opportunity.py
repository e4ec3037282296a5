"""Attacks of opportunity: being cornered, the step that provokes, and breaking away."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.board import EPSILON
from simulator.fight import house_rules, reach
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import attacks, rounds
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import D6Check, beats
from simulator.rules.d6.conditions import CORNERED
from simulator.rules.d6.display import log
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import PERSONAL_SPACE_M

NO_CHECK: Final = 0
"""In place of the target of a break-away check: the GM grants none."""
USUAL_BREAK_AWAY: Final = 7
_EASIER_OR_HARDER: Final = 2
_MOST_FREE_CELLS: Final = 2
"""With no more free cells beside it, a fighter is boxed in."""


class OpportunityChoice(Choice[bool]):
    """Whether an enemy makes its attack of opportunity."""

    topic: ClassVar[str] = "opportunity"

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.attacker)
        self.blow = blow

    def answers(self) -> dict[str, bool]:
        return yes_or_no("attack", "let_go")


class BreakAwayChoice(Choice[int]):
    """The target of the check that avoids an attack of opportunity, or NO_CHECK."""

    topic: ClassVar[str] = "break_away"
    gm: ClassVar[bool] = True

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.target)
        self.blow = blow
        self.usual = blow.target.settings.break_away_target or USUAL_BREAK_AWAY

    def targets(self) -> list[int]:
        """The usual target, an easier one and a harder one."""
        near = [self.usual, self.usual - _EASIER_OR_HARDER, self.usual + _EASIER_OR_HARDER]
        return [target for target in near if target > 0]

    def answers(self) -> dict[str, int]:
        return {**{str(target): target for target in self.targets()}, "no_check": NO_CHECK}


def _has_attack_left(foe: Combatant) -> bool:
    return foe.can_attack() and foe.in_fight and foe.conditions.acts and foe.conditions.reacts


def engages(foe: Combatant, me: Combatant) -> bool:
    """An enemy must have attacked the mover this round or last, and have an attack left. It has one chance a turn.

    A mover whom the GM has declared cornered need not have been attacked.
    """
    if me.conditions.has(CORNERED):
        return _has_attack_left(foe) and foe.id not in me.slipped
    if not (foe.attacked or foe.attacked_last_round) or not _has_attack_left(foe):
        return False
    has_attacked = me.id in foe.attacked or me.id in foe.attacked_last_round
    return has_attacked and foe.id not in me.slipped and me.settings.can_corner


def threatens(fight: Fight, foe: Combatant, me: Combatant, cell: int) -> bool:
    """Whether `me` would be in an enemy's reach on `cell`. A missile weapon threatens only a personal space."""
    metres = min(foe.reach, PERSONAL_SPACE_M) if foe.mode == reach.MISSILE else foe.reach
    return reach.between(fight, foe, foe.cell, metres, foe.mode, cell, me.size, me) != reach.NO


def provokes(fight: Fight, foe: Combatant, me: Combatant, cell: int, after: int) -> bool:
    """A step from a threatened cell provokes only if it leads further from the enemy."""
    board = fight.board
    if board.gap(foe.cell, foe.size, after, me.size) <= board.gap(foe.cell, foe.size, cell, me.size) + EPSILON:
        return False
    return not me.settings.must_box_in or me.conditions.has(CORNERED) or _is_boxed_in(fight, me, cell)


def _is_boxed_in(fight: Fight, me: Combatant, cell: int) -> bool:
    board = fight.board
    own = board.footprint(cell, me.size)
    free = 0
    for beside in {each for part in own for each in board.neighbours(part) if each not in own}:
        empty = fight.occupant.get(beside, me) is me and board.fits(beside, 1, fight.shut)
        if empty and reach.touches(fight, cell, me.size, beside):
            free += 1
    return free <= _MOST_FREE_CELLS


def offer(fight: Fight, table: Table, foe: Combatant, me: Combatant) -> None:
    """A provoked enemy may spend an attack left over, or else its action, on a blow. The mover may break away."""
    if not _has_attack_left(foe):
        return
    me.slipped = (*me.slipped, foe.id)
    blow = Blow(fight, foe, me, foe.kit.main)
    if not table.choose(OpportunityChoice(blow)):
        if table.logs:
            table.note(f"{foe.name} lets {me.name} go.", foe)
        return
    if _breaks_away(table, blow):
        table.count("break_aways")
        return
    cost = cost_in_words(foe)
    if foe.attacks_left:
        foe.attacks_left -= 1
    else:
        rounds.spend_action(fight, table, foe)
    table.count("opportunity_attacks")
    if table.logs:
        table.note(f"{foe.name} spends {cost} on an attack of opportunity.", foe, True)
    attacks.strike(table, blow)


def cost_in_words(foe: Combatant) -> str:
    """What an attack of opportunity would take."""
    return "an attack left over" if foe.attacks_left else "the round's action"


def break_away_check(me: Combatant) -> D6Check:
    """Breaking away is a Deft check with Reflexes."""
    return me.kit.action("deft", "reflexes")


def _breaks_away(table: Table, blow: Blow) -> bool:
    target = table.choose(BreakAwayChoice(blow))
    if target == NO_CHECK:
        return False
    me, check = blow.target, break_away_check(blow.target)
    total = check.roll_against(table, me.id, "Reflexes check to break away", target)
    away = beats(total, target)
    if table.logs:
        text = f"{me.name} {'breaks' if away else 'fails to break'} away from {blow.attacker.name}"
        table.note(f"{text}: Reflexes {log.worked(table, check, total)} against {target}.", me, kind="roll")
    house_rules.rolled(blow.fight, table, me, check)
    return away

"""Moving, running and standing up, and the attacks that interrupt a move."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import afflictions, holds, moves
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import attacks, opportunity, reactions, rounds
from simulator.rules.d6.conditions import NO_RUNNING, PRONE
from simulator.rules.d6.snares import SNARE
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import ENEMY_CLOSES


def run_metres(me: Combatant) -> float:
    """The further metres that it can buy with its action."""
    return me.speed() if me.actions and not me.conditions.has_trait(NO_RUNNING) else 0.0


def run(fight: Fight, table: Table, me: Combatant, action: Action | None = None) -> None:
    """Spend the action to double the move."""
    me.move_left += run_metres(me)
    rounds.spend_action(fight, table, me)
    if table.logs:
        table.note(f"{me.name} runs, which takes the round's action.", me)


def pay(fight: Fight, table: Table, me: Combatant, cost: float) -> None:
    """Take metres from its move, running if it must."""
    if cost > me.move_left + EPSILON:
        run(fight, table, me)
    me.move_left = me.move_left - cost if cost < me.move_left else 0.0
    me.moved = True


def slow_at_once(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    """A fighter whom the GM slows in its turn has no more than a slowed move left."""
    if me.conditions.has_trait(NO_RUNNING):
        me.move_left = min(me.move_left, combatant(me).speed())


def stand(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Standing up takes a whole move."""
    afflictions.lift(fight, me, PRONE)
    pay(fight, table, me, me.move_left)
    if table.logs:
        table.note(f"{me.name} stands up, which takes the turn's move.", me)


class Interruption:
    """An enemy's chance to attack a mover that has taken `steps` steps of its path."""

    def __init__(self, steps: int, foe: Combatant, is_closing: bool) -> None:
        self.steps = steps
        self.foe = foe
        self.is_closing = is_closing
        """The last step came into its reach; otherwise the next one moves away from it."""


def interruptions(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[Interruption]:
    """The attacks that a path would draw, in order."""
    found: list[Interruption] = []
    anyone_braces = ENEMY_CLOSES in me.outfit.armory.triggers
    for enemy in fight.foes(me):
        foe = combatant(enemy)
        engaged, braced = opportunity.engages(foe, me), anyone_braces and reactions.is_braced(fight, foe)
        if engaged or braced:
            found += _drawn_from(fight, foe, me, path, engaged, braced)
    if len(found) > 1:
        turns = {who: place for place, who in enumerate(fight.order)}
        found.sort(key=lambda each: (each.steps, turns.get(each.foe.id, 0)))
    return found


def _drawn_from(
    fight: Fight, foe: Combatant, me: Combatant, path: tuple[int, ...], engaged: bool, braced: bool
) -> list[Interruption]:
    """An enemy has one chance as the mover leaves it, and one as the mover comes into its reach."""
    found = []
    cell = me.cell
    for steps, after in enumerate(path):
        if opportunity.threatens(fight, foe, me, cell):
            if engaged and opportunity.provokes(fight, foe, me, cell, after):
                found.append(Interruption(steps, foe, False))
                engaged = False
        elif braced and fight.is_free(me, after) and opportunity.threatens(fight, foe, me, after):
            found.append(Interruption(steps + 1, foe, True))
            braced = False
        cell = after
    return found


def move(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Take a legal path. A snare that the mover holds may not survive it."""
    stops = interruptions(fight, me, action.path)
    if stops:
        _move_under_attack(fight, table, me, action.path, stops)
    else:
        moves.walk(fight, table, me, action.path)
    if holds.captives(fight, me):
        SNARE.review(fight, table)


def _move_under_attack(
    fight: Fight, table: Table, me: Combatant, path: tuple[int, ...], stops: list[Interruption]
) -> None:
    """A run is paid for before the first step. Each blow is met on the last free cell, so never on an ally's."""
    if path_cost(fight, me, path) > me.move_left + EPSILON:
        run(fight, table, me)
    done, cell = 0, me.cell
    for stop in stops:
        halt = stop.steps
        while halt > done and not fight.is_free(me, path[halt - 1]):
            halt -= 1
        if halt > done:
            moves.walk(fight, table, me, path[done:halt])
            done, cell = halt, path[halt - 1]
        if _is_stopped(me, cell):
            return
        if stop.is_closing:
            attacks.react(fight, table, stop.foe, me, ENEMY_CLOSES)
        else:
            opportunity.offer(fight, table, stop.foe, me)
        if _is_stopped(me, cell):
            return
    moves.walk(fight, table, me, path[done:])


def _is_stopped(me: Combatant, cell: int) -> bool:
    """Whether a mover that should be on `cell` has been felled, held or thrown off its path."""
    return not (me.in_fight and me.conditions.moves and me.cell == cell)

"""Contested actions: Disarm with its scatter, and Grapple."""

from __future__ import annotations

from typing import Final

from simulator.board import DIRECTION_NAMES
from simulator.dice import parse
from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.display import Event, Mark, percent
from simulator.fight.exact import outcomes
from simulator.fight.state import Fight, Fighter
from simulator.fight.tables import Table
from simulator.rules.threshold import telling
from simulator.rules.threshold.gear import Kit, Wield
from simulator.rules.threshold.rolls import Opposed, Rolls
from simulator.rules.threshold.status import Warrior, lose, rekit, release, spend_action, warrior
from simulator.rules.threshold.terms import REVERSAL

_D8: Final = parse("d8")


def disarming(rolls: Rolls, wield: Wield, held: Wield) -> Opposed:
    """The contest to disarm `held` with `wield`."""
    return rolls.opposed(wield.attack, held.guard, "disarm")


def grappling(rolls: Rolls, me: Kit, target: Kit) -> Opposed:
    """The contest to start a hold."""
    return rolls.opposed(me.brawl, target.brawl, "grapple")


def escaping(rolls: Rolls, me: Kit, holder: Kit) -> Opposed:
    """The contest to break free."""
    return rolls.opposed(me.brawl, holder.brawl, "attempt to break free")


def disarm_hands(me: Warrior, target: Warrior, action: Action) -> tuple[Wield, Wield]:
    """What a legal disarm is made with, and what it is aimed at."""
    wield, held = me.kit.hands[action.item], target.kit.off if action.option == "off" else target.kit.main
    assert wield is not None and held is not None
    return wield, held


def disarm(fight: Fight, table: Table, me: Warrior, action: Action) -> None:
    """The Disarm action."""
    target = warrior(fight.fighters[action.target])
    wield, held = disarm_hands(me, target, action)
    spend_action(me)
    if table.logs:
        text = f"{me.name} tries to knock the {held.weapon.name} from {target.name}'s hand."
        table.emit(Event("attack", text, me.id, target.id, (me.cell, target.cell)))
    contest = disarming(me.book.rolls, wield, held)
    won = table.contest(contest, me.id, target.id)
    if table.logs:
        telling.opposed(table, me, contest.starter, wield.attack_disfavor, table.rolled[0], "rolls to disarm")
        telling.opposed(table, target, contest.opponent, held.guard_disfavor, table.rolled[1], "tries to hold on")
        table.note(f"{target.name} {'is disarmed' if won else 'keeps the weapon'}.", target, won == 1)
    if won:
        table.count("disarm")
        item = target.off if action.option == "off" else target.main
        cells = scatter(fight, table, target, me, held.weapon.name)
        lose(fight, target, item)
        fight.drop(item, cells[-1])


def scatter(fight: Fight, table: Table, me: Warrior, disarmer: Fighter | None, name: str) -> tuple[int, ...]:
    """Roll the flight of the weapon that `me` loses: the cells that it passes, ending where it lies."""
    board, start = fight.board, me.cell
    if disarmer is not None and me.size > 1:
        x, y = 2 * board.xs[disarmer.cell] + disarmer.size - 1, 2 * board.ys[disarmer.cell] + disarmer.size - 1
        cells = board.footprint(me.cell, me.size)
        start = min([((2 * board.xs[cell] - x) ** 2 + (2 * board.ys[cell] - y) ** 2, cell) for cell in cells])[1]
    direction = table.roll(_D8, me.id, "scatter direction (1 is north, then clockwise)") - 1
    distance = table.roll(me.book.scatter, me.id, "scatter in metres")
    flight = board.flight(start, direction, distance, fight.shut)
    if table.logs:
        rolled = f"{me.book.scatter.text} = {distance} m {DIRECTION_NAMES[direction]}"
        text = f"The {name} flies {rolled} and lands at {moves.place_name(fight, flight[-1])}."
        table.emit(Event("flight", text, me.id, cells=flight))
    return flight


def scatter_marks(fight: Fight, me: Warrior, disarmer: Fighter | None) -> list[Mark]:
    """The chance of each cell where its weapon would land."""
    landings = outcomes(lambda table: scatter(fight, table, me, disarmer, "")[-1])
    return [
        Mark("scatter", cell, percent(chance, 0), chance, note=f"The weapon lands here {percent(chance)} of the time")
        for cell, chance in sorted(landings.items())
    ]


def grapple(fight: Fight, table: Table, me: Warrior, target: Warrior) -> None:
    """The Grapple action."""
    spend_action(me)
    if table.logs:
        text = f"{me.name} tries to grapple {target.name}."
        table.emit(Event("attack", text, me.id, target.id, (me.cell, target.cell)))
    if _brawl(table, grappling(me.book.rolls, me.kit, target.kit), me, target):
        _hold(fight, table, me, target)
        return
    if table.logs:
        table.note("The grapple fails.", me)
    if target.holding < 0 and table.choose(fight, target, REVERSAL, me):
        _hold(fight, table, target, me)


def break_free(fight: Fight, table: Table, me: Warrior) -> None:
    """The action of breaking a hold."""
    holder = warrior(fight.fighters[me.held_by])
    spend_action(me)
    if table.logs:
        table.note(f"{me.name} tries to break free of {holder.name}.", me)
    if _brawl(table, escaping(me.book.rolls, me.kit, holder.kit), me, holder):
        release(fight, table, holder, "{held} breaks free.")
    elif table.logs:
        table.note(f"{holder.name} keeps the hold.", holder)


def _brawl(table: Table, contest: Opposed, me: Warrior, other: Warrior) -> int:
    won = table.contest(contest, me.id, other.id)
    if table.logs:
        telling.opposed(table, me, contest.starter, me.kit.bare.guard_disfavor, table.rolled[0], "rolls Brawling")
        telling.opposed(table, other, contest.opponent, other.kit.bare.guard_disfavor, table.rolled[1], "resists")
    return won


def _hold(fight: Fight, table: Table, holder: Warrior, held: Warrior) -> None:
    table.count("grapple")
    holder.holding, held.held_by = held.id, holder.id
    rekit(fight, holder)
    rekit(fight, held)
    if table.logs:
        table.note(f"{holder.name} grapples {held.name}.", holder, True)

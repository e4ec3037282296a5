"""Contested actions: Disarm with its scatter, and Grapple."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.board import DIRECTION_NAMES
from simulator.dice import parse
from simulator.fight import holds, house_rules, items, moves, reach
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.display import Event
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import movement
from simulator.rules.threshold.checks import Opposed
from simulator.rules.threshold.conditions import GRAPPLING, HOLD
from simulator.rules.threshold.display import log
from simulator.rules.threshold.kits import Kit, Wield
from simulator.rules.threshold.state import Combatant, combatant

_D8: Final = parse("d8")

# Disarm


def disarming(wield: Wield, held: Wield) -> Opposed:
    """Weapon skill against weapon skill. The disarmer has an attack's Disfavor, and the target a Parry's."""
    return wield.attack.against(held.guard, "disarm")


def loose_weapon(target: Combatant, hand: str) -> Wield | None:
    """What a disarm could knock from a hand, which is the main one unless it is named."""
    held = target.kit.wield(hand or MAIN) if hand in ("", MAIN, OFF) else None
    return None if held is None or held.weapon.natural else held


def disarm(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The Disarm action, which uses none of the target's reactions."""
    target = combatant(fight.fighters[action.target])
    wield, held = me.kit.held(action.hand), target.kit.held(action.option or MAIN)
    movement.spend_action(fight, table, me)
    if table.logs:
        text = f"{me.name} tries to knock the {held.weapon.name} from {target.name}'s hand."
        log.declared_contest(table, fight, me, target, wield, text)
    try_to_disarm(fight, table, me, wield, target, held)


def try_to_disarm(fight: Fight, table: Table, me: Combatant, wield: Wield, target: Combatant, held: Wield) -> None:
    """The contest of a disarm."""
    won = table.contest(disarming(wield, held), me.id, target.id)
    if table.logs:
        log.opposed(table, me, "rolls to disarm", wield.attack, target, "tries to hold on", held.guard)
        result = f"{target.name} {'is disarmed' if won else 'keeps the weapon'}"
        table.note(f"{result}.", target, won, gist=result)
    house_rules.rolled(fight, table, me, wield.attack)
    house_rules.rolled(fight, table, target, held.guard)
    if won:
        knock_away(fight, table, me, target, held)


def knock_away(fight: Fight, table: Table, me: Fighter, target: Combatant, held: Wield) -> None:
    """A weapon leaves the target's hand, and scatters."""
    table.count("disarm")
    flight = scatter(fight, table, target, me, held.weapon.name)
    items.drop(fight, target, target.off if held.hand == OFF else target.main, flight[-1])


def scatter(fight: Fight, table: Table, me: Combatant, disarmer: Fighter | None, name: str) -> tuple[int, ...]:
    """Roll the flight of the weapon that `me` loses: the cells that it passes, ending where it lies."""
    direction = table.roll(_D8, me.id, "scatter direction (1 is north, then clockwise)") - 1
    distance = table.roll(me.settings.scatter, me.id, "scatter in metres")
    flight = fight.board.flight(_cell_nearest(fight, me, disarmer), direction, distance, fight.shut)
    if table.logs:
        rolled = f"{me.settings.scatter.text} = {distance} m {DIRECTION_NAMES[direction]}"
        text = f"The {name} flies {rolled} and lands at {moves.landing_name(fight, flight[-1])}."
        table.emit(Event("flight", text, me.id, cells=flight, overlay="scatter"))
    return flight


def _cell_nearest(fight: Fight, me: Fighter, disarmer: Fighter | None) -> int:
    """A weapon leaves a large fighter from the cell nearest the disarmer."""
    if disarmer is None or me.size == 1:
        return me.cell
    board = fight.board
    x, y = 2 * board.xs[disarmer.cell] + disarmer.size - 1, 2 * board.ys[disarmer.cell] + disarmer.size - 1
    cells = board.footprint(me.cell, me.size)
    return min([((2 * board.xs[cell] - x) ** 2 + (2 * board.ys[cell] - y) ** 2, cell) for cell in cells])[1]


# Grapple


def grappling(me: Kit, target: Kit) -> Opposed:
    """Brawling against Brawling."""
    return me.brawl.against(target.brawl, "grapple")


def escaping(me: Kit, holder: Kit) -> Opposed:
    """Breaking free is the same contest, which being held does not hamper."""
    return me.brawl.against(holder.brawl, "attempt to break free")


def hold_refusal(fight: Fight, me: Fighter, target: Fighter) -> str:
    """Why `me` cannot have a hold on `target`."""
    if HOLD.binds(me):
        return f"{me.name} is in a grapple already"
    if target.held_by >= 0:
        return f"{target.name} is held already"
    return "" if reach.adjacent(fight, me, target) else f"{target.name} is not adjacent"


class ReversalChoice(Choice[bool]):
    """After a failed grapple, the opponent may take the hold, with no roll."""

    topic: ClassVar[str] = "reversal"

    def __init__(self, fight: Fight, me: Combatant, foe: Combatant) -> None:
        super().__init__(me)
        self.fight = fight
        self.foe = foe

    def answers(self) -> dict[str, bool]:
        return yes_or_no("grapple", "stay_free")


def grapple(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The Grapple action."""
    target = combatant(fight.fighters[action.target])
    movement.spend_action(fight, table, me)
    if table.logs:
        log.declared_contest(table, fight, me, target, None, f"{me.name} tries to grapple {target.name}.")
    try_to_grapple(fight, table, me, target)


def try_to_grapple(fight: Fight, table: Table, me: Combatant, target: Combatant) -> None:
    """The contest of a grapple, and the reversal that may follow."""
    if _brawl(fight, table, grappling(me.kit, target.kit), me, target):
        take_hold(fight, table, me, target)
        return
    if table.logs:
        table.note("The grapple fails.", me, gist="it fails")
    if not target.conditions.has(GRAPPLING) and table.choose(ReversalChoice(fight, target, me)):
        take_hold(fight, table, target, me)


def take_hold(fight: Fight, table: Table, holder: Fighter, held: Fighter) -> None:
    """Begin a grapple. `conditions` says what that does to the two."""
    table.count("grapple")
    HOLD.take(fight, holder, held)
    if table.logs:
        table.note(f"{holder.name} grapples {held.name}.", holder, True)


def break_free(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The action of breaking a hold."""
    holder = combatant(fight.fighters[me.held_by])
    movement.spend_action(fight, table, me)
    if table.logs:
        table.note(f"{me.name} tries to break free of {holder.name}.", me)
    won = _brawl(fight, table, escaping(me.kit, holder.kit), me, holder)
    if won:
        HOLD.release(fight, me)
    if table.logs:
        table.note(f"{me.name} breaks free." if won else f"{holder.name} keeps the hold.", holder)


def let_go(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Letting go is free."""
    for held in holds.captives(fight, me):
        HOLD.release(fight, held)
        if table.logs:
            table.note(f"{me.name} lets go of {held.name}.", me)


def _brawl(fight: Fight, table: Table, contest: Opposed, me: Combatant, other: Combatant) -> bool:
    won = table.contest(contest, me.id, other.id)
    if table.logs:
        log.opposed(table, me, "rolls Brawling", me.kit.brawl, other, "resists", other.kit.brawl)
    for each in (me, other):
        house_rules.rolled(fight, table, each, each.kit.brawl)
    return won

"""The hold that the tactic Ensnare takes: how it begins, how long it lasts, and breaking free."""

from __future__ import annotations

from typing import Final

from simulator.fight import afflictions, house_rules, reach
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.holds import Hold
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import rounds
from simulator.rules.d6.checks import D6Check, beats
from simulator.rules.d6.conditions import ENSNARED, LETS_GO
from simulator.rules.d6.display import log
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.state import Combatant, combatant


def _snaring_weapons(me: Combatant) -> list[Wield]:
    return [each for each in [me.kit.main, me.kit.off] if each.tactic is not None and each.tactic.effect.then.grapple]


class Snare(Hold):
    """It ends when its holder is down, unconscious, disarmed or out of reach."""

    def lasts(self, fight: Fight, holder: Fighter, held: Fighter) -> bool:
        if holder.conditions.has_trait(LETS_GO):
            return False
        if combatant(held).held_by_hand:
            return reach.adjacent(fight, holder, held)
        gap = fight.board.gap(holder.cell, holder.size, held.cell, held.size)
        return any(gap <= wield.reach for wield in _snaring_weapons(combatant(holder)))

    def tell_end(self, table: Table, holder: Fighter, held: Fighter, cause: Fighter) -> None:
        table.note(f"{held.name} is no longer ensnared.", held)


SNARE: Final = Snare(ENSNARED)


def ensnare(fight: Fight, table: Table, me: Combatant, target: Combatant) -> None:
    """Take a hold. Without a snaring weapon, that can be done only to a neighbour."""
    by_hand = not _snaring_weapons(me)
    if target.conditions.has(ENSNARED) or (by_hand and not reach.adjacent(fight, me, target)):
        return
    afflictions.inflict(fight, table, target, ENSNARED)
    SNARE.take(fight, me, target)
    target.held_by_hand = by_hand


def escape_check(me: Combatant) -> D6Check:
    """Its side of the contest to break free."""
    return me.kit.action("mighty")


def snare_check(fight: Fight, me: Combatant) -> D6Check:
    """The other side: the Mighty of its holder, or a bare die for a snare that the GM gave."""
    return combatant(fight.fighters[me.held_by]).kit.bare_mighty if me.held_by >= 0 else D6Check(me.settings.rolls, ())


def escape_chance(fight: Fight, me: Combatant) -> float:
    """The chance that it breaks free."""
    return escape_check(me).chance_against(snare_check(fight, me), loses_ties=True)


def break_free(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """An action and a Mighty contest. A tie leaves the fighter held."""
    rounds.spend_action(fight, table, me)
    escape, snare = escape_check(me), snare_check(fight, me)
    if table.logs:
        table.goal = f"With {log.signed(escape.bonus)}, it must beat the snare's d6 {log.signed(snare.bonus)}."
    total = escape.roll(table, me.id, "Mighty check to break free")
    shown = log.worked(table, escape, total) if table.logs else ""
    against = snare.roll_against(table, me.held_by if me.held_by >= 0 else me.id, "Mighty check of the snare", total)
    free = beats(total, against, loses_ties=True)
    if free:
        SNARE.release(fight, me)
    if table.logs:
        text = f"{me.name} {'breaks free' if free else 'fails to break free'}: Mighty {shown}"
        table.note(f"{text} against {log.worked(table, snare, against)}.", me, kind="roll")
    house_rules.rolled(fight, table, me, escape)

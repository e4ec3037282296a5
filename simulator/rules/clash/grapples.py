"""Grapples: taking hold, letting go and escaping."""

from __future__ import annotations

from typing import Final

from simulator.fight import holds, house_rules, reach
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.holds import Hold
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks, defenses, movement
from simulator.rules.clash.checks import Matchup
from simulator.rules.clash.conditions import GRAPPLED, GRAPPLING
from simulator.rules.clash.display import log
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant, combatant, with_id
from simulator.rules.clash.terms import AGAINST_REFLEX_OR_VIGOR


class Grapple(Hold):
    """A grapple joins two fighters, and neither can move."""

    def tell_end(self, table: Table, holder: Fighter, held: Fighter, cause: Fighter) -> None:
        other = held if cause is holder else holder
        table.note(f"The grapple between {cause.name} and {other.name} ends.", cause)


HOLD: Final = Grapple(GRAPPLED, GRAPPLING)


def partner(fight: Fight, me: Combatant) -> Combatant | None:
    """The other fighter in its grapple, if it is in one."""
    if me.held_by >= 0:
        return with_id(fight, me.held_by)
    held = holds.captives(fight, me) if me.kit.in_grapple else []
    return combatant(held[0]) if held else None


def take_hold(fight: Fight, table: Table, me: Combatant, foe: Combatant) -> None:
    """A grapple needs an adjacent foe, and neither may be in one already."""
    if HOLD.binds(me) or HOLD.binds(foe) or not reach.adjacent(fight, me, foe):
        if table.logs:
            table.note(f"{me.name} cannot get a hold on {foe.name}.", foe)
        return
    HOLD.take(fight, me, foe)
    foe.end_move()
    if table.logs:
        table.note(f"{me.name} grapples {foe.name}; both are in close quarters.", foe, True)


def end(fight: Fight, table: Table, me: Combatant) -> None:
    """End the grapple that `me` is in, if any."""
    if HOLD.binds(me):
        HOLD.end_for(fight, table, me)


def release(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The holder may let go at no cost on its turn."""
    end(fight, table, me)


def escape_matchup(me: Kit, holder: Kit) -> Matchup:
    """An escape is opposed by the holder's better of Reflex and Vigor."""
    defense = checks.defense_check(holder, defenses.best_free(holder, AGAINST_REFLEX_OR_VIGOR))
    return Matchup(checks.escape_check(me), defense, me.settings.degree_step)


def escape(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """An escape takes an Action and a won Test. Its Degree counts for nothing."""
    holder = with_id(fight, me.held_by)
    movement.spend_action(fight, table, me)
    if table.logs:
        table.note(f"{me.name} tries to break free of {holder.name}.", me)
    matchup = escape_matchup(me.kit, holder.kit)
    escapes = table.contest(matchup.contest, me.id, holder.id).attacker_wins
    if table.logs:
        log.opposed(table, me, holder, matchup, checks.outcome_of(escapes))
    house_rules.rolled(fight, table, me, matchup.attack)
    house_rules.rolled(fight, table, holder, matchup.defense)
    if escapes:
        table.count("escape")
        end(fight, table, me)

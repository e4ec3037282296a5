"""Initiative, and what begins and ends with a round or a turn."""

from __future__ import annotations

from typing import Final

from simulator.dice import parse
from simulator.fight.display import Event, listed
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import harm, movement
from simulator.rules.d6.conditions import BLEEDING, DODGING, HELPLESS, UNCONSCIOUS, named
from simulator.rules.d6.state import Combatant, combatant

_INITIATIVE: Final = parse("1d6")


def begin_round(fight: Fight, table: Table) -> None:
    """Lift what has run out, renew each fighter's action, and roll initiative. Ties fall to a lot."""
    scores: dict[int, int] = {}
    dying = []
    for me in fight.fighters:
        assert isinstance(me, Combatant)
        if me.dead:
            continue
        me.actions = 1
        me.had_turn = False
        me.attacked_before = me.attacked
        me.attacked = ()
        if me.fading or me.flags & DODGING:
            _lift_faded(table, me)
        if not me.down:
            scores[me.id] = table.roll(_INITIATIVE, me.id, "initiative") + me.sheet.initiative
        elif me.dies_after:
            dying.append(me.id)
    order = list(scores)
    table.shuffle(order)
    order.sort(key=scores.__getitem__, reverse=True)
    fight.order = tuple(order + dying)
    if table.logs:
        rolls = [_initiative(combatant(fight.fighters[id]), scores[id]) for id in order]
        table.emit(Event("roll", f"Initiative: {', '.join(rolls)}."))


def _initiative(me: Combatant, score: int) -> str:
    bonus = me.sheet.initiative
    return f"{me.name} on {score}" + (f" (die {score - bonus}; +{bonus} Perception)" if bonus else "")


def _lift_faded(table: Table, me: Combatant) -> None:
    me.flags &= ~DODGING
    if me.fading:
        before = me.flags
        me.fading = 0
        me.recount()
        if table.logs and before != me.flags and not me.down:
            table.note(f"{me.name} is no longer {listed(named(before & ~me.flags))}.", me)


def end_round(fight: Fight, table: Table) -> None:
    """Those whose time has run out die."""
    for me in fight.fighters:
        if me.down and not me.dead and 0 < combatant(me).dies_after <= fight.round:
            harm.die(table, combatant(me))


def open_turn(fight: Fight, table: Table, me: Combatant) -> None:
    """Tell of a turn, and let conditions take their toll: bleeding, a shorter move, or the whole turn."""
    if table.logs:
        acted = "" if me.actions or me.flags & HELPLESS else ", with the round's action already spent"
        table.note(f"{me.name}'s turn{acted}.", me, kind="turn")
    me.move_left = movement.speed(me)
    if me.flags & BLEEDING and fight.round >= me.bleeds_from:
        harm.bleed(fight, table, me)
    if me.flags & HELPLESS and not me.down:
        me.waking = me.flags & UNCONSCIOUS != 0
        me.move_left = 0.0
        me.spend_action()
        if table.logs:
            table.note(f"{me.name} is {listed(named(me.flags & HELPLESS))}, and loses the turn.", me)
    elif me.actions and me.fresh:
        me.fade(~BLEEDING)


def wake(table: Table, me: Combatant) -> None:
    """Come round, at the end of the turn that was lost to being unconscious."""
    me.waking = False
    if table.logs and me.flags & UNCONSCIOUS:
        table.note(f"{me.name} comes round.", me)
    me.lift(UNCONSCIOUS)

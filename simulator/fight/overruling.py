# not compiled
"""Changes that the GM makes, outside the rules."""

from __future__ import annotations

from simulator.fight import afflictions, damage, directing, moves, passage, triggers
from simulator.fight.actions import GM_CONDITION, GM_HP, GM_PLACE, Action
from simulator.fight.attachments import fire
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def overrule(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    """Carry out one of the `GM_KINDS` on `me`."""
    if action.kind in directing.ACTIONS:
        directing.ACTIONS[action.kind].perform(fight, table, me, action)
        return
    {GM_PLACE: _place, GM_HP: _set_hp, GM_CONDITION: _set_condition}[action.kind](fight, table, me, action)
    fire(fight, table, triggers.OVERRULED, me)


def _place(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    table.note(f"The GM moves {me.name} to {moves.place_name(fight, action.cell)}.", me, kind="gm")
    start = me.cell
    fight.place(me, action.cell)
    passage.after_shift(fight, table, me, start, (action.cell,))


def _set_hp(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    table.note(f"The GM changes the HP of {me.name} from {me.hp} to {action.amount}.", me, kind="gm")
    if action.amount:
        damage.restore(fight, table, me, action.amount)
        return
    me.hp = 0
    if not me.down:
        damage.fall(fight, table, me)


def _set_condition(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    condition = fight.rules.conditions[action.option]
    table.note(
        f"The GM rules that {me.name} is {'' if action.amount else 'no longer '}{condition.name}.", me, kind="gm"
    )
    if action.amount:
        afflictions.give(fight, me, condition)
    else:
        afflictions.lift(fight, me, condition)

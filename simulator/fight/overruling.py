# not compiled
"""Changes that the GM makes, outside the rules."""

from __future__ import annotations

from simulator.errors import InputError
from simulator.fight import afflictions, damage, directing, moves, passage, triggers
from simulator.fight.actions import GM_CONDITION, GM_HP, GM_MAKE_UP, GM_PLACE, GM_ROLL, Action
from simulator.fight.attachments import fire
from simulator.fight.conditions import FAVORED, HINDERED
from simulator.fight.fighter import Fighter
from simulator.fight.house_conditions import from_recipe
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.validation import fold


def overrule(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    """Carry out one of the `GM_KINDS` on `me`."""
    if action.kind in directing.ACTIONS:
        directing.ACTIONS[action.kind].perform(fight, table, me, action)
        return
    {GM_PLACE: _place, GM_HP: _set_hp, GM_CONDITION: _set_condition, GM_MAKE_UP: _make_up, GM_ROLL: _sway_roll}[
        action.kind
    ](fight, table, me, action)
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
    condition = me.conditions.named(action.option) or fight.rules.conditions[action.option]
    table.note(
        f"The GM rules that {me.name} is {'' if action.amount else 'no longer '}{condition.name}.", me, kind="gm"
    )
    if action.amount:
        afflictions.give(fight, me, condition)
    else:
        afflictions.lift(fight, me, condition)


def condition_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    """Why a GM_CONDITION, a GM_MAKE_UP or a GM_ROLL names nothing that can be given."""
    if action.kind == GM_ROLL:
        return "" if -1 <= action.amount <= 1 else "One roll gets Advantage, Disadvantage or neither"
    if action.kind == GM_CONDITION:
        had = me.conditions.named(action.option)
        is_known = action.option in fight.rules.system.given_conditions or (had is not None and had.given)
        return "" if is_known else f'There is no condition "{action.option}" in this system'
    try:
        name = from_recipe(fight.rules.system.house_terms, action.text).name
    except InputError as error:
        return str(error)
    is_taken = fold(name) in [fold(known) for known in fight.rules.conditions]
    return f'There is a condition "{name}" already; choose another name' if is_taken else ""


def _make_up(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    """It takes the place of any that the fighter has under the same name."""
    condition = from_recipe(fight.rules.system.house_terms, action.text)
    text = f"The GM rules that {me.name} is {condition.name} {condition.ends.words}: {condition.meaning}."
    table.note(text, me, kind="gm")
    afflictions.lift(fight, me, me.conditions.named(condition.name) or condition)
    afflictions.give(fight, me, condition)


def _sway_roll(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    terms, conditions = fight.rules.system.house_terms, fight.rules.conditions
    given = terms.advantage if action.amount > 0 else terms.disadvantage if action.amount else "no ruling"
    table.note(f"The GM gives {me.name} {given} on the next roll.", me, kind="gm")
    for name in (FAVORED, HINDERED):
        afflictions.lift(fight, me, conditions[name])
    if action.amount:
        afflictions.give(fight, me, conditions[FAVORED if action.amount > 0 else HINDERED])

"""Giving conditions to fighters, and ending them."""

from __future__ import annotations

from simulator.fight import triggers
from simulator.fight.conditions import Affliction, Condition, Ending, conditions_of
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.wording import listed


def give(fight: Fight, me: Fighter, condition: Condition, ends: Ending | None = None) -> None:
    """Put a fighter in a condition, without a word. Unless `ends` says otherwise, it ends in its usual way."""
    ends = ends or condition.ends
    for had in me.afflictions:
        if had.condition is condition and had.ends is ends:
            return
    began = since(me, condition) if me.conditions.has(condition) else fight.round
    replace(fight, me, [*me.afflictions, Affliction(condition, ends, began)])


def inflict(fight: Fight, table: Table, me: Fighter, condition: Condition, ends: Ending | None = None) -> None:
    """Put a fighter in a condition, and log that."""
    give(fight, me, condition, ends)
    if table.logs and condition.gained:
        lasting = (ends or condition.ends).words
        text = condition.gained.format(
            name=me.name, condition=condition.name, lasting=lasting, meaning=condition.meaning
        )
        table.note(text, me, True, gist=f"{me.name} is {condition.name}")


def lift(fight: Fight, me: Fighter, condition: Condition) -> None:
    """End a condition without a word, however long it was to last."""
    if me.conditions.has(condition):
        replace(fight, me, [each for each in me.afflictions if each.condition is not condition])


def replace(fight: Fight, me: Fighter, afflictions: list[Affliction]) -> None:
    """Set all of a fighter's afflictions."""
    me.afflictions = tuple(afflictions)
    conditions = conditions_of([each.condition for each in afflictions])
    if conditions is not me.conditions:
        me.conditions = conditions
        fight.rules.refresh(fight, me)


def since(me: Fighter, condition: Condition) -> int:
    """The round in which one of its conditions began."""
    return min([each.since for each in me.afflictions if each.condition is condition])


def lasts(me: Fighter, condition: Condition, ends: Ending) -> bool:
    """Whether it has a condition with this ending."""
    return any(each.condition is condition and each.ends is ends for each in me.afflictions)


def expire(fight: Fight, table: Table, me: Fighter, trigger: int) -> None:
    """End what ends at this trigger. A condition that deals damage outlasts an action until it has been `suffered`."""
    for each in me.afflictions:
        if each.ends.trigger == trigger:
            waits = trigger == triggers.ACTED
            due = [one for one in me.afflictions if not (waits and one.condition.damage is not None)]
            _advance(fight, table, me, due, trigger)
            return


def suffered(fight: Fight, table: Table, me: Fighter, condition: Condition) -> None:
    """A condition has dealt its damage, which counts as its bearer having acted with it."""
    _advance(fight, table, me, [each for each in me.afflictions if each.condition is condition], triggers.ACTED)


def _advance(fight: Fight, table: Table, me: Fighter, due: list[Affliction], trigger: int) -> None:
    before, left = me.conditions, []
    for each in me.afflictions:
        if each.ends.trigger != trigger or each not in due:
            left.append(each)
        elif each.ends.then is not None:
            left.append(Affliction(each.condition, each.ends.then, each.since))
    replace(fight, me, left)
    if table.logs and me.in_fight and trigger != triggers.HEALED:  # The line about the healing says enough.
        _tell_lifted(table, me, [condition for condition in before.listed if not me.conditions.has(condition)])


def _tell_lifted(table: Table, me: Fighter, lifted: list[Condition]) -> None:
    """Conditions that have the same log line share one sentence."""
    names: dict[str, list[str]] = {}
    for condition in lifted:
        if condition.lifted:
            names.setdefault(condition.lifted, []).append(condition.name)
    for line, together in names.items():
        table.note(line.format(name=me.name, condition=listed(together)), me)

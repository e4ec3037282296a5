"""The action that ends a condition which lasts `BY_ACTION`."""

from __future__ import annotations

from typing import Final

from simulator.fight import afflictions
from simulator.fight.actions import RECOVER, Action, ActionRule
from simulator.fight.conditions import BY_ACTION, Condition
from simulator.fight.display import Offer
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def curable(me: Fighter) -> list[Condition]:
    """Those of its conditions that an action ends."""
    return [condition for condition in me.conditions.listed if afflictions.lasts(me, condition, BY_ACTION)]


def offers(me: Fighter) -> list[Offer]:
    """A menu entry for each."""
    return [Offer(Action(RECOVER, option=each.name), each.cure, "An action") for each in reversed(curable(me))]


def _refusal(fight: Fight, me: Fighter, action: Action) -> str:
    condition = me.conditions.named(action.option)
    if condition is None:
        return f"{me.name} is not {action.option}"
    if not afflictions.lasts(me, condition, BY_ACTION):
        return f"An action does not end being {condition.name}"
    return fight.rules.action_refusal(me)


def _recover(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    condition = me.conditions.named(action.option)
    assert condition is not None
    fight.rules.spend_action(fight, table, me)
    afflictions.lift(fight, me, condition)
    if table.logs:
        table.note(f"{me.name} spends an action, and is no longer {condition.name}.", me)


ACTIONS: Final[dict[str, ActionRule]] = {RECOVER: ActionRule(_refusal, _recover)}

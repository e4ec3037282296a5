"""A fighter's orders at one moment, as the dials that the planner reads."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans
from simulator.cache import Budget, Cache
from simulator.fight.fighter import Fighter
from simulator.fight.scene_data import Plan
from simulator.fight.state import Fight

_SHARED_SLOTS: Final = (plans.TARGET, plans.APPROACH, plans.RISK, plans.TRICKS, plans.WEAPON)
_RISK: Final = {"careful": 1.8, "reckless": 0.5}
_TRICKS: Final = {"few_tricks": 0.3, "many_tricks": 2.2}


class Style:
    """The orders in force for fighters of one side, as (slot, order)."""

    def __init__(self, serial: int, side: int, orders: tuple[tuple[str, str], ...]) -> None:
        by_slot = dict(orders)
        self.serial = serial
        self.side = side
        self.orders = orders
        self.turn = by_slot.get(plans.TURN, "")
        self.target = by_slot.get(plans.TARGET, "target_best")
        self.holds = self.turn == "hold"
        self.falls_back = self.turn == "fall_back"
        approach = by_slot.get(plans.APPROACH, "wait")
        self.charges = approach == "charge"
        self.stands_ground = approach == "stand_ground"
        self.keeps_distance = approach == "keep_distance"
        self.clears_the_way = approach == "clear_the_way"
        self.is_free_to_move = not (self.holds or self.falls_back) and approach in ("wait", "clear_the_way")
        self.caution = _RISK.get(by_slot.get(plans.RISK, ""), 1.0)
        self.tricks = _TRICKS.get(by_slot.get(plans.TRICKS, ""), 1.0)
        self.weapon = by_slot.get(plans.WEAPON, "").partition(":")[2]
        self.unused = [order.partition(":")[2] for slot, order in orders if slot.startswith(plans.UNUSED)]
        own = [order for slot, order in orders if slot != plans.TURN and slot not in _SHARED_SLOTS]
        self.wanted = [*own, self.turn] if self.turn else own
        """The orders that pick among attempts and answers, the most particular first."""


class Styles:
    """Makes each distinct style once."""

    def __init__(self, sides: int, budget: Budget) -> None:
        self._plain = [Style(side, side, ()) for side in range(sides)]
        self._made: dict[tuple[int, tuple[tuple[str, str], ...]], Style] = {}
        self._fixed: list[Cache[Plan, Style]] = [Cache(budget) for _ in range(sides)]
        """By side: the styles of plans that have no conditions."""

    def plain(self, me: Fighter) -> Style:
        """The style of a fighter without orders."""
        return self._plain[me.side]

    def of(self, fight: Fight, me: Fighter, foe: Fighter | None = None) -> Style:
        """The style in force. Conditions about a foe go by `foe`, or else by the one that the plan goes for."""
        plan = me.plan
        if not plan.lines:
            return self._plain[me.side]
        style = self._fixed[me.side].get(plan)
        if style is None:
            style = self._style(me.side, plans.in_force(fight, me, foe))
            if all(condition == "always" for condition, _, _ in plan.lines):
                self._fixed[me.side].put(plan, style)
        return style

    def amended(self, style: Style, order: tuple[str, str], overrules: bool = False) -> Style:
        """A style with one more order, as (slot, order). Its own for that slot stays, unless this `overrules`."""
        rest = tuple([each for each in style.orders if each[0] != order[0]])
        return self._style(style.side, (*rest, order)) if overrules or len(rest) == len(style.orders) else style

    def _style(self, side: int, orders: tuple[tuple[str, str], ...]) -> Style:
        if not orders:
            return self._plain[side]
        if (side, orders) not in self._made:
            self._made[side, orders] = Style(len(self._plain) + len(self._made), side, orders)
        return self._made[side, orders]

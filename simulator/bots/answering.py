"""How the planner answers a choice in the middle of a step."""

from __future__ import annotations

from simulator.bots.styles import Style
from simulator.bots.values import (
    CLEARLY,
    FEW,
    HP_STEPS,
    NUMBERS,
    ROUGH_NUMBERS,
    Stakes,
    Values,
    hp_step,
    numbers_step,
    rough_step,
)
from simulator.cache import Cache
from simulator.fight.advice import Alternative, Alternatives, Dilemma
from simulator.fight.fighter import Fighter


class Answering:
    """Takes the alternative that is worth most, among those that the orders leave."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self._known: Cache[Alternatives, Cache[int, Alternative]] = Cache(values.budget)

    def best(self, me: Fighter, dilemma: Dilemma, style: Style) -> Alternative:
        """The alternative to take."""
        fight, alternatives = dilemma.fight, dilemma.alternatives
        if len(alternatives.listed) == 1:
            return alternatives.listed[0]
        numbers = numbers_step(fight.standing[me.side], len(fight.enemies[me.side]))
        if not alternatives.recurs:
            return self._weigh(me, dilemma, style, me.endurance(), 0, NUMBERS[numbers])
        known = self._known.get(alternatives) or self._known.put(alternatives, Cache(self.values.budget))
        own, theirs = hp_step(me.endurance()), hp_step(dilemma.foe.endurance())
        if len(fight.fighters) > FEW:
            own, theirs, numbers = rough_step(own, 2), rough_step(theirs, 4), ROUGH_NUMBERS[numbers]
        key = ((style.serial * 64 + own) * 64 + theirs) * 8 + numbers
        return known.get(key) or known.put(
            key, self._weigh(me, dilemma, style, HP_STEPS[own], HP_STEPS[theirs], NUMBERS[numbers])
        )

    def _weigh(self, me: Fighter, dilemma: Dilemma, style: Style, hp: int, foe_hp: int, numbers: float) -> Alternative:
        """Without a `foe_hp`, each alternative goes by the HP of its own opponent."""
        listed = dilemma.alternatives.listed
        if style.unused:
            listed = [each for each in listed if each.weapon not in style.unused] or listed
        for order in style.wanted:
            listed = [each for each in listed if order in each.tags] or listed
        best, most, usual = listed[0], -1e18, self._stakes(me, dilemma.foe, style, hp, foe_hp, numbers)
        for each in listed:
            stakes = usual if each.foe is None else self._stakes(me, each.foe, style, hp, foe_hp, numbers)
            worth = self.values.worth(each.forecast, stakes)
            if worth > most + CLEARLY:
                best, most = each, worth
        return best

    def _stakes(self, me: Fighter, foe: Fighter, style: Style, hp: int, foe_hp: int, numbers: float) -> Stakes:
        advice, theirs = self.values.advice, foe_hp or max(foe.endurance(), 1)
        stakes = self.values.stakes(advice.profile(me), advice.profile(foe), max(hp, 1), theirs, numbers)
        stakes.weight *= style.caution
        stakes.tricks = style.tricks
        return stakes

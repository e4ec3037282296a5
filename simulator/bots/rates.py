"""A fighter's blows on another, boiled down to a few figures that are quick to weigh at any HP."""

from __future__ import annotations

from math import sqrt
from typing import Final

from simulator.fight.advice import Change, Forecast, Spread

_ROUNDS_BLED: Final = 4.0
"""For how many rounds a lasting wound counts in the blow that opens it."""


class Toll:
    """The damage of one attack, taken to be spread evenly about its usual size whenever there is any."""

    def __init__(self, rolls: list[tuple[float, Spread]]) -> None:
        lands = mean = square = 0.0
        for chance, spread in rolls:
            mean += chance * spread.mean
            if chance > 0:
                lands += chance * spread.at_least(1)
                square += chance * spread.mean_square
        self.mean = mean
        self.lands = min(lands, 1.0)
        usual = mean / self.lands if lands else 0.0
        width = sqrt(3 * max(square / self.lands - usual * usual, 0.0)) if lands else 0.0
        self._width = max(min(width, usual), 0.5)
        self._most = usual + self._width

    def share(self, hp: int) -> float:
        """The mean share of so many HP that it takes."""
        beyond = self._most - hp
        if beyond >= 2 * self._width:
            return self.lands
        overkill = self.lands * beyond * beyond / (4 * self._width) if beyond > 0 else 0.0
        return (self.mean - overkill) / hp


def _is_a_lasting_wound(change: Change) -> bool:
    return change.on_self and change.lasting.turns > 2


class Rate:
    """One of a fighter's blows, from its target's forecast: what it does, and what comes back."""

    def __init__(self, met: Forecast, attacks: float) -> None:
        self.attacks = attacks
        self.blow = Toll(met.taken)
        self.back = Toll(met.dealt)
        self.dealt = attacks * self.blow.mean
        """The mean damage of a turn."""
        self.opens = sum([each.chance * each.after.bleeds for each in met.changes if _is_a_lasting_wound(each)], 0.0)
        """The damage a round that one attack leaves its target bleeding."""
        self.surer: Rate | None = None
        """A lighter blow that lands more often, if it has one."""

    def at(self, hp: int) -> Rate:
        """This blow or the surer one, whichever does more to a target with so many HP."""
        surer = self.surer
        return surer if surer is not None and surer.blow.share(hp) > self.blow.share(hp) else self

    def share(self, hp: int) -> float:
        """The share of its target's HP that a turn takes."""
        return min(self.attacks * self.blow.share(hp), 1.0)

    def share_in_the_end(self, hp: int) -> float:
        """The same with the bleeding that it starts."""
        share = self.share(hp)
        bled = _ROUNDS_BLED * self.attacks * self.opens / hp
        return share + min(bled, max(self.blow.lands - share, 0.0))

    def share_back(self, hp: int) -> float:
        """The share of its own HP that a turn costs."""
        return min(self.attacks * self.back.share(hp), 1.0)

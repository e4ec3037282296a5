"""What the bot has worked out about a scene's kits."""

from __future__ import annotations

from simulator.cache import Budget, Cache
from simulator.fight.actions import Action
from simulator.fight.state import Fight
from simulator.rules.clash import ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import Opposed
from simulator.rules.clash.ranges import Ranges
from simulator.rules.clash.state import Combatant


class Valued:
    """An aim as the bot values it, in HP that it expects to take and to lose."""

    def __init__(self, aim: Aim, gain: float, loss: float) -> None:
        self.aim = aim
        self.gain = gain
        self.loss = loss


class Bout:
    """Two kits at one range, seen from the first, with what the bot has found best there."""

    def __init__(self, found: Ranges) -> None:
        self.mask = found.mine.bits
        """The aims of the first that reach the second."""
        self.back = found.theirs.bits
        self.attacks: dict[int, list[Valued]] = {}
        self.replies: dict[int, list[Aim]] = {}


class Memo:
    """The bot's caches."""

    def __init__(self, budget: Budget) -> None:
        self.actions: Cache[int, Action] = Cache(budget)
        self.blows: Cache[tuple[int, int, int, int], list[Valued]] = Cache(budget)
        self.balances: Cache[tuple[int, int], float] = Cache(budget)
        self.means: Cache[tuple[Opposed, bool, str, int, int], float] = Cache(budget)
        self._bouts: Cache[Ranges, Bout] = Cache(budget)

    def bout(self, fight: Fight, me: Combatant, start: int, foe: Combatant) -> Bout:
        """What `me`, were it on `start`, and `foe` can do to each other."""
        found = ranges.both_ways(fight, me, start, foe)
        return self._bouts.get(found) or self._bouts.put(found, Bout(found))

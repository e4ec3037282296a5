"""How much room a fighter has from its enemies' next blows, and the moves that gain it more."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing
from simulator.bots.parted import Parted
from simulator.bots.strike_zones import StrikeZones
from simulator.fight import reach
from simulator.fight.actions import Action, move_along
from simulator.fight.advice import Advice, Attempt
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search
from simulator.fight.state import Fight

_MOVES_IN_HAND: Final = 4
"""With a missile, it backs away until it is this many of its own moves out of reach."""


class Clearance:
    """None of its moves draws an attack, except `fall_back`."""

    def __init__(self, advice: Advice, parted: Parted, zones: StrikeZones) -> None:
        self.advice = advice
        self.parted = parted
        self.zones = zones

    def room(self, fight: Fight, me: Fighter, cell: int, too_little: float = -FAR) -> float:
        """How far `cell` is outside what any enemy can strike in melee on its next turn; below 0 if it is inside.

        It looks no further once it has found `too_little`.
        """
        least = FAR
        for foe in fight.enemies[me.side]:
            if foe.mode != reach.MISSILE:
                room = fight.board.gap(cell, me.size, foe.cell, foe.size) - self._strike_m(foe)
                if room < least and self.parted.can_get_at(fight, foe, foe.reach, foe.mode, cell, me.size):
                    least = room
                    if least <= too_little:
                        break
        return least - 2 * EPSILON

    def _strike_m(self, foe: Fighter) -> float:
        """How far an enemy can strike on the next turn that it takes."""
        profile = self.advice.profile(foe)
        return foe.reach + (profile if foe.conditions.acts else self.advice.settled(profile)).stride

    def step_back(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt, stride: float) -> Action | None:
        """A short step to where its longer weapon still strikes `foe`, and fewer enemies strike back."""
        step = spacing.keep_off(fight, me, foe, lead.reach, lead.mode, stride)
        return None if step is None or self.advice.provokes(fight, me, step.path) else step

    def retreat(self, fight: Fight, me: Fighter, metres: float, at_any_rate: bool) -> tuple[int, ...]:
        """A straight run out of every enemy's next strike or, `at_any_rate`, to where there is most room."""
        most = self.room(fight, me, me.cell)
        if metres < fight.rules.least_move or most > (metres if at_any_rate else 0.0):
            return ()
        if not at_any_rate and most + metres < 0:
            return ()
        return self._roomiest(fight, me, spacing.straight_runs(fight, me, metres), most, -FAR if at_any_rate else 0.0)

    def _roomiest(
        self, fight: Fight, me: Fighter, runs: list[tuple[int, ...]], most: float, floor: float
    ) -> tuple[int, ...]:
        """The run that ends with most `room`, if that beats the `most` that it has now and is over the `floor`."""
        best: tuple[int, ...] = ()
        for path in runs:
            room = self.room(fight, me, path[-1], max(most, floor))
            if room > most + EPSILON and room > floor and not self.advice.provokes(fight, me, path):
                best, most = path, room
        return best

    def back_away(self, fight: Fight, me: Fighter, metres: float) -> Action | None:
        """With a missile: the straight run that gains most `room`, and keeps a shot at the nearest enemy."""
        most = self.room(fight, me, me.cell)
        if most > _MOVES_IN_HAND * metres:
            return None
        foe = plans.nearest(fight, me, fight.enemies[me.side])
        runs = [
            path
            for path in spacing.straight_runs(fight, me, metres)
            if reach.between(fight, me, path[-1], me.reach, me.mode, foe.cell, foe.size, foe)
        ]
        best = self._roomiest(fight, me, runs, most, -FAR)
        return move_along(best) if best else None

    def draw_off(self, fight: Fight, me: Fighter, metres: float) -> Action | None:
        """If several enemies could strike it on their next turn, a straight run to where fewer could."""
        board, foes, strikes = fight.board, list[Fighter](), list[float]()
        fewest, can_be_left = 0, False
        for foe in fight.enemies[me.side]:
            if foe.mode != reach.MISSILE:
                strike = self._strike_m(foe) + EPSILON
                room = board.gap(me.cell, me.size, foe.cell, foe.size) - strike
                if room <= metres:
                    foes.append(foe)
                    strikes.append(strike)
                if room <= 0:
                    fewest, can_be_left = fewest + 1, can_be_left or room + metres > 0
        best: tuple[int, ...] = ()
        for path in spacing.straight_runs(fight, me, metres) if fewest > 1 and can_be_left else ():
            count = 0
            for place, foe in enumerate(foes):
                if board.gap(path[-1], me.size, foe.cell, foe.size) <= strikes[place]:
                    count += 1
            if count < fewest and not self.advice.provokes(fight, me, path):
                best, fewest = path, count
        return move_along(best) if best else None

    def fall_back(self, fight: Fight, me: Fighter) -> Action | None:
        """Out of every enemy's strike zone, and as far off as it can walk.

        With a goal to play for it also runs, but not if that would cost it a shot or a parry and a walk will do.
        """
        stride, farthest = fight.rules.allowance(me)
        farthest = farthest if fight.rules.encounter.goals or self.advice.move_costs_attack else stride
        is_dear = (spacing.shoots(me) or self.advice.guard_costs_action) and not self.advice.move_costs_attack
        search, gladly = Search(fight, me, farthest), (stride if is_dear else farthest) + EPSILON
        clear = list(search.costs)
        for foe in plans.nearest_few(fight, me, fight.enemies[me.side]):
            zone = self.zones.of(fight, foe)
            clear = [cell for cell in clear if not zone.holds(cell, me.size)]
        cells = [cell for cell in clear or search.costs if search.costs[cell] <= gladly] or clear
        cell = spacing.safest(fight, me, cells)
        return move_along(search.path(cell)) if cell != me.cell else None

    def withdraw(self, fight: Fight, me: Fighter, metres: float, at_any_rate: bool) -> Action | None:
        """The `retreat`, as an action."""
        path = self.retreat(fight, me, metres, at_any_rate)
        return move_along(path) if path else None

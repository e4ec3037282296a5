"""Where the planner stands: closing in, waiting, holding a doorway, finding a shot and taking cover."""

from __future__ import annotations

from math import ceil
from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.attacking import Bout
from simulator.bots.clearance import Clearance
from simulator.bots.parted import Parted
from simulator.bots.strike_zones import StrikeZones
from simulator.bots.styles import Style
from simulator.fight import reach
from simulator.fight.actions import END_TURN, Action, move_along
from simulator.fight.advice import Advice, Attempt
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search
from simulator.fight.state import Fight

_PATIENCE: Final = 2
"""How many rounds without an attack it sits out, besides those that it takes the sides to come near each other."""
_HAVEN_M: Final = 30.0
"""How far it looks for a safe place to shoot from."""
_DOORWAY_M: Final = 24.0
"""How far ahead it looks for a doorway to hold."""


def _for_the_last_word(fight: Fight, foe: Fighter) -> int:
    """The rounds that it adds to its wait, so as to step forward when `foe` has had its turn and not just before."""
    return 3 if plans.is_yet_to_act(fight, foe) else 0


class Footing:
    """Each method gives a legal move or door action, or None to stay."""

    def __init__(self, advice: Advice, parted: Parted, zones: StrikeZones, start: Fight) -> None:
        self.advice = advice
        self.parted = parted
        self.clearance = Clearance(advice, parted, zones)
        self._start = start
        self._marching = -1

    def is_shot_at(self, fight: Fight, me: Fighter) -> bool:
        """Whether some enemy's missiles or spells reach it where it stands."""
        return any(spacing.has_a_shot(fight, foe, me, me.cell) for foe in fight.enemies[me.side])

    def is_patient(self, fight: Fight, extra: int = 0) -> bool:
        """Whether a lull has yet to become a stand-off. The round's luck keeps either side from always going first."""
        if fight.attacks:
            return fight.quiet < 1 + extra
        if self._marching < 0:
            self._marching = self._marching_rounds()
        return fight.quiet < self._marching + _PATIENCE + extra + (fight.luck >> 3 & 1)

    def _marching_rounds(self) -> int:
        start, rounds = self._start, FAR
        for me in start.fighters:
            if start.enemies[me.side]:
                foe = plans.nearest(start, me, start.enemies[me.side])
                gap = start.board.gap(me.cell, me.size, foe.cell, foe.size)
                rounds = min(rounds, gap / max(4 * self.advice.profile(me).stride, 4.0))
        return int(min(rounds, 10.0))

    def approach(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, lead: Attempt) -> Action | None:
        """Go toward a foe that it cannot strike this turn."""
        style = bout.repertoire.style
        stride, farthest = fight.rules.allowance(me)
        if farthest < fight.rules.least_move:
            return None
        is_parted = not self.parted.together(fight, me, foe)
        if is_parted:
            if not self.can_strike(fight, me, foe, lead):
                return self._when_parted(fight, me, foe, lead, farthest)
            if self.has_a_haven(fight, me, foe, lead):
                return None if me.moved else self.to_safe_shot(fight, me, foe, lead, farthest, _HAVEN_M)
        if not style.charges:
            is_shot = lead.mode == reach.MISSILE
            step = self._lie_in_wait(fight, me, foe, lead) if is_shot else self._edge_up(fight, me, foe, bout, lead)
            if step is not None:
                return None if step is END_TURN else step
        action = walking.close_in(fight, me, foe, lead.reach, lead.mode, stride, farthest)
        if action is None and fight.quiet and not me.moved and (is_parted or fight.shut):
            return self.parted.meet(fight, me, foe, lead.reach, lead.mode, farthest)
        return action

    def _lie_in_wait(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt) -> Action | None:
        """With a missile and no shot, it lets the enemy come into view. END_TURN says to stay, and None to close in."""
        (stride, farthest), room = fight.rules.allowance(me), self.clearance.room(fight, me, me.cell)
        if room >= farthest or not self.is_patient(fight, 2):
            return None
        if me.moved:
            return END_TURN
        if room > 0:
            return walking.advance(fight, me, foe, lead.reach, lead.mode, room) or END_TURN
        return self.clearance.withdraw(fight, me, stride, True) or END_TURN

    def _edge_up(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, lead: Attempt) -> Action | None:
        """The same for a melee weapon: it waits for the first strike, or goes no nearer than it must to strike next."""
        style = bout.repertoire.style
        is_lull = not fight.attacks or fight.quiet > 0
        room = self.clearance.room(fight, me, me.cell) if is_lull or style.stands_ground else FAR
        is_stand_off = room < FAR / 2 and not self.is_shot_at(fight, me)
        if is_stand_off and self.is_patient(fight, (2 if style.stands_ground else 0) + _for_the_last_word(fight, foe)):
            step = self._wait(fight, me, foe, style, lead, room)
            if step is not None:
                return step
            is_stand_off = False
        if foe.mode == reach.MISSILE and not is_stand_off:
            return None
        return self._step_up(fight, me, foe, bout, lead, is_stand_off and room > 0)

    def _wait(self, fight: Fight, me: Fighter, foe: Fighter, style: Style, lead: Attempt, room: float) -> Action | None:
        """Hold a doorway, stay, or go to the edge of the enemy's strike. None if it is far outside that, or inside."""
        stride, farthest = fight.rules.allowance(me)
        outnumbered = fight.standing[me.side] < len(fight.enemies[me.side])
        doorway = self.doorway(fight, me, foe) if style.stands_ground or outnumbered else None
        if doorway is not None:
            return END_TURN if me.moved else walking.follow(fight, me, doorway, farthest) or END_TURN
        if style.stands_ground or (me.moved and room < farthest):
            return END_TURN
        if not 0 < room < farthest:
            return None
        if plans.is_yet_to_act(fight, foe):  # It keeps its action for what the foe may do.
            room = min(room, stride)
        return walking.advance(fight, me, foe, lead.reach, lead.mode, room) or END_TURN

    def _step_up(
        self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, lead: Attempt, must_step: bool
    ) -> Action | None:
        """Go just far enough to strike in its next turn. To break a stand-off it `must_step` at least one cell."""
        board = fight.board
        short = board.gap(me.cell, me.size, foe.cell, foe.size) - lead.reach - bout.repertoire.profile.stride
        if short <= EPSILON and (me.moved or not must_step):
            return END_TURN if me.moved else None
        metres = max(ceil(short / board.cell_m - EPSILON), 1) * board.cell_m
        return walking.advance(fight, me, foe, lead.reach, lead.mode, min(metres, fight.rules.allowance(me)[1]))

    def can_strike(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt) -> bool:
        """Whether it could ever get a blow in on a foe that stayed where it is."""
        if lead.mode == reach.MISSILE:
            return reach.can_meet(fight, me, foe, lead.reach, lead.mode)
        return self.parted.can_get_at(fight, me, lead.reach, lead.mode, foe.cell, foe.size)

    def has_a_haven(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt) -> bool:
        """Whether it has a missile, and stands where `foe` can never strike it."""
        if lead.mode != reach.MISSILE or foe.mode == reach.MISSILE or self.parted.together(fight, me, foe):
            return False
        return not self.parted.can_get_at(fight, foe, foe.reach, foe.mode, me.cell, me.size)

    def to_safe_shot(
        self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt, budget: float, within: float
    ) -> Action | None:
        """Go toward the nearest cell `within` a distance that has a shot at `foe`, and that `foe` cannot get at."""
        search = Search(fight, me, within)
        for cell in search.costs:
            has_shot = reach.between(fight, me, cell, lead.reach, lead.mode, foe.cell, foe.size, foe)
            if has_shot and not self.parted.can_get_at(fight, foe, foe.reach, foe.mode, cell, me.size):
                move = walking.follow(fight, me, search.path(cell), budget)
                is_caught = move is not None and move.cell >= 0 and self.clearance.room(fight, me, move.cell) < 0
                return None if is_caught else move
        return None

    def to_best_shot(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt, stride: float) -> Action | None:
        """Go to the cell within a stride that has a shot at `foe`, and the most `room`."""
        search = Search(fight, me, stride)
        best, most = me.cell, -FAR
        for cell in search.costs:
            room = self.clearance.room(fight, me, cell, most)
            if room > most + EPSILON and reach.between(fight, me, cell, lead.reach, lead.mode, foe.cell, foe.size, foe):
                best, most = cell, room
        return move_along(search.path(best)) if best != me.cell else None

    def _when_parted(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt, farthest: float) -> Action | None:
        """Take cover from what it cannot answer, or else go to where the two could meet, unless that is under fire."""
        if me.moved:
            return None
        if spacing.threats(fight, me, me.cell):
            return self.take_cover(fight, me, farthest)
        action = self.parted.meet(fight, me, foe, lead.reach, lead.mode, farthest)
        if action is not None and action.cell >= 0 and spacing.shoots(foe):
            return None if spacing.threats(fight, me, action.cell) else action
        return action

    def take_cover(self, fight: Fight, me: Fighter, budget: float) -> Action | None:
        """Go to the nearest cell that the fewest enemies reach."""
        search = Search(fight, me, 2 * budget)
        best, fewest = me.cell, spacing.threats(fight, me, me.cell)
        for cell in search.costs:
            count = spacing.threats(fight, me, cell)
            if count < fewest:
                best, fewest = cell, count
            if not fewest:
                break
        return walking.follow(fight, me, search.path(best), budget) if best != me.cell else None

    def doorway(self, fight: Fight, me: Fighter, foe: Fighter) -> tuple[int, ...] | None:
        """The path to the near side of a gap that `foe` must come through one at a time; None if there is none."""
        if me.size > 1 or fight.board.gap(me.cell, 1, foe.cell, foe.size) < 2 * fight.board.cell_m:
            return None
        path, exits = walking.way_to(fight, me, foe, _DOORWAY_M), fight.guides_for(me)
        for place, cell in enumerate(path[: len(path) // 2 + 1]):
            ways = exits.exits[1][cell] or exits.ways_out(cell, 1)
            if (ways[4] is None and ways[6] is None) or (ways[2] is None and ways[8] is None):
                return tuple(path[:place])
        return None

    def would_be_alone(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """Whether striking first would put it among more enemies than its allies could come up to meet."""
        if fight.attacks or fight.standing[me.side] == 1 or not self.is_patient(fight):
            return False
        board, odds = fight.board, 0
        for other in fight.fighters:
            if other.in_fight:
                gap = board.gap(other.cell, other.size, foe.cell, foe.size)
                stride = self.advice.profile(other).stride
                if gap <= other.reach + (stride if other.side != me.side else 1.5 * stride) + EPSILON:
                    odds += 1 if other.side == me.side else -1
        return odds <= -2 and self.clearance.room(fight, me, me.cell) > 0

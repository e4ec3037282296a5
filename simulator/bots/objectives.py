"""How the planner plays an encounter: it flees, and plays for its goals and against the enemy's."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, sleepers, spacing, walking
from simulator.bots.gates import Gate, can_fill, gate_of
from simulator.bots.hazard_sense import HazardSense, is_harmful
from simulator.bots.parted import Parted
from simulator.bots.styles import Style, Styles
from simulator.bots.switching import way_free
from simulator.bots.values import Values
from simulator.fight import endings, groups, reach
from simulator.fight.actions import END_TURN, Action
from simulator.fight.advice import PLAIN, Refuge
from simulator.fight.encounter import DEFEAT, HOLD, PROTECT, REACH, SURVIVE, Area, SideGoal
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Into, Search, path_cost
from simulator.fight.state import Fight

_STAY: Final = (plans.TURN, "hold")
_KEEP_AWAY: Final = (plans.TURN, "fall_back")
_CHARGE: Final = (plans.APPROACH, "charge")
_CAREFUL: Final = (plans.RISK, "careful")
_STAND_GROUND: Final = (plans.APPROACH, "stand_ground")


def _wants_in(goal: SideGoal, me: Fighter) -> bool:
    return endings.runs_for(goal, me) or (goal.kind == HOLD and goal.side != me.side)


def _keeps_out(goal: SideGoal, me: Fighter) -> bool:
    return goal.kind == (HOLD if goal.side == me.side else REACH)


def _gate(start: Fight, goal: SideGoal) -> Gate | None:
    runners = [each for each in start.fighters if each.cell >= 0 and _wants_in(goal, each)]
    defenders = [each for each in start.fighters if each.in_fight and _keeps_out(goal, each)]
    return gate_of(start, goal.area, runners, defenders) if goal.area is not None and runners else None


def _has_a_fight_first(fight: Fight, me: Fighter, path: tuple[int, ...]) -> bool:
    """Whether a path is too long for this turn, and an enemy who is awake can be fought."""
    if path_cost(fight, me, path) <= fight.rules.allowance(me)[1] + EPSILON:
        return False
    return any(not foe.is_asleep and reach.can_meet(fight, me, foe, me.reach, me.mode) for foe in fight.foes(me))


def _has_time(fight: Fight, me: Fighter, goal: SideGoal, path: tuple[int, ...]) -> bool:
    """Whether it could spend this turn's action on an attack, and still be at the end of a path in time."""
    stride, farthest = fight.rules.allowance(me)
    return goal.kind != HOLD or path_cost(fight, me, path) - stride <= farthest * (goal.rounds - fight.round)


def _stake(fight: Fight, goal: SideGoal) -> Fighter | None:
    """The fighter whose fall would settle a goal, or end the hope of it."""
    return fight.fighters[goal.who] if goal.who >= 0 and fight.fighters[goal.who].in_fight else None


def prize(fight: Fight, quarry: Fighter) -> float:
    """How many times an ordinary enemy's worth one of the `quarries` has."""
    return 3.0 if any(goal.who == quarry.id for goal in fight.rules.encounter.goals) else 1.5


def quarries(fight: Fight, me: Fighter, is_engaged: bool) -> list[Fighter]:
    """The enemies that the goals point to. One who `is_engaged` looks for none that could do no harm yet."""
    foes, board = fight.enemies[me.side], fight.board
    wanted: list[Fighter] = []
    for goal in fight.rules.encounter.goals:
        stake, area = _stake(fight, goal), goal.area
        if stake is not None and stake in foes and (goal.kind == DEFEAT) == (goal.side == me.side):
            wanted.insert(0, stake)
        elif stake is not None and stake.side == me.side and stake is not me:
            wanted += reach.threats_at(fight, stake, stake.cell) or (
                [] if is_engaged else [plans.nearest(fight, stake, foes)]
            )
        elif area is not None and area.cells and _keeps_out(goal, me) and not is_engaged:
            corner = min(area.cells)
            wanted.append(foes[min([(board.distance(foe.cell, corner), n) for n, foe in enumerate(foes)])[1]])
    return wanted


class Objectives:
    """What an encounter asks of one scene's fighters."""

    def __init__(self, values: Values, styles: Styles, hazards: HazardSense, parted: Parted, start: Fight) -> None:
        self.values = values
        self.advice = values.advice
        self.styles = styles
        self.hazards = hazards
        self.parted = parted
        self._start = start
        self._gates: dict[SideGoal, Gate | None] = {}

    def _station(self, fight: Fight, me: Fighter, goal: SideGoal) -> Area | None:
        """Where a goal wants it: in the area or, to keep the enemy out, in its gate until one of them is through."""
        if goal.area is None or _wants_in(goal, me):
            return goal.area
        if not _keeps_out(goal, me):
            return None
        if goal not in self._gates:
            self._gates[goal] = _gate(self._start, goal)
        area, gate = goal.area, self._gates[goal]
        if gate is not None:
            runners = [foe for foe in fight.enemies[me.side] if _wants_in(goal, foe)]
            is_passed = any(gate.guarded.holds(fight.board, foe.cell, foe.size) for foe in runners)
            area = area if is_passed else gate.posts
        allies = [each for each in fight.fighters if each.in_fight and each.side == me.side]
        return area if can_fill(allies, area) else None

    def is_stationed(self, fight: Fight, me: Fighter, cell: int) -> bool:
        """Whether on `cell` it would be where a goal wants it."""
        for goal in fight.rules.encounter.goals:
            area = self._station(fight, me, goal)
            if area is not None and area.holds(fight.board, cell, me.size):
                return True
        return False

    def flee(self, fight: Fight, me: Fighter) -> Action:
        """Get up, break free, and run for the nearest way out."""
        if not me.conditions.moves:
            return self._get_loose(fight, me) or END_TURN
        path = self.hazards.way(fight, me, groups.way_out(fight, me))
        return (self._follow(fight, me, path) if path else None) or END_TURN

    def _get_loose(self, fight: Fight, me: Fighter) -> Action | None:
        return self.advice.stand_up(fight, me) or way_free(self.advice, fight, me)

    def _follow(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> Action | None:
        budget = fight.rules.allowance(me)[1]
        return walking.follow(fight, me, path, budget) if budget >= fight.rules.least_move else None

    def errand(self, fight: Fight, me: Fighter, style: Style) -> Action | Style:
        """What the goals call for: an action, or else the style to fight in. A plan's own orders come first."""
        if style.holds:
            return style
        goals = fight.rules.encounter.goals
        for goal in goals:
            area = self._station(fight, me, goal)
            if area is None:
                continue
            if area.holds(fight.board, me.cell, me.size):
                return END_TURN if _wants_in(goal, me) else self.staying(style)
            path = self._way_in(fight, me, area, _wants_in(goal, me))
            shoots = _wants_in(goal, me) and self._can_shoot(fight, me)
            could_fight = bool(path) and (shoots or style.clears_the_way) and _has_a_fight_first(fight, me, path)
            fights_first = could_fight and _has_time(fight, me, goal, path)
            if fights_first and not style.clears_the_way:
                return self.staying(style)
            if path and not fights_first:
                action = self._follow(fight, me, path) if me.conditions.moves else self._get_loose(fight, me)
                if action is not None:
                    return action
                if me.moved:
                    return self.staying(style)
        if style.is_free_to_move and not goals:
            return sleepers.bring_up_the_rear(fight, me, self.styles, self.parted) or self.bearing(fight, me, style)
        return self.bearing(fight, me, style)

    def _can_shoot(self, fight: Fight, me: Fighter) -> bool:
        advice = self.advice
        return spacing.has_a_mark(fight, me) and advice.attacks_left(fight, me) > 0 and not advice.has_struck(fight, me)

    def gain_ground(self, fight: Fight, me: Fighter, style: Style, refuge: Refuge) -> int:
        """The cell to which a move out of turn takes it on its way to an area; -1 if it is going to none."""
        for goal in () if style.holds or style.clears_the_way else fight.rules.encounter.goals:
            if goal.area is not None and _wants_in(goal, me):
                if goal.area.holds(fight.board, me.cell, me.size):
                    return me.cell
                path = self._way_in(fight, me, goal.area, True)
                cells = refuge.cells or Search(fight, me, refuge.metres).costs
                return next((cell for cell in path[::-1] if cell in cells and not is_harmful(fight, me, cell)), -1)
        return -1

    def style(self, fight: Fight, me: Fighter, foe: Fighter | None = None) -> Style:
        """The style in force. Whoever wins by getting somewhere, or by lasting, has less to gain from a blow.

        One whose fall would lose the fight for its allies has more to lose.
        """
        style = self.styles.of(fight, me, foe)
        for goal in fight.rules.encounter.goals:
            if (goal.kind == SURVIVE and goal.side == me.side) or (_wants_in(goal, me) and not style.clears_the_way):
                return self.styles.amended(style, _CAREFUL)
            if goal.who == me.id and goal.kind in (DEFEAT, PROTECT) and fight.standing[me.side] > 1:
                return self.styles.amended(style, _CAREFUL)
        return style

    def staying(self, style: Style) -> Style:
        """The style of one who fights from where it stands."""
        return self.styles.amended(style, _STAY, True)

    def _way_in(self, fight: Fight, me: Fighter, area: Area, at_any_cost: bool) -> tuple[int, ...]:
        """One who would only block an area goes there if it can do so in this turn, or if nobody is at it yet."""
        if all(cell in fight.occupant for cell in area.cells) or not self.parted.can_walk_into(fight, me, area.cells):
            return ()
        inside = Into(fight.board, me.size, area.cells)
        if at_any_cost or not reach.in_reach(fight, me, me.reach, me.mode):
            return self.hazards.way(fight, me, inside)
        search = Search(fight, me, fight.rules.allowance(me)[1] + EPSILON, inside)
        return search.path(search.found) if search.found >= 0 else ()

    def bearing(self, fight: Fight, me: Fighter, style: Style) -> Style:
        """Whoever has time on its side waits or keeps away, and whoever has it against it hurries."""
        foes = fight.enemies[me.side]
        if not foes:
            return style
        hurries, waits = all(foe.is_asleep for foe in foes), False
        for goal in fight.rules.encounter.goals:
            is_own = goal.side == me.side
            if goal.who == me.id and goal.kind == (PROTECT if is_own else DEFEAT) and self._needs_cover(fight, me):
                return self._keeping_away(fight, me, style)
            if goal.kind == SURVIVE and is_own and (fight.round >= goal.rounds or self._is_outmatched(fight, me)):
                return self._keeping_away(fight, me, style)
            hurries = hurries or (not is_own and goal.kind in (SURVIVE, HOLD, REACH))
            waits = waits or (is_own and goal.kind in (SURVIVE, HOLD))
        if hurries or waits:
            return self.styles.amended(style, _CHARGE if hurries else _STAND_GROUND)
        return style

    def _keeping_away(self, fight: Fight, me: Fighter, style: Style) -> Style:
        """An order for a special attack says how to strike, and not that it must stay to do so."""
        attempts = self.values.attempts(self.advice.profile(me))
        is_plain = any(style.turn in each.tags and PLAIN in each.tags for each in attempts)
        stays = style.holds or is_plain or bool(style.turn and self.advice.chores(fight, me, style.turn))
        return self.styles.amended(style, _KEEP_AWAY, not stays)

    def _might(self, fighters: list[Fighter], against: Fighter) -> float:
        """Damage a turn times endurance, which is what decides a fight toe to toe."""
        theirs = self.advice.profile(against)
        dealt = sum([self.values.rate(self.advice.profile(each), theirs).dealt for each in fighters], 0.0)
        return dealt * sum([each.endurance() for each in fighters])

    def _is_outmatched(self, fight: Fight, me: Fighter) -> bool:
        foes = fight.enemies[me.side]
        if all(foe.is_asleep for foe in foes):
            foes = [each for each in fight.fighters if each.in_fight and each.side != me.side]
        own = [each for each in fight.fighters if each.in_fight and each.side == me.side]
        return self._might(own, plans.nearest(fight, me, foes)) < self._might(foes, me)

    def _needs_cover(self, fight: Fight, me: Fighter) -> bool:
        """The one who must live leaves the fighting to others while one of them is clearly better at it."""
        foe, most = plans.nearest(fight, me, fight.enemies[me.side]), -FAR
        for ally in fight.fighters:
            if ally.in_fight and ally.side == me.side and ally is not me and not (ally.is_asleep or ally.fleeing):
                most = max(most, self._might([ally], foe))
        return most > 1.5 * self._might([me], foe)

"""Where a scene's own rules favour the planner, and when an item or a cure is worth an action."""

from __future__ import annotations

from math import ceil
from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans
from simulator.bots.attacking import Attacking, Bout, Repertoire, is_legal
from simulator.bots.hazard_sense import is_harmful
from simulator.bots.values import WORTH_THE_TROUBLE, Stakes, shares
from simulator.fight import house_marks, house_rules, reach, recovery, supplies
from simulator.fight.actions import END_TURN, MOVE, RECOVER, USE_ITEM, Action, move_along
from simulator.fight.advice import Forecast, spread_of
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL
from simulator.fight.fighter import Fighter
from simulator.fight.house_rules import HouseRule
from simulator.fight.paths import Search
from simulator.fight.state import Fight, Rules
from simulator.fight.supplies import Supply

_CELLS_OF_A_KIND: Final = 3
"""How many it weighs of the cells where the same rules hold, the nearest first."""
_STAYS_SO: Final = 0.5
"""The chance that the others still stand where they do a turn later."""
_LEAST_USE: Final = 0.75
"""The share of an item's healing that must not go to waste."""


class HouseSense:
    """Has second thoughts on an action that the planner chose without them."""

    def __init__(self, attacking: Attacking, rules: Rules) -> None:
        self.attacking = attacking
        self.values = attacking.values
        self.advice = attacking.advice
        listed: list[HouseRule] = rules.house_rules
        self._positional = [rule for rule in listed if rule.is_positional and rule.when in (ATTACK_ROLL, DEFENSE_ROLL)]
        self._provokes = any(rule.when == house_rules.LEAVES_REACH for rule in listed)
        has_items = any(each.is_usable for seat in rules.seats for each in seat.supplies)
        self.is_needed = has_items or self._provokes or bool(self._positional)
        """If not, it has something to say only to a fighter with a condition."""

    def revise(self, fight: Fight, me: Fighter, repertoire: Repertoire, action: Action) -> Action | None:
        """With an attack in hand: the action, or a better one. None says to fight from where it stands."""
        other = self._cure(fight, me, repertoire) if action is END_TURN and me.conditions.any else None
        if other is None and fight.rules.seats[me.id].supplies:
            other = self._item(fight, me, repertoire, action)
        if other is not None:
            return other
        style = repertoire.style
        if not (self._positional or self._provokes) or style.holds or style.falls_back or not me.conditions.moves:
            return action
        if me.moved:
            return action
        foe = self._opponent(fight, me, repertoire, action)
        return action if foe is None else self._placed(fight, me, foe, self.attacking.bout(repertoire, foe), action)

    def _stakes(self, fight: Fight, me: Fighter, foe: Fighter, repertoire: Repertoire) -> Stakes:
        return self.attacking.present_stakes(fight, me, foe, self.attacking.bout(repertoire, foe))

    # Where to strike from

    def _opponent(self, fight: Fight, me: Fighter, repertoire: Repertoire, action: Action) -> Fighter | None:
        """The one enemy that an action attacks, or that a move is made to attack."""
        attacking = self.attacking
        if action.kind != MOVE:
            if action.target < 0 or fight.fighters[action.target].side == me.side:
                return None
            foe = fight.fighters[action.target]
            pick = attacking.best(
                fight, me, foe, attacking.picks(fight, me, me.cell, foe, attacking.bout(repertoire, foe))
            )
            is_single = pick is not None and pick.attempt.action(fight, me, foe).option == action.option
            return foe if is_single and action.cell < 0 and not action.others else None
        named = plans.target_of(fight, me, repertoire.style.target)
        best, most = None, -1e18
        for foe in fight.enemies[me.side] if named is None else [named]:
            if fight.board.gap(action.cell, me.size, foe.cell, foe.size) <= repertoire.longest.reach + EPSILON:
                bout = attacking.bout(repertoire, foe)
                if _strikes_from(fight, me, action.cell, foe, bout):
                    appeal = attacking.appeal(fight, me, action.cell, foe, bout)
                    if appeal > most:
                        best, most = foe, appeal
        return best

    def _placed(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, action: Action) -> Action | None:
        """It departs from the planner's cell only for one where other rules hold, or to which the way is safer."""
        path = action.path if action.kind == MOVE else ()
        planned, search = path[-1] if path else me.cell, Search(fight, me, fight.rules.allowance(me)[0])
        if planned not in search.costs:
            return action
        trial, toll = fight.copy(), self._toll(fight, me, path)
        usual, paces = self._rules_at(trial, me, planned, foe), self._paces(fight, me, search.costs[planned])
        attacks, counts, cells = self.advice.attacks_left(fight, me), dict[tuple[int, ...], int](), list[int]()
        for cell, metres in search.costs.items():
            if self._paces(fight, me, metres) > max(paces, attacks - 1) or not _strikes_from(
                fight, me, cell, foe, bout
            ):
                continue
            holding = self._rules_at(trial, me, cell, foe)
            if (toll or holding != usual) and counts.get(holding, 0) < _CELLS_OF_A_KIND:
                is_safe = not (is_harmful(fight, me, cell) or self.advice.provokes(fight, me, search.path(cell)))
                if is_safe:
                    counts[holding] = counts.get(holding, 0) + 1
                    cells.append(cell)
        if not cells:
            return action
        blows = attacks + _STAYS_SO * bout.repertoire.profile.attacks
        best, most = -1, self._worth(fight, trial, me, planned, foe, bout, blows) - toll + WORTH_THE_TROUBLE
        for cell in cells:
            lost = max(self._paces(fight, me, search.costs[cell]) - paces, 0)
            worth = self._worth(fight, trial, me, cell, foe, bout, blows - lost)
            if worth > most + EPSILON:
                best, most = cell, worth
        if best < 0 or (best == me.cell and not path):
            return action
        return None if best == me.cell else move_along(search.path(best))

    def _paces(self, fight: Fight, me: Fighter, metres: float) -> int:
        """The attacks that a move of this length takes the place of."""
        if not self.advice.move_costs_attack or not metres:
            return 0
        return ceil(metres * max(me.actions, 1) / fight.rules.allowance(me)[1] - EPSILON)

    def _rules_at(self, trial: Fight, me: Fighter, cell: int, foe: Fighter) -> tuple[int, ...]:
        """The positional rules that would hold on a cell: its own, the foe's defense, and the attacks that reach it."""
        if not self._positional:
            return ()
        own, target = trial.fighters[me.id], trial.fighters[foe.id]
        trial.place(own, cell)
        found = [rule.place for rule in house_rules.holding(trial, ATTACK_ROLL, own, target) if rule.is_positional]
        theirs = house_rules.holding(trial, DEFENSE_ROLL, target, own)
        for enemy in reach.threats_at(trial, own, cell):
            theirs += house_rules.holding(trial, ATTACK_ROLL, enemy, own)
            theirs += house_rules.holding(trial, DEFENSE_ROLL, own, enemy)
        return tuple(found + [-1 - rule.place for rule in theirs if rule.is_positional])

    def _worth(
        self, fight: Fight, trial: Fight, me: Fighter, cell: int, foe: Fighter, bout: Bout, blows: float
    ) -> float:
        """What so many attacks from a cell are worth, less what the rules would add to its enemies' blows there."""
        picks = self.attacking.picks(fight, me, cell, foe, bout)
        worth, own = blows * picks[0].worth if picks else 0.0, trial.fighters[me.id]
        trial.place(own, cell)
        for enemy in reach.threats_at(trial, own, cell):
            situation = self.advice.situation(trial, enemy, enemy.cell, own)
            if situation < 0:
                added = self._blow(enemy, me, situation) - self._blow(enemy, me, self.advice.ruled.of(situation).plain)
                worth -= _STAYS_SO * self.advice.profile(enemy).attacks * added
        return worth

    def _blow(self, enemy: Fighter, me: Fighter, situation: int) -> float:
        """The share of its life that an enemy's plain attack takes."""
        attempt = self.values.attempts(self.advice.profile(enemy))[0]
        return shares(self.values.likely(attempt, self.advice.profile(me), situation).taken, me.endurance())

    def _toll(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> float:
        """The share of its life that a path costs, counting each rule that it sets off as one attack."""
        total = 0.0
        for leaving, _ in house_marks.provoking(fight, me, path) if self._provokes else []:
            usual = self.advice.usual_situation(self.advice.profile(leaving.foe), self.advice.profile(me))
            total += self._blow(leaving.foe, me, usual)
        return total

    # Items and cures

    def _cure(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> Action | None:
        """With an action to spare, it shakes off a user's condition that does it harm."""
        for condition in recovery.curable(me):
            if not condition.recipe or fight.rules.action_refusal(me):
                continue
            mine, values = repertoire.profile, self.values
            after = self.advice.under(mine, mine.conditions.minus(condition))
            stakes = self._stakes(fight, me, plans.nearest(fight, me, fight.enemies[me.side]), repertoire)
            gain = values.own_turn(stakes, after, stakes.theirs) - values.own_turn(stakes, mine, stakes.theirs)
            gain += values.foe_turn(stakes, after, stakes.theirs) - values.foe_turn(stakes, mine, stakes.theirs)
            if gain > EPSILON or after.stride > mine.stride:
                return Action(RECOVER, option=condition.name)
        return None

    def _item(self, fight: Fight, me: Fighter, repertoire: Repertoire, instead_of: Action) -> Action | None:
        """The use of an item that is worth the attack that it takes the place of, if any."""
        if fight.rules.action_refusal(me):
            return None
        foe = plans.nearest(fight, me, fight.enemies[me.side])
        cost = 0.0 if instead_of is END_TURN else 1.0
        if self.advice.move_costs_attack:
            cost /= max(repertoire.profile.attacks, 1.0)
        for supply in supplies.carried(fight, me):
            if supply.is_usable and (
                self._heals_enough(fight, me, foe, repertoire, supply, cost)
                or self._strengthens(fight, me, foe, repertoire, supply, cost)
            ):
                action = Action(USE_ITEM, item=supply.item)
                if is_legal(fight, me, action):
                    return action
        return None

    def _heals_enough(
        self, fight: Fight, me: Fighter, foe: Fighter, repertoire: Repertoire, supply: Supply, cost: float
    ) -> bool:
        """A lost turn gives its enemies one more, so the healing must outweigh that. It waits until it is in need."""
        then, lacks, mine = supply.then, me.max_hp - me.hp, repertoire.profile
        if then.heal is None or lacks <= 0:
            return False
        healed = spread_of(then.heal).taken_from(lacks) - (0.0 if then.damage is None else spread_of(then.damage).mean)
        enemies = reach.threats_at(fight, me, me.cell) or [foe]
        incoming = sum([self.values.rate(self.advice.profile(enemy), mine).dealt for enemy in enemies], mine.bleeds)
        is_in_need = 2 * me.hp <= me.max_hp or me.endurance() <= 2 * incoming
        if healed <= cost * incoming or not (is_in_need or healed >= _LEAST_USE * spread_of(then.heal).mean):
            return False
        could_finish = len(enemies) == 1 and self.values.rate(mine, self.advice.profile(foe)).dealt >= foe.endurance()
        return not cost or (is_in_need and not could_finish)

    def _strengthens(
        self, fight: Fight, me: Fighter, foe: Fighter, repertoire: Repertoire, supply: Supply, cost: float
    ) -> bool:
        """Whether the condition that an item gives pays in the fight at hand."""
        mine = repertoire.profile
        gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size)
        if supply.then.condition is None or gap > me.reach + 2 * mine.stride:
            return False
        forecast = Forecast()
        forecast.changes, forecast.spends = self.advice.changes(supply.then, 1.0, mine, mine, True), cost
        if supply.then.damage is not None:
            forecast.taken.append((1.0, spread_of(supply.then.damage)))
        return self.values.worth(forecast, self._stakes(fight, me, foe, repertoire)) > WORTH_THE_TROUBLE


def _strikes_from(fight: Fight, me: Fighter, cell: int, foe: Fighter, bout: Bout) -> bool:
    return reach.between(fight, me, cell, bout.lead.reach, bout.lead.mode, foe.cell, foe.size, foe) != reach.NO

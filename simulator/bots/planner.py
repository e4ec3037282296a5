"""The default bot. It compares whole options by the worth of the rules' own outcomes; docs/bots.md explains how."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import EPSILON
from simulator.bots import plans, sleepers, spacing, walking
from simulator.bots.answering import Answering
from simulator.bots.attacking import Attacking, Bout, Pick, Repertoire, is_legal, reaches
from simulator.bots.basic import Basic
from simulator.bots.footing import Footing
from simulator.bots.guarding import Guarding
from simulator.bots.hazard_sense import HazardSense, is_harmful
from simulator.bots.house_sense import HouseSense
from simulator.bots.objectives import Objectives
from simulator.bots.parted import Parted
from simulator.bots.stance import Stance
from simulator.bots.strike_zones import StrikeZones
from simulator.bots.styles import Style, Styles
from simulator.bots.switching import Switching, way_free
from simulator.bots.targeting import Targeting
from simulator.bots.values import Values
from simulator.fight import items, reach
from simulator.fight.actions import END_TURN, MOVE, Action
from simulator.fight.advice import Advice, Attempt, Dilemma, Refuge, Switch
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.fight.paths import Search
from simulator.fight.state import Fight, Rules

_CHORE_M: Final = 16.0


class Planner(Bot):
    """Plays every fighter of one scene, each by its plan."""

    def __init__(self, rules: Rules) -> None:
        self.advice: Advice = rules.system.make_advice(rules)
        start, values = rules.new_fight(0), Values(self.advice, len(rules.seats))
        parted, zones = Parted(rules.board, values.budget), StrikeZones(self.advice, rules.board, values.budget)
        self.styles = Styles(len(rules.sides), values.budget)
        self.basic = Basic(values, parted)
        self.attacking = Attacking(values, start.fighters)
        self.answering = Answering(values)
        self.footing = Footing(self.advice, parted, zones, start)
        self.guarding = Guarding(self.attacking, self.answering, self.styles)
        self.clearance = self.footing.clearance
        self.targeting = Targeting(self.attacking, self.footing)
        self.stance = Stance(values, zones)
        self.switching = Switching(self.attacking, self.footing)
        self.hazards = HazardSense(self.attacking)
        self.house = HouseSense(self.attacking, rules)
        self.objectives = Objectives(values, self.styles, self.hazards, parted, start)

    # Its turn

    def act(self, fight: Fight, me: Fighter) -> Action:
        if fight.rules.eventful:
            return self._in_encounter(fight, me)
        return self.basic.act(fight, me) if me.plan.basic else self._in_style(fight, me, self.styles.of(fight, me))

    def _in_encounter(self, fight: Fight, me: Fighter) -> Action:
        """Flight comes first, then goals, then the ground. Its enemies may all be still to come."""
        if me.fleeing:
            return self.objectives.flee(fight, me)
        if me.plan.basic:
            return self.basic.act(fight, me) if fight.enemies[me.side] else END_TURN
        fight = sleepers.without_sleepers(fight, me)
        style = self.objectives.style(fight, me) if fight.enemies[me.side] else self.styles.plain(me)
        errand = self.objectives.errand(fight, me, style)
        if isinstance(errand, Action):
            is_home = bool(errand.path) and self.objectives.is_stationed(fight, me, errand.cell)
            return errand if is_home else self.guarding.instead_of(fight, me, style, errand) or END_TURN
        if not fight.enemies[me.side]:
            return self.advice.stand_up(fight, me) or self.hazards.before_ending(fight, me)
        encounter = fight.rules.encounter
        return (
            self._warily(fight, me, errand)
            if encounter.harmful or encounter.pit_cells
            else self._in_style(fight, me, errand)
        )

    def _warily(self, fight: Fight, me: Fighter, style: Style) -> Action:
        """Its action among pits and harmful areas."""
        hazards, roams = self.hazards, me.conditions.moves and not style.holds
        action = hazards.step_out(fight, me, False) if roams else None
        if action is None and me.conditions.moves and self.advice.attacks_left(fight, me):
            repertoire = self.attacking.repertoire(self.advice.profile(me), style)
            action = hazards.shove(fight, me, repertoire, roams and not style.falls_back)
        if action is not None:
            return action
        action = self._in_style(fight, me, style)
        if action.kind == MOVE:
            action = hazards.instead_of(fight, me, action) or self._in_style(fight, me, self.objectives.staying(style))
        return hazards.before_ending(fight, me) if action is END_TURN and roams else action

    def _in_style(self, fight: Fight, me: Fighter, style: Style) -> Action:
        advice = self.advice
        action = advice.stand_up(fight, me) if me.conditions.any else None
        if action is None and style.turn:
            action = self._as_ordered(fight, me, style)
        if action is not None:
            return action
        repertoire = self.attacking.repertoire(advice.profile(me), style)
        if not advice.attacks_left(fight, me):
            return self._placed(fight, me, repertoire, self._move_on(fight, me, repertoire), None) or END_TURN
        action = self._fight(fight, me, repertoire) or self._idle(fight, me, style) or END_TURN
        if self.house.is_needed or (action is END_TURN and me.conditions.any):
            revised = self.house.revise(fight, me, repertoire, action)
            return revised or self._in_style(fight, me, self.objectives.staying(style))
        return action

    def _as_ordered(self, fight: Fight, me: Fighter, style: Style) -> Action | None:
        """What an order for the turn calls for, other than an attack."""
        if not style.falls_back:
            return self._chore(fight, me, style.turn, fight.rules.allowance(me)[1])
        action = way_free(self.advice, fight, me) if me.conditions.any else None
        if action is not None:
            return action
        if me.moved:
            return None
        action = self._take_its_bow(fight, me, style) if fight.ground and me.mode != reach.MISSILE else None
        return action or self.clearance.fall_back(fight, me)

    def _take_its_bow(self, fight: Fight, me: Fighter, style: Style) -> Action | None:
        """One who falls back to shoot first picks up the missile weapon that it has dropped."""
        switch = self.advice.take_back(fight, me)
        if switch is None or switch.weapon in style.unused or not is_legal(fight, me, switch.action):
            return None
        return switch.action if self.attacking.repertoire(switch.after, style).longest.mode == reach.MISSILE else None

    def _fight(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> Action | None:
        """With an attack in hand: switch, strike, or go to where it can."""
        style = repertoire.style
        roams = me.conditions.moves and not (style.holds or style.falls_back)
        near = self.targeting.in_range(fight, me, repertoire)
        foe = self.targeting.target(fight, me, repertoire, near, roams)
        bout = self.attacking.bout(repertoire, foe)
        switches = self.advice.switches(fight, me)
        switch = self.switching.best(fight, me, foe, bout, switches) if switches else None
        action = None if switch is None else self._switch(fight, me, foe, switch, style, roams)
        if action is not None:
            return action
        lead = bout.lead
        if len(repertoire.ranges) > 1 and fight.quiet and not reach.can_meet(fight, me, foe, lead.reach, lead.mode):
            lead = repertoire.longest
        if roams and not (foe in near and (len(repertoire.ranges) == 1 or reaches(fight, me, foe, lead))):
            action = self._move_to_strike(fight, me, foe, bout, lead, near)
            if action is not None:
                is_a_choice = lead.mode == me.mode != reach.MISSILE and lead.reach == me.reach
                is_a_choice = is_a_choice and not (near and reach.in_reach(fight, me, me.reach, me.mode))
                return self._placed(fight, me, repertoire, action, foe) if is_a_choice else action
        if near and not (roams and self._is_outshot(fight, me, foe, lead, repertoire)):
            if foe not in near:
                foe = self.targeting.most_appealing(fight, me, repertoire, near)
                bout = self.attacking.bout(repertoire, foe)
            action = self._strike(fight, me, foe, bout, near, roams)
            if action is not None or reaches(fight, me, foe, bout.lead):
                return action
        action = self.footing.approach(fight, me, foe, bout, lead) if roams else None
        action = None if action is None else self.guarding.instead_of(fight, me, style, action)
        action = self._placed(fight, me, repertoire, action, None)
        return switch.action if action is None and switch is not None and switch.before_attack else action

    def _is_outshot(self, fight: Fight, me: Fighter, foe: Fighter, lead: Attempt, repertoire: Repertoire) -> bool:
        """Whether a shot with its lesser weapon would take the action that it needs to close with an archer."""
        if not (self.advice.has_short_turns and foe.mode == reach.MISSILE != lead.mode and len(repertoire.ranges) > 1):
            return False
        if reach.in_reach(fight, me, lead.reach, lead.mode):
            return False
        return self.footing.can_strike(fight, me, foe, lead)

    def _placed(
        self, fight: Fight, me: Fighter, repertoire: Repertoire, usual: Action | None, foe: Fighter | None
    ) -> Action | None:
        """The move that its habits give, or a better one; None to stay. A stand-off is left to the habits to break."""
        if not (self.advice.has_short_turns and self.footing.is_patient(fight, 1)):
            return usual
        action = self.stance.revise(fight, me, repertoire, usual or END_TURN, foe)
        return None if action is END_TURN and foe is None else action

    def _switch(
        self, fight: Fight, me: Fighter, foe: Fighter, switch: Switch, style: Style, roams: bool
    ) -> Action | None:
        """Make a switch, or go to where it can be made."""
        if switch.item >= 0 and not items.within_grasp(fight, me, switch.item):
            cell, budget = items.lies_at(fight, switch.item), fight.rules.allowance(me)[1]
            if budget < fight.rules.least_move:
                return None
            return walking.go_beside(fight, me, cell, 1, fight.board.distance(me.cell, cell) + 2 * _CHORE_M, budget)
        if not switch.before_attack:
            return switch.action
        bout = self.attacking.bout(self.attacking.repertoire(switch.after, style), foe)
        if reaches(fight, me, foe, bout.lead):
            return switch.action
        if not roams:
            return None
        return self._move_to_strike(fight, me, foe, bout, bout.lead, []) or self.footing.approach(
            fight, me, foe, bout, bout.lead
        )

    def _move_to_strike(
        self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, lead: Attempt, near: list[Fighter]
    ) -> Action | None:
        """A move after which it can strike `foe` this turn, unless it has reason to stay."""
        footing, style, stride = self.footing, bout.repertoire.style, fight.rules.allowance(me)[0]
        if fight.board.gap(me.cell, me.size, foe.cell, foe.size) > stride + lead.reach + EPSILON:
            return None
        if not style.charges and footing.would_be_alone(fight, me, foe):
            return None
        if style.stands_ground and footing.is_patient(fight, 2) and footing.doorway(fight, me, foe) is not None:
            return None
        if footing.has_a_haven(fight, me, foe, lead):
            return None if me.moved else footing.to_safe_shot(fight, me, foe, lead, stride, stride)
        is_wary = lead.mode == reach.MISSILE and not (me.moved or style.charges)
        if is_wary and self.clearance.room(fight, me, me.cell) < fight.rules.allowance(me)[1]:
            move = footing.to_best_shot(fight, me, foe, lead, stride)
        else:
            move = walking.to_strike(fight, me, foe, lead.reach, lead.mode, stride)
        if move is not None and near and self.advice.provokes(fight, me, move.path):
            return None
        return move

    def _strike(
        self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, near: list[Fighter], roams: bool
    ) -> Action | None:
        """The best attack on a foe in range, after a step back if that pays; None if no attack is worth making."""
        attacking, repertoire = self.attacking, bout.repertoire
        pick = attacking.best(fight, me, foe, attacking.picks(fight, me, me.cell, foe, bout))
        if roams and _is_long(fight, bout.lead.reach) and not me.moved and not repertoire.style.charges:
            step = self._step_back(fight, me, foe, bout, pick)
            if step is not None:
                return step
        if repertoire.areas and (len(near) > 1 or repertoire.wanted):
            caught = [foe, *[other for other in near if other is not foe]]
            area = attacking.area(fight, me, repertoire, caught, 0.0 if pick is None else pick.rank)
            if area is not None:
                return area
        if pick is None:
            return None
        if pick.worth < 0 and not pick.is_ordered:
            # It attacks once a turn even at a loss, so that a fight moves on; but not with what it has only one of.
            is_stranded = not self.footing.can_strike(fight, me, foe, bout.lead)
            if self.advice.has_struck(fight, me) or not (is_stranded or reaches(fight, me, foe, bout.lead)):
                return None
        return pick.attempt.action(fight, me, foe)

    def _step_back(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, pick: Pick | None) -> Action | None:
        advice, lead = self.advice, bout.lead
        attacks = advice.attacks_left(fight, me)
        if not advice.move_costs_attack:
            if lead.mode == reach.MISSILE and self.clearance.retreat(fight, me, fight.rules.allowance(me)[0], False):
                return None  # It shoots first, and runs after.
            return self.clearance.step_back(fight, me, foe, lead, fight.rules.allowance(me)[0])
        if attacks < 2 or pick is None:
            return None
        step = self.clearance.step_back(fight, me, foe, lead, fight.rules.allowance(me)[1] / attacks)
        picks = [] if step is None else self.attacking.picks(fight, me, step.cell, foe, bout)
        pays = bool(picks) and (attacks - 1) * picks[0].worth > max(attacks * pick.worth, pick.worth)
        return step if pays or bout.repertoire.style.keeps_distance else None

    def _move_on(self, fight: Fight, me: Fighter, repertoire: Repertoire) -> Action | None:
        """With no attack left: give ground, or make for the next enemy if none is near."""
        style, stride = repertoire.style, fight.rules.allowance(me)[0]
        if stride < fight.rules.least_move or style.holds or style.falls_back:
            return None
        if not style.charges and (self.advice.has_struck(fight, me) or _is_pressed(fight, me)):
            action = self._give_ground(fight, me, repertoire, stride)
            if action is not None or style.keeps_distance or me.mode == reach.MISSILE:
                return action
        if me.moved or reach.in_reach(fight, me, me.reach, me.mode):
            return None
        foe = plans.target_of(fight, me, style.target) or self.targeting.nearest(fight, me, repertoire)
        bout = self.attacking.bout(repertoire, foe)
        return self.footing.approach(fight, me, foe, bout, bout.lead)

    def _give_ground(self, fight: Fight, me: Fighter, repertoire: Repertoire, stride: float) -> Action | None:
        """After its blow: out of reach of all, or else of some, or else as far off as its weapon allows."""
        keeps_distance = repertoire.style.keeps_distance
        is_long = _is_long(fight, me.reach)
        action = self.clearance.withdraw(fight, me, stride, keeps_distance) if is_long or keeps_distance else None
        if action is None and me.mode == reach.MISSILE:
            action = self.clearance.back_away(fight, me, stride)
        action = action or self.clearance.draw_off(fight, me, stride)
        if action is None and me.mode == reach.LONG and len(fight.enemies[me.side]) == 1:
            foe = fight.enemies[me.side][0]
            return self.clearance.step_back(fight, me, foe, self.attacking.bout(repertoire, foe).lead, stride)
        return action

    def _idle(self, fight: Fight, me: Fighter, style: Style) -> Action | None:
        """With nobody to strike and nowhere to go."""
        if me.conditions.any and not me.conditions.moves and not reach.in_reach(fight, me, me.reach, me.mode):
            action = way_free(self.advice, fight, me)
            if action is not None:
                return action
        return self._chore(fight, me, "", 0.0 if style.holds else fight.rules.allowance(me)[0])

    def _chore(self, fight: Fight, me: Fighter, order: str, budget: float) -> Action | None:
        for chore in self.advice.chores(fight, me, order):
            other = chore.beside
            if other is None or reach.adjacent(fight, me, other):
                if chore.action is END_TURN or is_legal(fight, me, chore.action):
                    return chore.action
            elif budget >= fight.rules.least_move:
                action = walking.go_beside(fight, me, other.cell, other.size, _CHORE_M if order else budget, budget)
                if action is not None:
                    return action
        return None

    # Its answers

    def answer(self, choice: Choice[Any]) -> Any:
        me, asked = choice.who, self.advice.weigh(choice)
        answer = self.basic.answer(me, asked) if me.plan.basic else None
        if answer is not None:
            return answer
        if isinstance(asked, Dilemma):
            return self._best(me, asked, self.objectives.style(asked.fight, me, asked.foe))
        return self._safe_refuge(me, asked, self.styles.of(asked.fight, me))

    def advise(self, choice: Choice[Any]) -> Any:
        me, asked = choice.who, self.advice.weigh(choice)
        if isinstance(asked, Dilemma):
            return self._best(me, asked, self.styles.plain(me))
        return self._safe_refuge(me, asked, self.styles.plain(me))

    def _best(self, me: Fighter, dilemma: Dilemma, style: Style) -> Any:
        best = self.answering.best(me, dilemma, style)
        if dilemma.fight.rules.eventful and not style.wanted and dilemma.fight.rules.encounter.areas:
            best = self.hazards.shoving_answer(me, dilemma, best)
        return best.answer

    def _safe_refuge(self, me: Fighter, refuge: Refuge, style: Style) -> int:
        """It slips toward an area that it is running for, and neither into harm nor out of one that it is blocking."""
        fight = refuge.fight
        if not fight.rules.eventful:
            return self._refuge(me, refuge, style)
        if self.objectives.is_stationed(fight, me, me.cell) and (not refuge.cells or me.cell in refuge.cells):
            return me.cell
        cell = self.objectives.gain_ground(fight, me, style, refuge)
        if cell >= 0:
            return cell
        style = self.objectives.bearing(fight, me, style)
        safe = [cell for cell in refuge.cells if not is_harmful(fight, me, cell)]
        cell = self._refuge(me, Refuge(fight, safe or refuge.cells, refuge.metres), style)
        return me.cell if not refuge.cells and is_harmful(fight, me, cell) else cell

    def _refuge(self, me: Fighter, refuge: Refuge, style: Style) -> int:
        """After an Evade, the safest cell. With a move to spend, go where its own weapon serves best."""
        fight = refuge.fight
        if refuge.cells:
            return spacing.safest(fight, me, refuge.cells)
        if style.holds or not fight.enemies[me.side]:
            return me.cell
        if style.falls_back:
            return spacing.safest(fight, me, list(Search(fight, me, refuge.metres).costs))
        foe = plans.nearest(fight, me, fight.enemies[me.side])
        lead = self.attacking.bout(self.attacking.repertoire(self.advice.profile(me), style), foe).lead
        if not reaches(fight, me, foe, lead):
            move = walking.close_in(fight, me, foe, lead.reach, lead.mode, refuge.metres, refuge.metres)
        elif lead.mode == reach.MISSILE:
            move = self.clearance.withdraw(fight, me, refuge.metres, True)
        else:
            move = spacing.keep_off(fight, me, foe, lead.reach, lead.mode, refuge.metres)
        return move.cell if move is not None and move.kind == MOVE else me.cell


def _is_pressed(fight: Fight, me: Fighter) -> bool:
    """Whether it has yet to move, and an enemy reaches it or is there to be shot."""
    return not me.moved and (spacing.has_a_mark(fight, me) or bool(reach.threats_at(fight, me, me.cell)))


def _is_long(fight: Fight, metres: float) -> bool:
    """Whether a weapon of this reach strikes from beyond the next cell."""
    return metres > 2 * fight.board.cell_m - EPSILON

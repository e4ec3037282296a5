"""A bot's turn: the `basic` baseline, and the default bot with its plan's orders."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.d6 import footwork
from simulator.bots.d6.orders import SHOT, SHOT_EFFECTS
from simulator.bots.d6.worth import Values
from simulator.fight import reach
from simulator.fight.actions import END_TURN, MAIN, OFF, Action
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.d6 import movement, terms
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.conditions import ENSNARED, PRONE
from simulator.rules.d6.defense import can_parry
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import (
    DEFEND,
    PARRY_WON,
    PART,
    ROLLED,
    UNCALLED,
    VITAL,
)

_STAND: Final = Action(terms.STAND)
_BREAK_FREE: Final = Action(terms.BREAK_FREE)
_MOST_TARGETS: Final = 6
"""With more enemies in range than this, it weighs only the nearest."""


class Turns:
    """Plays the turns of one scene. It keeps the attack actions that it has made, to use them again."""

    def __init__(self, values: Values, fighters: int) -> None:
        self.values = values
        self.plain = [Action(terms.ATTACK, target) for target in range(fighters)]
        self.vital = [Action(terms.ATTACK, target, option=VITAL.key) for target in range(fighters)]
        self._aimed: dict[int, Action] = {}

    def think(self, fight: Fight, me: Combatant) -> Action:
        """The next action of `me`."""
        if me.conditions.any:
            if not me.conditions.acts:
                return END_TURN
            if me.conditions.has(PRONE) and not me.moved and me.move_left > EPSILON:
                return _STAND
        if me.plan.basic:
            return self._basic(fight, me)
        return self._under_orders(fight, me) if me.plan.lines else self.default(fight, me, None, True)

    def _basic(self, fight: Fight, me: Combatant) -> Action:
        action = footwork.fetch(fight, me) if me.main < 0 and fight.ground else None
        if action is not None:
            return action
        wield = me.kit.main
        near = reach.in_reach(fight, me, wield.reach, wield.mode)
        if near:
            return self.plain[plans.nearest(fight, me, near).id] if me.can_attack() else END_TURN
        if not me.conditions.moves:
            return _BREAK_FREE if me.conditions.has(ENSNARED) and me.actions else END_TURN
        if me.attacked and not me.can_attack():
            return END_TURN
        return walking.hunt(fight, me, wield.reach, wield.mode, me.move_left + movement.run_metres(me)) or END_TURN

    def _under_orders(self, fight: Fight, me: Combatant) -> Action:
        quarry = plans.ordered_target(fight, me)
        wanted = plans.order(fight, me, quarry, plans.TURN)
        if wanted == "dodge":
            return footwork.DODGE if me.actions else END_TURN
        if wanted == "keep_action":
            return END_TURN
        action = None
        if wanted == "stabilise" and me.actions:
            action = footwork.tend(fight, me, True)
        elif wanted == "fall_back" and not (me.moved or not me.conditions.moves):
            action = spacing.fall_back(fight, me, me.move_left)
        return action or self.default(fight, me, quarry, wanted != "hold" and wanted != "fall_back")

    def default(self, fight: Fight, me: Combatant, quarry: Fighter | None, roams: bool) -> Action:
        """The default bot's next action, for one who is on its feet. It goes for `quarry`, and moves if it `roams`."""
        wield = me.kit.main
        if not me.conditions.moves:
            roams = False
        if not me.can_attack():
            if not roams:
                return END_TURN
            if me.attacked:
                return (footwork.keep_distance(fight, me) if wield.mode != reach.SHORT else None) or END_TURN
        if me.main < 0:
            action = footwork.fetch(fight, me) if fight.ground else None
            if action is not None and (roams or action.kind == terms.PICK_UP):
                return action
        if me.off >= 0 and (me.main < 0 or wield.mode == reach.MISSILE):
            spare = me.kit.off
            if spare.weapon.mean > wield.weapon.mean and reach.in_reach(fight, me, spare.reach, spare.mode):
                wield = spare
        near = reach.in_reach(fight, me, wield.reach, wield.mode)
        if quarry is not None and quarry in near:
            near = [quarry]
        elif quarry is not None and roams and not me.moved:
            farthest = me.move_left + (0.0 if near else movement.run_metres(me))
            action = walking.close_in(fight, me, quarry, wield.reach, wield.mode, me.move_left, farthest)
            if action is not None:
                return action
        if near:
            return self._attack(fight, me, wield, near) if me.can_attack() else END_TURN
        return self._out_of_reach(fight, me, quarry, roams)

    def _out_of_reach(self, fight: Fight, me: Combatant, quarry: Fighter | None, roams: bool) -> Action:
        if me.conditions.has(ENSNARED) and me.actions:
            return _BREAK_FREE
        foe = quarry or plans.nearest(fight, me, fight.enemies[me.side])
        assert isinstance(foe, Combatant)
        action = None
        if fight.attacks and me.actions and (roams or not me.plan.lines):
            gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size)
            if gap > me.move_left + me.reach + EPSILON:
                action = footwork.tend(fight, me, False)
        if action is None and roams:
            action = footwork.approach(fight, me, foe)
        return action or footwork.wait(self.values, fight, me, foe)

    def _attack(self, fight: Fight, me: Combatant, wield: Wield, near: list[Fighter]) -> Action:
        if len(near) > _MOST_TARGETS:
            near = _nearest_few(fight, me, near)
        target = near[0]
        assert isinstance(target, Combatant)
        aim = self.values.best_aim(fight, me, target, wield)
        if len(near) > 1:
            tied = near[:1]
            for foe in near[1:]:
                assert isinstance(foe, Combatant)
                other = self.values.best_aim(fight, me, foe, wield)
                if other.worth > aim.worth:
                    target, aim, tied = foe, other, [foe]
                elif other.worth == aim.worth:
                    tied.append(foe)
            if len(tied) > 1:
                target = combatant(plans.nearest(fight, me, tied))
                aim = self.values.best_aim(fight, me, target, wield)
        shot, effect = aim.shot, aim.effect
        if me.plan.lines:
            wanted = plans.order(fight, me, target, SHOT)
            if wanted or _wants_plain(fight, me, target):
                effect = SHOT_EFFECTS.get(wanted, "")
                shot = VITAL if wanted == "aim_to_kill" else ROLLED if wanted == "aim_anywhere" else UNCALLED
                if effect in self.values.part_for:
                    shot = PART
        elif (
            PARRY_WON in me.sheet.triggers
            and len(near) == 1
            and _awaits_riposte(self.values, fight, me, target, aim.worth)
        ):
            return END_TURN
        row = self.values.part_for[effect].row if shot is PART else 0
        if wield is not me.kit.main or shot is ROLLED:
            return Action(
                terms.ATTACK, target.id, option=shot.key, amount=row, hand=MAIN if wield is me.kit.main else OFF
            )
        if shot is not PART:
            return self.vital[target.id] if shot is VITAL else self.plain[target.id]
        key = row * len(self.plain) + target.id
        action = self._aimed.get(key)
        if action is None:
            action = self._aimed[key] = Action(terms.ATTACK, target.id, option=PART.key, amount=row)
        return action


def _nearest_few(fight: Fight, me: Combatant, near: list[Fighter]) -> list[Fighter]:
    gaps = [fight.board.distance(me.cell, foe.cell) for foe in near]
    limit = sorted(gaps)[_MOST_TARGETS - 1]
    return [foe for place, foe in enumerate(near) if gaps[place] <= limit]


def _wants_plain(fight: Fight, me: Combatant, target: Combatant) -> bool:
    """Whether its plan calls for plain attacks, or for a tactic, which a called shot rules out."""
    turn = plans.order(fight, me, target, plans.TURN)
    return turn == "attack" or plans.order(fight, me, target, "tactic") == "use_tactic"


def _awaits_riposte(values: Values, fight: Fight, me: Combatant, foe: Combatant, worth: float) -> bool:
    """Whether keeping the action to parry a foe that is about to strike beats attacking it."""
    if foe.had_turn or not foe.actions or not foe.conditions.acts or me.id not in foe.attacked_last_round:
        return False
    if not (me.actions and me.settings.parry_costs_action and can_parry(me)):
        return False
    return (
        values.parry_gain(Blow(fight, foe, me, foe.kit.main), DEFEND, 0.0) * foe.sheet.attacks
        > 1.5 * worth * me.sheet.attacks
    )

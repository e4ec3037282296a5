"""One blow at one target: what is known of it before the dice, and what the dice can make of it."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from simulator.dice import Dice
from simulator.fight.actions import OFF
from simulator.fight.attachments import roll_modifiers
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, Means, Modifiers, summed
from simulator.fight.display import faces_text
from simulator.fight.state import Fight
from simulator.fight.tables import Contest
from simulator.rules.threshold.checks import D20, FACES, MISS, NO_STUNT, Result, SkillCheck
from simulator.rules.threshold.kits import Kit, Wield
from simulator.rules.threshold.state import Combatant
from simulator.rules.threshold.terms import REACTIONS, SAME, TAKE_IT, Reaction, Stunt


class Exchange:
    """How an attack and the reaction to it went. Equal exchanges are one object; `exchange` gives them."""

    def __init__(self, attack: Result, is_stopped: bool, counter: Result, may_trade: bool) -> None:
        self.attack = attack
        self.is_stopped = is_stopped
        """A Parry or an Evade has won."""
        self.landed = MISS if is_stopped else attack
        self.counter = counter
        self.may_trade = may_trade
        """The counterattack may count as a won Parry."""


_EXCHANGES: Final[dict[tuple[Result, bool, Result, bool], Exchange]] = {}


def exchange(attack: Result, is_stopped: bool = False, counter: Result = MISS, may_trade: bool = False) -> Exchange:
    """The exchange that went so."""
    key = (attack, is_stopped, counter, may_trade)
    if key not in _EXCHANGES:
        _EXCHANGES[key] = Exchange(attack, is_stopped, counter, may_trade)
    return _EXCHANGES[key]


NOTHING: Final = exchange(MISS)


class Matchup:
    """What two kits settle about an attack with one wield and stunt, before any die is rolled."""

    def __init__(self, attacker: Kit, target: Kit, wield: Wield, stunt: Stunt | None, threshold: int) -> None:
        self.attacker = attacker
        self.target = target
        self.wield = wield
        self.stunt = stunt
        self.threshold = threshold
        second_hand = "" if stunt is None else stunt.second_hand
        self.second = wield if second_hand == SAME else attacker.wield(second_hand)
        """What deals the stunt's extra damage."""
        self.check = wield.attack_on(target)
        self.means = wield.means if stunt is None else wield.stunt_means
        self.reaction_modifiers: dict[Reaction, Modifiers] = {}
        """What attached rules add to the target's reactions."""
        self.contests: dict[Reaction, Attack] = {}
        """For `reactions.contest`."""
        self.harms: Any = None
        """For the advice."""
        self._with_stunt: dict[Stunt, Matchup] = {}

    def d20(self) -> D20:
        """The attack die."""
        if self.stunt is not None and self.stunt.ignores is not None:
            return self.check.rolls.ignoring(self.check.d20, self.threshold)
        return self.check.d20

    def added_damage(self, result: Result) -> Dice | None:
        """What house rules, and a stunt that has passed, add to the weapon's damage."""
        added = self.check.damage
        return summed(added, self.stunt.then.added) if self.stunt is not None and result.passes_stunt else added

    def with_stunt(self, stunt: Stunt) -> Matchup:
        """The same attack with a stunt, at its full Threshold."""
        found = self._with_stunt.get(stunt)
        if found is None:
            found = self._with_stunt[stunt] = self.at_threshold(stunt, self.attacker.armory.settings.threshold(stunt))
            if (
                stunt.second_hand == OFF
                and found.second is not None
                and self.attacker.armory.settings.worse_hand_counts
            ):
                found.check = _of_worse_hand(self.check, found.second.attack_on(self.target))
        return found

    def at_threshold(self, stunt: Stunt | None, threshold: int) -> Matchup:
        """A matchup of its own, which no cache shares, for the same attack with a stunt at any Threshold."""
        twin = Matchup(self.attacker, self.target, self.wield, stunt, threshold)
        twin.check = self.check
        twin.reaction_modifiers = self.reaction_modifiers
        return twin

    def with_check(self, check: SkillCheck) -> Matchup:
        """The same, for another attack check."""
        twin = self.at_threshold(self.stunt, self.threshold)
        twin.check = check
        return twin


def _of_worse_hand(main: SkillCheck, off: SkillCheck) -> SkillCheck:
    """One die for both hands is rolled on the lower skill, with the Disfavor of the hand that has more."""
    worse = main if main.d20.favor < off.d20.favor else off
    return SkillCheck(main.rolls, min(main.unmodified, off.unmodified), worse.modifiers)


def matchup(attacker: Kit, wield: Wield, target: Kit) -> Matchup:
    """The plain attack of one kit on another."""
    found: Matchup | None = wield.matchups.get(target)
    if found is None:
        found = Matchup(attacker, target, wield, None, NO_STUNT)
        wield.matchups.put(target, found)
    return found


class Attack(Contest[Exchange]):
    """An attack roll that meets no reaction. Each reaction's contest builds on this one."""

    def __init__(self, matchup: Matchup, guard: D20 | None = None, why: str = "") -> None:
        self.d20 = matchup.d20()
        self.armor = matchup.target.rating
        self.threshold = matchup.threshold
        self._replies: dict[int, dict[Exchange, int]] = {}
        super().__init__(self.d20.roll, "attack", None if guard is None else guard.roll, why)

    def share_replies(self, other: Attack) -> None:
        """Count with another contest's help, which differs only in the attack's Favor, armor and Stunt Threshold."""
        self._replies = other._replies

    def _count(self) -> dict[Exchange, int]:
        ways: dict[Exchange, int] = {}
        for face, face_ways in self.first.weights().items():
            if face not in self._replies:
                self._replies[face] = self.ways_after(face)
            result = self.result(face)
            for reply, reply_ways in self._replies[face].items():
                outcome = exchange(result, reply.is_stopped, reply.counter, reply.may_trade)
                ways[outcome] = ways.get(outcome, 0) + face_ways * reply_ways
        return ways

    def result(self, face: int) -> Result:
        """How the attack die went."""
        return self.d20.result(face, self.armor, self.threshold)

    def judge(self, first: int, second: int) -> Exchange:
        return exchange(self.result(first))

    def first_goal(self) -> str:
        goal = self.d20.goal()
        if self.armor:
            goal += f" Beats the armor on {faces_text([face for face in FACES if self.result(face).beats_armor])}."
        if self.threshold != NO_STUNT:
            goal += f" The stunt passes on {faces_text([face for face in FACES if self.result(face).passes_stunt])}."
        return goal


@mypyc_attr(free_list_len=1)
class Blow:
    """An attack on one target, as far as it has got."""

    def __init__(self, fight: Fight, attacker: Combatant, target: Combatant, matchup: Matchup) -> None:
        self.fight = fight
        self.attacker = attacker
        self.target = target
        self.matchup = matchup
        self.wield = matchup.wield
        self.is_beside = False
        """The target is caught in an area, so that only the stunt can touch it."""
        self.reaction = TAKE_IT
        self.exchange = NOTHING
        self.counter: Blow | None = None
        """The counterattack, if one lands."""
        self.critical: Any = None
        """The `criticals.Critical` that was chosen before the damage was rolled, if one was, and whom it is for."""
        self.critical_target = target

    def added_damage(self, result: Result) -> Dice | None:
        """What its matchup and its critical effect add to the weapon's damage."""
        added = self.matchup.added_damage(result)
        return added if self.critical is None else summed(added, self.critical.then.added)


def aim(fight: Fight, me: Combatant, target: Combatant, hand: str, stunt: Stunt | None = None, spent: int = 0) -> Blow:
    """A blow with a hand that holds something. Each HP `spent` lowers the stunt's Threshold by 1."""
    found = matchup(me.kit, me.kit.held(hand), target.kit)
    if stunt is not None:
        found = found.with_stunt(stunt)
    if spent:
        found = found.at_threshold(stunt, max(0, found.threshold - spent))
    if fight.rules.roll_rules:
        found = found.with_check(found.check.plus(roll_modifiers(fight, ATTACK_ROLL, me, target, found.means)))
        found.reaction_modifiers = _reaction_modifiers(fight, target, me, found.means)
    return Blow(fight, me, target, found)


def _reaction_modifiers(fight: Fight, me: Combatant, attacker: Combatant, attack: Means) -> dict[Reaction, Modifiers]:
    """A counterattack is an attack. A Parry and an Evade are defense rolls."""
    found: dict[Reaction, Modifiers] = {}
    for reaction in REACTIONS:
        wield = me.kit.wield(reaction.hand) if reaction.uses_weapon else me.kit.main
        if wield is not None and reaction.is_counter:
            found[reaction] = roll_modifiers(fight, ATTACK_ROLL, me, attacker, wield.means)
        elif wield is not None and reaction is not TAKE_IT:
            found[reaction] = roll_modifiers(fight, DEFENSE_ROLL, me, attacker, attack.met_with(wield.means))
    return found

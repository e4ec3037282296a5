"""The Counterattack: a reaction that strikes back in place of defending."""

from __future__ import annotations

from typing import ClassVar

from simulator.fight import reach
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.display import faces_text
from simulator.fight.tables import Table
from simulator.rules.threshold import blows
from simulator.rules.threshold.blows import Attack, Blow, Exchange, Matchup, exchange
from simulator.rules.threshold.checks import FACES, MISS, SkillCheck
from simulator.rules.threshold.kits import Wield


def weapon_refusal(wield: Wield) -> str:
    """It takes a weapon that could parry, and that could attack now."""
    if wield.weapon.shield:
        return "A shield cannot counter"
    return "" if wield.allowed else "A grappler attacks only with Brawling or Subtle weapons"


def reach_refusal(blow: Blow, wield: Wield) -> str:
    """The attacker must be within the defender's own reach."""
    name = f"the {wield.weapon.name}"
    return reach.sight(blow.fight, blow.target, blow.attacker, wield.reach, wield.mode, name).refusal


def check(matchup: Matchup, hand: str) -> SkillCheck:
    """It is rolled as an attack, with an attack's Favor and Disfavor."""
    return matchup.target.held(hand).attack_on(matchup.attacker)


class Countered(Attack):
    """An attack and a counterattack. Each side that succeeds hits, against the other's armor."""

    def __init__(self, matchup: Matchup, counter: SkillCheck) -> None:
        super().__init__(matchup, counter.d20, "counterattack")
        self.counter_d20 = counter.d20
        self.attacker_armor = matchup.attacker.rating

    def judge(self, first: int, second: int) -> Exchange:
        attack = self.result(first)
        counter = self.counter_d20.result(second, self.attacker_armor)
        both_succeed = attack.succeeds and counter.succeeds
        could_stop_it = counter.is_critical or not attack.is_critical
        is_lower = second < first
        may_trade = both_succeed and could_stop_it and (is_lower or counter.is_bullseye)
        return exchange(attack, counter=counter, may_trade=may_trade)

    def second_goal(self, first: int) -> str:
        piercing = [face for face in FACES if self.judge(first, face).counter.beats_armor]
        return self.counter_d20.goal() + (f" Beats the armor on {faces_text(piercing)}." if self.attacker_armor else "")


def traded(rolled: Exchange) -> Exchange:
    """The defender gives up its blow for a won Parry. A Bullseye is both, and gives up nothing."""
    return exchange(rolled.attack, is_stopped=True, counter=rolled.counter if rolled.counter.is_bullseye else MISS)


class TradeChoice(Choice[bool]):
    """Whether the defender takes the won Parry."""

    topic: ClassVar[str] = "trade"

    def __init__(self, blow: Blow, rolled: Exchange) -> None:
        super().__init__(blow.target)
        self.blow = blow
        self.rolled = rolled

    def answers(self) -> dict[str, bool]:
        return yes_or_no("parry", "keep")


def offer_trade(table: Table, blow: Blow, rolled: Exchange) -> Exchange:
    """Let the defender trade where the dice allow, and give the exchange as it then stands."""
    if not (rolled.may_trade and table.choose(TradeChoice(blow, rolled))):
        return rolled
    if table.logs:
        me = blow.target
        if rolled.counter.is_bullseye:
            table.note(f"{me.name}'s Bullseye counts as both a Parry and a hit.", me, True, gist=f"{me.name} parries")
        else:
            table.note(
                f"{me.name} has the lower die, and gives up the blow for a Parry.", me, gist="traded for a Parry"
            )
    return traded(rolled)


def blow_back(blow: Blow, hand: str) -> Blow:
    """The counterattack as a blow of its own, which has an attack's criticals and meets no reaction."""
    return blows.aim(blow.fight, blow.target, blow.attacker, hand)

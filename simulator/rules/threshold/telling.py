"""The log's sentences for attacks and contests."""

from __future__ import annotations

from typing import Final

from simulator.fight import reach
from simulator.fight.display import Event, listed
from simulator.fight.state import Fight
from simulator.fight.tables import Rolled, Table
from simulator.rules.threshold.blows import Blow, hand_of
from simulator.rules.threshold.gear import Wield
from simulator.rules.threshold.rolls import (
    ACE,
    ACE_RANK,
    BULLSEYE,
    BULLSEYE_RANK,
    OVER,
    STOPPED,
    SUCCESS,
    Exchange,
    Test,
    keeps_blow,
)
from simulator.rules.threshold.status import Warrior
from simulator.rules.threshold.terms import BARE, BYPASS, COUNTER, DEATH_CLOCK, EVADE, FLOURISH, OFF, THROW

STUNT_NAMES: Final = {
    "flourish": "flourish",
    "both_hands": "strike with both hands",
    "two_arrows": "two arrows",
    "shove": "shove",
    "prone": "knock prone",
    "dazed": "daze",
    "exhausted": "exhaust",
    "ignore_prone": "ignore being prone",
    "ignore_dazed": "ignore being dazed",
    "ignore_exhausted": "ignore being exhausted",
    "sweep": "sweep",
    "volley": "volley",
}


def weapon_name(wield: Wield) -> str:
    """Such as "the long spear"."""
    return "a bare hand" if wield.hand == BARE else f"the {wield.weapon.name}"


def result(test: Test, rolled: Rolled, disfavor: list[str]) -> str:
    """Such as "9 (9, 15) against skill 12 with Disfavor (off hand), a success"."""
    rank = test.ranks[rolled.value]
    verdict = {0: "a failure", ACE_RANK: "an Ace", BULLSEYE_RANK: "a Bullseye"}.get(rank, "a success")
    favor = ""
    if test.favor:
        favor = " with Favor (prone target)" if test.favor > 0 else f" with Disfavor ({listed(disfavor)})"
    return f"{rolled.value}{rolled.all_faces()} against skill {test.skill}{favor}, {verdict}"


def declared(fight: Fight, table: Table, blow: Blow) -> None:
    """Who attacks whom, with what, and past what."""
    me, target, wield = blow.attacker, blow.target, blow.wield
    line = reach.sight(fight, me, target, wield.reach, wield.mode, "")
    if blow.beside:
        text = f"The {blow.stroke.stunt} threatens {target.name}{' too' if blow.stroke.stunt == 'sweep' else ''}."
    else:
        verb = f"throws {weapon_name(wield)} at" if wield.hand == THROW else "shoots at" if wield.missile else "attacks"
        means = "" if wield.hand == THROW else f" with {weapon_name(wield)}"
        hand = " in the off hand" if wield.hand == OFF else ""
        past = f", past {listed(line.passes)}" if line.passes else ""
        stunt = (
            f" (stunt: {STUNT_NAMES[blow.stroke.stunt]}, Threshold {blow.stroke.threshold})"
            if blow.stroke.stunt
            else ""
        )
        text = f"{me.name} {verb} {target.name}{means}{hand}{past}{stunt}."
    table.emit(Event("attack", text, me.id, target.id, (line.start, line.end)))


def attack_roll(table: Table, blow: Blow, rolled: Rolled) -> None:
    """The attack die."""
    text = f"{blow.attacker.name} rolls {result(blow.stroke.test, rolled, blow.wield.attack_disfavor)}."
    table.note(text, blow.attacker, blow.stroke.test.ranks[rolled.value] >= ACE_RANK, "roll")


def reaction_roll(table: Table, blow: Blow, exchange: Exchange, rolled: Rolled, outcome: int) -> None:
    """The reaction's die, if there is one, and whether it wins."""
    me, test = blow.target, exchange.guard
    if test is None:
        return
    if blow.reaction == EVADE:
        act, disfavor = "evades", me.kit.agility_disfavor
    else:
        wield = hand_of(me.kit, blow.reaction)
        countering = blow.reaction >= COUNTER
        act = f"{'counterattacks' if countering else 'parries'} with {weapon_name(wield)}"
        disfavor = wield.attack_disfavor if countering else wield.guard_disfavor
    why = ""
    if blow.reaction < COUNTER and test.ranks[rolled.value]:
        if outcome & STOPPED:
            why = ", which stops the blow" if outcome & SUCCESS else ", which wins"
        else:
            why = (
                ", but only a critical stops a critical"
                if outcome & (ACE | BULLSEYE)
                else ", but it does not rank higher"
            )
    table.note(f"{me.name} {act}: {result(test, rolled, disfavor)}{why}.", me, kind="roll")


def traded(table: Table, blow: Blow) -> None:
    """A counterattack that counts as a Parry."""
    if keeps_blow(blow.outcome):
        table.note(f"{blow.target.name}'s Bullseye counts as both a Parry and a hit.", blow.target, True)
    else:
        table.note(f"{blow.target.name} has the lower die, and gives up the blow for a Parry.", blow.target)


def hit(table: Table, blow: Blow, bits: int, effect: int) -> None:
    """What armor and a Bullseye's effect make of a blow that was not stopped."""
    me, target = blow.attacker, blow.target
    if effect == BYPASS:
        table.note(f"{me.name}'s Bullseye bypasses armor, and the weapon's dice are doubled.", me, True)
    elif not bits & OVER:
        table.note(f"{me.name}'s die is not higher than {target.name}'s Armor Rating {target.kit.rating}.", me)
    elif effect == DEATH_CLOCK:
        table.note(f"{me.name}'s Bullseye also sends half the damage to the Death Clock.", me, True)


def stunt(table: Table, blow: Blow, passed: bool, words: str) -> None:
    """Whether a stunt came off."""
    me = blow.attacker
    if not passed:
        table.note(f"The die is not higher than the Stunt Threshold {blow.stroke.threshold}, so the stunt fails.", me)
    elif blow.stroke.stunt == FLOURISH:
        table.note(f"{me.name} adds a flourish" + (f": {words}" if words else "."), me, True)
    elif not blow.beside:
        table.note(f"The stunt passes its Threshold {blow.stroke.threshold}: {STUNT_NAMES[blow.stroke.stunt]}.", me)


def opposed(table: Table, me: Warrior, test: Test, disfavor: list[str], rolled: Rolled, act: str) -> None:
    """One side of a contested action."""
    table.note(f"{me.name} {act}: {result(test, rolled, disfavor)}.", me, kind="roll")

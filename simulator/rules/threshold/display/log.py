"""The log's longer sentences. A rule writes its short ones itself."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.actions import OFF
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Rolled, Table
from simulator.rules.threshold.blows import Blow, Exchange
from simulator.rules.threshold.checks import SkillCheck
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.state import Combatant
from simulator.rules.threshold.terms import BARE, BOW
from simulator.wording import listed


def weapon_name(wield: Wield) -> str:
    """Such as "the long spear"."""
    return "a bare hand" if wield.hand == BARE else f"the {wield.weapon.name}"


def result(check: SkillCheck, rolled: Rolled) -> str:
    """Such as "9 (9, 15) against skill 12 with Disfavor (off hand), a success"."""
    went = check.d20.result(rolled.value)
    verdict = "a Bullseye" if went.is_bullseye else "an Ace" if went.is_ace else "a success"
    sources = check.helping() if check.d20.favor > 0 else check.hindering()
    named = listed([f"{each.source} target" if each.of_target else each.source for each in sources])
    favor = f" with {'Favor' if check.d20.favor > 0 else 'Disfavor'} ({named})" if check.d20.favor else ""
    against = f"against skill {check.skill}{favor}"
    return f"{rolled.value}{rolled.all_faces()} {against}, {verdict if went.succeeds else 'a failure'}"


def declared(table: Table, blow: Blow) -> None:
    """Who attacks whom, with what, and past what."""
    me, target, wield, stunt = blow.attacker, blow.target, blow.wield, blow.matchup.stunt
    line = reach.sight(blow.fight, me, target, wield.reach, wield.mode, "")
    if blow.is_beside and stunt is not None:
        text = f"The {stunt.name} threatens {target.name}{'' if stunt.needs == BOW else ' too'}."
    else:
        verb = f"throws {weapon_name(wield)} at" if wield.is_thrown else "shoots at" if wield.missile else "attacks"
        means = "" if wield.is_thrown else f" with {weapon_name(wield)}"
        hand = " in the off hand" if wield.hand == OFF else ""
        past = f", past {listed(line.passes)}" if line.passes else ""
        added = "" if stunt is None else f" (stunt: {stunt.name}, Threshold {blow.matchup.threshold})"
        text = f"{me.name} {verb} {target.name}{means}{hand}{past}{added}."
    table.emit(Event("attack", text, me.id, target.id, (line.start, line.end)))


def declared_contest(
    table: Table, fight: Fight, me: Combatant, target: Combatant, wield: Wield | None, text: str
) -> None:
    """A disarm with `wield`, or without one a grapple, along the line that the rules test."""
    if wield is None:
        board = fight.board
        own, others = board.footprint(me.cell, me.size), board.footprint(target.cell, target.size)
        _, _, start, end = min(
            [(not reach.touches(fight, a, 1, b, 1), board.distance(a, b), a, b) for a in own for b in others]
        )
    else:
        line = reach.sight(fight, me, target, wield.reach, wield.mode, "")
        start, end = line.start, line.end
    table.emit(Event("attack", text, me.id, target.id, (start, end)))


def attack_roll(table: Table, blow: Blow) -> None:
    """The attack die, which is the first of the latest rolls."""
    check, rolled = blow.matchup.check, table.rolled[0]
    text = f"{blow.attacker.name} rolls {result(check, rolled)}."
    went = check.d20.result(rolled.value)
    gist = "a Bullseye" if went.is_bullseye else "an Ace" if went.is_ace else "" if went.succeeds else "a miss"
    table.note(text, blow.attacker, went.is_critical, "roll", gist)


def reaction_roll(table: Table, blow: Blow, check: SkillCheck, exchange: Exchange) -> None:
    """The reaction's die, which is the last of the latest rolls, and whether it wins."""
    me, reaction, rolled = blow.target, blow.reaction, table.rolled[-1]
    act = "evades"
    if reaction.uses_weapon:
        act = f"{'parries' if reaction.is_parry else 'counterattacks'} with {weapon_name(me.kit.held(reaction.hand))}"
    why = ""
    if exchange.is_stopped:
        why = ", which stops the blow" if exchange.attack.succeeds else ", which wins"
    elif not reaction.is_counter and check.d20.succeeds(rolled.value):
        why = (
            ", but only a critical stops a critical" if exchange.attack.is_critical else ", but it does not rank higher"
        )
    gist = ""
    if exchange.is_stopped and exchange.attack.succeeds:
        gist = f"{me.name} {'parries' if reaction.is_parry else 'evades'}"
    elif exchange.counter.succeeds:
        gist = f"{me.name} counters"
    overlay = "evade" if exchange.is_stopped and not reaction.uses_weapon else ""
    table.emit(Event("roll", f"{me.name} {act}: {result(check, rolled)}{why}.", me.id, gist=gist, overlay=overlay))


def opposed(
    table: Table, me: Combatant, act: str, check: SkillCheck, other: Combatant, reply: str, resistance: SkillCheck
) -> None:
    """Both sides of a contested action."""
    table.note(f"{me.name} {act}: {result(check, table.rolled[0])}.", me, kind="roll")
    table.note(f"{other.name} {reply}: {result(resistance, table.rolled[1])}.", other, kind="roll")

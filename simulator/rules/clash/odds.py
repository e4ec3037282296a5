"""Exact chances, found by running the rules' own Test and damage over every outcome, and the `odds` command."""

from __future__ import annotations

from typing import Any, Final

from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import exact, house_rules
from simulator.fight.actions import MAIN, OFF
from simulator.fight.state import Fight
from simulator.rules.clash import checks, clashes, damage, ranges, refusals
from simulator.rules.clash.aims import THROW_MAIN, THROW_OFF, Aim, AimSet
from simulator.rules.clash.checks import Matchup, Opposed, Outcome, outcome_of
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import DAMAGE, POSITION, REFLEX, SHIELD, Threat

# Whose win a chance is about
ATTACKER: Final = True
DEFENDER: Final = False

_THROWS: Final = {MAIN: THROW_MAIN, OFF: THROW_OFF}

# These depend on numbers alone, so scenes share them.
_OUTCOMES: Final[Cache[tuple[Opposed, bool], dict[Outcome, float]]] = Cache(Budget(2000))
_HITS: Final[Cache[tuple[str, int, int], dict[int, float]]] = Cache(Budget(4000))


def outcome_chances(contest: Opposed, once: bool = False) -> dict[Outcome, float]:
    """The chance of each winner and Degree. With `once`, the attacker rolls once for several targets."""
    key = (contest, once)
    chances = _OUTCOMES.get(key)
    if chances is None:
        chances = _OUTCOMES.put(key, {})
        for outcome, chance in _with_criticals(contest, once).items():
            plain = outcome_of(outcome.attacker_wins, outcome.degree)
            chances[plain] = chances.get(plain, 0.0) + chance
    return chances


def _with_criticals(contest: Opposed, once: bool) -> dict[Outcome, float]:
    if not once:
        return {outcome: contest.chance_of(outcome) for outcome in contest.weights()}
    chances: dict[Outcome, float] = {}
    faces = contest.first.weights()
    for face, ways in faces.items():
        for outcome, chance in _with_criticals(contest.after(face), False).items():
            chances[outcome] = chances.get(outcome, 0.0) + chance * ways / sum(faces.values())
    return chances


def win_chance(contest: Opposed, side: bool, once: bool = False) -> float:
    """The chance that the ATTACKER or the DEFENDER wins."""
    chances = outcome_chances(contest, once)
    return sum([chance for outcome, chance in chances.items() if outcome.attacker_wins == side], 0.0)


def _hit(aim: Aim, degree: int, added: Dice | None, victim: Kit) -> dict[int, float]:
    dice = damage.dice_of(aim, degree, added)
    if dice is None:
        return {0: 1.0}
    return _rolled(dice, victim.resistance(aim.damage_type), victim.vulnerability(aim.damage_type))


def _rolled(dice: Dice, resistance: int, vulnerability: int) -> dict[int, float]:
    key = (dice.text, resistance, vulnerability)
    return _HITS.get(key) or _HITS.put(
        key, exact.outcomes(lambda table: damage.roll(table, dice, resistance, vulnerability, 0))
    )


def harm(
    contest: Opposed, side: bool, aim: Aim, victim: Kit, once: bool = False, added: Dice | None = None
) -> dict[int, float]:
    """The chance of each amount of damage, 0 included, that one side's aim does to the other."""
    if aim.dice is None and aim.added_damage() is None:
        return {0: 1.0}
    total: dict[int, float] = {}
    for outcome, chance in outcome_chances(contest, once).items():
        wins = outcome.attacker_wins == side
        exact.mix(total, _hit(aim, outcome.degree, added, victim) if wins else {0: 1.0}, chance)
    return total


def harms(
    fight: Fight, me: Combatant, aim: Aim, foe: Combatant, reply: Aim, matchup: Matchup, once: bool = False
) -> tuple[dict[int, float], dict[int, float]]:
    """The `harm` to the defender and to the attacker `me`, with all the damage that house rules bring."""
    contest, added, added_back = (
        matchup.contest,
        matchup.attack.damage,
        checks.reply_check(fight, foe, reply, me).damage,
    )
    if not house_rules.hurt_after_blows(fight):
        return harm(contest, ATTACKER, aim, foe.kit, once, added), harm(
            contest, DEFENDER, reply, me.kit, once, added_back
        )
    to_foe: dict[int, float] = {}
    to_me: dict[int, float] = {}
    for outcome, chance in _with_criticals(contest, once).items():
        wins = outcome.attacker_wins
        mine, theirs = house_rules.Outright(), house_rules.Outright()
        if aim.kind is not POSITION:
            mine = house_rules.outright(fight, me, foe, aim.means, wins, outcome.is_critical)
        if not wins and reply.hostile and reply.kind is not POSITION:
            theirs = house_rules.outright(fight, foe, me, reply.means, True, outcome.is_critical)
        dealt = _hit(aim, outcome.degree, added, foe.kit) if wins else {0: 1.0}
        back = {0: 1.0} if wins else _hit(reply, outcome.degree, added_back, me.kit)
        exact.mix(to_foe, exact.plus_rolls(dealt, mine.to_other + theirs.to_self), chance)
        exact.mix(to_me, exact.plus_rolls(back, mine.to_self + theirs.to_other), chance)
    return to_foe, to_me


def death_chance(me: Kit) -> float:
    """The chance that one death Test kills."""
    return exact.outcomes(lambda table: damage.survives(table, me.sheet, 0))[False]


def suspects(attacker: Kit, in_range: AimSet, threat: Threat | None, interrupts: bool) -> list[Aim]:
    """The attacks that a defender could be facing: the attacker's strongest first, then the others that do damage.

    The `threat` is None while the defender has yet to learn it.
    """
    fitting = [aim for aim in attacker.aims.values() if aim.hostile and (threat is None or aim.threat is threat)]
    if interrupts:
        fitting = [aim for aim in fitting if aim.kind is DAMAGE and aim.is_melee]
    # An area can catch a fighter that its Gift could not be aimed at.
    areas = [aim for aim in fitting if aim.area]
    found = [aim for aim in fitting if in_range.has(aim)] or areas or fitting
    return sorted(found, key=lambda aim: (aim is not attacker.lead, aim.dice is None))


def throw_range(me: Combatant) -> float:
    """How far it can throw what is in its main hand; 0 if it cannot."""
    throw = me.kit.aims.get(_THROWS[MAIN])
    return 0.0 if throw is None else throw.reach


def command(fight: Fight, me: Combatant, foe: Combatant, flags: dict[str, Any]) -> dict[str, Any]:
    """One attack for Damage with a hand's weapon, which is thrown if it can be and has to be."""
    aim = me.kit.aims.get(flags["hand"])
    if aim is None:
        return {"legal": False, "reason": f"{me.name} has no weapon in its off hand"}
    if not ranges.in_range(fight, me, foe).has(aim):
        aim = me.kit.aims.get(_THROWS[aim.hand], aim)
    reply = clashes.plain_reply(foe, me, ranges.in_range(fight, foe, me))
    if flags["reaction"] == "position" or not reply.hand:
        reply = foe.kit.position
    reason = refusals.not_a_foe(me, foe) or refusals.out_of_range(fight, me, aim, foe)
    if not reason and flags["reaction"] == "damage" and reply.kind is not DAMAGE:
        reason = f"{foe.name} cannot aim for Damage: {refusals.reply(fight, foe, foe.kit.first, me)}"
    if not reason and flags["shield"] and not foe.kit.shield:
        reason = f"{foe.name} has no shield"
    if reason:
        return {"legal": False, "reason": reason}
    defense = SHIELD if flags["shield"] else REFLEX
    matchup = checks.matchup(fight, me, aim, foe, defense, ranges.is_obstructed(fight, me, aim))
    dealt, back = harms(fight, me, aim, foe, reply, matchup)
    return {"legal": True, "target_damage": exact.by_text(dealt), "attacker_damage": exact.by_text(back)}

"""Exact chances, found by running the rules' own Test and damage functions over every outcome."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice
from simulator.fight import exact
from simulator.fight.display import mean_of
from simulator.rules.clash.aims import UNSEEN, Aim
from simulator.rules.clash.contests import Opposed, d20, passes, roll_once
from simulator.rules.clash.damage import roll_damage
from simulator.rules.clash.stances import MOST_CACHED, Stance

_OUTCOMES: Final[dict[tuple[Opposed, bool], dict[int, float]]] = {}
_WINS: Final[dict[tuple[Opposed, int, bool], float]] = {}
_HITS: Final[dict[tuple[str, int, int, int], dict[int, float]]] = {}
_MEANS: Final[dict[tuple[Opposed, int, str, int, int], float]] = {}


def outcome_chances(contest: Opposed, once: bool = False) -> dict[int, float]:
    """The chance of each outcome. With `once`, the attacker rolls once for several targets."""
    found = _OUTCOMES.get((contest, once))
    if found is None:
        if once:
            found = exact.outcomes(lambda table: table.contest(contest.after(roll_once(table, contest, 0)), 0, 1))
        else:
            found = exact.outcomes(lambda table: table.contest(contest, 0, 1))
        _OUTCOMES[contest, once] = found
    return found


def win_chance(contest: Opposed, side: int, once: bool = False) -> float:
    """The chance that ATTACKER or DEFENDER wins."""
    found = _WINS.get((contest, side, once))
    if found is None:
        chances = [chance for outcome, chance in outcome_chances(contest, once).items() if outcome & 1 == side]
        found = _WINS[contest, side, once] = sum(chances, 0.0)
    return found


def _hit(dice: Dice, degree: int, resistance: int, vulnerability: int) -> dict[int, float]:
    key = (dice.text, degree, resistance, vulnerability)
    found = _HITS.get(key)
    if found is None:
        if len(_HITS) > MOST_CACHED:
            _HITS.clear()
        found = exact.outcomes(lambda table: roll_damage(table, dice, degree, resistance, vulnerability, 0))
        _HITS[key] = found
    return found


def harm(contest: Opposed, side: int, aim: Aim, victim: Stance, once: bool = False) -> dict[int, float]:
    """The chance of each amount of damage, 0 included, that one side's aim does to the other."""
    dice = aim.dice
    if dice is None:
        return {0: 1.0}
    resistance, vulnerability = victim.resistance(aim.damage_type), victim.profile.vulnerability.get(aim.damage_type, 0)
    total: dict[int, float] = {}
    for outcome, chance in outcome_chances(contest, once).items():
        exact.mix(
            total, _hit(dice, outcome >> 1, resistance, vulnerability) if outcome & 1 == side else {0: 1.0}, chance
        )
    return total


def mean_harm(contest: Opposed, side: int, aim: Aim, victim: Stance) -> float:
    """The mean of `harm`."""
    if aim.dice is None:
        return 0.0
    vulnerability = victim.profile.vulnerability.get(aim.damage_type, 0)
    key = (contest, side, aim.dice.text, victim.resistance(aim.damage_type), vulnerability)
    mean = _MEANS.get(key)
    if mean is None:
        if len(_MEANS) > 16 * MOST_CACHED:
            _MEANS.clear()
        mean = _MEANS[key] = mean_of(harm(contest, side, aim, victim))
    return mean


def death_chance(me: Stance) -> float:
    """The chance that one death Test kills."""
    vigor, burden = me.profile.vigor, me.profile.burden
    return exact.outcomes(lambda table: passes(table.roll(d20(0), 0, ""), vigor, burden))[False]


def suspects(attacker: Stance, reaching: int, defense: int, interrupts: bool) -> list[Aim]:
    """The attacks that a defender could be facing: the attacker's strongest first, then the others that do damage."""
    fitting = [aim for aim in attacker.aims.values() if aim.hostile and defense in (UNSEEN, aim.threat)]
    if interrupts:
        fitting = [aim for aim in fitting if aim.dice is not None and aim.gift is None and not aim.shot]
    # An area can catch a fighter that its Gift could not be aimed at.
    areas = [aim for aim in fitting if aim.gift is not None and aim.gift.area]
    found = [aim for aim in fitting if reaching & aim.bit] or areas or fitting
    return sorted(found, key=lambda aim: (aim is not attacker.lead, aim.dice is None))

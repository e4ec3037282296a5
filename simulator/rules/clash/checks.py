"""What each side of a Clash Tests with, and where every modifier comes from."""

from __future__ import annotations

from simulator.fight.reach import MISSILE
from simulator.rules.clash.aims import CHANNEL, DEFENSE_NAMES, EITHER, REFLEX, SHIELD, VIGOR, WILL, Aim
from simulator.rules.clash.contests import Opposed, opposed
from simulator.rules.clash.stances import BLINDED, FAVOURED, FLOORED, HELD, HINDERED, MOST_CACHED, Stance


class Check:
    """One side's Test."""

    def __init__(self, name: str, score: int, stance: Stance) -> None:
        self.parts = [(name, score)]
        self.bonus = score
        self.sources: list[str] = []
        """Of Advantage and Disadvantage."""
        self.edge = 0
        if stance.flags & FAVOURED:
            self.tilt(1, "the GM's ruling")
        if stance.flags & HINDERED:
            self.tilt(-1, "the GM's ruling")

    def add(self, name: str, amount: int) -> None:
        """Add a bonus."""
        self.parts.append((name, amount))
        self.bonus += amount

    def tilt(self, way: int, source: str) -> None:
        """Add a source of Advantage (1) or Disadvantage (-1)."""
        self.sources.append(f"{'Advantage' if way > 0 else 'Disadvantage'}: {source}")
        self.edge += way

    def text(self) -> str:
        """Such as "Strength +2, Mastery +1"."""
        return ", ".join([f"{name} {amount:+d}" for name, amount in self.parts])


def _prowess(me: Stance, prowess: str, skilled: bool) -> Check:
    check = Check(prowess.capitalize(), me.profile.prowess[prowess], me)
    if skilled:
        check.add("Mastery", me.profile.mastery)
    return check


def attack_check(me: Stance, aim: Aim, foe: Stance | None, obstructed: bool) -> Check:
    """The attacker's Test. One that is rolled once for several targets has no `foe`."""
    check = _prowess(me, aim.prowess, aim.skilled)
    if foe is not None and foe.flags & FLOORED and aim.mode != MISSILE:
        check.tilt(1, "the target is floored")
    if obstructed:
        check.tilt(-1, "obstructed aim")
    for flag, source in ((BLINDED, "blinded"), (FLOORED, "floored"), (HELD, "grappled")):
        if me.flags & flag:
            check.tilt(-1, source)
    return check


def defense_check(me: Stance, guard: int) -> Check:
    """The defender's Test."""
    profile = me.profile
    if guard == CHANNEL:
        check = _prowess(me, "attunement", "magic" in profile.skills)
    else:
        score = profile.vigor if guard == VIGOR else profile.will if guard == WILL else profile.reflex
        check = Check(DEFENSE_NAMES[REFLEX if guard == SHIELD else guard], score, me)
        if me.pool.settings.mastery_on_defense:
            check.add("Mastery", profile.mastery)
    if guard == SHIELD:
        check.add("shield", me.shield)
    if me.flags & BLINDED and guard in (REFLEX, SHIELD):
        check.tilt(-1, "blinded")
    if me.flags & HELD:
        check.tilt(-1, "grappled")
    return check


def escape_check(me: Stance) -> Check:
    """The Test to break out of a grapple, which the grapple itself does not hinder."""
    return _prowess(me, "strength", "maneuvers" in me.profile.skills)


def free_guard(me: Stance, threat: int) -> int:
    """The best Defense against a threat that costs no Response."""
    if threat != EITHER:
        return threat
    return VIGOR if me.profile.vigor > me.profile.reflex - (4 if me.flags & BLINDED else 0) else REFLEX


def between_checks(attack: Check, defense: Check, me: Stance) -> Opposed:
    """The contest of two Tests."""
    return opposed(attack.edge, defense.edge, attack.bonus - defense.bonus, me.pool.settings.degree_step)


def contest_for(me: Stance, aim: Aim, foe: Stance, guard: int, obstructed: bool) -> Opposed:
    """The contest of an attack."""
    key = foe.serial * 512 + aim.code * 16 + guard * 2 + (1 if obstructed else 0)
    contest = me.contests.get(key)
    if contest is None:
        if len(me.contests) > MOST_CACHED:
            me.contests.clear()
        contest = between_checks(attack_check(me, aim, foe, obstructed), defense_check(foe, guard), me)
        me.contests[key] = contest
    return contest


def escape_contest(me: Stance, holder: Stance) -> Opposed:
    """The contest of an escape from a grapple."""
    return between_checks(escape_check(me), defense_check(holder, free_guard(holder, EITHER)), me)

"""Tests: what each side rolls and adds, who wins, and by what Degree."""

from __future__ import annotations

from typing import Final

from simulator.cache import Budget, Cache
from simulator.dice import Keep, Roll
from simulator.fight.attachments import roll_modifiers
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL, Check, Modifier, Modifiers
from simulator.fight.conditions import Conditions
from simulator.fight.display import faces_text
from simulator.fight.state import Fight
from simulator.fight.tables import Contest, Known
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.sheet import Sheet
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import CHANNEL, CLASH_ROLL, DEFENSE_COUNT, SHIELD, Defense

NATURAL_20: Final = 20
NATURAL_1: Final = 1
_FACES: Final = list(range(1, 21))
_BASE_TARGET: Final = 10
_OBSTRUCTED: Final = Modifier("obstructed aim", advantage=-1)

# These depend on numbers alone, so scenes share them.
_D20S: Final[Cache[int, Roll]] = Cache()
_CONTESTS: Final[Cache[tuple[int, int, int, int], Opposed]] = Cache(Budget(2000))
_OUTCOMES: Final[dict[tuple[bool, int, bool], Outcome]] = {}


def d20(edge: int = 0) -> Roll:
    """Each source of Advantage (`edge` above 0) or Disadvantage adds a d20, of which the highest or lowest counts."""
    roll = _D20S.get(edge)
    if roll is None:
        count = abs(edge) + 1
        worst_first = tuple(sorted(range(1, 21), reverse=edge < 0))
        text = f"{count}d20k{'h' if edge > 0 else 'l'}1" if edge else "d20"
        roll = _D20S.put(edge, Keep(worst_first, count, text))
    return roll


# A Test against a number


def target_number(sheet: Sheet) -> int:
    """Initiative and death Tests must meet 10 plus Burden."""
    return _BASE_TARGET + sheet.burden


def passes(face: int, bonus: int, target: int) -> bool:
    """A Test passes if it meets the number. A natural 20 always passes, and a natural 1 always fails."""
    return face == NATURAL_20 or (face != NATURAL_1 and face + bonus >= target)


def goal(bonus: int, target: int) -> str:
    """What the die of such a Test must show, for someone who types it in."""
    return f"Against {target}, it passes on {faces_text([face for face in _FACES if passes(face, bonus, target)])}."


# An opposed Test


class Outcome:
    """How an opposed Test went. Equal outcomes are one object; `outcome_of` gives them."""

    def __init__(self, attacker_wins: bool, degree: int, is_critical: bool) -> None:
        self.attacker_wins = attacker_wins
        self.degree = degree
        self.is_critical = is_critical
        """The winner rolled a natural 20."""


def outcome_of(attacker_wins: bool, degree: int = 0, is_critical: bool = False) -> Outcome:
    """The outcome that went so."""
    key = (attacker_wins, degree, is_critical)
    if key not in _OUTCOMES:
        _OUTCOMES[key] = Outcome(attacker_wins, degree, is_critical)
    return _OUTCOMES[key]


def _natural(face: int) -> int:
    """A natural 20 beats every other die, and a natural 1 loses to every other die."""
    return 1 if face == NATURAL_20 else -1 if face == NATURAL_1 else 0


class Opposed(Contest[Outcome]):
    """An opposed Test, in which the attacker's bonus exceeds the defender's by `lead`."""

    def __init__(self, attack: Roll, defense: Roll, lead: int, degree_step: int) -> None:
        super().__init__(attack, "attack Test", defense, "defense Test")
        self.defense = defense
        self.lead = lead
        self.degree_step = degree_step
        self._after: dict[int, Opposed] = {}

    def judge(self, first: int, second: int) -> Outcome | None:
        """Naturals decide first, and then the totals. A tie is rolled again."""
        margin = first - second + self.lead
        verdict = _natural(first) - _natural(second) or margin
        if verdict == 0:
            return None
        attacker_wins = verdict > 0
        winner, loser, ahead = (first, second, margin) if attacker_wins else (second, first, -margin)
        return outcome_of(attacker_wins, self._degree(winner, loser, ahead), winner == NATURAL_20)

    def _degree(self, winner: int, loser: int, ahead: int) -> int:
        """One for each full step by which the winner is ahead, one for its natural 20, and one for the loser's 1."""
        return max(ahead, 0) // self.degree_step + int(winner == NATURAL_20) + int(loser == NATURAL_1)

    def first_goal(self) -> str:
        lead = f", counting {self.lead:+d} for the difference in bonuses" if self.lead else ""
        return f"Must beat the defender's die, which is rolled next{lead}."

    def second_goal(self, first: int) -> str:
        outcomes = {face: self.judge(first, face) for face in _FACES}
        wins = [face for face, outcome in outcomes.items() if outcome is not None and not outcome.attacker_wins]
        ties = [face for face, outcome in outcomes.items() if outcome is None]
        return f"Wins on {faces_text(wins)}" + (f", and ties on {faces_text(ties)}." if ties else ".")

    def after(self, face: int) -> Opposed:
        """The same Test once the attacker's die is known, so that a tie rolls only the defender's again."""
        if face not in self._after:
            self._after[face] = Opposed(Known(face), self.defense, self.lead, self.degree_step)
        return self._after[face]


# What each side Tests with


def _mastery(me: Kit, skilled: bool) -> Modifiers:
    return (Modifier("Mastery", bonus=me.sheet.mastery),) if skilled else ()


def _prowess(me: Kit, prowess: str, skilled: bool) -> Modifiers:
    """A Prowess, with Mastery where the fighter is skilled."""
    return (Modifier(prowess.capitalize(), bonus=me.sheet.prowess[prowess]), *_mastery(me, skilled))


def attack_check(me: Kit, aim: Aim, target: Conditions, obstructed: bool) -> Check:
    """The attacker Tests the Prowess of its aim."""
    rolls = [ATTACK_ROLL, MELEE_ROLL] if aim.is_melee else [ATTACK_ROLL]
    modifiers = [*_prowess(me, aim.prowess, aim.skilled), *me.conditions.modifiers(CLASH_ROLL)]
    for roll in rolls:
        modifiers += target.for_attackers(roll)
    if obstructed:
        modifiers.append(_OBSTRUCTED)
    for roll in rolls:
        modifiers += me.conditions.modifiers(roll)
    return Check(tuple(modifiers))


def defense_check(me: Kit, defense: Defense) -> Check:
    """The defender Tests a Defense, which a shield adds to, or Attunement if it Channels."""
    if defense is CHANNEL:
        modifiers = list(_prowess(me, defense.score, "magic" in me.sheet.skills))
    else:
        modifiers = [Modifier(defense.score.capitalize(), bonus=me.sheet.defenses[defense.score])]
        modifiers += _mastery(me, me.settings.mastery_on_defense)
    if defense is SHIELD:
        modifiers.append(Modifier("shield", bonus=me.shield))
    for roll in (CLASH_ROLL, defense.score, DEFENSE_ROLL):
        modifiers += me.conditions.modifiers(roll)
    return Check(tuple(modifiers))


def escape_check(me: Kit) -> Check:
    """An escape is Strength. It is no attack, so the grapple's own Disadvantage does not count."""
    return Check(_prowess(me, "strength", "maneuvers" in me.sheet.skills) + me.conditions.modifiers(CLASH_ROLL))


def edge(check: Check) -> int:
    """One source of Advantage and one of Disadvantage cancel out."""
    return check.advantages - check.disadvantages


class Matchup:
    """Both sides' Tests, and the contest that they make."""

    def __init__(self, attack: Check, defense: Check, degree_step: int) -> None:
        self.attack = attack
        self.defense = defense
        self.degree_step = degree_step
        lead = attack.bonus - defense.bonus
        self.figures = (edge(attack), edge(defense), lead, degree_step)
        """All that the chances depend on."""
        self.contest = _CONTESTS.get(self.figures) or _CONTESTS.put(
            self.figures, Opposed(d20(edge(attack)), d20(edge(defense)), lead, degree_step)
        )


def between_kits(me: Kit, aim: Aim, foe: Kit, defense: Defense, obstructed: bool) -> Matchup:
    """The Tests of an attack, as far as gear and conditions settle them."""
    key = ((foe.serial * me.armory.aim_count + aim.number) * DEFENSE_COUNT + defense.number) * 2 + int(obstructed)
    found: Matchup | None = me.matchups.get(key)
    if found is None:
        attacks, defenses, how = me.attack_checks, foe.defense_checks, (aim.number, foe.conditions, obstructed)
        attack = attacks.get(how) or attacks.put(how, attack_check(me, aim, foe.conditions, obstructed))
        answer = defenses.get(defense.number) or defenses.put(defense.number, defense_check(foe, defense))
        found = me.matchups.put(key, Matchup(attack, answer, me.settings.degree_step))
    return found


def matchup(fight: Fight, me: Combatant, aim: Aim, foe: Combatant, defense: Defense, obstructed: bool) -> Matchup:
    """The Tests of an attack, with whatever the attached rules add."""
    usual = between_kits(me.kit, aim, foe.kit, defense, obstructed)
    if not fight.rules.roll_rules:
        return usual
    met = aim.means.met_with(foe.kit.first.means)
    return Matchup(
        Check(usual.attack.modifiers + roll_modifiers(fight, ATTACK_ROLL, me, foe, aim.means)),
        Check(usual.defense.modifiers + roll_modifiers(fight, DEFENSE_ROLL, foe, me, met)),
        usual.degree_step,
    )


_NOTHING_ADDED: Final = Check(())


def reply_check(fight: Fight, me: Combatant, reply: Aim, attacker: Combatant) -> Check:
    """A defender's aim is won with a defense Test, so of the rules for attacks only their added damage counts."""
    if not fight.rules.roll_rules:
        return _NOTHING_ADDED
    found = []
    for each in roll_modifiers(fight, ATTACK_ROLL, me, attacker, reply.means):
        if each.damage is not None:
            found.append(Modifier(each.source))
            found[-1].damage, found[-1].rule = each.damage, each.rule
    return Check(tuple(found))

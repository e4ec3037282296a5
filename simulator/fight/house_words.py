# not compiled
"""House rules, effects and users' conditions as sentences. Each function takes clean or complete data."""

from __future__ import annotations

from simulator.fight.house_fields import ENDS, MOMENTS, NAMED_TESTS, TESTS, HouseTerms
from simulator.schema import Data
from simulator.wording import counted, listed, metres

_ADDS_DAMAGE = ("attack", "blow")


def split_test(test: str) -> tuple[bool, str, str]:
    """Whether a clean test is reversed, its kind, and the name that it takes, if any."""
    kind, _, name = test.removeprefix("not ").partition(":")
    return test.startswith("not "), kind, name


def rule_sentence(terms: HouseTerms, rule: Data) -> str:
    """Such as "When attacking, if flanking: 1 Favor"."""
    tests = listed(words_of_test(test) for test in rule.get("if", ()))
    most = rule.get("per_round")
    limit = "" if not most else ", once a round" if most == 1 else f", {most} times a round"
    effects = effects_words(terms, rule.get("then", {}), rule["when"])
    return f"{MOMENTS[rule['when']]}{f', if {tests}' if tests else ''}: {effects}{limit}"


def words_of_test(test: str) -> str:
    """Such as "not flanking"."""
    is_reversed, kind, name = split_test(test)
    negation = "not " if is_reversed else ""
    return NAMED_TESTS[kind].format(negation, name) if name else negation + TESTS[kind]


def effects_words(terms: HouseTerms, then: Data, moment: str = "blow") -> str:
    """A `then` in words. `moment` is a rule's `when`, "item", or "blow" for an entry such as a stunt."""
    who = "it" if then.get("on") == "self" or moment in ("turn_start", "down", "item") else "the other"
    damage = then.get("damage")
    parts = [sources_words(terms, then["advantage"])] if then.get("advantage") else []
    if then.get("bonus"):
        parts.append(f"{then['bonus']:+d} to the roll")
    if damage and moment in _ADDS_DAMAGE and who != "it":
        parts.append(f"{'' if str(damage).startswith('-') else '+'}{damage} damage")
    elif damage:
        parts.append(f"{who} takes {damage} damage")
    states = [then["condition"]] if then.get("condition") else []
    states += ["disarmed"] if then.get("disarm") else []
    states += [f"pushed {metres(then['push_m'])}"] if then.get("push_m") else []
    states += ["grappled"] if then.get("grapple") else []
    if states:
        parts.append(f"{who} is {listed(states)}")
    if then.get("heal"):
        parts.append(f"it regains {then['heal']} HP")
    if then.get("free_attack"):
        parts.append("a free attack")
    return listed(parts) or "nothing"


def sources_words(terms: HouseTerms, sources: int) -> str:
    """Such as "2 Disfavor"."""
    return f"{abs(sources)} {terms.advantage if sources > 0 else terms.disadvantage}"


def condition_words(terms: HouseTerms, condition: Data) -> str:
    """What a user's condition does."""
    rolls = (("attack", "on its attacks"), ("defense", "on its defense"), ("attackers", "for its attackers"))
    parts = [f"{sources_words(terms, condition[key])} {words}" for key, words in rolls if condition.get(key)]
    share = condition.get("move", 1)
    if share != 1:
        parts.append(f"{share:.0%} of its movement" if share else "no movement")
    parts += [
        words for key, words in (("acts", "no turns"), ("reacts", "no reactions")) if not condition.get(key, True)
    ]
    if condition.get("damage"):
        parts.append(f"{condition['damage']} damage each turn")
    return listed(parts) or "no effect of its own"


def condition_sentence(terms: HouseTerms, condition: Data) -> str:
    """What a user's condition does, and how long it lasts."""
    ends = condition.get("ends", "next_turn")
    return f"{condition_words(terms, condition)}, {ENDS.get(ends) or 'for ' + counted(int(ends), 'round')}"

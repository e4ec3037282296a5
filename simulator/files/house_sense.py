"""Which tests and effects make sense at which moment. An editor can ask before it offers one.

A moment is a house rule's `when`, "item", or "blow" for a stunt, critical effect, tactic or Maneuver.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from simulator.errors import InputError
from simulator.fight.house_conditions import check_amount
from simulator.fight.house_fields import NAMED_TESTS, TESTS
from simulator.fight.house_words import words_of_test
from simulator.fight.system import System
from simulator.schema import Data
from simulator.validation import fold, match, shown

_ROLLS = ("attack", "defense")
_BLOWS = (*_ROLLS, "hit", "critical", "miss")
_ALONE = ("turn_start", "down", "item")
"""No other fighter has a part in these."""
_OF_AN_ATTACK = ("melee", "missile", "stunt", "long_reach", "past_ally", "past_barrier")
_OF_THE_OTHER = ("adjacent", "outnumbering", "flanking", "other_condition", "other_in")
_NEGATED = re.compile(r"[!~]\s*|(no|non|unless|without)[\s_-]+", re.IGNORECASE)
_OTHER_WORDS = {
    "disadvantage": "advantage = -1",
    "disfavor": "advantage = -1",
    "disfavour": "advantage = -1",
    "favor": "advantage = 1",
    "favour": "advantage = 1",
    "penalty": "bonus = -1",
}
"""Words for an effect that are no key, and how each is written. The nearest key would often mean the opposite."""
_EXCLUSIVE = (
    ("not melee", "not missile"),
    ("missile", "long_reach"),
    ("not melee", "long_reach"),
    ("flanking", "not adjacent"),
    ("flanking", "not outnumbering"),
)


def _at(moment: str) -> str:
    return {"item": "when an item is used", "blow": "once a blow has landed"}.get(moment, f'at "{moment}"')


def why_no_moment(system: System, moment: str) -> str:
    """Why a rule of this system cannot have this `when`; empty if it can."""
    if moment == "critical" and not system.house_terms.has_criticals:
        return f'the system "{system.key}" has no critical hits; use "hit"'
    return ""


def why_no_test(system: System, moment: str, kind: str) -> str:
    """Why a kind of test cannot be made at a moment; empty if it can."""
    if kind == "stunt" and not system.house_terms.has_stunts:
        return f'the system "{system.key}" has no stunts; leave "stunt" out'
    if kind in _OF_AN_ATTACK and moment not in _BLOWS and (kind, moment) != ("long_reach", "leaves_reach"):
        return f'"{kind}" is about an attack, and there is none {_at(moment)}; leave it out, or use when = "hit"'
    if kind in _OF_THE_OTHER and moment in _ALONE:
        return f'"{kind}" needs another fighter, and there is none {_at(moment)}; leave it out, or use when = "hit"'
    return ""


def why_no_effect(moment: str, key: str) -> str:
    """Why a key of `then` cannot be used at a moment; empty if it can."""
    if key in ("advantage", "bonus"):
        instead = 'use when = "attack" or "defense"' if moment not in ("item", "blow") else "give a condition instead"
        return "" if moment in _ROLLS else f"it changes a roll, and none is made {_at(moment)}; {instead}"
    if moment in _ROLLS and (moment, key) != ("attack", "damage"):
        changed = "the roll and its damage" if moment == "attack" else "the roll"
        return f'a rule {_at(moment)} changes only {changed}; use when = "hit" or "miss"'
    if key in ("push_m", "grapple") and moment in _ALONE:
        return f'it needs another fighter, and there is none {_at(moment)}; use a rule with when = "hit"'
    if key == "free_attack" and moment == "down":
        return 'a fighter who is down cannot attack; use when = "hit" or "miss"'
    return ""


def check_effect_words(entry: object) -> None:
    """Refuse an entry, as it was written, whose `then` uses one of the games' words in place of a key."""
    tables = [value for key, value in entry.items() if fold(key) == "then"] if isinstance(entry, Mapping) else []
    for key in (key for then in tables if isinstance(then, Mapping) for key in then):
        if written := _OTHER_WORDS.get(fold(key)):
            raise InputError(f"unknown key {shown(key)}; write it as {written}", f"then.{key}")


def check_effects(system: System, moment: str, then: Data) -> None:
    """Refuse a clean `then` that makes no sense at its moment."""
    if refusal := why_no_moment(system, moment):
        raise InputError(refusal, "when")
    used = [key for key, value in then.items() if value and key != "on"]
    if not used and moment not in ("item", "blow"):
        example = "advantage = 1" if moment in _ROLLS else 'damage = "d4"'
        raise InputError(f"the rule does nothing; give it an effect, such as {{ {example} }}", "then")
    for key in used:
        if refusal := why_no_effect(moment, key):
            raise InputError(refusal, f"then.{key}")
    on_self = then.get("on") == "self"
    if on_self and moment == "attack" and "damage" in used:
        raise InputError('damage at "attack" is added to the blow; to hurt the owner, use when = "hit"', "then.on")
    check_amount(then.get("damage"), "then.damage", may_lessen=moment in ("attack", "blow") and not on_self)
    check_amount(then.get("heal"), "then.heal")


def names_for_test(system: System, kind: str) -> tuple[str, ...] | None:
    """What one of the `NAMED_TESTS` can name; None if any word will do."""
    conditions = tuple(each.name for each in system.conditions)
    return {"trait": system.house_terms.traits, "condition": conditions, "other_condition": conditions}.get(kind)


def clean_tests(system: System, moment: str, tests: list[str]) -> list[str]:
    """A rule's `if` in its one spelling."""
    found: list[str] = []
    for number, written in enumerate(tests, 1):
        where, text = f"if[{number}]", fold(written)
        if negated := _NEGATED.match(written.strip()):
            raise InputError(f'to reverse a test, write "not {written.strip()[negated.end() :][:60]}"', where)
        word, _, name = (part.strip() for part in text.removeprefix("not ").partition(":"))
        test = kind = match(word, [*TESTS, *NAMED_TESTS], "test", where)
        if refusal := why_no_test(system, moment, kind):
            raise InputError(refusal, where)
        if bool(name) != (kind in NAMED_TESTS):
            form = f"{kind}:NAME" if kind in NAMED_TESTS else kind
            raise InputError(f'{shown(written)} {"takes no" if name else "needs a"} name; write "{form}"', where)
        if name:
            known = names_for_test(system, kind)
            test = f"{kind}:{name if known is None else match(name, known, kind.removeprefix('other_'), where)}"
        test, opposite = (f"not {test}", test) if text.startswith("not ") else (test, f"not {test}")
        if opposite in found or {test, *found} >= {"melee", "missile"}:
            raise InputError(f"{shown(test)} can never hold together with the tests before it; leave one out", where)
        found.append(test)
    return found


def why_never(moment: str, tests: Sequence[str]) -> str:
    """Why a rule's clean tests can never all hold; empty if they can."""
    if moment == "turn_start" and "moved" in tests:
        return "nobody has moved yet at the start of its turn"
    pairs = (pair for pair in _EXCLUSIVE if set(pair) <= set(tests))
    return next((f'"{words_of_test(one)}" rules out "{words_of_test(other)}"' for one, other in pairs), "")

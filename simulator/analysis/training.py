"""A fighter's skill with a weapon that it did not have, without which a change of weapons is no fair test."""

from __future__ import annotations

from simulator.fight.system import System
from simulator.schema import Data, complete


def _skill(system: System, sheet: Data, hand: str) -> int:
    """The score with what a hand holds, or 1 where skills have no scores; 0 if unskilled or empty-handed."""
    skills, weapon = system.weapon_skills, sheet[hand]
    if weapon is None:
        return 0
    if not skills.sheet_key:
        return int(weapon[skills.weapon_key])
    known, name = sheet[skills.sheet_key], weapon[skills.weapon_key]
    return int(known.get(name, 0) if isinstance(known, dict) else name in known)


def _lacking(system: System, original: Data, variant: Data) -> list[str]:
    own, new, hands = complete(system.sheet, original), complete(system.sheet, variant), system.weapon_skills.hands
    if not _skill(system, own, hands[0]):
        return []
    changed = [hand for hand in hands if new[hand] not in (None, own[hand])]
    return [
        hand for hand in changed if not (new[hand].get(system.weapon_skills.shield_key) or _skill(system, new, hand))
    ]


def untrained(system: System, original: Data, variant: Data) -> list[str]:
    """The new weapons of `variant` with which it has no skill, if `original` has one with its own."""
    return [complete(system.sheet, variant)[hand]["name"] for hand in _lacking(system, original, variant)]


def trained(system: System, original: Data, variant: Data) -> Data:
    """`variant`, as skilled with each of its `untrained` weapons as `original` is with its main one."""
    skills = system.weapon_skills
    score = _skill(system, complete(system.sheet, original), skills.hands[0])
    for hand in _lacking(system, original, variant):
        if skills.sheet_key:
            sheet = complete(system.sheet, variant)
            known, name = sheet[skills.sheet_key], sheet[hand][skills.weapon_key]
            change = {skills.sheet_key: {**known, name: score} if isinstance(known, dict) else [*known, name]}
        else:
            change = {hand: {**_written(variant[hand]), skills.weapon_key: True}}
        variant = variant | change
    return variant


def equally_skilled(system: System, original: Data, variant: Data) -> Data:
    """`variant`, exactly as skilled with its main weapon as `original` is with its own."""
    skills, hand = system.weapon_skills, system.weapon_skills.hands[0]
    own, sheet = complete(system.sheet, original), complete(system.sheet, variant)
    score = _skill(system, own, hand)
    if not skills.sheet_key:
        return variant | {hand: {**_written(variant[hand]), skills.weapon_key: bool(score)}}
    known, name = sheet[skills.sheet_key], sheet[hand][skills.weapon_key]
    if isinstance(known, dict):
        others = {key: value for key, value in known.items() if key != name}
        return variant | {skills.sheet_key: others | ({name: score} if score else {})}
    return variant | {skills.sheet_key: [each for each in known if each != name] + [name] * score}


def _written(entry: str | Data) -> Data:
    return entry if isinstance(entry, dict) else {"name": entry}

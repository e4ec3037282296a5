"""A fighter's skill with a weapon that it did not have, without which a change of weapons is no fair test."""

from __future__ import annotations

from typing import Final

from simulator.fight.system import System
from simulator.schema import Data, Field, Kind, complete

_FLAG: Final = "skilled"
"""In a system whose sheets list no weapon skills, the key of a weapon that says that its owner is skilled with it."""


def hands(system: System) -> list[Field]:
    """The fields of a sheet that each hold one thing from a catalogue."""
    return [field for field in system.sheet if field.kind is Kind.ENTRY and field.catalogue is not None]


def _skills(system: System, hand: Field) -> tuple[Field, str] | None:
    """The sheet's list of weapon skills, and the key by which a weapon names one of them."""
    assert hand.catalogue is not None
    for field in system.sheet:
        for part in hand.catalogue.fields:
            if field.trains and part.kind is Kind.CHOICE and part.choices and set(part.choices) <= set(field.choices):
                return field, part.key
    return None


def _skill(system: System, sheet: Data, hand: Field) -> int:
    """The score with what a hand holds, or 1 where skills have no scores; 0 if unskilled or empty-handed."""
    weapon = sheet[hand.key]
    if weapon is None:
        return 0
    if (found := _skills(system, hand)) is None:
        return int(weapon.get(_FLAG, False))
    known, name = sheet[found[0].key], weapon[found[1]]
    return int(known.get(name, 0) if isinstance(known, dict) else name in known)


def _lacking(system: System, original: Data, variant: Data) -> list[Field]:
    own, new, held = complete(system.sheet, original), complete(system.sheet, variant), hands(system)
    if not held or not _skill(system, own, held[0]):
        return []
    # Only a skill with a score serves to parry as well; elsewhere, a shield in the off hand asks for none.
    scored = (found := _skills(system, held[0])) is not None and found[0].kind is Kind.SCORES
    return [
        hand
        for hand in (held if scored else held[:1])
        if new[hand.key] not in (None, own[hand.key]) and not _skill(system, new, hand)
    ]


def untrained(system: System, original: Data, variant: Data) -> list[str]:
    """The new weapons of `variant` with which it has no skill, if `original` has one with its own."""
    return [complete((hand,), variant)[hand.key]["name"] for hand in _lacking(system, original, variant)]


def trained(system: System, original: Data, variant: Data) -> Data:
    """`variant`, as skilled with each of its `untrained` weapons as `original` is with its main one."""
    for hand in _lacking(system, original, variant):
        entry = variant[hand.key]
        if (found := _skills(system, hand)) is None:
            variant = {**variant, hand.key: {**(entry if isinstance(entry, dict) else {"name": entry}), _FLAG: True}}
            continue
        field, name = found[0], complete((hand,), variant)[hand.key][found[1]]
        known = complete((field,), variant)[field.key]
        score = _skill(system, complete(system.sheet, original), hands(system)[0])
        variant = {**variant, field.key: {**known, name: score} if field.kind is Kind.SCORES else [*known, name]}
    return variant

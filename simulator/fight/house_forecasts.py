"""What a scene's own rules add to the situation of an attack, for the forecasts of `advice`."""

from __future__ import annotations

from typing import Final

from simulator.fight import house_rules, reach
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, Means, Modifiers
from simulator.fight.fighter import Fighter
from simulator.fight.house_rules import HouseRule
from simulator.fight.state import Fight, Rules

_LISTS_OF_BLOWS: Final = ("stunts", "tactics", "maneuvers")


class Ruled:
    """The situation `plain`, with the modifiers that hold in it. They are filed by `RuledSituations.kind`."""

    def __init__(self, plain: int) -> None:
        self.plain = plain
        self.attacks: dict[int, Modifiers] = {}
        self.defenses: dict[int, Modifiers] = {}
        self.replies: dict[int, Modifiers] = {}
        """On the target's blows back."""
        self.attacker_lacks = 0
        """With `target_lacks`: about how many HP healing could give back."""
        self.target_lacks = 0


class RuledSituations:
    """Numbers the situations in which a scene's own rules count. These numbers are negative, and a system's are not."""

    def __init__(self, rules: Rules) -> None:
        listed: list[HouseRule] = rules.house_rules
        on_rolls = [rule for rule in listed if rule.when in (ATTACK_ROLL, DEFENSE_ROLL)]
        tests = {test.kind for rule in on_rolls for test in rule.tests}
        self._on_attacks = any(rule.when == ATTACK_ROLL for rule in on_rolls)
        self._on_defenses = any(rule.when == DEFENSE_ROLL for rule in on_rolls)
        self._by_reach = bool(tests & {"long_reach", "past_ally", "past_barrier"})
        self._by_trait = "trait" in tests
        self._by_stunt = "stunt" in tests
        lists = rules.system.lists
        self._heals = any(entry["then"]["heal"] for key in _LISTS_OF_BLOWS for entry in lists.get(key, []))
        self.any = bool(on_rolls) or self._heals
        self._kinds: dict[object, int] = {}
        self._numbers: dict[object, int] = {}
        self._listed: list[Ruled] = []

    def kind(self, means: Means) -> int:
        """A number that is shared by the means which no rule of the scene tells apart."""
        key = (
            means.mode == reach.MISSILE,
            means.reach if self._by_reach else 0.0,
            means.traits if self._by_trait else (),
            self._by_stunt and means.is_stunt,
        )
        return self._kinds.setdefault(key, len(self._kinds))

    def number(
        self, plain: int, fight: Fight, me: Fighter, cell: int, foe: Fighter, mine: list[Means], theirs: list[Means]
    ) -> int:
        """The situation of an attack from `cell`, given what each has to fight with. It is `plain` if none holds."""
        made, there = Ruled(plain), fight
        if cell != me.cell:
            there = fight.copy()
            there.place(there.fighters[me.id], cell)
        attacker, target = there.fighters[me.id], there.fighters[foe.id]
        if self._on_attacks:
            made.attacks = self._holding(fight, ATTACK_ROLL, me, foe, mine, cell)
            made.replies = self._holding(there, ATTACK_ROLL, target, attacker, theirs, -1)
        if self._on_defenses:
            met = [means.met_with(own) for means in mine for own in (theirs if self._by_trait else theirs[:1])]
            made.defenses = self._holding(there, DEFENSE_ROLL, target, attacker, met, -1)
        if self._heals:
            made.attacker_lacks, made.target_lacks = _lacking(me), _lacking(foe)
        if not (made.attacks or made.replies or made.defenses or made.attacker_lacks or made.target_lacks):
            return plain
        held = (tuple(made.attacks.items()), tuple(made.replies.items()), tuple(made.defenses.items()))
        key = (plain, held, made.attacker_lacks, made.target_lacks)
        if key not in self._numbers:
            self._listed.append(made)
            self._numbers[key] = -len(self._listed)
        return self._numbers[key]

    def _holding(
        self, fight: Fight, when: str, me: Fighter, other: Fighter, listed: list[Means], cell: int
    ) -> dict[int, Modifiers]:
        found: dict[int, Modifiers] = {}
        for kind, means in {self.kind(each): each for each in listed}.items():
            holding = house_rules.holding(fight, when, me, other, means, cell)
            if holding:
                found[kind] = tuple([rule.modifier for rule in holding])
        return found

    def of(self, situation: int) -> Ruled:
        """What any situation's number stands for."""
        return self._listed[-situation - 1] if situation < 0 else Ruled(situation)

    def on(self, filed: dict[int, Modifiers], means: Means) -> Modifiers:
        """Those of a `Ruled`'s modifiers that are for an attack with these means."""
        return filed.get(self.kind(means), ()) if filed else ()


def _lacking(me: Fighter) -> int:
    """The HP that it has lost, rounded down to a power of two so that situations stay few."""
    return (1 << max(me.max_hp - me.hp, 0).bit_length()) >> 1

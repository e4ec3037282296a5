"""Why a build wins: what its fighter was seen to do and to suffer, and where that differs most from another's."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import attrs

from simulator.analysis.figures import BLANK, number, rate
from simulator.analysis.results import Figure, Table
from simulator.analysis.tally import Tally
from simulator.fight import records
from simulator.fight.scene import Scene
from simulator.schema import Data

WATCHED: Final = 400
"""How many fights of each case are watched."""
_CLEAR: Final = 3.0
"""The standard errors by which two counts must differ to be worth a sentence."""
_MISHAPS: Final = {records.LOST: "Weapons lost", records.DAMAGED: "Weapons damaged", records.BROKEN: "Weapons broken"}


@attrs.define
class Conduct:
    """One fighter's totals over the fights that were watched."""

    fights: int = 0
    struck_first: int = 0
    hits: int = 0
    """The times that it dealt damage."""
    attacks: Counter[str] = attrs.Factory(Counter)
    """By weapon."""
    damage: Counter[str] = attrs.Factory(Counter)
    """By the weapon of its own attack."""
    reactions: int = 0
    """Its damage on others' turns."""
    conditions: Counter[str] = attrs.Factory(Counter)
    """The damage that each condition did to its enemies."""
    avoided: Counter[str] = attrs.Factory(Counter)
    mishaps: Counter[str] = attrs.Factory(Counter)

    @staticmethod
    def of(cases: Iterable[tuple[Scene, int, Tally]]) -> Conduct:
        """From some scenes, each with the fighter's id in it and its tally."""
        total = Conduct()
        for scene, id, tally in cases:
            sides = [seat.side for seat in scene.rules.seats]
            for key, amount in sorted(each for each in tally.sums.items() if each[0][0] == "habit"):
                who, kind, name = int(key[1]), str(key[2]), str(key[3])
                if kind == records.FIRST and sides[who] == sides[id]:
                    total.struck_first += amount
                elif kind == records.SUFFERS and sides[who] != sides[id]:
                    total.conditions[name] += amount
                elif who == id:
                    total._add(kind, name, amount)
        return total

    def _add(self, kind: str, name: str, amount: int) -> None:
        self.fights += amount * (kind == records.WATCHED)
        self.hits += amount * (kind == records.HITS)
        self.reactions += amount * (kind == records.DEALS_BACK)
        if kind in (records.NEAR, records.FAR, records.DEALS):
            (self.damage if kind == records.DEALS else self.attacks)[name or "bare hands"] += amount
        elif kind == records.AVOIDS:
            self.avoided[name] += amount
        elif kind in _MISHAPS:
            self.mishaps[kind] += amount

    def weapons(self) -> str:
        """What it attacked with, the commonest first."""
        shares = [(name, count / self.attacks.total()) for name, count in self.attacks.most_common(3)]
        usual = [(name, share) for name, share in shares if share >= 0.05]
        return ", ".join(name if len(usual) == 1 else f"{name} {share:.0%}" for name, share in usual) or "no attack"

    def data(self) -> Data:
        """For JSON. Amounts are for one fight."""

        def mean(counts: Counter[str]) -> Data:
            return {name: count / self.fights for name, count in counts.most_common()}

        if not self.fights:
            return {"fights": 0}
        return {
            "fights": self.fights,
            "attacks": mean(self.attacks),
            "damage": {"attacks": mean(self.damage), "reactions": self.reactions / self.fights}
            | {"conditions": mean(self.conditions)},
            "struck_first": self.struck_first / self.fights,
            "avoided": mean(self.avoided),
            "weapons": {kind: self.mishaps[kind] / self.fights for kind in _MISHAPS},
        }


def _totals(conduct: Conduct) -> dict[str, int]:
    """By column, all that is counted for each fight."""
    return {
        "Damage by attacks": conduct.damage.total(),
        "Damage by reactions": conduct.reactions,
        **{f"Damage by {name}": amount for name, amount in conduct.conditions.items()},
        **{f"Hits avoided by {name}": count for name, count in conduct.avoided.items()},
        **{title: conduct.mishaps[kind] for kind, title in _MISHAPS.items()},
    }


def why_tables(names: Sequence[str], conducts: Sequence[Conduct]) -> tuple[Table, Table]:
    """What each build deals, and what it avoids or loses. Columns that would hold only zeros are left out."""
    totals = [_totals(each) for each in conducts]
    titles = sorted({title for each in totals for title, amount in each.items() if amount})
    dealt, others = ([title for title in titles if title.startswith("Damage") == wanted] for wanted in (True, False))
    offence, defence = [], []
    for name, conduct, own in zip(names, conducts, totals, strict=True):
        fights, attacks = conduct.fights, conduct.attacks.total()
        damage, rest = (
            [number(own.get(title, 0) / fights, digits) if fights else BLANK for title in columns]
            for columns, digits in ((dealt, 1), (others, 2))
        )
        each = number(conduct.damage.total() / attacks) if attacks else BLANK
        first = rate(conduct.struck_first, fights)
        offence.append((Figure(name), Figure(conduct.weapons() if fights else "–"), first, each, *damage))
        defence.append((Figure(name), *rest))
    note = f"Amounts are for one fight, from {min(each.fights for each in conducts):,} of each build's fights. "
    note += "A side strikes first if it is the first to deal damage."
    heads = ("Build", "Weapon used", "Struck first", "Damage per attack", *dealt)
    return (
        Table("why", "Why it wins", heads, tuple(offence), note),
        Table("defence", "Its defence", ("Build", *others), tuple(defence) if others else ()),
    )


def _differences(one: Conduct, other: Conduct) -> Iterator[tuple[float, str]]:
    """Each clear difference, with the first one's gain from it in hits for one fight, so that unlike things rank."""
    both, fights = (one, other), min(one.fights, other.fights)
    blow = sum(each.damage.total() + each.reactions for each in both) / max(1, one.hits + other.hits) or 1.0

    def is_clear(a: float, b: float, events: float) -> bool:
        return abs(a - b) * fights > _CLEAR * math.sqrt(max(1.0, events))

    a, b = (each.struck_first / each.fights for each in both)
    if is_clear(a, b, one.struck_first + other.struck_first):
        yield a - b, f"striking first: {a:.0%} of fights against {b:.0%}"
    if all(each.attacks for each in both):
        a, b = (each.damage.total() / each.attacks.total() for each in both)
        scale = sum(each.attacks.total() / each.fights for each in both) / 2 / blow
        if is_clear(a * scale, b * scale, one.hits + other.hits):
            yield (a - b) * scale, f"damage per attack: {a:.1f} against {b:.1f}"
    totals = [_totals(each) for each in both]
    # The damage of its attacks is left out, as whoever wins more has dealt more.
    for title in sorted({*totals[0], *totals[1]} - {"Damage by attacks"}):
        unit, digits = (blow, 1) if title.startswith("Damage") else (1.0, 2)
        a, b = (own.get(title, 0) / each.fights for own, each in zip(totals, both, strict=True))
        if is_clear(a / unit, b / unit, (a + b) / unit * fights):
            gain = b - a if title in _MISHAPS.values() else a - b
            yield gain / unit, f"{title.lower()}: {a:.{digits}f} a fight against {b:.{digits}f}"


def greatest_difference(name: str, one: Conduct, rival: str, other: Conduct) -> str:
    """A sentence on where two builds differ most; empty before both have been watched."""
    if not one.fights or not other.fights:
        return ""
    if found := sorted(_differences(one, other), key=lambda each: -abs(each[0])):
        edge = next((words for gain, words in found if gain > 0), "")
        after = f" Its greatest edge is in {edge}." if edge else " Nothing that was counted is clearly in its favour."
        return f"“{name}” differs most from “{rival}” in {found[0][1]}." + after * (found[0][0] < 0)
    return f"Nothing that was counted clearly sets the play of “{name}” apart from that of “{rival}”."

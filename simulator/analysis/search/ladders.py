"""The ways to make a fight harder or easier, each as steps of growing size."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Final

import attrs

from simulator.analysis.search import defaults
from simulator.analysis.varying import COPIES, Knob, find_knob, groups, knobs
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data, Kind

_GROWTH: Final = 1.03
"""From one step to the next of a value that changes in proportion."""
_WIDEST: Final = 6
"""Such a value is multiplied or divided by no more than this; by its square if the user named it."""
_ONE_FOE: Final = 1.0
"""The size of adding or removing a foe, where doubling its HP is 0.69."""
_OTHER_CHOICE: Final = 0.3
_KINDS_ALONE: Final = 3
_JOINT_STEPS: Final = 40


@attrs.frozen
class Step:
    """Some changes to a scene. Steps with the same changes are equal."""

    changes: tuple[tuple[str, Any], ...] = attrs.field(default=(), eq=repr)
    size: float = attrs.field(default=0.0, eq=False)
    """How much it changes: 0.69 doubles or halves the HP of all enemies."""
    words: tuple[str, ...] = attrs.field(default=(), eq=False)

    @property
    def paths(self) -> frozenset[str]:
        """What it changes."""
        return frozenset(path for path, _ in self.changes)

    @property
    def label(self) -> str:
        """Its changes in words, which name each fighter once."""
        by_owner: dict[str, list[str]] = {}
        for owner, _, change in (each.rpartition(": ") for each in self.words):
            by_owner.setdefault(owner, []).append(change)
        return "; ".join(f"{owner}: " * bool(owner) + ", ".join(own) for owner, own in by_owner.items()) or "As it is"

    def plus(self, other: Step) -> Step:
        """Both, with numbers of copies last, so that the copies have the other changes too."""
        changes = sorted(self.changes + other.changes, key=lambda change: change[0].endswith(".copies"))
        return Step(tuple(changes), self.size + other.size, self.words + other.words)


Ladder = Sequence[Step]


def joined(ladders: Sequence[Ladder]) -> Ladder:
    """Ladders that share no path, climbed together."""
    steps = []
    for place in range(1, _JOINT_STEPS + 1):
        step = Step()
        for ladder in ladders:
            if height := len(ladder) * place // _JOINT_STEPS:
                step = step.plus(ladder[height - 1])
        steps.append(step)
    return [each for each in dict.fromkeys(steps) if each.changes]


class Levers:
    """What can be changed about `enemies`, or else only the paths in `vary`."""

    def __init__(self, scene: Scene, enemies: Sequence[int], vary: Sequence[str] = ()) -> None:
        self.scene = scene
        self.enemies = enemies
        self.varied = list({knob.path: knob for knob in (find_knob(scene, path) for path in vary)}.values())
        self._levers: list[Data] = defaults.defaults(scene.system.key)["levers"]
        self._hp = [fighter.max_hp for fighter in scene.start().fighters]
        for knob in self.varied:
            if not any(self._named(knob)):
                raise InputError("it has no other value to try", knob.path)

    def ladders(self, harder: bool) -> list[Ladder]:
        """The likeliest first. A path that the user named is tried both ways, as only play can tell which is harder."""
        if self.varied:
            return [ladder for knob in self.varied for ladder in self._named(knob)[:: 1 if harder else -1] if ladder]
        sign, kinds = 1 if harder else -1, self._kinds()
        found = []
        for lever in self._levers if len(kinds) > 1 else ():
            found.append(self._ladder([knob for kind in kinds for knob in self._pulled(kind, lever)], lever, sign))
        for kind in kinds[:_KINDS_ALONE]:
            found += [self._ladder(self._pulled(kind, lever), lever, sign) for lever in self._levers]
            if set(kind["copies"].ids) <= set(self.enemies):
                found.append(self._copies(kind["copies"], sign))
        return [ladder for ladder in found if ladder]

    def usual(self) -> list[Knob]:
        """What is worth offering to a user who wants only some things changed."""
        return [
            knob
            for kind in self._kinds()
            for knob in (kind["copies"], *(each for lever in self._levers for each in self._pulled(kind, lever)))
            if set(knob.ids) <= set(self.enemies)
        ]

    def _weight(self, ids: Sequence[int]) -> float:
        """Some fighters' share of the enemy, by HP."""
        return sum(self._hp[id] for id in ids) / max(1, sum(self._hp[id] for id in self.enemies)) if ids else 1.0

    def _kinds(self) -> list[dict[str, Knob]]:
        """The knobs of each enemy, or of each set of like ones, by path within the sheet. The weightiest come first."""
        found, taken = [], set[int]()
        for root in (root for root in groups(self.scene) if root.startswith("fighters.")):
            own = knobs(self.scene, root)
            ids = own[-1].ids
            sheets = [self.scene.entries[id].sheet for id in ids]
            if set(ids) <= set(self.enemies) - taken and all(sheet == sheets[0] for sheet in sheets):
                taken.update(ids)
                found.append({".".join(knob.keys) or "copies": knob for knob in own})
        return sorted(found, key=lambda kind: -self._weight(kind["plan"].ids))

    def _pulled(self, kind: dict[str, Knob], lever: Data) -> list[Knob]:
        """The one value that a lever moves: the skill of the main weapon, or else the highest of its paths."""
        skills = self.scene.system.weapon_skills
        weapon = self.scene.entries[kind["plan"].ids[0]].sheet[skills.hands[0]]
        own = [knob for path, knob in kind.items() if path in lever["paths"] or knob.keys[:1] == tuple(lever["paths"])]
        used = [knob for knob in own if weapon and knob.keys == (skills.sheet_key, weapon[skills.weapon_key])]
        return used or sorted(own, key=lambda knob: -knob.value)[:1]

    def _named(self, knob: Knob) -> list[Ladder]:
        if knob.field is COPIES:
            return [self._copies(knob, sign) for sign in (1, -1)]
        if knob.field.kind not in (Kind.INT, Kind.NUMBER):
            size = _OTHER_CHOICE * self._weight(knob.ids)
            others = [value for value in knob.suggested() if value != knob.value]
            return [[Step(((knob.path, value),), size, (_words(knob, value),))] for value in others]
        known = (each for each in self._levers if {".".join(knob.keys), knob.keys[0]} & {*each["paths"]})
        lever = {"widest": _WIDEST**2, **next(known, {}), "most": 30}
        return [self._ladder([knob], lever, sign) for sign in (1, -1)]

    def _now(self, knob: Knob) -> float:
        """Its value; where its fighters differ, their mean."""
        values = [knob.value]
        if knob.value is None:
            paths = [".".join(("fighters", self.scene.entries[id].name, *knob.keys)) for id in knob.ids]
            values = [find_knob(self.scene, path).value for path in paths]
        known = [value for value in values if value is not None] or [knob.field.low]
        return float(sum(known) / len(known))

    def _ladder(self, own: Sequence[Knob], lever: Data, sign: int) -> Ladder:
        """All of `own` moved together: by ones if the lever has a `step`, and otherwise in proportion."""
        starts, steps = [self._now(knob) for knob in own], []
        for place in range(1, 1 + (lever["most"] if "step" in lever else _count(lever.get("widest", _WIDEST)))):
            step = Step()
            for knob, now in zip(own, starts, strict=True):
                wanted = now + sign * place if "step" in lever else max(now, 0.5) * _GROWTH ** (sign * place)
                value = min(
                    knob.field.high, max(knob.field.low, round(wanted, 0 if knob.field.kind is Kind.INT else 1))
                )
                value = knob.clean(value)
                if sign * (value - now) > 0 or knob.value is None:
                    size = lever["step"] * abs(value - now) if "step" in lever else _ratio(value, now)
                    step = step.plus(Step(((knob.path, value),), size * self._weight(knob.ids), (_words(knob, value),)))
            if len(step.changes) == len(own) > _KINDS_ALONE:
                by = f"{sign * place:+}" if "step" in lever else f"{_GROWTH ** (sign * place) - 1:+.0%}"
                step = attrs.evolve(step, words=(f"Every enemy: {lever['name']} {by.replace('-', '−')}",))
            steps.append(step)
        return [each for each in dict.fromkeys(steps) if each.changes]

    def _copies(self, knob: Knob, sign: int) -> Ladder:
        now, fewest = knob.value, int(len(knob.ids) >= len(self.enemies))
        counts = (
            range(now + 1, min(int(knob.field.high), 3 * now + 3) + 1) if sign > 0 else range(now - 1, fewest - 1, -1)
        )
        each = _ONE_FOE * self._weight(knob.ids) / now
        return [Step(((knob.path, count),), each * abs(count - now), (_words(knob, count),)) for count in counts]


def _count(widest: float) -> int:
    return math.ceil(math.log(widest, _GROWTH))


def _ratio(value: float, now: float) -> float:
    return abs(math.log(max(value, 0.5) / max(now, 0.5)))


def _words(knob: Knob, value: Any) -> str:
    before = "" if knob.value is None else f"{knob.text(knob.value)} "
    title = f"{knob.group}: copies" if knob.field is COPIES else knob.title.replace("Skills, ", "")
    return f"{title} {before}→ {knob.text(value)}"

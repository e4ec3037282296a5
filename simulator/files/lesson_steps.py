"""Between a position of a fight and a lesson's step.

A step holds the position itself, so showing it needs no dice and no bot. It names fighters, items and doors in place
of numbering them, so it outlasts edits of the scene. What no longer fits is left out, with a warning.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from simulator.errors import InputError
from simulator.fight.display import Event
from simulator.fight.saves import Holds, Saved
from simulator.fight.scene import Scene
from simulator.fight.state import Fight, Rules
from simulator.fight.system import Overlay
from simulator.files.annotations import annotation_warnings
from simulator.files.fight_states import FIGHT, FIGHTER, dump_fight_state, like, listed_doors, load_fight_state
from simulator.schema import Data
from simulator.validation import join, match, shown

_CELLS, _FIGHTERS, _ITEMS = (Holds.CELL, Holds.CELLS), (Holds.FIGHTER, Holds.FIGHTERS), (Holds.ITEM, Holds.ITEMS)
_LISTS = (Holds.CELLS, Holds.FIGHTERS, Holds.ITEMS)
_DRAWN = ("attack", "move", "flight", "damage")
_NOT_KEPT = ("dice_used", "tie_break")
"""Whoever takes a position over plays with fresh dice."""


@attrs.frozen(eq=False)
class Step:
    """A step of a lesson, ready to draw."""

    title: str
    text: str
    fight: Fight
    overlays: tuple[tuple[Overlay, int], ...]
    annotations: tuple[Data, ...]
    events: tuple[Event, ...]
    """The blows, moves and flights that led to it."""
    warnings: tuple[str, ...]


def _item_labels(rules: Rules) -> list[str]:
    """Such as "Pike: dagger", and "Pike: dagger (2)" for a second."""
    owners = {item: entry.name for entry, seat in zip(rules.entries, rules.seats, strict=True) for item in seat.items}
    labels, counts = [], dict[str, int]()
    for item, name in enumerate(rules.item_names):
        label = f"{owners[item]}: {name}" if item in owners else name
        counts[label] = counts.get(label, 0) + 1
        labels.append(label if counts[label] == 1 else f"{label} ({counts[label]})")
    return labels


def _door_ends(rules: Rules) -> list[list[float]]:
    return [[each.x1, each.y1, each.x2, each.y2] for each in rules.board.segments if each.kind == "door"]


def _converted(field: Saved, value: Any, one: Callable[[Holds, Any], Any]) -> Any:
    if field.holds not in (*_CELLS, *_FIGHTERS, *_ITEMS):
        return value
    return (
        [one(field.holds, each) for each in like((), value, "")] if field.holds in _LISTS else one(field.holds, value)
    )


def record(fight: Fight, events: Iterable[Event] = ()) -> Data:
    """The keys of a step that shows this position, and these events as what led to it."""
    rules, board, start = fight.rules, fight.board, fight.rules.new_fight(0)
    labels, saved = _item_labels(rules), dump_fight_state(fight, start)

    def name(holds: Holds, number: int) -> Any:
        if number < 0:
            return ""
        return (
            list(board.xy(number))
            if holds in _CELLS
            else labels[number]
            if holds in _ITEMS
            else rules.entries[number].name
        )

    def named(fields: Iterable[Saved], state: Data) -> Data:
        kept = [each for each in fields if each.name in state and each.name not in _NOT_KEPT]
        return {each.name: _converted(each, state[each.name], name) for each in kept}

    fighters = []
    for me in fight.fighters:
        own = saved.get("fighters", {}).get(str(me.id), {})
        state = named(FIGHTER + rules.system.saves.fields, own) | {key: own[key] for key in own.keys() & {"conditions"}}
        state.pop("cell", None)
        hp = {"hp": state.pop("hp")} if "hp" in state else {}
        fighters.append({"name": me.name, "at": list(board.xy(me.cell)), **hp, "state": state})
    found = fight.known_doors & ~start.known_doors
    moved = (fight.shut ^ start.shut) | found
    return {
        "fighters": fighters,
        "ground": [{"item": labels[item], "at": list(board.xy(cell))} for item, cell in fight.ground],
        "doors": [
            {"ends": ends, "open": not fight.shut >> door & 1} | ({"found": True} if found >> door & 1 else {})
            for door, ends in enumerate(_door_ends(rules) if moved else ())
            if moved >> door & 1
        ],
        "events": [
            {
                "kind": each.kind,
                "who": name(Holds.FIGHTER, each.who),
                "target": name(Holds.FIGHTER, each.target),
                "path": [name(Holds.CELL, cell) for cell in each.cells],
                "overlay": each.overlay,
                **({"amount": each.amount} if each.amount else {}),
            }
            for each in events
            if each.who >= 0 and (each.kind in _DRAWN or each.overlay)
        ],
        "state": named(FIGHT, saved),
    }


def stage(scene: Scene, step: Data, where: str = "") -> Step:
    """A clean step on its scene."""
    return _Staging(scene, where).step(step)


def lesson_warnings(scene: Scene) -> list[str]:
    """Whatever the scene's lessons cannot show."""
    return [
        warning
        for n, lesson in enumerate(scene.document.get("lessons", ()), 1)
        for place, step in enumerate(lesson["steps"], 1)
        for warning in stage(scene, step, f"lessons[{n}].steps[{place}]").warnings
    ]


def find_overlay(scene: Scene, key: str) -> Overlay:
    """The system's overlay with that key."""
    offered = {each.key: each for each in scene.system.overlays}
    return offered[match(key, offered, "overlay", "")]


class _Staging:
    def __init__(self, scene: Scene, where: str) -> None:
        self.scene, self.board, self.where = scene, scene.board, where
        self.ids = {entry.name: id for id, entry in enumerate(scene.entries)}
        self.items = {label: item for item, label in enumerate(_item_labels(scene.rules))}
        self.start = scene.start()
        self.warnings: list[str] = []

    @contextmanager
    def _trying(self, field: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.warnings.append(f"{join(self.where, field)}: left out: {error.cause}")

    def _fighter(self, name: object) -> int:
        return self.ids[match(name, self.ids, "fighter", "")]

    def _cell(self, at: Any) -> int:
        if not (isinstance(at, Sequence) and len(at) == 2 and all(type(each) is int for each in at)):
            raise InputError(f"expected a cell, such as [3, 1], found {shown(at)}")
        if not self.board.inside(*at):
            raise InputError(f"{list(at)} is off the map")
        return self.board.cell(*at)

    def _number(self, holds: Holds, name: Any) -> int:
        if name == "":
            return -1
        if holds in _ITEMS:
            return self.items[match(str(name), self.items, "item", "")]
        return self._cell(name) if holds in _CELLS else self._fighter(str(name))

    def _numbered(self, fields: Iterable[Saved], state: Data, where: str) -> Data:
        known, numbered = {each.name: each for each in fields}, {}
        for key, value in state.items():
            with self._trying(join(where, key[:60])):
                field = known[match(key, known, "key", "")]
                numbered[field.name] = _converted(field, value, self._number)
        return numbered

    def step(self, step: Data) -> Step:
        overlays, events = [], []
        for n, text in enumerate(step.get("overlays", ()), 1):
            with self._trying(f"overlays[{n}]"):
                key, _, name = text.partition(":")
                overlays.append((find_overlay(self.scene, key), self._fighter(name.strip())))
        for n, each in enumerate(step.get("events", ()), 1):
            with self._trying(f"events[{n}]"):
                who, target = self._fighter(each["who"]), self._number(Holds.FIGHTER, each.get("target", ""))
                cells = tuple(map(self._cell, each.get("path", ())))
                overlay = find_overlay(self.scene, each["overlay"]).key if "overlay" in each else ""
                events.append(Event(each["kind"], "", who, target, cells, each.get("amount", 0), overlay=overlay))
        fight, annotations = self._fight(step), tuple(step.get("annotations", ()))
        self.warnings += annotation_warnings(annotations, self.board, join(self.where, "annotations"))
        words = step.get("title", ""), step.get("text", "")
        return Step(*words, fight, tuple(overlays), annotations, tuple(events), tuple(self.warnings))

    def _fight(self, step: Data) -> Fight:
        shut, found, ground = self.start.shut, self.start.known_doors, []
        doors = _door_ends(self.scene.rules) if "doors" in step else []
        for n, each in enumerate(step.get("doors", ()), 1):
            with self._trying(f"doors[{n}]"):
                if each["ends"] not in doors:
                    raise InputError(f"no door has the ends {each['ends']}")
                bit = 1 << doors.index(each["ends"])
                shut = shut & ~bit if each["open"] else shut | bit
                found |= bit if each.get("found") else 0
        for n, each in enumerate(step.get("ground", ()), 1):
            with self._trying(f"ground[{n}]"):
                ground.append({"item": self._number(Holds.ITEM, each["item"]), "cell": self._cell(each["at"])})
        states = self._fighters(step.get("fighters", ()))
        dropped = {each["item"] for each in ground}
        for me in self.start.fighters:
            for hand, item in (("main_hand", me.main), ("off_hand", me.off)):
                if item in dropped:
                    states[me.id].setdefault(hand, -1)
        self._make_room(states, shut)
        places = {"shut_doors": listed_doors(shut), "found_doors": listed_doors(found), "ground": ground}
        with self._trying("state"):
            whole = self._numbered(FIGHT, step.get("state", {}), "state")
            fighters = {str(id): state for id, state in enumerate(states)}
            return load_fight_state(self.scene, places | whole | {"fighters": fighters})
        bare: list[Data] = [{"cell": state["cell"]} for state in states]
        self._make_room(bare, shut)
        return load_fight_state(self.scene, places | {"fighters": {str(id): each for id, each in enumerate(bare)}})

    def _fighters(self, listed: Iterable[Data]) -> list[Data]:
        """Each fighter's state, as a saved fight has it."""
        states: list[Data] = [{"cell": entry.cell} for entry in self.scene.entries]
        fields = (*FIGHTER, *self.scene.system.saves.fields, Saved("conditions", "", Holds.TEXT))
        for each in listed:
            where = f"fighters[{shown(each['name'])}]"
            with self._trying(where):
                state = states[self._fighter(each["name"])]
                state |= self._numbered(fields[1:], each.get("state", {}), join(where, "state"))
                if "hp" in each:
                    state["hp"] = each["hp"]
                if state.get("down"):
                    state["in_fight"] = False
                if "at" in each:
                    state["cell"] = self._cell(each["at"])
        return states

    def _make_room(self, states: list[Data], shut: int) -> None:
        """Send each fighter who has no room on the step's cell back to its place in the scene."""
        entries, taken = self.scene.entries, set[int]()
        for id in sorted(range(len(entries)), key=lambda id: states[id]["cell"] != entries[id].cell):
            entry, cell = entries[id], states[id]["cell"]
            x, y = self.board.xy(cell)
            standing = states[id].get("in_fight", self.start.fighters[id].in_fight)
            on_map = self.board.inside(x + entry.size - 1, y + entry.size - 1)
            cells = self.board.footprint(cell, entry.size) if on_map and standing else ()
            fits = on_map and (not standing or self.board.fits(cell, entry.size, shut)) and taken.isdisjoint(cells)
            if cell != entry.cell and not fits:
                with self._trying(f"fighters[{shown(entry.name)}].at"):
                    raise InputError(f"{entry.name} has no room on {[x, y]}")
                states[id]["cell"] = entry.cell
                return self._make_room(states, shut)
            taken.update(cells)
        return None

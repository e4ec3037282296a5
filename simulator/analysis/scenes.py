"""Finding sides and fighters in a scene, and making variants of it."""

from __future__ import annotations

from collections.abc import Sequence

from simulator.board.terrain import DOOR_FLAGS
from simulator.errors import InputError
from simulator.fight.house_fields import LIST_KEYS
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.encounter_edits import without_dangling
from simulator.files.encounter_keys import NATURE, PART_KEYS, SCENE_KEYS
from simulator.schema import Data
from simulator.validation import match

PLACE_KEYS = ("name", "side", "at", "hidden", *PART_KEYS)
"""What belongs to a fighter's part in a scene rather than to its build."""


def _find(name: str, names: Sequence[str], noun: str) -> int:
    exact = [each.casefold() for each in names]
    return exact.index(name.casefold()) if name.casefold() in exact else names.index(match(name, names, noun, noun))


def side_of(scene: Scene, side: str | None = None) -> int:
    """The number of the side to study: the one named, or else the players', or else the first."""
    if len(scene.sides) < 2:
        raise InputError("a fight needs at least two sides", "fighters")
    return _find(str(side or scene.party), scene.sides, "side")


def fighter_of(scene: Scene, name: str) -> int:
    """The id of a fighter."""
    return _find(str(name), [entry.name for entry in scene.entries], "fighter")


def variant(scene: Scene, document: Data) -> Scene:
    """Check a changed copy of a scene's document. What named a fighter who is gone goes with it."""
    return build_scene(without_dangling(document), scene.board if document["map"] is scene.document["map"] else None)


def with_fighter(document: Data, id: int, fighter: Data) -> Data:
    """The document with one fighter replaced."""
    fighters = list(document["fighters"])
    fighters[id] = fighter
    return {**document, "fighters": fighters}


def in_place_of(old: Data, build: Data) -> Data:
    """A fighter with the sheet of `build`, and the name, side and position of `old`."""
    place = {key: old[key] for key in PLACE_KEYS if key in old}
    return {**place, **{key: value for key, value in build.items() if key not in PLACE_KEYS}}


def essence(scene: Scene) -> object:
    """All that can bear on a fight. Scenes of equal essence play alike, whatever things are called."""
    table, board = scene.document["map"], scene.board
    segments = [
        (each["kind"], each["from"], each["to"], *(each.get(key, False) for key in DOOR_FLAGS))
        for each in table.get("segments", ())
    ]
    fighters = [
        (
            seat.side,
            entry.cell,
            entry.size,
            entry.plan.basic,
            entry.plan.expert,
            entry.plan.lines,
            entry.sheet,
            entry.player,
        )
        for seat, entry in zip(scene.rules.seats, scene.entries, strict=True)
    ]
    keys = (*PART_KEYS, *(field.key for field in NATURE))
    parts = [[fighter.get(key) for key in keys] for fighter in scene.document["fighters"]]
    encounter = [scene.document.get(field.key) for field in SCENE_KEYS]
    lists = [scene.document.get(key) or None for key in LIST_KEYS]
    grid = board.cell_m, board.diagonal, table["rows"], segments
    return scene.system.key, scene.rules.settings, grid, fighters, parts, encounter, lists


def distinct(names: Sequence[str]) -> list[str]:
    """Names made different from one another by numbering the repeats."""
    result: list[str] = []
    for name in names:
        tries = (name if n == 1 else f"{name} ({n})" for n in range(1, len(names) + 2))
        result.append(next(each for each in tries if each not in result))
    return result

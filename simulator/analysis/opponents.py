"""Whom a fighter meets, where, and from how far: one description that every question takes.

    for bout in bouts(scene, "Ann", Opponents(foes=("Knight",), distances=DISTANCES)):
        bout.scene, bout.id, bout.name, bout.with_build(fighter_data)

`Opponents()` is the scene as placed. `usual_opponents(scene)` is what the window starts from.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

import attrs

from simulator.analysis.scenes import distinct, fighter_of, in_place_of, side_of, variant, with_fighter
from simulator.board import Board
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files import shipped
from simulator.files.building import build_scene, clean_fighter
from simulator.files.encounter_keys import PART_KEYS, SCENE_KEYS
from simulator.files.house_lists import rules_elsewhere
from simulator.files.placing import add_fighters, unique_names
from simulator.files.scenes import load_scene
from simulator.files.studies import with_studies
from simulator.schema import Data, Field, Kind, without
from simulator.validation import clean, clean_value, fold, match, shown

THIS_SCENE: Final = "this scene"
ARENA: Final = "arena"
DISTANCES: Final = (4, 8, 14, 22)
"""In metres: a step apart, within a move, within a dash, and beyond one."""
_ARENA_M: Final = (32, 14)
_USUAL_FOES: Final = 3
_MOST_DISTANCES: Final = 20


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


@attrs.frozen
class Opponents:
    """Each foe is met on each map at each distance."""

    foes: tuple[str | Data, ...] = attrs.field(default=(), converter=_as_tuple)
    """Whole fighters, or names from the scene or the ready-made ones. With none, each map has its own enemies."""
    maps: tuple[str | Data, ...] = attrs.field(default=(), converter=_as_tuple)
    """THIS_SCENE, ARENA, an example's key, `{"file": path}` or a whole scene.

     With none: the scene, or for a lone side the arena."""
    distances: tuple[float, ...] = attrs.field(default=(), converter=_as_tuple)
    """How far apart the sides start, in metres. With none, they start as placed."""
    alone: bool = False
    """A foe stands alone for all of a map's enemies, not once for each."""

    @staticmethod
    def of(settings: Data) -> Opponents:
        """Those that a saved study's clean settings name."""
        return Opponents(**{key: settings[key] for key in (*OPPONENT_LISTS, "alone") if key in settings})

    def data(self) -> Data:
        """As a scene file holds it."""
        found = {"foes": list(self.foes), "maps": list(self.maps), "distances": list(self.distances)}
        return {key: value for key, value in {**found, "alone": self.alone}.items() if value}


@attrs.frozen(eq=False)
class Bout:
    """One foe on one map at one distance."""

    name: str
    """Of the foe and the map. Bouts that differ only in distance share it, and come one after another."""
    scene: Scene
    id: int
    """The studied fighter, whose name may be that of the one whose place it takes."""
    distance: float | None = None
    warnings: tuple[str, ...] = ()

    @property
    def side(self) -> int:
        """The studied fighter's side."""
        return self.scene.rules.seats[self.id].side

    @property
    def label(self) -> str:
        """Its name and its distance."""
        return self.name if self.distance is None else f"{self.name}, {self.distance:g} m"

    @property
    def foes(self) -> list[int]:
        """The ids of the studied fighter's enemies."""
        return [id for id, seat in enumerate(self.scene.rules.seats) if seat.side != self.side]

    def with_build(self, fighter: Data) -> Scene:
        """The scene with another sheet for the studied fighter."""
        document = self.scene.document
        old = document["fighters"][self.id]
        placed = in_place_of(old, without(fighter, *PART_KEYS)) | {key: old[key] for key in PART_KEYS if key in old}
        return variant(self.scene, with_fighter(document, self.id, placed))


def clean_foe(system: System, foe: Any, where: str) -> str | Data:
    """A foe as a scene file holds it."""
    return foe if isinstance(foe, str) else clean_fighter(system, foe, where, placed=False)


def clean_map(system: System, map: Any, where: str) -> str | Data:
    """A map as a scene file holds it."""
    return map if isinstance(map, str) else clean((Field("file", Kind.TEXT, "File", required=True),), map, where)


def clean_distance(system: System, metres: Any, where: str) -> Any:
    """A starting distance."""
    return clean_value(Field("distances", Kind.NUMBER, "Distance", low=0.5, high=500, unit="m"), metres, where)


def parse_distances(system: System, text: str, where: str) -> list[float]:
    """Distances as they are typed, such as "4, 8, 14 m"."""
    parts = text.lower().replace(",", " ").replace(";", " ").replace("m", " ").split()
    if len(parts) > _MOST_DISTANCES:
        raise InputError(f"at most {_MOST_DISTANCES} distances can be tried", where)
    return [clean_distance(system, part, where) for part in parts]


OPPONENT_LISTS: Final[dict[str, Callable[[System, Any, str], Any]]] = {
    "foes": clean_foe,
    "maps": clean_map,
    "distances": clean_distance,
}


def party_leader(scene: Scene, side: str | None = None) -> str:
    """The first fighter of a side, or else of the players'."""
    if not scene.entries:
        raise InputError("the scene has none yet; add some in Set up", "fighters")
    party = scene.sides[side_of(scene, side)] if len(scene.sides) > 1 else scene.party
    return next(entry.name for entry in scene.entries if entry.side == party)


def is_encounter(scene: Scene) -> bool:
    """Whether a scene is staged, so that where its fighters stand is part of the question."""
    document = scene.document
    return any(each.key in document for each in SCENE_KEYS) or any("start" in each for each in document["fighters"])


def usual_opponents(scene: Scene) -> Opponents:
    """For a question about a build: several distances, unless the scene is a GM's encounter."""
    return Opponents(distances=() if is_encounter(scene) and len(scene.sides) > 1 else DISTANCES)


def filled_in(scene: Scene, opponents: Opponents) -> Opponents:
    """The opponents with their maps named. A side without enemies gets the arena and a few ready-made foes."""
    lone = len(scene.sides) < 2
    maps, foes = opponents.maps or ((ARENA,) if lone else (THIS_SCENE,)), opponents.foes
    if lone and not foes and (ARENA in maps or THIS_SCENE in maps):
        own = {fold(entry.name) for entry in scene.entries}
        ready = [each["name"] for each in shipped.ready_made(scene.system.key) if fold(each["name"]) not in own]
        foes = tuple(ready[:_USUAL_FOES])
    return attrs.evolve(opponents, maps=maps, foes=foes)


def find_foe(scene: Scene, foe: str | Data) -> Data:
    """A foe as a whole fighter."""
    if not isinstance(foe, str):
        return foe
    known = {each["name"]: each for each in scene.document["fighters"]}
    own = set(map(fold, known))
    known |= {each["name"]: each for each in shipped.ready_made(scene.system.key) if fold(each["name"]) not in own}
    found: Data = known[match(foe, known, "fighter", "foes")]
    return found


def find_map(scene: Scene, map: str | Data) -> Scene:
    """A map as a scene, with the fighters that it has."""
    if not isinstance(map, str) and "file" in map:
        found = load_scene(map["file"])
        found = variant(found, with_studies(found.document))
    elif not isinstance(map, str):
        found = scene if map is scene.document else build_scene(map)
    else:
        examples = {each.key: each for each in shipped.examples() if each.system == scene.system.key}
        key = match(map, [THIS_SCENE, ARENA, *examples], "map", "maps")
        found = scene if key == THIS_SCENE else arena(scene) if key == ARENA else examples[key].load()
    if found.system.key != scene.system.key:
        raise InputError(f"it is a {found.system.key} scene, and the fighters are {scene.system.key} ones", found.name)
    return found


def arena(scene: Scene) -> Scene:
    """A scene's fighters and rules on open ground."""
    document, cell_m = scene.document, scene.board.cell_m
    width, height = (round(metres / cell_m) + len(scene.entries) // 4 for metres in _ARENA_M)
    table = {**without(document["map"], "segments", "picture"), "rows": ["." * width] * height}
    kept = rules_elsewhere(document) | {key: document[key] for key in ("players",) if key in document}
    empty = build_scene({**kept, "name": "Arena", "map": table, "fighters": []})
    result = empty.document
    for fighter in document["fighters"]:
        result = add_fighters(result, empty.board, [without(fighter, "at", *PART_KEYS)])
    seats = zip(result["fighters"], document["fighters"], strict=True)
    return variant(empty, {**result, "fighters": [{**new, "name": old["name"]} for new, old in seats]})


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Say which variant, foe or map an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, ": ".join(filter(None, (what, error.field))), error.file) from None


def bouts(scene: Scene, fighter: str, opponents: Opponents) -> list[Bout]:
    """All that a fighter of `scene` is to meet. On a map without it, it takes the place of the players' first."""
    original = scene.document["fighters"][fighter_of(scene, fighter)]
    if opponents.foes or ARENA in opponents.maps:
        scene = _without_reserves(scene, original)
    opponents = filled_in(scene, opponents)
    maps, foes = [find_map(scene, each) for each in opponents.maps], [find_foe(scene, each) for each in opponents.foes]
    found: list[Bout] = []
    for place, title in zip(maps, distinct([each.name for each in maps]), strict=True):
        with blaming(title if len(maps) > 1 else ""):
            bout = _seated(place, title, original)
            met = [] if foes else [bout]
            for foe, called in zip(foes, distinct([str(foe.get("name", "Foe")) for foe in foes]), strict=True):
                with blaming(called):
                    against = _against(bout.scene, bout.side, foe, opponents.alone)
                id = fighter_of(against, bout.scene.entries[bout.id].name)
                met.append(Bout(f"{called}, {title}" if len(maps) > 1 else called, against, id, None, bout.warnings))
            for each in met:
                side_of(each.scene)
                found += [_apart(each, metres) for metres in dict.fromkeys(opponents.distances)] or [each]
    return found


def _without_reserves(scene: Scene, subject: Data) -> Scene:
    """Other foes and the arena leave the staging behind, so whoever waits in reserve must stay out."""
    present = [each for each in scene.document["fighters"] if each is subject or not each.get("reserve")]
    return scene if len(present) == len(scene.entries) else variant(scene, {**scene.document, "fighters": present})


def scenes_of(scene: Scene, met: Sequence[Bout]) -> list[Data]:
    """For a report: the scene, and a bout on each other map."""
    found = [scene.document]
    for bout in met:
        if all(bout.scene.document["map"] != each["map"] for each in found):
            found.append(bout.scene.document)
    return found


def stages(scene: Scene, side: str | None, opponents: Opponents) -> list[Scene]:
    """A gauntlet's scenes: each foe in turn on the first map, or without foes, each map in turn."""
    opponents = filled_in(scene, opponents)
    if not opponents.foes:
        return [find_map(scene, each) for each in opponents.maps]
    leader = party_leader(scene, side)
    first = attrs.evolve(opponents, maps=opponents.maps[:1], distances=opponents.distances[:1])
    return [variant(each.scene, {**each.scene.document, "name": each.name}) for each in bouts(scene, leader, first)]


def _seated(scene: Scene, title: str, fighter: Data) -> Bout:
    """A map with the fighter's own sheet on it."""
    name, warnings = fighter["name"], []
    id = next((n for n, entry in enumerate(scene.entries) if fold(entry.name) == fold(name)), -1)
    if not scene.entries:
        return Bout(title, variant(scene, add_fighters(scene.document, scene.board, [without(fighter, *PART_KEYS)])), 0)
    if id < 0:
        side = side_of(scene) if len(scene.sides) > 1 else 0
        id = next(n for n, seat in enumerate(scene.rules.seats) if seat.side == side)
        warnings.append(f"In “{title}”, {name} takes the place of {scene.entries[id].name}.")
    bout = Bout(title, scene, id, None, tuple(warnings))
    same = scene.document["fighters"][id] == fighter
    return bout if same else attrs.evolve(bout, scene=bout.with_build(fighter))


def _against(scene: Scene, side_number: int, foe: Data, alone: bool) -> Scene:
    """The scene with `foe` for each enemy of a side, or for the first `alone`, as near to its place as it fits."""
    board, side, size = scene.board, scene.sides[side_number], foe.get("size", 1)
    allies = [entry for entry in scene.entries if entry.side == side]
    enemies = [entry for entry in scene.entries if entry.side != side][: 1 if alone else None]
    taken = {cell for ally in allies for cell in board.footprint(ally.cell, ally.size)}
    name = str(foe.get("name", "Foe"))
    while any(ally.name.casefold() == name.casefold() for ally in allies):
        name += " (foe)"
    names = unique_names([name] * len(enemies), [ally.name for ally in allies])
    fighters = [without(each, *PART_KEYS) for each in scene.document["fighters"] if each["side"] == side]
    document = {**without(scene.document, "order", "groups", "goals", "lessons"), "fighters": fighters, "players": side}
    if not enemies:
        sheet = without(foe, "side", "at", "hidden", *PART_KEYS)
        return variant(scene, add_fighters(document, board, [{**sheet, "name": name}]))
    for enemy, called in zip(enemies, names, strict=True):
        room = (
            cell
            for cell in (enemy.cell, *board.around(enemy.cell, 6 * board.cell_m))
            if board.footprint(cell, size)
            and board.fits(cell, size, board.shut)
            and taken.isdisjoint(board.footprint(cell, size))
            and board.region(cell, 1) == board.region(enemy.cell, 1)
        )
        if (cell := next(room, -1)) < 0:
            raise InputError(f"there is no room for it near {shown(enemy.name)}")
        taken.update(board.footprint(cell, size))
        seat = {"name": called, "side": enemy.side, "at": list(board.xy(cell))}
        fighters.append(in_place_of(seat, without(foe, *PART_KEYS)))
    return variant(scene, document)


def _apart(bout: Bout, metres: float) -> Bout:
    """The bout with its sides so far apart by walking, or as far as the map allows. The studied side moves last."""
    scene, board, me = bout.scene, bout.scene.board, bout.scene.entries[bout.id]
    enemy = next(entry for entry in scene.entries if entry.side != me.side)
    wanted, home = max(1, round(metres / board.cell_m)), me.cell

    def off(cell: int, other: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(board.xy(cell), board.xy(other), strict=True))

    rings = _rings(board, home, wanted + me.size - 1)
    if len(rings) < wanted + me.size:
        far = min(rings[-1], key=lambda cell: off(cell, enemy.cell))
        home = min(_rings(board, far, wanted)[-1], key=lambda cell: off(cell, me.cell))
        rings = _rings(board, home, wanted + me.size - 1)
    spot = min(rings[-1], key=lambda cell: off(cell, enemy.cell))
    fighters: list[Data] = scene.document["fighters"]
    own = sorted((n for n, each in enumerate(fighters) if each["side"] == me.side), key=lambda n: n != bout.id)
    others = [n for n in range(len(fighters)) if n not in own]
    placed = {**scene.document, "fighters": [fighters[n] for n in own] if home == me.cell else []}
    for ids, near in ((own if home != me.cell else [], home), (others, spot)):
        placed = add_fighters(placed, board, [fighters[n] for n in ids], near=near)
    at = {n: each["at"] for n, each in zip([*own, *others], placed["fighters"], strict=True)}
    moved = variant(scene, {**scene.document, "fighters": [{**each, "at": at[n]} for n, each in enumerate(fighters)]})
    return attrs.evolve(bout, scene=moved, distance=min(metres, (len(rings) - me.size) * board.cell_m))


def _rings(board: Board, start: int, most: int) -> list[Sequence[int]]:
    """The cells at each number of steps from one, without opening a door."""
    rings: list[Sequence[int]] = [[start]]
    seen = {start}
    while len(rings) <= most:
        steps = (step for cell in rings[-1] for step in board.steps(cell, 1))
        if not (ring := sorted({step.to for step in steps if not step.doors & board.shut} - seen)):
            break
        seen.update(ring)
        rings.append(ring)
    return rings

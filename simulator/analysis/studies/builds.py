"""Variants of one fighter, against several foes on several maps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from simulator.analysis.scenes import distinct, fighter_of, in_place_of, side_of, variant, with_fighter
from simulator.analysis.studies.compare import Comparison, Matchup
from simulator.analysis.training import untrained
from simulator.analysis.varying import find_knob
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.placing import unique_names
from simulator.schema import Data
from simulator.validation import fold, shown


@attrs.frozen
class Build:
    """A variant of a fighter: a name for it, and a whole fighter as plain data, whose own name and place are unused."""

    name: str
    fighter: Data


def changed_build(scene: Scene, fighter: str, name: str, changes: Mapping[str, Any]) -> Build:
    """A clone of a fighter with some values changed, each named by its path on the sheet, such as "skills.evade"."""
    id, document = fighter_of(scene, fighter), scene.document
    with _blaming(name):
        for path, value in changes.items():
            knob = find_knob(scene, f"fighters.{scene.entries[id].name}.{path.strip()}")
            if not knob.keys:
                raise InputError("a variant changes one fighter's sheet, not the number of fighters", path)
            document = knob.changed(scene, document, knob.clean(value))
    return Build(name, document["fighters"][id])


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, ": ".join(filter(None, (what, error.field))), error.file) from None


def compare_builds(
    scenes: Sequence[Scene],
    fighter: str,
    builds: Sequence[Build],
    foes: Sequence[Data] = (),
    fights: int = 1000,
    seed: int = 0,
    alone: bool = False,
) -> Comparison:
    """Play each build in the place of `fighter`, in every scene. Differences are from the first build.

    In a scene without that fighter, it takes the place of the first on the players' side. Each of `foes`, a fighter
    as plain data, makes a matchup on every scene's map, in which a copy of it stands for each of that scene's
    enemies, or it stands `alone` for them all.
    """
    name = scenes[0].entries[fighter_of(scenes[0], fighter)].name
    original = scenes[0].document["fighters"][fighter_of(scenes[0], fighter)]
    matchups, warnings = [], []
    for scene, title in zip(scenes, distinct([scene.name for scene in scenes]), strict=True):
        with _blaming(title if len(scenes) > 1 else ""):
            if scene.system is not scenes[0].system:
                raise InputError(f"it is a {scene.system.key} scene, and {name} is a {scenes[0].system.key} fighter")
            side = side_of(scene)
            id = next((n for n, entry in enumerate(scene.entries) if fold(entry.name) == fold(name)), -1)
            if id < 0:
                id = next(n for n, seat in enumerate(scene.rules.seats) if seat.side == side)
                warnings.append(f"In “{title}”, {name} takes the place of {scene.entries[id].name}.")
            if not foes:
                matchups.append(_matchup(title, scene, scene.entries[id].name, builds))
            for foe, called in zip(foes, distinct([str(foe.get("name", "Foe")) for foe in foes]), strict=True):
                with _blaming(called):
                    against = _against(scene, id, foe, alone)
                label = f"{called}, {title}" if len(scenes) > 1 else called
                matchups.append(_matchup(label, against, scene.entries[id].name, builds))
    for build in builds:
        if weapons := untrained(scenes[0].system, original, build.fighter):
            warnings.append(f"“{build.name}” has no skill with the {' or the '.join(weapons)}.")
    names, documents = [build.name for build in builds], [scene.document for scene in scenes]
    return Comparison(f"Builds of {name}", names, matchups, documents, fights, seed, warnings)


def _matchup(title: str, scene: Scene, fighter: str, builds: Sequence[Build]) -> Matchup:
    id, scenes = fighter_of(scene, fighter), []
    for build in builds:
        with _blaming(build.name):
            placed = in_place_of(scene.document["fighters"][id], build.fighter)
            scenes.append(variant(scene, with_fighter(scene.document, id, placed)))
    return Matchup(title, tuple(scenes), (scene.rules.seats[id].side,) * len(scenes))


def _against(scene: Scene, id: int, foe: Data, alone: bool) -> Scene:
    """The scene with `foe` for each enemy of a fighter, or for the first `alone`, as near to its place as it fits."""
    board, side, size = scene.board, scene.entries[id].side, foe.get("size", 1)
    allies = [entry for entry in scene.entries if entry.side == side]
    enemies = [entry for entry in scene.entries if entry.side != side][: 1 if alone else None]
    taken = {cell for ally in allies for cell in board.footprint(ally.cell, ally.size)}
    name = str(foe.get("name", "Foe"))
    while any(ally.name.casefold() == name.casefold() for ally in allies):
        name += " (foe)"
    names = unique_names([name] * len(enemies), [ally.name for ally in allies])
    fighters = [each for each in scene.document["fighters"] if each["side"] == side]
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
        fighters.append(in_place_of({"name": called, "side": enemy.side, "at": list(board.xy(cell))}, foe))
    return variant(scene, {**scene.document, "fighters": fighters, "players": side})

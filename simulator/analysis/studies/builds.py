"""Variants of one fighter, against several foes on several maps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from simulator.analysis.opponents import Bout, Opponents, blaming, bouts
from simulator.analysis.scenes import fighter_of
from simulator.analysis.studies.compare import Comparison, Matchup
from simulator.analysis.training import untrained
from simulator.analysis.varying import find_knob
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data


@attrs.frozen
class Build:
    """A variant of a fighter: a name for it, and a whole fighter as plain data, whose own name and place are unused."""

    name: str
    fighter: Data


def changed_build(scene: Scene, fighter: str, name: str, changes: Mapping[str, Any]) -> Build:
    """A clone of a fighter with some values changed, each named by its path on the sheet, such as "skills.evade"."""
    id, document = fighter_of(scene, fighter), scene.document
    with blaming(name):
        for path, value in changes.items():
            knob = find_knob(scene, f"fighters.{scene.entries[id].name}.{path.strip()}")
            if not knob.keys:
                raise InputError("a variant changes one fighter's sheet, not the number of fighters", path)
            document = knob.changed(scene, document, knob.clean(value))
    return Build(name, document["fighters"][id])


def compare_builds(
    scenes: Sequence[Scene],
    fighter: str,
    builds: Sequence[Build],
    foes: Sequence[Data] = (),
    fights: int = 1000,
    seed: int = 0,
    alone: bool = False,
    distances: Sequence[float] = (),
) -> Comparison:
    """Play each build in the place of `fighter` of the first scene, on the map of every scene; see `Opponents`."""
    opponents = Opponents(foes, [scene.document for scene in scenes], distances, alone)
    return builds_against(scenes[0], fighter, builds, opponents, fights, seed)


def builds_against(
    scene: Scene, fighter: str, builds: Sequence[Build], opponents: Opponents, fights: int = 1000, seed: int = 0
) -> Comparison:
    """Play each build in the place of `fighter` against some opponents. Differences are from the first build."""
    original = scene.document["fighters"][fighter_of(scene, fighter)]
    met = bouts(scene, fighter, opponents)
    warnings = list(dict.fromkeys(warning for bout in met for warning in bout.warnings))
    for build in builds:
        if weapons := untrained(scene.system, original, build.fighter):
            warnings.append(f"“{build.name}” has no skill with the {' or the '.join(weapons)}.")
    names, matchups = [build.name for build in builds], [_matchup(bout, builds) for bout in met]
    documents = [scene.document, *(each for each in opponents.maps[1:] if not isinstance(each, str))]
    return Comparison(f"Builds of {original['name']}", names, matchups, documents, fights, seed, warnings)


def _matchup(bout: Bout, builds: Sequence[Build]) -> Matchup:
    scenes = []
    for build in builds:
        with blaming(build.name):
            scenes.append(bout.with_build(build.fighter))
    return Matchup(bout.label, tuple(scenes), (bout.side,) * len(scenes))

"""The functions of the public API. Each returns the plain data that its command prints with `--json`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from simulator.analysis.scenes import fighter_of
from simulator.analysis.studies.compare import compare_scenes
from simulator.analysis.studies.run import Run
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.schema import complete
from simulator.validation import clean

Source = Scene | str | os.PathLike[str] | Mapping[str, Any]


def load(source: Source) -> Scene:
    """A checked scene, from the path of a scene file or from the same data as a dict. Raises `InputError`."""
    if isinstance(source, Scene):
        return source
    if isinstance(source, Mapping):
        return build_scene(source)
    return load_scene(os.fspath(source))


def _file(source: Source) -> str:
    return "" if isinstance(source, Scene | Mapping) else os.fspath(source)


def odds(scene: Source, attacker: str, target: str, **flags: Any) -> dict[str, Any]:
    """The exact result of one attack from the starting position. `flags` are those of `meleelab odds`."""
    built = load(scene)
    with naming(_file(scene)):
        fields, fight = built.system.odds_flags, built.start()
        me, foe = (fight.fighters[fighter_of(built, name)] for name in (attacker, target))
        return built.system.odds(fight, me, foe, complete(fields, clean(fields, flags)))


def simulate(
    scene: Source,
    fights: int | None = None,
    *,
    seed: int = 0,
    side: str | None = None,
    precision: float | None = None,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """Let bots play `fights` fights (1,000 unless given), or until the win rates are known to ± `precision`.

    `workers` processes share them, by default one for each core; 1 plays them in this process. The result depends on
    the scene and the seed alone. The bots are first fitted to the scene, unless `fit` is "none".
    """
    built = load(scene)
    with naming(_file(scene)):
        study = Run(built, fights, seed, side, precision)
    return study.with_fit(fit).run(workers).data


def compare(
    scenes: Iterable[Source],
    side: str | None = None,
    fights: int = 1000,
    *,
    seed: int = 0,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """Play each scene on the same dice, and give the win rate of `side` in each, with its difference from the first."""
    if isinstance(scenes, Scene | str | os.PathLike | Mapping):
        raise InputError("expected a list of at least two scenes", "scenes")
    sources = list(scenes)
    files = [_file(source) for source in sources]
    study = compare_scenes([load(source) for source in sources], side, fights, seed, files if all(files) else ())
    return study.with_fit(fit).run(workers).data

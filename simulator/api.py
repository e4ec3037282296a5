"""The functions of the public API. Each returns the plain data that its command prints with `--json`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simulator import rules
from simulator.analysis import Balance, Matrix, Optimise, Study, Sweep, SweepGrid, with_changes
from simulator.analysis.opponents import Opponents
from simulator.analysis.report.notebook import (
    Shown,
    shown_entries,
    shown_odds,
    shown_overlay,
    shown_result,
    shown_scene,
)
from simulator.analysis.scenes import fighter_of
from simulator.analysis.studies import balance as balancing
from simulator.analysis.studies import matrix as weighing
from simulator.analysis.studies import optimise as optimising
from simulator.analysis.studies.compare import compare_scenes
from simulator.analysis.studies.run import Run
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.files.shipped import ready_made
from simulator.files.weapon_tables import with_weapon_table
from simulator.overlay_cells import find_overlay, overlay_data, overlay_marks
from simulator.schema import complete
from simulator.validation import clean, match

Source = Scene | str | os.PathLike[str] | Mapping[str, Any]


def load(source: Source) -> Scene:
    """A checked scene, from the path of a scene file or from the same data as a dict. Raises `InputError`."""
    if isinstance(source, Scene):
        return source
    return shown_scene(build_scene(source) if isinstance(source, Mapping) else load_scene(os.fspath(source)))


def _file(source: Source) -> str:
    return "" if isinstance(source, Scene | Mapping) else os.fspath(source)


def _run(study: Study, workers: int | None, fit: str) -> Shown:
    return shown_result(study.with_fit(fit).run(workers))


def _several(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def odds(scene: Source, attacker: str, target: str, **flags: Any) -> dict[str, Any]:
    """The exact result of one attack from the starting position. `flags` are those of `meleelab odds`."""
    built = load(scene)
    with naming(_file(scene)):
        fields, fight = built.system.odds_flags, built.start()
        me, foe = (fight.fighters[fighter_of(built, name)] for name in (attacker, target))
        return shown_odds(built.system.odds(fight, me, foe, complete(fields, clean(fields, flags))))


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
    return _run(study, workers, fit)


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
    return _run(study, workers, fit)


def sweep(
    scene: Source,
    path: str,
    values: Iterable[Any] = (),
    *,
    by: str | None = None,
    by_values: Iterable[Any] = (),
    side: str | None = None,
    fights: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """The win rate at each value of a path, or at each pair of values of `path` and `by`."""
    built, (values, by_values) = load(scene), (e if isinstance(e, str) else list(e) for e in (values, by_values))
    with naming(_file(scene)):
        if by is None:
            return _run(Sweep(built, path, values, fights, seed, side), workers, fit)
        return _run(SweepGrid(built, path, values, by, by_values, fights, seed, side), workers, fit)


def optimise(
    scene: Source,
    fighter: str,
    points: int,
    *,
    vary: Iterable[str] = (),
    costs: Mapping[str, int] | None = None,
    caps: Mapping[str, int] | None = None,
    locks: Iterable[str] = (),
    foes: Iterable[Any] = (),
    distances: Iterable[float] = (),
    fights: int = optimising.FIGHTS,
    seed: int = 0,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """The best few builds of a fighter for so many points, against the scene's enemies or else each of `foes`."""
    built, met = load(scene), Opponents(_several(foes), distances=tuple(distances))
    with naming(_file(scene)):
        study = Optimise(built, fighter, points, _several(vary), costs, caps, _several(locks), met, fights, seed)
        return _run(study, workers, fit)


def balance(
    scene: Source,
    side: str | None = None,
    *,
    wipe: str | float | Sequence[float] | None = None,
    death: str | float | Sequence[float] | None = None,
    win: str | float | Sequence[float] | None = None,
    vary: Iterable[str] = (),
    group: str | None = None,
    fights: int = balancing.FIGHTS,
    seed: int = 0,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """A few small changes to the enemies of `side` that each meet one target, such as `wipe=(0.05, 0.10)`."""
    built, (target, band) = load(scene), balancing.one_target(wipe, death, win)
    with naming(_file(scene)):
        return _run(Balance(built, target, band, _several(vary), fights, seed, side, group), workers, fit)


def matrix(
    scene: Source,
    fighter: str,
    weapons: Iterable[str] = (),
    *,
    table: str | os.PathLike[str] | None = None,
    distances: Iterable[float] = (),
    fights: int = weighing.FIGHTS,
    seed: int = 0,
    workers: int | None = None,
    fit: str = "full",
) -> dict[str, Any]:
    """How often each weapon beats each other in a fighter's hands. `table` is a CSV file or workbook of weapons."""
    built, names, warnings = load(scene), list[str](), list[str]()
    if table is not None:
        built, names = with_weapon_table(built, os.fspath(table), warnings)
    with naming(_file(scene)):
        study = Matrix(built, fighter, _several(weapons) or names, Opponents(distances=tuple(distances)), fights, seed)
    study.warnings += warnings
    return _run(study, workers, fit)


def changed(scene: Source, changes: Mapping[str, Any]) -> Scene:
    """A copy of a scene with a value at each path, such as the `changes` that `optimise` and `balance` offer."""
    built = load(scene)
    with naming(_file(scene)):
        return shown_scene(with_changes(built, changes))


def overlay(scene: Source, kind: str, fighter: str) -> dict[str, Any]:
    """The cells that an overlay, such as "reach", marks for a fighter at the start."""
    built = load(scene)
    with naming(_file(scene)):
        chosen, id = find_overlay(built, kind, "kind"), fighter_of(built, fighter)
    marks = overlay_marks(built, chosen, id)
    return shown_overlay(overlay_data(built, chosen, marks), built, f"{chosen.label} of {built.entries[id].name}")


def catalogue(source: Source, name: str = "weapons") -> dict[str, Any]:
    """A catalogue's entries by name, or with "fighters" the ready-made ones. `source` is a system's key or a scene."""
    system = rules.system(str(source)) if source in rules.SYSTEM_KEYS else load(source).system
    known = {each.key: each for each in system.catalogues}
    name = match(name, [*known, "fighters"], "catalogue", "name")
    if name == "fighters":
        return shown_entries(name, ready_made(system.key))
    return shown_entries(name, [complete(known[name].fields, entry) for entry in known[name].load().values()])

"""`meleelab study`: the studies that are saved in a scene."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from simulator.analysis import Study
from simulator.analysis.saved_studies import basis_of, find_study, last_result, make_study, study_warnings
from simulator.fight.scene import Scene
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.validation import inside, shown
from ui.cli.common import JsonOption, SceneArgument, print_json, print_table, print_warnings


def study(
    path: SceneArgument,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="A study's name.", show_default=False)] = None,
    fights: Annotated[int | None, typer.Option(metavar="N", help="In place of the study's own count.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="In place of the study's own seed.")] = None,
    as_json: JsonOption = False,
) -> Study:
    """Run a study that is saved in a scene, or list them.

    Analyse mode saves a study with each question that you ask. The scene's file is not changed.
    """
    scene = load_scene(path)
    if name is None:
        _list(scene, path, as_json)
        raise typer.Exit
    with naming(path):
        saved = find_study(scene.document, name)
        given = {key: value for key, value in (("fights", fights), ("seed", seed)) if value is not None}
        with inside(f"studies[{shown(saved['name'])}]"):
            return make_study(scene, saved | given, path.parent)


def _list(scene: Scene, path: Path, as_json: bool) -> None:
    found = []
    for each in scene.document.get("studies", ()):
        last = last_result(each)
        stale = bool(last) and last["basis"] != basis_of(scene.document, each, path.parent)
        found.append(
            {"name": each["name"], "question": each["question"], "verdict": last.get("verdict"), "stale": stale}
        )
    if as_json:
        print_json({"studies": found, "warnings": study_warnings(scene)})
    elif found:
        rows = [(s["name"], s["question"], "Stale: " * s["stale"] + (s["verdict"] or "Not run yet.")) for s in found]
        print_table(("Study", "Question", "Last result"), rows)
        print_warnings(study_warnings(scene))
    else:
        print("This scene has no studies. Analyse mode saves one with each question that you ask.")

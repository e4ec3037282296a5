"""A study as its scene keeps it: checking its settings, making it, and its last result.

study = make_study(scene, find_study(scene.document, "Spear or sword"))
"""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import simulator
from simulator.analysis.fit.fitting import FULL, NONE
from simulator.analysis.opponents import OPPONENT_LISTS
from simulator.analysis.questions import QUESTIONS, Asked, Question
from simulator.analysis.results import Result
from simulator.analysis.saved_results import pack_result
from simulator.analysis.scenes import variant
from simulator.analysis.study import MAX_FIGHTS, Study
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.studies import with_files, with_studies
from simulator.schema import Data, Field, Kind, complete, without
from simulator.validation import clean, inside, keyed, match, shown

_MOST_ITEMS: Final = 200
_NO_BEARING: Final = ("studies", "lessons", "annotations", "description")


def find_study(document: Data, name: str) -> Data:
    """The saved study with this name."""
    studies: dict[str, Data] = {study["name"]: study for study in document.get("studies", ())}
    if not studies:
        raise InputError("the scene has none; Analyse mode saves one with each question that you ask", "studies")
    return studies[match(name, studies, "study", "studies")]


def question_of(study: Data) -> Question:
    """What a study asks."""
    return QUESTIONS[match(study["question"], QUESTIONS, "question", "question")]


def fields_of(question: Question) -> tuple[Field, ...]:
    """All of a question's settings but its lists."""
    return (
        Field(question.about, Kind.TEXT, question.about.capitalize(), ""),
        *question.fields,
        *([Field("alone", Kind.BOOL, "Alone", False)] if "foes" in question.opponents else []),
        Field("fights", Kind.INT, question.fights_label, question.fights, low=1, high=MAX_FIGHTS),
        Field("seed", Kind.INT, "Seed", 0, low=-(2**31), high=2**31 - 1),
        Field("fit", Kind.CHOICE, "Fit", FULL, choices=(FULL, NONE)),
    )


def clean_settings(system: System, study: Data) -> Data:
    """What a study sets, in its one spelling, without its name, question and result."""
    question = question_of(study)
    fields, lists = fields_of(question), {key: OPPONENT_LISTS[key] for key in question.opponents} | dict(question.lists)
    given = keyed(without(study, "name", "question", "result"), [*(field.key for field in fields), *lists], "")
    settings = clean(fields, without(given, *lists))
    for key in filter(given.__contains__, lists):
        most = 1 if key in question.opponents and not question.of_builds else _MOST_ITEMS
        if not isinstance(given[key], list) or len(given[key]) > most:
            raise InputError(f"expected a list of at most {most}, found {shown(given[key])}", key)
        settings[key] = [lists[key](system, each, f"{key}[{n}]") for n, each in enumerate(given[key], 1)]
    return settings


def make_study(scene: Scene, study: Data, folder: Path | None = None) -> Study:
    """A study of `scene`, ready to run. The files that it names are looked for from `folder`."""

    def other(name: str) -> Study:
        found = find_study(scene.document, name)
        if found["question"] == study["question"]:
            raise InputError(f"{shown(name)} has no verdict of its own", "verdict_of")
        return make_study(scene, found, folder)

    settings = _located(clean_settings(scene.system, study), folder)
    question = question_of(study)
    settings |= complete(fields_of(question), settings)
    return question.make(Asked(variant(scene, with_studies(scene.document)), settings, other)).with_fit(settings["fit"])


def study_warnings(scene: Scene) -> list[str]:
    """What is wrong with the settings of a scene's studies."""
    warnings = []
    for study in scene.document.get("studies", ()):
        try:
            with inside(f"studies[{shown(study['name'])}]"):
                clean_settings(scene.system, study)
        except InputError as error:
            warnings.append(str(error))
    return warnings


def _located(data: Any, folder: Path | None, stamped: bool = False) -> Any:
    """Settings with the whole path of each file, or if `stamped`, a digest of what the file holds."""

    def locate(name: str) -> Any:
        path = (folder or Path()) / name
        with suppress(OSError, ValueError):
            if stamped and path.is_file():
                with path.open("rb") as file:
                    return hashlib.file_digest(file, "sha256").hexdigest()
        return {"file": str(path)}

    return with_files(data, locate)


def basis_of(document: Data, study: Data, folder: Path | None = None) -> str:
    """A digest of all that a study's result depends on. The result is stale once this differs."""
    scene = without(document, *_NO_BEARING)
    scene |= {"map": without(scene["map"], "picture"), "fighters": [without(f, "picture") for f in scene["fighters"]]}
    used = [study, *(each for each in document.get("studies", ()) if each["name"] == study.get("verdict_of"))]
    settings = _located([without(each, "name", "result") for each in used], folder, stamped=True)
    text = json.dumps([simulator.__version__, scene, settings], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def saved_result(result: Result, basis: str) -> Data:
    """A study's `result` table."""
    return {"verdict": result.verdict, "basis": basis, "packed": pack_result(result)}


def last_result(study: Data) -> Data:
    """That table, or an empty one if the study has none that is whole."""
    found = study.get("result")
    whole = isinstance(found, dict) and all(isinstance(found.get(key), str) for key in ("verdict", "basis", "packed"))
    return dict(study["result"]) if whole else {}

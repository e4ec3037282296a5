"""Files that formats 1 and 2 wrote. They are never written again: every later release must read them."""

import json
import tomllib
from pathlib import Path

import pytest

from simulator import rules
from simulator.analysis.saved_results import unpack_result
from simulator.analysis.saved_studies import last_result, make_study, study_warnings
from simulator.fight.display import Question
from simulator.fight.session import Session
from simulator.files.fights import load_fight
from simulator.files.lesson_steps import stage
from simulator.files.library import Library, Party
from simulator.files.rosters import read_roster
from simulator.files.scenes import load_scene

FOLDER = Path(__file__).parent / "frozen" / "format-1"
SECOND = FOLDER.with_name("format-2")
SYSTEMS = ("threshold", "d6", "clash")
FIGHTS = {
    f"{folder.name}/{key}": shown
    for folder in (FOLDER, SECOND)
    for key, shown in json.loads((folder / "fights.json").read_text("utf-8")).items()
}
"""What each fight showed before it was saved. Bots' choices are on its tape, so changing a bot changes none of it."""


def test_the_scene():
    scene = load_scene(FOLDER / "scene.toml")
    assert scene.document == tomllib.loads((FOLDER / "scene.toml").read_text("utf-8"))
    assert [(entry.player, entry.hidden) for entry in scene.entries] == [(True, False), (True, False), (False, True)]


def test_the_library():
    library = Library(FOLDER / "library", rules.system("threshold"))
    assert [each["plan"] for each in library.fighters()] == [[{"when": "hurt", "do": "fall_back"}]]
    assert [[each["name"] for each in party.fighters] for party in library.parties()] == [["Bo", "Cur"]]
    assert [each["reach_m"] for each in library.entries("weapons")] == [4]


def written(key):
    return tomllib.loads((FOLDER / f"{key}.toml").read_text("utf-8"))


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_key_of_a_system_in_a_scene_and_in_csv(key):
    scene, warnings = load_scene(FOLDER / f"{key}.toml"), []
    assert scene.document == written(key)
    assert read_roster(FOLDER / f"{key}.csv", scene.system, warnings) == written(key)["fighters"]
    assert not warnings


@pytest.mark.parametrize(("key", "shelf"), [("d6", "abilities"), ("clash", "gifts")])
def test_the_other_libraries(key, shelf):
    library = Library(FOLDER / "library", rules.system(key))
    zoe, bo, _ = ({k: v for k, v in each.items() if k not in ("side", "at")} for each in written(key)["fighters"])
    assert library.fighters() == [zoe]
    assert library.parties() == [Party("Pair", [zoe, bo])]
    assert (library.entries("weapons"), library.entries(shelf)) == ([zoe["main_hand"]], [zoe[shelf][1]])


@pytest.mark.parametrize("key", FIGHTS)
def test_a_fight_shows_as_it_did_and_plays_to_its_end(key):
    session = load_fight(FOLDER.parent / f"{key}.fight.json")
    assert FIGHTS[key] == {
        "hp": [each.hp for each in session.fight.fighters],
        "cells": [each.cell for each in session.fight.fighters],
        "events": len(session.events()),
        "last": session.events()[-1].text,
        "asks": session.question and session.question.who,
    }
    while session.step():
        pass
    assert session.finished


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_format_2_scene_opens_whole_and_plays(key):
    path = SECOND / f"{key}.toml"
    scene, text = load_scene(path), tomllib.loads(path.read_text("utf-8"))
    text["studies"][1]["maps"][1]["file"] = str(path.resolve())
    assert scene.document == text
    assert not scene.warnings and not study_warnings(scene)
    session = Session(scene, 1)
    session.play_on()
    assert session.finished


@pytest.mark.parametrize("key", SYSTEMS)
def test_its_lesson_shows_and_its_studies_keep_their_result_and_run(key):
    scene = load_scene(SECOND / f"{key}.toml")
    step = scene.document["lessons"][0]["steps"][1]
    staged = stage(scene, step).fight
    for me, listed in zip(staged.fighters, step["fighters"], strict=True):
        assert (list(scene.board.xy(me.cell)), me.hp) == (listed["at"], listed.get("hp", me.hp))
    odds, gear = scene.document["studies"]
    result = unpack_result(last_result(odds)["packed"], scene.document)
    assert (result.fights, result.verdict) == (4, odds["result"]["verdict"])
    assert len(result.samples[0].session(played=True).moments) > 1
    assert make_study(scene, odds).run(1).fights == 4
    make_study(scene, gear)  # This finds its foes and maps. It is not run, as an expert would fight in it.


def test_a_format_2_fight_goes_on_from_mid_attack():
    session = load_fight(SECOND / "threshold.fight.json")
    moment, question = session.moment, session.question
    assert moment.action.kind == "attack" and isinstance(question, Question)
    session.answer(next(option.value for option in question.options if not option.refusal))
    assert session.moment.action == moment.action and session.moment is not moment

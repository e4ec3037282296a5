"""Files that format 1 wrote. They are never written again: every later release must read them."""

import json
import tomllib
from pathlib import Path

import pytest

from simulator import rules
from simulator.files.fights import load_fight
from simulator.files.library import Library, Party
from simulator.files.rosters import read_roster
from simulator.files.scenes import load_scene

FOLDER = Path(__file__).parent / "frozen" / "format-1"
SYSTEMS = ("threshold", "d6", "clash")
FIGHTS = json.loads((FOLDER / "fights.json").read_text("utf-8"))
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
    session = load_fight(FOLDER / f"{key}.fight.json")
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

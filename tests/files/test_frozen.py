"""Files that format 1 wrote. They are never written again: every later release must read them."""

import json
import tomllib
from pathlib import Path

import pytest

from simulator import rules
from simulator.files.fights import load_fight
from simulator.files.library import Library
from simulator.files.scenes import load_scene

FOLDER = Path(__file__).parent / "frozen" / "format-1"
FIGHTS = json.loads((FOLDER / "fights.json").read_text("utf-8"))
"""What each fight showed before it was saved."""


def test_the_scene():
    scene = load_scene(FOLDER / "scene.toml")
    assert scene.document == tomllib.loads((FOLDER / "scene.toml").read_text("utf-8"))
    assert [(entry.player, entry.hidden) for entry in scene.entries] == [(True, False), (True, False), (False, True)]


def test_the_library():
    library = Library(FOLDER / "library", rules.system("threshold"))
    assert [each["plan"] for each in library.fighters()] == [[{"when": "hurt", "do": "fall_back"}]]
    assert [[each["name"] for each in party.fighters] for party in library.parties()] == [["Bo", "Cur"]]
    assert [each["reach_m"] for each in library.entries("weapons")] == [4]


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

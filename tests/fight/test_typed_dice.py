"""Whose dice are typed in, and the number that each has to beat."""

import json

import pytest

from simulator.fight.actions import Action
from simulator.fight.display import DiceRequest, faces_text
from simulator.fight.session import Session
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.fights import load_fight, save_fight
from simulator.rules import SYSTEM_KEYS
from tests.kit import Script, fighter, scene
from tests.rules.d6 import kit as d6
from tests.rules.threshold.common import attack, duel


def typists(session):
    """Who is asked for dice, while bots make every decision."""
    asked = set()
    while session.step():
        if isinstance(session.question, DiceRequest):
            asked.add(session.question.who)
    return asked


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_only_the_players_are_asked_even_if_the_gm_plays_their_foes(system):
    document = next(each for each in shipped.examples() if each.key.startswith(system)).load().document
    built = build_scene(document | {"players": document["fighters"][0]["side"]})
    players = {id for id, entry in enumerate(built.entries) if entry.player}
    session = Session(built, 3, range(len(built.entries)))
    session.typed = session.typed_players_only = True
    assert set() < typists(session) <= players


def test_the_limit_is_saved_and_a_file_without_it_types_for_everyone(tmp_path):
    session, path = duel().session, tmp_path / "a.json"
    session.typed_players_only = True
    save_fight(session, path)
    assert load_fight(path).typed_players_only
    data = json.loads(path.read_text("utf-8"))
    del data["typed_players_only"]
    path.write_text(json.dumps(data), "utf-8")
    assert (load_fight(path).typed, load_fight(path).typed_players_only) == (True, False)


def test_faces_are_given_as_runs():
    assert (faces_text([1, 10, 11, 12]), faces_text([])) == ("1 or 10 to 12", "no roll")


def test_threshold_names_the_faces_that_succeed():
    play = duel(b={"armor": 4}).begin(attack(stunt="shove"), "Parry")
    armor, stunt = "Beats the armor on 1 or 5 to 12.", "The stunt passes on 1 or 7 to 12."
    assert play.question.goal == f"Succeeds on 12 or less. {armor} {stunt}"
    assert play.go_on(9).question.goal == "Wins on 1 or 10 to 12."
    assert play.go_on(20).question.goal == "", "damage has nothing to beat"


def test_d6_names_the_total_and_keeps_it_while_a_die_explodes():
    play = d6.duel()
    play.begin(play.blow("Bob"), "Defense")
    assert play.question.goal == "With +3, it must reach Bob's d6 +3, which is rolled next."
    needed = "Needs a total of 9, which is 6 or more on the dice."  # The attack makes 8, and wins a tie.
    assert play.go_on(5).question.goal == needed == play.go_on(6).question.goal


def test_clash_names_the_faces_that_win():
    strong = fighter("A", "Blue", 1, 1, main_hand="sword", prowess={"strength": 2})
    play = Script(scene(strong, fighter("B", "Red", 2, 1, main_hand="sword"), system="clash"))
    play.begin(Action("attack", 1, option="main"), "Damage")
    assert "counting +2" in play.question.goal
    assert play.go_on(10).question.goal == "Wins on 13 to 20, and ties on 12."

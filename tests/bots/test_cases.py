"""Scenes in which a careless bot gives a wrong verdict, stands still or takes too long."""

import copy
from pathlib import Path

import pytest

from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene
from tests.kit import fighter, wins

CASES = Path(__file__).parents[1] / "cases" / "bots"


def case(name):
    return load_scene(CASES / f"{name}.toml")


def played(scene, seed, steps=10_000):
    session = Session(scene, seed)
    while steps and session.step():
        steps -= 1
    return session


def test_more_skill_with_the_sword_does_not_cost_an_archer_wins():
    document, won = copy.deepcopy(case("sword-and-bow").document), []
    for skill in (3, 6, 14):
        document["fighters"][0]["skills"]["swords"] = skill
        won.append(wins(build_scene(document), 300)["Blue"])
    # Two standard errors of a difference at 300 fights and 85% are 17 wins.
    assert won[1] > won[0] - 17 and won[2] > won[1] - 17


def test_a_rule_that_never_applies_changes_no_fight():
    document = case("halberd-duel").document
    on, off = (build_scene({**document, "rules": {"reach_past": value}}) for value in (True, False))
    assert wins(on, 100) == wins(off, 100)


def test_waiting_a_round_does_not_win_a_mirror():
    assert wins(case("d6-wait-one-round"), 1000)["Blue"] <= 530


@pytest.mark.parametrize("seed", range(6))
def test_whoever_acts_last_breaks_a_stand_off_and_keeps_its_action(seed):
    """At 8 m, with a move of 4 m and a reach of 2 m, one cell forward is enough to strike in the next round."""
    sheet = {"main_hand": "mace", "skills": ["blunt"]}
    fighters = [fighter("Ann", "Blue", 0, 0, **sheet), fighter("Orc", "Red", 4, 0, **sheet)]
    session = Session(build_scene({"system": "d6", "map": {"rows": ["....."]}, "fighters": fighters}), seed)
    while [each.cell for each in session.fight.fighters] == [0, 4]:
        session.step()
    mover, opened = session.fight.actor, session.fight.round
    assert mover == session.fight.order[-1]
    while session.fight.round == opened:
        session.step()
    assert [each.cell for each in session.fight.fighters] == ([1, 4] if mover == 0 else [0, 3])


@pytest.mark.parametrize("name", ["ready-bow", "caster-told-to-attack"])
def test_the_one_way_to_win_is_found(name):
    assert wins(case(name), 20)["Blue"] >= 19


@pytest.mark.parametrize(
    "name", ["spears-across-a-fence", "ogres-at-a-doorway", "trolls-at-a-wall-end", "ogres-and-a-door"]
)
def test_fighters_whom_terrain_parts_come_to_blows(name):
    scene = case(name)
    assert all(played(scene, seed).fight.attacks for seed in range(3))


def test_an_archer_keeps_out_of_an_ogres_reach_and_the_ogre_takes_cover():
    document = case("ogre-behind-a-gap").document
    scene = build_scene({**document, "fighters": [each for each in document["fighters"] if each["name"] != "Raider"]})
    for seed in range(3):
        session = played(scene, seed, 60)
        (ranger, ogre), shots = session.fight.fighters, [each for each in session.events() if each.kind == "attack"]
        assert shots and {each.who for each in shots} == {ranger.id}
        assert ogre.hp > 0 and ogre.cell != scene.start().fighters[1].cell


def test_a_duel_on_the_largest_map_looks_at_little_of_it():
    scene = case("slow-large-map")
    assert played(scene, 1).fight.attacks
    assert sum(map(bool, scene.rules.guides.exits[1])) < 256 * 256 / 8


def test_a_crowd_of_basic_fighters_closes_in():
    scene = case("slow-crowd")
    start, now = scene.start().fighters, played(scene, 1, 100).fight.fighters
    moved = [(was.cell, each.cell, each.side) for was, each in zip(start, now, strict=True) if was.cell != each.cell]
    assert len(moved) > 20
    assert all((scene.board.xs[cell] > scene.board.xs[was]) == (side == 0) for was, cell, side in moved)

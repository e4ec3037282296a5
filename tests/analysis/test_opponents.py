import pytest

from simulator.analysis import Build, compare_builds
from simulator.analysis.opponents import DISTANCES, Opponents, arena, bouts, stages, usual_opponents
from simulator.errors import InputError
from simulator.fight.session import Session
from simulator.files.building import build_scene
from tests.analysis.kit import brawler, duel
from tests.kit import scene


def steps_apart(bout):
    (ax, ay), (bx, by) = (each["at"] for each in bout.scene.document["fighters"])
    return max(abs(ax - bx), abs(ay - by))


def test_no_opponents_is_the_scene_as_placed():
    built = duel()
    assert [(each.scene, each.id) for each in bouts(built, "bob", Opponents())] == [(built, 1)]


def test_a_lone_character_meets_ready_made_foes_in_an_arena_at_each_distance(example):
    lone = build_scene(
        {"system": example.system.key, "map": {"rows": ["."]}, "fighters": [{"name": "A", "side": "Red", "at": [0, 0]}]}
    )
    met = bouts(lone, "A", usual_opponents(lone))
    assert len({each.name for each in met}) == 3
    assert [2 * steps_apart(each) for each in met] == [each.distance for each in met] == [*DISTANCES] * 3


def test_builds_of_a_lone_character_are_compared_in_the_arena():
    lone = scene(ann := brawler("Ann", "Blue", 0), rows=["..", ".."])
    study = compare_builds([lone], "Ann", [Build("A", ann), Build("B", ann)], distances=[14])
    assert [each.distance for each in study.matchups] == [14] * 3


def test_a_fighter_in_reserve_stays_out_of_a_bout_with_other_foes():
    waiting = [{**brawler(name, side, x), "reserve": True} for name, side, x in (("Cy", "Blue", 2), ("Di", "Red", 3))]
    built = scene(brawler("Ann", "Blue", 0), brawler("Bob", "Red", 1), *waiting)
    (bout,) = bouts(built, "Ann", Opponents(foes=["Wolf"]))
    assert [entry.name for entry in bout.scene.entries] == ["Ann", "Wolf"]


def test_a_small_map_gives_the_distance_that_it_has():
    assert [(each.distance, steps_apart(each)) for each in bouts(duel(), "Ann", Opponents(distances=[2, 4, 30]))] == [
        (2, 1),
        (4, 2),
        (6, 3),
    ]


def test_an_encounter_is_played_as_placed_and_its_goals_go_with_its_enemies():
    staged = build_scene(duel().document | {"goals": [{"side": "Blue", "kind": "defeat", "who": "Bob"}]})
    assert usual_opponents(staged) == Opponents()
    (bout,) = bouts(staged, "Ann", Opponents(foes=["Knight"]))
    assert [entry.name for entry in bout.scene.entries] == ["Ann", "Knight"]


def test_a_gauntlet_can_be_a_list_of_foes():
    found = stages(
        scene(brawler("Ann", "Blue", 0), rows=["..", ".."]), None, Opponents(foes=["Raider", "Raider", "Ogre"])
    )
    assert [each.entries[1].name for each in found] == ["Raider", "Raider", "Ogre"]


def test_an_unknown_foe_is_named():
    with pytest.raises(InputError, match="Knigt"):
        bouts(duel(), "Ann", Opponents(foes=["Knigt"]))


@pytest.mark.parametrize(("test", "hp"), [("in:ford", 10), ("not in:ford", 7)])
def test_in_the_arena_nobody_is_in_an_area_that_a_house_rule_tests_for(test, hp):
    rule = {"name": "Cold", "when": "turn_start", "if": [test], "then": {"damage": 3, "on": "self"}}
    document = duel().document
    fighters = [each | {"hp": 10} for each in document["fighters"]]
    areas = [{"name": "Ford", "cells": [[0, 0, 2, 2]]}]
    ground = arena(build_scene(document | {"fighters": fighters, "areas": areas, "house_rules": [rule]}))
    session = Session(ground)
    while session.fight.actor < 0:
        session.step()
    assert session.fight.fighters[session.fight.actor].hp == hp
    assert not ground.encounter.areas

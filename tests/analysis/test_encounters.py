"""Small encounters whose win chances can be worked out by hand."""

import json
import math

import pytest

from simulator import analysis
from simulator.analysis.group_scenes import group_scene, group_scenes
from simulator.analysis.scenes import essence
from simulator.errors import InputError
from simulator.files.building import build_scene
from tests.fight.encounter_kit import area, encounter
from tests.kit import fighter, wins

FIGHTS = 1200
CLEAVER = {"name": "cleaver", "skill": "swords", "damage": 50}
# It hits on 1 to 10 of a d20, and any hit fells a victim, who never reacts. Nobody can fell it in time.
KILLER = {"main_hand": CLEAVER, "skills": {"swords": 10}, "hp": 9999, "plan": "basic"}
VICTIM = {"hp": 1, "plan": "basic"}


def assert_chance(scene, side, chance):
    assert abs(wins(scene, FIGHTS)[side] / FIGHTS - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / FIGHTS)


def duel(*others, killer=None, rows=("....",), **keys):
    fighters = fighter("Ann", "Blue", 1, 0, **VICTIM), fighter("Orc", "Red", 2, 0, **KILLER | (killer or {}))
    return encounter(*fighters, *others, rows=rows, **keys)


def survive(rounds):
    return [{"side": "Blue", "kind": "survive", "rounds": rounds}]


def test_surviving_takes_a_miss_in_every_round():
    assert_chance(duel(goals=survive(2)), "Blue", 0.5**2)


def test_two_turns_are_two_attacks_a_round():
    assert_chance(duel(killer={"turns": 2}, goals=survive(1)), "Blue", 0.5**2)


def test_a_sleeper_who_is_attacked_loses_only_the_first_round():
    scene = duel(killer={"group": "Orcs"}, groups=[{"name": "Orcs", "wakes": "attacked"}], goals=survive(2))
    assert_chance(scene, "Blue", 0.5)


def test_an_arrival_in_round_three_attacks_twice_in_four_rounds():
    scene = duel(killer={"group": "Orcs"}, groups=[{"name": "Orcs", "arrives": 3}], goals=survive(4))
    assert_chance(scene, "Blue", 0.5**2)


@pytest.mark.parametrize("goal", [{"side": "Red", "kind": "defeat"}, {"side": "Blue", "kind": "protect"}])
def test_the_one_who_matters_falls_though_a_friend_is_safe(goal):
    scene = duel(fighter("Bo", "Blue", 4, 0, **VICTIM), rows=["...#."], goals=[*survive(3), goal | {"who": "Ann"}])
    assert_chance(scene, "Red", 1 - 0.5**3)


def test_two_turns_in_a_fire_are_two_dice():
    fighters = fighter("Ann", "Blue", 0, 0, hp=7), fighter("Orc", "Red", 2, 0)
    scene = encounter(*fighters, rows=[".#."], areas=[area("Fire", (0, 0), damage="d6")], goals=survive(2))
    assert_chance(scene, "Blue", 15 / 36)  # 2d6 comes to 6 or less in 1 + 2 + 3 + 4 + 5 ways.


def test_a_run_says_how_fights_ended_and_what_a_win_costs():
    fighters = fighter("Ann", "Blue", 0, 0, hp=9, start={"hp": 7}), fighter("Bo", "Blue", 1, 0, hp=3)
    keys = {"areas": [area("Fire", (0, 0, 1, 0), damage=2)], "goals": survive(2)}
    scene = encounter(*fighters, fighter("Orc", "Red", 3, 0), rows=["..#."], **keys)
    data = json.loads(json.dumps(analysis.Run(scene, 10).with_fit("none").run(workers=1).data))
    assert [(e["winner"], e["how"], e["fights"]) for e in data["endings"]] == [("Blue", "Blue survived 2 rounds", 10)]
    assert data["win_cost"] == {"Blue": {"hp": 4 + 3, "fallen": 1, "dead": 0}}
    assert essence(scene) != essence(encounter(*scene.document["fighters"], rows=["..#."]))


def dungeon():
    fighters = [fighter("Ann", "Blue", 0, 0), fighter("Rat", "Red", 3, 0, group="Rats"), fighter("Bo", "Blue", 0, 1)]
    groups = [{"name": "Rats"}, {"name": "Orcs", "wakes": "sight", "arrives": 4, "entry": [5, 4]}]
    keys = {"areas": [area("Pit", (5, 3), pit=True)], "goals": [{"side": "Blue", "kind": "defeat", "who": "Rat"}]}
    return encounter(*fighters, fighter("Orc", "Red", 7, 4, group="Orcs"), groups=groups, order=["Rat"], **keys)


def test_a_group_alone_is_present_and_awake_with_the_party_at_its_entry():
    scene = group_scene(dungeon(), "orcs")
    placed = [(me.name, scene.board.xy(me.cell), me.in_fight, me.is_asleep) for me in scene.start().fighters]
    assert placed == [("Ann", (5, 4), True, False), ("Bo", (6, 4), True, False), ("Orc", (7, 4), True, False)]
    assert not (scene.encounter.goals or scene.encounter.order or scene.warnings)
    with pytest.raises(InputError, match='did you mean "Orcs"'):
        group_scene(dungeon(), "Orks")


def test_a_party_that_is_moved_to_a_group_has_no_area_to_hold():
    goals = [{"side": "Blue", "kind": "hold", "area": "Gate", "rounds": 3}]
    scene = build_scene({**dungeon().document, "areas": [area("Gate", (0, 0))], "goals": goals})
    assert [len(group_scene(scene, name).encounter.goals) for name in ("Rats", "Orcs")] == [1, 0]


def test_a_gauntlet_takes_the_groups_of_one_map_in_order():
    result = analysis.Gauntlet(group_scenes(dungeon()), fights=10).with_fit("none").run(workers=1)
    assert [stage["name"] for stage in result.data["stages"]] == ["Untitled: Rats", "Untitled: Orcs"]
    assert not [warning for warning in result.warnings if "Stage" in warning]

"""The danger overlay, against worked arithmetic and against asking for the odds from every place."""

import json

import pytest

from simulator.fight import reach
from simulator.fight.display import Mark
from simulator.fight.paths import Search
from simulator.files.scenes import save_scene
from simulator.schema import complete
from tests.kit import Script, fighter, scene
from ui import cli

CLUB = {"name": "cudgel", "damage": "d6", "skill": "hammers"}
ORCS = {
    # 1 to 11 hit for a d6, and the Bullseye on 12 for two.
    "threshold": ({"main_hand": CLUB, "skills": {"hammers": 12}}, {}, (11 * 3.5 + 7) / 20),
    # One d6 equals or beats another in 21 of 36 rolls.
    "d6": ({"main_hand": {"name": "mace", "damage": 3}}, {"exploding": False, "move_m": 10}, 3 * 21 / 36),
    # Of 380 rolls that are not ties, 190 win. A Degree adds 1: 55 by a margin of 10, 19 on a 20, and 19 against a 1.
    "clash": ({"main_hand": {"name": "cudgel", "damage": 4}}, {}, (190 * 4 + 55 + 19 + 19) / 380),
}
SWORD, MEAN = ORCS["threshold"][0], ORCS["threshold"][2]


def danger(fight, id=0):
    """(as they stand, if they move first) by (x, y)."""
    marks: list[Mark] = fight.rules.overlay(fight, "danger", fight.fighters[id])
    return {fight.board.xy(a.cell): (a.value, b.value) for a, b in zip(marks[::2], marks[1::2], strict=True)}


@pytest.mark.parametrize("system", ORCS)
def test_each_enemy_who_can_strike_adds_its_mean(system):
    sheet, rules, mean = ORCS[system]
    foes = fighter("Orc", "Red", 9, 0, **sheet), fighter("Ogre", "Red", 9, 2, **sheet)
    found = danger(scene(fighter("Ann", "Blue", 7, 1), *foes, rows=["." * 12] * 3, system=system, **rules).start())
    assert found[8, 1] == pytest.approx((2 * mean, 2 * mean))
    assert found[8, 0] == pytest.approx((mean, 2 * mean))
    assert found[7, 1] == pytest.approx((0, 2 * mean))
    # 16 m is too far for one move. In clash a second move may end in a Charge.
    assert found[0, 1] == pytest.approx((0, 2 * mean if system == "clash" else 0))
    assert (9, 0) not in found


def test_an_enemy_has_one_move_and_the_fighter_may_dash():
    found = danger(scene(fighter("Ann", "Blue", 11, 0), fighter("Orc", "Red", 14, 0, **SWORD), rows=["." * 15]).start())
    assert sorted(found) == [(x, 0) for x in range(1, 14)]
    assert found[8, 0] == pytest.approx((0, MEAN))  # Five cells of 2 m, and one of reach.
    assert found[7, 0] == (0, 0)


def test_an_enemy_can_open_a_door_and_strike_through_it():
    def behind_door(x):
        door = {"kind": "door", "from": [2, 0], "to": [2, 1]}
        pair = fighter("Ann", "Blue", 1, 0), fighter("Orc", "Red", x, 0, **SWORD)
        return danger(scene(*pair, rows=["." * 9], segments=[door]).start())[1, 0]

    assert behind_door(6) == pytest.approx((0, MEAN))  # 8 m of walking leave 2 m for the door.
    assert behind_door(7) == (0, 0)


def test_an_ally_in_a_corridor_stops_a_sword_but_not_a_javelin():
    def behind_ally(**sheet):
        line = fighter("Ann", "Blue", 0, 0), fighter("Bo", "Blue", 1, 0), fighter("Orc", "Red", 4, 0, **sheet)
        return danger(scene(*line, rows=["....."]).start())[0, 0]

    assert behind_ally(**SWORD) == (0, 0)
    thrown = CLUB | {"traits": ["thrown"], "range_m": 6}
    assert behind_ally(main_hand=thrown, skills={"hammers": 12}) == pytest.approx((0, MEAN))


def test_on_its_own_turn_a_fighter_has_only_what_is_left_of_its_move():
    fight = Script(scene(fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 9, 0), rows=["." * 10])).fight.copy()
    fight.fighters[0].move_left, fight.fighters[0].actions = 4.0, 0
    assert sorted(danger(fight)) == [(0, 0), (1, 0), (2, 0)]


ARMS = {
    "threshold": ("long spear", "short bow", "javelin"),
    "d6": ({"name": "pike", "damage": "d6", "reach_m": 4}, "bow", None),
    "clash": ({"name": "pike", "damage": "d8", "reach_m": 4}, "bow", "dagger"),
}


@pytest.mark.parametrize("system", ARMS)
def test_it_agrees_with_asking_for_the_odds_from_every_place(system):
    foes = [
        fighter(f"Foe {n}", "Red", *at, main_hand=arm, size=size)
        for n, (arm, at, size) in enumerate(zip(ARMS[system], ((7, 0), (5, 3), (8, 2)), (1, 1, 2), strict=True))
    ]
    rows = ["...#......", ".~.=......", "..........", "...#......"]
    built = scene(fighter("Ann", "Blue", 1, 2), fighter("Bo", "Blue", 3, 2), *foes, rows=rows, system=system)
    flags = complete(built.system.odds_flags, {})

    def mean(fight, foe):
        odds = built.system.odds(fight, foe, fight.fighters[0], flags)
        return sum(int(amount) * chance for amount, chance in odds.get("target_damage", {}).items())

    for at, found in danger(built.start()).items():
        fight, standing, moving = built.start(), 0, 0
        me = fight.fighters[0]
        fight.place(me, built.board.cell(*at))
        for foe in fight.foes(me):
            home, here, tried = foe.cell, mean(fight, foe), []
            for cell in Search(fight, foe, 4 if system == "d6" else 10).costs:
                fight.place(foe, cell)
                if there := mean(fight, foe):
                    tried.append((bool(reach.strikes(fight, foe, me, foe.reach, foe.mode)), there))
                    if tried[-1][0]:
                        break
            fight.place(foe, home)
            standing += here
            moving += max(here, max(tried, key=lambda each: each[0], default=(0, 0))[1])
        assert found == pytest.approx((standing, moving)), at


def test_the_command_lists_both_figures(tmp_path, capsys):
    built = scene(fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 2, 0, **SWORD), rows=["..."])
    save_scene(built.document, path := tmp_path / "scene.toml")
    assert cli.run(["overlay", str(path), "danger", "Ann", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["danger"] == [
        {"cell": [0, 0], "standing": 0, "moving": pytest.approx(MEAN)},
        {"cell": [1, 0], "standing": pytest.approx(MEAN), "moving": pytest.approx(MEAN)},
    ]

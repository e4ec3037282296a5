from collections import Counter

import pytest

from simulator.analysis import Build, Run, compare_builds
from simulator.analysis.why import Conduct, greatest_difference
from tests.analysis.kit import brawler, duel, row


def compared(foe, fights=400, **builds):
    own = [Build(name, brawler("Ann", "Blue", 1, **sheet)) for name, sheet in builds.items()]
    return compare_builds([duel(red=foe)], "Ann", own, fights=fights).with_fit("none").run(1)


def test_in_sudden_death_whoever_strikes_first_wins():
    result = compared({}, Weak={"skill": 4}, Strong={"skill": 16})
    for each in result.data["variants"]:
        assert each["why"]["struck_first"] == each["win_rate"]
    assert row(result, "why", "Strong")["Weapon used"].text == "blade"
    assert result.reason.startswith("“Strong” differs most from “Weak” in ")


def test_parries_and_broken_weapons_agree_with_the_rules_own_counts():
    blade = {"name": "blade", "skill": "swords", "damage": 1, "durability": 1}
    scene = duel({"plan": [{"do": "parry"}], "hp": 9, "skill": 18, "main_hand": blade}, {"hp": 9, "damage": 3})
    builds = [Build(name, scene.document["fighters"][0]) for name in "AB"]
    why = compare_builds([scene], "Ann", builds, fights=20).with_fit("none").run(1).data["variants"][0]["why"]
    rules = Run(scene, 20).with_fit("none").run(1).data["rules"]
    assert why["avoided"]["parry"] == rules["parry"]["per_fight"] > 0
    assert why["weapons"]["damaged"] == rules["damaged"]["per_fight"] > 0
    assert why["weapons"]["broken"] == rules["broken"]["per_fight"]


def test_a_weapon_is_lost_once_for_each_disarm():
    scene = duel({"hp": 9}, {"hp": 9, "skill": 16, "plan": [{"do": "disarm"}]})
    builds = [Build(name, scene.document["fighters"][0]) for name in "AB"]
    why = compare_builds([scene], "Ann", builds, fights=20).with_fit("none").run(1).data["variants"][0]["why"]
    assert why["weapons"]["lost"] == Run(scene, 20).with_fit("none").run(1).data["rules"]["disarm"]["per_fight"] > 0


def test_a_difference_against_the_leader_is_followed_by_its_edge():
    # A mean hit is 4 damage, so over 2 attacks a fight, 2 against 6 is 2 hits; the parries are 1.
    light = Conduct(100, hits=200, attacks=Counter(a=200), damage=Counter(a=400), avoided=Counter(parry=100))
    heavy = Conduct(100, hits=200, attacks=Counter(b=200), damage=Counter(b=1200))
    most = "“A” differs most from “B” in damage per attack: "
    edge = " Its greatest edge is in hits avoided by parry: 1.00 a fight against 0.00."
    assert greatest_difference("A", light, "B", heavy) == f"{most}2.0 against 6.0.{edge}"
    assert greatest_difference("A", heavy, "B", light) == f"{most}6.0 against 2.0."
    assert greatest_difference("A", light, "B", light).startswith("Nothing")


def test_all_damage_has_a_source(example):
    first = example.document["fighters"][0]
    study = compare_builds([example], first["name"], [Build("A", first), Build("B", first)], fights=10).with_fit("none")
    damage = study.run(1).data["variants"][0]["why"]["damage"]
    dealt = Run(example, 10).with_fit("none").run(1).data["fighters"][0]["dealt"]
    assert sum(damage["attacks"].values()) + damage["reactions"] == pytest.approx(dealt)

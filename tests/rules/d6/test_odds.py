"""Exact odds against worked sums, icepool, and the fight itself."""

from collections import Counter

import icepool
import pytest

from simulator.fight import menu, turns
from simulator.fight.actions import Action
from simulator.fight.exact import outcomes
from simulator.fight.tables import SampleTable
from tests.rules.d6.kit import CLUB, duel, fighter, scene

ATTACK = Action("attack", 1)


def plan(guard):
    """Meets every blow with one guard, and takes every reaction."""
    return [{"do": guard}, {"do": "use_abilities"}]


def odds(built, reaction="defend", called_shot="none", spend_mp=False):
    fight = built.start()
    flags = {"reaction": reaction, "called_shot": called_shot, "spend_mp": spend_mp}
    return built.system.odds(fight, *fight.fighters[:2], flags)


def pair(a=None, b=None, x=3, **rules):
    return scene(fighter("Ann", 2, **{"main_hand": CLUB, **(a or {})}), fighter("Bob", x, **(b or {})), **rules)


def test_equal_bonuses_hit_21_times_in_36():
    assert odds(pair(exploding=False))["target_damage"] == pytest.approx({"0": 15 / 36, "2": 21 / 36})


def test_three_attacks_in_one_turn_all_miss_17_4_percent_of_the_time():
    built = pair({"attacks": 3}, {"hp": 20, "plan": plan("defend")}, exploding=False)

    def turn(table):
        fight = built.start()
        for _ in range(3):
            built.rules.actions["attack"].perform(fight, table, fight.fighters[0], ATTACK)
        return fight.fighters[1].hp == 20

    all_miss = outcomes(turn, built.bot)[True]
    assert all_miss == pytest.approx(sum(n**3 for n in range(6)) / 6**4)
    assert round(100 * all_miss, 1) == 17.4


def check(edge):
    d6 = icepool.d6
    kept = d6 if not edge else d6.highest(2) if edge > 0 else d6.lowest(2)
    return kept.map({6: 6 + d6.explode(depth=4)})


@pytest.mark.parametrize(("shot", "edge", "bonus"), [("none", 0, 5), ("part", -1, 5), ("vital", -1, 3)])
@pytest.mark.parametrize(("reaction", "spend_mp"), [("defend", False), ("defend", True), ("parry", False)])
def test_odds_agree_with_icepool(shot, edge, bonus, reaction, spend_mp):
    ann = {"main_hand": {"class": "edged", "damage": "2d4"}, "skills": ["edged"], "deft": 2}
    bob = {"main_hand": "rapier", "deft": 4, "off_hand": "buckler", "armor_points": 1, "soak": 3}
    result = odds(pair(ann, {**bob, "abilities": ["swashbuckler"], "mp": 2}), reaction, shot, spend_mp)
    attack = check(edge) + bonus
    hit = attack > check(0) + 4 if reaction == "parry" else attack >= check(int(spend_mp)) + 5
    back = hit.if_else(0, (check(-1) + 4 >= check(0) + 2).if_else(4, 0)) if reaction == "parry" else icepool.Die([0])
    for key, die in (("target_damage", hit.if_else((2 @ icepool.d4 - 3).clip(0), 0)), ("attacker_damage", back)):
        assert result[key] == pytest.approx({str(n): float(die.probability(n)) for n in die.outcomes()}, abs=1e-12)


@pytest.mark.parametrize("ability", ["swashbuckler", "opportunist", "retaliate", "roll with it"])
@pytest.mark.parametrize("reaction", ["defend", "parry"])
def test_odds_agree_with_every_way_that_the_fight_can_go(ability, reaction):
    ann = {"main_hand": {"class": "blunt", "damage": "1d4+3"}, "armor_points": 1, "soak": 1}
    built = pair(ann, {"abilities": [ability], "mp": 1, "main_hand": "dagger", "plan": plan(reaction)}, exploding=False)

    def blow(table):
        fight = built.start()
        built.rules.actions["attack"].perform(fight, table, fight.fighters[0], ATTACK)
        return [str(each.taken) for each in fight.fighters][::-1]

    ways = outcomes(lambda table: tuple(blow(table)), built.bot)
    result = odds(built, reaction)
    for place, key in enumerate(("target_damage", "attacker_damage")):
        expected = Counter()
        for taken, chance in ways.items():
            expected[taken[place]] += chance
        assert result[key] == pytest.approx(dict(expected))


def test_odds_agree_with_sampling():
    built = pair(b={"abilities": ["swashbuckler"], "mp": 1, "plan": [{"do": "parry"}], "main_hand": "dagger"})
    table, hits, ripostes, count = SampleTable(5, built.bot), 0, 0, 5000
    for _ in range(count):
        fight = built.start()
        fight.actor, fight.round = 0, 1
        fight.fighters[0].move_left = 4.0
        turns.perform(fight, table, ATTACK)
        hits += fight.fighters[1].taken == 2
        ripostes += fight.fighters[0].taken == 3
    result = odds(built, "parry")
    assert hits / count == pytest.approx(result["target_damage"]["2"], abs=0.025)
    assert ripostes / count == pytest.approx(result["attacker_damage"]["3"], abs=0.025)


@pytest.mark.parametrize(
    ("bob", "flags", "reason"),
    [
        ({"mp": 4}, {"spend_mp": True}, "no ability"),
        ({"mp": 1, "abilities": ["swashbuckler"]}, {"spend_mp": True}, "takes 2 MP"),
        ({"mp": 4, "abilities": ["swashbuckler"]}, {"spend_mp": True, "reaction": "parry"}, "parries rolls none"),
        ({"side": "Blue"}, {}, "not an enemy"),
    ],
)
def test_what_the_rules_forbid_has_a_reason(bob, flags, reason):
    result = odds(pair(b=bob), **flags)
    assert result["legal"] is False
    assert reason in result["reason"]


def test_an_attack_out_of_reach_has_a_reason():
    assert odds(pair(x=4)) == {"legal": False, "reason": "Bob is 4 m away; the club reaches 2 m"}


def test_prompts_and_previews_show_the_odds_of_the_moment():
    play = duel({"attacks": 2}, exploding=False)
    play.begin(play.blow("Bob"))
    assert [play.option(label).preview.odds.figures[0] for label in ("Defense", "Parry")] == [
        ("Hit", "58.3%"),
        ("Hit", "41.7%"),
    ]
    play.go_on("Defense", 1, 5)
    assert menu.preview(play.fight, play.blow("Bob")).odds.figures[0] == ("Hit", "33.3%")
    assert dict(menu.preview(play.fight, play.blow("Bob", part="arm")).odds.figures)["Hit"] == "11.1%"

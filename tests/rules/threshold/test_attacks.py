"""Rolls, damage, armor, reach, Favor and criticals."""

import pytest

from simulator.fight.actions import GM_CONDITION, GM_HP, OFF, Action
from simulator.rules.threshold import terms
from simulator.rules.threshold.conditions import PRONE
from tests.kit import Script, scene
from tests.rules.threshold.common import attack, duel, man, stats


@pytest.mark.parametrize(("die", "dice", "hp"), [(11, (3, 4), 23), (2, (1, 1), 28), (13, (), 30), (20, (), 30)])
def test_at_or_under_the_skill_hits(die, dice, hp):
    fight = duel().do(attack(), "Take it", die, *dice)
    assert fight["B"].hp == hp
    assert f"A rolls {die} against skill 12" in fight.log
    assert fight.fight.attacks == 1


def test_an_unlisted_skill_is_5():
    assert duel({"skills": {}}).do(attack(), "Take it", 4, 1, 1)["B"].hp == 28
    assert duel({"skills": {}}).do(attack(), "Take it", 6)["B"].hp == 30


@pytest.mark.parametrize(("score", "sides"), [(12, (6, 6)), (13, (6, 6, 4)), (16, (6, 6, 4)), (17, (6, 6, 6))])
def test_the_talent_die_follows_str(score, sides):
    assert sorted(duel(stats(str=score)).begin(attack(), "Take it", 5).question.sides) == sorted(sides)


def test_an_agl_weapon_takes_the_agl_talent_die():
    fight = duel({**stats(str=18, agl=13), "main_hand": "dagger"})
    assert fight.begin(attack(), "Take it", 5).question.sides == (8, 4)


def test_damage_is_never_below_0_and_hp_defaults_to_con():
    fight = duel({"main_hand": {"skill": "swords", "damage": "d4-3"}}, {**stats(con=14), "hp": None})
    assert fight.do(attack(), "Take it", 5, 1)["B"].hp == 14


@pytest.mark.parametrize(("script", "hp"), [((4,), 30), ((5, 2, 2), 26), ((1, 2, 2, "No extra"), 26)])
def test_the_die_must_be_higher_than_the_armor_or_an_ace(script, hp):
    assert duel({}, {"armor": 4}).do(attack(), "Take it", *script)["B"].hp == hp


@pytest.mark.parametrize(("dice", "hp"), [((5, 5), 24), ((1, 2), 30)])
def test_armor_as_reduction(dice, hp):
    assert duel({}, {"armor": 4}, armor="reduction").do(attack(), "Take it", 2, *dice)["B"].hp == hp


def test_a_target_out_of_reach_is_refused_with_the_reason():
    assert duel(apart=2).refusal(attack()) == "B is 4 m away; the broadsword reaches 2 m"


def spear_past(middle, **rules):
    rows = ("....", f"..{middle if len(middle) == 1 else '.'}.", "....")
    third = [man("C", middle, 2, 1)] if len(middle) > 1 else []
    return duel({"main_hand": "long spear"}, {}, *third, apart=2, rows=rows, **rules)


@pytest.mark.parametrize(("middle", "words"), [("Blue", "past C"), ("=", "past a low barrier")])
def test_a_long_weapon_strikes_past_allies_and_barriers(middle, words):
    fight = spear_past(middle).do(attack(), "Take it", 5, 4, 4)
    assert fight["B"].hp == 22 and words in fight.log
    assert "cannot strike past" in spear_past(middle, reach_past=False).refusal(attack())


@pytest.mark.parametrize(("middle", "reason"), [("Red", "C, an enemy, is in the way"), ("#", "A wall is in the way")])
def test_walls_and_enemies_block_a_long_weapon(middle, reason):
    assert spear_past(middle).refusal(attack()) == reason


def test_a_fighter_who_is_down_blocks_nothing():
    assert spear_past("Red").do(Action(GM_HP, 2, amount=0)).refusal(attack()) == ""


def test_a_bow_shoots_past_enemies_and_can_only_be_evaded():
    fight = duel({"main_hand": "short bow"}, {}, man("C", "Red", 3, 1), apart=5).begin(attack())
    assert [option.label for option in fight.question.options if not option.refusal] == ["Evade", "Take it"]
    assert fight.go_on("Take it", 5, 7)["B"].hp == 23


def test_a_thrown_weapon_lands_at_its_target():
    fight = duel({"main_hand": "javelin"}, apart=4).do(attack(hand=terms.THROW), "Take it", 5, 6)
    assert (fight["B"].hp, fight["A"].main, fight.fight.ground) == (24, -1, ((0, fight.cell(5, 1)),))


def test_a_thrown_weapon_does_not_follow_a_target_who_evades():
    fight = duel({"main_hand": "javelin"}, apart=4).do(attack(hand=terms.THROW), "Evade", 5, 6, "To (5, 2)")
    assert (fight.at("B"), fight.fight.ground) == ((5, 2), ((0, fight.cell(5, 1)),))


@pytest.mark.parametrize(("contest", "kept"), [("higher", 3), ("lower", 9)])
def test_disfavor_keeps_the_worst_by_rank(contest, kept):
    fight = duel(stats(str=9), contest=contest).do(attack(), "Take it", 3, 9, 1, 1)
    assert f"rolls {kept} (3, 9) against skill 12 with Disfavor (STR 9 is under 10)" in fight.log


def test_disfavor_ranks_an_ace_above_an_ordinary_success():
    assert "rolls 11 (1, 11)" in duel(stats(str=9)).do(attack(), "Take it", 1, 11, 1, 1).log


def test_sources_add_dice_and_cancel_one_for_one():
    fight = duel({"off_hand": "short sword", **stats(str=9)})  # The off hand, and STR under 7 + 3.
    assert fight.begin(attack(hand=OFF), "Take it").question.sides == (20, 20, 20)
    fight = duel(stats(str=9)).do(Action(GM_CONDITION, 1, option="prone", amount=1))
    assert fight.begin(attack(), "Take it").question.sides == (20,)


def test_favor_against_a_prone_target_keeps_the_best_but_not_for_missiles():
    prone = Action(GM_CONDITION, 1, option="prone", amount=1)
    assert duel().do(prone).do(attack(), "Take it", 19, 4, 1, 2)["B"].hp == 27
    assert duel({"main_hand": "short bow"}).do(prone).begin(attack(), "Take it").question.sides == (20,)


def test_a_bullseye_can_bypass_armor_and_double_the_weapons_dice_alone():
    sword = {"skill": "swords", "damage": "d8+2"}
    fight = duel({"main_hand": sword, **stats(str=13)}, {"armor": 15}).begin(attack(), "Take it", 12, "Bypass")
    assert fight.question.sides == (8, 8, 4)
    assert fight.go_on(5, 6, 3)["B"].hp == 30 - (5 + 6 + 2 + 3)


def test_a_bullseye_can_send_half_the_damage_to_the_death_clock():
    hit = duel().do(attack(), "Take it", 12, "Strike at", 6, 3)["B"]
    assert (hit.hp, hit.clock) == (21, 10 - 4)


def test_an_empty_death_clock_kills_whatever_the_hp():
    hit = duel({}, stats(con=5)).do(attack(), "Take it", 12, "Strike at", 6, 4)["B"]
    assert (hit.hp, hit.down, hit.dead) == (20, True, True)


@pytest.mark.parametrize(("die", "prone"), [(10, False), (11, True)])
def test_an_ace_can_make_the_target_roll_agl_or_fall(die, prone):
    assert duel().do(attack(), "Take it", 1, 2, 2, "Knock prone", die)["B"].conditions.has(PRONE) is prone


def test_an_ace_can_give_a_free_attack_that_gives_no_other():
    fight = duel({}, {}, man("C", "Red", 2, 2))
    fight.begin(attack(), "Take it", 1, 2, 2, "Free attack on C", "Take it", 1, 3, 3)
    assert [option.label for option in fight.question.options] == ["Knock prone", "No extra effect"]
    assert (fight["B"].hp, fight["C"].hp, fight.fight.attacks) == (26, 24, 2)


def test_damage_past_0_comes_off_the_death_clock_and_the_fight_ends():
    fight = duel({}, {"hp": 5}).do(attack(), "Take it", 5, 4, 4)
    assert (fight["B"].hp, fight["B"].clock, fight["B"].dead) == (0, 7, False)
    assert fight.log.endswith("A win for Blue in round 1.")


@pytest.mark.parametrize(("script", "clock", "dead"), [((10,), 4, False), ((11, 3), 1, False), ((11, 4), 0, True)])
def test_the_dying_roll_con_each_round(script, clock, dead):
    fight = duel({}, {"hp": 4}, man("C", "Red", 6, 3)).do(attack(), "Take it", 5, 5, 5)
    fight.do(Action("end"), *script)
    assert (fight["B"].clock, fight["B"].dead) == (clock, dead)


def test_a_large_fighter_strikes_from_any_of_its_cells():
    fight = Script(scene(man("A", "Blue", 0, 0, size=2), man("B", "Red", 2, 2), man("C", "Red", 3, 0)))
    assert fight.refusal(attack(1)) == ""
    assert "4 m away" in fight.refusal(attack(2))

"""Stunts and conditions."""

import pytest

from simulator.fight.actions import GM_CONDITION, MOVE, Action
from simulator.rules.threshold import terms
from simulator.rules.threshold.conditions import DAZED, EXHAUSTED, PRONE
from tests.rules.threshold.common import attack, duel, man


def afflict(who, condition):
    return Action(GM_CONDITION, who, option=condition, amount=1)


@pytest.mark.parametrize(
    ("armor", "script", "hp", "prone"),
    [
        (0, (9, 2, 2), 26, False),
        (0, (10, 2, 2), 26, True),
        (11, (10,), 30, True),
        (11, (1, 2, 2), 26, True),
        (0, (13,), 30, False),
    ],
)
def test_stunt_and_armor_pass_or_fail_each_on_its_own(armor, script, hp, prone):
    hit = duel({}, {"armor": armor}).do(attack(stunt="prone"), "Take it", *script)["B"]
    assert (hit.hp, hit.conditions.has(PRONE)) == (hp, prone)


def test_a_stopped_attack_has_no_stunt():
    assert not duel().do(attack(stunt="prone"), "Parry", 10, 11, 1, 1)["B"].conditions.has(PRONE)


def test_hp_lower_the_threshold_but_never_run_out():
    fight = duel({"hp": 4})
    assert "never down to 0" in fight.refusal(attack(stunt="dazed", hp=4))
    assert "only on a stunt" in fight.refusal(attack(hp=1))
    fight.do(attack(stunt="dazed", hp=3), "Take it", 7, 1, 1)
    assert fight["A"].hp == 1 and fight["B"].conditions.has(DAZED)


def test_stunt_tiers_are_a_setting():
    assert duel(stunt_tiers=[1, 2, 3, 4]).do(attack(stunt="prone"), "Take it", 4, 1, 1)["B"].conditions.has(PRONE)


def test_a_flourish_puts_the_users_words_in_the_log():
    assert "A adds a flourish: {a bow}" in duel().do(attack(stunt="flourish", text="{a bow}"), "Take it", 4, 1, 1).log
    assert "a bow" not in duel().do(attack(stunt="flourish", text="a bow"), "Take it", 3, 1, 1).log


@pytest.mark.parametrize(("armor", "script", "hp"), [(0, (7, 2, 2, 5), 21), (0, (6, 2, 2), 26), (7, (7,), 30)])
def test_both_hands_adds_damage_that_needs_both_layers(armor, script, hp):
    play = duel({"off_hand": "dagger"}, {"armor": armor}, both_hands="main_hand")
    assert play.do(attack(stunt="both_hands"), "Take it", *script)["B"].hp == hp


def test_stunts_need_the_right_weapons():
    assert duel().refusal(attack(stunt="both_hands")) == "That stunt needs a weapon in each hand"
    assert duel().refusal(attack(stunt="two_arrows")) == "That stunt needs a bow"
    assert duel({"main_hand": "short bow"}).refusal(attack(stunt="sweep")) == "That stunt needs a melee attack"


def test_two_arrows():
    assert duel({"main_hand": "short bow"}, apart=4).do(attack(stunt="two_arrows"), "Take it", 7, 3, 9)["B"].hp == 18


@pytest.mark.parametrize(("row", "x"), [("....", 3), ("...#", 2), ("...=", 2)])
def test_a_shove_pushes_2_m_where_there_is_room(row, x):
    assert duel(rows=("....", row)).do(attack(stunt="shove"), "Take it", 7, 1, 1).at("B") == (x, 1)


@pytest.mark.parametrize(("script", "hp"), [((13, 2, 2, 3, 3), (26, 24)), ((12, 2, 2), (26, 30))])
def test_a_sweep_reaches_the_others_only_over_its_threshold(script, hp):
    fight = duel({"skills": {"swords": 16}}, {}, man("C", "Red", 0, 0), man("D", "Red", 5, 1))
    fight.do(attack(stunt="sweep"), "Take it", "Take it", *script)
    assert (fight["B"].hp, fight["C"].hp, fight["D"].hp, fight.fight.attacks) == (*hp, 30, 1)


def test_each_target_of_a_sweep_may_react():
    fight = duel({"skills": {"swords": 16}}, {}, man("C", "Red", 0, 0))
    fight.do(attack(stunt="sweep"), "Take it", "Parry", 13, 2, 2, 12, 1, 1)
    assert (fight["B"].hp, fight["C"].hp) == (26, 30)


def test_a_volley_falls_on_a_cell_and_all_within_2_m_friends_included():
    archer = {"main_hand": "short bow", "skills": {"bows": 16}}
    fight = duel(archer, {}, man("C", "Blue", 6, 2), man("D", "Red", 7, 1), apart=4, reactions_per_round=0)
    fight.do(attack(-1, stunt="volley", cell=fight.cell(5, 1)), 14, 4, 6)
    assert (fight["B"].hp, fight["C"].hp, fight["D"].hp) == (26, 24, 30)


@pytest.mark.parametrize(("script", "hp"), [((10, 20, 2, 2), 26), ((9, 20), 30), ((9, 10, 2, 2), 26)])
def test_ignoring_a_condition_drops_its_die_if_the_stunt_passes(script, hp):
    fight = duel().do(afflict(0, "exhausted")).do(attack(stunt="ignore_exhausted"), "Take it", *script)
    assert fight["B"].hp == hp


def test_prone_gives_disfavor_until_standing_up_for_half_a_move():
    fight = duel().do(afflict(0, "prone"))
    assert fight.refusal(Action(MOVE, cell=0)) == "A must stand up first"
    assert fight.begin(attack(), "Take it").question.sides == (20, 20)
    fight.session.seek(2)
    assert (fight.do(Action(terms.STAND))["A"].conditions.has(PRONE), fight["A"].move_left) == (False, 5)


@pytest.mark.parametrize(
    ("condition", "weapon", "reaction", "dice"),
    [
        ("dazed", "broadsword", "Evade", 2),
        ("dazed", "broadsword", "Parry", 1),
        ("dazed", "dagger", "Parry", 2),
        ("exhausted", "broadsword", "Parry", 2),
        ("exhausted", "dagger", "Parry", 1),
        ("exhausted", "broadsword", "Evade", 1),
    ],
)
def test_dazed_hampers_agl_and_exhausted_hampers_str(condition, weapon, reaction, dice):
    fight = duel({}, {"main_hand": weapon}).do(afflict(1, condition))
    assert len(fight.begin(attack(), reaction, 20).question.sides) == dice


def test_a_condition_lasts_through_the_victims_next_turn():
    fight = duel().do(attack(stunt="exhausted"), "Take it", 10, 1, 1).turn_of("B")
    assert fight["B"].conditions.has(EXHAUSTED)
    assert not fight.end_turn()["B"].conditions.has(EXHAUSTED)

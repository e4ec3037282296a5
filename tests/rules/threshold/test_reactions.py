"""Parry, Counterattack and Evade."""

import pytest

from simulator.fight.actions import GM_HP, Action
from simulator.rules.threshold import terms
from tests.rules.threshold.common import attack, duel, man, stats, wear

AXE = {"name": "axe", "skill": "axes", "damage": "2d6", "durability": 9}


@pytest.mark.parametrize(
    ("contest", "attack_die", "parry_die", "stopped"),
    [
        ("higher", 5, 6, True),
        ("higher", 5, 5, False),
        ("higher", 5, 4, False),
        ("higher", 5, 13, False),
        ("higher", 11, 1, True),
        ("lower", 5, 4, True),
        ("lower", 5, 6, False),
        ("higher", 12, 1, True),
        ("higher", 1, 12, True),
        ("higher", 1, 1, True),
    ],
)
def test_a_parry_wins_on_a_higher_rank_or_critical_against_critical(contest, attack_die, parry_die, stopped):
    fight = duel(contest=contest).do(attack(), "Parry", attack_die, parry_die, 3, 3)
    assert fight["B"].hp == (30 if stopped else 24)


def test_only_a_critical_stops_a_critical():
    fight = duel().do(attack(), "Parry", 1, 11, 3, 3, "No extra")
    assert fight["B"].hp == 24 and "only a critical stops a critical" in fight.log


@pytest.mark.parametrize(("dice", "left"), [((4, 5), "sound"), ((5, 5), "damaged")])
def test_damage_greater_than_durability_damages_the_item_whatever_the_armor(dice, left):
    assert wear(duel({}, {"main_hand": AXE, "armor": 6}).do(attack(), "Parry", 2, 9, *dice).fight, 1) == left


@pytest.mark.parametrize(("dice", "left", "main"), [((2, 2), "damaged", 1), ((2, 3), "broken", -1)])
def test_a_damaged_item_has_disfavor_and_half_its_durability(dice, left, main):
    fight = duel({}, {"main_hand": {**AXE, "damaged": True}}).do(attack(), "Parry", 2, 9, 10, *dice)
    assert (wear(fight.fight, 1), fight["B"].main) == (left, main)


def test_piercing_and_failed_attacks_roll_nothing_against_the_item():
    assert duel({"main_hand": "short spear"}, {"main_hand": AXE}).do(attack(), "Parry", 2, 9).fight.damaged == ()
    assert duel({}, {"main_hand": AXE}).do(attack(), "Parry", 15, 9).fight.damaged == ()


@pytest.mark.parametrize(("die", "left"), [(12, "sound"), (13, "damaged")])
def test_a_crafts_roll_after_the_fight_repairs(die, left):
    fight, repair = duel({"main_hand": {**AXE, "damaged": True}}), Action(terms.REPAIR, 0, item=0)
    assert "after the fight" in fight.refusal(repair)
    assert wear(fight.do(Action(GM_HP, 1, amount=0)).do(repair, die).fight, 0) == left


def test_a_reaction_is_spent_even_on_a_miss_and_comes_back_each_round():
    fight = duel({}, {}, man("C", "Blue", 3, 1), initiative="once").do(attack(), "Parry", 20, 20)
    fight.turn_of("C").do(attack(), 20)
    assert fight.next_round().begin(attack()).option("Parry").refusal == ""


def test_more_reactions_a_round():
    fight = duel({}, {}, man("C", "Blue", 3, 1), reactions_per_round=2).do(attack(), "Parry", 20, 20)
    assert fight.turn_of("C").do(attack(), "Parry", 20, 20)["B"].reactions == 0


def test_a_reaction_can_cost_the_action():
    fight = duel(reaction_costs_action=True).do(attack(), "Parry", 20, 20).turn_of("B")
    assert fight.refusal(attack(0)) == "B has no action left"
    assert duel(reaction_costs_action=True).do(attack(), "Take it", 20).turn_of("B").do(attack(0), 20)["A"].hp == 30


def test_what_cannot_parry_or_counter_says_why():
    shield = duel({}, {"main_hand": "small shield"}).begin(attack())
    assert (shield.option("Parry").refusal, shield.option("Counter").refusal) == ("", "A shield cannot counter")
    bare = duel({}, {"main_hand": None, "ready": ["dagger"]}).begin(attack())
    assert "needs a melee weapon" in bare.option("Parry").refusal and bare.option("Counter").refusal
    outreached = duel({"main_hand": "long spear"}, apart=2).begin(attack())
    assert outreached.option("Counter").refusal == "A is 4 m away; the broadsword reaches 2 m"


def test_both_blows_of_a_counterattack_land_together():
    fight = duel({"hp": 6}, {"hp": 4}).do(attack(), "Counter", 5, 8, 2, 2, 3, 3)
    assert (fight["A"].down, fight["B"].down, fight.fight.attacks) == (True, True, 2)
    assert fight.log.endswith("A draw: everyone is down.")


def test_a_counterattack_meets_the_attackers_armor():
    assert duel({"armor": 6}).do(attack(), "Counter", 20, 6)["A"].hp == 30
    assert duel({"armor": 6}).do(attack(), "Counter", 20, 7, 1, 1)["A"].hp == 28


@pytest.mark.parametrize(("script", "hp"), [(("Parry instead", 2, 2), (30, 30)), (("Keep", 2, 2, 3, 3), (24, 26))])
def test_the_lower_die_may_trade_its_damage_for_a_parry(script, hp):
    fight = duel().do(attack(), "Counter", 8, 5, *script)
    assert (fight["A"].hp, fight["B"].hp) == hp


def test_trading_against_a_critical_needs_a_critical():
    assert duel().begin(attack(), "Counter", 12, 5).question.title == "A Bullseye on B"
    assert duel().do(attack(), "Counter", 12, 1, "Parry instead", 1, 1)["B"].hp == 30


def test_a_countering_bullseye_is_both_a_parry_and_a_hit():
    fight = duel().do(attack(), "Counter", 5, 12, "Parry and hit", 1, 1, "Bypass", 1, 2, 3, 4)
    assert (fight["A"].hp, fight["B"].hp) == (20, 30)


def test_a_counterattack_is_an_attack_for_disfavor():
    fight = duel({}, {"off_hand": "dagger"})
    assert fight.begin(attack(), "Counterattack with dagger", 20).question.sides == (20, 20)
    assert duel({}, {"off_hand": "dagger"}).begin(attack(), "Parry with dagger", 20).question.sides == (20,)


def test_too_little_str_gives_a_parry_disfavor():
    assert duel({}, stats(str=9)).begin(attack(), "Parry", 20).question.sides == (20, 20)


def test_a_won_evade_cancels_the_attack_and_moves_over_rough_ground():
    fight = duel(rows=("####", "#..~", "####")).begin(attack(), "Evade", 5, 6)
    assert [(option.label, option.detail) for option in fight.question.options] == [
        ("Stay here", "Reached by A"),
        ("To (3, 1)", "Out of every enemy's reach"),
    ]
    assert (fight.go_on("To (3, 1)").at("B"), fight["B"].hp) == ((3, 1), 30)


def test_an_evade_wins_against_a_miss_and_with_nowhere_to_go():
    assert duel().do(attack(), "Evade", 20, 2, "To (3, 2)").at("B") == (3, 2)
    assert duel(rows=("####", "#..#", "####")).do(attack(), "Evade", 5, 6)["B"].hp == 30


def test_a_longer_evade_passes_allies():
    fight = duel({}, {}, man("C", "Red", 3, 1), rows=("######", "#.....", "######"), evade_m=4)
    assert [option.cell for option in fight.begin(attack(), "Evade", 5, 6).question.options[1:]] == [fight.cell(4, 1)]

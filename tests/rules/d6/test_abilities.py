"""Reactions that abilities grant."""

import pytest

from simulator.errors import InputError
from simulator.fight import menu
from tests.rules.d6.kit import CLUB, Script, duel, fighter, scene

SWASHBUCKLER = {"abilities": ["swashbuckler"], "mp": 3}


def test_nobody_reacts_without_an_ability():
    assert duel(b={"mp": 4}).attack("Bob", "Parry", 1, 5).fight.attacks == 1


def test_a_won_parry_earns_a_riposte_with_disadvantage_that_costs_nothing():
    play = duel({"attacks": 2}, SWASHBUCKLER).attack("Bob", "Parry", 1, 5, "Riposte", 5, 3, 3)
    assert (play["Ann"].hp, play["Bob"].mp, play.fight.attacks) == (2, 3, 2)
    assert "6 against the standing defense score of 6" in play.attack("Bob", 1, "Riposte", 3, 3).log


def test_a_riposte_needs_mp_a_won_parry_and_the_attacker_in_reach():
    assert duel(b={**SWASHBUCKLER, "mp": 0}).attack("Bob", "Parry", 1, 5).fight.attacks == 1
    assert duel(b=SWASHBUCKLER).attack("Bob", "Parry", 5, 1).fight.attacks == 1
    play = Script(scene(fighter("Ann", 1, main_hand="pike"), fighter("Bob", 3, **SWASHBUCKLER)))
    assert play.attack("Bob", "Parry", 1, 5).fight.attacks == 1


def test_a_riposte_cannot_be_parried():
    play = duel(SWASHBUCKLER, SWASHBUCKLER, parry_costs_action=False)
    assert play.begin(play.blow("Bob"), "Parry", 1, 5, "Riposte").option("Parry").refusal


def test_two_mp_buy_advantage_on_one_defense_score():
    play = duel({"attacks": 2}, SWASHBUCKLER).attack("Bob", "Defense check, spending", 4, 1, 5).attack("Bob", 4)
    assert (play["Bob"].hp, play["Bob"].mp) == (4, 1)
    play.next_round().begin(play.blow("Bob"))
    assert play.option("Defense check, spending").refusal == "That takes 2 MP; Bob has 1"


@pytest.mark.parametrize(("frequency", "reactions"), [("always", 6), ("turn", 4), ("round", 2), ("encounter", 1)])
def test_an_ability_states_how_often_it_works(frequency, reactions):
    bob = fighter("Bob", 3, abilities=[{"trigger": "defense_held", "frequency": frequency}], defense=50)
    play = Script(scene(fighter("Ann", 2, attacks=2, hp=99), fighter("Abe", 4, hp=99), bob))
    for name in ("Ann", "Ann", "Abe") * 2:
        play.turn_of(name).begin(play.blow("Bob"))
        while play.question is not None:
            play.session.step()
    assert play.fight.attacks == 6 + reactions


def test_an_ability_can_spend_the_action_and_mp():
    ability = {"name": "Snap", "trigger": "defense_held", "spends_action": True, "mp_cost": 2}
    play = duel({"attacks": 2}, {"abilities": [ability], "mp": 5}).attack("Bob", "Defense", 1, 5, "Attack", 3, 3)
    assert (play["Ann"].hp, play["Bob"].actions, play["Bob"].mp) == (2, 0, 3)
    assert play.attack("Bob", 1).fight.attacks == 3


def test_brace_meets_an_enemy_who_comes_into_reach():
    play = Script(scene(fighter("Ann", 0, hp=9), fighter("Bob", 3, main_hand="pike", abilities=["brace"])))
    move = play.step_to((1, 2), (2, 2))
    assert [mark.cell for mark in menu.preview(play.fight, move).marks] == [play.cell(1, 2)]
    play.do(move, "Attack", 1, 4, 4)
    assert (play["Ann"].hp, play.at("Ann"), play["Bob"].actions) == (4, (2, 2), 0)


def test_a_bodyguard_answers_a_hit_on_an_ally():
    play = Script(
        scene(fighter("Ann", 2), fighter("Bob", 3), fighter("Bea", 3, 1, main_hand=CLUB, abilities=["bodyguard"]))
    )
    assert play.attack("Bob", "Defense", 5, 1, "Attack", 4, 4, 1)["Ann"].hp == 2


def test_retaliation_answers_damage_and_sets_off_nothing():
    play = duel({"abilities": ["retaliate"]}, {"abilities": ["retaliate"]}).attack(
        "Bob", "Defense", 5, 1, "Attack", 5, 1
    )
    assert (play["Ann"].hp, play["Bob"].hp, play.fight.attacks) == (2, 2, 2)


def test_an_ability_can_absorb_damage():
    play = duel({"main_hand": "mace"}, {"abilities": ["roll with it"], "mp": 1}).attack(
        "Bob", "Defense", 5, 1, "Take 3"
    )
    assert (play["Bob"].hp, play["Bob"].mp) == (1, 0)
    assert "(5, less 2 for Roll with it)" in play.log


def test_a_catalogue_ability_can_be_changed():
    play = duel(b={"abilities": [{"name": "Swashbuckler", "roll": "plain"}], "mp": 1})
    assert play.attack("Bob", "Parry", 1, 5, "Riposte", 3, 3)["Ann"].hp == 2


def test_absorbing_needs_damage_as_its_trigger():
    with pytest.raises(InputError, match=r"abilities\[1\].trigger"):
        duel(b={"abilities": [{"trigger": "parry_won", "effect": "absorb"}]})

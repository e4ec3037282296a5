"""Checks, turns, attack and defense."""

import pytest

from simulator.fight import menu
from simulator.fight.actions import Action
from simulator.fight.session import Session
from tests.rules.d6.kit import CLUB, Script, duel, fighter, scene


@pytest.mark.parametrize(("attack", "defense", "hp"), [(3, 3, 2), (3, 4, 4)])
def test_an_attack_that_equals_the_defense_score_hits(attack, defense, hp):
    assert duel().attack("Bob", "Defense", attack, defense)["Bob"].hp == hp


@pytest.mark.parametrize("skilled", [False, True])
@pytest.mark.parametrize(
    ("kind", "attribute"),
    [
        ("blunt", 5),
        ("edged", 5),
        ("heavy", 5),
        ("unarmed", 5),
        ("light", 1),
        ("small", 1),
        ("flexible", 1),
        ("missile", 1),
    ],
)
def test_the_class_picks_the_attribute_and_its_skill_adds_two(kind, attribute, skilled):
    hand = "" if kind == "unarmed" else {"class": kind, "damage": 1}
    play = duel({"mighty": 5, "deft": 1, "main_hand": hand, "skills": [kind if skilled else "perception"]})
    assert f"Ann rolls {2 + attribute + 2 * skilled} (die 2" in play.attack("Bob", "Defense", 2, 1).log


def test_sixes_explode_five_times_at_most_and_on_defense_too():
    play = duel().attack("Bob", "Defense", 6, 6, 6, 6, 6, 6, 6, 2)
    assert "39 against a defense score of 11" in play.log


def test_sixes_need_not_explode():
    assert "9 against a defense score of 9" in duel(exploding=False).attack("Bob", "Defense", 6, 6).log


def test_only_the_kept_die_explodes():
    assert "Ann rolls 5 (dice 6 or 2; +3)" in duel().gm("Bob", "dodging").attack("Bob", "Defense", 6, 2, 1).log
    assert (
        "Ann rolls 13 (dice 6 or 6, then 4; +3)" in duel().gm("Bob", "prone").attack("Bob", "Defense", 6, 6, 4, 1).log
    )


def test_edges_do_not_stack_and_together_cancel():
    play = duel().gm("Bob", "dodging").gm("Ann", "blinded")
    assert play.begin(play.blow("Bob"), "Defense").question.sides == (6, 6)
    play = duel().gm("Bob", "dodging").gm("Ann", "blinded").gm("Bob", "prone")
    assert play.begin(play.blow("Bob"), "Defense").question.sides == (6,)


def test_initiative_is_rolled_each_round_with_two_for_perception():
    session = Session(scene(fighter("Ann", 0), fighter("Bob", 5, skills=["perception"])), 0, (0, 1))
    session.typed = True
    session.step()
    for face in (4, 3):
        session.give_dice([face])
    assert session.fight.order == (1, 0)
    session.act(Action("end"))
    session.act(Action("end"))
    for face in (6, 3):
        session.give_dice([face])
    assert (session.fight.round, session.fight.order) == (2, (0, 1))


def test_a_turn_is_a_move_and_one_action_and_a_run_doubles_the_move():
    play = Script(scene(fighter("Ann", 0), fighter("Bob", 7)))
    assert play.refusal(Action("move", cell=play.cell(5, 2)))
    play.do(Action("move", cell=play.cell(2, 2)))
    assert play["Ann"].actions == 1
    play.do(Action("move", cell=play.cell(3, 2)))
    assert "has used this round's action" in play.refusal(Action("dodge"))
    assert not play.refusal(Action("move", cell=play.cell(4, 2)))


def test_the_length_of_a_move_is_a_setting():
    play = Script(scene(fighter("Ann", 0), fighter("Bob", 7), move_m=6)).do(Action("run"))
    assert play.fight.rules.allowance(play["Ann"]) == (12, 12)


def test_dodge_gives_attackers_disadvantage_until_the_round_ends():
    play = duel().do(Action("dodge")).turn_of("Bob").attack("Ann", 5, 1, 2)
    assert play["Ann"].hp == 4
    assert play.next_round().conditions("Ann") == ()


@pytest.mark.parametrize(("sheet", "rules"), [({"attacks": 3}, {}), ({}, {"attacks": 3})])
def test_one_defense_score_meets_every_attack_of_the_turn(sheet, rules):
    play = duel(sheet, **rules).attack("Bob", "Defense", 1, 4)
    assert play.status("Bob").badge == "7"
    play.attack("Bob", 3).attack("Bob", 4)
    assert (play["Bob"].hp, play.fight.attacks) == (2, 3)
    assert play.refusal(play.blow("Bob"))
    assert play.end_turn().status("Bob").badge == ""


@pytest.mark.parametrize(("lasts", "script"), [("turn", ("Defense", 2, 5)), ("round", (2,))])
def test_a_score_can_last_the_round(lasts, script):
    play = Script(scene(fighter("Ann", 2), fighter("Abe", 4), fighter("Bob", 3), defense_lasts=lasts))
    play.attack("Bob", "Defense", 1, 2).turn_of("Abe").attack("Bob", *script)
    assert play["Bob"].hp == (3 if lasts == "round" else 4)
    assert play.next_round().status("Bob").badge == ""


@pytest.mark.parametrize(
    ("sheet", "defense"),
    [
        ({"off_hand": "buckler"}, 4),
        ({"off_hand": "body shield"}, 5),
        ({"off_hand": "tower shield"}, 6),
        ({"off_hand": "tower shield", "defense": 0}, 0),
    ],
)
def test_defense_is_deft_and_a_shield_unless_given(sheet, defense):
    assert f"a defense score of {1 + defense}" in duel(b=sheet).attack("Bob", "Defense", 1, 1).log


@pytest.mark.parametrize(("parry", "hp"), [(2, 4), (1, 2)])
def test_a_parry_is_an_attack_check_that_wins_ties_and_spends_the_action(parry, hp):
    play = duel(b={"skills": ["blunt"], "deft": 0}).attack("Bob", "Parry", 4, parry)
    assert play["Bob"].hp == hp
    assert "has used this round's action" in play.turn_of("Bob").refusal(play.blow("Ann"))


def test_a_parry_stands_for_the_turn():
    play = duel({"attacks": 3}).attack("Bob", "Parry", 1, 4)
    assert play.status("Bob").badge == "P7"
    assert play.attack("Bob", 4)["Bob"].hp == 4
    assert play.attack("Bob", 5)["Bob"].hp == 2


def test_a_fighter_who_has_acted_cannot_parry_but_one_who_kept_its_action_can():
    play = duel().attack("Bob", "Defense", 1, 5).turn_of("Bob")
    assert play.begin(play.blow("Ann")).question.why == "attack check"
    assert duel().turn_of("Bob").attack("Ann", "Parry", 3, 3)["Ann"].hp == 4


def test_a_parry_can_be_free():
    play = duel(parry_costs_action=False).attack("Bob", "Parry", 1, 5).turn_of("Bob").attack("Ann", "Parry", 1, 5)
    assert play.log.count("parried") == 2


def test_long_weapons_strike_past_allies_and_barriers_and_arrows_past_anyone():
    def refusal(weapon, between, rows=("........",) * 5):
        play = Script(scene(fighter("Ann", 1, main_hand=weapon), fighter("Bob", 3), *between, rows=rows))
        return play.refusal(play.blow("Bob"))

    assert not refusal("pike", [fighter("Abe", 2)])
    assert not refusal("pike", [], ("..=.....",) * 5)
    assert "an enemy, is in the way" in refusal("pike", [fighter("Bea", 2)])
    assert not refusal("bow", [fighter("Bea", 2)])
    assert "wall" in refusal("bow", [], ("..#.....", "..#.....", "..#.....", "..#.....", "........"))
    assert "reaches 2 m" in refusal("mace", [])


def test_the_off_hand_can_attack():
    play = duel({"off_hand": "dagger"})
    offer = next(offer for offer in menu.offers(play.fight, 1) if "off hand" in offer.label)
    assert play.do(offer.action, "Defense", 3, 3)["Bob"].hp == 1


def test_the_preview_names_every_modifier():
    play = duel({"skills": ["blunt"]}, {"off_hand": "buckler", "armor_points": 2, "soak": 1, "main_hand": CLUB})
    play.gm("Ann", "hurt in the arm").gm("Bob", "blinded")
    assert menu.preview(play.fight, play.blow("Bob", "vital")).modifiers == (
        "+3: Mighty",
        "+2: Blunt skill",
        "−2: hurt in the arm",
        "−2: vital shot",
        "Disadvantage: called shot",
        "Advantage: Bob is blinded",
        "−1 damage: soak",
        "Target's defense +3: Deft",
        "Target's defense +1: shield",
    )

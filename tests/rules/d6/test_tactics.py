"""Weapon tactics."""

import pytest

from simulator.fight.actions import Action
from tests.rules.d6.kit import Script, duel, fighter, scene

CLASSES = {"dagger": "small", "rapier": "light", "whip": "flexible", "mace": "blunt", "greataxe": "heavy"}
HIT = ("Defense", 2, 1)
"""A skilled attack total of 7 against a score of 4."""


def armed(weapon, b=None, **rules):
    return duel({"main_hand": weapon, "skills": [CLASSES[weapon]]}, {"hp": 20, **(b or {})}, **rules)


@pytest.mark.parametrize("weapon", CLASSES)
def test_the_unskilled_have_no_tactics(weapon):
    assert duel({"main_hand": weapon}, {"hp": 20}).attack("Bob", *HIT).conditions("Bob") == ()


def test_the_skilled_may_deal_damage_after_all():
    assert armed("mace").attack("Bob", *HIT, "Deal damage")["Bob"].hp == 15


def test_bleeding_comes_on_top_and_costs_one_hp_a_round_from_the_next():
    play = armed("dagger").attack("Bob", *HIT)
    assert [play.turn_of("Bob")["Bob"].hp] + [play.next_round().turn_of("Bob")["Bob"].hp for _ in range(2)] == [
        17,
        16,
        15,
    ]


def test_bleeding_needs_a_damaging_hit_and_then_ignores_armor():
    assert (
        armed("dagger", {"armor_points": 5, "soak": 3}, attacks=2)
        .gm("Ann", "bleeding")
        .attack("Bob", *HIT)
        .conditions("Bob")
        == ()
    )
    play = armed("dagger", {"armor_points": 5, "soak": 2}).attack("Bob", *HIT).next_round().turn_of("Bob")
    assert (play["Bob"].armor, play["Bob"].hp) == (4, 19)


def test_bleeding_can_end_a_fight():
    play = armed("dagger", {"hp": 3, "mighty": 1}).attack("Bob", *HIT).next_round().end_turn()
    assert play.fight.winner == 0


@pytest.mark.parametrize(
    ("weapon", "tactic", "word"),
    [
        ("mace", "Knockout", "is unconscious"),
        ("greataxe", "Knockdown", "is prone"),
        ("rapier", "Disarm", "is disarmed"),
    ],
)
@pytest.mark.parametrize("die", [3, 4])
def test_a_mighty_check_that_reaches_the_attack_total_resists(weapon, tactic, word, die):
    play = armed(weapon).attack("Bob", *HIT, tactic, die)
    assert (word in play.log, play["Bob"].hp) == (die == 3, 20)


def test_a_knockout_lasts_through_the_next_turn():
    play = armed("mace").attack("Bob", *HIT, "Knockout", 1).end_turn()
    assert (play.fight.round, play.fight.actor, play.conditions("Bob")) == (2, 0, ())
    assert "Bob is unconscious, and loses the turn" in play.log


def test_a_fighter_knocked_out_after_its_turn_loses_the_next_round_and_cannot_parry():
    play = duel({"hp": 20}, {"main_hand": "mace", "skills": ["blunt"]}).turn_of("Bob")
    play.attack("Ann", *HIT, "Knockout", 1).end_turn()
    assert (play.fight.round, play.fight.actor) == (2, 1)
    assert play.begin(play.blow("Ann")).question.why == "attack check"


def test_the_prone_fight_badly_and_spend_their_move_to_stand():
    play = armed("greataxe").attack("Bob", *HIT, "Knockdown", 1).turn_of("Bob")
    assert "prone" in play.refusal(play.step_to((4, 2)))
    assert play.begin(play.blow("Ann")).question.notation == "2d6kl1"
    play.session.undo()
    play.do(Action("stand"))
    assert play["Bob"].move_left == 0
    assert play.attack("Ann", 3, 3)["Ann"].hp == 2


def test_a_disarmed_weapon_lands_in_a_free_adjacent_cell_and_takes_an_action_to_pick_up():
    rows = ("#####", "##.##", "##..#", "##.##", "#####")
    ann = fighter("Ann", 2, main_hand="rapier", skills=["light"])
    play = Script(scene(ann, fighter("Bob", 3, main_hand="mace"), rows=rows))
    play.begin(play.blow("Bob"), *HIT)
    cells = {play.cell(2, 1): 0.5, play.cell(2, 3): 0.5}
    assert {mark.cell: mark.value for mark in play.option("Disarm").preview.marks} == cells
    assert play.option("Disarm").preview.odds.figures == (("Disarmed", "50.0%"),)
    ((item, cell),) = play.go_on("Disarm", 1).fight.ground
    assert cell in cells
    assert play.status("Bob").gear == "bare hands"
    play.turn_of("Bob").do(Action("pick_up", item=item))
    assert (play.status("Bob").gear, play["Bob"].actions, play.fight.ground) == ("mace", 0, ())


def test_there_is_no_disarming_bare_hands():
    assert armed("rapier", {"main_hand": ""}).attack("Bob", *HIT)["Bob"].hp == 16


@pytest.mark.parametrize(("die", "held"), [(3, True), (4, False)])
def test_a_snare_holds_until_a_mighty_contest_is_won(die, held):
    play = armed("whip").attack("Bob", *HIT, "Ensnare").next_round().turn_of("Bob")
    assert "ensnared" in play.refusal(play.step_to((4, 2)))
    play.do(Action("break_free"), die, 3)
    assert ("ensnared" in play.conditions("Bob")) is held
    assert play.fight.round == (3 if held else 2)


def test_a_snare_ends_when_its_holder_walks_off():
    play = armed("whip").attack("Bob", *HIT, "Ensnare")
    assert play.do(play.step_to((2, 1))).conditions("Bob") == ("ensnared",)
    assert play.do(play.step_to((1, 1))).conditions("Bob") == ()

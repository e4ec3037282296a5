"""Maneuvers, grapples and close quarters."""

import pytest

from simulator.fight import menu
from simulator.fight.actions import GM_PLACE, RECOVER, Action
from simulator.rules.clash import terms
from tests.rules.clash.kit import attack, blue, condition, conditions, red, script, walk


def won(maneuver, a=None, b=None, **more):
    return script(a or blue(1, 1), b or red(2, 1), **more).do(attack(maneuver), "Damage", "Reflex", 12, 8)


def test_the_defender_picks_reflex_or_vigor_against_a_maneuver():
    play = script(blue(), red(defenses={"vigor": 3})).begin(attack("shove"), "Damage")
    assert [(option.label, option.best) for option in play.question.options] == [("Reflex", False), ("Vigor", True)]
    assert play.go_on("Vigor", 10, 8, 4)["A"].hp == 14


def test_a_defender_can_win_a_maneuver():
    play = script(blue(), red()).do(attack(), "Maneuver: Daze", 8, 12)
    assert conditions(play, "A") == ("dazed",)


def test_a_disarmed_weapon_lands_in_a_free_adjacent_cell_and_takes_an_action_to_pick_up():
    rows = ("####", "#...", "####")
    before = script(blue(1, 1), red(2, 1), rows=rows)
    scatter = [mark for mark in menu.preview(before.fight, attack("disarm")).marks if mark.style == "scatter"]
    assert [(mark.cell, mark.value) for mark in scatter] == [(before.cell(3, 1), 1.0)]
    play = won("disarm", rows=rows)
    assert play["B"].main == -1 and play.fight.ground == ((1, play.cell(3, 1)),)
    assert play.refusal(attack("disarm")) == "B has no weapon to lose"
    play.turn_of("B").do(Action(terms.READY, item=1, option="main"))
    assert (play["B"].main, play["B"].actions, play.fight.ground) == (1, 1, ())


def test_claws_cannot_be_disarmed():
    assert script(blue(), red(main_hand="claws")).refusal(attack("disarm")) == "B has no weapon to lose"


def test_drawing_a_two_handed_weapon_stows_both_hands():
    play = script(blue(off_hand="shield", carried=["bow"]), red()).do(Action(terms.READY, item=2, option="main"))
    assert (play["A"].main, play["A"].off, play["A"].pack) == (2, -1, (0, 1))


def test_a_shove_pushes_two_metres():
    assert won("shove").at("B") == (3, 1)
    assert won("shove", cell_m=1).at("B") == (4, 1)
    assert won("shove", rows=("....", "...#")).at("B") == (2, 1)


def test_the_floored_are_struck_at_advantage_and_must_stand_to_move():
    play = won("floor").do(attack(), "Damage", 3, 12, 8, 1)
    assert play["B"].hp == 17
    assert play.refusal(walk(play, (4, 1))) == "B must stand up first"
    play.do(Action(RECOVER, option="floored"))
    assert conditions(play, "B") == () and play["B"].actions == 1


def test_a_won_position_stands_the_floored_up():
    assert conditions(won("floor").do(attack(), "Position", 3, 4, 8), "B") == ()


def test_daze_stops_responses_until_an_action_is_spent():
    play = won("daze", b=red(2, 1, off_hand="dagger")).next_round().turn_of("B")
    second = Action(terms.TWO_WEAPONS, 0, option="off")
    assert play.refusal(second) == "B is dazed, and has no Response"
    assert play.do(Action(RECOVER, option="dazed")).refusal(second) == ""


def test_blind_hinders_attacks_and_reflex_but_not_will():
    play = won("blind").do(attack(), "Damage", 10, 15, 9, 1)
    assert play["B"].hp == 17
    play.do(attack(target=0), "Damage", 15, 4, 8, 1).end_turn()
    assert play["B"].hp == 16
    play.do(attack("gap"), "Damage", 8, 12, 1)
    assert conditions(play, "B") == ("blinded",)


def test_find_the_gap_is_awareness_against_will_and_opens_one_hit():
    play = script(blue(prowess={"awareness": 2}), red(armor=4, defenses={"will": 1}))
    play.do(attack("gap"), "Damage", 10, 10)
    assert "(Awareness +2) and B rolls 10 + 1 = 11 (Will +1)" in play.log
    assert play.do(attack(), "Damage", 10, 9, 8)["B"].hp == 10
    assert play.turn_of("A").do(attack(), "Damage", 10, 9, 8)["B"].hp == 6


def test_the_grappled_have_disadvantage_and_need_an_action_and_a_won_test_to_escape():
    play = won("grapple", a=blue(1, 1, main_hand="dagger")).do(attack(), "Damage", 10, 15, 9, 4)
    assert play["B"].hp == 14
    assert play.refusal(walk(play, (4, 1))) == "B must escape the grapple first"
    assert conditions(play.do(Action(terms.ESCAPE), 5, 6), "B") == ("grappled",)
    play.do(Action(terms.ESCAPE), 7, 6)
    assert conditions(play, "A") == conditions(play, "B") == ()


@pytest.mark.parametrize(("damage", "face", "hp"), [("d12", 12, 17), ("d12+2", 12, 15), ("d12", 19, 16), (7, 12, 17)])
def test_in_close_quarters_other_weapons_deal_one_plus_bonuses(damage, face, hp):
    play = won("grapple", a=blue(1, 1, main_hand={"damage": damage}))
    assert play.do(attack(), "Damage", face, 8, 8)["B"].hp == hp


def test_the_gm_can_call_close_quarters():
    play = script(blue(), red())
    condition(play, "A", "in close quarters")
    assert play.do(attack(), "Damage", 10, 9)["B"].hp == 17


def test_a_grapple_needs_an_adjacent_foe_and_ends_when_they_part():
    assert "4 m away" in script(blue(main_hand="spear"), red(2)).refusal(attack("grapple"))
    play = won("grapple")
    assert play.refusal(walk(play, (0, 1))) == "A must let go first"
    assert conditions(play.do(Action(terms.RELEASE)), "B") == () and play["A"].actions == 1
    play = won("grapple")
    assert conditions(play.do(Action(GM_PLACE, 1, play.cell(6, 1))), "A") == ()
    assert conditions(won("grapple").do(attack(), "Maneuver: Shove back", 5, 12, 12), "B") == ()

"""Moves, Position, Charges, shots and two weapons."""

from simulator.fight import menu
from simulator.fight.actions import Action
from simulator.rules.clash import terms
from tests.rules.clash.kit import attack, blue, red, script, walk


def offer(play, label, target=1):
    return next(each for each in menu.offers(play.fight, target) if each.label.startswith(label))


def cells(play, key, name="A"):
    return {play.fight.board.xy(mark.cell) for mark in play.fight.rules.overlay(play.fight, key, play[name])}


def test_each_pace_begun_takes_an_action():
    play = script(blue(), red(13, 4))
    assert play.do(walk(play, (3, 0))).do(walk(play, (5, 0)))["A"].actions == 1
    assert play.do(walk(play, (6, 0)))["A"].actions == 0
    assert play.refusal(walk(play, (11, 0)))


def test_a_won_position_moves_as_far_as_pace():
    play = script(blue(), red(), rows=("...~......",))
    assert cells(play, "position", "B") == {(2, 0), (3, 0), (4, 0), (5, 0)}
    play.begin(attack(), "Position", 5, 12)
    drawn = {mark.cell for mark in play.question.marks}
    assert drawn == {option.cell for option in play.question.options if option.cell >= 0} == {2, 3, 4, 5}
    assert play.go_on("Move to (5, 0)").at("B") == (5, 0)
    assert play["A"].hp == 18


def test_an_attacker_can_aim_for_position_through_a_door():
    door = {"kind": "door", "from": [3, 0], "to": [3, 1]}
    play = script(blue(1), red(0), rows=("." * 8,), segments=[door])
    play.do(attack("position"), "Damage", 12, 5, "Move to (5, 0)")
    assert (play.at("A"), play.fight.shut, play["B"].hp, play["A"].actions) == ((5, 0), 0, 18, 1)


def test_a_charge_is_one_action_and_shows_its_path():
    play = script(blue(), red(6), rows=("." * 9,))
    assert cells(play, "charge") == {(x, 0) for x in range(2, 7)}
    charge = offer(play, "Charge with sword")
    assert [mark.cell for mark in menu.preview(play.fight, charge.action).marks if mark.style == "charge"] == [
        1,
        2,
        3,
        4,
        5,
    ]
    play.do(charge.action, "Damage", 10, 9, 4)
    assert (play.at("A"), play["A"].actions, play["B"].hp) == ((5, 0), 1, 14)


def test_a_move_into_range_includes_one_attack_of_any_aim():
    play = script(blue(), red(11))
    play.do(walk(play, (10, 0)))
    assert play["A"].actions == 0
    play.do(attack("daze"), "Damage", "Reflex", 10, 9)
    assert play.fight.actor == 1


def test_a_move_within_range_or_with_a_bow_is_no_charge():
    play = script(blue(), red())
    assert play.do(walk(play, (0, 1))).do(attack(), "Damage", 10, 9, 1).fight.actor == 1
    play = script(blue(main_hand={"name": "bow", "range_m": 10}), red(7))
    assert play.do(walk(play, (2, 0))).do(attack(), "Position", 10, 9, 1).fight.actor == 1


def test_a_thrown_weapon_can_charge_and_lands_beside_its_target():
    play = script(blue(main_hand="dagger"), red(8), rows=("." * 9,))
    play.do(offer(play, "Charge and throw").action, "Position", 10, 9, 3)
    assert (play.at("A"), play["A"].actions, play["A"].main, play["B"].hp) == ((3, 0), 1, -1, 15)
    assert play.fight.ground == ((0, 7),)


def test_a_spear_strikes_past_an_ally_but_not_past_an_enemy():
    assert script(blue(main_hand="spear"), red(2), blue(1, 0, "C")).refusal(attack()) == ""
    assert script(blue(main_hand="spear"), red(2), red(1, 0, "C")).refusal(attack()) == "C, an enemy, is in the way"


def test_aim_is_obstructed_by_an_adversarys_own_reach():
    def dice(third, aim="main", weapon="bow", **rules):
        play = script(blue(main_hand=weapon), red(4), third, **rules).begin(attack(aim), "Position")
        return play.question.notation

    assert dice(red(0, 1, "C")) == dice(red(0, 2, "C", main_hand="spear")) == "2d20kl1"
    assert dice(red(0, 1, "C"), "throw_main", "dagger") == "2d20kl1"
    assert dice(red(0, 2, "C")) == dice(red(0, 2, "C", main_hand="bow")) == dice(blue(0, 1, "C")) == "d20"
    assert dice(red(0, 2, "C", main_hand="spear"), obstructed_by="adjacent") == "d20"


def test_two_weapons_buy_an_attack_for_damage_with_the_response():
    second = Action(terms.TWO_WEAPONS, 1, option="off")
    play = script(blue(off_hand="dagger"), red())
    assert play.refusal(Action(terms.TWO_WEAPONS, 1, option="disarm"))
    play.do(attack(), "Damage", 10, 9, 1).do(attack(), "Damage", 10, 9, 1).do(second, "Damage", 10, 9, 4)
    assert play["B"].hp == 12 and not play["A"].response and play.fight.actor == 1
    refusal = script(blue(off_hand="shield"), red()).refusal(Action(terms.TWO_WEAPONS, 1, option="main"))
    assert refusal == "A needs a weapon in each hand"


def passing(**rules):
    play = script(blue(), red(2, 1, off_hand="dagger"), **rules)
    return play, walk(play, *[(x, 0) for x in range(1, 6)])


def test_position_finishes_a_move_that_two_weapons_interrupt():
    play, move = passing()
    assert [(mark.style, mark.cell) for mark in menu.preview(play.fight, move).marks] == [("provoke", 3)]
    play.do(move, "Strike with sword", "Position", 5, 12, "Finish the move")
    assert (play.at("A"), play["A"].actions, play["B"].response) == ((5, 0), 1, False)


def test_any_other_result_ends_the_interrupted_move():
    for answers in (("Position", 12, 5, 3), ("Damage", 5, 12, 3)):
        play, move = passing()
        play.do(move, "Strike with sword", *answers)
        assert (play.at("A"), play["A"].actions, play["A"].move_left) == ((3, 0), 1, 0)


def test_a_move_stopped_at_its_first_step_still_costs_its_action():
    play = script(blue(1), red(0, off_hand="dagger"))
    play.do(walk(play, (4, 0)), "Strike with dagger", "Position", 12, 5, 3)
    assert (play.at("A"), play["A"].actions, play["A"].move_left) == ((1, 0), 1, 0)


def test_an_interruption_can_be_declined_or_switched_off():
    play, move = passing()
    assert play.do(move, "Let it go").at("A") == (5, 0) and play["B"].response
    play, move = passing(interrupts=False)
    assert play.do(move).at("A") == (5, 0)

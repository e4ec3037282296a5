"""Gifts, Channeling, and attacks on several targets."""

import pytest

from simulator.errors import InputError
from simulator.fight import menu
from simulator.fight.actions import GM_HP, Action
from simulator.rules.clash import terms
from tests.rules.clash.kit import attack, blue, conditions, red, scene, script

DEFENSES = {"reflex": 1, "vigor": 2, "will": 3}


@pytest.mark.parametrize(("gift", "defense"), [("fire", "Reflex +1"), ("body", "Vigor +2"), ("mind", "Will +3")])
def test_a_gift_tests_attunement_against_its_defense(gift, defense):
    play = script(blue(gifts=[gift], prowess={"attunement": 2}, skills=["magic"]), red(4, defenses=DEFENSES, armor=5))
    play.do(attack("gift1"), "Position", 12, 9, 5)
    assert "(Attunement +2, Mastery +1)" in play.log and f"({defense})" in play.log
    assert play["B"].hp == 24 - 5
    assert conditions(play, "B") == (("dazed",) if gift == "mind" else ())


def test_a_gift_needs_range_and_a_line():
    assert "reaches 10 m" in script(blue(gifts=["body"]), red(6)).refusal(attack("gift1"))
    assert script(blue(gifts=["body"]), red(2), rows=(".#.", "...")).refusal(attack("gift1")) == "A wall is in the way"


def test_a_defender_channels_with_attunement_for_its_response():
    play = script(blue(), red(gifts=["fire"], prowess={"attunement": 3})).do(attack(), "Magic: fire", 10, 8, 6)
    assert play["A"].hp == 12
    assert play.begin(attack()).option("Magic").refusal == "B has spent this round's Response"


def test_the_response_is_spent_even_when_the_channel_loses():
    assert not script(blue(), red(gifts=["ward"])).do(attack(), "Magic", 12, 8, 1)["B"].response


def test_a_ward_adds_resistance_through_the_next_round():
    play = script(blue(), red(gifts=["ward"])).do(attack(), "Magic: ward", 5, 12)
    assert play.do(attack(), "Damage", 10, 9, 8)["B"].hp == 13
    assert conditions(play.next_round(), "B") == ("warded",)
    assert conditions(play.next_round(), "B") == ()


def test_a_ward_can_be_cast_on_an_ally_but_is_no_attack():
    play = script(blue(gifts=["ward"]), red(), blue(0, 3, "C"))
    assert play.refusal(attack("gift1")) == "ward cannot attack"
    play.do(Action(terms.WARD, 2, option="gift1"))
    assert conditions(play, "C") == ("warded",) and play["A"].actions == 1


def crowd(gift="fire"):
    return script(blue(gifts=[gift]), red(4), red(5, 1, "C"), red(7, 0, "D"))


def test_an_area_shows_its_targets_with_the_main_one_marked():
    play = crowd()
    marks = menu.preview(play.fight, attack("gift1", 2, cell=play.cell(5, 0))).marks
    drawn = {
        style: {play.fight.board.xy(mark.cell) for mark in marks if mark.style == style}
        for style in ("area", "main", "target")
    }
    assert drawn == {"area": {(x, y) for x in (4, 5, 6) for y in (0, 1)}, "main": {(5, 1)}, "target": {(4, 0)}}
    assert play.refusal(attack("gift1", cell=play.cell(2, 3))) == "No standing enemy is in that area"
    assert "range" in play.refusal(attack("gift1", cell=play.cell(12, 0)))


def test_the_attacker_rolls_once_and_a_tied_target_rolls_its_own_die_again():
    play = crowd()
    play.do(attack("gift1", cell=play.cell(5, 0)), "Position", 12, 5, 12, 2, 4, 3, 3)
    assert [play[name].hp for name in "BCD"] == [14, 12, 18]
    assert play.fight.attacks == 1


def test_a_win_gives_the_main_target_its_aim_and_the_others_nothing():
    play = crowd()
    play.do(attack("gift1", cell=play.cell(5, 0)), "Position", 12, 15, 5, 4, "Move to (1, 0)")
    assert (play.at("B"), play["B"].hp, play["C"].hp) == ((1, 0), 18, 14)
    play = crowd()
    play.do(attack("gift1", cell=play.cell(5, 0)), "Position", 12, 5, 15, 4)
    assert (play["B"].hp, play["C"].hp, play.at("C")) == (14, 18, (5, 1))


def test_an_area_catches_allies_and_the_dying_but_stops_at_walls():
    fighters = blue(gifts=["fire"]), red(4), blue(3, 1, "C"), red(3, 0, "D"), red(5, 0, "E")
    play = script(*fighters, segments=[{"from": [5, 0], "to": [5, 3]}]).do(Action(GM_HP, 3, amount=0))
    play.do(attack("gift1", cell=play.cell(4, 0)), "Position", 12, 5, 5, 4, 2, 3)
    assert (play["B"].hp, play["C"].hp, play["D"].dead, play["E"].hp) == (14, 16, True, 18)


def test_more_targets_are_chosen_one_by_one():
    play = crowd("storm")
    assert play.refusal(attack("gift1", others=(2, 2))) == "Each target counts once"
    assert play.refusal(attack("gift1", others=(2, 3, 0))) == "storm takes at most 3 targets"
    play.do(attack("gift1", others=(2, 3)), "Position", 12, 5, 15, 6, 1, 2)
    assert [play[name].hp for name in "BCD"] == [17, 18, 16]


def test_a_custom_gift_combines_its_intents():
    gift = {"name": "Slam", "defense": "vigor", "intents": [{"damage": 3}, {"maneuver": "shove"}, {"ward": 2}]}
    play = script(blue(gifts=[gift]), red(3)).do(attack("gift1"), "Position", 10, 9)
    assert (play["B"].hp, play.at("B"), play["A"].ward) == (15, (4, 0), 2)


@pytest.mark.parametrize(
    ("sheet", "field", "cause"),
    [
        ({"gifts": [{"intents": [{"area_m": 2}]}]}, "gifts[1].intents", "does nothing"),
        ({"gifts": [{"intents": [{"damage": "d4"}, {"damage": "d6"}]}]}, "gifts[1].intents", "one damage Intent"),
        ({"main_hand": "bow", "off_hand": "dagger"}, "off_hand", "both hands"),
        ({"off_hand": "two-hander"}, "off_hand", "both hands"),
    ],
)
def test_sheets_that_cannot_work_are_refused(sheet, field, cause):
    with pytest.raises(InputError, match=cause) as refused:
        scene(blue(**sheet), red())
    assert refused.value.field.endswith(field)

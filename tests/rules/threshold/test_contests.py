"""Disarm, Grapple, and weapons in hand."""

import pytest

from simulator.errors import InputError
from simulator.fight.actions import GM_HP, GM_PLACE, MOVE, OFF, Action
from simulator.rules.threshold import terms
from tests.kit import Script, scene
from tests.rules.threshold.common import attack, duel, man, stats

DISARM = Action(terms.DISARM, 1)
GRAPPLE = Action(terms.GRAPPLE, 1)
EAST = 3


@pytest.mark.parametrize(("mine", "theirs", "won"), [(5, 5, True), (5, 13, True), (5, 6, False), (13, 14, False)])
def test_a_disarm_wins_by_succeeding_and_ranking_at_least_as_high(mine, theirs, won):
    fight = duel().do(DISARM, mine, theirs, *((EAST, 1) if won else ()))
    assert (fight["B"].main, fight["B"].reactions) == (-1 if won else 1, 1)


@pytest.mark.parametrize(
    ("row", "rolled", "x"),
    [
        ("........", 1, 3),
        ("........", 4, 4),
        ("........", 5, 5),
        ("....#...", 6, 3),
        ("....=...", 6, 5),
        ("...=....", 2, 2),
    ],
)
def test_the_weapon_flies_until_it_has_covered_the_metres_or_meets_a_wall(row, rolled, x):
    fight = duel(rows=("........", row)).do(DISARM, 5, 2, EAST, rolled)
    assert fight.fight.ground == ((1, fight.cell(x, 1)),)


def test_scatter_is_a_setting_and_a_large_fighters_weapon_starts_nearest_the_disarmer():
    fight = Script(scene(man("A", "Blue", 3, 3), man("B", "Red", 1, 1, size=2), scatter="4"))
    assert fight.do(DISARM, 5, 2, EAST).fight.ground == ((1, fight.cell(4, 2)),)


def test_natural_weapons_cannot_be_disarmed():
    assert duel({}, {"main_hand": "bite"}).refusal(DISARM) == "B holds no weapon in that hand"


def test_picking_up_is_an_action_from_the_cell_or_next_to_it():
    fight, take = duel().do(DISARM, 5, 2, EAST, 3).turn_of("B"), Action(terms.TAKE, item=1, option="main")
    assert fight.refusal(take) == "It does not lie on or next to this cell"
    fight.do(Action(MOVE, cell=fight.cell(3, 1))).do(take)
    assert (fight["B"].main, fight.fight.round, fight.fight.ground) == (1, 2, ())  # Nothing was left of its turn.


def test_drawing_is_free_only_before_an_attack():
    fight = duel({"ready": ["dagger"]}).do(Action(terms.DRAW, item=1, option="main"))
    assert (fight["A"].main, fight["A"].ready) == (1, (0,))
    assert "attack follows" in fight.refusal(Action(terms.DASH))
    assert fight.do(attack(), "Take it", 5, 8)["B"].hp == 22
    assert "no action left" in fight.refusal(Action(terms.DRAW, item=0, option="main"))


def test_the_inventory_takes_an_action_and_only_three_items_stay_ready():
    fight = duel({"ready": ["dagger", "mace"], "inventory": ["long spear"]}).do(
        Action(terms.TAKE, item=3, option="both")
    )
    assert (fight["A"].main, fight["A"].ready, fight["A"].pack, fight["A"].actions) == (3, (0, 1), (2,), 0)


def test_both_hands_need_3_less_str():
    fight = duel({"main_hand": "longsword"})
    assert fight.do(Action(terms.DRAW, item=0, option="both")).begin(attack(), "Take it").question.sides == (20,)


def test_a_shield_needs_no_more_str_in_the_off_hand():
    defender = {"off_hand": "small shield", **stats(str=7), "main_hand": "dagger"}
    assert duel({}, defender).begin(attack(), "Parry with small", 20).question.sides == (20,)


@pytest.mark.parametrize(
    ("sheet", "field", "cause"),
    [
        ({"main_hand": "greatsword", **stats(str=7)}, "main_hand", "too heavy to wield"),
        ({"off_hand": "longsword", **stats(str=7)}, "off_hand", "needs STR 16"),
        ({"main_hand": "halberd", "off_hand": "dagger"}, "off_hand", "takes both"),
        ({"off_hand": "dagger", "two_handed_grip": True}, "off_hand", "two-handed grip"),
        ({"off_hand": "dagger", "ready": ["mace", "mace"]}, "ready", "4 items are ready"),
    ],
)
def test_gear_that_cannot_be_held_is_refused(sheet, field, cause):
    with pytest.raises(InputError, match=cause) as error:
        duel(sheet)
    assert error.value.field == f'fighters["A"].{field}'


def test_half_the_str_is_enough_to_wield_but_less_is_not_even_to_draw():
    assert duel({"main_hand": "greatsword", **stats(str=8)}).refusal(attack()) == ""
    weak = duel({"ready": ["greatsword"], **stats(str=7)})
    assert "under half" in weak.refusal(Action(terms.DRAW, item=1, option="both"))


def test_the_grappled_have_disfavor_and_nobody_moves():
    fight = duel().do(GRAPPLE, 5, 4)
    assert "cannot move in a grapple" in fight.refusal(Action(MOVE, cell=0))
    fight.turn_of("B").begin(attack(0), "Evade")
    assert fight.question.sides == (20, 20)
    assert (fight.go_on(5, 5, 6).question, fight.at("A")) == (None, (1, 1))


def test_a_grappler_attacks_only_with_brawling_subtle_or_special():
    for off_hand in ("dagger", "stinger"):
        fight = duel({"off_hand": off_hand}, initiative="once").do(GRAPPLE, 5, 4).next_round()
        assert "A grappler attacks only" in fight.refusal(attack())
        assert fight.refusal(attack(hand=OFF)) == fight.refusal(attack(hand=terms.BARE)) == ""


@pytest.mark.parametrize(("answer", "held_by"), [("Grapple A", 1), ("Stay free", -1)])
def test_a_failed_grapple_may_be_reversed_without_a_roll(answer, held_by):
    assert duel().do(GRAPPLE, 4, 5, answer)["A"].held_by == held_by


@pytest.mark.parametrize(("dice", "held_by"), [((5, 5), -1), ((4, 5), 0)])
def test_breaking_free_is_a_contest_without_disfavor(dice, held_by):
    assert duel().do(GRAPPLE, 5, 4).turn_of("B").do(Action(terms.BREAK_FREE), *dice)["B"].held_by == held_by


@pytest.mark.parametrize("ending", [Action(terms.LET_GO), Action(GM_HP, 0, amount=0), Action(GM_PLACE, 1, 7)])
def test_a_hold_ends_on_letting_go_going_down_or_parting(ending):
    fight = duel({}, {}, man("C", "Blue", 5, 4)).do(GRAPPLE, 5, 4).do(ending)
    assert (fight["A"].conditions.any, fight["B"].conditions.any, fight["B"].held_by) == (False, False, -1)


def test_a_grapple_needs_the_two_adjacent():
    assert duel({"main_hand": "long spear"}, apart=2).refusal(GRAPPLE) == "B is not adjacent"

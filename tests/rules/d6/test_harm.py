"""Soak, armor points, wounds and dying."""

import pytest

from simulator.fight import carrying, endings, menu, turns
from simulator.fight.actions import Action
from simulator.fight.tables import SampleTable
from tests.rules.d6.kit import Script, duel, fighter, scene


def club(damage):
    return {"main_hand": {"class": "blunt", "damage": damage}}


def test_soak_counts_only_while_armor_points_are_left():
    play = duel({**club(5), "attacks": 2}, {"armor_points": 2, "soak": 2, "hp": 10}).attack("Bob", "Defense", 5, 1)
    assert (play["Bob"].armor, play["Bob"].hp) == (0, 9)
    assert "Bob takes 3 damage (5, less 2 soak): 2 armor points and 1 HP." in play.log
    assert play.attack("Bob", 5)["Bob"].hp == 4
    assert (play["Ann"].dealt, play["Bob"].taken) == (8, 8)


@pytest.mark.parametrize(("dice", "faces", "hp"), [("2d4", (1, 2), 1), ("1d4-3", (1,), 4)])
def test_damage_can_be_dice_and_is_never_below_nothing(dice, faces, hp):
    assert duel(club(dice)).attack("Bob", "Defense", 5, 1, *faces)["Bob"].hp == hp


def test_wounds_come_past_zero_hp_and_hinder_attacks_and_parries_but_not_defense():
    play = duel(club(6), {"attacks": 1}).attack("Bob", "Defense", 5, 1)
    assert (play["Bob"].hp, play["Bob"].down, play.conditions("Bob")) == (0, False, ("2 wounds",))
    assert "Bob rolls 2 (die 1; +1) to attack" in play.turn_of("Bob").attack("Ann", 1, 5).log
    play.turn_of("Ann").begin(play.blow("Bob"))
    assert [play.option(label).detail[:5] for label in ("Defense", "Parry")] == ["d6 +3", "d6 +1"]


@pytest.mark.parametrize(("mighty", "damage", "down"), [(3, 6, False), (3, 7, True), (0, 1, False), (0, 2, True)])
def test_as_many_wounds_as_mighty_and_at_least_one_put_a_fighter_down(mighty, damage, down):
    assert duel(club(damage), {"mighty": mighty}).attack("Bob", "Defense", 5, 1)["Bob"].down is down


def felled(**medic):
    """Bob is down in round 1 with 4 wounds, beside Bea."""
    play = Script(scene(fighter("Ann", 2, **club(8)), fighter("Bob", 3), fighter("Bea", 4, **medic)))
    return play.attack("Bob", "Defense", 5, 1)


def test_the_dying_die_at_the_end_of_the_next_round():
    play = felled().next_round()
    assert play.turn_of("Bea").conditions("Bob") == ("dying",)
    assert play.next_round().conditions("Bob") == ("dead",)


@pytest.mark.parametrize(
    ("skills", "dice", "state"), [([], (6, 3), "stable"), ([], (6, 2), "dead"), (["healing"], (6, 1), "stable")]
)
def test_stabilising_is_a_smart_check_against_seven_and_the_wounds(skills, dice, state):
    play = felled(skills=skills).turn_of("Bea").do(Action("stabilise", 1), *dice)
    assert play.next_round().next_round().conditions("Bob") == (state,)


def test_stabilising_needs_an_adjacent_ally():
    play = felled()
    assert "not an ally" in duel().refusal(Action("stabilise", 1))
    play.turn_of("Bea").do(play.step_to((5, 2)))
    assert "not beside" in play.refusal(Action("stabilise", 1))


def test_after_the_fight_each_ally_has_one_try():
    play = felled().do(Action("gm_hp", 0, amount=0))
    (offer,) = menu.offers(play.fight)
    assert menu.offers(play.do(offer.action, 1).fight) == []
    play.session.undo()
    assert play.go_on(6, 3).conditions("Bob") == ("stable",)


def test_the_gm_can_bring_a_fighter_back():
    play = felled().do(Action("gm_hp", 1, amount=2))
    assert (play["Bob"].down, play["Bob"].hp, play.conditions("Bob")) == (False, 2, ())
    assert not play.next_round().next_round()["Bob"].dead


@pytest.mark.parametrize(("soak", "reason"), [(5, endings.STALEMATE), (4, endings.LAST_STANDING)])
def test_a_fight_in_which_soak_stops_everything_is_a_draw(soak, reason):
    sheet = {"main_hand": "mace", "armor_points": 1, "soak": soak, "plan": "basic"}
    built = scene(fighter("Ann", 0, **sheet), fighter("Bob", 5, **sheet))
    fight = built.start()
    turns.play_out(fight, SampleTable(1), built.bot)
    assert fight.reason == reason


@pytest.mark.parametrize(("lasts", "left"), [("For the encounter", ()), ("Until healed", ("hurt in the arm",))])
def test_harm_carries_over_until_a_rest(lasts, left):
    play = duel(club(6), {"armor_points": 1}).attack("Bob", "Defense", 5, 5, 1, lasts, part="arm")
    rules = play.fight.rules
    fight = rules.new_fight(0)
    bob = fight.fighters[1]
    carrying.carry_over(fight, bob, play.fight, play["Bob"])
    assert (bob.armor, bob.hp, rules.status(fight, bob).conditions) == (0, 0, ("1 wound", *left))
    rules.rest(fight, SampleTable(), bob)
    assert (bob.armor, bob.hp, rules.status(fight, bob).conditions) == (1, 4, ())


@pytest.mark.parametrize(("damage", "hp", "overkill"), [(2, 0, 0), (5, 3, 0), (9, 4, 0), (20, 4, 11)])
def test_overkill_starts_past_2_armor_points_4_hp_and_3_wounds(damage, hp, overkill):
    ann = duel(club(damage), {"armor_points": 2, "mighty": 3}).attack("Bob", "Defense", 5, 1)["Ann"]
    assert (ann.dealt, ann.hp_removed, ann.overkill) == (damage, hp, overkill)

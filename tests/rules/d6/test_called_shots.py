"""Called shots, the Body Roll Table and fatal peril."""

import pytest

from simulator.errors import InputError
from simulator.fight.actions import Action
from tests.rules.d6.kit import duel

HIT = ("Defense", 5, 4, 1)
NEXT, ENCOUNTER = "Through its next action", "For the encounter"


def hit(part, *script, a=None, **rules):
    return duel(a, {"hp": 20, "main_hand": "mace", "skills": ["blunt"]}, **rules).attack(
        "Bob", *HIT, *script, part=part
    )


def test_a_called_shot_has_disadvantage_and_a_vital_one_two_less():
    assert "Ann rolls 5 (dice 5 or 2; +3)" in duel().attack("Bob", "Defense", 5, 2, 5, part="arm").log
    assert "Ann rolls 3 (dice 5 or 2; +1)" in duel().attack("Bob", "Defense", 5, 2, 5, shot="vital").log


@pytest.mark.parametrize(
    ("setting", "armor", "fatal"),
    [("if_hp_lost", 1, True), ("if_hp_lost", 2, False), ("always", 2, True), ("never", 0, False)],
)
def test_the_gm_is_asked_about_fatal_peril_and_bots_follow_the_setting(setting, armor, fatal):
    play = duel(b={"armor_points": armor}, fatal_peril=setting)
    assert play.begin(play.blow("Bob", "vital"), *HIT).question.gm
    play.session.step()
    assert play["Bob"].down is fatal


def test_the_gm_can_overrule_the_setting():
    assert duel(fatal_peril="never").attack("Bob", *HIT, "A fatal peril", shot="vital").conditions("Bob") == ("dying",)


def test_blinded():
    play = hit("head", "Blinded", ENCOUNTER).turn_of("Bob")
    assert play["Bob"].hp == 18
    assert "with disadvantage to attack" in play.attack("Ann", 1, 1, 5).log
    assert "with advantage to attack" in play.turn_of("Ann").attack("Bob", "Defense", 1, 1, 5).log


def test_deafened():
    play = hit("head", "Deafened", ENCOUNTER).next_round().attack("Bob", "Defense", 1, 5, 2)
    assert "Bob rolls 5 (dice 5 or 2; +3) with disadvantage to defend" in play.log


def test_the_stunned_cannot_parry_and_the_turn_that_they_lose_is_their_next_action():
    play = hit("chest", NEXT, a={"attacks": 2}).end_turn()
    assert (play.fight.round, play.fight.actor, play.conditions("Bob")) == (2, 0, ())
    play = hit("chest", ENCOUNTER).next_round()
    assert play.begin(play.blow("Bob")).question.why == "attack check"


def test_a_hit_leg_moves_two_metres_a_round():
    play = hit("leg", NEXT).turn_of("Bob")
    assert play.fight.rules.allowance(play["Bob"]) == (2, 2)
    assert "slowed" in play.refusal(Action("run"))


def test_a_hit_hand_has_no_tactics():
    assert hit("hand", NEXT).turn_of("Bob").attack("Ann", 5, 1)["Ann"].wounds == 1


def test_a_hit_arm_is_two_less_to_attack_and_parry():
    play = hit("arm", ENCOUNTER).turn_of("Bob").attack("Ann", 1, 5).turn_of("Ann").attack("Bob", "Parry", 1, 2)
    assert "Bob rolls 4 (die 1; +3) to attack" in play.log
    assert "rolls 5 (die 2; +3) to parry" in play.log


@pytest.mark.parametrize(("lasts", "hp"), [(NEXT, 17), (ENCOUNTER, 15)])
def test_a_hit_gut_bleeds_from_the_next_round(lasts, hp):
    play = hit("gut", lasts).next_round()
    assert play["Bob"].hp == 18
    assert play.next_round().next_round().next_round()["Bob"].hp == hp


def test_an_effect_lifts_as_the_round_after_the_victims_action_begins():
    play = hit("arm", NEXT).turn_of("Bob").attack("Ann", 1, 5)
    assert play.conditions("Bob") == ("hurt in the arm",)
    assert play.next_round().conditions("Bob") == ()


def test_an_effect_waits_for_a_victim_whose_action_is_spent():
    play = duel().attack("Bob", "Parry", 5, 4, 1, NEXT, part="arm")
    assert play.next_round().conditions("Bob") == ("hurt in the arm",)
    assert play.next_round().conditions("Bob") == ()


@pytest.mark.parametrize(
    ("setting", "words"),
    [("next_action", "through its next"), ("encounter", "for the encounter"), ("until_healed", "until healed")],
)
def test_bots_follow_the_setting_for_duration(setting, words):
    play = duel(effects_last=setting)
    assert play.begin(play.blow("Bob", part="leg"), *HIT).question.gm
    play.session.step()
    assert f"Bob is slowed {words}" in play.log


def test_full_hp_ends_what_lasts_until_healed():
    play = hit("arm", "Until healed").next_round().next_round()
    assert play.do(Action("gm_hp", 1, amount=19)).conditions("Bob") == ("hurt in the arm",)
    assert play.do(Action("gm_hp", 1, amount=20)).conditions("Bob") == ()


@pytest.mark.parametrize(
    ("die", "effect"), [(2, "stunned"), (3, "slowed"), (4, "hurt in the hand"), (5, "hurt in the arm"), (6, "bleeding")]
)
def test_the_part_can_be_rolled(die, effect):
    assert duel().attack("Bob", *HIT, die, NEXT, shot="rolled").conditions("Bob") == (effect,)


def test_the_table_can_be_edited():
    play = duel(body_table=[{"part": "wing", "effects": ["Prone"], "note": "it falls."}, {"part": "tail"}])
    assert play.attack("Bob", *HIT, 1, "Prone", shot="rolled").conditions("Bob") == ("prone",)
    assert "A hit on the wing: it falls." in play.log


@pytest.mark.parametrize(
    ("table", "cause"), [([], "at least one row"), ([{"part": "eye", "effects": ["blind"]}], "blinded")]
)
def test_a_bad_table_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        duel(body_table=table)


def test_the_gm_can_make_up_another_effect():
    play = hit("chest", "Another effect", "Off balance", ENCOUNTER)
    assert play.conditions("Bob") == ("off balance",)
    assert "a defense score of 2" in play.next_round().attack("Bob", "Defense", 1, 1).log
    assert hit("chest", "Another effect", "Only the damage").conditions("Bob") == ()


def test_a_precise_shot_names_its_own_mark_and_the_gm_picks_the_effect():
    play = duel().attack("Bob", *HIT, "Shaken", NEXT, shot="precise", text="the plume")
    assert "aiming at the plume" in play.log
    assert "Bob rolls 3 (die 1; +2)" in play.turn_of("Bob").attack("Ann", 1, 5).log

"""The Clash itself: Tests, Degree, aims and damage."""

import pytest

from simulator.fight import carrying, menu
from simulator.fight.actions import GM_HP, Action
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from simulator.rules.clash import terms
from tests.rules.clash.kit import attack, blue, condition, conditions, red, scene, script


def test_only_the_winners_aim_happens():
    play = script(blue(), red())
    play.do(attack(), "Damage", 12, 8, 5)
    assert (play["A"].hp, play["B"].hp) == (18, 13)
    play.do(attack(), "Damage", 8, 12, 3)
    assert (play["A"].hp, play["B"].hp) == (15, 13)
    assert play.fight.attacks == 2
    assert play.fight.actor == 1, "two Actions make a turn"


def test_mastery_is_half_the_level_rounded_up_and_never_on_a_defense():
    skilled = {"name": "sword", "skilled": True}
    sheet = {"level": 5, "prowess": {"strength": 2}, "defenses": {"reflex": 1}, "main_hand": skilled}
    play = script(blue(**sheet), red(**sheet)).do(attack(), "Damage", 7, 10, 1)
    assert "A rolls 7 + 5 = 12 (Strength +2, Mastery +3) and B rolls 10 + 1 = 11 (Reflex +1): A wins." in play.log
    play = script(blue(**sheet), red(**sheet), mastery_on_defense=True).do(attack(), "Damage", 7, 10, 1)
    assert "B rolls 10 + 4 = 14 (Reflex +1, Mastery +3): B wins." in play.log


@pytest.mark.parametrize(
    ("weapon", "prowess"), [("sword", "Strength +1"), ("rapier", "Awareness +3"), ("bow", "Awareness +3")]
)
def test_the_prowess_fits_the_weapon(weapon, prowess):
    play = script(blue(main_hand=weapon, prowess={"strength": 1, "awareness": 3}), red(), obstructed_by="adjacent")
    assert f"A: {prowess}" in menu.preview(play.fight, attack()).modifiers


def test_a_tie_is_rolled_again():
    play = script(blue(prowess={"strength": 2}), red()).do(attack(), "Damage", 8, 10, 3, 9, 4)
    assert play["A"].hp == 14
    assert "tie at 10, so both roll again" in play.log


@pytest.mark.parametrize(
    ("strength", "reflex", "faces", "loser", "dice"),
    [
        (0, 0, (14, 5), "B", 1),  # a margin of 9
        (0, 0, (15, 5), "B", 2),  # a margin of 10
        (5, 0, (19, 4), "B", 3),  # a margin of 20
        (0, 9, (20, 19), "B", 2),  # a natural 20 wins from behind, and the margin counts as 0
        (9, 0, (1, 2), "A", 2),  # a natural 1 loses from ahead
        (0, 0, (20, 1), "B", 4),  # a margin of 19, the 20 and the 1
        (0, 1, (20, 20), "A", 2),  # both 20: totals decide, and the winner's 20 counts
        (1, 0, (1, 1), "B", 2),  # both 1: totals decide, and the loser's 1 counts
    ],
)
def test_naturals_and_degree(strength, reflex, faces, loser, dice):
    play = script(blue(prowess={"strength": strength}), red(defenses={"reflex": reflex}))
    play.do(attack(), "Damage", *faces, *[2] * dice)
    assert play[loser].hp == 18 - 2 * dice


def test_degree_step_is_a_setting():
    assert script(blue(), red(), degree_step=4).do(attack(), "Damage", 14, 5, 1, 1, 1)["B"].hp == 15


def test_a_degree_adds_a_die_of_the_first_size_or_one_to_flat_damage():
    play = script(blue(main_hand={"damage": "d4+d10+1"}), red()).begin(attack(), "Damage", 15, 5)
    assert sorted(play.question.sides) == [4, 4, 10]
    assert script(blue(main_hand=""), red()).do(attack(), "Damage", 15, 5)["B"].hp == 16


def test_prowess_is_no_damage_bonus_unless_the_setting_says_so():
    for adds, hp in ((False, 14), (True, 11)):
        play = script(blue(prowess={"strength": 3}), red(), prowess_adds_damage=adds)
        assert play.do(attack(), "Damage", 10, 9, 4)["B"].hp == hp


def test_each_source_adds_a_die_and_they_cancel_one_for_one():
    play = script(blue(), red())
    condition(play, "A", "at Advantage")
    condition(play, "B", "floored")
    play.do(attack(), "Damage", 2, 12, 3, 8, 1)
    assert "A rolls 12 (2, 12, 3)" in play.log
    for given in ("blinded", "floored", "at Disadvantage"):
        condition(play, "A", given)
    play.do(attack(), "Damage", 15, 4, 8, 1)
    assert "A rolls 4 (15, 4)" in play.log


@pytest.mark.parametrize(
    ("sheet", "face", "taken"),
    [
        ({"resistance": {"physical": 2}}, 7, 5),
        ({"resistance": {"physical": 2}, "armor": 1}, 7, 4),
        ({"armor": 5}, 7, 4),
        ({"armor": 5, "vulnerability": {"physical": 2}}, 3, 4),
        ({"resistance": {"fire": 5}, "vulnerability": {"cold": 2}}, 7, 7),
    ],
)
def test_resistance_stops_at_half_and_vulnerability_follows(sheet, face, taken):
    assert script(blue(), red(**sheet)).do(attack(), "Damage", 10, 9, face)["B"].hp == 18 - taken


def test_each_emptied_pool_is_a_wound_and_the_excess_carries_on():
    play = script(blue(main_hand={"damage": 21}), red(level=3, defenses={"vigor": 2}))
    assert play["B"].max_hp == 30
    play.do(attack(), "Damage", 10, 9)
    assert play["B"].hp == 9 and not play["B"].down
    assert "B suffers 2 Wounds (2 of 3)." in play.log


def fallen(mercy, **sheet):
    play = script(blue(), red(wounds=1, **sheet), red(9, 4, "C"))
    return play.do(attack(), "Damage", 10, 9, 6, mercy)


def test_the_dying_test_each_round_and_one_failure_kills():
    play = fallen("Leave it dying", burden=2, defenses={"vigor": 0})
    assert conditions(play, "B") == ("dying",)
    play.do(Action("end"), 12).do(Action("end"))
    assert not play["B"].dead
    play.do(Action("end"), 11)
    assert play["B"].dead
    play.do(Action("end")).do(Action("end"))


def test_a_hit_on_the_dying_calls_a_death_test():
    play = fallen("Leave it dying").do(Action(terms.FINISH, 1, option="main"), 9)
    assert play["B"].dead


def test_a_knockout_leaves_it_unconscious_with_no_death_tests():
    play = fallen("Knock it out").do(Action("end")).do(Action("end"))
    assert play.fight.round == 2
    assert conditions(play, "B") == ("unconscious",)


def test_the_gm_can_put_a_fighter_down_and_bring_it_back():
    play = script(blue(), red(), red(5, 0, "C")).do(Action(GM_HP, 1, amount=0))
    assert play["B"].down
    assert not play.do(Action(GM_HP, 1, amount=4))["B"].down


def test_damage_is_open_only_with_a_prepared_weapon_in_reach():
    play = script(blue(main_hand="spear"), red(2, carried=["spear"])).begin(attack())
    assert play.option("Damage with sword").refusal == "A is 4 m away; sword reaches 2 m"
    assert [option.label for option in play.question.options if not option.refusal] == ["Position"]


def test_a_defender_shoots_back_unless_the_setting_forbids_it():
    for shoots in (True, False):
        play = script(blue(main_hand="bow"), red(8, main_hand="bow"), defender_shoots=shoots).begin(attack())
        assert bool(play.option("Damage with bow").refusal) != shoots


def test_a_shield_adds_to_reflex_for_the_response():
    play = script(blue(), red(off_hand="shield")).do(attack(), "Damage", "Reflex behind", 10, 9, 2)
    assert play["A"].hp == 16
    assert play.do(attack(), "Damage", 10, 9, 2)["B"].hp == 16
    assert play.next_round()["B"].response


def test_a_defender_and_its_bot_learn_nothing_of_the_aim():
    caster = blue(off_hand="dagger", gifts=["fire", "mind", "body"], prowess={"strength": 3, "attunement": 1})
    seen = []
    for aim in scene(caster, red()).start().fighters[0].kit.aims:
        play = script(caster, red(gifts=["ward"], defenses={"will": 9})).begin(attack(aim))
        seen.append((play.question, play.log, [play.fight.rules.status(play.fight, play[name]) for name in "AB"]))
    assert len(seen) == 14 and all(each == seen[0] for each in seen)
    assert any(option.best for option in seen[0][0].options)


def test_the_defender_sees_its_chance_against_each_kind_of_attack():
    # Of the 400 pairs of dice, Vigor +2 ties 16, and wins 188 without a natural and 39 with one: 227 in 384.
    play = script(blue(), red(defenses={"vigor": 2})).begin(attack("daze"))
    shown = play.option("Position").preview
    assert shown.odds.figures[0] == ("Win", "50.0%")
    assert play.question.detail.splitlines()[1:] == [
        "If the attack is Damage with sword:",
        "A: Strength +0",
        "B: Reflex +0",
        "Win 59.1% against a Maneuver",
    ]
    assert shown.modifiers == ()
    assert play.go_on("Position").question.detail == "The attack by A calls for Reflex or Vigor."


def test_an_aim_lists_only_the_modifiers_that_are_its_own():
    play = script(blue(armor=2), red(gifts=["fire"], prowess={"attunement": 3})).begin(attack())
    assert play.option("Damage with sword").preview.modifiers == ("A: physical Resistance 2",)
    assert play.option("Magic: fire").preview.modifiers == ("B: Attunement +3",)


def order(faces, sides, **document):
    fighters = [{**blue(n, 0, f"F{n}", burden=n, defenses={"reflex": 1}), "side": side} for n, side in enumerate(sides)]
    session = Session(build_scene({**scene(*fighters).document, **document}), 0, range(len(sides)))
    session.typed = True
    session.step()
    for face in faces:
        session.give_dice([face])
    assert session.question is None
    return session.fight.order


def test_players_test_reflex_against_ten_plus_burden_to_act_first():
    assert order([9, 10], "PXP", players="P") == (0, 1, 2)
    assert order([8, 11], "PXP", players="P") == (2, 1, 0)


def test_otherwise_the_order_is_by_total():
    assert order([3, 5, 4], "PXP") == (1, 2, 0)
    assert order([3, 5, 4], "PXY", players="P") == (1, 2, 0)


def test_a_rest_refills_the_pool_but_mends_no_wound():
    play = script(blue(), red()).do(attack(), "Damage", 10, 9, 8)
    rules = play.fight.rules
    fresh = rules.new_fight(0)
    carrying.carry_over(fresh, fresh.fighters[1], play.fight, play["B"])
    assert fresh.fighters[1].hp == 10
    rules.rest(fresh, SampleTable(), fresh.fighters[1])
    assert fresh.fighters[1].hp == 12


def test_damage_past_the_last_of_18_hp_is_overkill():
    play = script(blue(main_hand={"damage": 25}), red())
    play.do(attack(), "Damage", 12, 8, "Leave")
    assert (play["A"].dealt, play["A"].hp_removed, play["A"].overkill) == (18, 18, 7)

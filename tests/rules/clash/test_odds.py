"""Exact odds, against icepool and against fights that are played."""

import collections

import icepool
import pytest

from simulator.fight import menu, turns
from simulator.fight.tables import SampleTable
from simulator.schema import complete
from tests.rules.clash.kit import attack, blue, red, scene, script

D20 = icepool.d20


def odds(*fighters, **flags):
    built = scene(*fighters)
    fight = built.start()
    return built.system.odds(fight, *fight.fighters[:2], complete(built.system.odds_flags, flags))


def winner(a, bonus_a, b, bonus_b):
    """(whether the attacker wins, the Degree), as the manual words it."""
    mine, theirs = ((a == 20) - (a == 1), a + bonus_a), ((b == 20) - (b == 1), b + bonus_b)
    if mine == theirs:
        return icepool.Reroll
    high, low = max(mine, theirs), min(mine, theirs)
    return mine > theirs, max(high[1] - low[1], 0) // 10 + (high[0] == 1) + (low[0] == -1)


def damage(tests, side, dice, sides, resistance=0, vulnerability=0):
    def dealt(won, degree):
        if won != side:
            return 0
        rolled = dice + degree @ icepool.d(sides)
        return rolled.map(lambda total: max(total - resistance, -(-total // 2)) + vulnerability)

    die = tests.map(dealt, star=True)
    return pytest.approx({str(value): float(die.probability(value)) for value in die.outcomes()}, abs=1e-12)


def test_a_melee_matches_icepool():
    weapon = {"damage": "2d6+1", "skilled": True}
    found = odds(
        blue(level=3, prowess={"strength": 2}, main_hand=weapon, armor=1),
        red(defenses={"reflex": 1}, armor=4, vulnerability={"physical": 1}),
    )
    tests = icepool.map(winner, D20, 4, D20, 1)
    assert found["target_damage"] == damage(tests, True, 2 @ icepool.d6 + 1, 6, 4, 1)
    assert found["attacker_damage"] == damage(tests, False, icepool.d8, 8, 1)


def test_an_obstructed_shot_at_a_shield_matches_icepool():
    found = odds(blue(main_hand="bow", prowess={"awareness": 3}), red(off_hand="shield"), shield=True)
    assert found["target_damage"] == damage(icepool.map(winner, D20.lowest(2), 3, D20, 2), True, icepool.d8, 8)


def test_one_roll_against_several_matches_icepool():
    play = script(blue(gifts=["storm"], prowess={"attunement": 3}), red(4), red(5, 0, "C"))
    shown = menu.preview(play.fight, attack("gift1", others=(2,))).odds.damage
    tests = D20.map(lambda face: icepool.map(winner, face, 3, D20, 0))
    assert {str(value): chance for value, chance in shown} == damage(tests, True, icepool.d6, 6)


def test_the_defenders_options_show_the_odds_of_each_aim():
    play = script(blue(prowess={"strength": 2}), red(gifts=["mind"], prowess={"attunement": 3})).begin(attack())
    for label, bonus, sides in (("Damage", 0, 8), ("Magic", 3, 6)):
        shown = play.option(label).preview.odds
        tests = icepool.map(winner, D20, 2, D20, bonus)
        assert {str(value): chance for value, chance in shown.damage} == damage(tests, True, icepool.d8, 8)
        assert {str(value): chance for value, chance in shown.damage_back} == damage(
            tests, False, icepool.d(sides), sides
        )


def test_the_odds_match_fights_that_are_played():
    fighters = blue(wounds=9, prowess={"strength": 3}, plan="basic"), red(wounds=9, armor=3, plan="basic")
    built, runs = scene(*fighters), 6000
    table = SampleTable(4, built.bot)
    seen = {"target_damage": collections.Counter(), "attacker_damage": collections.Counter()}
    for _ in range(runs):
        fight = built.start()
        fight.actor, fight.fighters[0].actions = 0, 2
        turns.perform(fight, table, attack())
        seen["attacker_damage"][str(fight.fighters[0].taken)] += 1
        seen["target_damage"][str(fight.fighters[1].taken)] += 1
    for key, counts in seen.items():
        for value, chance in odds(*fighters)[key].items():
            assert counts[value] / runs == pytest.approx(chance, abs=4 * (chance / runs) ** 0.5 + 1e-3)


def test_position_is_the_default_where_the_defender_cannot_reach():
    fighters = blue(main_hand="spear"), red(2)
    assert odds(*fighters)["attacker_damage"] == {"0": pytest.approx(1)}
    assert odds(*fighters) == odds(*fighters, reaction="position")
    assert odds(*fighters, reaction="damage") == {
        "legal": False,
        "reason": "B cannot aim for Damage: A is 4 m away; sword reaches 2 m",
    }


def test_a_weapon_is_thrown_only_where_it_must_be():
    assert odds(blue(main_hand="dagger"), red())["target_damage"]["0"] == pytest.approx(0.5)
    assert odds(blue(main_hand="dagger"), red(5))["legal"]
    assert not odds(blue(main_hand="dagger"), red(6))["legal"]


@pytest.mark.parametrize(
    ("other", "flags", "reason"),
    [
        (red(3), {}, "B is 6 m away; sword reaches 2 m"),
        (blue(1, 0, "B"), {}, "B is on the same side"),
        (red(), {"hand": "off"}, "A has no weapon in its off hand"),
        (red(), {"shield": True}, "B has no shield"),
    ],
)
def test_what_the_rules_forbid_is_not_legal(other, flags, reason):
    assert odds(blue(), other, **flags) == {"legal": False, "reason": reason}

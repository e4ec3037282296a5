"""Exact odds against icepool, and against whole attacks that are sampled."""

from collections import Counter

import icepool
import pytest
from icepool import d

from simulator.fight import turns
from simulator.fight.exact import outcomes
from simulator.fight.tables import SampleTable
from simulator.rules.threshold.checks import Rolls
from simulator.schema import complete
from tests.kit import scene
from tests.rules.threshold.common import attack, duel, man, stats


def odds(built, **flags):
    fight = built.start()
    return built.system.odds(fight, *fight.fighters[:2], complete(built.system.odds_flags, flags))


def rank(face, skill):
    return 0 if face > skill else 22 if face == skill else 21 if face == 1 else face


@pytest.mark.parametrize("reaction", ["none", "parry", "evade"])
def test_damage_matches_icepool(reaction):
    """Skill 12 with Disfavor (STR 13 under 16), 2d10 + d4, against armor 4 and skill 12."""
    built = scene(man("A", "Blue", 0, 0, main_hand="greatsword", **stats(str=13)), man("B", "Red", 1, 0, armor=4))

    def blow(first, second, guard):
        face = min(first, second, key=lambda each: rank(each, 12))
        mine, theirs = rank(face, 12), 0 if reaction == "none" else rank(guard, 12)
        if not mine or theirs > mine or min(mine, theirs) > 20:
            return 0
        return 4 @ d(10) + d(4) if face == 12 else 2 @ d(10) + d(4) if face > 4 or face == 1 else 0

    expected = icepool.map(blow, d(20), d(20), d(20))
    wanted = {str(value): float(expected.probability(value)) for value in expected.outcomes()}
    assert odds(built, reaction=reaction)["target_damage"] == pytest.approx(wanted, abs=1e-12)


def test_the_chance_of_a_damaged_weapon_by_hand():
    """The parry wins against 2 to 11 with 9 + 8 + ... + 0 higher faces and 2 criticals each, and 2 x 2 critical
    pairs: 69 of 400. 2d6 is over 9 in 6 of 36."""
    built = scene(man("A", "Blue", 0, 0), man("B", "Red", 1, 0, main_hand="handaxe"))
    assert odds(built, reaction="parry")["weapon_damaged"] == pytest.approx(69 / 400 * 6 / 36)


@pytest.mark.parametrize("reaction", ["parry", "counter", "evade"])
def test_whole_attacks_sample_to_the_exact_odds(reaction):
    plan = [{"when": "always", "do": reaction}]
    built = scene(
        man("A", "Blue", 0, 0, hp=999, plan="basic", armor=2, **stats(con=40)),
        man("B", "Red", 1, 0, hp=999, plan=plan, main_hand={"skill": "knives", "damage": 0}, armor=4, **stats(con=40)),
    )
    table, taken, count = SampleTable(5, built.bot), Counter(), 8000
    for _ in range(count):
        fight = built.start()
        fight.actor, fight.fighters[0].actions, fight.fighters[0].move_left = 0, 1, 10.0
        turns.perform(fight, table, attack())
        taken[str(fight.fighters[1].taken)] += 1
    # A weapon that deals nothing always trades its blow for a Parry.
    exact = odds(built, reaction=reaction, convert=True)["target_damage"]
    for amount, chance in exact.items():
        assert abs(taken[amount] / count - chance) < 4.5 * (chance * (1 - chance) / count) ** 0.5 + 0.004


@pytest.mark.parametrize("favor", [-2, -1, 0, 1])
def test_the_closed_form_of_ignoring_a_condition_matches_rolling_it(favor):
    rolls = Rolls(True)
    roll = rolls.ignoring(rolls.d20(14, favor), 9).roll
    total = sum(roll.weights().values())
    assert {face: ways / total for face, ways in roll.weights().items()} == pytest.approx(outcomes(roll.roll))


def test_the_prompt_shows_the_odds_of_each_reaction():
    """Unopposed, 12 faces of 20 hit. A parry or evade stops 69 of 400."""
    options = duel().begin(attack()).question.options
    hits = {option.label: dict(option.preview.odds.figures)["Hit"] for option in options}
    assert (hits["Take it"], hits["Parry"], hits["Evade"]) == ("60.0%", "42.8%", "42.8%")
    assert sum(option.best for option in options) == 1


def test_forbidden_attacks_and_reactions_are_not_legal():
    built = scene(man("A", "Blue", 0, 0, main_hand="long spear"), man("B", "Red", 2, 0))
    assert odds(built, reaction="parry")["legal"]
    for flags in ({"reaction": "counter"}, {"hand": "off"}, {"reaction": "parry", "parry_with": "off"}):
        assert odds(built, **flags)["legal"] is False
    assert "never down to 0" in odds(built, stunt=9, spend_hp=30)["reason"]
    assert odds(built, stunt=9, spend_hp=2)["stunt_succeeds"] == pytest.approx(6 / 20)  # 8 to 12, and the Ace

import random

import pytest

from simulator.analysis import Build, compare_builds
from simulator.analysis.deciding import StoppingRule
from tests.analysis.kit import brawler, duel


def called_different(rates, most, dice):
    """One comparison of made-up fights, in which each variant wins at its rate."""
    rule, wins, played = StoppingRule(len(rates), most), [0] * len(rates), 0
    for fights in rule.looks:
        for n, sixteenths in enumerate(rates):
            bits = 0
            for place in range(4):
                drawn = dice.getrandbits(fights - played)
                bits = bits | drawn if sixteenths >> place & 1 else bits & drawn
            wins[n] |= bits << played
        played = fights
        leader, *rivals = sorted(wins, key=int.bit_count, reverse=True)
        splits = [((leader & ~rival).bit_count(), (rival & ~leader).bit_count()) for rival in rivals]
        if rule.is_level(splits, fights):
            return rule.is_ahead(splits, fights), fights
    return False, played


@pytest.mark.parametrize("rates", [(8, 8), (1, 1), (8, 8, 8), (12, 12, 4)])
def test_equal_builds_are_called_different_at_most_5_times_in_100(rates):
    dice = random.Random(1)
    assert sum(called_different(rates, 6400, dice)[0] for _ in range(400)) <= 20


def test_a_better_build_is_found_long_before_the_limit():
    dice = random.Random(1)
    runs = [called_different((10, 8), 6400, dice) for _ in range(100)]
    assert all(found for found, _ in runs) and sum(fights for _, fights in runs) / 100 < 640


def test_a_clear_comparison_stops_at_the_first_look():
    builds = [Build(name, brawler("Ann", "Blue", 1, skill=skill)) for name, skill in (("Weak", 2), ("Strong", 18))]
    result = compare_builds([duel()], "Ann", builds, fights=6400, distances=(2, 4), decide=True).run(1)
    assert (result.data["fights"], result.data["best"], result.data["decided"]) == (200, "Strong", True)
    assert [row[0].text for row in result.tables[0].rows] == ["Strong", "Weak"]

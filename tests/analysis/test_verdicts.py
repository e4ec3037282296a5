"""What is said of made-up outcomes, whose truth is known: false alarms, and who is named."""

import random

from simulator.analysis import Rulings, changed_build, compare_builds
from simulator.analysis.tally import Ledger
from simulator.wording import told_apart
from tests.analysis.kit import brawler, duel, row


def builds(names, foes=0):
    made = [changed_build(duel(), "Ann", name, {"hp": hp}) for hp, name in enumerate(names, 1)]
    return compare_builds([duel()], "Ann", made, [brawler(f"Foe {n}", "", 0) for n in range(foes)])


def ledger(wins, fights):
    """`wins` has a number for each arm, with a bit for each fight that it won."""
    made = Ledger(len(wins))
    made.done, made.only = fights, [[(one & ~other).bit_count() for other in wins] for one in wins]
    for tally, won in zip(made.tallies, wins, strict=True):
        tally.fights, tally.counts = fights, {("win", 0): won.bit_count()}
    return made


def by_coin(study, chance, fights=400):
    """The result when a coin settles every fight, so that all builds are equal."""
    return study.describe([ledger([chance.getrandbits(fights) for _ in each.arms], fights) for each in study.batches])


def test_equal_builds_seldom_get_a_warning_of_an_upset():
    study, chance = builds("ABC", foes=8), random.Random(1)
    assert sum(bool(by_coin(study, chance).warnings) for _ in range(150)) <= 0.05 * 150


def test_equal_builds_are_seldom_told_apart_by_one_of_many_rulings():
    study, chance = Rulings(builds("AB")), random.Random(1)
    effects = [{each["effect"] for each in by_coin(study, chance).data["rulings"]} for _ in range(100)]
    assert sum(bool(each & {"decides", "reverses"}) for each in effects) <= 10


def five_builds(as_set, otherwise):
    """Wins in 100 fights as the rulings are set, and under the first other value."""
    study = Rulings(builds("ABCDE"))
    wins = [*as_set, *otherwise, *as_set * (len(study.trials) - 2)]
    return study.describe([ledger([2**count - 1 for count in wins], 100)])


def test_a_reversal_by_a_third_build_is_measured_against_that_build():
    result = five_builds([80, 50, 10, 10, 10], [60, 30, 10, 90, 10])
    assert result.verdict == "The rulings as set put A ahead, but that is reversed by “Contests: lower” (D ahead)."
    assert result.headlines[1].label == "Lead of A over its best rival"
    assert row(result, "rulings", "Contests: lower")["Lead"].value == -0.3
    assert [result.data["rulings"][0][key] for key in ("lead", "rival", "margin")] == [0.3, "D", -0.3]


def test_a_tie_is_not_said_to_be_settled_by_a_build_outside_it():
    result = five_builds([51, 50, 10, 10, 10], [51, 50, 10, 90, 10])
    assert result.verdict == (
        "First place is too close to call as the rulings are set, but not under “Contests: lower” (D ahead)."
    )


def test_labels_that_would_shorten_alike_keep_what_differs():
    labels = ["Apply long spear and axe", "Apply long spear and mace", "Apply long spear", "Bow", "Bow"]
    assert told_apart(labels, lambda text: text[:16]) == ["Apply … and axe", "Apply … and mace", *labels[2:]]
    assert told_apart(["Halberdier", "Halberdiers"], lambda text: text[:6]) == ["1. Hal", "2. Hal"]

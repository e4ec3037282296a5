from fractions import Fraction

import pytest

from simulator.dice import parse
from simulator.errors import InputError
from tests.dice.test_distributions import brute_force, chances, script


@pytest.mark.parametrize(("text", "mean"), [("2d6ro<3", 25 / 3), ("2d6r<=2", 9), ("2d6min3", 8), ("d6r1!", 5)])
def test_worked_means(text, mean):
    assert parse(text).mean() == pytest.approx(mean, abs=1e-12)


@pytest.mark.parametrize("text", ["2d4r2", "2d3r1kh1", "d8ro1min3!", "2d4ro>2max3kl"])
def test_every_way_to_roll_gives_the_counted_odds(text):
    assert brute_force(parse(text)) == chances(parse(text).weights())


def test_a_die_that_keeps_failing_is_settled_among_the_faces_that_stand():
    assert [parse("d6r1r3r4").roll(script(*[3] * 21, pick)) for pick in (1, 2, 3)] == [2, 5, 6]
    assert chances(parse("d6r1r3r4").weights()) == dict.fromkeys((2, 5, 6), Fraction(1, 3))


@pytest.mark.parametrize(
    ("text", "rounds", "value"),
    [
        ("2d6ro<3", [(1, 5), (2,)], 7),
        ("2d6ro<3", [(3, 4)], 7),
        ("2d6r<=2", [(1, 2), (2, 4), (3,)], 7),
        ("2d6min3", [(1, 5)], 8),
        ("3d6ro1!kh2", [(6, 1, 4), (2,), (1,), (3,)], 13),
    ],
)
def test_a_person_is_asked_for_rerolls_only_once_they_are_due(text, rounds, value):
    dice, faces = parse(text), []
    for typed in rounds:
        assert dice.needed(faces) == (6,) * len(typed)
        faces += typed
    assert dice.needed(faces) == () and dice.roll(script(*faces)) == value


def test_huge_dice_have_a_mean_and_a_roll_but_no_distribution():
    assert parse("1000d1000000r<999999").mean() == 999_999_500
    assert parse("1000d1000000r<1000000").roll(script()) == 10**9
    assert not parse("40d6ro<3+20").too_wide and parse("100d100ro1").too_wide
    with pytest.raises(InputError, match="too many outcomes"):
        parse("1000d1000min2").weights()

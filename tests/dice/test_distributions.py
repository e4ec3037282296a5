from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from simulator.dice import Keep, Roll, parse, rolls
from simulator.errors import InputError


def script(*faces):
    """A source that gives these faces and then 1s. Tests cannot subclass Source when it is compiled."""
    source = rolls._Odometer()
    source.faces = list(faces)
    return source


def chances(weights):
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def brute_force(roll):
    return chances(Roll._count(roll))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("20d6+3", 20 @ d(6) + 3),
        ("5d1", icepool.Die([5])),
        ("d20-2d4", d(20) - 2 @ d(4)),
        ("9d10kh4", d(10).highest(9, 4)),
        ("9d10dh2", d(10).lowest(9, 7)),
        ("4dF", 4 @ (d(3) - 2)),
        ("4dFkh2", (d(3) - 2).highest(4, 2)),
        ("(2d6-9)/2", (2 @ d(6) - 9) // 2),
        ("d6*d4", d(6) * d(4)),
        ("d20/d4", d(20) // d(4)),
        ("3d6!", 3 @ d(6).explode(depth=6)),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("2d6r<=2", 2 @ d(6).reroll([1, 2], depth="inf")),
        ("2d6min3", 2 @ d(6).clip(3, None)),
        ("3d8max5+1", 3 @ d(8).clip(None, 5) + 1),
        ("3d8r2r5r>7min4max6", 3 @ d(8).reroll([2, 5, 8], depth="inf").clip(4, 6)),
        ("2d10ro>=9ro1min2", 2 @ d(10).reroll([1, 9, 10], depth=1).clip(2, None)),
        ("2d6r<6", icepool.Die([12])),
        ("d4ro<=4", d(4)),
        ("4d6r1dl1", d(6).reroll([1], depth="inf").highest(4, 3)),
        ("2d20ro1kl", d(20).reroll([1], depth=1).lowest(2, 1)),
        ("30d12ro<4min2kh9", d(12).reroll([1, 2, 3], depth=1).clip(2, None).highest(30, 9)),
        ("2d6r1!", 2 @ d(6).reroll([1], depth="inf").explode(depth=7)),
        ("3d6!ro<3min2kh2", d(6).reroll([1, 2], depth=1).clip(2, None).explode(depth=7).highest(3, 2)),
        ("3d6!kh2", d(6).explode(depth=6).highest(3, 2)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_weights_match_icepool(text, expected):
    dice = parse(text)
    assert chances(dice.weights()) == chances(dict(expected.items()))
    assert list(dice.weights()) == sorted(dice.weights())
    assert (dice.low, dice.high) == (expected.min_outcome(), expected.max_outcome())
    assert dice.mean() == pytest.approx(float(expected.mean()), abs=1e-4)


ATOMS = st.sampled_from(["d4", "2d3", "3", "-2", "2d3kh1", "3d2kl2", "dF", "d2!", "-d3", "2d3ro1", "d4min2max3"])
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner),
        st.builds("({}){}".format, inner, st.sampled_from(["", "/2", "/-3", "/d2"])),
        st.builds("-({})".format, inner),
    ),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(EXPRESSIONS)
def test_rolling_counting_and_spelling_agree(text):
    dice = parse(text)
    assert chances(dice.weights()) == brute_force(dice)
    assert (dice.low, dice.high) == (min(dice.weights()), max(dice.weights()))
    assert dice.span >= len(dice.weights())
    assert dice.mean() == pytest.approx(Roll.mean(dice), abs=0.01)
    assert parse(dice.text).weights() == dice.weights()
    assert parse(dice.doubled().text).weights() == dice.doubled().weights()


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("0123dkhlFromia<=%!+-*/()[] x.", max_size=10))
def test_any_text_is_read_or_refused(text):
    try:
        dice = parse(text)
        assert dice.low <= dice.mean() <= dice.high
    except InputError as error:
        assert error.cause


def test_dice_are_asked_for_in_the_order_written():
    ones = script()
    assert parse("d8+1+2d6").roll(ones) == 4
    assert ones.sides == [8, 6, 6]
    assert parse("2d6!").roll(script(6, 6, 1, 4)) == 17


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (1000, 2), (1000, 6), (1, 1000)])
def test_the_explosion_cap_costs_almost_none_of_the_mean(count, sides):
    rolls_per_die = parse(f"{count}d{sides}!").high // (count * sides)
    capped = count * d(sides).explode(depth=rolls_per_die - 1).mean()
    assert float(capped) == pytest.approx(count * (sides + 1) / 2 * sides / (sides - 1), abs=1e-4)


def test_large_pools_have_a_mean_without_a_distribution():
    assert parse("1000d1000").mean() == 500_500
    assert parse("30d12kh9").mean() == pytest.approx(float(d(12).highest(30, 9).mean()), abs=1e-9)
    assert parse("100d100kh30").mean() + parse("100d100kl70").mean() == pytest.approx(5050)


def test_wide_dice_are_flagged_and_refused():
    assert not any(parse(text).too_wide for text in ("40d6+20", "10d10!", "8d10kh4", "d100x100"))
    for text in ("1000d1000", "100d100kh50", "1000d2!"):
        assert parse(text).too_wide
        with pytest.raises(InputError, match="too many outcomes"):
            parse(text).weights()
    with pytest.raises(InputError, match="too many outcomes"):
        parse("+".join(["2d10000kh1"] * 500)).mean()


@pytest.mark.skipif(not rolls.__file__.endswith(".py"), reason="compiled classes cannot be subclassed")
def test_a_custom_roll_with_paths_of_unequal_length():
    class Custom(Roll):
        def roll(self, source):
            return 0 if source.die(2) == 1 else source.die(3)

    assert Custom("nothing, or a d3").weights() == {0: 3, 1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize("count", [1, 2, 3])
def test_keep_counts_as_it_rolls(count):
    keep = Keep((2, 4, 1, 3), count, "odd dice")
    assert chances(keep.weights()) == brute_force(keep)


def test_keep_takes_the_face_latest_in_its_order():
    assert Keep((2, 4, 1, 3), 3, "odd dice").roll(script(4, 1, 2)) == 1
    assert Keep(tuple(range(1, 21)), 2, "advantage").mean() == 553 / 40
    with pytest.raises(ValueError, match="each face once"):
        Keep((1, 1), 2, "bad")

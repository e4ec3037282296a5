import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from simulator.dice import parse
from simulator.errors import InputError

CASES = json.loads((Path(__file__).parents[1] / "cases" / "dice.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["valid"], ids=lambda case: case["expr"])
def test_valid_cases(case):
    dice = parse(case["expr"])
    assert (dice.low, None if dice.explodes else dice.high) == (case["min"], case["max"])
    assert dice.mean() == pytest.approx(float(Fraction(case["mean"])), abs=1e-12)
    assert parse(dice.text).weights() == dice.weights()


@pytest.mark.parametrize("case", CASES["invalid"], ids=lambda case: case["why"])
def test_invalid_cases(case):
    with pytest.raises(InputError):
        parse(case["expr"])


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("2 d 6", "2d6"),
        ("+1D6", "d6"),
        ("3+d6-1", "d6+2"),
        ("d00", "d100"),
        ("4df+1", "4dF+1"),
        ("4k6k3", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("4d6 dh 1", "4d6kl3"),
        ("2d20KL", "2d20kl1"),
        ("3d6kh3", "3d6"),
        ("2d6ro<3", "2d6ro<=2"),
        ("2D6 RO ≤ 2", "2d6ro<=2"),
        ("2d6ro1ro=2", "2d6ro<=2"),
        ("2d6rr1", "2d6r1"),
        ("4d6rkh3", "4d6r1kh3"),
        ("4d6d1r1", "4d6r1kh3"),
        ("2d6r>4", "2d6r>=5"),
        ("2d6 min 3 + 1", "2d6min3+1"),
        ("2d6ma5mi2x2", "2d6min2max5x2"),
        ("2d6min1max9", "2d6"),
        ("4d6!min2kh3r1", "4d6r1min2!kh3"),
        ("4d6kh3!", "4d6!kh3"),
        ("2к6", "2d6"),
        ("\ufeff٢d٦\t+\u00a01", "2d6+1"),
        ("1d8[fire 1.5] + 1d6 [cold]", "d8+d6"),
        ("8d6 ÷ 2", "8d6/2"),
        ("10-(d4-1)", "-d4+11"),
        ("2X(d8+1)", "2x(d8+1)"),
        ("d6+2*3", "d6+6"),
        ("-7/2", "-4"),
        ("1-d6/2", "-(d6/2)+1"),
    ],
)
def test_spellings(typed, canonical):
    assert parse(typed).text == canonical


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6 d4", "operator"),
        ("2(d6)", "operator"),
        ("2d6²", "not dice notation"),
        ("d6 fire", "square brackets"),
        ("d6 [fire", "not closed"),
        ("d6)", "no opening"),
        ("()", "missing before"),
        ("2d6**2", "missing before"),
        ("d6 radiant", "square brackets"),
        ("d6r<=6", "rerolled for ever"),
        ("d6r<4r>3", "rerolled for ever"),
        ("d6r7", "no face"),
        ("d6ro<1", "leaves out 1 itself"),
        ("d6r1ro2", "both once"),
        ("2d6min8", "for each die"),
        ("d6min4max3", "at least 4"),
        ("d6min6!", "explode for ever"),
        ("d6r<6!", "explode for ever"),
        ("d6r6!", "cannot explode"),
        ("4dFr1", "Fudge dice take no"),
        ("2d6+3ro1", "straight after its dice"),
        ("2d6ro<", "between a reroll and a number"),
        ("0d6", "at least one"),
        ("2d6dl2", "keeps none"),
        ("d6/(d3-2)", "could divide by zero"),
        ("1001d6", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("d1000001", "sides"),
        ("9" * 5000, "larger than"),
        ("d6*1000000*1000000", "can pass"),
        ("(" * 33 + "1" + ")" * 33, "nested"),
        ("d6" + "*1" * 2000, "nested"),
        ("1+" * 6000 + "1", "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_give_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    ("text", "doubled", "extra", "flat"),
    [
        ("2d6+3", "4d6+3", "4d6+3", 3),
        ("4d6kh3", "4d6kh3+4d6kh3", "4d6kh3+2d6", 0),
        ("2x(1d8+1)", "2x(2d8+1)", "2x(d8+1)+2d8", 2),
        ("d8!+d4-1", "2d8!+2d4-1", "d8!+d4+2d8-1", -1),
        ("2d6ro1+1", "4d6ro1+1", "2d6ro1+2d6+1", 1),
        ("4", "4", "6", 4),
        ("1000d2", "2000d2", "1002d2", 0),
    ],
)
def test_derived_expressions(text, doubled, extra, flat):
    dice = parse(text)
    assert (dice.doubled().text, dice.with_extra_dice(2).text, dice.flat_part()) == (doubled, extra, flat)
    assert dice.doubled() is dice.doubled()
    assert dice.with_extra_dice(0) is dice


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1d6x6", "one six-sided die multiplied by 6"),
        ("d6!", "one six-sided die (rolled again and added on 6)"),
        ("2d6ro<3+1", "two six-sided dice (each rerolled once on 2 or less) plus 1"),
        (
            "2d6r1r6min3",
            "two six-sided dice (each rerolled for as long as it shows 1 or 6, then counted as at least 3)",
        ),
        ("4d6d1", "the highest three of four six-sided dice"),
        ("2d20kl-d%", "the lowest of two twenty-sided dice minus one 100-sided die"),
        ("(4dF-1)/2", "(four Fudge dice minus 1) divided by 2, rounded down"),
        ("2-12", "always −10"),
    ],
)
def test_how_it_was_read(text, words):
    assert parse(text).words() == words


def test_plus_gathers_the_bonuses():
    assert parse("d8+3").plus(parse("d6-1")).text == "d8+d6+2"


def test_parsed_dice_are_shared_and_survive_pickling():
    assert parse("2d6 + 1") is parse("2d6 + 1")
    assert pickle.loads(pickle.dumps(parse("2d6 + 1"))) == parse("1+2D6")

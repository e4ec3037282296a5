import pytest

from simulator.dice import ambiguity, parse

RANGES = [
    "2-12",
    "2 – 12",
    "２－１２",
    "1-6+1",
    "(2-8)x10",
    "1-4x10",
    "2-12 [fire]",
    "2-8/2-16",
    "3-3",
    "d6+(1-4)",
    "0-3",
]
CHOICES = ["1d8/1d10", "d8/(d10)", "1W8 / 1W10", "1d8+2/1d10+2", "1d4/1d4/2d6", "1/1d4", "d8/10", "4/5", "1d8+3/5"]
CHOICES += ["1d8/19-20", "1d6/1", "1d8-1d10"]
MEANT = [
    "2d6",
    "7",
    "0",
    "12-2",
    "d20-1d4",
    "d6-d6",
    "1d6-1",
    "1d6+1-2",
    "8d6/2",
    "d6/3",
    "(2d6+3)/2",
    "1d6x6",
    "2-1d4",
]


@pytest.mark.parametrize("text", RANGES + CHOICES)
def test_what_a_stat_block_means_otherwise_is_asked_about(text):
    parse(text)
    question = ambiguity(text)
    assert question.startswith(f'"{text}" looks like a {"range" if text in RANGES else "choice"}')
    assert "which dice are meant?" in question


@pytest.mark.parametrize("text", [*MEANT, "", "2d", "2-12 fire", "1-2" * 5000])
def test_plain_arithmetic_and_unreadable_text_raise_no_question(text):
    assert ambiguity(text) == ""


def test_a_range_that_was_stored_as_its_difference_is_asked_about():
    assert "below zero" in ambiguity("-10")


@pytest.mark.parametrize(("text", "dice"), [("2-12", "2d6"), ("1-8", "1d8"), ("2-7", "1d6+1"), ("3-12", "3d4")])
def test_a_range_comes_with_dice_that_give_it(text, dice):
    assert f"? {dice} gives" in ambiguity(text)

"""Sides and conditions can be told apart on a token."""

import pytest

from simulator import rules
from simulator.side_styles import side_styles
from ui.board.tokens import condition_tag
from ui.setup.edits.fighters import new_side


@pytest.mark.parametrize(
    ("sides", "looks"),
    [
        (("Party", "Raiders", "Wolves"), (0, 1, 2)),
        (("Red", "Blue"), (1, 0)),
        (("Party", "The BLUES", "Gold-hands"), (1, 0, 4)),
        (("Red left", "Red right", "Red and green"), (1, 0, 2)),
        (("Alfred", "Reddish", "Évergreen"), (0, 1, 2)),
        (("Grey", *"abcdefg"), (6, 0, 1, 2, 3, 4, 5, 7)),
    ],
)
def test_a_colour_word_claims_its_look_and_no_two_sides_share_one(sides, looks):
    assert side_styles(sides) == looks


def test_a_new_side_is_named_for_a_colour_that_is_free():
    assert [new_side(sides) for sides in ([], ["Red"], ["Party"], ["Party", "Blue"])] == [
        "Blue",
        "Blue",
        "Red",
        "Green",
    ]


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_no_two_conditions_share_a_tag(key):
    conditions = {*(each.name for each in rules.system(key).conditions), "grappled", "grappling"}
    assert len({condition_tag(each) for each in conditions}) == len(conditions)


def test_a_tag_is_made_of_what_matters_in_a_condition():
    assert [condition_tag(each) for each in ("prone", "hurt in the arm", "4 wounds")] == ["Pr", "Ar", "4W"]

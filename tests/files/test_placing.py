"""Putting new fighters on the map."""

import pytest

from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.placing import add_fighters, unique_names
from tests.kit import fighter, scene

GUARD = {"name": "Guard"}


def added(built, fighters, side=None, near=None):
    document = add_fighters(built.document, built.board, fighters, side, near and built.board.cell(*near))
    assert document["map"] is built.document["map"]
    return build_scene(document).document["fighters"][len(built.entries) :]


@pytest.mark.parametrize(
    ("wanted", "taken", "expected"),
    [
        (["Ann", "Bo"], ["Cur"], ["Ann", "Bo"]),
        (["Guard"] * 3, [], ["Guard 1", "Guard 2", "Guard 3"]),
        (["Guard"], ["GUARD"], ["Guard 2"]),
        (["Guard"], ["Guard 1", "Guard 2"], ["Guard 3"]),
        (["Guard 1", "Guard 2"], ["Guard 1"], ["Guard 3", "Guard 2"]),
        (["x" * 100], ["x" * 100], ["x" * 93 + " 1"]),
    ],
)
def test_numbering(wanted, taken, expected):
    assert unique_names(wanted, taken) == expected


def test_they_fill_their_own_room_before_the_next():
    door = {"kind": "door", "from": [3, 0], "to": [3, 1]}
    built = scene(fighter("Ann", "Blue", 1, 0), rows=["......"], segments=[door])
    new = added(built, [GUARD] * 3, "blue", near=(2, 0))
    assert [(each["side"], each["at"]) for each in new] == [("Blue", [2, 0]), ("Blue", [0, 0]), ("Blue", [3, 0])]


def test_a_large_fighter_finds_room():
    assert added(scene(rows=["..#..", ".#..."]), [{**GUARD, "size": 2}], "Red", near=(0, 0))[0]["at"] == [3, 0]


def test_own_places_and_sides_are_kept_where_they_are_free():
    built = scene(fighter("Ann", "Blue", 0, 0), rows=["..#....."])
    new = added(built, [fighter("Bo", "Blue", 2, 0), fighter("Cur", "Red", 5, 0), GUARD])
    assert [(each["side"], each["at"]) for each in new[:2]] == [("Blue", [1, 0]), ("Red", [5, 0])]
    assert new[2]["side"] == "Green"


def test_a_new_side_starts_apart():
    assert added(scene(fighter("Ann", "Blue", 0, 0), rows=["." * 20]), [GUARD])[0]["at"] == [6, 0]


def test_too_many_are_refused():
    with pytest.raises(InputError, match="no free room"):
        added(scene(rows=[".#"]), [GUARD] * 2)
    with pytest.raises(InputError, match="the limit is 500"):
        added(scene(), [GUARD] * 501)

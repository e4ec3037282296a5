"""One Page Dungeon files."""

import pytest

from simulator.errors import InputError
from tests.files.maps.samples import board_of, dungeon, load, points, walks


def test_rooms_water_and_a_door(tmp_path):
    imported = load(tmp_path, dungeon(water=points((1, 1), (-1, -1), (90, 0)), notes=[{"text": "Gold"}]), "a.json")
    assert imported.name == "Café of Woe"
    assert imported.map["rows"] == ["..#..", ".....", "..#.~"]
    assert imported.map["segments"] == [{"kind": "door", "from": [2.5, 1], "to": [2.5, 2]}]
    assert imported.warnings == ("Made 1 cell of water rough ground.", "Skipped 1 note.")


@pytest.mark.parametrize("kind", range(10))
def test_which_doorways_are_shut(tmp_path, kind):
    board = board_of(load(tmp_path, dungeon(doors=[{"x": -1, "y": 0, "type": kind}])))
    assert walks(board, (0, 0), (4, 0), doors_open=True)
    assert walks(board, (0, 0), (4, 0), doors_open=False) is (kind in (0, 2, 3, 8, 9))


def test_a_column_blocks_only_the_diagonals_through_its_corner(tmp_path):
    board = board_of(load(tmp_path, dungeon(columns=points((-2, 0), (0.5, 0.5)))))
    assert [board.xy(step.to) for step in board.steps(0, 1)] == [(1, 0), (0, 1)]
    assert len(board.segments) == 5


@pytest.mark.parametrize(
    ("rects", "message"),
    [
        ([], "rects: the dungeon has no rooms"),
        ([{"x": 0, "y": 0, "w": 900_000, "h": 900_000}], "limit of 256×256"),
        ([{"x": 0, "y": 0, "w": 2}], r"rects\[0\].h: missing"),
        ([{"x": 0.5, "y": 0, "w": 2, "h": 1}], r"rects\[0\].x: expected a whole number"),
        ([{"x": 0, "y": 0, "w": -2, "h": 1}], r"rects\[0\].w: .* negative"),
    ],
)
def test_faults_are_named(tmp_path, rects, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, dungeon(rects=rects))

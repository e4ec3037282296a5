"""Rooms stay sealed and doorways can be walked."""

import math
import random

import pytest

from tests.files.maps.samples import board_of, load, vtt, walks


def parted(x, first, last):
    """A wall down the map with a door in it."""
    return vtt([[(x, 0), (x, first)], [(x, last), (x, 6)]], [[(x, first), (x, last)]])


@pytest.mark.parametrize(
    ("content", "note"),
    [
        pytest.param(parted(3, 2.6, 2.9), "Widened 1 door", id="narrow"),
        pytest.param(parted(3.5, 2.5, 3.5), "Widened 1 door", id="jambs on centres"),
        pytest.param(parted(3.5, 2, 3), "The file has no", id="through a centre"),
        pytest.param(vtt([[(3, 0), (3, 6)]], [[(3.3, 2), (3.3, 3)]]), None, id="beside a wall"),
        pytest.param(vtt([[(3.2, 0), (3.2, 6)]], [[(3.22, 2), (3.22, 3)]]), "Removed the wall", id="on a wall"),
        pytest.param(
            vtt([[(3, 0), (3, 1.45)], [(3, 1.55), (3, 4)], [(3, 5), (3, 6)]], [[(3, 4), (3, 5)]]),
            "Closed 1 hairline gap",
            id="gap",
        ),
    ],
)
def test_the_door_is_the_only_way_across(tmp_path, content, note):
    imported = load(tmp_path, content)
    board = board_of(imported)
    assert imported.doors == 1
    assert not walks(board, (0, 0), (5, 5), doors_open=False)
    assert walks(board, (0, 0), (5, 5), doors_open=True) is (note is not None)
    assert note is None or any(warning.startswith(note) for warning in imported.warnings)


def test_a_real_opening_is_left_open(tmp_path):
    imported = load(tmp_path, vtt([[(3, 0), (3, 2.3)], [(3, 2.7), (3, 6)]]))
    assert walks(board_of(imported), (0, 0), (5, 5), doors_open=False)


def test_a_door_that_cannot_be_mended_is_reported(tmp_path):
    imported = load(tmp_path, vtt([[(0, 2.6), (6, 2.6)], [(0, 2.9), (6, 2.9)]], [[(3, 2.6), (3, 2.9)]]))
    assert "No fighter can step through 1 door, at (3, 2)." in imported.warnings


@pytest.mark.parametrize("seed", range(40))
def test_a_round_tower_with_a_narrow_door(tmp_path, seed):
    rng = random.Random(seed)
    x, y, radius, turn = rng.uniform(4.5, 5.5), rng.uniform(4.5, 5.5), rng.uniform(2, 3), rng.uniform(0, math.tau)
    angles = [turn + i * math.tau / 50 for i in range(50)]
    ring = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    door = [(px + rng.uniform(-0.02, 0.02), py + rng.uniform(-0.02, 0.02)) for px, py in (ring[0], ring[-1])]
    board = board_of(load(tmp_path, vtt([ring], [door], (10, 10))))
    assert walks(board, (5, 5), (0, 0), doors_open=True)
    assert not walks(board, (5, 5), (0, 0), doors_open=False)

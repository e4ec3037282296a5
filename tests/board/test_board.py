"""Regions, and whether two fighters can ever meet."""

import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.board import CLEAR, LOW, Board, Segment
from tests.board import twin


def walkable(board, cell, size):
    found = [cell]
    for here in found:
        found.extend(step.to for step in board.steps(here, size) if step.to not in found)
    return found


def test_a_narrow_gap_joins_regions_for_small_fighters_only():
    board = Board(["..#..", "....."])
    assert board.region(0, 1) == board.region(4, 1)
    assert [board.region(cell, 2) for cell in range(5)] == [0, -1, -1, 3, -1]
    assert board.region_cells(3, 2) == (3,)
    assert board.region_cells(-1, 2) == ()


@pytest.mark.parametrize(
    ("row", "reach", "past_low", "meets"),
    [
        (".....", 2.0, False, True),
        (".....", 1.0, False, False),
        ("..#..", 100.0, True, False),
        ("..=..", 2.0, False, False),
        ("..=..", 4.0, True, True),
        (".===.", 6.0, True, False),
        (".=======.", 16.0, True, True),
    ],
)
def test_meeting_along_a_row(row, reach, past_low, meets):
    assert Board([row]).can_meet(0, 1, len(row) - 1, 1, reach, past_low) is meets


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(twin.maps(7, 9), st.randoms(use_true_random=True))
def test_meeting_agrees_with_trying_every_pair(plan, rng):
    board = Board(plan[0], 2.0, rng.choice(["equal", "euclidean"]), plan[1])
    for size, reach in product((1, 2), (2.0, 4.0, 30.0)):
        a, b = rng.sample(range(49), 2)
        if board.fits(a, size, 0) and board.fits(b, 1, 0):
            assert board.region_cells(board.region(a, size), size) == tuple(sorted(walkable(board, a, size)))
            own = {cell for at in walkable(board, a, size) for cell in board.footprint(at, size)}
            worst = LOW if reach > 2 else CLEAR
            pairs = product(own, walkable(board, b, 1))
            meets = any(0 < board.distance(*p) <= reach and board.line(*p, 0).obstacle <= worst for p in pairs)
            assert board.can_meet(a, size, b, 1, reach, reach > 2) is meets


@pytest.mark.parametrize(("kind", "meets"), [("wall", False), ("low", True), ("door", True)])
def test_archers_in_two_large_halls(kind, meets):
    board = Board(["." * 60] * 60, segments=[Segment(30.2, 0, 30.2, 60, kind)])
    assert board.can_meet(0, 1, 59, 1, 200.0, True) is meets


def test_a_board_survives_pickling():
    board = pickle.loads(pickle.dumps(Board([".~"], 1.0, "manhattan", [Segment(1, 0, 1, 1, "door")])))
    assert (board.rows, board.span(1, 1), board.shut) == ((".~",), 2.0, 1)

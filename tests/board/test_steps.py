"""Steps, room for large fighters, and doors."""

import pytest
from hypothesis import given, settings

from simulator.board import CLEAR, Board, Segment
from tests.board import twin


def step(board, start, end, size=1):
    return next((s for s in board.steps(board.cell(*start), size) if s.to == board.cell(*end)), None)


@pytest.mark.parametrize(
    ("diagonal", "cost", "odd_cost"),
    [("equal", 2, 2), ("alternating", 2, 4), ("euclidean", 8**0.5, 8**0.5), ("manhattan", 4, 4)],
)
def test_the_cost_of_a_diagonal_step(diagonal, cost, odd_cost):
    board = Board(["..", ".~"], 2.0, diagonal)
    into, out = step(board, (0, 0), (1, 1)), step(board, (1, 1), (0, 0))
    assert (out.cost, out.odd_cost, into.cost, into.odd_cost) == pytest.approx((cost, odd_cost, 2 * cost, 2 * odd_cost))
    assert (into.rough, out.rough, out.diagonal) == (True, False, True)


def test_a_large_fighter_pays_only_for_newly_entered_rough_ground():
    board = Board([".~..", "...~"])
    first, second = step(board, (0, 0), (1, 0), 2), step(board, (1, 0), (2, 0), 2)
    assert (first.entered, first.cost, second.entered, second.cost) == ((2, 6), 2, (3, 7), 4)


def test_a_footprint_may_touch_a_segment_but_not_hold_one():
    board = Board(["....."] * 2, segments=[Segment(2, 0, 2, 1, "low"), Segment(4, 0, 4, 2, "door")])
    assert [board.fits(x, 2, 1) for x in range(5)] == [True, False, True, False, False]
    assert board.fits(3, 2, 0)
    assert step(board, (2, 0), (3, 0), 2).doors == 1


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(twin.maps())
def test_steps_are_the_clear_lines_into_room_enough(plan):
    board = Board(plan[0], segments=plan[1])
    for size in (1, 2):
        for cell in (cell for cell in range(25) if board.fits(cell, size, 0)):

            def passes(to, shut, cell=cell, size=size):
                pairs = zip(board.footprint(cell, size), board.footprint(to, size), strict=True)
                return board.fits(to, size, shut) and all(board.line(*p, shut).obstacle == CLEAR for p in pairs)

            assert [s.to for s in board.steps(cell, size)] == [to for to in board.neighbours(cell) if passes(to, 0)]
            for s in board.steps(cell, size):
                assert passes(s.to, board.shut & ~s.doors)
                assert not s.doors or not passes(s.to, s.doors)
    for door in range(len(board.doors)):
        assert board.door_cells(door) == tuple(cell for cell in range(25) if door in board.doors_near(cell))


def test_a_door_is_worked_from_both_sides():
    board = Board([".#..", "....", "..#.", "...."], segments=[Segment(2, 1, 2, 2, "door")])
    assert [board.xy(cell) for cell in board.door_cells(0)] == [(2, 0), (1, 1), (2, 1), (1, 2)]


def test_a_door_is_not_worked_through_a_wall():
    board = Board(["..."], segments=[Segment(0.9, 0, 0.9, 1, "wall"), Segment(1.1, 0, 1.1, 1, "door")])
    assert board.door_cells(0) == (1,)


def test_a_door_through_a_centre_can_be_walked_through():
    board = Board(["#.#"] * 3, segments=[Segment(1, 1.5, 2, 1.5, "door")])
    assert (step(board, (1, 0), (1, 1)).doors, step(board, (1, 1), (1, 2)).doors) == (1, 0)
    assert board.door_cells(0) == (1, 4)

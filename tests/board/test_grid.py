"""Distances and footprints."""

from itertools import product

import pytest

from simulator.board import DIAGONALS, Board

FIELD = ["." * 9] * 9


@pytest.mark.parametrize(
    ("diagonal", "metres", "within_4_m"),
    [("equal", 6, 24), ("alternating", 8, 20), ("euclidean", 8.49, 12), ("manhattan", 12, 12)],
)
def test_the_table_of_diagonal_rules(diagonal, metres, within_4_m):
    board = Board(FIELD, 2.0, diagonal)
    assert board.distance(0, board.cell(3, 3)) == pytest.approx(metres, abs=0.005)
    distances = [board.distance(40, cell) for cell in board.around(40, 4.0)]
    assert len(distances) == within_4_m
    assert distances == sorted(distances)


@pytest.mark.parametrize(("reach", "cells"), [(2, 12), (4, 32)])
def test_the_cells_that_an_ogre_threatens(reach, cells):
    board = Board(FIELD)
    assert sum(0 < board.gap(30, 2, cell, 1) <= reach for cell in range(81)) == cells


@pytest.mark.parametrize("diagonal", DIAGONALS)
def test_gap_is_the_distance_of_the_nearest_pair(diagonal):
    board = Board(FIELD, 1.5, diagonal)
    for size_a, size_b, b in product((1, 2, 3), (1, 4), range(81)):
        if pairs := list(product(board.footprint(30, size_a), board.footprint(b, size_b))):
            assert board.gap(30, size_a, b, size_b) == min(board.distance(*pair) for pair in pairs)


def test_nothing_wraps_round_the_edge():
    board = Board(["..."] * 3)
    assert board.footprint(2, 2) == ()
    assert board.footprint(4, 2) == (4, 5, 7, 8)
    assert board.neighbours(2) == (5, 4, 1)
    assert set(board.around(2, 2.0)) == {1, 4, 5}
    assert len(board.around(2, float("inf"))) == 8


def test_float_noise_does_not_shorten_a_reach():
    assert Board(["...."], 1.1).around(0, 3.3) == (1, 2, 3)

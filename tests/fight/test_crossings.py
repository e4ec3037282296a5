"""Where a line meets what it passes, and why a cell is out of reach."""

import itertools

import pytest

from simulator.fight.crossings import crossings
from simulator.fight.overlays import why_out_of_reach
from simulator.fight.reach import reach_cells
from tests.kit import fighter, scene

SPEAR = {"main_hand": "long spear"}


def met(start, end, *fighters, **ground):
    fight = scene(*fighters, **ground).start()
    found = crossings(fight, fight.board.cell(*start), fight.board.cell(*end))
    return [(pytest.approx(each.share), each.name) for each in found]


def test_fighters_and_barriers_are_met_where_the_line_enters_them():
    ends = fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 4, 0)
    assert met((0, 0), (4, 0), *ends, fighter("Bo", "Blue", 3, 0), rows=[".=..."]) == [
        (0.5 / 4, "a low barrier"),
        (2.5 / 4, "Bo"),
    ]


@pytest.mark.parametrize(("open", "expected"), [(False, [(1.5 / 4, "a wall")]), (True, [])])
def test_a_door_is_met_only_while_it_is_shut(open, expected):
    door = {"kind": "door", "from": [2, 0], "to": [2, 3], "open": open}
    assert met((0, 0), (4, 2), segments=[door]) == expected


def test_a_closed_corner_is_met_at_the_corner():
    assert met((0, 0), (2, 2), rows=[".#.", "#..", "..."]) == [(0.25, "a wall")]
    assert met((0, 0), (2, 2), rows=[".#.", "...", "..."]) == []


@pytest.mark.parametrize(("size", "past"), list(itertools.product((1, 2), (True, False))))
def test_every_open_cell_within_distance_is_in_reach_or_has_a_reason(size, past):
    rows = [".......", "..#....", ".......", "..=....", ".......", "......."]
    others = fighter("Bo", "Blue", 3, 1), fighter("Orc", "Red", 5, 2)
    fight = scene(fighter("Ann", "Blue", 3, 2, size=size, **SPEAR), *others, rows=rows, reach_past=past).start()
    me, board = fight.fighters[0], fight.board
    near = {cell for cell in range(42) if 0 < board.gap(me.cell, size, cell, 1) <= 4 and board.fits(cell, 1, 0)}
    why = {cell: marks[0] for cell in range(42) if (marks := why_out_of_reach(fight, me, cell))}
    assert why and why.keys() == near - reach_cells(fight, me, me.reach, me.mode).keys()
    for mark in why.values():
        assert {each.name for each in crossings(fight, mark.cell, mark.to)} & set(mark.stops)

"""The short cuts that make bots quick, against the slow and sure ways."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.board import DIAGONALS, WALL, Board
from simulator.bots import detours, walking
from simulator.fight import reach
from simulator.fight.paths import path_cost
from tests.kit import scene
from tests.rules.threshold.common import man

ROWS = st.lists(st.text(".....~=#", min_size=7, max_size=7), min_size=6, max_size=6)


def cells(fight, path):
    return [fight.board.xy(cell) for cell in path]


def against_a_line(luck):
    """A stands behind four allies, who fill every cell in front of and beside two enemies."""
    allies = [man(f"Ally {y}", "Blue", 3, y) for y in range(3)] + [man("Ally 3", "Blue", 4, 2)]
    fight = scene(man("A", "Blue", 1, 0), *allies, man("B", "Red", 4, 0), man("C", "Red", 4, 1)).start()
    fight.luck = luck
    return fight, fight.fighters[0]


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (5, 1), (4, 3)])
def test_the_table_of_squares_holds_every_pair(width, height):
    board = Board(["." * width] * height)
    squares = board.measure()
    for a in range(width * height):
        for b in range(width * height):
            assert (
                squares[board.spots[a] - board.spots[b]]
                == (a % width - b % width) ** 2 + (a // width - b // width) ** 2
            )


@given(
    ROWS, st.sampled_from(DIAGONALS), st.lists(st.sampled_from([2.0, 3.0, 4.0, 6.0, 8.0, 12.0]), min_size=1, max_size=3)
)
def test_zones_agree_with_the_board_in_any_order_of_reaches(rows, diagonal, reaches):
    fight = scene(man("A", "Blue", 0, 0), rows=["." + rows[0][1:], *rows[1:]], diagonal=diagonal).start()
    board, me = fight.board, fight.fighters[0]
    for metres in reaches:
        for start in (0, 17, 24):
            for end in set(range(42)) - {start}:
                obstacle = board.line(start, end, 0).obstacle
                expected = reach.PAST if obstacle else reach.DIRECT
                if obstacle == WALL or board.distance(start, end) > metres + 1e-9:
                    expected = reach.NO
                assert reach.between(fight, me, start, metres, reach.LONG, end, 1, None) == expected


@pytest.mark.parametrize("luck", range(4))
def test_flanking_and_flooding_find_the_end_of_a_line(luck):
    fight, me = against_a_line(luck)
    barred = [fight.board.cell(x, 0) for x in (2, 3, 4)]
    flooded = detours.flood(fight, me, 2.0, reach.SHORT)
    assert len(flooded) == 4  # Four columns east, to (5, 1) or (5, 2), by way of the ally at (4, 2).
    for path in (flooded, detours.flank(fight, me, barred, 2.0, reach.SHORT, 12)):
        assert cells(fight, path)[-1] in [(5, 1), (5, 2)]
        assert path_cost(fight, me, path) <= 10


def test_no_way_is_found_to_an_enemy_who_is_shut_in():
    rows = ("....#",)
    fight = scene(man("A", "Blue", 0, 0), man("Ally", "Blue", 2, 0), man("B", "Red", 3, 0), rows=rows).start()
    me = fight.fighters[0]
    assert detours.flood(fight, me, 2.0, reach.SHORT) == ()
    assert detours.flank(fight, me, [1, 2, 3], 2.0, reach.SHORT, 12) == ()


@pytest.mark.parametrize("luck", range(2))
def test_a_bot_steps_out_of_a_column_of_allies(luck):
    column = [man(f"Ally {x}", "Blue", x, 2) for x in (1, 2, 3)]
    fight = scene(man("A", "Blue", 0, 2), *column, man("B", "Red", 7, 2)).start()
    fight.luck = luck
    me = fight.fighters[0]
    action = walking.close_in(fight, me, fight.fighters[-1], 2.0, reach.SHORT, 4.0, 4.0)
    assert cells(fight, action.path)[-1] in [(2, 1), (2, 3)]
    assert path_cost(fight, me, action.path) == 4

"""Lines: the corner rule, segments and their joints, and agreement with an exact twin."""

import math
import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.board import CLEAR, FLOOR, LOW, WALL, Board, Segment
from tests.board import twin

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)
OPEN = ["...."] * 4


def wall(*ends):
    return Segment(*ends, "wall")


def door(*ends):
    return Segment(*ends, "door")


@QUICK
@given(twin.maps(), st.randoms(use_true_random=True))
def test_lines_agree_with_the_exact_twin(plan, rng):
    rows, segments = plan
    board = Board(rows, segments=segments)
    shut = rng.randrange(1 << len(board.doors))
    standing = [s for s in segments if s.kind != "door"] + [d for i, d in enumerate(board.doors) if shut >> i & 1]
    free = [c for c in range(25) if not any(twin.lies_on(twin.centre(board.xy(c)), s) for s in segments)]
    for _ in range(8):
        a, b = rng.sample(free, 2)
        line = board.line(a, b, shut)
        assert ([board.xy(c) for c in line.cells], line.obstacle) == twin.line(rows, standing, board.xy(a), board.xy(b))


@QUICK
@given(twin.maps(), st.randoms(use_true_random=True))
def test_lines_are_symmetric_and_ignore_float_noise(plan, rng):
    rows, segments = plan
    segments = [s for s in segments if (s.x1, s.y1) != (s.x2, s.y2)]
    noisy = [Segment(*(v + rng.uniform(-2e-6, 2e-6) for v in (s.x1, s.y1, s.x2, s.y2)), s.kind) for s in segments]
    board, shaken = Board(rows, segments=segments), Board(rows, segments=noisy)
    for a, b in combinations(range(25), 2):
        there, back = board.line(a, b, board.shut), shaken.line(b, a, board.shut)
        assert (there.cells, there.obstacle) == (back.cells[::-1], back.obstacle)


@pytest.mark.parametrize("seed", range(60))
def test_nothing_leaks_out_of_a_ring_of_walls_and_doors(seed):
    rng = random.Random(seed)
    points = {(rng.randint(0, 12) / 2, rng.randint(0, 12) / 2) for _ in range(8)} | {(1, 1), (5, 1), (5, 5), (1, 5)}
    ring = sorted(points, key=lambda p: math.atan2(p[1] - 3.01, p[0] - 3.003))
    sides = list(zip(ring, ring[1:] + ring[:1], strict=True))
    board = Board(["......"] * 6, segments=[Segment(*p, *q, rng.choice(["wall", "door"])) for p, q in sides])

    def within(cell):
        x, y = board.xs[cell] + 0.5001, board.ys[cell] + 0.5000618
        cuts = [p[0] + (y - p[1]) / (q[1] - p[1]) * (q[0] - p[0]) for p, q in sides if (p[1] > y) != (q[1] > y)]
        return sum(cut > x for cut in cuts) % 2

    floor = [cell for cell in range(36) if board.terrain[cell] == FLOOR]
    pairs = [(a, b) for a, b in combinations(floor, 2) if within(a) != within(b)]
    assert pairs
    assert [pair for pair in pairs if board.line(*pair, board.shut).obstacle != WALL] == []


@pytest.mark.parametrize(
    ("sides", "obstacle"), [("##", WALL), ("#=", LOW), ("==", LOW), ("#.", CLEAR), ("~=", CLEAR), ("~~", CLEAR)]
)
def test_a_corner_blocks_as_its_more_open_side(sides, obstacle):
    assert Board(["." + sides[0], sides[1] + "."]).line(0, 3, 0).obstacle == obstacle


@pytest.mark.parametrize(
    ("segments", "obstacle"),
    [
        pytest.param([wall(2, 0, 2, 2)], CLEAR, id="free end"),
        pytest.param([wall(2, 0, 2, 2), wall(2, 2, 4, 2)], CLEAR, id="outer corner"),
        pytest.param([wall(2, 0, 2, 2), wall(2, 2, 2, 4)], WALL, id="joint"),
        pytest.param([wall(2, 0, 2, 2), wall(0, 2, 2, 2)], WALL, id="inner corner"),
        pytest.param([wall(2, 0, 2, 2), wall(0, 2, 4, 2)], WALL, id="T"),
        pytest.param([wall(2, 0, 2, 2), door(2, 2, 2, 3)], WALL, id="door and wall"),
        pytest.param([wall(2, 0, 2, 2), Segment(2, 2, 2, 3, "low")], LOW, id="window and wall"),
        pytest.param([wall(1.8, 1.8, 2.2, 2.2)], WALL, id="along a wall"),
        pytest.param([wall(2, 2, 2, 2)], CLEAR, id="no length"),
    ],
)
def test_a_diagonal_through_the_ends_of_segments(segments, obstacle):
    board = Board(OPEN, segments=segments)
    assert board.line(board.cell(1, 1), board.cell(2, 2), board.shut).obstacle == obstacle


def test_a_segment_that_ends_on_a_wall_cell_makes_a_joint():
    assert Board([".#", ".."], segments=[wall(1, 1, 1, 2)]).line(0, 3, 0).obstacle == WALL
    assert Board([".#", ".."], segments=[wall(1, 1, 1, 0)]).line(0, 3, 0).obstacle == CLEAR


def test_a_line_names_the_first_shut_door():
    board = Board(["...."], segments=[door(1, 0, 1, 1), door(3, 0, 3, 1), Segment(2, 0, 2, 1, "door", True)])
    assert board.shut == 0b011
    assert [board.line(0, 3, shut).door for shut in (0b011, 0b010, 0b110, 0)] == [0, 1, 2, -1]
    assert board.line(3, 0, 0b011).door == 1


def test_a_centre_on_a_segment():
    board = Board(["..."] * 3, segments=[wall(0, 0.5, 1, 0.5), Segment(1, 0.5, 2, 0.5, "low"), door(0, 1.5, 3, 1.5)])
    assert board.terrain[:4] == [WALL, LOW, FLOOR, FLOOR]
    assert [board.line(5, to, 1).obstacle for to in (2, 8, 4)] == [WALL, CLEAR, CLEAR]


@pytest.mark.parametrize("kind", ["wall", "low"])
def test_the_rest_of_a_cell_with_a_segment_on_its_centre_blocks_nothing(kind):
    board = Board(OPEN, segments=[Segment(1.5, 0.5, 1.5, 0, kind)])
    assert not board.fits(1, 1, 0)
    assert board.line(0, board.cell(2, 1), 0).cells == (1, 5)
    assert board.line(0, board.cell(2, 1), 0).obstacle == CLEAR
    assert board.line(0, 2, 0).obstacle == CLEAR  # It grazes the free end.
    assert board.flight(0, 2, 4, 0) == (0, 1, 2) and board.flight(0, 2, 2, 0) == (0,)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_corridor_at_45_degrees_can_be_walked_and_not_left(mirrored):
    def x(at):
        return 6 - at if mirrored else at

    board = Board(["......"] * 6, segments=[wall(x(1), 0, x(6), 5), wall(x(0), 1, x(5), 6)])
    corridor = tuple(board.cell(5 - n if mirrored else n, n) for n in range(6))
    assert board.region_cells(board.region(corridor[0], 1), 1) == corridor
    assert board.line(corridor[0], corridor[5], 0).obstacle == CLEAR
    assert board.flight(board.cell(0, 2), 2, 10, 0) in [(12,), (12, 13)]


def test_a_long_segment_is_found_far_from_its_ends():
    board = Board(["." * 40] * 40, segments=[wall(10.2, -5, 30.2, 45)])
    assert board.line(board.cell(19, 20), board.cell(21, 20), 0).obstacle == WALL

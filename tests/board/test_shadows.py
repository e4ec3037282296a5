"""The shortcut for missiles gives what drawing every line gives."""

import random

import pytest

from simulator.board import DIAGONALS, LOW, WALL, Board, Segment
from simulator.board.shadows import in_range


@pytest.mark.parametrize("seed", range(30))
def test_shadows_agree_with_lines(seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices(".~=#", (40, 2, 1, 2), k=24)) for _ in range(18)]
    segments = []
    for _ in range(dice.randrange(14)):
        x, y, dx, dy = (dice.randrange(36) / 2 if seed % 2 else dice.uniform(0, 18) for _ in range(4))
        segments.append(Segment(x, y, x + dx // 3 - 2, y + dy // 3 - 2, dice.choice(("wall", "low", "door"))))
    board = Board(rows, dice.choice((1.0, 2.0)), dice.choice(DIAGONALS), segments)
    for cell in dice.sample([cell for cell, kind in enumerate(board.terrain) if kind < LOW], 4):
        shut, metres = dice.randrange(1 << len(board.doors)), dice.choice((9.0, 20.0, 100.0))
        lines = {other: board.line(cell, other, shut).obstacle for other in board.around(cell, metres)}
        expected = {other: kind for other, kind in lines.items() if kind != WALL and board.terrain[other] < LOW}
        assert in_range(board, cell, metres, shut) == expected

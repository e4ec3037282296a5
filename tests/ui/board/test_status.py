import pytest
from PySide6.QtCore import QRectF

from tests.ui.board.hands import middle, move, patch
from ui.board.status import place
from ui.board.tools import Tool

WINDOW = QRectF(0, 0, 600, 400)
LINES = ["Click to move here", "4, 2  ·  Pike (16/16)"]
LONG = ["Click to move here", "4, 2  ·  " + "a raider who has a very long name " * 3]


def words(plates):
    return [" ".join(plate.rows).split() for plate in plates]


@pytest.mark.parametrize(
    ("lines", "ground", "rows"),
    [
        pytest.param(LINES, QRectF(14, 50, 572, 300), 2, id="stacked below"),
        pytest.param(LINES, QRectF(14, 6, 572, 372), 1, id="side by side below"),
        pytest.param(LONG, QRectF(150, 6, 300, 372), 2, id="wrapped on the left"),
        pytest.param(LINES, QRectF(-200, -50, 690, 900), 2, id="wrapped on the right"),
    ],
)
def test_hints_keep_off_the_map_and_each_other_and_lose_no_word(qapp, lines, ground, rows):
    first, second = plates = place(lines, WINDOW, ground)
    assert all(WINDOW.contains(rect) and not rect.intersects(ground) for rect, _ in plates)
    assert not first.rect.intersects(second.rect) and len({rect.top() for rect, _ in plates}) == rows
    assert words(plates) == [line.split() for line in lines]


def test_with_no_room_they_lie_on_the_map_away_from_the_pointer(qapp):
    ground = WINDOW.adjusted(-50, -50, 50, 50)
    assert all(WINDOW.contains(rect) and rect.top() > 350 for rect, _ in place(LONG, WINDOW, ground))
    assert all(WINDOW.contains(rect) and rect.bottom() < 50 for rect, _ in place(LONG, WINDOW, ground, True))


@pytest.mark.parametrize("size", [(628, 428), (650, 385), (900, 300), (500, 500)])
def test_a_fitted_map_shows_its_bottom_left_cells_beside_the_hints(board, size):
    class Hinting(Tool):
        def status(self):
            return "Click to move here"

    board.resize(*size)
    corner = [(x, y) for x in range(4) for y in (6, 7)]
    before, whole = [patch(board, x, y) for x, y in corner], board.grab().toImage()
    board.set_tool(Hinting())
    assert board.grab().toImage() != whole
    move(board, middle(board, 8, 2))
    assert [patch(board, x, y) for x, y in corner] == before

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from tests.kit import scene
from tests.ui.board.hands import drag, middle, move, wheel
from ui.board.tools import Tool

LEFT, MIDDLE, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.RightButton
Key = Qt.Key


class Recorder(Tool):
    def __init__(self):
        self.calls = []
        for name in ("press", "drag", "release", "click", "double_click", "context"):
            setattr(self, name, lambda at, name=name: self.note(name, at))

    def note(self, name, at):
        self.calls.append((name, at.cell))
        self.last = at

    def cancel(self):
        self.calls.append(("cancel", None))


@pytest.fixture
def tool(board):
    tool = Recorder()
    board.set_tool(tool)
    return tool


def test_a_click_reaches_the_tool_with_its_cell_and_position(qtbot, board, tool):
    qtbot.mouseClick(board, LEFT, pos=board.point_at(3.2, 1.8))
    assert tool.calls == [("press", 15), ("release", 15), ("click", 15)]
    assert (tool.last.x, tool.last.y) == pytest.approx((3.2, 1.8), abs=0.03)


def test_a_drag_and_a_press_off_the_map_are_no_clicks(qtbot, board, tool):
    drag(qtbot, board, middle(board, 0, 0), middle(board, 2, 0))
    qtbot.mouseClick(board, LEFT, pos=QPoint(2, 2))
    assert tool.calls == [("press", 0), ("drag", 2), ("release", 2), ("press", -1), ("release", -1)]


def test_escape_cancels_a_drag(qtbot, board, tool):
    qtbot.mousePress(board, LEFT, pos=middle(board, 1, 0))
    qtbot.keyClick(board, Key.Key_Escape)
    qtbot.mouseRelease(board, LEFT, pos=middle(board, 1, 0))
    assert tool.calls == [("press", 1), ("cancel", None)]


@pytest.mark.parametrize("button", [MIDDLE, RIGHT, LEFT])
def test_dragging_pans_without_troubling_the_tool(qtbot, board, tool, button):
    before = board.point_of(0)
    if button == LEFT:
        qtbot.keyPress(board, Key.Key_Space)
    drag(qtbot, board, QPoint(200, 200), QPoint(260, 170), button)
    assert board.point_of(0) - before == QPoint(60, -30)
    assert tool.calls == []


def test_a_right_click_asks_for_a_menu(qtbot, board, tool):
    qtbot.mouseClick(board, RIGHT, pos=middle(board, 4, 0))
    assert tool.calls == [("context", 4)]


def test_the_map_cannot_be_panned_out_of_sight(qtbot, board):
    for _ in range(30):
        qtbot.keyClick(board, Key.Key_Right, Qt.KeyboardModifier.ControlModifier)
    assert board.point_at(12, 0).x() == 60


@pytest.mark.parametrize("notches", [3, -3])
def test_the_wheel_zooms_about_the_cursor(board, notches):
    point = board.point_at(9.3, 2.6)
    wheel(board, point, notches)
    at = board.pointer_at(QPointF(point))
    assert board.camera.px == pytest.approx(50 * 1.25**notches, abs=1)
    assert (at.x, at.y) == pytest.approx((9.3, 2.6), abs=0.04)


def test_zoom_can_go_to_each_end_and_back(board):
    for factor, end in ((0.8, 0.5), (1.25, 240), (0.8, 0.5)):
        for _ in range(40):
            board.zoom(factor)
        assert board.camera.px == end


def test_it_refits_on_resize_until_the_user_zooms(board):
    board.resize(12 * 30 + 28, 600)
    assert board.camera.px == 30
    board.zoom(2)
    board.resize(12 * 40 + 28, 600)
    assert board.camera.px == 60
    board.fit()
    assert board.camera.px == 40


def test_a_small_map_is_not_blown_up_and_the_largest_fills_the_view(board):
    board.set_scene(scene(rows=["..", ".."]))
    assert board.camera.px == 72
    board.set_scene(scene(rows=["." * 256] * 256))
    assert board.camera.px * 256 == pytest.approx(400)


def test_arrows_hover_and_enter_clicks(qtbot, board, tool):
    hovered = []
    board.cell_hovered.connect(hovered.append)
    board.set_selection([0])
    for key in (Key.Key_Right, Key.Key_Up, Key.Key_Up, Key.Key_Up, Key.Key_Return):
        qtbot.keyClick(board, key)
    assert hovered == [27, 15, 3]
    assert tool.calls == [("press", 3), ("release", 3), ("click", 3)]


def test_enter_never_clicks_a_cell_that_is_not_pointed_at(qtbot, board, tool):
    move(board, middle(board, 5, 5))
    move(board, QPoint(1, 1))
    qtbot.keyClick(board, Key.Key_Return)
    assert (tool.calls, board.hovered) == ([], 65)


def test_shift_and_arrows_drag(qtbot, board, tool):
    move(board, middle(board, 1, 0))
    qtbot.keyClick(board, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert tool.calls == [("press", 1), ("drag", 2), ("release", 2)]


def test_the_cell_cursor_stays_in_view(qtbot, board):
    board.zoom(4)
    for _ in range(8):
        qtbot.keyClick(board, Key.Key_Right)
    assert board.hovered % 12 == 11
    assert board.rect().contains(board.point_of(board.hovered))


@pytest.mark.parametrize(("rule", "reading"), [("equal", "8 m"), ("alternating", "10 m"), ("manhattan", "14 m")])
def test_the_ruler_follows_the_diagonal_rule_and_gives_the_tool_back(qtbot, board, tool, rule, reading):
    board.set_scene(scene(diagonal=rule))
    ruler = next(command for command in board.commands() if command.key == "ruler")
    ruler.run()
    drag(qtbot, board, middle(board, 0, 0), middle(board, 4, 3))
    assert (board.ruler.reading(), ruler.checked()) == (reading, True)
    qtbot.keyClick(board, Key.Key_Escape)
    assert board.tool is tool
    assert tool.calls == [("cancel", None)]


def test_the_ruler_works_by_keyboard(qtbot, board):
    board.set_measuring(True)
    for key in (Key.Key_Left, Key.Key_Return, Key.Key_Left, Key.Key_Left, Key.Key_Return, Key.Key_Left):
        qtbot.keyClick(board, key)
    assert board.ruler.reading() == "4 m"

"""True lines, danger, and large maps at a small zoom."""

from PySide6.QtCore import QRectF

from simulator.fight.display import Event, Mark
from tests.kit import fighter, scene
from tests.ui.board.conftest import SPEAR
from tests.ui.board.hands import color_at, middle, move, patch
from ui import theme


def test_a_blow_is_drawn_straight(board):
    board.overlays.set_on("reach", False)
    board.set_marks("blow", [Mark("line", 5 * 12 + 1, to=5 * 12 + 9)])
    assert all(color_at(board, x + 0.5, 5.5).lightness() > 180 for x in range(2, 9))


def test_pointing_at_a_cell_out_of_reach_says_why(board):
    door = {"kind": "door", "from": [3, 0], "to": [3, 5]}
    board.set_scene(scene(fighter("Pike", "Blue", 2, 2, **SPEAR), segments=[door]))
    board.set_selection([0])
    move(board, middle(board, 4, 2))
    assert [mark.label for mark in board.marks("overlay:why")] == ["A shut door is in the way"]
    assert color_at(board, 3.0, 2.5) == theme.current().danger
    for x in (1, 5):
        move(board, middle(board, x, 2))
        assert board.marks("overlay:why") == []


def test_danger_is_worked_out_between_events_and_follows_the_selection(board, qtbot):
    board.overlays.set_on("danger", True)
    board.set_selection([0])
    assert board.marks("overlay:danger") == []
    board.set_selection([2])
    qtbot.waitUntil(lambda: bool(board.marks("overlay:danger")))
    fight = board.fight
    assert board.marks("overlay:danger") == fight.rules.overlay(fight, "danger", fight.fighters[2])


def test_ground_is_shaded_only_if_nobody_can_get_there(board):
    walls = [{"kind": "door", "from": [2, 0], "to": [2, 5]}, {"kind": "wall", "from": [5, 0], "to": [5, 5]}]
    ann, floor = fighter("Ann", "Blue", 0, 0), theme.current().floor
    board.set_scene(scene(ann, segments=walls))
    assert color_at(board, 3.5, 3.5) == floor
    assert color_at(board, 6.5, 3.5).lightness() < floor.lightness() - 15
    board.set_scene(scene(ann, fighter("Orc", "Red", 7, 0), segments=walls))
    assert color_at(board, 6.5, 3.5) == floor


def test_small_tokens_of_different_kinds_differ(board):
    names = ("Wolf 1", "Goblin 1", "Guard 1", "Wolf 2")
    board.set_scene(scene(*(fighter(name, "Red", 2 * n, 3) for n, name in enumerate(names, 1)), rows=["." * 48] * 27))
    assert board.camera.px < 14
    wolf, goblin, guard, second_wolf = (patch(board, 2 * n, 3) for n in range(1, 5))
    assert len({wolf, goblin, guard}) == 3 and wolf == second_wolf


def test_the_view_closes_in_on_the_action_and_follows_it(board):
    built = scene(fighter("Ann", "Blue", 2, 2), fighter("Orc", "Red", 58, 30), rows=["." * 60] * 34)
    board.set_scene(built)
    board.set_selection([0])
    board.zoom_to_action()
    far = QRectF(57, 30, 2, 1)
    assert board.camera.px >= 28 and board.camera.shows(QRectF(2, 2, 1, 1))
    step = [Event("move", "", 1, cells=(built.board.cell(57, 30), built.board.cell(58, 30)))]
    for following in (False, True):
        board.set_shown("following", following)
        board.set_fight(built.start(), step)
        assert board.camera.shows(far) == following

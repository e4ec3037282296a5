import pytest
from PySide6.QtCore import QPoint, QTimer

from simulator import rules
from simulator.fight import zones
from simulator.fight.display import Mark
from simulator.files.building import build_scene
from tests.kit import fighter, scene
from tests.ui.board.hands import middle, move
from ui.board.legend import Legend


def cells(board, key):
    return {board.scene.board.xy(mark.cell) for mark in board.marks(f"overlay:{key}")}


def ring(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}


def test_reach_is_for_the_hovered_then_the_selected_then_the_acting_fighter(board, yard):
    assert cells(board, "reach") == set()
    fight = yard.start()
    fight.actor = 1
    board.set_fight(fight)
    assert cells(board, "reach") == ring(3, 2)
    board.set_selection([2])
    assert cells(board, "reach") == ring(8, 2)
    move(board, middle(board, 2, 2))
    assert len(cells(board, "reach")) == 5 * 5 - 1
    assert Mark("past", 2 * 12 + 4) in board.marks()
    move(board, QPoint(1, 1))
    assert cells(board, "reach") == ring(8, 2)


def test_overlays_follow_a_fighter_that_is_moved(board, yard):
    board.overlays.set_on("threat", True)
    board.set_selection([0])
    assert cells(board, "threat") == ring(8, 2)
    fight = yard.start()
    fight.place(fight.fighters[2], yard.board.cell(9, 4))
    board.set_fight(fight)
    assert cells(board, "threat") == ring(9, 4)


def test_threat_is_worked_out_once_for_a_side(board):
    board.overlays.set_on("threat", True)
    layers = []
    for id in (0, 2, 1):
        board.set_selection([id])
        layers.append(board.layers["overlay:threat"])
    assert layers[0] is layers[2] is not layers[1]


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_a_system_offers_only_its_own_overlays(board, key):
    board.set_selection([0])
    for command in board.overlays.commands():
        board.overlays.set_on(command.key.removeprefix("overlay_"), True)
    board.set_scene(scene(fighter("A", "Blue", 1, 1), fighter("B", "Red", 2, 1), system=key, rows=["." * 12] * 8))
    declared = [overlay.key for overlay in rules.system(key).overlays]
    assert [command.key for command in board.overlays.commands()] == [f"overlay_{each}" for each in declared]
    assert {name.removeprefix("overlay:") for name in board.layers} <= set(declared)


def test_a_toggle_and_a_prompt_each_hide_an_overlay(board):
    board.set_selection([2])
    reach = board.overlays.commands()[0]
    board.suppress_overlays(["reach"])
    assert reach.checked() and not board.marks()
    board.suppress_overlays()
    assert cells(board, "reach") == ring(8, 2)
    reach.run()
    assert not reach.checked() and not board.marks()


def test_the_legend_lists_what_is_on_the_board_and_wraps(qtbot, board):
    legend = Legend(board)
    qtbot.addWidget(legend)
    legend.resize(900, 50)
    legend.show()
    ground = ["Wall", "Rough ground", "Low barrier", "Shut door"]
    assert [entry.text for entry in legend.entries] == ground
    height = legend.height()
    board.set_selection([0])
    board.set_marks("heat", [Mark("heat", 0, "80%", 0.8), Mark("heat", 1, "5%", 0.05)], {"heat": "Win rate"})
    assert [entry.text for entry in legend.entries] == [
        *ground,
        "Reach of Pike",
        "Only past an ally or barrier",
        "Win rate",
    ]
    assert [mark.label for mark in legend.entries[-1].ends] == ["5%", "80%"]
    assert legend.height() == height
    legend.resize(260, height)
    assert legend.height() > height


def test_a_longbows_reach_over_a_large_map_waits_until_the_pointer_rests(qtbot, board):
    archer = fighter("Archer", "Blue", 30, 30, main_hand="longbow", attributes={"str": 16})
    board.set_scene(scene(archer, rows=["." * 60] * 60))
    move(board, middle(board, 30, 30))
    assert not board.marks()
    qtbot.waitUntil(lambda: len(cells(board, "reach")) == 60 * 60 - 1)
    move(board, middle(board, 5, 5))
    move(board, middle(board, 30, 30))
    assert board.marks()


def test_with_nobody_picked_out_threat_is_to_the_players(board):
    board.overlays.set_on("threat", True)
    pair = (fighter("A", "Blue", 1, 1), fighter("B", "Red", 5, 5))
    board.set_scene(plain := scene(*pair, rows=["." * 12] * 8))
    assert cells(board, "threat") == ring(5, 5)
    board.set_scene(build_scene({**plain.document, "players": "Red"}))
    assert cells(board, "threat") == ring(1, 1)


def test_many_archers_are_worked_out_one_at_a_time(qtbot, qapp, board, monkeypatch):
    archers = [fighter(f"Archer {n}", "Red", 30, n, main_hand="longbow", attributes={"str": 16}) for n in range(3)]
    board.set_scene(scene(fighter("A", "Blue", 1, 1), *archers, rows=["." * 60] * 60))
    order, cast = [], zones.in_range

    def watched(*line):
        order.append("archer")
        QTimer.singleShot(0, lambda: order.append("input"))
        return cast(*line)

    monkeypatch.setattr(zones, "in_range", watched)
    board.overlays.set_on("threat", True)
    qtbot.waitUntil(lambda: bool(board.marks("overlay:threat")))
    assert order == ["archer", "input"] * 3

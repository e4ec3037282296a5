"""Areas, goals and the parts that fighters play, on the board and in figures."""

import io

import pytest
from PIL import Image

from simulator.fight.fighter import FLED
from simulator.files.building import build_scene
from tests.kit import fighter
from ui.board.key import token_entries
from ui.board.legend import Legend
from ui.board.position import Position
from ui.export import output
from ui.export.figure import Figure
from ui.export.request import Request
from ui.export.secrecy import has_secrets
from ui.theme import DARK, PRINT

ANN, ORC = fighter("Ann", "Blue", 0, 1), fighter("Orc", "Red", 1, 1)
KINDS = [{"damage": "d6"}, {"pit": True}, {"exit": True}, {}, {}]
AREAS = [{"name": f"Area {x}", "cells": [[x, 0, x, 0]], **kind} for x, kind in enumerate(KINDS)]


def scene(*fighters, **keys):
    return build_scene({"system": "threshold", "map": {"rows": ["......"] * 2}, "fighters": list(fighters), **keys})


def picture(built, **how):
    return output.png(Figure(Request(built, built.start(), **how)))


@pytest.mark.parametrize("theme", [PRINT, DARK])
def test_each_kind_of_area_has_its_own_shape_in_grey(qapp, theme):
    built = scene(ANN, ORC, areas=AREAS, goals=[{"side": "Blue", "kind": "reach", "area": "Area 4"}])
    image = Image.open(io.BytesIO(picture(built, bare=True, players=True, cell_px=48, theme=theme))).convert("L")
    shapes = []
    for x in range(4):
        cell = image.crop((x * 48 + 5, 5, x * 48 + 43, 43))
        ground = cell.getpixel((0, 0))
        shapes.append(tuple(abs(grey - ground) > 40 for grey in cell.tobytes()))
    assert len(set(shapes)) == 4 and [sum(shape) > 60 for shape in shapes] == [True, True, True, False]


def test_the_legend_tells_areas_goals_and_parts_in_every_mode(open_window):
    late = fighter("Wolf", "Red", 5, 1, group="Pack", leader=True)
    goals = [{"side": "Blue", "kind": "hold", "area": "Area 4", "rounds": 4}]
    window = open_window(scene(ANN, ORC, late, areas=AREAS, goals=goals, groups=[{"name": "Pack", "arrives": 3}]))
    for mode in ("setup", "analyse", "fight"):
        window.workspace.mode_requested.emit(mode)
        words = {entry.text for entry in window.findChild(Legend).entries}
        assert words >= {"Deals damage", "Pit", "Exit", "Named area", "Arrives in round 3", "Leader"}
        assert "Blue: hold Area 4 for 4 rounds" in words


def test_a_players_figure_is_the_same_without_the_gms_secrets(qapp):
    secrets = [
        fighter("Spy", "Red", 3, 1, hidden=True),
        fighter("Wolf", "Red", 4, 1, group="Pack"),
        fighter("Troll", "Red", 5, 1, reserve=True),
    ]
    full = scene(
        ANN,
        ORC | {"group": "Band", "leader": True},
        *secrets,
        groups=[{"name": "Pack", "arrives": 2}, {"name": "Band"}],
        areas=[AREAS[1] | {"name": "Where the troll hides"}, AREAS[3]],
        goals=[{"side": "Blue", "kind": "defeat", "who": "Spy"}, {"side": "Red", "kind": "reach", "area": "Area 3"}],
    )
    plain = scene(ANN, ORC, areas=[AREAS[1]])
    reach = ((full.system.overlays[0], 3),)
    assert picture(full, players=True, overlays=reach) == picture(plain, players=True)
    assert picture(full) != picture(plain) and has_secrets(plain) and not has_secrets(scene(ANN, ORC))


def test_one_who_has_fled_leaves_the_board():
    fight = scene(ANN, ORC).start()
    orc = fight.fighters[1]
    orc.away = FLED
    fight.set_in_fight(orc, False)
    position = Position(fight)
    assert orc.cell not in position.heaps and [entry.text for entry in token_entries(position)] == ["Blue"]

"""Locked and secret doors, from the scene file to the players' map."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from simulator.errors import InputError
from simulator.fight.session import Moment
from simulator.files.building import build_scene
from simulator.files.maps import import_map
from simulator.files.scenes import load_scene, save_scene
from ui.export import output
from ui.export.figure import Figure
from ui.export.request import Request
from ui.setup.menus import segment_menu

DOOR = {"kind": "door", "from": [2, 0], "to": [2, 1]}


def scene_with(*segments, rows=("....", "....")):
    return build_scene({"name": "Study", "system": "threshold", "map": {"rows": list(rows), "segments": [*segments]}})


def picture(scene, fight=None, **options):
    return output.image(Figure(Request(scene, fight or scene.start(), **options)))


def test_flags_become_masks_and_are_saved(tmp_path):
    wall = {"from": [1, 0], "to": [1, 1]}
    scene = scene_with(DOOR, wall, DOOR | {"locked": True}, DOOR | {"Secret": "yes", "locked": True, "open": True})
    save_scene(scene.document, tmp_path / "a.toml", "")
    board = load_scene(tmp_path / "a.toml").board
    assert (board.shut, board.locked, board.secret) == (0b011, 0b110, 0b100)


def test_only_a_door_can_be_secret():
    with pytest.raises(InputError, match=r"segments\[1\]\.secret.*only a door"):
        scene_with(DOOR | {"kind": "wall", "secret": True})


def test_set_up_locks_a_door_and_makes_it_secret(open_window):
    window = open_window(scene_with(DOOR))
    window.workspace.mode_requested.emit("setup")

    def choose(label):
        menu = segment_menu(window.mode.scene_editor, [0], (2, 0.5))
        next(action for action in menu.actions() if action.text() == label).trigger()
        board = window.workspace.scene.board
        return board.shut, board.locked, board.secret

    labels = ("Locked", "Secret", "Open the door", "Locked", "Wall", "Door")
    assert list(map(choose, labels)) == [(1, 1, 0), (1, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0), (1, 0, 0)]


def test_each_kind_of_door_looks_different_in_grey(qapp):
    flags = [{}, {"locked": True}, {"secret": True}, {"locked": True, "secret": True}]
    images = [picture(scene_with(DOOR | each), bare=True) for each in flags]
    assert len({bytes(each.convertToFormat(each.Format.Format_Grayscale8).constBits()) for each in images}) == 4


def test_players_see_a_wall_until_the_door_has_been_opened(qapp):
    scene = scene_with(DOOR | {"secret": True, "locked": True})
    assert picture(scene, players=True) == picture(scene_with(DOOR | {"kind": "wall"}))
    start, opened, shut_again = fights = [scene.start() for _ in range(3)]
    opened.shut = 0
    moments = tuple(Moment(fight, ()) for fight in fights)
    assert picture(scene, start, players=True, moments=moments) == picture(scene, players=True)
    assert picture(scene, opened, players=True) == picture(scene_with(DOOR | {"open": True}))
    assert picture(scene, shut_again, players=True, moments=moments) == picture(scene_with(DOOR))


@pytest.mark.parametrize(("kind", "locked", "secret"), [(1, 0, 0), (5, 1, 0), (6, 0, 1)])
def test_a_dungeon_keeps_its_doors_and_a_secret_one_leaves_no_niche(qapp, tmp_path, kind, locked, secret):
    rects = [{"x": x, "y": y, "w": w, "h": h} for x, y, w, h in ((0, 0, 2, 3), (2, 1, 1, 1), (3, 0, 2, 3))]
    path = tmp_path / "study.json"
    path.write_text(json.dumps({"rects": rects, "doors": [{"x": 2, "y": 1, "dir": {"x": 1, "y": 0}, "type": kind}]}))
    imported = import_map(path)
    scene = scene_with(*imported.map["segments"], rows=imported.map["rows"])
    assert (scene.board.locked, scene.board.secret, imported.warnings) == (locked, secret, ())
    assert (picture(scene, players=True) == picture(scene_with(rows=["..#.."] * 3))) == bool(secret)


def study(rows, *segments, lurker=None, **more):
    fighters = [{"name": "Ann", "side": "Blue", "at": [0, 0]}]
    fighters += [{"name": "Orc", "side": "Red", "at": [4, 0], **lurker}] if lurker is not None else []
    table = {"rows": rows, "segments": [*segments]}
    return build_scene({"name": "Study", "system": "threshold", "map": table, "fighters": fighters, **more})


def test_the_room_behind_a_secret_door_is_rock_until_it_is_opened_or_someone_is_seen_there(qapp):
    rows, secret = [".....~", "..##.="], DOOR | {"secret": True}
    inner, fire = (
        {"kind": "door", "from": [3, 0], "to": [3, 1]},
        [{"name": "Fire", "cells": [[4, 1, 4, 1]], "damage": "d6"}],
    )
    scene = study(rows, secret, inner, lurker={"hidden": True}, areas=fire)
    assert picture(scene, players=True) == picture(study(["..####"] * 2), players=True)
    figure, opened = Figure(Request(scene, scene.start(), players=True)), scene.start()
    opened.shut = 0b10
    known = figure.known_terrain(figure.terrain, opened)
    assert list(known.rows) == rows and [each.cells for each in known.areas] == [{10}]
    seen = study(rows, secret, lurker={})
    assert list(Figure(Request(seen, seen.start(), players=True)).terrain.rows) == ["..#..~", "..##.="]


def test_a_passage_to_a_secret_door_ends_in_rock_unless_someone_stands_there(qapp):
    """Both ends of the door can be walked to, by the lower row."""
    rows, secret = [".....", ".##..", "....."], DOOR | {"from": [3, 0], "to": [3, 1], "secret": True}
    scene = study(rows, secret)
    assert picture(scene, players=True) == picture(study(["..#..", *rows[1:]]), players=True)
    figure, later = Figure(Request(scene, scene.start(), players=True)), scene.start()
    later.place(later.fighters[0], 2)
    assert list(figure.known_terrain(figure.terrain, later).rows) == rows


@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
def test_the_players_file_is_the_same_whatever_the_picture_shows_of_a_secret_room(qapp, format):
    """Two cells of four are known. Neither the room nor the rock under it may tell in the file."""

    def file(beyond, rows, players=True):
        image, data = Image.new("RGB", (40, 20), "tan"), io.BytesIO()
        image.paste(beyond, (20, 0, 40, 20))
        image.save(data, "PNG")
        laid = {"data": base64.b64encode(data.getvalue()).decode(), "x": 0, "y": 0, "width": 4, "height": 2}
        table = {"rows": rows, "segments": [DOOR | {"secret": True}], "picture": laid}
        ann = {"name": "Ann", "side": "Blue", "at": [0, 0]}
        scene = build_scene({"system": "threshold", "map": table, "fighters": [ann]})
        figure = Figure(Request(scene, scene.start(), players=players, format=format, bare=True))
        written = getattr(output, format)(figure)
        return re.findall(rb"/Subtype /Image.*?endstream", written, re.DOTALL) if format == "pdf" else written

    assert file("red", ["....", "..##"]) == file("green", ["...#", "..#."])
    assert file("red", ["....", "..##"], False) != file("green", ["....", "..##"], False)


def test_what_is_seen_over_a_low_barrier_stays_on_the_players_map(qapp):
    scene = study(["....", "..##", "==#.", "..#."], DOOR | {"secret": True})
    assert Figure(Request(scene, scene.start(), players=True)).terrain.rows == ("..##", "..##", "==##", "..##")

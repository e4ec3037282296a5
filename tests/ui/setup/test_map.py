"""Drawing, sizing and backing the map."""

import pytest

from tests.ui.driver import CTRL
from tests.ui.setup.conftest import SHIFT, Key
from tests.ui.shell.test_window import drop
from ui.storage.dialogs import Answer


def test_a_brush_stroke_is_one_step_and_skips_no_cell(anyone):
    anyone.tool("brush")
    anyone.click(anyone.setup.toolbar.terrain["~"])
    anyone.drag((2, 5), (6, 5))
    assert anyone.document["map"]["rows"][5] == "..~~~~~..."
    anyone.undo()
    assert anyone.document["map"]["rows"][5] == "." * 10 and not anyone.edits.canUndo()
    anyone.click(anyone.setup.toolbar.redo)
    assert anyone.board.scene.board.rows[5] == "..~~~~~..."


def test_a_wide_brush_and_rectangles(user):
    user.type("]]2")
    user.drag((4, 4))
    assert [row[2:7] for row in user.document["map"]["rows"][2:]] == [".....", ".===.", ".===.", ".===."]
    user.type("a1")
    user.click(user.setup.toolbar.outline)
    user.drag((5, 5), (3, 2))
    assert [row[2:7] for row in user.document["map"]["rows"][2:]] == [".###.", ".#=#.", ".#=#.", ".###."]


def test_a_fighter_steps_out_of_a_new_wall_and_a_map_without_room_is_refused(user):
    user.key("a")
    user.drag((7, 1))
    x, y = user.fighters["Orc"]["at"]
    assert abs(x - 7) + abs(y - 1) == 1 and "Moved Orc" in user.window.toast.text()
    before = user.document
    user.drag((0, 0), (9, 5))
    assert user.document is before and "no free room" in user.window.toast.text()


def test_walls_barriers_and_doors(anyone):
    anyone.tool("wall")
    anyone.drag((4.1, 0.1), (3.9, 5.9))
    anyone.tool("door")
    anyone.drag((4.0, 2.5))
    anyone.tool("low")
    anyone.drag((6.5, 3.95))
    assert anyone.segments == [("wall", 4, 0, 4, 2), ("wall", 4, 3, 4, 6), ("door", 4, 2, 4, 3), ("low", 6, 4, 7, 4)]
    assert anyone.fight.shut
    anyone.context((4.0, 2.5), "Open the door")
    assert not anyone.fight.shut
    anyone.context((4.0, 2.5), "Low barrier")
    anyone.tool("erase")
    anyone.drag((3.5, 0.5), (4.5, 0.5))
    anyone.drag((4.0, 4.5), modifier=SHIFT)
    assert anyone.segments == [("wall", 4, 3, 4, 4), ("wall", 4, 5, 4, 6), ("low", 4, 2, 4, 3), ("low", 6, 4, 7, 4)]


def test_escape_gives_up_a_stroke(user):
    user.key("w")
    user.hold((4.0, 1.0))
    user.move((4.0, 4.0))
    user.key(Key.Key_Escape)
    user.let_go((4.0, 4.0))
    assert not user.edits.canUndo()


def test_drawing_by_keyboard(user):
    user.key("w")
    user.key(Key.Key_Up)  # From the middle, (5, 3).
    user.drag_by_keys(Key.Key_Down, Key.Key_Down)
    user.key("o")
    user.key(Key.Key_Return, SHIFT)
    assert user.segments == [("wall", 5, 2, 5, 4), ("door", 5, 4, 5, 5)]
    user.key("3")
    user.drag_by_keys(Key.Key_Right, Key.Key_Right)
    assert user.document["map"]["rows"][4] == ".....~~~.."


def test_resizing_keeps_the_chosen_part(user):
    user.key("w")
    user.drag((8.0, 0.0), (8.0, 2.0))
    user.key("r", CTRL)
    user.answer(False, columns=257)
    assert not user.dialog.ok.isEnabled() and "256" in user.dialog.form.problem
    user.answer(False, columns=6, rows=8, anchor="Bottom right")
    assert "2 fighters will be moved" in user.dialog.note.text()
    user.answer()
    assert user.document["map"]["rows"] == ["......"] * 8 and user.segments == [("wall", 4, 2, 4, 4)]
    assert [each["at"] for each in user.fighters.values()] == [[0, 3], [0, 5], [3, 3]]


def test_a_size_without_room_keeps_the_dialog_open(user):
    user.menu("setup.resize")
    user.answer(columns=1, rows=2)
    assert "no free room" in user.dialog.note.text() and not user.edits.canUndo()


def test_cell_size_and_diagonals_change_the_reach(user):
    user.click_cell("Bo")
    assert len(user.marked("reach")) == 8
    user.tab("Map")
    grid = user.setup.map_page.form.form
    user.pick(grid.editor("diagonal").box, "Manhattan")
    assert user.marked("reach") == {(0, 3), (2, 3), (1, 2), (1, 4)}
    user.fill(grid.editor("cell_m").box, "1 m")
    assert (3, 3) in user.marked("reach")
    user.fill(grid.editor("cell_m").box, "5")
    assert user.setup.map_page.problem.isVisible() and user.document["map"]["cell_m"] == 1


def test_a_new_scene_asks_about_unsaved_work(user):
    user.key("b")
    user.drag((5, 5))
    user.key("2", CTRL)
    user.key("n", CTRL)
    user.window.storage.dialogs.unsaved = lambda _: Answer.CANCEL
    user.answer(name="Pit", system="Clash", columns=4, rows=3, cell_m="1,5")
    assert len(user.fighters) == 3
    user.window.storage.dialogs.unsaved = lambda _: Answer.DISCARD
    user.answer()
    assert (user.window.mode_key, user.document["name"], user.document["system"]) == ("setup", "Pit", "clash")
    assert user.document["map"] == {"cell_m": 1.5, "rows": ["...."] * 3} and not user.edits.canUndo()


def place_of(user):
    return [user.document["map"]["picture"][key] for key in ("x", "y", "width", "height")]


@pytest.mark.parametrize("name", ["cave.png", "cave.jpg", "cave.webp"])
def test_a_dropped_picture_is_aligned_and_drawn(user, picture, name):
    drop(user.window, picture(name))
    user.answer(False)
    found = {key: user.dialog.form.form.editor(key).value() for key in ("across", "pixels", "left", "top")}
    assert found == {"across": 12.4, "pixels": 50, "left": 20, "top": 10}
    user.answer()
    assert place_of(user) == [-0.4, -0.2, 12.4, 8.2] and user.document["map"]["rows"] == ["." * 12] * 8
    color = user.board.grab().toImage().pixelColor(user.board.point_of(user.cell((5, 6))))
    assert color.green() > 3 * color.red() and len(user.fighters) == 3
    user.undo()
    assert "picture" not in user.document["map"]


def test_a_picture_starts_a_new_scene_or_goes_under_a_drawn_map(user, picture, choose_file):
    user.key("b")
    user.drag((5, 5))
    choose_file(picture())
    user.menu("setup.picture")
    user.answer(across=10, left=0, top=0, use="This scene's map, as it is")
    assert place_of(user)[2] == 10 and user.document["map"]["rows"][5:] == [".....#...."]
    user.window.storage.dialogs.unsaved = lambda _: Answer.DISCARD
    user.menu("import_map")
    user.answer(False, pixels=2, left=0, top=0)
    assert "310×205 cells" in user.dialog.form.problem
    user.answer(across=31)
    assert (user.document["name"], user.fighters, user.fight.board.width) == ("cave", {}, 31)
    assert user.window.workspace.unsaved


def test_aligning_by_a_drag_and_by_numbers(user, picture):
    drop(user.window, picture())
    user.answer(pixels=62, left=0, top=0)
    user.click(user.setup.map_page.buttons["tool.align"])
    user.drag((70 / 62, 60 / 62), (220 / 62, 210 / 62))  # Three printed cells.
    assert place_of(user) == pytest.approx([-0.4, -0.2, 12.4, 8.2], abs=0.08) and user.fight.board.width == 12
    user.fill(user.setup.map_page.place.form.editor("width").box, "6.2")
    assert place_of(user)[2:] == pytest.approx([6.2, 4.1])
    user.click(user.setup.map_page.buttons["remove_picture"])
    assert "picture" not in user.document["map"]


def test_a_damaged_picture_is_named(user, picture):
    path = picture()
    path.write_bytes(path.read_bytes()[:200])
    drop(user.window, path)
    assert "cave.png" in user.window.banner.label.text() and "damaged" in user.window.banner.label.text()


def test_clearing_keeps_the_fighters_and_the_size(user):
    user.key("b")
    user.drag((5, 5))
    user.key("w")
    user.drag((4.0, 1.0), (4.0, 3.0))
    user.menu("setup.clear")
    assert user.document["map"] == {"rows": ["." * 10] * 6} and len(user.fighters) == 3


def test_a_size_in_the_name_comes_before_the_printed_grid_and_its_box_shows_it_whole(user, picture):
    drop(user.window, picture("cave 21x14.png"))
    user.answer(False)
    box = user.dialog.form.form.editor("pixels").box
    assert box.text() == "29.5238"  # 620 / 21
    assert box.lineEdit().width() > box.fontMetrics().horizontalAdvance(box.text()) + 4

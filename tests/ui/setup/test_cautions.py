"""Doubtful dice, stranded fighters, faulty doors and windows."""

from simulator.files.building import build_scene
from tests.files.test_warnings import NARROW, document
from tests.ui.setup.conftest import yard
from ui.setup.stock import stock_of


def claws(start, damage):
    user = start(yard(main_hand={"name": "claws", "damage": damage}))
    user.click_cell("Ann")
    hand = user.field("main_hand")
    if not hand.customise.isChecked():
        user.click(hand.customise)
    return user, hand.form.rows["damage"]


def test_a_dice_field_says_what_it_read_and_refuses_a_range(start):
    user, line = claws(start, "d4")
    user.fill(line.editor.box, "2d6ro<3")
    assert line.editor.reading.text() == "Two six-sided dice (each rerolled once on 2 or less); mean 8.33."
    for text in ("2-12", "1d8/1d10"):
        user.fill(line.editor.box, text)
        assert "which dice are meant" in line.note.text() and user.sheet.problem and not line.editor.reading.text()
        assert user.fighters["Ann"]["main_hand"]["damage"] == "2d6ro<=2"
    user.click(user.field("main_hand").save)
    assert not user.setup.scene_editor.shelves.entries("weapons")
    user.fill(line.editor.box, "2d6")
    assert not user.sheet.problem and user.fighters["Ann"]["main_hand"]["damage"] == "2d6"


def test_a_range_from_a_file_is_a_warning_that_stops_no_other_edit(start):
    user, line = claws(start, "2-12")
    assert "2d6 gives 2 to 12" in line.note.text() and not user.sheet.problem
    user.fill(user.field("name").box, "Bear")
    assert user.fighters["Bear"]["main_hand"]["damage"] == "2-12"
    library = user.setup.scene_editor.shelves.library
    library.save_fighter(user.fighters["Bear"])
    assert stock_of(library)[0].detail == "check dice" and "2d6 gives" in stock_of(library)[0].help


def test_the_stranded_are_named_until_the_map_is_mended(start, qtbot):
    rows = [row + "." * 70 for row in NARROW] + ["####" + "." * 75] * 70
    door = {"kind": "door", "from": [5, 1], "to": [5, 1]}
    user = start(build_scene(document(rows, {"at": [40, 40], "size": 2}, {"at": [0, 0]}, segments=[door])))
    roster = user.setup.roster
    user.click(roster.list.viewport(), user.row(roster.list, "Ann"))
    qtbot.waitUntil(lambda: "Ogre can reach no enemy" in roster.cautions.warnings.text())
    assert "no length" in roster.cautions.warnings.text() and roster.cautions.isVisible()
    assert [line.detail for line in roster.list.rows.lines] == ["check", ""] and user.selected == ["Ann"]
    user.setup.scene_editor.set_map("Clear", {"rows": ["." * 79] * 74})
    assert not roster.cautions.isVisible() and not roster.list.rows.lines[0].warns


def test_the_open_doors_of_a_new_map_can_be_made_windows(start):
    doors = [{"kind": "door", "from": [1, y], "to": [1, y + 1], "open": y > 0} for y in range(3)]
    user = start(build_scene({"map": {"rows": NARROW, "segments": doors}}))
    cautions = user.setup.roster.cautions
    assert "2 open doors" in cautions.offer.text()
    user.click(cautions.windows)
    assert [each[0] for each in user.segments] == ["door", "low", "low"] and not cautions.isVisible()
    user.undo()
    user.tab("Map")
    user.click(user.setup.map_page.windows)
    assert [each[0] for each in user.segments] == ["door", "low", "low"]

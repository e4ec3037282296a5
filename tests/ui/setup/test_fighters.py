"""Placing, selecting and arranging fighters, and the library."""

from PySide6.QtTest import QTest

from tests.ui.driver import CTRL
from tests.ui.setup.conftest import LEFT, PLAIN, SHIFT, Key, yard
from ui import theme
from ui.storage.dialogs import Answer
from ui.storage.folders import library_folder


def listed(rows):
    return [line.name for line in rows.rows.lines if not line.heading]


def test_several_are_placed_at_once_and_numbered_on(anyone):
    anyone.fill(anyone.library.search, "ARCH", enter=False)
    assert listed(anyone.library.list) == ["Archer"]
    anyone.fill(anyone.library.count, 3, enter=False)
    for _ in range(2):
        anyone.take("Archer")
        anyone.drag((7, 4))
    new = list(anyone.fighters.values())[3:]
    assert [(each["name"], each["side"]) for each in new] == [(f"Archer {n}", "Red") for n in range(1, 7)]
    assert new[0]["at"] == [7, 4] and anyone.selected == ["Archer 4", "Archer 5", "Archer 6"]
    anyone.undo()
    assert len(anyone.fighters) == 6 == anyone.setup.roster.list.rows.rowCount()


def test_search_finds_gear_and_says_when_nothing_matches(user):
    user.fill(user.library.search, "long spear", enter=False)
    assert listed(user.library.list) == ["Spearman"]
    user.fill(user.library.search, "zzz", enter=False)
    assert "Nothing matches" in user.library.note.text() and not user.library.place.isEnabled()


def test_an_entry_can_be_dragged_to_the_board_or_double_clicked(user):
    handle, rows = user.window.windowHandle(), user.library.list
    user.fill(user.library.side.box, "Wild", enter=False)
    QTest.mousePress(handle, LEFT, PLAIN, user.point(rows.viewport(), user.row(rows, "Wolf")))
    user.move((4, 4))
    user.let_go((4, 4))
    assert (user.fighters["Wolf"]["at"], user.fighters["Wolf"]["side"]) == ([4, 4], "Wild")
    QTest.mouseDClick(handle, LEFT, PLAIN, user.point(rows.viewport(), user.row(rows, "Goblin")))
    assert user.fight.board.distance(user.cell("Goblin"), user.cell("Wolf")) == 2
    assert len(user.fighters) == 5 and user.setup.tools.key == "select"


def test_placing_and_moving_by_keyboard_alone(user):
    user.key("f", CTRL)
    user.type("wolf")
    user.key(Key.Key_Return)
    user.key(Key.Key_Down)
    user.key(Key.Key_Return)
    assert user.fighters["Wolf"]["at"] == [5, 4]
    user.drag_by_keys(Key.Key_Left, Key.Key_Left)
    assert user.fighters["Wolf"]["at"] == [3, 4]
    user.key(Key.Key_F2)
    user.type("Fang")
    user.key(Key.Key_Return)
    assert list(user.fighters) == ["Ann", "Bo", "Orc", "Fang"]


def test_threat_follows_a_drag_and_nobody_is_dropped_on_another(anyone):
    anyone.key("t")
    anyone.hold("Orc")
    assert (2, 3) in anyone.marked("threat")
    anyone.move((4, 4))
    assert (5, 5) in anyone.marked("reach") and anyone.fighters["Orc"]["at"] == [7, 1]
    anyone.move((1, 3))
    anyone.let_go((1, 3))
    assert anyone.fighters["Orc"]["at"] == [4, 4] and anyone.edits.undoText() == "Move Orc"


def test_undo_in_the_middle_of_a_drag_ends_it(user):
    user.click_cell("Orc")
    user.key("d", CTRL)
    user.hold("Orc 2")
    user.move((4, 4))
    user.undo()
    user.let_go((4, 5))
    assert list(user.fighters) == ["Ann", "Bo", "Orc"] and user.edits.canRedo()


def test_several_are_selected_moved_copied_and_deleted(anyone):
    anyone.drag((0.2, 0.2), (2.5, 4.5))
    assert anyone.selected == ["Ann", "Bo"] and len(anyone.setup.roster.list.selectedIndexes()) == 2
    anyone.drag("Ann", (3, 2))
    assert [each["at"] for each in anyone.fighters.values()] == [[3, 2], [3, 4], [7, 1]]
    anyone.drag("Orc", modifier=SHIFT)
    anyone.drag("Bo", modifier=SHIFT)
    anyone.key("d", CTRL)
    assert anyone.selected == ["Ann 2", "Orc 2"]
    anyone.key("a", CTRL)
    anyone.key(Key.Key_Delete)
    assert not anyone.fighters and "None yet" in anyone.setup.roster.note.text()
    anyone.undo()
    assert len(anyone.fighters) == 5 and anyone.document["players"] == "Blue"


def test_the_list_selects_on_the_board(user):
    rows = user.setup.roster.list
    user.click(rows.viewport(), user.row(rows, "Bo"))
    user.key(Key.Key_Down, SHIFT)
    assert user.board.selection == (2, 1)


def test_side_size_picture_and_hiding_apply_to_all_selected(anyone, picture, choose_file):
    anyone.click_cell("Ann")
    anyone.menu("setup.select_side")
    rows = anyone.setup.fighter_page.several.rows
    anyone.fill(rows["side"].editor.box, "Heroes")
    anyone.pick(rows["size"].editor.box, "3×3")
    choose_file(picture())
    anyone.click(rows["picture"].editor.choose)
    anyone.click(rows["hidden"].editor.box)
    anyone.pick(rows["plan"].editor.box, "Basic")
    looks = [
        (each.side, each.size, bool(each.picture), each.hidden, each.plan.basic) for each in anyone.fight.rules.entries
    ]
    assert looks == [("Heroes", 3, True, True, True)] * 2 + [("Red", 1, False, False, False)]
    assert anyone.document["players"] == "Heroes" and anyone.edits.count() == 5


def test_the_same_from_menus(user, picture, choose_file):
    user.context("Bo", "Side", "New side")
    user.answer(name="Wild")
    user.context("Bo", "Size", "2×2")
    user.key("h")
    choose_file(picture())
    user.menu("setup.token")
    bo = user.fighters["Bo"]
    assert (bo["side"], bo["size"], bo["hidden"], bool(bo["picture"])) == ("Wild", 2, True, True)
    assert user.window.action("setup.size.2").isChecked() and user.setup.roster.list.rows.lines[1].detail == "hidden"
    user.menu("setup.side.0")
    assert user.fighters["Bo"]["side"] == "Blue"


def test_a_saved_fighter_is_there_next_time_until_it_is_removed(start):
    first = start(yard(hp=33, hidden=True))
    first.click_cell("Ann")
    first.key("l", CTRL)
    first.fill(first.field("hp").box, 34)
    first.click(first.setup.fighter_page.keep)
    first.confirm("Replace")
    first.window.storage.dialogs.unsaved = lambda _: Answer.DISCARD
    first.window.close()
    user = start()
    user.take("Ann")
    user.drag((5, 5))
    assert user.fighters["Ann 2"] == {"name": "Ann 2", "side": "Red", "at": [5, 5], "hp": 34}
    user.take("Ann")
    user.key(Key.Key_Delete)
    user.confirm("Remove")
    assert "Ann" not in listed(user.library.list) and "Ann 2" in user.fighters
    assert not list(library_folder().rglob("*.json"))


def test_a_damaged_library_file_is_named(start):
    (folder := library_folder() / "threshold" / "fighters").mkdir(parents=True)
    (folder / "bad.json").write_text("{")
    assert "bad.json" in start().library.note.text()


def test_an_edit_reaches_the_fight_and_another_scene_clears_the_selection(user):
    user.drag("Orc", (8, 5))
    user.key("2", CTRL)
    assert user.session.scene.document["fighters"][2]["at"] == [8, 5]
    user.key("1", CTRL)
    assert user.selected == ["Orc"]
    user.window.workspace.open(yard("d6"))
    assert not user.selected and "Pikeman" in listed(user.library.list)


def test_red_is_red_even_when_it_comes_first(start):
    user = start(yard(side="Red"))
    image = user.board.grab().toImage()
    colors = [image.pixelColor(user.board.point_at(1.5, y + 0.2)) for y in (1, 3)]
    assert colors == [theme.DARK.sides[1], theme.DARK.sides[0]]
    assert [line.side for line in user.setup.roster.list.rows.lines] == [1, 0, 1]


def test_after_a_search_a_count_or_a_side_the_next_click_places(user):
    user.fill(user.library.search, "archer", enter=False)
    user.drag((7, 4))
    user.fill(user.library.count, 2, enter=False)
    user.drag((5, 4))
    user.fill(user.library.side.box, "Green", enter=False)
    user.drag((3, 4))
    user.drag((9, 0))
    assert [each["side"] for each in user.fighters.values()][3:] == ["Red", "Red", "Red", "Green", "Green"]
    assert user.selected == []


def test_a_long_name_shows_its_start_once_it_is_typed(user):
    user.drag("Ann")
    box = user.field("name").box
    user.fill(box, "Sir Maximilian Featherstonehaugh the 3rd", enter=False)
    user.key(Key.Key_Tab)
    assert box.cursorPosition() == 0 and box.text() in user.fighters
    user.key(Key.Key_Tab)
    assert user.field("side").box.lineEdit().cursorPosition() == 0

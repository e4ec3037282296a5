"""The preview in which a spreadsheet's columns are assigned and its rows picked."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.files.bestiary import ODD_ROW, as_csv, as_xlsx, bestiary
from tests.ui.setup.conftest import Key
from tests.ui.shell.test_window import drop

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def preview(user, tmp_path):
    def preview(content, name="foes.csv"):
        (path := tmp_path / name).write_bytes(content)
        drop(user.window, path)
        user.focus(user.dialog)
        return user.dialog

    return preview


def choose(box, text):
    box.showPopup()
    view = box.view()
    view.setCurrentIndex(view.model().index(box.findText(text), 0))
    QTest.keyClick(view, Key.Key_Return)
    assert box.currentText() == text


def click_tick(dialog, line):
    box = dialog.table.visualRect(dialog.table.model().index(line, 0))
    QTest.mouseClick(dialog.table.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))


def test_a_few_monsters_are_picked_from_a_bestiary(user, preview):
    before, dialog = user.fighters, preview(as_csv(bestiary()))
    assert "320 of 321 rows" in dialog.note.text() and f"row {ODD_ROW}" in dialog.note.text()
    assert "room for only" in dialog.note.text() and dialog.choices[5].currentText() == "Leave out"
    QTest.mouseClick(dialog.none, LEFT)
    assert not dialog.ok.isEnabled()
    QTest.keyClicks(dialog.search, "ogre, clan 1")
    QTest.keyClick(dialog.search, Key.Key_Return)
    click_tick(dialog, 0)
    click_tick(dialog, 1)
    choose(dialog.side, "Blue")
    assert dialog.ok.text() == "Add 2 fighters" and user.fighters == before
    user.push(dialog.ok)
    added = [(name, each["side"], each["size"], each["hp"]) for name, each in user.fighters.items() if "clan" in name]
    assert added == [("Ogre, clan 11", "Blue", 2, 59), ("Ogre, clan 18", "Blue", 2, 59)]
    user.undo()
    assert user.fighters == before


def test_columns_are_assigned_before_anything_can_be_added(user, preview):
    dialog = preview("Who;HP;Health;Grit\n<b>Zoë;5;9;14\nBo;3;lots;8\n".encode("cp1252"))
    assert not dialog.ok.isEnabled() and "gives the names" in dialog.note.text() and "UTF-8" in dialog.notice.text()
    choose(dialog.choices[0], "Name")
    assert not dialog.ok.isEnabled() and '"Health"' in dialog.note.text()
    choose(dialog.choices[2], "HP")
    choose(dialog.choices[3], "CON")
    assert dialog.choices[1].currentText() == "Leave out" and '"lots"' in dialog.note.text()
    user.push(dialog.ok)
    zoe = user.fighters["<b>Zoë"]
    assert (zoe["hp"], zoe["attributes"]) == (9, {"con": 14}) and list(user.fighters)[-1] == "<b>Zoë"


def test_another_sheet_is_chosen(user, preview):
    sheets = {"Heroes": [["Name", "HP"], ["Cid", 9]], "Foes": [["Name"], ["Imp"], ["Elk"]], "Notes": [["None yet"]]}
    dialog = preview(as_xlsx(sheets), "all.xlsx")
    choose(dialog.sheet, "Sheet: Foes")
    QTest.keyClick(dialog.sheet, Key.Key_Down)
    assert "no fighters" in dialog.note.text() and dialog.sheet.currentText() == "Sheet: Foes"
    user.push(dialog.ok)
    assert list(user.fighters)[-2:] == ["Imp", "Elk"] and "Cid" not in user.fighters


def test_more_rows_than_a_scene_holds_must_be_thinned_and_escape_adds_none(user, preview):
    before, dialog = user.fighters, preview(b"Name\n" + b"Rat\n" * 600)
    assert not dialog.ok.isEnabled() and f"can take {500 - len(before)} more" in dialog.note.text()
    QTest.keyClick(dialog, Key.Key_Escape)
    assert user.fighters == before

"""The Scene and Rules tabs."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from simulator.rules import SYSTEM_KEYS
from tests.ui.driver import example
from tests.ui.setup.conftest import yard


def marked(page):
    return [key for key, each in page.settings.items() if each.tag.isVisible()]


def test_every_setting_is_explained_and_a_changed_one_is_marked(anyone):
    anyone.menu("setup.tab.rules")
    page = anyone.setup.rules_page
    rows = page.form.form.rows
    assert list(rows) == [field.key for field in anyone.board.scene.system.settings] and not marked(page)
    assert all(row.help.isVisible() and row.help.text() for row in rows.values())
    assert page.settings["max_rounds"].default.text() == "Default: 50"
    anyone.fill(rows["max_rounds"].editor.box, 9)
    assert anyone.fight.rules.max_rounds == 9 and marked(page) == ["max_rounds"]
    anyone.click(page.settings["max_rounds"].reset)
    assert "rules" not in anyone.document and rows["max_rounds"].editor.value() == 50
    anyone.undo()
    assert rows["max_rounds"].editor.value() == 9
    anyone.fill(rows["max_rounds"].editor.box, 50)
    assert "rules" not in anyone.document and not marked(page)


def test_the_body_roll_table_is_edited_and_reset(start):
    user = start(yard("d6"))
    user.tab("Rules")
    page = user.setup.rules_page
    first = page.form.form.editor("body_table").items[0]
    user.fill(first.editor.editor("part").box, "eye")
    user.click(first.editor.editor("effects").chips[1])
    user.click(first.down)
    assert user.document["rules"]["body_table"][1] == {"part": "eye", "effects": ["blinded"]}
    user.click(page.form.form.editor("exploding").box)
    assert marked(page) == ["exploding", "body_table"] and "2 settings changed" in page.summary.text()
    user.click(page.reset_all)
    assert "rules" not in user.document and first.editor.editor("part").value() == "head"


def test_name_description_and_players(user):
    user.tab("Scene")
    page = user.setup.scene_page
    user.fill(page.form.form.editor("name").box, "The ford")
    user.fill(page.form.form.editor("description").box, "Mind the gap", enter=False)
    user.click_cell((5, 5))
    user.pick(page.players.box, "Red")
    assert (user.window.header.title.text(), user.window.header.description.text()) == ("The ford", "Mind the gap")
    assert [each.player for each in user.fight.rules.entries] == [False, False, True] and user.edits.count() == 3


@pytest.mark.parametrize("old", SYSTEM_KEYS)
def test_another_system_keeps_the_map_and_the_seats_and_can_be_undone(start, old):
    user = start(example(f"{old}/01"))
    before, page = user.document, user.setup.scene_page
    user.setup.scene_editor.select([0])
    for new in set(SYSTEM_KEYS) - {old}:
        user.menu(f"setup.system.{new}")
        assert user.document["system"] == new and user.document["map"] == before["map"]
        assert [each["at"] for each in user.fighters.values()] == [each["at"] for each in before["fighters"]]
        assert page.notes.isVisible() and "ready-made sheets" in page.notes.text()
        user.tab("Fighter")
        assert {field.key for field in user.board.scene.system.sheet} < set(user.sheet.form.rows)
        user.undo()
        assert user.document == before and not user.sheet.problem


def test_long_names_with_markup_stay_text_and_fit_a_small_window(anyone):
    name, scene_editor = "<h1>Sir & Co</h1> " + "W" * 22, anyone.setup.scene_editor
    scene_editor.add([{"name": name}] * 2, name)
    scene_editor.shelves.save_party(anyone.window, name, scene_editor.chosen)
    for selection, tab in (([3], "Fighter"), ([3, 4], "Fighter"), ([], "Map"), ([], "Scene"), ([], "Rules")):
        scene_editor.select(selection)
        anyone.tab(tab)
        assert (anyone.window.width(), anyone.window.height()) == (1280, 720)
        shown = [each for each in anyone.window.findChildren(QWidget) if each.isVisible()]
        labels = [each for each in shown if isinstance(each, QLabel)]
        assert all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
        assert all(each.visibleRegion().boundingRect().width() in (0, each.width()) for each in labels)
        assert not [each for each in shown if "<h1>" in each.toolTip()]
    assert "<h1>" not in anyone.setup.roster.list.rows.index(3).data(Qt.ItemDataRole.ToolTipRole)


def test_the_games_own_rules_are_not_called_rulings(start):
    user = start(yard("threshold"))
    user.tab("Rules")
    said = {key: each.default.text().partition(" · ")[2] for key, each in user.setup.rules_page.settings.items()}
    assert [key for key, words in said.items() if words == "the game's rule"] == ["reach_past", "evade_m", "scatter"]
    assert (said["contest"], said["max_rounds"]) == ("a ruling", "")

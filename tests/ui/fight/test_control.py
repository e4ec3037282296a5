"""Who plays, and what the GM can change."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from tests.kit import fighter, scene
from tests.ui.driver import CTRL, Driver
from ui.fight.pages import EmptyPage, EndPage, QuestionPage
from ui.fight.roster_view import chip_rect


def roster_rect(user, name):
    view = user.mode.side_panel.roster_view
    index = view.roster.index(view.roster.row_of(user[name].id))
    view.scrollTo(index)
    return view.viewport(), view.visualRect(index)


def switch(user, name):
    viewport, rect = roster_rect(user, name)
    user.click(viewport, chip_rect(rect).center())


def select(user, name):
    viewport, rect = roster_rect(user, name)
    user.click(viewport, rect.center())


def test_without_a_players_side_the_first_is_the_users(open_window, doorway):
    assert Driver(open_window(doorway)).session.humans == {0, 1}


def test_a_fighter_is_switched_in_the_middle_of_its_prompt(user):
    sides = user.mode.side_panel.sides.buttons
    switch(user, "Raider 1")
    assert not sides[1, True].isChecked() and not sides[1, False].isChecked()
    user.key("1")
    assert isinstance(user.page, QuestionPage)
    switch(user, "Raider 1")
    assert "Pike rolls" in user.log and sides[1, False].isChecked()


def test_a_side_given_to_bots_plays_on_by_itself(user):
    user.click(user.mode.side_panel.sides.buttons[0, False])
    assert isinstance(user.page, EndPage)


def test_the_key_and_the_board_menu_switch_the_selected_fighter(user):
    select(user, "Raider 2")
    user.key("u")
    assert user["Raider 2"].id in user.session.humans
    user.click_cell("Raider 2", button=Qt.MouseButton.RightButton)
    menu = user.board.findChild(QMenu)
    assert menu.actions()[0].isChecked()
    menu.actions()[0].trigger()
    menu.close()
    assert user["Raider 2"].id not in user.session.humans


def test_tab_goes_from_the_sheets_heading_through_its_controls(user):
    user.key("g")
    inspector = user.mode.inspector
    inspector.fold.setFocus()
    for control in (inspector.sheet.hp, inspector.sheet.place, inspector.sheet.conditions):
        user.key(Qt.Key.Key_Tab)
        assert control.hasFocus()


def test_the_gm_changes_hp_conditions_and_position_and_can_undo(user):
    select(user, "Raider 2")
    user.key("g")
    start, inspector = user["Raider 2"].cell, user.mode.inspector
    user.menu("fight.gm_hp")
    user.type("5")
    user.key(Qt.Key.Key_Return)
    assert user["Raider 2"].hp == 5 and user.fight.actor == user["Pike"].id
    user.menu("fight.gm_condition.prone")
    assert user.mode.side_panel.roster.lines[user.mode.side_panel.roster.row_of(4)].conditions == ("prone",)
    user.click(inspector.sheet.place)
    user.click_cell("Shield")
    assert "Shield stands there" in user.window.toast.text()
    user.click_cell((0, 0))
    assert user["Raider 2"].cell == 0 and user.log.count("The GM") == 3
    for _ in range(3):
        user.key("z", CTRL)
    assert (user["Raider 2"].cell, inspector.sheet.hp.value(), inspector.has("prone")) == (start, 16, False)


def test_the_gm_waits_for_an_open_question(table, doorway):
    user = table(doorway)
    user.key("g")
    user.key("1")
    assert not user.mode.inspector.sheet.hp.isEnabled() and user.mode.inspector.sheet.locked.isVisible()


def test_a_damaged_weapon_is_repaired_after_the_fight(table):
    sheet = {"main_hand": "broadsword", "skills": {"swords": 12, "crafts": 10}, "attributes": {"str": 12}}
    flimsy = {**sheet, "main_hand": {"name": "broadsword", "durability": 3}}
    user = table(scene(fighter("Red", "Red", 1, 1, **sheet), fighter("Smith", "Blue", 2, 1, **flimsy)))
    user.key("1")
    user.choose("Parry")
    user.dice(3, 9, "2 2")
    select(user, "Red")
    user.menu("fight.gm_hp")
    user.type("0")
    user.key(Qt.Key.Key_Return)
    assert user.page.title.text() == "A win for Blue in round 1"
    assert "50.0%" in user.card("Smith: repair").odds.figures.text()
    user.choose("Smith: repair")
    user.dice(4)
    assert isinstance(user.page, EndPage) and not user.page.cards


def test_a_scene_without_two_sides_points_to_set_up(open_window):
    for fighters in ([], [fighter("Alone", "Blue", 0, 0)]):
        user = Driver(open_window(scene(*fighters)))
        assert isinstance(user.page, EmptyPage)
        for key in "gnb1.u":
            user.key(key)
        assert user.session.index == 0

"""The GM menu, by real clicks."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from simulator import rules
from simulator.files.building import build_scene
from simulator.files.fights import load_fight
from simulator.files.library import Library
from tests.kit import fighter, scene
from tests.ui.driver import CTRL, Driver
from ui.storage.folders import library_folder

LEFT = Qt.MouseButton.LeftButton


def pick(user, who, *labels, on_card=False):
    """Right-click a fighter, and go through its menu."""
    if on_card:
        view = user.mode.side_panel.roster_view
        at = view.visualRect(view.roster.index(view.roster.row_of(user[who].id))).center()
        QApplication.sendEvent(view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    else:
        user.click_cell(who, button=Qt.MouseButton.RightButton)
    for label in labels:
        popup = QApplication.activePopupWidget()
        action = next(each for each in popup.actions() if each.text().startswith(label))
        assert action.isEnabled()
        QTest.mouseClick(popup, LEFT, pos=popup.actionGeometry(action).center())
        if action.menu() and not action.menu().isVisible():
            QTest.keyClick(popup, Qt.Key.Key_Right)
    user.settle()
    return QApplication.activeModalWidget()


def confirm(user, dialog):
    QTest.mouseClick(dialog.ok, LEFT)
    user.window.activateWindow()
    user.settle()


def line(user, name):
    return next(each for each in user.mode.side_panel.roster.lines if each.name == name)


def add(user, search, cell):
    user.menu("fight.gm_add")
    dialog = QApplication.activeModalWidget()
    QTest.keyClicks(dialog.search, search)
    confirm(user, dialog)
    user.click_cell(cell)


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
def test_a_ready_made_fighter_is_added_with_a_click_and_plays_on(open_window, system):
    user = Driver(open_window(scene(fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 7, 4), system=system)))
    add(user, "", "Ann")
    assert "Ann stands there" in user.window.toast.text() and len(user.fight.fighters) == 2
    user.click_cell((4, 0))
    new = user.fight.fighters[2]
    assert (new.cell, new.side, user.fight.order[-1]) == (4, 1, 2) and f"The GM brings {new.name} in" in user.log
    assert user.board.fighter_at(4) == 2 and len(user.window.workspace.scene.entries) == 2
    user.key("z", CTRL)
    assert user.board.fighter_at(4) is None and line(user, new.name).conditions == ("absent",)
    user.key("y", CTRL)
    user.mode.bridge.set_level(1, "Basic")
    user.mode.set_speed("Instant")
    user.menu("fight.autoplay")
    assert user.session.finished


def test_cards_keep_their_numbers_when_a_fighter_is_added(open_window):
    user = Driver(open_window(scene(fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 7, 4))))
    before = dict(user.page.keys.give(["a card that is no longer on show"]))
    add(user, "", "Ann")
    user.click_cell((4, 0))
    assert len(user.fight.fighters) == 3 and user.page.keys.give([]) == before


def test_a_fighter_from_the_library_joins_a_saved_fight_which_keeps_its_file(table, doorway, tmp_path):
    Library(library_folder(), doorway.system).save_fighter({"name": "Old Tom", "hp": 7})
    user = table(doorway, typed=False)
    user.window.storage.save_fight(path := tmp_path / "a.fight.json")
    user.mode.bridge.set_level(1, "Basic")
    add(user, "old tom", (6, 0))
    workspace = user.window.workspace
    assert (workspace.fight_path, workspace.fight_unsaved) == (path, True)
    user.window.storage.save_fight(path)
    saved = load_fight(path).fight.fighters[3]
    assert (saved.name, saved.hp, saved.cell, saved.plan.basic) == ("Old Tom", 7, 6, True)


def test_a_fighter_is_hidden_removed_and_brought_back(table, doorway):
    user = table(doorway)
    pick(user, "Shield", "Hidden")
    assert user["Shield"].hidden and line(user, "Shield").conditions == ("hidden",)
    pick(user, "Shield", "Hidden")
    pick(user, "Shield", "Remove Shield")
    assert line(user, "Shield").out and line(user, "Shield").conditions == ("absent",)
    pick(user, "Shield", "Bring Shield in", on_card=True)
    user.click_cell((0, 0))
    assert user["Shield"].in_fight and user["Shield"].cell == 0 and user.log.count("The GM") == 4
    for _ in range(3):
        user.key("z", CTRL)
    assert user["Shield"].hidden and user["Shield"].cell == user.cell((2, 2))


def test_a_locked_secret_door_is_opened_and_a_group_is_woken(open_window):
    door = {"kind": "door", "from": [3, 0], "to": [3, 1], "locked": True, "secret": True}
    document = scene(fighter("Ann", "Blue", 0, 0), fighter("Orc", "Red", 7, 4), segments=[door]).document
    ann, orc = document["fighters"]
    staged = {"groups": [{"name": "Guards", "wakes": "attacked"}], "fighters": [ann, orc | {"group": "Guards"}]}
    user = Driver(open_window(build_scene(document | staged)))
    assert "unaware" in line(user, "Orc").conditions
    pick(user, "Orc", "Wake “Guards”")
    assert not user["Orc"].is_asleep and "unaware" not in line(user, "Orc").conditions
    user.menu("fight.gm_door")
    user.click_cell((5, 3))
    assert user.fight.shut == 1 and "no door there" in user.window.toast.text()
    user.click_cell((2, 0))
    assert user.fight.shut == 0 and "The GM opens the door" in user.log
    user.key("z", CTRL)
    assert user.fight.shut == 1


def test_the_turn_order_is_changed(table, doorway):
    user = table(doorway)
    dialog = pick(user, "Raider", "Change the turn order")
    QTest.mouseClick(dialog.earlier, LEFT)
    confirm(user, dialog)
    assert [each.name for each in user.mode.side_panel.roster.lines] == ["Pike", "Raider", "Shield"]
    user.press("End turn")
    assert user.page.title.text() == "Raider"


def test_one_roll_gets_advantage_and_the_card_says_so(table, doorway):
    user = table(doorway)
    user.key("n")

    def figures():
        return user.page.cards[0].odds.figures.text()

    plain = figures()
    assert "60.0%" in plain
    pick(user, "Shield", "Favor")
    assert "84.0%" in figures()  # 1 - 0.4²
    pick(user, "Shield", doorway.system.house_terms.disadvantage)
    assert "36.0%" in figures()  # 0.6²
    pick(user, "Shield", doorway.system.house_terms.disadvantage)
    assert figures() == plain


def test_a_condition_is_made_up_and_lifted(table, doorway):
    user = table(doorway)
    user.key("n")
    dialog = pick(user, "Shield", "Make up")
    name = dialog.focusWidget()
    QTest.keyClicks(name, "Prone")
    assert not dialog.ok.isEnabled() and "already" in dialog.form.problem
    name.selectAll()
    QTest.keyClicks(name, "dazzled")
    confirm(user, dialog)
    assert line(user, "Shield").conditions == ("dazzled",) and "36.0%" in user.page.cards[0].odds.figures.text()
    pick(user, "Shield", "Conditions", "Dazzled")
    assert line(user, "Shield").conditions == ()


def pair(system, **sheet):
    foes = fighter("Orc", "Red", 2, 1), fighter("Imp", "Red", 2, 2)
    return scene(fighter("Ann", "Blue", 1, 1, **sheet), *foes, system=system)


def test_a_d6_fighter_is_declared_cornered(table):
    user = table(pair("d6"))
    pick(user, "Ann", "Conditions", "Cornered")
    assert "cornered" in line(user, "Ann").conditions and "The GM rules that Ann is cornered" in user.log


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
def test_a_potion_is_drunk_from_its_card(table, system):
    user = table(pair(system, items=["torch", "healing potion"], start={"hp": 1}, **{"d6": {"hp": 9}}.get(system, {})))
    for fold in user.page.folds:
        user.unfold(fold.name)
    user.choose("Use the healing potion")
    user.dice("1 2")
    assert user["Ann"].hp == 4
    assert "torch" in str(user.fight.rules.status(user.fight, user["Ann"]).details)


@pytest.mark.parametrize("word", ["disarm", "grapple"])
def test_a_stunt_that_pairs_two_attacks_is_taken_from_its_card(table, doorway, word):
    user = table(doorway)
    user.key("n")
    user.unfold("Stunts")
    label = next(card.label for card in user.page.folds[0].cards + user.page.cards if f"and {word}" in card.label)
    user.choose(label)
    assert word in user.session.moment.action.option


def test_a_clash_weapon_strikes_several_from_its_card(table):
    user = table(pair("clash", main_hand={"name": "scythe", "damage": "d8", "more_targets": 1}))
    card = next(card for card in user.page.cards if "several" in card.label or "targets" in card.label)
    user.click(card, QPoint(40, 14))
    user.click_cell("Imp")
    user.click_cell("Orc")
    assert (user.session.moment.action.target, user.session.moment.action.others) == (1, (2,))

"""Undo, the timeline, autoplay, restarts, and fights that come from elsewhere."""

import copy

from PySide6.QtCore import QPoint, Qt

from simulator.fight.session import Session
from tests.ui.driver import CTRL, Driver
from ui.fight.pages import EndPage, TurnPage, WaitPage
from ui.fight.seed_dialog import SeedDialog
from ui.storage.dialogs import Answer


def renamed(workspace, name):
    document = {**workspace.scene.document, "fighters": copy.deepcopy(workspace.scene.document["fighters"])}
    document["fighters"][0]["name"] = name
    workspace.edit("Rename", document)


def watched(built, seed=3):
    session = Session(built, seed)
    session.play_on()
    return session


def test_undo_and_redo_in_mid_attack(table, doorway):
    user = table(doorway)
    user.key("1")
    user.choose("Parry")
    user.dice(7)
    log = user.log
    user.key("z", CTRL)
    assert user.page.title.text() == "Attack: d20"
    user.key("z", CTRL)
    assert user.page.title.text() == "Pike attacks from 4 m"
    user.key("y", CTRL)
    user.click(user.mode.timeline.buttons["fight.redo"])
    assert user.log == log
    for _ in range(2):
        user.click(user.mode.timeline.buttons["fight.undo"])
    user.choose("Take it")
    user.dice(7, "3 4")
    assert user["Raider"].hp == 5 and "parries" not in user.log


def test_one_undo_takes_back_the_bots_replies_and_the_same_dice_come_again(user):
    for _ in range(3):  # The user has three fighters, so one of their turns is followed by a raider's.
        before = user.log
        user.key("n")
        if "Raider" in (after := user.log).removeprefix(before):
            break
    assert "Raider" in after.removeprefix(before)
    user.key("z", CTRL)
    assert user.log == before and isinstance(user.page, TurnPage)
    user.key("n")
    assert user.log == after


def test_a_decision_left_to_the_bot_is_one_undo(user):
    user.click_cell((3, 2))
    moved = user.session.index
    user.press("Bot decides")
    assert user.session.index > moved
    user.key("z", CTRL)
    assert user.session.index == moved


def test_autoplay_plays_everyone_and_the_timeline_scrubs(user):
    user.mode.set_speed("Instant")
    user.key(Qt.Key.Key_F5)
    assert isinstance(user.page, EndPage)
    last, slider = user.session.index, user.mode.timeline.slider
    user.click(slider, QPoint(slider.width() // 2, 8))
    assert abs(user.session.index - last / 2) <= 1 and user.board.fight is user.fight
    assert user.log.splitlines() == [event.text for event in user.session.events()]
    middle = user.session.index
    user.key(".")
    user.key(",")
    user.key(",")
    assert user.session.index == middle - 1
    user.key(Qt.Key.Key_End)
    assert user.session.index == last


def test_bots_wait_for_animations_and_can_be_skipped(user):
    user.board.set_animated(True)
    user.key("n", settle=False)
    user.key("n", settle=False)
    assert isinstance(user.page, WaitPage) and user.mode.bridge.running
    index = user.session.index
    user.key(Qt.Key.Key_F5, settle=False)
    assert user.page.heading.text() == "PAUSED" and user.session.index == index
    user.key("n", settle=False)
    user.key(Qt.Key.Key_Escape)
    assert user.mode.bridge.asking and not user.board.animating


def test_an_offered_fight_is_paused_and_can_be_taken_over(user, doorway):
    session = watched(doorway)
    session.seek(2)
    user.window.workspace.offer_fight(session)
    user.settle()
    assert session.index == 2 and user.page.heading.text() == "PAUSED" and user.board.scene is doorway
    kept, dropped = session.moments[:3], session.moments[3]
    user.press("Take over")
    assert session.moments[:3] == kept and all(moment is not dropped for moment in session.moments)
    assert user.mode.bridge.asking and session.humans == {user["Pike"].id, user["Shield"].id}


def test_save_and_reopen_in_mid_attack(table, doorway, open_window, tmp_path):
    user = table(doorway, typed=False)
    user.key("1")
    path = tmp_path / "fight.json"
    user.window.storage.dialogs.file_to_save = lambda *_: path
    assert "*" in user.window.windowTitle()
    user.menu("save_fight")
    assert "*" not in user.window.windowTitle()
    user.choose("Parry")

    other = Driver(open_window())
    other.window.storage.open_path(path)
    other.settle()
    assert other.page.title.text() == "Pike attacks from 4 m"
    other.choose("Parry")
    assert other.log == user.log


def test_restart_with_the_same_or_a_typed_seed_asks_about_unsaved_decisions(user):
    answers = [Answer.CANCEL, Answer.DISCARD]
    user.window.storage.dialogs.unsaved = lambda _: answers.pop(0)
    seed = user.fight.seed
    user.key("1")
    first, log = user.session, user.log
    user.key("r", CTRL)
    assert user.session is first
    user.key("r", CTRL)
    assert user.session is not first and user.fight.seed == seed and not answers
    user.menu("fight.restart_typed")
    dialog = user.window.findChild(SeedDialog)
    dialog.field.setText(str(2**40))
    dialog.accept()
    assert f"Seed {2**40}" in user.window.header.facts.toolTip()
    user.mode.restart(seed)
    user.settle()
    user.choose("Attack")
    assert user.log == log


def test_an_edit_restarts_an_untouched_fight(user):
    renamed(user.window.workspace, "Lance")
    user.settle()
    assert user.page.title.text() == "Lance" and not user.mode.prompt.outdated.isVisible()


def test_an_edit_keeps_a_fight_with_unsaved_decisions_and_offers_the_restart(user):
    workspace = user.window.workspace
    user.window.storage.dialogs.unsaved = lambda _: Answer.DISCARD
    user.key("1")
    session = user.session
    renamed(workspace, "Lance")
    assert user.session is session and user.mode.prompt.outdated.isVisible()
    workspace.edits.undo()
    assert not user.mode.prompt.outdated.isVisible()
    workspace.edits.redo()
    user.click(user.mode.prompt.restart)
    assert user.page.title.text() == "Lance" and not user.mode.prompt.outdated.isVisible()


def test_a_log_line_leads_to_its_moment(user, doorway):
    user.window.workspace.offer_fight(watched(doorway))
    view = user.mode.timeline.log_view
    view.setFocus()
    view.setCurrentIndex(view.log.index(0))
    user.key(Qt.Key.Key_Return)
    assert user.session.index == 1


def test_every_line_of_the_log_in_sight_has_room_at_any_width(user, doorway):
    session = watched(doorway)
    user.window.workspace.offer_fight(session)
    view, bridge = user.mode.timeline.log_view, user.mode.bridge
    for width in range(200, 420, 9):
        bridge.seek(0)
        view.setFixedWidth(width)
        user.settle()
        bridge.seek(len(session.moments) - 1)
        user.settle()
        assert view.verticalScrollBar().isVisible() and view.text_width() < view.viewport().width()
        for row in range(view.rowAt(0), view.log.rowCount()):
            assert view.rowHeight(row) == view.sizeHintForIndex(view.log.index(row)).height()

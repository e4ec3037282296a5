"""In the whole window, no save replaces another's changes and no fight is dropped without a question."""

import json
import os
import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from simulator.files.fights import load_fight
from simulator.files.scenes import save_scene
from simulator.files.writing import write_atomically
from tests.ui.driver import CTRL, Driver, example
from tests.ui.storage.conftest import Scripted
from tests.ui.storage.test_recovery import crash
from ui.fight.seed_dialog import SeedDialog
from ui.storage.dialogs import Answer
from ui.storage.folders import data_folder, library_folder

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier


class Keeper(Driver):
    def __init__(self, window):
        super().__init__(window)
        self.space, self.storage = window.workspace, window.storage
        self.dialogs = window.storage.dialogs = Scripted()

    def key(self, *args, **how):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        super().key(*args, **how)

    def will(self, *answers):
        self.dialogs.answers += answers
        return self

    def delete(self, name):
        self.key("1", CTRL)
        self.click_cell(next(each.cell for each in self.space.scene.entries if each.name == name))
        self.key(Qt.Key.Key_Delete)
        assert name not in self.names

    @property
    def names(self):
        return [each.name for each in self.space.scene.entries]

    def crash(self):
        self.storage.recovery.timer.timeout.emit()
        crash(self.storage)
        self.storage.recovery.timer.stop()
        return self.storage.recovery.autosaves.folder


@pytest.fixture
def start(open_window):
    users = []
    yield lambda: users.append(Keeper(open_window())) or users[-1]
    assert [user.dialogs.answers for user in users] == [[]] * len(users)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night.fight.json"


def test_two_windows_save_one_fight(start, file):
    first = start()
    first.key("b")
    first.will(file).key("s", CTRL)
    second = start()
    second.will(file).key("o", CTRL)
    first.key("b")
    first.key("b")
    first.key("s", CTRL)
    theirs = file.read_bytes()
    second.key("b")
    second.will(False).key("s", CTRL)
    second.will(file, False).key("s", CTRL | ALT)
    second.will(Answer.SAVE, False)
    assert not second.window.close() and file.read_bytes() == theirs and second.space.fight_unsaved
    assert "night.fight.json has been changed by another window" in second.dialogs.asked[-1]
    second.will(True).key("s", CTRL)
    assert load_fight(file).events() == second.session.events()
    first.will(False).key("s", CTRL)
    assert load_fight(file).events() == second.session.events() != first.session.events()


@pytest.mark.parametrize(("command", "name"), [("save_as", "a.toml"), ("export_roster", "a.csv")])
def test_choosing_a_changed_file_again_asks(start, tmp_path, command, name):
    user, path = start(), tmp_path / name
    for _ in range(2):
        user.will(path).menu(command)
    path.write_bytes(theirs := path.read_bytes() + b"\n\n")
    user.will(path, False).menu(command)
    assert path.read_bytes() == theirs


def saved(user, file):
    user.key("b")
    user.will(file).key("s", CTRL)
    return False


def opened(user, file):
    saved(user, file)
    user.will(file, True).key("o", CTRL)
    return False


def stepped_by_bots(user, file):
    user.key(".")
    return Answer.CANCEL


def finished_and_taken_back(user, file):
    user.key("b")
    user.mode.set_speed("Instant")
    user.key(Qt.Key.Key_F5)
    assert user.session.finished
    user.key("z", CTRL)
    return Answer.CANCEL


@pytest.mark.parametrize("play", [saved, opened, stepped_by_bots, finished_and_taken_back])
def test_a_fight_under_way_outlasts_edits_and_is_asked_about_on_every_route(start, file, tmp_path, play):
    user = start()
    no = play(user, file)
    session, index = user.session, user.session.index
    user.delete("Raider 2")
    user.key("2", CTRL)
    assert user.session is session and user.mode.prompt.outdated.isVisible()
    user.will(no).click(user.mode.prompt.restart)
    user.key("1", CTRL)
    user.key("z", CTRL)
    user.key("2", CTRL)
    assert not user.mode.prompt.outdated.isVisible()
    user.will(no).key("r", CTRL)
    user.will(no).key("r", CTRL | SHIFT)
    user.will(no).menu("fight.restart_typed")
    user.window.findChild(SeedDialog).accept()
    save_scene(example("d6/01").document, other := tmp_path / "other.toml")
    user.will(other, no).menu("open")
    user.will(no).menu(next(key for key in user.window.menus.actions if key.startswith("example_")))
    user.will(no).menu("mode.analyse")
    user.window.mode.watch(None)
    assert (user.space.session, session.index) == (session, index)


def test_the_question_about_a_saved_fight(window, file, qtbot):
    def press(button):
        box = QApplication.activeModalWidget()
        texts.append(box.text())
        qtbot.mouseClick(box.button(button), Qt.MouseButton.LeftButton)

    user, texts = Driver(window), []
    window.storage.dialogs.file_to_save = lambda *_: file
    user.key("b")
    user.key("s", CTRL)
    session = user.session
    for button, kept in ((QMessageBox.StandardButton.Cancel, True), (QMessageBox.StandardButton.Yes, False)):
        QTimer.singleShot(0, lambda button=button: press(button))
        user.menu("fight.restart")
        assert (user.session is session) == kept
    assert "stays saved in night.fight.json" in texts[0]


def test_bots_who_come_first_do_not_make_a_fight_worth_a_question(start):
    user = start()
    for seed in range(1, 6):
        user.mode.restart(seed)
        user.settle()
        if len(user.session.moments) > 3:
            break
    assert len(user.session.moments) > 3 and user.dialogs.asked == []
    user.delete("Raider 2")
    user.key("2", CTRL)
    assert len(user.fight.fighters) == 6


def test_play_by_bots_after_a_save_is_unsaved_and_a_saved_fight_closes_unasked(start, file):
    user = start()
    saved(user, file)
    user.key(",")
    user.key(".")
    assert not user.space.unsaved
    user.key(".")
    assert user.space.unsaved
    user.key("s", CTRL)
    assert user.window.close()


def test_the_title_names_the_file_on_show(start, file, tmp_path):
    user = start()
    assert user.window.windowTitle() == "The gatehouse – Melee Lab"
    user.will(tmp_path / "gate.toml").key("s", CTRL)
    assert user.window.windowTitle() == "gate.toml – The gatehouse – Melee Lab"
    saved(user, file)
    user.key("b")
    assert user.window.windowTitle() == "night.fight.json* – The gatehouse – Melee Lab"
    user.key("1", CTRL)
    assert user.window.windowTitle().startswith("gate.toml")
    assert user.window.windowFilePath() == str(tmp_path / "gate.toml")


@pytest.mark.parametrize("mode", ["setup", "analyse"])
@pytest.mark.parametrize("played", [False, True])
def test_recovery_returns_to_the_mode_and_the_edit(start, mode, played):
    user = start()
    if played:
        user.key("b")
    user.delete("Raider 2")
    user.click(user.window.header.modes[mode])
    user.crash()
    (other := start()).will(0).menu("recover")
    assert (other.window.mode_key, other.names, other.space.fight_unsaved) == (mode, user.names, played)
    other.key("2", CTRL)
    assert (len(other.fight.fighters), other.mode.prompt.outdated.isVisible()) == (7 if played else 6, played)


def test_a_recovered_fight_keeps_its_moment_and_its_file(start, file):
    user = start()
    saved(user, file)
    user.key("b")
    user.key(",")
    user.crash()
    file.write_bytes(file.read_bytes() + b"\n")
    (other := start()).key("1", CTRL)
    other.will(0).menu("recover")
    assert (other.window.mode_key, other.session.index, other.log) == ("fight", user.session.index, user.log)
    other.will(False).key("s", CTRL)
    assert "night.fight.json has been changed" in other.dialogs.asked[-1]


@pytest.mark.parametrize(
    ("part", "mode", "fighters", "told"),
    [("json", "setup", 6, "not its fight"), ("toml", "fight", 7, "Only the fight"), ("about", "setup", 6, "")],
)
def test_a_damaged_part_does_not_block_the_rest(start, part, mode, fighters, told):
    user = start()
    user.key("b")
    user.delete("Raider 2")
    user.key("2", CTRL)
    (damaged,) = user.crash().glob(f"*.{part}")
    damaged.write_bytes(damaged.read_bytes()[:25])
    (other := start()).will(0).menu("recover")
    assert (other.window.mode_key, len(other.names)) == (mode, fighters) and other.space.unsaved
    assert other.window.banner.isVisible() == bool(told) and told in other.window.banner.label.text()
    assert part == "json" or other.space.session.events() == user.session.events()


@pytest.mark.parametrize(("edited", "mode"), [(False, "fight"), (True, "setup")])
def test_an_autosave_that_names_no_mode_shows_the_latest_work(start, edited, mode):
    user = start()
    user.key("b")
    if edited:
        user.delete("Raider 2")
    (about,) = user.crash().glob("*.about")
    facts = json.loads(about.read_text("utf-8"))
    about.write_text(json.dumps({key: facts[key] for key in ("name", "path", "stamp", "scene_unsaved", "round")}))
    (other := start()).will(0).menu("recover")
    assert (other.window.mode_key, other.names, other.space.fight_unsaved) == (mode, user.names, True)


def test_a_failed_autosave_is_tried_again_without_another_change(start, qtbot):
    user, folder = start(), data_folder() / "autosaves"
    folder.write_text("in the way")
    user.storage.recovery.timer.setInterval(5)
    user.key("b")
    qtbot.waitUntil(user.window.banner.isVisible)
    folder.unlink()
    qtbot.waitUntil(lambda: any(folder.glob("*/*.about")))


def test_a_fight_that_cannot_be_autosaved_leaves_the_scene_and_earlier_autosaves(start, monkeypatch):
    user = start()
    user.key("b")
    user.storage.autosave_now()
    user.delete("Raider 2")
    with monkeypatch.context() as patch:
        patch.setattr("simulator.limits.MAX_FILE_BYTES", 10)
        assert [user.storage.autosave_now() for _ in range(6)] == [None] * 6
        user.crash()
    (other := start()).will(0).menu("recover")
    assert other.names == user.names
    assert [each.fight_file.exists() for each in other.dialogs.asked[0]] == [False, True]


def test_stale_temporary_files_are_cleared(start, tmp_path, monkeypatch):
    def interrupted(path, age):
        drafts = []
        path.parent.mkdir(parents=True, exist_ok=True)
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", lambda draft, _: drafts.append(draft))
            write_atomically(path, b"")
        drafts[0].touch()
        os.utime(drafts[0], (time.time() - age,) * 2)
        return drafts[0]

    path, dead = tmp_path / "gate [2].toml", data_folder() / "autosaves" / "1-dead"
    stale = [interrupted(path, 3600), interrupted(dead / "000001.toml", 1)]
    stale += [interrupted(library_folder() / "d6" / "fighters" / "a.json", 3600), dead]
    kept = [interrupted(path, 1), interrupted(tmp_path / "other.toml", 3600)]
    user = start()
    user.menu("recover")
    user.will(path).key("s", CTRL)
    assert [each for each in stale + kept if each.exists()] == kept

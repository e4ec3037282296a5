"""Autosaves, and recovering them after a crash."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import Qt

from tests.ui.storage.test_storage import play, rename
from ui.storage.dialogs import Answer, RecoveryDialog
from ui.storage.folders import data_folder

CRASH = """
import os, sys
from PySide6.QtCore import QCoreApplication
from simulator.files import shipped
from ui.storage import Storage
from ui.workspace import Workspace

app = QCoreApplication([])
storage = Storage(space := Workspace(shipped.welcome()))
storage.open_path(sys.argv[1])
space.edit("Rename", {**space.scene.document, "name": "Crashed"})
storage.autosave_now()
os._exit(9)
"""


def autosaves():
    return sorted(data_folder().glob("autosaves/*/*.toml"))


def crash(storage):
    """Leave the autosaves unlocked, as the end of their process would."""
    storage.recovery.autosaves._locks.popitem()[1].unlock()


def test_work_comes_back_after_a_real_crash(launch, bridge):
    assert subprocess.run([sys.executable, "-c", CRASH, bridge], cwd=Path(__file__).parents[3]).returncode == 9
    (storage := launch()).dialogs.answers.append(0)
    assert storage.offer_recovery()
    space = storage.workspace
    assert (space.scene.name, space.path, space.unsaved) == ("Crashed", bridge, True)
    assert not launch().offer_recovery()
    assert storage.save() and "# Ann leads" in bridge.read_text("utf-8")
    assert storage.confirm_close() and autosaves() == []


def test_the_last_five_are_offered_but_not_while_their_window_runs(storage, launch):
    for number in range(7):
        rename(storage, f"Take {number}")
        storage.autosave_now()
    other = launch()
    assert not other.offer_recovery()
    crash(storage)
    other.dialogs.answers += [Answer.CANCEL, Answer.DISCARD]
    assert other.offer_recovery() and len(autosaves()) == 5
    assert [each.name for each in other.dialogs.asked[0]] == ["Take 6", "Take 5", "Take 4", "Take 3", "Take 2"]
    assert other.offer_recovery() and autosaves() == []


def test_a_fight_is_recovered_too(storage, launch):
    session = play(storage)
    storage.autosave_now()
    crash(storage)
    (other := launch()).dialogs.answers.append(0)
    other.offer_recovery()
    space = other.workspace
    assert space.session.events() == session.events() and space.fight_unsaved and space.edits.isClean()


def test_an_edit_is_autosaved_until_it_is_saved(storage, qtbot):
    storage.recovery.timer.setInterval(1)
    qtbot.waitUntil(lambda: not storage.recovery.timer.isActive())
    assert autosaves() == []
    rename(storage)
    qtbot.waitUntil(lambda: len(autosaves()) == 1)
    assert storage.save() and autosaves() == []


def test_a_failing_autosave_is_told_once(storage):
    (data_folder() / "autosaves").write_text("in the way")
    assert [storage.autosave_now(), storage.autosave_now()] == [None, None]
    assert len(storage.dialogs.failures) == 1


def test_the_dialog_gives_the_chosen_autosave(storage, launch, qtbot):
    storage.autosave_now()
    storage.autosave_now()
    crash(storage)
    found = launch().recovery.autosaves.left_behind()
    qtbot.addWidget(dialog := RecoveryDialog(found, None))
    dialog.show()
    qtbot.keyClick(dialog.list, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.recover, Qt.MouseButton.LeftButton)
    assert dialog.answer is found[1]

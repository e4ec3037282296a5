"""Opening and saving from the window."""

import json

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from simulator.fight.session import Session
from simulator.files.scenes import load_scene
from tests.files.samples import HAND_WRITTEN, png
from ui.storage.dialogs import Answer, Dialogs
from ui.storage.recent import last_folder


def rename(storage, name="Edited"):
    storage.workspace.edit("Rename", {**storage.workspace.scene.document, "name": name})


def play(storage):
    session = Session(storage.workspace.scene, 1, [0])
    session.play_on()
    storage.workspace.track_fight(session, decided=True)
    return session


def run(storage, key, *answers):
    storage.dialogs.answers += answers
    next(command for command in storage.commands() if command.key == key).run()


def recent(storage):
    return [command.label.split()[0] for command in storage.commands() if command.key.startswith("recent_")]


def test_save_and_save_as_keep_comments(storage, bridge):
    rename(storage)
    run(storage, "save")
    rename(storage, "Again")
    run(storage, "save_as", bridge.with_name("copy"))
    assert bridge.read_text("utf-8") == HAND_WRITTEN.replace("Café bridge", "Edited")
    assert storage.workspace.path == bridge.with_name("copy.toml") and not storage.workspace.unsaved
    assert storage.workspace.path.read_text("utf-8") == HAND_WRITTEN.replace("Café bridge", "Again")


def test_a_change_by_another_program_is_asked_about(storage, bridge):
    bridge.write_text(theirs := HAND_WRITTEN + "# more\n", "utf-8")
    rename(storage)
    run(storage, "save", False)
    assert bridge.read_text("utf-8") == theirs and storage.workspace.unsaved
    run(storage, "save", True)
    assert bridge.read_text("utf-8") == theirs.replace("Café bridge", "Edited")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", "[map"),
        ("a.toml", "format = 3"),
        ("a.json", '{"kind": "meleelab-fight"}'),
        ("a.dd2vtt", "{}"),
        ("a.png", "text"),
        ("a.csv", "name,hp\n"),
    ],
    ids=["scene", "newer", "fight", "map", "picture", "roster"],
)
def test_a_bad_file_leaves_everything_as_it_was(storage, bridge, name, content):
    rename(storage)
    scene, session = storage.workspace.scene, play(storage)
    bridge.with_name(name).write_text(content)
    assert not storage.open_path(bridge.with_name(name))
    space = storage.workspace
    assert (space.scene, space.session, space.path, space.edits.count()) == (scene, session, bridge, 1)
    assert [name in failure for failure in storage.dialogs.failures] == [True]


def test_closing_asks_about_the_scene_and_the_fight(storage, bridge):
    assert storage.confirm_close()
    rename(storage)
    play(storage)
    storage.dialogs.answers += [Answer.CANCEL, Answer.DISCARD, Answer.SAVE, None]
    assert not storage.confirm_close() and not storage.confirm_close()
    storage.dialogs.answers += [Answer.SAVE, Answer.SAVE, bridge.with_name("fight")]
    assert storage.confirm_close()
    assert load_scene(bridge).name == "Edited" and bridge.with_name("fight.fight.json").exists()


def test_a_failed_save_keeps_the_window_open(launch, tmp_path):
    rename(storage := launch())
    storage.dialogs.answers += [Answer.SAVE, tmp_path / "gone" / "a.toml"]
    assert not storage.confirm_close()
    assert "folder does not exist" in storage.dialogs.failures[0] and storage.workspace.path is None


def test_reopening_the_same_file_after_saving_it_shows_what_was_saved(storage, bridge):
    rename(storage)
    run(storage, "open", bridge, Answer.SAVE)
    assert storage.workspace.scene.name == "Edited"


def test_a_saved_fight_opens_in_fight_mode(storage, launch, bridge):
    session = play(storage)
    run(storage, "save_fight", bridge.with_name("a.json"))
    assert not storage.workspace.unsaved
    other = launch()
    assert other.open_path(bridge.with_name("a.json"))
    assert (other.workspace.session.events(), other.dialogs.modes) == (session.events(), ["fight"])


def test_a_map_opens_in_set_up_with_a_summary(storage, tmp_path):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10}
    (tmp_path / "a.dd2vtt").write_text(json.dumps({"resolution": resolution, "image": "AAAA"}))
    run(storage, "import_map", tmp_path / "a.dd2vtt")
    space = storage.workspace
    assert (space.scene.board.width, space.path, space.unsaved, storage.dialogs.modes) == (4, None, True, ["setup"])
    ((heading, lines),) = storage.dialogs.summaries
    assert "4×3 cells" in heading and any("picture" in line for line in lines)


def test_a_picture_is_offered_to_set_up(storage, tmp_path):
    (tmp_path / "a.PNG").write_bytes(png())
    storage.workspace.picture_offered.connect(storage.dialogs.modes.append)
    assert storage.open_path(tmp_path / "a.PNG")
    assert storage.dialogs.modes == ["setup", tmp_path / "a.PNG"]


def test_recent_files_outlast_the_window(storage, launch, bridge):
    run(storage, "save_as", bridge.with_name("copy.toml"))
    other = launch()
    assert recent(other) == ["copy.toml", "bridge.toml"]
    run(other, "recent_2")
    assert recent(other) == ["bridge.toml", "copy.toml"]
    bridge.with_name("copy.toml").unlink()
    run(other, "recent_2")
    assert recent(other) == ["bridge.toml"] and "no such file" in other.dialogs.failures[0]
    run(other, "clear_recent")
    assert recent(other) == []


@pytest.mark.parametrize(
    ("button", "answer"), [("Save", Answer.SAVE), ("Discard", Answer.DISCARD), ("", Answer.CANCEL)]
)
def test_the_question_about_unsaved_work(qtbot, button, answer):
    def respond():
        box = QApplication.activeModalWidget()
        formats.append(box.textFormat())
        if button:
            qtbot.mouseClick(box.button(QMessageBox.StandardButton[button]), Qt.MouseButton.LeftButton)
        else:
            qtbot.keyClick(box, Qt.Key.Key_Escape)

    formats = []
    QTimer.singleShot(0, respond)
    assert Dialogs(None).unsaved("Save <b>x</b>?") is answer and formats == [Qt.TextFormat.PlainText]


def test_the_window_saves_by_keyboard_and_opens_examples(window, qtbot, tmp_path):
    window.storage.dialogs.file_to_save = lambda *_: tmp_path / "mine.toml"
    qtbot.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert load_scene(tmp_path / "mine.toml").document == window.workspace.scene.document
    assert window.action("recent_1").text().startswith("mine.toml")
    window.action(next(each.key for each in window.storage.commands() if each.menu == "File/Examples/d6")).trigger()
    assert (window.workspace.scene.system.key, window.workspace.path) == ("d6", None)


def test_the_first_dialog_starts_where_the_program_was_started(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert last_folder() == tmp_path
    monkeypatch.chdir(tmp_path.anchor)
    assert last_folder() == tmp_path.home()

"""Importing into Set up, and losing none of what is done there."""

from pathlib import Path

import pytest

from simulator.files.scenes import load_scene, save_scene
from simulator.files.shipped import ready_made
from tests.ui.driver import CTRL
from tests.ui.setup.conftest import Key, yard
from tests.ui.shell.test_window import drop
from ui.storage.dialogs import Answer

MAPS = Path(__file__).parents[4] / "shared" / "maps"


@pytest.mark.skipif(not MAPS.is_dir(), reason="the sample maps are not here")
@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("uvtt2fgu-sample.dd2vtt", "10×10 cells and 2 doors"),
        ("oganm-test.dd2vtt", "20×20 cells and 3 doors"),
        ("red-tower.dd2vtt", "10×12 cells and 4 doors"),
        ("litch-tomb.dd2vtt", "48×27 cells and 5 doors"),
        ("azheim-meeting.dd2vtt", "8×8 cells and 0 doors"),
        ("alchemist-sample.dd2vtt", "21×14 cells and 19 doors"),
        ("prison_of_raianai.json", "19×19 cells and 13 doors"),
        ("hold_of_the_scarlet_beast.json", "37×36 cells and 14 doors"),
    ],
)
def test_a_real_map_is_imported_and_peopled(user, choose_file, name, facts):
    choose_file(MAPS / name)
    user.key("i", CTRL)
    assert facts in user.dialog.text()
    user.confirm("OK")
    user.take("Spearman")
    user.menu("setup.add")
    legend = [entry.text for entry in user.window.legend.entries]
    assert list(user.fighters) == ["Spearman"] and user.marked("reach") and len(set(legend)) == len(legend)


def test_fighters_go_out_to_a_spreadsheet_and_come_back(anyone, choose_file, tmp_path):
    anyone.setup.scene_editor.add([*ready_made(anyone.document["system"])[:4], {"name": "=SUM(A1)"}], "Red")
    before = anyone.fighters
    path = choose_file(tmp_path / "everyone.csv")
    anyone.menu("export_roster")
    assert "\n=SUM" not in path.read_text("utf-8-sig")
    anyone.key("a", CTRL)
    anyone.key(Key.Key_Delete)
    anyone.menu("import_roster")
    anyone.answer()
    assert anyone.fighters == before
    anyone.undo()
    assert not anyone.fighters


def test_a_dropped_spreadsheet_says_what_was_skipped_and_a_bad_one_changes_nothing(user, tmp_path):
    (path := tmp_path / "foes.csv").write_text("My foes;;\r\n\r\nNAME;HP;Mood\r\nRat;3;cross\r\nOrc;9;\r\n", "utf-16")
    drop(user.window, path)
    assert "1 column left out" in user.dialog.note.text()
    user.answer()
    assert [(name, each.get("hp")) for name, each in user.fighters.items()][3:] == [("Rat", 3), ("Orc 2", 9)]
    path.write_text('name,hp\n"Bat,3\n')
    drop(user.window, path)
    assert "foes.csv" in user.window.banner.label.text() and len(user.fighters) == 5


def test_saving_and_closing_take_what_is_still_being_typed(user, tmp_path):
    save_scene(user.document, path := tmp_path / "yard.toml")
    path.write_text(f"# Session 12\n\n{path.read_text()}")
    drop(user.window, path)
    user.click_cell("Ann")
    user.fill(user.field("hp").box, 31, enter=False)
    user.key("s", CTRL)
    assert load_scene(path).document["fighters"][0]["hp"] == 31 and path.read_text().startswith("# Session 12")
    user.fill(user.field("hp").box, 32, enter=False)
    user.window.storage.dialogs.unsaved = lambda _: Answer.SAVE
    assert user.window.close()
    assert load_scene(path).document["fighters"][0]["hp"] == 32


def test_one_history_runs_through_every_kind_of_edit(anyone):
    def edits():
        yield anyone.drag("Orc", (8, 4))
        yield anyone.fill(anyone.field("name").box, "Chief")
        anyone.tool("brush")
        yield anyone.drag((5, 0))
        anyone.tool("door")
        yield anyone.drag((4.0, 2.5))
        anyone.tab("Rules")
        yield anyone.fill(anyone.setup.rules_page.form.form.editor("max_rounds").box, 7)

    states = [anyone.document, *(anyone.document for _ in edits())]
    assert anyone.edits.count() == 5
    for state in reversed(states[:-1]):
        anyone.undo()
        assert anyone.document == state
    assert not anyone.window.workspace.unsaved
    for state in states[1:]:
        anyone.key("y", CTRL)
        assert anyone.document == state


def test_a_played_fight_outlasts_an_edit_of_its_scene(start):
    user = start(yard())
    user.key("2", CTRL)
    user.key("1" if user.session.moment.paused else "n")
    assert user.window.workspace.fight_unsaved
    session, asked = user.session, []
    user.window.storage.dialogs.unsaved = lambda question: asked.append(question) or Answer.CANCEL
    user.key("1", CTRL)
    user.click_cell("Orc")
    user.key(Key.Key_Delete)
    user.key("2", CTRL)
    assert user.session is session and not user.window.close() and asked

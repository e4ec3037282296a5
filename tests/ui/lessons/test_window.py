from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from simulator.analysis.saved_studies import basis_of
from simulator.files.scenes import load_scene, save_scene
from tests.ui.driver import CTRL, Driver
from ui.export.dialog import ExportDialog


def drag(user, start, end):
    handle, left = user.window.windowHandle(), Qt.MouseButton.LeftButton
    QTest.mousePress(handle, left, pos=user.point(user.board, user.board.point_of(user.cell(start))))
    QTest.mouseRelease(handle, left, pos=user.point(user.board, user.board.point_of(user.cell(end))))


def steps(window):
    return window.workspace.scene.document["lessons"][0]["steps"]


def test_an_annotated_before_and_after_strip(window, qtbot, tmp_path):
    user = Driver(window)
    assert not window.header.modes["lesson"].isVisible()
    user.key("1", CTRL)
    user.click_cell("Pike")
    user.key("k", CTRL)
    user.click(window.header.modes["lesson"])
    mode = window.mode
    user.click(mode.writing.title)
    user.type("Before")
    user.click(mode.bar.kinds["arrow"])
    drag(user, (3, 2), (1, 2))
    user.click(mode.writing.buttons["add_step"])
    user.click(mode.writing.title)
    user.type("After")
    user.click(mode.writing.words)
    user.type("Now the spear falls short.")
    drag(user, (4, 2), (5, 0))  # A wall.
    assert window.toast.text() == "Pike has no room there."
    drag(user, (4, 2), (1, 2))
    before, after = steps(window)
    assert (before["title"], before["annotations"]) == ("Before", [{"kind": "arrow", "at": [3, 2], "to": [1, 2]}])
    assert (after["title"], after["text"], after["overlays"]) == ("After", "Now the spear falls short.", ["reach:Pike"])
    assert [each["fighters"][0]["at"] for each in (before, after)] == [[4, 2], [1, 2]]
    user.key("z", CTRL)
    assert steps(window)[1]["fighters"][0]["at"] == [4, 2]
    user.key("y", CTRL)
    save_scene(window.workspace.scene.document, tmp_path / "a.toml")
    assert load_scene(tmp_path / "a.toml").document["lessons"][0]["steps"] == [before, after]

    user.click(mode.reading.export)
    dialog = window.findChild(ExportDialog)
    dialog.form.format.setCurrentIndex(dialog.form.format.findData("png"))
    with qtbot.waitSignal(dialog.accepted):
        dialog.save(tmp_path / "strip.png")
        strip = dialog._job.pages
    picture = Image.open(tmp_path / "strip.png").convert("L")
    maps = [each.map.translated(strip.place(n).topLeft() + strip.offset(each)) for n, each in enumerate(strip.figures)]
    assert maps[0].size() == maps[1].size() and maps[0].top() == maps[1].top()

    def cell(panel, x, y):
        left, top = maps[panel].left() + 48 * x, maps[panel].top() + 48 * y
        return picture.crop((left + 6, top + 6, left + 42, top + 42))

    assert ImageChops.difference(cell(0, 9, 1), cell(1, 9, 1)).getbbox() is None  # A raider who has not moved.
    assert cell(0, 4, 2).getextrema()[0] < 60 < cell(1, 4, 2).getextrema()[0]  # Pike has left.
    assert cell(0, 2, 2).getextrema()[0] < 120 < cell(1, 2, 2).getextrema()[0]  # The arrow is in the first alone.


@pytest.mark.parametrize("number", range(3))
def test_a_newcomer_is_offered_a_lesson_that_ends_with_their_turn(window, number):
    user = Driver(window)
    window.present()
    user.click(window.offer.buttons[number])
    reading = window.mode.reading
    assert window.mode_key == "lesson" and window.mode.left is None and not window.offer.isVisible()
    user.key("n")
    assert reading.count.text() == "STEP 2 OF 4" and window.board.marks()
    while reading.next.text() == "Next":
        user.click(reading.next)
    cells = [each.cell for each in window.board.fight.fighters]
    user.click(reading.next)
    assert window.mode_key == "fight" and user.session.needs_human and user.fight.actor == 0
    assert [each.cell for each in user.fight.fighters] == cells
    assert window.overlays.is_on("reach") and not [name for name in window.board.layers if "lesson" in name]
    window.present()
    assert not window.offer.isVisible()


def test_the_offer_waits_in_fight_mode(window):
    window.present()
    window.set_mode("setup")
    assert not window.offer.isVisible()
    window.set_mode("fight")
    assert window.offer.isVisible()


def test_a_moment_of_a_fight_becomes_a_step_and_the_fight_goes_on(window):
    user = Driver(window)
    user.play_everyone()
    user.click_cell("Raider 1")
    session = user.session
    user.key("k", CTRL)
    (step,) = steps(window)
    assert step["text"].startswith("Pike attacks Raider 1") and step["events"][0]["path"] == [[4, 2], [6, 2]]
    workspace, note = window.workspace, {"kind": "text", "at": [0, 0], "text": "Gate"}
    workspace.edit("Annotate", workspace.scene.document | {"annotations": [note]})
    user.key("4", CTRL)
    assert [(mark.cell, mark.to) for mark in user.marks("line")] == [(user.cell((4, 2)), user.cell((6, 2)))]
    user.key("2", CTRL)
    assert user.session is session and not workspace.fight_outdated
    assert list(window.board.annotations.shown.values()) == [note]
    workspace.edit("Change a rule", workspace.scene.document | {"rules": {"reach_past": False}})
    assert workspace.fight_outdated


def test_an_annotation_leaves_a_result_fresh(window):
    window.set_mode("analyse")
    workspace, inquiry = window.workspace, window.mode.inquiry
    finding = SimpleNamespace(basis=basis_of(workspace.scene.document, inquiry.study))
    workspace.edit("Annotate", workspace.scene.document | {"annotations": [{"at": [0, 0], "text": "Gate"}]})
    assert not inquiry.is_stale(finding)
    workspace.edit("Change a rule", workspace.scene.document | {"rules": {"reach_past": False}})
    assert inquiry.is_stale(finding)

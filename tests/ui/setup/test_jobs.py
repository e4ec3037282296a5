"""A GM's job and a designer's, from start to end through the widgets."""

import base64
import json
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest

from simulator.files.scenes import load_scene
from tests.ui.driver import CTRL
from tests.ui.export.test_figures import pages, texts
from tests.ui.setup.conftest import LEFT, SHIFT, Key, yard
from tests.ui.shell.test_window import drop


@pytest.fixture
def battle_map(tmp_path, picture):
    """Two rooms of 6×8 cells, with an open door between the cells (5, 3) and (6, 3)."""

    def line(*ys):
        return [{"x": 6, "y": y} for y in ys]

    content = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 50},
        "line_of_sight": [line(0, 3), line(4, 8)],
        "portals": [{"bounds": line(3, 4), "closed": False}],
        "lights": [{}, {}],
        "image": base64.b64encode(picture().read_bytes()).decode(),
    }
    (path := tmp_path / "crypt.dd2vtt").write_text(json.dumps(content))
    return path


@pytest.fixture
def printer(monkeypatch, tmp_path):
    """Makes the print dialog choose Print to File, and gives that file. No real printer is looked for."""
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "none"))

    def printer(name, first=0, last=0):
        def choose(dialog):
            dialog.printer().setOutputFileName(str(tmp_path / name))
            dialog.printer().setFromTo(first, last)
            return 1

        monkeypatch.setattr(QPrintDialog, "exec", choose)
        return tmp_path / name

    return printer


def save(user, qtbot):
    with qtbot.waitSignal(user.dialog.accepted, timeout=30_000):
        QTest.mouseClick(user.dialog.save_button, LEFT)
    user.focus(user.window)


def choose(box, label):
    assert box.isVisible()
    box.setFocus()
    QTest.keyClick(box, Key.Key_Home)
    for _ in range(box.findText(label)):
        QTest.keyClick(box, Key.Key_Down)
    assert box.currentText() == label


@pytest.mark.parametrize(("system", "foe"), [("threshold", "Duellist"), ("d6", "Duelist"), ("clash", "Duelist")])
def test_a_gm_prepares_an_ambush_and_prints_handouts(
    start, qtbot, battle_map, choose_file, printer, tmp_path, system, foe
):
    earlier = start(yard(system))
    earlier.drag((0.2, 0.2), (2.5, 4.5))
    earlier.key("l", CTRL)
    earlier.answer(name="Tuesday group")
    earlier.window.close()

    gm = start(yard(system))
    drop(gm.window, battle_map)
    qtbot.waitUntil(lambda: not gm.fighters)
    assert "12×8 cells and 1 door" in gm.dialog.text() and "2 lights" in gm.dialog.text()
    gm.confirm("OK")
    gm.take("Tuesday group")
    gm.drag((2, 3))
    gm.fill(gm.library.search, foe, enter=False)
    gm.fill(gm.library.count, 7, enter=False)
    gm.click(gm.library.place)
    gm.drag((10, 3))
    assert [(name, each["side"]) for name, each in gm.fighters.items()] == [
        *((name, "Blue") for name in ("Ann", "Bo")),
        *((f"{foe} {n}", "Red") for n in range(1, 8)),
    ]
    gm.key(Key.Key_Escape)
    gm.drag(f"{foe} 1", (7, 3))
    gm.drag(f"{foe} 2", (6, 2))
    gm.key("h")

    gm.key(Key.Key_Escape)
    gm.key("t")
    gm.hover((6, 3))
    (doorway,) = [mark for mark in gm.marks("threat") if mark.cell == gm.board.hovered]
    assert (doorway.label, doorway.note) == ("2", f"Reached by {foe} 1 and {foe} 2")
    assert (5, 2) not in gm.marked("threat")  # Beside the second foe, but behind the wall.
    assert "Enemies of Blue that reach the cell" in [entry.text for entry in gm.window.legend.entries]

    handout = printer("handout.pdf")
    gm.key("p", CTRL)
    assert "1 hidden fighter is left out" in gm.dialog.note.text() and gm.dialog.print_button.isDefault()
    gm.push(gm.dialog.print_button)
    assert len(pages(handout)) == 1 and b"/Image" in handout.read_bytes()
    drawing = choose_file(tmp_path / "players.svg")
    gm.menu("export_players")
    choose(gm.dialog.form.format, "SVG")
    save(gm, qtbot)
    assert {"An", "Bo", "D1", "D7", "Threat for Ann (An)."} <= set(texts(drawing)) and "D2" not in texts(drawing)
    notes = choose_file(tmp_path / "gm.pdf")
    gm.menu("export_gm")
    save(gm, qtbot)
    assert pages(notes)

    path = choose_file(tmp_path / "crypt.toml")
    gm.key("s", CTRL)
    battle_map.unlink()
    assert load_scene(path).document == gm.document and "picture" in gm.document["map"]
    gm.key("2", CTRL)
    assert len(gm.session.fight.fighters) == 9 and "Round 1" in gm.log


@pytest.mark.parametrize(("system", "name"), [("threshold", "Spearman"), ("d6", "Pikeman"), ("clash", "Spear guard")])
def test_a_designer_drags_a_spearman_and_exports_a_figure(start, qtbot, choose_file, tmp_path, system, name):
    def around(x, y):
        return {(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3) if (dx or dy) and y + dy < 6}

    user = start(yard(system))
    user.fill(user.library.side.box, "Blue", enter=False)
    user.take(name)
    user.drag((5, 4))
    user.hold(name)
    for spot in ((5, 3), (4, 3), (2, 3)):
        user.move(spot)
        assert user.marked("reach") | user.marked("past") == around(*spot)
    assert (0, 3) in user.marked("past")  # Behind Bo.
    user.let_go((2, 3))
    assert user.edits.undoText() == f"Move {name}"

    figure = choose_file(tmp_path / "figure.svg")
    user.key("e", CTRL)
    form = user.dialog.form
    choose(form.format, "SVG")
    QTest.keyClicks(form.caption, "Figure 3: the second rank")
    save(user, qtbot)
    assert {"Reach", "Figure 3: the second rank", "Bo"} <= set(texts(figure))
    assert user.board.layers["overlay:reach"].legend["past"] in texts(figure)
    assert not [each for each in ElementTree.parse(figure).iter() if each.tag.endswith("}image")]

    figure = choose_file(tmp_path / "figure.png")
    user.key("e", CTRL)
    assert user.dialog.form.caption.text() == "Figure 3: the second rank"
    choose(user.dialog.form.format, "PNG")
    QTest.keyClick(user.dialog.form.bare, Key.Key_Space)
    save(user, qtbot)
    grey = Image.open(figure).convert("L")
    assert grey.size == (640, 384)
    assert grey.getpixel((4 * 64 + 32, 3 * 64 + 32)) < 225 < 250 < grey.getpixel((5 * 64 + 32, 3 * 64 + 32))
    user.key("c", CTRL | SHIFT)
    assert QGuiApplication.clipboard().image().width() > 640


def test_only_the_chosen_pages_are_printed_and_a_failure_is_told(user, printer):
    user.setup.scene_editor.add([{"name": "Rat", "hp": n} for n in range(1, 50)], "Red")
    user.menu("export_gm")
    assert user.dialog.page.maximum() > 2
    printer("missing/a.pdf")
    user.push(user.dialog.print_button)
    assert "cannot be printed" in user.dialog.note.text()
    path = printer("a.pdf", 2, 3)
    user.push(user.dialog.print_button)
    assert len(pages(path)) == 2

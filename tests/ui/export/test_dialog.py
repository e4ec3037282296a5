import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from simulator.fight.session import Session
from tests.ui.export.scenes import LURKER, PIKE, RAIDER, hall
from tests.ui.export.test_figures import ROOT, texts
from ui.export.dialog import ExportDialog

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(open_window):
    window = open_window(hall(PIKE, RAIDER, LURKER))
    window.workspace.offer_fight(Session(window.workspace.scene))
    window.board.set_selection([1])
    return window


@pytest.fixture
def fought(window):
    session = Session(window.workspace.scene, 1)
    session.play_on()
    window.workspace.offer_fight(session)
    return window


@pytest.fixture
def save(qtbot, tmp_path, monkeypatch):
    def save(dialog, name, wait=True):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        qtbot.mouseClick(dialog.save_button, LEFT)
        if wait:
            qtbot.waitSignal(dialog.accepted, timeout=30_000).wait()

    return save


def export(window, kind):
    window.action(f"export_{kind}").trigger()
    return next(dialog for dialog in window.findChildren(ExportDialog) if dialog.isVisible())


def test_it_starts_from_the_board_and_saves_the_same_at_any_zoom(window, save, render, tmp_path):
    window.action("overlay_threat").trigger()
    window.board.zoom(3)
    save(export(window, "figure"), "from the window")
    flags = ("--overlay", "reach:Raider", "--overlay", "threat:Raider")
    by_command, _ = render(window.workspace.scene, "command.png", *flags)
    assert (tmp_path / "from the window.png").read_bytes() == by_command.read_bytes()


def test_the_preview_follows_the_choices(qtbot, window):
    dialog = export(window, "figure")
    before = dialog.preview.grab().toImage()
    qtbot.keyClicks(dialog.form.caption, "Second rank")
    qtbot.waitUntil(lambda: dialog.preview.grab().toImage() != before)
    dialog.form.bare.click()
    dialog.form.cell_px.setValue(20)
    qtbot.waitUntil(lambda: dialog.note.text() == "140×100 pixels  (1 hidden fighter is shown.)")
    dialog.form.bare.click()
    dialog.form.cell_px.setValue(2000)
    qtbot.waitUntil(lambda: "use at most" in dialog.note.text())
    assert not dialog.save_button.isEnabled()


def test_a_players_map_leaves_out_the_hidden_even_when_selected(window, save, tmp_path):
    window.board.set_selection([2])
    dialog = export(window, "players")
    dialog.form.format.setCurrentText("SVG")
    save(dialog, "map.svg")
    assert "Pi" in texts(tmp_path / "map.svg")
    assert not {"Lu", "Reach"} & set(texts(tmp_path / "map.svg"))
    assert "Lurker" not in (tmp_path / "map.svg").read_text("utf-8")


def test_a_failed_save_says_why_and_can_be_tried_again(qtbot, window, save, tmp_path):
    dialog = export(window, "gm")
    save(dialog, "no/page.pdf", wait=False)
    qtbot.waitUntil(lambda: "folder does not exist" in dialog.note.text())
    save(dialog, "page.pdf")
    assert (tmp_path / "page.pdf").read_bytes().startswith(b"%PDF")


def test_copying_a_figure_and_a_log(qtbot, fought):
    clipboard = QGuiApplication.clipboard()
    fought.action("export_copy").trigger()
    assert clipboard.image().width() > 7 * 64
    qtbot.mouseClick(export(fought, "log").copy_button, LEFT)
    assert clipboard.text().startswith("# The hall")
    clipboard.clear()


def test_the_window_stays_live_while_an_animation_is_written(fought, save, tmp_path):
    dialog, turns = export(fought, "movie"), []
    dialog.form.cell_px.setValue(16)
    dialog.form.bare.click()
    timer = QTimer(dialog)
    timer.timeout.connect(lambda: turns.append(1))
    timer.start(0)
    save(dialog, "fight.gif")
    assert len(turns) >= Image.open(tmp_path / "fight.gif").n_frames > 10


def test_cancelling_an_animation_writes_nothing(qtbot, fought, save, tmp_path):
    dialog = export(fought, "movie")
    QTimer.singleShot(0, dialog.reject)
    with qtbot.waitSignal(dialog.destroyed):
        save(dialog, "fight.gif", wait=False)
    assert list(tmp_path.iterdir()) == []


def test_the_menu_costs_no_heavy_imports():
    code = "import sys, ui.export; print([m for m in ('PIL', 'PySide6.QtSvg', 'ui.export.figure') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout.strip() == "[]"


def test_choices_last_to_the_next_export_of_that_kind(window, save):
    form = (dialog := export(window, "figure")).form
    form.format.setCurrentText("SVG")
    form.caption.setText("Lurker waits")
    form.overlays["evade"][0].setChecked(True)
    save(dialog, "first")

    def offered(kind):
        request = (dialog := export(window, kind)).form.request()
        dialog.reject()
        return request.format, request.caption, [overlay.key for overlay, _ in request.overlays]

    assert offered("figure") == ("svg", "Lurker waits", ["reach", "evade"])
    assert offered("players") == ("pdf", None, ["reach"])
    window.board.set_selection([0])
    assert offered("figure") == ("svg", None, ["reach"])


def test_a_players_map_says_why_a_hidden_fighters_overlay_is_missing(window):
    window.board.set_selection([2])
    assert "For Reach, choose a fighter who is not hidden." in export(window, "players").note.text()


def test_a_cropped_figure_is_that_part_of_the_whole(open_window, save, tmp_path):
    pike, raider = PIKE | {"at": [10, 6]}, RAIDER | {"at": [18, 1]}
    window = open_window(hall(pike, raider, rows=["~" + "." * 19] * 12))
    window.set_mode("setup")
    window.board.set_selection([0])
    for name, crop in (("whole", False), ("part", True)):
        form = (dialog := export(window, "figure")).form
        form.bare.setChecked(True)
        form.crop.setChecked(crop)
        save(dialog, name)
    # Two cells of reach and one to spare, each way from (10, 6).
    expected = Image.open(tmp_path / "whole.png").crop((7 * 64, 3 * 64, 14 * 64, 10 * 64))
    assert ImageChops.difference(Image.open(tmp_path / "part.png"), expected).convert("L").getextrema()[1] <= 2
    form = (dialog := export(window, "figure")).form
    form.bare.setChecked(False)
    form.format.setCurrentText("SVG")
    save(dialog, "part")
    words = set(texts(tmp_path / "part.svg"))
    assert {"Pi", "Blue", "Reach"} <= words and not {"Ra", "Red", "Rough ground"} & words


def test_an_export_does_not_replace_a_scene(window, save, tmp_path):
    (tmp_path / "gate.png").write_text(scene := 'format = 1\n[map]\nrows = [".."]\n')
    save(dialog := export(window, "figure"), "gate.png", wait=False)
    assert "it holds a scene" in dialog.note.text() and dialog.save_button.isEnabled()
    assert (tmp_path / "gate.png").read_text() == scene

"""To and from the table: battle mats, Universal VTT and Foundry scenes, by command and in the window."""

import base64
import io
import json
import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from PIL import Image
from PySide6.QtCore import QMarginsF, Qt
from PySide6.QtGui import QPageSize, QPdfWriter
from PySide6.QtWidgets import QFileDialog

from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.maps import import_map
from tests.files.maps.samples import foundry, picture
from tests.ui.export.test_dialog import LEFT, export
from ui.export import output
from ui.export.mat import Mat
from ui.export.printing import _send
from ui.export.request import Request
from ui.storage.foundry_dialog import FoundryDialog

SECRET = {"kind": "door", "from": [6, 0], "to": [6, 1], "secret": True}


def keep(rows=("." * 16,) * 12, segments=(), **table):
    fighters = [{"name": "Ann", "side": "Blue", "at": [0, 1]}, {"name": "Orc", "side": "Red", "at": [8, 1]}]
    table |= {"rows": list(rows), "segments": list(segments)}
    return build_scene({"name": "Keep", "system": "threshold", "map": table, "fighters": fighters})


def mat_of(scene, **options):
    return Mat(Request(scene, scene.start(), "pdf", **{"paper": "a4", "tile_mm": 25.4, **options}))


def words_on(mat, page):
    one = SimpleNamespace(size=mat.size, title="", paint=lambda painter: mat.paint(painter, page))
    return " ".join(re.findall(r">([^<]+)</text>", output.svg(one).decode()))


def marks_across(image, y_mm):
    """Where a level line meets something drawn, in millimetres, on a page of ten pixels to the millimetre."""
    grey = image.convert("L")
    dark = [grey.getpixel((x, round(y_mm * 10))) < 240 for x in range(image.width)]
    return [x / 10 for x in range(1, len(dark)) if dark[x] and not dark[x - 1]]


def sheet(mat, page):
    return Image.fromqimage(output.image(mat, 254 / 96, page))


def saved(qtbot, dialog, path):
    with qtbot.waitSignal(dialog.accepted, timeout=30_000):
        dialog.save(path)
    return path


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
@pytest.mark.parametrize(("paper", "mm", "width"), [("a4", 25.4, 210), ("letter", 25, 215.9)])
def test_a_pdf_reader_finds_true_cells_on_ordinary_pages(render, paper, mm, width):
    out, facts = render(keep(["." * 14] * 20), "mat.pdf", "--paper", paper, "--tile-mm", mm, "--no-tokens")
    drawn = subprocess.run(["pdftoppm", "-r", "254", "-l", "1", "-png", out], capture_output=True, check=True)
    page = Image.open(io.BytesIO(drawn.stdout))
    assert facts["pages"] == 5 and page.width / 10 == pytest.approx(width, abs=0.2)
    assert marks_across(page, 9 + mm * 1.5)[1:7] == pytest.approx([9 + mm * n for n in range(1, 7)], abs=0.15)


def test_sheets_repeat_a_strip_of_their_neighbours_and_the_key_names_them(qapp):
    mat = mat_of(keep(["." * 14] * 20, [{"from": [7.1, 2], "to": [7.1, 3]}]), tokens=False)
    assert [each.name for each in mat.sheets] == ["A1", "A2", "B1", "B2"]  # A4 holds 7×10 inches.
    for page, x_mm in ((0, 9 + 7.1 * 25.4), (1, 9 + 0.1 * 25.4)):
        assert sheet(mat, page).convert("L").getpixel((round(x_mm * 10), 725)) < 200
    first, last, key = (words_on(mat, page) for page in (0, 3, 4))
    assert "A2 goes here" in first and "B1 goes here" in first and "goes here" not in last
    assert "14×20 cells on 4 sheets" in key and "A1 A2 B1 B2" in key and "Blue" not in key
    assert len(mat_of(keep(["." * 20] * 7)).sheets) == 2  # Upright, it would take three.


def test_a_printer_never_rescales_a_mat(qapp, tmp_path):
    class Printer(QPdfWriter):
        """Stands in for one, as making a real one asks the system's print service."""

        def __init__(self, paper):
            super().__init__(str(tmp_path / "printed.pdf"))
            self.setPageSize(QPageSize(paper))
            self.setPageMargins(QMarginsF())
            self.setResolution(288)
            self.pageOrder, self.supportsMultipleCopies = lambda: None, lambda: True

    mat, zooms = mat_of(keep(["." * 14] * 10)), []
    mat.paint = lambda painter, page: zooms.append(painter.transform().m11())
    _send(mat, Printer(QPageSize.PageSizeId.A3))
    assert zooms == [288 / 96] * 3
    with pytest.raises(InputError, match="other paper"):
        _send(mat, Printer(QPageSize.PageSizeId.A5))


def test_a_mat_of_one_room_has_only_its_cells_and_fighters(render):
    assert render(keep(), "mat.pdf", "--paper", "a4", "--tile-mm", 25.4, "--cells", "7,0,10,2")[1]["pages"] == 2
    mat = mat_of(keep(), cells=(7, 0, 10, 2))
    key = words_on(mat, 1)
    assert "4×3 cells on 1 sheet" in key and "Red" in key and "Blue" not in key
    assert marks_across(sheet(mat, 0), 20) == pytest.approx([9 + 25.4 * n for n in range(5)], abs=0.15)
    assert len(marks_across(sheet(mat, 0), 47)) > 5
    assert len(marks_across(sheet(mat_of(keep(), cells=(7, 0, 10, 2), tokens=False), 0), 47)) == 5


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("m.png", "--tile-mm 25", "--tile-mm: needs a file whose name ends in .pdf"),
        ("m.pdf", "--tile-mm 1", "5 to 100 mm"),
        ("m.pdf", "--tile-mm nan", "5 to 100 mm"),
        ("m.pdf", "--tile-mm 100", "the limit is 1,000"),
        ("m.pdf", "--tile-mm 25 --cells 0,0,64,3", "0,0,63,63"),
        ("m.pdf", "--tile-mm 25 --cells 5,0,4,3", "cannot be more"),
        ("m.pdf", "--tile-mm 25 --cells 1,2,3", "expected left, top"),
        ("m.pdf", "--tile-mm 25 --gm-page", "cannot go with --tile-mm"),
        ("m.pdf", "--no-tokens", "add --tile-mm"),
        ("m.dd2vtt", "--crop", "whole map"),
    ],
)
def test_refusals(render, tmp_path, name, flags, message):
    assert message in render(keep(["." * 64] * 64), name, *flags.split(), status=2)
    assert not (tmp_path / name).exists()


def test_universal_vtt_has_the_picture_and_keeps_secrets_from_players(render):
    red = {"data": base64.b64encode(picture(16, 12)).decode()}
    scene = keep(segments=[SECRET], picture=red)
    out, facts = render(scene, "gm.dd2vtt", "--cell-px", 10)
    image = Image.open(io.BytesIO(base64.b64decode(json.loads(out.read_text())["image"])))
    assert image.size == (160, 120) and image.getpixel((5, 15)) == pytest.approx((255, 0, 0), abs=3)
    again = import_map(out)
    assert (again.cells, again.doors, again.warnings, "picture" in again.map) == ((16, 12), 1, (), True)
    assert "1 secret door" in facts["warnings"][0]
    out, facts = render(keep(segments=[SECRET]), "players.dd2vtt", "--cell-px", 10, "--players")
    walled, _ = render(keep(segments=[{**SECRET, "kind": "wall", "secret": False}]), "wall.dd2vtt", "--cell-px", 10)
    assert out.read_bytes() == walled.read_bytes() and not facts["warnings"]


def test_the_window_saves_one_room_and_a_tabletop_map(open_window, qtbot, tmp_path):
    window = open_window(keep(["." * 16] * 3, [SECRET, {"from": [6, 1], "to": [6, 3]}]))
    window.workspace.mode_requested.emit("setup")
    dialog = export(window, "mat")
    mat = dialog.form.mat
    assert dialog.form.request().players and dialog.page.value() == dialog.page.maximum() > 2
    qtbot.keyClick(mat.part, Qt.Key.Key_Down)
    assert (mat.part.currentText(), dialog.form.request().cells) == ("Room with Ann (6×3)", (0, 0, 5, 2))
    qtbot.keyClick(mat.tokens, Qt.Key.Key_Space)
    key = words_on(Mat(dialog.form.request()), 1)
    assert saved(qtbot, dialog, tmp_path / "room.pdf").read_bytes().startswith(b"%PDF")
    assert "6×3 cells" in key and "Blue" not in key and "Secret" not in key
    dialog = export(window, "vtt")
    assert "1 secret door" in dialog.note.text()
    assert import_map(saved(qtbot, dialog, tmp_path / "keep.dd2vtt")).doors == 1


def test_the_window_asks_for_a_foundry_scenes_picture_and_cell(open_window, qtbot, tmp_path, monkeypatch):
    (path := tmp_path / "inn.json").write_text(json.dumps(foundry({"c": [500, 100, 500, 200], "door": 1, "ds": 2})))
    (art := tmp_path / "inn.png").write_bytes(picture(60, 40))
    window = open_window(keep())
    window.storage.confirm_leaving = lambda: True
    assert window.storage.open_path(path) and window.workspace.scene.board.locked == 1
    dialog = window.findChild(FoundryDialog)
    qtbot.keyClicks(dialog.focusWidget(), "50")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(art), ""))
    qtbot.mouseClick(dialog.choose, LEFT)
    scene = window.workspace.scene
    assert (scene.board.width, scene.document["map"]["picture"]["width"]) == (12, 12)
    assert "12×8 cells and 1 door" in dialog.note.text() and "picture" not in dialog.note.text()

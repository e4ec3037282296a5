import io
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from simulator import rules
from simulator.fight.display import Mark
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.maps import import_map
from simulator.files.scenes import save_scene
from tests.kit import fighter
from tests.ui.export.scenes import HOSTILE, LURKER, PIKE, RAIDER, hall
from ui import cli
from ui.export.figure import map_png
from ui.export.handout import Handout
from ui.export.request import Request

ROOT = Path(__file__).parents[3]
MAPS = sorted(path for path in (ROOT.parent / "shared" / "maps").glob("*.*") if path.suffix not in (".md", ".toml"))
WHITE = (255, 255, 255)


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter() if element.tag.endswith(("}text", "}title"))]


def pages(path):
    """The size of each page, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    assert len(boxes) == len(re.findall(rb"/Type /Page\b", path.read_bytes()))
    return [(round(float(width)), round(float(height))) for width, height in boxes]


@pytest.mark.parametrize("px", [1, 7, 50, 131])
def test_a_bare_map_is_exactly_its_cells(render, px):
    out, facts = render(hall(), "map.png", "--bare", "--cell-px", px)
    assert Image.open(out).size == (7 * px, 5 * px) == (facts["width"], facts["height"])
    root = ElementTree.parse(render(hall(), "map.SVG", "--bare", "--cell-px", px)[0]).getroot()
    assert (root.get("width"), root.get("height")) == (str(7 * px), str(5 * px))


def test_reach_tints_the_cells_within_two_of_the_spear(render):
    image = Image.open(render(hall(), "map.png", "--bare", "--cell-px", 50, "--overlay", "REACH: pike")[0])
    tinted = {(x, y) for x in range(6) for y in range(5) if image.getpixel((50 * x + 6, 50 * y + 6)) != WHITE}
    assert tinted == {(x, y) for x in range(4) for y in range(4)} - {(1, 1)}
    assert max(image.getpixel((325, 25))) < 100


def test_a_figure_has_its_title_scale_legend_and_caption(render):
    flags = ("--overlay", "reach:Pike", "--overlay", "threat:Pike", "--overlay", "reach:Raider")
    found = texts(render(hall(), "figure.svg", *flags)[0])
    assert {"The hall", "4 m", "Reach of Pike", "Enemies that reach the cell", "Wall", "Blue", "Red", "Pi"} <= set(
        found
    )
    assert "Reach and threat for Pike (Pi). Reach for Raider (Ra)." in " ".join(found)
    plain = texts(render(hall(), "plain.svg", "--no-legend", "--no-scale", "--title", "", "--caption", "Figure 3")[0])
    assert sorted(plain) == ["Figure 3", "Map", "Pi", "Ra"]


def test_names_stay_text_in_an_svg(render):
    scene = hall(PIKE | {"name": HOSTILE, "side": "<i>"}, RAIDER, name="</title><script>")
    out, _ = render(scene, "figure.svg", "--overlay", f"reach:{HOSTILE}")
    assert {"</title><script>", "<i>"} <= set(texts(out))
    assert HOSTILE in " ".join(texts(out))
    assert "a b" in texts(render(scene, "control.svg", "--title", "a\x01b", "--caption", "\ufffe\udc80")[0])


@pytest.mark.parametrize("name", ["map.png", "map.svg"])
def test_a_players_map_is_that_of_a_scene_without_the_hidden(render, name):
    """The lurker would block the spear, threaten the cells around, and be named."""
    flags = [word for key in ("reach", "threat", "evade", "scatter") for word in ("--overlay", f"{key}:Pike")]
    without = render(hall(), name, *flags)[0].read_bytes()
    out, facts = render(hall(PIKE, RAIDER, LURKER), name, "--players", *flags, "--overlay", "reach:Lurker")
    assert out.read_bytes() == without
    assert facts["warnings"] == ["Lurker is hidden, so its overlays are left out"]
    assert render(hall(PIKE, RAIDER, LURKER), name, *flags)[0].read_bytes() != without


def test_a_players_map_drops_a_title_and_a_side_that_would_tell(render):
    scene = hall(PIKE, RAIDER, LURKER | {"name": "Lurker 2", "side": "Cult"}, name="The lurkers' den")
    content = render(scene, "map.svg", "--players")[0].read_text("utf-8").lower()
    assert "lurker" not in content and "cult" not in content


def test_a_pdf_is_the_size_of_the_figure_or_of_the_paper(render):
    assert pages(render(hall(), "a.pdf", "--bare", "--cell-px", 96)[0]) == [(7 * 72, 5 * 72)]
    assert pages(render(hall(), "b.pdf", "--bare", "--paper", "Letter")[0]) == [(792, 612)]
    assert pages(render(hall(), "c.pdf", "--gm-page")[0]) == [(595, 842)]


def test_a_gms_page_runs_on_without_losing_or_overprinting_a_fighter(render, qapp, monkeypatch):
    crowd = [fighter(f"Orc {n}", "AB"[n % 2], n % 10, n // 10, hp=n // 2 + 1) for n in range(60)]
    crowd[0]["name"] = "Sir Reginald Featherstonehaugh-Cholmondeley"
    scene = hall(*crowd, rows=["." * 10] * 6)
    out, facts = render(scene, "gm.pdf", "--gm-page")
    assert len(pages(out)) == facts["pages"] > 2

    from ui.export import handout, output

    written = []

    def write(painter, x, middle, text, *look):
        written.append((page, *painter.transform().map(float(x), float(middle)), text))

    monkeypatch.setattr(handout, "write", write)
    sheets = Handout(Request(scene, scene.start(), "pdf", stat_blocks=True))
    for page in range(sheets.count):
        output.image(sheets, page=page)
    assert {each["name"] for each in crowd[1:]} <= {text for *_, text in written}
    assert len({(page, round(x), round(y)) for page, x, y, _ in written}) == len(written)
    assert all(y < sheets.size.height() - 30 for _, _, y, _ in written)


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("a.png", ["--cell-px", 0], "1 to 2,000 pixels"),
        ("a.png", ["--cell-px", 10**12], "1 to 2,000 pixels"),
        ("a.gif", ["--cell-px", 500], "use at most"),
        ("a.bmp", [], "must end in one of .png"),
        ("a.png", ["--gm-page"], "ends in .pdf"),
        ("a.pdf", ["--gm-page", "--bare"], "cannot go with"),
        ("a.pdf", ["--paper", "a9"], 'unknown paper "a9"'),
        ("a.png", ["--overlay", "reach"], "such as reach:NAME"),
        ("a.png", ["--overlay", "reach:Pyke"], 'did you mean "Pike"'),
        ("a.png", ["--overlay", "aura:Pike"], "choose from reach, threat"),
        ("no/a.png", [], "folder does not exist"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(render, tmp_path, name, flags, words):
    message = render(hall(), name, *flags, status=2)
    assert words in message and message.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["scene.toml"]


def test_an_absurd_size_is_refused_with_one_that_fits_and_the_old_file_stays(render, tmp_path):
    (tmp_path / "big.png").write_bytes(b"old")
    message = render(hall(rows=["." * 100] * 100), "big.png", "--bare", "--cell-px", 1000, status=2)
    # 122 is the whole part of the square root of 150,000,000, over 100 cells.
    assert "100,000×100,000" in message and "at most 122 pixels" in message
    assert (tmp_path / "big.png").read_bytes() == b"old"


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_every_declared_overlay_and_stat_block_can_be_drawn(render, key):
    scene = next(example for example in shipped.examples() if example.system == key).load()
    name = scene.entries[0].name
    flags = [word for overlay in scene.system.overlays for word in ("--overlay", f"{overlay.key}:{name}")]
    assert scene.system.overlays[0].legend[0][1] in texts(render(scene, "a.svg", *flags)[0])
    out, facts = render(scene, "a.pdf", "--gm-page", *flags)
    assert len(pages(out)) == facts["pages"]


def test_map_png_shades_a_heat_map(qapp):
    marks = [Mark("heat", 0, value=0.0), Mark("heat", 2, value=1.0)]
    image = Image.open(io.BytesIO(map_png(hall(), marks, 20))).convert("L")
    assert image.size == (140, 100)
    assert image.getpixel((50, 10)) < 100 < 200 < image.getpixel((10, 10)) < 255, "on paper, more heat is darker"


@pytest.mark.parametrize("path", MAPS, ids=lambda path: path.stem)
def test_imported_maps_show_their_walls(qapp, path):
    scene = build_scene({"map": import_map(path).map})
    board = scene.board
    image = Image.open(io.BytesIO(map_png(scene, cell_px=30))).convert("L")
    middles = [((s.x1 + s.x2) / 2, (s.y1 + s.y2) / 2) for s in board.segments if s.kind == "wall"]
    greys = [
        image.getpixel((int(30 * x), int(30 * y))) for x, y in middles if 0 < x < board.width and 0 < y < board.height
    ]
    assert image.size == (30 * board.width, 30 * board.height)
    assert sum(grey < 90 for grey in greys) >= 0.9 * len(greys)


def test_the_command_needs_no_display_and_no_fonts(tmp_path):
    save_scene(hall().document, tmp_path / "scene.toml")
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    env |= {"QT_QPA_PLATFORM": "xcb", "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    code = "import sys, ui.cli.render; assert 'PySide6' not in sys.modules; ui.cli.main()"
    args = ["render", tmp_path / "scene.toml", "-o", tmp_path / "a.pdf"]
    done = subprocess.run([sys.executable, "-c", code, *args], env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert b"DejaVuSans-Bold" in (tmp_path / "a.pdf").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep the clipboard themselves")
def test_the_command_hands_a_copy_to_the_desktops_clipboard_program(qapp, tmp_path, monkeypatch, capsys):
    save_scene(hall().document, tmp_path / "scene.toml")
    args = ["render", str(tmp_path / "scene.toml"), "--clipboard", "--bare", "--cell-px", "10"]
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    assert cli.run(args) == 2
    assert "xclip" in capsys.readouterr().err
    (tmp_path / "xclip").write_text(f'#!/bin/sh\n/bin/cat > "{tmp_path}/copied"\n')
    (tmp_path / "xclip").chmod(0o755)
    assert cli.run(args) == 0
    assert Image.open(tmp_path / "copied").size == (70, 50)


def test_the_caption_names_the_settings_that_were_changed(render):
    path, _ = render(hall(rules={"evade_m": 4, "move_m": 10}), "a.svg", "--overlay", "evade:Pike")
    assert "Evade for Pike (Pi). Evade move: 4 m." in texts(path)


def test_the_command_crops_to_an_overlay(render):
    scene = hall(PIKE | {"at": [10, 6]}, RAIDER | {"at": [18, 1]}, rows=["." * 20] * 12)
    _, facts = render(scene, "part.png", "--overlay", "reach:Pike", "--bare", "--crop", "--cell-px", 10)
    assert (facts["width"], facts["height"]) == (70, 70)  # Its own cell, and two of reach and one to spare each way.

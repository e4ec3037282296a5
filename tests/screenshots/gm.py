"""The pictures of docs/for-gms.md, taken while following its steps."""

import base64
import io
import json
import random
from itertools import pairwise, product
from pathlib import Path

from PIL import Image, ImageDraw
from PySide6.QtTest import QTest

from tests.screenshots.posing import new_user, shoot
from tests.ui.driver import CTRL
from tests.ui.setup.conftest import LEFT, SHIFT, Key
from tests.ui.shell.test_window import drop

COLUMNS, ROWS, PX = 14, 9, 80
WALLS = ([(6, 4), (6, 1), (13, 1), (13, 8), (6, 8), (6, 5)], [(10, 1), (10, 2)], [(10, 3), (10, 4), (13, 4)])
DOORS = (([(6, 4), (6, 5)], False), ([(10, 2), (10, 3)], True))


def _picture():
    """A toll house of flagstones, with a road through grass to its door."""
    dice, image = random.Random(3), Image.new("RGB", (COLUMNS * PX, ROWS * PX), "#55703f")
    draw = ImageDraw.Draw(image)

    def box(*cells):
        return [each * PX for each in cells]

    for _ in range(260):
        x, y = dice.uniform(0, COLUMNS), dice.uniform(0, ROWS)
        draw.line(box(x - 0.05, y - 0.1, x, y, x + 0.05, y - 0.12), "#476034", 3)
    draw.polygon(box(0, 4.6, 3, 3.9, 6, 3.8, 6, 5.2, 3, 5.4, 0, 6.2), "#97835f")
    for x, y in ((0.8, 0.9), (3.3, 0.6), (1.2, 8.2), (4.2, 8.4)):
        for radius, green in ((0.85, "#2f4a2a"), (0.6, "#3b5c33"), (0.3, "#4a6e3d")):
            draw.ellipse(box(x - radius, y - radius, x + radius, y + radius), green)
    for x, y in product(range(12, 26), range(2, 16)):
        shade = dice.choice(("#77736c", "#7e7a72", "#716d67"))
        draw.rectangle(box(x / 2, y / 2, x / 2 + 0.5, y / 2 + 0.5), shade, "#65615b", 2)
    draw.rectangle(box(10, 1, 13, 4), "#80603f")
    for y in range(4, 16):
        draw.line(box(10, y / 4, 13, y / 4), "#6b4f33", 2)
    draw.rectangle(box(9.3, 6.2, 11.7, 7.4), "#6e3434", "#b08a4a", 5)
    for wall in WALLS:
        draw.line(box(*(each for point in wall for each in point)), "#3a3835", 18, "curve")
    image.save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def _battle_map(path):
    """Write it as Universal VTT."""

    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": COLUMNS, "y": ROWS}, "pixels_per_grid": PX}
    content = {
        "resolution": size,
        "line_of_sight": [points(pair) for wall in WALLS for pair in pairwise(wall)],
        "portals": [{"bounds": points(ends), "closed": closed} for ends, closed in DOORS],
        "image": _picture(),
    }
    path.write_text(json.dumps(content))
    return path


def take(folder: Path) -> None:
    with new_user() as (gm, files):
        roster = gm.setup.roster.list
        gm.click(roster.viewport(), gm.row(roster, "Pike"))
        QTest.mouseClick(roster.viewport(), LEFT, SHIFT, gm.row(roster, "Duellist"))
        gm.key("l", CTRL)
        gm.answer(name="Tuesday group")

        drop(gm.window, _battle_map(files / "The toll house.dd2vtt"))
        QTest.qWait(500)
        gm.confirm("OK")
        gm.take("Tuesday group")
        gm.drag((3, 4))
        gm.fill(gm.library.search, "guard", enter=False)
        gm.fill(gm.library.count, 7, enter=False)
        gm.hover((8, 5))
        shoot(gm.window, folder / "gm-placing.png")

        gm.drag((8, 5))
        gm.key(Key.Key_Escape)
        for number, cell in ((7, (11, 2)), (6, (11, 6)), (5, (8, 2)), (4, (6, 3)), (3, (6, 5)), (2, (7, 4))):
            gm.drag(f"Guard {number}", cell)
        gm.drag("Guard 7")
        gm.key("h")
        gm.key(Key.Key_Escape)
        gm.key("t")
        gm.hover((6, 4))
        shoot(gm.window, folder / "gm-threat.png")

        gm.menu("export_gm")
        shoot(gm.dialog, folder / "gm-page.png")
        gm.dialog.reject()

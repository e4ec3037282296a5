"""Finding a picture's own grid."""

import random

import pytest
from PIL import Image, ImageDraw

from ui.setup.edits.printed_grid import find_grid


def ground(size=(900, 700)):
    """Speckled, with short bold strokes for furniture."""
    dice = random.Random(1)
    image = Image.frombytes("L", size, bytes(110 + byte % 24 for byte in dice.randbytes(size[0] * size[1])))
    for _ in range(40):
        x, y = dice.randrange(size[0]), dice.randrange(size[1])
        ImageDraw.Draw(image).rectangle((x, y, x + 60, y + 35), outline=0, width=2)
    return image


def ruled(cell, left, top, shade, across=True):
    image = ground()
    for n in range(80):
        x, y = int(left + n * cell), int(top + n * cell)
        ImageDraw.Draw(image).line((x, 0, x, 700), shade)
        if across:
            ImageDraw.Draw(image).line((0, y, 900, y), shade)
    return image


@pytest.mark.parametrize(
    ("cell", "left", "top", "shade"), [(70, 25, 40, 0), (48.4, 7, 30, 255), (20, 0, 0, 95), (140, 60, 10, 60)]
)
def test_dark_light_and_faint_grids_are_found(cell, left, top, shade):
    found = find_grid(ruled(cell, left, top, shade))
    assert found.cell == pytest.approx(cell, abs=0.05)
    assert (found.left, found.top) == pytest.approx((left, top), abs=1)


def test_floorboards_plain_ground_and_a_dot_have_no_grid():
    pictures = (ruled(30, 5, 5, 0, across=False), ground(), Image.new("RGB", (1, 1)), Image.new("RGB", (300, 200)))
    assert [find_grid(each) for each in pictures] == [None] * 4

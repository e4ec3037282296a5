"""Embedding pictures."""

import base64
import io

import pytest
from PIL import Image

from simulator.errors import InputError
from simulator.files.pictures import embed_picture, picture_size, read_picture
from tests.files.maps.samples import picture, png_claiming


def opened(text):
    return Image.open(io.BytesIO(base64.b64decode(text)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_small_picture_is_kept_and_a_large_one_scaled(kind):
    data = picture(400, 100, kind)
    assert base64.b64decode(embed_picture(data, 400)) == data
    assert picture_size(embed_picture(data, 80)) == (80, 20)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_photo_is_turned_upright(kind):
    image, exif, out = Image.new("RGB", (80, 40), "black"), Image.Exif(), io.BytesIO()
    image.paste("white", (0, 0, 40, 40))
    exif[274] = 6  # to be turned a quarter clockwise, which brings the left half to the top
    image.save(out, kind, exif=exif)
    upright = opened(embed_picture(out.getvalue(), 100))
    assert upright.size == (40, 80)
    assert upright.convert("L").getpixel((20, 10)) > 240
    assert 274 not in upright.getexif()


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "seen"),
    [
        ("RGBA", "PNG", (255, 0, 0, 128), (255, 0, 0, 128)),
        ("LA", "PNG", (50, 128), (50, 50, 50, 128)),
        ("P", "PNG", (0, 0, 255), (0, 0, 255, 255)),
        ("1", "PNG", 1, (255, 255, 255, 255)),
        ("I;16", "PNG", 100 * 257, (100, 100, 100, 255)),
        ("CMYK", "JPEG", (255, 0, 0, 0), (0, 255, 255, 255)),
    ],
)
def test_colours_survive_scaling(mode, kind, colour, seen):
    scaled = opened(embed_picture(picture(40, 40, kind, colour, mode), 20))
    assert scaled.convert("RGBA").getpixel((10, 10)) == pytest.approx(seen, abs=4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(picture(4, 4, "GIF"), "not a PNG", id="GIF"),
        pytest.param(picture(90, 90)[:70], "damaged", id="cut short"),
        pytest.param(b"\xff\xd8\xff\x00", "damaged", id="no header"),
        pytest.param(png_claiming(15_000, 10_001), "150 megapixels", id="just too large"),
        pytest.param(png_claiming(90_000, 90_000), "150 megapixels", id="vast"),
    ],
)
def test_bad_pictures_are_refused(tmp_path, data, cause):
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(InputError, match=f"a.png: .*{cause}"):
        read_picture(tmp_path / "a.png", 100)


def test_a_picture_at_the_limit_is_measured_from_its_header():
    assert picture_size(base64.b64encode(png_claiming(15_000, 10_000)).decode()) == (15_000, 10_000)


@pytest.mark.parametrize("text", ["", "a", "é", "aGVsbG8="])
def test_other_text_is_no_picture(text):
    with pytest.raises(InputError):
        picture_size(text)

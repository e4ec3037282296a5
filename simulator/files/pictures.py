"""Pictures as scenes carry them: base64 text of a PNG, JPEG or WebP, upright and small enough to draw."""

from __future__ import annotations

import base64
import io
import struct
import warnings
from pathlib import Path
from typing import Final

from PIL import ExifTags, Image

from simulator.errors import InputError
from simulator.limits import MAX_FILE_BYTES, MAX_PICTURE_PIXELS

_KEEP_BYTES: Final = 500_000  # a picture that needs no change and is smaller than this is not encoded again
_QUALITY: Final = 88
_DAMAGE: Final = (OSError, ValueError, SyntaxError, EOFError, struct.error)
_TURNS: Final = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class PictureTooLarge(InputError):
    """A picture over the limit, as opposed to a damaged one."""


def is_picture(data: bytes) -> bool:
    """Whether data begins like a PNG, a JPEG or a WebP."""
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")) or (data[:4] == b"RIFF" and data[8:12] == b"WEBP")


def read_bytes(path: Path) -> bytes:
    """A file's content, unless it is missing, empty or over the size limit."""
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB", file=str(path))
        if not path.is_file():
            raise InputError("this is a folder or a device, not a file", file=str(path))
        if size == 0:
            raise InputError("the file is empty", file=str(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror})", file=str(path)) from error


def read_picture(path: Path, max_side: int) -> str:
    """`embed_picture` for a file."""
    try:
        return embed_picture(read_bytes(path), max_side)
    except InputError as error:
        raise error.in_file(str(path)) from error


def embed_picture(data: bytes, max_side: int) -> str:
    """Base64 text of a picture, turned upright and scaled down to at most `max_side` pixels each way."""
    with _open(data) as image:
        turn = _TURNS.get(_orientation(image))
        scale = min(1.0, max_side / max(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        usable = turn is None and scale == 1.0 and image.mode != "CMYK"
        try:
            image.draft(None, size)
            image.load()
            if not usable or len(data) > _KEEP_BYTES:
                plain = _eight_bit(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=2.0)
                encoded = _encode(plain if turn is None else plain.transpose(turn))
                data = min(data, encoded, key=len) if usable else encoded
        except _DAMAGE as error:
            raise InputError("the picture is damaged or cut short") from error
    return base64.b64encode(data).decode("ascii")


def decode_picture(text: str) -> bytes:
    """The bytes behind base64 text, which may be a data URI, be broken into lines or lack its padding."""
    head, comma, _ = text[:200].partition(",")
    body = text[len(head) + 1 :] if comma and head.strip().lower().startswith("data:") else text
    try:
        return base64.b64decode(body + "==", altchars=b"-_" if "-" in body or "_" in body else None)
    except ValueError as error:
        raise InputError("this is not the base64 text of a picture") from error


def picture_size(base64_text: str) -> tuple[int, int]:
    """The width and height in pixels of an embedded picture, from its header."""
    return upright_size(decode_picture(base64_text))


def upright_size(data: bytes) -> tuple[int, int]:
    """The width and height in pixels of a picture as it is meant to be seen, from its header."""
    with _open(data) as image:
        return (image.height, image.width) if _orientation(image) in (5, 6, 7, 8) else image.size


def _open(data: bytes) -> Image.Image:
    """Read the header and check it. No pixels are decoded yet."""
    if not is_picture(data):
        raise InputError("this is not a PNG, JPEG or WebP picture")
    too_large = f"the picture is larger than the limit of {MAX_PICTURE_PIXELS // 10**6} megapixels"
    try:
        # Pillow warns from 89 megapixels, which is below our own limit.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError as error:
        raise PictureTooLarge(too_large) from error
    except _DAMAGE as error:
        raise InputError("the picture is damaged or cut short") from error
    if image.width * image.height > MAX_PICTURE_PIXELS:
        raise PictureTooLarge(too_large)
    return image


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation. `getexif` would decode a whole PNG to look for it."""
    exif = Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            exif.load(image.info.get("exif", b""))
            orientation = exif.get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return 1
    return orientation if isinstance(orientation, int) else 1


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "L") else image.convert("RGB")


def _encode(image: Image.Image) -> bytes:
    """A JPEG, or a WebP if any of the picture is see-through."""
    out = io.BytesIO()
    if image.mode == "RGBA" and any(image.getchannel("A").histogram()[:255]):
        image.save(out, "WEBP", quality=_QUALITY, method=1, exif=b"")
    else:
        image.convert("RGB").save(out, "JPEG", quality=_QUALITY, exif=b"")
    return out.getvalue()

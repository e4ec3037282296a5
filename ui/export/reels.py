"""Animated GIF and WebP files, written a frame at a time.

Pillow's own writers take every frame in one call, and hold them all. Here it encodes only the part of each frame that
has changed, and these classes add the container.
"""

from __future__ import annotations

import io
import struct
from collections import Counter

from PIL import GifImagePlugin, Image, ImageChops


class Reel:
    """Takes frames of one size. It keeps the last of them, and the encoded file."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.body = bytearray()
        self._last: Image.Image | None = None

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        """Show an RGB frame for a time."""
        box = (0, 0, *frame.size) if self._last is None else ImageChops.difference(frame, self._last).getbbox()
        left, top, right, bottom = box or (0, 0, 1, 1)
        left, top = left - left % 2, top - top % 2  # WebP can place a frame only on even pixels.
        self._last = frame
        self.body += self._encode(frame.crop((left, top, right, bottom)), left, top, milliseconds)

    def _encode(self, patch: Image.Image, x: int, y: int, milliseconds: int) -> bytes:
        raise NotImplementedError

    def finish(self) -> bytes:
        """The whole file, which loops."""
        raise NotImplementedError


class GifReel(Reel):
    """Each frame has a palette of its own."""

    def _encode(self, patch: Image.Image, x: int, y: int, milliseconds: int) -> bytes:
        indexed = _indexed(patch)
        return b"".join(
            GifImagePlugin.getdata(indexed, (x, y), duration=milliseconds, disposal=1, include_color_table=True)
        )

    def finish(self) -> bytes:
        screen = b"GIF89a" + struct.pack("<HHBBB", self.width, self.height, 0x70, 0, 0)
        return screen + b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00" + self.body + b";"


def _indexed(patch: Image.Image) -> Image.Image:
    """256 colours, of which the commonest are exact, so that a patch does not show against flat ground."""
    indexed = patch.quantize(256, Image.Quantize.FASTOCTREE)
    size = (min(patch.width, 48), min(patch.height, 48))
    colors, places = (each.resize(size, Image.Resampling.NEAREST).tobytes() for each in (patch, indexed))
    pairs = Counter((place, colors[3 * n : 3 * n + 3]) for n, place in enumerate(places))
    palette = bytearray(indexed.getpalette() or ())
    for (place, color), _ in reversed(pairs.most_common(32)):
        palette[3 * place : 3 * place + 3] = color
    indexed.putpalette(palette)
    return indexed


class WebpReel(Reel):
    """Frames are lossless."""

    def _encode(self, patch: Image.Image, x: int, y: int, milliseconds: int) -> bytes:
        still = io.BytesIO()
        patch.save(still, "WEBP", lossless=True, method=1, quality=20)
        place = _triples(x // 2, y // 2, patch.width - 1, patch.height - 1, milliseconds)
        return _chunk(b"ANMF", place + b"\x02" + still.getvalue()[12:])

    def finish(self) -> bytes:
        head = _chunk(b"VP8X", b"\x02\0\0\0" + _triples(self.width - 1, self.height - 1))
        return _chunk(b"RIFF", b"WEBP" + head + _chunk(b"ANIM", b"\xff\xff\xff\xff\0\0") + self.body)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)

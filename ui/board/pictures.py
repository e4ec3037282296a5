"""Embedded pictures, decoded once for painting. Import it late: Pillow is slow to load, and most scenes have none."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from simulator.errors import InputError
from simulator.files import pictures

_LARGEST = 8192
_TOKEN_SIDE = 256


def _decode(text: str, largest: int) -> QImage:
    """The picture, at most `largest` pixels each way. A damaged or oversized one is null, and is not drawn."""
    try:
        data = pictures.decode_picture(text)
        if max(pictures.upright_size(data)) > largest:
            data = pictures.decode_picture(pictures.embed_picture(data, largest))
    except InputError:
        return QImage()
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    return reader.read()


@lru_cache(maxsize=128)
def token_picture(text: str) -> QImage:
    """The middle square of a token's picture."""
    image = _decode(text, 2 * _TOKEN_SIDE)
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side) if side else image


@lru_cache(maxsize=2)
def _levels(text: str) -> list[QImage]:
    return [_decode(text, _LARGEST)]


def background(text: str, width: float) -> QImage:
    """A map's picture, halved until it is less than twice `width` pixels wide, so that it scales smoothly."""
    levels = _levels(text)
    level = 0
    while levels[level].width() >= 2 * max(width, 8):
        level += 1
        if level == len(levels):
            levels.append(levels[-1].scaledToWidth(levels[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
    return levels[level]

"""Turning pages into PNG, SVG and PDF."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from simulator.errors import InputError
from ui.board.canvas import printable

DPI = 96
"""Pages are measured in pixels, of which this many make an inch."""
_PDF_DPI = 288
_DRAWN = re.compile(rb"<(?:path|rect|text|image|circle|ellipse|polyline|polygon|line)\b")
_EMPTY_GROUP = re.compile(rb"<g [^>]*>\s*</g>\s*")
_INKSCAPE = b'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
_FONTS = b'font-family="DejaVu Sans, Verdana, sans-serif"'


class Pages(Protocol):
    """Anything that can be printed."""

    size: QSizeF
    count: int
    title: str

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """Paint one page, its background included."""


@runtime_checkable
class Layered(Protocol):
    """Pages whose drawing comes in named layers."""

    def parts(self) -> dict[str, Callable[[QPainter], None]]:
        """What paints each, from the bottom up."""


def start_qt() -> None:
    """Make sure that Qt is running, without a display if it was not."""
    if QApplication.instance() is None:
        # A desktop's theme plug-in would look for a display.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        QApplication(["meleelab", "-platform", "offscreen"])


def image(pages: Pages, zoom: float = 1.0, page: int = 0) -> QImage:
    """One page as pixels."""
    size = (pages.size * zoom).toSize()
    result = QImage(max(1, size.width()), max(1, size.height()), QImage.Format.Format_RGB32)
    if result.isNull():
        raise InputError(f"there is not enough memory for {size.width():,}×{size.height():,} pixels")
    result.fill(0xFFFFFFFF)
    with QPainter(result) as painter:
        painter.scale(zoom, zoom)
        pages.paint(painter, page)
    return result


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def png(pages: Pages) -> bytes:
    """The first page as a PNG."""
    return pixels(pages, "png")


def pixels(pages: Pages, format: str) -> bytes:
    """The first page as a "png" or a "jpeg"."""
    buffer = _buffer()
    writer = QImageWriter(buffer, format.encode())
    if format == "jpeg":
        writer.setQuality(90)
    if not writer.write(image(pages)):
        raise InputError("there is not enough memory for the picture")
    return bytes(buffer.data().data())


def svg(pages: Pages) -> bytes:
    """The first page as an SVG, with text as text, and a named group for each layer that has anything in it."""
    parts = pages.parts() if isinstance(pages, Layered) else {"Page": pages.paint}
    return svg_file(pages, [svg_layer(name, svg_shapes(pages, paint)) for name, paint in parts.items()])


def svg_shapes(pages: Pages, paint: Callable[[QPainter], None]) -> bytes:
    """The elements that `paint` draws on a page; empty if it draws nothing."""
    body = _svg_of(pages, paint).removesuffix(b"</svg>\n").split(b"</defs>", 1)[1]
    return _EMPTY_GROUP.sub(b"", body) if _DRAWN.search(body) else b""


def svg_layer(name: str, shapes: bytes) -> bytes:
    """Elements as a named layer, if there are any."""
    group = f'\n<g id="{name.replace(" ", "-")}" inkscape:groupmode="layer" inkscape:label="{name}">'
    return shapes and group.encode() + shapes + b"</g>"


def svg_file(pages: Pages, layers: Iterable[bytes]) -> bytes:
    """Layers as a file with the size and title of `pages`."""
    head = _svg_of(pages, lambda painter: None).split(b"</defs>", 1)[0]
    return head + b"</defs>" + b"".join(layers) + b"\n</svg>\n"


def _svg_of(pages: Pages, paint: Callable[[QPainter], None]) -> bytes:
    buffer, generator = _buffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(pages.size.toSize())
    generator.setViewBox(QRectF(0, 0, pages.size.width(), pages.size.height()))
    generator.setTitle(printable(pages.title) or "Map")
    generator.setDescription("Drawn by Melee Lab")
    with QPainter(generator) as painter:
        paint(painter)
    data = bytes(buffer.data().data())
    # Qt gives the size in rounded millimetres, and no font to fall back on.
    head, tail = data.split(b"<svg ", 1)
    size = f'width="{pages.size.width():.0f}" height="{pages.size.height():.0f}"'.encode()
    tail = tail[tail.index(b"viewBox") :].replace(b'font-family="DejaVu Sans"', _FONTS)
    return head + b"<svg " + size + b" " + _INKSCAPE + b" " + tail


def pdf(pages: Pages) -> bytes:
    """Every page, as a PDF with its font embedded."""
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(printable(pages.title))
    writer.setCreator("Melee Lab")
    writer.setResolution(_PDF_DPI)
    writer.setPageSize(
        QPageSize(pages.size * (72 / DPI), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for page in range(pages.count):
            if page:
                writer.newPage()
            painter.save()
            painter.scale(_PDF_DPI / DPI, _PDF_DPI / DPI)
            pages.paint(painter, page)
            painter.restore()
    return bytes(buffer.data().data())

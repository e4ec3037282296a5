"""A plain picture as the background of an open floor."""

from __future__ import annotations

import math
import re
from typing import Final

from simulator.errors import InputError
from simulator.files.maps.result import DIGITS, Draft, check_size, covering, picture_side
from simulator.files.pictures import embed_picture, upright_size
from simulator.limits import MAX_MAP_SIDE

_CELLS_IN_NAME: Final = re.compile(r"(?<!\d)(\d{1,3})[ _]?[x×][ _]?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS_IN_NAME: Final = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:px|ppi|dpi|ppg|pps)(?![a-z])", re.IGNORECASE)
_USUAL_PIXELS: Final = (140, 100, 70, 72, 150, 128, 200, 256, 300, 50, 64)
_USUAL_CELLS: Final = range(10, 81)  # along the longer side
_FALLBACK_CELLS: Final = 30
_SLIVER: Final = 0.25  # of a cell; how far the cells in a file's name may miss the picture's shape


def read(
    data: bytes, name: str, pixels_per_cell: float | None, columns: int | None, offset: tuple[float, float]
) -> Draft:
    width, height = upright_size(data)
    left, top = offset
    if not (-width < left < width and -height < top < height):
        raise InputError(f"the grid must begin inside the picture, which is {width}×{height} pixels", "offset")
    basis = ""
    if pixels_per_cell is not None:
        if not 1 <= pixels_per_cell < math.inf:
            raise InputError("a cell must be at least 1 pixel wide", "pixels_per_cell")
        pixels = pixels_per_cell
    elif columns is not None:
        if not 1 <= columns <= MAX_MAP_SIDE:
            raise InputError(f"a map has from 1 to {MAX_MAP_SIDE} columns, not {columns}", "columns")
        pixels = (width - left) / columns
    else:
        pixels, basis = _guess(name, width, height)
    across = columns if columns is not None else covering((width - left) / pixels)
    down = covering((height - top) / pixels)
    check_size(across, down, "pixels_per_cell" if columns is None else "columns")
    box = {"x": -left, "y": -top, "width": width, "height": height}
    draft = Draft(["." * across] * down)
    draft.picture = {"data": embed_picture(data, picture_side(max(width, height) / pixels))}
    draft.picture |= {key: round(value / pixels, DIGITS) + 0.0 for key, value in box.items()}
    if basis:
        draft.warnings.append(f"The grid is a guess {basis}: {across}×{down} cells of {pixels:.4g} pixels.")
    draft.warnings.append("A plain picture has no walls or doors, so every cell is floor.")
    return draft


def _guess(name: str, width: int, height: int) -> tuple[float, str]:
    """Pixels per cell, and what the figure rests on."""
    longer = max(width, height)
    for first, second in _CELLS_IN_NAME.findall(name):
        for across, down in ((int(first), int(second)), (int(second), int(first))):
            if across and down and width / across >= 4 and abs(height * across / width - down) < _SLIVER:
                return width / across, "from the file's name"
    for pixels in map(int, _PIXELS_IN_NAME.findall(name)):
        if pixels and 2 <= longer / pixels <= MAX_MAP_SIDE:
            return pixels, "from the file's name"
    for pixels in _USUAL_PIXELS:
        if width % pixels == 0 and height % pixels == 0 and longer // pixels in _USUAL_CELLS:
            return pixels, "from the picture's size"
    return max(1.0, longer / _FALLBACK_CELLS), "with nothing to go on"

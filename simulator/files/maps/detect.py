"""Tells the kinds of map file apart by their content."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Final

from simulator import collector
from simulator.errors import InputError
from simulator.files.maps import background, document, foundry, one_page_dungeon, universal_vtt
from simulator.files.maps.result import Draft, ImportedMap
from simulator.files.pictures import is_picture, read_bytes

_VTT_SUFFIXES: Final = (".dd2vtt", ".uvtt", ".df2vtt")
_PICTURE_SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".webp")
MAP_SUFFIXES: Final = (*_VTT_SUFFIXES, ".json", *_PICTURE_SUFFIXES)

_SAMPLE_BYTES: Final = 1 << 20
_MAP_KEY: Final = re.compile(
    rb'[{,]\s*"(?:(?:resolution|map_size|line_of_sight|portals|rects|walls|grid)"\s*:\s*[\[{]|gridDistance")',
    re.IGNORECASE,
)


def import_map(
    path: Path,
    cell_m: float | None = None,
    *,
    pixels_per_cell: float | None = None,
    columns: int | None = None,
    offset: tuple[float, float] = (0.0, 0.0),
    open_as_windows: bool = False,
    picture: Path | None = None,
) -> ImportedMap:
    """Read a map file of any supported kind.

    `pixels_per_cell`, `columns` and `offset`, the pixel at which the first whole cell begins, lay the grid over a
    plain picture. With neither of the first two, the size of a cell is guessed. `open_as_windows` makes low barriers
    of a Universal VTT map's open portals. A Foundry scene has a `cell_m` of its own, where others have 2;
    `pixels_per_cell` corrects its grid, and `picture` is its background.
    """
    if cell_m is not None and not 0.5 <= cell_m <= 2:
        raise InputError(f"a cell must be from 0.5 to 2 metres wide, not {cell_m:g}", "cell_m")
    try:
        data = read_bytes(path)
        if is_picture(data):
            draft = background.read(data, path.stem, pixels_per_cell, columns, offset)
            if path.suffix.lower() in (*_VTT_SUFFIXES, ".json"):
                draft.warnings.insert(0, f"Despite its name, this is a plain picture and not a {path.suffix} map.")
        else:
            draft = _read_json(data, cell_m, pixels_per_cell, open_as_windows, picture)
            if (pixels_per_cell is not None and draft.square_px is None) or columns is not None or any(offset):
                draft.warnings.append("The grid options were not used: this file has a grid of its own.")
        if picture is not None and draft.square_px is None:
            draft.warnings.append(f"Did not use {picture.name}: only a Foundry scene takes a separate picture.")
        if open_as_windows and not any(segment.kind == "low" for segment in draft.segments):
            draft.warnings.append("Made no windows: the file has no open portals.")
    except InputError as error:
        raise error.in_file(str(path)) from error
    return draft.finish(" ".join(path.stem.replace("_", " ").split()) or "Map", cell_m)


def looks_like_map(path: Path) -> bool:
    """Whether a file is one for `import_map`, sound or not, rather than a scene or a saved fight."""
    if path.suffix.lower() in (*_VTT_SUFFIXES, *_PICTURE_SUFFIXES):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_SAMPLE_BYTES)
            file.seek(max(len(head), path.stat().st_size - _SAMPLE_BYTES))
            text = (head + file.read(_SAMPLE_BYTES)).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    except OSError:
        return False
    return is_picture(head) or (text.startswith((b"{", b"```")) and _MAP_KEY.search(text) is not None)


def _read_json(
    data: bytes, cell_m: float | None, pixels_per_cell: float | None, open_as_windows: bool, picture: Path | None
) -> Draft:
    warnings: list[str] = []
    with collector.paused():
        content = document.parse(data, warnings)
        if content.keys() & {"resolution", "line_of_sight", "portals"}:
            draft = universal_vtt.read(content, open_as_windows)
        elif "rects" in content:
            draft = one_page_dungeon.read(content)
        elif foundry.is_scene(content):
            draft = foundry.read(content, cell_m, pixels_per_cell, picture)
        else:
            raise InputError(f'{document.NOT_A_MAP}: it has none of "resolution", "walls" and "rects"')
    draft.warnings[:0] = warnings
    return draft

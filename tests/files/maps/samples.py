"""Small map files written for the tests, and ways to look at what they import as."""

import io
import json
import struct
import zlib

from PIL import Image

from simulator.files.map_table import make_board
from simulator.files.maps import import_map


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(walls=(), doors=(), size=(6, 6), origin=(0, 0), **more):
    return {
        "format": 0.3,
        "resolution": {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 10},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(*door), "closed": True} for door in doors],
        **more,
    }


def dungeon(**more):
    """Two rooms of 2×3 cells, joined by a doorway."""
    return {
        "title": "Café of Woe",
        "rects": [{"x": x, "y": y, "w": w, "h": h} for x, y, w, h in [(-3, -1, 2, 3), (-1, 0, 1, 1), (0, -1, 2, 3)]],
        "doors": [{"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": 1}],
        **more,
    }


def foundry(*walls, **more):
    """A Foundry scene of 6×4 squares of 5 ft and 100 pixels, in a pad of 200 by 100."""
    grid = {"type": 1, "size": 100, "distance": 5, "units": "ft"}
    return {"name": "Inn", "width": 600, "height": 400, "padding": 0.25, "grid": grid, "walls": list(walls), **more}


def steps_of(board, cells, size):
    """The steps from these cells, each with the doors that it needs."""
    return {
        (cell, step.to, step.doors) for cell in cells if board.fits(cell, size, 0) for step in board.steps(cell, size)
    }


def picture(width, height, kind="PNG", colour="red", mode="RGB", **options):
    out = io.BytesIO()
    Image.new(mode, (width, height), colour).save(out, kind, **options)
    return out.getvalue()


def png_claiming(width, height):
    """A PNG whose header gives this size, without the pixels."""
    data = picture(1, 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def load(folder, content, name="map.dd2vtt", **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return import_map(path, **options)


def board_of(imported):
    return make_board(imported.map)


def walks(board, start, end, doors_open):
    found = [board.cell(*start)]
    seen = set(found)
    for here in found:
        for step in board.steps(here, 1):
            if step.to not in seen and (doors_open or not step.doors):
                seen.add(step.to)
                found.append(step.to)
    return board.cell(*end) in seen

"""The pictures inside a scene: checking them, and embedding those that a hand-written scene names by file."""

from __future__ import annotations

import base64
import os
import string
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from simulator.errors import InputError
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data
from simulator.validation import fold, inside, shown

MAP_PIXELS = 6144
TOKEN_PIXELS = 256
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_BASE64 = (string.ascii_letters + string.digits + "+/=").encode()
_BLANK = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
_HEADER = 1 << 18
_checked: set[tuple[int, int]] = set()
"""The length and hash of pictures found sound, as every edit of a scene checks all of it again."""


def clean_picture(text: object, where: str) -> str:
    """Plain base64 text of a picture that is within the limit."""
    if not isinstance(text, str) or _is_file_name(text):
        raise InputError(f"expected a picture as base64 text, found {shown(text)}", where)
    if (len(text), hash(text)) in _checked:
        return text
    from simulator.files import pictures

    with inside(where):
        try:
            pictures.picture_size(text[:_HEADER])
        except pictures.PictureTooLarge:
            raise
        except InputError:
            pictures.picture_size(text)
        if len(text) % 4 or not text.isascii() or text.encode().translate(None, _BASE64):
            text = base64.b64encode(pictures.decode_picture(text)).decode()
    if len(_checked) > 4 * MAX_FIGHTERS:
        _checked.clear()
    _checked.add((len(text), hash(text)))
    return text


def embed_named_pictures(document: Data, folder: Path) -> None:
    """In a scene as it was parsed, put each picture's data in the place of its file name."""
    for table, key, pixels, where in _named(document):
        table[key] = _read(table[key].strip(), folder, pixels, where)


def hide_named_pictures(document: Data) -> None:
    """The same with a blank picture, to check the rest of a scene whose folder is not known."""
    for table, key, _, _ in _named(document):
        table[key] = _BLANK


def _named(document: Data) -> Iterator[tuple[Data, str, int, str]]:
    """The table and key of each picture that is a file name, with its greatest size and its field."""
    places = []
    table = document.get(_spelling(document, "map"))
    if isinstance(table, dict) and (key := _spelling(table, "picture")) in table:
        picture = table[key] = {"data": table[key]} if isinstance(table[key], str) else table[key]
        if isinstance(picture, dict):
            if _spelling(picture, "data") not in picture and (named := _spelling(picture, "file")) in picture:
                picture["data"] = picture.pop(named)
            places.append((picture, _spelling(picture, "data"), MAP_PIXELS, "map.picture"))
    fighters = document.get(_spelling(document, "fighters"))
    if isinstance(fighters, list) and len(fighters) <= MAX_FIGHTERS:
        for number, fighter in enumerate(fighters, 1):
            if isinstance(fighter, dict):
                places.append((fighter, _spelling(fighter, "picture"), TOKEN_PIXELS, f"fighters[{number}].picture"))
    return (place for place in places if _is_file_name(place[0].get(place[1])))


def _spelling(table: dict[str, Any], key: str) -> str:
    return next((written for written in table if fold(written) == key), key)


def _is_file_name(text: object) -> bool:
    return isinstance(text, str) and len(text) < 1000 and text.strip().lower().endswith(_SUFFIXES)


def _read(name: str, folder: Path, pixels: int, where: str) -> str:
    from simulator.files import pictures

    relative = PureWindowsPath(name)
    # A scene from someone else must not be able to gather pictures from the rest of the disk.
    if relative.anchor or ".." in relative.parts or not name.isprintable():
        raise InputError(f"{shown(name)} must be in the scene's folder, or in a folder inside it", where)
    # Unlike Path.resolve, realpath leaves a loop of links for the reading to report.
    path = Path(os.path.realpath(folder.joinpath(*relative.parts)))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{shown(name)} must be in the scene's folder, but a link leads out of it", where)
    try:
        return pictures.read_picture(path, pixels)
    except InputError as error:
        raise InputError(f"{shown(name)}: {error.cause}", where) from None

"""Tell the kinds of file that Melee Lab opens apart."""

from __future__ import annotations

from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from simulator.files.documents import FORMAT
from simulator.files.reading import read_head, unfenced
from simulator.schema import Data
from simulator.validation import MAX_NAME

if TYPE_CHECKING:
    from simulator.files.maps import ImportedMap

FIGHT_MARK = "meleelab-fight"
ROSTER_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class FileKind(Enum):
    """What a file is meant to be; it may still be damaged."""

    SCENE = auto()
    FIGHT = auto()
    MAP = auto()
    PICTURE = auto()
    ROSTER = auto()


def kind_of(path: Path) -> FileKind:
    """What a file is, by its name and by how it begins."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return FileKind.PICTURE
    head = unfenced(read_head(path)).lstrip()
    is_json = head.startswith("{")
    if is_json and FIGHT_MARK in head:
        return FileKind.FIGHT
    if suffix in _WORKBOOK_SUFFIXES or (suffix in ROSTER_SUFFIXES and not is_json and "[map]" not in head.lower()):
        return FileKind.ROSTER
    if suffix == ".toml" and not is_json:
        return FileKind.SCENE
    from simulator.files.maps import looks_like_map

    if looks_like_map(path):
        return FileKind.MAP
    return FileKind.FIGHT if is_json or suffix == ".json" else FileKind.SCENE


def scene_of_map(imported: ImportedMap, system_key: str) -> Data:
    """A scene with an imported map and no fighters."""
    return {"format": FORMAT, "name": imported.name[:MAX_NAME], "system": system_key, "map": imported.map}

"""Scene files. The format is in docs/scenes.md."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import attrs

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.documents import FORMAT, check_version, clean_document
from simulator.files.embedding import embed_named_pictures
from simulator.files.opening import FileKind
from simulator.files.reading import naming, read_head, read_text, refuse_newer, unfenced, unix_lines
from simulator.files.studies import with_relative_paths, with_whole_paths
from simulator.files.toml.budget import OverLimit
from simulator.files.toml.parsing import parse
from simulator.files.toml.rendering import scene_text
from simulator.files.toml.scanning import Scan
from simulator.files.writing import check_target, write_atomically
from simulator.limits import MAX_FILE_BYTES
from simulator.schema import Data

_SCREENED = 8_000_000


def load_scene(path: Path | str) -> Scene:
    """Read and check a scene file, or raise `InputError`."""
    path, notices = Path(path), list[str]()
    with naming(path):
        _screen(path)
        text = unfenced(unix_lines(read_text(path, warnings=notices)))
        if not text or text.isspace():
            raise InputError("the file is empty")
        if text[:1000].lstrip().startswith("{"):
            raise InputError("is JSON, not a scene; `meleelab FILE` opens a saved fight, and `meleelab import` a map")
        try:
            document = parse(text)
        except InputError:
            refuse_newer(path, FORMAT)
            raise
        check_version(document)
        embed_named_pictures(document, path.parent)
        scene = build_scene(document)
    return attrs.evolve(
        scene, document=with_whole_paths(scene.document, path.parent), warnings=(*notices, *scene.warnings)
    )


def _screen(path: Path) -> None:
    """A huge file whose head is over a limit already is refused without reading the rest."""
    with suppress(OSError, ValueError):
        if 2 * _SCREENED < path.stat().st_size <= MAX_FILE_BYTES:
            refuse_newer(path, FORMAT)
            try:
                Scan(unix_lines(read_head(path, _SCREENED)))
            except InputError as error:
                if isinstance(error, OverLimit):
                    raise


def layout_of(path: Path) -> str:
    """The text of a scene file, for `save_scene` to follow; empty if it cannot be read."""
    try:
        return read_text(path)
    except InputError:
        return ""


def save_scene(document: Data, path: Path | str, layout: str | None = None) -> None:
    """Write a scene atomically, or raise `InputError` and leave the old file.

    It keeps the comments and layout of `layout`, which by default is the text of the file that is replaced.
    """
    path = Path(path)
    with naming(path):
        refuse_newer(path, FORMAT)
        check_target(path, FileKind.SCENE)
        document = with_relative_paths(clean_document(document), path.parent)
        layout = layout_of(path) if layout is None else layout
        if layout:
            from simulator.files.toml.revising import revised

            text = revised(unfenced(unix_lines(layout)), document)
        else:
            text = scene_text(document)
        content = (text.replace("\n", "\r\n") if "\r\n" in layout[:10_000] else text).encode()
        if len(content) > MAX_FILE_BYTES:
            raise InputError(f"its pictures would make the file larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        write_atomically(path, content)

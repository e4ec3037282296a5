"""Write files so that a failure leaves the old one, and tables so that a spreadsheet runs nothing in them."""

from __future__ import annotations

import csv
import io
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simulator.errors import InputError
from simulator.files.opening import FIGHT_MARK, FileKind
from simulator.files.reading import read_head, unfenced, unix_lines

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_SCENE_LINE = re.compile(
    r"""^[ \t]*(?:\[[\[ "']*(?:map|fighters|rules)["' ]*[\].]|["']?(?:format|system)["']?[ \t]*=)""",
    re.IGNORECASE | re.MULTILINE,
)
_WORK = {FileKind.SCENE: "a scene", FileKind.FIGHT: "a saved fight"}


def check_target(path: Path, kind: FileKind | None = None) -> None:
    """Refuse a place that cannot be written, or that holds a scene or a saved fight and not a file of this `kind`."""
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        cause = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
        raise InputError(f"cannot be written: {cause}", file=str(path))
    if (found := _work_in(path)) and found is not kind:
        raise InputError(f"cannot be written: it holds {_WORK[found]}; choose another name", file=str(path))


def _work_in(path: Path) -> FileKind | None:
    """Whether a file is a scene or a saved fight, even a damaged one, under whatever name."""
    head = unfenced(unix_lines(read_head(path))).lstrip()
    if head.startswith(("{", "<")):
        return FileKind.FIGHT if head[0] == "{" and FIGHT_MARK in head else None
    commented = head.startswith("#") and path.suffix.lower() == ".toml"  # Its keys may lie past the head.
    return FileKind.SCENE if commented or _SCENE_LINE.search(head) else None


def write_export(path: Path, content: bytes) -> None:
    """Write a table, page, figure or log atomically, but never in the place of a scene or a saved fight."""
    check_target(path)
    write_atomically(path, content)


def write_atomically(path: Path, content: bytes) -> None:
    """Put `content` in the place of `path` in one step, or raise `InputError` and leave `path` as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError("cannot be written: it is a folder or a device", file=str(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError("cannot be written: it is read-only", file=str(path))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except FileNotFoundError:
        raise InputError("cannot be written: its folder does not exist", file=str(path)) from None
    except OSError as error:
        raise InputError(f"cannot be written: {(error.strerror or str(error)).lower()}", file=str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that starts like a formula gains an apostrophe; pass numbers as numbers, and None as empty."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `csv_text` gave it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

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

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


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

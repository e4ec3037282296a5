"""Read a file as text, in whichever encoding it was saved, and refuse what is too large or too new."""

from __future__ import annotations

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simulator.errors import InputError
from simulator.limits import MAX_FILE_BYTES, MAX_NESTING

TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_UNICODE = (
    "The file is not Unicode, and was read as Western European text (Windows-1252). "
    "If any letters are wrong, save the original as UTF-8 and read it again."
)
_ENCODINGS = ("cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
"""With Cyrillic or Polish code pages among these, short Western files are misread."""
_TOML_FORMAT = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*["'“]?(\d{1,9})""", re.IGNORECASE | re.MULTILINE)
_JSON_FORMAT = re.compile(r'\s*\{[^{]*?"format"\s*:\s*"?(\d{1,9})')
_FENCE = re.compile(r"[ \t]*```\w*[ \t]*(?=\r?\n)")


class NewerFormat(InputError):
    """A file that a later release wrote. It is neither read nor overwritten."""


def check_format(found: int, known: int) -> None:
    """Refuse a format that is newer than the one `known`."""
    if found > known:
        raise NewerFormat(f"format {found} is from a newer Melee Lab, and this one reads format {known}", "format")


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Make any `InputError` name this file."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.cause, error.field, error.file or str(path)) from None


def read_text(path: Path, most: int = MAX_FILE_BYTES, warnings: list[str] | None = None) -> str:
    """A text file's content, with its own line endings. `warnings` is told if it was not Unicode."""
    with naming(path):
        return decode(read_file(path, most), warnings)


def read_file(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """A file's content."""
    with naming(path):
        try:
            facts = path.stat()
            if not stat.S_ISREG(facts.st_mode):
                raise InputError(f"is a {'folder' if stat.S_ISDIR(facts.st_mode) else 'pipe or device'}, not a file")
            if facts.st_size > most:
                raise InputError(f"the file is larger than the limit of {most // 10**6} MB")
            return path.read_bytes()
        except (FileNotFoundError, ValueError):
            raise InputError("no such file") from None
        except OSError as error:
            raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def read_head(path: Path, size: int = 65_536) -> str:
    """How a file begins; empty if it is not a readable text file."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            head = file.read(size)
    except (OSError, ValueError):
        return ""
    encoding = _encoding(head)
    return head.decode(encoding, "replace").lstrip("\ufeff") if encoding else ""


def decode(data: bytes, warnings: list[str] | None = None) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. `warnings` is told of the last, which is only a guess."""
    if data.startswith(WORKBOOK_MARKS):
        raise InputError("is a workbook, a document or an archive; save it as plain text")
    encoding = _encoding(data)
    if encoding is None:
        raise InputError("is not a text file, or not in a known encoding; save it as UTF-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise InputError("is damaged or cut short, or not in a known encoding; save it as UTF-8") from None
    if warnings is not None and not encoding.lower().startswith("utf") and not text.isascii():
        warnings.append(NOT_UNICODE)
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _encoding(data: bytes) -> str | None:
    import chardet  # Slow to import, and the scenes that ship with Melee Lab are read without it.

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(1, len(data)))["encoding"]


def unix_lines(text: str) -> str:
    """Text with every line ending as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def unfenced(text: str) -> str:
    """Text without the Markdown code fence that it was pasted with. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def refuse_newer(path: Path, known: int) -> None:
    """Raise `NewerFormat` if a later release wrote this file, judging by its head, as the rest may be past reading."""
    head = unfenced(unix_lines(read_head(path)))
    if found := (_JSON_FORMAT.match(head) or _TOML_FORMAT.search(head)):
        with naming(path):
            check_format(int(found[1]), known)

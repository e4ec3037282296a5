"""Read a file as text or JSON, in whichever encoding it was saved, and refuse what is too large or too new."""

from __future__ import annotations

import codecs
import gc
import json
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simulator.errors import InputError
from simulator.limits import MAX_FILE_BYTES, MAX_NESTING
from simulator.schema import Data

TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"
_MAX_JSON_VALUES = 10_000_000
_SAMPLE = 4096
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOML_FORMAT = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*["'“]?(\d{1,9})""", re.IGNORECASE | re.MULTILINE)
_JSON_FORMAT = re.compile(r'\s*\{[^{]*?"format"\s*:\s*"?(\d{1,9})')
_FENCE = re.compile(r"[ \t]*```\w*[ \t]*(?=\r?\n)")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]|\x1b(?!\\[[0-9;]*m)")
"""Control characters, but for the colour codes in text that was copied from a terminal."""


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


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    """A text file's content, with its own line endings."""
    with naming(path):
        try:
            facts = path.stat()
            if not stat.S_ISREG(facts.st_mode):
                raise InputError(f"is a {'folder' if stat.S_ISDIR(facts.st_mode) else 'pipe or device'}, not a file")
            if facts.st_size > most:
                raise InputError(f"the file is larger than the limit of {most // 10**6} MB")
            return decode(path.read_bytes())
        except (FileNotFoundError, ValueError):
            raise InputError("no such file") from None
        except OSError as error:
            raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def read_head(path: Path, size: int = 16 * _SAMPLE) -> str:
    """How a file begins; empty if it is not a readable text file."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            head = file.read(size)
    except (OSError, ValueError):
        return ""
    return head.decode(_encoding(head), "replace").lstrip("\ufeff")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else from Windows-1252."""
    encoding = _encoding(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("is a workbook, a document or an archive; save it as plain text or CSV")
    sample = data[:_SAMPLE].decode(encoding, "replace").rstrip("\0")
    if len(_BINARY.findall(sample)) > len(sample) // 40:
        raise InputError("is not a text file")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(f"is damaged or cut short: it is not valid {encoding.upper()} text") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:_SAMPLE].rstrip(b"\0")
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def unix_lines(text: str) -> str:
    """Text with every line ending as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def unfenced(text: str) -> str:
    """Text without the Markdown code fence that it was pasted with. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


@contextmanager
def collector_paused() -> Iterator[None]:
    """Parsed data has no cycles, and searching it for them would double the time that a large file takes."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def parse_json(text: str) -> Data:
    """The one object that a JSON file holds."""
    if not text or text.isspace():
        raise InputError("the file is empty")
    if text.count(",") > _MAX_JSON_VALUES:
        raise InputError(f"holds more than the limit of {_MAX_JSON_VALUES:,} values")
    try:
        with collector_paused():
            data = json.loads(unfenced(text))
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged or cut short ({error.msg.removesuffix(' at').lower()})"
        raise InputError(cause, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    if not isinstance(data, dict):
        raise InputError("expected one object in { }")
    return data


def refuse_newer(path: Path, known: int) -> None:
    """Raise `NewerFormat` if a later release wrote this file, judging by its head, as the rest may be past reading."""
    head = unfenced(unix_lines(read_head(path)))
    if found := (_JSON_FORMAT.match(head) or _TOML_FORMAT.search(head)):
        with naming(path):
            check_format(int(found[1]), known)

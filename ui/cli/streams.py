"""Standard output and error: text that their encoding lacks, and streams that cannot be written."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
import unicodedata
from contextlib import suppress

_HANDLER = "meleelab.readable"
_STAND_INS = {"→": "->", "≥": ">=", "≤": "<=", "±": "+/-", "×": "x", "÷": "/", "·": "|", "²": "^2"}
_STAND_INS |= dict.fromkeys("−–—‐‑─", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'")


def _stand_in(letter: str) -> str:
    """Plain signs for a symbol, a letter without its accent, or else an escape, which keeps two names apart."""
    bare = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
    return _STAND_INS.get(letter, bare if bare.isascii() else letter.encode("ascii", "backslashreplace").decode())


def _readable(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def prepare_streams() -> None:
    """Make both streams take any text. One that the process was started without discards it."""
    codecs.register_error(_HANDLER, _readable)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def tell(message: str, end: str = "\n") -> None:
    """Print on standard error. If nobody can read it, the work goes on."""
    with suppress(OSError):
        print(message, end=end, file=sys.stderr, flush=True)


def reader_left(error: OSError) -> bool:
    """Whether a write failed only because the pipe's reader, such as `head`, had seen enough."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def drop_unwritten() -> None:
    """Discard what a stream still cannot write, of which Python would complain as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())

"""The errors that users can cause, each with a message fit to show them."""

from __future__ import annotations

from collections.abc import Iterable


class MeleeLabError(Exception):
    """Base of every error that reports a user's mistake rather than a fault in the program."""


class InputError(MeleeLabError):
    """Malformed input. The message reads `file: field: cause`, leaving out the parts that are not known."""

    def __init__(self, cause: str, field: str = "", file: str = "") -> None:
        super().__init__(cause, field, file)
        self.cause = cause
        self.field = field
        self.file = file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.field, self.cause) if part)

    def in_file(self, file: str) -> InputError:
        """The same error, naming `file` unless it names one already."""
        return InputError(self.cause, self.field, self.file or file)


class IllegalAction(MeleeLabError):
    """A well-formed action or answer that the rules forbid. Nothing has changed."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of an "unknown ..." message: the nearest known word, or else the choices if they are few."""
    import difflib

    names = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:80], list(names), n=1, cutoff=0.6)
    if close:
        return f'; did you mean "{names[close[0]]}"?'
    return f"; choose from {', '.join(names.values())}" if 0 < len(names) <= 24 else ""

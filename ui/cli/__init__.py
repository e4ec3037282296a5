"""The `meleelab` command. Opening the window imports nothing that only the commands need."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit with its status."""
    sys.exit(run(sys.argv[1:] if args is None else args))


def windowed() -> NoReturn:
    """Open the window without a console, where only the window can tell of a file that does not open."""
    from ui.cli.streams import prepare_streams
    from ui.cli.window import open_window

    prepare_streams()
    sys.exit(open_window(Path(sys.argv[1]) if sys.argv[1:] else None, console=False))


def run(args: Sequence[str]) -> int:
    """Run the command line, and return its status: 0, 2 for bad input, or 1 for any other failure."""
    if not args or (len(args) == 1 and _is_path(args[0])):
        from ui.cli.window import open_window

        return open_window(Path(args[0]) if args else None)
    from ui.cli.dispatch import dispatch

    return dispatch(list(args))


def _is_path(word: str) -> bool:
    return not word.startswith("-") and any(sign in word for sign in "./\\")

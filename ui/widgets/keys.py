"""The names of keys, as this desktop spells them."""

from __future__ import annotations

import re

from PySide6.QtGui import QKeySequence

_SHORTCUT = re.compile(r"\b((?:(?:Ctrl|Shift|Alt)\+)+)(F\d+|[A-Z0-9]\b|[-+=/])?|\bDel\b")


def native_keys(text: str) -> str:
    """The program's own words, never the user's, with each shortcut as the menus show it: Ctrl+Z is ⌘Z on a Mac."""
    return _SHORTCUT.sub(_spelled, text)


def _spelled(found: re.Match[str]) -> str:
    spare = "A" if found[1] and not found[2] else ""  # As in "Shift+click": Qt spells no modifier without a key.
    return QKeySequence(found[0] + spare).toString(QKeySequence.SequenceFormat.NativeText).removesuffix(spare)

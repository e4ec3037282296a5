"""Refuse a scene's text that is over a limit while it is scanned, long before it would have been parsed."""

from __future__ import annotations

import re
from itertools import accumulate

from simulator import limits
from simulator.errors import InputError
from simulator.files.reading import TOO_DEEP

TOO_MUCH = "holds far more than a scene within the limits can"
_SMALL = 20_000
"""A text this short is parsed at once, so its limits are left to checks that can give exact counts."""
# What the parser may be given: for the scene itself, for each segment, and for each fighter.
_CHARACTERS = (300_000, 200, 16_000)
_VALUES = (20_000, 16, 1_500)
_SEGMENT_SIGNS = (b"from=", b"segments]]")
_FIGHTER_SIGNS = (b"side=", b"[[fighters]]")
_DEPTHS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))
_MANY_ROWS = re.compile(rb'rows=\[(?:\s*"",){%d}' % (4 * limits.MAX_MAP_SIDE))
_HEAD = 1 << 20
_LONG_ROW = re.compile(rf'\nrows ?= ?\[\s*+"[.#=~]{{{4 * limits.MAX_MAP_SIDE}}}')
_MANY_SEGMENTS = re.compile(rf"\nsegments ?= ?\[(?:\n[ \t]*+\{{.*+){{{limits.MAX_SEGMENTS + 1}}}+")
_DEEP_KEY = re.compile(rb'\.(?:[\w"-]++\.){%d}' % limits.MAX_NESTING)
_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


class OverLimit(InputError):
    """A text that is too large, whatever follows."""


def too_many_segments() -> OverLimit:
    """The error for a map with too many segments."""
    return OverLimit(f"more than the limit of {limits.MAX_SEGMENTS:,} segments", "map.segments")


def _too_many_cells() -> OverLimit:
    return OverLimit(f"more than the limit of {limits.MAX_MAP_SIDE}×{limits.MAX_MAP_SIDE} cells", "map.rows")


def glance(text: str) -> None:
    """Refuse an oversized map that is spelled in the usual way, at a fraction of the cost of scanning it."""
    if _LONG_ROW.search(text, 0, _HEAD):
        raise _too_many_cells()
    if _MANY_SEGMENTS.search(text, 0, 10 * _HEAD) or text.count("\n[[map.segments]]\n") > limits.MAX_SEGMENTS:
        raise too_many_segments()


class Budget:
    """Running counts of what a text holds."""

    def __init__(self) -> None:
        self._characters = self._values = self._depth = 0
        self._signs = dict.fromkeys((*_SEGMENT_SIGNS, *_FIGHTER_SIGNS), 0)
        self._line = 1

    def spend(self, characters: int) -> None:
        """Count text that the parser must go through."""
        self._characters += characters

    def check(self, skeleton: str) -> None:
        """Take in the next part of the text, without its comments and with its strings emptied."""
        bones = skeleton.encode("ascii", "ignore").lower().translate(None, b" \t")
        for sign in self._signs:
            self._signs[sign] += bones.count(sign)
        self._values += sum(map(bones.count, b",=["))
        segments = max(self._signs[sign] for sign in _SEGMENT_SIGNS)
        fighters = max(self._signs[sign] for sign in _FIGHTER_SIGNS)
        if segments > limits.MAX_SEGMENTS:
            raise too_many_segments()
        if self._characters > _SMALL and fighters > limits.MAX_FIGHTERS:
            raise OverLimit(f"more than the limit of {limits.MAX_FIGHTERS} fighters", "fighters")
        too_much = any(
            spent > base + segments * per_segment + fighters * per_fighter
            for spent, (base, per_segment, per_fighter) in ((self._characters, _CHARACTERS), (self._values, _VALUES))
        )
        if _MANY_ROWS.search(bones) or (too_much and self._depth == 1 and b'"",' in bones and not bones.strip(b'",\n')):
            raise _too_many_cells()
        self._check_shapes(bones)
        if too_much:
            raise OverLimit(TOO_MUCH)

    def _check_shapes(self, bones: bytes) -> None:
        steps = memoryview(bones.translate(_DEPTHS, _NOT_BRACKETS)).cast("b")
        if max(accumulate(steps, initial=self._depth)) > limits.MAX_NESTING or _DEEP_KEY.search(bones):
            raise OverLimit(TOO_DEEP)
        self._depth += sum(steps)
        if (digits := bones.translate(_DIGITS).find(b"0" * 100)) >= 0:
            line = self._line + bones.count(b"\n", 0, digits)
            raise OverLimit("a number has too many digits", f"line {line}")
        self._line += bones.count(b"\n")

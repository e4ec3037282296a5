"""One quick pass over a scene's text before a parser sees it.

It mends slips that TOML forbids but that have one meaning, refuses what is over a limit, and holds back pictures and
lists of segments, on which parsers are slow. Line numbers stay as they were.
"""

from __future__ import annotations

import os
import re

import attrs

from simulator import limits
from simulator.board.terrain import DOOR_FLAGS
from simulator.errors import InputError
from simulator.files.toml.budget import TOO_MUCH, Budget, OverLimit, glance, too_many_segments
from simulator.schema import Data

_LONG = 2048
"""A string or comment longer than this is held back."""
_WINDOW = 1 << 17
_MAX_LINES = 3_000_000
"""Of a picture that is broken into lines."""

_END = r"(?=[ \t\xa0]*(?:[,}#\n]|\Z))"
_BARE = (
    r"True|False|(?!true|false)(?i:true|false|yes|no)"
    r"|(?!0[xob])[-+−]?\d{1,20}(?:[.,]\d{1,20})?[ \xa0\u202f]?[A-Za-z]{1,12}\.?"
    r"|[-+−]?\d{1,20}(?:,\d{1,20})+|−\d{1,20}(?:\.\d{1,20})?|[-+]?\.\d{1,20}|0\d{1,20}"
    r"|\d{0,4}[dD]\d{1,4}(?: ?[-+] ?\d{1,4})?"
)
_ODD_SPACES = "\xa0\u202f\u200b\ufeff\u3000"
_TOKEN = re.compile(
    rf"""["'#“”„‘’{_ODD_SPACES}]|=(?:[ \t\xa0]*(?P<bare>{_BARE}){_END}|(?<=segments =)(?P<list> \[[ \t]*\n))"""
)
_STRINGS = {
    '"': re.compile(r'"(?:[^"\\\n]++|\\.)*+"'),
    "'": re.compile(r"'[^'\n]*+'"),
    '"""': re.compile(r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}', re.DOTALL),
    "'''": re.compile(r"'''(?:[^']++|'(?!''))*+'{3,5}"),
}
_CURLY = re.compile(r"""(?:[“”„]{3}((?s:.*?))[“”"]{3}|[“”„"](.*?)[“”"]|[‘’'](.*?)[‘’'])(?=[ \t]*(?:[,\]}#=\n]|\Z))""")
_NUMBER = r" *(-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{1,20})?) *"
_SEGMENT_LINE = re.compile(
    rf'[ \t]*(?:\{{ *(?:kind *= *"(\w+)", *)?from *= *\[{_NUMBER},{_NUMBER}\], *to *= *\[{_NUMBER},{_NUMBER}\]'
    r"(?:, *open *= *(true|false))?(?:, *locked *= *(true|false))?(?:, *secret *= *(true|false))? *\},[ \t]*)?(#.*)?\n"
)
_LIST_END = re.compile(r"[ \t]*\]")


@attrs.define
class Held:
    """Text that was held back, and the value that it stands for."""

    source: str | slice
    """The text, or where it lies in the original."""
    value: str | list[Data]


class Scan:
    """`text` is valid TOML if the original nearly was; in it a marked string stands for each of `held`."""

    def __init__(self, original: str) -> None:
        self.mark = f"held-{os.urandom(6).hex()}-"
        self.held: list[Held] = []
        self.comments: list[str] = []
        self._original = original
        self._parts: list[str] = []
        self._bones: list[str] = []
        self._budget = Budget()
        self._checked = 0
        glance(original)
        self._scan()
        self.text = "".join(self._parts)
        self.skeleton = "".join(self._bones)
        """The same lines without comments, and with every string emptied."""

    def hold(self, source: str | slice, value: str | list[Data] = "") -> str:
        """The content of a string that stands for `source`."""
        self.held.append(Held(source, value))
        return f"{self.mark}{len(self.held) - 1}"

    def behind(self, value: object) -> Held | None:
        """What a parsed value stands for, if it is a mark."""
        if isinstance(value, str) and value.startswith(self.mark):
            return self.held[int(value.removeprefix(self.mark))]
        return None

    def source_of(self, held: Held) -> str:
        """The text that was held back."""
        return self._original[held.source] if isinstance(held.source, slice) else held.source

    def restore(self, text: str) -> str:
        """`text` with all that was held back in its place again."""
        marks = rf"""(?:'''|["#]){self.mark}(\d+)(?:\n*'''|"|;)"""
        return re.sub(marks, lambda found: self.source_of(self.held[int(found[1])]), text)

    def _add(self, text: str, bones: str) -> None:
        self._parts.append(text)
        self._bones.append(bones)
        self._budget.spend(len(text))

    def _scan(self) -> None:
        text, at = self._original, 0
        while at < len(text):
            edge = text.find("\n", at + _WINDOW, at + 2 * _WINDOW) + 1 or at + 2 * _WINDOW
            while at < edge and (found := _TOKEN.search(text, at, edge + _LONG)) and found.start() < edge:
                self._add(plain := text[at : found.start()], plain)
                at = self._token(found)
            self._add(plain := text[at:edge], plain)
            at = max(at, edge)
            self._budget.check("".join(self._bones[self._checked :]))
            self._checked = len(self._bones)

    def _token(self, found: re.Match[str]) -> int:
        text, start, first = self._original, found.start(), found[0][0]
        if bare := found["bare"]:
            gap = text[start : found.start("bare")].replace("\xa0", " ")
            self._add(gap + (bare.lower() if bare.lower() in ("true", "false") else f'"{bare}"'), '=""')
        elif found["list"]:
            return self._segments(start + 2, found.end())
        elif first == "#":
            end = text.find("\n", start)
            comment = text[start : end if end >= 0 else len(text)]
            self.comments.append(f"#{self.hold(comment)};" if len(comment) > _LONG else comment)
            self._parts.append(self.comments[-1])
            return start + len(comment)
        elif first in _ODD_SPACES:
            self._add(" ", " ")
        else:
            return self._string(start)
        return found.end()

    def _string(self, start: int) -> int:
        text = self._original
        quote = text[start : start + 3] if text.startswith(('"""', "'''"), start) else text[start]
        if quote in _STRINGS:
            end = text.find(quote, start + len(quote))
            if end - start > _LONG and self._hold_string(start, end, quote):
                return end + len(quote)
            if found := _STRINGS[quote].match(text, start, start + 2 * _WINDOW):
                self._add(found[0], _emptied(found[0].count("\n")))
                return found.end()
        if found := _CURLY.match(text, start, start + 100 * _LONG):
            fence = '"""' if found.lastindex == 1 else '"'
            body = re.sub(r'(?<!\\)"', r'\\"', found[found.lastindex or 0])
            self._add(fence + body + fence, _emptied(body.count("\n")))
            return found.end()
        where = "line {}".format(text.count("\n", 0, start) + 1)
        if len(text) > start + 2 * _WINDOW and text.find("\n", start, start + 2 * _WINDOW) < 0:
            raise InputError("this text is too long, or its quotation mark is never closed", where)
        raise InputError("broken TOML: a quotation mark is never closed", where)

    def _hold_string(self, start: int, end: int, quote: str) -> bool:
        text = self._original
        if text.find("\\", start, end) >= 0 or text.startswith(quote[0], end + len(quote)):
            return False
        lines = text.count("\n", start, end) if text.find("\n", start, end) >= 0 else 0
        if lines and len(quote) == 1:
            return False
        if lines > _MAX_LINES:
            raise OverLimit(TOO_MUCH)
        value = text[start + len(quote) + text.startswith("\n", start + len(quote)) : end]
        self._add_held(slice(start, end + len(quote)), value, lines)
        return True

    def _add_held(self, source: slice, value: str | list[Data], lines: int) -> None:
        breaks = "\n" * lines
        self._parts.append(f"'''{self.hold(source, value)}{breaks}'''")
        self._bones.append(_emptied(lines))

    def _segments(self, start: int, at: int) -> int:
        """Read a list that has one plainly written segment a line. Any other is left to the parser."""
        text, segments, comments, lines = self._original, list[Data](), list[str](), 1
        self._add("= ", "= ")
        while lines < 3 * limits.MAX_SEGMENTS and (found := _SEGMENT_LINE.match(text, at, at + _LONG)):
            at, lines = found.end(), lines + 1
            kind, x1, y1, x2, y2, *flags, comment = found.groups()
            if comment:
                comments.append(comment)
            if x1 is not None:
                segment = {"kind": kind or "wall", "from": [float(x1), float(y1)], "to": [float(x2), float(y2)]}
                if any(flags):
                    segment |= {key: flag == "true" for key, flag in zip(DOOR_FLAGS, flags, strict=True) if flag}
                segments.append(segment)
                if len(segments) > limits.MAX_SEGMENTS:
                    raise too_many_segments()
        if not (end := _LIST_END.match(text, at, at + _LONG)):
            return start
        self._add_held(slice(start, end.end()), segments, lines)
        self.comments += comments
        return end.end()


def _emptied(breaks: int) -> str:
    """What the skeleton has for a string: no line of it is blank, or it would pass for a gap between tables."""
    return '""' + "\n_" * breaks

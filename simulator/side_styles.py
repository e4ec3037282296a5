"""Which colour and shape each side gets, in the window, in figures and in reports."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import count

_COLOURS = ("blue", "red orange", "green", "pink", "yellow gold golden", "purple violet", "grey gray")
"""The words for each colour of a palette, in its order."""
_STYLE_OF = {
    word + plural: style for style, words in enumerate(_COLOURS) for word in words.split() for plural in ("", "s")
}


@lru_cache(maxsize=32)
def side_styles(sides: tuple[str, ...]) -> tuple[int, ...]:
    """A different style for each side: the colour that its name holds if that is free, or else the first one left."""
    named: dict[int, int] = {}
    for side, name in enumerate(sides):
        wanted = (_STYLE_OF[word] for word in re.findall(r"[^\W\d_]+", name.casefold()) if word in _STYLE_OF)
        if (style := next((each for each in wanted if each not in named.values()), None)) is not None:
            named[side] = style
    left = (style for style in count() if style not in named.values())
    return tuple(named[side] if side in named else next(left) for side in range(len(sides)))

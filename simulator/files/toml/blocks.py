"""Cut a scene's text at its table headers, so that each part moves with the comments that speak of it."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import attrs

from simulator.fight.house_fields import LIST_KEYS
from simulator.files.toml.scanning import Scan
from simulator.schema import Data
from simulator.validation import fold


@attrs.define
class Block:
    """One table's lines. The block of a fighter, or of an entry in an open list, takes in the tables under it."""

    path: tuple[str, ...]
    """Its header's keys, as written; empty for the lines before the first header."""
    text: str
    """From the comments right above its header to its last key, and any comments right below that."""
    above: str = ""
    """The blank lines before it, and comments that stand alone among them."""

    @property
    def home(self) -> tuple[str, ...]:
        """Its header's keys in their one spelling."""
        return tuple(fold(key).replace(" ", "_") for key in self.path)


def cut(scan: Scan) -> tuple[list[Block], str]:
    """The blocks of a scanned text, and what follows the last."""
    lines = [f"{line}\n" for line in scan.text.removesuffix("\n").split("\n")]
    bones = scan.skeleton.split("\n")
    blocks, loose, depth = [Block((), "")], list[str](), 0
    for line, bone in zip(lines, bones, strict=False):
        if depth == 0 and not bone.strip():
            loose.append(line)
            continue
        if depth == 0 and bone.lstrip().startswith("["):
            path = _header(line)
            outer = Block(path, "").home[:1]
            if (
                len(path) == 1
                or outer[0] not in ("fighters", "lessons", "studies", *LIST_KEYS)
                or blocks[-1].home != outer
            ):
                below, above, own = _share(loose)
                blocks[-1].text += below
                blocks.append(Block(path, own, above))
                loose = []
        blocks[-1].text += "".join(loose) + line
        loose = []
        depth += bone.count("[") + bone.count("{") - bone.count("]") - bone.count("}")
    below, above, own = _share([*loose, "\n"])
    blocks[-1].text += below
    return blocks, (above + own)[:-1]


def _share(loose: list[str]) -> tuple[str, str, str]:
    """Comments and blank lines between two tables: those of the one before, of neither, and of the one after."""
    blanks = [place for place, line in enumerate(loose) if line.isspace()]
    first, last = (blanks[0], blanks[-1] + 1) if blanks else (0, 0)
    return "".join(loose[:first]), "".join(loose[first:last]), "".join(loose[last:])


def _header(line: str) -> tuple[str, ...]:
    path: list[str] = []
    table: Any = tomllib.loads(line)
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        path.append(key)
    return tuple(path)


def header_of(block: Block) -> str:
    """A block's header line as written, without any comment."""
    found = re.search(r"^[ \t]*\[[^#\n]*\]", block.text, re.MULTILINE)
    return found[0] if found else ""


def pair_up(old: Sequence[Data], new: Sequence[Data], *keys: Callable[[Data], Hashable]) -> list[int | None]:
    """For each new item, the place of the old one that it is, judged by the first of `keys` on which they agree."""
    pairs: list[int | None] = [None] * len(new)
    free = dict(enumerate(old))
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, item in free.items():
            waiting[key(item)].append(place)
        for place, item in enumerate(new):
            if pairs[place] is None and free and (same := waiting.get(key(item))):
                pairs[place] = found = same.popleft()
                del free[found]
    return pairs

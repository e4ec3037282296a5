"""Write a scene over an earlier text of it, changing only the lines whose meaning has changed."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Hashable, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array

from simulator.errors import InputError
from simulator.fight.house_fields import LIST_KEYS
from simulator.files.documents import clean_document
from simulator.files.embedding import hide_named_pictures
from simulator.files.toml.blocks import Block, cut, header_of, pair_up
from simulator.files.toml.parsing import parse, parse_scan
from simulator.files.toml.rendering import LISTS, inline, scene_text, section, segment_line, value_text
from simulator.files.toml.scanning import Scan
from simulator.schema import Data, without
from simulator.validation import fold

_FIGHTERS, _SEGMENTS, _PICTURE = ("fighters",), ("map", "segments"), ("map", "picture")
_ANNOTATIONS, _LESSONS = ("annotations",), ("lessons",)
_SAME_FIGHTER: tuple[Callable[[Data], Hashable], ...] = (
    lambda fighter: fighter["name"].casefold(),
    lambda fighter: (fighter["side"], *fighter["at"]),
    lambda fighter: inline(without(fighter, "name", "side", "at", "picture")),
)
"""A renamed fighter is known by its place, or else by its sheet."""
_SAME_ANNOTATION: tuple[Callable[[Data], Hashable], ...] = (
    inline,
    lambda annotation: (annotation["kind"], *annotation["at"]),
    lambda annotation: inline(without(annotation, "at", "to")),
    lambda annotation: annotation["kind"],
)
_SAME_NAMED: tuple[Callable[[Data], Hashable], ...] = (
    lambda table: table["name"].casefold(),
    lambda table: inline(without(table, "name")),
)
_SAME_GOAL: tuple[Callable[[Data], Hashable], ...] = (inline, lambda goal: goal["kind"], lambda goal: goal["side"])
_ENCOUNTER_RUNS = {("groups",): _SAME_NAMED, ("areas",): _SAME_NAMED, ("goals",): _SAME_GOAL}
_LISTS = tuple((key,) for key in (*LIST_KEYS, "studies"))
_SAME_SEGMENT: tuple[Callable[[Data], Hashable], ...] = (lambda segment: (*segment["from"], *segment["to"]),)


def revised(text: str, document: Data) -> str:
    """The text of a clean `document`, with the comments, order and spellings of `text`.

    The result is read back. If `text` is too broken or too odd to follow, its comments head a fresh layout.
    """
    comments = [line.strip() for line in text.split("\n") if line.lstrip().startswith(("# ", "#\t"))]
    try:
        scan = Scan(text)
        comments = [scan.restore(comment) for comment in scan.comments]
        result = _Reviser(scan).revise(document)
        if clean_document(parse(result)) == document:
            return result
    except (InputError, TOMLKitError, LookupError, TypeError, ValueError):
        pass
    kept = "".join(f"{comment}\n" for comment in comments if comment.replace("\t", " ").isprintable())
    return kept + ("\n" if kept else "") + scene_text(document)


def _at(document: Data, home: tuple[str, ...]) -> Any:
    found: Any = document
    for key in home:
        found = None if found is None else found.get(key)
    return found


class _Reviser:
    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        written = parse_scan(scan)
        hide_named_pictures(written)
        self.old = clean_document(written)
        self.blocks, self.end = cut(scan)

    def revise(self, new: Data) -> str:
        self._add_blocks(new)
        homes = {block.home for block in self.blocks}
        for block in self.blocks:
            if block.home not in (_FIGHTERS, _SEGMENTS, _ANNOTATIONS, _LESSONS, *_ENCOUNTER_RUNS, *_LISTS):
                own = [home[len(block.home)] for home in homes if home[:-1] == block.home and home]
                before, after = _at(self.old, block.home) or {}, _at(new, block.home)
                if after is None and block.home == _PICTURE:
                    block.text = ""
                else:
                    self._revise_block(block, without(before, *own), without(after or {}, *own))
        self._revise_run(_FIGHTERS, new, _SAME_FIGHTER)
        self._revise_run(_ANNOTATIONS, new, _SAME_ANNOTATION)
        self._revise_run(_LESSONS, new, _SAME_NAMED)
        for home, same in _ENCOUNTER_RUNS.items():
            self._revise_run(home, new, same)
        self._revise_run(_SEGMENTS, new, _SAME_SEGMENT)
        for home in _LISTS:
            self._revise_run(home, new, _SAME_NAMED)
        return self.scan.restore("".join(block.above + block.text for block in self.blocks) + self.end)

    def _add_blocks(self, new: Data) -> None:
        """Give a new table a header of its own, and count it as written."""
        homes = [block.home for block in self.blocks]
        if "rules" in new and "rules" not in self.old and ("rules",) not in homes and len(homes) > 1:
            self.blocks.insert(1, Block(("rules",), section("[rules]", new["rules"]), "\n"))
            self.old["rules"] = new["rules"]
        table = next((block for block in self.blocks if block.home == ("map",)), None)
        if not self.old["fighters"]:
            self._revise_block(self.blocks[0], self.old, without(self.old, "fighters"))
            place = next((n for n, block in enumerate(self.blocks) if block.home == _PICTURE), len(self.blocks))
            self.blocks[place:place] = [
                Block(_FIGHTERS, section("[[fighters]]", each), "\n") for each in new["fighters"]
            ]
            self.old["fighters"] = new["fighters"]
        for key in [key for key in LISTS if key in new and key not in self.old]:
            self._revise_block(self.blocks[0], self.old | {key: []}, self.old)
            place = next((n for n, block in enumerate(self.blocks) if block.home == _PICTURE), len(self.blocks))
            self.blocks[place:place] = [Block((key,), section(f"[[{key}]]", each), "\n") for each in new[key]]
            self.old[key] = new[key]
        for key in LIST_KEYS:
            if key in new and key not in self.old:
                self._revise_block(self.blocks[0], self.old | {key: []}, self.old)
                later = (n for n, block in enumerate(self.blocks) if block.home[:1] in (("map",), _FIGHTERS))
                place = next(later, len(self.blocks))
                self.blocks[place:place] = [Block((key,), section(f"[[{key}]]", each), "\n") for each in new[key]]
                self.old[key] = new[key]
        if table and "picture" in new["map"] and "picture" not in self.old["map"]:
            path = (*table.path, "picture")
            self.blocks.append(Block(path, section(f"[{'.'.join(path)}]", new["map"]["picture"]), "\n"))
            self.old["map"]["picture"] = new["map"]["picture"]

    def _revise_run(self, home: tuple[str, ...], new: Data, same: tuple[Callable[[Data], Hashable], ...]) -> None:
        """Bring the `[[home]]` blocks up to date. Comments that stand alone keep their place in the list."""
        places = [place for place, block in enumerate(self.blocks) if block.home == home]
        before, after = _at(self.old, home), _at(new, home) or []
        if not places or before == after:
            return
        old = [self.blocks[place] for place in places]
        pairs = pair_up(before, after, *same)
        kept, header = set(pairs), header_of(old[0])
        first_above, old[0].above = old[0].above, "\n"
        orphans = ""
        for place, block in enumerate(old):
            if place in kept:
                block.above, orphans = orphans + block.above, ""
            else:
                orphans += block.above.rstrip() + "\n" if block.above.strip() else ""
        run = []
        for item, pair in zip(after, pairs, strict=True):
            if pair is not None:
                self._revise_block(old[pair], before[pair], item)
            run.append(Block(old[0].path, section(header, item), "\n") if pair is None else old[pair])
        run.append(Block(old[0].path, "", orphans))
        run[0].above = first_above + run[0].above.lstrip("\n")
        others = [block for block in self.blocks[places[0] :] if block.home != home]
        self.blocks[places[0] :] = run + others

    def _revise_block(self, block: Block, before: Data, after: Data) -> None:
        if before == after:
            return
        parsed = tomlkit.parse(block.text)
        table: Any = parsed
        for key in block.path:
            table = table[key]
        self._revise_table(table[0] if isinstance(table, AoT) else table, before, after)
        block.text = parsed.as_string()

    def _revise_table(self, table: MutableMapping[str, Any], before: Data, after: Data) -> None:
        written = {fold(key): key for key in table}
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        strays = written.keys() - {fold(key) for key in before | after}
        unfound = [key for key in before if fold(key) not in written]
        gone = {fold(key) for key in changed if key not in after}
        if strays and any(key in changed for key in unfound):
            # Some keys go by another name, such as "strength" for "str". They are written again by their own.
            changed, gone = list(dict.fromkeys(changed + unfound)), gone | strays
        for key in filter(after.__contains__, changed):
            spelling = written.get(fold(key))
            if spelling is None or not self._revise_value(table[spelling], before.get(key), after[key]):
                table[spelling or key] = self.scan.hold(value_text(key, after[key]))
        for key in gone & written.keys():
            del table[written[key]]

    def _revise_value(self, item: Any, before: Any, after: Any) -> bool:
        """Change a table or a list where it stands; false if the whole value must be written again."""
        if isinstance(item, MutableMapping) and isinstance(before, dict) and isinstance(after, dict):
            self._revise_table(item, before, after)
            return True
        if not isinstance(before, list) or not isinstance(after, list):
            return False
        held = self.scan.behind(str(item).rstrip("\n")) if isinstance(item, str) else None
        if held and isinstance(held.value, list):
            held.source = _revised_segments(self.scan.source_of(held), before, after)
        elif isinstance(item, Array | AoT) and len(item) == len(before) and after:
            self._revise_list(item, before, after)
        else:
            return False
        return True

    def _as_block(self, table: Data) -> Data:
        """A new table of a `[[list]]`, with its own lists and tables kept inline."""
        return {key: self.scan.hold(value_text(key, value)) for key, value in table.items()}

    def _revise_list(self, items: Any, before: list[Any], after: list[Any]) -> None:
        steps = [("replace", 0, len(before), 0, len(after))]
        if len(before) != len(after):
            steps = list(difflib.SequenceMatcher(None, [*map(inline, before)], [*map(inline, after)]).get_opcodes())
        for step, start, end, new_start, new_end in reversed(steps):
            olds, news = before[start:end], after[new_start:new_end]
            for place in reversed(range(start + len(news), end)):
                del items[place]
            for offset, new in enumerate(news if step != "equal" else ()):
                place = start + offset
                if offset >= len(olds):
                    items.insert(place, self._as_block(new) if isinstance(items, AoT) else self.scan.hold(inline(new)))
                elif olds[offset] != new and not self._revise_value(items[place], olds[offset], new):
                    items[place] = self.scan.hold(inline(new))


def _revised_segments(source: str, before: list[Data], after: list[Data]) -> str:
    """A held list has one segment a line. Each line that stays keeps the comments above and beside it."""
    opening, *lines, closing = source.split("\n")
    entries, above = [], ""
    for line in lines:
        if line.lstrip().startswith("{"):
            entries.append((above, line))
            above = ""
        else:
            above += f"{line}\n"
    pairs = pair_up(before, after, *_SAME_SEGMENT)
    kept, orphans = set(pairs), ""
    for place, (comments, line) in enumerate(entries):
        orphans += comments
        if place in kept:
            entries[place], orphans = (orphans, line), ""
    parts = []
    for segment, pair in zip(after, pairs, strict=True):
        comments, line = ("", "") if pair is None else entries[pair]
        if pair is None or before[pair] != segment:
            line = segment_line(segment).rstrip() + line.partition("},")[2]
        parts.append(f"{comments}{line}\n")
    return f"{opening}\n{''.join(parts)}{orphans}{above}{closing}"

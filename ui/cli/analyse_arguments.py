"""Reading the arguments of the analysis commands."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from simulator.analysis import Build, changed_build, groups, rectangle
from simulator.analysis.opponents import clean_distance
from simulator.analysis.scenes import fighter_of
from simulator.analysis.studies.builds import with_gear
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.rosters import read_roster
from simulator.files.shipped import ready_made
from simulator.schema import Data
from simulator.validation import fold, match, shown

_NEXT_CHANGE = re.compile(r"[,;](?=[^,;=]+=)")
_EXAMPLE = '"Spear: main_hand=long spear, off_hand=none"'


def share(text: str) -> float:
    """A share written as 0.01 or as 1%."""
    digits = text.strip().lstrip("±").replace(",", ".")
    try:
        return float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
    except ValueError:
        raise InputError(f"expected a share such as 1% or 0.01, found {shown(text)}", "--precision") from None


def area(scene: Scene, text: str) -> list[int]:
    """The cells between two corners, or all of them."""
    if fold(text) == "all":
        return list(range(scene.board.width * scene.board.height))
    corners = re.findall(r"-?\d+", text)
    if len(corners) != 4 or re.search(r"\d\.\d|\d{7}", text):
        raise InputError(f"expected two corners, such as 2,0,6,4, or all; found {shown(text)}", "--area")
    return rectangle(scene, *map(int, corners))


def builds(scene: Scene, fighter: str, variants: Sequence[str], roster: Path | None, gear: bool) -> list[Build]:
    """The fighter as it is, and then its variants."""
    found = [changed_build(scene, fighter, scene.entries[fighter_of(scene, fighter)].name, {})]
    for text in variants:
        name, _, changes = text.partition(":") if ":" in text.partition("=")[0] else ("", "", text)
        pairs = [part.partition("=") for part in _NEXT_CHANGE.split(changes.strip(" ,;")) if part.strip()]
        if not all(sign for _, sign, _ in pairs):
            raise InputError(f"expected changes such as {_EXAMPLE}, found {shown(text)}", "--variant")
        changed = {path: value.strip() for path, _, value in pairs}
        found.append(changed_build(scene, fighter, name.strip() or changes.strip() or "Clone", changed))
    if roster is not None:
        warnings: list[str] = []
        found += [Build(each["name"], each) for each in read_roster(roster, scene.system, warnings)]
        for warning in warnings:
            print(f"Warning: {roster}: {warning}", file=sys.stderr)
    if gear:
        found = with_gear(scene.system, found[0].fighter, found)
    if len(found) < 2:
        raise InputError(f"give at least one, such as {_EXAMPLE}, a --roster or --gear", "--variant")
    return found


def distances(scene: Scene, given: Sequence[float] | None) -> list[float]:
    """The starting distances, if any are given."""
    return [clean_distance(scene.system, each, "--distance") for each in given or ()]


def foe(scenes: Sequence[Scene], name: str) -> Data:
    """The fighter with this name in one of the scenes, or else among the ready-made ones."""
    known: dict[str, Data] = {}
    for fighter in (*(f for scene in scenes for f in scene.document["fighters"]), *ready_made(scenes[0].system.key)):
        known.setdefault(fold(fighter["name"]), fighter)
    return known[fold(match(name, [fighter["name"] for fighter in known.values()], "fighter", "--foe"))]


def root(scene: Scene, name: str) -> str:
    """The start of the paths of a fighter, of its like, or of a side."""
    roots = {each.partition(".")[2]: each for each in reversed(groups(scene)) if "." in each}
    return roots[match(name, roots, "fighter", "FIGHTER")]

"""An overlay at the start of a scene, as the `overlay` command and function give it."""

from __future__ import annotations

from collections.abc import Sequence

from simulator.errors import InputError
from simulator.fight import danger
from simulator.fight.display import Mark
from simulator.fight.scene import Scene
from simulator.fight.system import Overlay
from simulator.schema import Data
from simulator.validation import match, shown


def find_overlay(scene: Scene, kind: str, where: str) -> Overlay:
    """The overlay of the scene's system that has this key."""
    offered = {each.key: each for each in scene.system.overlays}
    try:
        return offered[match(kind, offered, "overlay", where)]
    except InputError:
        cause = f"{scene.system.key} has no overlay {shown(kind)}; choose from {', '.join(offered)}"
        raise InputError(cause, where) from None


def overlay_marks(scene: Scene, overlay: Overlay, id: int) -> list[Mark]:
    """The marks on cells, sorted by x and then by y."""
    fight = scene.start()
    marks = [mark for mark in scene.rules.overlay(fight, overlay.key, fight.fighters[id]) if mark.to < 0]
    return sorted(marks, key=lambda mark: scene.board.xy(mark.cell))


def overlay_data(scene: Scene, overlay: Overlay, marks: Sequence[Mark]) -> Data:
    """The marks as plain data."""

    def xy(cell: int) -> list[int]:
        return list(scene.board.xy(cell))

    styles, landings = dict(overlay.legend), [mark for mark in marks if mark.style == "scatter"]
    if landings or "scatter" in styles:
        return {"landings": [{"cell": xy(mark.cell), "p": mark.value} for mark in landings]}
    if danger.STANDING in styles:
        pairs = zip(marks[::2], marks[1::2], strict=True)
        means = [{"cell": xy(now.cell), "standing": now.value, "moving": later.value} for now, later in pairs]
        return {"cells": [each["cell"] for each in means], "danger": means}
    return {"cells": [xy(cell) for cell in dict.fromkeys(mark.cell for mark in marks)]}

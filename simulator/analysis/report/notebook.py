"""Scenes and results that a notebook shows as a picture or a table, and that are otherwise what they were."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from simulator.analysis.report.maps import map_svg
from simulator.analysis.report.markup import Markup, tag
from simulator.analysis.report.page import findings, table_card
from simulator.analysis.results import NUMBER, RATE, Figure, Heat, HeatCell, Result, Table
from simulator.fight.scene import Scene
from simulator.resource_folder import RESOURCES
from simulator.schema import Data
from simulator.wording import percent, plain, words


def _fragment(*parts: Markup) -> str:
    """HTML with the report's look, which is nested in one class so that it leaves the notebook's own alone."""
    style = re.sub(r":root|\bbody\b", "&", RESOURCES.joinpath("report.css").read_text(encoding="utf-8"))
    return str(
        tag("div", tag("style", Markup(f".meleelab {{{style} & {{padding: 16px}}}}")), *parts, class_="meleelab")
    )


class Shown(dict[str, Any]):
    """A dict with a picture. It is copied and pickled as a plain dict."""

    def __init__(self, data: Mapping[str, Any], draw: Callable[[], Iterable[Markup]]) -> None:
        super().__init__(data)
        self._draw = draw

    def _repr_html_(self) -> str:
        return _fragment(*self._draw())

    def __reduce__(self) -> tuple[type, tuple[Data]]:
        return dict, (dict(self),)


@attrs.frozen(eq=False)
class ShownScene(Scene):
    """A scene with a picture of its map, and its sheets."""

    def _repr_html_(self) -> str:
        rows = [
            (entry.name, entry.side, "; ".join(f"{label} {text}" for label, text in self.rules.stat_block(id)))
            for id, entry in enumerate(self.entries)
        ]
        return _fragment(_titled(self.name, map_svg(self)), _table("Fighters", ("Name", "Side", "Sheet"), rows))


def shown_scene(scene: Scene) -> Scene:
    """The same scene."""
    return ShownScene(**attrs.asdict(scene, recurse=False))


def shown_result(result: Result) -> Shown:
    """A study's data."""
    return Shown(result.data, lambda: [tag("h2", result.title), *findings(result)])


def shown_odds(odds: Data) -> Shown:
    """The odds of an attack."""

    def draw() -> list[Markup]:
        if not odds["legal"]:
            return [tag("p", odds["reason"], class_="warning")]
        spreads = odds["target_damage"], odds["attacker_damage"]
        amounts = sorted({amount for spread in spreads for amount in spread}, key=int)
        rows = [(amount, *(percent(spread.get(amount, 0)) for spread in spreads)) for amount in amounts]
        return [_table("One attack", ("Damage", "To the target", "To the attacker"), rows)]

    return Shown(odds, draw)


def shown_overlay(data: Data, scene: Scene, title: str) -> Shown:
    """An overlay's cells, on their map."""

    def draw() -> list[Markup]:
        if "landings" not in data and "danger" not in data:
            return [_titled(title, map_svg(scene, marked=data["cells"]))]
        key, unit, found = ("p", RATE, data["landings"]) if "landings" in data else ("moving", NUMBER, data["danger"])
        figures = {tuple(each["cell"]): Figure(f"{each[key]:.3g}", each[key], unit) for each in found}
        cells = tuple(HeatCell(scene.board.cell(x, y), x, y, figure) for (x, y), figure in figures.items())
        most = max((each[key] for each in found), default=1)
        return [_titled(title, map_svg(scene, Heat("overlay", title, unit, cells, 0, most, scene.document)))]

    return Shown(data, draw)


def shown_entries(title: str, entries: Sequence[Data]) -> Shown:
    """Copies of a catalogue's entries, by name."""
    keys = list(dict.fromkeys(key for entry in entries for key, value in entry.items() if value))
    rows = [[_text(entry.get(key)) for key in keys] for entry in entries]
    named = {entry["name"]: copy.deepcopy(entry) for entry in entries}
    return Shown(named, lambda: [_table(words(title), [words(key) for key in keys], rows)])


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return str(value.get("name") or ", ".join(f"{key} {_text(each)}" for key, each in value.items() if each))
    if isinstance(value, bool):
        return "yes" * value
    return "; ".join(map(_text, value)) if isinstance(value, list) else plain(value)


def _titled(title: str, content: Markup) -> Markup:
    return tag("section", tag("h2", title), content)


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    return table_card(Table("", title, tuple(columns), tuple(tuple(map(Figure, row)) for row in rows)))

"""A scene's map as SVG, one unit to a cell, with its fighters and any shading."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable, Sequence

from simulator.analysis.figures import cell_rate, spelled
from simulator.analysis.report.markup import Markup, colour, tag
from simulator.analysis.results import RATE, Heat
from simulator.fight.scene import Scene
from simulator.side_styles import side_styles

_TERRAIN = {"~": "rough", "=": "low", "#": "wall"}
_LABELLED = 32
"""On a map of up to this many columns, shaded cells have room for their figure."""


def map_svg(
    scene: Scene, heat: Heat | None = None, png: bytes | None = None, marked: Iterable[Sequence[int]] = ()
) -> Markup:
    """`png`, if given, is a picture of exactly the map with its fighters, and takes the place of the drawn ones."""
    width, height = scene.board.width, scene.board.height
    if png is None:
        parts = _terrain(scene)
    else:
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        parts = [tag("image", href=source, width=width, height=height, preserveAspectRatio="none")]
    parts += _shading(heat) if heat else []
    parts += [tag("rect", x=x, y=y, width=1, height=1, class_="gain", fill_opacity=0.45) for x, y in marked]
    if png is None:
        parts += _fighters(scene, {cell.cell for cell in heat.cells} if heat else set())
    parts += _labels(heat) if heat and width <= _LABELLED else []
    style = f"max-width:{min(52 * width, 620 * width // height)}px"
    box = f"0 0 {width} {height}"
    svg = tag("svg", *parts, viewBox=box, role="img", aria_label=f"Map of {scene.name}", class_="map", style=style)
    return tag("div", svg, _key(heat) if heat and heat.cells else "")


def _terrain(scene: Scene) -> list[Markup]:
    table, width, height = scene.document["map"], scene.board.width, scene.board.height
    parts = [tag("rect", width=width, height=height, class_="floor")]
    lines = [f"M{x} 0V{height}" for x in range(1, width)] + [f"M0 {y}H{width}" for y in range(1, height)]
    parts.append(tag("path", d="".join(lines), class_="cells"))
    for symbol, name in _TERRAIN.items():
        runs = [(y, run) for y, row in enumerate(table["rows"]) for run in re.finditer(f"{symbol}+", row)]
        parts.append(tag("path", d="".join(f"M{r.start()} {y}H{r.end()}v1H{r.start()}z" for y, r in runs), class_=name))
    for kind in ("low", "wall", "door"):
        ends = [(*each["from"], *each["to"]) for each in table.get("segments", ()) if each["kind"] == kind]
        parts.append(tag("path", d="".join("M{:g} {:g}L{:g} {:g}".format(*end) for end in ends), class_=f"edge {kind}"))
    return parts


def _shading(heat: Heat) -> list[Markup]:
    parts = []
    for cell in heat.cells:
        share = ((cell.figure.value or 0) - heat.low) / (heat.high - heat.low or 1)
        tip = tag("title", f"[{cell.x}, {cell.y}]: {'about ' * cell.rough}{spelled(cell.figure)}")
        paint = f"{'gain' if heat.good else 'loss'}{' best' * (cell.cell == heat.best)}"
        parts.append(
            tag("rect", tip, x=cell.x, y=cell.y, width=1, height=1, class_=paint, fill_opacity=0.08 + 0.77 * share)
        )
    return parts


def _labels(heat: Heat) -> list[Markup]:
    parts = []
    for cell in heat.cells:
        value = cell.figure.value or 0
        text = cell_rate(value) if heat.unit == RATE else "<1" if value < 1 else f"{value:.0f}"
        if not cell.rough:
            parts.append(tag("text", text, x=cell.x + 0.5, y=cell.y + 0.62, class_="amount"))
    return parts


def _fighters(scene: Scene, shaded: set[int]) -> list[Markup]:
    """Tokens; on a shaded cell only a ring, which leaves the figure readable."""
    parts = []
    for entry, seat in zip(scene.entries, scene.rules.seats, strict=True):
        x, y = (each + entry.size / 2 for each in scene.board.xy(entry.cell))
        ring = not shaded.isdisjoint(scene.board.footprint(entry.cell, entry.size))
        tip = tag("title", f"{entry.name} ({entry.side})")
        paint = f"{'ring' if ring else 'token'} {colour(side_styles(scene.sides)[seat.side])}"
        parts.append(tag("circle", tip, cx=x, cy=y, r=entry.size / 2 - 0.08, class_=paint))
        words = entry.name.split()
        initials = words[0][:2] if len(words) == 1 else words[0][:1] + words[-1][: 2 if words[-1].isdigit() else 1]
        parts += [] if ring else [tag("text", initials, x=x, y=y + 0.13, class_="initials")]
    return parts


def _key(heat: Heat) -> Markup:
    low, high = (cell_rate(end) if heat.unit == RATE else f"{end:.3g}" for end in (heat.low, heat.high))
    ramp = tag("span", class_=f"ramp {'gain' if heat.good else 'loss'}")
    return tag("p", tag("span", low, ramp, high), tag("span", "Fighters are shown where they start"), class_="legend")

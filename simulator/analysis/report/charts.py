"""Draws a chart's layout as SVG."""

from __future__ import annotations

from collections.abc import Iterable
from unicodedata import east_asian_width

from simulator.analysis.chart_layout import Curve, Place, Stroke, Text, Tone, captions, lay_out, series_tone
from simulator.analysis.figures import spelled
from simulator.analysis.report.markup import Markup, colour, tag
from simulator.analysis.results import Chart, Point

_WIDTH, _HEIGHT = 520, 210
_LETTER, _WIDE_LETTER = 6.3, 11.0
_BASELINE = 4
"""How far below the middle of a line of text its letters stand."""
_ANCHORS = {"start": "", "middle": " mid", "end": " end"}
_TINTS = (5, 2, 4, 3, 6, 0, 1)
"""The colours of series that are not sides. Those of the first two sides come last."""


def chart_svg(chart: Chart) -> Markup:
    """A chart with its legend. Whiskers and bands are 95% intervals."""
    layout = lay_out(chart, _measure, _WIDTH, _HEIGHT)
    parts = [_stroke(each) for each in layout.grid]
    for bar in layout.bars:
        box = dict(zip(("x", "y", "width", "height"), bar.box, strict=True))
        parts.append(tag("rect", _tip(bar.point), **box, rx=2, class_=_paint(bar.tone)))
    parts += [part for curve in layout.curves for part in _curve(curve)]
    parts += [*map(_stroke, layout.whiskers), *map(_text, layout.texts)]
    svg = tag(
        "svg", *parts, viewBox=f"0 0 {_WIDTH} {layout.height}", role="img", aria_label=chart.title, class_="chart"
    )
    keys = [tag("span", caption) for caption in captions(chart)]
    for place, series in enumerate(chart.series if len(chart.series) > 1 else ()):
        keys.append(tag("span", tag("span", class_=f"dot {_paint(series_tone(chart, place))}"), series.name))
    return tag("div", svg, tag("p", *keys, class_="legend") if keys else "")


def _measure(text: str) -> float:
    """A guess at a text's width, as the reader's font is not known."""
    return sum(_WIDE_LETTER if east_asian_width(letter) in "WF" else _LETTER for letter in text)


def _paint(tone: Tone) -> str:
    if tone.kind == "series":
        return colour(_TINTS[tone.number % len(_TINTS)])
    return colour(tone.number) if tone.kind == "side" else tone.kind


def _tip(point: Point) -> Markup:
    return tag("title", f"{point.label}: {spelled(point.figure)}")


def _places(places: Iterable[Place]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def _stroke(stroke: Stroke) -> Markup:
    return tag("path", d=f"M{_places((stroke.start, stroke.end))}", class_=stroke.role)


def _text(text: Text) -> Markup:
    return tag("text", text.text, x=text.at[0], y=text.at[1] + _BASELINE, class_=text.role + _ANCHORS[text.anchor])


def _curve(curve: Curve) -> list[Markup]:
    paint = _paint(curve.tone)
    return [
        tag("polygon", points=_places(curve.band), class_=f"band {paint}"),
        tag("polyline", points=_places(spot.at for spot in curve.spots), class_=f"line {paint}"),
        *(
            tag("circle", _tip(spot.point), cx=spot.at[0], cy=spot.at[1], r=curve.marker_radius, class_=paint)
            for spot in curve.spots
        ),
    ]

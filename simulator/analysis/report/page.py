"""The report's page."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import simulator
from simulator.analysis.figures import BLANK
from simulator.analysis.fit.words import play_tables
from simulator.analysis.report.charts import chart_svg
from simulator.analysis.report.maps import map_svg
from simulator.analysis.report.markup import Markup, dot, tag
from simulator.analysis.results import CHANGE, RATE, Figure, Headline, Result, Table
from simulator.analysis.varying import knobs
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.toml.rendering import section
from simulator.resource_folder import RESOURCES
from simulator.schema import Data, without
from simulator.side_styles import side_styles
from simulator.wording import counted

Picture = Callable[[Scene], bytes | None]
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_METHOD = (
    "Small figures, whiskers and bands are 95% intervals: Wilson's for a rate, and Tango's for a difference on paired "
    "dice. Bots played every fighter. The same scenes, seed and version give the same numbers."
)


def html_of(result: Result, picture: Picture | None = None, command: str = "", study: Data | None = None) -> str:
    """The report. `picture(scene)` may supply a PNG of the bare map; where it does not, the map is drawn.

    `command` repeats the result. `study` is the saved study that it runs, if it runs one.
    """
    scenes = [build_scene(document) for document in result.documents]
    systems = ", ".join(dict.fromkeys(scene.system.title for scene in scenes))
    style = RESOURCES.joinpath("report.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", result.title),
        tag("style", Markup(style)),
    )
    body = tag(
        "main",
        tag("p", f"Melee Lab · {systems} · {counted(result.fights, 'fight')} · seed {result.seed}", class_="kicker"),
        tag("h1", result.title),
        *findings(result, picture),
        *map(table_card, play_tables(result.plays)),
        *_samples(result),
        *_repeating(command, study),
        *(part for place, scene in enumerate(scenes) if _is_new(scenes, place) for part in _scene(scene, picture)),
        tag("footer", f"{_METHOD} Made with Melee Lab {simulator.__version__}."),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', body), lang='en')}\n"


def findings(result: Result, picture: Picture | None = None) -> list[Markup]:
    """A result's verdict, headlines, charts, maps and tables."""
    cards = [_card(chart.title, chart_svg(chart)) for chart in result.charts]
    for heat in result.heats:
        scene = build_scene(heat.document)
        cards.append(_card(heat.title, map_svg(scene, heat, picture(scene) if picture else None)))
    return [
        tag("p", result.verdict, class_="verdict"),
        *([tag("p", result.reason)] if result.reason else []),
        *(tag("p", warning, class_="warning") for warning in result.warnings),
        tag("div", *map(_headline, result.headlines), class_="headlines"),
        tag("div", *cards, class_="cards"),
        *map(table_card, result.tables),
    ]


def table_card(table: Table) -> Markup:
    """A table under its title."""
    return _card(table.title, _table(table))


def _is_new(scenes: list[Scene], place: int) -> bool:
    return all(scene.document != scenes[place].document for scene in scenes[:place])


def _card(title: str, *content: Markup) -> Markup:
    return tag("section", tag("h2", title), *content)


def _headline(headline: Headline) -> Markup:
    figure = headline.figure
    unit = tag("em", " points") if figure.unit == CHANGE else ""
    return tag("div", tag("span", headline.label), tag("b", figure.text, unit), tag("small", figure.interval))


def _table(table: Table) -> Markup:
    kinds = [
        "number" if all(row[place].value is not None or row[place] == BLANK for row in table.rows) else None
        for place in range(len(table.columns))
    ]
    head = tag("tr", *(tag("th", column, class_=kind) for column, kind in zip(table.columns, kinds, strict=True)))
    rows = [tag("tr", *map(_shaded if table.shaded else _cell, row, kinds)) for row in table.rows]
    look = "shaded" if table.shaded else None
    note = tag("p", table.note, class_="note") if table.note else ""
    return tag("div", tag("table", tag("thead", head), tag("tbody", *rows), class_=look), note, class_="scroll")


def _cell(figure: Figure, kind: str | None) -> Markup:
    swatch = dot(figure.look) if figure.look >= 0 and figure.value is None else ""
    return tag("td", swatch, figure.text, tag("small", figure.interval) if figure.interval else "", class_=kind)


def _shaded(figure: Figure, kind: str | None) -> Markup:
    if figure.unit != RATE or figure.value is None:
        return _cell(figure, kind)
    paint = f"color-mix(in srgb, var(--{'gain' if figure.value > 0.5 else 'loss'}) {abs(figure.value - 0.5) * 1.3:.0%}"
    return tag("td", figure.text, title=figure.interval, class_=kind, style=f"background: {paint}, transparent)")


def _samples(result: Result) -> Iterator[Markup]:
    if result.samples:
        rows = tuple((Figure(s.label), Figure(s.key), Figure(str(s.index), s.index)) for s in result.samples)
        note = "To watch one, run the same command with --sample KEY --save-fight FILE, and open that file."
        yield _card("Sample fights", _table(Table("samples", "", ("Fight", "Key", "Number"), rows, note)))


def _repeating(command: str, study: Data | None) -> Iterator[Markup]:
    if command:
        parts = [tag("pre", command)]
        if study:
            parts.append(tag("p", "The scene must be saved as it is described below, with this study:", class_="note"))
            parts.append(tag("pre", section("[[studies]]", without(study, "result"))))
        yield _card("To repeat this", *parts)


def _scene(scene: Scene, picture: Picture | None) -> Iterator[Markup]:
    yield tag("h2", f"The scene: {scene.name}", class_="part")
    settings = []
    for knob in (*knobs(scene, "rules"), *knobs(scene, "map")):
        default = knob.clean(knob.field.default)
        note = "" if knob.value == default else f"changed from {knob.text(default)}"
        cells = tag("td", knob.label), tag("td", knob.text(knob.value)), tag("td", tag("small", note))
        settings.append(tag("tr", *cells, class_="changed" if note else None))
    drawn = map_svg(scene, None, picture(scene) if picture else None)
    cards = _card("Map", drawn), _card("Settings", tag("table", tag("tbody", *settings), class_="tight"))
    yield tag("div", *cards, class_="cards")
    rows = []
    for id, entry in enumerate(scene.entries):
        lines = [("Starts at", str(list(scene.board.xy(entry.cell)))), *scene.rules.stat_block(id)]
        sheet = [tag("span", tag("small", label), f" {text} ") for label, text in lines]
        name = tag("td", dot(side_styles(scene.sides)[scene.rules.seats[id].side]), entry.name)
        rows.append(tag("tr", name, tag("td", entry.side), tag("td", *sheet, class_="sheet")))
    yield _card("Sheets", tag("table", tag("tbody", *rows)))

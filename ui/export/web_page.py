"""A lesson or a fight as one HTML file that needs nothing else."""

from __future__ import annotations

import html
from collections.abc import Generator, Hashable
from string import Template

import attrs
from PySide6.QtGui import QPainter

from simulator.errors import InputError
from simulator.limits import MAX_FILE_BYTES
from simulator.resource_folder import RESOURCES
from ui.board.canvas import printable
from ui.board.terrain import Terrain
from ui.export import output
from ui.export.figure import Figure, names_a_cell
from ui.export.panels import fight_panels, figures, lesson_panels, series_title
from ui.export.request import Request


def _text(text: str) -> str:
    return html.escape(printable(text))


class WebPage:
    """Its steps are a lesson's, a fight's, or the one position. Each layer of drawing is written once, and reused."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        self.request, self._terrain = request, terrain
        self.title = series_title(request) or ("Lesson" if request.lesson else "Melee Lab")
        if request.lesson:
            self._panels = lesson_panels(request, terrain)
        elif len(request.moments) > 1:
            self._panels = fight_panels(request)
        else:
            words = "" if request.players else request.scene.description
            words = words if request.caption is None else request.caption
            numbered = (names_a_cell(words) or None) if request.coordinates is None else request.coordinates
            self._panels = [attrs.evolve(request, title="", caption=words, coordinates=numbered)]
        self.count = len(self._panels)
        self.size = Figure(self._panels[0], terrain).size

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """One step as a figure, for the preview."""
        figure = Figure(self._panels[page], self._terrain)
        zoom = min(1.0, self.size.height() / figure.size.height(), self.size.width() / figure.size.width())
        painter.fillRect(0, 0, round(self.size.width()), round(self.size.height()), self.request.theme.window)
        painter.scale(zoom, zoom)
        figure.paint(painter)

    def encode(self) -> Generator[float, None, bytes]:
        """Write the page, yielding the share that is done after each step."""
        drawn = (attrs.evolve(each, format="svg", title="", caption="") for each in self._panels)
        layers: dict[bytes, int] = {}
        grounds: dict[Hashable, bytes] = {}
        sections, size = list[str](), 0
        for panel, figure in zip(self._panels, figures(drawn, self._terrain), strict=True):
            uses = []
            for name, paint in figure.parts().items():
                # The ground is the dearest to draw, and seldom changes.
                lasting = {"Map": 0, "Walls and doors": figure.position.fight.shut}
                view = (figure.terrain, figure.map.getRect(), figure.area and figure.area.getRect())
                key = (name, lasting.get(name), view)
                shapes = grounds[key] if key in grounds else output.svg_shapes(figure, paint)
                if name in lasting:
                    grounds[key] = shapes
                if shapes:
                    size += len(shapes) * (shapes not in layers)
                    uses.append(f'<use href="#l{layers.setdefault(shapes, len(layers))}"/>')
            if size > MAX_FILE_BYTES:
                raise InputError(f"the page would be over {MAX_FILE_BYTES // 10**6} MB")
            sections.append(_section(panel, figure, "".join(uses)))
            yield len(sections) / self.count
        theme = self.request.theme
        page = Template((RESOURCES / "steps.html").read_text(encoding="utf-8")).substitute(
            title=_text(self.title),
            scheme="dark" if theme.dark else "light",
            paper=theme.window.name(),
            ink=theme.text.name(),
            edge=theme.edge.name(),
            layers="\n".join(f'<g id="l{n}">{shapes.decode()}</g>' for shapes, n in layers.items()),
            steps="\n".join(sections),
        )
        return page.encode()


def _section(panel: Request, figure: Figure, uses: str) -> str:
    width, height = round(figure.size.width()), round(figure.size.height())
    heading = f"<h2>{_text(panel.title)}</h2>" if panel.title else ""
    words = "".join(f"<p>{_text(line)}</p>" for line in (panel.caption or "").splitlines() if line.strip())
    fight = figure.position.fight
    places = "; ".join(f"{fight.fighters[id].name} at {fight.board.xy(at)}" for id, at in figure.position.cells.items())
    picture = f'<svg viewBox="0 0 {width} {height}" style="--wide: {width / height:.2f}" role="img" '
    return f'<section>{picture}aria-label="Map. {_text(places)}">{uses}</svg><div>{heading}{words}</div></section>'

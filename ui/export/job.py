"""From a request to the bytes of a file."""

from __future__ import annotations

from collections.abc import Generator

from simulator.files.lesson_steps import stage
from ui.board.terrain import Terrain
from ui.export import output
from ui.export.figure import Figure
from ui.export.handout import Handout
from ui.export.log import markdown
from ui.export.mat import Mat
from ui.export.movie import FightMovie, LessonMovie, Movie
from ui.export.request import Request
from ui.export.strip import Strip
from ui.export.tabletop import Tabletop
from ui.export.web_page import WebPage

_STILLS = {"png": output.png, "svg": output.svg, "pdf": output.pdf}


class Job:
    """An export that has been laid out and found possible. An impossible one raises `InputError` at once."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        self.request = request
        self.pages: output.Pages | None = None
        self.movie: Movie | None = None
        self.facts: dict[str, int] = {}
        """Those that apply of width, height, cell_px, pages, steps and frames."""
        self.warnings: list[str] = []
        """What the file cannot hold."""
        if request.format in ("gif", "webp"):
            self.movie = (LessonMovie if request.lesson else FightMovie)(request, terrain)
            self._measure(self.movie)
        elif request.format == "html":
            self.pages = WebPage(request, terrain)
            self.facts["steps"] = self.pages.count
        elif request.lesson:
            self.pages = strip = Strip(request, terrain)
            strip.check_size(request.format)
            self._measure(strip)
        elif request.format == "dd2vtt":
            self.pages = tabletop = Tabletop(request, terrain)
            self.warnings += tabletop.file.warnings
            self._measure(tabletop.figure)
        elif request.tile_mm is not None:
            self.pages = Mat(request, terrain)
            self.facts["pages"] = self.pages.count
        elif request.format == "pdf" and (request.stat_blocks or request.paper):
            self.pages = Handout(request, terrain)
            self.facts["pages"] = self.pages.count
        elif request.format in _STILLS:
            self.pages = figure = Figure(request, terrain)
            figure.check_size(request.format)
            self._measure(figure)
            self.facts |= {"pages": 1} if request.format == "pdf" else {}
        drawn = self.movie or self.pages
        lettered = drawn.figures if isinstance(drawn, Movie | Strip) else [getattr(drawn, "figure", drawn)]
        self.warnings += dict.fromkeys(
            text for each in lettered if isinstance(each, Figure) for text in each.warnings()
        )
        if request.lesson:
            steps = request.lesson["steps"]
            self.facts["steps"] = len(steps)
            for number, step in enumerate(steps, 1):
                self.warnings += stage(request.scene, step, f"steps[{number}]").warnings

    def _measure(self, drawn: Figure | Movie | Strip) -> None:
        width, height = round(drawn.size.width()), round(drawn.size.height())
        self.facts |= {"width": width, "height": height, "cell_px": drawn.cell_px}

    def steps(self) -> Generator[float, None, bytes]:
        """Make the file in short steps, each of which yields the share that is done."""
        if self.movie is not None:
            content = yield from self.movie.encode()
            self.facts["frames"] = self.movie.encoded
            return content
        if isinstance(self.pages, WebPage):
            return (yield from self.pages.encode())
        if isinstance(self.pages, Strip) and self.request.format == "svg":
            return self.pages.svg()
        if isinstance(self.pages, Tabletop):
            return self.pages.encode()
        if isinstance(self.pages, Handout):
            yield from self.pages.measure()
        if self.pages is not None:
            return _STILLS[self.request.format](self.pages)
        return markdown(self.request).encode()

    def summary(self) -> str:
        """Its size, in words."""
        facts = self.facts
        parts = [f"{facts['width']:,}×{facts['height']:,} pixels"] if "width" in facts else []
        parts += [
            f"{facts[key]:,} {key[: -1 if facts[key] == 1 else None]}"
            for key in ("pages", "steps", "frames")
            if key in facts
        ]
        return ", ".join(parts)

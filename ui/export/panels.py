"""A lesson or a fight as a series of figures, each with a title and words of its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs
from PySide6.QtCore import QRect

from simulator.files.lesson_steps import stage
from simulator.schema import Data
from ui.board.terrain import Terrain
from ui.export.beats import beats
from ui.export.figure import Figure, cell_px_for, names_a_cell
from ui.export.request import Request
from ui.export.secrecy import Secrecy


def series_title(request: Request) -> str:
    """The title that was asked for, or else the lesson's or the scene's name."""
    name = request.lesson["name"] if request.lesson else request.scene.name
    return Secrecy(request.fight, request.players).title(name) if request.title is None else request.title


def lesson_panels(request: Request, terrain: Terrain | None = None) -> list[Request]:
    """A request for each step, all at one scale. A crop frame lasts until a later step has another."""
    assert request.lesson is not None
    scene, panels = request.scene, []
    frame = _frames(scene.document.get("annotations", ()))
    for number, data in enumerate(request.lesson["steps"], 1):
        step = stage(scene, data)
        secrecy = Secrecy(step.fight, request.players)
        frame = _frames(step.annotations) or frame
        drawn = [each for each in step.annotations if each["kind"] != "frame" and request.annotations is None]
        # Words that came from the log would tell where a hidden fighter went.
        unseen = bool(step.events) and not secrecy.events(step.events)
        panel = attrs.evolve(
            request,
            fight=step.fight,
            moments=(),
            lesson=None,
            overlays=step.overlays + request.overlays,
            other=None,
            layers=(),
            events=step.events,
            annotations=(*drawn, *frame),
            title=f"{number}. {title}" if (title := secrecy.text(step.title)) else f"Step {number}",
            caption=None if unseen else secrecy.text(step.text) or None,
        )
        panels.append(panel)
    if request.coordinates is None and any(names_a_cell(each.caption or "") for each in panels):
        panels = [attrs.evolve(each, coordinates=True) for each in panels]
    areas = [each.area or QRect(0, 0, scene.board.width, scene.board.height) for each in figures(panels, terrain)]
    if request.crop and not any(_frames(each.annotations or ()) for each in panels):
        whole = areas[0]
        for area in areas:
            whole = whole.united(area)
        common = {"kind": "frame", "at": [whole.left(), whole.top()], "to": [whole.right(), whole.bottom()]}
        panels, areas = (
            [attrs.evolve(each, annotations=(*(each.annotations or ()), common)) for each in panels],
            [whole],
        )
    cell_px = min(cell_px_for(max(each.width(), each.height()), 48, 960) for each in areas)
    return [attrs.evolve(each, cell_px=cell_px) if request.cell_px is None else each for each in panels]


def _frames(annotations: Iterable[Data]) -> list[Data]:
    return [each for each in annotations if each["kind"] == "frame"]


def frame_only(request: Request) -> bool | None:
    """The `crop` for a whole fight, whose action moves about: to a crop frame, or not at all."""
    annotations = request.scene.document.get("annotations", ()) if request.annotations is None else request.annotations
    return request.crop if _frames(annotations) else False


def fight_panels(request: Request) -> list[Request]:
    """A request for the start of the recorded fight, and for each beat of it that has words."""
    start = request.moments[0].fight
    numbered = request.coordinates is not False
    base = attrs.evolve(request, moments=(), layers=(), other=None, coordinates=numbered, crop=frame_only(request))
    panels = [attrs.evolve(base, fight=start, title="The start", caption=request.caption or "")]
    for beat in beats(request.moments):
        told = Secrecy(beat.fight, request.players).events(beat.events)
        if words := "\n".join(each.text for each in told if each.text):
            title = f"Round {beat.fight.round}" if beat.fight.round else "The start"
            panels.append(attrs.evolve(base, fight=beat.fight, events=beat.marked, title=title, caption=words))
    return panels


def figures(panels: Iterable[Request], terrain: Terrain | None = None) -> Iterator[Figure]:
    """The panels, laid out in turn. A secret door that one of them opens stays known."""
    for panel in panels:
        figure = Figure(panel, terrain)
        terrain = figure.terrain
        yield figure

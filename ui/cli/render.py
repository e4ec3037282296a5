"""The `render` command. Qt is imported only once it runs."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.session import Session
from simulator.fight.system import Overlay
from simulator.files.fights import load_fight
from simulator.files.lessons import find_lesson
from simulator.files.opening import FileKind, kind_of
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.files.writing import check_target, write_export
from simulator.validation import match, shown
from ui.cli.common import JsonOption, find_fighter, print_json, print_warnings

if TYPE_CHECKING:
    from ui.export.job import Job

_FORMATS = ("png", "svg", "pdf", "gif", "webp", "md", "html", "dd2vtt")
_WHOLE_FIGHT = ("gif", "webp", "md")


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("render")(render)


def render(
    path: Annotated[Path, typer.Argument(metavar="SCENE", help="A scene, or a saved fight.", show_default=False)],
    out: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "--out",
            "-o",
            metavar="OUT",
            help="A figure (.png, .svg, .pdf), the fight as an animation (.gif, .webp), its log (.md), "
            "a page to step through (.html), or the map as Universal VTT (.dd2vtt).",
        ),
    ] = None,
    overlay: Annotated[
        list[str] | None, typer.Option(metavar="KIND:NAME", help="An overlay, such as reach:Pike. May be repeated.")
    ] = None,
    lesson: Annotated[
        str | None, typer.Option(metavar="NAME", help="A lesson of the scene, as a page, a strip or an animation.")
    ] = None,
    columns: Annotated[int | None, typer.Option(metavar="N", min=1, help="For a strip: the panels in a row.")] = None,
    cell_px: Annotated[
        int | None, typer.Option(metavar="N", help="Pixels a cell; by default, to suit the map.")
    ] = None,
    bare: Annotated[bool, typer.Option("--bare", help="The map alone, exactly columns × rows × N pixels.")] = False,
    crop: Annotated[
        bool | None, typer.Option(help="Only the crop frame, or else the action. By default, only a frame crops.")
    ] = None,
    annotations: Annotated[bool, typer.Option(help="Draw the scene's annotations.")] = True,
    coordinates: Annotated[
        bool | None, typer.Option(help="Number the columns and rows; by default, if the words name a cell.")
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Leave out hidden fighters and secret doors.")] = False,
    gm_page: Annotated[bool, typer.Option("--gm-page", help="A PDF with the map and the stat blocks.")] = False,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="Fit a PDF to a4, letter or a3.")] = "",
    tile_mm: Annotated[
        float | None,
        typer.Option(metavar="MM", help="A battle mat across pages, with cells this wide; an inch is 25.4."),
    ] = None,
    cells: Annotated[
        str | None, typer.Option(metavar="LEFT,TOP,RIGHT,BOTTOM", help="For a mat: only these cells, counted from 0.")
    ] = None,
    tokens: Annotated[bool, typer.Option(help="For a mat: draw the fighters.")] = True,
    title: Annotated[str | None, typer.Option(help="In place of the scene's name; may be empty.")] = None,
    caption: Annotated[str | None, typer.Option(help="In place of the line on the overlays; may be empty.")] = None,
    legend: Annotated[bool, typer.Option(help="Explain the marks, terrain and sides.")] = True,
    scale: Annotated[bool, typer.Option(help="Draw a scale bar.")] = True,
    theme: Annotated[str, typer.Option(metavar="NAME", help="print or dark.")] = "print",
    seed: Annotated[
        int, typer.Option(metavar="S", help="The fight that bots play for a scene's animation or log.")
    ] = 1,
    clipboard: Annotated[bool, typer.Option("--clipboard", help="Copy the figure, with or without -o.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Draw a figure, a handout, an animation or a lesson, or write a fight's log."""
    format = _format(out, clipboard, gm_page, paper, bare)
    with naming(out or path):
        flags = {"--gm-page": gm_page, "--bare": bare, "--cell-px": cell_px is not None, "--clipboard": clipboard}
        flags |= {
            "--cells": cells is not None,
            "--no-tokens": not tokens,
            "--crop": bool(crop),
            "--overlay": bool(overlay),
        }
        _check_table_flags(format, tile_mm is not None, [flag for flag, given in flags.items() if given])
        others = {"--gm-page": gm_page, "--paper": paper, "--tile-mm": tile_mm is not None, "--clipboard": clipboard}
        _check_lesson_flags(format, lesson, columns, [flag for flag, given in others.items() if given])
        box = None if cells is None else _box(cells)
    if out is not None:
        check_target(out)
    with naming(path):
        saved = kind_of(path) is FileKind.FIGHT
    session = load_fight(path) if saved else Session(load_scene(path), seed)
    scene = session.scene
    with naming(path):
        overlays = tuple(_overlay(scene, text) for text in overlay or ())
        taught = None if lesson is None else find_lesson(scene.document, lesson, "--lesson")
        if format == "html" and not saved:
            taught = taught or next(iter(scene.document.get("lessons", ())), None)
        if format in _WHOLE_FIGHT and not saved and not taught:
            if len(scene.sides) < 2:
                raise InputError("a fight needs at least two sides", "fighters")
            session.play_on()

    from ui.export.job import Job
    from ui.export.request import PAPERS, THEMES, Request

    request = Request(
        scene,
        session.fight,
        format,
        tuple(session.moments),
        overlays,
        lesson=taught,
        columns=columns or 0,
        players=players,
        stat_blocks=gm_page,
        cell_px=cell_px,
        bare=bare,
        crop=crop,
        annotations=None if annotations else (),
        coordinates=coordinates,
        legend=legend,
        scale=scale,
        title=title,
        caption=caption,
        paper=paper and match(paper, PAPERS, "paper", "--paper"),
        theme=THEMES[match(theme, THEMES, "theme", "--theme")],
        tile_mm=tile_mm,
        cells=box,
        tokens=tokens,
    )
    if clipboard:
        from ui.export.clipboard import copy_from_command

        with naming(path):
            copy_from_command(request)
    with naming(out or path):
        job = Job(request)
        if out is not None:
            write_export(out, _finish(job))
    hidden = dict.fromkeys(
        scene.entries[id].name for _, id in overlays if players and session.fight.fighters[id].hidden
    )
    warnings = [f"{name} is hidden, so its overlays are left out" for name in hidden]
    warnings += job.warnings
    if (
        tile_mm is not None
        and not players
        and (scene.board.secret or (tokens and any(me.hidden for me in session.fight.fighters)))
    ):
        warnings.append("The mat shows hidden fighters and secret doors; --players leaves them out.")
    if as_json:
        print_json({"file": out and str(out), "format": format, **job.facts, "warnings": warnings})
    else:
        print(": ".join(filter(None, [f"Wrote {out}" if out else "Copied the figure", job.summary()])))
        print_warnings(warnings)


def _format(out: Path | None, clipboard: bool, gm_page: bool, paper: str, bare: bool) -> str:
    """The format that the file's name calls for, if the flags suit it."""
    if out is None and not clipboard:
        raise InputError("missing; name the file to write, such as -o figure.png", "--output")
    format = out.suffix.lower()[1:] if out else "png"
    if format not in _FORMATS:
        raise InputError(f"the name must end in one of .{', .'.join(_FORMATS)}", "--output", str(out))
    for flag, given in (("--gm-page", gm_page), ("--paper", paper)):
        if given and format != "pdf":
            raise InputError("needs a file whose name ends in .pdf", flag, str(out or ""))
    if gm_page and bare:
        raise InputError("is the map alone, so it cannot go with --gm-page", "--bare", str(out))
    if clipboard and (gm_page or format in (*_WHOLE_FIGHT, "html")):
        raise InputError("copies only a figure", "--clipboard", str(out))
    return format


def _check_table_flags(format: str, mat: bool, given: list[str]) -> None:
    """Refuse the flags that a mat or a Universal VTT map has no use for, and a mat's flags on anything else."""
    if mat and format != "pdf":
        raise InputError("needs a file whose name ends in .pdf", "--tile-mm")
    for flag in given:
        if mat and flag in ("--gm-page", "--bare", "--cell-px", "--clipboard"):
            raise InputError("cannot go with --tile-mm", flag)
        if format == "dd2vtt" and flag in ("--cells", "--crop", "--overlay", "--clipboard"):
            raise InputError("cannot go with Universal VTT, which is the whole map alone", flag)
        if not mat and format != "dd2vtt" and flag in ("--cells", "--no-tokens"):
            raise InputError("is for a battle mat; add --tile-mm 25.4, and write a .pdf", flag)


def _check_lesson_flags(format: str, lesson: str | None, columns: int | None, others: list[str]) -> None:
    if lesson is not None and format in ("md", "dd2vtt"):
        raise InputError("needs a page (.html), a strip (.png, .svg, .pdf) or an animation (.gif, .webp)", "--lesson")
    if lesson is not None and others:
        raise InputError("cannot go with --lesson", others[0])
    if columns is not None and (lesson is None or format not in ("png", "svg", "pdf")):
        raise InputError("is for a strip; add --lesson NAME, and write a .png, .svg or .pdf", "--columns")


def _box(text: str) -> tuple[int, int, int, int]:
    found = re.fullmatch(r"[\s,;]+".join([r"(-?\d{1,9})"] * 4), text.strip(" []"))
    if not found:
        raise InputError(f"expected left, top, right and bottom, such as 0,0,7,9, found {shown(text)}", "--cells")
    left, top, right, bottom = map(int, found.groups())
    return left, top, right, bottom


def _overlay(scene: Scene, text: str) -> tuple[Overlay, int]:
    kind, _, name = (part.strip() for part in text.partition(":"))
    if not name:
        raise InputError(f"expected an overlay and a fighter, such as reach:NAME, found {shown(text)}", "--overlay")
    offered = {each.key: each for each in scene.system.overlays}
    if kind.lower() not in offered:
        cause = f"{scene.system.key} has no overlay {shown(kind)}; choose from {', '.join(offered)}"
        raise InputError(cause, "--overlay")
    return offered[kind.lower()], find_fighter(scene, name, "--overlay")


def _finish(job: Job) -> bytes:
    """Run an export to its end, with a progress bar for an animation if someone is watching."""
    from rich.console import Console
    from rich.progress import Progress

    steps = job.steps()
    with Progress(console=Console(stderr=True), transient=True, disable=not (job.movie and sys.stderr.isatty())) as bar:
        task = bar.add_task("Drawing", total=1)
        while True:
            try:
                bar.update(task, completed=next(steps))
            except StopIteration as finished:
                return bytes(finished.value)

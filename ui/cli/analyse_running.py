"""What the analysis commands share: their output flags, progress, Ctrl-C, and showing a result."""

from __future__ import annotations

import inspect
import shlex
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from simulator.analysis import CANCELLED, RATE, RUNNING, Figure, Heat, Result, Run, Study, WorkerDied, with_changes
from simulator.analysis.export import csv_of
from simulator.analysis.fit.words import TITLE, grouped
from simulator.analysis.report import html_of
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.files.fights import save_fight
from simulator.files.opening import FileKind
from simulator.files.scenes import layout_of, save_scene
from simulator.files.writing import check_target, write_export
from ui.cli.common import JsonOption, print_json, print_table, print_warnings
from ui.cli.streams import tell

_LOG_SECONDS = 2.0
_WIDEST_HEAT = 40


def add_command(
    app: typer.Typer, name: str, make: Callable[..., Study], samples: bool = True, applies: bool = False
) -> None:
    """Register a command that takes the arguments of `make` and the flags of `run_study`, and runs what it makes.

    Without `samples`, it has no flags for saving a sample fight. If it `applies`, it takes -o.
    """
    own = inspect.signature(make, eval_str=True).parameters
    shared = list(inspect.signature(run_study, eval_str=True).parameters.values())[3:]
    shared = [each for each in shared if samples or each.name not in ("fight", "sample")]
    shared = [each for each in shared if applies or each.name != "output"]
    context = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)

    def command(context: typer.Context, **given: Any) -> None:
        arguments, flags = ({key: given[key] for key in keys} for keys in (own, [each.name for each in shared]))
        values = [each for value in arguments.values() for each in (value if isinstance(value, list) else [value])]
        run_study(make(**arguments), [value for value in values if isinstance(value, Path)], context.obj or [], **flags)

    every = {each.name: each for each in (context, *own.values(), *shared)}
    parameters = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in every.values()]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(name, help=inspect.getdoc(make))(command)


def run_study(
    study: Study,
    inputs: list[Path],
    words: list[str],
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes to use; by default, all cores.")] = None,
    fit: Annotated[
        str | None,
        typer.Option(
            metavar="full|none", help="Whether to fit the bots to the scene first, by playing it.  [default: full]"
        ),
    ] = None,
    as_json: JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the tables as CSV.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with map and charts.")] = None,
    fight: Annotated[
        Path | None, typer.Option("--save-fight", metavar="FILE", help="Save a sample fight, to open in the window.")
    ] = None,
    sample: Annotated[
        str | None, typer.Option(metavar="KEY", help="Which one, such as wipe; by default, the first that is listed.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="Write the scene with the first option applied."),
    ] = None,
) -> None:
    """Run a study and report it. After Ctrl-C, what was counted is reported, and the status is 130."""
    if sample is not None and fight is None:
        raise InputError("add --save-fight FILE, to say where that fight goes", "--sample")
    _check_outputs([(csv, None), (html, None), (fight, FileKind.FIGHT), (output, FileKind.SCENE)], inputs)
    result, status = _play(study if fit is None else study.with_fit(fit), workers)
    try:  # Files come first, as a closed pipe ends the printing; a file that fails still leaves the printed result.
        if csv:
            write_export(csv, csv_of(result).encode("utf-8-sig"))
        if html:
            write_export(html, html_of(result, _picture, shlex.join(["meleelab", *words])).encode())
        if output and not status:
            _save_first_option(result, inputs[0], output)
        if fight and result.fights:
            _save_sample(study, result, sample, fight)
    finally:
        if as_json:
            print_json(result.data)
        else:
            _show(result)
    raise typer.Exit(status)


def _check_outputs(outputs: list[tuple[Path | None, FileKind | None]], inputs: list[Path]) -> None:
    """Refuse before the fights are played what could not be written after them."""
    taken = {path.resolve() for path in inputs}
    for path, kind in outputs:
        if path is None:
            continue
        if path.resolve() in taken:
            raise InputError("cannot be written: this command already reads or writes it", file=str(path))
        check_target(path, kind)
        taken.add(path.resolve())


def _play(study: Study, workers: int | None) -> tuple[Result, int]:
    progress = _Progress()
    with _cancelled_by_ctrl_c() as cancel:
        try:
            result = study.run(workers, cancel, progress.show)
        except WorkerDied as error:
            tell(str(error))
            if progress.last is None or not progress.last.fights:
                raise typer.Exit(1) from None
            return progress.last, 1
    return result, 130 if result.status == CANCELLED else 0


class _Interrupt(threading.Event):
    """An event that a signal handler may set: it takes no lock, so a second signal cannot deadlock it."""

    raised = False

    def set(self) -> None:
        self.raised = True

    def is_set(self) -> bool:
        return self.raised


@contextmanager
def _cancelled_by_ctrl_c() -> Iterator[threading.Event]:
    cancel = _Interrupt()
    if threading.current_thread() is not threading.main_thread():
        yield cancel
        return
    before = signal.signal(signal.SIGINT, lambda *_: cancel.set())
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


class _Progress:
    """One line that is redrawn on a terminal; elsewhere, a new line every few seconds."""

    def __init__(self) -> None:
        self.last: Result | None = None
        self._due = _LOG_SECONDS

    def show(self, result: Result) -> None:
        self.last = result
        line = f"{result.progress:4.0%} done, {result.fights:,} fights"
        if result.fitting:
            line = f"Fitting the bots: {result.progress:.0%} done"
        if (left := result.seconds_left) is not None:
            line += f", about {left / 60:.0f} min left" if left > 120 else f", about {left:.0f} s left"
        if sys.stderr.isatty():
            bar = ("#" * round(20 * result.progress)).ljust(20, ".")
            text = f"[{bar}] {line}" if result.status == RUNNING else ""
            tell(f"\r{text:<76}\r", end="")
        elif result.status == RUNNING and result.seconds >= self._due:
            self._due = result.seconds + max(_LOG_SECONDS, result.seconds / 10)
            tell(line.strip())


def _show(result: Result) -> None:
    print(f"{result.title} (seed {result.seed})\n{result.verdict}")
    if result.reason:
        print(result.reason)
    print_warnings(result.warnings)
    if result.headlines:
        print("\n" + "   ".join(f"{each.label}: {each.figure.text}" for each in result.headlines))
    for table in (each for each in result.tables if not each.detail):
        print()
        print_table(table.columns, [_texts(row, not table.shaded) for row in table.rows], table.title)
        if table.note:
            print(table.note)
    if result.plays:
        print(f"\n{TITLE}", *(f"  {heading}: {own[0].words}." for heading, own in grouped(result.plays)), sep="\n")
    for heat in result.heats:
        _show_heat(heat)
    print("\nFigures in brackets are 95% intervals.")
    if result.samples:
        print(f"Sample fights, for --sample KEY --save-fight FILE: {', '.join(each.key for each in result.samples)}")


def _texts(row: tuple[Figure, ...], intervals: bool) -> list[str]:
    return [f"{figure.text} ({figure.interval})" if figure.interval and intervals else figure.text for figure in row]


def _show_heat(heat: Heat) -> None:
    scale = 100 if heat.unit == RATE else 1
    values = {(cell.x, cell.y): scale * (cell.figure.value or 0) for cell in heat.cells if not cell.rough}
    if not values:
        return
    xs, ys = (range(min(along), max(along) + 1) for along in zip(*values, strict=True))
    if max(len(xs), len(ys)) > _WIDEST_HEAT:
        print(f"\n{heat.title}: too large to print; see --html or --csv.")
        return
    print(f"\n{heat.title}{', in %' * (heat.unit == RATE)}\n y\\x{''.join(f'{x:>4}' for x in xs)}")
    for y in ys:
        cells = (_amount(values[x, y], heat) if (x, y) in values else _ground(heat, x, y) for x in xs)
        print(f"{y:>4}{''.join(f'{cell:>4}' for cell in cells)}")


def _amount(value: float, heat: Heat) -> str:
    return "<1" if value < 1 else ">99" if heat.unit == RATE and value > 99 else f"{value:.0f}"


def _ground(heat: Heat, x: int, y: int) -> str:
    return str(heat.document["map"]["rows"][y][x])


def _save_sample(study: Study, result: Result, key: str | None, path: Path) -> None:
    if key is None and not result.samples:
        keys = ", ".join(list(result.every_sample())[:4])
        raise InputError(f"name the fight to save, such as {keys}", "--sample")
    if key is not None and key.isdecimal() and len(key) < 12 and isinstance(study, Run):
        sample = study.fight(int(key))
    else:
        sample = result.samples[0] if key is None else result.sample(key)
    save_fight(sample.session(played=True), path)
    tell(f"Saved {path}: {sample.label} (fight {sample.index}).")


def _save_first_option(result: Result, source: Path, path: Path) -> None:
    first = result.options[0]
    save_scene(with_changes(build_scene(result.document), first["changes"]).document, path, layout_of(source))
    tell(f"Saved {path}: {first['label']}.")


def _picture(scene: Scene) -> bytes | None:
    """Only a map with a picture of its own needs Qt to draw it."""
    if "picture" not in scene.document["map"]:
        return None
    try:
        from ui.export.figure import map_png
    except ImportError:
        return None
    return map_png(scene, cell_px=max(4, min(48, 1600 // max(scene.board.width, scene.board.height))))

"""A result as a scene file keeps it: compressed JSON, with all that is needed to watch its fights again.

Maps, fighters, scenes, arms and batches are each written once, without pictures, and referred to by number.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable
from typing import Any, Final

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.results import (
    Chart,
    Figure,
    Headline,
    Heat,
    HeatCell,
    Play,
    Point,
    Result,
    Sample,
    Series,
    Table,
)
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.schema import Data, without

_FORMAT: Final = 1
_MOST_BYTES: Final = 100_000_000


def pack_result(result: Result) -> str:
    """The result as one line of text."""
    writer = _Writer()
    whole = {"format": _FORMAT, "result": writer.result(result), "shared": writer.shared}
    return base64.b64encode(zlib.compress(json.dumps(whole, separators=(",", ":")).encode())).decode()


def unpack_result(text: str, document: Data) -> Result:
    """The reverse. Whatever it shares with the open `document` gets its picture back."""
    try:
        whole = json.loads(zlib.decompressobj().decompress(base64.b64decode(text), _MOST_BYTES))
        if whole["format"] != _FORMAT:
            raise ValueError
        result = _Reader(whole["shared"], document).result(whole["result"])
        for heat in result.heats:
            build_scene(heat.document)
        return result
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error, InputError):
        raise InputError("the saved result cannot be read; run the study again", "result") from None


def _text(part: Data) -> str:
    return json.dumps(without(part, "picture"), sort_keys=True)


class _Writer:
    def __init__(self) -> None:
        self.shared: list[Any] = []
        self._by_identity: dict[int, int] = {}
        self._by_text: dict[str, int] = {}

    def _share(self, thing: object, write: Callable[[], Any]) -> int:
        if id(thing) not in self._by_identity:
            data = write()
            place = self._by_text.setdefault(json.dumps(data), len(self.shared))
            self.shared += [data] * (place == len(self.shared))
            self._by_identity[id(thing)] = place
        return self._by_identity[id(thing)]

    def part(self, part: Data) -> int:
        return self._share(part, lambda: without(part, "picture"))

    def document(self, document: Data) -> int:
        def write() -> Data:
            parts = {"map": self.part(document["map"]), "fighters": [self.part(f) for f in document["fighters"]]}
            return {**without(document, "studies", "lessons"), **parts}

        return self._share(document, write)

    def arm(self, arm: Arm) -> int:
        return self._share(arm, lambda: [self.document(arm.document), arm.side, arm.rest, arm.fitted])

    def sample(self, sample: Sample) -> list[Any]:
        batch = sample.batch
        place = self._share(
            batch, lambda: [[*map(self.arm, batch.arms)], batch.seed, batch.lane, batch.party, batch.moved]
        )
        return [sample.key, sample.label, sample.index, place, sample.arm]

    def figure(self, f: Figure) -> list[Any]:
        return [f.text, f.value, f.unit, f.low, f.high, f.interval, f.sample and self.sample(f.sample), f.look]

    def table(self, t: Table) -> list[Any]:
        return [
            t.key,
            t.title,
            t.columns,
            [[*map(self.figure, row)] for row in t.rows],
            t.note,
            t.shaded,
            t.tinted,
            t.detail,
        ]

    def chart(self, c: Chart) -> list[Any]:
        series = [[s.name, [[p.label, p.x, self.figure(p.figure)] for p in s.points], s.look] for s in c.series]
        return [c.key, c.title, c.kind, c.unit, series, c.x_label, c.ticks]

    def heat(self, h: Heat) -> list[Any]:
        cells = [[c.cell, c.x, c.y, self.figure(c.figure), c.rough] for c in h.cells]
        return [h.key, h.title, h.unit, cells, h.low, h.high, self.document(h.document), h.good, h.best]

    def result(self, r: Result) -> Data:
        return {
            "head": [r.kind, r.title, r.verdict, r.data, r.warnings, r.reason],
            "run": [r.seed, r.fights, r.status, r.progress, r.seconds],
            "headlines": [[each.label, self.figure(each.figure)] for each in r.headlines],
            "tables": [*map(self.table, r.tables)],
            "charts": [*map(self.chart, r.charts)],
            "heats": [*map(self.heat, r.heats)],
            "samples": [*map(self.sample, r.samples)],
            "documents": [*map(self.document, r.documents)],
            "plays": [[p.case, self.part(p.fighter), p.words, p.fitted, p.weapons, p.reactions] for p in r.plays],
        }


class _Reader:
    def __init__(self, shared: list[Any], document: Data) -> None:
        self._shared = shared
        self._own = {_text(part): part for part in (document["map"], *document["fighters"])}
        self._read: dict[int, Any] = {}

    def _once(self, place: int, read: Callable[..., Any]) -> Any:
        if place not in self._read:
            self._read[place] = read(self._shared[place])
        return self._read[place]

    def part(self, place: int) -> Any:
        return self._once(place, lambda part: self._own.get(_text(part), part))

    def document(self, place: int) -> Any:
        return self._once(
            place, lambda d: {**d, "map": self.part(d["map"]), "fighters": [*map(self.part, d["fighters"])]}
        )

    def _arm(self, data: list[Any]) -> Arm:
        document, side, rest, fitted = data
        return Arm(self.document(document), side, rest, tuple(tuple(map(tuple, lines)) for lines in fitted))

    def _batch(self, data: list[Any]) -> Batch:
        arms, seed, lane, party, moved = data
        own = tuple(self._once(place, self._arm) for place in arms)
        return Batch(own, seed, lane, party=tuple(party), moved=(moved[0], moved[1]) if moved else None)

    def sample(self, data: list[Any]) -> Sample:
        key, label, index, batch, arm = data
        return Sample(key, label, index, self._once(batch, self._batch), arm)

    def figure(self, data: list[Any]) -> Figure:
        text, value, unit, low, high, interval, sample, look = data
        return Figure(text, value, unit, low, high, interval, sample and self.sample(sample), look)

    def table(self, data: list[Any]) -> Table:
        key, title, columns, rows, note, shaded, tinted, detail = data
        figures = tuple(tuple(map(self.figure, row)) for row in rows)
        return Table(key, title, tuple(columns), figures, note, shaded, tuple(tinted), detail)

    def chart(self, data: list[Any]) -> Chart:
        key, title, kind, unit, series, x_label, ticks = data
        own = tuple(
            Series(name, tuple(Point(label, x, self.figure(figure)) for label, x, figure in points), look)
            for name, points, look in series
        )
        return Chart(key, title, kind, unit, own, x_label, tuple(map(tuple, ticks)))

    def heat(self, data: list[Any]) -> Heat:
        key, title, unit, cells, low, high, document, good, best = data
        own = tuple(HeatCell(cell, x, y, self.figure(figure), rough) for cell, x, y, figure, rough in cells)
        return Heat(key, title, unit, own, low, high, self.document(document), good, best)

    def result(self, saved: Data) -> Result:
        (kind, title, verdict, data, warnings, reason), (seed, fights, status, progress, seconds) = (
            saved["head"],
            saved["run"],
        )
        plays = tuple(
            Play(case, self.part(fighter), words, tuple(fitted), weapons, reactions)
            for case, fighter, words, fitted, weapons, reactions in saved["plays"]
        )
        return Result(
            kind,
            title,
            verdict,
            data,
            tuple(warnings),
            tuple(Headline(label, self.figure(figure)) for label, figure in saved["headlines"]),
            tuple(map(self.table, saved["tables"])),
            tuple(map(self.chart, saved["charts"])),
            tuple(map(self.heat, saved["heats"])),
            tuple(map(self.sample, saved["samples"])),
            tuple(map(self.document, saved["documents"])),
            seed,
            fights,
            status,
            progress,
            seconds,
            plays=plays,
            reason=reason,
        )

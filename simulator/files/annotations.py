"""Words and drawings laid over a map. They are for readers, and change no rule."""

from __future__ import annotations

from collections.abc import Iterable

from simulator.board import Board
from simulator.errors import InputError
from simulator.schema import Data, Field, Kind
from simulator.validation import clean_value

KINDS = {
    "text": "Text",
    "arrow": "Arrow",
    "callout": "Numbered callout",
    "distance": "Distance mark",
    "ghost": "Ghost token",
    "frame": "Crop frame",
}
TWO_ENDED = ("arrow", "distance", "frame")
MAX_ANNOTATIONS = 200
MAX_WORDS = 500
"""The characters in one annotation's text."""

ANNOTATION = (
    Field("kind", Kind.CHOICE, "Kind", "text", choices=tuple(KINDS), aliases=(("crop", "frame"),)),
    Field("at", Kind.INTS, "Cell", low=-1e6, high=1e6, length=2, required=True),
    Field("to", Kind.INTS, "Other end", None, "Of an arrow, a distance mark or a frame.", -1e6, 1e6, length=2),
    Field("text", Kind.TEXT, "Text", ""),
    Field("look", Kind.TEXT, "Look", "", "The side whose shape and colour a ghost token has."),
    Field("size", Kind.INT, "Size", 1, "The cells that a ghost token covers along each side.", 1, 4),
    Field("hidden", Kind.BOOL, "Hidden from players", False),
)
ANNOTATIONS = Field("annotations", Kind.TABLES, "Annotations", fields=ANNOTATION, length=MAX_ANNOTATIONS)


def clean_annotations(data: object, where: str = "annotations") -> list[Data]:
    """A list of annotations in its one spelling, in which each has a `kind`."""
    annotations = [{"kind": "text", **each} for each in clean_value(ANNOTATIONS, data, where) or ()]
    for n, each in enumerate(annotations, 1):
        _check(each, f"{where}[{n}]")
    frames = [n for n, each in enumerate(annotations, 1) if each["kind"] == "frame"]
    if len(frames) > 1:
        raise InputError(f"a second crop frame; number {frames[0]} is one already", f"{where}[{frames[1]}].kind")
    return annotations


def _check(annotation: Data, where: str) -> None:
    kind, text = annotation["kind"], annotation.get("text", "")
    if kind in TWO_ENDED and "to" not in annotation:
        raise InputError(f'missing; the kind "{kind}" needs a second cell, such as [3, 1]', f"{where}.to")
    if kind in ("arrow", "distance") and annotation["to"] == annotation["at"]:
        raise InputError("is the same cell as at", f"{where}.to")
    if kind == "text" and not text:
        raise InputError('missing; the kind "text" needs some words', f"{where}.text")
    if len(text) > MAX_WORDS:
        raise InputError(f"longer than {MAX_WORDS} characters", f"{where}.text")
    for key, kinds in (("to", TWO_ENDED), ("look", ("ghost",)), ("size", ("ghost",))):
        if key in annotation and kind not in kinds:
            raise InputError(f'does not go with the kind "{kind}"', f"{where}.{key}")


def ends(annotation: Data) -> list[list[int]]:
    """Its cell, or its two cells, as [x, y]."""
    return [annotation[key] for key in ("at", "to") if key in annotation]


def is_on_map(annotation: Data, board: Board) -> bool:
    """Whether it is drawn. One that a smaller map has left outside is kept, as the map may grow again."""
    return all(board.inside(x, y) for x, y in ends(annotation))


def annotation_warnings(annotations: Iterable[Data], board: Board, where: str = "annotations") -> list[str]:
    """A warning for each that is off the map."""
    return [
        f"{where}[{n}]: is off the map, which is {board.width}×{board.height} cells from [0, 0], so it is not drawn"
        for n, each in enumerate(annotations, 1)
        if not is_on_map(each, board)
    ]


def shifted(annotation: Data, dx: int, dy: int, keys: Iterable[str] = ("at", "to")) -> Data:
    """An annotation with these of its ends moved."""
    return annotation | {key: [annotation[key][0] + dx, annotation[key][1] + dy] for key in keys if key in annotation}

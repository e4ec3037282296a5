"""Laying a grid over a plain picture."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.files import pictures
from simulator.files.building import GRID, build_scene
from simulator.files.maps import ImportedMap, import_map
from simulator.files.opening import scene_of_map
from simulator.files.reading import naming
from simulator.limits import MAX_MAP_SIDE
from simulator.schema import Data, Field, Kind
from ui import theme
from ui.board.canvas import pen
from ui.board.pictures import background
from ui.forms.editors import ChoiceEditor, Editor, NumberEditor
from ui.setup.dialogs.base import FormDialog
from ui.setup.edits import maps
from ui.setup.edits.printed_grid import Grid, find_grid
from ui.setup.scene_editor import SceneEditor
from ui.widgets import row
from ui.widgets.waiting import wait_for

_SEARCHED_PIXELS = 2400
_USES = [("A new scene", "new"), ("This scene's map, resized", "resize"), ("This scene's map, as it is", "under")]
_FIELDS = (
    Field("across", Kind.NUMBER, "Cells across", None, "How many cells wide the picture is.", 0.1, 9999, required=True),
    Field("pixels", Kind.NUMBER, "or a cell is", None, "", 1, 100_000, "pixels", required=True),
    Field("left", Kind.NUMBER, "Left margin", 0, "Where the first whole cell begins.", -9999, 9999, "pixels"),
    Field("top", Kind.NUMBER, "Top margin", 0, "Where the first whole cell begins.", -9999, 9999, "pixels"),
    Field("use", Kind.CHOICE, "Use it for", "new", choices=tuple(key for _, key in _USES)),
)


class GridPreview(QWidget):
    """A picture, with the grid as it would lie."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: Data = {}
        self.setAccessibleName("The picture with the grid on it")
        self.setMinimumSize(320, 240)

    def sizeHint(self) -> QSize:
        return QSize(640, 520)

    def paintEvent(self, event: QPaintEvent) -> None:
        x, y, width, height = (self.picture[key] for key in ("x", "y", "width", "height"))
        px = min(self.width() / width, self.height() / height)
        box = QRectF(0, 0, width * px, height * px)
        box.moveCenter(QRectF(self.rect()).center())
        xs = (box.left() + (n - x) * px for n in range(math.ceil(x), math.floor(x + width) + 1))
        ys = (box.top() + (n - y) * px for n in range(math.ceil(y), math.floor(y + height) + 1))
        lines = [QLineF(at, box.top(), at, box.bottom()) for at in xs]
        lines += [QLineF(box.left(), at, box.right(), at) for at in ys]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), theme.current().backdrop)
            painter.drawImage(box, background(self.picture["data"], box.width() * self.devicePixelRatioF()))
            # Whatever the theme, the picture may be light or dark.
            for stroke in (pen(QColor(0, 0, 0, 70), 3), pen(QColor(Qt.GlobalColor.cyan), 1)):
                painter.setPen(stroke)
                painter.drawLines(lines)


class PictureDialog(FormDialog):
    """Its pixels are those of the file, which the embedded picture may have fewer of."""

    def __init__(
        self,
        scene_editor: SceneEditor,
        guess: ImportedMap,
        pixels: tuple[int, int],
        printed: Grid | None,
        may_leave: Callable[[], bool],
    ) -> None:
        special: dict[str, Editor] = {"use": ChoiceEditor(_FIELDS[-1], _USES), "across": NumberEditor(_FIELDS[0], 1)}
        super().__init__(scene_editor.board, "Lay a grid on the picture", "Use the picture", _FIELDS, special)
        self._scene_editor, self._guess, self._pixels, self._may_leave = scene_editor, guess, pixels, may_leave
        self._found = printed is not None
        self.preview = GridPreview()
        self.whole.removeItem(self.body)
        self.whole.addLayout(both := row(self.preview, self.body, spacing=16))
        both.setStretch(0, 1)
        for key, other in (("across", "pixels"), ("pixels", "across")):
            self.form.form.editor(key).edited.connect(lambda _, key=key, other=other: self._link(key, other))
        self.resize(QSize(1000, 640).boundedTo(scene_editor.board.window().size() * 0.9))
        cell, left, top = printed or Grid(pixels[0] / guess.map["picture"]["width"], 0, 0)
        use = "resize" if maps.is_blank(scene_editor.document["map"]) else "new"
        sizes = {"across": round(pixels[0] / cell, 3), "pixels": round(cell, 4)}
        self.start({**sizes, "left": math.floor(left + 0.1), "top": math.floor(top + 0.1), "use": use})

    def check(self, draft: Data) -> tuple[Data, list[str]]:
        data, warnings = super().check(draft)
        for key, size in zip(("left", "top"), self._pixels, strict=True):
            if abs(data.get(key, 0)) >= size:
                raise InputError(f"must be less than the picture's {size} pixels", key)
        columns, rows = maps.picture_cover(self._picture(data))
        if max(columns, rows) > MAX_MAP_SIDE:
            raise InputError(f"that makes {columns}×{rows} cells; the limit is {MAX_MAP_SIDE} each way", "across")
        return data, warnings

    def describe(self, data: Data) -> str:
        self.preview.picture = picture = self._picture(data)
        self.preview.update()
        cover = "The picture has {}×{} pixels, and covers {}×{} cells.".format(
            *self._pixels, *maps.picture_cover(picture)
        )
        start = "The grid follows lines found in it" if self._found else "The grid is a guess"
        return (
            f"{cover} {start}: change the numbers if it is off.\n\n"
            "A picture has no walls or doors, so draw those over it. The Map tab can align it again later."
        )

    def carry_out(self, data: Data) -> bool:
        scene_editor, picture = self._scene_editor, self._picture(data)
        cover = maps.picture_cover(picture)
        if data["use"] != "new":
            document = maps.resized(scene_editor.document, *cover) if data["use"] == "resize" else scene_editor.document
            scene_editor.settle("Set the picture", {**document, "map": {**document["map"], "picture": picture}})
            return True
        document = scene_of_map(self._guess, scene_editor.scene.system.key)
        grid = {field.key: document["map"][field.key] for field in GRID}
        scene = build_scene({**document, "map": {**grid, **maps.blank_map(*cover), "picture": picture}})
        if not self._may_leave():
            return False
        scene_editor.workspace.open(scene, unsaved=True)
        return True

    def _picture(self, data: Data) -> Data:
        offset = data.get("left", 0), data.get("top", 0)
        return maps.aligned(self._guess.map["picture"], self._pixels, data["pixels"], offset)

    def _link(self, key: str, other: str) -> None:
        """The picture's width is the product of the two."""
        draft = self.form.form.value()
        if isinstance(value := draft.get(key), int | float):
            self.form.show_draft(draft | {other: round(self._pixels[0] / value, 4)})


def _printed_grid(guess: ImportedMap, width: int) -> Grid | None:
    """The picture's own grid, in the pixels of a file that is `width` wide. A size in the file's name comes first."""
    if any("from the file's name" in warning for warning in guess.warnings):
        return None
    try:
        picture = ImageOps.exif_transpose(Image.open(io.BytesIO(pictures.decode_picture(guess.map["picture"]["data"]))))
        picture = picture.convert("L")
    except (OSError, ValueError):
        return None
    scale = width / picture.width
    factor = math.ceil(max(picture.size) / _SEARCHED_PIXELS)
    found = find_grid(picture.reduce(factor))
    return found and Grid(*(each * factor * scale for each in found))


def picture_dialog(scene_editor: SceneEditor, path: Path, may_leave: Callable[[], bool]) -> PictureDialog | None:
    """The dialog for a picture file; None if the file cannot be used, which the user is told."""

    def read() -> tuple[ImportedMap, tuple[int, int], Grid | None]:
        with naming(path):
            pixels = pictures.upright_size(pictures.read_bytes(path))
            guess = import_map(path)
            return guess, pixels, _printed_grid(guess, pixels[0])

    try:
        found = wait_for(scene_editor.board, f"Reading {path.name}…", read)
    except InputError as error:
        scene_editor.workspace.failed.emit(str(error))
        return None
    return found and PictureDialog(scene_editor, *found, may_leave)

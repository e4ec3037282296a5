"""The board's tools in Set up, and which of them is in use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from simulator.schema import Data
from ui.board.tools import Tool
from ui.setup.edits.segments import KINDS
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.align import AlignTool
from ui.setup.tools.annotate import AnnotateTool
from ui.setup.tools.areas import AreaTool, EntryTool
from ui.setup.tools.lines import EraseTool, LineTool
from ui.setup.tools.place import Batch, PlaceTool
from ui.setup.tools.select import SelectTool
from ui.setup.tools.terrain import BrushTool, RectangleTool

WIDEST_BRUSH = 15


class Choice(NamedTuple):
    """How a tool is offered. Those with a shortcut have a button."""

    label: str
    shortcut: str
    hint: str


_DRAW = "Drag from corner to corner, or click a cell's edge. Hold Shift to leave the grid."
CHOICES = {
    "select": Choice(
        "Select",
        "V",
        "Drag to move a fighter. Shift+click or drag a box to select several. Right-click for a menu.",
    ),
    "brush": Choice("Brush", "B", "Drag to paint cells."),
    "rectangle": Choice("Rectangle", "A", "Drag from corner to corner."),
    "wall": Choice("Wall", "W", _DRAW),
    "low": Choice("Low barrier", "L", f"{_DRAW} Long weapons strike over it."),
    "door": Choice(
        "Door", "O", "Click a wall, or drag between corners. Right-click a door to lock it or make it secret."
    ),
    "erase": Choice(
        "Erase", "X", "Click or drag over walls, barriers and doors. Hold Shift to erase one cell's length."
    ),
    "annotate": Choice("Annotate", "N", ""),
    "place": Choice("Place", "", "Click the map to place them. Shift+click places more, and Esc stops."),
    "area": Choice("Area", "", "Click the area's cells, or drag from corner to corner. Esc stops."),
    "entry": Choice("Entry", "", "Click where the party starts when it meets this group alone. Esc stops."),
    "align": Choice("Align", "", "Drag a square over this many of the picture's own cells, from corner to corner."),
}


class Toolbox(QObject):
    """`batch` gives the fighters that the library has in hand."""

    changed = Signal()

    def __init__(self, scene_editor: SceneEditor, batch: Callable[[], Batch | None]) -> None:
        super().__init__(scene_editor)
        self.scene_editor, self.key = scene_editor, "select"
        done = partial(self.use, "select")
        self.brush, self.rectangle, self.align = (
            BrushTool(scene_editor),
            RectangleTool(scene_editor),
            AlignTool(scene_editor, done),
        )
        self.annotate = AnnotateTool(
            scene_editor.board, lambda: scene_editor.document.get("annotations", ()), self._set_annotations
        )
        self.area = AreaTool(scene_editor, done)
        self._tools: dict[str, Tool] = {
            "select": SelectTool(scene_editor),
            "brush": self.brush,
            "rectangle": self.rectangle,
            **{kind: LineTool(scene_editor, kind) for kind in KINDS},
            "erase": EraseTool(scene_editor),
            "annotate": self.annotate,
            "place": PlaceTool(scene_editor, batch, done),
            "align": self.align,
            "area": self.area,
            "entry": EntryTool(scene_editor, done),
        }

    @property
    def tool(self) -> Tool:
        """The one in use."""
        return self._tools[self.key]

    def use(self, key: str) -> None:
        """Hand the board to a tool."""
        self.key = key
        self.tool.cancel()
        if key == "annotate":
            self.scene_editor.board.set_shown("annotated", True)
            self.annotate.take("" if "annotations" in self.scene_editor.document else "text")
        self.scene_editor.board.set_tool(self.tool)
        self.scene_editor.board.set_measuring(False)
        self.changed.emit()

    def put_away(self, key: str) -> None:
        """Go back to selecting, if this tool is in use."""
        if self.key == key:
            self.use("select")

    def take(self, key: str) -> None:
        """Use a tool that a panel offers, with the keyboard on the board."""
        self.use(key)
        self.scene_editor.board.setFocus()

    def paint_area(self, new: str = "", erasing: bool = False) -> None:
        """Get ready to paint one of `NEW_AREAS`, or else to change the cells of the chosen area."""
        self.area.new, self.area.erasing = new, erasing
        self.take("area")

    def annotate_with(self, kind: str) -> None:
        """Get ready to draw one kind of annotation."""
        self.use("annotate")
        self.annotate.take(kind)
        self.scene_editor.board.setFocus()

    def _set_annotations(self, step: str, annotations: list[Data]) -> bool:
        return self.scene_editor.edit(step, lambda: {**self.scene_editor.document, "annotations": annotations})

    def set_terrain(self, symbol: str) -> None:
        """Choose what is painted, and take the brush unless the rectangle is in use."""
        self.brush.symbol = self.rectangle.symbol = symbol
        self.use("rectangle" if self.key == "rectangle" else "brush")

    def set_width(self, width: int) -> None:
        """Size the brush."""
        self.brush.width = min(max(width, 1), WIDEST_BRUSH)
        self.use("brush")

    def toggle_outline(self) -> None:
        """Switch between filled rectangles and their rims."""
        self.rectangle.outline = not self.rectangle.outline
        self.use("rectangle")

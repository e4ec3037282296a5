"""A new scene, and another size for the map."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from simulator import rules
from simulator.files.building import FORMAT, GRID, build_scene
from simulator.schema import Data, Field, Kind
from simulator.wording import counted
from ui.forms.editors import ChoiceEditor
from ui.forms.head import MAP_SIZE, NAME, SYSTEM, system_editor
from ui.setup.dialogs.base import FormDialog
from ui.setup.edits import maps
from ui.setup.scene_editor import SceneEditor
from ui.workspace import Workspace

_ANCHORS = {
    "top left": (0, 0),
    "top": (1, 0),
    "top right": (2, 0),
    "left": (0, 1),
    "middle": (1, 1),
    "right": (2, 1),
    "bottom left": (0, 2),
    "bottom": (1, 2),
    "bottom right": (2, 2),
}
_ANCHOR = Field("anchor", Kind.CHOICE, "Keep the", "top left", "The part that stays put.", choices=tuple(_ANCHORS))


class NewSceneDialog(FormDialog):
    """Open floor, with no fighters."""

    def __init__(self, workspace: Workspace, parent: QWidget, may_leave: Callable[[], bool]) -> None:
        super().__init__(parent, "New scene", "Create", (NAME, SYSTEM, *MAP_SIZE, *GRID), {"system": system_editor()})
        self._workspace, self._may_leave = workspace, may_leave
        self.start({"system": workspace.scene.system.key, "columns": 16, "rows": 12})

    def describe(self, data: Data) -> str:
        return rules.system(data["system"]).summary

    def carry_out(self, data: Data) -> bool:
        table = {field.key: data[field.key] for field in GRID if field.key in data}
        table |= maps.blank_map(data["columns"], data["rows"])
        head = {key: data[key] for key in (NAME.key, SYSTEM.key) if key in data}
        scene = build_scene({"format": FORMAT, **head, "map": table})
        if not self._may_leave():
            return False
        self._workspace.open(scene)
        self._workspace.mode_requested.emit("setup")
        return True


class ResizeDialog(FormDialog):
    """New cells are floor."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(
            scene_editor.board, "Resize the map", "Resize", (*MAP_SIZE, _ANCHOR), {"anchor": ChoiceEditor(_ANCHOR)}
        )
        self._scene_editor = scene_editor
        self.start({"columns": scene_editor.scene.board.width, "rows": scene_editor.scene.board.height})

    def describe(self, data: Data) -> str:
        def off_map(fighter: Data) -> bool:
            (x, y), size = fighter["at"], fighter.get("size", 1)
            return not (0 <= x <= data["columns"] - size and 0 <= y <= data["rows"] - size)

        off = sum(map(off_map, self._resized(data)["fighters"]))
        moved = f" {counted(off, 'fighter')} will be moved on to it." if off else ""
        return (
            "The map is now {}×{} cells. New cells are floor.".format(*maps.size_of(self._scene_editor.document["map"]))
            + moved
        )

    def carry_out(self, data: Data) -> bool:
        self._scene_editor.settle("Resize the map", self._resized(data))
        return True

    def _resized(self, data: Data) -> Data:
        anchor = _ANCHORS[data.get(_ANCHOR.key, _ANCHOR.default)]
        return maps.resized(self._scene_editor.document, data["columns"], data["rows"], anchor)

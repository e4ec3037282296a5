"""What a Foundry scene's file cannot settle: its picture, and whether its cell size is right."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from simulator.files.building import build_scene
from simulator.files.maps import ImportedMap, import_map
from simulator.files.opening import scene_of_map
from simulator.schema import Data, Field, Kind
from ui.forms.seat import ask_for_picture
from ui.setup.dialogs.base import FormDialog
from ui.widgets import Button, Label, row
from ui.widgets.waiting import wait_for
from ui.workspace import Workspace

_PIXELS = Field("pixels", Kind.NUMBER, "A square is", None, "As Foundry's grid size.", 1, 9999, "pixels", required=True)


class FoundryDialog(FormDialog):
    """Opens over the scene just imported. Each change imports the file again, so the board shows the result."""

    def __init__(self, workspace: Workspace, parent: QWidget, path: Path, imported: ImportedMap) -> None:
        super().__init__(parent, "Foundry scene", "Apply", (_PIXELS,))
        self._workspace, self._path, self._imported = workspace, path, imported
        self._declared = imported.square_px
        self._picture: Path | None = None
        self._chosen: Path | None = None
        self.choose = Button("Choose the picture…", lambda: ask_for_picture(self, "The scene's picture", self._take))
        self.picture_name = Label("No picture yet", "muted", True)
        self.body.insertLayout(1, line := row(self.choose, self.picture_name))
        line.setStretch(1, 1)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        self.setMinimumWidth(460)
        self.start({"pixels": imported.square_px})

    def describe(self, data: Data) -> str:
        return "\n\n".join([self._imported.summary(self._path), *self._imported.warnings])

    def carry_out(self, data: Data) -> bool:
        pixels = None if data["pixels"] == self._declared else data["pixels"]
        picture, self._chosen = self._chosen or self._picture, None
        imported = wait_for(
            self, f"Reading {self._path.name}…", lambda: import_map(self._path, pixels_per_cell=pixels, picture=picture)
        )
        if imported is not None:
            self._workspace.open(build_scene(scene_of_map(imported, self._workspace.scene.system.key)), unsaved=True)
            self._workspace.mode_requested.emit("setup")
            self._imported, self._picture = imported, picture
            self.picture_name.setText(picture.name if picture else "No picture yet")
            self._checked()
        return False

    def _take(self, path: Path) -> None:
        self._chosen = path
        self.ok.click()

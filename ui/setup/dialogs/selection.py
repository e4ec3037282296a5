"""Questions about the selected fighters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.schema import Data
from ui.forms.seat import ask_for_picture, read_token
from ui.forms.sheet import NAME
from ui.setup.dialogs.base import FormDialog
from ui.setup.edits.fighters import new_side
from ui.setup.scene_editor import SceneEditor


class NameDialog(FormDialog):
    """Asks for one name."""

    def __init__(self, parent: QWidget, title: str, verb: str, name: str, then: Callable[[str], object]) -> None:
        super().__init__(parent, title, verb, (NAME,))
        self._then = then
        self.start({"name": name})

    def carry_out(self, data: Data) -> bool:
        self._then(data["name"])
        return True


def ask_side(scene_editor: SceneEditor, parent: QWidget) -> None:
    """Put the selected fighters on a side that the user names."""
    NameDialog(
        parent, "New side", "Change side", new_side(scene_editor.scene.sides), partial(scene_editor.set_key, "side")
    ).open()


def ask_token(scene_editor: SceneEditor, parent: QWidget) -> None:
    """Give the selected fighters a picture that the user chooses."""

    def take(path: Path) -> None:
        try:
            if picture := read_token(parent, path):
                scene_editor.set_key("picture", picture)
        except InputError as error:
            scene_editor.workspace.failed.emit(str(error))

    ask_for_picture(parent, "Token picture", take)


def save_selection(scene_editor: SceneEditor, parent: QWidget) -> None:
    """Keep the selected fighter in the personal library, or several as a party under a name."""
    chosen = [{key: value for key, value in each.items() if key != "hidden"} for each in scene_editor.chosen]
    shelves = scene_editor.shelves
    if len(chosen) == 1:
        shelves.save_fighter(parent, chosen[0])
    elif chosen:
        save = partial(shelves.save_party, parent, fighters=chosen)
        NameDialog(parent, "Save as a party", "Save", chosen[0]["side"], save).open()

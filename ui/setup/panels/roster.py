"""The list of the scene's fighters."""

from __future__ import annotations

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint
from PySide6.QtWidgets import QWidget

from simulator.fight.scene import Scene
from simulator.files.documents import fighter_path
from simulator.side_styles import side_styles
from ui.models.rows import Line
from ui.setup import menus
from ui.setup.panels.cautions import Cautions
from ui.setup.panels.rows import RowsView, gear_of
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Heading, Label, column


def _lines(scene: Scene, stranded: list[str]) -> list[Line]:
    lines, styles = [], side_styles(scene.sides)
    for number, fighter in enumerate(scene.document["fighters"], 1):
        start, gear = f"{fighter_path(number, fighter)}: ", gear_of(scene.system, fighter)
        warnings = [each.removeprefix(start) for each in (*scene.warnings, *stranded) if each.startswith(start)]
        flag = "hidden" if fighter.get("hidden") else "check" if warnings else ""
        help = "\n".join([f"{fighter['name']} ({fighter['side']})", *filter(None, [", ".join(gear)]), *warnings])
        side = styles[scene.sides.index(fighter["side"])]
        lines.append(Line(fighter["name"], flag or "".join(gear[:1]), help, side, bool(flag)))
    return lines


class RosterPanel(QWidget):
    """Its selection is the board's."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self._scene_editor, self._following = scene_editor, False
        self._scene: Scene | None = None
        self.heading, self.note = Heading(), Label(role="detail", wrap=True)
        self.list = RowsView("Fighters in the scene")
        self.list.setSelectionMode(RowsView.SelectionMode.ExtendedSelection)
        self.cautions = Cautions(scene_editor)
        self.setLayout(column(self.heading, self.note, self.cautions, self.list))
        self.cautions.found.connect(self._flag_stranded)
        self.list.selection_changed.connect(self._picked)
        self.list.activated.connect(scene_editor.sheet_wanted)
        self.list.customContextMenuRequested.connect(self._menu)
        scene_editor.changed.connect(self._refresh)

    def _flag_stranded(self) -> None:
        if not self._following:
            self._refresh(relist=True)

    def _refresh(self, relist: bool = False) -> None:
        scene, selection = self._scene_editor.scene, self._scene_editor.selection
        self._following = True
        if scene is not self._scene:
            self._scene, relist = scene, True
            self.cautions.look_at(scene)
        if relist:
            self.list.rows.show_lines(_lines(scene, self.cautions.stranded))
            self.heading.setText(f"Fighters · {len(scene.entries)}")
            notes = (
                "None yet. Pick some from the library below.",
                "A fight needs two sides. Place foes on another Side.",
                "",
            )
            self.note.say(notes[min(len(scene.sides), 2)])
        if self._rows() != sorted(selection):
            model, wanted = self.list.model(), QItemSelection()
            for id in selection:
                wanted.select(model.index(id, 0), model.index(id, 0))
            if selection:
                self.list.selectionModel().setCurrentIndex(
                    model.index(selection[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate
                )
            self.list.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.list.selectedIndexes())

    def _picked(self) -> None:
        if not self._following:
            scene_editor, current = self._scene_editor, self.list.currentIndex().row()
            scene_editor.select(sorted(self._rows(), key=lambda row: row != current))
            if scene_editor.selection:
                first = scene_editor.scene.entries[scene_editor.selection[0]]
                scene_editor.board.reveal(first.cell, first.size)

    def _menu(self, at: QPoint) -> None:
        if self._scene_editor.selection:
            menus.fighter_menu(self._scene_editor, self).popup(self.list.viewport().mapToGlobal(at))

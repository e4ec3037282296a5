"""The list of the scene's fighters."""

from __future__ import annotations

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint
from PySide6.QtWidgets import QWidget

from simulator.fight.scene import Scene
from simulator.files.documents import fighter_path
from simulator.looks import side_looks
from ui.setup import menus
from ui.setup.desk import Desk
from ui.setup.panels.cautions import Cautions
from ui.setup.panels.rows import Line, Rows, gear_of
from ui.widgets import Heading, Label, column


def _lines(scene: Scene, stranded: list[str]) -> list[Line]:
    lines, looks = [], side_looks(scene.sides)
    for number, fighter in enumerate(scene.document["fighters"], 1):
        start, gear = f"{fighter_path(number, fighter)}: ", gear_of(scene.system, fighter)
        warnings = [each.removeprefix(start) for each in (*scene.warnings, *stranded) if each.startswith(start)]
        flag = "hidden" if fighter.get("hidden") else "check" if warnings else ""
        help = "\n".join([f"{fighter['name']} ({fighter['side']})", *filter(None, [", ".join(gear)]), *warnings])
        side = looks[scene.sides.index(fighter["side"])]
        lines.append(Line(fighter["name"], flag or "".join(gear[:1]), help, side, bool(flag)))
    return lines


class RosterPanel(QWidget):
    """Its selection is the board's."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._following = desk, False
        self._scene: Scene | None = None
        self.heading, self.note = Heading(), Label(role="detail", wrap=True)
        self.list = Rows("Fighters in the scene")
        self.list.setSelectionMode(Rows.SelectionMode.ExtendedSelection)
        self.cautions = Cautions(desk)
        self.setLayout(column(self.heading, self.note, self.cautions, self.list))
        self.cautions.found.connect(self._flag_stranded)
        self.list.itemSelectionChanged.connect(self._picked)
        self.list.itemActivated.connect(desk.sheet_wanted)
        self.list.customContextMenuRequested.connect(self._menu)
        desk.changed.connect(self._refresh)

    def _flag_stranded(self) -> None:
        if not self._following:
            self._refresh(relist=True)

    def _refresh(self, relist: bool = False) -> None:
        scene, selection = self._desk.scene, self._desk.selection
        self._following = True
        if scene is not self._scene:
            self._scene, relist = scene, True
            self.cautions.look_at(scene)
        if relist:
            self.list.show_lines(_lines(scene, self.cautions.stranded))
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
                self.list.setCurrentRow(selection[0], QItemSelectionModel.SelectionFlag.NoUpdate)
            self.list.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.list.selectedIndexes())

    def _picked(self) -> None:
        if not self._following:
            desk, current = self._desk, self.list.currentRow()
            desk.select(sorted(self._rows(), key=lambda row: row != current))
            if desk.selection:
                first = desk.scene.entries[desk.selection[0]]
                desk.board.reveal(first.cell, first.size)

    def _menu(self, at: QPoint) -> None:
        if self._desk.selection:
            menus.fighter_menu(self._desk, self).popup(self.list.viewport().mapToGlobal(at))

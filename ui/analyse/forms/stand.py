"""Where to stand."""

from __future__ import annotations

from functools import partial

from simulator.analysis import Result, Stand, rectangle
from simulator.analysis.studies.stand import NEARBY
from ui.analyse.forms.base import MENU, FighterForm, Request
from ui.analyse.parts import Link, labelled
from ui.mode import Command
from ui.widgets import Button, Label, row
from ui.workspace import Workspace

Corners = tuple[int, int, int, int]
"""Left, top, right and bottom, all included."""


class StandForm(FighterForm):
    """A fighter, and an area that is dragged on the board."""

    key = "stand"
    question = "Where to stand?"
    promise = (
        "Starts one fighter on every free cell of an area, and shades each cell by how often its side then wins: "
        "coarse at first, then finer. You get the best cell, and can put the fighter there."
    )
    verb = "Shade the area"
    fights_label = "Fights per cell"
    fights = 200

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.area: Corners | None = None
        """None stands for the cells near the fighter."""
        self.picked = -1
        """A shaded cell that was clicked."""
        self.note = Label(wrap=True)
        self.nearby = Button("Nearby", partial(self.set_area, None))
        self.whole = Button("Whole map", self._whole_map)
        self.body.addLayout(labelled("Fighter", self.fighter))
        self.body.addWidget(self.note)
        self.body.addLayout(row(self.nearby, self.whole))
        how = "Drag an area on the board. By keyboard: F6 to the board, then Shift and the arrow keys."
        self.body.addWidget(Label(how, "muted", True))

    def refresh(self, opened: bool) -> None:
        super().refresh(opened)
        board = self.workspace.scene.board
        self.set_area(self.area if self.area and not opened and board.inside(*self.area[2:]) else None)

    def set_area(self, area: Corners | None) -> None:
        """Choose the cells to try."""
        self.area, self.picked = area, -1
        if area is None:
            self.note.setText(f"Area: within {NEARBY} cells of the fighter")
        else:
            left, top, right, bottom = area
            self.note.setText(f"Area: {right - left + 1}×{bottom - top + 1}, ({left}, {top}) to ({right}, {bottom})")
        self.changed.emit()

    def pick(self, cell: int) -> None:
        """Offer to put the fighter on a cell, besides the best one."""
        self.picked = cell
        self.changed.emit()

    def request(self, seed: int) -> Request:
        self.picked = -1
        cells = rectangle(self.workspace.scene, *self.area) if self.area else None
        return Request(self.on_scene(Stand, self.subject(), cells, self.fights, seed), fighter=self.subject())

    def deeds(self, result: Result, request: Request) -> list[Link]:
        heat, name = result.heats[0], request.fighter
        now = next((each["at"] for each in self.workspace.scene.document["fighters"] if each["name"] == name), None)
        spots = {each.cell: [each.x, each.y] for each in heat.cells}
        wanted = [spots[cell] for cell in dict.fromkeys((heat.best, self.picked)) if spots.get(cell, now) != now]
        return [(f"Put {name} on {tuple(at)}", partial(self._put, name, at)) for at in wanted]

    def commands(self) -> list[Command]:
        return [
            Command("analyse.nearby", MENU, "Area: near the fighter", self.nearby.click, section=2),
            Command("analyse.whole_map", MENU, "Area: the whole map", self._whole_map, section=2),
        ]

    def _whole_map(self) -> None:
        board = self.workspace.scene.board
        self.set_area((0, 0, board.width - 1, board.height - 1))

    def _put(self, name: str, at: list[int]) -> None:
        self.change_fighter(name, f"Put {name} on {tuple(at)}", lambda fighter: {**fighter, "at": at})

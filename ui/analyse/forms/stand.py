"""Where to stand."""

from __future__ import annotations

from functools import partial

from simulator.analysis import Result
from simulator.analysis.questions import Question
from simulator.analysis.studies.stand import NEARBY
from ui.analyse.forms.base import MENU, Form
from ui.analyse.parts import Link
from ui.mode import Command
from ui.widgets import Button, Label, row
from ui.workspace import Workspace

Corners = tuple[int, int, int, int]
"""Left, top, right and bottom, all included."""


class StandForm(Form):
    """A fighter, and an area that is dragged on the board."""

    own_fields = ("area",)

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.picked = -1
        """A shaded cell that was clicked."""
        self.note = Label(wrap=True)
        self.nearby = Button("Nearby", partial(self.set_area, None))
        self.whole = Button("Whole map", self._whole_map)
        self.body.addWidget(self.note)
        self.body.addLayout(row(self.nearby, self.whole))
        how = "Drag an area on the board. By keyboard: F6 to the board, then Shift and the arrow keys."
        self.body.addWidget(Label(how, "muted", True))

    @property
    def area(self) -> Corners | None:
        """None stands for the cells near the fighter."""
        area = self.values.get("area")
        return (area[0], area[1], area[2], area[3]) if area else None

    def refresh(self) -> None:
        if self.area is None:
            self.note.setText(f"Area: within {NEARBY} cells of the fighter")
        else:
            left, top, right, bottom = self.area
            self.note.setText(f"Area: {right - left + 1}×{bottom - top + 1}, ({left}, {top}) to ({right}, {bottom})")

    def set_area(self, area: Corners | None) -> None:
        """Choose the cells to try."""
        self.picked = -1
        self.set(area=area and list(area))

    def pick(self, cell: int) -> None:
        """Offer to put the fighter on a cell, besides the best one."""
        self.picked = cell
        self.changed.emit()

    def deeds(self, result: Result) -> list[Link]:
        heat, name = result.heats[0], result.data["fighter"]
        now = next((each["at"] for each in self.workspace.scene.document["fighters"] if each["name"] == name), None)
        spots = {each.cell: [each.x, each.y] for each in heat.cells}
        wanted = [spots[cell] for cell in dict.fromkeys((heat.best, self.picked)) if spots.get(cell, now) != now]
        return [(f"Put {name} on {tuple(at)}", partial(self._put, name, at)) for at in wanted]

    def commands(self) -> list[Command]:
        return [
            Command("analyse.nearby", MENU, "Area: near the fighter", self.nearby.click, section=2),
            Command("analyse.whole_map", MENU, "Area: the whole map", self._whole_map, section=2),
            *super().commands(),
        ]

    def _whole_map(self) -> None:
        board = self.workspace.scene.board
        self.set_area((0, 0, board.width - 1, board.height - 1))

    def _put(self, name: str, at: list[int]) -> None:
        self.change_fighter(name, f"Put {name} on {tuple(at)}", lambda fighter: {**fighter, "at": at})

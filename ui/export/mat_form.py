"""The export dialog's choices for a battle mat: the size of a cell, the part of the map, and the tokens."""

from __future__ import annotations

from collections.abc import Callable

import attrs
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from simulator.board.rooms import Box, rooms
from simulator.fight.state import Fight
from ui.export.mat import TILE_MM
from ui.export.request import Request
from ui.widgets import ElidedCombo

_MOST_ROOMS = 200


class MatForm:
    """Rows of the dialog's `form`. Choosing a room fills in its cells, which can then be changed."""

    def __init__(self, form: QFormLayout, fight: Fight, changed: Callable[[], None]) -> None:
        self._form, self._fight = form, fight
        board = fight.board
        self.tile_mm = QDoubleSpinBox(decimals=1, minimum=TILE_MM[0], maximum=TILE_MM[1], value=25.4, suffix=" mm")
        self.tile_mm.setToolTip("An inch is 25.4 mm")
        self.part = ElidedCombo()
        self.part.setSizeAdjustPolicy(ElidedCombo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._boxes: list[Box] = [(0, 0, board.width - 1, board.height - 1)]
        self.edges: list[QSpinBox] = []
        self._cells = QWidget()
        grid = QGridLayout(self._cells)
        grid.setContentsMargins(0, 0, 0, 0)
        for n, name in enumerate(("Left", "Top", "Right", "Bottom")):
            edge = QSpinBox(maximum=self._boxes[0][2 + n % 2], value=self._boxes[0][n], prefix=f"{name} ")
            edge.setAccessibleName(f"{name} cell")
            edge.valueChanged.connect(self._name_part)
            edge.valueChanged.connect(changed)
            grid.addWidget(edge, n // 2, n % 2)
            self.edges.append(edge)
        self.tokens = QCheckBox("Tokens")
        self.tokens.setChecked(True)
        for label, field in (("Cell &width", self.tile_mm), ("Pa&rt", self.part), ("Cells", self._cells)):
            form.addRow(label, field)
        form.addRow("", self.tokens)
        self.tile_mm.valueChanged.connect(changed)
        self.part.activated.connect(self._fill_in)

    def set_visible(self, visible: bool) -> None:
        """Show or hide the rows. The rooms are looked for when they are first needed."""
        if visible and not self.part.count():
            self._list_rooms()
        for field in (self.tile_mm, self.part, self._cells, self.tokens):
            self._form.setRowVisible(field, visible)

    def applied(self, request: Request) -> Request:
        """A request with these choices."""
        return attrs.evolve(request, tile_mm=self.tile_mm.value(), cells=self._box(), tokens=self.tokens.isChecked())

    def _box(self) -> Box:
        left, top, right, bottom = (edge.value() for edge in self.edges)
        return left, top, right, bottom

    def _list_rooms(self) -> None:
        labels, first_in = ["The whole map"], {me.cell: me.name for me in self._fight.fighters}
        for (left, top, right, bottom), cells in rooms(self._fight.board)[:_MOST_ROOMS]:
            if (left, top, right, bottom) not in self._boxes:
                self._boxes.append((left, top, right, bottom))
                who = next((f"with {name}" for cell, name in first_in.items() if cell in cells), f"at {left}, {top}")
                labels.append(f"Room {who} ({right - left + 1}×{bottom - top + 1})")
        self.part.blockSignals(True)
        self.part.addItems([*labels, "The cells below"])
        self.part.blockSignals(False)

    def _fill_in(self, index: int) -> None:
        for edge, value in zip(self.edges, self._boxes[index], strict=True) if index < len(self._boxes) else ():
            edge.setValue(value)

    def _name_part(self) -> None:
        self.part.setCurrentIndex([*self._boxes, self._box()].index(self._box()))

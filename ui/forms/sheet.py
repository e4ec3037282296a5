"""The editor of one fighter, in any system."""

from __future__ import annotations

from collections.abc import Callable

import attrs
from PySide6.QtWidgets import QWidget

from simulator.fight.system import System
from simulator.files.building import SEAT, clean_fighter
from simulator.files.plan_lines import missing_weapons, weapon_names
from simulator.schema import Data, complete
from ui.forms.checked import CheckedForm
from ui.forms.editors import ChoiceEditor, Editor
from ui.forms.form import Form
from ui.forms.plan import PLAN, PlanEditor, plan_warnings
from ui.forms.seat import PICTURE, PictureEditor, side_editor
from ui.forms.shelves import Shelves

NAME, SIDE, AT, SIZE, HIDDEN = SEAT
SIZES = [("1 cell" if size == 1 else f"{size}×{size} cells", size) for size in range(1, int(SIZE.high) + 1)]


class SheetEditor(CheckedForm):
    """A fighter's sheet, bot plan and size, and its name if `named`. It does not scroll: put it in a `ScrollPanel`.

    `changed` carries the whole fighter as clean data, and `load` shows another. A fighter in a scene is given
    `placed`, which raises `InputError` if a draft clashes with the scene; its side, position and token then show too.
    """

    def __init__(
        self,
        system: System,
        fighter: Data,
        parent: QWidget | None = None,
        *,
        named: bool = True,
        shelves: Shelves | None = None,
        placed: Callable[[Data], None] | None = None,
    ) -> None:
        self._system, self._placed = system, placed
        self.shelves = shelves or Shelves(system)
        self.side = side_editor()
        self._plan = PlanEditor(system)
        special: dict[str, Editor] = {SIZE.key: ChoiceEditor(SIZE, SIZES), PLAN.key: self._plan}
        fields = (*([NAME] if named else []), *system.sheet, PLAN, SIZE)
        if placed:
            special |= {SIDE.key: self.side, PICTURE.key: PictureEditor()}
            at = attrs.evolve(AT, low=0, high=9999, help="Column and row, from 0 at the top left.")
            fields = (NAME, SIDE, *system.sheet, PLAN, SIZE, at, PICTURE, HIDDEN)
        super().__init__(Form(fields, self.shelves, special), self._examine, parent)
        if shelves is None:
            self.shelves.setParent(self)
            self.shelves.failed.connect(self._library_failed)
        self.load(fighter)

    def _library_failed(self, text: str) -> None:
        self._note.add(text, "danger")

    def _examine(self, draft: Data) -> tuple[Data, list[str]]:
        system = self._system
        fighter = clean_fighter(system, draft, "", placed=self._placed is not None)
        sheet = complete(system.sheet, fighter)
        warnings = [*system.check_sheet(sheet), *missing_weapons(system, sheet, fighter.get("plan"))]
        self._plan.offer_weapons(weapon_names(system, sheet))
        if self._placed:
            self._placed(fighter)
        return fighter, [*warnings, *plan_warnings(system, fighter.get("plan"))]

"""The areas of a scene: fire, pits, exits, and rooms with a name and a note."""

from __future__ import annotations

from functools import partial

from simulator.errors import InputError
from simulator.files.encounter_keys import AREA
from simulator.schema import Data
from simulator.validation import clean
from simulator.wording import counted
from ui.board.areas import effects_of
from ui.forms.editors import ParagraphEditor
from ui.forms.form import Form
from ui.forms.inputs import Adder
from ui.models.rows import Line
from ui.setup.edits import encounters
from ui.setup.encounter.section import ListSection
from ui.setup.toolbox import Toolbox
from ui.widgets import Button, row

_FIELDS = tuple(field for field in AREA if field.key != "cells")


class AreaSection(ListSection):
    """An area's cells are painted on the board."""

    key, noun = "areas", "area"
    about = (
        "Fire hurts whoever is in it, a pit takes whoever is shoved in, and those who flee make for an exit. "
        "A room does nothing by itself: it holds a note, or is the place of a goal."
    )

    def __init__(self, tools: Toolbox) -> None:
        self._tools = tools
        adder = Adder("Paint a new area", lambda kind: tools.paint_area(str(kind)))
        adder.offer((kind, kind) for kind in encounters.NEW_AREAS)
        super().__init__(tools.scene_editor, adder, Form(_FIELDS, special={"note": ParagraphEditor(_FIELDS[-1], 3)}))
        self.paint = Button("Paint more cells", partial(self._toggle, False), "chip")
        self.erase = Button("Erase cells", partial(self._toggle, True), "chip")
        self.paint.setCheckable(True)
        self.erase.setCheckable(True)
        self.details.insertLayout(0, row(self.paint, self.erase, None))
        tools.changed.connect(self._show_tool)

    def lines(self) -> list[Line]:
        return [
            Line(area.name, ", ".join([*effects_of(area), counted(len(area.cells), "cell")]), area.note)
            for area in self.scene_editor.scene.encounter.areas
        ]

    def refresh(self) -> None:
        super().refresh()
        self._show_tool()

    def values(self) -> Data:
        return {key: value for key, value in self.item.items() if key != "cells"}

    def cleaned(self, draft: Data) -> Data:
        values = clean(_FIELDS, draft)
        if values.get("pit") and (values.get("damage") or values.get("exit")):
            raise InputError("a pit has no damage and is no exit, as whoever is over one is down", "pit")
        return values

    def edited(self, values: Data) -> Data:
        document = encounters.with_area_renamed(self.scene_editor.document, self.item["name"], values["name"])
        return encounters.with_item(document, self.key, self.place, values | {"cells": self.item["cells"]})

    def removed(self) -> Data:
        return encounters.without_area(self.scene_editor.document, self.item["name"])

    def picked(self) -> None:
        self.scene_editor.board.reveal(min(self.scene_editor.scene.encounter.areas[self.place].cells))

    def _in_use(self, erasing: bool) -> bool:
        tools = self._tools
        return tools.key == "area" and not tools.area.new and tools.area.erasing == erasing

    def _toggle(self, erasing: bool) -> None:
        if self._in_use(erasing):
            self._tools.use("select")
        else:
            self._tools.paint_area(erasing=erasing)

    def _show_tool(self) -> None:
        self.paint.setChecked(self._in_use(False))
        self.erase.setChecked(self._in_use(True))

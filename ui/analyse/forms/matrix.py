"""Which weapon beats which."""

from __future__ import annotations

from pathlib import Path

from simulator.analysis.opponents import Opponents
from simulator.analysis.questions import Question
from simulator.analysis.search import defaults
from simulator.errors import InputError
from simulator.files.weapon_tables import with_weapon_table
from simulator.schema import Data, without
from simulator.wording import capitalised, counted
from ui.analyse import dialogs
from ui.analyse.forms.base import MENU, Form
from ui.analyse.forms.picks import Pick, PickList
from ui.mode import Command
from ui.widgets import Button, Label, column
from ui.workspace import Workspace


class MatrixForm(Form):
    """The body, and the weapons to put in its hand."""

    arrangement = "whole"

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.weapons = PickList(workspace, "Only these weapons…")
        self.weapons.edited.connect(lambda picks: self.set(weapons=[each.value for each in picks] or None))
        self.importer = Button("Import a table of weapons…", self._import)
        self.note = Label(role="muted", wrap=True)
        self.note.hide()
        self.body.addLayout(column(self.weapons, self.importer, self.note, spacing=4))
        self.opponents.foes.hide()

    def first_values(self, known: Opponents | None) -> Data:
        """Its foe is always a copy of the fighter."""
        return without(super().first_values(known), "foes", "alone")

    def refresh(self) -> None:
        scene = self.workspace.scene
        own = {each["name"].casefold() for each in scene.document.get("weapons", ())}
        known = defaults.weapons(scene.system).load()
        offered = {key: Pick(capitalised(each["name"]), "scene" * (key in own), key) for key, each in known.items()}
        picks = [offered.get(name.casefold(), Pick(name, "", name)) for name in self.values.get("weapons", ())]
        self.weapons.show_picks(picks, list(offered.values()), "Every weapon plays, the scene's own too")
        self.opponents.crowd.hide()
        self.opponents.fold.setText("Maps and distances")

    def commands(self) -> list[Command]:
        return [
            Command("analyse.add_weapon", MENU, "Add a weapon…", self.weapons.open, section=2),
            Command("analyse.import_weapons", MENU, "Import a table of weapons…", self._import, section=2),
            *super().commands(),
        ]

    def _import(self) -> None:
        folder, warnings = self.workspace.folder or Path.home(), list[str]()
        if (path := dialogs.ask_table(self, folder)) is None:
            return
        try:
            scene, names = with_weapon_table(self.workspace.scene, path, warnings)
        except InputError as error:
            self.workspace.failed.emit(str(error))
            return
        self.apply(f"Import {counted(len(names), 'weapon')}", lambda _: scene.document)
        self.note.say(" ".join(warnings))
        self.set(weapons=[name.casefold() for name in names] if len(names) > 1 else None)

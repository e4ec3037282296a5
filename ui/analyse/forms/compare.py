"""Which build wins?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from simulator.analysis import Build, Comparison, Result, Sample, compare_builds
from simulator.analysis.scenes import in_place_of, side_of, variant, with_fighter
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files import shipped
from simulator.files.library import Library
from simulator.schema import Data
from simulator.validation import fold
from ui.analyse.forms.base import MENU, FighterForm, Request
from ui.analyse.forms.picks import THIS_SCENE, Pick, PickList, scene_picks
from ui.analyse.forms.variants import VariantCard, alternatives
from ui.analyse.parts import Link, labelled
from ui.mode import Command
from ui.storage.folders import library_folder
from ui.widgets import Button, Heading, column, row, tip
from ui.workspace import Workspace

MOST_VARIANTS = 12


class CompareForm(FighterForm):
    """Variants of one fighter, the foes that they meet, and the maps."""

    key = "compare"
    question = "Which build wins?"
    promise = (
        "Plays each variant of a fighter in its place, on the same dice, against the foes and on the maps that you "
        "list. You get each difference with its interval, and a verdict: “too close to call” when it is.\n\n"
        "Swap a variant's weapons on its card, or open its Sheet to change anything else."
    )
    verb = "Compare the builds"
    fights_label = "Fights per matchup"
    edit_requested = Signal(object)
    """The sheet of a `VariantCard` is to be shown, or with None, put away."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cards: list[VariantCard] = []
        self._cards = column(spacing=4)
        self.clone = Button("Clone", self._clone, "flat")
        self.clone.setToolTip(tip("Add a copy of the last variant"))
        self.foes = PickList(workspace, "Add a foe…", "Each map's own enemies")
        self.maps = PickList(workspace, "Add a map…", "Add at least one.", files=True)
        self.foes.setToolTip(tip("Each foe that you list makes a matchup, in which it replaces a map's own enemies"))
        self.crowd = QCheckBox("One for each of a map's enemies")
        self.crowd.setChecked(True)
        self.crowd.setToolTip(tip("Otherwise the foe stands alone against the fighter and its allies"))
        self.crowd.hide()
        self.foes.changed.connect(lambda: self.crowd.setVisible(bool(self.foes.picks)))
        self.body.addLayout(labelled("Fighter", self.fighter))
        self.body.addLayout(column(row(Heading("Variants"), None, self.clone), self._cards, spacing=0))
        self.body.addLayout(column(Heading("Foes"), self.foes, self.crowd, spacing=2))
        self.body.addLayout(column(Heading("Maps"), self.maps, spacing=2))
        for picks in (self.foes, self.maps):
            picks.changed.connect(self.changed)

    def refresh(self, opened: bool) -> None:
        scene = self.workspace.scene
        opened = opened or any(card.system is not scene.system for card in self.cards)
        super().refresh(opened)
        for card in self.cards:
            card.follow(self._original())
        self.foes.offer(self._foe_picks(scene), [] if opened else None)
        self.maps.offer(scene_picks(scene), [THIS_SCENE] if opened else None)

    def fighter_changed(self) -> None:
        for card in list(self.cards):
            self._drop(card)
        if self.fighter_name():
            self._add(None)
            self._add(next(alternatives(self.workspace.scene.system, self._original()), None))
        self._settle()

    def choose_fighter(self, name: str) -> None:
        """A stray click on the board must not throw the variants away."""

    def request(self, seed: int) -> Request:
        name, builds = self.subject(), tuple(card.build() for card in self.cards)
        if not self.maps.picks:
            raise InputError("There is no map to fight on. Add one to the list.")
        maps = sorted(self.maps.picks, key=lambda pick: pick.key != THIS_SCENE)
        alone = not self.crowd.isChecked()
        recipe = partial(_comparison, name, builds, tuple(self.foes.picks), maps, self.fights or 0, seed, alone)
        return Request(recipe, fighter=name, builds=builds)

    def samples(self, result: Result) -> list[tuple[str, Sample]]:
        table, links = result.tables[0], []
        for cells in table.rows:
            named = dict(zip(table.columns, cells, strict=True))
            if sample := named["Not won"].sample:
                links.append((f"{cells[0].text}: a loss{' or draw' * bool(named['Draws'].value)}", sample))
        return links or super().samples(result)

    def deeds(self, result: Result, request: Request) -> list[Link]:
        scene, names = self.workspace.scene, [each["name"] for each in result.data["variants"]]
        now = next((each for each in scene.document["fighters"] if each["name"] == request.fighter), None)
        links: list[Link] = [
            (f"Apply {name}", partial(self._apply, request.fighter, build))
            for name, build in zip(names, request.builds, strict=True)
            if now is not None and in_place_of(now, build.fighter) != now
        ]
        return [*links, ("Try the other rulings", partial(self.rulings_requested.emit, self.key))]

    def commands(self) -> list[Command]:
        entry = partial(Command, section=2)
        commands = [entry("analyse.clone", MENU, "Clone a variant", self._clone, enabled=self.clone.isEnabled)]
        for n, card in enumerate(self.cards):
            name, apply = card.build().name, partial(self._apply_card, card)
            commands += [
                entry(f"analyse.edit_{n}", f"{MENU}/Edit a variant's sheet", name, card.edit.click),
                entry(f"analyse.apply_{n}", f"{MENU}/Apply a variant to the scene", name, apply),
                entry(
                    f"analyse.remove_{n}",
                    f"{MENU}/Remove a variant",
                    name,
                    card.remove.click,
                    "",
                    card.remove.isEnabled,
                ),
            ]
        return [
            *commands,
            entry("analyse.add_foe", MENU, "Add a foe…", self.foes.open),
            entry("analyse.add_map", MENU, "Add a map…", self.maps.open),
        ]

    def _original(self) -> Data:
        fighters: list[Data] = self.workspace.scene.document["fighters"]
        return next(each for each in fighters if each["name"] == self.fighter_name())

    def _foe_picks(self, scene: Scene) -> list[Pick]:
        sources = {
            "scene": scene.document["fighters"],
            "library": Library(library_folder(), scene.system).fighters(),
            "ready-made": shipped.ready_made(scene.system.key),
        }
        return [
            Pick(f"{source}/{fighter['name']}", fighter["name"], source, fighter.copy)
            for source, fighters in sources.items()
            for fighter in fighters
        ]

    def _add(self, fighter: Data | None) -> None:
        card = VariantCard(self.workspace.scene.system, self._original())
        if fighter is not None:
            card.set_fighter(fighter)
        card.changed.connect(self.changed)
        card.edit_requested.connect(self.edit_requested)
        card.remove_requested.connect(self._remove)
        self.cards.append(card)
        self._cards.addWidget(card)

    def _clone(self) -> None:
        last = self.cards[-1]
        self._add(None)
        self.cards[-1].copy(last)
        self._settle()
        self.cards[-1].show()
        self.cards[-1].name.setFocus()

    def _drop(self, card: VariantCard) -> None:
        self.edit_requested.emit(None)
        self.cards.remove(card)
        self._cards.removeWidget(card)
        card.hide()
        card.deleteLater()

    def _remove(self, card: VariantCard) -> None:
        self._drop(card)
        self._settle()
        self.clone.setFocus()

    def _settle(self) -> None:
        self.clone.setEnabled(0 < len(self.cards) < MOST_VARIANTS)
        for card in self.cards:
            card.remove.setEnabled(len(self.cards) > 2)
        self.changed.emit()

    def _apply_card(self, card: VariantCard) -> None:
        self._apply(self.fighter_name(), card.build())

    def _apply(self, name: str, build: Build) -> None:
        for card in self.cards if name == self.fighter_name() else ():  # Or they would take on this build's changes.
            card.keep_from(in_place_of(self._original(), build.fighter))
        self.change_fighter(name, f"Apply {build.name} to {name}", lambda old: in_place_of(old, build.fighter))


def _comparison(
    name: str, builds: Sequence[Build], foes: Sequence[Pick], maps: Sequence[Pick], fights: int, seed: int, alone: bool
) -> Comparison:
    first, *others = (pick.load() for pick in maps)
    if all(fold(entry.name) != fold(name) for entry in first.entries):
        side = first.sides[side_of(first)]
        id = next(id for id, entry in enumerate(first.entries) if entry.side == side)
        first = variant(first, with_fighter(first.document, id, {**first.document["fighters"][id], "name": name}))
    return compare_builds([first, *others], name, builds, [pick.load() for pick in foes], fights, seed, alone)

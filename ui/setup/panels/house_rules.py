"""The second half of the Rules tab: house rules, the open lists, and sets of them in the library."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files import house_edits
from simulator.files.house_lists import list_fields, ready_made_rules, with_rule_switched
from simulator.files.house_summary import NOUNS, entry_sentence
from simulator.files.library import RULE_SETS
from simulator.schema import Data, Field
from simulator.validation import fold
from simulator.wording import listed, words
from ui.forms.editors import link_tabs
from ui.forms.inputs import Adder
from ui.setup.dialogs.selection import NameDialog
from ui.setup.panels.house_entries import EntryCard, EntryForm
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Heading, ScrollPanel, clear_layout, column, row

_NESTING = 8
"""A change of height climbs through this many layouts, one at a time."""
_FIRST: dict[str, Data] = {
    "house_rules": {"when": "attack", "then": {"advantage": 1}},
    "criticals": {"roll": "ace"},
}
"""What a new entry needs, besides a name, to start out valid."""


class Section(QWidget):
    """One list: a heading, a way to add to it, and its cards by name."""

    def __init__(self, field: Field, add: Callable[[Data | None], object], shipped: dict[str, Data]) -> None:
        super().__init__()
        self.field, self.cards = field, dict[str, EntryCard]()
        self.new = Button(f"New {NOUNS[field.key]}", lambda: add(None), "chip")
        self.list = column(spacing=4)
        whole = column(row(Heading(field.label), None, self.new), self.list, spacing=4)
        self.change = Adder(f"Change a built-in {NOUNS[field.key]}", lambda name: add({"name": name}))
        self.change.offer((words(name), shipped[name]["name"]) for name in sorted(shipped))
        whole.addWidget(self.change)
        self.setLayout(whole)
        self.change.setVisible(bool(shipped))


class HouseRulesPage(Page):
    """One entry is open at a time. Each finished, valid edit of it is one step of the history."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self.sections: dict[str, Section] = {}
        self.editor: EntryForm | None = None
        self._system_key = ""
        self._vocabulary: object = None
        self.scroller, self.problem = ScrollPanel(WIDTH), ProblemBar()
        self.use = Adder("Use a saved set", self._use_set)
        self.keep = Button("Save as a set…", self._ask_set_name)
        self.keep.setToolTip("Keep this scene's house rules, lists and weapons in your library")
        foot = row(self.use, self.keep)
        foot.setContentsMargins(12, 6, 12, 8)
        self.setLayout(column(self.scroller, self.problem, foot, spacing=0))
        scene_editor.workspace.opened.connect(self.close_editor)

    def refresh(self) -> None:
        scene = self.scene_editor.scene
        if scene.system.key != self._system_key:
            self._build(scene)
        for section in self.sections.values():
            self._show(scene, section)
        if (editor := self.editor) is not None:
            card = self.sections[editor.field.key].cards[editor.name]
            if _vocabulary(scene, editor.field.key) == self._vocabulary:
                editor.follow(editor.whole(card.entry))
            else:
                self._open(editor.field.key, card)
        self.keep.setEnabled(bool(house_edits.lists_of(scene.document)))

    def focus_form(self) -> None:
        self.sections["house_rules"].new.setFocus()

    def close_editor(self) -> None:
        """Close the open entry, saying so if a change to it was never valid."""
        editor, self.editor = self.editor, None
        if editor is not None:
            if editor.problem:
                self.scene_editor.workspace.told.emit(f"A change to {editor.name} was left out. {editor.problem}")
            self.problem.hide()
            self.sections[editor.field.key].cards[editor.name].hold(None)
            editor.hide()
            editor.deleteLater()

    def _build(self, scene: Scene) -> None:
        self.close_editor()
        self._system_key = scene.system.key
        clear_layout(self.scroller.body)
        self.scroller.body.setSpacing(14)
        self.sections = {
            each.key: Section(
                each, partial(self._add, each.key), house_edits.shipped_entries(scene.system.key, each.key)
            )
            for each in list_fields(scene.system)
        }
        for section in self.sections.values():
            self.scroller.body.addWidget(section)
        self.scroller.body.addStretch(1)
        self.scene_editor.shelves.changed.connect(self._offer_sets)
        self._offer_sets()

    def _show(self, scene: Scene, section: Section) -> None:
        """The ready-made rules keep their places, whether the scene has them or not."""
        key, cards = section.field.key, section.cards
        ready = {fold(rule["name"]): rule for rule in ready_made_rules(self._system_key) if key == "house_rules"}
        entries = (ready | {fold(each["name"]): each for each in scene.document.get(key, ())}).values()
        for name in cards.keys() - {entry["name"] for entry in entries}:
            if self.editor and (self.editor.field.key, self.editor.name) == (key, name):
                self.close_editor()
            section.list.removeWidget(cards[name])
            cards[name].hide()
            cards.pop(name).deleteLater()
        moved = False
        for place, entry in enumerate(entries):
            if entry["name"] not in cards:
                switch = self._switch if key == "house_rules" else None
                cards[entry["name"]] = EntryCard(partial(self._toggle, key), partial(self._remove, key), switch)
            card = cards[entry["name"]]
            if section.list.indexOf(card) != place:
                section.list.removeWidget(card)
                section.list.insertWidget(place, card)
                moved = True
            if entry != card.entry:
                is_own = {**entry, "enabled": False} not in ready.values()
                card.show_entry(entry, entry_sentence(scene.system, key, entry), is_own)
        if moved:
            link_tabs(section)

    # Entries

    def _toggle(self, key: str, card: EntryCard) -> None:
        if card.edit.isChecked():
            self._open(key, card)
        else:
            self.close_editor()

    def _open(self, key: str, card: EntryCard) -> None:
        self.close_editor()
        scene = self.scene_editor.scene
        field = next(each for each in list_fields(scene.system) if each.key == key)
        self.editor = editor = EntryForm(self.scene_editor, field, card.entry)
        self._vocabulary = _vocabulary(scene, key)
        editor.changed.connect(partial(self._edited, editor, card))
        self.problem.watch(editor)
        card.hold(editor)
        card.show()  # A new card would otherwise have no place to scroll to yet.
        editor.show()
        link_tabs(self.sections[key])
        for _ in range(_NESTING):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for part in (card, card.edit):
            self.scroller.ensureWidgetVisible(part, 0, 8)

    def _edited(self, editor: EntryForm, card: EntryCard, entry: Data) -> None:
        if editor is not self.editor:
            return
        before, cards = editor.whole(card.entry), self.sections[editor.field.key].cards
        document, old = editor.document_with(entry), editor.name
        if entry["name"] != old:
            if (ready_made := cards.get(entry["name"])) is not None:
                ready_made.deleteLater()
            editor.name, cards[entry["name"]] = entry["name"], cards.pop(old)
        apply_form(editor, before, partial(self.scene_editor.workspace.edit, f"Edit {old}", document))

    def _add(self, key: str, entry: Data | None) -> None:
        cards, is_new = self.sections[key].cards, entry is None
        if entry is None:
            taken = set(map(fold, cards))
            names = (f"my {NOUNS[key]} {number}".removesuffix(" 1") for number in count(1))
            entry = {"name": next(name for name in names if fold(name) not in taken), **self._first(key)}
        name = entry["name"]
        add = partial(house_edits.with_entry, self.scene_editor.document, key, name, entry)
        if name in cards or self.scene_editor.edit(f"Add {name}", add):
            self._open(key, cards[name])
            if is_new and self.editor is not None:
                self.editor.form.setFocus()
                if isinstance(box := self.focusWidget(), QLineEdit):
                    box.selectAll()

    def _first(self, key: str) -> Data:
        if key != "weapons":
            return _FIRST.get(key, {})
        weapons = next(each for each in self.scene_editor.scene.system.catalogues if each.key == key)
        return {weapons.defining_key: next(iter(weapons.load().values()))[weapons.defining_key]}

    def _remove(self, key: str, card: EntryCard) -> None:
        name, scene_editor = card.entry["name"], self.scene_editor
        scene_editor.edit(f"Remove {name}", partial(house_edits.without_entry, scene_editor.document, key, name))

    def _switch(self, card: EntryCard) -> None:
        """A ready-made rule that is switched off unchanged leaves the scene."""
        name, is_on, document = card.entry["name"], card.tick.isChecked(), self.scene_editor.document
        if not is_on and {**card.entry, "enabled": False} in ready_made_rules(self._system_key):
            make = partial(house_edits.without_entry, document, "house_rules", name)
        else:
            make = partial(with_rule_switched, document, name, is_on)
        if not self.scene_editor.edit(f"Switch {'on' if is_on else 'off'} {name}", make):
            card.tick.setChecked(not is_on)

    # Sets

    def _offer_sets(self) -> None:
        sets = self.scene_editor.shelves.library.rule_sets()
        self.use.offer(
            [
                *((each["name"], each) for each in sets),
                *((f"Remove “{each['name']}” from your library…", each["name"]) for each in sets),
            ]
        )
        self.use.setEnabled(bool(sets))
        self.use.setToolTip("" if sets else "Your library has no set of rules for this system yet")

    def _ask_set_name(self) -> None:
        scene_editor = self.scene_editor
        save = partial(scene_editor.shelves.save_rule_set, self, lists=house_edits.lists_of(scene_editor.document))
        NameDialog(self, "Save as a set of rules", "Save", "My house rules", save).open()

    def _use_set(self, chosen: object) -> None:
        workspace = self.scene_editor.workspace
        if not isinstance(chosen, dict):
            self.scene_editor.shelves.remove(self, RULE_SETS, str(chosen))
            return
        document, replaced, left_out = house_edits.with_rule_set(self.scene_editor.document, chosen)
        try:
            workspace.edit(f"Use {chosen['name']}", document)
        except InputError as error:
            workspace.failed.emit(f"{chosen['name']} does not fit this scene: {error}")
            return
        notes = [f"The scene has its own copy of {chosen['name']}."]
        notes += [f"It replaced {listed(replaced)}."] if replaced else []
        notes += [f"Left out, for lack of the area that it names: {listed(left_out)}."] if left_out else []
        workspace.told.emit(" ".join(notes))


def _vocabulary(scene: Scene, key: str) -> object:
    """What the drop-downs of an entry of one list take from the rest of the scene."""
    document = scene.document
    named = [
        [each["name"] for each in document.get(part, ())] for part in ("conditions", "tactics", "areas") if part != key
    ]
    return named, [fighter.get("tags") for fighter in document["fighters"]]

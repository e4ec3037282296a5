"""One house rule or entry of an open list: its card, and the form that opens in it."""

from __future__ import annotations

import re
from collections.abc import Callable

import attrs
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from simulator.errors import InputError
from simulator.fight.house_fields import CONDITION, ENDS, HouseTerms
from simulator.fight.house_words import sources_words
from simulator.files.building import build_scene
from simulator.files.house_edits import shipped_entries, with_entry
from simulator.files.house_lists import clean_entry
from simulator.limits import MAX_CONDITION_ROUNDS
from simulator.schema import Data, Field, Kind
from simulator.validation import fold, shown
from simulator.wording import counted
from ui.forms import CheckedForm
from ui.forms.editors import ChoiceEditor, Editor, NumberEditor
from ui.forms.sentences import SentenceForm, in_form_words
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Card, IconButton, Label, NameLabel, literal, row, set_role, tip


class EntryCard(Card):
    """A name, which is a tick box if there is a `switch`, and what the entry does in a sentence."""

    def __init__(
        self,
        edit: Callable[[EntryCard], object],
        remove: Callable[[EntryCard], object],
        switch: Callable[[EntryCard], object] | None,
    ) -> None:
        super().__init__()
        self.entry: Data = {}
        self.tick, self._title = QCheckBox(self), NameLabel(role="strong", parent=self)
        self.tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sentence = Label(role="detail", wrap=True)
        self.edit = Button("Edit", lambda: edit(self), "flat")
        self.edit.setCheckable(True)
        self.remove = IconButton("trash", "Remove", lambda: remove(self), self)
        head = row(self.tick if switch else self._title, self.remove, self.edit, spacing=2)
        head.setStretch(0, 1)
        (self._title if switch else self.tick).hide()
        if switch:
            self.tick.clicked.connect(lambda: switch(self))
        self.body.setContentsMargins(9, 3, 6, 7)
        self.body.setSpacing(2)
        self.body.addLayout(head)
        self.body.addWidget(self.sentence)

    def show_entry(self, entry: Data, sentence: str, is_removable: bool) -> None:
        """Show an entry as it is in the scene."""
        self.entry, name = entry, entry["name"]
        self.tick.setText(literal(name))
        self.tick.setToolTip(tip(name))
        self.tick.setChecked(entry.get("enabled", True))
        self._title.setText(name)
        self.sentence.setText(sentence)
        self.edit.setAccessibleName(f"Edit {name}")
        self.remove.show_as("trash", f"Remove {name}")
        self.remove.setVisible(is_removable)

    def hold(self, form: QWidget | None) -> None:
        """Open on a form, or close."""
        self.edit.setChecked(form is not None)
        self.edit.setText("Done" if form else "Edit")
        set_role(self, "best" if form else "")
        if form:
            self.body.addWidget(form)


class EntryForm(CheckedForm):
    """Checks an entry by building the scene with it. A built-in weapon or item is shown whole."""

    def __init__(self, scene_editor: SceneEditor, field: Field, entry: Data) -> None:
        self._scene_editor, self.field = scene_editor, field
        self.name: str = entry["name"]
        """What the scene calls the entry."""
        self._shipped = shipped_entries(scene_editor.scene.system.key, field.key)
        fields = tuple(each for each in field.fields if each.key != "enabled")
        special = special_editors(fields, scene_editor.scene.system.house_terms)
        moment = "item" if field.key == "items" else "blow"
        self.sentence = SentenceForm(scene_editor.scene, fields, moment, scene_editor.shelves, special)
        super().__init__(self.sentence, self._examine)
        self.layout().setContentsMargins(0, 6, 3, 2)  # type: ignore[union-attr]
        self.load(self.whole(entry))

    def whole(self, entry: Data) -> Data:
        """An entry of the scene as the form shows it."""
        return self._shipped.get(entry["name"].casefold(), {}) | entry

    def document_with(self, entry: Data) -> Data:
        """The scene with what the form has handed on. Of a built-in entry, it keeps the changes alone."""
        if base := self._shipped.get(entry["name"].casefold()):
            cleared = {each.key: each.default for each in self.field.fields if each.key in base}
            changes = {key: value for key, value in (cleared | entry).items() if value != base.get(key)}
            entry = {"name": entry["name"], **{key: [] if value is None else value for key, value in changes.items()}}
        return with_entry(self._scene_editor.document, self.field.key, self.name, entry)

    def _examine(self, draft: Data) -> tuple[Data, list[str]]:
        scene = self._scene_editor.scene
        if self.sentence.effects and (twice := self.sentence.effects.problem()):
            raise InputError(twice[1], f"then.{twice[0]}")
        try:
            entry = clean_entry(scene.system, self.field, draft)
            others = (each["name"] for each in scene.document.get(self.field.key, ()) if each["name"] != self.name)
            if fold(entry["name"]) in map(fold, others):
                raise InputError(f"{shown(entry['name'])} is in the list already; choose another name", "name")
            warnings = build_scene(self.document_with(entry), scene.board).warnings
        except InputError as error:
            raise self._placed(error) from None
        own = f"{self.field.key}[{shown(entry['name'])}]: "
        told = [each.removeprefix(own) for each in warnings if each.startswith(own)]
        return entry, [each for each in told if not re.match(r"[\w.]+: ", each)]  # A dice field asks its own question.

    def _placed(self, error: InputError) -> InputError:
        """An error as one of the form's fields. One that lies elsewhere in the scene says where."""
        field, cause = re.sub(rf'^{self.field.key}\[".*?"\]\.?', "", error.field), in_form_words(error.cause)
        if field and re.split(r"[.\[]", field)[0] not in self.form.rows:
            return InputError(f"{field}: {cause}")
        return InputError(cause, field)


def special_editors(fields: tuple[Field, ...], terms: HouseTerms) -> dict[str, Editor]:
    """By key: the editors that an entry's form has in place of the usual ones."""
    return {each.key: editor for each in fields if (editor := _special_editor(each, terms))}


def _special_editor(field: Field, terms: HouseTerms) -> Editor | None:
    if field in CONDITION and field.kind is Kind.INT:
        sources = range(int(field.high), int(field.low) - 1, -1)
        return ChoiceEditor(field, [(sources_words(terms, n) if n else "as usual", n) for n in sources])
    if field in CONDITION and field.key == "move":
        return NumberEditor(attrs.evolve(field, unit="× the usual"))
    if field.key == "ends":
        rounds = [(f"for {counted(n, 'round')}", n) for n in range(1, MAX_CONDITION_ROUNDS + 1)]
        options: list[tuple[str, object]] = [*((words, key) for key, words in ENDS.items()), *rounds]
        return ChoiceEditor(attrs.evolve(field, open=False), options)
    if field.key == "per_round":
        editor = NumberEditor(field)
        editor.box.lineEdit().setPlaceholderText("any")
        return editor
    return None

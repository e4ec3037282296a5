"""One variant of a fighter, with its weapons a click away."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit

from simulator.analysis import Build
from simulator.analysis.training import trained, untrained
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.schema import Data, Field, Kind, complete, whole_entry
from simulator.validation import MAX_NAME
from simulator.wording import capitalised
from ui.analyse.forms.changes import Changes, changed, differences, values_at
from ui.analyse.parts import Choice
from ui.widgets import Button, Card, IconButton, Label, row, tip

_CUSTOM = "\0custom"


def hands(system: System) -> list[Field]:
    """The fields of a sheet that each hold one thing from a catalogue."""
    return [field for field in system.sheet if field.kind is Kind.ENTRY and field.catalogue is not None]


def fault(system: System, fighter: Data) -> str:
    """Why the rules refuse a sheet; empty if they do not."""
    try:
        system.check_sheet(complete(system.sheet, fighter))
    except InputError as error:
        return capitalised(error.cause)
    return ""


def rearmed(system: System, fighter: Data, field: Field, entry: Any) -> Data:
    """A fighter with something else in one hand. If need be, it empties its later hands and changes its grip."""
    armed = {key: value for key, value in {**fighter, field.key: entry}.items() if value is not None}
    others = [each.key for each in hands(system)[hands(system).index(field) + 1 :] if each.catalogue is field.catalogue]
    grips = [each.key for each in system.sheet[system.sheet.index(field) :] if each.kind is Kind.BOOL]
    tries = ({k: v for k, v in armed.items() if k not in drop} for drop in ([], grips, others, others + grips))
    return next((each for each in tries if not fault(system, each)), armed)


def alternatives(system: System, fighter: Data) -> Iterator[Data]:
    """The fighter with each other weapon that it can wield, those most like its own first."""
    for field in hands(system)[:1]:
        assert field.catalogue is not None
        own = complete((field,), fighter)[field.key] or {}
        whole = {name: whole_entry(field.catalogue, name) for name in field.catalogue.load()}
        weights = {part.key: 3 if part.kind is Kind.CHOICE else 1 for part in field.catalogue.fields}
        likeness = {
            name: sum(n for key, n in weights.items() if each[key] == own.get(key)) for name, each in whole.items()
        }
        for name in sorted(whole, key=lambda name: -likeness[name]):
            if likeness[name] < sum(weights.values()) - 1 and not fault(
                system, armed := rearmed(system, fighter, field, name)
            ):
                yield armed


def _name_of(entry: Any) -> str:
    return str(entry.get("name") or "custom") if isinstance(entry, dict) else str(entry)


def _differ_beyond_gear(system: System, one: Data, other: Data) -> bool:
    """Whether two sheets differ in more than their weapons, their grip and the skills that go with those weapons."""
    gear = {field.key for field in system.sheet if field.kind in (Kind.ENTRY, Kind.BOOL)}

    def taught(pupil: Data, model: Data) -> Data:
        armed = pupil | {key: model.get(key) for key in gear}
        sheet = complete(system.sheet, trained(system, pupil, armed))
        return {key: value for key, value in sheet.items() if key not in gear}

    return taught(one, one) != taught(other, one) and taught(one, other) != taught(other, other)


class VariantCard(Card):
    """A clone of the scene's fighter, which follows that fighter in all but its own `changes`."""

    changed = Signal()
    edit_requested = Signal(object)
    remove_requested = Signal(object)

    def __init__(self, system: System, original: Data) -> None:
        super().__init__()
        self.system = system
        self._original = original
        self.changes: Changes = {}
        self.name = QLineEdit()
        self.name.setMaxLength(MAX_NAME)
        self.name.setAccessibleName("Variant's name")
        self.name.textEdited.connect(self.changed)
        self.edit = Button("Sheet", partial(self.edit_requested.emit, self), "flat")
        self.edit.setToolTip(tip("Edit the whole sheet of this variant"))
        self.remove = IconButton("close", "Remove this variant", partial(self.remove_requested.emit, self))
        self.hands = {field.key: Choice(field.label) for field in hands(system)}
        for field in hands(system):
            self.hands[field.key].activated.connect(partial(self._swap, field))
        self.train = QCheckBox("Same skill as with its own weapon")
        self.train.setChecked(True)
        self.train.toggled.connect(self._update)
        self.problem = Label(role="danger", wrap=True)
        self.body.setContentsMargins(6, 5, 6, 6)
        self.body.setSpacing(3)
        self.body.addLayout(row(self.name, self.edit, self.remove, spacing=0))
        for place in range(0, len(self.hands), 2):
            self.body.addLayout(row(*list(self.hands.values())[place : place + 2], spacing=4))
        self.body.addWidget(self.train)
        self.body.addWidget(self.problem)
        self._show()

    @property
    def fighter(self) -> Data:
        """The variant as plain data."""
        return trained(self.system, self._original, self._own) if self.train.isChecked() else self._own

    @property
    def _own(self) -> Data:
        """The variant without the skills that `train` lends it."""
        return changed(self._original, self.changes)

    def build(self) -> Build:
        """The variant, under the name that was typed or else that of its gear."""
        return Build(self.name.text().strip() or self.name.placeholderText(), self.fighter)

    def follow(self, original: Data) -> None:
        """The scene's fighter has changed."""
        self._original = original
        self._update()

    def set_fighter(self, fighter: Data) -> None:
        """Change the variant."""
        self.changes = values_at(fighter, {*self.changes, *differences(self.system, self._original, fighter)})
        self._update()

    def copy(self, other: VariantCard) -> None:
        """Become a clone of another variant."""
        self.changes = dict(other.changes)
        self.train.setChecked(other.train.isChecked())
        self._update()

    def keep_from(self, coming: Data) -> None:
        """Stay as it is when the scene's fighter becomes `coming`, and if that is undone."""
        fighter = self.fighter
        places = (differences(self.system, self._original, each) for each in (fighter, coming))
        self.changes = values_at(fighter, set(self.changes).union(*places))
        if untrained(self.system, coming, fighter):
            self.train.setChecked(False)

    def _swap(self, field: Field, _place: int) -> None:
        if (entry := self.hands[field.key].currentData()) != _CUSTOM:
            self.set_fighter(rearmed(self.system, self._own, field, entry or None))

    def _update(self) -> None:
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        fighter, held = self._own, []
        for field in hands(self.system):
            assert field.catalogue is not None
            entry = fighter.get(field.key)
            options = [(f"No {field.label.lower()}", "")]
            options += [(f"{_name_of(entry).capitalize()} (custom)", _CUSTOM)] * isinstance(entry, dict)
            options += [(each["name"].capitalize(), name) for name, each in field.catalogue.load().items()]
            self.hands[field.key].offer(options, _CUSTOM if isinstance(entry, dict) else str(entry or "").casefold())
            held += [_name_of(entry)] if entry else []
        gear = " and ".join(held) or "empty-handed"
        beyond = _differ_beyond_gear(self.system, self._original, fighter)
        lacking = untrained(self.system, self._original, fighter)
        self.train.setVisible(bool(lacking))
        why = f"The fighter has no skill with the {' or the '.join(lacking)}. Untick to play it untrained."
        self.train.setToolTip(tip(why))
        notes = ", untrained" * (bool(lacking) and not self.train.isChecked()) + ", edited" * beyond
        self.name.setPlaceholderText(capitalised(gear) + notes)
        self.problem.say(fault(self.system, fighter))

"""The editors of a house rule's tests and effects, whose drop-downs read as a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

import attrs
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from simulator.fight.house_fields import EFFECTS, MOMENTS, NAMED_TESTS, TESTS
from simulator.fight.house_words import split_test, words_of_test
from simulator.fight.scene import Scene
from simulator.files.house_sense import names_for_test, why_no_effect, why_no_moment, why_no_test
from simulator.schema import Field, Kind
from simulator.wording import capitalised
from ui.forms.editors import ChoiceEditor, Editor, Steps
from ui.forms.form import Form, make_editor
from ui.forms.inputs import Adder, Picker
from ui.forms.lists import ListEditor
from ui.forms.shelves import Shelves
from ui.widgets import Label, column, row, tip

_EFFECTS = {field.key: field for field in EFFECTS}
_VERBS: dict[str, tuple[str, object]] = {
    "bonus": ("add to the roll", 1),
    "damage": ("deal damage", "d4"),
    "condition": ("inflict", None),
    "push_m": ("push", 2),
    "disarm": ("disarm", True),
    "grapple": ("grapple", True),
    "free_attack": ("make a free attack", True),
    "heal": ("heal", "d4"),
}
"""The words of each effect but Advantage, and the amount that it starts with."""
_SUFFERED = ("damage", "condition", "push_m", "disarm", "grapple")
_WITH_A_CHOICE_OF_VICTIM = ("hit", "critical", "miss", "leaves_reach", "blow")
_LEAD_PX = 30


def in_form_words(message: str) -> str:
    """A message about a rule, with what the drop-downs say in place of what a file would."""

    def moments(found: re.Match[str]) -> str:
        return " or ".join(f"“{MOMENTS[key]}”" for key in re.findall(r'"(\w+)"', found[0]))

    any_moment = f'"(?:{"|".join(MOMENTS)})"'
    message = re.sub(rf"when = {any_moment}(?: or {any_moment})?", moments, message)
    message = re.sub(rf"\bat ({any_moment})", lambda found: MOMENTS[found[1].strip('"')].lower(), message)
    return re.sub(r", such as \{.*\}", "", message)


def _grey_out(box: Picker, why_not: Callable[[str], str]) -> None:
    """Options that make no sense stay in sight, with the reason as their tooltip."""
    model = box.model()
    assert isinstance(model, QStandardItemModel)
    for place, (_, value) in enumerate(box.options):
        reason = why_not(str(value))
        model.item(place).setEnabled(not reason)
        model.item(place).setToolTip(tip(capitalised(in_form_words(reason))))


class _Clause(Editor):
    """A word such as "if", a drop-down, and the name or amount that the choice there needs. Its value is that pair."""

    def __init__(self, name: str, kinds: Mapping[str, _Kind]) -> None:
        super().__init__()
        self._kinds = kinds
        self._details: dict[str, Editor] = {}
        self.lead = Label(role="muted")
        self.lead.setFixedWidth(_LEAD_PX)
        self.box = Picker(((kind.words, key) for key, kind in kinds.items()), name)
        self.box.activated.connect(self._picked)
        self.detail: Editor | None = None
        self._line, self._below = row(self.lead, self.box, spacing=4), column()
        self._line.setStretch(1, 1)
        self._below.setContentsMargins(_LEAD_PX + 4, 0, 0, 0)
        self.setLayout(column(self._line, self._below, spacing=3))
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        return self.box.chosen(), self.detail.value() if self.detail else True

    def set_value(self, value: Any) -> None:
        key, amount = value
        self.box.choose(key)
        if (field := self._kinds[key].detail) and key not in self._details:
            editor = self._details[key] = make_editor(field)
            editor.edited.connect(self.edited)
            (self._line if field.kind in (Kind.INT, Kind.NUMBER) else self._below).addWidget(editor)
            self._relink()
        self.detail = self._details.get(key)
        for editor in self._details.values():
            editor.setVisible(editor is self.detail)
        if self.detail:
            self.detail.set_value(amount)

    def _picked(self) -> None:
        key = str(self.box.chosen())
        kind, before = self._kinds[key], next((k for k, each in self._details.items() if each is self.detail), None)
        keeps_detail = self.detail and before and self._kinds[before].detail == kind.detail
        self.set_value((key, self.detail.value() if self.detail and keeps_detail else kind.first))
        self._finish()


@attrs.frozen
class _Kind:
    """One option of a clause's drop-down."""

    words: str
    detail: Field | None = None
    first: object = True
    """What the detail starts as."""


class _Clauses(ListEditor):
    """Clauses joined by "and". `why_not` gives the reason that a kind cannot be picked."""

    def __init__(self, lead: str, noun: str, kinds: Mapping[str, _Kind], why_not: Callable[[str], str]) -> None:
        super().__init__(lambda: _Clause(capitalised(noun), kinds), False)
        self._lead, self._why_not = lead, why_not
        self.picker = Adder(f"Add {noun}", lambda key: self.add((key, kinds[str(key)].first)))
        self.picker.offer((kind.words, key) for key, kind in kinds.items())
        self.set_adder(self.picker)

    @property
    def clauses(self) -> list[_Clause]:
        """Those on show."""
        return [item.editor for item in self.items if isinstance(item.editor, _Clause)]

    def set_value(self, value: Any) -> None:
        super().set_value(value)
        for place, clause in enumerate(self.clauses):
            clause.lead.setText("and" if place else self._lead)
        self.grey_out()

    def put_above_adder(self, widget: QWidget) -> None:
        """Add the end of the sentence."""
        self._outer.insertWidget(1, widget)

    def grey_out(self) -> None:
        """Ask again which kinds can be picked."""
        for box in (self.picker, *(clause.box for clause in self.clauses)):
            _grey_out(box, self._why_not)


class TestsEditor(Editor):
    """A rule's `if`."""

    labelled = True

    def __init__(self, scene: Scene, moment: Callable[[], str]) -> None:
        super().__init__()
        system, kinds = scene.system, dict[str, _Kind]()
        for negation in ("", "not "):
            kinds |= {negation + key: _Kind(words_of_test(negation + key)) for key in TESTS}
            for key, words in NAMED_TESTS.items():
                names = names_for_test(system, key)
                choices = names or _names_in_scene(scene, key)
                field = Field(key.removeprefix("other_"), Kind.CHOICE, "Name", choices=choices, required=True)
                detail = attrs.evolve(field, open=names is None)
                kinds[negation + key] = _Kind(words.format(negation, "…"), detail, next(iter(choices), None))
        self.list = _Clauses("if", "a test", kinds, lambda key: why_no_test(system, moment(), split_test(key)[1]))
        self.list.edited.connect(self.edited)
        self.setLayout(column(self.list))

    def value(self) -> Any:
        return [key if name is True else f"{key}:{name or ''}" for key, name in self.list.value()]

    def set_value(self, value: Any) -> None:
        self.list.set_value([test.partition(":")[::2] for test in value or ()])

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        return self.list.flag(steps, text, role)

    def unflag(self) -> None:
        self.list.unflag()


def _names_in_scene(scene: Scene, test: str) -> tuple[str, ...]:
    if test == "tag":
        return tuple(sorted({tag for fighter in scene.document["fighters"] for tag in fighter.get("tags", ())}))
    return tuple(area["name"] for area in scene.document.get("areas", ()))


class EffectsEditor(Editor):
    """A `then`."""

    labelled = True

    def __init__(self, scene: Scene, moment: Callable[[], str]) -> None:
        super().__init__()
        self._moment = moment
        terms, conditions = scene.system.house_terms, scene.system.given_conditions
        sources = attrs.evolve(_EFFECTS["advantage"], default=1, low=1)
        kinds = {
            "advantage": _Kind(f"gain {terms.advantage}", sources, 1),
            "-advantage": _Kind(f"suffer {terms.disadvantage}", sources, 1),
        }
        for key, (words, first) in _VERBS.items():
            kinds[key] = _Kind(words, None if first is True else _EFFECTS[key], first)
        named = attrs.evolve(_EFFECTS["condition"], choices=conditions, open=False, required=True)
        newest = [each["name"] for each in scene.document.get("conditions", ())][-1:]
        kinds["condition"] = attrs.evolve(kinds["condition"], detail=named, first=(*newest, *conditions)[0])
        self.list = _Clauses("then", "an effect", kinds, lambda key: why_no_effect(moment(), key.removeprefix("-")))
        self.victim = ChoiceEditor(_EFFECTS["on"], [("to the other fighter", "other"), ("to itself", "self")])
        self.list.put_above_adder(self.victim)
        self.setLayout(column(self.list))
        for part in (self.list, self.victim):
            part.edited.connect(self.edited)

    def value(self) -> Any:
        then: dict[str, Any] = {}
        for key, amount in self.list.value():
            is_negative = key.startswith("-") and not isinstance(amount, str)
            then[key.removeprefix("-")] = -(amount or 1) if is_negative else amount or int(key == "advantage") or None
        return then | {"on": "self"} if self.victim.value() == "self" else then

    def set_value(self, value: Any) -> None:
        then = dict(value or {})
        self.victim.set_value(then.pop("on", None))
        pairs = [(key, amount) for key, amount in then.items() if amount]
        self.list.set_value([("-advantage", -n) if k == "advantage" and n < 0 else (k, n) for k, n in pairs])

    def problem(self) -> tuple[str, str] | None:
        """The key and the cause, if two clauses have one key, which a table could not hold."""
        keys = self._keys()
        twice = next((key for key in keys if keys.count(key) > 1), None)
        return (twice, "this effect is there twice; remove one, or pick another") if twice else None

    def follow_moment(self) -> None:
        """Offer what makes sense at the moment, and ask who suffers only if someone does."""
        self.list.grey_out()
        is_open = self._moment() in _WITH_A_CHOICE_OF_VICTIM and any(key in _SUFFERED for key in self._keys())
        self.victim.setVisible(is_open or self.victim.value() == "self")

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        places = [place for place, key in enumerate(self._keys()) if steps and key == steps[0]]
        return self.list.flag(places[-1:], text, role)

    def unflag(self) -> None:
        self.list.unflag()

    def _keys(self) -> list[str]:
        return [key.removeprefix("-") for key, _ in self.list.value()]


class SentenceForm(Form):
    """One entry of an open list. `moment` is that of its effects, unless it has a `when` of its own."""

    def __init__(
        self, scene: Scene, fields: tuple[Field, ...], moment: str, shelves: Shelves, special: Mapping[str, Editor]
    ) -> None:
        by_key, special = {field.key: field for field in fields}, dict(special)
        when = None
        if "when" in by_key:
            when = special["when"] = ChoiceEditor(by_key["when"], [(words, key) for key, words in MOMENTS.items()])
            when.labelled = True
            _grey_out(when.box, lambda key: why_no_moment(scene.system, key))

        def now() -> str:
            return str(when.value() or "attack") if when else moment

        tests = TestsEditor(scene, now) if "if" in by_key else None
        effects = EffectsEditor(scene, now) if "then" in by_key else None
        special |= {key: editor for key, editor in (("if", tests), ("then", effects)) if editor}
        super().__init__(fields, shelves, special, label_width=96)
        self.tests, self.effects = tests, effects
        self.edited.connect(self._follow_moment)

    def set_value(self, value: Any) -> None:
        super().set_value(value)
        if self.effects and self.effects.problem():  # The table may be the same, though the clauses are not.
            self.effects.set_value(value.get("then"))
        self._follow_moment()

    def _follow_moment(self) -> None:
        if self.tests:
            self.tests.list.grey_out()
        if self.effects:
            self.effects.follow_moment()

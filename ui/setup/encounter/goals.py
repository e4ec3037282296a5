"""The goals of a scene: other ways for a side to win or lose."""

from __future__ import annotations

import attrs

from simulator.errors import InputError
from simulator.fight import encounter
from simulator.files.encounter_keys import GOAL, GOAL_KEYS
from simulator.schema import Data
from simulator.side_styles import side_styles
from simulator.validation import clean
from ui.board.roles import goal_text
from ui.forms.editors import ChoiceEditor
from ui.forms.form import Form
from ui.forms.inputs import Adder
from ui.models.rows import Line
from ui.setup.edits import encounters
from ui.setup.encounter.section import ListSection, offer
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Label

KINDS = {
    encounter.SURVIVE: ("Survive", "The side wins if anyone of it is still in the fight when that round ends."),
    encounter.REACH: ("Reach an area", "The side wins as soon as that fighter stands in the area."),
    encounter.HOLD: (
        "Hold an area",
        "The side loses as soon as an enemy ends a turn in the area. Otherwise it wins by lasting that many rounds.",
    ),
    encounter.DEFEAT: ("Defeat an enemy", "The side wins as soon as that enemy is down or surrenders."),
    encounter.PROTECT: ("Protect someone", "The side loses as soon as that fighter is down."),
}
"""Each one's name and meaning."""
_FIELDS = tuple(attrs.evolve(field, default=None) for field in GOAL)


class GoalSection(ListSection):
    """The form shows only what the goal's kind needs."""

    key, noun = "goals", "goal"
    about = "The last side in the fight wins. A goal gives a side another way to win, or to lose."

    def __init__(self, scene_editor: SceneEditor) -> None:
        options = [(label, kind) for kind, (label, _) in KINDS.items()]
        adder = Adder("Add a goal", lambda kind: self.add(str(kind)))
        adder.offer(options)
        self._choices = {
            field.key: ChoiceEditor(field, options if field.key == "kind" else [])
            for field in _FIELDS
            if field.key != "rounds"
        }
        super().__init__(scene_editor, adder, Form(_FIELDS, special=self._choices))
        self._meaning = Label(role="muted", wrap=True)
        self.details.addWidget(self._meaning)

    def add(self, kind: str) -> None:
        """Give the party a goal."""
        document = self.scene_editor.document
        place = len(document.get(self.key, ()))
        if self.scene_editor.edit(
            "Add a goal", lambda: encounters.with_item(document, self.key, place, self.cleaned({"kind": kind}))
        ):
            self.scene_editor.choose(self.key, place)

    def lines(self) -> list[Line]:
        rules = self.scene_editor.scene.rules
        return [
            Line(goal_text(rules, goal), "", KINDS[goal.kind][1], side_styles(rules.sides)[goal.side])
            for goal in rules.encounter.goals
        ]

    def refresh(self) -> None:
        super().refresh()
        if self.place >= 0 and not self.form.problem:  # What was filled in for another kind or side must show too.
            self.form.load(self.values())

    def values(self) -> Data:
        document, goal = self.scene_editor.document, self.item
        offer(self._choices["side"], self.scene_editor.scene.sides)
        offer(self._choices["area"], (area["name"] for area in document.get("areas", ())))
        offer(self._choices["who"], encounters.candidates(document, goal), "Anyone" * (goal["kind"] == encounter.REACH))
        for key, editor in self._choices.items():
            editor.set_value(goal.get(key))
        for key, line in self.form.form.rows.items():
            line.setVisible(key in ("side", "kind", *GOAL_KEYS[goal["kind"]]))
        self._meaning.setText(KINDS[goal["kind"]][1])
        return goal

    def cleaned(self, draft: Data) -> Data:
        if len(self.scene_editor.scene.sides) < 2:
            raise InputError("a goal needs fighters on two sides", "side")
        goal = encounters.whole_goal(self.scene_editor.document, draft)
        if "area" in GOAL_KEYS[goal["kind"]] and "area" not in goal:
            raise InputError("this goal needs a place, so first paint a room under Areas", "kind")
        return clean(GOAL, goal)

    def edited(self, values: Data) -> Data:
        return encounters.with_item(self.scene_editor.document, self.key, self.place, values)

    def removed(self) -> Data:
        return encounters.with_item(self.scene_editor.document, self.key, self.place, None)

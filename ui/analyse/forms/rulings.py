"""Does the verdict hang on a ruling?"""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from simulator.analysis import Comparison, Rulings, Run
from ui.analyse.forms.base import Form, Request
from ui.analyse.parts import Choice, labelled
from ui.widgets import Heading, Label
from ui.workspace import Workspace


class RulingsForm(Form):
    """Asks another form's question again, under each other value of each ruling."""

    key = "rulings"
    question = "Does it hang on a ruling?"
    promise = (
        "Where a game's text leaves something open, Melee Lab makes a ruling, which is a setting. This tries the "
        "other values of each ruling, and of a few of the game's own rules, one at a time, and warns you when one "
        "reverses the verdict."
    )
    verb = "Try the other rulings"
    fights_label = "Fights per value"
    fights = 400

    def __init__(self, workspace: Workspace, subjects: Mapping[str, Form]) -> None:
        super().__init__(workspace)
        self._subjects = subjects
        self.subject = Choice("Verdict")
        self.subject.offer((text, form.key) for text, form in subjects.items())
        self._rulings = Label(role="muted", wrap=True)
        self.body.addLayout(labelled("Verdict", self.subject))
        self.body.addSpacing(4)
        self.body.addWidget(Heading("Settings that are tried"))
        self.body.addWidget(self._rulings)

    def refresh(self, opened: bool) -> None:
        labels = [field.label for field in self.workspace.scene.system.settings if field.tried]
        self._rulings.setText("\n".join(labels) or "It has none.")

    def request(self, seed: int) -> Request:
        asked, fights = self._subjects[self.subject.currentText()].request(seed), self.fights

        def recipe() -> Rulings:
            study = asked.recipe()
            assert isinstance(study, Run | Comparison)
            return Rulings(study, fights)

        return attrs.evolve(asked, recipe=recipe)

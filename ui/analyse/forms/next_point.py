"""Where does the next point go?"""

from __future__ import annotations

from simulator.analysis import NextPoint
from ui.analyse.forms.base import FighterForm, Request
from ui.analyse.parts import labelled
from ui.widgets import Label
from ui.workspace import Workspace


class NextPointForm(FighterForm):
    """Only a fighter: the system declares what can be improved."""

    key = "next_point"
    question = "Where does the next point go?"
    promise = (
        "Tries +1 in each attribute and skill, and each weapon that the fighter can wield, all on the same dice. "
        "You get them ranked by the change in its side's win rate, with error bars."
    )
    verb = "Rank the options"
    fights_label = "Fights per option"
    fights = 400

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.body.addLayout(labelled("Fighter", self.fighter))
        self.body.addWidget(Label("Or click a fighter on the board.", "muted", True))

    def request(self, seed: int) -> Request:
        return Request(self.on_scene(NextPoint, self.subject(), self.fights, seed))

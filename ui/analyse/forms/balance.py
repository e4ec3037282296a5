"""Make this fight as hard as I want."""

from __future__ import annotations

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from simulator.analysis import Balance, Knob
from simulator.analysis.group_scenes import enemy_groups
from simulator.analysis.questions import Question
from simulator.errors import InputError
from ui.analyse.forms.base import MENU
from ui.analyse.forms.picks import Pick, PickList
from ui.analyse.forms.searching import SearchForm
from ui.analyse.parts import Choice, labelled
from ui.mode import Command
from ui.widgets import Label, column
from ui.workspace import Workspace


class BalanceForm(SearchForm):
    """A target, the group to balance, and what may change."""

    own_fields = ("group",)

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.group, self._grouped = Choice("Group"), QWidget()
        self._grouped.setLayout(labelled("Against", self.group))
        self.vary = PickList(workspace, "Change only…")
        self.body.addWidget(self._grouped)
        self.below.addLayout(column(Label("What may change", "muted"), self.vary, spacing=2))
        self.group.currentIndexChanged.connect(lambda: self.set(group=self.group.currentData() or None, vary=None))
        self.vary.edited.connect(lambda picks: self.set(vary=[each.value for each in picks] or None))

    def refresh(self) -> None:
        scene, side, group = self.workspace.scene, self.values.get("side"), self.values.get("group", "")
        groups, knobs = list[str](), list[Knob]()
        with suppress(InputError):
            groups = list(enemy_groups(scene, side))
            knobs = Balance(scene, "win", 0.5, side=side, group=group or None).levers.usual()
        names = dict.fromkeys(filter(None, [*groups, group]))
        self.group.offer([("Everyone, as placed", ""), *((name, name) for name in names)], group)
        self._grouped.setVisible(bool(names))
        offered = {knob.path: Pick(knob.title.replace("Skills, ", ""), "", knob.path) for knob in knobs}
        picks = [offered.get(path, Pick(path, "", path)) for path in self.values.get("vary", ())]
        self.vary.show_picks(picks, list(offered.values()), "The enemies' numbers, HP, skills and armor")

    def commands(self) -> list[Command]:
        return [Command("analyse.vary", MENU, "Change only…", self.vary.open, section=2), *super().commands()]

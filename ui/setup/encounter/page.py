"""The Encounter tab, which shows one of its four sections at a time."""

from __future__ import annotations

from functools import partial

from ui.setup.encounter.areas import AreaSection
from ui.setup.encounter.goals import GoalSection
from ui.setup.encounter.groups import GroupSection
from ui.setup.encounter.staging import StagingSection
from ui.setup.panels.page import WIDTH, Page, ProblemBar
from ui.setup.toolbox import Toolbox
from ui.widgets import Button, ScrollPanel, column, row

SECTIONS = ("Groups", "Areas", "Goals", "Staging")


class EncounterPage(Page):
    """It stays on show while fighters are selected, as they are what it works on."""

    def __init__(self, tools: Toolbox) -> None:
        super().__init__(tools.scene_editor)
        self._tools, self.shown = tools, SECTIONS[0]
        self.groups, self.areas = GroupSection(tools), AreaSection(tools)
        self.goals, self.staging = GoalSection(self.scene_editor), StagingSection(self.scene_editor)
        sections: list[GroupSection | AreaSection | GoalSection | StagingSection]
        sections = [self.groups, self.areas, self.goals, self.staging]
        self._sections = dict(zip(SECTIONS, sections, strict=True))
        self.buttons = {name: Button(name, partial(self.show_section, name), "flat") for name in SECTIONS}
        self.problem, scroller = ProblemBar(), ScrollPanel(WIDTH)
        scroller.body.setContentsMargins(12, 6, 12, 8)
        for name, section in self._sections.items():
            self.buttons[name].setCheckable(True)
            scroller.body.addWidget(section)
        scroller.body.addStretch(1)
        head = row(*self.buttons.values(), spacing=2)
        head.setContentsMargins(12, 8, 12, 0)
        self.setLayout(column(head, scroller, self.problem, spacing=2))

    def show_section(self, name: str) -> None:
        """Turn to one of `SECTIONS`."""
        if name != self.shown:
            self._tools.put_away("area")
            self._tools.put_away("entry")
        self.shown = name
        self.refresh()

    def refresh(self) -> None:
        for name, section in self._sections.items():
            self.buttons[name].setChecked(name == self.shown)
            section.setVisible(name == self.shown)
        section = self._sections[self.shown]
        section.refresh()
        self.problem.watch(section.form)

    def focus_form(self) -> None:
        self.buttons[self.shown].setFocus()

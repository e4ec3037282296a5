"""The Rules tab: every setting of the system, with its meaning and its default, and beside them the house rules."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from simulator.fight.system import System
from simulator.files.house_edits import lists_of
from simulator.schema import Data, Field, complete
from simulator.validation import clean
from simulator.wording import counted
from ui.forms import CheckedForm
from ui.forms.editors import link_tabs
from ui.forms.form import Form
from ui.setting_text import as_text, changed_settings
from ui.setup.panels.house_rules import HouseRulesPage
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Card, Label, ScrollPanel, clear_layout, column, row, set_role

_HALVES = ("Settings", "House rules")


class Setting(Card):
    """A row of the form, outlined and tagged while it differs from its default."""

    def __init__(self, line: QWidget, field: Field, reset: Button) -> None:
        super().__init__()
        self.reset, self.tag = reset, Label("changed", "tag")
        source = " · a ruling" if field.ruling else " · the game's rule" if field.game_rule else ""
        self.default = Label(f"Default: {as_text(field, field.default)}{source}", "detail", True)
        reset.setAccessibleName(f"Reset {field.label}")
        foot = row(self.default, self.tag, reset)
        foot.setStretch(0, 1)
        self.body.addWidget(line)
        self.body.addLayout(foot)

    def mark(self, changed: bool) -> None:
        """Show whether it is changed."""
        set_role(self, "best" if changed else "")
        self.tag.setVisible(changed)
        self.reset.setVisible(changed)


class RulesPage(Page):
    """The scene keeps only the settings that differ from their defaults."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self._system: System | None = None
        self.settings: dict[str, Setting] = {}
        self.summary, self.problem = Label(role="muted", wrap=True), ProblemBar()
        self.reset_all = Button("Reset all", self.reset)
        self.scroller = ScrollPanel(WIDTH)
        head = row(self.summary, self.reset_all)
        head.setStretch(0, 1)
        head.setContentsMargins(12, 8, 12, 0)
        self._stack, settings, self.house = QStackedWidget(), QWidget(), HouseRulesPage(scene_editor)
        settings.setLayout(column(head, self.scroller, self.problem, spacing=0))
        self._stack.addWidget(settings)
        self._stack.addWidget(self.house)
        self.halves = [Button(text, partial(self.show_half, n), "segment") for n, text in enumerate(_HALVES)]
        for button in self.halves:
            button.setCheckable(True)
        self.halves[0].setChecked(True)
        switch = row(*self.halves, spacing=4)
        switch.setContentsMargins(12, 8, 12, 4)
        self.setLayout(column(switch, self._stack, spacing=0))

    def show_half(self, place: int) -> None:
        """Show the settings, or at place 1 the house rules."""
        for n, button in enumerate(self.halves):
            button.setChecked(n == place)
        self._stack.setCurrentIndex(place)
        self.refresh()

    def focus_form(self) -> None:
        self.show_half(0)
        super().focus_form()

    def refresh(self) -> None:
        system, document = self.scene_editor.scene.system, self.scene_editor.document
        in_force = sum(entry.get("enabled", True) for entries in lists_of(document).values() for entry in entries)
        self.halves[1].setText(_HALVES[1] + (f" ({in_force})" if in_force else ""))
        if self._stack.currentWidget() is self.house:
            return
        if system is not self._system:
            self._build(system)
        changed = self._changed_now()
        self.form.follow(changed)
        for key, setting in self.settings.items():
            setting.mark(key in changed)
        state = f"{counted(len(changed), 'setting')} changed" if changed else "all at their defaults"
        self.summary.setText(f"{system.title} rules: {state}.")
        self.reset_all.setEnabled(bool(changed))

    def reset(self, field: Field | None = None) -> None:
        """Put one setting, or all, back to the default."""
        kept = {key: value for key, value in self._changed_now().items() if field and key != field.key}
        text = f"Reset {field.label if field else 'the rules'}"
        self.scene_editor.edit(text, lambda: {**self.scene_editor.document, "rules": kept})
        if self._system is not None:
            self.form.revert()

    def _changed_now(self) -> Data:
        return changed_settings(self.scene_editor.scene.system, self.scene_editor.document.get("rules", {}))

    def _build(self, system: System) -> None:
        self._system, self.settings = system, {}
        clear_layout(self.scroller.body)
        form = Form(system.settings, label_width=132, explain=True)
        form.body.setSpacing(6)
        for key, line in form.rows.items():
            self.settings[key] = Setting(line, line.field, Button("Reset", partial(self.reset, line.field), "chip"))
            form.body.addWidget(self.settings[key])
        self.form = CheckedForm(form, partial(_check, system))
        self.form.changed.connect(self._edited)
        self.problem.watch(self.form)
        self.scroller.body.addWidget(self.form)
        self.scroller.body.addWidget(
            Label("A ruling decides something that the game's text leaves open.", "detail", True)
        )
        self.scroller.body.addStretch(1)
        self.form.show()
        link_tabs(form)

    def _edited(self, settings: Data) -> None:
        before, scene_editor = self._changed_now(), self.scene_editor
        labels = (
            each.label for each in scene_editor.scene.system.settings if before.get(each.key) != settings.get(each.key)
        )
        text = f"Change {next(labels, 'the rules')}"
        apply_form(
            self.form, before, partial(scene_editor.workspace.edit, text, {**scene_editor.document, "rules": settings})
        )


def _check(system: System, draft: Data) -> tuple[Data, list[str]]:
    settings = clean(system.settings, draft)
    return changed_settings(system, settings), system.check_settings(complete(system.settings, settings))

"""Analyse mode: questions on the left, the board in the middle, and the answer on the right."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from simulator.analysis import Heat, Sample
from simulator.analysis.fit.fitting import FULL, NONE
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.files.lessons import plays_alike
from ui.analyse.asking import AskingPanel
from ui.analyse.commands import analyse_commands
from ui.analyse.exporting import Exporter
from ui.analyse.forms.compare import CompareForm
from ui.analyse.forms.gauntlet import GauntletForm
from ui.analyse.forms.next_point import NextPointForm
from ui.analyse.forms.rulings import RulingsForm
from ui.analyse.forms.run import RunForm
from ui.analyse.forms.stand import StandForm
from ui.analyse.forms.sweep import SweepForm
from ui.analyse.forms.variants import VariantCard
from ui.analyse.inquiry import Inquiry
from ui.analyse.parts import Link
from ui.analyse.results.panel import ResultPanel
from ui.analyse.shading import Shading
from ui.analyse.sheet import SheetPanel
from ui.analyse.tasks import BackgroundTask, Task, Workers
from ui.mode import Command, Mode
from ui.widgets import column
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.board.view import BoardView


class AnalyseMode(Mode):
    """Each question keeps its own results, and its run goes on while another question or mode is on show."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        run, compare = RunForm(workspace), CompareForm(workspace)
        self._rulings = RulingsForm(workspace, {"Which side wins": run, "Which build wins": compare})
        others = (NextPointForm(workspace), StandForm(workspace), SweepForm(workspace))
        forms = (run, compare, *others, self._rulings, GauntletForm(workspace))
        self.workers = Workers.of(workspace)
        self.inquiries = {form.key: Inquiry(form, workspace, self) for form in forms}
        self.inquiry = self.inquiries[run.key]
        """The question on show."""
        self.exporter = Exporter(workspace, self)
        self.shading = Shading(board, run, self.watch)
        self.left = self.asking = AskingPanel(forms, self.workers, self.run)
        self.results, self.sheet = ResultPanel(self.run), SheetPanel(partial(self._edit_sheet, None))
        self.right = QWidget()
        self.right.setLayout(column(self.results, self.sheet))
        self.sheet.hide()
        self._replay = Task(self)
        self._active = False
        self._opened = True
        self._stage = 0
        """Which of a result's heats is on the board."""
        self._connect(compare)

    def commands(self) -> list[Command]:
        return analyse_commands(self)

    def activate(self) -> None:
        self.board.set_tool(self.shading)
        self.board.set_scene(self.workspace.scene)
        self._active = True
        self._follow_scene()

    def deactivate(self) -> None:
        self._active = False
        self._replay.drop()
        self.shading.shade(None)
        self.board.set_selection(())

    def shut_down(self) -> None:
        for inquiry in self.inquiries.values():
            inquiry.shut_down()
        for task in (self._replay, self.exporter.task):
            task.shut_down()
        self.workers.close()

    def run(self, key: str) -> None:
        """Run one of its commands, for a button."""
        command = next(command for command in self.commands() if command.key == key)
        if command.enabled is None or command.enabled():
            command.run()

    def choose(self, key: str) -> None:
        """Show a question."""
        if self.inquiries[key] is not self.inquiry:
            self.inquiry, self._stage = self.inquiries[key], 0
            self._edit_sheet(None)
            self._show_all()

    def start(self) -> None:
        """Run the question on show."""
        self._edit_sheet(None)
        self._stage = 0
        self.inquiry.start(self.asking.seed.value(), FULL if self.asking.fit.isChecked() else NONE)

    def watch(self, sample: Sample) -> None:
        """Replay a counted fight, and show it in Fight mode from its start."""
        storage = getattr(self.board.window(), "storage", None)
        if storage is None or storage.confirm_leaving_fight():
            self.workspace.told.emit(f"Replaying fight {sample.index:,}. {sample.label}")
            self._replay.start(partial(_replay, sample))

    def export(self, suffix: str) -> None:
        """Write the result on show to a file."""
        if self.inquiry.shown is not None:
            self.exporter.export(self.inquiry.shown.result, suffix, self.results)

    def deeds(self) -> list[Link]:
        """What can be done with the result on show."""
        finding = self.inquiry.shown
        if finding is None or self.inquiry.running:
            return []
        stages = range(len(finding.result.heats))
        maps: list[Link] = [(f"Map of stage {n + 1}", partial(self._show_stage, n)) for n in stages if len(stages) > 1]
        return self.inquiry.form.deeds(finding.result, finding.request) + maps

    def _connect(self, compare: CompareForm) -> None:
        self.workspace.scene_changed.connect(self._follow_scene)
        self.workspace.opened.connect(self._forget_choices)
        self.workspace.edits.indexChanged.connect(self.commands_changed)
        self.asking.fit.toggled.connect(self.commands_changed)
        self.asking.questions.currentRowChanged.connect(self._choose_row)
        self.results.watch_requested.connect(self.watch)
        self.results.play.keep_requested.connect(lambda plays: self.inquiry.keep(plays))
        self._replay.progressed.connect(self._offer)
        self._replay.failed.connect(self.workspace.failed)
        self.exporter.task.finished.connect(self.commands_changed)
        compare.edit_requested.connect(self._edit_sheet)
        for inquiry in self.inquiries.values():
            inquiry.changed.connect(partial(self._follow_inquiry, inquiry))
            inquiry.settled.connect(self.commands_changed)
            inquiry.form.changed.connect(self._show_all)
            inquiry.form.rulings_requested.connect(self._try_rulings)

    def _choose_row(self, row: int) -> None:
        self.choose(list(self.inquiries)[row])

    def _try_rulings(self, key: str) -> None:
        self._rulings.subject.setCurrentIndex(self._rulings.subject.findData(key))
        self.choose(self._rulings.key)
        self.start()

    def _offer(self, session: Session) -> None:
        self.workspace.offer_fight(session)

    def _edit_sheet(self, card: VariantCard | None) -> None:
        before = self.sheet.card
        if before is not None and self.sheet.isAncestorOf(self.sheet.window().focusWidget() or self.board):
            before.edit.setFocus()  # Leaving a field finishes its edit.
        self.sheet.set_card(card)
        self.results.setHidden(card is not None)
        self.sheet.setHidden(card is None)
        if card is not None:
            self.sheet.done.setFocus()

    def _forget_choices(self) -> None:
        self._opened = True
        self._follow_scene()

    def _follow_scene(self) -> None:
        if self._active:
            opened, self._opened, self._active = self._opened, False, False  # The forms' signals wait for the last.
            try:
                for inquiry in self.inquiries.values():
                    inquiry.form.refresh(opened)
            finally:
                self._active = True
            self._show_all()

    def _follow_inquiry(self, inquiry: Inquiry) -> None:
        self.asking.show_progress(inquiry)
        if self._active and inquiry is self.inquiry:
            self.results.show_inquiry(inquiry, self.deeds())
            self._show_board()

    def _show_all(self) -> None:
        if self._active:
            self.shading.form = self.inquiry.form
            self.asking.show_form(self.inquiry.form)
            self._follow_inquiry(self.inquiry)
            self.commands_changed.emit()

    def _show_stage(self, stage: int) -> None:
        self._stage = stage
        self._show_board()

    def _show_board(self) -> None:
        """Shade the open scene, or the other map that a result is about. Stale shading stays only on its own map."""
        scene, finding, shown = self.workspace.scene, self.inquiry.shown, self.board.scene
        heats = finding.result.heats if finding else ()
        heat: Heat | None = heats[min(self._stage, len(heats) - 1)] if heats else None
        stale = finding is not None and self.inquiry.is_stale(finding)
        if heat is not None and stale and heat.document["map"] != scene.document["map"]:
            heat = None
        elif heat is not None and not stale and not plays_alike(heat.document, scene.document):
            scene = shown if shown and shown.document == heat.document else build_scene(heat.document)
        if scene is not shown:
            self.board.set_scene(scene)
        self.shading.own_map = scene is self.workspace.scene
        self.shading.shade(heat, stale)
        name = "" if heat else self.inquiry.form.fighter_name()  # A selected fighter's overlays would tint the shading.
        self.board.set_selection(id for id, entry in enumerate(scene.entries) if entry.name == name)


def _replay(sample: Sample, task: BackgroundTask) -> Iterator[Session]:
    session = sample.session()
    while session.step():
        if task.cancel.is_set():
            return
    session.seek(0)
    yield session

"""Analyse mode: questions on the left, the board in the middle, and the answer in a wide pane on the right."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import attrs
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from simulator.analysis import Heat, Sample
from simulator.analysis.questions import RULINGS
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.schema import Data
from simulator.validation import MAX_NAME
from ui.analyse.asking import AskingPanel
from ui.analyse.commands import analyse_commands
from ui.analyse.exporting import Exporter
from ui.analyse.forms.catalogue import make_forms
from ui.analyse.forms.compare import CompareForm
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

RULING_FIGHTS = 400
_STALE = "The scene or the study has changed since this result, so the study no longer repeats it."


class AnalyseMode(Mode):
    """Each question keeps its own results, and its run goes on while another question or mode is on show."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        self.workers = Workers.of(workspace)
        self.inquiries = {form.key: Inquiry(form, workspace, self) for form in make_forms(workspace)}
        self.inquiry = self.inquiries["run"]
        """The question on show."""
        self.exporter = Exporter(workspace, self)
        self.shading = Shading(board, self.inquiry.form, self.watch)
        self.left = self.asking = AskingPanel(list(self.inquiries.values()), self.workers, self.run)
        self.results, self.sheet = ResultPanel(self.run), SheetPanel(partial(self._edit_sheet, None))
        self.right = QWidget()
        self.right.setLayout(column(self.results, self.sheet))
        self.sheet.hide()
        self._replay = Task(self)
        self._active = False
        self._opened = True
        self._stage = 0
        """Which of a result's heats is on the board."""
        self._connect()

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
            self._edit_sheet(None)
            self.inquiry, self._stage = self.inquiries[key], 0
        self._follow_scene()

    def start(self) -> None:
        """Run the question on show."""
        self._edit_sheet(None)
        self._stage = 0
        self.inquiry.start()

    def watch(self, sample: Sample) -> None:
        """Replay a counted fight, and show it in Fight mode from its start."""
        if self.may_leave_fight():
            self.workspace.told.emit(f"Replaying fight {sample.index:,}. {sample.label}")
            self._replay.start(partial(_replay, sample))

    def export(self, suffix: str) -> None:
        """Write the result on show to a file."""
        inquiry, finding = self.inquiry, self.inquiry.shown
        if finding is None:
            return
        result, study = finding.result, finding.study if inquiry.is_stale(finding) else inquiry.study
        if study is None:
            result = attrs.evolve(result, warnings=(_STALE, *result.warnings))
        self.exporter.export(result, suffix, self.results, inquiry.command(), study)

    def deeds(self) -> list[Link]:
        """What can be done with the result on show."""
        finding = self.inquiry.shown
        if finding is None or self.inquiry.running:
            return []
        stages = range(len(finding.result.heats))
        maps: list[Link] = [(f"Map of stage {n + 1}", partial(self._show_stage, n)) for n in stages if len(stages) > 1]
        return self.inquiry.form.deeds(finding.result) + maps

    def _connect(self) -> None:
        self.workspace.scene_changed.connect(self._follow_scene)
        self.workspace.studies_changed.connect(self._follow_scene)
        self.workspace.opened.connect(self._start_afresh)
        self.workspace.edits.indexChanged.connect(self.commands_changed)
        self.asking.chosen.connect(self.choose)
        self.results.watch_requested.connect(self.watch)
        self.results.play.keep_requested.connect(lambda plays: self.inquiry.keep(plays))
        self._replay.progressed.connect(self._offer)
        self._replay.failed.connect(self.workspace.failed)
        self.exporter.task.finished.connect(self.commands_changed)
        for inquiry in self.inquiries.values():
            inquiry.changed.connect(partial(self._follow_inquiry, inquiry))
            inquiry.settled.connect(self._show_all)
            inquiry.form.changed.connect(self._show_all)
            inquiry.form.rulings_requested.connect(self._try_rulings)
            if isinstance(inquiry.form, CompareForm):
                inquiry.form.edit_requested.connect(self._edit_sheet)

    def _try_rulings(self) -> None:
        """Check the verdict on show, in a study of its own."""
        name, sweep = self.inquiry.name, self.inquiries["sweep"]
        fit = {key: value for key, value in self.inquiry.form.values.items() if key in ("fit", "seed")}
        self.choose("sweep")
        sweep.cancel()
        if sweep.running:
            self.workspace.told.emit("The sweep that was running has been stopped. Try again once it is saved.")
            return
        if known := next((key for key, each in sweep.saved().items() if each.get("verdict_of") == name), ""):
            sweep.choose(known)
        else:
            values = {"path": RULINGS, "verdict_of": name, "fights": RULING_FIGHTS, **fit}
            sweep.duplicate(values, f"Rulings: {name}"[:MAX_NAME])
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

    def _start_afresh(self) -> None:
        self._opened = True
        self._follow_scene()

    def _follow_scene(self) -> None:
        """A scene that has just been opened shows its last study. A lone character starts on its builds."""
        if not self._active:
            return
        if self._opened:
            self._opened, scene = False, self.workspace.scene
            asked = [each["question"] for each in self.workspace.studies if each["question"] in self.inquiries]
            self.inquiry = self.inquiries[asked[-1] if asked else "builds" if len(scene.sides) == 1 else "run"]
        self.inquiry.follow()
        self._show_all()

    def _follow_inquiry(self, inquiry: Inquiry) -> None:
        if self._active and inquiry is self.inquiry:
            self.results.show_inquiry(inquiry, self.deeds())
            self._show_board()

    def _show_all(self) -> None:
        if self._active:
            form = self.shading.form = self.inquiry.form
            self.asking.show_inquiry(self.inquiry)
            self._follow_inquiry(self.inquiry)
            if (arrangement := "" if form.question.on_map else form.arrangement) != self.arrangement:
                self.arrangement = arrangement
                self.rearranged.emit()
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
        elif heat is not None and not stale and not _same_place(heat.document, scene.document):
            scene = shown if shown and shown.document == heat.document else build_scene(heat.document)
        if shown is None or scene.rules is not shown.rules:
            self.board.set_scene(scene)
        self.shading.own_map = scene is self.workspace.scene
        self.shading.shade(heat, stale)
        name = "" if heat else self.inquiry.form.fighter_name()  # A selected fighter's overlays would tint the shading.
        self.board.set_selection(id for id, entry in enumerate(scene.entries) if entry.name == name)


def _same_place(one: Data, other: Data) -> bool:
    return all(one[key] == other[key] for key in ("map", "fighters"))


def _replay(sample: Sample, task: BackgroundTask) -> Iterator[Session]:
    session = sample.session()
    while session.step():
        if task.cancel.is_set():
            return
    session.seek(0)
    yield session

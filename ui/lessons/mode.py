"""Lessons mode: it plays the open scene's lessons on the board, and edits them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRectF
from PySide6.QtWidgets import QWidget

from simulator.fight.session import Session
from simulator.fight.state import Fight
from simulator.files.lesson_steps import Step, stage
from ui.board.animation import lead_in
from ui.board.event_marks import event_marks
from ui.board.overlays import overlay_marks, tell_apart
from ui.board.position import Position
from ui.board.view import BoardView
from ui.fight.bridge import fresh_seed, players_of
from ui.lessons.editor import LessonEditor
from ui.lessons.panels import ReadingPanel, WritingPanel
from ui.lessons.tool import StepTool
from ui.mode import Command, Mode
from ui.setup.panels.annotation_bar import AnnotationBar
from ui.widgets import column
from ui.workspace import Workspace

_SEEDS_TRIED = 60


class LessonMode(Mode):
    """It asks `may_leave_fight` before a step's position takes the place of the fight."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        self.editor = editor = LessonEditor(workspace)
        self.editing = self._active = False
        self._layers = 0
        self._overlays_before: list[str] = []
        """The live overlays that were on in the last mode. A step brings its own."""
        self.right = self.reading = ReadingPanel(editor, self.run)
        self.writing = WritingPanel(editor, self.run)
        self.tool = StepTool(board, editor, self.writing.pick)
        self.bar, self._below = AnnotationBar(self.tool), QWidget()
        self._below.setLayout(column(self.bar, margin=8))
        self.reading.lessons.activated.connect(lambda lesson: self.go(0, lesson))
        self.writing.step_chosen.connect(self.go)
        workspace.scene_changed.connect(self._show)
        workspace.opened.connect(self._opened)
        workspace.history_changed.connect(self.commands_changed)

    def commands(self) -> list[Command]:
        editor, edits = self.editor, self.workspace.edits

        def entry(
            key: str, label: str, run: Callable[[], object], keys: str = "", on: bool = True, section: int = 0
        ) -> Command:
            def kept_first() -> None:
                self.writing.keep()
                run()

            enabled = on and (bool(editor.lessons) or key == "new")
            checked = (lambda: self.editing) if key == "edit" else None
            return Command(f"lesson.{key}", "Lesson", label, kept_first, keys, lambda: enabled, checked, section)

        first, last = editor.place == 0, editor.place >= len(editor.steps) - 1
        return [
            Command("lesson.undo", "Edit", f"Undo {edits.undoText()}".strip(), edits.undo, "Ctrl+Z", edits.canUndo),
            Command(
                "lesson.redo",
                "Edit",
                f"Redo {edits.redoText()}".strip(),
                edits.redo,
                "Ctrl+Y; Ctrl+Shift+Z",
                edits.canRedo,
            ),
            entry("next", "Next step", lambda: self.go(editor.place + 1), "N; PgDown", not last),
            entry("back", "Previous step", lambda: self.go(editor.place - 1), "B; PgUp", not first),
            entry("try", "Try it yourself", self.hand_over, "Ctrl+Return"),
            entry("edit", "Edit the lesson", lambda: self.set_editing(not self.editing), section=1),
            entry("add_step", "Add a step after this one", editor.add_step, section=1),
            entry("earlier", "Move the step earlier", partial(editor.move_step, -1), on=not first, section=1),
            entry("later", "Move the step later", partial(editor.move_step, 1), on=not last, section=1),
            entry("delete_step", "Delete the step", editor.delete_step, section=1),
            entry("new", "New lesson", self._begin, section=2),
            entry("delete", "Delete the lesson", editor.delete_lesson, section=2),
            entry("export", "Export the lesson…", self._export, section=2),
        ]

    def run(self, key: str) -> None:
        """Run one of its commands, for a button."""
        next(command for command in self.commands() if command.key == key).run()

    def activate(self) -> None:
        self._active = True
        if overlays := self.board.overlays:
            self._overlays_before = [each.key for each in overlays.declared if overlays.is_on(each.key)]
            for key in self._overlays_before:
                overlays.set_on(key, False)
        self.board.set_selection(())
        steps = self.editor.steps
        self.set_editing(self.editing or not all(each.get("text") or each.get("title") for each in steps))
        self._look_at_frame()

    def deactivate(self) -> None:
        self.writing.keep()
        self._active = False
        self.tool.take("")
        for layer in range(self._layers):
            self.board.set_marks(f"lesson:{layer}", ())
        if overlays := self.board.overlays:
            for key in self._overlays_before:
                overlays.set_on(key, True)

    def go(self, place: int, lesson: int | None = None) -> None:
        """Show another step. The way to the next one is animated."""
        self.writing.keep()
        onward = lesson is None and place == self.editor.place + 1
        self.tool.take("")
        self.editor.go(place, lesson)
        self._show(animated=onward)
        self._look_at_frame()

    def set_editing(self, on: bool) -> None:
        """Bring out the panels and the tool that edit the lesson, or put them away."""
        self.editing = on and bool(self.editor.lessons)
        self.left, self.below = (self.writing, self._below) if self.editing else (None, None)
        self.tool.take("")
        self.board.set_tool(self.tool if self.editing else None)
        self.panels_changed.emit()
        self._show()

    def hand_over(self) -> None:
        """Begin a fight from the step's position, in which the user plays the players' side."""
        scene = self.workspace.scene
        if len(scene.sides) < 2:
            self.workspace.told.emit("A fight needs at least two sides.")
        elif self.may_leave_fight():
            session = self._session(self._step().fight)
            self.workspace.offer_fight(session)
            self.workspace.told.emit("Over to you. Click Lessons to go back.")

    def _session(self, position: Fight) -> Session:
        """If the fight has not begun, its dice are such that the first of the user's fighters leads."""
        scene = self.workspace.scene
        for _ in range(_SEEDS_TRIED):
            start = position.copy()
            start.seed = fresh_seed()
            session = Session(scene, humans=players_of(scene), start=start)
            if position.actor >= 0 or not session.step() or session.fight.actor == min(session.humans):
                break
        return session

    def _step(self) -> Step:
        return stage(self.workspace.scene, self.editor.step)

    def _show(self, _scene: object = None, animated: bool = False) -> None:
        if not self._active:
            return
        if self.editing and not self.editor.lessons:
            self.set_editing(False)
            return
        board, step = self.board, self._step()
        self.tool.cancel()
        if board.scene is not self.workspace.scene:
            board.set_scene(self.workspace.scene)
        board.set_annotations(step.annotations)
        board.set_fight(step.fight, lead_in(board.position, Position(step.fight), step.events) if animated else ())
        layers = [overlay_marks(step.fight, *each) for each in step.overlays]
        tell_apart(step.fight, layers, step.overlays)
        layers += event_marks(step.fight, step.events)
        for n in range(max(self._layers, len(layers))):
            board.set_marks(f"lesson:{n}", layers[n] if n < len(layers) else ())
        self._layers = len(layers)
        self.reading.show_step(step, board.annotations.callouts() if board.annotations else [], self.editing)
        if self.editing:
            self.writing.show_step(step)
            self.bar.refresh()
        self.commands_changed.emit()

    def _look_at_frame(self) -> None:
        """On a map that has been zoomed in on, bring the step's crop frame into view."""
        frame, camera = self.board.annotations.frame if self.board.annotations else None, self.board.camera
        if frame is not None and not camera.fitted and not camera.shows(QRectF(frame)):
            camera.look_at(QRectF(frame))

    def _begin(self) -> None:
        if self.editor.add_lesson():
            self.set_editing(True)
            self.writing.name.setFocus()
            self.writing.name.selectAll()

    def _export(self) -> None:
        from ui.export.dialog import ExportDialog

        ExportDialog(self.workspace, self.board, "lesson", self.board.window()).open()

    def _opened(self) -> None:
        self.editing = False
        if self._active and self.editor.lessons:
            self.set_editing(False)
        elif self._active:
            self.workspace.mode_requested.emit("fight")

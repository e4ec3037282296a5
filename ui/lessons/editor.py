"""Edits of the open scene's lessons. Each is one step of the scene's history."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

from simulator.errors import InputError
from simulator.fight.log import log_entries, step_start
from simulator.fight.system import Overlay
from simulator.files.lesson_steps import record, stage
from simulator.files.lessons import MAX_STEP_WORDS
from simulator.schema import Data
from simulator.validation import fold
from simulator.wording import shortened
from ui.board.view import BoardView
from ui.export.form import board_request
from ui.workspace import Workspace


class LessonEditor:
    """Works on the workspace's present lesson and step. A refused edit is explained, and returns False."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def lessons(self) -> list[Data]:
        """All of the scene's."""
        return list(self.workspace.scene.document.get("lessons", ()))

    @property
    def number(self) -> int:
        """The place of the present lesson."""
        return max(0, min(self.workspace.lesson, len(self.lessons) - 1))

    @property
    def steps(self) -> list[Data]:
        """Those of the present lesson; none if there is no lesson."""
        return list(self.lessons[self.number]["steps"]) if self.lessons else []

    @property
    def place(self) -> int:
        """The place of the present step."""
        return max(0, min(self.workspace.lesson_step, len(self.steps) - 1))

    @property
    def step(self) -> Data:
        """The present step."""
        return self.steps[self.place] if self.steps else {}

    def go(self, place: int, lesson: int | None = None) -> None:
        """Make another step the present one."""
        self.workspace.lesson_step, self.workspace.lesson = place, self.number if lesson is None else lesson

    def add_lesson(self, step: Data | None = None) -> bool:
        """Begin a lesson, by default at the scene's starting position."""
        taken = {fold(each["name"]) for each in self.lessons}
        name = next(name for n in count(len(taken) + 1) if fold(name := f"Lesson {n}") not in taken)
        lesson = {"name": name, "steps": [step or record(self.workspace.scene.start())]}
        return self._write("Add a lesson", [*self.lessons, lesson], 0, len(self.lessons))

    def rename(self, name: str) -> bool:
        """Name the present lesson."""
        return self._change_lesson("Rename the lesson", {"name": name}, self.place)

    def delete_lesson(self) -> bool:
        """Delete the present lesson."""
        return self._write("Delete the lesson", [each for n, each in enumerate(self.lessons) if n != self.number], 0)

    def add_board(self, board: BoardView) -> None:
        """Add the position on the board, with its overlays and annotations. A moment of a fight brings its log."""
        shown, session = board_request(board), self.workspace.session
        step = record(shown.fight)
        if session is not None and session.fight is shown.fight:
            moments, start = session.moments[: session.index + 1], step_start(session.moments, session.index)
            told = [each for each in log_entries(moments, start) if not each.head.upkeep]
            step = record(shown.fight, [event for each in told for event in each.events])
            step["text"] = shortened(" ".join(each.summary for each in told), MAX_STEP_WORDS)
        step["overlays"] = [f"{each.key}:{shown.scene.entries[id].name}" for each, id in shown.overlays]
        step["annotations"] = list(shown.annotations or ())
        steps = [*self.steps, step]
        if (
            self._change_lesson("Add a step", {"steps": steps}, len(steps) - 1)
            if self.lessons
            else self.add_lesson(step)
        ):
            name = self.lessons[self.number]["name"]
            self.workspace.told.emit(f"Added step {len(steps)} to “{name}”. Click Lessons to give it words.")

    def add_step(self) -> bool:
        """Follow the present step with one that has the same position and overlays."""
        steps, place = self.steps, self.place + 1
        new = {key: value for key, value in self.step.items() if key not in ("title", "text", "annotations", "events")}
        return self._change_lesson("Add a step", {"steps": [*steps[:place], new, *steps[place:]]}, place)

    def delete_step(self) -> bool:
        """Delete the present step, and with the only one its lesson."""
        steps = [each for n, each in enumerate(self.steps) if n != self.place]
        return self._change_lesson("Delete the step", {"steps": steps}, self.place) if steps else self.delete_lesson()

    def move_step(self, by: int) -> bool:
        """Make the present step earlier or later."""
        steps = self.steps
        steps.insert(self.place + by, steps.pop(self.place))
        return self._change_lesson("Move the step", {"steps": steps}, self.place + by)

    def change_step(self, text: str, changes: Data) -> bool:
        """Replace keys of the present step."""
        steps = self.steps
        steps[self.place] = self.step | changes
        return self._change_lesson(text, {"steps": steps}, self.place)

    def set_overlays(self, overlays: Iterable[tuple[Overlay, int]]) -> bool:
        """Replace the present step's overlays."""
        names = [f"{each.key}:{self.workspace.scene.entries[id].name}" for each, id in overlays]
        return self.change_step("Change the step's overlays", {"overlays": names})

    def move_fighter(self, id: int, at: list[int]) -> bool:
        """Put a fighter on another cell in the present step. The blows and moves that it had a part in go."""
        scene, name = self.workspace.scene, self.workspace.scene.entries[id].name
        listed = self.step.get("fighters", [])
        own = next((each for each in listed if fold(each["name"]) == fold(name)), {"name": name})
        fighters = [each | {"at": at} if each is own else each for each in listed]
        fighters += [own | {"at": at}] * (own not in listed)
        events = [each for each in self.step.get("events", ()) if name not in (each["who"], each.get("target"))]
        changes = {"fighters": fighters, "events": events}
        if set(stage(scene, self.step | {"fighters": fighters}).warnings) - set(stage(scene, self.step).warnings):
            self.workspace.told.emit(f"{name} has no room there.")
            return False
        return self.change_step(f"Move {name} in the step", changes)

    def _change_lesson(self, text: str, changes: Data, place: int) -> bool:
        return self._write(
            text, [each | changes if n == self.number else each for n, each in enumerate(self.lessons)], place
        )

    def _write(self, text: str, lessons: list[Data], place: int, lesson: int | None = None) -> bool:
        before = self.place, self.number
        self.go(place, lesson)
        try:
            self.workspace.edit(text, self.workspace.scene.document | {"lessons": lessons})
        except InputError as error:
            self.go(*before)
            self.workspace.told.emit(f"Not done: {error.cause}.")
            return False
        return True

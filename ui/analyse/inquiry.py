"""One question's state: which of its saved studies is on show, its run in progress, and its latest two results."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from contextlib import suppress

import attrs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit

from simulator.analysis import Play, Result
from simulator.analysis.batch import with_lines
from simulator.analysis.opponents import Opponents
from simulator.analysis.questions import QUESTIONS
from simulator.analysis.saved_results import unpack_result
from simulator.analysis.saved_studies import basis_of, clean_settings, last_result, make_study, saved_result
from simulator.analysis.scenes import in_place_of
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.placing import unique_names
from simulator.schema import Data
from simulator.validation import fold
from simulator.wording import capitalised, listed, words
from ui.analyse.forms.base import Form
from ui.analyse.tasks import Task, Workers
from ui.workspace import Workspace


@attrs.frozen(eq=False)
class Finding:
    """A result, and what it was made from."""

    result: Result
    basis: str
    study: Data | None
    """As it was asked; None if the result was read from the scene."""


class Inquiry(QObject):
    """Saves each edit of its form, and each result, in the scene as a step of its history.

    The latest result becomes the previous one only once a new run has counted a fight.
    """

    changed = Signal()
    settled = Signal()
    """A run has begun or ended, or another study is on show."""

    def __init__(self, form: Form, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.form = form
        self.name = ""
        """Of the study on show. It is in the scene once it has been edited or run."""
        self.latest: Finding | None = None
        self.previous: Finding | None = None
        self.showing_previous = False
        self.live: Result | None = None
        """The last word from the run in progress."""
        self.error = ""
        self._workspace = workspace
        self._asked: tuple[str, Data] | None = None
        self._basis = ""
        self._kept: Data = {}
        """The study's `result` table, as `latest` has it."""
        self._unreadable = ""
        self._saving = False
        self._runs = 0
        workspace.opened.connect(self._forget)
        form.edited.connect(self._save_edit)
        self._task = Task(self)
        self._task.progressed.connect(self._progress)
        self._task.failed.connect(self._fail)
        self._task.finished.connect(self._finish)

    @property
    def running(self) -> bool:
        """Whether a run is in progress."""
        return self._task.running

    @property
    def shown(self) -> Finding | None:
        """The finding on show."""
        return self.previous if self.showing_previous else self.latest

    @property
    def problem(self) -> str:
        """Why the last run failed, or why the saved study cannot be shown."""
        return self.error or self._unreadable

    @property
    def study(self) -> Data:
        """The study as the form has it."""
        return {"name": self.name, "question": self.form.key, **self.form.values}

    def saved(self) -> dict[str, Data]:
        """The scene's studies of this question, by name."""
        return {each["name"]: each for each in self._workspace.studies if fold(each["question"]) == fold(self.form.key)}

    def is_stale(self, finding: Finding) -> bool:
        """Whether the scene or the study has changed since a finding was made."""
        self._basis = self._basis or basis_of(self._workspace.scene.document, self.study, self._workspace.folder)
        return finding.basis != self._basis

    def command(self) -> str:
        """The command that runs this study."""
        path = self._workspace.path
        return shlex.join(["meleelab", "study", path.name if path else "SCENE.toml", self.name])

    # Following the scene

    def follow(self) -> None:
        """Show the study as the scene now has it, or else the question's last study, or else a new one."""
        if self._saving:
            return
        saved, scene = self.saved(), self._workspace.scene
        if self.name not in saved and not self.running:
            self.name = next(reversed(saved), "") or self._free_name(capitalised(words(self.form.key)))
        study, self._unreadable, self._basis, values = saved.get(self.name, {}), "", "", None
        try:
            values = clean_settings(scene.system, study) if study else None
            if not self.running and (kept := last_result(study)) != self._kept:
                self.latest, self.previous, self.showing_previous, self._kept = None, None, False, {}
                if kept:
                    self.latest = Finding(unpack_result(kept["packed"], scene.document), kept["basis"], None)
                self._kept = kept
        except InputError as error:
            self._unreadable = f"The study “{self.name}”: {error}"
        self.form.show_values(self.form.first_values(self._known_opponents()) if values is None else values)

    def _known_opponents(self) -> Opponents | None:
        for study in reversed(self._workspace.studies):
            if study["question"] in QUESTIONS and QUESTIONS[study["question"]].of_builds:
                with suppress(InputError):
                    return Opponents.of(clean_settings(self._workspace.scene.system, study))
        return None

    def _forget(self) -> None:
        self._task.drop()
        self.name, self.error, self.live, self._asked, self._kept = "", "", None, None, {}
        self.latest, self.previous, self.showing_previous = None, None, False
        self.follow()
        self._settle()

    # Saved studies

    def choose(self, name: str) -> None:
        """Show another of the question's studies."""
        self.name, self.error = name, ""
        self.follow()
        self._settle()

    def duplicate(self, values: Data | None = None, name: str = "") -> None:
        """Begin a further study, with other `values` or as a copy of this one."""
        if values is None:
            self._save_settings("")
        name = self._free_name(name or self.name)
        study = {"name": name, "question": self.form.key, **(self.form.values if values is None else values)}
        self._write(f"Add the study “{name}”", [*self._workspace.studies, study])
        self.choose(name)

    def rename(self, name: str) -> None:
        """Give the study another name, unless that is taken."""
        old, name = self.name, " ".join(name.split())
        if name and name != old:
            self._save_settings(f"rename {old}")
            studies = [
                {key: name if key in ("name", "verdict_of") and value == old else value for key, value in each.items()}
                for each in self._workspace.studies
            ]
            if self._write(f"Rename the study “{old}”", studies, f"rename {old}"):
                self.name = name
        self.choose(self.name)

    def remove(self) -> None:
        """Take the study out of the scene."""
        self._write(f"Remove the study “{self.name}”", [s for s in self._workspace.studies if s["name"] != self.name])
        self.choose("")

    def _free_name(self, wanted: str) -> str:
        return unique_names([wanted], [each["name"] for each in self._workspace.studies])[0]

    def _save_edit(self, keys: str) -> None:
        """What is typed into one field is one step."""
        field = self.form.window().focusWidget()
        typing = isinstance(field, QLineEdit | QAbstractSpinBox) and QApplication.activePopupWidget() is None
        self._save_settings(f"{self.name}: {keys} in {id(field)}" * typing)
        self.changed.emit()

    def _save_settings(self, merge: str) -> None:
        old = self.saved().get(self.name, {})
        self._put(f"Change the study “{self.name}”", self.study | {k: old[k] for k in ("result",) if k in old}, merge)

    def _put(self, text: str, study: Data, merge: str) -> bool:
        studies = self._workspace.studies
        if study["name"] not in self.saved():
            self.name = study["name"] = self._free_name(study["name"])
            return self._write(text, [*studies, study], merge)
        return self._write(text, [study if each["name"] == study["name"] else each for each in studies], merge)

    def _write(self, text: str, studies: list[Data], merge: str = "") -> bool:
        self._saving, self._basis = True, ""
        try:
            self._workspace.edit_studies(text, studies, merge)
        except InputError as error:
            self._workspace.failed.emit(f"{text}: {error.cause}.")
            return False
        finally:
            self._saving = False
        self._unreadable = ""
        return True

    # Fitted plans

    def keepable(self) -> list[Play]:
        """The fitted plays on show whose fighters are in the open scene, with the sheets and plans that they had."""
        if self.shown is None or self.running:
            return []
        now = {fighter["name"]: fighter for fighter in self._workspace.scene.document["fighters"]}
        fitted = [play for play in self.shown.result.plays if play.fitted and play.name in now]
        return [play for play in fitted if in_place_of(now[play.name], play.fighter) == now[play.name]]

    def keep(self, plays: Sequence[Play]) -> None:
        """Add fitted lines to their fighters' plans, as one step of the scene's history. A fighter's first counts."""
        lines, document = {play.name: play.fitted for play in reversed(plays)}, self._workspace.scene.document
        fighters = [with_lines(each, lines.get(each["name"], ())) for each in document["fighters"]]
        text = f"Keep the fitted plan of {listed(reversed(lines), 3)}"
        self._workspace.edit(text, {**document, "fighters": fighters})
        self._workspace.told.emit(f"{text}: done. Edit > Undo takes it back.")

    # Running

    def start(self) -> None:
        """Ask the form's question. A run in progress gives way."""
        self.error, self.live, self.showing_previous = "", None, False
        self._runs += 1
        self._save_settings(f"run {self.form.key} {self._runs}")
        document, study, folder = self._workspace.scene.document, self.study, self._workspace.folder
        self._asked = basis_of(document, study, folder), study
        # The study builds its own copy of the scene, as a scene's caches serve one thread.
        self._task.start(Workers.of(self._workspace).playing(lambda: make_study(build_scene(document), study, folder)))
        self._settle()

    def cancel(self) -> None:
        """Stop, keeping what has been counted."""
        self._task.cancel()

    def show_previous(self, on: bool) -> None:
        """Switch between the two results."""
        self.showing_previous = on and self.previous is not None
        self._settle()

    def shut_down(self) -> None:
        """Stop for good."""
        self._task.shut_down()

    def _progress(self, result: Result) -> None:
        self.live = result
        if result.fights and self._asked is not None:
            if self.latest is not None and self.latest.study is not self._asked[1]:
                self.previous = self.latest
            self.latest = Finding(result, *self._asked)
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.error = message

    def _finish(self) -> None:
        latest, asked, self._asked = self.latest, self._asked, None
        if latest is not None and asked is not None and latest.study is asked[1]:
            kept, study = saved_result(latest.result, latest.basis), self.saved().get(self.name, asked[1])
            if self._put(
                f"Run the study “{self.name}”", {**study, "result": kept}, f"run {self.form.key} {self._runs}"
            ):
                self._kept = kept
        self._settle()

    def _settle(self) -> None:
        self.changed.emit()
        self.settled.emit()

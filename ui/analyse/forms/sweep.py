"""What if a value were different? A sweep of one setting, sheet value or number of copies, or of every ruling."""

from __future__ import annotations

from contextlib import suppress

from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.analysis import Knob, groups, knobs
from simulator.analysis.opponents import Opponents, bouts, party_leader
from simulator.analysis.questions import RULINGS, Question
from simulator.analysis.scenes import fighter_of
from simulator.analysis.varying import MAX_VALUES
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data, Kind
from simulator.wording import capitalised, listed
from ui.analyse.forms.base import Form
from ui.analyse.forms.second_value import SecondValue
from ui.analyse.parts import Choice, labelled
from ui.widgets import Label, column, set_role, tip
from ui.workspace import Workspace


class SweepForm(Form):
    """Whose value, which one, and the values to try; or whose verdict to try under the other rulings."""

    own_fields = ("path", "values", "verdict_of", "by", "by_values")

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.group, self.knob, self.verdict = Choice("Whose value"), Choice("Value to vary"), Choice("Verdict")
        self.typed = QLineEdit()
        self.typed.setAccessibleName("Values to try")
        self.typed.setToolTip(tip("Values with commas between them, or a range: 3..8, or 10 to 20 by 5"))
        self.note = Label(role="muted", wrap=True)
        self.second = SecondValue()
        self._one, self._every = QWidget(), QWidget()
        self._one.setLayout(column(labelled("Vary", self.knob), labelled("Values", self.typed)))
        self._every.setLayout(labelled("Verdict", self.verdict))
        self.body.addLayout(column(labelled("In", self.group), self._one, self._every, self.note, self.second))
        self.second.edited.connect(lambda changes: self.set(**changes))
        self.group.currentIndexChanged.connect(lambda: self._choose_group(self.group.currentData()))
        self.knob.currentIndexChanged.connect(lambda: self.set(path=self.knob.currentData(), values=None))
        self.verdict.currentIndexChanged.connect(lambda: self.set(verdict_of=self.verdict.currentData() or None))
        self.typed.textEdited.connect(lambda text: self.set(values=text.strip() or None))

    def first_values(self, known: Opponents | None) -> Data:
        """The HP of the toughest enemy."""
        values = super().first_values(known)
        scene, path = self._staged(values), RULINGS
        if len(scene.sides) > 1:
            party = scene.rules.seats[fighter_of(scene, party_leader(scene))].side
            boss = max((each for each in scene.start().fighters if each.side != party), key=lambda each: each.max_hp)
            path = _usual(knobs(scene, f"fighters.{boss.name}"))
        return values | {"path": path}

    def refresh(self) -> None:
        scene, path = self._staged(self.values), self.values.get("path", RULINGS)
        roots = groups(scene)
        root = max((each for each in roots if path.startswith(f"{each}.")), key=len, default=RULINGS)
        self.group.offer([*((label, each) for each, label in roots.items()), ("Every ruling", RULINGS)], root)
        self._one.setHidden(path == RULINGS)
        self.second.setHidden(path == RULINGS)
        self.second.show_values(scene, self.values)
        self._every.setVisible(path == RULINGS)
        self.opponents.setHidden(path == RULINGS and "verdict_of" in self.values)
        own = knobs(scene, root) if root != RULINGS else []
        knob, problem = next((each for each in own if each.path == path), None), ""
        if path == RULINGS:
            named = [each["name"] for each in self.workspace.studies if each["question"] in ("builds", "run")]
            options = [("Which side wins", ""), *((f"That of “{name}”", name) for name in named)]
            self.verdict.offer(options, self.values.get("verdict_of", ""))
            tried = [field.label for field in scene.system.settings if field.tried]
            about = f"Tries the other values of: {listed(tried)}." if tried else "This system has no rulings."
        else:
            self.knob.offer([*[(path, path)] * (knob is None), *((each.label, each.path) for each in own)], path)
            about, problem = self._show_values(knob) if knob else ("", "The scene no longer has this value.")
        self.note.say(problem or about)
        set_role(self.note, "danger" if problem else "muted")
        set_role(self.typed, "danger" if problem else "")

    def choose_fighter(self, name: str) -> None:
        if self.group.findData(f"fighters.{name}") >= 0:
            self._choose_group(f"fighters.{name}")

    def _staged(self, values: Data) -> Scene:
        """The scene that will be played, or else the open one."""
        scene = self.workspace.scene
        with suppress(InputError):
            return bouts(scene, party_leader(scene, values.get("side")), Opponents.of(values))[0].scene
        return scene

    def _choose_group(self, root: str) -> None:
        path = root if root == RULINGS else _usual(knobs(self._staged(self.values), root))
        self.set(path=path, values=None, verdict_of=None)

    def _show_values(self, knob: Knob) -> tuple[str, str]:
        """What to say of the knob, and what is wrong with the typed values."""
        numeric, typed = knob.field.kind in (Kind.INT, Kind.NUMBER), self.values.get("values", "")
        suggested = (f"{each:g}" if numeric else knob.text(each) for each in knob.suggested()[:MAX_VALUES])
        self.typed.setPlaceholderText(", ".join(suggested))
        if self.typed.text().strip() != typed:
            self.typed.setText(typed)
        now = "" if knob.value is None else f"Now: {knob.text(knob.value)}."
        about = f"{knob.field.help} {now}".strip()
        try:
            knob.parse(typed)
        except InputError as error:
            return about, capitalised(error.cause)
        return about, ""


def _usual(own: list[Knob]) -> str:
    """The path that is most often asked about: a fighter's HP, or a rule's measure."""
    wanted = (each for each in own if each.keys in (("hp",), ("wounds",)) or (each.field.unit and not each.ids))
    return next(wanted, own[0]).path

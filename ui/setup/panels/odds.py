"""The odds of the sheet that is being edited against a chosen foe."""

from __future__ import annotations

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.fight.display import Odds
from simulator.schema import Data
from simulator.wording import words
from ui.forms.inputs import Picker
from ui.setup.duel import attack_odds, reaction_field
from ui.setup.scene_editor import SceneEditor
from ui.setup.stock import shipped_fighters
from ui.storage.folders import settings
from ui.widgets import Card, DamageHistogram, FoldButton, Label, column, row, tip

_TYPING_MS = 200
_FOLDED = "setup/odds_folded"


class _Half(QWidget):
    """One of the two attacks."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.figures, self.damage, self.refusal = Label(role="small"), DamageHistogram(), Label("", "detail", True)
        self.figures.setMinimumWidth(1)
        self.setLayout(column(Label(title, "tag"), self.figures, self.damage, self.refusal, None, spacing=2))

    def show_odds(self, odds: Odds | str) -> None:
        shown = odds if isinstance(odds, Odds) else Odds()
        texts = [f"{name} {value}" for name, value in shown.figures]
        self.figures.say("\n".join(filter(None, ["  ".join(texts[:2]), *texts[2:4]])))
        self.damage.set_damage(shown.damage, shown.lethal)
        self.damage.setVisible(bool(self.damage.bars))
        self.refusal.say(odds if isinstance(odds, str) else "")


class OddsCard(Card):
    """It follows the sheet at every key, and works nothing out while it is folded."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self._scene_editor = scene_editor
        self._fighter: Data = {}
        self._shown: object = None
        self.fold = FoldButton("Odds against", self._toggle)
        self.fold.setToolTip(tip("One plain attack each way, side by side on open ground, under this scene's rules."))
        self.foe, self.reaction = Picker(name="Foe"), Picker(name="The defender's answer")
        self.attacks, self.defends = _Half("Attacking"), _Half("Attacked")
        self._inside = QWidget()
        top, halves = row(self.fold, self.foe), row(self.attacks, self.defends, spacing=12)
        for layout in (top, halves):
            layout.setStretch(0, 1)
            layout.setStretch(1, 1)
        answer = row(Label("The defender's answer", "detail"), self.reaction)
        answer.setStretch(0, 1)
        answer.setStretch(1, 1)
        self._inside.setLayout(column(answer, halves, spacing=4))
        self.body.addLayout(top)
        self.body.addWidget(self._inside)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        self.foe.activated.connect(self._work)
        self.reaction.activated.connect(self._work)
        self._set_open(settings().value(_FOLDED) != "yes")

    def show_fighter(self, fighter: Data, another: bool = False) -> None:
        """Follow a fighter of the scene. For `another` one, a foe from its own side gives way to an enemy."""
        scene = self._scene_editor.scene
        others = [each for each in scene.document["fighters"] if each["name"] != fighter["name"]]
        others.sort(key=lambda each: each["side"] == fighter["side"])
        self.foe.offer(
            [(each["name"], ("scene", each["name"])) for each in others]
            + [(f"{each['name']} (ready-made)", ("stock", each["name"])) for each in shipped_fighters(scene.system.key)]
        )
        foe = self._foe()
        if foe is None or (another and foe.get("side") == fighter["side"]):
            self.foe.setCurrentIndex(0)
        field = reaction_field(scene.system)
        self.reaction.offer((words(choice), choice) for choice in field.choices)
        if self.reaction.chosen() is None:
            self.reaction.choose(field.default or field.choices[0])
        self._fighter = fighter
        self._timer.start(0)

    def show_draft(self, fighter: Data) -> None:
        """Follow typing, once it pauses."""
        self._fighter = fighter
        self._timer.start(_TYPING_MS)

    def _foe(self) -> Data | None:
        scene, chosen = self._scene_editor.scene, self.foe.chosen()
        if not isinstance(chosen, tuple):
            return None
        among = scene.document["fighters"] if chosen[0] == "scene" else shipped_fighters(scene.system.key)
        return next((each for each in among if each["name"] == chosen[1]), None)

    def _work(self) -> None:
        scene, me, foe, reaction = self._scene_editor.scene, self._fighter, self._foe(), str(self.reaction.chosen())
        if foe is None or not self._inside.isVisible():
            return
        grid = scene.board.cell_m, scene.board.diagonal
        wanted = (scene.system, scene.document.get("rules"), grid, me | {"at": None}, foe | {"at": None}, reaction)
        if wanted != self._shown:
            self._shown = wanted
            for half, pair in ((self.attacks, (me, foe)), (self.defends, (foe, me))):
                try:
                    half.show_odds(attack_odds(scene, *pair, reaction))
                except InputError as error:
                    half.show_odds(f"No odds: {error.cause}.")

    def _toggle(self) -> None:
        self._set_open(self._inside.isHidden())
        settings().setValue(_FOLDED, "yes" if self._inside.isHidden() else "no")
        self._work()

    def _set_open(self, opened: bool) -> None:
        self._inside.setVisible(opened)
        self.fold.show_open(opened)

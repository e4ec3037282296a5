"""Hint: a win chance on each card, and on the best few cells."""

from __future__ import annotations

import attrs
from PySide6.QtCore import QObject, Signal

from simulator.analysis import Hint, Result
from simulator.analysis.figures import cell_rate
from simulator.analysis.studies.hint import FIGHTS
from simulator.bots.candidates import key_of
from simulator.bots.decisions import Pick
from simulator.errors import InputError
from simulator.fight import menu
from simulator.fight.actions import END, MOVE, Action
from simulator.fight.display import Mark, Offer, Question
from simulator.fight.session import Moment
from ui.analyse.tasks import Task, Workers
from ui.board.view import BoardView
from ui.fight.aim import Aim
from ui.fight.cards import ChoiceCard, OfferCard
from ui.fight.page import Fold
from ui.fight.pages import cell_options
from ui.fight.prompt import PromptPanel
from ui.fight.tool import HINT
from ui.workspace import Workspace

_CELLS = 5


class Hints(QObject):
    """While it is on, it weighs each decision that is put to the user."""

    marked = Signal()

    def __init__(self, workspace: Workspace, board: BoardView, aim: Aim, prompt: PromptPanel) -> None:
        super().__init__(prompt)
        self.fights = FIGHTS
        self.on = False
        self._workspace, self._board, self._aim, self._prompt = workspace, board, aim, prompt
        self._moment: Moment | None = None
        self._picks: list[Pick] = []
        self._ranked: list[tuple[Pick, str, float]] = []
        """Each pick with its label and win chance, best first."""
        self._played = 0
        self._error = ""
        self._task = Task(self)
        self._task.progressed.connect(self._take)
        self._task.failed.connect(self._fail)
        self._task.finished.connect(self._show)
        prompt.renumbered.connect(self.follow)
        prompt.amended.connect(self.follow)

    @property
    def running(self) -> bool:
        """Whether fights are being played."""
        return self._task.running

    def stop(self) -> None:
        """Drop the figures, and any work on them."""
        self._task.drop()
        self._moment, self._picks, self._ranked, self._error = None, [], [], ""
        self._board.set_marks(HINT, ())

    def shut_down(self) -> None:
        """The window is closing: end the workers."""
        self._task.shut_down()
        Workers.of(self._workspace).close()

    def follow(self) -> None:
        """Weigh the decision on show, unless that has been done for all its cards."""
        bridge, page = self._aim.bridge, self._prompt.page
        if not (self.on and page.hint_button is not None and bridge.asking):
            self.stop()
            return
        actions = self._actions()
        known = {key_of(pick) for pick in self._picks if isinstance(pick, Action)}
        if bridge.moment is not self._moment or not (self._error or known.issuperset(map(key_of, actions))):
            kept = [pick for pick in self._picks if isinstance(pick, Action) and bridge.moment is self._moment]
            self.stop()
            self._moment = bridge.moment
            try:
                study = Hint(bridge.snapshot(), self.fights, also=[*kept, *actions])
            except InputError as error:
                self._error = f"No hint: {error.cause}."
            else:
                self._picks = study.picks
                self._task.start(Workers.of(self._workspace).playing(lambda: study))
        self._show()

    def _actions(self) -> list[Action]:
        """The legal actions of the menu on show, in closed groups too."""
        if self._aim.actor is None:
            return []
        actions = [offer.action for offer in self._aim.offers() if not (offer.refusal or offer.aim)]
        actions += [_action_of(card) for card in self._prompt.page.cards if isinstance(card, OfferCard) and card.amount]
        return [action for action in actions if not menu.refusal(self._aim.bridge.fight, action)]

    def _take(self, result: Result) -> None:
        options, self._played = result.data["options"], result.data["fights"]
        self._ranked = [(self._picks[each["place"]], each["label"], each["win"]["rate"]) for each in options]
        self._show()

    def _fail(self, message: str) -> None:
        self._error = message

    def _show(self) -> None:
        page = self._prompt.page
        if self._moment is None:
            return
        best = self._ranked[0][2] if self._ranked else None
        for card in page.cards:
            chances = [chance for pick, _, chance in self._ranked if not card.refusal and _stands_for(card, pick)]
            card.set_figure("Chance to win the fight", _percent(chances[0]) if chances else "")
            card.set_best(bool(chances) and chances[0] == best)
        for fold in page.folds:
            chances = [chance for pick, _, chance in self._ranked if _holds(fold, pick)]
            fold.set_note(f"up to {_percent(chances[0])}" if chances and not fold.open else "")
        page.advice.say(self._error or self._summary())
        self._board.set_marks(HINT, self._marks(), {"heat": "Win chance"})
        self.marked.emit()

    def _summary(self) -> str:
        if not self._ranked:
            return "Playing each option out…"
        best, label, chance = self._ranked[0]
        label += next((f" (under {fold.name})" for fold in self._prompt.page.folds if _holds(fold, best)), "")
        lines = [f"Best{' so far' if self.running else ''}: {label}, {_percent(chance)}."]
        noise = 1 / self._played**0.5
        if level := sum(other > chance - noise for _, _, other in self._ranked[1:]):
            lines.append(f"{'One other is' if level == 1 else f'Another {level} are'} about as good.")
        lines += [
            f"End turn: {_percent(chance)}."
            for pick, _, chance in self._ranked[1:]
            if isinstance(pick, Action) and pick.kind == END
        ]
        return f"{' '.join(lines)} From {self._played:,} fights each, so ±{100 * noise:.0f} points at most."

    def _marks(self) -> list[Mark]:
        question = self._aim.bridge.question
        options = cell_options(question) if isinstance(question, Question) else {}
        answers = {option.value: cell for cell, option in options.items()}
        marks = []
        for pick, _, chance in self._ranked:
            cell = answers.get(pick, -1) if isinstance(pick, str) else pick.cell if pick.kind == MOVE else -1
            if cell >= 0:
                marks.append(Mark("heat", cell, _percent(chance), chance))
        return marks[:_CELLS]


def _percent(chance: float) -> str:
    """A sampled chance is never shown as certain."""
    return cell_rate(min(max(chance, 0.001), 0.999))


def _action_of(card: OfferCard) -> Action:
    """What the user has typed makes no difference to a fight."""
    return attrs.evolve(card.action, text=card.offer.action.text)


def _stands_for(card: ChoiceCard, pick: Pick) -> bool:
    return _is_way_of(pick, _action_of(card), card.offer) if isinstance(card, OfferCard) else card.name == pick


def _holds(fold: Fold, pick: Pick) -> bool:
    return any(_is_way_of(pick, offer.action, offer) for offer in fold.offers if not offer.refusal)


def _is_way_of(pick: Pick, action: Action, offer: Offer) -> bool:
    """An offer that is still to be aimed stands for each way of aiming it."""
    if isinstance(pick, str):
        return False
    return key_of(attrs.evolve(action, cell=pick.cell, others=pick.others) if offer.aim else action) == key_of(pick)

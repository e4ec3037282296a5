"""Decisions as they travel to a worker, and picks in words."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from simulator.analysis.batch import Position
from simulator.analysis.playing import Stopped
from simulator.analysis.results import Result
from simulator.analysis.scenes import distinct
from simulator.analysis.studies.chance import position_at
from simulator.analysis.task_study import TaskStudy, Work
from simulator.bots import candidates
from simulator.bots.decisions import Decision, Pick
from simulator.bots.expert import best_pick
from simulator.bots.rollouts import Rollouts
from simulator.fight import menu, moves
from simulator.fight.actions import MOVE, Action
from simulator.fight.display import Offer
from simulator.fight.scene import Scene
from simulator.fight.session import Session
from simulator.fight.state import Fight
from simulator.wording import listed, words

Packed = str | tuple[Any, ...]
"""A pick as plain data."""


def pack(pick: Pick) -> Packed:
    """A pick, ready to travel."""
    return pick if isinstance(pick, str) else attrs.astuple(pick, recurse=False)


def unpack(packed: Packed) -> Pick:
    """The reverse of `pack`."""
    return packed if isinstance(packed, str) else Action(*packed)


def decision_at(scene: Scene, position: Position) -> Decision:
    """The decision that is open at a position."""
    action = Action(*position.action) if position.action else None
    return Decision(scene.bot.without_search(), position.settled(scene), action, position.tape)


class ExpertsPick(TaskStudy):
    """What the expert decides at the moment on show. The last result's data holds it as a packed "pick"."""

    def __init__(self, session: Session) -> None:
        super().__init__([session.scene.document], 1, 0)
        self.position = position_at(session, session.index)

    def task_count(self) -> int:
        return 1

    def work(self, number: int) -> Work:
        return _experts_pick, (self.position,)

    def report(self, answers: Mapping[int, Any]) -> Result:
        return Result("pick", "", "", {"pick": answers.get(0)})


def _experts_pick(scene: Scene, wanted: Callable[[], bool], position: Position) -> Packed:
    return pack(best_pick(decision_at(scene, position)))


def winners(rollouts: Rollouts, pick: Pick, numbers: range, wanted: Callable[[], bool]) -> list[int]:
    """The side that wins each of these rollouts, or -1."""
    found = []
    for number in numbers:
        if not wanted():
            raise Stopped
        found.append(rollouts.finish(pick, number).winner)
    return found


def labels(decision: Decision, picks: Sequence[Pick]) -> list[str]:
    """Picks in the words of the menu, no two alike."""
    fight, choice = decision.before, decision.choice
    if choice is not None:
        options = fight.rules.system.display.questions[choice.topic](choice).options
        named = {option.value: option.label for option in options}
        return distinct([named.get(str(pick), words(str(pick))) for pick in picks])
    actions = [pick for pick in picks if isinstance(pick, Action)]
    aims = {action.target for action in actions} | {foe.id for foe in candidates.targets(fight, decision.who)[:1]}
    offers = [offer for target in sorted(aims) for offer in menu.offers(fight, target)]
    return distinct([_label(fight, action, offers) for action in actions])


def _label(fight: Fight, action: Action, offers: list[Offer]) -> str:
    if action.kind == MOVE:
        return f"Move to {moves.place_name(fight, action.cell)}"
    offer = max(
        (offer for offer in offers if offer.action.kind == action.kind),
        key=lambda offer: [
            getattr(offer.action, key) == getattr(action, key)
            for key in ("option", "item", "hand", "amount", "target", "text")
        ],
        default=None,
    )
    label = offer.label if offer else words(action.kind)
    if offer and offer.action.hand != action.hand:
        label += f" (hand: {action.hand})"
    if offer and offer.amount_label and action.amount:
        label += f" ({offer.amount_label}: {action.amount})"
    names = [fight.fighters[id].name for id in (action.target, *action.others) if id not in (-1, fight.actor)]
    if names:
        return label if len(names) == 1 and label.endswith(names[0]) else f"{label} → {listed(names)}"
    return f"{label} → {moves.place_name(fight, action.cell)}" if action.cell >= 0 else label

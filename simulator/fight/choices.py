"""Decisions that the rules put to a fighter, or to the GM, in the middle of a step."""

from __future__ import annotations

from typing import Any, ClassVar, Generic, TypeVar

from simulator.fight.fighter import Fighter

T = TypeVar("T")


class Choice(Generic[T]):
    """One decision, whose answer is a `T`. A system has a subclass for each topic, holding what it is about."""

    topic: ClassVar[str] = ""
    """Its name in saved fights."""
    gm: ClassVar[bool] = False
    """The GM answers, and `who` is only the fighter concerned."""

    def __init__(self, who: Fighter) -> None:
        self.who = who

    def answers(self) -> dict[str, T]:
        """Every legal answer, by the name that it has in an `Option` and in a saved fight."""
        raise NotImplementedError

    def unseen(self) -> int:
        """The fighter whose aim is still hidden from the chooser, or -1. A search must guess it.

        That aim is in the step's action if it is this fighter's turn, and otherwise in its latest answer.
        """
        return -1

    def clue(self) -> object:
        """What the chooser has learnt of that aim, beyond the answers that it is offered."""
        return None

    def habit(self, answer: T) -> str:
        """If this is how a fighter meets an attack: the answer as an account of its play has it, such as "parries"."""
        return ""

    def name_of(self, answer: T) -> str:
        """The name of a legal answer."""
        for name, legal in self.answers().items():
            if legal == answer:
                return name
        raise ValueError(f"{answer!r} is no answer to the question {self.topic!r}")


class Chooser:
    """Whoever answers when no person is asked: a bot, or the fixed policy behind some odds."""

    def answer(self, choice: Choice[Any]) -> Any:
        """One of the choice's answers. It changes nothing, and draws no dice."""
        raise LookupError(f"nobody is there to answer the question {choice.topic!r}")


def yes_or_no(yes: str, no: str) -> dict[str, bool]:
    """The answers of a `Choice[bool]`."""
    return {yes: True, no: False}


def cell_answers(cells: list[int]) -> dict[str, int]:
    """The answers of a choice between cells, each named by its number."""
    return {str(cell): cell for cell in cells}

import json

import attrs
import pytest

from simulator.analysis import Hint, Review
from simulator.errors import InputError
from simulator.fight.actions import END_TURN
from simulator.fight.session import Session
from simulator.files.fights import save_fight
from tests.analysis.kit import brawler, duel, sudden_death
from tests.commands import call, refusal
from tests.kit import Script, scene

LATER = sudden_death(14, 14)
AFTER_WAITING = 0.3 * LATER
"""Ann's chance if she lets Bob strike first: he must miss."""
AFTER_ATTACKING = 0.7 + 0.3 * AFTER_WAITING


def anns_turn(**ann):
    session = Script(duel({"skill": 14, **ann}, {"skill": 14})).session
    session.typed, session.humans = False, frozenset({0})
    return session


def thrown_away():
    session = anns_turn()
    session.act(END_TURN)
    session.humans = frozenset()
    session.play_on()
    return session


def holds(interval, truth):
    low, high = interval
    return abs(truth - (low + high) / 2) <= high - low


def test_a_hint_gives_each_options_win_chance_best_first():
    options = Hint(anns_turn(), 300).run(1).data["options"]
    chances = {each["label"]: each["win"] for each in options}
    assert holds(chances["Attack with blade → Bob"]["interval"], AFTER_ATTACKING)
    assert holds(chances["End turn"]["interval"], AFTER_WAITING)
    assert any(label.startswith("Move to") for label in chances)
    rates = [each["win"]["rate"] for each in options]
    assert rates == sorted(rates, reverse=True) and len(chances) == len(options)


def test_a_hint_in_mid_step_weighs_the_answers():
    session = anns_turn()
    session.humans = frozenset({1})
    session.step()
    chances = {each["label"]: each["win"] for each in Hint(session, 300).run(1).data["options"]}
    assert set(chances) == {option.label for option in session.question.options if not option.refusal}
    taking = next(option.label for option in session.question.options if option.value == "none")
    assert holds(chances[taking]["interval"], 1 - AFTER_ATTACKING)


def test_a_hint_needs_an_open_decision():
    with pytest.raises(InputError, match="has not begun"):
        Hint(Session(duel()))
    with pytest.raises(InputError, match="is over"):
        Hint(thrown_away())


def test_a_review_finds_the_blunder_and_parts_it_from_luck():
    session = thrown_away()
    found = Review(session, 300).run(1).data
    (mistake,) = found["decisions"]
    assert (mistake["moment"], mistake["chosen"], mistake["fighter"]) == (1, "End turn", "Ann")
    assert mistake["better"].endswith("→ Bob")
    assert holds(mistake["interval"], AFTER_ATTACKING - AFTER_WAITING)
    assert holds(found["play"]["interval"], AFTER_WAITING - AFTER_ATTACKING)
    assert found["others"]["change"] == 0
    won = session.fight.winner == 0
    assert holds(found["luck"]["interval"], won - LATER + AFTER_ATTACKING - AFTER_WAITING)


def test_equal_options_are_never_called_mistakes():
    twins = [brawler("Bob", "Red", 2, 0, skill=8), brawler("Cy", "Red", 2, 2, skill=8)]
    session = Script(scene(brawler("Ann", "Blue", 1, 1, skill=14), *twins, rows=("....",) * 3)).session
    session.typed, session.humans = False, frozenset({0})
    usual = session.scene.bot.act(session.fight, session.fight.fighters[0])
    session.act(attrs.evolve(usual, target=3 - usual.target))
    for seed in range(3):
        found = Review(session, 40, seed).run(1).data
        assert not any(each["better"].startswith("Attack with blade") for each in found["decisions"])
        assert holds(found["play"]["interval"], 0)


def test_the_commands_give_the_same_answer_on_any_number_of_workers(tmp_path):
    session, path = thrown_away(), tmp_path / "duel.fight"
    session.seek(1)
    save_fight(session, path)
    for command in ("hint", "review"):
        flags = (command, path, "--fights", 35, "--seed", 3)
        one, two = (json.loads(call(*flags, "--json", "--workers", workers)[1]) for workers in (1, 2))
        assert one == two and one["complete"]
        assert "End turn" in call(*flags, "--workers", 1, "--html", tmp_path / "out.html")[1]
    assert refusal("hint", path, "--moment", 0) == (
        f"{path}: moment: there is nothing to weigh at moment 0, as the fight has not begun\n"
    )
    assert "Green" in refusal("review", path, "--side", "Green")

"""The fit in the window: the first answer, the words, and keeping them as a plan."""

import pytest
from PySide6.QtCore import QPoint

import simulator
from simulator.analysis import DONE
from tests.analysis.kit import fitted_duel
from ui.analyse.unfitted import NOTICE

pytestmark = pytest.mark.usefixtures("imposed_fit")


def test_a_fitted_play_is_told_kept_and_taken_back(analysing):
    user = analysing(fitted_duel())
    workspace = user.window.workspace
    before = workspace.scene.document
    fitted = user.run(60).data["play"]["Ann"]["fitted"]
    ann, bob = user.results.play.rows
    assert fitted and ann.who.text() == "Ann" and ann.words.text().startswith("Fights with the blade")
    assert not bob.keep.isVisible()
    user.click(ann.keep)
    assert workspace.scene.document["fighters"][0]["plan"] == [*before["fighters"][0]["plan"], *fitted]
    assert not ann.keep.isVisible()
    user.window.action("analyse.undo").trigger()
    assert workspace.scene.document["fighters"] == before["fighters"] and ann.keep.isVisible()


def test_the_fit_can_be_switched_off(analysing):
    user = analysing(fitted_duel())
    user.click(user.asking.fit, QPoint(7, user.asking.fit.height() // 2))
    result = user.run(60)
    assert (result.fit_fights, result.data["fit"], result.data["play"]["Ann"]["fitted"]) == (0, "none", [])


@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_only_the_plain_engine_gives_the_unfitted_answer_first(analysing, monkeypatch, engine):
    monkeypatch.setattr(simulator, "engine_build", lambda: engine)
    monkeypatch.setattr("simulator.analysis.study._UPDATE_SECONDS", 0)
    user, seen = analysing(fitted_duel()), []
    user.mode.inquiry.changed.connect(lambda: seen.append(user.results.warnings.text()))
    result = user.run(120)
    assert any(NOTICE in text for text in seen) == (engine == "plain")
    assert result.status == DONE and NOTICE not in "".join(result.warnings) and user.mode.inquiry.previous is None

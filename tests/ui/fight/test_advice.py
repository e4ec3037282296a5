import pytest
from PySide6.QtCore import QPoint, Qt

from simulator.fight.actions import END_TURN
from simulator.fight.session import Session
from tests.analysis.kit import brawler, duel
from tests.kit import scene

PATIENCE = 120_000


@pytest.fixture
def ann(table):
    """Ann's turn, in a duel that the first hit ends."""
    user = table(duel({"skill": 14}, {"skill": 14}), typed=False)
    user.window.mode.bridge.set_control([1], False)
    return user


def hinted(user, qtbot):
    mode = user.window.mode
    mode.toggle_hints()
    mode.toggle_hints()
    mode.hints.fights = 60
    user.click(user.page.hint_button)
    assert mode.hints.running
    qtbot.waitUntil(lambda: not mode.hints.running, timeout=PATIENCE)
    return {
        card: int(card.figures.text().rpartition("Chance to win the fight ")[2][:-1]) for card in user.page.numbered()
    }


def test_a_hint_puts_a_chance_on_each_card_and_tags_only_the_highest(ann, qtbot):
    chances = hinted(ann, qtbot)
    assert chances[ann.card("Attack")] > 55  # 70% to hit at once
    assert all(chance == max(chances.values()) for card, chance in chances.items() if card.tag.text() == "best")
    assert "End turn: " in ann.page.advice.text()
    assert 0 < len(ann.marks("heat")) <= 5
    ann.key(Qt.Key.Key_H)
    assert not ann.marks("heat") and "win the fight" not in ann.card("Attack").figures.text()


def test_a_hint_says_which_closed_group_holds_the_best_card(ann, qtbot):
    hinted(ann, qtbot)
    hints, fold = ann.window.mode.hints, ann.page.folds[0]
    action = next(offer.action for offer in fold.offers if not (offer.refusal or offer.aim))
    hints._ranked = [(action, "Feint", 0.9), (ann.card("Attack").action, "Attack", 0.7)]
    hints.follow()
    assert f"Best: Feint (under {fold.name}), 90%" in ann.page.advice.text()
    assert fold.button.text().endswith("up to 90%")
    ann.key(Qt.Key.Key_H)
    assert "%" not in ann.page.folds[0].button.text()


@pytest.mark.parametrize(("second", "says"), [(0.85, True), (0.7, False)])
def test_a_hint_says_when_another_option_is_within_its_error(ann, qtbot, second, says):
    """From 60 fights, the error is 13 points."""
    hinted(ann, qtbot)
    hints, attack = ann.window.mode.hints, ann.card("Attack").action
    hints._ranked = [(attack, "Attack", 0.9), (attack, "Feint", second)]
    hints.follow()
    assert ("One other is about as good" in ann.page.advice.text()) is says


def test_a_hint_moves_the_tag_of_a_question_to_where_the_figures_point(table, qtbot):
    ann = brawler("Ann", "Blue", 1, skill=14)
    user = table(scene(ann, brawler("Bob", "Red", 2, skill=14), rows=("....",) * 3), typed=False)
    user.choose("Attack")
    chances = hinted(user, qtbot)
    top = [card for card, chance in chances.items() if chance == max(chances.values())]
    assert [card for card in user.page.cards if card.tag.text() == "best"] == top


def test_a_review_marks_the_blunder_until_it_is_taken_back(ann, qtbot):
    mode = ann.window.mode
    mode.bridge.act(END_TURN)
    ann.settle()
    mode.bridge.set_control([0], False)
    ann.settle()
    ann.press("Review the decisions")
    mode.review_panel.fights = 80
    mode.review()
    qtbot.waitUntil(lambda: not mode.review_panel.running, timeout=PATIENCE)
    slider = mode.timeline.slider
    assert list(slider.marks) == [1] and "“End turn” cost" in slider.marks[1]
    assert "Luck" in mode.review_panel.summary.text()
    ann.click(slider, QPoint(slider.x_of(1) + 3, 3))
    assert mode.bridge.index == 1
    mode.bridge.take_over()
    assert not slider.marks and mode.review_panel.isHidden()


def test_a_side_changes_its_bot_in_mid_fight_and_the_expert_thinks_elsewhere(ann, qtbot, monkeypatch):
    bridge = ann.window.mode.bridge
    ann.menu("fight.level.1.expert")
    assert ann.window.mode.side_panel.sides.buttons[1, False].text() == "Expert"
    assert (bridge.index, bridge.asking, ann.window.workspace.fight_played) == (1, True, False)
    attack = ann.card("Attack").action
    twin = Session(bridge.scene, humans=[0], start=bridge.fight)
    twin.act(attack)
    with monkeypatch.context() as patch:
        patch.setattr("simulator.bots.expert.best_pick", None)
        bridge.act(attack)
        qtbot.waitUntil(lambda: bridge.thinking)
        assert ann.page.title.text() == "Bob is thinking…"
        qtbot.waitUntil(lambda: bridge.index > 2, timeout=PATIENCE)
        bridge.pause()
    assert bridge.past[3].tape == twin.moment.tape
    ann.menu("fight.level.1.standard")
    assert not any(entry.plan.expert for entry in bridge.scene.entries) and bridge.scene.entries[0].plan.basic

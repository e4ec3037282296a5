"""Which card leads, which key it has, and what it says."""

import pytest
from PySide6.QtCore import Qt

from simulator.fight.actions import GM_CONDITION, GM_PLACE, Action
from tests.kit import fighter, scene
from tests.rules.threshold.common import man
from tests.ui.driver import Driver
from ui.fight.keys import Keys


def figures(card):
    return card.odds.figures.text().replace("\xa0", " ")


def keys(user):
    return {card.label: card.key for card in user.page.numbered()}


def archery(skill):
    archer = fighter("Archer", "Blue", 0, 2, main_hand="short bow", skills={"bows": skill}, attributes={"str": 15})
    return scene(archer, man("Foe", "Red", 5, 2))


def test_a_free_and_better_stunt_is_the_first_card_and_what_a_click_does(table):
    user = table(archery(12))
    assert [(card.key, card.label) for card in user.page.cards[:2]] == [(1, "Two arrows"), (2, "Shoot with short bow")]
    user.click_cell("Foe")
    assert user.session.moment.action.option == "two_arrows"


def test_a_stunt_that_adds_no_damage_does_not_lead(table, doorway):
    assert table(doorway).page.cards[0].label == "Attack with long spear"


def test_an_action_keeps_its_key_and_lends_it_to_no_other(table):
    user = table(scene(man("A", "Blue", 1, 1, main_hand="javelin"), man("B", "Red", 2, 1)))
    before = keys(user)
    assert before == {"Attack with javelin": 1, "Throw javelin": 2, "Disarm": 3, "Grapple": 4}
    user.mode.bridge.overrule(Action(GM_PLACE, 1, user.cell((6, 1))))
    assert keys(user) == {"Throw javelin": 2}
    moment = user.session.moment
    user.key("1")
    assert user.session.moment is moment
    user.mode.bridge.overrule(Action(GM_PLACE, 1, user.cell((2, 1))))
    user.mode.bridge.overrule(Action(GM_CONDITION, 0, option="prone", amount=1))
    assert keys(user).items() >= {"Throw javelin": 2, "Disarm": 3, "Grapple": 4, "Stand up": 5}.items()
    assert user.page.cards[0].key == 1


def test_a_tenth_action_takes_a_key_only_from_one_that_is_not_on_show():
    held = Keys()
    assert "j" not in held.give("abcdefghij")
    assert held.give("abdefghij")["j"] == 3


def test_cards_show_the_users_own_risk(table):
    user = table(scene(man("A", "Blue", 1, 1, hp=2), man("B", "Red", 2, 1, hp=2)))
    assert "You go down if countered 60.0%" in figures(user.page.cards[0])  # 12 or less, and any 2d6 is enough.
    user.key("1")
    assert "You go down 60.0%" in figures(user.card("Take it"))
    assert "Foe down 60.0%" in figures(user.card("Counterattack"))


@pytest.mark.parametrize(("advice", "tagged"), [("keep", []), ("parry", ["Parry instead"])])
def test_best_is_not_shown_beside_a_safer_answer(table, monkeypatch, advice, tagged):
    built = scene(man("A", "Blue", 1, 1, hp=6), man("B", "Red", 2, 1, hp=6))
    user = table(built)
    user.key("1")
    user.choose("Counterattack")
    monkeypatch.setattr(type(built.bot), "advise", lambda _, choice: choice.answers()[advice])
    user.dice(9, 5)
    assert "You go down 72.2%" in figures(user.card("Keep the blow"))  # 26 of 36 rolls of 2d6 are 6 or more.
    assert [card.label for card in user.page.cards if card.tag.text() == "best"] == tagged


def test_mp_left_is_on_the_fighters_card_and_on_the_answer_that_spends_it(table):
    sheet = {"main_hand": "rapier", "mp": 5, "abilities": ["swashbuckler"]}
    user = table(scene(fighter("A", "Blue", 1, 1, main_hand="mace"), fighter("B", "Red", 2, 1, **sheet), system="d6"))
    assert [line.reserve for line in user.mode.side_panel.roster.lines] == ["", "5 MP"]
    user.key("1")
    assert user.card("Defense check, spending 2 MP").figures.text() == "MP left 5, then 3"
    assert "You go down" in figures(user.card("Parry"))


def test_a_further_figure_can_be_put_on_a_card(table, doorway):
    card = table(doorway).page.cards[0]
    card.set_figure("Win", "50%")
    card.set_figure("Win", "61%")
    assert card.figures.isVisible() and card.figures.text() == "Win 61%"


@pytest.mark.parametrize("key", ["n", Qt.Key.Key_F5])
def test_bots_wait_for_play_when_a_scene_has_just_been_opened(window, key):
    crowd = [man(f"Foe {y}", "Red", 7, y) for y in range(5)]
    user = Driver(window)
    user.mode.first_seed = 2
    window.workspace.open(scene(man("Hero", "Blue", 0, 0), *crowd))
    user.settle()
    assert user.fight.actor != 0 and user.session.index == 1 and user.page.buttons["Play  N"].isVisible()
    user.key(key)
    assert user.page.title.text() == "Hero" and not window.workspace.fight_under_way


def test_the_turn_order_follows_the_acting_fighter_while_a_sheet_is_open(table):
    user = table(scene(man("A", "Blue", 0, 0), *(man(f"B{x}", "Red", x, 4) for x in range(4))))
    user.key("g")
    view = user.mode.side_panel.roster_view
    for _ in range(7):
        user.key("n")
        card = view.visualRect(view.roster.index(view.roster.row_of(user.fight.actor)))
        assert 0 <= card.top() < card.bottom() <= view.viewport().height()


def test_the_end_card_sets_hp_removed_beside_dealt(table):
    user = table(scene(man("A", "Blue", 1, 1), man("B", "Red", 2, 1, hp=3)))
    user.key("1")
    user.choose("Take it")
    user.dice(5, "4 4")
    grid = user.page.body.itemAt(0).widget().body.itemAt(0)
    assert [grid.itemAtPosition(1, column).widget().text() for column in (1, 2)] == ["8", "3"]

"""The same window plays each system."""

import pytest
from PySide6.QtCore import QRect

from simulator.rules import SYSTEM_KEYS
from tests.kit import fighter, scene
from tests.ui.driver import CTRL, Driver, example
from ui.fight.pages import EndPage, QuestionPage


@pytest.mark.parametrize("key", ["threshold/02", "d6/01", "clash/02"])
def test_a_whole_fight_against_bots(open_window, key):
    user = Driver(open_window(example(key)))
    user.play_out()
    assert isinstance(user.page, EndPage)
    assert any(moment.human and moment.action.kind == "attack" for moment in user.session.moments)
    assert user.log.splitlines() == [event.text for event in user.session.events()]
    user.press("Fight again with new dice")
    assert user.fight.round == 1 and not user.session.finished


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_only_the_systems_overlays_are_offered(window, system):
    built = example(f"{system}/01")
    window.workspace.open(built)
    assert list(window.header.toggles) == [overlay.key for overlay in built.system.overlays]
    user = Driver(window)
    user.settle()
    for overlay in built.system.overlays:
        was = window.overlays.is_on(overlay.key)
        user.key(overlay.shortcut.lower())
        assert window.header.toggles[overlay.key].isChecked() != was
        user.click(window.header.toggles[overlay.key])
        assert window.overlays.is_on(overlay.key) == was


@pytest.fixture
def brawlers():
    sheet = {"main_hand": "longsword", "hp": 60}
    return scene(fighter("A", "Blue", 3, 2, **sheet), fighter("B", "Red", 4, 2, **sheet), system="d6")


def test_d6_marks_the_step_that_provokes(table, brawlers):
    user = table(brawlers)
    user.click_cell("B")
    user.choose("Defense check")
    user.dice(2, 5)
    user.key("d", CTRL)
    user.key("n")
    user.key("n")
    if user.page.title.text() == "A":  # It keeps its action.
        user.key("n")
    assert user.page.title.text() == "B"
    user.hover((7, 2))
    assert [mark.cell for mark in user.marks("provoke")] and "A" in user.marks("provoke")[0].label
    user.click_cell((7, 2))
    assert user.session.moment.paused


def test_d6_asks_the_gm(table, brawlers):
    user = table(brawlers)
    user.unfold("Called shots")
    user.click(user.card("Aim at something else").text)
    user.type("the belt")
    user.choose("Aim at something else")
    for _ in range(8):
        if user.page.heading.text() == "THE GM DECIDES":
            break
        if isinstance(user.page, QuestionPage):
            user.key("1")
        else:
            request = user.session.question
            user.dice(" ".join(["5" if request.who == user["A"].id else "1"] * len(request.sides)))
    assert user.session.question.gm
    asked = user.session.index
    user.key("1")
    assert user.session.index > asked and "the belt" in user.log


@pytest.fixture
def crypt():
    return scene(
        fighter("Mage", "Blue", 0, 2, gifts=["fire", "storm"], prowess={"attunement": 3}, main_hand="sword"),
        *(fighter(name, "Red", 5, y, main_hand="sword") for y, name in enumerate(("One", "Two", "Three"), 1)),
        rows=["." * 14] * 12,
        system="clash",
    )


def test_clash_charge_then_a_won_position_by_a_click(table, crypt):
    user = table(crypt)
    user.key("c")
    assert user.marks("charge")
    user.choose("Charge with sword")
    user.choose("Position")
    user.dice(2, 19)
    assert len(user.marks("evade")) > 60 and len(user.page.cards) <= 2
    who = user.session.question.who
    user.click_cell((8, 4))
    assert user.fight.fighters[who].cell == user.cell((8, 4))
    assert user.fight.board.distance(user["Mage"].cell, user.cell((0, 2))) == 8


def test_clash_area_shows_its_targets_with_the_main_one(table, crypt):
    user = table(crypt)
    area = next(card.label for card in user.page.cards if card.label.endswith("as an area"))
    user.choose(area)
    user.hover("Two")
    user.settle()
    card = user.card(area)
    assert card.visibleRegion().boundingRect() == card.rect() and "Three: lands" in card.odds.modifiers.text()
    assert len(user.marks("main")) == 1
    assert {mark.cell for mark in user.marks("main") + user.marks("target")} == set(
        map(user.cell, ("One", "Two", "Three"))
    )
    user.click_cell("Two")
    assert user.session.moment.action.cell == user.cell("Two")


def test_clash_further_targets_are_added_and_dropped_by_clicks(table, crypt):
    user = table(crypt)
    several = next(card.label for card in user.page.cards if card.label.endswith("on several"))
    for confirm in (lambda: user.choose(several), lambda: user.click_cell("One")):
        user.choose(several)
        for name in ("Two", "Two", "Three"):
            user.click_cell(name)
        assert "Also: Three." in user.card(several).note.text()
        confirm()
        assert user.session.moment.action.others == (user["Three"].id,)
        user.key("z", CTRL)


def test_d6_shows_the_standing_score_and_an_attack_that_is_left(table):
    sheet = {"main_hand": "longsword", "hp": 60, "attacks": 2}
    user = table(scene(fighter("A", "Blue", 3, 2, **sheet), fighter("B", "Red", 4, 2, **sheet), system="d6"))

    def token():
        centre = user.board.point_of(user.cell("B"))
        side = centre.x() - user.board.point_of(user.cell("A")).x()
        return user.board.grab(QRect(centre.x(), centre.y() - side // 2, side // 2, side // 2)).toImage()

    corners = []
    for score in (4, 5):
        user.choose("Attack")
        user.choose("Defense check")
        user.dice(1, score)
        corners.append(token())
        assert user.page.note.text() == "1 attack left"
        assert user.page.buttons["End turn  N"].property("role") != "primary"
        assert f"Target's defense score of {score} stands" in user.card("Attack").odds.modifiers.text()
        for _ in range(4):
            user.key("z", CTRL)
    assert corners[0] != corners[1]


def test_cards_with_the_same_odds_chart_them_once(table, brawlers):
    user = table(brawlers)
    user.unfold("Called shots")
    vital, head, chest = (user.card(f"Aim at {part}") for part in ("a vital", "the head", "the chest"))
    assert [card.odds.modifiers.isVisible() for card in (vital, head, chest)] == [True, True, False]
    assert chest.odds.figures.text() == head.odds.figures.text() != vital.odds.figures.text()
    assert "called shot" in chest.toolTip()


def test_clash_a_click_on_a_far_target_charges_it(table):
    knight = fighter("A", "Blue", 0, 2, main_hand="dagger")
    user = table(scene(knight, fighter("B", "Red", 4, 2, main_hand="sword"), system="clash"))
    assert user.page.note.text() == "2 Actions and a Response left; Pace 10 m"
    user.hover("B")
    assert len(user.marks("charge")) == 3
    user.click_cell("B")
    assert "A Charges" in user.log and user["A"].actions == 1
    user.key("z", CTRL)
    assert user["A"].cell == user.cell((0, 2))


def test_clash_aims_that_are_refused_for_one_reason_share_a_card(table):
    user = table(scene(fighter("A", "Blue", 0, 2, main_hand="bow"), fighter("B", "Red", 4, 2), system="clash"))
    user.click_cell("B")
    assert [card.refusal for card in user.page.cards] == [
        "",
        "A is 8 m away; a bare hand reaches 2 m",
        "A is 8 m away; a Maneuver reaches 2 m",
    ]
    assert user.page.cards[-1].label.count("Maneuver:") == 7


def test_clash_a_click_strikes_with_the_best_that_is_in_hand(table):
    user = table(scene(fighter("A", "Blue", 0, 2, off_hand="dagger"), fighter("B", "Red", 1, 2), system="clash"))
    user.click_cell("B")
    assert user.session.moment.action.option == "off"
    caster = fighter("A", "Blue", 0, 2, main_hand="staff", gifts=["fire"])
    user = table(scene(caster, fighter("B", "Red", 3, 2), system="clash"))
    user.click_cell("B")
    assert user.session.moment.action.option == "gift1"


@pytest.mark.parametrize("key", ["d6/03", "clash/01"])
def test_a_whole_fight_by_keyboard_alone(open_window, key):
    user = Driver(open_window(example(key)))
    for _ in range(400):
        if user.session.finished:
            break
        before, me = user.session.moment, user.mode.aim.actor
        offer = user.mode.aim.strike(user.mode.aim.target) if me else None
        assert me is None or offer.refusal or user.page.cards[0].label == offer.label
        user.key("b" if me and offer.refusal else str(user.page.numbered()[0].key))
        assert user.session.moment is not before
    assert isinstance(user.page, EndPage)


def test_clash_a_path_says_how_many_actions_it_takes(table):
    knight = fighter("A", "Blue", 0, 0, main_hand="sword")
    user = table(scene(knight, fighter("B", "Red", 0, 2), system="clash", rows=("." * 12,) * 3))
    for x, label in ((5, "10 m, 1 Action"), (6, "12 m, both Actions")):
        user.hover((x, 0))
        assert user.board._path[1] == label
    assert user.mode.tool.status() == "Click to move here for both Actions"
    user.click_cell((2, 0))
    user.hover((4, 0))
    assert user.board._path[1] == "4 m", "the rest of a Pace that is begun is free"


def test_d6_fixed_damage_is_a_figure_and_not_a_chart(table, brawlers):
    odds = table(brawlers).page.numbered()[0].odds
    assert "Damage" in odds.figures.text() and not odds.damage.isVisible()

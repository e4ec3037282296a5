"""A person's turn, by mouse and by keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.kit import fighter, scene
from ui.fight.pages import EndPage

STRONG = {"attributes": {"str": 12, "agl": 12, "con": 12}, "hp": 12}


def test_the_window_opens_on_the_players_turn_with_the_blow_drawn(user):
    assert user.page.title.text() == "Pike"
    assert {user.fight.fighters[id].name for id in user.session.humans} == {"Pike", "Shield", "Duellist"}
    assert [mark.label for mark in user.marks("line")] == ["4 m, past Shield"]
    assert user.cell("Raider 1") in {mark.cell for mark in user.marks("past")}


def test_past_an_ally_then_an_evade_and_a_disarm_to_the_end(table, doorway):
    user = table(doorway)
    user.click_cell("Raider")
    assert user.page.title.text() == "Pike attacks from 4 m"
    assert [mark.label for mark in user.marks("line")] == ["4 m, past Shield"]
    assert "Hit 60.0%" in user.card("Take it").odds.figures.text().replace("\xa0", " ")  # 12 or less on a d20
    assert "reaches 2 m" in user.card("Counterattack").detail.text()
    user.choose("Evade")
    user.dice(3, 9)

    assert len(user.marks("evade")) == 7  # Eight neighbours, less the one where Shield stands.
    assert len(user.page.cards) == 2, "only staying put and the best cell are cards"
    user.hover((4, 2))
    assert "Out of every enemy's reach" in user.page.pointed.text()
    user.click_cell((4, 2))
    assert user["Raider"].cell == user.cell((4, 2)) and user["Raider"].hp == 12

    user.press("End turn")
    user.click_cell((3, 2))
    user.hover_card("Disarm")
    assert round(sum(mark.value for mark in user.marks("scatter")), 9) == 1
    assert [mark.label for mark in user.marks("line")] == [""], "a label would cover a chance"
    user.choose("Disarm")
    user.dice(3, 18, 3, 2)  # It succeeds, the hold fails, and the sword flies 2 m east.
    assert user.fight.ground[0][1] == user.cell((5, 2))

    user.click(user.mode.timeline.typed)
    user.play_out()
    assert isinstance(user.page, EndPage)
    assert user.log.splitlines()[-1] == user.page.title.text() + "."


def test_move_range_and_path_preview_with_a_door(table):
    door = {"kind": "door", "from": [2, 0], "to": [2, 1]}
    pair = fighter("A", "Blue", 0, 0, **STRONG), fighter("B", "Red", 13, 0, **STRONG)
    user = table(scene(*pair, rows=["." * 14], segments=[door]))
    # 10 m of movement and 2 m for the door: four cells; a dash adds five.
    assert sorted(mark.cell for mark in user.marks("move")) == [0, 1, 2, 3, 4]
    assert sorted(mark.cell for mark in user.marks("dash")) == [5, 6, 7, 8, 9]
    user.hover((5, 0))
    assert user.board._path[:2] == ((0, 1, 2, 3, 4, 5), "12 m, dash, opens a door")
    user.click_cell((11, 0))
    assert user["A"].cell == 0 and "No path" in user.window.toast.text()
    user.click_cell((3, 0))
    assert user["A"].cell == 3 and user.fight.shut == 0


def test_an_illegal_target_says_why_and_is_not_struck(user):
    before = user.session.moment
    user.hover("Raider 2")
    assert [mark.label for mark in user.marks("blocked")] == ["Raider 2 is 10 m away; the long spear reaches 4 m"]
    user.click_cell("Raider 2")
    assert user.page.target.text() == "Raider 2"
    assert "10 m away" in user.card("Attack with long spear").detail.text()
    user.click_cell("Raider 2")
    user.choose("Attack with long spear")
    assert user.session.moment is before


def test_the_default_target_is_one_that_can_be_struck(table):
    walled = {"kind": "wall", "from": [1, 2], "to": [1, 3]}
    user = table(
        scene(
            fighter("Pike", "Blue", 1, 2, main_hand="long spear", **STRONG),
            fighter("Near", "Red", 0, 2, **STRONG),
            fighter("Open", "Red", 3, 2, **STRONG),
            segments=[walled],
        )
    )
    assert user.page.target.text() == "Open"
    user.key("]")
    assert user.page.target.text() == "Near"
    user.key("[")
    assert user.page.target.text() == "Open"


def test_a_double_click_on_the_target_attacks_once(user):
    user.click(user.mode.side_panel.sides.buttons[1, True])
    spot = user.point(user.board, user.board.point_of(user.cell("Raider 1")))
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, spot)
    user.settle()
    assert sum(moment.human for moment in user.session.moments) == 1


def test_spending_hp_on_a_stunt_updates_its_odds_and_is_paid(table, doorway):
    user = table(doorway)
    assert not user.page.folds[0].cards, "a folded group works out no odds"
    user.unfold("Stunts")
    card = user.card("Flourish")
    before = card.odds.figures.text()
    user.click(card.amount)
    user.key(Qt.Key.Key_Up)
    user.key(Qt.Key.Key_Up)
    assert card.odds.figures.text() != before and "2 HP spent" in card.odds.modifiers.text()
    user.click(card.text)
    user.type("a <b>bow</b> 1n")
    user.key(Qt.Key.Key_Return)
    user.choose("Take it")
    user.dice(5, "4 4")
    assert user["Pike"].hp == 10 and "a <b>bow</b> 1n" in user.log


def test_a_turn_by_keyboard_alone(table, doorway):
    user = table(doorway)
    user.key(Qt.Key.Key_Up)
    user.key(Qt.Key.Key_Return)
    assert user["Pike"].cell == user.cell((1, 1))
    user.key(Qt.Key.Key_F6)
    assert user.card("Attack").hasFocus()
    user.key(Qt.Key.Key_Down)
    assert user.card("Disarm").hasFocus() and user.marks("scatter")
    user.key(Qt.Key.Key_Up)
    user.key(Qt.Key.Key_Return)
    assert next(card for card in user.page.cards if card.best).hasFocus()
    user.key("2")
    user.dice(3, 9)
    assert user.board.hasFocus()
    for _ in range(20):
        if user.board.hovered == user.cell((4, 2)):
            break
        x, y = user.fight.board.xy(max(user.board.hovered, 0))
        user.key(Qt.Key.Key_Down if y < 2 else Qt.Key.Key_Right if x < 4 else Qt.Key.Key_Left)
    user.key(Qt.Key.Key_Return)
    assert user["Raider"].cell == user.cell((4, 2))
    assert user.page.title.text() == "Shield", "Pike has moved and attacked, so its turn has ended"
    user.key("n")
    assert user.page.title.text() == "Raider"


def test_a_volley_is_aimed_on_the_board(table):
    user = table(
        scene(
            fighter("Archer", "Blue", 0, 2, main_hand="longbow", skills={"bows": 12}, attributes={"str": 15}),
            fighter("One", "Red", 5, 2, **STRONG),
            fighter("Two", "Red", 6, 3, **STRONG),
        )
    )
    user.unfold("Stunts")
    user.choose("Volley")
    assert not user.marks("move")
    user.hover((5, 2))
    assert len(user.marks("area")) == 9 and "2 targets" in user.card("Volley").odds.modifiers.text()
    user.key(Qt.Key.Key_Escape)
    assert user.marks("move") and not user.marks("area")
    user.choose("Volley")
    user.click_cell((5, 2))
    assert (user.session.moment.action.option, user.session.moment.action.cell) == ("volley", user.cell((5, 2)))


def test_a_large_fighter_can_step_into_its_own_footprint(table):
    user = table(scene(fighter("Ogre", "Blue", 0, 0, size=2, **STRONG), fighter("B", "Red", 7, 4, **STRONG)))
    user.click_cell((1, 0))
    assert user["Ogre"].cell == user.cell((1, 0))


def test_a_blow_that_was_struck_is_not_then_drawn_as_refused(table, doorway):
    user = table(doorway)
    user.click_cell("Raider")
    user.choose("Take it")
    user.dice(20)
    user.hover("Raider")
    assert user.page.title.text() == "Pike" and not user.marks("blocked")
    assert user.mode.tool.status() == "Pike has no action left"
    assert "end the turn" in user.page.hint.text()

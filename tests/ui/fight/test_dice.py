"""Dice that are typed in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from simulator.errors import InputError
from simulator.fight.display import DiceRequest
from tests.ui.driver import CTRL
from ui.fight.dice_page import DicePage, read_faces
from ui.storage.dialogs import Answer


def request(notation, *sides):
    return DiceRequest(0, "damage", notation, sides)


@pytest.mark.parametrize("text", ["3 5", " 3,5 ", "3, 5", "3+5", "3;5", "03\t5"])
def test_faces_may_be_parted_in_any_usual_way(text):
    assert read_faces(text, request("2d6", 6, 6)) == [3, 5]


@given(st.lists(st.sampled_from([2, 4, 6, 8, 20]), min_size=2, max_size=6), st.data())
def test_any_possible_total_becomes_possible_faces(sides, data):
    total = data.draw(st.integers(len(sides), sum(sides)))
    faces = read_faces(str(total), request("+".join(f"d{size}" for size in sides) + "-1", *sides))
    assert sum(faces) == total and all(1 <= face <= size for face, size in zip(faces, sides, strict=True))


@pytest.mark.parametrize(
    ("text", "asked", "cause"),
    [
        ("13", request("2d6", 6, 6), "total 2 to 12, not 13"),
        ("7 1", request("2d6", 6, 6), "A d6 shows 1 to 6, not 7"),
        ("1 2 3", request("2d6", 6, 6), "2 numbers"),
        ("7", request("2d6!", 6, 6), "one for each die$"),
        ("7", request("2d20kl1", 20, 20), "one for each die$"),
        ("-3", request("d6", 6), '"-3" is not'),
        ("²", request("d6", 6), "is not"),
        ("9" * 5000, request("d6", 6), "is not"),
        ("", request("d6", 6), "one number"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_the_dice_cannot_show_is_refused(text, asked, cause):
    with pytest.raises(InputError, match=cause):
        read_faces(text, asked)


def test_typing_a_total_a_mistake_and_leaving_a_roll_to_the_program(table, doorway):
    user = table(doorway, typed=False)
    user.key("d", CTRL)
    assert user.mode.timeline.typed.isChecked()
    user.key("1")
    user.choose("Take it")
    user.dice(21)
    assert user.page.problem.text() == "A d20 shows 1 to 20, not 21."
    user.dice(5, 9)
    assert user["Raider"].hp == 3
    user.key("z", CTRL)
    user.key(Qt.Key.Key_Return)
    assert user["Raider"].hp <= 10 and user.fight.draws > user.session.moments[1].fight.draws


def test_only_the_players_dice_are_typed_with_the_number_to_beat(table, doorway):
    user = table(doorway)
    user.click(user.mode.side_panel.sides.buttons[1, False])
    user.key("1")
    assert user.page.goal.text() == "Succeeds on 12 or less."
    user.press("Type only the players")
    user.dice(20)
    assert user.page.title.text() == "Pike" and not user.session.moment.paused
    user.window.storage.dialogs.unsaved = lambda _: Answer.DISCARD
    user.key("r", CTRL)
    assert not any(each.human for each in user.session.moments) and user.session.typed_players_only


def test_switching_typing_off_rolls_what_was_asked_for(table, doorway):
    user = table(doorway)
    user.key("1")
    user.choose("Take it")
    assert isinstance(user.page, DicePage)
    user.press("Stop typing")
    assert "Pike rolls" in user.log and not isinstance(user.page, DicePage)

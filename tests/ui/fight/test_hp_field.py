"""The GM's HP box."""

import pytest
from PySide6.QtCore import QPoint, Qt


@pytest.mark.parametrize("finish", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_a_signed_number_is_damage_or_healing(user, finish):
    start = len(user.session.moments)
    for typed, hp in (("-5", 11), ("-5", 6), ("+3", 9), ("5", 5), ("+40", 16), ("12-2", 10), ("-", 10), ("25", 16)):
        user.menu("fight.gm_hp")
        user.type(typed)
        user.key(finish)
        assert (user["Pike"].hp, user.mode.inspector.sheet.hp.text()) == (hp, f"{hp} / 16")
    assert len(user.session.moments) == start + 7


def test_what_is_typed_after_a_click_replaces_the_number(user):
    user.key("g")
    box = user.mode.inspector.sheet.hp
    user.click(box.lineEdit(), QPoint(1, 8))
    user.type("-5")
    for _ in range(2):
        user.key(Qt.Key.Key_Return)
    assert user["Pike"].hp == 11 and user.log.count("The GM changes") == 1
    user.menu("fight.gm_hp")
    user.type("-99")
    user.key(Qt.Key.Key_Return)
    assert user["Pike"].hp == 0 and user["Pike"].down

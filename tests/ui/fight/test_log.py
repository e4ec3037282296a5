"""The log's entries open and close."""

from PySide6.QtCore import Qt


def test_an_attack_shows_its_rolls_while_under_way_and_when_opened(table, doorway):
    user = table(doorway)
    view = user.mode.timeline.log_view
    user.key("1")
    user.choose("Take it")
    user.dice(5)
    assert "Pike rolls 5" in view.log.index(1).data()
    user.dice("3 4")
    entry = view.log.index(1)
    closed = "Pike attacks Raider with the long spear, past Shield. 7 damage to Raider."
    assert (view.log.rowCount(), entry.data()) == (2, closed)
    height = view.rowHeight(1)
    user.click(view.viewport(), view.visualRect(entry).center())
    assert entry.data().splitlines()[1] == "Pike rolls 5 against skill 12, a success."
    assert view.rowHeight(1) > 2 * height
    for key, open in ((Qt.Key.Key_Space, False), (Qt.Key.Key_Right, True), (Qt.Key.Key_Left, False)):
        user.key(key)
        assert (entry.data() != closed) == open
    assert view.rowHeight(1) == height

"""Delete and Backspace remove the selected fighters only from the board and from their own list."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tests.ui.setup.conftest import CTRL, Key, yard

pytestmark = pytest.mark.parametrize("key", [Key.Key_Backspace, Key.Key_Delete])


def test_in_the_library_it_offers_to_remove_ones_own_entry(start, key):
    user = start(yard())
    user.click_cell("Ann")
    user.key("l", CTRL)
    user.take([line.name for line in user.library.list.rows.lines if not line.heading][-1])
    user.key(key)
    user.take("Ann")
    user.key(key)
    assert len(user.fighters) == 3 and "Remove “Ann” from your library?" in user.dialog.text()


def test_no_field_or_button_passes_it_on_to_the_fighters(start, key):
    user = start(yard())
    user.click_cell("Ann")
    kinds = {}
    for tab in ("Map", "Scene", "Rules", "Fighter"):
        user.tab(tab)
        for widget in (*user.library.findChildren(QWidget), *user.setup.tabs.findChildren(QWidget)):
            usable = widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if usable and kinds.setdefault(type(widget), widget) is widget:
                widget.setFocus()
                user.key(key)
                assert len(user.fighters) == 3, widget
    assert len(kinds) > 5


def test_it_deletes_from_the_board_and_the_list_of_fighters(start, key):
    user = start(yard())
    user.click(user.library.search)
    user.click_cell("Ann")
    user.key(key)
    user.click(user.setup.roster.list.viewport(), user.row(user.setup.roster.list, "Bo"))
    user.key(key)
    assert list(user.fighters) == ["Orc"]

import pytest

from tests.kit import Script, fighter, scene
from tests.ui.driver import Driver


@pytest.fixture
def user(window):
    """A user at the welcome scene: Pike, behind Shield, acts first."""
    return Driver(window)


@pytest.fixture
def table(open_window):
    """Opens a scene in which the user plays everyone, in the order listed, and types the dice unless told not to."""

    def table(built, typed=True):
        user = Driver(open_window(built))
        session = Script(built).session
        session.typed = typed
        user.window.workspace.offer_fight(session)
        user.settle()
        return user

    return table


@pytest.fixture
def doorway():
    """A spear behind an ally, against a sword: 2d8 against 12 HP without armor."""
    plain = {"attributes": {"str": 12, "agl": 12, "con": 12}, "hp": 12}
    return scene(
        fighter("Pike", "Blue", 1, 2, main_hand="long spear", skills={"spears": 12}, **plain),
        fighter("Shield", "Blue", 2, 2, main_hand="broadsword", skills={"swords": 12}, **plain),
        fighter("Raider", "Red", 3, 2, main_hand="broadsword", skills={"swords": 12, "evade": 10}, **plain),
    )

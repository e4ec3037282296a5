import pytest

from tests.kit import fighter, scene
from ui import theme
from ui.board.overlays import Overlays
from ui.board.view import BoardView

SPEAR = {"main_hand": "long spear", "attributes": {"str": 14}}
SWORD = {"main_hand": "broadsword", "attributes": {"str": 14}}


@pytest.fixture
def yard():
    """12×8 cells, with each kind of terrain and a door along the bottom."""
    return scene(
        fighter("Pike", "Blue", 2, 2, **SPEAR),
        fighter("Shield", "Blue", 3, 2, **SWORD),
        fighter("Raider", "Red", 8, 2, **SWORD),
        rows=["." * 12] * 7 + ["#=~........."],
        segments=[{"kind": "door", "from": [6, 7], "to": [7, 7]}],
    )


@pytest.fixture
def board(qtbot, qapp, yard):
    theme.apply(qapp, "dark")
    view = BoardView()
    qtbot.addWidget(view)
    Overlays(view)
    view.resize(12 * 50 + 28, 8 * 50 + 28)
    view.set_scene(yard)
    with qtbot.waitExposed(view):
        view.show()
    return view

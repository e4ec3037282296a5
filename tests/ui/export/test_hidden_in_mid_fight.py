"""The players' exports follow the GM's hiding and revealing."""

from simulator.fight.actions import END_TURN, GM_HIDE, GM_PLACE, Action
from tests.kit import Script, fighter, scene
from ui.export.figure import Figure
from ui.export.log import markdown
from ui.export.panels import fight_panels
from ui.export.request import Request
from ui.export.secrecy import has_secrets


def played(hidden, *actions):
    session = Script(scene(fighter("Ann", "Blue", 0, 0), fighter("Lurker", "Red", 5, 0, hidden=hidden))).session
    for action in actions:
        session.act(action)
    return Request(session.scene, session.fight, moments=tuple(session.moments), players=True)


def test_one_whom_the_gm_hides_leaves_no_trace_from_then_on():
    request = played(False, Action(GM_HIDE, 1, amount=1), Action(GM_PLACE, 1, 6), END_TURN)
    figure, log = Figure(request), markdown(request)
    assert list(figure.position.tokens) == [0] and 6 not in figure.position.fight.occupant
    assert "The GM" not in log and "| Lurker" not in log
    assert not has_secrets(request.scene) and has_secrets(request.scene, [request.fight])


def test_one_whom_the_gm_reveals_is_shown_from_then_on():
    request = played(True, Action(GM_PLACE, 1, 6), Action(GM_HIDE, 1, amount=0), Action(GM_PLACE, 1, 7))
    before, _, after = markdown(request).partition("The GM reveals Lurker")
    assert "Lurker" not in before and "(6, 0)" not in before and "(7, 0)" in after and "| Lurker" in after
    assert list(Figure(request).position.tokens) == [0, 1]
    assert [1 in Figure(panel).position.tokens for panel in fight_panels(request)] == [False, False, True, True]

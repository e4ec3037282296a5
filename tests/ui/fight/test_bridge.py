"""Only the bridge holds the session, and each panel follows the bridge's signals by itself."""

import ast
from pathlib import Path

import ui.fight
from simulator.fight.actions import GM_HP, Action
from simulator.fight.session import Session
from ui.fight.aim import Aim
from ui.fight.bridge import Bridge
from ui.fight.prompt import PromptPanel
from ui.fight.side_panel import SidePanel
from ui.fight.timeline import TimelinePanel


def test_no_panel_reaches_through_the_bridge(qapp, doorway):
    bridge = Bridge(Session(doorway))
    assert [name for name in dir(bridge) if isinstance(getattr(bridge, name), Session)] == ["_session"]
    reaching = [
        f"{path.name}:{node.lineno}"
        for path in Path(ui.fight.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if path.name != "bridge.py" and isinstance(node, ast.Attribute)
        if node.attr in ("session", "_session") and not ast.unparse(node.value).endswith("workspace")
    ]
    assert reaching == []


def test_panels_follow_the_bridge_without_the_mode(qtbot, doorway):
    bridge = Bridge(Session(doorway))
    aim = Aim(bridge)
    side = SidePanel(aim)
    prompt, timeline = PromptPanel(aim, print, side), TimelinePanel(bridge, print, list)
    for panel in (side, prompt, timeline):
        qtbot.addWidget(panel)
    session = Session(doorway, 1, range(3))
    session.step()
    bridge.show(session)
    bridge.overrule(Action(GM_HP, 2, amount=5))
    assert side.roster.lines[side.roster.row_of(2)].hp == 5
    assert prompt.page.title.text() == session.fight.fighters[session.fight.actor].name
    assert timeline.slider.maximum() == 2

"""The GM menu, which is in the menu bar and on each fighter."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from simulator.fight import menu
from simulator.fight.actions import GM_HIDE, GM_REMOVE, GM_ROLL, GM_WAKE, Action
from simulator.fight.conditions import FAVORED, HINDERED
from simulator.fight.fighter import Fighter
from ui.fight import gm_clicks
from ui.mode import Command
from ui.widgets import literal

if TYPE_CHECKING:
    from ui.fight.mode import FightMode

GM = "GM"


def gm_commands(mode: FightMode) -> list[Command]:
    """Those for the selected fighter, and then those for the whole fight."""
    bridge, inspector, me = mode.bridge, mode.inspector, mode.inspector.fighter()

    def settled() -> bool:
        return me is not None and not bridge.moment.paused

    entry = partial(Command, menu=GM, section=3)
    return [
        Command(
            "fight.sheet",
            GM,
            "Sheet and GM changes",
            lambda: inspector.set_open(not inspector.open),
            "G",
            checked=lambda: inspector.open,
        ),
        *(_for_fighter(mode, me) if me else ()),
        entry("fight.gm_add", label="Add a fighter…", run=partial(_ask, mode, "add"), enabled=settled),
        entry(
            "fight.gm_order",
            label="Change the turn order…",
            run=partial(_ask, mode, "order"),
            enabled=lambda: settled() and bridge.fight.actor >= 0,
        ),
        entry(
            "fight.gm_door",
            label="Open or shut a door",
            run=lambda: mode.aim.await_click(gm_clicks.working_a_door(bridge)),
            enabled=lambda: settled() and bool(bridge.fight.board.doors),
        ),
    ]


def _for_fighter(mode: FightMode, me: Fighter) -> list[Command]:
    bridge, inspector, terms = mode.bridge, mode.inspector, mode.bridge.scene.system.house_terms
    group = bridge.fight.rules.encounter.roles[me.id].group

    def settled() -> bool:
        return not bridge.moment.paused

    def present() -> bool:
        return settled() and not me.away

    def standing() -> bool:
        return settled() and me.in_fight

    def change(
        key: str, label: str, action: Action, section: int, checked: Callable[[], bool] | None = None
    ) -> Command:
        def allowed() -> bool:
            return settled() and not menu.refusal(bridge.fight, action)

        return Command(f"fight.gm_{key}", GM, label, partial(bridge.overrule, action), "", allowed, checked, section)

    def sway(key: str, word: str, condition: str, amount: int) -> Command:
        given = me.conditions.named(condition) is not None
        action = Action(GM_ROLL, me.id, amount=0 if given else amount)
        return change(key, f"{word} on its next roll", action, 1, lambda: given)

    entry = partial(Command, menu=GM, section=1, enabled=standing)
    return [
        entry("fight.gm_hp", label=f"Change the HP of {me.name}", run=inspector.edit_hp, enabled=present),
        *(
            entry(
                f"fight.gm_condition.{condition}",
                menu=f"{GM}/Conditions",
                label=condition.capitalize(),
                run=partial(inspector.switch, condition),
                checked=partial(inspector.has, condition),
            )
            for condition in inspector.conditions()
        ),
        entry("fight.gm_make_up", label="Make up a condition…", run=partial(_ask, mode, "condition")),
        sway("advantage", terms.advantage, FAVORED, 1),
        sway("disadvantage", terms.disadvantage, HINDERED, -1),
        entry(
            "fight.gm_place",
            label=f"Bring {me.name} in" if me.away else f"Move {me.name}",
            run=mode.aim.start_placing,
            enabled=settled,
            section=2,
        ),
        change("hide", "Hidden from players", Action(GM_HIDE, me.id, amount=int(not me.hidden)), 2, lambda: me.hidden),
        change("wake", f"Wake “{group.name}”" if group else "Wake its group", Action(GM_WAKE, me.id), 2),
        change("remove", f"Remove {me.name}", Action(GM_REMOVE, me.id), 2),
    ]


def _ask(mode: FightMode, what: str) -> None:
    from ui.fight.gm_dialogs import AddDialog, ConditionDialog, OrderDialog

    mode.bridge.hold()
    {"add": AddDialog, "condition": ConditionDialog, "order": OrderDialog}[what](mode.board, mode.aim).open()


def fighter_menu(mode: FightMode) -> QMenu:
    """Who plays the selected fighter, and the GM menu."""
    popup, section = QMenu(mode.board), 0
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menus = {GM: popup}
    control = next(command for command in mode.commands() if command.key == "fight.control")
    for command in (control, *gm_commands(mode)):
        path = GM if command is control else command.menu
        if command is not control and command.section != section:
            section = command.section
            popup.addSeparator()
        if path not in menus:
            menus[path] = popup.addMenu(path.removeprefix(f"{GM}/"))
        action = menus[path].addAction(literal(command.label), command.run)
        action.setEnabled(command.enabled is None or command.enabled())
        action.setCheckable(command.checked is not None)
        action.setChecked(command.checked is not None and command.checked())
    return popup

"""The menu entries of Fight mode. Its buttons run these too."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from simulator.fight.actions import END_TURN
from ui.fight.bridge import SPEEDS, fresh_seed
from ui.fight.gm_menu import gm_commands
from ui.fight.keys import KEYS
from ui.fight.levels import LEVELS, level_of
from ui.mode import Command

if TYPE_CHECKING:
    from ui.fight.mode import FightMode

_MOST_SIDES = 30


def fight_commands(mode: FightMode) -> list[Command]:
    """All of them, as things stand."""
    return [*_deciding(mode), *_time(mode), *_control(mode), *_restarting(mode), *gm_commands(mode)]


def _deciding(mode: FightMode) -> list[Command]:
    bridge, aim, cards = mode.bridge, mode.aim, {card.key: card for card in mode.prompt.page.numbered()}
    entry = partial(Command, menu="Fight")

    def choice(key: int) -> Command:
        if key not in cards:
            return Command(f"fight.choose.{key}", "Fight/Choose", "–", bool, str(key), bool)
        return Command(f"fight.choose.{key}", "Fight/Choose", cards[key].label, cards[key].choose, str(key))

    def on_turn() -> bool:
        return aim.actor is not None

    def waiting() -> bool:
        return bridge.playable and not (bridge.running or bridge.asking or bridge.finished)

    def go_on() -> None:
        if on_turn():
            bridge.act(END_TURN)
        else:
            bridge.resume()

    def escape() -> None:
        if not mode.tool.put_away():
            bridge.skip()

    def can_escape() -> bool:
        return bridge.running or aim.armed is not None or aim.gm_click is not None

    return [
        *map(choice, range(1, KEYS + 1)),
        entry(
            "fight.end_turn",
            label="Play" if bridge.ready else "Continue" if waiting() else "End turn",
            run=go_on,
            shortcut="N",
            enabled=lambda: on_turn() or waiting(),
        ),
        entry(
            "fight.delegate",
            label="Let the bot decide this one",
            run=bridge.delegate,
            shortcut="B",
            enabled=lambda: bridge.asking,
        ),
        entry(
            "fight.hint",
            label="Hint",
            run=mode.toggle_hints,
            shortcut="H",
            enabled=lambda: bridge.playable,
            checked=lambda: mode.hints is not None and mode.hints.on,
        ),
        entry("fight.next_target", label="Next target", run=partial(aim.cycle, 1), shortcut="]", enabled=on_turn),
        entry("fight.last_target", label="Previous target", run=partial(aim.cycle, -1), shortcut="[", enabled=on_turn),
        entry(
            "fight.skip",
            label="Skip ahead, or stop aiming",
            run=escape,
            shortcut="Esc",
            enabled=can_escape,
        ),
    ]


def _time(mode: FightMode) -> list[Command]:
    bridge = mode.bridge
    entry = partial(Command, menu="Fight", section=1)

    def has_past() -> bool:
        return bridge.index > 0

    def has_future() -> bool:
        return bridge.ahead > 0

    def at_speed(speed: str) -> bool:
        return bridge.speed == speed

    def can_play() -> bool:
        return bridge.playable and (has_future() or not bridge.finished)

    return [
        Command("fight.undo", "Edit", "Undo", bridge.undo, "Ctrl+Z", has_past),
        Command("fight.redo", "Edit", "Redo", bridge.redo, "Ctrl+Y; Ctrl+Shift+Z", has_future),
        entry(
            "fight.autoplay",
            label="Pause" if bridge.running else "Play" if bridge.ready else "Autoplay",
            run=lambda: bridge.resume() if bridge.ready else bridge.set_autoplay(not bridge.running),
            shortcut="F5",
            enabled=lambda: bridge.playable,
        ),
        entry("fight.step", label="One step on", run=bridge.step, shortcut=".", enabled=can_play),
        entry(
            "fight.back",
            label="One step back",
            run=lambda: bridge.seek(bridge.index - 1),
            shortcut=",",
            enabled=has_past,
        ),
        entry("fight.first", label="Go to the start", run=lambda: bridge.seek(0), shortcut="Home", enabled=has_past),
        entry(
            "fight.last",
            label="Go to the latest step",
            run=lambda: bridge.seek(bridge.index + bridge.ahead),
            shortcut="End",
            enabled=has_future,
        ),
        entry(
            "fight.take_over",
            label="Take over from here",
            run=bridge.take_over,
            enabled=lambda: bridge.playable and not bridge.finished and (has_future() or not bridge.humans),
        ),
        *(
            entry(
                f"fight.speed.{speed.lower()}",
                menu="Fight/Speed",
                label=speed,
                run=partial(mode.set_speed, speed),
                checked=partial(at_speed, speed),
            )
            for speed in SPEEDS
        ),
        entry(
            "fight.win_chance",
            label="Show the win chance",
            run=mode.toggle_win_chance,
            enabled=lambda: bridge.playable,
            checked=lambda: mode.win_chance is not None and not mode.win_chance.isHidden(),
        ),
        entry(
            "fight.review", label="Review the decisions", run=mode.review, enabled=lambda: has_past() or has_future()
        ),
    ]


def _control(mode: FightMode) -> list[Command]:
    bridge, me = mode.bridge, mode.inspector.fighter()
    entry = partial(Command, menu="Fight", section=2)

    def plays(side: int) -> bool:
        return bridge.humans.issuperset(bridge.side_members(side))

    def at_level(side: int, level: str) -> bool:
        return level_of(bridge.scene, side) == level

    def switch(side: int) -> None:
        bridge.set_control(bridge.side_members(side), not plays(side))

    return [
        entry(
            "fight.control",
            label=f"You play {me.name if me else 'the selected fighter'}",
            run=lambda: mode.switch(mode.aim.selected),
            shortcut="U",
            enabled=lambda: me is not None,
            checked=lambda: mode.aim.selected in bridge.humans,
        ),
        *(
            entry(
                f"fight.side.{side}",
                menu="Fight/Sides that you play",
                label=name,
                run=partial(switch, side),
                checked=partial(plays, side),
            )
            for side, name in enumerate(bridge.scene.sides[:_MOST_SIDES])
        ),
        *(
            entry(
                f"fight.level.{side}.{level.lower()}",
                menu="Fight/Bots",
                label=f"{name}: {level}",
                run=partial(bridge.set_level, side, level),
                checked=partial(at_level, side, level),
            )
            for side, name in enumerate(bridge.scene.sides[:_MOST_SIDES])
            for level in LEVELS
        ),
        entry(
            "fight.typed",
            label="Type the dice",
            run=lambda: bridge.set_typed(not bridge.typed),
            shortcut="Ctrl+D",
            checked=lambda: bridge.typed,
        ),
        entry(
            "fight.typed_players_only",
            label="Type only the players' dice",
            run=lambda: bridge.set_typed_players_only(not (bridge.typed and bridge.typed_players_only)),
            checked=lambda: bridge.typed and bridge.typed_players_only,
        ),
    ]


def _restarting(mode: FightMode) -> list[Command]:
    entry = partial(Command, menu="Fight", section=3)
    return [
        entry(
            "fight.restart",
            label="Restart with the same seed",
            run=lambda: mode.restart(mode.bridge.fight.seed),
            shortcut="Ctrl+R",
        ),
        entry(
            "fight.restart_new",
            label="Restart with a new seed",
            run=lambda: mode.restart(fresh_seed()),
            shortcut="Ctrl+Shift+R",
        ),
        entry("fight.restart_typed", label="Restart with a typed seed…", run=mode.ask_seed),
    ]

"""The window's own menu entries."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from simulator import rules
from ui.mode import Command

if TYPE_CHECKING:
    from ui.main_window import MainWindow

MODES = {"setup": "Set up", "fight": "Fight", "analyse": "Analyse"}
_GUIDES = {"for-players": "For players", "for-gms": "For GMs", "for-designers": "For designers"}
_THEMES = {"system": "As the desktop", "light": "Light", "dark": "Dark"}


def shell_commands(window: MainWindow) -> list[Command]:
    """Modes, themes, layout, help, New and Quit."""

    def in_mode(key: str) -> bool:
        return window.mode_key == key

    def in_theme(key: str) -> bool:
        return window.theme_choice == key

    def show_help(page: str, system: str = "") -> None:
        from ui.shell import help

        if page == "manual":
            help.manual_page(system or (window.board.scene or window.workspace.scene).system.key, window).show()
        elif page == "keys":
            help.keys_page(window.menus.commands.values(), window).show()
        else:
            help.about_page(window).show()

    def show_guide(name: str) -> None:
        from ui.shell.guides import GuidePage

        GuidePage(name, window).show()

    def new_scene() -> None:
        from ui.setup.dialogs import NewSceneDialog

        NewSceneDialog(window.workspace, window, window.storage.confirm_leaving).open()

    commands = [
        Command("new", "File", "New scene…", new_scene, "Ctrl+N"),
        Command("quit", "File", "Quit", window.close, "Ctrl+Q", section=99),
    ]
    for number, (key, label) in enumerate(MODES.items(), 1):
        run = partial(window.set_mode, key)
        commands.append(Command(f"mode.{key}", "View", label, run, f"Ctrl+{number}", checked=partial(in_mode, key)))
    for key, label in _THEMES.items():
        run = partial(window.choose_theme, key)
        commands.append(Command(f"theme.{key}", "View/Theme", label, run, checked=partial(in_theme, key), section=8))
    return [
        *commands,
        Command("next_pane", "View", "Go to the next panel", window.next_pane, "F6", section=8),
        Command("reset_layout", "View", "Reset the panels' sizes", window.panels.reset, section=8),
        Command("help.rules", "Help", "Rules of this scene", partial(show_help, "manual"), "F1"),
        *(
            Command(f"help.{key}", "Help", f"Rules: {key}", partial(show_help, "manual", key))
            for key in rules.SYSTEM_KEYS
        ),
        *(
            Command(f"help.{name}", "Help/Walk-throughs", label, partial(show_guide, name), section=1)
            for name, label in _GUIDES.items()
        ),
        Command("help.keys", "Help", "Keyboard shortcuts", partial(show_help, "keys"), "Ctrl+/", section=1),
        Command("help.about", "Help", "About Melee Lab", partial(show_help, "about"), section=1),
    ]

"""The menu bar, kept in step with a list of commands."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ui.mode import Command
from ui.widgets import literal

_FIRST = ("File", "Edit", "View")
_LAST = "Help"


def keys_of(command: Command) -> list[QKeySequence]:
    """A command's shortcuts."""
    return [QKeySequence(text) for text in command.shortcut.split("; ") if text]


class Menus(QObject):
    """Makes an action of each command that `gather` returns. Of two with one shortcut, the earlier gets it."""

    def __init__(self, window: QMainWindow, gather: Callable[[], list[Command]]) -> None:
        super().__init__(window)
        self._window = window
        self._gather = gather
        self.commands: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}
        self._menus: dict[str, QMenu] = {}
        self._shape: list[tuple[str, str, int, str]] = []

    def refresh(self) -> None:
        """Gather the commands again. The menus are laid out anew only if entries came, went or moved."""
        self.commands = {command.key: command for command in self._gather()}
        shape = [(each.key, each.menu, each.section, each.shortcut) for each in self.commands.values()]
        if shape != self._shape:
            self._shape = shape
            self._make_actions()
            self._lay_out()
        self._update()

    def _update(self) -> None:
        for key, command in self.commands.items():
            action = self.actions[key]
            action.setText(literal(command.label))
            action.setEnabled(command.enabled is None or bool(command.enabled()))
            action.setCheckable(command.checked is not None)
            action.setChecked(command.checked is not None and bool(command.checked()))

    def _make_actions(self) -> None:
        for key in self.actions.keys() - self.commands.keys():
            gone = self.actions.pop(key)
            self._window.removeAction(gone)
            gone.setObjectName("")
            gone.deleteLater()
        taken: list[QKeySequence] = []
        for key, command in self.commands.items():
            if key not in self.actions:
                action = self.actions[key] = QAction(self._window)
                action.setObjectName(key)
                action.triggered.connect(self._run)
                self._window.addAction(action)
            free = [keys for keys in keys_of(command) if keys not in taken]
            taken += free
            self.actions[key].setShortcuts(free)

    def _run(self) -> None:
        command = self.commands.get(self.sender().objectName())
        if command is not None and (command.enabled is None or command.enabled()):
            command.run()
        self.refresh()

    def _lay_out(self) -> None:
        bar = self._window.menuBar()
        for menu in self._menus.values():
            menu.deleteLater()
        bar.clear()
        self._menus = {}
        titles = dict.fromkeys(command.menu.split("/")[0] for command in self.commands.values())
        marked: set[str] = set()
        for title in [*_FIRST, *(title for title in titles if title not in (*_FIRST, _LAST)), _LAST]:
            if title in titles:
                place = next((n for n, letter in enumerate(title.lower()) if letter not in marked), 0)
                marked.add(title[place].lower())
                self._menus[title] = menu = QMenu(f"{title[:place]}&{title[place:]}", bar)
                menu.aboutToShow.connect(self._update)
                bar.addMenu(menu)
        sections: dict[str, int] = {}
        for command in sorted(self.commands.values(), key=lambda each: each.section):
            self._enter(command.menu, command.section, sections).addAction(self.actions[command.key])

    def _enter(self, path: str, section: int, sections: dict[str, int]) -> QMenu:
        """The menu at `path`, ready for an entry. A submenu stands where its first entry's section puts it."""
        if path not in self._menus:
            above, _, title = path.rpartition("/")
            parent = self._enter(above, section, sections)
            self._menus[path] = QMenu(literal(title), parent)
            parent.addMenu(self._menus[path])
        if sections.setdefault(path, section) != section:
            sections[path] = section
            self._menus[path].addSeparator()
        return self._menus[path]

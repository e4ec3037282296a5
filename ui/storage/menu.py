"""The File menu's entries."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from simulator.files import shipped
from ui.mode import Command
from ui.storage import recent

if TYPE_CHECKING:
    from ui.storage.storage import Storage

_OPENING, _SAVING, _EXCHANGING = 10, 20, 30
_examples = cache(shipped.examples)


def file_commands(storage: Storage) -> list[Command]:
    """Every entry that opens or saves something."""
    space = storage.workspace
    examples = [
        Command(
            f"example_{each.key}",
            f"File/Examples/{each.system}",
            each.name,
            partial(storage.open_example, each),
            section=_OPENING,
        )
        for each in _examples()
    ]
    return [
        Command("open", "File", "Open…", storage.open, "Ctrl+O", section=_OPENING),
        *examples,
        *_recent(storage),
        Command("recover", "File", "Recover unsaved work…", storage.recover, section=_OPENING),
        Command("save", "File", "Save", storage.save_work, "Ctrl+S", section=_SAVING),
        Command("save_as", "File", "Save scene as…", storage.save_as, "Ctrl+Shift+S", section=_SAVING),
        Command(
            "save_fight",
            "File",
            "Save fight…",
            storage.save_fight,
            "Ctrl+Alt+S",
            lambda: space.session is not None,
            section=_SAVING,
        ),
        Command("import_map", "File", "Import a map or picture…", storage.import_map, "Ctrl+I", section=_EXCHANGING),
        Command("import_roster", "File", "Import fighters…", storage.import_roster, section=_EXCHANGING),
        Command(
            "export_roster",
            "File",
            "Export fighters to CSV…",
            storage.export_roster,
            enabled=lambda: bool(space.scene.entries),
            section=_EXCHANGING,
        ),
    ]


def _recent(storage: Storage) -> list[Command]:
    paths = recent.recent_files()
    entries = [
        Command(f"recent_{n}", "File/Recent", _label(path), partial(storage.open_path, path), section=_OPENING)
        for n, path in enumerate(paths, 1)
    ]
    clear = Command(
        "clear_recent",
        "File/Recent",
        "Clear this list",
        storage.clear_recent,
        enabled=lambda: bool(paths),
        section=_OPENING + 1,
    )
    return [*entries, clear]


def _label(path: Path) -> str:
    folder = str(path.parent)
    return f"{path.name}  ({folder if len(folder) <= 40 else '…' + folder[-39:]})"

"""The menu entries of Set up. Its buttons run these too."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from simulator import rules
from simulator.files.annotations import KINDS
from ui.forms.seat import ask_for_picture
from ui.forms.sheet import SIZES
from ui.mode import Command
from ui.setup import dialogs
from ui.setup.edits import maps
from ui.setup.edits.encounters import NEW_AREAS
from ui.setup.encounter.page import SECTIONS
from ui.setup.toolbox import CHOICES
from ui.setup.tools.terrain import TERRAIN

if TYPE_CHECKING:
    from ui.setup.mode import SetupMode

_MOST_SIDES = 30


def setup_commands(mode: SetupMode) -> list[Command]:
    """All of them, as things stand."""
    return [*_editing(mode), *_fighters(mode), *_tools(mode), *_map(mode), *_scene(mode), *_encounter(mode)]


def _editing(mode: SetupMode) -> list[Command]:
    scene_editor, edits = mode.scene_editor, mode.workspace.edits
    everyone = range(len(scene_editor.scene.entries))
    entry = partial(Command, menu="Edit", section=1, enabled=lambda: bool(scene_editor.selection))
    return [
        Command("setup.undo", "Edit", f"Undo {edits.undoText()}".strip(), edits.undo, "Ctrl+Z", edits.canUndo),
        Command(
            "setup.redo", "Edit", f"Redo {edits.redoText()}".strip(), edits.redo, "Ctrl+Y; Ctrl+Shift+Z", edits.canRedo
        ),
        entry(
            "setup.select_all",
            label="Select all fighters",
            run=partial(scene_editor.select, everyone),
            shortcut="Ctrl+A",
            enabled=lambda: bool(everyone),
        ),
        entry(
            "setup.select_side", label="Select the whole side", run=scene_editor.select_sides, shortcut="Ctrl+Shift+A"
        ),
        entry("setup.duplicate", label="Duplicate", run=scene_editor.duplicate, shortcut="Ctrl+D"),
        entry("setup.delete", label="Delete", run=scene_editor.delete, shortcut="Del; Backspace"),
    ]


def _fighters(mode: SetupMode) -> list[Command]:
    scene_editor, library, board = mode.scene_editor, mode.library, mode.board
    entry = partial(Command, menu="Fighters", section=1, enabled=lambda: bool(scene_editor.selection))

    def setter(key: str, name: str, label: str, value: object) -> Command:
        run, checked = partial(scene_editor.set_key, key, value), partial(scene_editor.all_have, key, value)
        return entry(f"setup.{key}.{name}", menu=f"Fighters/{key.capitalize()}", label=label, run=run, checked=checked)

    return [
        Command("setup.search", "Fighters", "Search the library", library.start_search, "Ctrl+F"),
        Command(
            "setup.add", "Fighters", "Add the library's choice", library.add_chosen, "", lambda: bool(library.batch())
        ),
        entry("setup.sheet", label="Edit the sheet", run=scene_editor.sheet_wanted.emit, shortcut="F2"),
        entry("setup.plan", label="Edit the bot plan", run=mode.edit_plan),
        *(setter("side", str(n), side, side) for n, side in enumerate(scene_editor.scene.sides[:_MOST_SIDES])),
        entry(
            "setup.side.new",
            menu="Fighters/Side",
            label="New side…",
            run=partial(dialogs.ask_side, scene_editor, board),
        ),
        *(setter("size", str(size), label, None if size == 1 else size) for label, size in SIZES),
        entry("setup.token", label="Token picture…", run=partial(dialogs.ask_token, scene_editor, board)),
        entry(
            "setup.hide",
            label="Hidden from players",
            run=scene_editor.toggle_hidden,
            shortcut="H",
            checked=scene_editor.all_hidden,
        ),
        entry("setup.group", label="Make a group", run=scene_editor.group_selection, shortcut="Ctrl+G"),
        entry(
            "setup.keep",
            label="Save as a party…" if len(scene_editor.selection) > 1 else "Save to your library",
            run=partial(dialogs.save_selection, scene_editor, board),
            shortcut="Ctrl+L",
            section=2,
        ),
        entry(
            "setup.forget",
            label="Remove from your library…",
            run=library.remove_chosen,
            enabled=library.can_remove,
            section=2,
        ),
    ]


def _tools(mode: SetupMode) -> list[Command]:
    tools = mode.tools

    def in_use(key: str) -> bool:
        return tools.key == key

    def painting(symbol: str) -> bool:
        return tools.brush.symbol == symbol

    def widen(by: int) -> None:
        tools.set_width(tools.brush.width + by)

    commands = [
        Command(
            f"setup.tool.{key}", "Map", each.label, partial(tools.use, key), each.shortcut, None, partial(in_use, key)
        )
        for key, each in CHOICES.items()
        if each.shortcut
    ]
    for kind, label in KINDS.items():
        draw = partial(tools.annotate_with, kind)
        commands.append(
            Command(f"setup.annotate.{kind}", "Map/Add an annotation", label, draw, f"Shift+{kind[0].upper()}")
        )
    option = partial(Command, menu="Map/Paint")
    for n, (symbol, label) in enumerate(TERRAIN.items(), 1):
        run, checked = partial(tools.set_terrain, symbol), partial(painting, symbol)
        commands.append(option(f"setup.terrain.{n}", label=label, run=run, shortcut=str(n), checked=checked))
    return [
        *commands,
        option("setup.wider", label="Wider brush", run=partial(widen, 1), shortcut="]", section=1),
        option("setup.narrower", label="Narrower brush", run=partial(widen, -1), shortcut="[", section=1),
        option(
            "setup.outline",
            label="Outline rectangles only",
            run=tools.toggle_outline,
            checked=lambda: tools.rectangle.outline,
            section=1,
        ),
    ]


def _map(mode: SetupMode) -> list[Command]:
    scene_editor, table = mode.scene_editor, mode.scene_editor.document["map"]

    def clear() -> None:
        kept = {key: value for key, value in table.items() if key not in ("segments", "picture")}
        scene_editor.set_map("Clear the map", kept | maps.blank_map(*maps.size_of(table)))

    def remove() -> None:
        scene_editor.set_map("Remove the picture", {key: value for key, value in table.items() if key != "picture"})

    def fit() -> None:
        scene_editor.reshape(
            "Fit the map to the picture", maps.resized(scene_editor.document, *maps.picture_cover(table["picture"]))
        )

    whole = partial(Command, menu="Map", section=2)
    picture = partial(Command, menu="Map", section=3, enabled=lambda: "picture" in table)
    choose = partial(ask_for_picture, mode.board, "Background picture", mode.take_picture)
    return [
        whole(
            "setup.resize", label="Resize…", run=lambda: dialogs.ResizeDialog(scene_editor).open(), shortcut="Ctrl+R"
        ),
        whole("setup.tab.map", label="Cell size and diagonals", run=partial(mode.open_tab, mode.map_page)),
        whole("setup.clear", label="Clear the map", run=clear, enabled=lambda: not maps.is_blank(table)),
        picture("setup.picture", label="Background picture…", run=choose, enabled=None),
        picture("setup.tool.align", label="Align the picture by dragging", run=partial(mode.tools.use, "align")),
        picture("setup.fit_picture", label="Fit the map to the picture", run=fit),
        picture("setup.remove_picture", label="Remove the picture", run=remove),
    ]


def _encounter(mode: SetupMode) -> list[Command]:
    def paint(kind: str) -> None:
        mode.open_section("Areas")
        mode.tools.paint_area(kind)

    entry = partial(Command, menu="Scene", section=2)
    return [
        *(entry(f"setup.encounter.{n.lower()}", label=n, run=partial(mode.open_section, n)) for n in SECTIONS),
        *(Command(f"setup.area.{kind.lower()}", "Map/Paint an area", kind, partial(paint, kind)) for kind in NEW_AREAS),
        entry(
            "setup.group.play",
            label="Play the group alone",
            run=mode.estimate.play_alone,
            enabled=lambda: bool(mode.estimate.group),
        ),
    ]


def _scene(mode: SetupMode) -> list[Command]:
    def in_use(key: str) -> bool:
        return mode.scene_editor.scene.system.key == key

    def switch(key: str) -> None:
        mode.tabs.setCurrentWidget(mode.scene_page)
        mode.scene_page.set_system(key)

    def house_rules() -> None:
        mode.tabs.setCurrentWidget(mode.rules_page)
        mode.rules_page.show_half(1)
        mode.rules_page.house.focus_form()

    def changed() -> bool:
        return bool(mode.scene_editor.document.get("rules"))

    return [
        Command("setup.tab.scene", "Scene", "Name and description", partial(mode.open_tab, mode.scene_page)),
        *(
            Command(f"setup.system.{key}", "Scene/Rule system", key, partial(switch, key), checked=partial(in_use, key))
            for key in rules.SYSTEM_KEYS
        ),
        Command("setup.tab.rules", "Scene", "Rule settings", partial(mode.open_tab, mode.rules_page), section=1),
        Command("setup.tab.house_rules", "Scene", "House rules", house_rules, section=1),
        Command("setup.reset_rules", "Scene", "Reset all settings", mode.rules_page.reset, "", changed, section=1),
    ]

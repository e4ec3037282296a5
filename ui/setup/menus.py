"""The context menus of fighters and of segments."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ui.forms.sheet import SIZES
from ui.setup import dialogs
from ui.setup.edits import segments
from ui.setup.edits.segments import KINDS, Point
from ui.setup.scene_editor import SceneEditor
from ui.widgets import literal, native_keys

_DOOR_EDITS = {"locked": ("Lock a door", "Unlock a door"), "secret": ("Make a door secret", "Reveal a door")}


def _menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def _add(menu: QMenu, label: str, run: Callable[[], object], checked: bool | None = None) -> None:
    words, tab, keys = label.partition("\t")
    action = menu.addAction(literal(words) + tab + native_keys(keys))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())


def plain_menu(parent: QWidget, entries: Mapping[str, Callable[[], object]]) -> QMenu:
    """A menu of labels, and what each runs."""
    menu = _menu(parent)
    for label, run in entries.items():
        _add(menu, label, run)
    return menu


def fighter_menu(scene_editor: SceneEditor, parent: QWidget) -> QMenu:
    """What can be done to the selected fighters."""
    menu, chosen = _menu(parent), scene_editor.chosen
    _add(menu, "Edit\tF2", scene_editor.sheet_wanted.emit)
    _add(menu, "Duplicate\tCtrl+D", scene_editor.duplicate)
    sides, sizes = menu.addMenu("Side"), menu.addMenu("Size")
    for side in scene_editor.scene.sides:
        _add(sides, side, partial(scene_editor.set_key, "side", side), scene_editor.all_have("side", side))
    _add(sides, "New side…", partial(dialogs.ask_side, scene_editor, parent))
    for label, size in SIZES:
        _add(
            sizes,
            label,
            partial(scene_editor.set_key, "size", None if size == 1 else size),
            scene_editor.all_have("size", size),
        )
    _add(menu, "Token picture…", partial(dialogs.ask_token, scene_editor, parent))
    _add(menu, "Hidden from players\tH", scene_editor.toggle_hidden, scene_editor.all_hidden())
    _add(menu, "Make a group\tCtrl+G", scene_editor.group_selection)
    menu.addSeparator()
    label = "Save to your library" if len(chosen) == 1 else "Save as a party…"
    _add(menu, f"{label}\tCtrl+L", lambda: dialogs.save_selection(scene_editor, parent))
    _add(menu, "Delete\tDel", scene_editor.delete)
    return menu


def segment_menu(scene_editor: SceneEditor, places: list[int], at: Point) -> QMenu:
    """What can be done to a segment; for several, a submenu each, named by where it lies from `at`."""
    top, table = _menu(scene_editor.board), scene_editor.document["map"]
    for place in places:
        each = table["segments"][place]
        menu = top if len(places) == 1 else top.addMenu(f"{KINDS[each['kind']]} {_where(each, at)}")
        if each["kind"] == "door":
            verb = "Shut" if each.get("open") else "Open"
            worked = segments.toggled(table, place, "open")
            _add(menu, f"{verb} the door", partial(scene_editor.set_map, f"{verb} a door", worked))
            for flag, (set_it, clear_it) in _DOOR_EDITS.items():
                on, changed = bool(each.get(flag)), segments.toggled(table, place, flag)
                _add(menu, flag.capitalize(), partial(scene_editor.set_map, clear_it if on else set_it, changed), on)
            menu.addSeparator()
        for kind, label in KINDS.items():
            turned = table if kind == each["kind"] else segments.turned(table, place, kind)
            _add(
                menu, label, partial(scene_editor.set_map, f"Change to a {label.lower()}", turned), kind == each["kind"]
            )
        menu.addSeparator()
        _add(menu, "Erase", partial(scene_editor.set_map, "Erase 1 segment", segments.erased(table, [place])))
    return top


def _where(segment: dict[str, object], at: Point) -> str:
    x, y = segments.point_on(segment, min(max(segments.along(segment, at)[0], 0), 1))
    if abs(x - at[0]) > abs(y - at[1]):
        return "to the left" if x < at[0] else "to the right"
    return "above" if y < at[1] else "below"

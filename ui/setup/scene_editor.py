"""What the tools and panels of Set up share: the selection, and the edits that several of them offer."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import SEAT, make_board
from simulator.files.placing import add_fighters
from simulator.schema import Data
from simulator.wording import counted, listed
from ui.board.view import BoardView
from ui.forms.shelves import Shelves
from ui.setup.edits import encounters, fighters
from ui.setup.edits.segments import Finder
from ui.workspace import Workspace


class SceneEditor(QObject):
    """Follows the workspace's scene while Set up is active. Every edit is one step of the workspace's history."""

    changed = Signal()
    """The scene or the selection has changed."""
    sheet_wanted = Signal()
    group_made = Signal()
    dragged = Signal(object)
    """It carries the document as it would be if the drag ended now."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.board = workspace, board
        self.scene: Scene = workspace.scene
        self.selection: tuple[int, ...] = ()
        """Fighters' ids. Overlays are drawn for the first."""
        self.places = dict.fromkeys(("groups", "areas", "goals"), -1)
        """The chosen item of each of these lists; -1 if it is empty. The group follows the selection."""
        self._wanted: Sequence[int] | None = None
        self._shelves: dict[str, Shelves] = {}
        self._finder = Finder({})

    @property
    def document(self) -> Data:
        """The scene as plain data."""
        return self.scene.document

    @property
    def chosen(self) -> list[Data]:
        """The selected fighters, in the scene's order."""
        return [self.document["fighters"][id] for id in sorted(self.selection)]

    @property
    def shelves(self) -> Shelves:
        """The personal library for the scene's system."""
        system = self.scene.system
        if system.key not in self._shelves:
            shelves = self._shelves[system.key] = Shelves(system, self)
            shelves.told.connect(self.workspace.told)
            shelves.failed.connect(self.workspace.failed)
        return self._shelves[system.key]

    @property
    def finder(self) -> Finder:
        """Finds the map's segments."""
        if self._finder.table is not self.document["map"]:
            self._finder = Finder(self.document["map"])
        return self._finder

    def catch_up(self) -> None:
        """Show the workspace's scene. The selection stays with its fighters through renaming, adding and undoing."""
        before, self.scene = self.scene.entries, self.workspace.scene
        self.shelves.scene = self.document
        ids = {entry.name: id for id, entry in enumerate(self.scene.entries)}
        same_count = len(before) == len(ids)
        kept = [ids.get(before[id].name, id if same_count else -1) for id in self.selection]
        self.selection = tuple(dict.fromkeys(id for id in self._wanted or kept if id >= 0))
        self.places = {k: min(max(at, 0), len(self.document.get(k, ())) - 1) for k, at in self.places.items()}
        self.show()
        self.changed.emit()

    def show(self) -> None:
        """Put the scene on the board."""
        self.board.set_selection(())
        self.board.set_scene(self.scene)
        self.board.set_selection(self.selection)

    def select(self, ids: Iterable[int]) -> None:
        """Select these fighters alone."""
        if (selection := tuple(dict.fromkeys(ids))) != self.selection:
            self.selection = selection
            self.board.set_selection(selection)
            if group := self.selected_group():
                self.places["groups"] = [each["name"] for each in self.document["groups"]].index(group)
            self.changed.emit()

    def selected_group(self) -> str:
        """The name of the group that all the selected fighters are in, if there is one."""
        groups = {each.get("group", "") for each in self.chosen}
        return str(groups.pop()) if len(groups) == 1 else ""

    def choose(self, key: str, place: int) -> None:
        """Choose one of the scene's "groups", "areas" or "goals"."""
        self.places[key] = min(place, len(self.document.get(key, ())) - 1)
        self.changed.emit()

    def group_selection(self) -> None:
        """Make a new group of the selected fighters."""
        if self.edit(f"Group {self._who()}", lambda: encounters.with_new_group(self.document, self.selection)):
            self.choose("groups", len(self.document["groups"]) - 1)
            self.group_made.emit()

    def select_sides(self) -> None:
        """Add the allies of the selected fighters to the selection."""
        sides = {each["side"] for each in self.chosen}
        self.select((*self.selection, *(id for id, entry in enumerate(self.scene.entries) if entry.side in sides)))

    def take(self, text: str, document: Data) -> None:
        """One step of the history. It raises `InputError` if it is refused, and tells of goals that went with it."""
        before, goals = self.document, document.get("goals", ())
        self.workspace.edit(text, document)
        others_changed = any(before.get(key) != self.document.get(key) for key in ("fighters", "areas"))
        if others_changed and (lost := len(before.get("goals", ())) - len(goals)) > 0:
            self.workspace.told.emit(f"That also removed {counted(lost, 'goal')}. Undo brings it all back.")

    def edit(self, text: str, make: Callable[[], Data], select: Sequence[int] | None = None) -> bool:
        """Take the document that `make` gives. If it is refused, tell the user why, and return False."""
        self._wanted = select
        try:
            self.take(text, make())
        except InputError as error:
            self.workspace.told.emit(f"Not done: {error.cause}.")
            return False
        finally:
            self._wanted = None
        return True

    def settle(self, text: str, document: Data, yielding: Collection[int] = ()) -> None:
        """An edit after which fighters may have to step aside. It raises `InputError` if it is refused."""
        same_map = document["map"] is self.document["map"]
        board = self.scene.board if same_map else make_board(document["map"])
        document, moved = fighters.settled(document, board, yielding)
        self.take(text, document)
        if moved:
            who = listed(moved) if len(moved) <= 3 else counted(len(moved), "fighter")
            self.workspace.told.emit(f"Moved {who} to the nearest free ground.")

    def reshape(self, text: str, document: Data, yielding: Collection[int] = ()) -> bool:
        """`settle`, telling the user of a refusal."""
        try:
            self.settle(text, document, yielding)
        except InputError as error:
            self.workspace.told.emit(f"Not done: {error.cause}.")
            return False
        return True

    def set_map(self, text: str, table: Data) -> bool:
        """Change the map."""
        return self.reshape(text, {**self.document, "map": table})

    def add(self, new: Sequence[Data], side: str, near: int | None = None, players: bool = False) -> bool:
        """Add fighters and select them. With `players`, their side becomes the players' if none is yet."""

        def make() -> Data:
            pits = self.scene.encounter.pit_cells
            document = add_fighters(self.document, self.scene.board, new, side or None, near, unsafe=pits)
            claimed = players and not document.get("players")
            return {**document, "players": document["fighters"][-1]["side"]} if claimed else document

        what = new[0]["name"] if len(new) == 1 else counted(len(new), "fighter")
        return self.edit(f"Add {what}", make, self._next_ids(len(new)))

    def duplicate(self) -> None:
        """Copy the selected fighters, and select the copies."""
        if ids := self.selection:
            board, copies = self.scene.board, self._next_ids(len(ids))
            self.edit(f"Duplicate {self._who()}", lambda: fighters.duplicated(self.document, board, ids), copies)

    def delete(self) -> None:
        """Delete the selected fighters."""
        if self.selection:
            self.edit(f"Delete {self._who()}", lambda: fighters.removed(self.document, self.selection))

    def set_key(self, key: str, value: object) -> None:
        """Give every selected fighter one side, size, picture or plan, or hide them. None removes the key."""
        if self.selection:
            verb = ("Hide" if value else "Reveal") if key == "hidden" else f"Change the {key} of"
            document = fighters.changed(self.document, {id: {key: value} for id in self.selection})
            self.reshape(f"{verb} {self._who()}", document, self.selection)

    def all_have(self, key: str, value: object) -> bool:
        """Whether `set_key` would change nothing."""
        usual = next((field.default for field in SEAT if field.key == key), None)
        return bool(self.selection) and all(each.get(key, usual) == (value or usual) for each in self.chosen)

    def all_hidden(self) -> bool:
        """Whether the players see none of the selected fighters."""
        return self.all_have("hidden", True)

    def toggle_hidden(self) -> None:
        """Hide the selected fighters from the players, or reveal them."""
        self.set_key("hidden", None if self.all_hidden() else True)

    def _who(self) -> str:
        return fighters.named(self.document, self.selection)

    def _next_ids(self, count: int) -> range:
        return range(len(self.scene.entries), len(self.scene.entries) + count)

"""The searchable library, from which fighters are placed."""

from __future__ import annotations

from itertools import groupby

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.files.library import PARTIES
from simulator.limits import MAX_FIGHTERS
from ui.board.tools import Pointer
from ui.forms.seat import side_editor
from ui.forms.shelves import Shelves
from ui.models.rows import Line
from ui.setup import menus
from ui.setup.edits.fighters import new_side
from ui.setup.panels.rows import RowsView
from ui.setup.scene_editor import SceneEditor
from ui.setup.stock import Stock, stock_of
from ui.setup.tools.place import Batch
from ui.widgets import Button, Heading, IconButton, Label, NumberField, column, row

_Key, _Type = Qt.Key, QEvent.Type
DELETE_KEYS = (_Key.Key_Delete, _Key.Key_Backspace)


class LibraryPanel(QWidget):
    """A click on an entry takes it in hand, a drag carries it to the board, and a double click adds it at once."""

    taken = Signal()
    """An entry is in hand."""
    dropped = Signal()
    """Nothing is in hand any more."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self._scene_editor = scene_editor
        self._shelves: Shelves | None = None
        self._stock: list[Stock] = []
        self._party = False
        self._carrying = False
        self.search = QLineEdit(placeholderText="Search names and gear", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the library")
        self.note = Label(role="detail", wrap=True)
        self.list = RowsView("Library")
        self.count = NumberField("How many")
        self.count.setRange(1, MAX_FIGHTERS)
        self.count.setPrefix("× ")
        self.count.setToolTip("How many to place")
        self.side = side_editor("Side to join")
        self.place = Button("Place on the map", self._take_by_key, "primary")
        self.remove = IconButton("trash", "Remove from your library", self.remove_chosen)
        amount, buttons = row(self.count, Label("Side", "muted"), self.side), row(self.place, self.remove)
        amount.setStretch(2, 1)
        self.setLayout(column(Heading("Library"), self.search, self.note, self.list, amount, buttons))
        self.search.textChanged.connect(self._filter)
        self.list.selection_changed.connect(self._picked)
        self.list.doubleClicked.connect(self.add_chosen)
        self.list.customContextMenuRequested.connect(self._menu)
        self.count.valueChanged.connect(self._label)
        for signal in (self.search.textEdited, self.count.valueChanged, self.side.edited):
            signal.connect(self._prepared, Qt.ConnectionType.QueuedConnection)
        for widget in (self.search, self.count, self.list, self.list.viewport()):
            widget.installEventFilter(self)
        scene_editor.changed.connect(self._refresh)

    @property
    def chosen(self) -> Stock | None:
        """The selected entry."""
        return next((self.list.rows.lines[index.row()].item for index in self.list.selectedIndexes()), None)

    def batch(self) -> Batch | None:
        """What a click on the board would place."""
        if (stock := self.chosen) is None or not stock.fighters:
            return None
        party = stock.shelf == PARTIES
        count = 1 if party else self.count.value()
        label = stock.name if count == 1 else f"{count} × {stock.name}"
        return Batch(label, stock.fighters * count, self.side.value() or self._usual_side(), party)

    def start_search(self) -> None:
        """Put the keyboard in the search box."""
        self.search.setFocus()
        self.search.selectAll()

    def start_afresh(self) -> None:
        """Forget what was chosen for another scene."""
        self.count.setValue(1)
        self.side.set_value(self._usual_side())

    def add_chosen(self) -> None:
        """Add the chosen fighters beside their side, or else across the map from the others."""
        if batch := self.batch():
            self._scene_editor.add(batch.fighters, batch.side, None, batch.party)
            self.dropped.emit()

    def can_remove(self) -> bool:
        """Whether the chosen entry is the user's own."""
        return self.chosen is not None and bool(self.chosen.shelf)

    def remove_chosen(self) -> None:
        """Delete the chosen entry from the personal library, after asking."""
        if (stock := self.chosen) and stock.shelf:
            self._scene_editor.shelves.remove(self, stock.shelf, stock.name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched is self.list.viewport():
            return self._mouse(event)
        if not isinstance(event, QKeyEvent) or event.type() != _Type.KeyPress:
            return False
        if watched is self.list and event.key() in DELETE_KEYS:
            self.remove_chosen()
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._take_by_key()
        elif event.key() == _Key.Key_Escape:
            self.dropped.emit()
        elif watched is self.search and event.key() in (_Key.Key_Up, _Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            return False
        return True

    def _mouse(self, event: QMouseEvent) -> bool:
        """Carry an entry to the board. The list keeps the mouse meanwhile, so the board's tool is told from here."""
        board, kind = self._scene_editor.board, event.type()
        if kind == _Type.MouseButtonPress:
            self.list.mousePressEvent(event)
            under = self.list.indexAt(event.position().toPoint())
            pressed = event.button() == Qt.MouseButton.LeftButton and under in self.list.selectedIndexes()
            self._carrying = pressed and self.batch() is not None
            if self._carrying:
                self.taken.emit()
            return True
        if not self._carrying:
            return False
        point = board.mapFromGlobal(event.globalPosition())
        at = board.pointer_at(point) if board.rect().contains(point.toPoint()) else Pointer(-1, -1, -1)
        self._carrying = kind == _Type.MouseMove
        if self._carrying:
            board.tool.hover(at)
        elif at.cell >= 0:
            board.tool.release(at)
            board.setFocus()
        board.refresh_tool()
        return self._carrying

    def _prepared(self) -> None:
        """Whoever searches, or says how many or for which side, means the next click on the map to place them."""
        if self.batch() and self.isVisible() and self.isAncestorOf(self.window().focusWidget()):
            self.taken.emit()

    def _take_by_key(self) -> None:
        if self.batch():
            self.taken.emit()
            self._scene_editor.board.setFocus(Qt.FocusReason.TabFocusReason)

    def _usual_side(self) -> str:
        """A party is the players'; anyone else is their foe."""
        scene = self._scene_editor.scene
        players = scene.document.get("players")
        foes = [side for side in scene.sides if side != players]
        return (players if self._party else foes[-1] if foes else None) or new_side(scene.sides)

    def _refresh(self) -> None:
        sides = self._scene_editor.scene.sides
        self.side.box.offer((side, side) for side in (*sides, new_side(sides)))
        if self._scene_editor.shelves is not self._shelves:
            if self._shelves is not None:
                self._shelves.changed.disconnect(self._read)
            self._shelves = self._scene_editor.shelves
            self._shelves.changed.connect(self._read)
            self._read()
            self.start_afresh()

    def _read(self) -> None:
        self._stock = stock_of(self._scene_editor.shelves.library)
        self._filter()

    def _filter(self) -> None:
        before, search = self.chosen, self.search.text()
        found = [each for each in self._stock if each.matches(search)]
        lines: list[Line] = []
        self.list.blockSignals(True)
        for group, members in groupby(found, lambda each: each.group):
            lines.append(Line(group, heading=True))
            for each in members:
                lines.append(Line(each.name, each.detail, f"{each.name}\n{each.help}".strip(), item=each))
        self.list.rows.show_lines(lines)
        named = [each for each in found if search.strip().casefold() in each.name.casefold()]
        best = next(iter(named or found), None) if search.strip() else before if before in found else None
        self.list.setCurrentIndex(self.list.rows.index([line.item for line in lines].index(best) if best else -1))
        self.list.blockSignals(False)
        problems = self._scene_editor.shelves.library.problems[:2]
        self.note.say("\n".join(problems) if found else "Nothing matches the search.")
        self._picked()

    def _picked(self) -> None:
        if (stock := self.chosen) and (stock.shelf == PARTIES) != self._party:
            self._party = not self._party
            self.side.set_value(self._usual_side())
        self.count.setEnabled(not (stock and self._party))
        self.remove.setEnabled(self.can_remove())
        self._label()
        if self.batch() is None:
            self.dropped.emit()

    def _label(self) -> None:
        batch = self.batch()
        self.place.setEnabled(batch is not None)
        several = f" {len(batch.fighters)}" if batch and len(batch.fighters) > 1 else ""
        self.place.setText("Give it in a sheet" if self.chosen and not batch else f"Place{several} on the map")

    def _menu(self, at: QPoint) -> None:
        entries = {"Add to the scene": self.add_chosen} if self.batch() else {}
        entries |= {"Remove from your library…\tDel": self.remove_chosen} if self.can_remove() else {}
        if entries:
            menus.plain_menu(self, entries).popup(self.list.viewport().mapToGlobal(at))

"""The preview of a spreadsheet of fighters, in which the user assigns columns and picks rows."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QTableView, QWidget

from simulator.errors import InputError
from simulator.files.headings import UNKNOWN, Guess
from simulator.files.placing import add_fighters
from simulator.files.reading import NOT_UNICODE
from simulator.files.rosters import Roster
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data
from simulator.wording import counted
from ui.setup.dialogs.roster_rows import RosterRows
from ui.widgets import (
    Button,
    ElidedCombo,
    ElidedLabel,
    Heading,
    Label,
    ScrollPanel,
    clear_layout,
    column,
    row,
    set_role,
)
from ui.workspace import Workspace

_MOST_COLUMNS = 120
"""Beyond these, only the columns that were understood are listed."""


class _Choice(ElidedCombo):
    """Leaves the wheel to the list that it stands in."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class RosterDialog(QDialog):
    """Adds the ticked rows to the scene, as one edit."""

    def __init__(self, workspace: Workspace, roster: Roster, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import fighters from {roster.path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._roster = workspace, roster
        self.choices: dict[int, ElidedCombo] = {}
        self._remarks: dict[int, Label] = {}
        self._columns = ScrollPanel(330)
        self._columns.setFixedWidth(330)
        self.sheet = ElidedCombo()
        for name in roster.table.sheets:
            self.sheet.addItem(f"Sheet: {name}", name)
        self.sheet.setCurrentIndex(self.sheet.findData(roster.table.sheet))
        self.side = ElidedCombo()
        self.side.setMinimumWidth(160)
        self.side.setToolTip("Fighters with no side of their own join a new one.")
        self.side.addItem("Their own", None)
        for side in workspace.scene.sides:
            self.side.addItem(side, side)
        self.search = QLineEdit(placeholderText="Search the rows", clearButtonEnabled=True)
        self.all, self.none = (
            Button("Tick all", partial(self._tick, True)),
            Button("Tick none", partial(self._tick, False)),
        )
        self.rows = RosterRows(self)
        self._found = QSortFilterProxyModel(self)
        self._found.setSourceModel(self.rows)
        self._found.setFilterRole(RosterRows.WHOLE_ROW)
        self._found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.table = QTableView(showGrid=False, wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._found)
        self.table.setCornerButtonEnabled(False)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setResizeContentsPrecision(100)
        self.notice, self.note = Label(role="warning", wrap=True), Label(wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.ok = self.buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        set_role(self.ok, "primary")
        for widget, name in ((self.sheet, "Sheet"), (self.side, "Side"), (self.search, "Search"), (self.table, "Rows")):
            widget.setAccessibleName(name)
        left = column(Heading("Read each column as"), self.sheet, self._columns)
        right = column(Heading("Rows to add"), row(self.search, self.all, self.none), self.table)
        foot = row(Label("Side"), self.side, None, self.buttons)
        self.setLayout(column(row(left, right, spacing=14), self.notice, self.note, foot, spacing=10, margin=16))
        self.sheet.setVisible(len(roster.table.sheets) > 1)
        self.resize(1040, 640)
        self.sheet.activated.connect(self._turn_to)
        self.side.currentIndexChanged.connect(self._describe)
        self.search.textChanged.connect(self._found.setFilterFixedString)
        self.rows.dataChanged.connect(self._describe)
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self._start()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a search, and does not add the rows that it hides."""
        if self.search.hasFocus() and self.search.text() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def _start(self) -> None:
        roster, table = self._roster, self._roster.table
        self.notice.say(NOT_UNICODE if NOT_UNICODE in table.warnings else "")
        clear_layout(self._columns.body)
        self.choices, self._remarks = {}, {}
        offered = [*roster.columns.all.values()]
        offered += [each for each in roster.assigned.values() if each not in offered]
        self._offered = [None, *offered]
        for place, heading in enumerate(table.header):
            guess = roster.guesses.get(place)
            if place >= _MOST_COLUMNS and not (guess and (guess.column or guess.ambiguous)):
                continue
            example = next(filter(None, table.cells(place)), "")
            if heading or example:
                name = heading or f"Column {place + 1}"
                self.choices[place] = choice = _Choice(maxVisibleItems=20)
                choice.setAccessibleName(name)
                choice.addItems(["Leave out", *(each.label for each in offered)])
                choice.setFixedWidth(160)
                choice.activated.connect(partial(self._assign, place))
                self._remarks[place] = Label(role="warning", wrap=True)
                titles = column(ElidedLabel(name[:200], "strong"), ElidedLabel(example[:200], "detail"), spacing=0)
                self._columns.body.addLayout(column(row(titles, choice), self._remarks[place], spacing=2))
        self._columns.body.addStretch(1)
        self._refresh()

    def _turn_to(self, place: int) -> None:
        sheet = self.sheet.itemData(place)
        try:
            self._roster = Roster(self._roster.path, self._roster.system, sheet)
        except InputError as error:
            self.sheet.setCurrentIndex(self.sheet.findData(self._roster.table.sheet))
            self._say(f'The sheet "{sheet}" cannot be read: {error.cause}.', "danger")
        else:
            self._start()

    def _assign(self, place: int, choice: int) -> None:
        self._roster.assign(place, self._offered[choice])
        self._refresh()

    def _refresh(self) -> None:
        for place, choice in self.choices.items():
            guess = self._roster.guesses.get(place, Guess(None))
            choice.setPlaceholderText("Choose…")
            choice.setCurrentIndex(-1 if guess.ambiguous else self._offered.index(guess.column))
            self._remarks[place].say("" if guess.remark in ("", UNKNOWN) else f"It {guess.remark}.")
        self.rows.read(self._roster)
        self.table.resizeColumnsToContents()
        for section in range(self.rows.columnCount() - 1):
            self.table.setColumnWidth(section, min(self.table.columnWidth(section) + 8, 220))
        self._describe()

    def _tick(self, ticked: bool) -> None:
        found = self._found
        self.rows.tick([found.mapToSource(found.index(line, 0)).row() for line in range(found.rowCount())], ticked)

    def _joined(self) -> tuple[Data, int]:
        """The scene with the ticked fighters, and how many of them it has room for."""
        scene = self._workspace.scene
        document = add_fighters(scene.document, scene.board, self.rows.ticked(), self.side.currentData(), no_room=[])
        return document, len(document["fighters"]) - len(scene.entries)

    def _describe(self) -> None:
        count, (text, role) = 0, ("Tick the rows to add.", "muted")
        wanted, bad = len(self.rows.ticked()), self.rows.problems
        if not any(each.key == "name" for each in self._roster.assigned.values()):
            text, role = "Choose the column that gives the names.", "danger"
        elif unclear := [place for place, guess in self._roster.guesses.items() if guess.ambiguous]:
            text, role = f'Choose what the column "{self._roster.table.header[unclear[0]]}" is.', "danger"
        elif wanted > (most := MAX_FIGHTERS - len(self._workspace.scene.entries)):
            text, role = f"{wanted:,} rows are ticked, and the scene can take {most} more fighters.", "danger"
        else:
            count = self._joined()[1]
            left_out = sum(guess.column is None for guess in self._roster.guesses.values())
            parts = [f"{wanted} of {counted(self.rows.rowCount(), 'row')} ticked."]
            parts += [f"{counted(left_out, 'column')} left out."] if left_out else []
            parts += [f"The map has room for only {count}: tick fewer, or enlarge it first."] if count < wanted else []
            parts += [f"{counted(len(bad), 'row')} cannot be read ({bad[0]})."] if bad else []
            text, role = " ".join(parts), "warning" if bad or count < wanted else "muted"
        self._say(text, role)
        self.ok.setEnabled(count > 0)
        self.ok.setText(f"Add {counted(count, 'fighter')}" if count else "Add")

    def _say(self, text: str, role: str) -> None:
        set_role(self.note, role)
        self.note.say(text)

    def _confirm(self) -> None:
        try:
            document, count = self._joined()
            self._workspace.edit(f"Import {counted(count, 'fighter')}", document)
        except InputError as error:
            self._say(f"Not done: {error}.", "danger")
            return
        self._workspace.mode_requested.emit("setup")
        self._workspace.told.emit(f"Added {counted(count, 'fighter')} from {self._roster.path.name}.")
        self.accept()

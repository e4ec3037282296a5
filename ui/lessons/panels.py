"""The panels of Lessons mode: one to read a step, and one to write it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, QStringListModel, Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QGridLayout, QLineEdit, QListView, QPlainTextEdit, QWidget

from simulator.fight.system import Overlay
from simulator.files.lesson_steps import Step
from simulator.files.lessons import MAX_STEP_WORDS, MAX_TITLE
from simulator.validation import MAX_NAME
from ui.lessons.editor import LessonEditor
from ui.widgets import (
    Button,
    ElidedCombo,
    Heading,
    IconButton,
    Label,
    ScrollPanel,
    clear_layout,
    column,
    literal,
    native_keys,
    row,
)

_TYPING_MS = 700
_NO_LESSON = (
    "A lesson is a list of steps, each a position with its own words, overlays and annotations.\n\n"
    "Begin one here, or press Ctrl+K in Set up or Fight to add the position on the board."
)


def _fill(combo: ElidedCombo, names: list[str], current: int) -> None:
    if names != [combo.itemText(n) for n in range(combo.count())]:
        combo.clear()
        combo.addItems(names)
    combo.setCurrentIndex(current)


class ReadingPanel(QWidget):
    """The step's words, and the way on. `run` runs one of the mode's commands."""

    def __init__(self, editor: LessonEditor, run: Callable[[str], None]) -> None:
        super().__init__()
        self._editor = editor
        self.lessons = ElidedCombo()
        self.lessons.setAccessibleName("Lesson")
        self.count, self.title, self.words = Heading(), Label("", "title", True), Label("", "reading", True)
        self.callouts, self.warnings = Label("", "muted", True), Label("", "warning", True)
        self.begin = Button("Begin a lesson", partial(run, "lesson.new"), "primary")
        self.back = Button("Back", partial(run, "lesson.back"))
        self.next = Button("Next", lambda: run("lesson.try" if self._at_end else "lesson.next"), "primary")
        self.edit = Button("Edit", partial(run, "lesson.edit"), "flat")
        self.edit.setCheckable(True)
        self.export = Button("Export…", partial(run, "lesson.export"), "flat")
        page = ScrollPanel()
        page.body.setContentsMargins(0, 6, 0, 0)
        page.body.addLayout(
            column(self.count, self.title, self.words, self.callouts, self.warnings, self.begin, None, spacing=10)
        )
        way_on = row(self.back, self.next)
        way_on.setStretch(1, 1)
        layout = column(self.lessons, page, way_on, row(self.edit, None, self.export), spacing=8, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(320, 400)

    @property
    def _at_end(self) -> bool:
        return self._editor.place == len(self._editor.steps) - 1

    def show_step(self, step: Step, callouts: list[tuple[int, str]], editing: bool) -> None:
        """Show the editor's present step."""
        editor, any_lesson = self._editor, bool(self._editor.lessons)
        _fill(self.lessons, [each["name"] for each in editor.lessons], editor.number)
        for widget in (self.lessons, self.back, self.next, self.edit, self.export):
            widget.setVisible(any_lesson)
        self.begin.setVisible(not any_lesson)
        self.count.say(f"Step {editor.place + 1} of {len(editor.steps)}" if any_lesson else "")
        self.title.say(step.title if any_lesson else "This scene has no lessons")
        self.words.say(step.text if any_lesson else native_keys(_NO_LESSON))
        self.callouts.say("\n".join(f"{number}. {text}" for number, text in callouts))
        self.warnings.say("\n".join(step.warnings[:5]))
        self.back.setEnabled(editor.place > 0)
        self.next.setText("Try it yourself" if self._at_end else "Next")
        self.edit.setChecked(editing)


class WritingPanel(ScrollPanel):
    """The lesson's name and steps, and the present step's words and overlays. Words are kept when typing pauses."""

    step_chosen = Signal(int)

    def __init__(self, editor: LessonEditor, run: Callable[[str], None]) -> None:
        super().__init__(270)
        self._editor = editor
        self._overlays: tuple[tuple[Overlay, int], ...] = ()
        self.name = QLineEdit(maxLength=MAX_NAME)
        self.steps, self._titles = QListView(), QStringListModel(self)
        self.steps.setModel(self._titles)
        self.steps.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.title = QLineEdit(maxLength=MAX_TITLE, placeholderText="Title")
        self.words = QPlainTextEdit(placeholderText="What this step shows", tabChangesFocus=True)
        self.excess = Label("", "danger", True)
        self.fighter = ElidedCombo()
        self.boxes: dict[str, QCheckBox] = {}
        self._grid = QGridLayout()
        names = ("Name of the lesson", "Steps", "Title of the step", "Words of the step", "Whose overlays")
        for widget, name in zip((self.name, self.steps, self.title, self.words, self.fighter), names, strict=True):
            widget.setAccessibleName(name)
        self.buttons = {
            key: IconButton(icon, label, partial(run, f"lesson.{key}"))
            for key, icon, label in (
                ("new", "plus", "New lesson"),
                ("delete", "trash", "Delete the lesson"),
                ("add_step", "plus", "Add a step after this one"),
                ("earlier", "up", "Move the step earlier"),
                ("later", "down", "Move the step later"),
                ("delete_step", "trash", "Delete the step"),
            )
        }
        buttons = list(self.buttons.values())
        for widget in (self.steps, self.words):
            widget.setMinimumHeight(70)
        parts = column(
            row(Heading("Lesson"), None, *buttons[:2], spacing=0),
            self.name,
            row(Heading("Steps"), None, *buttons[2:], spacing=0),
            self.steps,
            self.title,
            self.words,
            self.excess,
            row(Heading("Overlays for"), self.fighter),
            self._grid,
        )
        self.body.addLayout(parts)

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._keep_words)
        self.title.textEdited.connect(self._typed)
        self.words.textChanged.connect(self._typed)
        self.title.editingFinished.connect(self.keep)
        self.name.editingFinished.connect(self.keep)
        self.words.installEventFilter(self)
        self.steps.selectionModel().currentRowChanged.connect(self._choose)
        self.fighter.activated.connect(self._show_overlays)
        self._showing = self._unkept = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and watched is self.words:
            self.keep()
        return super().eventFilter(watched, event)

    def keep(self) -> None:
        """Put whatever has been typed into the lesson."""
        self._keep_words()
        if self.name.isModified() and self._editor.lessons:
            self.name.setModified(False)
            self._editor.rename(self.name.text())
            self.name.setText(self._editor.lessons[self._editor.number]["name"])

    def show_step(self, step: Step) -> None:
        """Show the editor's present step."""
        editor, scene = self._editor, self._editor.workspace.scene
        self._showing, self._unkept, self._overlays = True, False, step.overlays
        if not self.name.isModified():
            self.name.setText(editor.lessons[editor.number]["name"])
        lines = [each.get("title") or each.get("text", "").partition("\n")[0] for each in editor.steps]
        if (titles := [f"{n}. {line}" for n, line in enumerate(lines, 1)]) != self._titles.stringList():
            self._titles.setStringList(titles)
        self.steps.setCurrentIndex(self._titles.index(editor.place))
        if self.title.text().strip() != step.title:
            self.title.setText(step.title)
        if self.words.toPlainText().strip()[:MAX_STEP_WORDS].strip() != step.text:
            self.words.setPlainText(step.text)
        self.buttons["earlier"].setEnabled(editor.place > 0)
        self.buttons["later"].setEnabled(editor.place < len(titles) - 1)
        who = min(max(self.fighter.currentIndex(), 0), len(scene.entries) - 1)
        _fill(self.fighter, [entry.name for entry in scene.entries], who)
        self._show_overlays()
        self._typed()
        self._showing = False

    def pick(self, id: int) -> None:
        """Offer the overlays of this fighter."""
        self.fighter.setCurrentIndex(id)
        self._show_overlays()

    def _choose(self) -> None:
        if not self._showing:
            self.step_chosen.emit(self.steps.currentIndex().row())

    def _typed(self) -> None:
        over = len(self.words.toPlainText().strip()) - MAX_STEP_WORDS
        self.excess.say(f"A step holds {MAX_STEP_WORDS:,} characters, so the last {over:,} are not kept." * (over > 0))
        if not self._showing:
            self._unkept = True
            self._typing.start()

    def _keep_words(self) -> None:
        if self._unkept and self._editor.lessons:
            self._unkept = False
            words = {"title": self.title.text(), "text": self.words.toPlainText().strip()[:MAX_STEP_WORDS]}
            self._editor.change_step("Edit the step's words", words)

    def _show_overlays(self) -> None:
        declared, who = self._editor.workspace.scene.system.overlays, self.fighter.currentIndex()
        if list(self.boxes) != [each.key for each in declared]:
            clear_layout(self._grid)
            self.boxes = {each.key: QCheckBox(literal(each.label)) for each in declared}
            for n, box in enumerate(self.boxes.values()):
                box.clicked.connect(self._set_overlays)
                self._grid.addWidget(box, *divmod(n, 3))
        for each in declared:
            self.boxes[each.key].setChecked((each, who) in self._overlays)
            self.boxes[each.key].setEnabled(who >= 0)

    def _set_overlays(self) -> None:
        declared, who = self._editor.workspace.scene.system.overlays, self.fighter.currentIndex()
        own = [(each, who) for each in declared if self.boxes[each.key].isChecked()]
        self.keep()
        self._editor.set_overlays([*(each for each in self._overlays if each[1] != who), *own])
        self._show_overlays()

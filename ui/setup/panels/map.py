"""The Map tab: its size, its grid, and the picture under it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from simulator.files.building import GRID
from simulator.schema import Data, Field, Kind
from simulator.validation import clean
from simulator.wording import counted, metres
from ui.forms import CheckedForm
from ui.forms.editors import Editor, NumberEditor
from ui.forms.form import Form
from ui.setup.edits import maps
from ui.setup.panels.cautions import make_windows
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Heading, Label, ScrollPanel, column, row

_PLACE = (
    Field("width", Kind.NUMBER, "Width", None, "How many cells the picture spans.", 0.1, 2000, "cells", required=True),
    Field("x", Kind.NUMBER, "Shift right", None, "", -2000, 2000, "cells", required=True),
    Field("y", Kind.NUMBER, "Shift down", None, "", -2000, 2000, "cells", required=True),
)


class MapPage(Page):
    """Its buttons `run` the mode's commands."""

    def __init__(self, scene_editor: SceneEditor, run: Callable[[str], object]) -> None:
        super().__init__(scene_editor)
        self.extent, self.contents = Label(role="title"), Label(role="muted", wrap=True)
        self.buttons = {
            key: Button(label, partial(run, f"setup.{key}"))
            for key, label in (
                ("resize", "Resize…"),
                ("clear", "Clear the map"),
                ("picture", "Choose a picture…"),
                ("remove_picture", "Remove"),
                ("tool.align", "Align by dragging"),
                ("fit_picture", "Fit the map to it"),
            )
        }
        resize, clear, choose, remove, align, fit = self.buttons.values()
        self.windows = Button("Make windows of the open doors", partial(make_windows, scene_editor))
        self.form = CheckedForm(Form(GRID, explain=True), lambda draft: (clean(GRID, draft), []))
        fine: dict[str, Editor] = {field.key: NumberEditor(field, 0.05) for field in _PLACE}
        self.place = CheckedForm(Form(_PLACE, special=fine), lambda draft: (clean(_PLACE, draft), []))
        self._none = Label(
            "A PNG, JPEG or WebP to draw walls over. You can also drop one on the window.", "muted", True
        )
        self.problem, scroller = ProblemBar(), ScrollPanel(WIDTH)
        body = scroller.body
        body.addLayout(column(self.extent, self.contents, row(resize, clear), self.windows))
        body.addSpacing(8)
        body.addLayout(column(Heading("Grid"), self.form))
        body.addSpacing(8)
        body.addWidget(Heading("Background"))
        body.addWidget(self._none)
        body.addLayout(row(choose, remove))
        body.addWidget(self.place)
        body.addLayout(row(align, fit))
        body.addStretch(1)
        self.setLayout(column(scroller, self.problem, spacing=0))
        self.problem.watch(self.form)
        self.form.changed.connect(self._grid_edited)
        self.place.changed.connect(self._place_edited)

    def refresh(self) -> None:
        table, board = self.scene_editor.document["map"], self.scene_editor.scene.board
        kinds = [each["kind"] for each in table.get("segments", ())]
        nouns = {"wall": "wall", "low": "low barrier", "door": "door"}
        drawn = [counted(kinds.count(kind), noun) for kind, noun in nouns.items() if kind in kinds]
        marked = {"locked": board.locked, "secret": board.secret}
        if special := [f"{mask.bit_count():,} {word}" for word, mask in marked.items() if mask]:
            drawn[-1] += f" ({', '.join(special)})"
        self.extent.setText(f"{board.width} × {board.height} cells")
        size = f"{metres(board.width * board.cell_m)} by {metres(board.height * board.cell_m)}"
        self.contents.setText(" · ".join([size, *drawn]))
        self.windows.setVisible(any(door.open for door in board.doors))
        self.form.follow(self._grid())
        picture = table.get("picture")
        self._none.setVisible(not picture)
        for widget in (self.place, *(self.buttons[key] for key in ("remove_picture", "tool.align", "fit_picture"))):
            widget.setVisible(bool(picture))
        self.buttons["clear"].setEnabled(not maps.is_blank(table))
        if picture:
            self.place.follow(self._place())
            self.buttons["fit_picture"].setEnabled(maps.picture_cover(picture) != maps.size_of(table))

    def _grid(self) -> Data:
        table = self.scene_editor.document["map"]
        return {field.key: table[field.key] for field in GRID if field.key in table}

    def _place(self) -> Data:
        return {field.key: round(self.scene_editor.document["map"]["picture"][field.key], 3) for field in _PLACE}

    def _grid_edited(self, grid: Data) -> None:
        before, document = self._grid(), self.scene_editor.document
        table = {key: value for key, value in document["map"].items() if key not in before} | grid
        apply_form(self.form, before, partial(self.scene_editor.settle, "Change the grid", {**document, "map": table}))

    def _place_edited(self, place: Data) -> None:
        before, old = self._place(), self.scene_editor.document["map"]["picture"]
        picture = old | {key: value for key, value in place.items() if value != before[key]}
        picture["height"] = round(old["height"] * picture["width"] / old["width"], 6)
        document = maps.with_picture_moved(self.scene_editor.document, picture)
        apply_form(self.place, before, partial(self.scene_editor.settle, "Align the picture", document))

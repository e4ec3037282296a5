"""The choices in the export dialog, which start from what is on the board."""

from __future__ import annotations

from collections.abc import Mapping

import attrs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from simulator.files.lessons import MAX_STEPS
from ui.board.marks import MarkSet
from ui.board.view import BoardView
from ui.export.figure import MAX_CELL_PX
from ui.export.mat_form import MatForm
from ui.export.request import THEMES, Request, usual_paper
from ui.export.secrecy import has_secrets
from ui.widgets import ElidedCombo, literal
from ui.workspace import Workspace

_KINDS = {
    "figure": ("Figure", ("png", "svg", "pdf")),
    "players": ("Player's map", ("pdf", "png", "svg")),
    "gm": ("GM's page with stat blocks", ("pdf",)),
    "mat": ("Battle mat at true scale", ("pdf",)),
    "vtt": ("Map for a virtual tabletop", ("dd2vtt",)),
    "movie": ("Fight as an animation", ("gif", "webp")),
    "page": ("Fight as a web page", ("html",)),
    "log": ("Log of the fight", ("md",)),
    "lesson": ("Lesson", ("html", "png", "svg", "pdf", "gif", "webp")),
}
_FORMATS = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "gif": "GIF", "webp": "WebP", "md": "Markdown"}
_FORMATS |= {"dd2vtt": "Universal VTT", "html": "Web page"}
_STRIPS, _ANIMATIONS = ("png", "svg", "pdf"), ("gif", "webp")
_LESSON_FORMATS = {key: f"Strip of panels, {_FORMATS[key]}" for key in _STRIPS}
_LESSON_FORMATS |= {key: f"Animation, {_FORMATS[key]}" for key in _ANIMATIONS}
_WHOLE_FIGHT = ("movie", "page", "log")
_PAPERS = {"": "The size of the figure", "a4": "A4", "letter": "Letter", "a3": "A3"}
_NUMBERING = {"auto": "If the words name a cell", "on": "Always", "off": "Never"}
_EDITING_STYLES = ("select", "move", "dash")


def board_request(board: BoardView) -> Request:
    """A figure of what is on the board, less the marks that only guide the pointer."""
    assert board.scene is not None and board.fight is not None
    overlays = board.overlays
    shown = [each for each in board.scene.system.overlays if overlays and overlays.is_on(each.key)]
    subjects = {each: overlays.subject_of(each) for each in shown if overlays and each.key not in board.suppressed}
    layers = [
        MarkSet([mark for mark in marks.marks if mark.style not in _EDITING_STYLES], marks.legend)
        for name, marks in board.layers.items()
        if not name.startswith("overlay:")
    ]
    return Request(
        board.scene,
        board.fight,
        overlays=tuple((each, id) for each, id in subjects.items() if id is not None),
        other=board.other,
        layers=tuple(marks for marks in layers if marks.marks),
        annotations=tuple(board.annotations.shown.values()) if board.annotations and board.annotated else (),
        coordinates=board.numbered or None,
    )


def _combo(name: str, choices: Mapping[str, str] | Mapping[int, str]) -> QComboBox:
    combo = ElidedCombo()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(20)
    for key, label in choices.items():
        combo.addItem(label, key)
    return combo


def _box(label: str, checked: bool) -> QCheckBox:
    box = QCheckBox(label)
    box.setChecked(checked)
    return box


class ExportForm(QWidget):
    """Shows only the choices that apply to the kind of export."""

    changed = Signal()

    def __init__(self, board: BoardView, workspace: Workspace, kind: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.start = start = board_request(board)
        session, self._taught = workspace.session, workspace.scene
        self._lessons = self._taught.document.get("lessons", ())
        self._moments = tuple(session.moments) if session and len(session.moments) > 1 else ()
        self._fought = session.scene if session else start.scene
        self._has_secrets = has_secrets(self._fought, (moment.fight for moment in self._moments))
        kinds = {key: label for key, (label, _) in _KINDS.items() if self._moments or key not in _WHOLE_FIGHT}
        if not self._lessons:
            del kinds["lesson"]
        self.kind = _combo("Export", kinds)
        self.kind.setCurrentIndex(max(0, self.kind.findData(kind)))
        self.lesson = _combo("Lesson", {n: each["name"] for n, each in enumerate(self._lessons)})
        self.lesson.setCurrentIndex(min(workspace.lesson, len(self._lessons) - 1))
        self.columns = QSpinBox(minimum=0, maximum=MAX_STEPS)
        self.columns.setSpecialValueText("To suit the lesson")
        self.format = _combo("Format", {})
        self.paper = _combo("Paper", {})
        self.colors = _combo("Colours", {"print": "For print", "dark": "Dark"})
        self.cell_px = QSpinBox(minimum=0, maximum=MAX_CELL_PX, singleStep=8, suffix=" pixels")
        self.cell_px.setSpecialValueText("To suit the map")
        self.title = QLineEdit(start.scene.name)
        self.caption = QLineEdit(placeholderText="Automatic")
        self.marks = _box("Other marks on the board", True)
        self.players = QCheckBox("Leave out what the players cannot see")
        self.legend = _box("Legend", True)
        self.scale = _box("Scale", True)
        self._annotations = tuple(board.annotations.shown.values()) if board.annotations else ()
        self.annotations = _box("Annotations", board.annotated)
        self.framed = any(each["kind"] == "frame" for each in self._annotations)
        self.crop = _box("Crop to the frame" if self.framed else "Crop to the action", self.framed)
        self.crop.setToolTip("Show only the crop frame, or else the cells round the overlays or the fighters")
        self.coordinates = _combo("Coordinates", _NUMBERING)
        self.coordinates.setCurrentIndex(self.coordinates.findData("on" if start.coordinates else "auto"))
        self.bare = QCheckBox("The map alone")
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for label, field in (
            ("&Export", self.kind),
            ("&Lesson", self.lesson),
            ("&Format", self.format),
            ("&Paper", self.paper),
        ):
            form.addRow(label, field)
        form.addRow("Panels in a ro&w", self.columns)
        self.mat = MatForm(form, start.fight, self._change)
        form.addRow("Cell si&ze", self.cell_px)
        form.addRow("C&olours", self.colors)
        self.overlays: dict[str, tuple[QCheckBox, QComboBox]] = {}
        self._add_overlays(board)
        form.addRow("", self.marks)
        form.addRow("", self.annotations)
        form.addRow("&Title", self.title)
        form.addRow("C&aption", self.caption)
        form.addRow("Coor&dinates", self.coordinates)
        for box in (self.legend, self.scale, self.crop, self.bare, self.players):
            form.addRow("", box)
        self._choose_kind()
        self.kind.currentIndexChanged.connect(self._choose_kind)
        for combo in self.findChildren(QComboBox):
            combo.currentIndexChanged.connect(self._change)
        for box in self.findChildren(QCheckBox):
            box.toggled.connect(self._change)
        for signal in (
            self.cell_px.valueChanged,
            self.columns.valueChanged,
            self.title.textChanged,
            self.caption.textChanged,
        ):
            signal.connect(self._change)

    def _add_overlays(self, board: BoardView) -> None:
        scene = self.start.scene
        for overlay in scene.system.overlays if scene.entries else ():
            subject = board.overlays.subject_of(overlay) if board.overlays else None
            box = _box(literal(overlay.label), (overlay, subject) in self.start.overlays)
            who = _combo(f"{overlay.label} for", {id: entry.name for id, entry in enumerate(scene.entries)})
            who.setCurrentIndex(subject or 0)
            who.activated.connect(lambda _, box=box: box.setChecked(True))
            self.overlays[overlay.key] = (box, who)
            self._form.addRow(box, who)
            who.ensurePolished()
            box.setMinimumHeight(who.sizeHint().height())

    def _choose_kind(self) -> None:
        kind = self.kind.currentData()
        papers = {key: label for key, label in _PAPERS.items() if key or kind not in ("gm", "mat")}
        labels = _FORMATS | (_LESSON_FORMATS if kind == "lesson" else {})
        for combo, choices in ((self.format, {key: labels[key] for key in _KINDS[kind][1]}), (self.paper, papers)):
            combo.blockSignals(True)
            combo.clear()
            for key, label in choices.items():
                combo.addItem(label, key)
            combo.blockSignals(False)
        self.players.setChecked(kind == "mat" or self.players.isChecked())
        self.mat.set_visible(kind == "mat")
        if kind != "figure":
            self.paper.setCurrentIndex(self.paper.findData(usual_paper()))
        self._change()

    def _change(self) -> None:
        kind, form = self.kind.currentData(), self._form
        lesson, format = kind == "lesson", self.format.currentData()
        drawn, pdf = kind != "log", format == "pdf" and not lesson
        table = kind in ("mat", "vtt")
        framed = table or not (drawn and kind != "gm" and self.bare.isChecked())
        for field, shown in (
            (self.lesson, lesson),
            (self.columns, lesson and format in _STRIPS),
            (self.paper, pdf),
            (self.cell_px, drawn and format != "html" and not (pdf and self.paper.currentData())),
            (self.colors, drawn and kind not in ("gm", "mat")),
            *((who, drawn and not table and not lesson) for _, who in self.overlays.values()),
            (self.marks, kind in ("figure", "gm") and bool(self.start.layers)),
            (self.annotations, drawn and kind not in ("vtt", "lesson") and bool(self._annotations)),
            (self.coordinates, drawn and framed and not table),
            *((each, kind not in ("vtt", "lesson")) for each in (self.title, self.caption)),
            (self.legend, drawn and kind != "vtt"),
            (self.scale, drawn and not table),
            (self.crop, drawn and (kind not in _WHOLE_FIGHT or self.framed) and not table and not lesson),
            (self.bare, drawn and kind != "gm" and not table),
            (self.players, lesson or ((table or kind in _WHOLE_FIGHT) and self._has_secrets)),
        ):
            form.setRowVisible(field, shown)
        for each in (self.title, self.caption, self.legend, self.scale):
            each.setEnabled(framed)
        self.changed.emit()

    def request(self) -> Request:
        """What the choices ask for."""
        kind, start = self.kind.currentData(), self.start
        whole = kind in _WHOLE_FIGHT
        scene = self._fought if whole else start.scene
        ids = {entry.name: id for id, entry in enumerate(scene.entries)}
        chosen = {key: who.currentText() for key, (box, who) in self.overlays.items() if box.isChecked()}
        request = attrs.evolve(
            start,
            scene=scene,
            fight=self._moments[0].fight if whole else start.fight,
            format=self.format.currentData(),
            moments=self._moments,
            overlays=tuple((o, ids[chosen[o.key]]) for o in scene.system.overlays if chosen.get(o.key) in ids),
            other=None if whole else start.other,
            layers=start.layers if self.marks.isChecked() else (),
            players=kind == "players" or ((whole or kind in ("mat", "vtt")) and self.players.isChecked()),
            stat_blocks=kind == "gm",
            cell_px=self.cell_px.value() or None,
            annotations=tuple(
                each for each in self._annotations if self.annotations.isChecked() or each["kind"] == "frame"
            ),
            coordinates={"on": True, "off": False}.get(self.coordinates.currentData()),
            crop=self.crop.isChecked() and kind not in ("mat", "vtt"),
            bare=self.bare.isChecked() and kind != "gm",
            legend=self.legend.isChecked(),
            scale=self.scale.isChecked(),
            title=None if self.title.text() == start.scene.name else self.title.text(),
            caption=self.caption.text() or None,
            paper=self.paper.currentData() if self.format.currentData() == "pdf" else "",
            theme=THEMES[self.colors.currentData()],
        )
        if kind == "lesson":
            return attrs.evolve(
                request,
                scene=self._taught,
                lesson=self._lessons[self.lesson.currentIndex()],
                columns=self.columns.value(),
                players=self.players.isChecked(),
                overlays=(),
                annotations=None,
                crop=None,
                title=None,
                caption=None,
            )
        return self.mat.applied(attrs.evolve(request, overlays=(), layers=())) if kind == "mat" else request

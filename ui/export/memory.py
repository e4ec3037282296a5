"""The export dialog's choices, kept from one export to the next while the window is open."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox

from ui.export.form import ExportForm
from ui.workspace import Workspace

_Field = QCheckBox | QComboBox | QLineEdit | QSpinBox | QDoubleSpinBox
_Value = bool | float | str


class _Choices:
    """How an export looks is always kept. What it says and shows is kept only for the same board."""

    def __init__(self, form: ExportForm) -> None:
        self._board, self._framed = _board_of(form), form.framed
        self._look, self._content = list(map(_read, _look(form))), list(map(_read, _content(form)))

    def restore(self, form: ExportForm) -> None:
        _write(_look(form), self._look)
        if form.framed != self._framed:
            form.crop.setChecked(form.framed)
        if _board_of(form) == self._board:
            _write(_content(form), self._content)


_kept: WeakKeyDictionary[Workspace, dict[str, _Choices]] = WeakKeyDictionary()


def remember(workspace: Workspace, form: ExportForm) -> None:
    """Keep the choices for this kind of export alone, so that a GM's caption never reaches a player's map."""
    _kept.setdefault(workspace, {})[form.kind.currentData()] = _Choices(form)


def recall(workspace: Workspace, form: ExportForm) -> None:
    """Put back what was chosen for the last export of this kind."""
    if choices := _kept.get(workspace, {}).get(form.kind.currentData()):
        choices.restore(form)


def _board_of(form: ExportForm) -> object:
    return form.start.scene.document, form.start.overlays, form.start.fight.round


def _look(form: ExportForm) -> list[_Field]:
    look: list[_Field] = [form.format, form.paper, form.cell_px, form.colors, form.legend, form.scale, form.crop]
    return [*look, form.bare, form.columns, form.mat.tile_mm, form.mat.tokens]


def _content(form: ExportForm) -> list[_Field]:
    overlays: list[_Field] = [field for pair in form.overlays.values() for field in pair]
    return [form.title, form.caption, form.marks, form.annotations, form.coordinates, form.players, *overlays]


def _read(field: _Field) -> _Value:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if isinstance(field, QComboBox):
        return field.currentIndex()
    return field.value() if isinstance(field, QSpinBox | QDoubleSpinBox) else field.text()


def _write(fields: Sequence[_Field], values: Sequence[_Value]) -> None:
    for field, value in zip(fields, values, strict=True):
        if isinstance(field, QCheckBox):
            field.setChecked(bool(value))
        elif isinstance(field, QComboBox):
            field.setCurrentIndex(int(value))
        elif isinstance(field, QSpinBox):
            field.setValue(int(value))
        elif isinstance(field, QDoubleSpinBox):
            field.setValue(float(value))
        else:
            field.setText(str(value))

"""The fields of a scene as a whole, for the panels and dialogs that set them."""

from __future__ import annotations

from simulator import rules
from simulator.files.building import HEAD
from simulator.limits import MAX_MAP_SIDE
from simulator.schema import Field, Kind
from ui.forms.editors import ChoiceEditor

_, NAME, DESCRIPTION, SYSTEM, PLAYERS = HEAD
MAP_SIZE = (
    Field("columns", Kind.INT, "Columns", low=1, high=MAX_MAP_SIDE, required=True),
    Field("rows", Kind.INT, "Rows", low=1, high=MAX_MAP_SIDE, required=True),
)


def system_editor() -> ChoiceEditor:
    """Picks a rule system by its title."""
    return ChoiceEditor(SYSTEM, [(rules.system(key).title, key) for key in rules.SYSTEM_KEYS])

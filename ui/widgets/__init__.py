"""Small widgets for every mode. None of them reads its text as markup."""

from ui.widgets.buttons import Button, FoldButton, IconButton, icon
from ui.widgets.card import Card, ScrollPanel, clear_layout, column, row
from ui.widgets.fields import ElidedCombo, NumberField
from ui.widgets.histogram import DamageHistogram
from ui.widgets.keys import native_keys
from ui.widgets.odds import OddsView
from ui.widgets.text import ElidedLabel, Heading, Label, NameLabel, literal, set_role, tip

__all__ = [
    "Button",
    "Card",
    "DamageHistogram",
    "ElidedCombo",
    "ElidedLabel",
    "FoldButton",
    "Heading",
    "IconButton",
    "Label",
    "NameLabel",
    "NumberField",
    "OddsView",
    "ScrollPanel",
    "clear_layout",
    "column",
    "icon",
    "literal",
    "native_keys",
    "row",
    "set_role",
    "tip",
]

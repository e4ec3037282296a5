"""The window's style sheet, made from the theme's colours. A widget picks a look with `ui.widgets.set_role`."""

from __future__ import annotations

from string import Template

from PySide6.QtGui import QColor

from simulator.resource_folder import RESOURCES
from ui import theme

_SHEET = Template("""
QMainWindow, QDialog, QWidget[role="stage"] { background: $window; }
QWidget[role="panel"], QDialog { background: $panel; }
QWidget[role="header"] { background: $panel; border-bottom: 1px solid $window; }
QSplitter::handle { background: $window; }
QSplitter::handle:hover { background: $accent; }
QScrollArea { background: transparent; border: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QFileDialog #backButton { qproperty-icon: url("$icons/field-left.svg"); }
QFileDialog #forwardButton { qproperty-icon: url("$icons/field-right.svg"); }
QFileDialog #toParentButton { qproperty-icon: url("$icons/field-up.svg"); }
RecoveryDialog QListView::item { padding: 5px; }

QLabel[role="title"] { font-size: 16px; font-weight: bold; }
QLabel[role="reading"] { font-size: 15px; }
QLabel[role="strong"] { font-weight: bold; }
QLabel[role="heading"] { color: $muted; font-size: 11px; font-weight: bold; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="small"] { font-size: 12px; }
QLabel[role="detail"] { color: $muted; font-size: 12px; }
QLabel[role="hint"] { color: $muted; font-size: 11px; margin: 6px 2px; }
QLabel[role="faded"] { color: $muted; font-weight: bold; }
QLabel[role="accent"] { color: $accent; font-weight: bold; }
QLabel[role="tag"] { color: $accent; font-size: 11px; font-weight: bold; }
QLabel[role="warning"] { color: $warning; }
QLabel[role="danger"] { color: $danger; }
QLabel[role="good"] { color: $good; }
QLabel[role="toast"] { background: $card; border: 1px solid $muted; border-radius: 8px; padding: 7px 12px; }

Card { background: $card; border: 1px solid $edge; border-radius: 7px; }
Card Card { border-color: $border; }
Card[role="best"] { border-color: $accent; }
Card[role="refused"] { background: $window; border-color: $window; }
Card[role="armed"] { background: $tinted; border-color: $accent; }
Card[clickable="true"]:hover { background: $hover; }
Card:focus { border-color: $text; }
QFrame[role="offer"] { background: $tinted; }
QFrame[role="banner"] { background: $alarm; border-bottom: 1px solid $danger; }

QPushButton { background: $card; border: 1px solid $border; border-radius: 6px; padding: 6px 12px; }
QPushButton:hover, QToolButton:hover { background: $hover; }
QPushButton:pressed, QToolButton:pressed { background: $border; }
QPushButton:checked, QToolButton:checked { background: $tinted; border-color: $accent; }
QPushButton:disabled { color: $faint; background: transparent; }
QPushButton[role="primary"], QPushButton[role="segment"]:checked {
    background: $accent; border-color: $accent; color: $on_accent; font-weight: bold;
}
QPushButton[role="primary"]:hover { background: $bright; }
QPushButton[role="primary"]:disabled { background: transparent; border-color: $border; color: $faint; }
QPushButton[role="segment"] { border-color: $edge; min-width: 66px; }
QPushButton[role="toggle"] { border-color: $edge; color: $muted; }
QPushButton[role="toggle"]:checked { background: $card; border-color: $muted; color: $text; }
QPushButton[role="flat"] { background: transparent; border-color: transparent; color: $muted; padding: 4px 6px; }
QPushButton[role="flat"]:checked, QPushButton[role="flat"]:checked:hover { background: $tinted; color: $text; }
QPushButton[role="chip"] { background: none; border-radius: 9px; color: $muted; font-size: 11px; padding: 2px 8px; }
QPushButton[role="chip"]:checked { background: $tinted; color: $text; }
QPushButton[role="fold"] {
    background: transparent; border-color: transparent; font-weight: bold; padding: 5px 4px; text-align: left;
}
QPushButton[role="flat"]:hover, QPushButton[role="fold"]:hover { background: $hover; color: $text; }
QPushButton:focus, QPushButton[role]:focus, QPushButton[role]:checked:focus { border-color: $text; outline: none; }
QToolButton { background: transparent; border: 1px solid transparent; border-radius: 5px; padding: 4px; }
QToolButton:focus { border-color: $text; }
IconButton::menu-indicator { image: none; }

QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QTextEdit {
    background: $field; border: 1px solid $border; border-radius: 5px; padding: 3px 5px;
    selection-background-color: $accent; selection-color: $on_accent;
}
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QPlainTextEdit:focus, QTextEdit:focus {
    border-color: $accent;
}
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled { color: $faint; background: transparent; }
QLineEdit[role="danger"], QAbstractSpinBox[role="danger"], QComboBox[role="danger"] { border-color: $danger; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button, QComboBox::drop-down { border: none; width: 18px; }
QAbstractSpinBox::up-arrow { image: url("$icons/field-up.svg"); width: 9px; height: 9px; }
QAbstractSpinBox::down-arrow, QComboBox::down-arrow { image: url("$icons/field-down.svg"); width: 9px; height: 9px; }
QComboBox { combobox-popup: 0; }
QComboBox QAbstractItemView { background: $card; border: 1px solid $border; border-radius: 0; }
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {
    width: 13px; height: 13px; border: 1px solid $muted; border-radius: 3px; background: $field;
}
QRadioButton::indicator { border-radius: 7px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {
    background: $accent; border-color: $accent; image: url("$icons/$tick.svg");
}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { border-color: $border; }
QCheckBox::indicator:focus, QRadioButton::indicator:focus { border-color: $text; }

QAbstractItemView {
    background: $field; border: 1px solid $border; border-radius: 5px; gridline-color: $border;
    selection-background-color: $tinted; selection-color: $text;
}
QAbstractItemView:focus { border-color: $accent; }
QAbstractItemView[role="flat"] { background: transparent; border: 1px solid transparent; }
QAbstractItemView[role="flat"]:focus { border-color: $border; }
QHeaderView { background: transparent; border: none; }
QHeaderView::section {
    background: $panel; color: $muted; border: none; border-bottom: 1px solid $border; padding: 4px 6px;
}
QTabWidget::pane { border: none; border-top: 1px solid $border; }
QTabBar::tab { color: $muted; padding: 7px 10px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:hover { color: $text; }
QProgressBar { background: $field; border: 1px solid $border; border-radius: 4px; text-align: center; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }

QSlider:horizontal { min-height: 18px; }
QSlider::groove:horizontal { height: 4px; background: $border; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { background: $text; width: 12px; margin: -4px 0; border-radius: 6px; }
QSlider::handle:horizontal:focus { background: $accent; }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $thumb; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }

QMenuBar { background: $panel; }
QMenuBar::item { padding: 4px 9px; background: transparent; }
QMenuBar::item:selected { background: $hover; border-radius: 4px; }
QMenu { background: $card; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: $tinted; color: $text; }
QMenu::item:disabled { color: $faint; }
QMenu::indicator { left: 4px; }
QMenu::separator { height: 1px; background: $border; margin: 4px 6px; }
QToolTip { background: $card; color: $text; border: 1px solid $muted; padding: 4px; }
""")


def blend(base: QColor, other: QColor, share: float) -> QColor:
    """`base`, moved `share` of the way towards `other`."""
    pairs = ((base.red(), other.red()), (base.green(), other.green()), (base.blue(), other.blue()))
    red, green, blue = (round(start + (end - start) * share) for start, end in pairs)
    return QColor(red, green, blue)


def style_sheet() -> str:
    """The sheet for the present theme."""
    now = theme.current()
    named = ("window", "panel", "card", "border", "text", "muted", "accent", "warning", "danger", "good")
    colors: dict[str, QColor] = {
        **{name: getattr(now, name) for name in named},
        "edge": now.card if now.dark else now.border,
        "field": now.window if now.dark else now.card,
        "hover": blend(now.card, now.text, 0.06),
        "tinted": blend(now.card, now.accent, 0.2),
        "bright": blend(now.accent, now.text, 0.2),
        "alarm": blend(now.panel, now.danger, 0.2),
        "faint": blend(now.panel, now.muted, 0.6),
        "thumb": blend(now.panel, now.muted, 0.45),
        "on_accent": now.on_accent,
    }
    return _SHEET.substitute(
        {name: color.name() for name, color in colors.items()},
        icons=(RESOURCES / "icons").as_posix(),
        tick="tick-dark" if now.dark else "tick-light",
    )

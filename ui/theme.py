"""Colours and the font, for the window and for paper."""

from __future__ import annotations

from functools import cache

import attrs
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from simulator.resource_folder import RESOURCES

CHOICES = ("system", "light", "dark")


@attrs.frozen(eq=False)
class Theme:
    """Named colours. They are shared: use `faded` or a copy rather than changing one."""

    dark: bool
    window: QColor
    panel: QColor
    card: QColor
    border: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    warning: QColor
    danger: QColor
    good: QColor
    magic: QColor
    backdrop: QColor
    """Around the map."""
    floor: QColor
    grid: QColor
    wall: QColor
    """A solid cell."""
    edge: QColor
    """A wall segment, and the face of a solid cell."""
    wood: QColor
    door: QColor
    ink: QColor
    """Text on a side's colour."""
    sides: tuple[QColor, ...]

    def side_color(self, look: int) -> QColor:
        """The colour of one of `side_styles`."""
        return self.sides[look % len(self.sides)]


def _theme(dark: bool, sides: str, **colors: str) -> Theme:
    named = {name: QColor(color) for name, color in colors.items()}
    return Theme(dark=dark, sides=tuple(map(QColor, sides.split())), **named)


DARK = _theme(
    True,
    "#56b4e9 #e8743b #5fd0a5 #e08fc0 #f0e442 #b09cf5 #c9ced6",
    window="#16181d",
    panel="#1e2128",
    card="#282c35",
    border="#3d434f",
    text="#e8eaed",
    muted="#9fa6b2",
    accent="#56b4e9",
    on_accent="#0c0d10",
    warning="#f0d442",
    danger="#ff7b72",
    good="#2ec9a0",
    magic="#c3a2ff",
    backdrop="#0c0d10",
    floor="#2c303a",
    grid="#3b404c",
    wall="#0c0d10",
    edge="#b4bbc8",
    wood="#8d7355",
    door="#e0a458",
    ink="#0c0d10",
)
LIGHT = _theme(
    False,
    "#4aa8e0 #ec7f45 #45bd90 #dc86b8 #dcc52a #a590f0 #a9b0bb",
    window="#e9ebef",
    panel="#f5f6f8",
    card="#ffffff",
    border="#c5cad3",
    text="#1b1e24",
    muted="#59616e",
    accent="#0b6cb0",
    on_accent="#ffffff",
    warning="#806200",
    danger="#c0302a",
    good="#08775a",
    magic="#7443c9",
    backdrop="#d8dbe1",
    floor="#fbfaf7",
    grid="#d9d9d6",
    wall="#4a505c",
    edge="#23272f",
    wood="#c9a97e",
    door="#c47a1c",
    ink="#0c0d10",
)
PRINT = attrs.evolve(
    LIGHT,
    window=QColor("white"),
    panel=QColor("white"),
    backdrop=QColor("white"),
    floor=QColor("white"),
    grid=QColor("#c8c8c8"),
    wall=QColor("#55585e"),
    edge=QColor("black"),
    accent=QColor("#08508a"),
    text=QColor("black"),
    muted=QColor("#4a4d52"),
    sides=tuple(map(QColor, ("#b5e0fa", "#e8743b", "#7fd6b4", "#d57fb2", "#f7ee7a", "#a08af0", "#c9ced6"))),
)
"""For paper: white, with neighbouring sides far apart in lightness."""


class _Notifier(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme = DARK
        self.choice = ""

    def follow_system(self) -> None:
        app = QApplication.instance()
        if self.choice == "system" and isinstance(app, QApplication):
            _install(app)


_state = _Notifier()
changed = _state.changed
"""Emitted once `current()` is another theme: `theme.changed.connect(widget.update)`."""


def current() -> Theme:
    """The window's theme."""
    return _state.theme


def side_color(look: int) -> QColor:
    """The colour of one of `side_styles`, in the window's theme."""
    return current().side_color(look)


def faded(color: QColor, alpha: float) -> QColor:
    """A see-through copy of a colour."""
    result = QColor(color)
    result.setAlphaF(alpha)
    return result


@cache
def family() -> str:
    """Load the font that ships with the program, so that text draws on a machine without fonts."""
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFontFromData((RESOURCES / "fonts" / name).read_bytes())
    return "DejaVu Sans"


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    """The font for painting, whose widths do not depend on the scale. It is shared: do not change it."""
    result = QFont(family())
    result.setPixelSize(max(1, pixels))
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def apply(app: QApplication, choice: str = "system") -> None:
    """Set the style, font and palette. With "system", they follow the desktop from then on."""
    if not _state.choice:
        app.setStyle("Fusion")
        base = QFont(family())
        base.setPointSizeF(max(app.font().pointSizeF(), 9.5))
        app.setFont(base)
        app.styleHints().colorSchemeChanged.connect(_state.follow_system)
    _state.choice = choice if choice in CHOICES else "system"
    _install(app)


def _install(app: QApplication) -> None:
    if _state.choice == "system":
        dark = QGuiApplication.styleHints().colorScheme() != Qt.ColorScheme.Light
    else:
        dark = _state.choice == "dark"
    before, _state.theme = _state.theme, DARK if dark else LIGHT
    app.setPalette(_palette(_state.theme))
    if before is not _state.theme:
        changed.emit()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(theme.card, theme.panel)
    for color, roles in (
        (theme.panel, (role.Window,)),
        (theme.window if theme.dark else theme.card, (role.Base,)),
        (theme.card if theme.dark else theme.panel, (role.AlternateBase,)),
        (theme.card, (role.Button, role.ToolTipBase)),
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.border, (role.Mid,)),
        (theme.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.danger, (role.BrightText,)),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(theme.muted, 0.75))
    return palette

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontInfo, QStyleHints

from ui import theme


def contrast(one, other):
    """The ratio that WCAG 2 defines."""

    def luminance(color):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("colors", [theme.DARK, theme.LIGHT, theme.PRINT], ids=["dark", "light", "print"])
def test_text_can_be_read_on_every_ground(colors):
    for name in ("text", "muted", "accent", "warning", "danger", "good"):
        for ground in (colors.window, colors.panel, colors.card, colors.floor):
            assert contrast(getattr(colors, name), ground) >= 4.5, name
    assert min(contrast(colors.ink, side) for side in colors.sides) >= 4.5
    assert contrast(colors.on_accent, colors.accent) >= 4.5


def test_it_follows_the_desktop_unless_told_otherwise(qtbot, qapp, monkeypatch):
    def desktop_turns(scheme):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda self: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)

    theme.apply(qapp, "system")
    desktop_turns(Qt.ColorScheme.Dark)
    with qtbot.waitSignal(theme.changed):
        desktop_turns(Qt.ColorScheme.Light)
    assert qapp.palette().window().color() == theme.LIGHT.panel
    theme.apply(qapp, "dark")
    desktop_turns(Qt.ColorScheme.Light)
    assert theme.current() is theme.DARK


def test_the_shipped_font_is_used(qapp):
    assert QFontInfo(theme.font(12, True)).family() == "DejaVu Sans"

"""Breaking plain text into lines."""

from __future__ import annotations

from PySide6.QtGui import QTextLayout, QTextOption

from ui.board.canvas import elided, printable
from ui.theme import font


def wrapped(text: str, size: int, width: float, bold: bool = False, most: int = 1000) -> list[str]:
    """Lines no wider than `width`. If there are more than `most`, the last ends in an ellipsis."""
    lines: list[str] = []
    for paragraph in map(printable, text.strip().splitlines()):
        units = paragraph.encode("utf-16-le")
        layout = QTextLayout(paragraph, font(size, bold))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        while len(lines) <= most and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    if len(lines) > most:
        lines[most - 1 :] = [elided(f"{lines[most - 1]} …", size, width, bold)]
    return lines

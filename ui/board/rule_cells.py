"""The cells from which a house rule would help or hinder a fighter's attack."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from simulator.fight.danger import with_turns_begun
from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.house_marks import positional_cells
from simulator.fight.house_rules import HouseRule
from simulator.fight.state import Fight
from simulator.wording import listed
from ui.board.canvas import Canvas, pen

HELPED, HINDERED = "helped", "hindered"
MEANINGS = {HELPED: "Better attack from here", HINDERED: "Worse attack from here"}
_MOST_NAMED = 3


def rule_marks(fight: Fight, me: Fighter) -> tuple[list[Mark], dict[str, str]]:
    """Marks on its own cell and on those that it can walk to in its turn, and legend texts that name the rules."""
    if fight.rules.house_rules and fight.actor != me.id:
        fight = with_turns_begun(fight, [me])
        me = fight.fighters[me.id]
    marks, names = [], dict[str, dict[str, None]]()
    for cell, rules in positional_cells(fight, me).items():
        for style in MEANINGS:
            if own := [rule for rule in rules if _style(rule) == style]:
                note = "; ".join(f"{rule.name}: {rule.then.words} from here" for rule in own)
                marks.append(Mark(style, cell, note=note))
                names.setdefault(style, {}).update(dict.fromkeys(rule.name for rule in own))
    return marks, {style: f"{MEANINGS[style]}: {listed(each, _MOST_NAMED)}" for style, each in names.items()}


def _style(rule: HouseRule) -> str:
    """By what it does to the roll, or else to the damage."""
    modifier = rule.modifier
    change = modifier.advantage or modifier.bonus or (modifier.damage.mean() if modifier.damage else 0)
    return HINDERED if change < 0 else HELPED


def paint_sign(canvas: Canvas, rect: QRectF, style: str) -> None:
    """A plus on the top left corner of a cell, or a minus on the top right. A token leaves both in sight."""
    theme, size = canvas.theme, max(rect.width() * 0.42, min(16.0, rect.width()))
    corner, way = (rect.topLeft(), 1) if style == HELPED else (rect.topRight(), -1)
    canvas.painter.setPen(pen(theme.floor, 0.8))
    canvas.painter.setBrush(theme.good if style == HELPED else theme.warning)
    canvas.painter.drawPolygon(QPolygonF([corner, corner + QPointF(way * size, 0), corner + QPointF(0, size)]))
    centre, arm = corner + QPointF(way, 1) * size * 0.3, size * 0.15
    canvas.painter.setPen(pen(theme.floor, max(1.2, size * 0.09)))
    for reach in (QPointF(arm, 0), QPointF(0, arm))[: 2 if style == HELPED else 1]:
        canvas.painter.drawLine(centre - reach, centre + reach)

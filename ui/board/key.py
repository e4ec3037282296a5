"""The entries of a legend, and how they are laid out and painted, in the window and on paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from simulator.fight.crossings import crossings
from simulator.fight.danger import MOVING, STANDING
from simulator.fight.display import Mark
from simulator.fight.state import Fight
from simulator.fight.system import System
from simulator.side_styles import side_styles
from simulator.wording import capitalised
from ui.board import areas, danger, doors, roles, rule_cells, terrain
from ui.board.arrows import paint_arrow
from ui.board.canvas import NO_BRUSH, Canvas, pen, text_width, write
from ui.board.marks import MarkSet, heat_color, paint_over, paint_rings, paint_under
from ui.board.position import Position
from ui.board.text import wrapped
from ui.board.tokens import Token, condition_tag, paint_badge, paint_token, paint_weapon
from ui.theme import DARK, Theme

ROW = 24
_SWATCH, _TEXT, _GAP, _RAMP = 18, 12, 18, 90
_LINE, _MOST_LINES = 15, 3
_MEANINGS = {
    "reach": "Reach",
    "past": "Only past an ally or barrier",
    **rule_cells.MEANINGS,
    "threat": "Enemies that reach the cell",
    "evade": "Free move: foes that reach it",
    "safe": "None reach it",
    "scatter": "Where the weapon lands",
    STANDING: "Mean damage",
    MOVING: "If they move first",
    "charge": "A charge can strike",
    "area": "Area",
    "target": "Target",
    "main": "Main target",
    "provoke": "Draws an attack",
    "line": "Blow",
    "passes": "It passes this",
    "blocked": "Cannot strike",
    "move": "Can move here",
    "dash": "Only with a dash",
    "select": "Chosen cells",
    "heat": "",
}
_TERRAIN = {
    "wall": "Wall",
    "wall-line": "Wall",
    "rough": "Rough ground",
    "low": "Low barrier",
    "low-line": "Low barrier",
    "door": "Shut door",
    "open-door": "Open door",
    "cut-off": "Nobody can get here",
    "locked-door": "Locked door",
    "secret-door": "Secret door",
}


class Entry(NamedTuple):
    """A swatch and what it means."""

    kind: str
    text: str
    side: int = 0
    ends: tuple[Mark, Mark] | None = None
    """The least and the greatest mark of a ramp."""
    pattern: int = 0
    """That of the layer whose reach it explains."""
    lie: str = "|"
    """How a low barrier lies."""


def mark_entries(system: System, layers: Iterable[MarkSet], fight: Fight | None = None) -> list[Entry]:
    """An entry for each style in use, worded by its layer, or else by the system."""
    declared = {style: text for overlay in system.overlays for style, text in overlay.legend}
    found: dict[tuple[str, str], Entry] = {}
    for marks in layers:
        for style in {*marks.styles, *(line.style for line in marks.lines)} & _MEANINGS.keys():
            text = marks.legend.get(style, declared.get(style, _MEANINGS[style]))
            if style == "heat":
                found[style, text] = Entry(style, text, ends=marks.heat_ends)
            elif text:
                found[style, text] = Entry(style, text, pattern=marks.pattern)
                if style == "evade" and any(mark.value == 0 for mark in marks.cells(style).values()):
                    found["safe", ""] = Entry("safe", _MEANINGS["safe"])
        if fight and any(line.style == "line" and crossings(fight, line.cell, line.to) for line in marks.lines):
            found["passes", ""] = Entry("passes", _MEANINGS["passes"])
    return sorted(found.values(), key=lambda entry: list(_MEANINGS).index(entry.kind))


def terrain_entries(ground: terrain.Terrain, shut: int, area: QRect | None = None) -> list[Entry]:
    """An entry for each kind of terrain and segment on a map. Beside whole cells of its kind, a segment is thin."""
    kinds = ground.kinds(shut, area)
    thin = {f"{kind}-line" for kind in kinds}
    entries = [Entry(kind, f"Thin {_TERRAIN[kind].lower()}" if kind in thin else _TERRAIN[kind]) for kind in kinds]
    patches = [
        patch
        for patch in ground.areas
        if area is None or any(area.contains(*ground.board.xy(cell)) for cell in patch.cells)
    ]
    shown = {kind for patch in patches for kind in patch.kinds if kind != "named-area" or patch.goal < 0}
    entries += [Entry(kind, text) for kind, text in areas.KINDS.items() if kind in shown]
    return [entry._replace(lie=ground.low_lie()) if entry.kind == "low" else entry for entry in entries]


def goal_entries(fight: Fight, players: bool = False) -> list[Entry]:
    """An entry that tells each goal."""
    rules, looks = fight.rules, side_styles(fight.rules.sides)
    return [Entry("goal", roles.goal_text(rules, goal), looks[goal.side]) for goal in roles.known_goals(fight, players)]


def role_entries(position: Position) -> list[Entry]:
    """Those of `token_entries` that explain a fighter's part in an encounter."""
    tags = [entry for entry in token_entries(position) if entry.kind == "condition"]
    return [entry for entry in tags if (text := entry.text.casefold()) in roles.TAGS or text.startswith(roles.ARRIVES)]


def token_entries(position: Position, area: QRect | None = None) -> list[Entry]:
    """An entry for each side, and for each state that a token shows."""
    xy = position.fight.board.xy
    cells = {id: cell for id, cell in position.cells.items() if id in position.heaps.get(cell, ())}
    tokens = [position.tokens[id] for id, cell in cells.items() if area is None or area.contains(*xy(cell))]
    sides, shown = position.fight.rules.sides, {token.side for token in tokens}
    entries = [Entry("side", name, look) for name, look in zip(sides, side_styles(sides), strict=True) if look in shown]
    states = {
        "hidden": ("Hidden from players", any(token.hidden for token in tokens)),
        "down": ("Down", any(token.down and not token.dead for token in tokens)),
        "dead": ("Dead", any(token.dead for token in tokens)),
        "lying": ("On the ground", any(area is None or area.contains(*xy(cell)) for cell in position.lying)),
    }
    entries += [Entry(kind, text) for kind, (text, there) in states.items() if there]
    conditions = {condition for token in tokens if not token.down for condition in token.conditions}
    return entries + [Entry("condition", capitalised(condition)) for condition in sorted(conditions)]


def _swatch_width(entry: Entry) -> float:
    if entry.ends is None:
        return _SWATCH * (1.7 if entry.kind in (STANDING, MOVING) else 1)
    return _RAMP + 10 + sum(text_width(mark.label, _TEXT) for mark in entry.ends)


def _lines(entry: Entry, width: float) -> list[str]:
    """An entry's words, on more than one line if they do not fit beside its swatch."""
    room = width - _swatch_width(entry) - 7
    if text_width(entry.text, _TEXT) <= room + 0.5:
        return [entry.text]
    return wrapped(entry.text, _TEXT, room, most=_MOST_LINES) or [""]


def lay_out(entries: Sequence[Entry], width: float) -> list[QRectF]:
    """Where each entry goes, in rows of at most `width`."""
    places, x, y = list[QRectF](), 0.0, 0.0
    for entry in entries:
        needed = min(width, _swatch_width(entry) + 7 + text_width(entry.text, _TEXT))
        if x and x + needed > width:
            x, y = 0.0, places[-1].bottom()
        places.append(QRectF(x, y, needed, ROW + _LINE * (len(_lines(entry, needed)) - 1)))
        x += needed + _GAP
    return places


def paint_key(painter: QPainter, theme: Theme, entries: Sequence[Entry], width: float) -> None:
    """Paint a legend from the painter's origin."""
    for entry, place in zip(entries, lay_out(entries, width), strict=True):
        painter.save()
        painter.translate(place.left(), place.top() + (ROW - _SWATCH) / 2)
        _swatch(Canvas(painter, theme, _SWATCH), entry)
        for row, line in enumerate(_lines(entry, place.width())):
            write(painter, _swatch_width(entry) + 7, _SWATCH / 2 + row * _LINE, line, _TEXT, theme.muted)
        painter.restore()


def _swatch(canvas: Canvas, entry: Entry) -> None:
    painter, theme, rect, kind = canvas.painter, canvas.theme, canvas.rect(0), entry.kind
    across = QLineF(0, _SWATCH / 2, _SWATCH, _SWATCH / 2)
    if entry.ends is not None:
        low, high = entry.ends
        write(painter, 0, _SWATCH / 2, low.label, _TEXT, theme.text)
        left = round(text_width(low.label, _TEXT)) + 5
        for x in range(0, _RAMP, 3):
            shade = heat_color(theme, low.value + (high.value - low.value) * x / (_RAMP - 3))
            painter.fillRect(QRectF(left + x, 2, _RAMP - x, _SWATCH - 4), shade)
        write(painter, left + _RAMP + 5, _SWATCH / 2, high.label, _TEXT, theme.text)
    elif kind == "side":
        paint_badge(painter, rect.adjusted(1, 1, -1, -1), entry.side, theme)
    elif kind in ("hidden", "down", "dead"):
        token = Token("", 0, health=None, down=kind != "hidden", dead=kind == "dead", hidden=kind == "hidden")
        paint_token(canvas, rect.adjusted(-2, -2, 2, 2), token)
    elif kind == "condition":
        canvas.tag(rect.center(), condition_tag(entry.text), 9, theme.ink, DARK.warning)
    elif kind == "goal" or kind in areas.KINDS:
        areas.paint_swatch(canvas, kind, entry.side)
    elif kind == "lying":
        paint_weapon(canvas, rect.center(), _SWATCH)
    elif kind == "passes":
        painter.setPen(pen(theme.text, 1.2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(rect.center(), 6, 6)
        painter.drawLine(across)
    elif kind in (STANDING, MOVING):
        painter.save()
        painter.scale(1.7, 1)
        danger.paint_tint(canvas, {0: Mark(MOVING, 0, value=5.0)})
        painter.restore()
        canvas.label(QPointF(_SWATCH * 0.85, _SWATCH / 2), "2.5" if kind == STANDING else "»5.0", 10, theme.text)
    elif kind in ("wall", "rough", "low", "cut-off"):
        painter.setPen(pen(theme.border, 1))
        painter.setBrush(theme.wall if kind == "wall" else theme.floor)
        painter.drawRect(rect)
        if kind == "rough":
            terrain.paint_rough(canvas, rect)
        elif kind == "low":
            terrain.paint_low(canvas, rect, entry.lie)
        elif kind == "cut-off":
            terrain.paint_cut_off(canvas, [rect])
    elif kind in doors.MARKS:
        terrain.paint_segments(Canvas(painter, theme, 28), "door", [across])
        doors.paint_marks(Canvas(painter, theme, 28), *([across] * (kind == mark) for mark in doors.MARKS))
    elif kind in _TERRAIN:
        terrain.paint_segments(Canvas(painter, theme, 28), kind.removesuffix("-line"), [across])
    elif kind in ("line", "blocked"):
        paint_arrow(canvas, across.p1() - QPointF(6, 0), across.p2() + QPointF(3, 0), kind == "blocked")
    else:
        counted = kind in ("threat", "evade")
        label = "2" if counted else "%" if kind == "scatter" else ""
        sample = MarkSet([Mark("evade", 0) if kind == "safe" else Mark(kind, 0, label, 2.0 if counted else 0.1)])
        sample.pattern = entry.pattern
        paint_under(canvas, sample)
        paint_rings(canvas, sample, {})
        paint_over(canvas, sample, {}, ())

"""Painting fighters, and the weapons that they drop."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from simulator.fight.state import Fight
from simulator.side_styles import side_styles
from ui import theme as themes
from ui.board import roles
from ui.board.canvas import NO_BRUSH, NO_PEN, SMALLEST_TEXT, Canvas, drawable, elided, inset, pen
from ui.board.labels import kind_of, short_labels
from ui.theme import Theme, faded

_POLYGONS = {2: (4, 1.2, 0.0), 3: (6, 1.1, 0.5), 4: (5, 1.13, 0.5), 5: (3, 1.3, 0.0)}
"""The shapes after the circle and the square, as (corners, radius, turn)."""
_SHAPES = 2 + len(_POLYGONS)
_SMALL_PX = 22
"""A smaller token fills its cell, drops the number from its label, and is shaded by its kind."""
_SHADES = (0.0, 0.55, -0.2, 0.28)
"""How far each kind's colour is from the side's, toward white or, if negative, black."""
_TAGS = {"bleeding": "Bd", "grappling": "Gg", "favored by the gm": "+", "hindered by the gm": "−"} | roles.TAGS
"""For conditions that would be tagged like another, or that have a sign."""


class Token(NamedTuple):
    """All that decides how a fighter looks."""

    label: str
    side: int
    """The side's look, from `side_styles`."""
    size: int = 1
    health: float | None = 1.0
    """None for a token without a bar."""
    conditions: tuple[str, ...] = ()
    badge: str = ""
    down: bool = False
    dead: bool = False
    hidden: bool = False
    picture: str = ""
    acting: bool = False
    selected: bool = False
    kind: int = 0
    """Which of its side's kinds of fighter it is. Wolf 1 and Wolf 2 are of one kind."""
    away: bool = False
    """It is out of the fight without being down, or is still to come."""


def tokens_of(fight: Fight, without: Collection[int] = (), players: bool = False) -> dict[int, Token]:
    """The token of each fighter by id, in painting order: the fallen first. The `players` see no GM's marks."""
    rules = fight.rules
    labels = short_labels(tuple(fighter.name for fighter in fight.fighters))
    styles, tokens = side_styles(rules.sides), {}
    kinds: list[dict[str, int]] = [{} for _ in rules.sides]
    for me in sorted(fight.fighters, key=lambda fighter: fighter.in_fight):
        if me.id not in without:
            status, entry = rules.status(fight, me), rules.entries[me.id]
            health = min(1.0, max(0.0, me.hp / max(1, me.max_hp)))
            conditions = roles.with_role(fight, me, status.conditions, players)
            state = (conditions, status.badge, me.down, me.dead, me.hidden, entry.picture)
            label = labels[me.id] if drawable(labels[me.id]) else f"#{me.id + 1}"
            kind = kinds[me.side].setdefault(kind_of(me.name), len(kinds[me.side]))
            tokens[me.id] = Token(
                label, styles[me.side], me.size, health, *state, me.id == fight.actor, kind=kind, away=bool(me.away)
            )
    return tokens


def side_shape(rect: QRectF, side: int) -> QPainterPath:
    """A side's outline, with about the area of the circle in `rect`."""
    path, radius, shape = QPainterPath(), rect.width() / 2, side % _SHAPES
    if shape == 0:
        path.addEllipse(rect)
    elif shape == 1:
        path.addRoundedRect(inset(rect, radius * 0.05), radius * 0.28, radius * 0.28)
    else:
        corners, reach, turn = _POLYGONS[shape]
        centre = rect.center() + QPointF(0, radius * {3: 0.22, 5: -0.08}.get(corners, 0))
        angles = [2 * math.pi * (corner + turn) / corners for corner in range(corners)]
        path.addPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * radius * reach for a in angles]))
        path.closeSubpath()
    return path


def paint_badge(painter: QPainter, rect: QRectF, look: int, theme: Theme | None = None) -> None:
    """The shape and colour of one of `side_styles`. Once the shapes run out, sides are numbered too."""
    theme = theme or themes.current()
    box = QRectF(0, 0, *[min(rect.width(), rect.height()) * (1.0 if look % _SHAPES < 2 else 0.86)] * 2)
    box.moveCenter(QRectF(rect).center())
    painter.save()
    canvas = Canvas(painter, theme, box.width())
    painter.setPen(NO_PEN if theme.dark else pen(faded(theme.ink, 0.7), 1))
    painter.setBrush(theme.side_color(look))
    painter.drawPath(side_shape(box, look))
    if look >= _SHAPES:
        canvas.label(box.center(), str(look + 1), box.width() * 0.65, theme.ink, box.width() * 0.85)
    painter.restore()


def stamp_token(canvas: Canvas, token: Token, cell: int) -> None:
    """Paint a token on its cell."""
    canvas.stamp(token, (cell,), partial(paint_token, token=token), token.size, canvas.px * 0.25 + 3)


def paint_token(canvas: Canvas, rect: QRectF, token: Token) -> None:
    """Paint a token on the square of its footprint."""
    painter, theme, side = canvas.painter, canvas.theme, rect.width()
    detailed, small = side >= 16, side < _SMALL_PX and bool(token.label)
    unit = canvas.px * (1 + 0.2 * (token.size - 1))
    body = inset(rect, unit * (0.01 if small else 0.15 if detailed else 0.06) + (side * 0.05 if token.down else 0))
    if detailed and not small and not token.down and token.health is not None:
        body.translate(0, -unit * 0.05)
    if token.side % _SHAPES >= 2:
        body = inset(body, (side - canvas.px) * 0.06)
    shape, color = side_shape(body, token.side), theme.side_color(token.side)
    if small:
        color = _shaded(color, _SHADES[token.kind % len(_SHADES)])
    painter.setBrush(NO_BRUSH)
    if token.selected:
        painter.setPen(pen(theme.text, max(1.2, unit * 0.04), (2.5, 1.5) if detailed else ()))
        painter.drawRoundedRect(inset(rect, unit * 0.01), unit * 0.12, unit * 0.12)
    if token.acting and not token.down:
        painter.strokePath(shape, pen(theme.text, max(3.5, unit * 0.15)))
        painter.strokePath(shape, pen(theme.floor, max(1.0, unit * 0.06)))
    ghost = token.hidden or token.down or token.away
    if ghost:
        painter.fillPath(shape, faded(theme.floor, 0.7))
    painter.fillPath(shape, faded(theme.muted if token.dead else color, 0.3) if ghost else color)
    pictured = bool(token.picture) and detailed and _paint_picture(canvas, body, token)
    outline = theme.muted if token.dead else (color if theme.dark else color.darker(170)) if ghost else theme.ink
    if detailed or ghost:
        painter.strokePath(shape, pen(outline, max(1.0, unit * 0.035), (2, 1.6) if token.hidden else ()))
    if token.down:
        _cross_out(canvas, body, token.dead)
    if pictured:
        canvas.tag(QPointF(body.center().x(), body.bottom() - unit * 0.08), token.label, unit * 0.2, theme.ink, color)
    elif small:
        letters = (token.label.rstrip("0123456789").strip("#·") or token.label)[: 2 if side >= 11 else 1]
        size = min(10.0, side * 0.8)
        canvas.label(body.center(), letters, size, theme.text if ghost else theme.ink, side * 0.96)
    else:
        room = body.width() * (0.66 if token.side % _SHAPES == 5 else 0.86)
        size = max(unit * 0.3, min(8.0, side * 0.45))
        canvas.label(body.center(), token.label, size, theme.text if ghost else theme.ink, room)
    if detailed and not token.down:
        if token.health is not None:
            _paint_bar(canvas, rect, unit, token.health)
        _paint_tags(canvas, rect, unit, token)


def _shaded(color: QColor, by: float) -> QColor:
    parts = (color.redF(), color.greenF(), color.blueF())
    red, green, blue = (part + by * (1 - part if by > 0 else part) for part in parts)
    return QColor.fromRgbF(red, green, blue)


def _paint_picture(canvas: Canvas, body: QRectF, token: Token) -> bool:
    """The picture is cut to shape beforehand, as SVG export cannot clip."""
    from ui.board.pictures import token_picture

    picture = token_picture(token.picture)
    if picture.isNull():
        return False
    shape = side_shape(inset(body, body.width() * 0.08), token.side)
    box = shape.boundingRect()
    box = inset(QRectF(box.center(), box.center()), -max(box.width(), box.height()) / 2)
    pixels = max(8, min(512, round(box.width() * canvas.painter.deviceTransform().m11() * 2)))
    cut = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    cut.fill(Qt.GlobalColor.transparent)
    with QPainter(cut) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / box.width(), pixels / box.width())
        painter.fillPath(shape.translated(-box.topLeft()), Qt.GlobalColor.white)
        painter.resetTransform()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.drawImage(0, 0, picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation))
    canvas.painter.setOpacity(0.4 if token.hidden or token.down or token.away else 1.0)
    canvas.painter.drawImage(box, cut)
    canvas.painter.setOpacity(1.0)
    return True


def _cross_out(canvas: Canvas, body: QRectF, dead: bool) -> None:
    """One stroke for a fighter who is down, two for a dead one. They leave the label clear."""
    centre, radius = body.center(), body.width() / 2
    ways = [QPointF(1, -1), QPointF(-1, 1), *([QPointF(1, 1), QPointF(-1, -1)] if dead else [])]
    canvas.painter.setPen(pen(canvas.theme.danger, canvas.stroke(0.06)))
    canvas.painter.drawLines([QLineF(centre + way * radius * 0.55, centre + way * radius) for way in ways])


def _paint_bar(canvas: Canvas, rect: QRectF, unit: float, health: float) -> None:
    painter, theme = canvas.painter, canvas.theme
    height = max(2.0, unit * 0.075)
    bar = QRectF(rect.left() + unit * 0.15, rect.bottom() - height - unit * 0.03, rect.width() - unit * 0.3, height)
    painter.setPen(pen(theme.ink, max(0.6, unit * 0.015)))
    painter.setBrush(theme.ink if theme.dark else theme.card)
    painter.drawRoundedRect(bar, height / 2, height / 2)
    if health > 0:
        bar.setWidth(max(height, bar.width() * health))
        painter.setPen(NO_PEN)
        painter.setBrush(theme.danger if health <= 1 / 3 else theme.text if theme.dark else theme.muted)
        painter.drawRoundedRect(bar, height / 2, height / 2)


def _paint_tags(canvas: Canvas, rect: QRectF, unit: float, token: Token) -> None:
    """The badge at the top right, conditions along the top, and the number of a side whose shape is not its own."""
    painter, theme = canvas.painter, canvas.theme
    size = max(unit * 0.19, SMALLEST_TEXT if unit >= 26 else 0)
    if token.badge:
        canvas.tag(rect.topRight() + QPointF(-unit * 0.13, unit * 0.12), token.badge[:4], size, theme.text, theme.card)
    if token.side >= _SHAPES:
        corner = rect.bottomRight() - QPointF(unit * 0.14, unit * 0.28)
        canvas.tag(corner, str(token.side + 1), size, theme.ink, theme.side_color(token.side))
    tags = [condition_tag(condition) for condition in token.conditions]
    pitch = max(size * 1.9, unit * 0.26)
    most = max(1, round(rect.width() / pitch) - bool(token.badge))
    for place, text in enumerate(tags if len(tags) <= most else [*tags[: most - 1], f"+{len(tags) - most + 1}"]):
        centre = rect.topLeft() + QPointF(unit * 0.15 + place * pitch, unit * 0.1)
        if round(size) >= SMALLEST_TEXT:
            canvas.tag(centre, text, size, theme.ink, themes.DARK.warning)
        else:
            painter.setPen(pen(theme.ink, 0.7))
            painter.setBrush(themes.DARK.warning)
            painter.drawEllipse(centre, unit * 0.11, unit * 0.11)


def condition_tag(condition: str) -> str:
    """The two letters that stand for a condition on a token: the first of its last word. "4 wounds" is "4W"."""
    if condition.casefold() in _TAGS:
        return _TAGS[condition.casefold()]
    if condition.casefold().startswith(roles.ARRIVES):
        return f"R{condition[len(roles.ARRIVES) :]}"
    count, _, word = condition.strip().casefold().rpartition(" ")
    if count.isdigit():
        return count + word[:1].upper()
    return _TAGS.get(word, word[:2].capitalize())


def paint_weapon(canvas: Canvas, centre: QPointF, length: float, turn: float = 0.0) -> None:
    """A small sword, turned by `turn` radians."""
    along = QPointF(math.cos(turn - math.pi / 4), math.sin(turn - math.pi / 4)) * (length / 2)
    across, guard = QPointF(-along.y(), along.x()) * 0.36, centre - along * 0.45
    lines = [QLineF(centre - along, centre + along), QLineF(guard - across, guard + across)]
    width = max(1.4, length * 0.12)
    for stroke in (pen(canvas.theme.floor, width + 2.5), pen(canvas.theme.text, width)):
        canvas.painter.setPen(stroke)
        canvas.painter.drawLines(lines)


def paint_ground(canvas: Canvas, lying: dict[int, list[str]], occupied: Collection[int]) -> None:
    """Dropped items by cell. One that lies under a fighter shows in a corner, and no name covers a token or another."""
    px, shown = canvas.px, canvas.visible(lying)
    taken = [canvas.rect(cell) for cell in occupied] if shown and px >= 24 else []
    for cell in shown:
        names, centre = lying[cell], canvas.centre(cell)
        if cell in occupied:
            paint_weapon(canvas, centre + QPointF(0.34, 0.24) * px, px * 0.38)
        else:
            paint_weapon(canvas, centre - QPointF(0, px * 0.1), px * 0.6)
        if px >= 24:
            size = round(max(8, px * 0.18))
            more = f" +{len(names) - 1}" if len(names) > 1 else ""
            text = elided(names[0], size, px * 1.8, True) + more
            plate = canvas.tag_rect(centre, text, size)
            if spot := next(
                (each for each in _label_spots(canvas, cell, plate) if _is_free(canvas, each, taken)), None
            ):
                taken.append(spot)
                canvas.tag(spot.center(), text, size, canvas.theme.text, faded(canvas.theme.card, 0.9))


def _label_spots(canvas: Canvas, cell: int, plate: QRectF) -> list[QRectF]:
    """Where a dropped item's name may go, best first: at the foot of its cell, and then just outside it."""
    px, aside = canvas.px, max(0.0, plate.width() - canvas.px + 3) / 2
    outside, beside = (px + plate.height()) / 2 + 1, (px + plate.width()) / 2 + 1
    shifts = [(x, y) for y in (px * 0.35, outside, -outside) for x in (0, aside, -aside)]
    return [plate.translated(x, y) for x, y in (*shifts, (beside, px * 0.25), (-beside, px * 0.25))]


def _is_free(canvas: Canvas, spot: QRectF, taken: list[QRectF]) -> bool:
    whole = QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px)
    return inset(whole, -2).contains(spot) and not any(map(spot.intersects, taken))
